/* The orthographic camera. It circles the hero, so that a turn keeps them still on the screen. */
#include "view.h"

#include <quoin/box.h>

static const float SWING_TILT = 0.2F; /* Radians that it looks down by, halfway through a turn. */
static const float CLEARANCE = 200;   /* From the eye to the world, so that haze lies flat. */
static const float MAP_SPIN = 0.2F;   /* Quarters a second. */
enum { TITLE_VIEW_TICKS = 260, TITLE_SWING_TICKS = 90 };

float tower_seconds(const qn_shot *shot) {
    return ((float)qn_sim_ticks(shot->sim) + shot->blend) / QN_TICKS_PER_SECOND;
}

static bool is_title(const qn_shot *shot) {
    return qn_sim_scene(shot->sim) == QN_SCENE_TITLE;
}

/* How much of the turn has been shown, 0 to 1. */
static float swing_of(const qn_shot *shot) {
    const tower_state *game = shot->state;
    if (game->mode.state != MODE_TURNING) {
        return 1;
    }
    return qn_ease(QN_EASE_IN_OUT, ((float)game->mode.ticks + shot->blend) / TURN_TICKS);
}

float tower_heading(const qn_shot *shot) {
    const tower_state *game = shot->state;
    float heading = (float)game->hero.view - (float)game->swing * (1 - swing_of(shot));
    if (tower_shows_map(shot)) {
        heading = tower_seconds(shot) * MAP_SPIN;
    } else if (is_title(shot)) {
        int32_t ticks = qn_sim_scene_ticks(shot->sim);
        int32_t turns = ticks / TITLE_VIEW_TICKS % QN_QUARTERS;
        int32_t swung = ticks % TITLE_VIEW_TICKS - (TITLE_VIEW_TICKS - TITLE_SWING_TICKS);
        heading = (float)turns +
                  qn_ease(QN_EASE_IN_OUT, ((float)swung + shot->blend) / TITLE_SWING_TICKS);
    }
    return fmodf(heading + QN_QUARTERS, QN_QUARTERS);
}

/* Whoever has brushed the gate in mid-air is drawn onto its step. `seen` is in the view. */
static qn_vec3 drawn_to_gate(const qn_shot *shot, qn_vec3 seen) {
    enum { DRAWING_TICKS = 16 };
    const tower_state *game = shot->state;
    const qn_entity *gate = qn_entity_find(qn_sim_entities(shot->sim), THING_GATE);
    if (game->mode.state != MODE_WON || !gate) {
        return seen;
    }
    qn_box box = qn_quarter_box(game->hero.view, qn_sim_grid(shot->sim)->size, qn_entity_box(gate));
    qn_vec3 step = {qn_box_centre(box).x, box.max.y, qn_minf(seen.z, box.min.z)};
    float drawn = ((float)game->mode.ticks + shot->blend) / DRAWING_TICKS;
    return qn_v3_lerp(seen, step, qn_ease(QN_EASE_OUT, drawn));
}

qn_vec3 tower_shown_feet(const qn_shot *shot) {
    const float sprite_margin = 0.5F;
    const tower_state *game = shot->state;
    const qn_figure *hero = &game->hero;
    qn_cell size = qn_sim_grid(shot->sim)->size;
    if (shot->editing || is_title(shot)) {
        return qn_figure_feet(hero, size);
    }
    qn_vec2 feet = qn_v2_lerp(game->last_feet, hero->runner.feet, shot->blend);
    if (game->mode.state == MODE_TURNING) {
        qn_vec3 seen = qn_quarter_point(hero->view, size, game->pivot);
        return qn_quarter_world_point(hero->view, size, qn_v3(feet.x, feet.y, seen.z));
    }
    qn_figure_world world = {tower_projection(shot->sim), &tower_tuning};
    /* At the very front of the layer, so that grass and fences do not cover them. */
    float depth =
        (float)qn_figure_shown_depth(hero, &world, sprite_margin) + (hero->behind ? 0.05F : -0.15F);
    return qn_quarter_world_point(hero->view, size,
                                  drawn_to_gate(shot, qn_v3(feet.x, feet.y, depth)));
}

