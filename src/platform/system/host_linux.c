#include "platform/host.h"

#include <quoin/file.h>
#include <quoin/random.h>

#include <SDL.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

extern char **environ;

enum { AUDIO_BUFFER_FRAMES = 512 };

/* The library stays loaded, so that it keeps the handler that it is given. NULL if there is none.
 */
static void *find_function(const char *library_name, const char *name) {
    void *library = SDL_LoadObject(library_name);
    return library ? SDL_LoadFunction(library, name) : NULL;
}

/* Xlib is not linked, and its headers may be absent: these are the parts of it that are used. */
typedef struct {
    int type;
    void *display;
    unsigned long resource, serial;
    unsigned char error_code, request_code;
} x_error;
typedef int x_error_handler(void *display, x_error *error);
typedef x_error_handler *type_of_XSetErrorHandler(x_error_handler *handler);
typedef void *type_of_XOpenDisplay(const char *name);
typedef int type_of_XQueryExtension(void *display, const char *name, int *opcode, int *first_event,
                                    int *first_error);
typedef int type_of_XCloseDisplay(void *display);
#define X_CALL(name) ((type_of_##name *)find_function("libX11.so.6", #name))

/* An error handler may not talk over the connection that failed, so this asks over another. */
static bool is_opengl_request(int opcode) {
    static const char *const extensions[] = {"GLX", "NV-GLX", "DRI2", "DRI3"};
    void *display = X_CALL(XOpenDisplay)(NULL);
    if (!display) {
        return false;
    }
    bool found = false;
    for (int32_t i = 0; i < QN_COUNT(extensions) && !found; i++) {
        int own, first_event, first_error;
        found = X_CALL(XQueryExtension)(display, extensions[i], &own, &first_event, &first_error) &&
                own == opcode;
    }
    X_CALL(XCloseDisplay)(display);
    return found;
}

static x_error_handler *earlier_handler;

static int pass_on_other_errors(void *display, x_error *event) {
    return is_opengl_request(event->request_code) ? 0 : earlier_handler(display, event);
}

/* With a broken OpenGL driver the server's refusal comes after SDL has stopped listening for it,
 * and Xlib would end the program before it could turn to the CPU renderer. */
static void survive_opengl_errors(void) {
    type_of_XSetErrorHandler *set_handler = X_CALL(XSetErrorHandler);
    if (set_handler && !earlier_handler) {
        earlier_handler = set_handler(pass_on_other_errors);
    }
}

void qn_host_prepare_video(void) {
    survive_opengl_errors();
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

static bool steers_graphics(const char *variable) {
    static const char *const beginnings[] = {"DISPLAY=",
                                             "WAYLAND_DISPLAY=",
                                             "XDG_SESSION_ID=",
                                             "SDL_VIDEO",
                                             "LD_",
                                             "LIBGL_",
                                             "MESA_",
                                             "GALLIUM_",
                                             "DRI_",
                                             "VGL_",
                                             "__GL",
                                             "__EGL",
                                             "__NV"};
    for (int32_t i = 0; i < QN_COUNT(beginnings); i++) {
        if (SDL_strncmp(variable, beginnings[i], SDL_strlen(beginnings[i])) == 0) {
            return true;
        }
    }
    return false;
}

uint64_t qn_host_graphics_stamp(void) {
    /* These are made anew at each boot, and change with the devices and the libraries. */
    static const char *const paths[] = {"/dev", "/dev/dri", "/etc/ld.so.cache"};
    uint64_t stamp = 0;
    for (int32_t i = 0; i < QN_COUNT(paths); i++) {
        stamp = qn_hash_mix(stamp, (uint64_t)qn_file_stat(paths[i]).modified_ns);
    }
    for (char **variable = environ; *variable; variable++) {
        stamp +=
            steers_graphics(*variable) ? qn_hash_bytes(*variable, SDL_strlen(*variable), 0) : 0;
    }
    return stamp;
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

int32_t qn_host_prepare_audio(int32_t frames_per_second) {
    (void)frames_per_second;
    silence_alsa();
    return AUDIO_BUFFER_FRAMES;
}

void qn_host_return_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
