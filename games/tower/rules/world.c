/* Questions about the level that the rules, the solver's hints and the drawing all ask. */
#include "tower.h"

#include <quoin/box.h>

#include <string.h>

/* It clears a rise of 2 cells and a gap of 3 with room to spare. */
const qn_runner_tuning tower_tuning = {
    .size = {0.5625F, 0.875F},
    .crouch_height = 0.875F,
    .run_speed = 5.25F,
    .crawl_speed = 2,
    .climb_speed = 4,
    .fall_speed = 17,
    .acceleration = 48,
    .braking = 70,
    .air_control = 0.8F,
    .jump_height = 2.4F,
    .rise_time = 0.34F,
    .release_gravity = 2.5F,
    .fall_gravity = 1.2F,
    .apex_gravity = 0.5F,
    .apex_speed = 2.5F,
    .coyote_time = 0.1F,
    .buffer_time = 0.12F,
    .corner_slip = 0.25F,
    .ledge_slip = 0.2F,
};

static const float LIFT_THICKNESS = 0.5F;

typedef struct {
    qn_projection *projection;
    QN_ARRAY(qn_obstacle) lifts;
} tower_cache;

void *tower_cache_create(const qn_sim *sim, qn_error *err) {
    (void)err;
    tower_cache *cache = QN_NEW(tower_cache);
    cache->projection = qn_projection_create(qn_sim_game(sim)->tables.cells);
    return cache;
}

void tower_cache_destroy(void *cache) {
    tower_cache *self = cache;
    qn_projection_destroy(self->projection);
    qn_free(self->lifts.items);
    qn_free(self);
}

const qn_projection *tower_projection(const qn_sim *sim) {
    const tower_cache *cache = qn_sim_cache(sim);
    qn_projection_follow(cache->projection, qn_sim_grid(sim));
    return cache->projection;
}

bool tower_shows(const qn_sim *sim, qn_quarter view, qn_cell cell) {
    qn_cell seen = qn_quarter_cell(view, qn_sim_grid(sim)->size, cell);
    return !qn_projection_hides(tower_projection(sim), view, seen);
}

/* ---- Lifts. Each entity stays at one end of its track, and the clock says where its deck is. */

qn_box tower_lift_box(const qn_sim *sim, const qn_entity *lift, float share) {
    qn_vec3 track = {qn_sim_field(sim, lift, LIFT_EAST), qn_sim_field(sim, lift, LIFT_NORTH),
                     qn_sim_field(sim, lift, LIFT_UP)};
    qn_vec3 corner =
        qn_v3_add(qn_cell_corner(qn_cell_of(lift->position)), qn_v3_scale(track, share));
    return (qn_box){qn_v3_add(corner, qn_v3(0, 0, 1 - LIFT_THICKNESS)),
                    qn_v3_add(corner, qn_v3(LIFT_SIDE, LIFT_SIDE, 1))};
}

qn_box tower_lift_track(const qn_sim *sim, const qn_entity *lift) {
    return qn_box_union(tower_lift_box(sim, lift, 0), tower_lift_box(sim, lift, 1));
}

int32_t tower_lift_period(const qn_sim *sim, const qn_entity *lift) {
    return qn_ticks(qn_sim_field(sim, lift, LIFT_SECONDS));
}

qn_box tower_lift_at(const qn_sim *sim, const qn_entity *lift, float clock) {
    const float rest = 0.12F; /* The share of each leg that it waits at either end. */
    float phase = clock / (float)tower_lift_period(sim, lift);
    float out = 1 - fabsf(2 * (phase - floorf(phase)) - 1);
    return tower_lift_box(sim, lift, qn_ease(QN_EASE_IN_OUT, (out - rest) / (1 - 2 * rest)));
}

qn_figure_world tower_world_of(const qn_sim *sim) {
    float clock = (float)((const tower_state *)qn_sim_state(sim))->clock;
    tower_cache *cache = qn_sim_cache(sim);
    cache->lifts.count = 0;
    QN_EACH_OF_KIND(lift, qn_sim_entities(sim), THING_LIFT) {
        qn_box now = tower_lift_at(sim, lift, clock);
        qn_box before = tower_lift_at(sim, lift, clock - 1);
        *QN_PUSH(cache->lifts) = (qn_obstacle){now, qn_v3_sub(now.min, before.min), true};
    }
    return (qn_figure_world){tower_projection(sim), &tower_tuning, cache->lifts.items,
                             cache->lifts.count};
}

/* ---- Doors ---- */

const qn_entity *tower_other_door(const qn_sim *sim, const qn_entity *door) {
    for (const qn_entity *other = qn_entity_next_of_kind(qn_sim_entities(sim), THING_DOOR, door);
         other != door; other = qn_entity_next_of_kind(qn_sim_entities(sim), THING_DOOR, other)) {
        if (other && qn_sim_field(sim, other, DOOR_PAIR) == qn_sim_field(sim, door, DOOR_PAIR)) {
            return other;
        }
    }
    return NULL;
}

const qn_entity *tower_door_at_hand(const tower_state *game, const qn_sim *sim,
                                    const qn_figure_world *world) {
    if (!game->hero.runner.grounded) {
        return NULL;
    }
    QN_EACH_OF_KIND(door, qn_sim_entities(sim), THING_DOOR) {
        if ((int32_t)qn_sim_field(sim, door, DOOR_SIDE) == game->hero.view &&
            qn_figure_touches(&game->hero, world, qn_entity_box(door)) &&
            tower_other_door(sim, door)) {
            return door;
        }
    }
    return NULL;
}

/* ---- The level as a whole ---- */

bool tower_is_designed(const qn_sim *sim) {
    int32_t number = qn_sim_level(sim)->number;
    const char *name = qn_setting_text(qn_sim_settings(sim), TOWER_NAME);
    return number >= 1 && number <= DESIGNED_LEVELS &&
           strcmp(name, tower_level_names[number - 1]) == 0;
}

bool tower_has_map(const qn_sim *sim) {
    return tower_is_designed(sim) || (qn_sim_level(sim)->number > DESIGNED_LEVELS &&
                                      qn_sim_progress(sim, TOWER_CLEARED) == DESIGNED_LEVELS);
}

int32_t tower_sky_of(const qn_level *level) {
    int32_t sky = qn_setting_int(&level->settings, TOWER_SKY);
    if (sky == SKY_ANY && level->seed == 0) {
        return SKY_NOON; /* An imported level has no seed, and should show its own colours. */
    }
    uint64_t drawn = qn_hash_mix(level->seed, (uint64_t)level->number);
    return sky != SKY_ANY ? sky : SKY_MORNING + (int32_t)(drawn % (SKY_COUNT - SKY_MORNING));
}

uint32_t tower_paint_rgb(int32_t value) {
    enum { STEPS = 6, CUBE = STEPS * STEPS * STEPS, STEP = 51, GREY_STEPS = 40 };
    if (value > CUBE) {
        return 0x010101U * (uint32_t)(255 * (value - CUBE) / GREY_STEPS);
    }
    uint32_t index = (uint32_t)(value > 0 ? value - 1 : CUBE - 1);
    uint32_t red = STEP * (index / (STEPS * STEPS));
    uint32_t green = STEP * (index / STEPS % STEPS);
    uint32_t blue = STEP * (index % STEPS);
    return red << 16 | green << 8 | blue;
}
