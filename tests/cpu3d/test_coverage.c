/* Which pixels the CPU's 3D pass gives to which triangle. */
#include "cpu3d/stage.h"
#include "render/texture.h"

#include <quoin/random.h>

#include <float.h>

enum { GLOW = 40, PIXELS = STAGE_WIDTH * STAGE_HEIGHT };

/* Adds GLOW each time that it covers a pixel, so that both gaps and overlaps show. */
static const qn_material COUNTER = {.color = {GLOW, GLOW, GLOW, 255},
                                    .surface = QN_SURFACE_ADDITIVE,
                                    .shading = QN_SHADE_UNLIT,
                                    .two_sided = true};
static const qn_material PLAIN = {.shading = QN_SHADE_UNLIT};
static const qn_environment DARK = {0};

static void assert_all_pixels(float level) {
    stage_render();
    for (int32_t i = 0; i < PIXELS; i++) {
        assert_pixel_near(i % STAGE_WIDTH, i / STAGE_WIDTH, qn_v3(level, level, level), 0);
    }
}

static void add_triangle(qn_mesh_data *data, const qn_vec3 corners[3], qn_color color) {
    uint32_t first = (uint32_t)data->vertices.count;
    for (int32_t i = 0; i < 3; i++) {
        qn_mesh_add_vertex(data, (qn_vertex){corners[i], {0, 0, 1}, .color = color});
    }
    qn_mesh_add_triangle(data, first, first + 1, first + 2);
}

/* Without jitter every vertex and many edges fall exactly on pixel centres. */
TEST(a_sheet_of_triangles_covers_each_pixel_once) {
    const int32_t divisions[] = {2, 10, 40, 160};
    qn_rng rng = qn_rng_seed(1);
    for (int32_t round = 0; round < 2 * QN_COUNT(divisions); round++) {
        qn_scene *scene = stage_begin(STAGE_PLAN, DARK);
        qn_mesh_data sheet = {0};
        int32_t squares = divisions[round / 2];
        qn_mesh_add_quad(&sheet, qn_v2(320, 320), squares);
        float jitter = (float)(round % 2) * 60 / (float)squares;
        for (int32_t i = 0; i < sheet.vertices.count; i++) {
            qn_vec3 *position = &sheet.vertices.items[i].position;
            *position = qn_v3_add(*position, random_v3(&rng, -jitter, jitter));
        }
        qn_scene_mesh(scene, stage_mesh(&sheet), &COUNTER, qn_mat4_identity());
        assert_all_pixels(GLOW);
    }
}

/* Close to the walls, triangles cross the near plane and reach far past the guard band. */
TEST(a_box_around_the_eye_has_no_cracks) {
    qn_rng rng = qn_rng_seed(2);
    for (int32_t round = 0; round < sweep_size(40, 4000); round++) {
        qn_camera3 camera = {.eye = random_v3(&rng, -9.95F, 9.95F), .near_clip = 0.01F};
        camera.target = random_v3(&rng, -10, 10);
        qn_scene *scene = stage_begin(camera, DARK);
        qn_material walls = COUNTER;
        walls.surface = round % 2 ? QN_SURFACE_ADDITIVE : QN_SURFACE_OPAQUE;
        qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE), &walls,
                      QN_PLACE(.scale = {20, 20, 20}));
        assert_all_pixels(GLOW);
    }
}

/* How far along the ray it meets the triangle's front, or infinity. */
static float hit_distance(qn_ray ray, const qn_vec3 corners[3]) {
    for (int32_t i = 0; i < 3; i++) {
        qn_vec3 side = qn_v3_cross(qn_v3_sub(corners[i], ray.origin),
                                   qn_v3_sub(corners[(i + 1) % 3], ray.origin));
        if (qn_v3_dot(side, ray.direction) > 0) {
            return INFINITY;
        }
    }
    qn_vec3 normal =
        qn_v3_cross(qn_v3_sub(corners[1], corners[0]), qn_v3_sub(corners[2], corners[0]));
    float height = qn_v3_dot(normal, qn_v3_sub(ray.origin, corners[0]));
    return height > 0 ? -height / qn_v3_dot(normal, ray.direction) : INFINITY;
}

