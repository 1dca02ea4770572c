/* Everything that a machine is made of, as solids in their places and as flat pieces to cut. */
#ifndef QUOIN_GEOMETRY_MACHINE_PARTS_H
#define QUOIN_GEOMETRY_MACHINE_PARTS_H

#include "geometry/machine/frame.h"

typedef struct {
    char text[160];
} qn_part_text;

/* What several parts may have in common. It lies as it is best printed, from z = 0 up. */
typedef struct {
    qn_part_text name, description;
    qn_mesh_data mesh;
    int32_t uses;
    uint32_t color;
} qn_part_shape;

typedef struct {
    int32_t shape;
    qn_part_text name;
    qn_mat4 matrix;
    int32_t cog;     /* That it turns with, or -1. */
    int32_t carrier; /* That takes it round, or -1. */
    bool is_gear;
} qn_machine_part;

typedef struct {
    const qn_gear_train *machine;
    qn_frame_plan frame;
    double turns[QN_MACHINE_MAX_COGS]; /* Of each cog, for one of the input. */
    double angle;                      /* Of the input, in radians. */
    qn_vec3 shift;                     /* Brings the whole to where x, y and z are above zero. */
    QN_ARRAY(qn_part_shape) shapes;
    QN_ARRAY(qn_machine_part) parts;
    QN_ARRAY(qn_outline) pieces;
} qn_parts;

/* `out` must be freed whatever the result. */
bool qn_parts_make(const qn_gear_train *machine, double angle, qn_parts *out, qn_error *err);
void qn_parts_free(qn_parts *parts);

/* Lays the pieces out in rows. */
bool qn_parts_sheet(const qn_parts *parts, double width, double kerf, qn_outline *out,
                    qn_error *err);
void qn_parts_list_csv(const qn_parts *parts, qn_buffer *out);
void qn_parts_list_json(const qn_parts *parts, const qn_gearbox *design, qn_buffer *out);

#endif
