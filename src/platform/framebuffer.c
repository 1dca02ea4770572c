#include "platform/framebuffer.h"

static const Uint32 FORMAT = SDL_PIXELFORMAT_XRGB8888;

void qn_window_pixels_open(qn_window_pixels *pixels, SDL_Window *window, bool by_texture) {
    *pixels = (qn_window_pixels){.window = window,
                                 .blitter = by_texture ? SDL_CreateRenderer(window, -1, 0) : NULL};
}

static void drop_staging(qn_window_pixels *pixels) {
    if (pixels->texture) {
        SDL_DestroyTexture(pixels->texture);
    }
    SDL_FreeSurface(pixels->staging);
    pixels->texture = NULL;
    pixels->staging = NULL;
}

void qn_window_pixels_close(qn_window_pixels *pixels) {
    drop_staging(pixels);
    if (pixels->blitter) {
        SDL_DestroyRenderer(pixels->blitter);
    }
}

static SDL_Surface *staging_of_size(qn_window_pixels *pixels, int width, int height) {
    if (pixels->staging && pixels->staging->w == width && pixels->staging->h == height) {
        return pixels->staging;
    }
    drop_staging(pixels);
    pixels->staging = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, FORMAT);
    if (pixels->blitter) {
        pixels->texture =
            SDL_CreateTexture(pixels->blitter, FORMAT, SDL_TEXTUREACCESS_STREAMING, width, height);
    }
    return pixels->staging;
}

SDL_Surface *qn_window_pixels_surface(qn_window_pixels *pixels) {
    if (pixels->blitter) {
        int width = 0;
        int height = 0;
        SDL_GetWindowSizeInPixels(pixels->window, &width, &height);
        return staging_of_size(pixels, SDL_max(width, 1), SDL_max(height, 1));
    }
    SDL_Surface *own = SDL_GetWindowSurface(pixels->window);
    if (own && own->format->format != FORMAT) {
        return staging_of_size(pixels, own->w, own->h);
    }
    drop_staging(pixels);
    return own;
}

void qn_window_pixels_present(qn_window_pixels *pixels) {
    const SDL_Surface *staging = pixels->staging;
    if (!pixels->blitter) {
        if (staging) {
            SDL_BlitSurface(pixels->staging, NULL, SDL_GetWindowSurface(pixels->window), NULL);
        }
        SDL_UpdateWindowSurface(pixels->window);
    } else if (staging && pixels->texture) {
        SDL_UpdateTexture(pixels->texture, NULL, staging->pixels, staging->pitch);
        SDL_RenderCopy(pixels->blitter, pixels->texture, NULL, NULL);
        SDL_RenderPresent(pixels->blitter);
    }
}
