/* Matrices, primitives, tangents, maps and cameras, against values worked out by hand. */
#include "geometry/primitives.h"
#include "support/support.h"

#include "render/map.h"
#include "render/mesh.h"
#include "render/mipmaps.h"

#include <quoin/canvas.h>
#include <quoin/random.h>
#include <quoin/ray.h>
#include <quoin/texture.h>

static void assert_near(qn_vec3 got, qn_vec3 expected, float slack) {
    if (!(qn_v3_distance(got, expected) <= slack)) {
        fail_msg("(%g, %g, %g) is not (%g, %g, %g)", got.x, got.y, got.z, expected.x, expected.y,
                 expected.z);
    }
}

TEST(a_transform_scales_then_turns_about_x_y_z_then_moves) {
    const float quarter = QN_PI / 2;
    qn_mat4 matrix =
        QN_PLACE(.position = {10, 0, 0}, .rotation = {quarter, quarter, quarter}, .scale.y = 2);
    /* y doubles, goes to z about x, to x about y, and to y about z. */
    assert_near(qn_mat4_point(&matrix, qn_v3(0, 1, 0)), qn_v3(10, 2, 0), 1e-5F);
    qn_mat4 back = qn_mat4_inverse(matrix);
    assert_near(qn_mat4_point(&back, qn_v3(10, 2, 0)), qn_v3(0, 1, 0), 1e-5F);
}

TEST(a_child_follows_its_parent_and_a_loop_of_parents_ends) {
    qn_transform parent = {.position = {0, 0, 5}, .rotation.z = QN_PI / 2};
    qn_mat4 child = QN_PLACE(.position = {1, 0, 0}, .parent = &parent);
    assert_near(qn_mat4_point(&child, qn_v3(1, 0, 0)), qn_v3(0, 2, 5), 1e-5F);
    parent.parent = &parent;
    assert_float_equal(qn_transform_matrix(&parent).m[3][2], 5 * (QN_MAX_NESTING + 1), 0.01);
}

typedef struct {
    float volume, picture_area;
} measures;

/* Also checks that each triangle has area, faces as its normals do, and is not mirrored. */
static measures measure(qn_mesh_data *data) {
    measures sum = {0};
    for (int32_t i = 0; i < data->indices.count; i += 3) {
        const qn_vertex *a = &data->vertices.items[data->indices.items[i]];
        const qn_vertex *b = &data->vertices.items[data->indices.items[i + 1]];
        const qn_vertex *c = &data->vertices.items[data->indices.items[i + 2]];
        qn_vec3 area =
            qn_v3_cross(qn_v3_sub(b->position, a->position), qn_v3_sub(c->position, a->position));
        assert_true(qn_v3_dot(qn_v3_normalize(area), a->normal) > 0.9F);
        float in_picture = -qn_v2_cross(qn_v2_sub(b->uv, a->uv), qn_v2_sub(c->uv, a->uv)) / 2;
        assert_true(in_picture > 0);
        sum.volume += qn_v3_dot(a->position, area) / 6;
        sum.picture_area += in_picture;
    }
    qn_mesh_data_free(data);
    return sum;
}

TEST(primitives_have_their_volume_and_show_their_whole_picture) {
    qn_mesh_data data = {0};
    qn_mesh_add_cube(&data, 2);
    measures cube = measure(&data);
    assert_float_equal(cube.volume, 8, 1e-4);
    assert_float_equal(cube.picture_area, 6, 1e-4);
    qn_mesh_add_sphere(&data, 1, 128);
    measures sphere = measure(&data);
    assert_float_equal(sphere.volume, 4 * QN_PI / 3, 0.01);
    assert_float_equal(sphere.picture_area, 1, 0.02);
    qn_mesh_add_capsule(&data, 1, 5, 128);
    assert_float_equal(measure(&data).volume, 4 * QN_PI / 3 + 3 * QN_PI, 0.02);
    qn_mesh_add_cylinder(&data, 1, 3, 128);
    measures cylinder = measure(&data);
    assert_float_equal(cylinder.volume, 3 * QN_PI, 0.01);
    assert_float_equal(cylinder.picture_area, 1 + QN_PI / 2, 0.01);
    qn_mesh_add_quad(&data, qn_v2(3, 2), 5);
    assert_float_equal(measure(&data).picture_area, 1, 1e-4);
}

