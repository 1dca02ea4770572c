/* The GL renderer's entry points. A frame is drawn into a picture of its own, then presented. */
#include "render/backend.h"
#include "core/parts.h"
#include "render/gl/gl.h"

GLuint qn_gl_create_sampler(GLint smaller, GLint larger, GLint wrap) {
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, smaller);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, larger);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
    return sampler;
}

static void create_samplers(qn_gl *gl) {
    gl->flat_samplers[QN_FILTER_NEAREST] =
        qn_gl_create_sampler(GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
    gl->flat_samplers[QN_FILTER_LINEAR] =
        qn_gl_create_sampler(GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
    for (int32_t clamps = 0; clamps < 2; clamps++) {
        GLint wrap = clamps ? GL_CLAMP_TO_EDGE : GL_REPEAT;
        gl->map_samplers[QN_SAMPLE_NEAREST][clamps] =
            qn_gl_create_sampler(GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST, wrap);
        gl->map_samplers[QN_SAMPLE_BILINEAR][clamps] =
            qn_gl_create_sampler(GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR, wrap);
        gl->map_samplers[QN_SAMPLE_TRILINEAR][clamps] =
            qn_gl_create_sampler(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, wrap);
    }
}

static void destroy(void *state) {
    qn_gl *gl = state;
    if (gl->health.failed) {
        qn_gl_store_hand_over(&gl->store);
    }
    qn_gl_views_destroy(&gl->views);
    qn_gl_shading_free(&gl->shading);
    qn_gl_flat_destroy(&gl->flat);
    glDeleteSamplers(2, gl->flat_samplers);
    for (int32_t i = 0; i < QN_SAMPLINGS; i++) {
        glDeleteSamplers(2, gl->map_samplers[i]);
    }
    qn_gl_picture_free(&gl->screen);
    qn_gl_store_free(&gl->store);
    qn_free(gl);
}

static void *create(qn_error *err) {
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 33 : 30)) {
        qn_fail(err, NULL, 0, "the GL renderer needs a current OpenGL 3.3 or OpenGL ES 3 context");
        return NULL;
    }
    qn_gl *gl = QN_NEW(qn_gl);
    gl->health = qn_gl_health_start();
    gl->store.health = &gl->health;
    glDisable(GL_DITHER);
    create_samplers(gl);
    if (!qn_gl_flat_create(&gl->flat, err)) {
        destroy(gl);
        return NULL;
    }
    qn_gl_views_create(gl);
    return gl;
}

void qn_gl_clear(qn_color color) {
    float scale = (float)color.a / (255 * 255);
    glClearColor((float)color.r * scale, (float)color.g * scale, (float)color.b * scale,
                 (float)color.a / 255);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void draw_pass(qn_gl *gl, const qn_frame *frame, const qn_pass *pass) {
    qn_gl_picture *target = pass->target ? qn_gl_target(&gl->store, pass->target) : &gl->screen;
    qn_gl_picture_draw_into(&gl->health, target, pass->view != NULL);
    if (pass->clears) {
        glDisable(GL_SCISSOR_TEST);
        qn_gl_clear(pass->clear_color);
    }
    if (pass->view && !QN_LACKS(QN_PART_3D)) {
        qn_gl_view_draw(gl, pass, target);
    } else if (pass->effect) {
        qn_gl_effect_draw(gl, pass, target);
    } else {
        qn_gl_flat_draw(gl, frame, pass);
    }
}

static void render(void *state, const qn_frame *frame, const qn_framebuffer *output,
                   qn_render_stats *stats) {
    (void)output;
    qn_gl *gl = state;
    double start = qn_clock_seconds();
    qn_gl_store_sweep(&gl->store);
    if (gl->screen.width != frame->width || gl->screen.height != frame->height) {
        qn_gl_picture_fill(&gl->health, &gl->screen, (qn_image){frame->width, frame->height}, NULL);
    }
    qn_gl_flat_upload(gl, frame);
    stats->setup_2d_ms += (qn_clock_seconds() - start) * 1000;
    for (int32_t i = 0; i < frame->passes.count && !gl->health.failed; i++) {
        const qn_pass *pass = &frame->passes.items[i];
        start = qn_clock_seconds();
        draw_pass(gl, frame, pass);
        *(pass->view ? &stats->draw_3d_ms : &stats->draw_2d_ms) +=
            (qn_clock_seconds() - start) * 1000;
        stats->triangles_3d += pass->view ? (int32_t)pass->view->triangle_count : 0;
    }
    qn_gl_poll_if_due(&gl->health);
    qn_gl_compile_ahead(gl);
    qn_gl_programs_end_frame(&gl->views.programs);
}

static void present(void *state) {
    qn_gl *gl = state;
    qn_gl_picture *screen = &gl->screen;
    if (screen->texture) {
        qn_gl_picture_draw_into(&gl->health, screen, false);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glDisable(GL_SCISSOR_TEST);
        glBlitFramebuffer(0, 0, screen->width, screen->height, 0, screen->height, screen->width, 0,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}

static void finish(void *state) {
    glFinish();
    qn_gl_poll(&((qn_gl *)state)->health);
}

static const qn_error *failure(const void *state) {
    const qn_gl_health *health = &((const qn_gl *)state)->health;
    return health->failed ? &health->failure : NULL;
}

/* Leaves the framebuffer of `copy` bound. */
static void shrink_screen(qn_gl *gl, int32_t step, qn_image size, qn_gl_picture *copy) {
    qn_gl_picture_fill(&gl->health, copy, size, NULL);
    qn_gl_picture_draw_into(&gl->health, copy, false);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gl->screen.framebuffer);
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(0, 0, size.width * step, size.height * step, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, copy->framebuffer);
}

static void read_screen(void *state, int32_t step, qn_image *image) {
    qn_gl *gl = state;
    qn_gl_picture copy = {0};
    qn_gl_picture_draw_into(&gl->health, &gl->screen, false);
    if (step > 1) {
        shrink_screen(gl, step, (qn_image){image->width, image->height}, &copy);
    }
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    qn_gl_picture_free(&copy);
    qn_gl_poll(&gl->health);
    for (int32_t i = 0; i < image->width * image->height; i++) {
        image->pixels[i].a = 255;
    }
}

const qn_backend qn_gl_backend = {.name = "gl",
                                  .create = create,
                                  .destroy = destroy,
                                  .render = render,
                                  .present = present,
                                  .finish = finish,
                                  .failure = failure,
                                  .read = read_screen};