enum { SOUP = 60 };

/* One more than the index of the nearest triangle between the clipping planes, or zero. */
static int32_t cast_at_soup(qn_vec3 soup[SOUP][3], const qn_camera3 *camera, int32_t x, int32_t y) {
    qn_ray ray = qn_camera3_ray(camera, STAGE_VIEWPORT, qn_v2((float)x + 0.5F, (float)y + 0.5F));
    ray.origin = camera->eye;
    float ahead = qn_v3_dot(ray.direction, qn_v3_normalize(qn_v3_sub(camera->target, camera->eye)));
    float nearest = camera->far_clip;
    int32_t found = 0;
    for (int32_t i = 0; i < SOUP; i++) {
        float depth = hit_distance(ray, soup[i]) * ahead;
        if (depth >= camera->near_clip && depth < nearest) {
            nearest = depth;
            found = i + 1;
        }
    }
    return found;
}

TEST(crossing_triangles_match_a_ray_caster) {
    qn_rng rng = qn_rng_seed(3);
    for (int32_t round = 0; round < sweep_size(2, 200); round++) {
        const qn_camera3 camera = {.eye = random_v3(&rng, -5, 5), .near_clip = 2, .far_clip = 7};
        qn_scene *scene = stage_begin(camera, DARK);
        qn_vec3 soup[SOUP][3];
        qn_mesh_data data = {0};
        for (int32_t i = 0; i < SOUP; i++) {
            for (int32_t corner = 0; corner < 3; corner++) {
                soup[i][corner] = random_v3(&rng, -6, 6);
            }
            add_triangle(&data, soup[i], qn_rgb((uint32_t)i + 1));
        }
        qn_scene_mesh(scene, stage_mesh(&data), &PLAIN, qn_mat4_identity());
        const qn_image *picture = stage_render();
        int32_t wrong = 0;
        for (int32_t i = 0; i < PIXELS; i++) {
            wrong += picture->pixels[i].b !=
                     cast_at_soup(soup, &camera, i % STAGE_WIDTH, i / STAGE_WIDTH);
        }
        /* Snapping to 1/256 of a pixel may move an edge across a few centres. */
        assert_in_range(wrong, 0, 12);
    }
}

/* Faces whose colours slope evenly, or not, as pairs of triangles that share corners, or not. */
static const qn_mesh *scattered_faces(uint64_t seed, bool share_corners) {
    qn_rng rng = qn_rng_seed(seed);
    qn_mesh_data data = {0};
    for (int32_t i = 0; i < 12; i++) {
        qn_face face = {.corner = random_v3(&rng, -3, 3)};
        face.right = random_v3(&rng, -3, 3);
        face.up = random_v3(&rng, -3, 3);
        qn_vertex corners[4];
        qn_face_corners(&face, corners);
        const uint32_t colors[4] = {0x002000, 0x802000, 0x80a000, i % 3 ? 0x00a000 : 0xff0000};
        const int32_t order[6] = {0, 1, 2, 0, 2, 3};
        uint32_t indices[6];
        for (int32_t k = 0; k < 6; k++) {
            corners[order[k]].color = qn_rgb(colors[order[k]]);
            const bool reuses = share_corners && (k == 3 || k == 4);
            indices[k] = reuses ? indices[order[k]] : qn_mesh_add_vertex(&data, corners[order[k]]);
        }
        qn_mesh_add_triangle(&data, indices[0], indices[1], indices[2]);
        qn_mesh_add_triangle(&data, indices[3], indices[4], indices[5]);
    }
    return stage_mesh(&data);
}

/* The halves of an even face are drawn as one. That changes colours only by rounding, and depths
 * not at all: the faces, drawn again apart, lose no pixel to themselves. */
