/* OBJ and glTF models. */
#include "core/extents.h"
#include "import/gltf_kit.h"
#include "render/texture.h"

enum { SIDE = 16, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

/* A unit square that faces +z, with its picture upright. The last line has no end. */
static const char SQUARE_OBJ[] = "\xef\xbb\xbfmtllib art\\ma tière.MTL \r\no door\r\n"
                                 "v 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\n"
                                 "vt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\n"
                                 "usemtl paint\r\nf 1/1 2/2 3/3 4/4";

static int write_shared_files(void **fixture) {
    (void)fixture;
    qn_color pixels[SIDE * SIDE];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        static const uint32_t QUARTERS[2][2] = {{RED, GREEN}, {BLUE, WHITE}};
        pixels[i] = qn_rgb(QUARTERS[i / SIDE >= SIDE / 2][i % SIDE >= SIDE / 2]);
    }
    qn_folder_create(scratch_path("art").text, NULL);
    qn_image_save(&(qn_image){SIDE, SIDE, pixels}, scratch_path("art/qua rts.png").text, NULL);
    static const float CORNERS[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0,
                                    0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0};
    return !qn_file_write(scratch_path("art/é a.bin").text, CORNERS, sizeof CORNERS, NULL);
}

/* The same square, in which ' stands for a double quote. */
static qn_path write_gltf(const char *nodes, const char *material, const char *more) {
    qn_buffer text = {0};
    qn_buffer_print(
        &text,
        "\xef\xbb\xbf{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],\r\n"
        "'nodes': [%s], 'materials': [%s], %s\r\n"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': "
        "0}]}],"
        "'textures': [{'source': 0}], 'images': [{'uri': 'art\\\\qua%%20rts.png'}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 72, 'componentType': 5126, 'count': 6, 'type': 'VEC2'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 120}],"
        "'buffers': [{'uri': 'art\\\\%%C3%%A9%%20a.bin', 'byteLength': 120}]}",
        nodes, material, more);
    for (size_t i = 0; i < text.size; i++) {
        text.bytes[i] = text.bytes[i] == '\'' ? '"' : text.bytes[i];
    }
    return bytes_save(&text, "carré 1.GLTF");
}

/* Checks the square's quarters in reading order, and frees it. */
static void assert_quarters(qn_model *model, const uint32_t expected[4]) {
    const qn_image *image = model_portrait(model, (portrait_desc){0});
    for (int32_t i = 0; i < 4; i++) {
        assert_rgba_near(portrait_at(image, i % 2 ? 0.75F : 0.25F, i / 2 ? 0.75F : 0.25F),
                         expected[i] << 8 | 0xff, 2);
    }
    qn_model_destroy(model);
}

TEST(an_obj_from_windows_shows_its_picture_upright) {
    scratch_file("art/ma tière.MTL",
                 "\xef\xbb\xbfnewmtl paint\r\nKd 0 0 0\r\nmap_Kd art\\qua rts.png");
    qn_model *model = model_loaded(scratch_file("carré 1.OBJ", SQUARE_OBJ));
    assert_int_equal(qn_model_find_part(model, "door"), 0);
    assert_string_equal(model->left_out.text, "");
    assert_quarters(model, (uint32_t[]){RED, GREEN, BLUE, WHITE});

    /* A picture may also be named from the folder of the material file. */
    scratch_file("art/ma tière.MTL", "newmtl paint\nmap_Kd qua rts.png\n");
    assert_quarters(model_loaded(scratch_path("carré 1.OBJ")),
                    (uint32_t[]){RED, GREEN, BLUE, WHITE});
}

TEST(mtl_colours_and_opacity_carry_over) {
    scratch_file("art/ma tière.MTL",
                 "newmtl paint\nKd 1 0.2 0\nKe 0 0 0.4\nd 0.6\nKs 1 1 1\nNs 250\n"
                 "map_Ks gloss.png\nmap_Kd skin.tga\n");
    qn_model *model = model_loaded(scratch_file("a.obj", SQUARE_OBJ));
    const qn_material *material = &model->parts.items[0].material;
    assert_rgba_near(material->color, 0xff330099, 0);
    assert_rgba_near(material->emission, 0x000066ff, 0);
    assert_int_equal(material->surface, QN_SURFACE_BLENDED);
    assert_float_equal(material->smoothness, 0.5, 1e-6);
    assert_string_equal(model->left_out.text,
                        "skin.tga (only PNG and JPEG are read); specular maps");
    qn_model_destroy(model);
}

