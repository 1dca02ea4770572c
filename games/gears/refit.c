/* Makes room in a train for a gear that changes size. The motor stays where it is; from there on,
 * each gear moves as the one before it does, and further by what their mesh has widened. */
#include "machine.h"

static const double SAME_PLACE_MM = 0.01;

typedef struct {
    const gears_state *state;
    const cog *before;
    cog *after;
    bool reached[GEARS_MAX];
} refit;

static bool takes_part(const refit *work, int32_t index) {
    return !gears_clashes(&work->state->bodies[index]);
}

static bool one_rides(const refit *work, int32_t a, int32_t b) {
    return work->state->bodies[a].parent == b || work->state->bodies[b].parent == a;
}

static bool were_meshed(const refit *work, int32_t a, int32_t b) {
    return cog_meet(&work->before[a], &work->before[b]) == COGS_MESHED;
}

/* Where `next` belongs, now that its neighbour `from` has its new place. */
static qn_pose follow(const refit *work, int32_t from, int32_t next) {
    const cog *leader = &work->before[from];
    const cog *follower = &work->before[next];
    double stretch = 1;
    if (!one_rides(work, from, next) && !cog_is_rack(leader) && !cog_is_rack(follower)) {
        stretch = cog_meshing_distance(&work->after[from], &work->after[next]) /
                  cog_meshing_distance(leader, follower);
    }
    return (qn_pose){work->after[from].pose.x + (follower->pose.x - leader->pose.x) * stretch,
                     work->after[from].pose.y + (follower->pose.y - leader->pose.y) * stretch,
                     follower->pose.angle};
}

static void spread(refit *work, int32_t from) {
    work->reached[from] = true;
    for (int32_t next = 0; next < work->state->count; next++) {
        if (!work->reached[next] && takes_part(work, next) &&
            (one_rides(work, from, next) || were_meshed(work, from, next))) {
            work->after[next].pose = follow(work, from, next);
            spread(work, next);
        }
    }
}

/* A closed circle of gears cannot stretch, and two branches may run into each other. */
static bool pair_holds(const refit *work, int32_t a, int32_t b) {
    if (one_rides(work, a, b)) {
        return fabs(cog_distance(&work->after[a], &work->after[b]) -
                    cog_distance(&work->before[a], &work->before[b])) < SAME_PLACE_MM;
    }
    return cog_meet(&work->after[a], &work->after[b]) ==
           cog_meet(&work->before[a], &work->before[b]);
}

static bool all_holds(const refit *work) {
    for (int32_t i = 0; i < work->state->count; i++) {
        if (work->reached[i] && !cog_can_be_placed(&work->after[i])) {
            return false;
        }
        for (int32_t other = 0; other < i && takes_part(work, i); other++) {
            if (takes_part(work, other) && !pair_holds(work, i, other)) {
                return false;
            }
        }
    }
    return true;
}

bool gears_refit(const qn_sim *sim, int32_t index, const cog *resized, cog *out) {
    refit work = {qn_sim_state(sim), gears_parts_of(sim)->cogs, out};
    const gears_body *bodies = work.state->bodies;
    int32_t fixed = index;
    for (int32_t i = 0; i < work.state->count; i++) {
        out[i] = i == index ? *resized : work.before[i];
        if (cog_has_motor(&work.before[i]) && bodies[i].train == bodies[index].train) {
            fixed = i;
        }
    }
    spread(&work, fixed);
    return all_holds(&work);
}
