/* A machine with what follows from its cogs worked out: what holds each, and what is in mesh. */
#ifndef QUOIN_GEOMETRY_MACHINE_H
#define QUOIN_GEOMETRY_MACHINE_H

#include "geometry/gear/plan.h"

#include <quoin/gearbox.h>

static const double SAME_AXIS = 0.05;         /* Centres nearer than this share an axle. */
static const double LAYER_GAP = 2;            /* Between the gears of two layers. */
static const double RUNNING_CLEARANCE = 0.25; /* The least by which a hole is wider than its rod. */
static const double SLEEVE_WALL = 1.2;        /* Of a spacer. */
static const double PASSING_ROOM = 0.3;       /* Between a spacer and a wheel that passes it. */
static const double LEAST_WALL = 0.8;         /* Two lines of a usual nozzle. */

typedef struct {
    qn_cog cogs[QN_MACHINE_MAX_COGS]; /* Loose ones are not valid here. */
    int32_t holders[QN_MACHINE_MAX_COGS];
    int32_t count;
    qn_cog_links links;
} qn_gear_train;

qn_gear_train *qn_machine_create(const qn_cog *cogs, int32_t count);
/* The same with its gears fitted, and their teeth turned into each other's gaps. */
qn_gear_train *qn_machine_create_assembled(const qn_cog *cogs, int32_t count);
void qn_machine_destroy(qn_gear_train *machine);

/* The lowest of the cogs that are stacked into one part with this one. */
int32_t qn_machine_base(const qn_gear_train *machine, int32_t index);
/* The cog that carries that part on a pin, or -1. */
int32_t qn_machine_carrier(const qn_gear_train *machine, int32_t index);

/* qn_gear_match for two cogs in either order. It changes their gears but not their sizes. */
bool qn_cog_match(qn_cog *a, qn_cog *b, qn_gear_pair *pair, qn_error *err);
/* How much looser than their true distance two cogs are set. */
double qn_cog_slack(const qn_cog *a, const qn_cog *b);

/* Gives a carrier that is a disc the size that its pins need, and the locked rings on each axis one
 * outer diameter, so that they share their bolts. */
void qn_machine_fit_planetary_frames(qn_gear_train *machine);

static inline bool is_wheel(const qn_cog *cog) {
    return cog->valid && is_among(&cog->gear, KINDS_FLAT_WHEEL);
}

static inline bool share_axis(const qn_cog *a, const qn_cog *b) {
    return qn_cog_distance(a, b) < SAME_AXIS;
}

/* The rod for a hole is thinner than its name by whatever clearance the allowance leaves out. */
static inline double rod_for(double hole, double allowance) {
    return fmax(hole - fmax(RUNNING_CLEARANCE - allowance, 0), hole / 2);
}

static inline double sleeve_radius(double rod) {
    return (rod + RUNNING_CLEARANCE) / 2 + SLEEVE_WALL;
}

#endif
