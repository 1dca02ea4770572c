/* Where there is no EGL, a context with no window is that of a window which is never shown. */
#include "platform/gl_context.h"

#include "platform/window.h"

qn_gl_context *qn_gl_context_open(qn_error *err) {
    const qn_window_desc desc = {.title = "Quoin", .size = {1, 1}, .gl = true};
    return (qn_gl_context *)qn_window_open(&desc, err);
}

void qn_gl_context_close(qn_gl_context *context) {
    qn_window_close((qn_window *)context);
}
