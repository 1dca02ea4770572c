/* The scatter benches on Blend2D: on the calling thread, and on as many threads as Quoin has. */
#include "peer.h"
#include "scatter_layout.h"

#include <quoin/jobs.h>
#include <quoin/memory.h>

#include <blend2d/blend2d.h>
#include <stdlib.h>
#include <string.h>

typedef struct painter painter;
typedef void thing_drawing(painter *with, const scatter_thing *thing);

struct painter {
    BLContextCore context;
    BLImageCore screen, sprite;
    BLPathCore path;
    scatter_layout layout;
    thing_drawing *draw_thing;
};

static uint32_t straight(qn_color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static BLRectI whole_rect(qn_rect rect) {
    return (BLRectI){(int)rect.x, (int)rect.y, (int)rect.w, (int)rect.h};
}

static void fill(painter *with, BLGeometryType type, const void *shape,
                 const scatter_thing *thing) {
    bl_context_fill_geometry_rgba32(&with->context, type, shape, straight(thing->color));
}

static void stroke(painter *with, BLGeometryType type, const void *shape,
                   const scatter_thing *thing) {
    bl_context_stroke_geometry_rgba32(&with->context, type, shape, straight(thing->color));
}

static void fill_gradient(painter *with, BLGeometryType type, const void *shape,
                          BLLinearGradientValues line, const scatter_thing *thing) {
    BLGradientCore gradient;
    bl_gradient_init_as(&gradient, BL_GRADIENT_TYPE_LINEAR, &line, BL_EXTEND_MODE_PAD, NULL, 0,
                        NULL);
    bl_gradient_add_stop_rgba32(&gradient, 0, straight(thing->color));
    bl_gradient_add_stop_rgba32(&gradient, 1, straight(thing->end_color));
    bl_context_fill_geometry_ext(&with->context, type, shape, &gradient);
    bl_gradient_destroy(&gradient);
}

static void trace_star(painter *with, const scatter_thing *thing) {
    BLPoint corners[SCATTER_CORNERS];
    for (int32_t i = 0; i < SCATTER_CORNERS; i++) {
        corners[i] = (BLPoint){thing->star[i].x, thing->star[i].y};
    }
    bl_path_clear(&with->path);
    bl_path_add_geometry(&with->path, BL_GEOMETRY_TYPE_POLYGOND,
                         &(BLArrayView){corners, SCATTER_CORNERS}, NULL, BL_GEOMETRY_DIRECTION_CW);
}

static void draw_line(painter *with, const scatter_thing *thing) {
    const qn_vec2 end = scatter_line_end(thing);
    stroke(with, BL_GEOMETRY_TYPE_LINE, &(BLLine){thing->star[0].x, thing->star[0].y, end.x, end.y},
           thing);
}

static void draw_polyline(painter *with, const scatter_thing *thing) {
    trace_star(with, thing);
    stroke(with, BL_GEOMETRY_TYPE_PATH, &with->path, thing);
}

static void draw_curve(painter *with, const scatter_thing *thing) {
    const qn_vec2 *star = thing->star;
    bl_path_clear(&with->path);
    bl_path_move_to(&with->path, star[0].x, star[0].y);
    bl_path_cubic_to(&with->path, star[2].x, star[2].y, star[6].x, star[6].y, star[4].x, star[4].y);
    stroke(with, BL_GEOMETRY_TYPE_PATH, &with->path, thing);
}

static void draw_polygon(painter *with, const scatter_thing *thing) {
    trace_star(with, thing);
    fill(with, BL_GEOMETRY_TYPE_PATH, &with->path, thing);
}

static void draw_holed(painter *with, const scatter_thing *thing) {
    trace_star(with, thing);
    for (int32_t i = 0; i < SCATTER_HOLE_CORNERS; i++) {
        const qn_vec2 corner = scatter_hole_corner(thing, SCATTER_HOLE_CORNERS - 1 - i);
        (i == 0 ? bl_path_move_to : bl_path_line_to)(&with->path, corner.x, corner.y);
    }
    fill(with, BL_GEOMETRY_TYPE_PATH, &with->path, thing);
}

/* The two colours run from the middle of the base to the tip. */
static void draw_triangle(painter *with, const scatter_thing *thing) {
    const qn_vec2 *star = thing->star;
    const qn_vec2 base = qn_v2_lerp(star[4], star[6], 0.5F);
    const BLTriangle shape = {star[0].x, star[0].y, star[4].x, star[4].y, star[6].x, star[6].y};
    fill_gradient(with, BL_GEOMETRY_TYPE_TRIANGLE, &shape,
                  (BLLinearGradientValues){base.x, base.y, star[0].x, star[0].y}, thing);
}

static void draw_rect(painter *with, const scatter_thing *thing) {
    const BLRectI rect = whole_rect(thing->box);
    bl_context_fill_rect_i_rgba32(&with->context, &rect, straight(thing->color));
}

static void draw_frame(painter *with, const scatter_thing *thing) {
    const qn_rect box = thing->box;
    stroke(with, BL_GEOMETRY_TYPE_RECTD, &(BLRect){box.x + 0.5, box.y + 0.5, box.w - 1, box.h - 1},
           thing);
}

static void draw_gradient(painter *with, const scatter_thing *thing) {
    const BLRectI rect = whole_rect(thing->box);
    fill_gradient(with, BL_GEOMETRY_TYPE_RECTI, &rect,
                  (BLLinearGradientValues){rect.x, rect.y, rect.x, rect.y + rect.h}, thing);
}

static void draw_box(painter *with, const scatter_thing *thing) {
    const qn_rect box = thing->box;
    const float radius = scatter_rounding(thing);
    fill(with, BL_GEOMETRY_TYPE_ROUND_RECT,
         &(BLRoundRect){box.x, box.y, box.w, box.h, radius, radius}, thing);
}

static void draw_circle(painter *with, const scatter_thing *thing) {
    fill(with, BL_GEOMETRY_TYPE_CIRCLE,
         &(BLCircle){thing->centre.x, thing->centre.y, thing->extent / 2}, thing);
}

static void draw_ring(painter *with, const scatter_thing *thing) {
    stroke(with, BL_GEOMETRY_TYPE_CIRCLE,
           &(BLCircle){thing->centre.x, thing->centre.y, thing->extent / 2}, thing);
}

static void draw_sprite(painter *with, const scatter_thing *thing) {
    const qn_vec2 corner = scatter_sprite_corner(thing);
    bl_context_blit_image_i(&with->context, &(BLPointI){(int)corner.x, (int)corner.y},
                            &with->sprite, NULL);
}

static void draw_turned(painter *with, const scatter_thing *thing) {
    const qn_vec2 right = qn_v2_from_angle(thing->angle);
    const double matrix[] = {right.x, right.y, -right.y, right.x, thing->centre.x, thing->centre.y};
    const double half = thing->box.w / 2;
    bl_context_apply_transform_op(&with->context, BL_TRANSFORM_OP_ASSIGN, matrix);
    bl_context_blit_image_d(&with->context, &(BLPoint){-half, -half}, &with->sprite, NULL);
}

static void draw_scaled(painter *with, const scatter_thing *thing) {
    const BLRectI rect = whole_rect(scatter_scaled_square(thing));
    bl_context_blit_scaled_image_i(&with->context, &rect, &with->sprite, NULL);
}

static const struct {
    const bench *scene;
    thing_drawing *draw_thing;
} drawings[] = {
    {&scatter_lines_bench, draw_line},         {&scatter_polylines_bench, draw_polyline},
    {&scatter_curves_bench, draw_curve},       {&scatter_polygons_bench, draw_polygon},
    {&scatter_holes_bench, draw_holed},        {&scatter_triangles_bench, draw_triangle},
    {&scatter_rects_bench, draw_rect},         {&scatter_frames_bench, draw_frame},
    {&scatter_gradients_bench, draw_gradient}, {&scatter_boxes_bench, draw_box},
    {&scatter_circles_bench, draw_circle},     {&scatter_rings_bench, draw_ring},
    {&scatter_sprites_bench, draw_sprite},     {&scatter_turned_bench, draw_turned},
    {&scatter_scaled_bench, draw_scaled},
};

static thing_drawing *drawing_for(const bench *scene) {
    for (int32_t i = 0; i < QN_COUNT(drawings); i++) {
        if (drawings[i].scene == scene) {
            return drawings[i].draw_thing;
        }
    }
    return NULL;
}

static bool draws(const bench *scene) {
    return drawing_for(scene) != NULL;
}

/* An opaque picture says so, which lets Blend2D copy it. */
static void copy_sprite(BLImageCore *sprite, const qn_image *image, bool opaque) {
    BLImageData data;
    bl_image_init_as(sprite, image->width, image->height,
                     opaque ? BL_FORMAT_XRGB32 : BL_FORMAT_PRGB32);
    bl_image_make_mutable(sprite, &data);
    for (int32_t y = 0; y < image->height; y++) {
        uint32_t *row = (void *)((char *)data.pixel_data + y * data.stride);
        for (int32_t x = 0; x < image->width; x++) {
            row[x] = peer_pixel(image->pixels[y * image->width + x]);
        }
    }
}

static void tear_down(void *context) {
    painter *with = context;
    bl_context_destroy(&with->context);
    bl_image_destroy(&with->screen);
    bl_image_destroy(&with->sprite);
    bl_path_destroy(&with->path);
    qn_free(with->layout.things);
    qn_free(with);
}

/* Where Quoin is held to AVX2, so is Blend2D. */
static BLContextCreateInfo options_for(int32_t way) {
    BLContextCreateInfo options = {.thread_count = way == 0 ? 0 : (uint32_t)qn_jobs_threads()};
    const char *lanes = getenv("QUOIN_LANES");
    if (lanes && strcmp(lanes, "8") == 0) {
        options.flags = BL_CONTEXT_CREATE_FLAG_ISOLATED_JIT_RUNTIME |
                        BL_CONTEXT_CREATE_FLAG_OVERRIDE_CPU_FEATURES;
        options.cpu_features = BL_RUNTIME_CPU_FEATURE_X86_AVX512 - 1; /* All that came before. */
    }
    return options;
}

static void *set_up(const bench *scene, const bench_setting *setting, int32_t way, qn_error *err) {
    qn_image image;
    if (!scatter_paint_sprite(setting, &image, err)) {
        return NULL;
    }
    painter *with = QN_NEW(painter);
    copy_sprite(&with->sprite, &image, setting->opaque);
    qn_image_free(&image);
    with->layout = scatter_lay_out(setting);
    with->draw_thing = drawing_for(scene);
    bl_path_init(&with->path);
    bl_image_init_as(&with->screen, setting->width, setting->height, BL_FORMAT_PRGB32);
    const BLContextCreateInfo options = options_for(way);
    if (bl_context_init_as(&with->context, &with->screen, &options) != BL_SUCCESS) {
        tear_down(with);
        qn_fail(err, "Blend2D", 0, "cannot make a context");
        return NULL;
    }
    const bool square = scene == &scatter_frames_bench;
    bl_context_set_stroke_width(&with->context, square ? 1 : SCATTER_WIDTH);
    bl_context_set_stroke_caps(&with->context, BL_STROKE_CAP_ROUND);
    bl_context_set_stroke_join(&with->context,
                               square ? BL_STROKE_JOIN_MITER_CLIP : BL_STROKE_JOIN_ROUND);
    return with;
}

static void draw(void *context, int32_t tick) {
    (void)tick;
    painter *with = context;
    bl_context_fill_all_rgba32(&with->context, straight(qn_rgb(0)));
    for (int32_t i = 0; i < with->layout.count; i++) {
        with->draw_thing(with, &with->layout.things[i]);
    }
    bl_context_apply_transform_op(&with->context, BL_TRANSFORM_OP_RESET, NULL);
    bl_context_flush(&with->context, BL_CONTEXT_FLUSH_SYNC);
}

static void read_picture(void *context, qn_image *picture) {
    const painter *with = context;
    BLImageData data;
    bl_image_get_data(&with->screen, &data);
    peer_read_pixels(picture, data.pixel_data, data.stride);
}

const peer blend2d_peer = {"Blend2D", 2, draws, set_up, draw, read_picture, tear_down};
