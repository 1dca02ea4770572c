/* A safe "no". The level is charted flat along x, as the front and back show it, and along y, as
 * the sides do. Both charts are flooded with jumps that pass through walls, and the level fails if
 * a shard or the gate is never in reach.
 * Moving along one axis changes the hero's place on the other only by landing on something or by
 * passing in front of it. Those are the links between the charts. With turning off there are none,
 * and only the front view counts. */
#include "tower.h"

#include <quoin/memory.h>

enum { ALONG_X, ALONG_Y, AXES }; /* View `axis` shows an axis, and so does view `axis + AXES`. */
enum { HOLD = 1, IN_REACH = 2 };
/* Rows above the feet in which a jump can end, and in which it can touch something. */
enum { RISE = 2, TOUCH = 3 };
enum { HEADROOM = LONGEST_TRACK + 2 }; /* Rows above the grid that a lift can reach. */
enum { NO_JUMP = -RISE - 1 };

/* Turning to and fro in mid-air puts the hero in the middle of each cell that they enter. Starting
 * from rest each time, that is a sixth faster than flying straight. */
static const float TURNING_HASTE = 1.25F;

/* Rows count up. Whatever is off a chart counts as on its edge. */
typedef struct {
    int32_t width;
    uint8_t *marks;
    /* For each column, the highest row that a jump starts from, and that has been flooded from.
     * Since jumps pass through walls, it does all that a lower one could. */
    int32_t *highest, *flooded;
} chart;

typedef struct {
    const qn_sim *sim;
    const qn_projection *projection;
    qn_cell size;
    bool turning;
    int32_t height;
    chart charts[AXES];
    int32_t *spans; /* How many columns a jump can cross, by the rows that it drops. */
} survey;

static int32_t column_of(const survey *s, int32_t axis, qn_cell cell) {
    return qn_clamp(axis == ALONG_X ? cell.x : cell.y, 0, s->charts[axis].width - 1);
}

static int32_t row_of(const survey *s, qn_cell cell) {
    return qn_clamp(cell.z, 0, s->height - 1);
}

static uint8_t *mark_at(const survey *s, int32_t axis, int32_t column, int32_t row) {
    return &s->charts[axis].marks[row * s->charts[axis].width + column];
}

static void measure_jumps(survey *s) {
    for (int32_t drop = 0; drop < s->height; drop++) {
        float reach = qn_runner_reach(&tower_tuning, (float)drop);
        s->spans[drop] = 1 + qn_floor(s->turning ? TURNING_HASTE * reach + 0.5F : reach);
    }
}

/* ---- What can bear the hero ---- */

static void mark_hold(const survey *s, qn_cell cell) {
    for (int32_t axis = 0; axis < AXES; axis++) {
        *mark_at(s, axis, column_of(s, axis, cell), row_of(s, cell)) |= HOLD;
    }
}

static void chart_cell(const survey *s, qn_cell cell) {
    uint32_t flags = qn_sim_cell_flags(s->sim, cell);
    qn_cell above = qn_cell_add(cell, qn_cell_at(0, 0, 1));
    if ((flags & QN_CELL_CLIMB) != 0) {
        mark_hold(s, cell);
        mark_hold(s, above);
    }
    if (!qn_is_block(flags) || qn_is_block(qn_sim_cell_flags(s->sim, above))) {
        return;
    }
    /* Only a turn can put the hero behind something, where any block bears. */
    if (s->turning || ((flags & (QN_CELL_PLATFORM | QN_CELL_SOLID)) != 0 &&
                       (tower_shows(s->sim, QN_QUARTER_FRONT, cell) ||
                        tower_shows(s->sim, QN_QUARTER_FRONT, above)))) {
        mark_hold(s, above);
    }
}

static void chart_holds(const survey *s) {
    for (int32_t z = 0; z < s->size.z; z++) {
        for (int32_t y = 0; y < s->size.y; y++) {
            for (int32_t x = 0; x < s->size.x; x++) {
                chart_cell(s, qn_cell_at(x, y, z));
            }
        }
    }
}

/* ---- The flood ---- */

static void start_jump(const survey *s, int32_t axis, int32_t column, int32_t row) {
    int32_t *highest = &s->charts[axis].highest[column];
    *highest = qn_max(*highest, row);
}

