/* Snails: a state machine that idles, wanders and chases, and never leaves its ledge. */
#include "platformer.h"

static const qn_vec2 SIGHT = {5, 1.75F}; /* It gives a chase up at half as far again. */
static const float WANDER_SPEED = 0.9F / QN_TICKS_PER_SECOND;
static const float CHASE_SPEED = 2.0F / QN_TICKS_PER_SECOND;
static const float HASTE_PER_LEVEL = 0.08F;
static const float FALL_SPEED = 10.0F / QN_TICKS_PER_SECOND;
enum { STARTLE_TICKS = 20, FASTEST_LEVEL = 8 };

typedef struct {
    const qn_runner *hero; /* The nearest. */
    qn_sim *sim;
    qn_space space;
    qn_entity *body;
    snail_part *part;
} snail;

static qn_vec2 to_hero(const snail *s) {
    return qn_v2_sub(s->hero->feet, qn_v2(s->body->position.x, qn_entity_box(s->body).max.y));
}

static bool sees_hero(const snail *s, float keenness) {
    qn_vec2 offset = to_hero(s);
    return fabsf(offset.x) < SIGHT.x * keenness && fabsf(offset.y) < SIGHT.y * keenness;
}

/* Whether there is ground under its nose: level with its foot, or else on a slope with it. */
static bool has_way_ahead(const snail *s, qn_box body, bool on_slope) {
    const float thickness = 8 * QN_SKIN;
    const float deepest = s->body->size.x + thickness;
    qn_box nose = body;
    nose.min.x = s->part->facing > 0 ? body.max.x - thickness : body.min.x;
    nose.max.x = nose.min.x + thickness;
    qn_sweep drop = qn_sweep_box(&s->space, nose, qn_v3(0, deepest, 0));
    return drop.y.side != 0 && (drop.moved.y < thickness || on_slope || qn_slants(drop.y.slant)) &&
           (qn_space_touching(&s->space, nose) & QN_CELL_HURTS) == 0;
}

/* Creeps forward, unless a wall, spikes or an edge is next. */
static bool creep(snail *s, float speed) {
    const float stride = (float)s->part->facing * speed;
    qn_box body = qn_entity_box(s->body);
    qn_sweep step = qn_sweep_box(&s->space, body, qn_v3(stride, 0, 0));
    qn_sweep down = qn_follow_ground(&s->space, qn_box_moved(body, step.moved), step.moved);
    qn_vec3 moved = qn_v3_add(step.moved, down.moved);
    bool clear = step.x.side == 0 && has_way_ahead(s, qn_box_moved(body, moved), down.y.side != 0);
    s->body->velocity.x = clear ? stride : 0;
    s->body->position = clear ? qn_v3_add(s->body->position, moved) : s->body->position;
    return clear;
}

static void settle(void *context) {
    snail *s = context;
    s->body->velocity.x = 0;
    s->part->patience = qn_timer_after(qn_rng_range(qn_sim_rng(s->sim), 30, 120));
}

static int32_t idle(void *context, int32_t ticks) {
    (void)ticks;
    snail *s = context;
    if (sees_hero(s, 1)) {
        return SNAIL_CHASE;
    }
    return qn_timer_tick(&s->part->patience) ? SNAIL_WANDER : SNAIL_IDLE;
}

static void set_off(void *context) {
    snail *s = context;
    s->part->facing = qn_rng_one_in(qn_sim_rng(s->sim), 2) ? 1 : -1;
    s->part->patience = qn_timer_after(qn_rng_range(qn_sim_rng(s->sim), 120, 300));
}

static int32_t wander(void *context, int32_t ticks) {
    (void)ticks;
    snail *s = context;
    if (!creep(s, WANDER_SPEED)) {
        s->part->facing = -s->part->facing;
    }
    if (sees_hero(s, 1)) {
        return SNAIL_CHASE;
    }
    return qn_timer_tick(&s->part->patience) ? SNAIL_IDLE : SNAIL_WANDER;
}

static void startle(void *context) {
    snail *s = context;
    s->body->velocity.x = 0;
    qn_sim_sound(s->sim,
                 (qn_sound_event){SOUND_ALERT, .volume = 1, .pan = -to_hero(s).x / (2 * SIGHT.x)});
}

/* An endless level is level 1 all the way, though its stretches are proved under other numbers. */
static float chase_speed(const qn_sim *sim) {
    bool endless = qn_setting_bool(qn_sim_settings(sim), SETTING_ENDLESS);
    int32_t level = endless ? 1 : qn_min(qn_sim_level(sim)->number, FASTEST_LEVEL);
    return CHASE_SPEED * (1 + HASTE_PER_LEVEL * (float)(level - 1));
}

static int32_t chase(void *context, int32_t ticks) {
    snail *s = context;
    float across = to_hero(s).x;
    if (fabsf(across) > 0.5F) {
        s->part->facing = across > 0 ? 1 : -1;
    }
    if (ticks >= STARTLE_TICKS) {
        creep(s, chase_speed(s->sim));
    }
    /* It keeps watching a hero who is only up in the air. */
    bool overhead = !s->hero->grounded && fabsf(across) < SIGHT.x;
    return overhead || sees_hero(s, 1.5F) ? SNAIL_CHASE : SNAIL_IDLE;
}

static const qn_machine_state MOODS[] = {
    [SNAIL_IDLE] = {"idle", settle, idle},
    [SNAIL_WANDER] = {"wander", set_off, wander},
    [SNAIL_CHASE] = {"chase", startle, chase},
};

static const qn_runner *nearest_hero(const platformer_state *game, qn_vec2 to) {
    const qn_runner *nearest = &platformer_leader(game)->runner;
    EACH_RUNNING_FOX(fox, game) {
        if (&fox->runner != nearest &&
            qn_v2_distance(fox->runner.feet, to) < qn_v2_distance(nearest->feet, to)) {
            nearest = &fox->runner;
        }
    }
    return nearest;
}

void platformer_move_snail(const platformer_state *game, qn_sim *sim, qn_entity *body) {
    qn_entities *all = qn_sim_entities_mut(sim);
    snail s = {nearest_hero(game, qn_v3_xy(body->position)), sim,
               qn_space_of(qn_sim_grid(sim), &platformer_game.tables), body,
               qn_entity_component(all, body, PART_SNAIL)};
    qn_sweep drop = qn_sweep_box(&s.space, qn_entity_box(body), qn_v3(0, FALL_SPEED, 0));
    body->position = qn_v3_add(body->position, drop.moved);
    if (drop.y.side != 0) {
        qn_machine_tick(&s.part->mood, MOODS, &s);
    } else if (body->position.y > (float)s.space.grid->size.y + 1) {
        qn_entity_destroy(all, body->handle);
    }
}
