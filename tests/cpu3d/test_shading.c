/* The colours that the CPU's 3D pass gives, against values worked out from the formulas. */
#include "cpu3d/stage.h"

#include <quoin/random.h>

static const qn_environment NIGHT = {.ambient.horizon = {0, 0, 0, 255}};
static const qn_camera3 LEANING = {.eye = {1, -7, 6}, .fov_y = 0.7F};
static const qn_color BLACK = {0, 0, 0, 255}, WHITE = {255, 255, 255, 255};

/* A square of ground, centred on the origin. */
static void lay_ground(qn_scene *scene, const qn_material *material, float side, float height) {
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_QUAD), material,
                  QN_PLACE(.position.z = height, .scale = {side, side, 1}));
}

static qn_vec3 grey(float level) {
    return qn_v3(level, level, level);
}

/* Checks every pixel against what `expected` gives for the point of the ground that it shows. */
static void assert_ground(const qn_camera3 *camera, qn_vec3 (*expected)(qn_vec3), float slack) {
    stage_render();
    for (int32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (int32_t x = 0; x < STAGE_WIDTH; x++) {
            qn_ray ray =
                qn_camera3_ray(camera, STAGE_VIEWPORT, qn_v2((float)x + 0.5F, (float)y + 0.5F));
            qn_vec3 ground =
                qn_v3_add(ray.origin, qn_v3_scale(ray.direction, -ray.origin.z / ray.direction.z));
            assert_pixel_near(x, y, expected(ground), slack);
        }
    }
}

/* Two texels a side, clamped, on ground 40 wide: the ramps run from -10 to 10. */
static qn_vec3 ramps(qn_vec3 point) {
    return qn_v3(255 * qn_clampf(0.5F + point.x / 20, 0, 1),
                 255 * qn_clampf(0.5F - point.y / 20, 0, 1), 0);
}

TEST(textures_follow_perspective) {
    qn_scene *scene = stage_begin(LEANING, NIGHT);
    const qn_color texels[] = {BLACK, qn_rgb(0xff0000), qn_rgb(0x00ff00), qn_rgb(0xffff00)};
    lay_ground(scene,
               &(qn_material){
                   .albedo = stage_texture(2, 2, texels), .clamp = true, .shading = QN_SHADE_UNLIT},
               40, 0);
    assert_ground(&LEANING, ramps, 1.5F);
}

TEST(a_texture_of_odd_size_repeats) {
    for (qn_sampling sampling = QN_SAMPLE_BILINEAR; sampling <= QN_SAMPLE_TRILINEAR; sampling++) {
        qn_scene *scene = stage_begin(STAGE_PLAN, NIGHT);
        const qn_color texels[] = {qn_rgb(0xc80000), qn_rgb(0x00c800), qn_rgb(0x0000c8)};
        /* Each texel is ten pixels wide, and the first one starts at the centre of pixel 75. */
        lay_ground(scene,
                   &(qn_material){.albedo = stage_texture(3, 1, texels),
                                  .tiling = {10, 1},
                                  .offset = {-7, 0},
                                  .sampling = sampling,
                                  .shading = QN_SHADE_UNLIT},
                   300, 0);
        stage_render();
        qn_vec3 past_the_seam =
            sampling == QN_SAMPLE_NEAREST ? qn_v3(200, 0, 0) : qn_v3(140, 0, 60);
        for (int32_t start = 15; start < 130; start += 30) {
            assert_pixel_near(start + 2, 50, past_the_seam, 1.5F);
            assert_pixel_near(start + 15, 50, qn_v3(0, 200, 0), 1.5F);
        }
    }
}

