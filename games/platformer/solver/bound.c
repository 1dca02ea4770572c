/* A safe bound: floods the level with a hero who is better than the real one in every way. It is a
 * point that may be anywhere along the real one's soles. It flies at full speed for as long as the
 * longest jump lasts, walks through locks, and fears only the spikes that it would stand on. What
 * that one cannot touch, no input can. */
#include "hints.h"

#include <string.h>

enum {
    FLOOR_RISE = 3, /* Rows that feet can rise from a floor, with a slip onto a ledge. */
    HOLD_RISE = 4,
    RISES = HOLD_RISE + 1,
    /* Drift is how far past the side of its cell it can still go, in hundredths of a column. */
    COLUMN = 100,
    ENDLESS_DRIFT = 100 * COLUMN,
    GRAZE = 20, /* By which a snail can be missed in both of two ticks, and yet be stomped. */
    UNREACHED = 0,
};

typedef struct {
    int32_t x, y, rise;
} flight;

/* The drift that is earned by each. */
typedef struct {
    int32_t jump, fallen_row, corner;
    int32_t coyote; /* The part of `jump` that takes an edge to run off. */
} earnings;

typedef struct {
    chart map;
    earnings earn;
    uint16_t *best; /* For each cell and rows left to rise: see record_of. */
    QN_ARRAY(flight) pending;
    bool high_sky;   /* A lift goes up into the sky, whose rows the chart does not count. */
    bool spikeproof; /* There is a star. */
} flood;

static int32_t in_drift(float columns) {
    return (int32_t)ceilf(columns * COLUMN);
}

/* A row fallen at top speed earns the least. The jump earns all that the real controller flies
 * beyond that, from the last moment at which it can leave an edge. */
static earnings measure_earnings(void) {
    const qn_runner_tuning *tuning = HERO_TUNING;
    const float per_row = tuning->run_speed / tuning->fall_speed;
    float jump = 0;
    for (int32_t rows = 0; rows <= 2 * RISES; rows++) {
        float flown = qn_runner_reach(tuning, (float)(rows - FLOOR_RISE));
        jump = qn_maxf(jump, flown - per_row * (float)rows);
    }
    return (earnings){in_drift(jump), in_drift(per_row), in_drift(tuning->corner_slip),
                      in_drift(tuning->run_speed * tuning->coyote_time)};
}

/* ---- What can be jumped from ---- */

typedef QN_ARRAY(qn_cell) cell_list;

static void crawl_to(chart *map, cell_list *pending, int32_t x, int32_t y) {
    if (chart_has(map, x, y, CHART_FLOOR | CHART_PART) && !chart_has(map, x, y, CHART_CRAWLED)) {
        map->cells[chart_index(map, x, y)] |= CHART_CRAWLED | CHART_HOLD;
        *QN_PUSH(*pending) = qn_cell_at(x, y, 0);
    }
}

/* Along a ledge, and up and down any slopes that join it. */
static void mark_ledges(chart *map, cell_list *pending) {
    while (pending->count > 0) {
        qn_cell at = pending->items[--pending->count];
        crawl_to(map, pending, at.x - 1, at.y);
        crawl_to(map, pending, at.x + 1, at.y);
        if (chart_has(map, at.x, at.y + 1, CHART_PART)) {
            crawl_to(map, pending, at.x, at.y + 1);
        }
        if (chart_has(map, at.x, at.y, CHART_PART)) { /* On a slope, its shell stands higher. */
            chart_mark(map, (qn_region){{at.x - 1, at.y - 1, 0}, {at.x + 1, at.y, 0}}, CHART_HOLD);
            crawl_to(map, pending, at.x, at.y - 1);
            crawl_to(map, pending, at.x, at.y + 1);
        }
    }
}

/* A snail can be bounced on anywhere in its fall, and all along any ledge that it passes. */
static void mark_snail(chart *map, qn_region body) {
    cell_list pending = {0};
    for (int32_t y = body.min.y; y < map->rows; y++) {
        chart_mark(map, (qn_region){{body.min.x, y, 0}, {body.max.x, y, 0}}, CHART_HOLD);
        for (int32_t x = body.min.x - 1; x <= body.max.x + 1; x++) {
            crawl_to(map, &pending, x, y);
        }
        if (y >= body.max.y && !chart_has(map, body.min.x, y + 1, CHART_OPEN)) {
            break;
        }
    }
    mark_ledges(map, &pending);
    qn_free(pending.items);
}

