/* Everything that is drawn over the streets, on a screen at least 960 by 720 units large. */
#include "draw.h"

#include <quoin/shapes.h>

#include <stdio.h>

#define MARGIN 24.0F
#define PANEL 0x12131a

enum { FADE_TICKS = 15, TUTORIAL_TICKS = 25 * SECOND };
enum { MINIMAP_WIDTH = 210, MINIMAP_HEIGHT = 168 };

/* The width that a caption has between what is in the screen's corners. */
static float caption_room(const qn_canvas *canvas) {
    return qn_minf(qn_canvas_screen_size(canvas).x - 2 * (MINIMAP_WIDTH + 1.5F * MARGIN), 740);
}

static qn_text_style lettering(float size, uint32_t color, qn_anchor anchor) {
    return (qn_text_style){.face = QN_FACE_BOLD,
                           .size = size,
                           .color = qn_rgb(color),
                           .anchor = anchor,
                           .outline = qn_rgb(PANEL)};
}

/* From 0 to 1 and back while a caption is up. */
static float presence(const caption *shown, int32_t clock) {
    return qn_clampf((float)qn_min(clock - shown->from + 1, shown->until - clock) / FADE_TICKS, 0,
                     1);
}

/* One line on a dark pill, centred on `at`. */
static void draw_pill(qn_canvas *canvas, qn_vec2 at, const char *text, uint32_t color,
                      float opacity) {
    qn_text_style style = {.face = QN_FACE_BOLD,
                           .size = 19,
                           .color = qn_rgb(color),
                           .anchor = QN_CENTRE,
                           .fade = 1 - opacity,
                           .wrap_width = caption_room(canvas) - 36};
    qn_vec2 size = qn_v2_add(qn_text_size(canvas, &style, text), qn_v2(36, 14));
    qn_draw_round_rect(canvas, (qn_rect){at.x - size.x / 2, at.y - size.y / 2, size.x, size.y}, 18,
                       translucent(PANEL, 0.8F * opacity));
    qn_draw_text(canvas, at, &style, "%s", text);
}

static void draw_bar(qn_canvas *canvas, qn_rect bar, float share, uint32_t color) {
    qn_draw_round_rect(canvas, qn_rect_grow(bar, 2), bar.h, translucent(PANEL, 0.85F));
    if (share > 0) {
        bar.w = qn_maxf(bar.w * qn_minf(share, 1), bar.h);
        qn_draw_round_rect(canvas, bar, bar.h / 2, qn_rgb(color));
    }
}

static void draw_wanted(const qn_shot *shot, qn_vec2 right) {
    const float spacing = 36;
    const city_state *state = shot->state;
    const wanted_state *wanted = &state->wanted;
    bool hiding = wanted->stars > 0 && wanted->unseen_ticks > SECOND;
    for (int32_t i = 0; i < MAX_STARS; i++) {
        qn_sprite_style style = {.tint =
                                     qn_rgb(hiding && state->clock / 20 % 2 ? 0xffffff : INK_GOLD)};
        if (i >= wanted->stars) {
            style = (qn_sprite_style){.tint = qn_rgb(0x50525c), .fade = 0.45F};
        }
        city_draw_icon(shot, SPRITE_STAR, qn_v2(right.x - spacing * ((float)i + 0.5F), right.y),
                       spacing, style);
    }
    qn_rect bar = {right.x - MAX_STARS * spacing, right.y + 32, MAX_STARS * spacing, 7};
    qn_text_style label = lettering(15, 0xffffff, QN_TOP_RIGHT);
    if (wanted->arrest_ticks > 0) {
        draw_bar(shot->canvas, bar, (float)wanted->arrest_ticks / ARREST_TICKS, INK_RED);
        qn_draw_text(shot->canvas, qn_v2(right.x, bar.y + 12), &label, "Being arrested: move!");
    } else if (hiding) {
        draw_bar(shot->canvas, bar, (float)wanted->unseen_ticks / (float)escape_ticks(wanted),
                 INK_BLUE);
        qn_draw_text(shot->canvas, qn_v2(right.x, bar.y + 12), &label, "Out of sight");
    }
}

