/* What is drawn over the streets, on a screen at least 960 by 720 units large. */
#ifndef CITY_HUD_H
#define CITY_HUD_H

#include "draw.h"

#include <quoin/prompt.h>
#include <quoin/shapes.h>

#define MARGIN 24.0F

enum { MINIMAP_WIDTH = 210, MINIMAP_HEIGHT = 168 };
enum { INK_PANEL = 0x12131a, INK_PALE = 0xb8bcc8, INK_DIM = 0x50525c, INK_WHITE = 0xffffff };

static inline qn_text_style lettering(float size, uint32_t color, qn_anchor anchor) {
    return (qn_text_style){
        .face = QN_FACE_BOLD, .size = size, .color = qn_rgb(color), .anchor = anchor};
}

/* hud.c */
void city_draw_icon(const qn_shot *shot, int32_t icon, qn_vec2 centre, float size,
                    qn_sprite_style style);
void city_draw_panel(qn_canvas *canvas, qn_rect panel);
/* `share` is how full it is, from 0 to 1. */
void city_draw_bar(qn_canvas *canvas, qn_rect bar, float share, uint32_t color);

/* captions.c: the task, speech, hints, prompts and banners. */
/* The part of the speech that shows now. A long one turns its pages as its time goes by. */
typedef struct {
    const char *text;
    int32_t size;
} speech_page;

speech_page city_speech_page(const qn_sim *sim);
void city_draw_captions(const qn_shot *shot);

/* scoreboard.c */
const char *city_contest_task(const city_state *state, const player_state *player);
void city_draw_contest(const qn_shot *shot, qn_rect screen);

/* minimap.c */
void city_draw_minimap(const qn_shot *shot, qn_rect frame);
void city_draw_full_map(const qn_shot *shot);

#endif