/* Stripes a texel wide, which average to grey from the second level on, beside a red atlas cell. */
static float stripe_contrast(qn_sampling sampling, float texels_per_pixel) {
    qn_color texels[8 * 16];
    for (int32_t i = 0; i < QN_COUNT(texels); i++) {
        texels[i] = i >= 8 * 8 ? qn_rgb(0xff0000) : i % 2 ? WHITE : BLACK;
    }
    qn_scene *scene = stage_begin(STAGE_PLAN, NIGHT);
    float repeats = 160 * texels_per_pixel / 8;
    lay_ground(scene,
               &(qn_material){.albedo = stage_texture(8, 16, texels),
                              .cell = {0, 0, 8, 8},
                              .tiling = {repeats, repeats},
                              .offset.x = 0.5F / 8 - repeats / 2,
                              .sampling = sampling,
                              .shading = QN_SHADE_UNLIT},
               160, 0);
    const qn_image *picture = stage_render();
    for (int32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        assert_int_equal(picture->pixels[i].r, picture->pixels[i].g);
    }
    return 1 - (float)stage_pixel(75, 50).r / 127.5F;
}

TEST(mipmaps_change_level_as_opengl_specifies_and_do_not_bleed) {
    assert_float_equal(stripe_contrast(QN_SAMPLE_BILINEAR, 1.35F), 1, 0.02F);
    assert_float_equal(stripe_contrast(QN_SAMPLE_BILINEAR, 1.48F), 0, 0.02F);
    assert_float_equal(stripe_contrast(QN_SAMPLE_NEAREST, 1.48F), 0, 0.02F);
    assert_float_equal(stripe_contrast(QN_SAMPLE_BILINEAR, 300), 0, 0.02F);
    assert_float_equal(stripe_contrast(QN_SAMPLE_TRILINEAR, sqrtf(2)), 0.5F, 0.02F);
}

static qn_light lamp_number(int32_t i) {
    qn_rng rng = qn_rng_seed((uint64_t)i);
    qn_light lamp = {.kind = i % 4 ? QN_LIGHT_POINT : QN_LIGHT_SPOT, .intensity = 0.3F};
    lamp.position.x = qn_rng_float(&rng, -6, 6);
    lamp.position.y = qn_rng_float(&rng, -4, 6);
    lamp.position.z = 0.6F;
    lamp.range = qn_rng_float(&rng, 0.8F, 1.6F);
    lamp.angle = 0.8F;
    lamp.softness = 0.5F;
    return lamp;
}

static qn_light lamps[QN_MAX_LIGHTS];

static qn_vec3 lamplight(qn_vec3 point) {
    float sum = 0;
    for (int32_t i = 0; i < QN_MAX_LIGHTS; i++) {
        float distance = qn_v3_distance(point, lamps[i].position);
        if (distance < lamps[i].range) {
            float cosine = lamps[i].position.z / distance;
            float falloff = 1 - distance * distance / (lamps[i].range * lamps[i].range);
            float cone = qn_clampf((cosine - cosf(0.8F)) / (cosf(0.4F) - cosf(0.8F)), 0, 1);
            cone = lamps[i].kind == QN_LIGHT_SPOT ? cone : 1;
            sum += 0.3F * cosine * falloff * falloff * cone * cone;
        }
    }
    return grey(255 * qn_minf(sum, 1));
}

TEST(each_of_256_lights_is_found_wherever_it_reaches) {
    qn_scene *scene = stage_begin(LEANING, NIGHT);
    for (int32_t i = 0; i < QN_MAX_LIGHTS; i++) {
        lamps[i] = lamp_number(i);
        qn_scene_light(scene, &lamps[i]);
    }
    lay_ground(scene, NULL, 40, 0);
    assert_ground(&LEANING, lamplight, 1.5F);
}

static qn_vec3 in_linear_fog(qn_vec3 point) {
    return grey(255 * qn_clampf((14 - qn_v3_distance(point, LEANING.eye)) / 6, 0, 1));
}

static qn_vec3 in_exponential_fog(qn_vec3 point) {
    return grey(255 * expf(-0.1F * qn_v3_distance(point, LEANING.eye)));
}

static qn_vec3 in_squared_fog(qn_vec3 point) {
    return grey(255 * expf(-powf(0.1F * qn_v3_distance(point, LEANING.eye), 2)));
}

TEST(fog_goes_by_distance) {
    qn_vec3 (*const formulas[])(qn_vec3) = {NULL, in_linear_fog, in_exponential_fog,
                                            in_squared_fog};
    for (qn_fog_kind kind = QN_FOG_LINEAR; kind <= QN_FOG_SQUARED; kind++) {
        qn_scene *scene = stage_begin(LEANING, (qn_environment){.fog = {kind, BLACK, 0.1F, 8, 14}});
        lay_ground(scene, &(qn_material){.shading = QN_SHADE_UNLIT}, 40, 0);
        assert_ground(&LEANING, formulas[kind], 1);
    }
}