TEST(what_an_obj_lacks_is_named) {
    scratch_file("art/ma tière.MTL", "newmtl paint\nmap_Kd gone.png\n");
    assert_model_refused(scratch_file("a.obj", SQUARE_OBJ), "gone.png: cannot open");
    assert_model_refused(scratch_file("a.obj", "hello, this is not a model\n"), "no faces");
    assert_model_refused(scratch_file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
                         "out of range");
    qn_model *model = model_loaded(scratch_file(
        "a.obj", "mtllib gone.mtl\nusemtl gold\nv 0 0 0\nv 1 0 0\nv 0 1 0\n  f 1 2 3\nl 1 2\n"));
    assert_contains(model->left_out.text, "gone.mtl");
    assert_contains(model->left_out.text, "\"gold\", which is not defined");
    assert_contains(model->left_out.text, "points and lines");
    qn_model_destroy(model);
}

#define PLAIN_NODE "{'mesh': 0}"
#define TEXTURED(more) \
    "{'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorTexture': {'index': 0" more "}}}"
#define TRANSFORMED(how) TEXTURED(", 'extensions': {'KHR_texture_transform': {" how "}}")

TEST(a_gltf_shows_its_picture_as_its_transform_says) {
    const char *const used = "'extensionsUsed': ['KHR_texture_transform'],";
    assert_quarters(model_loaded(write_gltf(PLAIN_NODE, TEXTURED(""), "")),
                    (uint32_t[]){RED, GREEN, BLUE, WHITE});
    assert_quarters(model_loaded(write_gltf(
                        PLAIN_NODE, TRANSFORMED("'offset': [0, 0.5], 'scale': [1, 0.4]"), used)),
                    (uint32_t[]){BLUE, WHITE, BLUE, WHITE});
    /* A quarter turn reads (u, v) at (v, -u). */
    assert_quarters(
        model_loaded(write_gltf(PLAIN_NODE, TRANSFORMED("'rotation': 1.5707963"), used)),
        (uint32_t[]){BLUE, RED, WHITE, GREEN});
}

/* Scaled to 2x3, turned a quarter about y so that x runs along -z, then moved; then z is up. */
TEST(node_transforms_nest_and_y_becomes_z) {
    qn_model *model =
        model_loaded(write_gltf("{'translation': [10, 20, 30], 'rotation': [0, 0.70710678, "
                                "0, 0.70710678], 'children': [1.0]},"
                                "{'name': 'leaf', 'mesh': 0, 'scale': [2, 3, 1]}",
                                "{}", ""));
    assert_true(qn_v3_distance(model->bounds.min, qn_v3(10, -30, 20)) < 1e-4F);
    assert_true(qn_v3_distance(model->bounds.max, qn_v3(10, -28, 23)) < 1e-4F);
    assert_int_equal(qn_model_find_part(model, "leaf"), 0);
    qn_model_destroy(model);
}

TEST(gltf_materials_carry_over) {
    qn_model *model = model_loaded(write_gltf(
        PLAIN_NODE,
        "{'doubleSided': true, 'alphaMode': 'MASK', 'normalTexture': {'index': 0, 'scale': 2},"
        "'occlusionTexture': {'index': 0}, 'pbrMetallicRoughness': {'baseColorFactor': [0.5, 1, 0, "
        "1],"
        "'roughnessFactor': 0.4, 'metallicRoughnessTexture': {'index': 0}}}",
        "'extensionsUsed': ['KHR_materials_sheen'],"));
    const qn_material *material = &model->parts.items[0].material;
    assert_rgba_near(material->color, 0xbcff00ff, 0); /* Linear 0.5 is 188 in sRGB. */
    assert_true(material->two_sided && material->normal_map && material->normal_strength == 2);
    assert_int_equal(material->surface, QN_SURFACE_CUTOUT);
    const qn_color *metal = qn_texture_image(material->metal_map)->pixels;
    assert_rgba_near(metal[SIDE - 1], 0x00990000, 0); /* Green is rough; no red is occluded. */
    assert_rgba_near(metal[SIDE * (SIDE - 1)], 0xffff0000, 0); /* Blue is metal. */
    assert_string_equal(model->left_out.text, "KHR_materials_sheen");
    qn_model_destroy(model);
}

TEST(a_picture_before_any_material_is_left_out) {
    scratch_file("art/ma tière.MTL", "map_Kd qua rts.png\nnewmtl paint\nKd 1 0 0\n");
    qn_model *model = model_loaded(scratch_file("a.obj", SQUARE_OBJ));
    assert_contains(model->left_out.text, "before the first \"newmtl\" in ma tière.MTL");
    assert_quarters(model, (uint32_t[]){RED, RED, RED, RED});
}

