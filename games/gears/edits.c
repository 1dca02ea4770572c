/* The changes that a user can make to the machine. Each goes through the session's draft. */
#include "workbench.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double SNAP_MODULES = 3.5; /* How near a dragged gear must come to be pulled in. */

void gears_say(gears_workbench *bench, bool is_error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bench->message.message, sizeof bench->message.message, format, arguments);
    va_end(arguments);
    bench->message_is_error = is_error;
}

int32_t gears_selection(const gears_desk *desk) {
    return qn_level_find(qn_sim_level(desk->sim), desk->bench->selected);
}

void gears_select(const gears_desk *desk, uint32_t id) {
    desk->bench->selected = id;
    desk->bench->refused = false;
    desk->bench->message.message[0] = '\0';
}

static const gears_body *body_at(const gears_desk *desk, int32_t index) {
    return &((const gears_state *)qn_sim_state(desk->sim))->bodies[index];
}

/* Whether gear `index` is `base`, or is stacked on it or carried by it, however indirectly. */
static bool rides_on(const gears_desk *desk, int32_t index, int32_t base) {
    while (index >= 0 && index != base) {
        index = body_at(desk, index)->parent;
    }
    return index >= 0;
}

/* The gears that one in the hand can meet: all that take part but `held` and its riders. */
static int32_t gather_others(const gears_desk *desk, int32_t held, cog *others) {
    const gears_parts *parts = gears_parts_of(desk->sim);
    for (int32_t i = 0; i < parts->count; i++) {
        others[i] = parts->cogs[i];
        others[i].sound &= !rides_on(desk, i, held) && !(body_at(desk, i)->flags & GEARS_CLASHES);
    }
    return parts->count;
}

/* Moves a gear of the draft, and those that ride on it. */
static void shift(const gears_desk *desk, qn_level *draft, int32_t index, qn_pose to) {
    qn_pose from = body_at(desk, index)->motion.pose;
    cog_place_at(&draft->placements.items[index], to.x, to.y);
    to = cog_placed_pose(&draft->placements.items[index]);
    for (int32_t i = 0; i < draft->placements.count; i++) {
        if (i != index && rides_on(desk, i, index)) {
            qn_pose rider = body_at(desk, i)->motion.pose;
            cog_place_at(&draft->placements.items[i], rider.x + to.x - from.x,
                         rider.y + to.y - from.y);
        }
    }
}

/* Snaps `self`, and turns its helix the other way if only that makes it fit. */
static bool snap(cog *self, qn_placement *placement, const cog *others, int32_t count,
                 double reach) {
    if (cog_snap(self, others, count, reach) >= 0) {
        return true;
    }
    cog mirrored = *self;
    mirrored.gear.helix = -self->gear.helix;
    if (self->gear.helix == 0 || cog_snap(&mirrored, others, count, reach) < 0) {
        return false;
    }
    *self = mirrored;
    placement->fields[GEARS_HELIX] = (float)self->gear.helix;
    return true;
}

void gears_move(const gears_desk *desk, qn_vec2 to, bool snaps) {
    int32_t index = gears_selection(desk);
    qn_level *draft = qn_session_draft(desk->session);
    cog others[GEARS_MAX];
    int32_t count = gather_others(desk, index, others);
    cog self = gears_parts_of(desk->sim)->cogs[index];
    self.pose.x = to.x;
    self.pose.y = to.y;
    if (snaps) {
        snap(&self, &draft->placements.items[index], others, count,
             SNAP_MODULES * cog_module(&self));
    }
    shift(desk, draft, index, self.pose);
    qn_session_apply(desk->session);
}

/* Spokes that no longer fit are dropped, unless it is they that are being set. */
static bool accept_shown(gears_workbench *bench, const qn_placement *was) {
    qn_error err;
    qn_placement plain = bench->shown;
    plain.fields[GEARS_SPOKES] = 0;
    bench->refused = !cog_from(&bench->shown, &err).sound;
    if (bench->refused && bench->shown.fields[GEARS_SPOKES] == was->fields[GEARS_SPOKES] &&
        cog_from(&plain, &err).sound) {
        bench->shown = plain;
        bench->refused = false;
    }
    gears_say(bench, true, "%s", bench->refused ? err.message : "");
    return !bench->refused;
}

