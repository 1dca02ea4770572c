/* Polygons, polylines, curves and boxes, pixel by pixel against their geometry, on OpenGL and on
 * each instruction set. */
#include "render/cpu/wide_set.h"
#include "support/support.h"
#include "support/told.h"

#include <quoin/offscreen.h>
#include <quoin/random.h>
#include <quoin/shapes.h>

enum { WIDTH = 200, HEIGHT = 139, ALPHA = 200, MOST_POINTS = 40, MOST_CORNERS = 8 * 42 + 1 };

static const qn_color faint = {255, 255, 255, ALPHA};
static qn_offscreen *screens[2];

typedef struct {
    qn_vec2 points[MOST_CORNERS];
    int32_t count;
} path;

/* What is drawn, and how much of a pixel it should cover. */
typedef struct exhibit {
    void (*draw)(qn_canvas *canvas, const struct exhibit *self);
    double (*cover)(const struct exhibit *self, int32_t x, int32_t y);
    path given[2], exact; /* An outline and a hole; and a curve as many short lines. */
    qn_curve_kind kind;
    bool closed, hard;
    float width;
    qn_rect rect;
    qn_box_style style;
    double levels; /* By how many of 255 a pixel may be off. */
} exhibit;

static void check_on(qn_offscreen *screen, const exhibit *shown, const double *expected) {
    qn_canvas *canvas = qn_offscreen_begin(screen);
    if (shown->hard) {
        qn_canvas_set_resolution(canvas, WIDTH, HEIGHT, QN_FIT_BARS);
    }
    shown->draw(canvas, shown);
    qn_offscreen_render(screen);
    qn_image image;
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &image, NULL));
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        if (fabs(image.pixels[i].r - expected[i]) > shown->levels) {
            fail_msg("%s, set %d: (%d, %d) is %d, not %.2f",
                     qn_renderer_name(qn_offscreen_renderer(screen)), qn_wide_current(), i % WIDTH,
                     i / WIDTH, image.pixels[i].r, expected[i]);
        }
    }
    qn_image_free(&image);
}

static void check(const exhibit *shown) {
    static double expected[WIDTH * HEIGHT];
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        expected[i] = ALPHA * shown->cover(shown, i % WIDTH, i / WIDTH);
    }
    check_on(screens[QN_RENDERER_GL], shown, expected);
    for (qn_wide_set set = QN_WIDE_BASE; set < QN_WIDE_SET_COUNT && qn_wide_force(set); set++) {
        check_on(screens[QN_RENDERER_CPU], shown, expected);
    }
}

typedef struct {
    double at[2 * MOST_CORNERS][2];
    int32_t count;
} polygon;

/* Sutherland and Hodgman's clip, to where sign * coordinate is at most a half. */
static void clip(const polygon *whole, int32_t axis, double sign, polygon *rest) {
    rest->count = 0;
    for (int32_t i = 0; i < whole->count; i++) {
        const double *a = whole->at[i];
        const double *b = whole->at[(i + 1) % whole->count];
        const double past_a = sign * a[axis] - 0.5;
        const double past_b = sign * b[axis] - 0.5;
        for (int32_t crossing = 0; crossing < 2; crossing++) {
            if (crossing ? past_a * past_b < 0 : past_a <= 0) {
                const double share = crossing ? past_a / (past_a - past_b) : 0;
                rest->at[rest->count][0] = a[0] + share * (b[0] - a[0]);
                rest->at[rest->count++][1] = a[1] + share * (b[1] - a[1]);
            }
        }
    }
}

static double area_in_pixel(const path *loop, int32_t x, int32_t y) {
    static polygon one, other;
    one.count = loop->count;
    for (int32_t i = 0; i < loop->count; i++) {
        one.at[i][0] = loop->points[i].x - (x + 0.5);
        one.at[i][1] = loop->points[i].y - (y + 0.5);
    }
    for (int32_t axis = 0; axis < 2; axis++) {
        clip(&one, axis, 1, &other);
        clip(&other, axis, -1, &one);
    }
    double area = 0;
    for (int32_t i = 0; i < one.count; i++) {
        const double *next = one.at[(i + 1) % one.count];
        area += one.at[i][0] * next[1] - one.at[i][1] * next[0];
    }
    return fabs(area) / 2;
}

