/* A safe bound: floods the level with a hero who is better than the real one in every way. It is a
 * point, jumps higher and farther, walks through locks and cannot be hurt. What that one cannot
 * touch, no input can. */
#include "hints.h"

#include <string.h>

enum {
    /* Rows that feet can rise: a jump and a slip onto a ledge, from the top of a snail. */
    BEST_RISE = 4,
    RISES = BEST_RISE + 1,
    /* Drift is how far it can still go sideways without falling, in twentieths of a column. */
    COLUMN = 20,
    /* Overhang and coyote time (1.6 columns), a corner slip (0.3), the way up (3.1) and the slow
     * first row of the way down (1.7). */
    JUMP_DRIFT = 134,
    FALL_DRIFT = 9, /* Earned by each further row. */
    ENDLESS_DRIFT = 100 * COLUMN,
    UNREACHED = 0,
};

typedef struct {
    int32_t x, y, rise;
} flight;

typedef struct {
    chart map;
    uint16_t *drift; /* For each cell and rows left to rise: 1 plus the most drift left there. */
    QN_ARRAY(flight) pending;
    bool high_sky; /* A lift goes up into the sky, whose rows the chart does not count. */
} flood;

/* Locks can be stood on, and a snail can be bounced on anywhere in its fall. */
static void add_footholds(chart *map, const qn_entities *all) {
    for (const qn_entity *e = qn_entity_next(all, NULL); e != NULL; e = qn_entity_next(all, e)) {
        if (e->kind != KIND_LOCK && e->kind != KIND_SNAIL) {
            continue;
        }
        qn_cell at = chart_cell(map, qn_v3_xy(e->position));
        qn_region drop = {qn_cell_at(at.x, at.y - (e->kind == KIND_LOCK), 0), at};
        while (e->kind == KIND_SNAIL && chart_has(map, at.x, drop.max.y + 1, CHART_OPEN)) {
            drop.max.y++;
        }
        chart_mark(map, drop, CHART_FOOTING);
    }
}

static bool has_lift_in_sky(const qn_entities *all) {
    for (const qn_entity *e = qn_entity_next(all, NULL); e != NULL; e = qn_entity_next(all, e)) {
        const lift_part *lift = qn_entity_component(all, e, PART_LIFT);
        if (lift != NULL && lift->home.y + lift->travel.y < 0) {
            return true;
        }
    }
    return false;
}

/* A body overhangs its footing, and its hands are above its feet. */
static bool can_jump_from(const chart *map, int32_t x, int32_t y) {
    for (int32_t column = x - 1; column <= x + 1; column++) {
        if (chart_has(map, column, y, CHART_FOOTING) ||
            chart_has(map, column, y - 1, CHART_FOOTING)) {
            return true;
        }
    }
    return false;
}

static uint16_t *drifts_at(const flood *f, int32_t x, int32_t y) {
    return &f->drift[(size_t)chart_index(&f->map, x, y) * RISES];
}

static void reach(flood *f, flight to, int32_t drift) {
    if (to.rise < 0 || drift < 0 || !chart_has(&f->map, to.x, to.y, CHART_OPEN)) {
        return;
    }
    uint16_t *best = drifts_at(f, to.x, to.y);
    drift = to.y == 0 && f->high_sky ? ENDLESS_DRIFT : qn_min(drift, ENDLESS_DRIFT);
    if (best[to.rise] > drift) {
        return;
    }
    /* Whoever can still rise so far can also rise less. */
    for (int32_t rise = to.rise; rise >= 0 && best[rise] <= drift; rise--) {
        best[rise] = (uint16_t)(1 + drift);
    }
    *QN_PUSH(f->pending) = to;
}

