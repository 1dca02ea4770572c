/* A cog is a placed gear with its sizes worked out, and these are the rules of how two meet. */
#ifndef GEARS_COG_H
#define GEARS_COG_H

#include "gears.h"

#include <quoin/gear.h>
#include <quoin/rigid.h>

static const double COG_TURN = 6.283185307179586; /* Radians. */

typedef struct {
    qn_gear gear;
    qn_gear_sizes sizes;
    qn_pose pose;
    int32_t layer;
    gears_mount mount;
    gears_hand hand;
    float rpm;  /* Of its motor. */
    bool valid; /* Its values make a gear. */
} cog;

static inline qn_vec2 gears_point_of(qn_pose pose) {
    return qn_v2((float)pose.x, (float)pose.y);
}

/* cog.c */

qn_gear cog_gear(const qn_placement *placement);
qn_pose cog_placed_pose(const qn_placement *placement);
/* Moves a placement to a point of the board, or to the nearest one on it. */
void cog_place_at(qn_placement *placement, double x, double y);
void cog_turn_to(qn_placement *placement, double angle);
cog cog_from(const qn_placement *placement, qn_error *err);
/* Takes from `placement` all that leaves its shape and pose alone. */
void cog_mount_as(cog *self, const qn_placement *placement);
bool cog_same_shape(const qn_placement *a, const qn_placement *b);

bool cog_is_rack(const cog *self);
bool cog_is_ring(const cog *self);
/* A rack cannot have one. */
bool cog_has_motor(const cog *self);
double cog_radius(const cog *self);
double cog_half_length(const cog *rack);
/* Between centres. */
double cog_distance(const cog *a, const cog *b);
/* The size of a tooth: the module, or what stands for it in a straight gear. */
double cog_module(const cog *self);
/* How far a helix has turned or slid its top face from its underside. */
qn_pose cog_twist(const cog *self);
/* Whether its outline, with any bore and windows filled in, covers a point. */
bool cog_covers(const cog *self, double x, double y, double margin);
/* From its outermost point to the nearest edge of the board. Negative if it hangs over. */
double cog_room_to_edge(const cog *self);
/* Whether cog_place_at would leave its centre where it is. */
bool cog_can_be_placed(const cog *self);
/* False for a gear that the board's frame may have to stop, but which has no room inside it. */
bool cog_fits_frame(const cog *self);

/* meet.c */

/* How far apart two cogs run, between centres or from a rack's middle line; 0 if they cannot. */
double cog_meshing_distance(const cog *a, const cog *b);

typedef enum { COGS_APART, COGS_MESHED, COGS_CLASH } cog_contact;

cog_contact cog_meet(const cog *a, const cog *b);
/* Whether neither of two that clash reaches past the roots of the other's teeth. */
bool cog_only_teeth_overlap(const cog *a, const cog *b);
/* The gear of `cogs[index]`, with its tips shortened as far as those that it meshes with need. */
qn_gear cog_fitted_gear(const cog *cogs, int32_t count, int32_t index);
/* By how many teeth, from -0.5 to 0.5, `moved` must advance to put its teeth in `kept`'s gaps. */
double cog_phase_error(const cog *kept, const cog *moved);
/* Turns a wheel counter-clockwise, or slides a rack toward its -x, by so many teeth. */
void cog_advance(cog *self, double teeth);
/* Takes a planet round a sun, to the nearest place where its teeth suit both that and the ring.
 * Does nothing unless `a` and `b` are those two, in either order. */
void cog_seat_between(cog *planet, const cog *a, const cog *b);

/* snap.c */

/* Moves `self` to where it meshes with one or two of `others`, or shares an axle with one on
 * another layer, if that is within `reach`. Returns the index of that other, or -1. */
int32_t cog_snap(cog *self, const cog *others, int32_t count, double reach);
/* A free place near `wanted`, in mesh with one of `others` if that is not much farther. */
qn_pose cog_find_room(const cog *self, const cog *others, int32_t count, qn_vec2 wanted);

#endif
