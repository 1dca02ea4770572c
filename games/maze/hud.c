/* The level counter, the oil gauge, the keys, a line of advice and the map's frame. */
#include "look.h"

#include <quoin/shapes.h>
#include <quoin/sprite.h>
#include <quoin/text.h>

enum { MARGIN = 10, MAP_SIZE = 84, ICON_SIZE = 30, GAUGE_WIDTH = 64 };
enum { ADVICE_TICKS = 200, ADVICE_FADE_TICKS = 40, KEYS_TICKS = 480 };

static const qn_color bone = {0xe4, 0xdc, 0xc4, 255};
static const qn_color shade = {0, 0, 0, 200};

static const char *const advice_lines[ADVICE_COUNT] = {
    [ADVICE_GOAL] = "Find the red coin.",
    [ADVICE_LOCKED] = "Locked. Its key is the same colour.",
    [ADVICE_KEY] = "A key. Somewhere, a lock falls open.",
    [ADVICE_OIL] = "Lamp oil.",
    [ADVICE_DARK] = "The lantern is dry. Look for oil.",
    [ADVICE_HEARD] = "Something heard you.",
    [ADVICE_WATCHED] = "It was not there before. Do not look away.",
};

static void draw_icon(const qn_shot *shot, int32_t thing, qn_vec2 corner, qn_color tint) {
    const maze_art *art = shot->art;
    qn_sprite sprite = {art->things, thing * THING_PIXELS, 0, THING_PIXELS, THING_PIXELS};
    qn_draw_sprite_in(shot->canvas, sprite, (qn_rect){corner.x, corner.y, ICON_SIZE, ICON_SIZE},
                      &(qn_sprite_style){.tint = tint});
}

static void draw_belongings(const qn_shot *shot) {
    const maze_state *maze = shot->state;
    float capacity =
        qn_setting_float(qn_sim_settings(shot->sim), SET_OIL_SECONDS) * QN_TICKS_PER_SECOND;
    float share = qn_minf(1, (float)maze->oil / capacity);
    qn_vec2 at =
        qn_canvas_anchor(shot->canvas, QN_BOTTOM_LEFT, qn_v2(MARGIN - 6, MARGIN + ICON_SIZE));
    draw_icon(shot, THING_LANTERN, at, qn_rgb(maze_lantern_is_lit(maze) ? 0xffffff : 0x606060));

    qn_rect gauge = {at.x + ICON_SIZE, at.y + ICON_SIZE - 9, GAUGE_WIDTH, 6};
    qn_draw_rect(shot->canvas, gauge, shade);
    qn_rect oil = {gauge.x + 1, gauge.y + 1, (gauge.w - 2) * share, gauge.h - 2};
    qn_draw_rect(shot->canvas, oil, qn_rgb(share < 0.2F ? 0xc8402c : 0xd8962c));

    at.x = gauge.x + gauge.w;
    for (int32_t lock = LOCK_GOLD; lock < LOCK_END; lock++) {
        if (maze->keys & QN_BIT(lock)) {
            draw_icon(shot, THING_KEY, at, maze_lock_color(lock));
            at.x += ICON_SIZE / 2.0F;
        }
    }
}

static void draw_map(const qn_shot *shot) {
    static const qn_vec2 arrow[] = {{4, 0}, {-2.5F, 2.6F}, {-1.2F, 0}, {-2.5F, -2.6F}};
    const maze_state *maze = shot->state;
    qn_rect frame = qn_rect_anchor(qn_canvas_visible(shot->canvas), QN_TOP_RIGHT,
                                   qn_v2(MAP_SIZE, MAP_SIZE), qn_v2(MARGIN, MARGIN));
    maze_draw_map(shot, frame);
    qn_draw_rect_outline(shot->canvas, qn_rect_grow(frame, 1), 1, qn_rgb(0x4a4a3c));

    qn_vec2 ahead = qn_v2_from_angle(-qn_person_shown(&maze->player, shot->blend).yaw);
    qn_vec2 points[QN_COUNT(arrow)];
    for (int32_t i = 0; i < QN_COUNT(arrow); i++) {
        points[i] = qn_v2(frame.x + frame.w / 2 + arrow[i].x * ahead.x - arrow[i].y * ahead.y,
                          frame.y + frame.h / 2 + arrow[i].x * ahead.y + arrow[i].y * ahead.x);
    }
    qn_draw_polygon(shot->canvas, points, QN_COUNT(points),
                    qn_rgb(maze_entities[KIND_PLAYER].color));
}

