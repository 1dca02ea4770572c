/* Draws every feature on both renderers and compares them, and checks pixels of each against the
 * formulas in docs/3d.md. Set QUOIN_PICTURES to a folder to keep the exhibits' pictures. */
#include "support/support.h"

#include "render/scene/main_scene.h"
#include "render/texture.h"
#include "scene/exhibits.h"

#include <quoin/jobs.h>
#include <quoin/offscreen.h>
#include <quoin/scene.h>
#include <quoin/sprite.h>

#include <epoxy/gl.h>
#include <stdlib.h>

enum { LEAN_FRAMES = 3 }; /* The first of a GL renderer, which get programs of their own. */
enum { RENDERER_COUNT = QN_RENDERER_GL + 1, SLACK = 3 };
static qn_offscreen *screens[RENDERER_COUNT];

static qn_image picture_of(qn_renderer_kind kind, void (*draw)(qn_canvas *canvas)) {
    qn_image image;
    qn_error err;
    draw(qn_offscreen_begin(screens[kind]));
    qn_offscreen_render(screens[kind]);
    assert_ok(qn_renderer_read(qn_offscreen_renderer(screens[kind]), &image, &err), err);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return image;
}

static int32_t lit_pixels(const qn_image *image) {
    int32_t count = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        count += image->pixels[i].r + image->pixels[i].g + image->pixels[i].b > 0;
    }
    return count;
}

/* `programs` names the GL picture if it is kept. */
static bool renderers_agree_on(int32_t index, const char *programs) {
    const char *folder = getenv("QUOIN_PICTURES");
    const char *name = exhibits[index].name;
    qn_image cpu = picture_of(QN_RENDERER_CPU, exhibits[index].draw);
    qn_image gl = picture_of(QN_RENDERER_GL, exhibits[index].draw);
    if (folder) {
        qn_image_save(&cpu, qn_path_format("%s/%s-cpu.png", folder, name).text, NULL);
        qn_image_save(&gl, qn_path_format("%s/%s-gl-%s.png", folder, name, programs).text, NULL);
    }
    const double psnr = image_psnr(&cpu, &gl);
    print_message("%-16s %.1f dB\n", name, psnr);
    const bool agree = psnr >= EXHIBIT_LEAST_PSNR && lit_pixels(&cpu) >= 2000;
    qn_image_free(&cpu);
    qn_image_free(&gl);
    return agree;
}

static void renew_gl(void) {
    qn_error err;
    qn_offscreen_destroy(screens[QN_RENDERER_GL]);
    screens[QN_RENDERER_GL] =
        qn_offscreen_create(QN_RENDERER_GL, EXHIBIT_WIDTH, EXHIBIT_HEIGHT, &err);
    assert_ok(screens[QN_RENDERER_GL], err);
}

TEST(the_renderers_agree_on_every_feature_with_lean_programs) {
    int32_t failures = 0;
    const int32_t step = sweep_size(2, 1);
    for (int32_t i = 0; i < exhibit_count; i += step) {
        if (i / step % LEAN_FRAMES == 0) {
            renew_gl();
        }
        failures += !renderers_agree_on(i, "lean");
    }
    assert_int_equal(failures, 0);
}

static PFNGLGETPROGRAMIVPROC ask_of_program;

static void GLAPIENTRY never_done(GLuint program, GLenum question, GLint *answer) {
    ask_of_program(program, question, answer);
    *answer = question == GL_COMPLETION_STATUS_KHR ? GL_FALSE : *answer;
}

TEST(the_renderers_agree_on_every_feature_with_general_programs) {
    renew_gl();
    ask_of_program = epoxy_glGetProgramiv;
    epoxy_glGetProgramiv = never_done; /* So no lean one takes over, here or in later tests. */
    for (int32_t i = 0; i < LEAN_FRAMES; i++) {
        qn_offscreen_begin(screens[QN_RENDERER_GL]);
        qn_offscreen_render(screens[QN_RENDERER_GL]);
    }
    int32_t failures = 0;
    for (int32_t i = 0; i < exhibit_count; i++) {
        failures += !renderers_agree_on(i, "general");
    }
    assert_int_equal(failures, 0);
}

TEST(the_cpu_picture_is_the_same_for_any_number_of_threads) {
    for (int32_t i = 0; i < exhibit_count; i++) {
        qn_jobs_set_threads(1);
        qn_image alone = picture_of(QN_RENDERER_CPU, exhibits[i].draw);
        qn_jobs_set_threads(2 + i % 4);
        qn_image shared = picture_of(QN_RENDERER_CPU, exhibits[i].draw);
        assert_true(isinf(image_psnr(&alone, &shared)));
        qn_image_free(&alone);
        qn_image_free(&shared);
    }
    qn_jobs_set_threads(0);
}

