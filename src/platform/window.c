#include "platform/window.h"

#include "platform/framebuffer.h"
#include "platform/host.h"

#include <quoin/file.h>
#include <quoin/memory.h>

#include <SDL.h>

enum { STEP_WIDTH = 640, STEP_HEIGHT = 360, USUAL_REFRESH_RATE = 60 };

struct qn_window {
    SDL_Window *sdl;
    SDL_GLContext gl;
    qn_window_pixels pixels; /* Without GL. */
    char *clipboard;
    bool captured, hides_pointer;
};

static bool driver_is(const char *name) {
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

static bool start_video(qn_error *err) {
    qn_host_prepare_video();
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return qn_fail(err, NULL, 0, "cannot open a window: %s", SDL_GetError());
    }
    /* With no display SDL picks a driver that shows nothing, and does not say so. */
    if ((driver_is("offscreen") || driver_is("dummy")) && !SDL_getenv("SDL_VIDEODRIVER")) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return qn_fail(err, NULL, 0, "cannot open a window: there is no display (try --headless)");
    }
    /* Otherwise the framebuffer goes through GL, which may well be software. */
    if (driver_is("x11") || driver_is("offscreen") || driver_is("dummy")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    return true;
}

/* A multiple of 640 by 360, at which pixel art is sharp, that leaves some desktop in view. */
static qn_cell default_size(void) {
    SDL_Rect room = {.w = 2 * STEP_WIDTH, .h = 2 * STEP_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    int32_t steps = qn_max(2, qn_min(room.w / STEP_WIDTH, room.h * 4 / 5 / STEP_HEIGHT));
    return qn_cell_at(qn_min(steps * STEP_WIDTH, room.w), qn_min(steps * STEP_HEIGHT, room.h), 0);
}

static bool create(qn_window *window, const qn_window_desc *desc, qn_error *err) {
    const qn_host_window host = qn_host_prepare_window();
    Uint32 flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE;
    flags |= desc->gl || !host.dense_only_gl ? SDL_WINDOW_ALLOW_HIGHDPI : 0;
    if (desc->gl) {
        const bool es = host.gl_es;
        flags |= SDL_WINDOW_OPENGL;
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                            es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    }
    qn_cell size = desc->size.x > 0 ? desc->size : default_size();
    window->sdl = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   size.x, size.y, flags);
    if (!desc->gl && !window->sdl) {
        return qn_fail(err, NULL, 0, "cannot open a window: %s", SDL_GetError());
    }
    if (!desc->gl) {
        qn_window_pixels_open(&window->pixels, window->sdl,
                              driver_is("wayland") || driver_is("cocoa"));
        return true;
    }
    window->gl = window->sdl ? SDL_GL_CreateContext(window->sdl) : NULL;
    if (!window->gl) {
        return qn_fail(err, NULL, 0, "OpenGL 3.3 is not available: %s", SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    return true;
}

qn_window *qn_window_open(const qn_window_desc *desc, qn_error *err) {
    if (!start_video(err)) {
        return NULL;
    }
    qn_window *window = QN_NEW(qn_window);
    if (!create(window, desc, err)) {
        qn_window_close(window);
        return NULL;
    }
    SDL_StopTextInput();
    return window;
}

static void destroy(qn_window *window) {
    if (window->gl) {
        SDL_GL_DeleteContext(window->gl);
    }
    qn_window_pixels_close(&window->pixels);
    if (window->sdl) {
        SDL_DestroyWindow(window->sdl);
    }
    window->gl = NULL;
    window->pixels = (qn_window_pixels){0};
    window->sdl = NULL;
}

/* A system may let a window, or a page's canvas, be drawn in only one way for all its life. */
bool qn_window_remake(qn_window *window, bool gl, qn_error *err) {
    const qn_path title = qn_path_format("%s", SDL_GetWindowTitle(window->sdl));
    const bool fullscreen = qn_window_is_fullscreen(window);
    qn_window_desc desc = {.title = title.text, .gl = gl};
    SDL_Point corner = {0};
    SDL_GetWindowPosition(window->sdl, &corner.x, &corner.y);
    if (!fullscreen) {
        SDL_GetWindowSize(window->sdl, &desc.size.x, &desc.size.y);
    }
    qn_window_capture_mouse(window, false);
    destroy(window);
    if (!create(window, &desc, err)) {
        return false;
    }
    SDL_SetWindowPosition(window->sdl, corner.x, corner.y);
    SDL_FlushEvent(SDL_WINDOWEVENT); /* The player has not turned away. */
    qn_window_show(window);
    qn_window_set_fullscreen(window, fullscreen);
    return true;
}

void qn_window_close(qn_window *window) {
    if (!window) {
        return;
    }
    destroy(window);
    SDL_free(window->clipboard);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    qn_free(window);
}

void qn_window_show(qn_window *window) {
    SDL_ShowWindow(window->sdl);
}

void qn_window_set_title(qn_window *window, const char *title) {
    SDL_SetWindowTitle(window->sdl, title);
}

void qn_window_set_icon(qn_window *window, const qn_image *icon) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        icon->pixels, icon->width, icon->height, 32, icon->width * (int)sizeof(qn_color),
        SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window->sdl, surface);
    SDL_FreeSurface(surface);
}

