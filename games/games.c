#include "games.h"

#include <string.h>

const qn_game *const all_games[] = {
#define GAME(name) &name##_game,
#include "games.def"
#undef GAME
    NULL,
};

const qn_game *find_game(const char *name) {
    for (const qn_game *const *game = all_games; *game; game++) {
        if (strcmp((*game)->tables.game, name) == 0) {
            return *game;
        }
    }
    return NULL;
}
