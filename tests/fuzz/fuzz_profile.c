/* A player's saved settings, bindings and progress. The input stands for both files. */
#include "app/profile.h"
#include "fuzz/fuzz.h"
#include "games.h"
#include "support/support.h"

#include <stdlib.h>

void fuzz_profile(const uint8_t *bytes, size_t size) {
    setenv("XDG_CONFIG_HOME", scratch_path("config").text, 1);
    fuzz_file("config/quoin/maze/settings.json", bytes, size);
    fuzz_file("config/quoin/maze/progress.json", bytes, size);
    qn_profile profile;
    qn_error err = {0};
    if (!qn_profile_init(&profile, &maze_game, &err) || !qn_profile_load(&profile, &err)) {
        fuzz_check_refusal(&err);
    }
    qn_profile_free(&profile);
}
