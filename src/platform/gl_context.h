/* An OpenGL 3.3 core context with no window. A window's own context is in window.h. */
#ifndef QUOIN_PLATFORM_GL_CONTEXT_H
#define QUOIN_PLATFORM_GL_CONTEXT_H

#include <quoin/base.h>

typedef struct qn_gl_context qn_gl_context;

/* Opens a context and makes it current on this thread. It has no default framebuffer. */
qn_gl_context *qn_gl_context_open(qn_error *err);
void qn_gl_context_close(qn_gl_context *context);

/* Whether the current context, a window's included, draws on the processor, as llvmpipe does. */
bool qn_gl_is_software(void);

#endif
