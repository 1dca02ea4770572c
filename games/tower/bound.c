/* A safe "no". It floods a flat chart of every place that could bear the hero, with jumps that
 * pass through walls, and fails the level if a shard or the gate is never in reach.
 * A turn, even in mid-air, can put the hero in any column, so where turning is allowed the chart
 * is one column wide and only heights count. */
#include "tower.h"

#include <quoin/memory.h>

enum { HOLD = 1, VISITED = 2, IN_REACH = 4 };
/* Rows above the feet in which a jump can end, and in which it can touch something. */
enum { RISE = 2, TOUCH = 3 };
enum { HEADROOM = LONGEST_TRACK + 2 }; /* Rows above the grid that a lift can reach. */

typedef struct {
    const qn_sim *sim;
    const qn_projection *projection;
    qn_cell size;
    qn_quarter view;
    bool turning;
    int32_t width, height; /* Rows count up. Whatever is off the chart counts as on its edge. */
    uint8_t *marks;
    int32_t *spans; /* How many columns a jump can cross, by the rows that it drops. */
    QN_ARRAY(qn_cell) queue;
} chart;

/* The chart's column and row for a point of the world. */
static qn_cell place_of(const chart *c, qn_vec3 point) {
    int32_t column = qn_floor(qn_quarter_point(c->view, c->size, point).x);
    return qn_cell_at(qn_clamp(column, 0, c->width - 1),
                      qn_clamp(qn_floor(point.z), 0, c->height - 1), 0);
}

static uint8_t *mark_at(const chart *c, qn_cell place) {
    return &c->marks[place.y * c->width + place.x];
}

static uint32_t read_nothing(const void *context, qn_cell cell) {
    (void)context;
    (void)cell;
    return 0;
}

/* Flies the real controller through empty air, at full speed from the last moment for a jump. */
static void measure_jumps(chart *c) {
    const qn_space air = {.read = read_nothing, .flat = true};
    qn_runner runner = qn_runner_at(qn_v2(0, 0));
    qn_runner_launch(&runner, &tower_tuning, tower_tuning.jump_height);
    int32_t ticks = qn_ticks(tower_tuning.coyote_time) + 1;
    for (int32_t drop = 0; drop < c->height; drop++) {
        while (runner.feet.y <= (float)drop + tower_tuning.ledge_slip) {
            qn_runner_tick(&runner, &tower_tuning, &air, (qn_runner_input){.jump = true});
            ticks++;
        }
        float flown = (float)ticks * tower_tuning.run_speed / QN_TICKS_PER_SECOND;
        c->spans[drop] = 1 + qn_floor(flown + tower_tuning.size.x);
    }
}

static void chart_cell(chart *c, qn_cell cell) {
    uint32_t flags = qn_sim_cell_flags(c->sim, cell);
    qn_cell above = qn_cell_add(cell, qn_cell_at(0, 0, 1));
    if (flags == 0) {
        return;
    }
    /* Only a turn can put the hero behind something, where any block bears. */
    bool shows =
        !qn_projection_hides(c->projection, c->view, qn_quarter_cell(c->view, c->size, cell)) ||
        !qn_projection_hides(c->projection, c->view, qn_quarter_cell(c->view, c->size, above));
    bool bears = c->turning || (shows && (flags & (QN_CELL_PLATFORM | QN_CELL_SOLID)) != 0);
    bool ladder = (flags & QN_CELL_CLIMB) != 0;
    if (ladder) {
        *mark_at(c, place_of(c, qn_cell_centre(cell))) |= HOLD;
    }
    if (ladder || (bears && !qn_is_block(qn_sim_cell_flags(c->sim, above)))) {
        *mark_at(c, place_of(c, qn_cell_centre(above))) |= HOLD;
    }
}

static void chart_holds(chart *c) {
    for (int32_t z = 0; z < c->size.z; z++) {
        for (int32_t y = 0; y < c->size.y; y++) {
            for (int32_t x = 0; x < c->size.x; x++) {
                chart_cell(c, qn_cell_at(x, y, z));
            }
        }
    }
    QN_EACH_OF_KIND(lift, qn_sim_entities(c->sim), THING_LIFT) {
        qn_box from = tower_lift_box(c->sim, lift, 0);
        qn_box to = tower_lift_box(c->sim, lift, 1);
        qn_region track = qn_region_between(place_of(c, from.max), place_of(c, to.max));
        for (int32_t y = track.min.y; y <= track.max.y; y++) {
            for (int32_t x = qn_max(track.min.x - LIFT_SIDE, 0); x <= track.max.x; x++) {
                *mark_at(c, qn_cell_at(x, y, 0)) |= HOLD;
            }
        }
    }
}

