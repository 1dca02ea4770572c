#include "art.h"

int main(int argc, char **argv) {
    const char *folder = paint_folder_argument(argc, argv);
    make_pictures(folder);
    make_blueprint(folder);
    make_sounds(folder);
    return 0;
}
