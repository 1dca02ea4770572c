#include "platform/host.h"

#include <SDL.h>

enum { AUDIO_BUFFER_FRAMES = 512 };

void qn_host_prepare_video(void) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

static void ignore_message(const char *file, int line, const char *function, int code,
                           const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

/* With no sound card ALSA prints eight lines of its own, which would bury any message of ours.
 * The library stays loaded, so that it keeps the handler. */
static void silence_alsa(void) {
    typedef int set_handler(__typeof__(ignore_message) *handler);
    void *alsa = SDL_LoadObject("libasound.so.2");
    set_handler *set =
        alsa ? (set_handler *)SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
    if (set) {
        set(ignore_message);
    }
}

int32_t qn_host_prepare_audio(void) {
    silence_alsa();
    return AUDIO_BUFFER_FRAMES;
}