static void draw_line(const qn_shot *shot, qn_anchor anchor, const char *line, float fade) {
    qn_text_style style = {.face = anchor == QN_TOP ? QN_FACE_BOLD : QN_FACE_SANS,
                           .size = anchor == QN_TOP ? 14 : 11,
                           .color = bone,
                           .fade = fade,
                           .anchor = anchor,
                           .outline = shade};
    qn_draw_text(shot->canvas, qn_canvas_anchor(shot->canvas, anchor, qn_v2(0, 4 * MARGIN)), &style,
                 "%s", line);
}

/* For the first seconds of a run. */
static void draw_keys(const qn_shot *shot) {
    int32_t ticks_left = KEYS_TICKS - qn_sim_level_ticks(shot->sim);
    if (qn_sim_level(shot->sim)->number > 1 || ticks_left <= 0) {
        return;
    }
    qn_text_style style = {.size = 9,
                           .color = bone,
                           .anchor = QN_BOTTOM,
                           .outline = shade,
                           .fade = qn_maxf(0, 1 - (float)ticks_left / ADVICE_FADE_TICKS)};
    qn_draw_text(shot->canvas, qn_canvas_anchor(shot->canvas, QN_BOTTOM, qn_v2(0, MARGIN)), &style,
                 "%s: sprint, loudly     %s: jump     %s: save oil", shot->keys[ACTION_SPRINT].text,
                 shot->keys[ACTION_JUMP].text, shot->keys[ACTION_LANTERN].text);
}

static void draw_epitaph(const qn_shot *shot) {
    const maze_state *maze = shot->state;
    const qn_entity *killer = qn_entity_get(qn_sim_entities(shot->sim), maze->killer);
    if (!killer) {
        draw_line(shot, QN_TOP, "The floor was not there. Holes can be jumped.", 0);
    } else if (killer->kind == KIND_LISTENER) {
        draw_line(shot, QN_TOP, "It is blind. It comes to where it heard you run.", 0);
    } else {
        draw_line(shot, QN_TOP, "It moves only while you look away. Its touch kills.", 0);
    }
}

void maze_hud(const qn_shot *shot) {
    const maze_state *maze = shot->state;
    qn_canvas_set_resolution(shot->canvas, 480, 360, QN_FIT_SMOOTH);
    if (maze->fate == FATE_CAUGHT) {
        qn_canvas_fade(shot->canvas, qn_rgb(0x700000), 0.3F);
    }
    qn_text_style heading = {.face = QN_FACE_BOLD, .size = 12, .color = bone, .shadow = shade};
    qn_draw_text(shot->canvas,
                 qn_canvas_anchor(shot->canvas, QN_TOP_LEFT, qn_v2(MARGIN, MARGIN - 2)), &heading,
                 "Level %d", qn_sim_level(shot->sim)->number);
    qn_draw_text(shot->canvas,
                 qn_canvas_anchor(shot->canvas, QN_TOP_LEFT, qn_v2(MARGIN, MARGIN + 13)),
                 &(qn_text_style){.size = 9, .color = bone, .fade = 0.25F, .shadow = shade}, "%s",
                 maze_theme_of(qn_sim_level(shot->sim))->name);
    if (qn_sim_scene(shot->sim) == QN_SCENE_GAME_OVER) {
        draw_epitaph(shot);
        return;
    }
    draw_belongings(shot);
    draw_map(shot);
    int32_t ticks_left = maze->advised_at + ADVICE_TICKS - qn_sim_level_ticks(shot->sim);
    if (maze->advice != ADVICE_NONE && ticks_left > 0) {
        draw_line(shot, QN_BOTTOM, advice_lines[maze->advice],
                  qn_maxf(0, 1 - (float)ticks_left / ADVICE_FADE_TICKS));
    }
    draw_keys(shot);
}
