/* The 3D programs. Waiting for one stalls a frame, so play does that only for a general one when a
 * game's material first shows.
 *
 * Four general programs, which read most switches from a uniform, can draw anything and are started
 * with the renderer. What its first frames show gets lean programs, with every switch constant.
 * What shows later is drawn by a general one. If frames are slow, the driver makes its lean one in
 * the background. Even that costs a frame some milliseconds, so a quick GPU goes without. */
#ifndef QUOIN_RENDER_GL_PROGRAMS_H
#define QUOIN_RENDER_GL_PROGRAMS_H

#include "render/gl/health.h"
#include "render/gl/link.h"

#include <quoin/scene.h>

/* Texture units, and the bindings of the uniform blocks. */
enum {
    QN_UNIT_ALBEDO,
    QN_UNIT_NORMAL,
    QN_UNIT_METAL,
    QN_UNIT_EMISSION,
    QN_UNIT_TABLE, /* The lights of each tile of a view, or the cells of mosaics. */
    QN_UNIT_MIRRORED,
    QN_UNIT_SHADOWS,
    QN_UNIT_COOKIES = QN_UNIT_SHADOWS + QN_MAX_SHADOWS,
};
enum { QN_BLOCK_VIEW, QN_BLOCK_LIGHTS, QN_BLOCK_MAPS, QN_BLOCK_JOINTS, QN_BLOCK_COUNT };

/* Nobody is playing yet, so these frames may wait for programs of their own. */
enum { QN_GL_EARLY_FRAMES = 3 };

/* The shaders' switches, with their names there. A general program leaves the first kind open. */
/* clang-format off */
#define QN_GL_OPEN_SWITCHES(X) \
    X(albedo_map, ALBEDO_MAP, bool) \
    X(normal_map, NORMAL_MAP, bool) \
    X(metal_map, METAL_MAP, bool) \
    X(emission_map, EMISSION_MAP, bool) \
    X(target_maps, TARGET_MAPS, int) \
    X(specular, SPECULAR, bool) \
    X(mirrors, MIRRORS, bool) \
    X(emission, EMISSION, bool) \
    X(fog, FOG, int) \
    X(blended, BLENDED, bool) \
    X(additive, ADDITIVE, bool) \
    X(instanced, INSTANCED, bool) \
    X(skinned, SKINNED, bool) \
    X(laid_out, LAID_OUT, bool) \
    X(reverse_back, REVERSE_BACK, bool) \
    X(colors, COLORS, bool) \
    X(baked, BAKED, bool) \
    X(vertex_lit, VERTEX_LIT, bool) \
    X(ambient_varies, AMBIENT_VARIES, bool) \
    X(suns, SUNS, int)
#define QN_GL_FIXED_SWITCHES(X) \
    X(general, GENERAL, int) \
    X(cutout, CUTOUT, int) \
    X(material, MATERIAL, int) \
    X(pixel_lit, PIXEL_LIT, int) \
    X(flat_mesh, FLAT_MESH, int) \
    X(even_tint, EVEN_TINT, int) \
    X(few_lights, FEW_LIGHTS, int) \
    X(many_lights, MANY_LIGHTS, int) \
    X(shadows, SHADOWS, int) \
    X(shadow_faces, SHADOW_FACES, int) \
    X(cookies, COOKIES, int)
/* clang-format on */

/* The open switches come first, as the array that a general program reads. */
typedef struct {
#define QN_GL_FIELD(field, name, type) GLint field;
    QN_GL_OPEN_SWITCHES(QN_GL_FIELD)
    QN_GL_FIXED_SWITCHES(QN_GL_FIELD)
#undef QN_GL_FIELD
} qn_gl_features;

typedef struct {
    qn_gl_features features;
    qn_gl_link link; /* Its program is 0 if the driver refused it. */
    GLint switches, color, tiling, normal_strength, emission, finish, few_lights, draw_lights;
    GLint layouts;
} qn_gl_program;

typedef struct {
    QN_ARRAY(qn_gl_program) list;
    QN_ARRAY(const char *) materials; /* The GLSL of each `material` from 1 on. */
    qn_gl_health *health;             /* Told of a refusal. */
    int32_t frames;                   /* Drawn so far, until it has counted the early ones. */
    double last_frame;                /* When it ended, in seconds. */
    int32_t slow_frames;              /* Less the quick ones since. */
    bool wants_speed, can_poll;
    int32_t in_background; /* The index of the one that is being made there, or 0. */
} qn_gl_programs;

void qn_gl_programs_start(qn_gl_programs *programs, qn_gl_health *health);
/* Takes up a program that the driver has finished meanwhile. */
void qn_gl_programs_end_frame(qn_gl_programs *programs);
void qn_gl_programs_free(qn_gl_programs *programs);
/* The `material` switch for a shader's GLSL, which must last. */
GLint qn_gl_material_number(qn_gl_programs *programs, const char *glsl);
/* Starts the general program for a lit surface with that shader, and does not wait for it. */
void qn_gl_programs_start_material(qn_gl_programs *programs, const char *glsl, bool cutout);
/* The index of a program that can draw `features`. It may change the program in use. */
int32_t qn_gl_program_for(qn_gl_programs *programs, const qn_gl_features *features);
/* Tells the program in use, if it is a general one, what to draw. */
void qn_gl_set_switches(const qn_gl_program *program, const qn_gl_features *features);

#endif