static void draw_status(const qn_shot *shot, qn_vec2 screen) {
    const wanted_state *wanted = &((const city_state *)shot->state)->wanted;
    qn_rect panel = {screen.x - MARGIN - 170, MARGIN - 6, 170, wanted->stars > 0 ? 104 : 64};
    qn_draw_round_rect(shot->canvas, panel, 10, translucent(PANEL, 0.75F));
    float right = panel.x + panel.w - 13;
    float hour = city_daylight(shot->sim).hour;
    qn_text_style style = {.size = 15, .color = qn_rgb(0xb8bcc8), .anchor = QN_TOP_RIGHT};
    qn_draw_text(shot->canvas, qn_v2(right, panel.y + 6), &style, "%02d:%02d", (int32_t)hour,
                 (int32_t)(hour * 6) % 6 * 10);
    style = lettering(30, 0x7ff0a0, QN_TOP_RIGHT);
    qn_draw_text(shot->canvas, qn_v2(right, panel.y + 22), &style, "$%d",
                 qn_sim_progress(shot->sim, PROGRESS_CASH));
    if (wanted->stars > 0) {
        draw_wanted(shot, qn_v2(right, panel.y + 80));
    }
}

static void draw_dashboard(const qn_shot *shot, qn_vec2 corner, const vehicle *car) {
    const float kilometres_an_hour = 40; /* At one cell a second, for a cell 11 metres wide. */
    const city_state *state = shot->state;
    qn_rect panel = {corner.x - 170, corner.y - 92, 170, 92};
    qn_draw_round_rect(shot->canvas, panel, 10, translucent(PANEL, 0.75F));
    qn_text_style style = {.face = QN_FACE_BOLD, .size = 40, .anchor = QN_TOP_RIGHT};
    qn_draw_text(shot->canvas, qn_v2(panel.x + 108, panel.y + 22), &style, "%d",
                 (int32_t)(speed_of(car) * kilometres_an_hour));
    style = (qn_text_style){.size = 15, .color = qn_rgb(0xb8bcc8)};
    qn_draw_text(shot->canvas, qn_v2(panel.x + 116, panel.y + 45), &style, "km/h");
    qn_draw_text(shot->canvas, qn_v2(panel.x + 14, panel.y + 7), &style, "%.18s",
                 state->kinds[car->kind].name);
    uint32_t color = car->damage < 50 ? 0x5fd888 : INK_GOLD;
    draw_bar(shot->canvas, (qn_rect){panel.x + 14, panel.y + 74, 142, 7}, 1 - car->damage / WRECKED,
             car->damage < 75 ? color : INK_RED);
}

static const char *next_task(const qn_shot *shot) {
    const city_state *state = shot->state;
    if (state->mission.running != NONE) {
        return state->mission.task;
    }
    if (state->wanted.stars > 0) {
        return "Lose the police: stay out of sight, or get a respray.";
    }
    return state->guide.kind == GOAL_NONE ? "" : "Stop at the phone for a job.";
}

static void draw_mission(const qn_shot *shot, qn_vec2 top) {
    const city_state *state = shot->state;
    const mission_state *mission = &state->mission;
    if (next_task(shot)[0]) {
        draw_pill(shot->canvas, top, next_task(shot), INK_GOLD, 1);
    }
    top.y += 28;
    if (mission->deadline) {
        int32_t left = (mission->deadline - state->clock + SECOND - 1) / SECOND;
        qn_text_style style = lettering(38, left <= 5 ? INK_RED : 0xffffff, QN_TOP);
        qn_draw_text(shot->canvas, top, &style, "%d:%02d", left / 60, left % 60);
        top.y += 50;
    }
    if (mission->meter_label[0]) {
        qn_text_style style = lettering(15, 0xffffff, QN_RIGHT);
        qn_draw_text(shot->canvas, qn_v2(top.x - 60, top.y + 9), &style, "%s",
                     mission->meter_label);
        draw_bar(shot->canvas, (qn_rect){top.x - 50, top.y + 5, 150, 8}, mission->meter, INK_GOLD);
    }
}

