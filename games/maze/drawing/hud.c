/* What is drawn over the maze: the level, the oil, the keys, advice, and the signs of danger. */
#include "look.h"

#include <quoin/prompt.h>
#include <quoin/shapes.h>
#include <quoin/sprite.h>

enum { SCREEN_WIDTH = 480, SCREEN_HEIGHT = 360 }; /* At least. */
enum { MARGIN = 10, MAP_SIZE = 92, ICON_SIZE = 30, GAUGE_WIDTH = 64 };
enum { FADE_TICKS = 30, NAME_TICKS = 170, ADVICE_TICKS = 220, CONTROLS_TICKS = 600 };

static const qn_color bone = {0xee, 0xe4, 0xc8, 255};
static const qn_color shade = {6, 8, 6, 215};

static const char *const advice_lines[ADVICE_COUNT] = {
    [ADVICE_GOAL] = "Find the red coin.",
    [ADVICE_LOCKED] = "Locked. Its key is the same colour.",
    [ADVICE_KEY] = "A key. Somewhere, a lock falls open.",
    [ADVICE_OIL] = "Lamp oil.",
    [ADVICE_DARK] = "The lantern is dry. Look for oil.",
    [ADVICE_HEARD] = "Something heard you.",
    [ADVICE_WATCHED] = "It was not there before. Do not look away.",
};

/* From 0 to 1 as the level's clock nears the tick `end`. */
static float fade_by(const qn_shot *shot, int32_t end) {
    return qn_clampf(1 - (float)(end - qn_sim_level_ticks(shot->sim)) / FADE_TICKS, 0, 1);
}

/* A smear of soot, to keep what is written on it clear of lit stone. */
static void draw_soot(qn_canvas *canvas, qn_rect rect, float fade) {
    qn_draw_box(canvas, qn_rect_grow(rect, 6),
                &(qn_box_style){
                    .color = qn_color_fade(shade, 0.8F * (1 - fade)), .radius = 10, .blur = 14});
}

static void draw_icon(const qn_shot *shot, int32_t thing, qn_vec2 corner, qn_color tint) {
    const maze_art *art = shot->art;
    qn_sprite sprite = {art->things, thing * THING_PIXELS, 0, THING_PIXELS, THING_PIXELS};
    qn_draw_sprite_in(shot->canvas, sprite, (qn_rect){corner.x, corner.y, ICON_SIZE, ICON_SIZE},
                      &(qn_sprite_style){.tint = tint});
}

static void draw_oil(const qn_shot *shot, qn_rect gauge) {
    const float low_share = 0.2F;
    const maze_state *maze = shot->state;
    float share = qn_minf(1, (float)maze->oil / (float)maze_full_lantern(shot->sim));
    qn_draw_round_rect(shot->canvas, qn_rect_grow(gauge, 1.6F), gauge.h, qn_rgb(0x7a5c30));
    qn_draw_round_rect(shot->canvas, qn_rect_grow(gauge, 0.8F), gauge.h, qn_rgb(0x120c06));
    gauge.w *= share;
    qn_draw_box(shot->canvas, gauge,
                &(qn_box_style){.color = qn_rgb(share < low_share ? 0xf06040 : 0xffc860),
                                .end_color = qn_rgb(share < low_share ? 0x901c10 : 0xb06418),
                                .gradient = QN_GRADIENT_DOWN,
                                .radius = gauge.h / 2});
}

static void draw_belongings(const qn_shot *shot) {
    const maze_state *maze = shot->state;
    qn_vec2 at =
        qn_canvas_anchor(shot->canvas, QN_BOTTOM_LEFT, qn_v2(MARGIN - 6, MARGIN + ICON_SIZE));
    draw_icon(shot, THING_LANTERN, at, qn_rgb(maze_lantern_is_lit(maze) ? 0xffffff : 0x606060));
    draw_oil(shot, (qn_rect){at.x + ICON_SIZE, at.y + ICON_SIZE - 9, GAUGE_WIDTH, 5});

    at = qn_v2(at.x + ICON_SIZE - 8, at.y - 14);
    for (int32_t lock = LOCK_GOLD; lock < LOCK_END; lock++) {
        if (maze->keys & QN_BIT(lock)) {
            draw_icon(shot, THING_KEY, at, maze_lock_color(lock));
            at.x += ICON_SIZE / 2.0F;
        }
    }
}

/* `inset` is from the screen's edge at the style's anchor. */
static void draw_line(qn_canvas *canvas, const char *line, qn_text_style style, qn_vec2 inset) {
    if (style.fade >= 1) {
        return;
    }
    style.shadow = shade;
    qn_vec2 size = qn_text_size(canvas, &style, line);
    draw_soot(canvas, qn_rect_anchor(qn_canvas_visible(canvas), style.anchor, size, inset),
              style.fade);
    qn_draw_text(canvas, qn_canvas_anchor(canvas, style.anchor, inset), &style, "%s", line);
}

