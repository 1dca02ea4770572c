#include "plain_gl.h"

#include <epoxy/egl.h>
#include <string.h>

static void attach(GLenum place, GLenum format, int32_t width, int32_t height) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
}

bool plain_gl_open(int32_t width, int32_t height, qn_error *err) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLContext context = eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)
                             : EGL_NO_CONTEXT;
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        return qn_fail(err, "EGL", 0, "cannot start OpenGL 3.3 without a window");
    }
    const char *driver = (const char *)glGetString(GL_RENDERER);
    if (!strstr(driver, "llvmpipe")) {
        qn_fail(err, driver, 0, "is not llvmpipe; set LIBGL_ALWAYS_SOFTWARE=1");
        plain_gl_close();
        return false;
    }
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glViewport(0, 0, width, height);
    glClearColor(0, 0, 0, 1);
    return true;
}

void plain_gl_close(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

static void add_stage(GLuint program, GLenum kind, const char *source) {
    const char *const parts[] = {"#version 330 core\n", source};
    const GLuint stage = glCreateShader(kind);
    glShaderSource(stage, QN_COUNT(parts), parts, NULL);
    glCompileShader(stage);
    glAttachShader(program, stage);
}

GLuint plain_gl_program(const char *vertex, const char *fragment, qn_error *err) {
    const GLuint program = glCreateProgram();
    add_stage(program, GL_VERTEX_SHADER, vertex);
    add_stage(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[256];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        qn_fail(err, "OpenGL", 0, "%s", log);
        return 0;
    }
    glUseProgram(program);
    return program;
}

GLuint plain_gl_texture(const qn_image *image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

void plain_gl_buffer(GLenum target, const void *data, size_t size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

void plain_gl_read(qn_image *picture) {
    for (int32_t y = 0; y < picture->height; y++) {
        glReadPixels(0, picture->height - 1 - y, picture->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     picture->pixels + y * picture->width);
    }
}
