/* The GL copies of textures, maps and meshes.
 *
 * Every picture, drawn or uploaded, has its top row first. GL thinks of that as upside down, so
 * 3D passes flip y and presenting flips it back. */
#ifndef QUOIN_RENDER_GL_OBJECTS_H
#define QUOIN_RENDER_GL_OBJECTS_H

#include "render/gl/health.h"
#include "render/mipmaps.h"
#include "render/texture.h"

#include "platform/gl.h"

/* A texture, perhaps with the means to draw into it. Zero has no names yet. */
typedef struct {
    GLuint texture, framebuffer, depth;
    int32_t width, height;
    bool checked; /* The framebuffer has been asked about since it last changed. */
} qn_gl_picture;

/* Makes the picture like `image`, whose pixels may be NULL, and leaves it bound to the active unit.
 * `name`, or NULL, is for the message if it is too large. */
void qn_gl_picture_fill(qn_gl_health *health, qn_gl_picture *picture, qn_image image,
                        const char *name);
/* Makes it anew as depths alone, with its texture and its framebuffer bound. */
void qn_gl_picture_for_depth(qn_gl_health *health, qn_gl_picture *picture, int32_t width,
                             int32_t height);
/* Binds its framebuffer. */
void qn_gl_picture_draw_into(qn_gl_health *health, qn_gl_picture *picture, bool needs_depth);
void qn_gl_picture_free(qn_gl_picture *picture);

enum {
    QN_BUFFER_INDICES,
    QN_BUFFER_VERTICES,
    QN_BUFFER_TANGENTS,
    QN_BUFFER_INFLUENCES,
    QN_BUFFER_SECOND_UV,
    QN_BUFFER_COUNT,
};

/* Held by both its source and its store, and freed when both have let go. */
typedef struct qn_gl_object {
    struct qn_gl_store *store; /* NULL once the renderer is gone. */
    struct qn_gl_object *next;
    bool orphaned; /* Its source is gone. */
    qn_gl_picture picture;
    qn_texture *target; /* The source, if this picture has been drawn into. */
    GLuint vertex_array, buffers[QN_BUFFER_COUNT];
    /* For a mesh: its nearest draw, in the plan of calls that has this stamp. */
    uint64_t plan_stamp;
    uint32_t rank;
} qn_gl_object;

/* Empty, but for its `health`, when zero. */
typedef struct qn_gl_store {
    qn_gl_health *health;
    qn_gl_object *first;
    bool has_orphans;
    QN_ARRAY(qn_color) scratch;
    qn_mipmaps mipmaps;
} qn_gl_store;

/* Deletes the objects whose sources are gone. */
void qn_gl_store_sweep(qn_gl_store *store);
/* Gives each target texture what has been drawn into it, for another renderer to go on from. */
void qn_gl_store_hand_over(qn_gl_store *store);
void qn_gl_store_free(qn_gl_store *store);

/* Each is brought up to date, which may change what the active texture unit has bound. */
qn_gl_picture *qn_gl_texture(qn_gl_store *store, qn_texture *texture); /* Premultiplied. */
qn_gl_picture *qn_gl_target(qn_gl_store *store, qn_texture *target);   /* To draw into. */
qn_gl_picture *qn_gl_map(qn_gl_store *store, qn_map *map);
qn_gl_object *qn_gl_mesh(qn_gl_store *store, qn_mesh *mesh);
/* Copies a map of a target texture from what GL has drawn there, so it stays premultiplied. Changes
 * the framebuffer. */
void qn_gl_map_capture(qn_gl_store *store, qn_map *map);

/* The locations in surface.glsl. */
enum {
    QN_ATTRIBUTE_POSITION,
    QN_ATTRIBUTE_NORMAL,
    QN_ATTRIBUTE_UV,
    QN_ATTRIBUTE_COLOR,
    QN_ATTRIBUTE_BAKED,
    QN_ATTRIBUTE_TANGENT,
    QN_ATTRIBUTE_INSTANCE, /* The tint, and after it the columns of two matrices. */
    QN_ATTRIBUTE_INFLUENCES = 14,
    QN_ATTRIBUTE_SECOND_UV,
};

/* For the bound vertex array. Each influence is one float: its joint plus half its weight. */
void qn_gl_upload_influences(GLuint buffer, const qn_mesh *mesh);
/* Reads attribute `location` from the bound array buffer. Bytes are taken as 0 to 1. */
void qn_gl_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);

#endif
