#include <quoin/top_down.h>

#include "world/entities.h"

#include <quoin/collision.h>
#include <quoin/game.h>

enum { MOST_NEARBY = 64, SLIP_STEPS = 6 };

#define SLIP_STEP (1.0F / 16) /* So a corner is passed that is clipped by up to 3/8 of a cell. */

static int32_t find_obstacles(qn_sim *sim, const qn_entity *walker, float reach, uint32_t tags,
                              qn_obstacle *out) {
    qn_entity *near[MOST_NEARBY];
    const int32_t count =
        qn_entities_query(qn_sim_entities_mut(sim), qn_box_grow(qn_entity_box(walker), reach), tags,
                          near, MOST_NEARBY);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        if (near[i] != walker) {
            out[kept++] = (qn_obstacle){qn_entity_box(near[i])};
        }
    }
    return kept;
}

/* For a box whose `motion` along one axis is blocked: a step toward the side where it is not. */
static qn_vec3 slip(const qn_space *space, qn_box box, qn_vec3 motion) {
    const qn_vec3 across = qn_v3_normalize(qn_v3(motion.y, motion.x, 0));
    for (int32_t i = 0; i < 2 * SLIP_STEPS; i++) {
        const int32_t steps = 1 + i / 2;
        const qn_vec3 side = qn_v3_scale(across, i % 2 ? -1.0F : 1.0F);
        const float distance = SLIP_STEP * (float)steps;
        const qn_vec3 aside = qn_sweep_box(space, box, qn_v3_scale(side, distance)).moved;
        const qn_sweep onward = qn_sweep_box(space, qn_box_moved(box, aside), motion);
        if (onward.x.side == 0 && onward.y.side == 0) {
            return qn_v3_scale(side, qn_minf(qn_v3_length(aside), qn_v3_length(motion)));
        }
    }
    return qn_v3(0, 0, 0);
}

static void keep_to_world(qn_sim *sim, qn_entity *entity) {
    const qn_cell size = qn_sim_grid(sim)->size;
    const bool travels = qn_sim_game(sim)->tables.entities[entity->kind].travels;
    if (!travels || !qn_sim_go_beyond(sim, entity)) {
        entity->position.x = qn_clampf(entity->position.x, 0, (float)size.x - QN_SKIN);
        entity->position.y = qn_clampf(entity->position.y, 0, (float)size.y - QN_SKIN);
    }
}

qn_vec2 qn_entity_walk(qn_sim *sim, qn_entity *entity, qn_vec2 motion, uint32_t blockers) {
    const float speed = qn_v2_length(motion);
    qn_obstacle obstacles[MOST_NEARBY];
    qn_space space = qn_space_of(qn_sim_grid(sim), &qn_sim_game(sim)->tables);
    space.top_down = true;
    space.sides = 0;
    space.obstacles = obstacles;
    space.obstacle_count = find_obstacles(sim, entity, speed + 1, blockers, obstacles);

    const qn_box box = qn_entity_box(entity);
    const qn_vec3 wanted = {motion.x, motion.y, 0};
    qn_vec3 moved = qn_sweep_box(&space, box, wanted).moved;
    if ((motion.x == 0) != (motion.y == 0) && qn_v3_length(moved) < qn_minf(speed / 2, QN_SKIN)) {
        moved = slip(&space, box, wanted);
    }
    const qn_vec3 from = entity->position;
    entity->position = qn_v3_add(from, moved);
    keep_to_world(sim, entity);
    qn_entities_follow(qn_sim_entities_mut(sim), entity);
    return qn_v3_xy(qn_v3_sub(entity->position, from));
}

qn_entity *qn_entity_touching(qn_sim *sim, qn_box box, uint32_t tags) {
    qn_entity *near[MOST_NEARBY];
    const int32_t count = qn_entities_query(qn_sim_entities_mut(sim), box, tags, near, MOST_NEARBY);
    qn_entity *nearest = NULL;
    float least = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        const float distance = qn_v3_distance(near[i]->position, qn_box_centre(box));
        nearest = distance < least ? near[i] : nearest;
        least = qn_minf(distance, least);
    }
    return nearest;
}
