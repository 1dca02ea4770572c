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

enum { QN_GEAR_MAX_TEETH = 2000, QN_GEAR_MAX_HOLES = 16 };

typedef enum {
    QN_GEAR_EXTERNAL, /* Involute teeth, with the root that a cutting rack leaves. */
    QN_GEAR_INTERNAL, /* A ring with involute teeth on its inside. */
    QN_GEAR_RACK,
    QN_GEAR_STRAIGHT, /* Four-cornered teeth on a polygon. */
    QN_GEAR_CYCLOID,  /* A clock's wheel, or its pinion if the mate has more teeth. */
    QN_GEAR_DISC,     /* No teeth, out to `body_radius`: a carrier of planets, or a flange. */
    /* The kinds from here on are not flat, so they have a solid but no outline. */
    QN_GEAR_BEVEL, /* Straight, with spherical involutes. `thickness` is the face width. */
    QN_GEAR_WORM,  /* `teeth` is its starts, `module` the axial one and `thickness` its length. */
    QN_GEAR_WORM_WHEEL, /* Throated, as its worm would cut it. */
    QN_GEAR_KIND_COUNT
} qn_gear_kind;

typedef enum { QN_BORE_ROUND, QN_BORE_FLAT, QN_BORE_KEYED, QN_BORE_HEX } qn_bore_shape;

typedef struct {
    double x, y, diameter;
} qn_gear_hole;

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

    /* All but rings and racks. */
    double bore; /* A diameter, or across the flats of a hexagon. Zero: no hole. */
    qn_bore_shape bore_shape;
    double notch_depth; /* Of the flat or the keyway, at +y. Zero: a tenth of the bore. */
    double key_width;   /* Zero: a quarter of the bore. */
    int32_t spokes;     /* Zero for a full disc, or 3 to 12. */

    double tolerance; /* How far a straight edge may stray from the true curve, in modules. */

    /* Cycloidal, bevel and worm gears are shaped to suit one mate. */
    int32_t mate_teeth;
    double shaft_angle;   /* Between the axes of two bevel gears. */
    double worm_diameter; /* The worm's pitch diameter. Zero: 10 modules. */
    bool left_handed;     /* A worm and its wheel have the same hand. */

    /* A hub stands on the top face, or under a bevel gear. Spokes start outside its diameter. */
    double hub_diameter, hub_length;
    double set_screw;        /* The diameter of a hole through the hub, onto the bore's flat. */
    double bearing_diameter; /* A seat that widens the bore from the underside... */
    double bearing_depth;    /* ...this far. Zero: right through. */
    double chamfer;          /* Of the tips and the bore, at both ends. */

    int32_t bolts;        /* Evenly spaced holes, the first on +y. */
    double bolt_circle;   /* A diameter. Zero: half way across the rim or the web. */
    double bolt_diameter; /* Zero: 3. */
    int32_t hole_count;   /* Further holes, anywhere. */
    qn_gear_hole holes[QN_GEAR_MAX_HOLES];

    double hole_allowance; /* Added to the width of every hole, since printers make them small. */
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
    double length;        /* Along the axis, with the hub. */
    double least_wall;    /* Beside a hole or behind a rim's roots. INFINITY if there is none. */

    double centre_distance;  /* From a cycloidal or worm gear to its mate. */
    double lead, lead_angle; /* Of the worm. A worm wheel's tip diameter is its throat's. */
    /* A bevel gear's diameters are those of the large end. Its apex lies on +z. */
    double pitch_angle, tip_angle, root_angle, cone_distance, apex_height;
} qn_gear_sizes;

/* Each call below refuses values that make no gear. The message names a parameter and the range
 * of it that would work. */

/* `out` may be NULL, to check the values only. */
bool qn_gear_measure(const qn_gear *gear, qn_gear_sizes *out, qn_error *err);
/* Replaces `out` with one closed solid that faces outward. Its uv are millimetres. With no
 * hub, seat or chamfer, a flat gear's first vertices are its top face, in the outline's order. */
bool qn_gear_mesh(const qn_gear *gear, qn_mesh_data *out, qn_error *err);
/* Replaces `out` with the section at z = 0, with no chamfer. The teeth are its first loop, and
 * every loop runs counter-clockwise. */
bool qn_gear_outline(const qn_gear *gear, qn_outline *out, qn_error *err);
/* Replaces `out` with convex, counter-clockwise loops that tile that section, with any bore and
 * the windows between spokes filled in. */
bool qn_gear_pieces(const qn_gear *gear, qn_outline *out, qn_error *err);
/* Saves the solid or the outline, in a format of quoin/export.h. */
bool qn_gear_export(const qn_gear *gear, const char *path, qn_error *err);
/* Saves the outline for a cutter whose cut is `kerf` wide: edges move out by half of that. */
bool qn_gear_export_for_cutter(const qn_gear *gear, double kerf, const char *path, qn_error *err);

/* One gear of a compound. */
typedef struct {
    qn_gear gear;
    double z;     /* Of its underside: at least 0.01 above the top face of the tier before. */
    double angle; /* How far it is turned, counter-clockwise. */
    /* What joins it to the tier before: a round neck of at most this diameter. Zero: the smaller
     * gear's teeth run on to the larger's face, or if they cannot, the widest neck that fits. */
    double neck;
} qn_gear_tier;

/* Replaces `out` with flat wheels on one axis as one solid. It has the first tier's bore and seat,
 * not turned, and the last tier's hub. */
bool qn_gear_compound_mesh(const qn_gear_tier *tiers, int32_t count, qn_mesh_data *out,
                           qn_error *err);

/* The module that gives `gear` that tip diameter, which is a ring's inner one. Zero for a rack, a
 * worm and any gear that has no module. */
double qn_gear_module_for_tip(const qn_gear *gear, double tip_diameter);

/* A size of tooth that cutters are made in (ISO 54 and the usual diametral pitches). */
typedef struct {
    double module;
    double diametral_pitch; /* Teeth per inch of diameter. Zero if the size is a metric one. */
} qn_gear_standard;

qn_gear_standard qn_gear_nearest_standard(double module);

typedef struct {
    int32_t teeth;
    double length;
    bool on_flanks; /* Else the jaws would miss the involutes or the face, and misread. */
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

/* Works out how an involute `gear` runs with the external gear `mate`, and raises the `shortening`
 * of both as far as the pair needs. They must share module, pressure angle and size of helix. */
bool qn_gear_match(qn_gear *gear, qn_gear *mate, qn_gear_pair *out, qn_error *err);

QN_END_DECLS
#endif
