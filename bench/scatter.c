/* Thousands of shapes or soft sprites of one kind, at random places. */
#include "scatter_layout.h"

#include <quoin/memory.h>
#include <quoin/shapes.h>
#include <quoin/sprite.h>

typedef struct {
    scatter_layout layout;
    qn_sprite sprite;
} scatter;

static void *set_up(const bench_setting *setting, qn_error *err) {
    qn_image image;
    if (!scatter_paint_sprite(setting, &image, err)) {
        return NULL;
    }
    scatter *all = QN_NEW(scatter);
    all->sprite = qn_texture_sprite(qn_texture_create(&image, QN_FILTER_LINEAR));
    all->layout = scatter_lay_out(setting);
    qn_image_free(&image);
    return all;
}

static void tear_down(void *context) {
    scatter *all = context;
    qn_texture_destroy(all->sprite.texture);
    qn_free(all->layout.things);
    qn_free(all);
}

/* A thing that is being drawn. */
typedef struct {
    qn_canvas *canvas;
    const scatter_thing *it;
    const scatter *all;
} job;

static void draw_lines(job at) {
    qn_draw_line(at.canvas, at.it->star[0], scatter_line_end(at.it), SCATTER_WIDTH, at.it->color);
}

static void draw_polylines(job at) {
    qn_draw_polyline(at.canvas, at.it->star, SCATTER_CORNERS, true, SCATTER_WIDTH, at.it->color);
}

static void draw_curves(job at) {
    const qn_vec2 *star = at.it->star;
    const qn_vec2 points[] = {star[0], star[2], star[6], star[4]};
    qn_draw_curve(at.canvas, (qn_curve){points, QN_COUNT(points), QN_CURVE_CUBIC}, SCATTER_WIDTH,
                  at.it->color);
}

static void draw_polygons(job at) {
    qn_draw_polygon(at.canvas, at.it->star, SCATTER_CORNERS, at.it->color);
}

static void draw_holes(job at) {
    qn_vec2 hole[SCATTER_HOLE_CORNERS];
    for (int32_t i = 0; i < SCATTER_HOLE_CORNERS; i++) {
        hole[i] = scatter_hole_corner(at.it, i);
    }
    const qn_curve loops[] = {{at.it->star, SCATTER_CORNERS}, {hole, SCATTER_HOLE_CORNERS}};
    qn_draw_region(at.canvas, loops, QN_COUNT(loops), at.it->color);
}

static void draw_triangles(job at) {
    const qn_vec2 corners[] = {at.it->star[0], at.it->star[4], at.it->star[6]};
    const qn_color colors[] = {at.it->end_color, at.it->color, at.it->color};
    qn_draw_triangle(at.canvas, corners, colors);
}

static void draw_rects(job at) {
    qn_draw_rect(at.canvas, at.it->box, at.it->color);
}

static void draw_frames(job at) {
    qn_draw_rect_outline(at.canvas, at.it->box, 1, at.it->color);
}

static void draw_gradients(job at) {
    qn_draw_gradient(at.canvas, at.it->box, at.it->color, at.it->end_color);
}

static void draw_boxes(job at) {
    qn_draw_round_rect(at.canvas, at.it->box, scatter_rounding(at.it), at.it->color);
}

static void draw_shadows(job at) {
    const float radius = scatter_rounding(at.it);
    qn_draw_box(at.canvas, at.it->box,
                &(qn_box_style){.color = at.it->color, .radius = radius, .blur = radius});
}

static void draw_circles(job at) {
    qn_draw_circle(at.canvas, at.it->centre, at.it->extent / 2, at.it->color);
}

static void draw_rings(job at) {
    const float radius = (at.it->extent + SCATTER_WIDTH) / 2;
    qn_draw_ring(at.canvas, at.it->centre, radius, SCATTER_WIDTH, at.it->color);
}

static void draw_sprites(job at) {
    qn_draw_sprite(at.canvas, at.all->sprite, scatter_sprite_corner(at.it), NULL);
}

static void draw_turned(job at) {
    const float half = at.it->box.w / 2;
    qn_draw_sprite(at.canvas, at.all->sprite, at.it->centre,
                   &(qn_sprite_style){.origin = {half, half}, .rotation = at.it->angle});
}

static void draw_scaled(job at) {
    qn_draw_sprite_in(at.canvas, at.all->sprite, scatter_scaled_square(at.it), NULL);
}

static void draw_panels(job at) {
    qn_draw_nine_slice(at.canvas, at.all->sprite, qn_max(at.all->sprite.width / 8, 1),
                       scatter_scaled_square(at.it), NULL);
}

#define SCATTER_BENCH(kind, usual_extent, description)                            \
    static void draw_all_##kind(void *context, qn_canvas *canvas, int32_t tick) { \
        (void)tick;                                                               \
        const scatter *all = context;                                             \
        for (int32_t i = 0; i < all->layout.count; i++) {                         \
            draw_##kind((job){canvas, &all->layout.things[i], all});              \
        }                                                                         \
    }                                                                             \
    const bench scatter_##kind##_bench = {.name = "scatter-" #kind,               \
                                          .about = (description),                 \
                                          .amount = (usual_extent),               \
                                          .samples = 30,                          \
                                          .set_up = set_up,                       \
                                          .draw = draw_all_##kind,                \
                                          .tear_down = tear_down,                 \
                                          .has_large = true}

SCATTER_BENCH(lines, 300, "3,000 lines, 2 pixels wide and 150 to 450 long");
SCATTER_BENCH(polylines, 100, "3,000 outlines of stars, 50 to 150 pixels across");
SCATTER_BENCH(curves, 100, "3,000 cubic curves of that size");
SCATTER_BENCH(polygons, 100, "3,000 filled stars of 10 corners");
SCATTER_BENCH(holes, 100, "The same, each with a hole");
SCATTER_BENCH(triangles, 100, "3,000 triangles with a colour at each corner");
SCATTER_BENCH(rects, 120, "3,000 rectangles of 120x60");
SCATTER_BENCH(frames, 120, "Their outlines");
SCATTER_BENCH(gradients, 120, "The same rectangles, with gradients");
SCATTER_BENCH(boxes, 120, "The same, with round corners");
SCATTER_BENCH(shadows, 120, "The same, blurred");
SCATTER_BENCH(circles, 80, "3,000 circles, 40 to 120 pixels across");
SCATTER_BENCH(rings, 80, "Their outlines");
SCATTER_BENCH(sprites, 96, "3,000 sprites of 96x96 with soft edges");
SCATTER_BENCH(turned, 96, "The same, turned and filtered");
SCATTER_BENCH(scaled, 96, "The same, scaled and filtered");
SCATTER_BENCH(panels, 96, "The same, as nine slices");
