#include "platform/folders.h"

#include <SDL.h>

/* Takes over a path that SDL has allocated. */
static qn_path adopt(char *text) {
    qn_path path = qn_path_format("%s", text ? text : ".");
    SDL_free(text);
    return path;
}

qn_path qn_program_folder(void) {
    return adopt(SDL_GetBasePath());
}

qn_path qn_config_folder(void) {
    const char *config = SDL_getenv("XDG_CONFIG_HOME");
    if (config && config[0] == '/') {
        return qn_path_join(config, "quoin");
    }
#ifdef __linux__
    const char *home = SDL_getenv("HOME");
    if (home) {
        return qn_path_join(home, ".config/quoin");
    }
#endif
    return adopt(SDL_GetPrefPath(NULL, "quoin"));
}
