/* The changes that a user can make to the machine. Each goes through the session's draft. */
#include "desk.h"

#include <string.h>

static const double SNAP_MODULES = 3.5; /* How near a dragged gear must come to be pulled in. */
static const double LEAST_MOVE_MM = 1e-4;

int32_t gears_selection(const gears_desk *desk) {
    return qn_level_find(qn_sim_level(desk->sim), desk->bench->selected);
}

const qn_placement *gears_edited_gear(const gears_desk *desk) {
    const int32_t index = gears_selection(desk);
    return index < 0 ? &desk->bench->template_gear
                     : &qn_sim_level(desk->sim)->placements.items[index];
}

static void commit(const gears_desk *desk) {
    qn_session_apply(desk->session);
    qn_session_end_step(desk->session);
}

void gears_select(const gears_desk *desk, uint32_t id) {
    desk->bench->selected = id;
    desk->bench->refused = false;
    desk->bench->message.message[0] = '\0';
}

/* Whether gear `index` is `base`, or is stacked on it or carried by it, however indirectly. */
static bool rides_on(const gears_desk *desk, int32_t index, int32_t base) {
    while (index >= 0 && index != base) {
        index = gears_body_at(desk->sim, index)->parent;
    }
    return index >= 0;
}

/* The gears that one in the hand can meet: all that take part but `held` and its riders. */
static int32_t gather_others(const gears_desk *desk, int32_t held, qn_cog *others) {
    const gears_parts *parts = gears_parts_of(desk->sim);
    for (int32_t i = 0; i < parts->count; i++) {
        others[i] = parts->cogs[i];
        others[i].valid &= !rides_on(desk, i, held) && !gears_clashes(gears_body_at(desk->sim, i));
    }
    return parts->count;
}

/* Moves a gear of the draft, and those that ride on it. */
static void shift(const gears_desk *desk, qn_level *draft, int32_t index, qn_pose to) {
    qn_pose from = gears_body_at(desk->sim, index)->motion.pose;
    cog_place_at(&draft->placements.items[index], to.x, to.y);
    to = cog_placed_pose(&draft->placements.items[index]);
    for (int32_t i = 0; i < draft->placements.count; i++) {
        if (i != index && rides_on(desk, i, index)) {
            qn_pose rider = gears_body_at(desk->sim, i)->motion.pose;
            cog_place_at(&draft->placements.items[i], rider.x + to.x - from.x,
                         rider.y + to.y - from.y);
        }
    }
}

/* Snaps `self`, and turns its helix the other way if only that makes it fit. */
static bool snap(qn_cog *self, qn_placement *placement, const qn_cog *others, int32_t count,
                 double reach) {
    if (cog_snap(self, others, count, reach) >= 0) {
        return true;
    }
    qn_cog mirrored = *self;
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
    qn_cog others[GEARS_MAX];
    int32_t count = gather_others(desk, index, others);
    qn_cog self = gears_parts_of(desk->sim)->cogs[index];
    self.pose.x = to.x;
    self.pose.y = to.y;
    if (snaps) {
        snap(&self, &draft->placements.items[index], others, count,
             SNAP_MODULES * qn_cog_module(&self));
    }
    shift(desk, draft, index, self.pose);
    qn_session_apply(desk->session);
}

/* Spokes that no longer fit are dropped, unless it is they that are being set. */
static bool accept_shown(gears_workbench *bench, const qn_placement *was) {
    qn_error err;
    qn_placement plain = bench->shown;
    plain.fields[GEARS_SPOKES] = 0;
    bench->refused = !cog_from(&bench->shown, &err).valid;
    if (bench->refused && bench->shown.fields[GEARS_SPOKES] == was->fields[GEARS_SPOKES] &&
        cog_from(&plain, &err).valid) {
        bench->shown = plain;
        bench->refused = false;
    }
    gears_say(bench, "%s", bench->refused ? err.message : "");
    return !bench->refused;
}

