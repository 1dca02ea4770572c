#include "platform/host.h"

#include <SDL.h>
#include <malloc.h>

enum { AUDIO_BUFFER_FRAMES = 512, LARGE_BLOCK_BYTES = 64 << 10 };

/* The library stays loaded, so that it keeps the handler that it is given. NULL if there is none.
 */
static void *find_function(const char *library_name, const char *name) {
    void *library = SDL_LoadObject(library_name);
    return library ? SDL_LoadFunction(library, name) : NULL;
}

static int ignore_x_error(void *display, void *event) {
    (void)display, (void)event;
    return 0;
}

/* With a broken OpenGL driver the server's refusal comes after SDL has stopped listening for it,
 * and Xlib would end the program before it could turn to the CPU renderer. */
static void survive_x_errors(void) {
    typedef void *set_handler(__typeof__(ignore_x_error) *handler);
    set_handler *set = (set_handler *)find_function("libX11.so.6", "XSetErrorHandler");
    if (set) {
        set(ignore_x_error);
    }
}

/* Left alone, glibc raises the size at which a block gets pages of its own to that of the largest
 * freed, and the holes that pictures and meshes then leave in the heap stay resident. */
static void map_large_blocks(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
#endif
}

void qn_host_prepare_video(void) {
    map_large_blocks();
    survive_x_errors();
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

static void ignore_message(const char *file, int line, const char *function, int code,
                           const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

/* With no sound card ALSA prints eight lines of its own, which would bury any message of ours. */
static void silence_alsa(void) {
    typedef int set_handler(__typeof__(ignore_message) *handler);
    set_handler *set = (set_handler *)find_function("libasound.so.2", "snd_lib_error_set_handler");
    if (set) {
        set(ignore_message);
    }
}

int32_t qn_host_prepare_audio(void) {
    silence_alsa();
    return AUDIO_BUFFER_FRAMES;
}

void qn_host_return_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
