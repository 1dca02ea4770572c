/* OpenGL 3.3 on llvmpipe with no window. Closing it frees all that was made in it. */
#ifndef QUOIN_BENCH_PEERS_PLAIN_GL_H
#define QUOIN_BENCH_PEERS_PLAIN_GL_H

#include <quoin/image.h>

#include <epoxy/gl.h>

/* Leaves a colour buffer, a depth buffer and a vertex array bound. */
bool plain_gl_open(int32_t width, int32_t height, qn_error *err);
void plain_gl_close(void);

/* Puts it in use. Returns 0 on failure. */
GLuint plain_gl_program(const char *vertex, const char *fragment, qn_error *err);
/* Repeating, and bilinear within the nearest mipmap. */
GLuint plain_gl_texture(const qn_image *image);
/* Leaves it bound. */
void plain_gl_buffer(GLenum target, const void *data, size_t size);
void plain_gl_read(qn_image *picture);

#endif
