/* Puts the machine together when a level starts or is edited: which gears take part, what holds
 * each one, and the turn that sets its teeth between its neighbours'. */
#include "machine.h"

#include <string.h>

static const double SAME_AXLE_MM = 0.5;

typedef struct {
    gears_state *state;
    const qn_level *level;
    qn_cog *cogs;
    bool fresh[GEARS_MAX]; /* Added or changed by this edit. */
    bool in_step[GEARS_MAX];
    const qn_cog_links *links;
    bool opening; /* The level has just been opened. */
} assembly;

static bool takes_part(const assembly *a, int32_t index) {
    return !gears_clashes(&a->state->bodies[index]);
}

/* A machine may have been saved with loose gears at rest in each other's teeth. */
static bool collide(const assembly *a, const qn_cog *first, const qn_cog *second) {
    const bool can_part = first->mount == QN_COG_LOOSE || second->mount == QN_COG_LOOSE;
    return qn_cog_meet(first, second) == QN_COGS_CLASH &&
           !(a->opening && can_part && qn_cog_only_teeth_overlap(first, second));
}

/* A gear that has stayed as it was keeps its place; one that arrives must find room. */
static void find_clashes(assembly *a) {
    gears_body *bodies = a->state->bodies;
    for (int32_t i = 0; i < a->state->count; i++) {
        a->fresh[i] |= (bodies[i].flags & (GEARS_CLASHES | GEARS_SEIZED)) != 0;
        bodies[i].flags = a->fresh[i] ? GEARS_CLASHES : 0;
    }
    for (int32_t i = 0; i < a->state->count; i++) {
        bool fits = a->fresh[i] && a->cogs[i].valid && cog_fits_frame(&a->cogs[i]);
        for (int32_t other = 0; fits && other < a->state->count; other++) {
            fits = !takes_part(a, other) || !collide(a, &a->cogs[i], &a->cogs[other]);
        }
        if (fits) {
            bodies[i].flags = 0;
        }
    }
}

/* Also of a gear that does not fit, so that it is still in its seat when it does again. */
static void find_parents(assembly *a) {
    qn_cog cogs[GEARS_MAX];
    for (int32_t i = 0; i < a->state->count; i++) {
        cogs[i] = a->cogs[i];
        cogs[i].valid = takes_part(a, i);
    }
    for (int32_t i = 0; i < a->state->count; i++) {
        a->state->bodies[i].parent = qn_cog_holder(cogs, a->state->count, i);
    }
}

/* Brings all that meshes with `index` into step with it. Old pairs are left as they run. */
static void spread_phase(assembly *a, int32_t index) {
    a->in_step[index] = true;
    for (int32_t i = 0; i < a->links->count; i++) {
        qn_cog_link link = a->links->items[i];
        int32_t other = link.first == index ? link.second : link.first;
        if ((link.first != index && link.second != index) || a->in_step[other]) {
            continue;
        }
        if (a->fresh[index] || a->fresh[other]) {
            qn_cog_advance(&a->cogs[other], qn_cog_phase_error(&a->cogs[index], &a->cogs[other]));
            a->fresh[other] = true;
        }
        spread_phase(a, other);
    }
}

/* A planet that joins a running set may be a part of a tooth from where it can go in. */
static void seat_planet(assembly *a, int32_t planet) {
    const qn_cog *mates[2];
    int32_t count = 0;
    for (int32_t i = 0; i < a->links->count && count < QN_COUNT(mates); i++) {
        const qn_cog_link link = a->links->items[i];
        const int32_t other = link.first == planet ? link.second : link.first;
        if ((link.first == planet || link.second == planet) && !a->fresh[other]) {
            mates[count++] = &a->cogs[other];
        }
    }
    if (count == QN_COUNT(mates) && qn_cog_distance(mates[0], mates[1]) < SAME_AXLE_MM) {
        qn_cog_seat_between(&a->cogs[planet], mates[0], mates[1]);
    }
}

/* Of two gears that are out of step, the one that comes first here keeps its angle. */
typedef enum { RANK_BOLTED, RANK_CARRIER, RANK_CLOCK_HAND, RANK_OLD, RANK_FRESH, RANK_COUNT } rank;

static rank rank_of(const assembly *a, int32_t index) {
    if (a->cogs[index].mount == QN_COG_LOCKED && qn_cog_is_ring(&a->cogs[index])) {
        return RANK_BOLTED;
    }
    for (int32_t i = 0; i < a->state->count; i++) {
        if (a->state->bodies[i].parent == index && a->cogs[i].mount == QN_COG_CARRIED) {
            return RANK_CARRIER;
        }
    }
    if (a->level->placements.items[index].fields[GEARS_HAND] != GEARS_NO_HAND) {
        return RANK_CLOCK_HAND;
    }
    return a->fresh[index] ? RANK_FRESH : RANK_OLD;
}

static void set_phases(assembly *a) {
    for (int32_t i = 0; i < a->state->count; i++) {
        if (a->fresh[i] && a->cogs[i].mount == QN_COG_CARRIED) {
            seat_planet(a, i);
        }
    }
    for (rank wanted = 0; wanted < RANK_COUNT; wanted++) {
        for (int32_t i = 0; i < a->state->count; i++) {
            if (!a->in_step[i] && rank_of(a, i) == wanted) {
                spread_phase(a, i);
            }
        }
    }
}

static bool is_wheel_on_axle(const qn_cog *self) {
    return self->mount != QN_COG_LOOSE && !qn_cog_is_rack(self);
}