void gears_change(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    int32_t index = gears_selection(desk);
    qn_level *draft = qn_session_draft(desk->session);
    qn_placement *gear = index < 0 ? &bench->template_gear : &draft->placements.items[index];
    if (!accept_shown(bench, gear)) {
        return;
    }
    bool reshaped = !cog_same_shape(gear, &bench->shown);
    /* A gear that has rolled or ridden away is pinned where it now is. */
    bool moves = gear->fields[GEARS_MOUNT] != bench->shown.fields[GEARS_MOUNT];
    memcpy(gear->fields, bench->shown.fields, sizeof gear->fields);
    if (index < 0) {
        return;
    }
    /* A gear that grows or shrinks in mesh slides to where it still meshes. */
    cog self = cog_from(gear, NULL);
    self.pose = body_at(desk, index)->motion.pose;
    if (reshaped && body_at(desk, index)->meshes > 0 && body_at(desk, index)->parent < 0) {
        cog others[GEARS_MAX];
        int32_t count = gather_others(desk, index, others);
        double growth =
            fabs(cog_radius(&self) - cog_radius(&gears_parts_of(desk->sim)->cogs[index]));
        moves |= snap(&self, gear, others, count, growth + SNAP_MODULES * cog_module(&self));
    }
    if (moves) {
        shift(desk, draft, index, self.pose);
    }
    qn_session_apply(desk->session);
}

/* How bad a place is for a new gear: far from the middle of the view, idle, or in the way. */
static double spot_cost(const gears_desk *desk, const cog *self, const cog *others, int32_t count) {
    const double idle = 150; /* Millimetres that it is worth going to be driven. */
    const double hidden = 400;
    double reach = cog_radius(self);
    double spare = fmin(fmin(self->pose.x, GEARS_BOARD_COLUMNS * GEARS_CELL_MM - self->pose.x),
                        fmin(self->pose.y, GEARS_BOARD_ROWS * GEARS_CELL_MM - self->pose.y));
    double cost = qn_v2_distance(qn_v2((float)self->pose.x, (float)self->pose.y),
                                 desk->bench->wanted_orbit.target);
    int32_t near = 0;
    bool driven = false;
    for (int32_t i = 0; i < count; i++) {
        if (others[i].sound && cog_covers(&others[i], self->pose.x, self->pose.y, reach)) {
            near++;
            driven |= near == 1 && cog_meet(self, &others[i]) == COGS_MESHED;
        }
    }
    return cost + (driven ? 0 : idle) + hidden * (near - driven + (spare < reach));
}

/* Tries a grid of places, each pulled into mesh with any gear nearby. */
static qn_pose find_spot(const gears_desk *desk, qn_placement *gear) {
    enum { STEP = 20 };
    cog others[GEARS_MAX];
    int32_t count = gather_others(desk, -1, others);
    const cog made = cog_from(gear, NULL);
    cog best = made;
    double least = INFINITY;
    for (int32_t y = STEP; y < GEARS_BOARD_ROWS * GEARS_CELL_MM; y += STEP) {
        for (int32_t x = STEP; x < GEARS_BOARD_COLUMNS * GEARS_CELL_MM; x += STEP) {
            cog self = made;
            self.pose = (qn_pose){x, y, made.pose.angle};
            cog_snap(&self, others, count, STEP / 2.0);
            double cost = spot_cost(desk, &self, others, count);
            best = cost < least ? self : best;
            least = fmin(cost, least);
        }
    }
    return best.pose;
}

static void add(const gears_desk *desk, const qn_placement *model, qn_pose at) {
    qn_level *draft = qn_session_draft(desk->session);
    if (draft->placements.count >= GEARS_MAX) {
        gears_say(desk->bench, true, "The board holds at most %d gears.", GEARS_MAX);
        return;
    }
    qn_placement *gear = qn_level_place(draft, 0, qn_cell_at(0, 0, 0));
    memcpy(gear->fields, model->fields, sizeof gear->fields);
    cog_place_at(gear, at.x, at.y);
    gears_select(desk, gear->id);
    qn_session_apply(desk->session);
    qn_session_end_step(desk->session);
}

void gears_create(const gears_desk *desk) {
    add(desk, &desk->bench->template_gear, find_spot(desk, &desk->bench->template_gear));
}

void gears_stack(const gears_desk *desk) {
    int32_t below = gears_selection(desk);
    qn_placement gear = desk->bench->template_gear;
    gear.fields[GEARS_LAYER] =
        qn_sim_level(desk->sim)->placements.items[below].fields[GEARS_LAYER] + 1;
    gear.fields[GEARS_MOUNT] = GEARS_STACKED;
    add(desk, &gear, body_at(desk, below)->motion.pose);
}

void gears_keep_positions(const gears_desk *desk) {
    qn_level *draft = qn_session_draft(desk->session);
    for (int32_t i = 0; i < draft->placements.count; i++) {
        cog_place_at(&draft->placements.items[i], body_at(desk, i)->motion.pose.x,
                     body_at(desk, i)->motion.pose.y);
    }
    qn_session_apply(desk->session);
    qn_session_end_step(desk->session);
}

void gears_remove(const gears_desk *desk) {
    if (gears_selection(desk) >= 0) {
        qn_level_remove(qn_session_draft(desk->session), desk->bench->selected);
        qn_session_apply(desk->session);
        qn_session_end_step(desk->session);
        gears_select(desk, 0);
    }
}
