/* The shards, the compass, the level's name and what the signs say. */
#include "view.h"

#include <quoin/captions.h>
#include <quoin/prompt.h>

#include <stdio.h>

enum { MARGIN = 6, HEADING_TOP = 32, PRAISE_ROOM = 56, NAME_TICKS = 194, MOST_PIPS = 6 };

/* An action's name in braces stands for its key. */
static const char *const LESSONS[] = {
    [LESSON_WALK] = "{left} {right} to walk. Find the shards to open the gate.",
    [LESSON_JUMP] = "{jump} to jump. Hold it to go higher.",
    [LESSON_SHARDS] = "The gate opens once every shard is found.",
    [LESSON_TURN] = "{turn_left} {turn_right} to turn the world.",
    [LESSON_BRIDGE] = "Too far? {turn_left} {turn_right} What looks joined is joined.",
    [LESSON_HIDDEN] = "You can only land on what you can see. {turn_left} {turn_right}",
    [LESSON_CLIMB] = "{up} {down} to climb. You can turn while you hold on.",
    [LESSON_VINES] = "Vines that line up are one vine.",
    [LESSON_DOOR] = "Face a door and press {up} to go through.",
    [LESSON_LIFT] = "A ferry's trip is as long as it looks. Turn as you ride.",
    [LESSON_ROCK] = "Dark rock is solid. Look for a way round.",
    [LESSON_SURVEY] = "Hold {survey} to look around. {map} opens the map.",
    [LESSON_DROP] = "Hold {down} and press {jump} to drop down.",
};

void tower_draw_advice(const qn_shot *shot, const char *line) {
    const qn_prompt_style style = {
        .text = {QN_FACE_PIXEL, .color = qn_rgb(PAPER_RGB), .anchor = QN_BOTTOM},
        .plate = qn_color_fade(qn_rgb(INK_RGB), 0.9F)};
    qn_draw_prompt(shot, qn_canvas_anchor(shot->canvas, QN_BOTTOM, qn_v2(0, MARGIN)), &style, line);
}

static bool is_near(const qn_shot *shot, const qn_figure_world *world, const qn_entity *thing) {
    const qn_figure *hero = &((const tower_state *)shot->state)->hero;
    return qn_figure_touches(hero, world, qn_box_around(thing->position, qn_v3(3, 3, 3)));
}

static const char *advice_for(const qn_shot *shot) {
    const tower_state *game = shot->state;
    qn_figure_world world = tower_world_of(shot->sim);
    if (tower_door_at_hand(game, shot->sim, &world)) {
        return "{up} to go through.";
    }
    QN_EACH_OF_KIND(sign, qn_sim_entities(shot->sim), THING_SIGN) {
        if (is_near(shot, &world, sign)) {
            return LESSONS[(int32_t)qn_sim_field(shot->sim, sign, SIGN_LESSON)];
        }
    }
    const qn_entity *gate = qn_entity_find(qn_sim_entities(shot->sim), THING_GATE);
    return gate && game->shards > 0 && is_near(shot, &world, gate) ? LESSONS[LESSON_SHARDS] : NULL;
}

/* A shard for each that there is, empty until it is found. Past a few, one and a count. */
static void draw_shards(const qn_shot *shot) {
    const float pitch = 13;
    const tower_state *game = shot->state;
    const qn_sheet *blocks = &((const tower_art *)shot->art)->blocks;
    int32_t total = qn_level_count_kind(qn_sim_level(shot->sim), THING_SHARD);
    int32_t found = total - game->shards;
    bool counted = total > MOST_PIPS;
    qn_vec2 pen = {MARGIN - 2, MARGIN - 1};
    for (int32_t i = 0; i < (counted ? 1 : total); i++) {
        int32_t prop = counted || i < found ? PROP_SHARD : PROP_SOCKET;
        qn_draw_frame(shot->canvas, blocks, PROP_ROW * ATLAS_COLUMNS + prop, pen, NULL);
        pen.x += pitch;
    }
    const qn_text_style style = {QN_FACE_PIXEL, .color = qn_rgb(GOLD_RGB), .anchor = QN_LEFT,
                                 .outline = qn_rgb(INK_RGB)};
    pen = qn_v2(pen.x + 5, pen.y + TEXELS / 2.0F);
    if (game->shards == 0 && game->mode.state != MODE_WON) {
        qn_draw_text(shot->canvas, pen, &style, "The gate is open");
    } else if (counted) {
        qn_draw_text(shot->canvas, pen, &style, "%d/%d", found, total);
    }
}

/* A wind rose whose red point is the world's north, between the two keys that turn it. */
static void draw_compass(const qn_shot *shot) {
    enum { RADIUS = 11, WAIST = 3, GAP = 3 };
    const qn_prompt_style cap = {.text = {QN_FACE_PIXEL, .anchor = QN_RIGHT}, .bare = true};
    qn_vec2 right = {floorf(shot->size.x) - MARGIN, MARGIN + RADIUS};
    qn_vec2 middle = {right.x - qn_prompt_size(shot, &cap, "{turn_right}").x - GAP - RADIUS,
                      right.y};
    qn_draw_prompt(shot, right, &cap, "{turn_right}");
    qn_draw_prompt(shot, qn_v2(middle.x - RADIUS - GAP, middle.y), &cap, "{turn_left}");
    qn_draw_circle(shot->canvas, middle, RADIUS, qn_color_fade(qn_rgb(INK_RGB), 0.8F));
    for (int32_t point = 0; point < QN_QUARTERS; point++) {
        qn_vec2 way = qn_v2_from_angle((tower_heading(shot) + (float)point - 1) * QN_PI / 2);
        qn_vec2 base = qn_v2_add(middle, qn_v2_scale(way, WAIST - 0.5F));
        qn_vec2 side = qn_v2_scale(qn_v2_left(way), WAIST - 0.5F);
        const qn_vec2 kite[] = {middle, qn_v2_add(base, side),
                                qn_v2_add(middle, qn_v2_scale(way, RADIUS)), qn_v2_sub(base, side)};
        qn_draw_polygon(shot->canvas, kite, QN_COUNT(kite),
                        qn_rgb(point == 0 ? 0xf2604f : PAPER_RGB));
    }
}

