/* The solver's sense of direction: how many steps each cell lies from what the hero needs next,
 * for a hero who can rise three rows from any footing and drift freely. */
#include "hints.h"

enum {
    RISE = 3,
    LAYERS = RISE + 1, /* A cell is visited once for each number of rows still to be risen. */
    KEPT_ROUTES = 4,
    NO_ROUTE = 0, /* Otherwise 1 plus the steps. */
};

static const float TICKS_PER_STEP = 8;
/* Makes each key and lock worth any detour. A wide level adds to it. */
static const float STEPS_PER_ERRAND = 4096;

typedef struct {
    uint64_t signature; /* Of what it leads to and through. */
    chart map;
    int32_t *steps;
} route;

/* The simulation's cache. The search goes back and forth between errands, so a few are kept. */
typedef struct {
    route kept[KEPT_ROUTES];
    int32_t oldest;
} routes;

/* What is still to be done. */
typedef struct {
    uint32_t wanted_keys;
    int32_t count; /* Of keys and locks. */
    uint64_t signature;
} errands;

void *platformer_routes_create(const qn_sim *sim, qn_error *err) {
    (void)sim;
    (void)err;
    return QN_NEW(routes);
}

static void route_free(route *way) {
    chart_free(&way->map);
    qn_free(way->steps);
}

void platformer_routes_destroy(void *cache) {
    routes *all = cache;
    for (int32_t i = 0; i < KEPT_ROUTES; i++) {
        route_free(&all->kept[i]);
    }
    qn_free(all);
}

static errands errands_of(const platformer_state *game, const qn_sim *sim) {
    const qn_entities *all = qn_sim_entities(sim);
    /* The level's grid, since play only ever swaps one solid block for another. */
    errands left = {.signature = qn_hash_mix(qn_sim_level(sim)->grid.hash,
                                             (uint64_t)game->stretches << KEY_COLORS | game->keys)};
    QN_EACH_ENTITY(thing, all) {
        if (thing->kind == KIND_LOCK) {
            left.wanted_keys |= QN_BIT(platformer_color(all, thing)) & ~game->keys;
            left.count++;
        }
        if (thing->kind == KIND_LOCK || thing->kind == KIND_KEY || thing->kind == KIND_FLAG) {
            left.signature =
                qn_hash_bytes(&thing->position, sizeof thing->position, left.signature);
        }
    }
    left.count += __builtin_popcount(left.wanted_keys);
    return left;
}

static bool is_goal(const platformer_state *game, const qn_entities *all, const errands *left,
                    const qn_entity *thing) {
    switch ((platformer_kind)thing->kind) {
    case KIND_KEY:
        return (left->wanted_keys & QN_BIT(platformer_color(all, thing))) != 0;
    case KIND_LOCK:
        return (game->keys & QN_BIT(platformer_color(all, thing))) != 0;
    case KIND_FLAG:
        return left->count == 0 && thing->tags != 0;
    default:
        return false;
    }
}

/* A breadth-first search backward from the goals, over cells and rows left to rise (in z). */
typedef struct {
    route *way;
    QN_ARRAY(qn_cell) queue;
} search;

static int32_t *steps_at(const route *way, int32_t x, int32_t y, int32_t rise) {
    return &way->steps[chart_index(&way->map, x, y) * LAYERS + rise];
}

/* Notes that the cell is `steps` from a goal for a hero with at least `rise` left. */
static void visit(search *s, int32_t x, int32_t y, int32_t rise, int32_t steps) {
    const chart *map = &s->way->map;
    if (rise > RISE || !chart_has(map, x, y, CHART_OPEN)) {
        return;
    }
    int32_t least = chart_has(map, x, y, CHART_FOOTING) ? 0 : rise;
    if (*steps_at(s->way, x, y, least) != NO_ROUTE) {
        return;
    }
    for (int32_t i = least; i <= RISE && *steps_at(s->way, x, y, i) == NO_ROUTE; i++) {
        *steps_at(s->way, x, y, i) = steps;
    }
    *QN_PUSH(s->queue) = qn_cell_at(x, y, least);
}

