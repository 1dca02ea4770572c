/* A renderer: one of the back ends, and what its last frame cost. */
#include "render/backend.h"
#include "render/canvas/extension.h"

struct qn_renderer {
    const qn_backend *backend;
    void *state;
    int32_t width, height; /* Of the last frame; zero before the first. */
    qn_render_stats stats;
};

static const qn_backend *const backends[] = {
    [QN_RENDERER_CPU] = &qn_cpu_backend,
    [QN_RENDERER_GL] = &qn_gl_backend,
};

qn_renderer *qn_renderer_create(qn_renderer_kind kind, qn_error *err) {
    if ((uint32_t)kind >= (uint32_t)QN_COUNT(backends)) {
        qn_fail(err, NULL, 0, "there is no renderer of kind %d", (int)kind);
        return NULL;
    }
    void *state = backends[kind]->create(err);
    if (state == NULL) {
        return NULL;
    }
    qn_renderer *renderer = QN_NEW(qn_renderer);
    renderer->backend = backends[kind];
    renderer->state = state;
    return renderer;
}

void qn_renderer_destroy(qn_renderer *renderer) {
    if (renderer != NULL) {
        renderer->backend->destroy(renderer->state);
        qn_free(renderer);
    }
}

const char *qn_renderer_name(const qn_renderer *renderer) {
    return renderer->backend->name;
}

static int32_t count_2d_items(const qn_frame *frame) {
    int32_t count =
        frame->quads.count + frame->boxes.count + frame->figures.count + frame->triangles.count;
    for (int32_t i = 0; i < frame->mosaics.count; i++) {
        count += frame->mosaics.items[i].filled;
    }
    return count;
}

void qn_renderer_render(qn_renderer *renderer, qn_canvas *canvas, const qn_framebuffer *output) {
    double start = qn_clock_seconds();
    const qn_frame *frame = qn_canvas_frame(canvas);
    if (output != NULL && (output->width < frame->width || output->height < frame->height)) {
        output = NULL;
    }
    renderer->width = frame->width;
    renderer->height = frame->height;
    renderer->stats = (qn_render_stats){.passes = frame->passes.count,
                                        .batches = frame->batches.count,
                                        .items_2d = count_2d_items(frame)};
    renderer->backend->render(renderer->state, frame, output, &renderer->stats);
    renderer->stats.total_ms = (qn_clock_seconds() - start) * 1000;
}

void qn_renderer_present(qn_renderer *renderer) {
    if (renderer->backend->present != NULL) {
        renderer->backend->present(renderer->state);
    }
}

void qn_renderer_finish(qn_renderer *renderer) {
    if (renderer->backend->finish != NULL) {
        renderer->backend->finish(renderer->state);
    }
}

bool qn_renderer_check(const qn_renderer *renderer, qn_error *err) {
    const qn_backend *backend = renderer->backend;
    const qn_error *failure = backend->failure ? backend->failure(renderer->state) : NULL;
    return !failure || qn_fail(err, NULL, 0, "%s (the cpu renderer can draw it)", failure->message);
}

static bool read_frame(qn_renderer *renderer, int32_t step, qn_image *image, qn_error *err) {
    if (renderer->width == 0) {
        return qn_fail(err, NULL, 0, "no frame has been rendered yet");
    }
    if (!qn_image_create(image, renderer->width / step, renderer->height / step, err)) {
        return false;
    }
    renderer->backend->read(renderer->state, step, image);
    if (!qn_renderer_check(renderer, err)) {
        qn_image_free(image);
        return false;
    }
    return true;
}

bool qn_renderer_read(qn_renderer *renderer, qn_image *image, qn_error *err) {
    return read_frame(renderer, 1, image, err);
}

bool qn_renderer_read_small(qn_renderer *renderer, int32_t width, int32_t height, qn_image *image,
                            qn_error *err) {
    const int32_t step = qn_min(renderer->width / width, renderer->height / height);
    return read_frame(renderer, qn_max(step, 1), image, err);
}

qn_render_stats qn_renderer_stats(const qn_renderer *renderer) {
    return renderer->stats;
}

bool qn_renderer_save(qn_renderer *renderer, const char *path, qn_error *err) {
    qn_image image;
    if (!qn_renderer_read(renderer, &image, err)) {
        return false;
    }
    bool saved = qn_image_save(&image, path, err);
    qn_image_free(&image);
    return saved;
}
