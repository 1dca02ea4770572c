/* What holds a machine together: two plates, and the shafts between them. */
#ifndef QUOIN_GEOMETRY_MACHINE_FRAME_H
#define QUOIN_GEOMETRY_MACHINE_FRAME_H

#include "geometry/machine/machine.h"

typedef enum {
    QN_SHAFT_AXLE,
    QN_SHAFT_PIN,  /* In a carrier. */
    QN_SHAFT_BOLT, /* Through locked rings, or alone as a post between the plates. */
} qn_shaft_kind;

/* A line square to the plates, along which there are rods and spacers. */
typedef struct {
    qn_shaft_kind kind;
    double x, y;
    double rod;   /* The width of its rods, across any flats... */
    double reach; /* ...and the diameter that holds them. */
    int32_t carrier;
    int32_t cogs[QN_MACHINE_LAYERS]; /* What it passes through on each layer, or -1. */
    /* A cog that is in its way below or among its own, and one above them; or -1. */
    int32_t blocked_below, blocked_among, blocked_above;
} qn_shaft;

typedef struct {
    QN_ARRAY(qn_shaft) shafts;
    double heights[QN_MACHINE_LAYERS + 1]; /* Of the layers, above the bottom plate's underside. */
    double plate_thickness;
    qn_outline plate; /* The edge of both. */
    qn_rect bounds;   /* Of the plates and all the cogs. */
} qn_frame_plan;

qn_frame_plan qn_machine_plan_frame(const qn_gear_train *machine);
void qn_frame_plan_free(qn_frame_plan *frame);

/* "axle", "pin" or "bolt". */
const char *qn_shaft_name(const qn_shaft *shaft);
/* Whether a shaft goes into the bottom plate, or the top one. */
bool qn_shaft_reaches(const qn_shaft *shaft, bool top);
/* The same, unless its hole would break into an earlier one, as only in a machine with flaws. */
bool qn_shaft_has_hole(const qn_frame_plan *frame, int32_t index, bool top);
/* Appends a circle, counter-clockwise, in steps that are fine enough to print. */
void qn_machine_add_circle(qn_outline *out, double x, double y, double radius);

#endif
