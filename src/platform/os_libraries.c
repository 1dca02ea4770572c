/* Shared libraries that are loaded only when they are needed. */
#include "core/os.h"

#include <SDL_error.h>
#include <SDL_loadso.h>

void *qn_os_open_library(const char *name, qn_error *err) {
    void *library = SDL_LoadObject(name);
    if (!library) {
        qn_fail(err, NULL, 0, "%s", SDL_GetError());
    }
    return library;
}

qn_os_function *qn_os_find_function(void *library, const char *name, qn_error *err) {
    void *address = SDL_LoadFunction(library, name);
    if (!address) {
        qn_fail(err, NULL, 0, "%s", SDL_GetError());
    }
    return (qn_os_function *)address;
}