/* A floor seen from 10 above its origin, on which a probe is read. */
static struct {
    qn_environment environment;
    qn_material material;
    qn_light light;
    void (*add)(qn_scene *scene);
} rig;

static const qn_camera3 PLAN = {.eye = {0, 0, 10}, .ortho_height = 20};
static const qn_gradient DARK = {{0, 0, 0, 255}};

static void draw_rig(qn_canvas *canvas) {
    qn_scene *scene = qn_scene_begin(canvas, &(qn_scene_desc){PLAN, rig.environment});
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_QUAD), &rig.material,
                  QN_PLACE(.scale = {20, 20, 1}));
    if (rig.light.intensity > 0) {
        qn_scene_light(scene, &rig.light);
    }
    if (rig.add) {
        rig.add(scene);
    }
}

/* Reads the pixel over a point of the floor, at ten pixels to a cell. */
static void assert_probe(float x, float y, float red, float green, float blue) {
    for (qn_renderer_kind kind = 0; kind <= QN_RENDERER_GL; kind++) {
        qn_image image = picture_of(kind, draw_rig);
        qn_color got =
            image.pixels[qn_floor(100 - 10 * y) * EXHIBIT_WIDTH + qn_floor(160 + 10 * x)];
        qn_image_free(&image);
        if (qn_v3_distance(qn_v3(got.r, got.g, got.b), qn_v3_scale(qn_v3(red, green, blue), 255)) >
            SLACK) {
            fail_msg("%s draws %d %d %d at (%g, %g), not %.0f %.0f %.0f", qn_renderer_names[kind],
                     got.r, got.g, got.b, x, y, 255 * red, 255 * green, 255 * blue);
        }
    }
}

static void assert_grey(float x, float y, float grey) {
    assert_probe(x, y, grey, grey, grey);
}

static void set_rig(qn_environment environment, qn_material material, qn_light light,
                    void (*add)(qn_scene *scene)) {
    rig.environment = environment;
    rig.material = material;
    rig.light = light;
    rig.add = add;
}

TEST(ambient_sun_and_emission_add_up) {
    qn_environment graded = {.ambient = {qn_rgb(0xff0000), qn_rgb(0x333333)}};
    set_rig(graded, (qn_material){.color = qn_rgb(0xff9900), .emission = qn_rgb(0x000066)},
            (qn_light){QN_LIGHT_SUN, .intensity = 0.5F, .direction = {3, 0, -4}}, NULL);
    assert_probe(1, 1, 0.2F + 0.4F, 0.6F * (0.2F + 0.4F), 0.4F);
}

TEST(a_point_light_falls_off_and_a_spot_has_a_rim) {
    set_rig((qn_environment){DARK}, (qn_material){0},
            (qn_light){.intensity = 1, .position = {0.05F, 0.05F, 3}, .range = 10}, NULL);
    assert_grey(4.05F, 0.05F, 0.75F * 0.75F * 3 / 5);
    assert_grey(9.85F, 0.05F, 0);
    rig.light.kind = QN_LIGHT_SPOT;
    rig.light.angle = qn_radians(60);
    rig.light.softness = 0.5F;
    float inside = (0.6F - 0.5F) / (sqrtf(0.75F) - 0.5F);
    assert_grey(0.05F, 0.05F, 0.91F * 0.91F);
    assert_grey(4.05F, 0.05F, 0.75F * 0.75F * 3 / 5 * inside * inside);
    assert_grey(6.05F, 0.05F, 0);
}

TEST(the_three_fogs_follow_their_formulas) {
    const float away = 12.5F; /* From the eye to 7.5 aside. */
    const float shown[] = {(20 - away) / (20 - 5), expf(-0.08F * away),
                           expf(-0.08F * away * 0.08F * away)};
    for (qn_fog_kind kind = QN_FOG_LINEAR; kind <= QN_FOG_SQUARED; kind++) {
        set_rig((qn_environment){.fog = {kind, qn_rgb(0x0000ff), 0.08F, 5, 20}},
                (qn_material){.color = qn_rgb(0xff0000), .shading = QN_SHADE_UNLIT}, (qn_light){0},
                NULL);
        assert_probe(7.45F, 0.05F, shown[kind - 1], 0, 1 - shown[kind - 1]);
    }
}

static void add_roof(qn_scene *scene) {
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE), NULL,
                  QN_PLACE(.position = {0, 3, 4}, .scale = {2, 2, 0.1F}));
    /* Above the camera, so that only its shadow is in view. */
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE), NULL,
                  QN_PLACE(.position = {-20, -5, 20}));
}