TEST(a_normal_map_turns_with_its_mesh) {
    qn_scene *scene = stage_begin(STAGE_PLAN, NIGHT);
    qn_scene_light(scene, &(qn_light){QN_LIGHT_SUN, .direction = {0, -3, -4}});
    /* Leans up the picture, along (0, 0.6, 0.8). */
    const qn_material leaning = {.normal_map =
                                     stage_texture(1, 1, &(qn_color){128, 204, 230, 255})};
    for (int32_t turns = 0; turns < 3; turns++) {
        qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_QUAD), &leaning,
                      QN_PLACE(.position.x = (float)(turns - 1) * 40,
                               .rotation.z = (float)turns * QN_PI / 2, .scale = {30, 30, 1}));
    }
    stage_render();
    assert_pixel_near(35, 50, grey(255), 1.5F);
    assert_pixel_near(75, 50, grey(255 * 0.64F), 1.5F);
    assert_pixel_near(115, 50, grey(255 * 0.28F), 1.5F);
}

/* The roof's left half is solid and its right half is cut out. The sun moves both 20 to the south.
 */
TEST(a_cut_out_shows_what_is_behind_it_and_cuts_its_shadow) {
    qn_scene *scene = stage_begin(STAGE_PLAN, NIGHT);
    qn_scene_light(scene, &(qn_light){QN_LIGHT_SUN, .direction = {0, -3, -4}, .shadows = true,
                                      .shadow_size = 256});
    lay_ground(scene, NULL, 160, 0);
    lay_ground(scene,
               &(qn_material){.albedo = stage_texture(2, 1, (qn_color[]){qn_rgb(0xff0000), {0}}),
                              .sampling = QN_SAMPLE_NEAREST,
                              .surface = QN_SURFACE_CUTOUT},
               30, 80.0F / 3);
    stage_render();
    assert_pixel_near(68, 50, qn_v3(204, 0, 0), 1);
    assert_pixel_near(82, 50, grey(204), 1);
    assert_pixel_near(68, 75, grey(0), 1);
    assert_pixel_near(82, 75, grey(204), 1);
}

TEST(transparent_layers_blend_far_to_near_and_stay_behind_solids) {
    qn_scene *scene = stage_begin(STAGE_PLAN, NIGHT);
    qn_material glass = {.surface = QN_SURFACE_BLENDED, .shading = QN_SHADE_UNLIT};
    glass.color = (qn_color){255, 0, 0, 102};
    lay_ground(scene, &glass, 60, 2);
    glass.color = (qn_color){0, 255, 0, 204};
    lay_ground(scene, &glass, 60, 1);
    lay_ground(scene, &(qn_material){qn_rgb(0x0000ff), .shading = QN_SHADE_UNLIT}, 20, 1.5F);
    lay_ground(scene, &(qn_material){WHITE, .shading = QN_SHADE_UNLIT, .depth = QN_DEPTH_HIDDEN}, 8,
               1);
    stage_render();
    assert_pixel_near(50, 50, qn_v3(102, 204 * 0.6F, 0), 1);
    assert_pixel_near(68, 50, qn_v3(102, 0, 255 * 0.6F), 1);
    assert_int_equal(stage_pixel(75, 50).r, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_follow_perspective),
        cmocka_unit_test(a_texture_of_odd_size_repeats),
        cmocka_unit_test(mipmaps_change_level_as_opengl_specifies_and_do_not_bleed),
        cmocka_unit_test(each_of_256_lights_is_found_wherever_it_reaches),
        cmocka_unit_test(fog_goes_by_distance),
        cmocka_unit_test(a_normal_map_turns_with_its_mesh),
        cmocka_unit_test(a_cut_out_shows_what_is_behind_it_and_cuts_its_shadow),
        cmocka_unit_test(transparent_layers_blend_far_to_near_and_stay_behind_solids),
    };
    return stage_run(tests, QN_COUNT(tests));
}
