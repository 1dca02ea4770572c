/* For the files that make a machine's parts. */
#ifndef QUOIN_GEOMETRY_MACHINE_DRAFT_H
#define QUOIN_GEOMETRY_MACHINE_DRAFT_H

#include "geometry/machine/parts.h"

#include <quoin/number.h>

/* How far a rod stands out of a plate for a coupling or a crank. */
static const double DRIVEN_END = 15;

/* A part as it lies in the machine, before it is turned over for printing. */
typedef struct {
    qn_part_shape shape;
    bool prints_upside_down;
    qn_pose pose;
    double z;
    int32_t cog, carrier;
    bool is_gear;
} draft;

qn_part_text qn_part_text_of(const char *format, ...) QN_PRINTF(1, 2);
/* Takes over the draft's mesh. */
void qn_parts_add(qn_parts *parts, draft part);
/* An empty outline, to be cut from a sheet. */
qn_outline *qn_parts_add_piece(qn_parts *parts);
/* The first loop is its edge, and the others are holes. */
void qn_part_raise(const qn_outline *outline, double height, qn_mesh_data *out);
void qn_parts_add_shaft(qn_parts *parts, const qn_shaft *shaft);

static inline qn_number_text mm(double length) {
    return qn_number_format_rounded(length, 2);
}

#endif