TEST(shadows_fall_where_geometry_says) {
    set_rig((qn_environment){DARK}, (qn_material){0},
            (qn_light){QN_LIGHT_SUN, .intensity = 1, .direction = {3, 0, -4}, .shadows = true,
                       .shadow_size = 256},
            add_roof);
    assert_grey(3.6F, 3.6F, 0);
    assert_grey(4.4F, 3, 0.8F);
    assert_grey(3, -3, 0.8F);
    assert_grey(-5, -5, 0);
    rig.light = (qn_light){QN_LIGHT_SPOT, .intensity = 1,          .position = {0, 0, 8},
                           .range = 100,  .angle = qn_radians(60), .shadows = true};
    assert_grey(1.5F, 6, 0);
    assert_grey(0.05F, -6.05F, 0.8F * 0.99F * 0.99F);
}

/* Above the camera, with one edge over the line x = y. */
static void add_turned_roof(qn_scene *scene) {
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE), NULL,
                  QN_PLACE(.position = {10, -10, 20}, .rotation.z = QN_PI / 4,
                           .scale = {40, 20 * sqrtf(2), 1}));
}

/* Along a staircase of texels, one bilinear test swings by 1/4, and the mean of four by 1/16. */
TEST(a_slanting_shadow_has_a_smooth_edge) {
    set_rig((qn_environment){DARK}, (qn_material){0},
            (qn_light){QN_LIGHT_SUN, .intensity = 1, .shadows = true, .shadow_size = 32},
            add_turned_roof);
    for (qn_renderer_kind kind = 0; kind <= QN_RENDERER_GL; kind++) {
        qn_image image = picture_of(kind, draw_rig);
        int32_t darkest = 255;
        int32_t brightest = 0;
        for (int32_t i = -60; i < 60; i++) {
            const qn_color on_edge = image.pixels[(99 - i) * EXHIBIT_WIDTH + 160 + i];
            darkest = qn_min(darkest, on_edge.r);
            brightest = qn_max(brightest, on_edge.r);
        }
        qn_image_free(&image);
        assert_in_range(darkest, 40, 215);
        assert_in_range(brightest - darkest, 0, 255 / 8);
    }
}

static void add_panes(qn_scene *scene) {
    const qn_color colors[] = {{255, 0, 0, 128},
                               {0, 255, 0, 128}}; /* The nearer one comes first. */
    for (int32_t i = 0; i < 2; i++) {
        qn_scene_billboard(scene,
                           &(qn_material){.surface = QN_SURFACE_BLENDED, .shading = QN_SHADE_UNLIT},
                           &(qn_billboard){{0, 0, 2 - (float)i}, .color = colors[i]});
    }
    qn_material marker = {
        .color = qn_rgb(0x00ffff), .shading = QN_SHADE_UNLIT, .depth = QN_DEPTH_HIDDEN};
    qn_scene_billboard(scene, &marker, &(qn_billboard){{3, 0, -1}});
    qn_scene_billboard(scene, &marker, &(qn_billboard){{5, 0, 1}});
    qn_scene_line(scene, qn_v3(-5, -5, 0), qn_v3(5, -5, 0), (qn_line_style){qn_rgb(0xffff00), 4});
}

TEST(blending_silhouettes_and_lines_go_down_in_order) {
    set_rig((qn_environment){0},
            (qn_material){.color = qn_rgb(0x0000ff), .shading = QN_SHADE_UNLIT}, (qn_light){0},
            add_panes);
    assert_probe(0, 0, 0.5F, 0.25F, 0.25F);
    assert_probe(3, 0, 0, 1, 1);
    assert_probe(5, 0, 0, 0, 1);
    assert_probe(0, -5.15F, 1, 1, 0);
    assert_probe(0, -5.25F, 0, 0, 1);
}

TEST(a_half_clear_target_keeps_its_colour_on_a_surface) {
    qn_texture *sign = qn_texture_create_target(8, 8, QN_FILTER_LINEAR);
    for (qn_renderer_kind kind = 0; kind <= QN_RENDERER_GL; kind++) {
        qn_canvas *canvas = qn_offscreen_begin(screens[kind]);
        qn_canvas_push_target(canvas, sign, (qn_color){255, 102, 0, 128});
        qn_canvas_pop_target(canvas);
        qn_offscreen_render(screens[kind]);
    }
    set_rig((qn_environment){0},
            (qn_material){.albedo = sign, .surface = QN_SURFACE_BLENDED, .shading = QN_SHADE_UNLIT},
            (qn_light){0}, NULL);
    assert_probe(0, 0, 0.5F, 0.2F, 0);
    set_rig((qn_environment){DARK}, (qn_material){.emission_map = sign}, (qn_light){0}, NULL);
    assert_probe(0, 0, 1, 0.4F, 0);
    qn_texture_destroy(sign);
}

