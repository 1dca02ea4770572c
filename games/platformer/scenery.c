/* The background and the cells. Each layer asks a function for the tile in each visible cell, so
 * the picture always follows the grid, and a large map costs no more than a small one. */
#include "view.h"

#include <quoin/autotile.h>
#include <quoin/shapes.h>
#include <quoin/tiles.h>

enum { NO_TILE = 0, FOSSIL_ODDS = 14, TUFT_ODDS = 3, GLINT_PERIOD = 24 };

typedef struct {
    const qn_grid *grid;
    const platformer_art *art;
    uint64_t seed;
    int32_t scrolled;
    int32_t glint; /* The frame that blocks show. */
} map_view;

/* Its own number for each place, which stays the same as an endless level slides. */
static int32_t variety(const map_view *map, int32_t x, int32_t y, int32_t count) {
    uint64_t place = (uint64_t)(uint32_t)(x + map->scrolled) << 32 | (uint32_t)y;
    return (int32_t)(qn_hash_mix(map->seed, place) % (uint64_t)count);
}

static int32_t kind_at(const map_view *map, int32_t x, int32_t y) {
    return qn_grid_kind(map->grid, qn_cell_at(x, y, 0));
}

/* The frame in a strip of four, from whether it goes on to each side. */
static int32_t strip_frame(bool left, bool right) {
    return (left ? 2 : 0) + (right ? 1 : 0);
}

static qn_tile_ref ground_tile(const void *context, int32_t x, int32_t y) {
    const map_view *map = context;
    if (kind_at(map, x, y) != CELL_GROUND) {
        return NO_TILE;
    }
    uint32_t joins =
        qn_autotile_joins(map->grid, qn_cell_at(x, y, 0), (qn_join_rule){.outside = true});
    joins &= y > 0 ? QN_JOIN_ALL : ~(uint32_t)QN_JOIN_N; /* The sky is open. */
    int32_t fossil = variety(map, x, y, FOSSIL_ODDS * GROUND_VARIANTS);
    bool buried = joins == QN_JOIN_ALL && fossil < GROUND_VARIANTS;
    return qn_tile_of(buried ? QN_AUTOTILE_PIECES + fossil : qn_autotile_piece(joins), 0);
}

static bool is_surface(const map_view *map, int32_t x, int32_t y) {
    return kind_at(map, x, y) == CELL_GROUND && kind_at(map, x, y - 1) != CELL_GROUND;
}

static qn_tile_ref topper_tile(const void *context, int32_t x, int32_t y) {
    const map_view *map = context;
    if (!is_surface(map, x, y)) {
        return NO_TILE;
    }
    uint32_t sides =
        qn_autotile_sides(map->grid, qn_cell_at(x, y, 0), (qn_join_rule){.outside = true});
    return qn_tile_of(TOPPER_STRIP + strip_frame(sides & QN_JOIN_W, sides & QN_JOIN_E), 0);
}

static qn_tile_ref plant_tile(const void *context, int32_t x, int32_t y) {
    const map_view *map = context;
    int32_t kind = kind_at(map, x, y);
    if (kind == CELL_BUSH) {
        return qn_tile_of(TOPPER_BUSH + variety(map, x, y, TOPPER_BUSHES), 0);
    }
    if (kind != CELL_AIR || !is_surface(map, x, y + 1)) {
        return NO_TILE;
    }
    int32_t tuft = variety(map, x, y, TUFT_ODDS * TOPPER_TUFTS);
    return tuft < TOPPER_TUFTS ? qn_tile_of(TOPPER_TUFT + tuft, 0) : NO_TILE;
}

/* A rope hangs from a balloon unless there is something above it to be tied to. */
static int32_t rope_frame(const map_view *map, int32_t x, int32_t y) {
    if (kind_at(map, x, y - 1) == CELL_AIR) {
        return FRAME_ROPE_TOP;
    }
    return kind_at(map, x, y + 1) == CELL_ROPE ? FRAME_ROPE : FRAME_ROPE_END;
}

static qn_tile_ref fitting_tile(const void *context, int32_t x, int32_t y) {
    const map_view *map = context;
    switch ((platformer_cell)kind_at(map, x, y)) {
    case CELL_BLOCK:
        return qn_tile_of(FRAME_BLOCK + map->glint, 0);
    case CELL_SPENT_BLOCK:
        return platformer_is_bumping(map->art, qn_cell_at(x, y, 0))
                   ? NO_TILE
                   : qn_tile_of(FRAME_SPENT_BLOCK, 0);
    case CELL_PLANK:
        return qn_tile_of(FRAME_PLANK + strip_frame(kind_at(map, x - 1, y) == CELL_PLANK,
                                                    kind_at(map, x + 1, y) == CELL_PLANK),
                          0);
    case CELL_LADDER:
        return qn_tile_of(FRAME_LADDER, 0);
    case CELL_ROPE:
        return qn_tile_of(rope_frame(map, x, y), 0);
    case CELL_SPIKES:
        return qn_tile_of(FRAME_SPIKES, 0);
    case CELL_SIGN:
        return qn_tile_of(FRAME_SIGN, 0);
    default:
        return NO_TILE;
    }
}

static void draw_layer(const qn_shot *shot, const map_view *map, qn_sheet sheet,
                       qn_tile_source *source, float rise) {
    qn_draw_tiles(shot->canvas, &(qn_tile_layer){.sheet = sheet,
                                                 .columns = map->grid->size.x,
                                                 .rows = map->grid->size.y,
                                                 .source = source,
                                                 .context = map,
                                                 .position = {0, -rise}});
}