static void fly_on(flood *f, flight at) {
    int32_t drift = drifts_at(f, at.x, at.y)[at.rise] - 1;
    if (can_jump_from(&f->map, at.x, at.y)) {
        reach(f, (flight){at.x, at.y, BEST_RISE}, JUMP_DRIFT);
    }
    int32_t beside = drift == ENDLESS_DRIFT ? drift : drift - COLUMN;
    reach(f, (flight){at.x - 1, at.y, at.rise}, beside);
    reach(f, (flight){at.x + 1, at.y, at.rise}, beside);
    reach(f, (flight){at.x, at.y + 1, 0}, drift + FALL_DRIFT);
    if (at.y > 0) {
        reach(f, (flight){at.x, at.y - 1, at.rise - 1}, drift);
    } else { /* A row risen in the sky is fallen again there. */
        reach(f, (flight){at.x, 0, at.rise - 1}, drift + FALL_DRIFT);
    }
}

/* Breadth first, so that a cell is seldom bettered. The queue drops what it has done. */
static void spread(flood *f, qn_cell start) {
    reach(f, (flight){start.x, start.y, BEST_RISE}, start.y == 0 ? ENDLESS_DRIFT : JUMP_DRIFT);
    while (f->pending.count > 0) {
        int32_t wave = f->pending.count;
        for (int32_t i = 0; i < wave; i++) {
            fly_on(f, f->pending.items[i]);
        }
        f->pending.count -= wave;
        memmove(f->pending.items, f->pending.items + wave,
                (size_t)f->pending.count * sizeof(flight));
    }
}

/* Whether a body whose feet are in a flooded cell can overlap the cell x, y. */
static bool can_overlap(const flood *f, int32_t x, int32_t y) {
    for (int32_t column = x - 1; column <= x + 1 && chart_has(&f->map, x, y, CHART_OPEN);
         column++) {
        for (int32_t row = y; row <= y + 2 && chart_has(&f->map, column, row, CHART_OPEN); row++) {
            if (drifts_at(f, column, row)[0] != UNREACHED) {
                return true;
            }
        }
    }
    return false;
}

static bool can_touch(const flood *f, const qn_entity *thing) {
    qn_region cells = chart_region(&f->map, qn_entity_box(thing));
    for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
        for (int32_t x = cells.min.x; x <= cells.max.x; x++) {
            if (can_overlap(f, x, y)) {
                return true;
            }
        }
    }
    return false;
}

/* A win needs a flag, every lock, and a key for each. */
static bool can_touch_all(const flood *f, const platformer_state *game, const qn_entities *all) {
    uint32_t keys = game->keys;
    uint32_t needed = 0;
    bool flag = false;
    for (const qn_entity *e = qn_entity_next(all, NULL); e != NULL; e = qn_entity_next(all, e)) {
        if (e->kind == KIND_LOCK && !can_touch(f, e)) {
            return false;
        }
        needed |= e->kind == KIND_LOCK ? QN_BIT(platformer_color(all, e)) : 0;
        keys |= e->kind == KIND_KEY && can_touch(f, e) ? QN_BIT(platformer_color(all, e)) : 0;
        flag |= e->kind == KIND_FLAG && can_touch(f, e);
    }
    return flag && (needed & ~keys) == 0;
}

bool platformer_cannot_win(const void *state, const qn_sim *sim) {
    const platformer_state *game = state;
    const qn_entities *all = qn_sim_entities(sim);
    if (qn_entity_get(all, game->hero) == NULL || game->phase.state != PHASE_PLAYING) {
        return true;
    }
    qn_space space = qn_space_of(qn_sim_grid(sim), &platformer_game.tables);
    bool buried = !qn_space_fits(&space, qn_runner_box(&game->runner, HERO_TUNING));
    if (buried || !chart_fits(sim)) {
        return false;
    }
    flood f = {.map = chart_make(sim), .high_sky = has_lift_in_sky(all)};
    f.drift = QN_NEW_ARRAY(uint16_t, f.map.columns * f.map.rows * RISES);
    add_footholds(&f.map, all);
    spread(&f, chart_hero_cell(&f.map, &game->runner));
    bool hopeless = !can_touch_all(&f, game, all);
    qn_free(f.pending.items);
    qn_free(f.drift);
    chart_free(&f.map);
    return hopeless;
}
