/* The level's placements as the engine's cogs, and their places on the board. */
#ifndef GEARS_COG_H
#define GEARS_COG_H

#include "gears.h"

static const double COG_TURN = 6.283185307179586; /* Radians. */

static inline qn_vec2 gears_point_of(qn_pose pose) {
    return qn_v2((float)pose.x, (float)pose.y);
}

/* cog.c */

/* A field as it was typed: 0.2, and not the float that is nearest to that. */
double cog_typed_value(float field);
qn_gear cog_gear(const qn_placement *placement);
/* Sets the fields that decide its shape. */
void cog_set_gear(qn_placement *placement, const qn_gear *gear);
qn_pose cog_placed_pose(const qn_placement *placement);
/* Moves a placement to a point of the board, or to the nearest one on it. */
void cog_place_at(qn_placement *placement, double x, double y);
void cog_turn_to(qn_placement *placement, double angle);
qn_cog cog_from(const qn_placement *placement, qn_error *err);
/* Takes from `placement` all that leaves its shape and pose alone. */
void cog_mount_as(qn_cog *self, const qn_placement *placement);
bool cog_same_shape(const qn_placement *a, const qn_placement *b);

/* How far a helix has turned or slid its top face from its underside. */
qn_pose cog_twist(const qn_cog *self);
/* From its outermost point to the nearest edge of the board. Negative if it hangs over. */
double cog_room_to_edge(const qn_cog *self);
/* Whether cog_place_at would leave its centre where it is. */
bool cog_can_be_placed(const qn_cog *self);
/* False for a gear that the board's frame may have to stop, but which has no room inside it. */
bool cog_fits_frame(const qn_cog *self);

/* snap.c */

/* Moves `self` to where it meshes with one or two of `others`, or shares an axle with one on
 * another layer, if that is within `reach`. Returns the index of that other, or -1. */
int32_t cog_snap(qn_cog *self, const qn_cog *others, int32_t count, double reach);
/* A free place near `wanted`, in mesh with one of `others` if that is not much farther. */
qn_pose cog_find_room(const qn_cog *self, const qn_cog *others, int32_t count, qn_vec2 wanted);

#endif
