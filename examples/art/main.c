/* Writes the examples' assets into the folder named on the command line. */
#include "art.h"

#include <quoin/file.h>

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    make_dungeon(qn_path_join(argv[1], "dungeon").text);
    make_puzzle(qn_path_join(argv[1], "puzzle").text);
    return 0;
}
