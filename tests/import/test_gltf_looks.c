/* glTF's materials and samplers, as both renderers show them. */
#include "import/gltf_kit.h"
#include "render/texture.h"

enum { SIDE = 32, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };
enum { REPEAT = 10497, CLAMP = 33071, MIRROR = 33648 };
enum { QUARTERS, CLEAR_QUARTERS, RAMP, TINY }; /* The pictures, and their textures. */

static const uint32_t QUARTER_COLORS[2][2] = {{RED, GREEN}, {BLUE, WHITE}};
static qn_renderer_kind renderer;

static int write_pictures(void **fixture) {
    (void)fixture;
    qn_color pixels[TINY][SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const qn_color color = qn_rgb(QUARTER_COLORS[i / SIDE >= SIDE / 2][i % SIDE >= SIDE / 2]);
        pixels[QUARTERS][i] = color;
        pixels[CLEAR_QUARTERS][i] = (qn_color){color.r, color.g, color.b, i % 2 ? 0 : 255};
        pixels[RAMP][i] = (qn_color){255, 255, 255, (uint8_t)(i % SIDE * 255 / (SIDE - 1))};
    }
    pixels[CLEAR_QUARTERS][SIDE + 1] = (qn_color){0, 255, 255, 0};
    for (int32_t i = 0; i < TINY; i++) {
        qn_image_save(&(qn_image){SIDE, SIDE, pixels[i]},
                      scratch_path(qn_path_format("%d.png", i).text).text, NULL);
    }
    return !qn_image_save(&(qn_image){2, 1, (qn_color[]){qn_rgb(0), qn_rgb(GREEN)}},
                          scratch_path("3.png").text, NULL);
}

/* The square's second set of coordinates is its first, turned half round. */
static qn_model *square_with(const char *material, const char *sampler, const char *node) {
    gltf_kit kit = gltf_square();
    GLTF_FLOATS(&kit, 2, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1);
    return model_loaded(gltf_save(
        &kit,
        "'nodes': [{'mesh': 0%s}], 'materials': [{%s}], 'samplers': [{%s}], 'meshes': "
        "[{'primitives':"
        "[{'attributes': {" GLTF_SQUARE ", 'TEXCOORD_1': 3}, 'material': 0}]}], 'images': [{'uri': "
        "'0.png'}, {'uri': '1.png'}, {'uri': '2.png'}, {'uri': '3.png'}], 'textures': [{'source': "
        "0,"
        "'sampler': 0}, {'source': 1, 'sampler': 0}, {'source': 2}, {'source': 3, 'sampler': 0}]",
        node, material, sampler));
}

/* It frees the model. */
static const qn_image *portrait(qn_model *model, bool is_sunlit) {
    const qn_image *image = model_portrait(model, (portrait_desc){renderer, NULL, is_sunlit});
    qn_model_destroy(model);
    return image;
}

static void assert_rgb_at(const qn_image *image, float across, float down, uint32_t rgb) {
    assert_rgba_near(portrait_at(image, across, down), rgb << 8 | 0xff, 3);
}

#define PAINT(more) "'pbrMetallicRoughness': {'metallicFactor': 0" more "}"
#define MAP(index, more) "{'index': " #index more "}"
#define MOVED(how) ", 'extensions': {'KHR_texture_transform': {" how "}}"

TEST(the_back_of_a_two_sided_face_is_lit_as_it_faces) {
    const char *const turned = ", 'rotation': [0, 1, 0, 0], 'translation': [1, 0, 0]";
    const char *const mirrored = ", 'scale': [1, 1, -1]";
    const char *const grey =
        PAINT(", 'baseColorFactor': [0.5, 0.5, 0.5, 1]") ", 'doubleSided': true";
    const char *const nodes[] = {"", turned, mirrored};
    for (int32_t i = 0; i < QN_COUNT(nodes); i++) {
        assert_rgb_at(portrait(square_with(grey, "", nodes[i]), true), 0.3F, 0.5F, 0xbcbcbc);
    }
    assert_rgb_at(portrait(square_with(PAINT(""), "", turned), true), 0.3F, 0.5F, 0);
}