TEST(newmtl_may_have_a_capital) {
    scratch_file("art/ma tière.MTL", "Newmtl paint\nKd 1 0 0\n");
    qn_model *model = model_loaded(scratch_file("a.obj", SQUARE_OBJ));
    assert_string_equal(model->left_out.text, "");
    assert_quarters(model, (uint32_t[]){RED, RED, RED, RED});
}

TEST(a_skin_needs_no_bind_matrices_and_an_index_may_have_a_point) {
    qn_model *model = model_loaded(write_gltf("{'mesh': 0.0, 'skin': 0, 'children': [1.0]}, {}",
                                              TEXTURED(""), "'skins': [{'joints': [1]}],"));
    assert_string_equal(model->left_out.text, "");
    assert_quarters(model, (uint32_t[]){RED, GREEN, BLUE, WHITE});
}

TEST(a_damaged_gltf_is_refused_with_its_line) {
    assert_model_refused(write_gltf("{,}", "{}", ""), ":2: not valid JSON");
    assert_model_refused(write_gltf("{'children': [1]}, {'children': [0]}", "{}", ""),
                         "inside itself");
    assert_model_refused(write_gltf("{'scale': [1, null, 1]}", "{}", ""),
                         ":2: \"scale\" must be 3 numbers");
    assert_model_refused(write_gltf("{'mesh': 7}", "{}", ""), "meshes");
    assert_model_refused(
        write_gltf(PLAIN_NODE, "{}", "'extensionsRequired': ['EXT_meshopt_compression'],"),
        "needs EXT_meshopt_compression");
    assert_model_refused(scratch_file("a.gltf", "{\"asset\": {\"version\": \"1.0\"}}"), "only 2");
    assert_model_refused(scratch_file("a.glb", "glTF\2"), "cut short");
    assert_true(qn_file_remove(scratch_path("art/é a.bin").text, NULL));
    assert_model_refused(write_gltf(PLAIN_NODE, "{}", ""), "é a.bin: cannot open");
    write_shared_files(NULL);
}

TEST(an_exported_gear_comes_back_the_same_size_from_both_formats) {
    assert_int_equal(run_quoin("gear --teeth 20 --module 1 -o gear.obj").status, 0);
    assert_int_equal(run_quoin("gear --teeth 20 --module 1 -o gear.glb").status, 0);
    qn_model *obj = model_loaded(scratch_path("gear.obj"));
    qn_model *glb = model_loaded(scratch_path("gear.glb"));
    /* Its tips span (teeth + 2) modules: millimetres in OBJ, metres in glTF. */
    assert_float_equal(qn_box_span(obj->bounds), 22, 0.05);
    assert_float_equal(qn_box_span(glb->bounds), 0.022, 0.00005);
    qn_model_destroy(obj);
    qn_model_destroy(glb);
}

static int32_t load_all_under(const char *path) {
    qn_folder_listing listing;
    if (!qn_folder_list(path, &listing, NULL)) {
        qn_model_destroy(qn_model_is_file(path) ? model_loaded(qn_path_format("%s", path)) : NULL);
        return qn_model_is_file(path);
    }
    int32_t count = 0;
    for (int32_t i = 0; i < listing.count; i++) {
        count += load_all_under(qn_path_join(path, listing.names[i]).text);
    }
    qn_folder_listing_free(&listing);
    return count;
}

TEST(every_sample_model_loads) {
    assert_true(load_all_under(art_sample("").text) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_from_windows_shows_its_picture_upright),
        cmocka_unit_test(mtl_colours_and_opacity_carry_over),
        cmocka_unit_test(what_an_obj_lacks_is_named),
        cmocka_unit_test(a_gltf_shows_its_picture_as_its_transform_says),
        cmocka_unit_test(node_transforms_nest_and_y_becomes_z),
        cmocka_unit_test(gltf_materials_carry_over),
        cmocka_unit_test(a_picture_before_any_material_is_left_out),
        cmocka_unit_test(newmtl_may_have_a_capital),
        cmocka_unit_test(a_skin_needs_no_bind_matrices_and_an_index_may_have_a_point),
        cmocka_unit_test(a_damaged_gltf_is_refused_with_its_line),
        cmocka_unit_test(an_exported_gear_comes_back_the_same_size_from_both_formats),
        cmocka_unit_test(every_sample_model_loads),
    };
    return cmocka_run_group_tests(tests, write_shared_files, NULL);
}
