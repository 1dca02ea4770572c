/* The GL renderer's state. It keeps to what OpenGL 3.3 core, OpenGL ES 3 and WebGL 2 share. */
#ifndef QUOIN_RENDER_GL_GL_H
#define QUOIN_RENDER_GL_GL_H

#include "core/sort.h"
#include "render/frame.h"
#include "render/gl/figures.h"
#include "render/gl/multisample.h"
#include "render/gl/objects.h"
#include "render/gl/programs.h"
#include "render/gl/shaded.h"

enum {
    QN_BATCH_KINDS = QN_BATCH_TRIANGLES + 1,
    QN_SAMPLINGS = QN_SAMPLE_TRILINEAR + 1,
    QN_MAX_FEW_LIGHTS = 8,
};

/* How one kind of 2D batch is drawn. */
typedef struct {
    GLuint program, vertex_array, buffer;
    GLint to_clip, to_uv;
} qn_gl_flat_kind;

typedef struct {
    qn_gl_flat_kind kinds[QN_BATCH_KINDS];
    GLuint quad_indices, cell_texture, side_texture;
    qn_gl_figures figures;
    int32_t quad_capacity;
    QN_ARRAY(uint32_t) words; /* Scratch for vertices and indices. */
} qn_gl_flat;

/* One GL call: a draw, or several that are instances of one mesh. */
typedef struct {
    const qn_draw *draw;
    GLuint vertex_array;
    int32_t first_instance, instance_count; /* No instances for a draw that is in place. */
    int32_t first_joint_float;              /* In the views' `joints`, if the draw has any. */
    qn_light_set lights;
    qn_gl_features features;
    int32_t program;
} qn_gl_call;

typedef struct {
    qn_color tint;
    qn_vec3 model[4];
    qn_vec3 normal_axes[3];
} qn_gl_instance;

typedef struct {
    qn_gl_programs programs;
    GLuint blocks[QN_BLOCK_COUNT];
    GLuint instance_buffer, tile_texture;
    qn_gl_picture shadows[QN_MAX_SHADOWS];
    qn_gl_samples samples;
    qn_light_set plain_points; /* The view's point lights, which the shader can unroll. */
    int32_t cookie_count;
    qn_sorter sorter;
    QN_ARRAY(uint32_t) surface_ranks;
    QN_ARRAY(qn_gl_call) calls;
    QN_ARRAY(qn_gl_instance) instances;
    QN_ARRAY(float) joints;
} qn_gl_views;

typedef struct {
    qn_gl_health health;
    qn_gl_store store;
    qn_gl_picture screen;
    GLuint flat_samplers[2];              /* By qn_filter. Clamped, without mipmaps. */
    GLuint map_samplers[QN_SAMPLINGS][2]; /* Repeating, then clamped. */
    qn_gl_flat flat;
    qn_gl_views views;
    qn_gl_shading shading;
} qn_gl;

static inline void qn_gl_bind(GLuint unit, GLuint texture, GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(unit, sampler);
}

/* Binds a texture of integers, which is complete only without filtering. */
static inline void qn_gl_bind_table(GLuint texture) {
    qn_gl_bind(QN_UNIT_TABLE, texture, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

/* A general program names every unit, so one without a map must not keep what it had: that might
 * be the picture that is being drawn. */
static inline void qn_gl_bind_map(qn_gl *gl, GLuint unit, qn_map *map, GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + unit);
    qn_gl_bind(unit, map ? qn_gl_map(&gl->store, map)->texture : 0, sampler);
}

static inline void qn_gl_switch(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

/* Clears the bound framebuffer, within the scissor if that is on. */
void qn_gl_clear(qn_color color);

GLuint qn_gl_create_sampler(GLint smaller, GLint larger, GLint wrap);

/* flat.c: 2D batches. */
bool qn_gl_flat_create(qn_gl_flat *flat, qn_error *err);
void qn_gl_flat_destroy(qn_gl_flat *flat);
void qn_gl_flat_upload(qn_gl *gl, const qn_frame *frame);
void qn_gl_flat_draw(qn_gl *gl, const qn_frame *frame, const qn_pass *pass);

/* shaded.c: a game's shaders. */
void qn_gl_shading_free(qn_gl_shading *shading);
/* Gives the driver the next of the shaders that were built into the program, and does not wait. */
void qn_gl_compile_ahead(qn_gl *gl);
/* Makes an effect or a sprite shader the program in use. False if the driver refuses it. */
bool qn_gl_use_shader(qn_gl *gl, const qn_shader_use *use);
/* Does the same for a `program` that has a material in it. */
void qn_gl_feed_shader(qn_gl *gl, GLuint program, const qn_shader_use *use);
void qn_gl_effect_draw(qn_gl *gl, const qn_pass *pass, qn_gl_picture *target);

/* view.c: a 3D view and its shadows. */
void qn_gl_views_create(qn_gl *gl);
void qn_gl_views_destroy(qn_gl_views *views);
void qn_gl_view_draw(qn_gl *gl, const qn_pass *pass, qn_gl_picture *target);

/* calls.c: turns draws into `views.calls`, of which the first `solid_count` may be reordered. */
/* `chosen` has indices in the view's draws, or is NULL for the first `count`. */
void qn_gl_plan_calls(qn_gl *gl, const qn_view *view, const int32_t *chosen, int32_t count,
                      int32_t solid_count, bool for_shadow);

/* skins.c: the joints of skinned calls. Adding a draw's returns where they start in `joints`. */
int32_t qn_gl_add_joints(qn_gl_views *views, const qn_draw *draw);
void qn_gl_fill_joint_block(const qn_gl_views *views);
void qn_gl_bind_joints(const qn_gl_views *views, int32_t first_float);

/* lights.c: what the shaders know of a view and its lights. */
void qn_gl_upload_view(qn_gl_views *views, const qn_view *view, const qn_mat4 *to_clip);
void qn_gl_upload_lights(qn_gl *gl, const qn_view *view);
void qn_gl_upload_light_tiles(qn_gl_views *views, const qn_view *view);
void qn_gl_set_call_lights(const qn_gl_program *program, const qn_view *view,
                           const qn_light_set *lights);

#endif
