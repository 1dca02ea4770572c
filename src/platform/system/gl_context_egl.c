#include "platform/gl_context.h"

#include <quoin/memory.h>

#include <epoxy/egl.h>

struct qn_gl_context {
    EGLDisplay display;
    EGLContext context;
};

/* A GPU driver lists its devices first; Mesa's surfaceless platform serves everything else. */
static EGLDisplay open_display(void) {
    EGLDeviceEXT device = NULL;
    EGLint found = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") &&
        eglQueryDevicesEXT(1, &device, &found) && found > 0) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
        if (eglInitialize(display, NULL, NULL)) {
            return display;
        }
    }
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
        if (eglInitialize(display, NULL, NULL)) {
            return display;
        }
    }
    return EGL_NO_DISPLAY;
}

qn_gl_context *qn_gl_context_open(qn_error *err) {
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    EGLDisplay display = epoxy_has_egl() ? open_display() : EGL_NO_DISPLAY;
    if (display == EGL_NO_DISPLAY) {
        qn_fail(err, NULL, 0, "OpenGL is not available: no EGL driver (use --renderer cpu)");
        return NULL;
    }
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (context == EGL_NO_CONTEXT) {
        qn_fail(err, NULL, 0, "OpenGL 3.3 is not available: EGL error 0x%x (use --renderer cpu)",
                (unsigned)eglGetError());
        return NULL;
    }
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    qn_gl_context *opened = QN_NEW(qn_gl_context);
    *opened = (qn_gl_context){display, context};
    return opened;
}

/* The display stays initialised: other contexts in the process share it. */
void qn_gl_context_close(qn_gl_context *context) {
    if (!context) {
        return;
    }
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->context);
    qn_free(context);
}