static double region_cover(const exhibit *self, int32_t x, int32_t y) {
    return area_in_pixel(&self->exact, x, y) - area_in_pixel(&self->given[1], x, y);
}

static double centre_cover(const exhibit *self, int32_t x, int32_t y) {
    const path *loop = &self->exact;
    bool inside = false;
    for (int32_t i = 0; i < loop->count; i++) {
        const qn_vec2 a = loop->points[i];
        const qn_vec2 b = loop->points[(i + 1) % loop->count];
        inside ^= (a.y > y + 0.5) != (b.y > y + 0.5) &&
                  a.x + (y + 0.5 - a.y) / (b.y - a.y) * (b.x - a.x) > x + 0.5;
    }
    return inside;
}

static double stroke_cover(const exhibit *self, int32_t x, int32_t y) {
    const path *line = &self->exact;
    const qn_vec2 point = {(float)x + 0.5F, (float)y + 0.5F};
    float least = INFINITY;
    for (int32_t i = 0; i < line->count - !self->closed; i++) {
        const qn_vec2 from = line->points[i];
        const qn_vec2 span = qn_v2_sub(line->points[(i + 1) % line->count], from);
        const float share = qn_v2_dot(qn_v2_sub(point, from), span) / qn_v2_dot(span, span);
        const qn_vec2 nearest = qn_v2_add(from, qn_v2_scale(span, qn_clampf(share, 0, 1)));
        least = qn_minf(least, qn_v2_distance(point, nearest));
    }
    return qn_clampf(self->width / 2 + 0.5F - least, 0, 1);
}

static double box_cover(const exhibit *self, int32_t x, int32_t y) {
    const qn_box_style *style = &self->style;
    const double right = x + 0.5 - (self->rect.x + self->rect.w / 2);
    const double down = y + 0.5 - (self->rect.y + self->rect.h / 2);
    const double turn = style->rotation;
    const double along =
        fabs(right * cos(turn) + down * sin(turn)) - self->rect.w / 2 + style->radius;
    const double across =
        fabs(down * cos(turn) - right * sin(turn)) - self->rect.h / 2 + style->radius;
    double away =
        hypot(fmax(along, 0), fmax(across, 0)) + fmin(fmax(along, across), 0) - style->radius;
    if (style->stroke > 0) {
        away = fabs(away + style->stroke / 2) - style->stroke / 2;
    }
    return fmin(fmax(0.5 - away / fmax(style->blur, 1), 0), 1);
}

static void draw_region(qn_canvas *canvas, const exhibit *self) {
    const qn_curve loops[] = {{self->given[0].points, self->given[0].count, self->kind},
                              {self->given[1].points, self->given[1].count}};
    qn_draw_region(canvas, loops, QN_COUNT(loops), faint);
}

static void draw_fan(qn_canvas *canvas, const exhibit *self) {
    const qn_vec2 *points = self->exact.points;
    for (int32_t i = 2; i < self->exact.count; i++) {
        const qn_vec2 corners[] = {points[0], points[i - 1], points[i]};
        if (self->hard) {
            qn_draw_polygon(canvas, corners, QN_COUNT(corners), faint);
        } else {
            qn_draw_triangle(canvas, corners, (qn_color[]){faint, faint, faint});
        }
    }
}

static void draw_stroke(qn_canvas *canvas, const exhibit *self) {
    const qn_curve curve = {self->given[0].points, self->given[0].count, self->kind, self->closed};
    qn_draw_curve(canvas, curve, self->width, faint);
}

static void draw_box(qn_canvas *canvas, const exhibit *self) {
    qn_draw_box(canvas, self->rect, &self->style);
}

static qn_vec2 anywhere(qn_rng *rng) {
    const float x = qn_rng_float(rng, -20, WIDTH + 20);
    return qn_v2(x, qn_rng_float(rng, -20, HEIGHT + 20));
}

static path any_points(qn_rng *rng, int32_t count) {
    path made = {.count = count};
    for (int32_t i = 0; i < count; i++) {
        made.points[i] = anywhere(rng);
    }
    return made;
}

/* It runs either way, from `least` to twice that from its centre, and keeps half of `least` away.
 */
