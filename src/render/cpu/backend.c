/* The CPU renderer: hands each pass of a frame to the 2D or the 3D code. */
#include "render/backend.h"

#include "render/cpu/pass2d.h"
#include "render/cpu/pass3d.h"

typedef struct {
    qn_pass2d *flat;
    qn_pass3d *solid;
    QN_ARRAY(uint32_t) own_pixels;
    qn_pixels screen; /* Where the last frame went. */
} cpu_renderer;

static void *create(qn_error *err) {
    (void)err;
    cpu_renderer *cpu = QN_NEW(cpu_renderer);
    cpu->flat = qn_pass2d_create();
    cpu->solid = qn_pass3d_create();
    return cpu;
}

static void destroy(void *state) {
    cpu_renderer *cpu = state;
    qn_pass2d_destroy(cpu->flat);
    qn_pass3d_destroy(cpu->solid);
    qn_free(cpu->own_pixels.items);
    qn_free(cpu);
}

static qn_pixels choose_screen(cpu_renderer *cpu, const qn_frame *frame,
                               const qn_framebuffer *output) {
    if (output != NULL) {
        return (qn_pixels){output->pixels, frame->width, frame->height,
                           output->pitch / (int32_t)sizeof(uint32_t)};
    }
    int32_t stride = qn_pixels_stride(frame->width);
    QN_RESERVE(cpu->own_pixels, qn_pixels_room(stride, frame->height));
    uint32_t *pixels = qn_pixels_align(cpu->own_pixels.items);
    return (qn_pixels){pixels, frame->width, frame->height, stride};
}

/* A texture that changed size since it was drawn on no longer matches its passes. */
static bool is_stale(const qn_pass *pass) {
    const qn_texture *target = pass->target;
    return target != NULL &&
           (target->image.width != pass->width || target->image.height != pass->height);
}

static void render(void *state, const qn_frame *frame, const qn_framebuffer *output,
                   qn_render_stats *stats) {
    cpu_renderer *cpu = state;
    cpu->screen = choose_screen(cpu, frame, output);
    for (int32_t i = 0; i < frame->passes.count; i++) {
        const qn_pass *pass = &frame->passes.items[i];
        if (is_stale(pass)) {
            continue;
        }
        qn_pixels target = pass->target ? qn_texels_of(pass->target)->picture : cpu->screen;
        if (pass->clears || pass->batch_count > 0) {
            qn_pass2d_draw(cpu->flat, frame, pass, target, stats);
        }
        if (pass->view != NULL) {
            qn_pass3d_draw(cpu->solid, pass->view, target, stats);
        }
        bool continues = i + 1 < frame->passes.count && pass[1].target == pass->target;
        if (pass->target != NULL && !continues) {
            qn_texels_publish(pass->target);
        }
    }
}

static void read_screen(void *state, qn_image *image) {
    const qn_pixels *screen = &((const cpu_renderer *)state)->screen;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            image->pixels[y * image->width + x] = qn_rgb(screen->pixels[y * screen->stride + x]);
        }
    }
}

const qn_backend qn_cpu_backend = {
    .name = "cpu", .create = create, .destroy = destroy, .render = render, .read = read_screen};