/* A closed circle of gears may leave its last pair out of step. */
static bool seizes(const assembly *a, qn_cog_link link) {
    const qn_cog *first = &a->cogs[link.first];
    const qn_cog *second = &a->cogs[link.second];
    return (a->fresh[link.first] || a->fresh[link.second]) && is_wheel_on_axle(first) &&
           is_wheel_on_axle(second) && qn_cog_out_of_step(first, second);
}

static void find_seizures(assembly *a) {
    for (int32_t i = 0; i < a->links->count; i++) {
        if (seizes(a, a->links->items[i])) {
            gears_mark_train(a->state, a->links->items[i].first, GEARS_SEIZED);
        }
    }
}

static void set_anchors(assembly *a) {
    for (int32_t i = 0; i < a->state->count; i++) {
        gears_body *body = &a->state->bodies[i];
        body->motion.pose = a->cogs[i].pose;
        body->anchor = body->parent < 0
                           ? body->motion.pose
                           : qn_pose_to_local(a->cogs[body->parent].pose, body->motion.pose);
        if (a->fresh[i]) {
            body->before = body->motion.pose;
        }
    }
}

/* Only of the first: a notice replaces the one before, and finding a range that works is slow. */
static void report_invalid(const assembly *a, qn_sim *sim) {
    for (int32_t i = 0; i < a->state->count; i++) {
        if (a->fresh[i] && !a->cogs[i].valid) {
            qn_error err;
            cog_from(&a->level->placements.items[i], &err);
            qn_sim_notice(sim, "Gear %d: %s", i + 1, err.message);
            return;
        }
    }
}

static void assemble(assembly *a, qn_sim *sim) {
    gears_parts *parts = gears_parts_of(sim);
    a->cogs = parts->cogs;
    a->links = &parts->links;
    report_invalid(a, sim);
    find_clashes(a);
    find_parents(a);
    gears_find_links(a->state, parts);
    set_phases(a);
    set_anchors(a);
    gears_work_out_speeds(a->state, a->cogs, a->links);
    find_seizures(a);
}

void gears_start(void *state, qn_sim *sim) {
    assembly a = {.state = state, .level = qn_sim_level(sim), .opening = true};
    memset(state, 0, sizeof(gears_state));
    a.state->count = qn_min(a.level->placements.count, GEARS_MAX);
    for (int32_t i = 0; i < a.state->count; i++) {
        a.state->bodies[i].motion.pose = cog_placed_pose(&a.level->placements.items[i]);
        a.fresh[i] = true;
    }
    assemble(&a, sim);
}

static bool same_place(const qn_placement *a, const qn_placement *b) {
    return a->at.x == b->at.x && a->at.y == b->at.y;
}

static bool same_angle(const qn_placement *a, const qn_placement *b) {
    return a->fields[GEARS_ANGLE] == b->fields[GEARS_ANGLE];
}

/* A gear stays where play has taken it, unless the edit moved or turned it elsewhere: saving only
 * writes down where it is. Returns whether the edit can have changed what it meshes with. */
static bool carry_over(gears_body *body, const qn_placement *was, const qn_placement *now) {
    const qn_pose placed = cog_placed_pose(now);
    qn_placement as_it_lies = *now;
    cog_place_at(&as_it_lies, body->motion.pose.x, body->motion.pose.y);
    cog_turn_to(&as_it_lies, body->motion.pose.angle);
    const bool moved = !same_place(now, was) && !same_place(now, &as_it_lies);
    const bool turned = !same_angle(now, was) && !same_angle(now, &as_it_lies);
    if (moved) {
        body->motion = (qn_motion){{placed.x, placed.y, body->motion.pose.angle},
                                   {.angle = body->motion.velocity.angle}};
    }
    if (turned) {
        body->motion.pose.angle = placed.angle;
    }
    const bool mounted =
        was->fields[GEARS_MOUNT] == QN_COG_LOOSE && now->fields[GEARS_MOUNT] != QN_COG_LOOSE;
    return moved || turned || mounted || !cog_same_shape(was, now) ||
           was->fields[GEARS_LAYER] != now->fields[GEARS_LAYER];
}

static void note_removals(gears_state *state, const gears_state *old, const qn_level *before,
                          const qn_level *level) {
    for (int32_t i = 0; i < old->count; i++) {
        const qn_placement *placement = &before->placements.items[i];
        if (qn_level_find(level, placement->id) < 0) {
            qn_cog removed = cog_from(placement, NULL);
            state->ripple_at = gears_point_of(old->bodies[i].motion.pose);
            state->ripple_radius = (float)qn_cog_radius(&removed);
            state->due_sounds |= QN_BIT(GEARS_SOUND_REMOVE);
        }
    }
}

void gears_edited(void *state, qn_sim *sim, const qn_level *before) {
    assembly a = {.state = state, .level = qn_sim_level(sim)};
    const gears_state old = *a.state;
    memset(a.state->bodies, 0, sizeof a.state->bodies);
    a.state->count = qn_min(a.level->placements.count, GEARS_MAX);
    for (int32_t i = 0; i < a.state->count; i++) {
        const qn_placement *now = &a.level->placements.items[i];
        int32_t was = qn_level_find(before, now->id);
        if (was >= 0 && was < old.count) {
            a.state->bodies[i] = old.bodies[was];
            a.fresh[i] = carry_over(&a.state->bodies[i], &before->placements.items[was], now);
        } else {
            a.state->bodies[i].motion.pose = cog_placed_pose(now);
            a.fresh[i] = true;
            a.state->due_sounds |= QN_BIT(GEARS_SOUND_PLACE);
        }
    }
    note_removals(a.state, &old, before, a.level);
    assemble(&a, sim);
    if (a.state->meshes > old.meshes) {
        a.state->due_sounds |= QN_BIT(GEARS_SOUND_MESH);
    }
}