/* The visible rectangle, grown to whole pixels. */
static qn_rect whole_view(const qn_canvas *canvas) {
    qn_rect view = qn_canvas_visible(canvas);
    qn_vec2 corner = qn_v2(floorf(view.x), floorf(view.y));
    return (qn_rect){corner.x, corner.y, ceilf(view.x + view.w) - corner.x,
                     ceilf(view.y + view.h) - corner.y};
}

/* Darkens the foot of the level, so that a chasm looks deep, and all that lies outside it. */
static void draw_gloom(qn_canvas *canvas, qn_vec2 size) {
    const qn_color gloom = qn_color_fade(qn_rgb(OUTLINE_RGB), 0.85F);
    const float band = 4;
    const int32_t bands = 8;
    qn_rect view = whole_view(canvas);
    float left = qn_maxf(view.x, 0);
    float right = qn_minf(view.x + view.w, size.x);
    for (int32_t i = 0; i < bands; i++) {
        qn_rect strip = {left, size.y - band * (float)(i + 1), right - left, band};
        qn_draw_rect(canvas, strip, qn_color_fade(gloom, 1 - (float)i / (float)bands));
    }
    const qn_rect outside[] = {{view.x, view.y, -view.x, view.h},
                               {size.x, view.y, view.x + view.w - size.x, view.h},
                               {left, size.y, right - left, view.y + view.h - size.y}};
    for (int32_t i = 0; i < QN_COUNT(outside); i++) {
        if (outside[i].w > 0 && outside[i].h > 0) {
            qn_draw_rect(canvas, outside[i], gloom);
        }
    }
}

void platformer_draw_cells(const qn_shot *shot, const qn_grid *cells) {
    const platformer_art *art = shot->art;
    const platformer_state *game = shot->state;
    platformer_theme theme = platformer_theme_of(shot->sim);
    int32_t glint = (int32_t)(qn_sim_ticks(shot->sim) / 5 % GLINT_PERIOD);
    map_view map = {cells, art, qn_sim_level(shot->sim)->seed, game->scrolled,
                    glint < SPIN_FRAMES ? glint : 0};
    qn_sheet ground =
        qn_sheet_set(&art->ground, SHEET_COLUMNS, GROUND_SET_FRAMES / SHEET_COLUMNS, theme.ground);
    qn_sheet toppers = qn_sheet_set(&art->toppers, SHEET_COLUMNS, 1, theme.topper);
    draw_layer(shot, &map, toppers, plant_tile, 0);
    draw_layer(shot, &map, art->things, fitting_tile, 0);
    draw_layer(shot, &map, ground, ground_tile, 0);
    draw_layer(shot, &map, toppers, topper_tile, TOPPER_RISE);
}

/* A view taller than the background gets mostly more sky. */
static float vista_top(qn_rect view) {
    return view.y + floorf((view.h - SCREEN_HEIGHT) * 0.8F);
}

/* Draws a layer across the view, with its first and last rows stretched to cover the rest. */
static void draw_vista(qn_canvas *canvas, qn_sprite layer, qn_rect view, qn_vec2 offset) {
    qn_sprite first_row = {layer.texture, layer.x, layer.y, 1, 1};
    qn_sprite last_row = {layer.texture, layer.x, layer.y + layer.height - 1, 1, 1};
    float top = vista_top(view) + floorf(offset.y);
    float foot = top + SCREEN_HEIGHT;
    if (top > view.y) {
        qn_draw_sprite_in(canvas, first_row, (qn_rect){view.x, view.y, view.w, top - view.y}, NULL);
    }
    if (foot < view.y + view.h) {
        qn_draw_sprite_in(canvas, last_row, (qn_rect){view.x, foot, view.w, view.y + view.h - foot},
                          NULL);
    }
    qn_draw_backdrop(canvas, layer, qn_v2(view.x - floorf(offset.x), top), qn_v2(0, 0));
}

void platformer_draw_background(const qn_shot *shot) {
    /* For each layer: the share of the camera's movement that it makes, and its own drift. */
    static const struct {
        float nearness, drift;
    } layers[BACKGROUND_LAYERS] = {{0, 0},     {0, 0},     {0.06F, 0.04F},
                                   {0.12F, 0}, {0.25F, 0}, {0.5F, 0}};
    const float most_climb = 160;
    const platformer_art *art = shot->art;
    const platformer_state *game = shot->state;
    const qn_sheet *sheet = &art->backgrounds[platformer_theme_of(shot->sim).background];
    qn_rect view = whole_view(shot->canvas);
    float climb =
        qn_clampf((float)(qn_sim_grid(shot->sim)->size.y * TILE) - view.y - view.h, 0, most_climb);
    for (int32_t i = 0; i < BACKGROUND_LAYERS; i++) {
        double travel = ((double)view.x + (double)game->scrolled * TILE) * layers[i].nearness +
                        (double)qn_sim_ticks(shot->sim) * layers[i].drift;
        qn_vec2 offset =
            qn_v2((float)fmod(travel, SCREEN_WIDTH), climb * layers[i].nearness * 0.6F);
        if (i == SUN_LAYER) { /* However wide the window, there is one sun. */
            qn_draw_frame(shot->canvas, sheet, i,
                          qn_v2(view.x + floorf((view.w - SCREEN_WIDTH) / 2), vista_top(view)),
                          NULL);
        } else {
            draw_vista(shot->canvas, qn_sheet_frame(sheet, i), view, offset);
        }
    }
    draw_gloom(shot->canvas, in_pixels(qn_cell_corner(qn_sim_grid(shot->sim)->size)));
}