static void stand_at(const survey *s, qn_cell cell) {
    for (int32_t axis = 0; axis < AXES; axis++) {
        start_jump(s, axis, column_of(s, axis, cell), row_of(s, cell));
    }
}

/* The hero overlaps `place` of a chart (x its column, y its row) in a jump from row `from`. That
 * can take them to the depth of what is nearest there, or just in front of it. */
static void cross_over(const survey *s, int32_t axis, qn_cell place, int32_t from) {
    int32_t across = AXES - 1 - axis;
    qn_cell line = {place.x, place.x, place.y};
    /* Well below its start, the jump is a fall. */
    int32_t onward = place.y >= from - 1 ? from : place.y + 1 - RISE;
    for (qn_quarter view = axis; view < QN_QUARTERS; view += AXES) {
        qn_cell seen = qn_quarter_cell(view, s->size, line);
        seen.z = qn_projection_at(s->projection, view, seen.x, seen.y).depth;
        if (seen.z == QN_NO_DEPTH) {
            continue;
        }
        qn_cell nearest = qn_quarter_world_cell(view, s->size, seen);
        seen.z--;
        qn_cell before = qn_quarter_world_cell(view, s->size, seen);
        start_jump(s, across, column_of(s, across, nearest), onward);
        start_jump(s, across, column_of(s, across, before), onward);
    }
}

static void jump_from(const survey *s, int32_t axis, int32_t column, int32_t from) {
    for (int32_t row = qn_min(from + TOUCH, s->height - 1); row >= 0; row--) {
        /* A head can touch what is a row above where the feet have fallen to. */
        int32_t span = s->spans[qn_clamp(from - row + 1, 0, s->height - 1)];
        int32_t last = qn_min(column + span, s->charts[axis].width - 1);
        for (int32_t x = qn_max(column - span, 0); x <= last; x++) {
            uint8_t *mark = mark_at(s, axis, x, row);
            *mark |= IN_REACH;
            if (row <= from + RISE && (*mark & HOLD) != 0) {
                start_jump(s, axis, x, row);
            }
            if (s->turning) {
                cross_over(s, axis, qn_cell_at(x, row, 0), from);
            }
        }
    }
}

/* Whether any of `cells` is in reach on a chart. */
static bool reaches(const survey *s, int32_t axis, qn_region cells) {
    for (int32_t row = row_of(s, cells.min); row <= row_of(s, cells.max); row++) {
        for (int32_t x = column_of(s, axis, cells.min); x <= column_of(s, axis, cells.max); x++) {
            if ((*mark_at(s, axis, x, row) & IN_REACH) != 0) {
                return true;
            }
        }
    }
    return false;
}

static bool is_unhidden(const survey *s, int32_t axis, qn_cell cell) {
    return tower_shows(s->sim, axis, cell) || tower_shows(s->sim, axis + AXES, cell);
}

/* From a side that shows it, or by being right there. */
static bool can_touch(const survey *s, const qn_entity *thing) {
    qn_box box = qn_entity_box(thing);
    qn_region cells = {qn_cell_of(box.min), qn_cell_of(qn_v3(box.max.x, box.max.y, box.min.z))};
    qn_cell middle = qn_cell_of(thing->position);
    bool along_x = reaches(s, ALONG_X, cells);
    if (!s->turning) {
        return along_x && tower_shows(s->sim, QN_QUARTER_FRONT, middle);
    }
    bool along_y = reaches(s, ALONG_Y, cells);
    bool in_one_cell = qn_cell_equal(cells.min, cells.max) && box.max.z <= (float)middle.z + 1;
    return (along_x && is_unhidden(s, ALONG_X, middle)) ||
           (along_y && is_unhidden(s, ALONG_Y, middle)) ||
           (along_x && along_y && !(in_one_cell && tower_is_vault(s->sim, middle)));
}

/* Whoever can get onto a lift can jump from anywhere along its track, as from its highest point. */
static void ride(const survey *s, const qn_entity *lift) {
    qn_box box = tower_lift_track(s->sim, lift);
    qn_region track = {qn_cell_of(box.min), qn_cell_of(box.max)};
    track.min.z++; /* The row of a rider's feet. */
    if (!reaches(s, ALONG_X, track) && !(s->turning && reaches(s, ALONG_Y, track))) {
        return;
    }
    for (int32_t axis = 0; axis < AXES; axis++) {
        for (int32_t x = column_of(s, axis, track.min); x <= column_of(s, axis, track.max); x++) {
            start_jump(s, axis, x, row_of(s, track.max));
        }
    }
}