static void visit(chart *c, qn_cell place) {
    if ((*mark_at(c, place) & VISITED) == 0) {
        *mark_at(c, place) |= VISITED;
        *QN_PUSH(c->queue) = place;
    }
}

static void jump_from(chart *c, qn_cell from) {
    for (int32_t y = qn_min(from.y + TOUCH, c->height - 1); y >= 0; y--) {
        /* A head can touch what is a row above where the feet have fallen to. */
        int32_t span = c->spans[qn_clamp(from.y - y + 1, 0, c->height - 1)];
        int32_t last = qn_min(from.x + span, c->width - 1);
        for (int32_t x = qn_max(from.x - span, 0); x <= last; x++) {
            qn_cell place = {x, y, 0};
            *mark_at(c, place) |= IN_REACH;
            if (y <= from.y + RISE && (*mark_at(c, place) & HOLD) != 0) {
                visit(c, place);
            }
        }
    }
}

static bool can_touch(const chart *c, const qn_entity *thing) {
    qn_cell middle = qn_quarter_cell(c->view, c->size, qn_cell_of(thing->position));
    qn_box box = qn_entity_box(thing);
    qn_vec3 low_far = {box.max.x, box.max.y, box.min.z};
    uint8_t marks = *mark_at(c, place_of(c, box.min)) | *mark_at(c, place_of(c, low_far));
    return (marks & IN_REACH) != 0 &&
           (c->turning || !qn_projection_hides(c->projection, c->view, middle));
}

/* Returns false if a door leads to another view, which this chart does not show. */
static bool flood(chart *c) {
    while (c->queue.count > 0) {
        while (c->queue.count > 0) {
            jump_from(c, c->queue.items[--c->queue.count]);
        }
        QN_EACH_OF_KIND(door, qn_sim_entities(c->sim), THING_DOOR) {
            const qn_entity *other = tower_other_door(c->sim, door);
            bool faces = c->turning || qn_sim_field(c->sim, door, DOOR_SIDE) == (float)c->view;
            if (!other || !faces || !can_touch(c, door)) {
                continue;
            }
            if (!c->turning && qn_sim_field(c->sim, other, DOOR_SIDE) != (float)c->view) {
                return false;
            }
            visit(c, place_of(c, other->position));
        }
    }
    return true;
}

static bool misses_something(const chart *c) {
    const qn_entities *all = qn_sim_entities(c->sim);
    for (const qn_entity *e = qn_entity_next(all, NULL); e; e = qn_entity_next(all, e)) {
        if ((e->kind == THING_SHARD || e->kind == THING_GATE) && !can_touch(c, e)) {
            return true;
        }
    }
    return qn_entity_find(qn_sim_entities(c->sim), THING_GATE) == NULL;
}

/* Where the hero is, and everywhere that a fall or a door may be about to put them. */
static void visit_starts(chart *c, const tower_state *game) {
    qn_vec3 feet = qn_figure_feet(&game->hero, c->size);
    const qn_entity *start = qn_entity_find(qn_sim_entities(c->sim), THING_HERO);
    visit(c, place_of(c, qn_v3(feet.x, feet.y, ceilf(feet.z - QN_SKIN))));
    visit(c, place_of(c, qn_cell_centre(game->safe.cell)));
    if (start) {
        visit(c, place_of(c, start->position));
    }
    if (game->mode.state == MODE_LEAVING) {
        visit(c, place_of(c, qn_cell_centre(game->destination.cell)));
    }
}

bool tower_cannot_win(const void *state, const qn_sim *sim) {
    const tower_state *game = state;
    chart c = {.sim = sim, .projection = tower_projection(sim), .size = qn_sim_grid(sim)->size};
    c.turning = qn_setting_bool(qn_sim_settings(sim), TOWER_TURNING) || game->turns > 0 ||
                game->hero.view != QN_QUARTER_FRONT || game->safe.view != QN_QUARTER_FRONT ||
                game->destination.view != QN_QUARTER_FRONT;
    c.width = c.turning ? 1 : c.size.x;
    c.height = c.size.z + HEADROOM;
    c.marks = QN_NEW_ARRAY(uint8_t, c.width * c.height);
    c.spans = QN_NEW_ARRAY(int32_t, c.height);
    measure_jumps(&c);
    chart_holds(&c);
    visit_starts(&c, game);
    bool hopeless = flood(&c) && misses_something(&c);
    qn_free(c.marks);
    qn_free(c.spans);
    qn_free(c.queue.items);
    return hopeless;
}