void qn_window_set_fullscreen(qn_window *window, bool fullscreen) {
    qn_host_set_fullscreen(window->sdl, fullscreen);
}

bool qn_window_is_fullscreen(const qn_window *window) {
    return qn_host_is_fullscreen(window->sdl);
}

qn_cell qn_window_size(const qn_window *window) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window->sdl, &width, &height);
    /* SDL's own surface may have fewer pixels than the window, and is then stretched. */
    const bool own_surface = !window->gl && !window->pixels.blitter;
    const SDL_Surface *surface = own_surface ? SDL_GetWindowSurface(window->sdl) : NULL;
    if (surface) {
        width = surface->w;
        height = surface->h;
    }
    return qn_cell_at(qn_clamp(width, 1, QN_MAX_SIDE), qn_clamp(height, 1, QN_MAX_SIDE), 0);
}

float qn_window_density(const qn_window *window) {
    int units = 0;
    SDL_GetWindowSize(window->sdl, &units, NULL);
    return (float)qn_window_size(window).x / (float)qn_max(units, 1);
}

int32_t qn_window_refresh_rate(const qn_window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
}

qn_framebuffer qn_window_framebuffer(qn_window *window) {
    const SDL_Surface *surface = window->gl ? NULL : qn_window_pixels_surface(&window->pixels);
    if (!surface) {
        return (qn_framebuffer){0};
    }
    return (qn_framebuffer){surface->pixels, surface->w, surface->h, surface->pitch};
}

void qn_window_present(qn_window *window) {
    if (window->gl) {
        SDL_GL_SwapWindow(window->sdl);
    } else {
        qn_window_pixels_present(&window->pixels);
    }
}

void qn_window_show_pointer(qn_window *window, bool shown) {
    if (shown == window->hides_pointer) {
        window->hides_pointer = !shown;
        SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE);
    }
}

void qn_window_capture_mouse(qn_window *window, bool captured) {
    if (captured != window->captured) {
        window->captured = captured;
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    }
}

void qn_window_set_typing(qn_window *window, bool typing) {
    (void)window;
    if (typing && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!typing && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

void qn_window_place_typing(qn_window *window, qn_vec2 pixel) {
    const qn_vec2 at = qn_v2_scale(pixel, 1 / qn_window_density(window));
    SDL_SetTextInputRect(&(SDL_Rect){(int)at.x, (int)at.y, 1, 1});
}

const char *qn_window_clipboard(qn_window *window) {
    SDL_free(window->clipboard);
    window->clipboard = SDL_GetClipboardText();
    return window->clipboard ? window->clipboard : "";
}

void qn_window_set_clipboard(qn_window *window, const char *text) {
    (void)window;
    SDL_SetClipboardText(text);
    qn_host_copied(text);
}
