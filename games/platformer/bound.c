/* A safe bound: floods the level with a hero who is better than the real one in every way. It is a
 * point, jumps higher, drifts sideways for ever, walks through locks and cannot be hurt. What that
 * one cannot touch, no input can. */
#include "hints.h"

enum {
    /* Rows that feet can rise: a jump and a slip onto a ledge, from the top of a snail. */
    BEST_RISE = 4,
    /* Columns from its footing that a jump can start: half a body, and coyote time. */
    BEST_LATENESS = 2,
    UNREACHED = 0, /* Otherwise a cell holds 1 plus the most rows that can still be risen there. */
};

typedef struct {
    chart map;
    uint8_t *rise;
    QN_ARRAY(qn_cell) pending;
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

static bool can_jump_from(const chart *map, qn_cell cell) {
    for (int32_t x = cell.x - BEST_LATENESS; x <= cell.x + BEST_LATENESS; x++) {
        if (chart_has(map, x, cell.y, CHART_FOOTING) ||
            chart_has(map, x, cell.y - 1, CHART_FOOTING)) {
            return true;
        }
    }
    return false;
}

static void reach(flood *f, int32_t x, int32_t y, int32_t rise) {
    if (rise < 0 || !chart_has(&f->map, x, y, CHART_OPEN)) {
        return;
    }
    uint8_t *best = &f->rise[chart_index(&f->map, x, y)];
    if (*best <= rise) {
        *best = (uint8_t)(1 + (can_jump_from(&f->map, qn_cell_at(x, y, 0)) ? BEST_RISE : rise));
        *QN_PUSH(f->pending) = qn_cell_at(x, y, 0);
    }
}

static void spread(flood *f, qn_cell start) {
    reach(f, start.x, start.y, BEST_RISE);
    while (f->pending.count > 0) {
        qn_cell at = f->pending.items[--f->pending.count];
        int32_t rise = f->rise[chart_index(&f->map, at.x, at.y)] - 1;
        reach(f, at.x - 1, at.y, rise);
        reach(f, at.x + 1, at.y, rise);
        reach(f, at.x, at.y - 1, rise - 1);
        reach(f, at.x, at.y + 1, 0);
    }
}

/* Whether a body whose feet are in a flooded cell can overlap the cell x, y. */
static bool can_overlap(const flood *f, int32_t x, int32_t y) {
    for (int32_t column = x - 1; column <= x + 1 && chart_has(&f->map, x, y, CHART_OPEN);
         column++) {
        for (int32_t row = y; row <= y + 2 && chart_has(&f->map, column, row, CHART_OPEN); row++) {
            if (f->rise[chart_index(&f->map, column, row)] != UNREACHED) {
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
    flood f = {.map = chart_make(sim)};
    f.rise = QN_NEW_ARRAY(uint8_t, f.map.columns * f.map.rows);
    add_footholds(&f.map, all);
    spread(&f, chart_hero_cell(&f.map, &game->runner));
    bool hopeless = !can_touch_all(&f, game, all);
    qn_free(f.pending.items);
    qn_free(f.rise);
    chart_free(&f.map);
    return hopeless;
}