static void visit_goal(search *s, const qn_entity *goal) {
    qn_box box = qn_entity_box(goal);
    if (goal->kind == KIND_LOCK) {
        box = qn_box_around(goal->position, qn_v3(1, 1, 1));
    }
    qn_region cells = chart_region(&s->way->map, box);
    for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
        for (int32_t x = cells.min.x; x <= cells.max.x; x++) {
            visit(s, x, y, 0, 1);
        }
    }
}

static void plan(route *way, const platformer_state *game, const qn_sim *sim, const errands *left) {
    const qn_entities *all = qn_sim_entities(sim);
    *way = (route){.signature = left->signature, .map = chart_make(sim)};
    way->steps = QN_NEW_ARRAY(int32_t, way->map.columns * way->map.rows * LAYERS);
    search s = {way};
    QN_EACH_ENTITY(thing, all) {
        if (is_goal(game, all, left, thing)) {
            visit_goal(&s, thing);
        }
    }
    for (int32_t i = 0; i < s.queue.count; i++) {
        qn_cell at = s.queue.items[i];
        int32_t steps = *steps_at(way, at.x, at.y, at.z) + 1;
        visit(&s, at.x - 1, at.y, at.z, steps);
        visit(&s, at.x + 1, at.y, at.z, steps);
        visit(&s, at.x, at.y + 1, at.z + 1, steps);
        if (at.z == 0) { /* Falling into a cell leaves nothing to rise with. */
            visit(&s, at.x, at.y - 1, 0, steps);
        }
    }
    qn_free(s.queue.items);
}

static const route *route_for(const platformer_state *game, const qn_sim *sim,
                              const errands *left) {
    routes *cache = qn_sim_cache(sim);
    for (int32_t i = 0; i < KEPT_ROUTES; i++) {
        if (cache->kept[i].steps != NULL && cache->kept[i].signature == left->signature) {
            return &cache->kept[i];
        }
    }
    route *way = &cache->kept[cache->oldest];
    cache->oldest = (cache->oldest + 1) % KEPT_ROUTES;
    route_free(way);
    plan(way, game, sim, left);
    return way;
}

/* Steps from the hero, by way of the middle of its own column or of one beside it. */
static float steps_by_route(const route *way, const qn_runner *runner) {
    qn_cell at = chart_hero_cell(&way->map, runner);
    bool falling = runner->pose == QN_RUNNER_FALL;
    float best = INFINITY;
    for (int32_t x = at.x - 1; x <= at.x + 1; x++) {
        int32_t steps = chart_has(&way->map, x, at.y, CHART_OPEN)
                            ? *steps_at(way, x, at.y, falling ? 0 : RISE)
                            : NO_ROUTE;
        if (steps != NO_ROUTE) {
            best = qn_minf(best, (float)steps + fabsf((float)x + 0.5F - runner->feet.x));
        }
    }
    return best;
}

static float steps_in_a_line(const platformer_state *game, const qn_sim *sim, const errands *left,
                             float most) {
    const qn_entities *all = qn_sim_entities(sim);
    float best = most;
    QN_EACH_ENTITY(thing, all) {
        if (is_goal(game, all, left, thing)) {
            best = qn_minf(best, qn_v2_distance(qn_v3_xy(thing->position),
                                                platformer_first_fox(sim)->runner.feet));
        }
    }
    return best;
}

float platformer_distance(const void *state, const qn_sim *sim) {
    const platformer_state *game = state;
    errands left = errands_of(game, sim);
    float steps = chart_fits(sim) ? steps_by_route(route_for(game, sim, &left),
                                                   &platformer_first_fox(sim)->runner)
                                  : INFINITY;
    const float errand = STEPS_PER_ERRAND + 2 * (float)qn_sim_grid(sim)->size.x;
    if (steps == INFINITY) {
        steps = errand / 2 + steps_in_a_line(game, sim, &left, errand / 2);
    }
    return (steps + errand * (float)left.count) * TICKS_PER_STEP;
}
