/* Compiles shaders, and keeps one 3D program for each combination of features in use. */
#ifndef QUOIN_RENDER_GL_PROGRAMS_H
#define QUOIN_RENDER_GL_PROGRAMS_H

#include <quoin/memory.h>

#include "platform/gl.h"

/* Texture units, and the bindings of the uniform blocks. */
enum {
    QN_UNIT_ALBEDO,
    QN_UNIT_NORMAL,
    QN_UNIT_METAL,
    QN_UNIT_EMISSION,
    QN_UNIT_TABLE,   /* The lights of each tile of a view, or the cells of mosaics. */
    QN_UNIT_SHADOWS, /* Four of these and of the next. */
    QN_UNIT_COOKIES = QN_UNIT_SHADOWS + 4,
};
enum { QN_BLOCK_VIEW, QN_BLOCK_LIGHTS, QN_BLOCK_MAPS, QN_BLOCK_COUNT };

/* Links a program from `sources`, which ends with NULL and serves both stages. Returns 0 on
 * failure. */
GLuint qn_gl_link(const char *const *sources, qn_error *err);

/* The shader's switches, under the same names in capitals. */
/* clang-format off */
#define QN_GL_SWITCHES(X) \
    X(albedo_map, ALBEDO_MAP) \
    X(normal_map, NORMAL_MAP) \
    X(metal_map, METAL_MAP) \
    X(emission_map, EMISSION_MAP) \
    X(specular, SPECULAR) \
    X(emission, EMISSION) \
    X(fog, FOG) \
    X(cutout, CUTOUT) \
    X(blended, BLENDED) \
    X(additive, ADDITIVE) \
    X(instanced, INSTANCED) \
    X(colors, COLORS) \
    X(baked, BAKED) \
    X(flat_mesh, FLAT_MESH) \
    X(even_tint, EVEN_TINT) \
    X(vertex_lit, VERTEX_LIT) \
    X(pixel_lit, PIXEL_LIT) \
    X(ambient_varies, AMBIENT_VARIES) \
    X(suns, SUNS) \
    X(few_lights, FEW_LIGHTS) \
    X(many_lights, MANY_LIGHTS) \
    X(shadows, SHADOWS) \
    X(cookies, COOKIES)
/* clang-format on */

typedef struct {
#define QN_GL_FIELD(field, name) uint8_t field;
    QN_GL_SWITCHES(QN_GL_FIELD)
#undef QN_GL_FIELD
} qn_gl_features;

typedef struct {
    qn_gl_features features;
    GLuint name; /* 0 if the driver refused it. */
    GLint color, tiling, normal_strength, emission, finish, few_lights, draw_lights;
} qn_gl_program;

typedef QN_ARRAY(qn_gl_program) qn_gl_programs;

/* The index of the program for `features`. Compiling one changes the program in use. */
int32_t qn_gl_program_for(qn_gl_programs *programs, const qn_gl_features *features);
void qn_gl_programs_free(qn_gl_programs *programs);

#endif
