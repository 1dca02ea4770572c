/* The shards, the compass, the level's name, what the signs say, and the map. */
#include "view.h"

#include <stdio.h>
#include <string.h>

enum { MARGIN = 6, NAME_TICKS = 200, PAPER_RGB = 0xfff6e0, GOLD_RGB = 0xffd75e };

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

static qn_text_style lettering(qn_anchor anchor, uint32_t rgb) {
    return (qn_text_style){
        .face = QN_FACE_PIXEL, .color = qn_rgb(rgb), .anchor = anchor, .outline = qn_rgb(INK_RGB)};
}

static void draw_plate(const qn_shot *shot, qn_rect rect, qn_color color) {
    qn_draw_rect(shot->canvas, (qn_rect){rect.x + 1, rect.y, rect.w - 2, rect.h}, color);
    qn_draw_rect(shot->canvas, (qn_rect){rect.x, rect.y + 1, 1, rect.h - 2}, color);
    qn_draw_rect(shot->canvas, (qn_rect){rect.x + rect.w - 1, rect.y + 1, 1, rect.h - 2}, color);
}

/* The key of the action whose name starts at `name` and runs to a closing brace. */
static const char *key_named(const qn_shot *shot, const char *name) {
    const qn_game *game = qn_sim_game(shot->sim);
    for (int32_t i = 0; i < game->action_count; i++) {
        size_t length = strlen(game->actions[i].name);
        if (strncmp(name, game->actions[i].name, length) == 0 && name[length] == '}') {
            return shot->keys[i].text;
        }
    }
    return "?";
}

/* Lays out a line with its keys as caps from `*pen`, or if that is NULL only measures it. */
static float run_line(const qn_shot *shot, const char *line, const qn_vec2 *pen) {
    enum { PAD = 3, CAP = 13 };
    float width = 0;
    while (*line) {
        bool is_key = *line == '{';
        const char *text = is_key ? key_named(shot, line + 1) : line;
        size_t length = is_key ? strlen(text) : strcspn(line, "{");
        qn_text_style style = {.face = QN_FACE_PIXEL,
                               .color = qn_rgb(is_key ? INK_RGB : PAPER_RGB),
                               .anchor = QN_LEFT};
        float pad = is_key ? PAD : 0;
        float step = qn_string_size(shot->canvas, &style, text, length).x + 2 * pad;
        if (pen && is_key) {
            draw_plate(shot, (qn_rect){pen->x + width, pen->y - 6, step, CAP}, qn_rgb(0xc98d55));
            draw_plate(shot, (qn_rect){pen->x + width, pen->y - 7, step, CAP - 1},
                       qn_rgb(GOLD_RGB));
        }
        if (pen) {
            qn_draw_string(shot->canvas, qn_v2(pen->x + width + pad, pen->y), &style, text, length);
        }
        width += step;
        line += is_key ? strcspn(line, "}") + 1 : length;
    }
    return width;
}

static void draw_advice(const qn_shot *shot, const char *line) {
    enum { PAD = 8, HEIGHT = 21 };
    float width = run_line(shot, line, NULL);
    qn_vec2 pen = {floorf((shot->size.x - width) / 2), shot->size.y - MARGIN - 10};
    draw_plate(shot, (qn_rect){pen.x - PAD, pen.y - 11, width + 2 * PAD, HEIGHT},
               qn_color_fade(qn_rgb(INK_RGB), 0.86F));
    run_line(shot, line, &pen);
}

static bool is_near(const qn_shot *shot, const tower_world *world, const qn_entity *thing) {
    const qn_figure *hero = &((const tower_state *)shot->state)->hero;
    return qn_figure_touches(hero, &world->figure, qn_box_around(thing->position, qn_v3(3, 3, 3)));
}