/* Moves the gears that have been refitted by as little as keeps their centres on the board. */
static bool bring_onto_board(qn_cog *cogs, const qn_cog *before, int32_t count, qn_error *err) {
    const qn_vec2 board = {GEARS_BOARD_WIDTH - GEARS_CELL_MM, GEARS_BOARD_DEPTH - GEARS_CELL_MM};
    qn_vec2 low = {GEARS_CELL_MM, GEARS_CELL_MM};
    qn_vec2 high = board;
    for (int32_t i = 0; i < count; i++) {
        if (qn_cog_distance(&cogs[i], &before[i]) > LEAST_MOVE_MM && !cog_can_be_placed(&cogs[i])) {
            const qn_vec2 at = gears_point_of(cogs[i].pose);
            low = qn_v2(qn_minf(low.x, at.x), qn_minf(low.y, at.y));
            high = qn_v2(qn_maxf(high.x, at.x), qn_maxf(high.y, at.y));
        }
    }
    const qn_vec2 step = {GEARS_CELL_MM - low.x + board.x - high.x,
                          GEARS_CELL_MM - low.y + board.y - high.y};
    for (int32_t i = 0; i < count && (step.x != 0 || step.y != 0); i++) {
        cogs[i].pose.x += step.x;
        cogs[i].pose.y += step.y;
        if (!cog_can_be_placed(&cogs[i])) {
            return qn_fail(err, NULL, 0, "the train would not fit on the board");
        }
    }
    return true;
}

/* Loose gears in mesh make way like the rest. Those that do not fit take no part. */
static bool refit_train(const gears_desk *desk, qn_level *draft, int32_t index,
                        const qn_gear *wanted, qn_error *err) {
    qn_cog before[GEARS_MAX];
    qn_cog after[GEARS_MAX];
    const int32_t count = gather_others(desk, -1, before);
    for (int32_t i = 0; i < count; i++) {
        const bool is_driven =
            before[i].mount == QN_COG_LOOSE && gears_body_at(desk->sim, i)->meshes > 0;
        before[i].mount = is_driven ? QN_COG_PINNED : before[i].mount;
    }
    if (!qn_machine_refit(before, count, index, wanted, after, err) ||
        !bring_onto_board(after, before, count, err)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        cog_set_gear(&draft->placements.items[i], &after[i].gear);
        if (qn_cog_distance(&after[i], &before[i]) > LEAST_MOVE_MM) {
            cog_place_at(&draft->placements.items[i], after[i].pose.x, after[i].pose.y);
        }
    }
    return true;
}

/* Whether a gear has a place that it cannot slide from: it is a planet, or meshes with one. */
static bool is_planetary(const gears_desk *desk, int32_t index) {
    const gears_parts *parts = gears_parts_of(desk->sim);
    for (int32_t i = 0; i < parts->count; i++) {
        if (parts->cogs[i].mount == QN_COG_CARRIED &&
            (i == index || qn_cog_meet(&parts->cogs[i], &parts->cogs[index]) == QN_COGS_MESHED)) {
            return true;
        }
    }
    return false;
}

/* Keeps a gear that has changed shape in mesh. Its train is refitted if it can be; else the gear
 * alone slides to the nearest place where it meshes, unless it would then mesh with nothing. */
static bool stay_in_mesh(const gears_desk *desk, qn_level *draft, int32_t index, qn_cog self,
                         qn_error *err) {
    if (refit_train(desk, draft, index, &self.gear, err)) {
        return true;
    }
    const qn_cog was = gears_parts_of(desk->sim)->cogs[index];
    if (is_planetary(desk, index) || self.gear.module != was.gear.module) {
        return false;
    }
    qn_cog others[GEARS_MAX];
    const int32_t count = gather_others(desk, index, others);
    const double growth = fabs(qn_cog_radius(&self) - qn_cog_radius(&was));
    const double reach = growth + SNAP_MODULES * qn_cog_module(&self);
    if (gears_body_at(desk->sim, index)->parent < 0 &&
        snap(&self, &draft->placements.items[index], others, count, reach)) {
        shift(desk, draft, index, self.pose);
    }
    return true;
}