static void draw_speech(qn_canvas *canvas, qn_vec2 foot, const caption *speech, float opacity) {
    const float width = qn_minf(caption_room(canvas), 640);
    qn_text_style words = {.size = 20, .wrap_width = width - 104, .fade = 1 - opacity};
    float height = qn_maxf(qn_text_size(canvas, &words, speech->text).y + 50, 84);
    qn_rect panel = {foot.x - width / 2, foot.y - height, width, height};
    qn_draw_round_rect(canvas, panel, 12, translucent(PANEL, 0.88F * opacity));

    /* Each speaker has a colour, and an initial for a portrait. */
    const char *name = speech->title;
    const char *second = name;
    uint32_t initial = name[0] ? qn_utf8_next(&second, name + NAME_BYTES) : 0;
    qn_color color = qn_color_fade(qn_color_hsv((float)(initial * 7 % 12) / 12, 0.5F, 1),
                                   qn_maxf(opacity, 0.01F));
    qn_vec2 portrait = {panel.x + 44, panel.y + height / 2};
    qn_draw_circle(canvas, portrait, 27, color);
    qn_text_style style = {.face = QN_FACE_BOLD,
                           .size = 30,
                           .color = qn_rgb(PANEL),
                           .anchor = QN_CENTRE,
                           .fade = 1 - opacity};
    qn_draw_string(canvas, portrait, &style, name, (size_t)(second - name));
    style = (qn_text_style){.face = QN_FACE_BOLD, .size = 16, .color = color};
    qn_draw_text(canvas, qn_v2(panel.x + 86, panel.y + 12), &style, "%s", name);
    qn_draw_text(canvas, qn_v2(panel.x + 86, panel.y + 35), &words, "%s", speech->text);
}

static void draw_banner(qn_canvas *canvas, qn_vec2 screen, const caption *banner, float opacity) {
    float middle = screen.y * 0.3F;
    qn_draw_rect(canvas, (qn_rect){0, middle - 46, screen.x, banner->text[0] ? 124 : 92},
                 translucent(PANEL, 0.6F * opacity));
    qn_text_style style = lettering(58, banner->color, QN_CENTRE);
    style.fade = 1 - opacity;
    qn_draw_text(canvas, qn_v2(screen.x / 2, middle), &style, "%s", banner->title);
    style.size = 22;
    style.color = qn_rgb(0xffffff);
    qn_draw_text(canvas, qn_v2(screen.x / 2, middle + 50), &style, "%s", banner->text);
}

/* The keys that matter now, as the player has them bound. */
static void draw_prompt(const qn_shot *shot, qn_vec2 at) {
    const city_state *state = shot->state;
    const char *door = shot->keys[ACTION_DOOR].text;
    char text[SPEECH_BYTES];
    if (state->mission.failed != NONE && state->clock < state->mission.retry_until) {
        snprintf(text, sizeof text, "%s: try the mission again", shot->keys[ACTION_RETRY].text);
    } else if (state->clock > TUTORIAL_TICKS || state->mission.running != NONE) {
        return;
    } else if (state->player.vehicle == NONE) {
        snprintf(text, sizeof text, "%s: take a car      %s: map", door,
                 shot->keys[ACTION_MAP].text);
    } else {
        snprintf(text, sizeof text, "%s: accelerate      %s: brake\n%s: handbrake      %s: get out",
                 shot->keys[ACTION_UP].text, shot->keys[ACTION_DOWN].text,
                 shot->keys[ACTION_HANDBRAKE].text, door);
    }
    draw_pill(shot->canvas, at, text, 0xffffff, 1);
}

static void draw_captions(const qn_shot *shot, qn_vec2 screen) {
    const city_state *state = shot->state;
    qn_vec2 foot = {screen.x / 2, screen.y - MARGIN};
    if (presence(&state->speech, state->clock) > 0) {
        draw_speech(shot->canvas, foot, &state->speech, presence(&state->speech, state->clock));
    } else {
        draw_prompt(shot, qn_v2(foot.x, foot.y - 32));
    }
    if (presence(&state->hint, state->clock) > 0) {
        draw_pill(shot->canvas, qn_v2(foot.x, foot.y - 140), state->hint.text, 0xffffff,
                  presence(&state->hint, state->clock));
    }
    if (presence(&state->banner, state->clock) > 0) {
        draw_banner(shot->canvas, screen, &state->banner, presence(&state->banner, state->clock));
    }
}

void city_hud(const qn_shot *shot) {
    const city_state *state = shot->state;
    qn_canvas_set_resolution(shot->canvas, 960, 720, QN_FIT_SMOOTH);
    if (state->map_open) {
        city_draw_full_map(shot);
        return;
    }
    qn_vec2 screen = qn_canvas_screen_size(shot->canvas);
    city_draw_minimap(
        shot, (qn_rect){MARGIN, screen.y - MARGIN - MINIMAP_HEIGHT, MINIMAP_WIDTH, MINIMAP_HEIGHT});
    draw_status(shot, screen);
    if (state->player.vehicle != NONE) {
        draw_dashboard(shot, qn_v2_sub(screen, square(MARGIN)),
                       &state->vehicles[state->player.vehicle]);
    }
    draw_mission(shot, qn_v2(screen.x / 2, MARGIN + 14));
    draw_captions(shot, screen);
}
