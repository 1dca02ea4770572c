/* Four samples to a pixel: their coverage, that both renderers agree, and when the app uses them.
 */
#include "support/support.h"

#include "app/antialiasing.h"
#include "render/cpu/wide_set.h"
#include "scene/exhibits.h"

#include <quoin/quoin.h>

#include <stdlib.h>

static qn_image smooth_picture(qn_offscreen *screen, void (*draw)(qn_canvas *canvas)) {
    qn_canvas *canvas = qn_offscreen_begin(screen);
    qn_scene_set_antialiasing(canvas, true);
    draw(canvas);
    qn_offscreen_render(screen);
    qn_image image;
    qn_error err;
    assert_ok(qn_renderer_read(qn_offscreen_renderer(screen), &image, &err), err);
    return image;
}

static qn_offscreen *screen_of(qn_renderer_kind kind) {
    qn_error err;
    qn_offscreen *screen = qn_offscreen_create(kind, EXHIBIT_WIDTH, EXHIBIT_HEIGHT, &err);
    assert_ok(screen, err);
    return screen;
}

/* A unit is a pixel, and the origin is in the middle. */
static qn_scene *flat_scene(qn_canvas *canvas) {
    const qn_camera3 camera = {.eye = {0, 0, 10}, .up = {0, 1, 0}, .ortho_height = EXHIBIT_HEIGHT};
    return qn_scene_begin(canvas, &(qn_scene_desc){camera, {.no_clear = true}});
}

/* Each reaches a quarter of a pixel further than the one above it, over a red backdrop. */
static void draw_bars(qn_canvas *canvas) {
    qn_canvas_clear(canvas, qn_rgb(0xff0000));
    qn_scene *scene = flat_scene(canvas);
    for (int32_t i = 0; i < 12; i++) {
        const qn_material white = {.shading = QN_SHADE_UNLIT, .surface = (qn_surface_kind)(i / 4)};
        const qn_face bar = {
            {-20, -2 * (float)i - 1, 0}, {20 + (float)(i % 4) / 4, 0, 0}, {0, 1, 0}};
        qn_scene_face(scene, &white, &bar);
    }
}

/* Half-clear slices that meet in one point, and reach far past the picture. */
static void draw_fan(qn_canvas *canvas) {
    enum { SLICES = 61 };
    static qn_mesh *mesh;
    if (!mesh) {
        qn_mesh_data data = {0};
        qn_mesh_add_vertex(&data, (qn_vertex){{3.3F, 1.7F, 0}});
        for (uint32_t i = 0; i < SLICES; i++) {
            const qn_vec2 out = qn_v2_scale(qn_v2_from_angle(QN_TAU * (float)i / SLICES), 3000);
            qn_mesh_add_vertex(&data, (qn_vertex){{out.x, out.y, 0}});
            qn_mesh_add_triangle(&data, 0, 1 + i, 1 + (i + 1) % SLICES);
        }
        mesh = qn_mesh_create(&data);
        qn_mesh_data_free(&data);
    }
    const qn_material glass = {
        {255, 255, 255, 128}, .surface = QN_SURFACE_BLENDED, .shading = QN_SHADE_UNLIT};
    qn_scene_mesh(flat_scene(canvas), mesh, &glass, qn_mat4_identity());
}

static void check_coverage(qn_renderer_kind kind) {
    qn_offscreen *screen = screen_of(kind);
    qn_image bars = smooth_picture(screen, draw_bars);
    for (int32_t i = 0; i < 12; i++) {
        const qn_color *edge =
            &bars.pixels[(bars.height / 2 + 2 * i) * bars.width + bars.width / 2];
        assert_int_equal(edge[-1].g, 255);
        assert_int_equal(edge[0].r, 255);
        assert_true(abs(edge[0].g - i % 4 * 64) <= 1);
        assert_int_equal(edge[1].g, 0);
    }
    qn_image fan = smooth_picture(screen, draw_fan);
    for (int32_t i = 0; i < fan.width * fan.height; i++) {
        assert_in_range(fan.pixels[i].g, 127, 129);
    }
    qn_image_free(&bars);
    qn_image_free(&fan);
    qn_offscreen_destroy(screen);
}

TEST(an_edge_covers_its_share_of_a_pixel_and_a_shared_one_leaves_no_seam) {
    for (qn_wide_set set = QN_WIDE_BASE; set < QN_WIDE_SET_COUNT && qn_wide_force(set); set++) {
        check_coverage(QN_RENDERER_CPU);
    }
    check_coverage(QN_RENDERER_GL);
}

TEST(the_renderers_agree) {
    exhibits_open();
    qn_offscreen *cpu = screen_of(QN_RENDERER_CPU);
    qn_offscreen *gl = screen_of(QN_RENDERER_GL);
    for (int32_t i = 0; i < exhibit_count; i += sweep_size(3, 1)) {
        qn_image found = smooth_picture(cpu, exhibits[i].draw);
        qn_image expected = smooth_picture(gl, exhibits[i].draw);
        const double decibels = image_psnr(&found, &expected);
        if (decibels < EXHIBIT_LEAST_PSNR) {
            fail_msg("%s: %.1f dB", exhibits[i].name, decibels);
        }
        qn_image_free(&found);
        qn_image_free(&expected);
    }
    qn_offscreen_destroy(cpu);
    qn_offscreen_destroy(gl);
    exhibits_close();
}

/* How many frames of this load it takes to change, or -1 if ten thousand do not. */
static int32_t frames_to_change(qn_antialiasing *state, double load) {
    const bool before = qn_antialiasing_is_on(state);
    for (int32_t frames = 1; frames <= 10000; frames++) {
        qn_antialiasing_note(state, load);
        if (qn_antialiasing_is_on(state) != before) {
            return frames;
        }
    }
    return -1;
}

TEST(the_app_drops_it_when_frames_are_slow_and_is_ever_slower_to_try_again) {
    qn_antialiasing state = {0};
    for (int32_t i = 0; i < 1000; i++) {
        qn_antialiasing_note(&state, i % 10 ? 0.8 : 5);
        assert_true(qn_antialiasing_is_on(&state));
    }
    assert_in_range(frames_to_change(&state, 1), 2, 30);
    assert_int_equal(frames_to_change(&state, 0.6), -1);
    const int32_t first_wait = frames_to_change(&state, 0.2);
    assert_in_range(first_wait, 60, 600);
    assert_in_range(frames_to_change(&state, 1), 2, 30);
    assert_int_equal(frames_to_change(&state, 0.2), 2 * first_wait);
    assert_int_equal(frames_to_change(&(qn_antialiasing){QN_ANTIALIASING_ON}, 9), -1);
    assert_int_equal(frames_to_change(&(qn_antialiasing){QN_ANTIALIASING_OFF}, 0), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_covers_its_share_of_a_pixel_and_a_shared_one_leaves_no_seam),
        cmocka_unit_test(the_renderers_agree),
        cmocka_unit_test(the_app_drops_it_when_frames_are_slow_and_is_ever_slower_to_try_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
