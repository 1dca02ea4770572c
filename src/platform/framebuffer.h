/* The pixels that the CPU renderer draws into, and their way to the window. */
#ifndef QUOIN_PLATFORM_FRAMEBUFFER_H
#define QUOIN_PLATFORM_FRAMEBUFFER_H

#include <SDL.h>

#include <stdbool.h>

typedef struct {
    SDL_Window *window;
    SDL_Surface *staging; /* Drawn into, unless the window's own surface will do. */
    /* On Wayland and macOS, SDL's window surface has one pixel for each point and is stretched over
     * a dense display. There the picture goes through these, as SDL's own would. */
    SDL_Renderer *blitter;
    SDL_Texture *texture;
} qn_window_pixels;

void qn_window_pixels_open(qn_window_pixels *pixels, SDL_Window *window, bool by_texture);
void qn_window_pixels_close(qn_window_pixels *pixels);
/* An XRGB surface of the window's present size, or NULL. It is good until the next call. */
SDL_Surface *qn_window_pixels_surface(qn_window_pixels *pixels);
void qn_window_pixels_present(qn_window_pixels *pixels);

#endif
