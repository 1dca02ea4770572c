/* quoin/gear.h: gears as solids, outlines and colliders, and the figures of a meshing pair.
 *
 *     qn_gear gear = qn_gear_default();
 *     gear.teeth = 36;
 *     bool saved = qn_gear_export(&gear, "wheel.stl", &err);
 *
 * Lengths are in millimetres and angles in degrees, as on a drawing. A gear lies around the origin
 * from z = 0 up to its thickness, with a tooth on the +y axis at z = 0. A rack lies along x,
 * centred on the origin, with its teeth toward +y. The results are the same on every machine. */
#ifndef QUOIN_GEAR_H
#define QUOIN_GEAR_H

#include <quoin/mesh.h>
#include <quoin/outline.h>

QN_BEGIN_DECLS

enum { QN_GEAR_MAX_TEETH = 2000 };

typedef enum {
    QN_GEAR_EXTERNAL, /* Involute teeth, with the root that a cutting rack leaves. */
    QN_GEAR_INTERNAL, /* A ring with involute teeth on its inside. */
    QN_GEAR_RACK,
    QN_GEAR_STRAIGHT, /* Four-cornered teeth on a polygon. */
} qn_gear_kind;

typedef enum { QN_BORE_ROUND, QN_BORE_FLAT, QN_BORE_KEYED } qn_bore_shape;

/* Zero is a real value for most of these, so start from qn_gear_default. A kind of gear ignores
 * the fields that it has no use for. */
typedef struct {
    qn_gear_kind kind;
    int32_t teeth;
    double thickness;

    /* Involute gears and racks. With a helix, the first three are those across the tooth. */
    double module;
    double pressure_angle;
    double shift;      /* Modules by which the profile is moved outward. */
    double backlash;   /* How much thinner each tooth is, along the pitch circle. */
    double clearance;  /* Modules between the root and a mate's tip. */
    double fillet;     /* The radius of the cutting rack's corners in modules, as far as it fits. */
    double shortening; /* Modules taken off the tips. */
    double helix;      /* Positive is right-handed. */
    bool herringbone;  /* The helix turns back half way up. */
    double rim;        /* Material behind the roots of a ring or rack. Zero: 2.5 modules. */

    /* Straight gears. */
    double body_radius;
    double tooth_height; /* From the middle of the tooth's base. */
    double tooth_width;  /* At the tip. */
    double gap;          /* Between the bases of two teeth. */

    /* External and straight gears. */
    double bore; /* A diameter. Zero: no hole. */
    qn_bore_shape bore_shape;
    double notch_depth; /* Of the flat or the keyway, at +y. Zero: a tenth of the bore. */
    double key_width;   /* Zero: a quarter of the bore. */
    int32_t spokes;     /* Zero for a full disc, or 3 to 12. */

    double tolerance; /* How far a straight edge may stray from the true curve, in modules. */
} qn_gear;

/* An external gear of 20 teeth, module 2, 20 degrees, 8 thick, with the standard (ISO 53 A) rack.
 * Its straight-gear fields are those of the first preset. */
qn_gear qn_gear_default(void);

enum { QN_GEAR_STRAIGHT_PRESETS = 2 };
qn_gear qn_gear_straight_preset(int32_t index);

/* For a rack, each diameter is instead twice that line's height above y = 0. A straight gear has
 * no base circle, and its pitch circle lies half way up its teeth. */
typedef struct {
    double pitch_diameter, base_diameter, tip_diameter, root_diameter;
    double outer_diameter; /* Of the smallest circle round the origin that holds it all. */
    double back_height;    /* Of a rack's underside. */
    double pitch;          /* From one tooth to the next, along the pitch circle. */
    bool undercut;
    int32_t tooth_points; /* On the teeth of its solid: a measure of what that costs. */
} qn_gear_sizes;

/* Each call below refuses values that make no gear. The message names a parameter and the range
 * of it that would work. */

/* `out` may be NULL, to check the values only. */
bool qn_gear_measure(const qn_gear *gear, qn_gear_sizes *out, qn_error *err);
/* Replaces `out` with one closed solid that faces outward. Its uv are millimetres. Its first
 * vertices are those of the top face, in the order of the outline's points. */
bool qn_gear_mesh(const qn_gear *gear, qn_mesh_data *out, qn_error *err);
/* Replaces `out` with the section at z = 0. The teeth are its first loop, and every loop runs
 * counter-clockwise. */
bool qn_gear_outline(const qn_gear *gear, qn_outline *out, qn_error *err);
/* Replaces `out` with convex, counter-clockwise loops that tile that section, with any bore and
 * the windows between spokes filled in. */
bool qn_gear_pieces(const qn_gear *gear, qn_outline *out, qn_error *err);
/* Saves the solid or the outline, in a format of quoin/export.h. */
bool qn_gear_export(const qn_gear *gear, const char *path, qn_error *err);

typedef struct {
    int32_t teeth;
    double length;
    bool on_flanks; /* Else the jaws would miss the involutes, and read something else. */
} qn_gear_span;

/* What callipers read across `teeth` teeth of an external gear, or that many gaps of an internal
 * one. Zero picks the number that puts the jaws half way up the flanks. */
bool qn_gear_measure_span(const qn_gear *gear, int32_t teeth, qn_gear_span *out, qn_error *err);

typedef struct {
    double centre_distance; /* For a rack, from its line y = 0. */
    double working_pressure_angle;
    double contact_ratio; /* Teeth in contact, on average, in one section, from the tip circles. */
    double usable_contact_ratio; /* The same, less the flank that undercut has taken. */
    double overlap_ratio;        /* What a helix adds to both. */
} qn_gear_pair;

/* Works out how `gear` runs with the external gear `mate`, and raises the `shortening` of both as
 * far as the pair needs. They must have the same module, pressure angle and size of helix. */
bool qn_gear_match(qn_gear *gear, qn_gear *mate, qn_gear_pair *out, qn_error *err);

QN_END_DECLS
#endif
