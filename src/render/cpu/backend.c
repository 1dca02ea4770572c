/* The CPU renderer: hands each pass of a frame to the code for 2D, 3D or effects. */
#include "render/backend.h"

#include "core/parts.h"
#include "render/cpu/effects.h"
#include "render/cpu/pass2d.h"
#include "render/cpu/pass3d.h"

typedef struct {
    qn_pass2d *flat;
    qn_pass3d *solid;
    qn_effects effects;
    qn_pixel_memory own_pixels;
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
    qn_effects_free(&cpu->effects);
    qn_free(cpu->own_pixels.items);
    qn_free(cpu);
}

static qn_pixels choose_screen(cpu_renderer *cpu, const qn_frame *frame,
                               const qn_framebuffer *output) {
    if (output != NULL) {
        return (qn_pixels){output->pixels, frame->width, frame->height,
                           output->pitch / (int32_t)sizeof(uint32_t)};
    }
    return qn_pixels_in(&cpu->own_pixels, frame->width, frame->height);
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
    qn_effects_begin_frame(&cpu->effects, frame, cpu->screen);
    for (int32_t i = 0; i < frame->passes.count; i++) {
        const qn_pass *pass = &frame->passes.items[i];
        const qn_pixels depth = qn_effects_depth_for(&cpu->effects, pass);
        if (is_stale(pass)) {
            continue;
        }
        if (pass->effect != NULL) {
            qn_effects_draw(&cpu->effects, pass, stats);
        }
        qn_pixels target = qn_effects_picture(&cpu->effects, pass->target);
        if (pass->clears || pass->batch_count > 0) {
            qn_pass2d_draw(cpu->flat, frame, pass, target, stats);
        }
        if (pass->view != NULL && !QN_LACKS(QN_PART_3D)) {
            qn_pass3d_draw(cpu->solid, pass->view, target, depth, stats);
        }
        bool continues = i + 1 < frame->passes.count && pass[1].target == pass->target;
        if (pass->target != NULL && !continues) {
            qn_texels_publish(pass->target);
        }
    }
}

static void read_screen(void *state, int32_t step, qn_image *image) {
    const qn_pixels *screen = &((const cpu_renderer *)state)->screen;
    for (int32_t y = 0; y < image->height; y++) {
        const int32_t first = (y * step + step / 2) * screen->stride + step / 2;
        for (int32_t x = 0; x < image->width; x++) {
            image->pixels[y * image->width + x] = qn_rgb(screen->pixels[first + x * step]);
        }
    }
}

const qn_backend qn_cpu_backend = {
    .name = "cpu", .create = create, .destroy = destroy, .render = render, .read = read_screen};