static void mark_holds(chart *map, const qn_entities *all) {
    for (int32_t y = map->rows - 1; y > 0; y--) { /* Feet hang below the hands on a rope. */
        for (int32_t x = 0; x < map->columns; x++) {
            if (chart_has(map, x, y - 1, CHART_HOLD)) {
                map->cells[chart_index(map, x, y)] |= CHART_HOLD;
            }
        }
    }
    QN_EACH_OF_KIND(lock, all, KIND_LOCK) {
        qn_region cells = chart_region(map, qn_entity_box(lock));
        cells.min.y--;
        chart_mark(map, cells, CHART_HOLD);
    }
    QN_EACH_OF_KIND(snail, all, KIND_SNAIL) {
        mark_snail(map, chart_region(map, qn_entity_box(snail)));
    }
}

static bool has_lift_in_sky(const qn_entities *all) {
    QN_EACH_OF_KIND(entity, all, KIND_LIFT) {
        const lift_part *lift = qn_entity_component(all, entity, PART_LIFT);
        if (qn_minf(lift->home.y, lift->home.y + lift->travel.y) < 0) {
            return true;
        }
    }
    return false;
}

static bool is_floorless(const chart *map, int32_t x, int32_t y) {
    return chart_has(map, x, y, CHART_OPEN) &&
           (!chart_has(map, x, y, CHART_FLOOR) || chart_has(map, x, y + 1, CHART_PART));
}

/* Spikes leave a rim to stand on, which is of use only where a body can hang over the edge. */
static bool has_safe_floor(const flood *f, int32_t x, int32_t y) {
    return chart_has(&f->map, x, y, CHART_FLOOR) &&
           (f->spikeproof || !chart_has(&f->map, x, y, CHART_SPIKES) ||
            is_floorless(&f->map, x - 1, y) || is_floorless(&f->map, x + 1, y));
}

/* Whether a head could slip round a corner, as its feet rise out of this cell. */
static bool has_corner_overhead(const chart *map, int32_t x, int32_t y) {
    for (int32_t row = qn_max(y - 3, 0); row < y; row++) {
        for (int32_t column = qn_max(x - 1, 0); column <= qn_min(x + 1, map->columns - 1);
             column++) {
            if (!chart_has(map, column, row, CHART_OPEN) ||
                chart_has(map, column, row, CHART_PART)) {
                return true;
            }
        }
    }
    return false;
}

/* ---- The flood ---- */

/* The most drift left at a place, plus enough to make it more than UNREACHED. A point that has
 * barely got into its cell has a drift of nearly minus one column. */
static uint16_t record_of(int32_t drift) {
    return (uint16_t)(qn_min(drift, ENDLESS_DRIFT) + COLUMN);
}

static uint16_t *records_at(const flood *f, int32_t x, int32_t y) {
    return &f->best[(size_t)chart_index(&f->map, x, y) * RISES];
}

static void reach(flood *f, flight to, int32_t drift) {
    if (to.rise < 0 || drift <= -COLUMN || !chart_has(&f->map, to.x, to.y, CHART_OPEN)) {
        return;
    }
    uint16_t *best = records_at(f, to.x, to.y);
    uint16_t record = record_of(to.y == 0 && f->high_sky ? ENDLESS_DRIFT : drift);
    if (best[to.rise] >= record) {
        return;
    }
    /* Whoever can still rise so far can also rise less. */
    for (int32_t rise = to.rise; rise >= 0 && best[rise] < record; rise--) {
        best[rise] = record;
    }
    *QN_PUSH(f->pending) = to;
}

static void jump(flood *f, int32_t x, int32_t y, bool from_floor) {
    int32_t drift = f->earn.jump + (has_corner_overhead(&f->map, x, y) ? f->earn.corner : 0);
    if (from_floor) {
        bool at_edge = is_floorless(&f->map, x - 1, y) || is_floorless(&f->map, x + 1, y);
        reach(f, (flight){x, y, FLOOR_RISE}, at_edge ? drift : drift - f->earn.coyote);
    } else {
        reach(f, (flight){x, y, HOLD_RISE}, drift + f->earn.fallen_row + GRAZE);
    }
}