void tower_draw_heading(const qn_shot *shot, const char *title, const char *line, float top,
                        int32_t ticks, int32_t length) {
    const qn_banner banner = {qn_string_of(title), qn_string_of(line), ticks, length};
    qn_draw_banner(shot, &banner,
                   &(qn_caption_style){.text = {QN_FACE_PIXEL, .color = qn_rgb(PAPER_RGB)},
                                       .panel = qn_color_fade(qn_rgb(INK_RGB), 0.85F),
                                       .accent = qn_rgb(GOLD_RGB),
                                       .top = top,
                                       .ribbon = true});
}

static void draw_name(const qn_shot *shot) {
    const qn_level *level = qn_sim_level(shot->sim);
    const char *name = qn_setting_text(&level->settings, TOWER_NAME);
    char numbered[32];
    char line[32] = "Find the shards, then the gate";
    snprintf(numbered, sizeof numbered, "Tower %d", tower_ordinal(level));
    if (tower_is_designed(shot->sim)) {
        snprintf(line, sizeof line, "Island %d of %d", level->number, DESIGNED_LEVELS);
    }
    tower_draw_heading(shot, name[0] ? name : numbered, line, HEADING_TOP,
                       qn_sim_level_ticks(shot->sim), NAME_TICKS);
}

static void draw_praise(const qn_shot *shot) {
    const tower_state *game = shot->state;
    bool last = tower_is_designed(shot->sim) && qn_sim_level(shot->sim)->number == DESIGNED_LEVELS;
    const char *title = game->turns > 0 ? "Well turned!" : "Well done!";
    int32_t seconds = (qn_sim_level_ticks(shot->sim) - game->mode.ticks) / QN_TICKS_PER_SECOND;
    float top = floorf(shot->size.y) - PRAISE_ROOM; /* The gate is mostly high in the picture. */
    char line[64];
    snprintf(line, sizeof line, "Time %d:%02d    Turns %d", seconds / 60, seconds % 60,
             game->turns);
    tower_draw_heading(shot, last ? "The light is lit. Thank you!" : title, line, top,
                       game->mode.ticks, INT32_MAX);
}

/* An arrow over the hero, who is tiny when the camera has drawn back. */
static void draw_pointer(const qn_shot *shot, float strength) {
    qn_vec3 overhead = qn_v3_add(tower_shown_feet(shot), qn_v3(0, 0, 1.6F));
    qn_vec2 tip;
    if (!qn_camera3_project(&shot->camera3, (qn_rect){0, 0, shot->size.x, shot->size.y}, overhead,
                            &tip)) {
        return;
    }
    tip = qn_v2(roundf(tip.x), roundf(tip.y - 1.5F + 1.5F * qn_sin(6 * tower_seconds(shot))));
    const qn_vec2 edge[] = {tip, {tip.x - 6, tip.y - 8}, {tip.x + 6, tip.y - 8}};
    const qn_vec2 face[] = {{tip.x, tip.y - 2}, {tip.x - 4, tip.y - 7}, {tip.x + 4, tip.y - 7}};
    qn_draw_polygon(shot->canvas, edge, QN_COUNT(edge), qn_color_fade(qn_rgb(INK_RGB), strength));
    qn_draw_polygon(shot->canvas, face, QN_COUNT(face), qn_color_fade(qn_rgb(GOLD_RGB), strength));
}

/* The cloud that a door or a fall passes through. */
static void draw_passage(const qn_shot *shot) {
    const qn_machine *mode = &((const tower_state *)shot->state)->mode;
    float passed = qn_minf(((float)mode->ticks + shot->blend) / PASSAGE_TICKS, 1);
    if (mode->state == MODE_LEAVING || mode->state == MODE_ARRIVING) {
        qn_canvas_fade(shot->canvas, qn_rgb(tower_hour_of(qn_sim_level(shot->sim))->cloud),
                       mode->state == MODE_LEAVING ? passed : 1 - passed);
    }
}

void tower_hud(const qn_shot *shot) {
    const tower_state *game = shot->state;
    if (tower_shows_map(shot)) {
        tower_draw_map(shot);
        return;
    }
    draw_passage(shot);
    draw_shards(shot);
    if (qn_setting_bool(qn_sim_settings(shot->sim), TOWER_TURNING)) {
        draw_compass(shot);
    }
    if (game->mode.state == MODE_WON) {
        draw_praise(shot);
        return;
    }
    draw_name(shot);
    if (game->survey > 0 && !shot->editing) {
        draw_pointer(shot, game->survey);
    }
    const char *advice = advice_for(shot);
    if (advice) {
        tower_draw_advice(shot, advice);
    }
}
