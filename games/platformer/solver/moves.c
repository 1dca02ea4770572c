/* The moves that the solver tries: each is a step, a climb or a whole jump, and ends with the
 * hero standing or holding on, so that the search never branches in mid-air. */
#include "hints.h"

#include <quoin/random.h>

enum { LONGEST_FLIGHT = 120, FULL = 26, ALWAYS = LONGEST_FLIGHT };

typedef struct {
    int32_t ticks;      /* At least this long. */
    int32_t jump_ticks; /* Jump is held for this long, */
    int32_t from, to;   /* and left or right between these ticks. If `to` is 0 it has no side. */
    int32_t vertical;   /* -1 holds up, which also catches ropes, and 1 holds down. */
} manoeuvre;

static const manoeuvre MANOEUVRES[] = {
    {48, 0, 0, ALWAYS},       /* Run further than a jump goes, so that the search prefers it. */
    {16, 0, 0, ALWAYS},       /* Run. */
    {2, FULL, 0, ALWAYS},     /* The longest jump. */
    {2, FULL, 0, 22},         /* A high, short one. */
    {2, 6, 0, ALWAYS},        /* A hop. */
    {5, 0, 0, 5},             /* A small step. */
    {2, FULL, 12, 30},        /* Up, then onto a ledge. */
    {2, FULL, 0, ALWAYS, -1}, /* Onto a rope. */
    {12, 0, 0, ALWAYS, 1},    /* Crawl. */
    {14, .vertical = -1},     /* Climb. */
    {14, .vertical = 1},
    {2, FULL, .vertical = -1}, /* Straight up. */
    {2, 2, .vertical = 1},     /* Drop through a platform. */
    {20},                      /* Wait. */
};

static uint32_t buttons_at(const manoeuvre *how, uint32_t side, int32_t elapsed) {
    uint32_t held = elapsed >= how->from && elapsed < how->to ? side : 0;
    held |= elapsed < how->jump_ticks ? QN_BIT(ACTION_JUMP) : 0;
    held |= how->vertical < 0 ? QN_BIT(ACTION_UP) : 0;
    return held | (how->vertical > 0 ? QN_BIT(ACTION_DOWN) : 0);
}

int32_t platformer_moves(const void *state, const qn_sim *sim, qn_move *out) {
    (void)state;
    (void)sim;
    int32_t count = 0;
    for (int32_t i = 0; i < QN_COUNT(MANOEUVRES); i++) {
        bool sided = MANOEUVRES[i].to > 0;
        out[count++] = (qn_move){{sided ? QN_BIT(ACTION_RIGHT) : 0}, LONGEST_FLIGHT, i};
        if (sided) {
            out[count++] = (qn_move){{QN_BIT(ACTION_LEFT)}, LONGEST_FLIGHT, i};
        }
    }
    return count;
}

bool platformer_steer(const void *state, const qn_sim *sim, const qn_move *move, int32_t elapsed,
                      qn_input *input) {
    (void)state;
    const qn_runner *runner = &platformer_first_fox(sim)->runner;
    const manoeuvre *how = &MANOEUVRES[move->tag];
    input->held = buttons_at(how, move->input.held, elapsed);
    return elapsed < how->ticks || !(runner->grounded || runner->pose == QN_RUNNER_CLIMB);
}

static uint64_t mix_point(uint64_t key, qn_vec2 point, float fineness) {
    return qn_hash_mix(key, (uint64_t)(uint32_t)qn_floor(point.x * fineness) << 32 |
                                (uint32_t)qn_floor(point.y * fineness));
}

/* Where the hero is, what it has, and roughly where the moving things near it are. */
uint64_t platformer_key(const void *state, const qn_sim *sim) {
    const float near = 9;
    const platformer_state *game = state;
    const qn_runner *runner = &platformer_first_fox(sim)->runner;
    uint64_t key =
        qn_hash_mix(game->keys, (uint64_t)game->locks * 2 + (runner->pose == QN_RUNNER_CLIMB));
    key = mix_point(key, qn_v2(runner->feet.x, runner->feet.y + QN_SKIN), 2);
    key = qn_hash_mix(key,
                      (uint64_t)(int64_t)(runner->velocity.x / (HERO_TUNING->run_speed * 0.75F)));
    const qn_entities *all = qn_sim_entities(sim);
    QN_EACH_ENTITY(thing, all) {
        if (qn_v2_distance(qn_v3_xy(thing->position), runner->feet) > near) {
            continue;
        }
        if (thing->kind == KIND_LIFT) {
            const lift_part *lift = qn_entity_component(all, thing, PART_LIFT);
            key = qn_hash_mix(key, (uint64_t)(game->clock % lift->period / 20));
        } else if (thing->kind == KIND_SNAIL) {
            key = mix_point(key, qn_v3_xy(thing->position), 0.5F);
        }
    }
    return key;
}
