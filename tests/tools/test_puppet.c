/* The toolkit for skinned models, and the renderers' own skinning of what it writes. */
#include "import/gltf_kit.h"
#include "import/model/model.h"
#include "render/cpu/wide_set.h"

#include <puppet.h>
#include <tubes.h>

enum { HIP, KNEE, FOOT, SIDE = 160 };

static const qn_vec3 TARGET = {0.3F, 0.9F, 1.2F};

static void strike_kick(puppet_pose *pose, float phase, const void *context) {
    (void)context;
    puppet_reach(pose, FOOT, qn_v3_lerp(qn_v3(0, 0, 0), TARGET, phase), qn_v3(0, 5, 5));
    puppet_scale(pose, FOOT, 1 + phase);
}

/* It is built facing +y, so the model has x and y negated. */
static qn_model *make_leg(void) {
    puppet *leg = puppet_new(PUPPET_FACES_NORTH);
    puppet_joint(leg, "hip", PUPPET_NO_JOINT, qn_v3(0, 0, 2));
    puppet_joint(leg, "knee", HIP, qn_v3(0, 0, 1));
    puppet_joint(leg, "foot", KNEE, qn_v3(0, 0, 0));
    knot knots[24];
    for (int32_t i = 0; i < QN_COUNT(knots); i++) {
        knots[i] = (knot){{0, 0, 2 - 0.1F * (float)i}, 0.15F + 0.04F * (float)(i % 3)};
    }
    qn_mesh_data shape = {0};
    tube_add(&shape, (tube_style){14, 0xe0a060, 0.05F}, QN_TABLE(knots));
    puppet_add(leg, puppet_part(leg, (puppet_look){"leg", qn_rgb(0x80c0ff), .smoothness = 0.5F}),
               &shape, PUPPET_FOLLOW(0.3F, HIP, KNEE, FOOT));
    puppet_clip(leg, (puppet_clip_desc){"kick", 2, strike_kick});
    puppet_save(leg, scratch_path("").text, "leg.glb");
    return model_loaded(scratch_path("leg.glb"));
}

static qn_vec3 joint_at(const qn_model *model, const qn_model_pose *pose, const char *name) {
    const qn_mat4 place = qn_model_joint(model, pose, name);
    return qn_mat4_point(&place, qn_v3(0, 0, 0));
}

TEST(a_limb_reaches_its_target_and_keeps_its_lengths) {
    qn_model *leg = make_leg();
    assert_string_equal(leg->left_out.text, "");
    assert_rgba_near(leg->parts.items[0].material.color, 0x80c0ffff, 0);
    const qn_model_pose pose = {.clips = {{"kick", 2, .once = true}}};
    const qn_vec3 knee = joint_at(leg, &pose, "knee");
    assert_point_near(joint_at(leg, &pose, "foot"), qn_v3(-TARGET.x, -TARGET.y, TARGET.z));
    assert_float_equal(qn_v3_distance(knee, qn_v3(0, 0, 2)), 1, 1e-4);
    assert_true(knee.z > 2);
    qn_model_destroy(leg);
}

/* Draws the posed leg twice, once mirrored, with shadows; from `baked` if that is given. */
static qn_image picture_of(qn_offscreen *screen, const qn_model *leg, const qn_model_pose *pose,
                           const qn_mesh *baked) {
    qn_scene *scene =
        qn_scene_begin(qn_offscreen_begin(screen),
                       &(qn_scene_desc){.camera = {.eye = {2, -3, 3}, .target = {0, 0, 1}}});
    qn_scene_light(scene,
                   &(qn_light){.kind = QN_LIGHT_SUN, .direction = {-1, 1, -2}, .shadows = true});
    for (int32_t side = -1; side <= 1; side += 2) {
        const qn_mat4 place = QN_PLACE(.position.x = 0.6F * (float)side, .scale.x = (float)side);
        if (baked) {
            qn_scene_mesh(scene, baked, &leg->parts.items[0].material, place);
        } else {
            qn_scene_posed_model(scene, leg, pose, place);
        }
    }
    qn_offscreen_render(screen);
    qn_image image;
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &image, NULL));
    return image;
}

static void assert_skins_as_baked(qn_offscreen *screen, const qn_model *leg) {
    const qn_model_pose pose = {.clips = {{"kick", 1.7}}};
    qn_mesh_data data = {0};
    qn_model_vertices(leg, &pose, &data);
    qn_mesh *baked = qn_mesh_create(&data);
    qn_image images[] = {picture_of(screen, leg, &pose, NULL), picture_of(screen, leg, NULL, baked),
                         picture_of(screen, leg, NULL, NULL)};
    assert_true(image_psnr(&images[0], &images[1]) > 42);
    assert_true(image_psnr(&images[0], &images[2]) < 25);
    qn_image_free(&images[0]);
    images[0] = picture_of(screen, leg, &(qn_model_pose){.turns = {{"foot", {NAN}}}}, NULL);
    for (int32_t i = 0; i < SIDE * SIDE; i++) { /* What is not finite is not drawn. */
        assert_int_equal(images[0].pixels[i].g, 0);
    }
    for (int32_t i = 0; i < QN_COUNT(images); i++) {
        qn_image_free(&images[i]);
    }
    qn_mesh_destroy(baked);
    qn_mesh_data_free(&data);
}

TEST(each_renderer_skins_as_the_vertices_say) {
    qn_model *leg = make_leg();
    qn_error err;
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_GL, SIDE, SIDE, &err);
    assert_ok(screen, err);
    assert_skins_as_baked(screen, leg);
    qn_offscreen_destroy(screen);
    screen = qn_offscreen_create(QN_RENDERER_CPU, SIDE, SIDE, NULL);
    for (qn_wide_set set = QN_WIDE_BASE; set < QN_WIDE_SET_COUNT && qn_wide_force(set); set++) {
        assert_skins_as_baked(screen, leg);
    }
    qn_offscreen_destroy(screen);
    qn_model_destroy(leg);
}

/* A name that is lacking would be reported, and a modder goes by the manual's list. */
TEST(the_mazes_figures_have_what_its_manual_lists) {
    static const char *const FIGURES[][5] = {{"watcher", "head", "weep", "stare", "reach"},
                                             {"listener", "spine", "crawl", "listen", "pant"},
                                             {"wanderer", "lantern", "idle", "walk"},
                                             {"lantern", "wick"},
                                             {"torch", "fire"}};
    for (int32_t i = 0; i < QN_COUNT(FIGURES); i++) {
        qn_model *model = model_loaded(
            source_path(qn_path_format("games/maze/assets/%s.glb", FIGURES[i][0]).text));
        assert_string_equal(model->left_out.text, "");
        assert_true(qn_model_find_node(model, FIGURES[i][1]) >= 0);
        for (int32_t k = 2; k < QN_COUNT(FIGURES[i]) && FIGURES[i][k]; k++) {
            assert_true(qn_model_find_clip(model, FIGURES[i][k]) >= 0);
        }
        qn_model_destroy(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limb_reaches_its_target_and_keeps_its_lengths),
        cmocka_unit_test(each_renderer_skins_as_the_vertices_say),
        cmocka_unit_test(the_mazes_figures_have_what_its_manual_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