static path any_star(qn_rng *rng, qn_vec2 centre, float least) {
    path star = {.count = qn_rng_range(rng, 4, MOST_POINTS)};
    const float step = (qn_rng_one_in(rng, 2) ? QN_TAU : -QN_TAU) / (float)star.count;
    for (int32_t i = 0; i < star.count; i++) {
        const float reach = qn_rng_float(rng, least, 2 * least);
        star.points[i] = qn_v2_add(centre, qn_v2_scale(qn_v2_from_angle(step * (float)i), reach));
    }
    return star;
}

TEST(a_polygon_with_a_hole_covers_its_exact_share_of_each_pixel) {
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < sweep_size(8, 400); i++) {
        const float sizes[] = {1, 12, 40, 150};
        const qn_vec2 centre = anywhere(&rng);
        exhibit star = {draw_region, region_cover, .levels = 0.7};
        star.exact = star.given[0] = any_star(&rng, centre, sizes[i % 4]);
        star.given[1] = any_star(&rng, centre, sizes[i % 4] / 4);
        check(&star);
    }
}

TEST(level_and_upright_sides_and_thin_walls_are_exact_too) {
    const path outline = {{{3, 2.25F}, {128, 2.25F}, {128, 64}, {64.5F, 128}, {3, 128}}, 5};
    const path hole = {{{3.25F, 2.5F}, {64, 2.5F}, {64, 127.75F}, {3.25F, 127.75F}}, 4};
    check(&(exhibit){draw_region, region_cover, {outline, hole}, outline, .levels = 0.7});
}

TEST(a_hard_polygon_takes_the_centres_that_are_inside_an_odd_number_of_times) {
    qn_rng rng = qn_rng_seed(2);
    for (int32_t i = 0; i < 4; i++) {
        const path tangle = any_points(&rng, 5 + 4 * i);
        check(&(exhibit){draw_region, centre_cover, {tangle}, tangle, .hard = true});
    }
}

TEST(hard_shapes_that_share_sides_cover_each_pixel_once) {
    const path square = {{{4, 4}, {132, 4}, {132, 68}, {132, 132}, {68, 132}, {4, 132}}, 6};
    const path other_way = {{{4, 132}, {4, 4}, {68, 4}, {132, 4}, {132, 132}}, 5};
    for (int32_t i = 0; i < 4; i++) {
        check(
            &(exhibit){draw_fan, centre_cover, .exact = i % 2 ? square : other_way, .hard = i > 1});
    }
}

TEST(a_polyline_is_one_even_shape_wherever_it_turns_or_crosses) {
    qn_rng rng = qn_rng_seed(3);
    for (int32_t i = 0; i < sweep_size(8, 400); i++) {
        const float widths[] = {1, 2.5F, 9, 70};
        path line = any_points(&rng, qn_rng_range(&rng, 5, MOST_POINTS / 2));
        line.points[1].x = line.points[0].x;
        line.points[2].y = line.points[1].y;
        line.points[3] = line.points[2];
        check(&(exhibit){draw_stroke,
                         stroke_cover,
                         {line},
                         line,
                         .closed = i % 3 == 0,
                         .width = widths[i % 4],
                         .levels = 1});
    }
}

/* The weight of each of four points at `t`, from the textbook polynomials. */
static qn_vec2 point_on(qn_curve_kind kind, const qn_vec2 at[4], float t) {
    const float s = 1 - t;
    const float weights[][4] = {
        [QN_CURVE_SMOOTH] = {-t * s * s / 2, 1 + t * t * (3 * t - 5) / 2,
                             1 + s * s * (3 * s - 5) / 2, -s * t * t / 2},
        [QN_CURVE_QUADRATIC] = {s * s, 2 * s * t, t * t, 0},
        [QN_CURVE_CUBIC] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t}};
    qn_vec2 sum = {0};
    for (int32_t i = 0; i < 4; i++) {
        sum = qn_v2_add(sum, qn_v2_scale(at[i], weights[kind][i]));
    }
    return sum;
}

