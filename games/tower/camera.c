/* The orthographic camera. It circles the hero, so that a turn keeps them still on the screen. */
#include "view.h"

static const float SWING_TILT = 0.2F; /* Radians that it looks down by, halfway through a turn. */
static const float CLEARANCE = 200;   /* From the eye to the world, so that haze lies flat. */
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
    if (is_title(shot)) {
        int32_t ticks = qn_sim_scene_ticks(shot->sim);
        int32_t turns = ticks / TITLE_VIEW_TICKS % QN_QUARTERS;
        int32_t swung = ticks % TITLE_VIEW_TICKS - (TITLE_VIEW_TICKS - TITLE_SWING_TICKS);
        heading = (float)turns +
                  qn_ease(QN_EASE_IN_OUT, ((float)swung + shot->blend) / TITLE_SWING_TICKS);
    }
    return fmodf(heading + QN_QUARTERS, QN_QUARTERS);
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
    return qn_quarter_world_point(hero->view, size, qn_v3(feet.x, feet.y, depth));
}

/* Rounds to the output's pixels, so that every texel is as wide as every other. */
static float snap(float cells, float pixels_per_cell) {
    return (roundf(cells * pixels_per_cell) + 0.25F) / pixels_per_cell;
}

void tower_aim(qn_shot *shot) {
    const tower_state *game = shot->state;
    qn_vec3 size = qn_cell_corner(qn_sim_grid(shot->sim)->size);
    qn_vec3 middle = qn_v3_scale(size, 0.5F);
    float heading = tower_heading(shot);
    qn_vec2 around = qn_v2_from_angle(heading * QN_PI / 2);
    qn_vec3 right = {around.x, around.y, 0};
    qn_vec3 away = {-around.y, around.x, 0};
    float tilt = SWING_TILT * qn_sin(QN_PI * (heading - floorf(heading)));
    qn_vec3 forward = qn_v3_add(qn_v3_scale(away, qn_cos(tilt)), qn_v3(0, 0, -qn_sin(tilt)));

    /* Drawn back, texels are still whole pixels, and it leans toward the middle of the level. */
    float wide = qn_ease(QN_EASE_IN_OUT, qn_lerp(game->last_survey, game->survey, shot->blend));
    float scale = qn_canvas_scale(shot->canvas);
    float zoom = qn_lerp(1, scale < 2 ? 2 : scale / ceilf(scale / 2), wide);
    float height = shot->size.y / TEXELS * zoom;
    qn_vec2 lag = qn_v2_lerp(game->last_lag, game->lag, shot->blend);
    qn_vec3 target =
        qn_v3_add(tower_shown_feet(shot), qn_v3(right.x * lag.x, right.y * lag.x, -lag.y));
    qn_vec3 lean = qn_v3_sub(middle, target);
    lean = qn_v3(qn_clampf(lean.x, -height / 2, height / 2),
                 qn_clampf(lean.y, -height / 2, height / 2),
                 qn_clampf(lean.z, -height / 4, height / 4) + (is_title(shot) ? 2.0F : 0));
    target = qn_v3_add(target, qn_v3_scale(lean, wide));
    target.z = qn_maxf(target.z, height / 2 - 3);
    float pixels = TEXELS * scale / zoom;
    target = qn_v3(snap(target.x, pixels), snap(target.y, pixels), snap(target.z, pixels));

    float radius = qn_v3_length(middle);
    float back = CLEARANCE + radius + qn_v3_dot(qn_v3_sub(target, middle), forward);
    shot->camera3 = (qn_camera3){.eye = qn_v3_sub(target, qn_v3_scale(forward, back)),
                                 .target = target,
                                 .ortho_height = height,
                                 .near_clip = CLEARANCE / 2,
                                 .far_clip = 1.5F * CLEARANCE + 2 * radius};
}