TEST(a_face_drawn_whole_is_the_same_as_its_halves) {
    const qn_material solid = {.shading = QN_SHADE_UNLIT, .two_sided = true};
    const qn_material blue = {.color = qn_rgb(0x000000),
                              .emission = qn_rgb(0x0000ff),
                              .surface = QN_SURFACE_ADDITIVE,
                              .shading = QN_SHADE_UNLIT,
                              .two_sided = true};
    for (int32_t round = 0; round < sweep_size(4, 400); round++) {
        qn_texture *pictures[2];
        for (int32_t shares = 0; shares < 2; shares++) {
            qn_scene *scene = stage_begin((qn_camera3){.eye = {0, -7, 2}}, DARK);
            const uint64_t seed = (uint64_t)round;
            qn_scene_mesh(scene, scattered_faces(seed, shares), &solid, qn_mat4_identity());
            qn_scene_mesh(scene, scattered_faces(seed, false), &blue, qn_mat4_identity());
            pictures[shares] = qn_texture_create(stage_render(), QN_FILTER_NEAREST);
        }
        const qn_color *apart = qn_texture_image(pictures[0])->pixels;
        for (int32_t i = 0; i < PIXELS; i++) {
            assert_pixel_near(i % STAGE_WIDTH, i / STAGE_WIDTH,
                              qn_v3(apart[i].r, apart[i].g, apart[i].b), 4);
        }
        qn_texture_destroy(pictures[0]);
        qn_texture_destroy(pictures[1]);
    }
}

TEST(a_mirrored_mesh_shows_the_same_side) {
    qn_scene *scene = stage_begin(STAGE_PLAN, DARK);
    const qn_mesh *quad = qn_mesh_primitive(QN_PRIMITIVE_QUAD);
    qn_scene_mesh(scene, quad, &PLAIN, QN_PLACE(.position.x = -40, .scale = {-20, 20, 1}));
    qn_scene_mesh(scene, quad, &PLAIN, QN_PLACE(.rotation.x = QN_PI, .scale = {20, 20, 1}));
    stage_render();
    assert_pixel_near(35, 50, qn_v3(255, 255, 255), 0);
    assert_pixel_near(75, 50, qn_v3(0, 0, 0), 0);
}

TEST(a_frame_rendered_again_follows_its_meshes) {
    qn_mesh_data data = {0};
    qn_mesh_add_quad(&data, qn_v2(320, 320), 1);
    qn_mesh *sheet = qn_mesh_create(&data);
    qn_scene_mesh(stage_begin(STAGE_PLAN, DARK), sheet, &COUNTER, qn_mat4_identity());
    assert_all_pixels(GLOW);
    qn_mesh_add_quad(&data, qn_v2(320, 320), 20);
    qn_mesh_update(sheet, &data);
    qn_mesh_data_free(&data);
    assert_all_pixels(2 * GLOW);
    qn_mesh_update(sheet, NULL);
    assert_all_pixels(0);
    qn_mesh_destroy(sheet);
}

/* More fragments, triangles and lit clusters than a tile can hold, drawn far to near. */
TEST(a_tile_that_overflows_keeps_the_nearest) {
    qn_scene *scene =
        stage_begin(STAGE_PLAN, (qn_environment){.ambient.horizon = qn_rgb(0xffffff)});
    qn_mesh_data data = {0};
    for (int32_t i = 0; i <= 2500; i++) {
        float side = i % 25 ? 6.0F : 400.0F;
        qn_mesh_add_face(&data, &(qn_face){{-side / 2, -side / 2, (float)i / 100},
                                           {side, 0, 0},
                                           {0, side, 0},
                                           .color = qn_rgb(i == 2500 ? 0x505050 : 0xff0000)});
    }
    qn_scene_mesh(scene, stage_mesh(&data), &(qn_material){.shading = QN_SHADE_VERTEX},
                  qn_mat4_identity());
    assert_all_pixels(0x50);
}

TEST(a_viewport_leaves_the_rest_alone) {
    qn_canvas *canvas = stage_canvas();
    qn_canvas_clear(canvas, qn_rgb(0x0000ff));
    const qn_rect viewport = {13, 7, 71, 67};
    qn_scene *scene =
        qn_scene_begin(canvas, &(qn_scene_desc){STAGE_PLAN, {.no_clear = true}, viewport});
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_QUAD), &COUNTER,
                  QN_PLACE(.scale = {900, 900, 1}));
    stage_render();
    for (int32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (int32_t x = 0; x < STAGE_WIDTH; x++) {
            float glow = qn_rect_contains(viewport, qn_v2((float)x, (float)y)) ? GLOW : 0;
            assert_pixel_near(x, y, qn_v3(glow, glow, 255), 0);
        }
    }
}

