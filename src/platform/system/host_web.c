/* The program's side of the page; web/page.js is the other.
 *
 * A page must return to the browser between frames. Emscripten's Asyncify unwinds the stack in the
 * two sleeps and rewinds it afterwards, so the loops are the same as on a desktop. */
#include "platform/host.h"

#include <SDL.h>
#include <emscripten.h>

/* Sound is mixed between frames, on the same thread, so the buffer must outlast a slow frame. */
enum { AUDIO_BUFFER_FRAMES = 2048 };

/* In web/library.js. */
void qn_page_wait_for_frame(void);
void qn_page_file_changed(const char *path);

void qn_host_prepare_video(void) {
    /* Otherwise SDL would sleep too, in every swap. */
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");
    /* The rest of the page keeps its keys. */
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

bool qn_host_has_gl_es(void) {
    return true;
}

int32_t qn_host_prepare_audio(void) {
    return AUDIO_BUFFER_FRAMES;
}

void qn_host_file_changed(const char *path) {
    qn_page_file_changed(path);
}

void qn_sleep(double seconds) {
    emscripten_sleep(seconds > 0 ? (unsigned)(seconds * 1000) : 0);
}

void qn_sleep_until_frame(double seconds) {
    (void)seconds;
    qn_page_wait_for_frame();
}

/* The page has copied in a file that the player dropped or chose. */
EMSCRIPTEN_KEEPALIVE void qn_host_drop_file(const char *path) {
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
}

/* The browser keeps for itself the Esc that frees a captured mouse. Losing the focus for a moment
 * pauses the game just as that key would. */
EMSCRIPTEN_KEEPALIVE void qn_host_mouse_freed(void) {
    static const Uint8 changes[] = {SDL_WINDOWEVENT_FOCUS_LOST, SDL_WINDOWEVENT_FOCUS_GAINED};
    for (int32_t i = 0; SDL_GetRelativeMouseMode() && i < QN_COUNT(changes); i++) {
        SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = changes[i]}});
    }
}

void qn_host_return_memory(void) {
}