static void add_awkward_things(qn_scene *scene) {
    const float numbers[] = {NAN, INFINITY, -1e30F, 1e-30F};
    for (int32_t i = 0; i < QN_COUNT(numbers); i++) {
        float bad = numbers[i];
        qn_vec3 far_off = {bad, 8, 1};
        qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE), &(qn_material){.metallic = bad},
                      QN_PLACE(.position = {0, 8, 0}, .scale.x = bad));
        qn_scene_billboard(scene, NULL, &(qn_billboard){far_off, {bad, 1}});
        qn_scene_line(scene, qn_v3(0, 8, 1), far_off, (qn_line_style){0});
        qn_scene_light(scene, &(qn_light){QN_LIGHT_SPOT, .position = far_off, .angle = bad,
                                          .range = 1, .shadows = true});
    }
    qn_scene_mesh(scene, NULL, NULL, qn_mat4_identity());
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE), NULL, (qn_mat4){0});
}

TEST(awkward_numbers_leave_the_rest_of_the_picture_alone) {
    set_rig((qn_environment){{qn_rgb(0x999999)}}, (qn_material){0}, (qn_light){0},
            add_awkward_things);
    assert_grey(2, -5, 0.6F);
}

TEST(a_steady_frame_allocates_nothing) {
    for (qn_renderer_kind kind = 0; kind <= QN_RENDERER_GL; kind++) {
        set_rig((qn_environment){.sky = DARK}, (qn_material){0},
                (qn_light){QN_LIGHT_SUN, .intensity = 1, .shadows = true, .shadow_size = 64},
                add_panes);
        uint64_t before = 0;
        for (int32_t frame = 0; frame < 4; frame++) {
            before = qn_allocation_count();
            draw_rig(qn_offscreen_begin(screens[kind]));
            qn_offscreen_render(screens[kind]);
        }
        assert_int_equal(qn_allocation_count(), before);
    }
}

static void draw_as_an_editor_does(qn_canvas *canvas) {
    qn_scene_change_main(canvas,
                         &(qn_scene_changes){.no_fog = true, .least_ambient = qn_rgb(0x808080)});
    draw_rig(canvas);
    qn_scene_begin(canvas, &(qn_scene_desc){.viewport = {0, 0, 8, 8}});
    qn_scene_billboard(qn_scene_main(canvas), &(qn_material){.shading = QN_SHADE_UNLIT},
                       &(qn_billboard){{0, 0, 1}});
}

static qn_texture *loaded;
static const qn_color LOADED_COLOR = {200, 120, 40, 255};

static void draw_cell_of_loaded(qn_canvas *canvas, qn_rect cell) {
    const qn_camera3 camera = {.eye = {0, -1, 0}};
    const qn_material material = {.albedo = loaded, .cell = cell, .shading = QN_SHADE_UNLIT};
    qn_scene_face(qn_scene_begin(canvas, &(qn_scene_desc){.camera = camera}), &material,
                  &(qn_face){{-5, 0, -5}, {10, 0, 0}, {0, 0, 10}});
}

static void draw_loaded(qn_canvas *canvas) {
    draw_cell_of_loaded(canvas, (qn_rect){0});
}

static void draw_loaded_corner(qn_canvas *canvas) {
    draw_cell_of_loaded(canvas, (qn_rect){0, 0, 2, 2});
}

static void draw_loaded_sprite(qn_canvas *canvas) {
    qn_draw_sprite_in(canvas, qn_texture_sprite(loaded), qn_canvas_visible(canvas), NULL);
}

static void assert_shows_loaded(qn_renderer_kind kind, void (*draw)(qn_canvas *canvas)) {
    qn_image picture = picture_of(kind, draw);
    const qn_color middle = picture.pixels[(picture.height + 1) * picture.width / 2];
    assert_memory_equal(&middle, &LOADED_COLOR, sizeof middle);
    qn_image_free(&picture);
}