static void fly_on(flood *f, flight at) {
    int32_t drift = records_at(f, at.x, at.y)[at.rise] - COLUMN;
    if (chart_has(&f->map, at.x, at.y, CHART_HOLD)) {
        jump(f, at.x, at.y, false);
    } else if (has_safe_floor(f, at.x, at.y)) {
        jump(f, at.x, at.y, true);
    }
    int32_t beside = drift == ENDLESS_DRIFT ? drift : drift - COLUMN;
    reach(f, (flight){at.x - 1, at.y, at.rise}, beside);
    reach(f, (flight){at.x + 1, at.y, at.rise}, beside);
    reach(f, (flight){at.x, at.y + 1, 0}, drift + f->earn.fallen_row);
    if (at.y == 0) { /* A row risen in the sky is fallen again there. */
        reach(f, (flight){at.x, 0, at.rise - 1}, drift + f->earn.fallen_row);
    } else if (at.rise > 0) {
        int32_t slip = has_corner_overhead(&f->map, at.x, at.y) ? f->earn.corner : 0;
        reach(f, (flight){at.x, at.y - 1, at.rise - 1}, drift + slip);
    }
}

/* Breadth first, so that a cell is seldom bettered. The queue drops what it has done. */
static void spread(flood *f, const qn_runner *hero) {
    qn_cell start = chart_hero_cell(&f->map, hero);
    bool on_floor = hero->grounded && chart_has(&f->map, start.x, start.y, CHART_FLOOR) &&
                    hero->feet.y == roundf(hero->feet.y);
    jump(f, start.x, start.y, on_floor);
    if (hero->feet.y < 0) {
        reach(f, (flight){start.x, 0, 0}, ENDLESS_DRIFT);
    }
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

/* ---- What it touches ---- */

/* Whether a body whose feet are in a flooded cell can overlap the cell x, y. */
static bool can_overlap(const flood *f, int32_t x, int32_t y) {
    for (int32_t column = x - 1; column <= x + 1 && chart_has(&f->map, x, y, CHART_OPEN);
         column++) {
        for (int32_t row = y; row <= y + 2 && chart_has(&f->map, column, row, CHART_OPEN); row++) {
            if (records_at(f, column, row)[0] != UNREACHED) {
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
    QN_EACH_ENTITY(thing, all) {
        if (thing->kind == KIND_LOCK && !can_touch(f, thing)) {
            return false;
        }
        needed |= thing->kind == KIND_LOCK ? QN_BIT(platformer_color(all, thing)) : 0;
        keys |= thing->kind == KIND_KEY && can_touch(f, thing)
                    ? QN_BIT(platformer_color(all, thing))
                    : 0;
        flag |= thing->kind == KIND_FLAG && can_touch(f, thing);
    }
    return flag && (needed & ~keys) == 0;
}

bool platformer_cannot_win(const void *state, const qn_sim *sim) {
    const platformer_state *game = state;
    const qn_entities *all = qn_sim_entities(sim);
    const platformer_fox *fox = platformer_first_fox(sim);
    if (qn_entity_get(all, fox->body) == NULL || fox->life.state != FOX_RUNNING ||
        game->phase.state != PHASE_PLAYING) {
        return true;
    }
    qn_space space = qn_space_of(qn_sim_grid(sim), &platformer_game.tables);
    bool buried = !qn_space_fits(&space, qn_runner_box(&fox->runner, HERO_TUNING));
    if (buried || !chart_fits(sim)) {
        return false;
    }
    flood f = {
        .map = chart_make(sim),
        .earn = measure_earnings(),
        .high_sky = has_lift_in_sky(all),
        .spikeproof = qn_timer_running(&fox->star) || qn_entity_find(all, KIND_STAR) != NULL,
    };
    f.best = QN_NEW_ARRAY(uint16_t, f.map.columns * f.map.rows * RISES);
    mark_holds(&f.map, all);
    spread(&f, &fox->runner);
    bool hopeless = !can_touch_all(&f, game, all);
    qn_free(f.pending.items);
    qn_free(f.best);
    chart_free(&f.map);
    return hopeless;
}