static const char *advice_for(const qn_shot *shot) {
    const tower_state *game = shot->state;
    tower_world world;
    tower_world_of(shot->sim, &world);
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

static void draw_shards(const qn_shot *shot) {
    const tower_state *game = shot->state;
    const qn_level *level = qn_sim_level(shot->sim);
    int32_t total = qn_level_count_kind(level, THING_SHARD);
    qn_text_style style = lettering(QN_LEFT, game->shards > 0 ? PAPER_RGB : GOLD_RGB);
    qn_draw_frame(shot->canvas, &((const tower_art *)shot->art)->blocks,
                  PROP_ROW * ATLAS_COLUMNS + PROP_SHARD, qn_v2(MARGIN - 2, MARGIN - 2), NULL);
    qn_draw_text(shot->canvas, qn_v2(MARGIN + TEXELS, MARGIN + 7), &style, "%d/%d%s",
                 total - game->shards, total, game->shards > 0 ? "" : "  The gate is open");
}

/* A wind rose whose red point is the world's north, between the two keys that turn it. */
static void draw_compass(const qn_shot *shot) {
    enum { RADIUS = 11, WAIST = 3 };
    const char *const keys[] = {"{turn_left}", "{turn_right}"};
    qn_vec2 right = {shot->size.x - MARGIN - run_line(shot, keys[1], NULL), MARGIN + RADIUS};
    qn_vec2 middle = {right.x - RADIUS - 3, right.y};
    qn_vec2 left = {middle.x - RADIUS - 3 - run_line(shot, keys[0], NULL), right.y};
    run_line(shot, keys[0], &left);
    run_line(shot, keys[1], &right);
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

/* It slides off the top as `gone` goes from 0 to 1. */
static void draw_heading(const qn_shot *shot, const char *text, float gone) {
    qn_text_style style = lettering(QN_CENTRE, PAPER_RGB);
    style.size = 2 * QN_PIXEL_FACE_SIZE;
    float y = floorf(qn_lerp(40, -20, qn_ease(QN_EASE_IN, gone)));
    qn_draw_text(shot->canvas, qn_v2(floorf(shot->size.x / 2), y), &style, "%s", text);
}

static void draw_name(const qn_shot *shot) {
    enum { SLIDE_TICKS = 24 };
    const char *name = qn_setting_text(qn_sim_settings(shot->sim), TOWER_NAME);
    char numbered[sizeof "Tower -2147483648"];
    snprintf(numbered, sizeof numbered, "Tower %d", qn_sim_level(shot->sim)->number);
    draw_heading(shot, name[0] ? name : numbered,
                 (float)(qn_sim_level_ticks(shot->sim) - NAME_TICKS) / SLIDE_TICKS);
}

/* The top left of a level's island on the map. */
static qn_vec2 stop_on_map(const qn_shot *shot, int32_t number) {
    enum { SPACING = 38 };
    int32_t from_middle = (2 * number - DESIGNED_LEVELS - 2) * SPACING / 2 - TEXELS / 2;
    return qn_v2(floorf(shot->size.x / 2) + (float)from_middle,
                 floorf(shot->size.y / 2) + (float)(20 - 6 * number + number % 2 * 14));
}

static void draw_stop(const qn_shot *shot, int32_t number, bool open) {
    enum { DOTS = 7 };
    const qn_sheet *blocks = &((const tower_art *)shot->art)->blocks;
    const int32_t trims = (SKINS + SKIN_EARTH) * ATLAS_COLUMNS;
    qn_vec2 at = stop_on_map(shot, number);
    for (int32_t dot = 2; number > 1 && dot < DOTS - 1; dot++) {
        qn_vec2 on = qn_v2_lerp(at, stop_on_map(shot, number - 1), (float)dot / DOTS);
        qn_draw_rect(shot->canvas, (qn_rect){floorf(on.x) + 7, floorf(on.y) + 4, 2, 2},
                     qn_color_fade(qn_rgb(INK_RGB), open ? 0.9F : 0.2F));
    }
    qn_sprite_style style = {.tint = qn_rgb(open ? 0xffffff : 0x90a0ff), .fade = open ? 0 : 0.55F};
    qn_text_style words = lettering(QN_TOP, open ? PAPER_RGB : 0x8c9cc8);
    qn_draw_frame(shot->canvas, blocks, SKIN_EARTH * ATLAS_COLUMNS + EDGE_SETS - 1, at, &style);
    qn_draw_frame(shot->canvas, blocks, trims + EXTRA_BELOW + number % TRIM_CHOICES,
                  qn_v2(at.x, at.y + TEXELS), &style);
    qn_draw_text(shot->canvas, qn_v2(at.x + TEXELS / 2.0F, at.y + 2 * TEXELS), &words, "%d%s",
                 number, number > DESIGNED_LEVELS ? "+" : "");
}

/* The levels as a chain of islands. The last stands for the generated towers. */
static void draw_map(const qn_shot *shot) {
    const tower_art *art = shot->art;
    int32_t choice = ((const tower_state *)shot->state)->choice;
    int32_t cleared = qn_sim_progress(shot->sim, TOWER_CLEARED);
    tower_draw_sky(shot);
    for (int32_t number = 1; number <= DESIGNED_LEVELS + 1; number++) {
        qn_vec2 at = stop_on_map(shot, number);
        draw_stop(shot, number, number <= qn_max(cleared + 1, choice));
        if (number == choice) {
            qn_draw_frame(shot->canvas, &art->hero, POSE_STAND, qn_v2(at.x - 4, at.y - HERO_TEXELS),
                          NULL);
        } else if (number <= cleared) {
            qn_draw_frame(shot->canvas, &art->blocks, PROP_ROW * ATLAS_COLUMNS + PROP_PENNANT,
                          qn_v2(at.x, at.y - TEXELS), NULL);
        }
    }
    draw_heading(
        shot, choice > DESIGNED_LEVELS ? "The Endless Towers" : tower_level_names[choice - 1], 0);
    draw_advice(shot, "{left} {right} choose   {jump} travel   {map} close");
}

void tower_hud(const qn_shot *shot) {
    const tower_state *game = shot->state;
    float passed = qn_minf(((float)game->mode.ticks + shot->blend) / PASSAGE_TICKS, 1);
    if (game->mode.state == MODE_LEAVING || game->mode.state == MODE_ARRIVING) {
        qn_canvas_fade(shot->canvas, qn_rgb(tower_hour_of(shot->sim)->cloud),
                       game->mode.state == MODE_LEAVING ? passed : 1 - passed);
    }
    if (game->mode.state == MODE_MAP) {
        draw_map(shot);
        return;
    }
    draw_shards(shot);
    draw_compass(shot);
    if (game->mode.state == MODE_WON) {
        bool last =
            tower_is_designed(shot->sim) && qn_sim_level(shot->sim)->number == DESIGNED_LEVELS;
        draw_heading(shot, last ? "The light is lit. Thank you!" : "Well turned!", 1 - passed);
        return;
    }
    draw_name(shot);
    const char *advice = advice_for(shot);
    if (advice) {
        draw_advice(shot, advice);
    }
}
