#include "art.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    make_pictures(argv[1]);
    make_sounds(argv[1]);
    return 0;
}