/* A smooth curve is taken as closed. With 2, 3 or 7 pieces, each joint is among the points. */
static path finely_cut(const path *given, qn_curve_kind kind) {
    const int32_t stride = kind == QN_CURVE_SMOOTH ? 1 : kind == QN_CURVE_CUBIC ? 3 : 2;
    const int32_t pieces = given->count / stride;
    path fine = {.count = MOST_CORNERS};
    for (int32_t i = 0; i < fine.count; i++) {
        const float along = (float)(i * pieces) / (float)(fine.count - 1);
        const int32_t piece = qn_min((int32_t)along, pieces - 1);
        qn_vec2 at[4];
        for (int32_t k = 0; k < 4; k++) {
            const int32_t index = piece * stride + k - (kind == QN_CURVE_SMOOTH);
            at[k] = given->points[(index + given->count) % given->count];
        }
        fine.points[i] = point_on(kind, at, along - (float)piece);
    }
    return fine;
}

TEST(curves_stay_within_an_eighth_of_a_pixel_of_their_polynomials) {
    const path arch = {{{9, 130}, {2, 60}, {30, 12}, {80, 6}, {125, 20}, {148, 70}, {120, 125}}, 7};
    for (qn_curve_kind kind = QN_CURVE_SMOOTH; kind <= QN_CURVE_CUBIC; kind++) {
        exhibit curve = {draw_stroke, stroke_cover,
                         {arch},      finely_cut(&arch, kind),
                         kind,        .closed = kind == QN_CURVE_SMOOTH,
                         .width = 3,  .levels = ALPHA / 8.0};
        check(&curve);
        curve.draw = draw_region;
        curve.cover = region_cover;
        curve.levels *= sqrt(2); /* A pixel's diagonal. */
        check(&curve);
    }
}

TEST(boxes_of_every_style_follow_their_formula) {
    qn_rng rng = qn_rng_seed(4);
    for (int32_t i = 0; i < sweep_size(32, 3200); i++) {
        exhibit box = {draw_box, box_cover, .style.color = faint, .levels = 1.5};
        box.rect.w = (float)qn_rng_range(&rng, 1, i % 3 ? 200 : 12);
        box.rect.h = (float)qn_rng_range(&rng, 1, i % 5 ? 200 : 12);
        const qn_vec2 centre = anywhere(&rng);
        box.rect.x = floorf(centre.x - box.rect.w / 2);
        box.rect.y = floorf(centre.y - box.rect.h / 2);
        box.style.radius = i & 1 ? qn_rng_float(&rng, 0, qn_minf(box.rect.w, box.rect.h) / 2) : 0;
        box.style.stroke = i & 2 ? (float)qn_rng_range(&rng, 1, 20) : 0;
        box.style.blur = i & 4 ? qn_rng_float(&rng, 1, 30) : 0;
        box.style.rotation = i & 8 ? qn_rng_float(&rng, 0, QN_TAU) : 0;
        box.style.blend = i & 16 ? QN_BLEND_ADD : QN_BLEND_ALPHA;
        check(&box);
    }
}

static void draw_over_a_disc(qn_canvas *canvas, const exhibit *self) {
    qn_draw_circle(canvas, qn_v2(100, 70), 60, qn_rgb(0xff0000));
    qn_draw_round_rect(canvas, (qn_rect){-40, -40, 300, 300}, 20, qn_rgb(0));
    qn_draw_polygon(canvas, self->exact.points, self->exact.count, qn_rgb(ALPHA << 16));
}

/* Such shapes are judged a tile at a time before they are painted. */
TEST(shapes_larger_than_the_screen_fill_and_miss_the_right_tiles) {
    const path frame = {{{-50, -40}, {260, -30}, {250, 190}, {-60, 180}}, 4};
    const path hole = {{{60, -9}, {140, -8}, {135, 130.5F}, {55, 131}}, 4};
    const path wedge = {{{-300, -200}, {500, -100}, {-100, 300}}, 3};
    check(&(exhibit){draw_region, region_cover, {frame, hole}, frame, .levels = 0.7});
    check(&(exhibit){draw_over_a_disc, region_cover, .exact = wedge, .levels = 0.7});
    for (int32_t i = 0; i < 4; i++) {
        const qn_box_style style = {
            .color = faint, .radius = 50, .stroke = i & 1 ? 9 : 0, .rotation = i & 2 ? 0.4F : 0};
        check(&(exhibit){draw_box, box_cover, .rect = {-30, -60, 215, 210}, .style = style,
                         .levels = 1.5});
    }
}

