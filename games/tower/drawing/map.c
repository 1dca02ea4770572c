/* The map: the chosen level turns slowly in the sky, over a row of stops to choose from. The last
 * stop stands for the generated towers. */
#include "view.h"

#include <stdio.h>

enum { STOPS = DESIGNED_LEVELS + 1, STOP_SPACING = 32, STOP_RADIUS = 8, ROW_HEIGHT = 38 };

bool tower_shows_map(const qn_shot *shot) {
    return ((const tower_state *)shot->state)->mode.state == MODE_MAP && !shot->editing;
}

const qn_level *tower_shown_level(const qn_shot *shot) {
    if (!tower_shows_map(shot)) {
        return qn_sim_level(shot->sim);
    }
    const qn_level *designed =
        qn_sim_designed_level(shot->sim, ((const tower_state *)shot->state)->choice);
    return designed ? designed : &((const tower_art *)shot->art)->sample_tower;
}

static qn_vec2 place_of_stop(const qn_shot *shot, int32_t number) {
    int32_t from_middle = (2 * number - STOPS - 1) * STOP_SPACING / 2;
    return qn_v2(floorf(shot->size.x / 2) + (float)from_middle, floorf(shot->size.y) - ROW_HEIGHT);
}

/* Gold if it is finished, white if it is open, and grey beyond that. */
static uint32_t color_of_stop(const qn_shot *shot, int32_t number) {
    int32_t cleared = qn_sim_progress(shot->sim, TOWER_CLEARED);
    if (number <= cleared) {
        return GOLD_RGB;
    }
    bool open = number <= qn_max(cleared + 1, ((const tower_state *)shot->state)->choice);
    return open ? PAPER_RGB : 0x7c76ac;
}

static void draw_stop(const qn_shot *shot, int32_t number) {
    const qn_text_style digits = {QN_FACE_PIXEL, .color = qn_rgb(INK_RGB), .anchor = QN_CENTRE};
    qn_color color = qn_rgb(color_of_stop(shot, number));
    qn_vec2 at = place_of_stop(shot, number);
    if (number > 1) {
        qn_rect path = {at.x - STOP_SPACING, at.y - 1, STOP_SPACING, 2};
        qn_draw_rect(shot->canvas, (qn_rect){path.x, path.y - 1, path.w, path.h + 2},
                     qn_rgb(INK_RGB));
        qn_draw_rect(shot->canvas, path, color);
    }
    qn_draw_circle(shot->canvas, at, STOP_RADIUS + 1, qn_rgb(INK_RGB));
    qn_draw_circle(shot->canvas, at, STOP_RADIUS, color);
    if (number == STOPS) {
        qn_draw_text(shot->canvas, at, &digits, "+");
    } else {
        qn_draw_text(shot->canvas, at, &digits, "%d", number);
    }
}

static void draw_name(const qn_shot *shot, int32_t choice) {
    const float top = 4;
    const int32_t settled = QN_TICKS_PER_SECOND; /* It does not slide in at each stop. */
    if (choice > DESIGNED_LEVELS) {
        tower_draw_heading(shot, "The Endless Towers", "One after another, from Tower 1", top,
                           settled, INT32_MAX);
        return;
    }
    char line[32];
    snprintf(line, sizeof line, "%d shards%s",
             qn_level_count_kind(tower_shown_level(shot), THING_SHARD),
             choice <= qn_sim_progress(shot->sim, TOWER_CLEARED) ? ", all found" : " to find");
    tower_draw_heading(shot, tower_level_names[choice - 1], line, top, settled, INT32_MAX);
}

void tower_draw_map(const qn_shot *shot) {
    const tower_art *art = shot->art;
    int32_t choice = ((const tower_state *)shot->state)->choice;
    for (int32_t number = STOPS; number >= 1; number--) { /* Each covers the path from the next. */
        draw_stop(shot, number);
    }
    qn_draw_frame(shot->canvas, &art->hero, POSE_STAND, place_of_stop(shot, choice),
                  &(qn_sprite_style){.origin = {HERO_TEXELS / 2.0F, HERO_TEXELS + STOP_RADIUS}});
    draw_name(shot, choice);
    /* The cursor opens on the island being played, where a journey gives up the shards found. */
    bool here = tower_is_designed(shot->sim) && choice == qn_sim_level(shot->sim)->number;
    tower_draw_advice(shot, here ? "{left} {right} Choose    {jump} Start again    {map} Close"
                                 : "{left} {right} Choose    {jump} Travel    {map} Close");
}