TEST(an_opaque_material_ignores_alpha) {
    const qn_image *image = portrait(
        square_with(PAINT(", 'baseColorFactor': [1, 1, 1, 0], 'baseColorTexture': " MAP(1, "")),
                    "'magFilter': 9728", ""),
        false);
    assert_rgb_at(image, 1.5F / SIDE, 1.5F / SIDE, 0x00ffff);
    assert_rgb_at(image, 3.5F / SIDE, 1.5F / SIDE, RED);
}

TEST(a_cut_off_falls_where_the_file_says) {
    for (int32_t quarters = 1; quarters <= 3; quarters++) {
        const float cutoff = 0.8F * (float)quarters / 4;
        const qn_path material =
            qn_path_format(PAINT(", 'baseColorFactor': [1, 1, 1, 0.8], 'baseColorTexture': " MAP(
                               2, "")) ", 'alphaMode': 'MASK', 'alphaCutoff': %de-1",
                           2 * quarters);
        const qn_image *image = portrait(square_with(material.text, "", ""), false);
        assert_rgb_at(image, cutoff / 0.8F - 0.04F, 0.5F, 0);
        assert_rgb_at(image, cutoff / 0.8F + 0.04F, 0.5F, WHITE);
    }
}

/* The glow is added to the paint, so each quarter shows two of the picture's. */
TEST(each_map_has_its_own_transform_and_coordinates) {
#define GLOWING(how)                           \
    PAINT(", 'baseColorTexture': " MAP(0, "")) \
    ", 'emissiveFactor': [1, 1, 1], 'emissiveTexture': " MAP(0, how)
    const qn_image *image =
        portrait(square_with(GLOWING(MOVED("'offset': [0, 0.5]")), "", ""), false);
    assert_rgb_at(image, 0.25F, 0.25F, RED | BLUE);
    assert_rgb_at(image, 0.25F, 0.75F, BLUE | RED);
    image = portrait(square_with(GLOWING(", 'texCoord': 1"), "", ""), false);
    assert_rgb_at(image, 0.75F, 0.25F, GREEN | BLUE);
    assert_rgb_at(image, 0.25F, 0.25F, RED | WHITE);
    image =
        portrait(square_with(GLOWING(MOVED("'texCoord': 1, 'scale': [0.4, 0.4]")), "", ""), false);
    assert_rgb_at(image, 0.75F, 0.25F, GREEN | RED);
}

/* The square shows coordinates from 0 to 2. These are the halves read at 1.25 and at 1.75. */
TEST(each_axis_repeats_clamps_or_mirrors_by_itself) {
    static const struct {
        int32_t wrap, halves[2];
    } EDGES[] = {{REPEAT, {0, 1}}, {CLAMP, {1, 1}}, {MIRROR, {1, 0}}};
    for (int32_t i = 0; i < 3 * 3; i++) {
        const qn_path sampler =
            qn_path_format("'wrapS': %d, 'wrapT': %d", EDGES[i % 3].wrap, EDGES[i / 3].wrap);
        const qn_image *image =
            portrait(square_with(PAINT(", 'baseColorTexture': " MAP(0, MOVED("'scale': [2, 2]"))),
                                 sampler.text, ""),
                     false);
        for (int32_t k = 0; k < 2 * 2; k++) {
            assert_rgb_at(image, k % 2 ? 0.875F : 0.625F, k / 2 ? 0.875F : 0.625F,
                          QUARTER_COLORS[EDGES[i / 3].halves[k / 2]][EDGES[i % 3].halves[k % 2]]);
        }
    }
}

/* Half of full light is 188 in sRGB, not 128. */
TEST(a_tiny_picture_is_blended_in_linear_light) {
    const char *const material =
        PAINT(", 'baseColorTexture': " MAP(3, MOVED("'offset': [0.5, 0.5], 'scale': [0, 0]")));
    assert_rgb_at(portrait(square_with(material, "'wrapS': 33071", ""), false), 0.5F, 0.5F,
                  0x00bc00);
}

