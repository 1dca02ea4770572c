/* A game's shaders on OpenGL. Each is compiled ahead of its use, if there is time. */
#ifndef QUOIN_RENDER_GL_SHADED_H
#define QUOIN_RENDER_GL_SHADED_H

#include "render/gl/link.h"
#include "render/gl/objects.h"
#include "render/shader/shader.h"

/* A shader's textures take the last of the units that OpenGL ES 3 promises. */
enum { QN_UNIT_SHADER = 32 - QN_MAX_SHADER_TEXTURES };

/* Where the uniforms of one shader are in one program. */
typedef struct {
    const qn_shader_code *code;
    GLuint program;
    GLint *locations;
} qn_gl_shader;

/* An effect or a sprite shader that the driver has been given, and that has not been used yet. */
typedef struct {
    const qn_shader_code *code;
    qn_gl_link link;
} qn_gl_begun_shader;

/* Zero is empty. */
typedef struct {
    QN_ARRAY(qn_gl_shader) shaders;
    QN_ARRAY(qn_gl_begun_shader) begun;
    const qn_shader_code *last_ahead; /* Of the program's shaders, which are begun in turn. */
    GLuint no_vertices, unmipped_samplers[2]; /* Repeating, by qn_filter. */
    qn_gl_picture copy, depth;                /* Of what an effect is applied to. */
    GLuint picture;                           /* The texture that it reads as that. */
} qn_gl_shading;

#endif
