/* The layers of sky and land that slide past behind the level, and the gloom below it. */
#include "view.h"

#include <quoin/shapes.h>
#include <quoin/tiles.h>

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