/* Blue is metal, and green is rough. */
TEST(a_metal_map_says_where_the_metal_is) {
    qn_model *model =
        square_with("'pbrMetallicRoughness': {'metallicRoughnessTexture': " MAP(0, "") "}", "", "");
    const qn_color *finish = qn_texture_image(model->parts.items[0].material.metal_map)->pixels;
    assert_rgba_near(finish[0], 0x00ff00ff, 0);
    assert_rgba_near(finish[SIDE - 1], 0x000000ff, 0);
    assert_rgba_near(finish[SIDE * (SIDE - 1)], 0xffff00ff, 0);
    qn_model_destroy(model);
}

/* Where red is 0, a strength of 3/4 lets in a quarter of the light: about a half in sRGB. */
TEST(an_occlusion_map_dims_ambient_light_alone) {
    const char *const material =
        PAINT("") ", 'occlusionTexture': " MAP(0, ", 'strength': 0.75, 'texCoord': 1");
    const qn_image *image = portrait(square_with(material, "", ""), false);
    assert_rgb_at(image, 0.75F, 0.75F, WHITE);
    assert_rgb_at(image, 0.25F, 0.75F, 0x808080);
    assert_rgb_at(portrait(square_with(material, "", ""), true), 0.25F, 0.75F, WHITE);
}

static int32_t tilted_grey(float metal, float tilt) {
    const qn_path material = qn_path_format(
        "'pbrMetallicRoughness': {'baseColorFactor': [0.2, 0.2, 0.2, 1], 'roughnessFactor': 0, "
        "'metallicFactor': %d}",
        (int)metal);
    const qn_path node = qn_path_format(", 'rotation': [%de-1, 0, 0, 1]", (int)tilt);
    return portrait_at(portrait(square_with(material.text, "", node.text), false), 0.5F, 0.6F).g;
}

TEST(polished_metal_mirrors_a_horizon_and_paint_does_not) {
    assert_true(tilted_grey(1, -1) > 3 * tilted_grey(1, 1));
    assert_int_equal(tilted_grey(0, -1), tilted_grey(0, 1));
}

#define GLOSS(members) "'extensions': {'KHR_materials_pbrSpecularGlossiness': {" members "}}"

TEST(specular_and_gloss_become_metal_and_smoothness) {
    qn_model *model = square_with(GLOSS("'diffuseFactor': [0, 0, 0, 1], 'specularFactor': [1, 0.5, "
                                        "0], 'glossinessFactor': 0.6"),
                                  "", "");
    const qn_material *gold = &model->parts.items[0].material;
    assert_rgba_near(gold->color, 0xffbc00ff, 0);
    assert_float_equal(gold->metallic, 1, 0.01);
    assert_float_equal(gold->smoothness, 0.6, 0.01);
    qn_model_destroy(model);
    model = square_with(
        GLOSS("'specularFactor': [0.04, 0.04, 0.04], 'diffuseTexture': " MAP(0, "")), "", "");
    assert_rgb_at(portrait(model, false), 0.75F, 0.25F, GREEN);
    model = square_with(
        GLOSS("'diffuseFactor': [0, 0, 0, 1], 'specularGlossinessTexture': " MAP(0, "")), "", "");
    assert_true(portrait_at(portrait(model, false), 0.75F, 0.25F).g > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_back_of_a_two_sided_face_is_lit_as_it_faces),
        cmocka_unit_test(an_opaque_material_ignores_alpha),
        cmocka_unit_test(a_cut_off_falls_where_the_file_says),
        cmocka_unit_test(each_map_has_its_own_transform_and_coordinates),
        cmocka_unit_test(each_axis_repeats_clamps_or_mirrors_by_itself),
        cmocka_unit_test(a_tiny_picture_is_blended_in_linear_light),
        cmocka_unit_test(a_metal_map_says_where_the_metal_is),
        cmocka_unit_test(an_occlusion_map_dims_ambient_light_alone),
        cmocka_unit_test(polished_metal_mirrors_a_horizon_and_paint_does_not),
        cmocka_unit_test(specular_and_gloss_become_metal_and_smoothness),
    };
    renderer = QN_RENDERER_CPU;
    const int failures = cmocka_run_group_tests(tests, write_pictures, NULL);
    renderer = QN_RENDERER_GL;
    return failures + cmocka_run_group_tests(tests, NULL, NULL);
}