/* Rounds to the output's pixels, so that every texel is as wide as every other. */
static float snap(float cells, float pixels_per_cell) {
    return (roundf(cells * pixels_per_cell) + 0.25F) / pixels_per_cell;
}

/* What the camera is to show. */
typedef struct {
    qn_vec3 target;
    float height; /* Of the picture, in cells. */
    float tilt;
} framing;

/* Toward the middle of the level, but never so far that the hero leaves a picture this high. */
static qn_vec3 lean_from(qn_vec3 target, qn_vec3 middle, float height) {
    qn_vec3 most = {height / 2, height / 2, height / 4};
    return qn_v3_max(qn_v3_min(qn_v3_sub(middle, target), most), qn_v3_scale(most, -1));
}

/* Close on the hero, or drawn back. Either way a texel is a whole number of pixels. */
static framing frame_hero(const qn_shot *shot, qn_vec3 middle, float heading) {
    const float below_floor = 3; /* The most cells of cloud that show under the level. */
    const tower_state *game = shot->state;
    float wide = qn_ease(QN_EASE_IN_OUT, qn_lerp(game->last_survey, game->survey, shot->blend));
    float scale = qn_canvas_scale(shot->canvas);
    float zoom = qn_lerp(1, scale < 2 ? 2 : scale / ceilf(scale / 2), wide);
    float height = shot->size.y / TEXELS * zoom;

    qn_vec2 lag = qn_v2_lerp(game->last_lag, game->lag, shot->blend);
    qn_vec2 aside = qn_v2_scale(qn_v2_from_angle(heading * QN_PI / 2), lag.x);
    qn_vec3 target = qn_v3_add(tower_shown_feet(shot), qn_v3(aside.x, aside.y, -lag.y));
    target = qn_v3_add(target, qn_v3_scale(lean_from(target, middle, height), wide));
    target.z = qn_maxf(target.z, height / 2 - below_floor);
    if (is_title(shot) && shot->size.y > shot->size.x) { /* Clear of the buttons. */
        target.z -= height / 8;
    }

    float pixels = TEXELS * scale / zoom;
    return (framing){{snap(target.x, pixels), snap(target.y, pixels), snap(target.z, pixels)},
                     height,
                     SWING_TILT * qn_sin(QN_PI * (heading - floorf(heading)))};
}

/* The whole level, between the map's heading and its row of stops. */
static framing frame_level(const qn_shot *shot, qn_vec3 middle) {
    const float room = 0.62F; /* The share of the picture's height that it may take. */
    float radius = qn_v2_length(qn_v3_xy(middle));
    float to_fit_height = (2 * middle.z + radius * SWING_TILT) / room;
    float to_fit_width = 2 * radius * shot->size.y / shot->size.x;
    return (framing){middle, qn_maxf(to_fit_height, to_fit_width), SWING_TILT};
}

void tower_aim(qn_shot *shot) {
    qn_vec3 middle = qn_v3_scale(qn_cell_corner(tower_shown_level(shot)->grid.size), 0.5F);
    float heading = tower_heading(shot);
    framing frame =
        tower_shows_map(shot) ? frame_level(shot, middle) : frame_hero(shot, middle, heading);
    qn_vec2 away = qn_v2_from_angle(heading * QN_PI / 2);
    away = qn_v2_scale(qn_v2(-away.y, away.x), qn_cos(frame.tilt));
    qn_vec3 forward = {away.x, away.y, -qn_sin(frame.tilt)};
    float radius = qn_v3_length(middle);
    float back = CLEARANCE + radius + qn_v3_dot(qn_v3_sub(frame.target, middle), forward);
    shot->camera3 = (qn_camera3){.eye = qn_v3_sub(frame.target, qn_v3_scale(forward, back)),
                                 .target = frame.target,
                                 .ortho_height = frame.height,
                                 .near_clip = CLEARANCE / 2,
                                 .far_clip = 1.5F * CLEARANCE + 2 * radius};
}