TEST(a_huge_triangle_fills_the_picture) {
    for (int32_t digits = 3; digits <= 7; digits++) {
        float size = powf(10, (float)digits);
        qn_scene *scene = stage_begin((qn_camera3){.eye = {0, -2, 5}}, DARK);
        qn_mesh_data data = {0};
        add_triangle(&data, (qn_vec3[]){{-size, -size, 0}, {size, -size, 0}, {0, size, 0}},
                     qn_rgb(0xffffff));
        qn_scene_mesh(scene, stage_mesh(&data), &COUNTER, qn_mat4_identity());
        assert_all_pixels(GLOW);
    }
}

static float awkward_number(qn_rng *rng) {
    static const float numbers[] = {0, 0, 1, 1, 3, 1e-30F, 1e9F, 1e25F, FLT_MAX, INFINITY, NAN};
    float number = numbers[qn_rng_below(rng, QN_COUNT(numbers))];
    return qn_rng_below(rng, 2) ? number : -number;
}

static const qn_mesh *awkward_mesh(qn_rng *rng) {
    qn_mesh_data data = {0};
    for (uint32_t i = 0; i < 300; i++) {
        qn_vertex vertex = {0};
        float *numbers[] = {&vertex.position.x, &vertex.position.y, &vertex.position.z,
                            &vertex.normal.z,   &vertex.uv.x,       &vertex.uv.y};
        for (int32_t k = 0; k < QN_COUNT(numbers); k++) {
            *numbers[k] = awkward_number(rng);
        }
        qn_mesh_add_vertex(&data, vertex);
        qn_mesh_add_triangle(&data, i, i / 2, i - i % 3);
    }
    return stage_mesh(&data);
}

/* Whatever they paint, a marker drawn on top of them must come out whole. */
TEST(awkward_numbers_do_no_harm) {
    qn_rng rng = qn_rng_seed(4);
    for (int32_t round = 0; round < sweep_size(12, 1000); round++) {
        qn_scene *scene = stage_begin((qn_camera3){.eye = {0, -2, 5}}, DARK);
        const qn_texture *map = stage_texture(3, 1, (qn_color[]){{9, 9, 9, 255}, {0}, {0}});
        qn_scene_light(scene, &(qn_light){QN_LIGHT_SPOT, .position.z = 4, .cookie = map,
                                          .shadows = true, .shadow_size = 64});
        const qn_material material = {.albedo = map,
                                      .normal_map = map,
                                      .sampling = (qn_sampling)(round % 3),
                                      .surface = (qn_surface_kind)(round % 4),
                                      .clamp = round % 5 == 0,
                                      .two_sided = true};
        const qn_mesh *mesh = awkward_mesh(&rng);
        qn_mat4 matrix = qn_mat4_identity();
        qn_scene_mesh(scene, mesh, &material, matrix);
        matrix.m[round % 4][round % 3] = awkward_number(&rng);
        qn_scene_mesh(scene, mesh, &material, matrix);
        qn_scene_billboard(scene,
                           &(qn_material){.shading = QN_SHADE_UNLIT, .depth = QN_DEPTH_ON_TOP},
                           &(qn_billboard){0});
        stage_render();
        assert_pixel_near(75, 50, qn_v3(255, 255, 255), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_of_triangles_covers_each_pixel_once),
        cmocka_unit_test(a_box_around_the_eye_has_no_cracks),
        cmocka_unit_test(crossing_triangles_match_a_ray_caster),
        cmocka_unit_test(a_face_drawn_whole_is_the_same_as_its_halves),
        cmocka_unit_test(a_mirrored_mesh_shows_the_same_side),
        cmocka_unit_test(a_frame_rendered_again_follows_its_meshes),
        cmocka_unit_test(a_tile_that_overflows_keeps_the_nearest),
        cmocka_unit_test(a_viewport_leaves_the_rest_alone),
        cmocka_unit_test(a_huge_triangle_fills_the_picture),
        cmocka_unit_test(awkward_numbers_do_no_harm),
    };
    return stage_run(tests, QN_COUNT(tests));
}
