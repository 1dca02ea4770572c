/* Writes the maze's pictures and sounds into the folder that it is given. */
#include "art.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    make_surfaces(argv[1]);
    make_creatures(argv[1]);
    make_things(argv[1]);
    make_decor(argv[1]);
    make_lights(argv[1]);
    make_logo(argv[1]);
    make_music(argv[1]);
    make_effects(argv[1]);
    return 0;
}