TEST(a_texture_that_3d_drawing_packed_serves_any_later_use) {
    void (*const uses[])(qn_canvas *) = {draw_loaded, draw_loaded_corner, draw_loaded_sprite};
    const qn_path path = scratch_path("loaded.png");
    qn_color pixels[4 * 4];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        pixels[i] = LOADED_COLOR;
    }
    assert_true(
        qn_image_save(&(qn_image){.width = 4, .height = 4, .pixels = pixels}, path.text, NULL));
    for (qn_renderer_kind kind = 0; kind <= QN_RENDERER_GL; kind++) {
        for (int32_t i = 0; i < QN_COUNT(uses); i++) {
            loaded = qn_texture_load(path.text, QN_FILTER_NEAREST, NULL);
            assert_shows_loaded(QN_RENDERER_CPU, draw_loaded);
            assert_null(loaded->image.pixels);
            assert_shows_loaded(kind, uses[i]);
            assert_memory_equal(qn_texture_image(loaded)->pixels, pixels, sizeof pixels);
            qn_texture_destroy(loaded);
        }
    }
}

TEST(a_tool_can_lift_the_fog_and_add_to_the_main_scene) {
    set_rig((qn_environment){DARK, .fog = {QN_FOG_LINEAR, .end = 2}}, (qn_material){0},
            (qn_light){0}, NULL);
    qn_image hidden = picture_of(QN_RENDERER_CPU, draw_rig);
    assert_int_equal(
        qn_renderer_stats(qn_offscreen_renderer(screens[QN_RENDERER_CPU])).triangles_3d, 0);
    qn_image shown = picture_of(QN_RENDERER_CPU, draw_as_an_editor_does);
    assert_int_equal(shown.pixels[100 * EXHIBIT_WIDTH + 160].r, 255);
    assert_in_range(shown.pixels[100 * EXHIBIT_WIDTH + 200].r, 127, 129);
    qn_image_free(&hidden);
    qn_image_free(&shown);
}

static void draw_from_afar(qn_canvas *canvas) {
    qn_scene_change_main(canvas, &(qn_scene_changes){.fog_reach = 4});
    draw_rig(canvas);
}

TEST(a_tool_can_see_farther_through_the_fog) {
    const qn_material lit = {.shading = QN_SHADE_UNLIT};
    set_rig((qn_environment){DARK, .fog = {QN_FOG_SQUARED, .density = 0.125F}}, lit, (qn_light){0},
            NULL);
    qn_image thin = picture_of(QN_RENDERER_CPU, draw_rig);
    set_rig((qn_environment){DARK, .fog = {QN_FOG_SQUARED, .density = 0.5F}}, lit, (qn_light){0},
            NULL);
    qn_image thinned = picture_of(QN_RENDERER_CPU, draw_from_afar);
    assert_in_range(thin.pixels[100 * EXHIBIT_WIDTH + 160].r, 1, 254);
    assert_memory_equal(thin.pixels, thinned.pixels,
                        (size_t)EXHIBIT_WIDTH * EXHIBIT_HEIGHT * sizeof(qn_color));
    qn_image_free(&thin);
    qn_image_free(&thinned);
}

static int open_screens(void **fixture) {
    (void)fixture;
    qn_error err;
    exhibits_open();
    for (qn_renderer_kind kind = 0; kind <= QN_RENDERER_GL; kind++) {
        screens[kind] = qn_offscreen_create(kind, EXHIBIT_WIDTH, EXHIBIT_HEIGHT, &err);
        assert_ok(screens[kind], err);
    }
    return 0;
}

static int close_screens(void **fixture) {
    (void)fixture;
    qn_offscreen_destroy(screens[QN_RENDERER_CPU]);
    qn_offscreen_destroy(screens[QN_RENDERER_GL]);
    exhibits_close();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_renderers_agree_on_every_feature_with_lean_programs),
        cmocka_unit_test(the_renderers_agree_on_every_feature_with_general_programs),
        cmocka_unit_test(the_cpu_picture_is_the_same_for_any_number_of_threads),
        cmocka_unit_test(ambient_sun_and_emission_add_up),
        cmocka_unit_test(a_point_light_falls_off_and_a_spot_has_a_rim),
        cmocka_unit_test(the_three_fogs_follow_their_formulas),
        cmocka_unit_test(shadows_fall_where_geometry_says),
        cmocka_unit_test(a_slanting_shadow_has_a_smooth_edge),
        cmocka_unit_test(blending_silhouettes_and_lines_go_down_in_order),
        cmocka_unit_test(a_half_clear_target_keeps_its_colour_on_a_surface),
        cmocka_unit_test(awkward_numbers_leave_the_rest_of_the_picture_alone),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_texture_that_3d_drawing_packed_serves_any_later_use),
        cmocka_unit_test(a_tool_can_see_farther_through_the_fog),
        cmocka_unit_test(a_tool_can_lift_the_fog_and_add_to_the_main_scene),
    };
    return cmocka_run_group_tests(tests, open_screens, close_screens);
}
