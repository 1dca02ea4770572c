/* The moves that the solver tries. Each ends with the hero at rest in the middle of a column, on
 * the ground or on a ladder, so that the search has few states and never branches in mid-air. */
#include "tower.h"

typedef enum { WALK, LEAP, CLIMB, DROP, PRESS, WAIT, MANOEUVRES } manoeuvre;

enum {
    LONGEST_MOVE = 150,
    LONGEST_LEAP = 4, /* Columns. */
    HIGHEST_RISE = 3, /* Rows in which a leap can touch something, */
    DEEPEST_DROP = 8, /* and in which it looks for somewhere to land. */
    JUMP_TICKS = 26,
    STEP_TICKS = 24,
    CLIMB_TICKS = 15,
    WAIT_TICKS = 30,
    MARGIN = 64, /* Keeps a column left of the grid positive inside a move's tag. */
};

static qn_move move_to(manoeuvre how, int32_t column, uint32_t held) {
    return (qn_move){{held}, LONGEST_MOVE, (column + MARGIN) * MANOEUVRES + (int32_t)how};
}

static bool is_in_reach(const qn_figure *hero, qn_box seen, float left, float right) {
    float feet = hero->runner.feet.y;
    return seen.max.x > left && seen.min.x < right && seen.max.y > feet - HIGHEST_RISE - 1 &&
           seen.min.y < feet + DEEPEST_DROP;
}

/* Whether a lift's track comes near enough for its timing to matter. */
static bool lift_is_near(const qn_figure *hero, const qn_sim *sim, const qn_entity *lift) {
    qn_cell size = qn_sim_grid(sim)->size;
    qn_box track = qn_quarter_box(hero->view, size, tower_lift_track(sim, lift));
    qn_vec2 feet = hero->runner.feet;
    return is_in_reach(hero, track, feet.x - 3, feet.x + 3) && track.min.y < feet.y + 2;
}

static bool any_lift_is_near(const qn_figure *hero, const qn_sim *sim) {
    QN_EACH_OF_KIND(lift, qn_sim_entities(sim), THING_LIFT) {
        if (lift_is_near(hero, sim, lift)) {
            return true;
        }
    }
    return false;
}

/* Whether a leap to `column` could end higher than a walk, cross a gap or touch a shard. */
static bool is_worth_a_leap(const qn_figure *hero, const qn_sim *sim, int32_t column) {
    const qn_projection *projection = tower_projection(sim);
    int32_t row = qn_floor(hero->runner.feet.y + 0.5F);
    int32_t side = column > hero->column ? 1 : -1;
    uint32_t next = qn_projection_at(projection, hero->view, hero->column + side, row).flags;
    bool at_edge = (next & (QN_CELL_PLATFORM | QN_CELL_SOLID)) == 0 || !hero->runner.grounded;
    for (int32_t y = row - 2; y <= (at_edge ? row + DEEPEST_DROP : row - 1); y++) {
        uint32_t flags = qn_projection_at(projection, hero->view, column, y).flags;
        if ((flags & (QN_CELL_PLATFORM | QN_CELL_SOLID)) != 0) {
            return true;
        }
    }
    QN_EACH_OF_KIND(shard, qn_sim_entities(sim), THING_SHARD) {
        qn_box seen = qn_quarter_box(hero->view, qn_sim_grid(sim)->size, qn_entity_box(shard));
        if (is_in_reach(hero, seen, (float)column, (float)column + 1)) {
            return true;
        }
    }
    return false;
}

int32_t tower_moves(const void *state, const qn_sim *sim, qn_move *out) {
    const qn_figure *hero = &((const tower_state *)state)->hero;
    int32_t here = qn_floor(hero->runner.feet.x);
    bool lifts = any_lift_is_near(hero, sim);
    int32_t count = 0;
    out[count++] = move_to(WALK, here + 1, 0);
    out[count++] = move_to(WALK, here - 1, 0);
    for (int32_t column = here - LONGEST_LEAP; column <= here + LONGEST_LEAP; column++) {
        if (lifts || is_worth_a_leap(hero, sim, column)) {
            out[count++] = move_to(LEAP, column, QN_BIT(DO_JUMP));
        }
    }
    out[count++] = move_to(CLIMB, here, QN_BIT(DO_UP));
    out[count++] = move_to(CLIMB, here, QN_BIT(DO_DOWN));
    out[count++] = move_to(DROP, here, QN_BIT(DO_DOWN) | QN_BIT(DO_JUMP));
    out[count++] = move_to(PRESS, here, QN_BIT(DO_TURN_RIGHT));
    out[count++] = move_to(PRESS, here, QN_BIT(DO_TURN_LEFT));
    if (lifts) {
        out[count++] = move_to(WAIT, here, 0);
    }
    return count;
}