TEST(a_mirrored_copy_still_faces_outward) {
    qn_mesh_data cube = {0};
    qn_mesh_data copy = {0};
    qn_mesh_add_cube(&cube, 1);
    qn_mesh_add_data(&copy, &cube, QN_PLACE(.scale = {-2, 1, 3}), (qn_color){0});
    for (int32_t i = 0; i < copy.vertices.count; i++) {
        copy.vertices.items[i].uv.x *= -1;
    }
    assert_float_equal(measure(&copy).volume, 6, 1e-4);
    qn_mesh_data_free(&cube);
}

TEST(a_mesh_drops_triangles_that_cannot_be_drawn) {
    qn_mesh_data data = {0};
    qn_mesh_add_quad(&data, qn_v2(2, 2), 1);
    uint32_t lost = qn_mesh_add_vertex(&data, (qn_vertex){.position = {NAN, 0, INFINITY}});
    qn_mesh_add_triangle(&data, 0, 1, lost);
    qn_mesh_add_triangle(&data, 0, 1, 1000000);
    *QN_PUSH(data.indices) = 0;
    qn_mesh *mesh = qn_mesh_create(&data);
    assert_int_equal(qn_mesh_triangle_count(mesh), 2);
    assert_near(mesh->bounds.max, qn_v3(1, 1, 0), 0);
    qn_mesh_destroy(mesh);
    qn_mesh_data_free(&data);
}

TEST(tangents_follow_the_picture_even_when_it_is_mirrored) {
    qn_mesh_data data = {0};
    qn_mesh_add_face(&data, &(qn_face){.right = {0, 2, 0}, .up = {0, 0, 3}});
    qn_mesh_add_face(&data, &(qn_face){.right = {0, 2, 0}, .up = {0, 0, 3}, .uv = {1, 0, -1, 1}});
    qn_mesh *mesh = qn_mesh_create(&data);
    qn_mesh_need_tangents(mesh);
    for (int32_t i = 0; i < 8; i++) {
        qn_tangent tangent = mesh->tangents.items[i];
        assert_near(tangent.direction, qn_v3(0, i < 4 ? 1 : -1, 0), 1e-5F);
        assert_near(qn_v3_scale(qn_v3_cross(qn_v3(1, 0, 0), tangent.direction), tangent.sign),
                    qn_v3(0, 0, 1), 1e-5F);
    }
    qn_mesh_destroy(mesh);
    qn_mesh_data_free(&data);
}

TEST(an_atlas_cell_keeps_to_itself_and_clear_texels_do_not_darken_it) {
    qn_color pixels[6 * 12];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        pixels[i] =
            i % 12 < 6 ? qn_rgb(0xff0000) : (qn_color){0, 0, i % 2 ? 255 : 0, i % 2 ? 255 : 0};
    }
    qn_texture *atlas = qn_texture_create(&(qn_image){12, 6, pixels}, QN_FILTER_NEAREST);
    const qn_map *map = qn_map_of(atlas, (qn_rect){6, 0, 6, 6}, QN_MAP_COLOR);
    qn_mipmaps copy = {0};
    qn_map_copy_out(map, &copy);
    assert_int_equal(copy.level_count, 3);
    for (int32_t level = 0; level < copy.level_count; level++) {
        for (int32_t i = 0; i < copy.levels[level].width * copy.levels[level].height; i++) {
            assert_int_equal(copy.levels[level].texels[i].r, 0);
            assert_int_equal(copy.levels[level].texels[i].b, 255);
        }
    }
    assert_int_equal(copy.levels[2].texels[0].a, 128);
    qn_texture_update(atlas, &(qn_image){2, 1, pixels}); /* The cell no longer fits. */
    assert_ptr_equal(qn_map_of(atlas, (qn_rect){6, 0, 6, 6}, QN_MAP_COLOR), map);
    qn_map_copy_out(map, &copy);
    assert_int_equal(copy.levels[0].texels[0].r, 255);
    qn_free(copy.texels.items);
    qn_texture_destroy(atlas);
}