/* The place is named as a level begins, and its number stays in the corner. */
static void draw_level(const qn_shot *shot) {
    const qn_level *level = qn_sim_level(shot->sim);
    qn_text_style counter = {.face = QN_FACE_BOLD, .size = 12, .color = bone, .outline = shade};
    qn_draw_text(shot->canvas,
                 qn_canvas_anchor(shot->canvas, QN_TOP_LEFT, qn_v2(MARGIN, MARGIN - 2)), &counter,
                 "Level %d", level->number);
    qn_text_style name = {.face = QN_FACE_BOLD,
                          .size = 24,
                          .color = bone,
                          .anchor = QN_TOP,
                          .fade = fade_by(shot, NAME_TICKS)};
    draw_line(shot->canvas, maze_theme_of(level)->name, name, qn_v2(0, 70));
}

static void draw_advice(const qn_shot *shot) {
    const maze_state *maze = shot->state;
    if (maze->advice != ADVICE_NONE) {
        qn_text_style style = {.face = QN_FACE_BOLD,
                               .size = 12,
                               .color = bone,
                               .anchor = QN_BOTTOM,
                               .fade = fade_by(shot, maze->advised_at + ADVICE_TICKS)};
        draw_line(shot->canvas, advice_lines[maze->advice], style, qn_v2(0, 62));
    }
}

/* For the first seconds of a run. */
static void draw_controls(const qn_shot *shot) {
    qn_prompt_style style = {
        .text = {
            .size = 9, .color = bone, .anchor = QN_BOTTOM, .fade = fade_by(shot, CONTROLS_TICKS)}};
    if (qn_sim_level(shot->sim)->number == 1 && style.text.fade < 1) {
        qn_draw_prompt(shot, qn_canvas_anchor(shot->canvas, QN_BOTTOM, qn_v2(0, MARGIN)), &style,
                       "{sprint} Sprint, loudly   {jump} Jump   {lantern} Save oil");
    }
}

/* The sides of the picture throb with the heartbeat, for those who play without sound. */
static void draw_dread(const qn_shot *shot) {
    const float least_shown = 0.35F;
    const float width = 46;
    const maze_state *maze = shot->state;
    if (maze->dread <= least_shown) {
        return;
    }
    float strength = (maze->dread - least_shown) * (1 - 0.6F * maze->heartbeat);
    qn_color blood = qn_color_fade(qn_rgb(0x700000), strength);
    qn_color clear = qn_color_fade(blood, 0);
    qn_rect screen = qn_canvas_visible(shot->canvas);
    qn_draw_box(shot->canvas, (qn_rect){screen.x, screen.y, width, screen.h},
                &(qn_box_style){blood, clear, QN_GRADIENT_RIGHT});
    qn_draw_box(shot->canvas, (qn_rect){screen.x + screen.w - width, screen.y, width, screen.h},
                &(qn_box_style){clear, blood, QN_GRADIENT_RIGHT});
}

static const char *epitaph(const qn_shot *shot) {
    const maze_state *maze = shot->state;
    const qn_entity *killer = qn_entity_get(qn_sim_entities(shot->sim), maze->killer);
    if (!killer) {
        return "The floor was not there. Holes can be jumped.";
    }
    return killer->kind == KIND_LISTENER ? "It is blind. It comes to where it heard you run."
                                         : "It moves only while you look away. Its touch kills.";
}

void maze_hud(const qn_shot *shot) {
    const maze_state *maze = shot->state;
    qn_canvas_set_resolution(shot->canvas, SCREEN_WIDTH, SCREEN_HEIGHT, QN_FIT_SMOOTH);
    if (maze->fate == FATE_CAUGHT) {
        qn_canvas_fade(shot->canvas, qn_rgb(0x700000), 0.3F);
    }
    if (qn_sim_scene(shot->sim) == QN_SCENE_GAME_OVER) {
        qn_text_style style = {.face = QN_FACE_BOLD, .size = 14, .anchor = QN_TOP};
        draw_line(shot->canvas, epitaph(shot), style, qn_v2(0, 40));
        return;
    }
    if (maze_is_dead(maze)) {
        return;
    }
    draw_dread(shot);
    draw_level(shot);
    draw_belongings(shot);
    maze_draw_map(shot, qn_rect_anchor(qn_canvas_visible(shot->canvas), QN_TOP_RIGHT,
                                       qn_v2(MAP_SIZE, MAP_SIZE), qn_v2(MARGIN - 4, MARGIN - 4)));
    draw_advice(shot);
    draw_controls(shot);
}