/* The button that brings the hero to rest in the middle of `column`, or none if it will do. */
static uint32_t toward(const qn_runner *runner, int32_t column) {
    const float near_enough = 0.15F;
    float speed = runner->velocity.x;
    float skid = speed * fabsf(speed) / (2 * tower_tuning.braking * tower_tuning.air_control);
    float left = (float)column + 0.5F - runner->feet.x - skid;
    if (fabsf(left) < near_enough) {
        return 0;
    }
    return QN_BIT(left > 0 ? DO_RIGHT : DO_LEFT);
}

bool tower_steer(const void *state, const qn_sim *sim, const qn_move *move, int32_t elapsed,
                 qn_input *input) {
    static const int32_t HELD_TICKS[MANOEUVRES] = {
        [LEAP] = JUMP_TICKS, [CLIMB] = CLIMB_TICKS, [DROP] = 2, [PRESS] = 1, [WAIT] = WAIT_TICKS};
    const tower_state *game = state;
    const qn_runner *runner = &game->hero.runner;
    manoeuvre how = (manoeuvre)(move->tag % MANOEUVRES);
    bool holding_on = runner->pose == QN_RUNNER_CLIMB;
    bool steers = (how == WALK && (elapsed < STEP_TICKS || !runner->grounded)) ||
                  (how == LEAP && !runner->grounded && !holding_on);
    uint32_t side = steers ? toward(runner, move->tag / MANOEUVRES - MARGIN) : 0;
    bool catches = how == LEAP && side == 0 && !runner->grounded && runner->velocity.y > 0;
    input->held =
        (elapsed < HELD_TICKS[how] ? move->input.held : 0) | side | (catches ? QN_BIT(DO_UP) : 0);
    /* The last tick has every button up, so that the next move can press any of them. */
    bool at_rest = game->mode.state == MODE_PLAYING && (runner->grounded || holding_on) &&
                   runner->velocity.x == 0 && qn_sim_input(sim)->held == 0;
    return elapsed < HELD_TICKS[how] || input->held != 0 || !at_rest;
}

/* Shards count most, then the height to the next one, since turning can close any other gap. */
float tower_distance(const void *state, const qn_sim *sim) {
    const float per_shard = 2000;
    const float per_row = 30;
    const float per_column = 6;
    const tower_state *game = state;
    qn_vec3 feet = qn_figure_feet(&game->hero, qn_sim_grid(sim)->size);
    int32_t wanted = game->shards > 0 ? THING_SHARD : THING_GATE;
    const qn_entity *lowest = qn_entity_find(qn_sim_entities(sim), wanted);
    QN_EACH_OF_KIND(thing, qn_sim_entities(sim), wanted) {
        lowest = thing->position.z < lowest->position.z ? thing : lowest;
    }
    qn_vec3 way = lowest ? qn_v3_sub(lowest->position, feet) : qn_v3(0, 0, 0);
    return per_shard * (float)game->shards + per_row * fabsf(way.z) +
           per_column * (fabsf(way.x) + fabsf(way.y));
}

uint64_t tower_key(const void *state, const qn_sim *sim) {
    const tower_state *game = state;
    const qn_figure *hero = &game->hero;
    const int32_t place[] = {hero->view,  hero->column, qn_floor(hero->runner.feet.y + 0.5F),
                             hero->depth, hero->behind, hero->runner.grounded + hero->riding};
    uint64_t key = qn_hash_bytes(place, sizeof place, 0);
    const qn_entities *all = qn_sim_entities(sim);
    QN_EACH_ENTITY(thing, all) {
        if (thing->kind == THING_SHARD) {
            key = qn_hash_mix(key, thing->placement);
        } else if (thing->kind == THING_LIFT && lift_is_near(hero, sim, thing)) {
            key = qn_hash_mix(key,
                              (uint64_t)(game->clock % tower_lift_period(sim, thing) / WAIT_TICKS));
        }
    }
    return key;
}