/* Returns false if it leads to a view that is not charted. */
static bool go_through(const survey *s, const qn_entity *door) {
    const qn_entity *other = tower_other_door(s->sim, door);
    bool faces = s->turning || qn_sim_field(s->sim, door, DOOR_SIDE) == QN_QUARTER_FRONT;
    if (!other || !faces || !can_touch(s, door)) {
        return true;
    }
    stand_at(s, qn_cell_of(other->position));
    return s->turning || qn_sim_field(s->sim, other, DOOR_SIDE) == QN_QUARTER_FRONT;
}

/* Makes every jump that is new. Returns whether there was one. */
static bool make_new_jumps(const survey *s) {
    bool any = false;
    for (int32_t axis = 0; axis < (s->turning ? AXES : 1); axis++) {
        const chart *map = &s->charts[axis];
        for (int32_t x = 0; x < map->width; x++) {
            if (map->highest[x] > map->flooded[x]) {
                map->flooded[x] = map->highest[x];
                jump_from(s, axis, x, map->flooded[x]);
                any = true;
            }
        }
    }
    return any;
}

/* Returns false if it finds a way that the charts cannot follow. */
static bool flood(const survey *s) {
    while (make_new_jumps(s)) {
        QN_EACH_OF_KIND(lift, qn_sim_entities(s->sim), THING_LIFT) {
            ride(s, lift);
        }
        QN_EACH_OF_KIND(door, qn_sim_entities(s->sim), THING_DOOR) {
            if (!go_through(s, door)) {
                return false;
            }
        }
    }
    return true;
}

static bool misses_something(const survey *s) {
    QN_EACH_ENTITY(thing, qn_sim_entities(s->sim)) {
        if ((thing->kind == THING_SHARD || thing->kind == THING_GATE) && !can_touch(s, thing)) {
            return true;
        }
    }
    return qn_entity_find(qn_sim_entities(s->sim), THING_GATE) == NULL;
}

/* Where the hero is, and everywhere that a fall or a door may be about to put them. */
static void stand_at_starts(const survey *s, const tower_state *game) {
    qn_vec3 feet = qn_figure_feet(&game->hero, s->size);
    const qn_entity *start = qn_entity_find(qn_sim_entities(s->sim), THING_HERO);
    stand_at(s, qn_cell_of(qn_v3(feet.x, feet.y, ceilf(feet.z - QN_SKIN))));
    stand_at(s, game->safe.cell);
    if (start) {
        stand_at(s, qn_cell_of(start->position));
    }
    if (game->mode.state == MODE_LEAVING) {
        stand_at(s, game->destination.cell);
    }
}

static chart chart_make(int32_t width, int32_t height) {
    chart map = {width, QN_NEW_ARRAY(uint8_t, width * height), QN_NEW_ARRAY(int32_t, width),
                 QN_NEW_ARRAY(int32_t, width)};
    for (int32_t x = 0; x < width; x++) {
        map.highest[x] = map.flooded[x] = NO_JUMP;
    }
    return map;
}

static void chart_free(const chart *map) {
    qn_free(map->marks);
    qn_free(map->highest);
    qn_free(map->flooded);
}

bool tower_cannot_win(const void *state, const qn_sim *sim) {
    const tower_state *game = state;
    survey s = {.sim = sim, .projection = tower_projection(sim), .size = qn_sim_grid(sim)->size};
    s.turning = qn_setting_bool(qn_sim_settings(sim), TOWER_TURNING) || game->turns > 0 ||
                game->hero.view != QN_QUARTER_FRONT || game->safe.view != QN_QUARTER_FRONT ||
                game->destination.view != QN_QUARTER_FRONT;
    s.height = s.size.z + HEADROOM;
    s.charts[ALONG_X] = chart_make(s.size.x, s.height);
    s.charts[ALONG_Y] = chart_make(s.size.y, s.height);
    s.spans = QN_NEW_ARRAY(int32_t, s.height);
    measure_jumps(&s);
    chart_holds(&s);
    stand_at_starts(&s, game);
    bool hopeless = flood(&s) && misses_something(&s);
    chart_free(&s.charts[ALONG_X]);
    chart_free(&s.charts[ALONG_Y]);
    qn_free(s.spans);
    return hopeless;
}
