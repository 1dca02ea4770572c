/* Where the camera looks. It is part of the state, so that it follows a rewind. */
#include "platformer.h"

#include <quoin/canvas.h>

static const float EYE_LEVEL = 1.5F;       /* Cells above the feet. */
static const qn_vec2 LEAD = {0.3F, 0.06F}; /* Seconds of travel by which it looks ahead. */
static const float STEADY_RISE = 3.5F;     /* A jump this high does not lift it. */

static qn_vec2 target_of(const qn_runner *hero, float level) {
    float x = hero->feet.x + hero->velocity.x * LEAD.x;
    float falling = hero->feet.y >= level ? qn_maxf(hero->velocity.y, 0) : 0;
    return qn_v2_scale(qn_v2(x, level + falling * LEAD.y - EYE_LEVEL), TILE);
}

platformer_camera platformer_camera_on(const qn_runner *hero) {
    qn_camera2 still = {target_of(hero, hero->feet.y), 1};
    return (platformer_camera){still, still, hero->feet.y};
}

/* How many cells below `level` the ground lies, a jump ahead. A chasm counts as ground of the
 * usual height. */
static float drop_ahead(const qn_runner *hero, float level, const qn_grid *grid) {
    const float reach = 4;
    enum { DEEPEST = 9, USUAL_GROUND = 5 };
    int32_t ahead = qn_floor(hero->feet.x + reach * (float)hero->facing);
    qn_cell cell = {qn_clamp(ahead, 0, grid->size.x - 1), qn_floor(level), 0};
    int32_t lowest = qn_min(cell.y + DEEPEST, grid->size.y - USUAL_GROUND);
    while (cell.y < lowest && !platformer_is_earth(qn_grid_kind(grid, cell))) {
        cell.y++;
    }
    return (float)cell.y - level;
}

/* The leader, moved some way towards the middle of all who run. */
static qn_runner focus_of(const platformer_state *game) {
    const float most_aside = 4.5F; /* Cells. */
    qn_runner focus = platformer_leader(game)->runner;
    float left = 0;
    float right = 0;
    EACH_RUNNING_FOX(fox, game) {
        left = qn_minf(left, fox->runner.feet.x - focus.feet.x);
        right = qn_maxf(right, fox->runner.feet.x - focus.feet.x);
    }
    focus.feet.x += qn_clampf((left + right) / 2, -most_aside, most_aside);
    return focus;
}

/* From a height it looks down, so that no jump is blind, but never loses the hero off the top. */
void platformer_follow(platformer_state *game, const qn_grid *grid) {
    const float seen_below = 1.5F; /* Cells of drop that are in view as it is. */
    const float lowest_look = 3;   /* Cells below the feet. */
    platformer_camera *camera = &game->camera;
    const qn_runner focus = focus_of(game);
    const qn_runner *hero = &focus;
    bool airborne = !hero->grounded && hero->pose != QN_RUNNER_CLIMB;
    camera->level =
        qn_clampf(camera->level, hero->feet.y, hero->feet.y + (airborne ? STEADY_RISE : 0));
    qn_vec2 target = target_of(hero, camera->level);
    target.y += TILE * qn_maxf(drop_ahead(hero, camera->level, grid) - seen_below, 0);
    qn_camera2_follow(&camera->now, target, (qn_follow){.slack = {10, 10}, .lag = 0.35F});
    camera->now.centre.y = qn_minf(camera->now.centre.y, TILE * (hero->feet.y + lowest_look));
}