TEST(a_height_map_that_rises_rightward_and_upward_leans_the_other_way) {
    qn_color pixels[9];
    for (int32_t i = 0; i < 9; i++) {
        uint8_t height = (uint8_t)(51 * (i % 3 + 2 - i / 3));
        pixels[i] = (qn_color){height, height, height, 255};
    }
    qn_texture *texture = qn_texture_create(&(qn_image){3, 3, pixels}, QN_FILTER_NEAREST);
    qn_mipmaps copy = {0};
    qn_map_copy_out(qn_map_of(texture, (qn_rect){0}, QN_MAP_HEIGHT), &copy);
    qn_color middle = copy.levels[0].texels[4];
    qn_free(copy.texels.items);
    qn_vec3 normal = qn_v3_sub(qn_v3_scale(qn_color_to_v3(middle), 2), qn_v3(1, 1, 1));
    assert_near(normal, qn_v3_normalize(qn_v3(-0.8F, -0.8F, 1)), 0.01F); /* 0.2 of 4 texels. */
    qn_texture_destroy(texture);
}

TEST(the_ray_through_a_projected_point_leads_back_to_it) {
    const qn_rect viewport = {30, 20, 400, 250};
    qn_rng rng = qn_rng_seed(3);
    for (int32_t i = 0; i < 200; i++) {
        qn_camera3 camera = {.eye = {1, -9, 4}, .ortho_height = i % 2 ? 12 : 0};
        camera.eye = i % 4 < 2 ? camera.eye : qn_v3(0, 0, 9); /* Straight down its own up. */
        qn_vec3 point = {qn_rng_float(&rng, -3, 3), 0, 1};
        point.y = qn_rng_float(&rng, -3, 3);
        qn_vec2 on_screen;
        qn_hit hit;
        assert_true(qn_camera3_project(&camera, viewport, point, &on_screen));
        assert_true(qn_ray_ground(qn_camera3_ray(&camera, viewport, on_screen), INFINITY, 1, &hit));
        assert_near(hit.point, point, 1e-3F);
    }
    qn_camera3 wide = {.target = {0, 1, 0}, .fov_y = QN_PI / 2};
    qn_vec2 corner;
    assert_true(qn_camera3_project(&wide, viewport, qn_v3(1.6F, 1, 1), &corner));
    assert_near(qn_v3(corner.x, corner.y, 0), qn_v3(430, 20, 0), 1e-3F);
    assert_false(qn_camera3_project(&wide, viewport, qn_v3(0, -1, 0), &corner));
}

TEST(a_third_of_a_turn_about_the_diagonal_takes_each_axis_to_the_next) {
    const qn_mat4 turn = qn_mat4_rotation(qn_v3(1, 1, 1), QN_TAU / 3);
    assert_near(qn_mat4_point(&turn, qn_v3(1, 2, 3)), qn_v3(3, 1, 2), 1e-5F);
}

TEST(a_scene_picks_and_projects_through_its_own_viewport) {
    const qn_scene_desc desc = {.camera = {.eye = {0, -5, 0}}, .viewport = {20, 10, 100, 60}};
    qn_canvas *canvas = qn_canvas_create();
    qn_canvas_begin(canvas, 200, 100);
    const qn_scene *scene = qn_scene_begin(canvas, &desc);
    const qn_rect viewport = qn_scene_viewport(scene);
    assert_memory_equal(&viewport, &desc.viewport, sizeof viewport);
    qn_vec2 middle;
    assert_true(qn_scene_project(scene, desc.camera.target, &middle));
    assert_near(qn_v3(middle.x, middle.y, 0), qn_v3(70, 40, 0), 1e-3F);
    assert_near(qn_scene_ray(scene, middle).direction, qn_v3(0, 1, 0), 1e-5F);
    qn_canvas_destroy(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_scales_then_turns_about_x_y_z_then_moves),
        cmocka_unit_test(a_child_follows_its_parent_and_a_loop_of_parents_ends),
        cmocka_unit_test(primitives_have_their_volume_and_show_their_whole_picture),
        cmocka_unit_test(a_mirrored_copy_still_faces_outward),
        cmocka_unit_test(a_mesh_drops_triangles_that_cannot_be_drawn),
        cmocka_unit_test(tangents_follow_the_picture_even_when_it_is_mirrored),
        cmocka_unit_test(an_atlas_cell_keeps_to_itself_and_clear_texels_do_not_darken_it),
        cmocka_unit_test(a_height_map_that_rises_rightward_and_upward_leans_the_other_way),
        cmocka_unit_test(the_ray_through_a_projected_point_leads_back_to_it),
        cmocka_unit_test(a_third_of_a_turn_about_the_diagonal_takes_each_axis_to_the_next),
        cmocka_unit_test(a_scene_picks_and_projects_through_its_own_viewport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