void gears_change(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    const int32_t index = gears_selection(desk);
    const qn_placement was = *gears_edited_gear(desk);
    if (!accept_shown(bench, &was)) {
        return;
    }
    if (index < 0) {
        bench->template_gear = bench->shown;
        return;
    }
    qn_level *draft = qn_session_draft(desk->session);
    qn_placement *gear = &draft->placements.items[index];
    const gears_body *body = gears_body_at(desk->sim, index);
    memcpy(gear->fields, bench->shown.fields, sizeof gear->fields);
    qn_cog self = cog_from(gear, NULL);
    self.pose = body->motion.pose;
    qn_error err;
    if (gear->fields[GEARS_MOUNT] != was.fields[GEARS_MOUNT]) {
        shift(desk, draft, index, self.pose); /* It is pinned where it has rolled or ridden to. */
    } else if (!cog_same_shape(gear, &was) && body->meshes > 0 &&
               !stay_in_mesh(desk, draft, index, self, &err)) {
        *gear = was;
        bench->refused = true;
        gears_say(bench, "The rest cannot be refitted: %s.", err.message);
        return;
    }
    qn_session_apply(desk->session);
}

void gears_finish_change(const gears_desk *desk) {
    qn_session_end_step(desk->session);
    desk->bench->refused = false;
}

static void add(const gears_desk *desk, const qn_placement *model, qn_pose at) {
    qn_level *draft = qn_session_draft(desk->session);
    if (draft->placements.count >= GEARS_MAX) {
        gears_say(desk->bench, "The board holds at most %d gears.", GEARS_MAX);
        return;
    }
    qn_placement *gear = qn_level_place(draft, 0, qn_cell_at(0, 0, 0));
    memcpy(gear->fields, model->fields, sizeof gear->fields);
    cog_place_at(gear, at.x, at.y);
    gears_select(desk, gear->id);
    commit(desk);
}

void gears_create(const gears_desk *desk) {
    const qn_placement *model = &desk->bench->template_gear;
    const qn_cog self = cog_from(model, NULL);
    qn_cog others[GEARS_MAX];
    int32_t count = gather_others(desk, -1, others);
    add(desk, model,
        cog_find_room(&self, others, count, qn_v3_xy(desk->bench->wanted_orbit.target)));
}

void gears_stack(const gears_desk *desk) {
    int32_t below = gears_selection(desk);
    qn_placement gear = desk->bench->template_gear;
    gear.fields[GEARS_LAYER] = gears_edited_gear(desk)->fields[GEARS_LAYER] + 1;
    gear.fields[GEARS_MOUNT] = QN_COG_STACKED;
    add(desk, &gear, gears_body_at(desk->sim, below)->motion.pose);
}

void gears_keep_positions(const gears_desk *desk) {
    qn_level *draft = qn_session_draft(desk->session);
    for (int32_t i = 0; i < draft->placements.count; i++) {
        const qn_pose now = gears_body_at(desk->sim, i)->motion.pose;
        cog_place_at(&draft->placements.items[i], now.x, now.y);
        const qn_cog *self = &gears_parts_of(desk->sim)->cogs[i];
        if (self->mount == QN_COG_LOOSE || qn_cog_is_rack(self)) {
            cog_turn_to(&draft->placements.items[i], now.angle); /* Its mates set a wheel's. */
        }
    }
    commit(desk);
}

void gears_remove(const gears_desk *desk) {
    if (gears_selection(desk) >= 0) {
        qn_level_remove(qn_session_draft(desk->session), desk->bench->selected);
        commit(desk);
        gears_select(desk, 0);
    }
}

void gears_set_kerf(const gears_desk *desk, double kerf) {
    qn_session_draft(desk->session)->settings.numbers[GEARS_SETTING_KERF] = kerf;
    qn_session_apply(desk->session);
}

void gears_switch_gravity(const gears_desk *desk) {
    double *gravity = &qn_session_draft(desk->session)->settings.numbers[GEARS_SETTING_GRAVITY];
    *gravity = 1 - *gravity;
    commit(desk);
}
