/* The sprites and tiles benches as SDL2's blits from run-length surfaces, on one core. */
#include "peer.h"
#include "reference.h"

#include <quoin/memory.h>

#include <SDL.h>

enum { MOST_CELLS = 256 };

typedef struct {
    SDL_Surface *screen, *cells[MOST_CELLS];
    void *discs; /* The sprites bench's own context, or NULL for tiles. */
    const bench *scene;
    qn_placed_frame *placed;
    int32_t count;
} blitter;

static bool draws(const bench *scene) {
    return scene == &sprites_bench || scene == &sprites_few_bench || scene == &tiles_bench;
}

/* An opaque cell is copied, and any other goes by its runs. */
static SDL_Surface *cut_cell(qn_color (*texel)(int32_t x, int32_t y), int32_t side, int32_t index,
                             bool opaque) {
    const int32_t across = REFERENCE_SHEET_SIDE / side;
    SDL_Surface *cell = SDL_CreateRGBSurfaceWithFormat(
        0, side, side, 32, opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888);
    for (int32_t y = 0; cell && y < side; y++) {
        uint32_t *row = (void *)((char *)cell->pixels + y * cell->pitch);
        for (int32_t x = 0; x < side; x++) {
            row[x] = peer_pixel(texel(index % across * side + x, index / across * side + y));
        }
    }
    SDL_SetSurfaceRLE(cell, !opaque);
    return cell;
}

static void tear_down(void *context) {
    blitter *with = context;
    for (int32_t i = 0; i < MOST_CELLS; i++) {
        SDL_FreeSurface(with->cells[i]);
    }
    SDL_FreeSurface(with->screen);
    if (with->discs) {
        with->scene->tear_down(with->discs);
    }
    qn_free(with->placed);
    qn_free(with);
}

static void *set_up(const bench *scene, const bench_setting *setting, int32_t way, qn_error *err) {
    (void)way;
    blitter *with = QN_NEW(blitter);
    with->scene = scene;
    with->screen = SDL_CreateRGBSurfaceWithFormat(0, setting->width, setting->height, 32,
                                                  SDL_PIXELFORMAT_RGB888);
    bool ok = with->screen || qn_fail(err, "SDL2", 0, "%s", SDL_GetError());
    if (scene == &tiles_bench) {
        for (int32_t i = 0; i < MOST_CELLS; i++) {
            with->cells[i] = cut_cell(reference_tile_texel, TILE_SIDE, i, i < SOLID_TILES);
        }
    } else {
        for (int32_t i = 0; i < DISC_KINDS; i++) {
            with->cells[i] = cut_cell(reference_disc_texel, DISC_SIDE, i, false);
        }
        with->discs = scene->set_up(setting, err);
        with->count = scene->amount;
        with->placed = QN_NEW_ARRAY(qn_placed_frame, with->count);
        ok = ok && with->discs;
    }
    if (!ok) {
        tear_down(with);
        return NULL;
    }
    return with;
}

static void blit(const blitter *with, int32_t cell, int32_t x, int32_t y) {
    SDL_BlitSurface(with->cells[cell], NULL, with->screen, &(SDL_Rect){x, y});
}

static void draw_layer(const blitter *with, int32_t layer, qn_cell scroll) {
    for (int32_t row = scroll.y / TILE_SIDE; row * TILE_SIDE < scroll.y + with->screen->h; row++) {
        for (int32_t column = scroll.x / TILE_SIDE; column * TILE_SIDE < scroll.x + with->screen->w;
             column++) {
            blit(with, reference_tile(layer, column, row), column * TILE_SIDE - scroll.x,
                 row * TILE_SIDE - scroll.y);
        }
    }
}

static void draw(void *context, int32_t tick) {
    const blitter *with = context;
    if (!with->discs) {
        for (int32_t layer = 0; layer < TILE_LAYERS; layer++) {
            draw_layer(with, layer, reference_scroll(layer, tick));
        }
        return;
    }
    SDL_FillRect(with->screen, NULL, 0);
    reference_place_discs(with->discs, tick, 0, with->count, with->placed);
    for (int32_t i = 0; i < with->count; i++) {
        const qn_placed_frame disc = with->placed[i];
        blit(with, disc.index, (int32_t)disc.position.x, (int32_t)disc.position.y);
    }
}

static void read_picture(void *context, qn_image *picture) {
    const blitter *with = context;
    peer_read_pixels(picture, with->screen->pixels, with->screen->pitch);
}

const peer sdl_peer = {"SDL2", 1, draws, set_up, draw, read_picture, tear_down};