static double gradient_cover(const exhibit *self, int32_t x, int32_t y) {
    const qn_rect rect = self->rect;
    const qn_vec2 axis = qn_v2_from_angle(self->style.rotation);
    const qn_vec2 offset = {(float)x + 0.5F - rect.x - rect.w / 2,
                            (float)y + 0.5F - rect.y - rect.h / 2};
    const float part = self->style.gradient == QN_GRADIENT_DOWN ? qn_v2_cross(axis, offset) / rect.h
                                                                : qn_v2_dot(axis, offset) / rect.w;
    return box_cover(self, x, y) * qn_clampf(0.5F - part, 0, 1);
}

TEST(gradients_run_evenly_along_a_box_however_it_is_turned) {
    for (int32_t i = 0; i < 8; i++) {
        const qn_box_style style = {.color = faint,
                                    .gradient = i & 1 ? QN_GRADIENT_DOWN : QN_GRADIENT_RIGHT,
                                    .radius = 12,
                                    .blur = i & 2 ? 9 : 0,
                                    .rotation = i & 4 ? 2.0F : 0};
        check(&(exhibit){draw_box, gradient_cover, .rect = {20, 9, 150, 121}, .style = style,
                         .levels = 1.5});
    }
}

static void draw_wrongly(qn_canvas *canvas, const exhibit *self) {
    (void)self;
    const qn_vec2 points[] = {{0, 0}, {90, 0}, {90, 90}, {0, 90}, {NAN, 9}};
    qn_draw_curve(canvas, (qn_curve){points, 3, QN_CURVE_CUBIC}, 2, faint);
    assert_told("qn_draw_curve: a cubic curve needs 4, 7, 10... points, and has 3");
    qn_draw_region(canvas, (qn_curve[]){{points, 4}, {points, 4, QN_CURVE_QUADRATIC}}, 2, faint);
    assert_told("qn_draw_region: a quadratic curve needs 3, 5, 7... points, and has 4");
    qn_draw_curve(canvas, (qn_curve){points, 4, (qn_curve_kind)7}, 2, faint);
    assert_told("qn_draw_curve: 7 is not a qn_curve_kind");
    qn_draw_region(canvas, NULL, 1, faint);
    assert_told("qn_draw_region: the array of loops is NULL");
    qn_draw_polyline(canvas, NULL, 3, false, 2, faint);
    assert_told("qn_draw_polyline: the array of points is NULL");
    qn_draw_polygon(canvas, points, -1, faint);
    assert_told("qn_draw_polygon: the number of points is -1");
    qn_draw_polygon(canvas, points, 5, faint);
    assert_told("qn_draw_polygon: a point is infinite or not a number");
}

TEST(a_mistake_is_named_and_draws_nothing) {
    const double black[WIDTH * HEIGHT] = {0};
    check_on(screens[QN_RENDERER_CPU], &(exhibit){draw_wrongly}, black);
}

static int open_screens(void **fixture) {
    (void)fixture;
    screens[QN_RENDERER_CPU] = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    screens[QN_RENDERER_GL] = qn_offscreen_create(QN_RENDERER_GL, WIDTH, HEIGHT, NULL);
    return screens[QN_RENDERER_GL] == NULL;
}

static int close_screens(void **fixture) {
    (void)fixture;
    qn_offscreen_destroy(screens[QN_RENDERER_CPU]);
    qn_offscreen_destroy(screens[QN_RENDERER_GL]);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_with_a_hole_covers_its_exact_share_of_each_pixel),
        cmocka_unit_test(level_and_upright_sides_and_thin_walls_are_exact_too),
        cmocka_unit_test(a_hard_polygon_takes_the_centres_that_are_inside_an_odd_number_of_times),
        cmocka_unit_test(hard_shapes_that_share_sides_cover_each_pixel_once),
        cmocka_unit_test(a_polyline_is_one_even_shape_wherever_it_turns_or_crosses),
        cmocka_unit_test(curves_stay_within_an_eighth_of_a_pixel_of_their_polynomials),
        cmocka_unit_test(boxes_of_every_style_follow_their_formula),
        cmocka_unit_test(shapes_larger_than_the_screen_fill_and_miss_the_right_tiles),
        cmocka_unit_test(gradients_run_evenly_along_a_box_however_it_is_turned),
        cmocka_unit_test(a_mistake_is_named_and_draws_nothing),
    };
    return cmocka_run_group_tests(tests, open_screens, close_screens);
}
