/* Offsets of outlines, by GEOS. It is large and few programs need it, so it is loaded on first use,
 * and the few calls of its stable C interface that are needed are declared here. core/late.h
 * would need its headers, and on Windows would link it. */
#include "core/os.h"
#include "geometry/outline.h"

#include <quoin/outline.h>

#include <string.h>

#if defined(_WIN32)
#define GEOS_LIBRARY "libgeos_c.dll"
#elif defined(__APPLE__)
#define GEOS_LIBRARY "libgeos_c.1.dylib"
#else
#define GEOS_LIBRARY "libgeos_c.so.1"
#endif

typedef struct geos_context geos_context;
typedef struct geos_points geos_points;
typedef struct geos_shape geos_shape;

typedef struct {
    geos_context *(*start)(void);
    void (*finish)(geos_context *);
    geos_points *(*make_points)(geos_context *, unsigned count, unsigned dimensions);
    int (*set_point)(geos_context *, geos_points *, unsigned index, double x, double y);
    geos_shape *(*make_ring)(geos_context *, geos_points *);
    geos_shape *(*make_polygon)(geos_context *, geos_shape *ring, geos_shape **holes, unsigned);
    geos_shape *(*buffer)(geos_context *, const geos_shape *, double, int steps_in_a_quarter);
    int (*count_pieces)(geos_context *, const geos_shape *);
    const geos_shape *(*piece)(geos_context *, const geos_shape *, int index);
    const geos_shape *(*outer_ring)(geos_context *, const geos_shape *);
    const geos_points *(*points_of)(geos_context *, const geos_shape *);
    int (*count_points)(geos_context *, const geos_points *, unsigned *count);
    int (*get_point)(geos_context *, const geos_points *, unsigned index, double *x, double *y);
    void (*destroy)(geos_context *, geos_shape *);
} geos_calls;

static const char *const NAMES[] = {
    "GEOS_init_r",
    "GEOS_finish_r",
    "GEOSCoordSeq_create_r",
    "GEOSCoordSeq_setXY_r",
    "GEOSGeom_createLinearRing_r",
    "GEOSGeom_createPolygon_r",
    "GEOSBuffer_r",
    "GEOSGetNumGeometries_r",
    "GEOSGetGeometryN_r",
    "GEOSGetExteriorRing_r",
    "GEOSGeom_getCoordSeq_r",
    "GEOSCoordSeq_getSize_r",
    "GEOSCoordSeq_getXY_r",
    "GEOSGeom_destroy_r",
};

static bool load_geos(geos_calls *geos, qn_error *err) {
    qn_os_function *functions[QN_COUNT(NAMES)];
    _Static_assert(sizeof functions == sizeof *geos, "a name for each call");
    void *library = qn_os_open_library(GEOS_LIBRARY, NULL);
    for (int32_t i = 0; i < QN_COUNT(NAMES); i++) {
        functions[i] = library ? qn_os_find_function(library, NAMES[i], NULL) : NULL;
        if (!functions[i]) {
            qn_fail(err, NULL, 0,
                    "a kerf needs the library GEOS 3.8 or later, " GEOS_LIBRARY
                    " (libgeos-c1v5 on Debian)");
            return false;
        }
    }
    memcpy(geos, functions, sizeof *geos);
    return true;
}

/* GEOS gives outer rings clockwise, with the first point again at the end. */
static bool add_ring(const geos_calls *geos, geos_context *context, const geos_shape *polygon,
                     qn_outline *out) {
    const geos_points *points = geos->points_of(context, geos->outer_ring(context, polygon));
    unsigned count = 0;
    if (!points || !geos->count_points(context, points, &count) || count < 4) {
        return false;
    }
    for (unsigned i = count - 1; i > 0; i--) {
        double x = 0;
        double y = 0;
        geos->get_point(context, points, i, &x, &y);
        qn_outline_add(out, qn_v2((float)x, (float)y));
    }
    qn_outline_close(out);
    return true;
}

/* Adds the edge of the inside of `loop`, once that has grown by `distance`. */
static bool add_grown_loop(const geos_calls *geos, geos_context *context, qn_loop loop,
                           double distance, qn_outline *out) {
    enum { STEPS_IN_A_QUARTER = 8 };
    geos_points *points = geos->make_points(context, (unsigned)loop.count + 1, 2);
    for (int32_t i = 0; i <= loop.count; i++) {
        const qn_vec2 point = loop.points[i % loop.count];
        geos->set_point(context, points, (unsigned)i, point.x, point.y);
    }
    geos_shape *ring = geos->make_ring(context, points);
    geos_shape *polygon = ring ? geos->make_polygon(context, ring, NULL, 0) : NULL;
    geos_shape *grown =
        polygon ? geos->buffer(context, polygon, distance, STEPS_IN_A_QUARTER) : NULL;
    const int pieces = grown ? geos->count_pieces(context, grown) : 0;
    bool added = pieces > 0;
    for (int i = 0; added && i < pieces; i++) {
        added = add_ring(geos, context, geos->piece(context, grown, i), out);
    }
    geos->destroy(context, grown);
    geos->destroy(context, polygon);
    return added;
}

static bool is_hole(const qn_outline *outline, int32_t index) {
    const qn_vec2 point = qn_outline_loop(outline, index).points[0];
    bool inside = false;
    for (int32_t other = 0; other < outline->ends.count; other++) {
        inside ^= other != index && qn_loop_contains(qn_outline_loop(outline, other), point);
    }
    return inside;
}

bool qn_outline_grow(const qn_outline *outline, double distance, qn_outline *out, qn_error *err) {
    geos_calls geos;
    if (!load_geos(&geos, err)) {
        return false;
    }
    geos_context *context = geos.start();
    qn_outline grown = {0};
    bool whole = true;
    for (int32_t i = 0; whole && i < outline->ends.count; i++) {
        const qn_loop loop = qn_outline_loop(outline, i);
        whole =
            loop.count >= 3 && add_grown_loop(&geos, context, loop,
                                              is_hole(outline, i) ? -distance : distance, &grown);
    }
    geos.finish(context);
    if (!whole) {
        qn_outline_free(&grown);
        return qn_fail(err, NULL, 0, "a cut %g wide is wider than one of the holes", 2 * distance);
    }
    qn_outline_free(out);
    *out = grown;
    return true;
}
