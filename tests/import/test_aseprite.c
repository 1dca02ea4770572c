/* Aseprite's own files and its JSON sheets. */
#include "import/ase_writer.h"
#include "import/aseprite/document.h"

#include <quoin/offscreen.h>
#include <quoin/preview.h>

#include <string.h>

enum { GROUP = 1, TILEMAP = 2, HIDDEN = 1, BACKGROUND = 8, REFERENCE = 64, GROUPS_BLEND = 2 };
enum { RAW_CEL = 0, LINKED_CEL = 1, TILEMAP_CEL = 3 };

static qn_aseprite *load(qn_path path) {
    qn_error err;
    qn_aseprite *animation = qn_aseprite_load(path.text, &err);
    assert_ok(animation, err);
    return animation;
}

static void assert_refused(qn_path path, const char *cause) {
    qn_error err;
    assert_null(qn_aseprite_load(path.text, &err));
    assert_contains(err.message, path.text);
    assert_contains(err.message, cause);
}

/* Saves the file, and checks its first frame's pixels in reading order. */
static void assert_pixels(ase_writer *writer, const uint32_t *expected, int32_t count) {
    qn_image image;
    qn_error err;
    qn_buffer file = {0};
    const qn_path path = ase_save(writer, "a.aseprite");
    assert_ok(qn_file_read(path.text, &file, &err), err);
    assert_ok(qn_ase_decode_image(&image, &file, path.text, &err), err);
    qn_buffer_free(&file);
    assert_int_equal(image.width * image.height, count);
    for (int32_t i = 0; i < count; i++) {
        assert_rgba_near(image.pixels[i], expected[i], 1);
    }
    qn_image_free(&image);
}

/* #4099e6 over #cc6633, worked out from the W3C's formulas. Over nothing, a mode has no effect. */
TEST(every_blend_mode_follows_its_formula) {
    static const uint32_t EXPECTED[] = {0x4099e6ff, 0x333d2eff, 0xd9c2ebff, 0xb37a5cff, 0x406633ff,
                                        0xcc99e6ff, 0xffffffff, 0x34001dff, 0x6685d7ff, 0xb87266ff,
                                        0x8c33b3ff, 0xa685bdff, 0x3e90d7ff, 0xd3642dff, 0x3891deff,
                                        0xd46e3bff, 0xffffffff, 0x8c0000ff, 0xffaa39ff};
    for (int32_t mode = 0; mode < QN_COUNT(EXPECTED); mode++) {
        ase_writer writer = ase_begin(2, 1, 32, 0);
        ase_frame(&writer, 100);
        ase_layer(&writer, (ase_layer_desc){0});
        ase_layer(&writer, (ase_layer_desc){.blend = mode});
        ase_dot(&writer, (ase_cel_desc){0}, 0xcc6633ff);
        bytes_put(ase_cel(&writer, (ase_cel_desc){.layer = 1}, RAW_CEL), "wwdd", 2, 1, 0xffe69940,
                  0xffe69940);
        assert_pixels(&writer, (uint32_t[]){EXPECTED[mode], 0x4099e6ff}, 2);
    }
}

TEST(opacity_visibility_and_z_index_decide_what_shows) {
    ase_writer writer = ase_begin(4, 1, 32, 0);
    ase_frame(&writer, 100);
    ase_layer(&writer, (ase_layer_desc){0});
    ase_layer(&writer, (ase_layer_desc){.fade = 127});
    ase_layer(&writer, (ase_layer_desc){.type = GROUP, .toggled = HIDDEN});
    ase_layer(&writer, (ase_layer_desc){.depth = 1});
    ase_layer(&writer, (ase_layer_desc){.toggled = REFERENCE});
    ase_layer(&writer, (ase_layer_desc){0});
    ase_dot(&writer, (ase_cel_desc){.layer = 1, .fade = 127}, 0xff0000ff);
    ase_dot(&writer, (ase_cel_desc){.layer = 3, .x = 1}, 0xff0000ff);
    ase_dot(&writer, (ase_cel_desc){.layer = 4, .x = 2}, 0xff0000ff);
    ase_dot(&writer, (ase_cel_desc){.layer = 5, .x = 3}, 0xff0000ff);
    ase_dot(&writer, (ase_cel_desc){.layer = 0, .x = 3, .z = 5}, 0x00ff00ff);
    assert_pixels(&writer, (uint32_t[]){0xff000040, 0, 0, 0x00ff00ff}, 4);
}

/* As one picture, a half-clear group hides its own lower layer entirely. */
TEST(a_group_blends_as_one_picture_if_the_header_says_so) {
    for (int32_t flags = 0; flags <= GROUPS_BLEND; flags += GROUPS_BLEND) {
        ase_writer writer = ase_begin(1, 1, 32, flags);
        ase_frame(&writer, 100);
        ase_layer(&writer, (ase_layer_desc){0});
        ase_layer(&writer, (ase_layer_desc){.type = GROUP, .fade = 127});
        ase_layer(&writer, (ase_layer_desc){.depth = 1});
        ase_layer(&writer, (ase_layer_desc){.type = GROUP, .depth = 1});
        ase_layer(&writer, (ase_layer_desc){.depth = 2});
        ase_dot(&writer, (ase_cel_desc){.layer = 0}, 0xff0000ff);
        ase_dot(&writer, (ase_cel_desc){.layer = 2}, 0x00ff00ff);
        ase_dot(&writer, (ase_cel_desc){.layer = 4}, 0x0000ffff);
        assert_pixels(&writer, (uint32_t[]){flags ? 0x7f0080ff : 0x0000ffff}, 1);
    }
}

TEST(grey_and_indexed_pixels_become_colours) {
    ase_writer grey = ase_begin(1, 1, 16, 0);
    ase_frame(&grey, 100);
    ase_layer(&grey, (ase_layer_desc){0});
    bytes_put(ase_cel(&grey, (ase_cel_desc){.x = -1}, RAW_CEL), "wwbbbb", 2, 1, 9, 9, 0x70, 0x80);
    assert_pixels(&grey, (uint32_t[]){0x70707080}, 1);

    for (int32_t flags = 0; flags <= BACKGROUND; flags += BACKGROUND) {
        ase_writer indexed = ase_begin(2, 1, 8, 0);
        ase_frame(&indexed, 100);
        bytes_put(ase_chunk(&indexed, 0x2019), "dddzwdswd", 2, 0, 1, 8, 1, 0xff302010, "named", 0,
                  0x80605040);
        ase_layer(&indexed, (ase_layer_desc){.toggled = flags});
        bytes_put(ase_cel(&indexed, (ase_cel_desc){0}, RAW_CEL), "wwbb", 2, 1, 0, 1);
        assert_pixels(&indexed, (uint32_t[]){flags ? 0x102030ff : 0, 0x40506080}, 2);
    }
}

TEST(tilemap_cels_draw_flipped_tiles) {
    enum { A = 0x110000ff, B = 0x220000ff, C = 0x330000ff, D = 0x440000ff };
    enum { X = 1 << 29, Y = 1 << 28, DIAGONAL = 1 << 27 };
    ase_writer writer = ase_begin(10, 2, 8, 0);
    ase_frame(&writer, 100);
    bytes_put(ase_chunk(&writer, 0x0004), "wbbbzbzbzbz", 1, 1, 4, 0x11, 2, 0x22, 2, 0x33, 2, 0x44,
              2);
    qn_buffer tiles = {0};
    ase_compress(&tiles, (uint8_t[]){0, 0, 0, 0, 1, 2, 3, 4}, 8);
    bytes_put(ase_chunk(&writer, 0x2023), "dddwwzsd", 0, 6, 2, 2, 2, 16, "set", (int)tiles.size);
    qn_buffer_append(&writer.bytes, tiles.bytes, tiles.size);
    qn_buffer_free(&tiles);
    ase_layer(&writer, (ase_layer_desc){.type = TILEMAP});
    bytes_put(ase_cel(&writer, (ase_cel_desc){0}, TILEMAP_CEL), "wwwddddz", 5, 1, 32, DIAGONAL - 1,
              X, Y, DIAGONAL, 10);
    bytes_put(&tiles, "ddddd", 1, 1 | X, 1 | Y, 1 | DIAGONAL, 0);
    ase_compress(&writer.bytes, tiles.bytes, tiles.size);
    qn_buffer_free(&tiles);
    const uint32_t rows[2][10] = {{A, B, B, A, C, D, A, C}, {C, D, D, C, A, B, B, D}};
    uint32_t expected[20];
    memcpy(expected, rows, sizeof expected);
    assert_pixels(&writer, expected, QN_COUNT(expected));
}

/* Three frames of 100, 50 and 200 ms, which are 6, 3 and 12 ticks. */
static qn_path write_walk(void) {
    ase_writer writer = ase_begin(1, 1, 32, 0);
    ase_frame(&writer, 100);
    ase_layer(&writer, (ase_layer_desc){0});
    bytes_put(ase_chunk(&writer, 0x2018), "wz", 3, 8);
    bytes_put(&writer.bytes, "wwbwzs", 0, 2, 1, 0, 10, "back");
    bytes_put(&writer.bytes, "wwbwzs", 0, 2, 2, 0, 10, "swing");
    bytes_put(&writer.bytes, "wwbwzs", 1, 2, 3, 2, 10, "twice");
    bytes_put(ase_chunk(&writer, 0x2020), "d", 0);
    bytes_put(ase_chunk(&writer, 0x2020), "ds", 1, "of swing");
    bytes_put(ase_chunk(&writer, 0x2022), "ddzs", 2, 3, 4, "hand");
    bytes_put(&writer.bytes, "ddddddddddd", 0, -1, 2, 3, 4, 1, 1, 1, 2, 5, 6);
    bytes_put(&writer.bytes, "dz", 2, 40);
    bytes_put(ase_chunk(&writer, 0x2020), "ds", 1, "of hand");
    bytes_put(ase_chunk(&writer, 0x7777), "d", 0);
    ase_dot(&writer, (ase_cel_desc){0}, 0x123456ff);
    ase_frame(&writer, 50);
    ase_frame(&writer, 200);
    bytes_put(ase_cel(&writer, (ase_cel_desc){0}, LINKED_CEL), "w", 0);
    return ase_save(&writer, "märche à pied.ASE");
}

TEST(frames_slices_and_user_data_are_kept) {
    qn_aseprite *walk = load(write_walk());
    qn_image strip;
    assert_true(qn_preview_still(&(qn_preview){.animation = walk}, &strip, NULL));
    assert_int_equal(strip.width, 3);
    assert_rgba_near(strip.pixels[1], 0, 0);
    assert_rgba_near(strip.pixels[2], 0x123456ff, 0);
    qn_image_free(&strip);
    assert_string_equal(qn_aseprite_find_tag(walk, "swing")->data, "of swing");
    assert_null(qn_aseprite_find_tag(walk, "run"));
    const qn_aseprite_slice *hand = qn_aseprite_find_slice(walk, "hand", 1);
    assert_string_equal(hand->data, "of hand");
    assert_true(hand->bounds.x == -1 && hand->bounds.h == 4 && hand->centre.h == 2);
    assert_true(hand->pivot.x == 5 && hand->pivot.y == 6);
    assert_null(qn_aseprite_find_slice(walk, "hand", 2));
    assert_contains(walk->left_out.text, "0x7777");
    qn_aseprite_destroy(walk);
}

TEST(tags_play_by_each_frames_duration) {
    static const char *const RUNS[][2] = {
        {"", "000000111222222222222000000111"},
        {"back", "222222222222111000000222222222"},
        {"swing", "000000111222222222222111000000"},
        {"twice", "222222222222111222222222222222222222222222222"},
    };
    qn_aseprite *walk = load(write_walk());
    for (int32_t i = 0; i < QN_COUNT(RUNS); i++) {
        const qn_aseprite_tag *tag = qn_aseprite_find_tag(walk, RUNS[i][0]);
        for (int32_t tick = 0; RUNS[i][1][tick]; tick++) {
            assert_int_equal(qn_aseprite_frame_at(walk, tag, tick), RUNS[i][1][tick] - '0');
        }
    }
    assert_false(qn_aseprite_done(walk, qn_aseprite_find_tag(walk, "twice"), 26));
    assert_true(qn_aseprite_done(walk, qn_aseprite_find_tag(walk, "twice"), 27));
    qn_aseprite_destroy(walk);
}

TEST(damage_and_limits_are_named) {
    qn_buffer file;
    assert_true(qn_file_read(write_walk().text, &file, NULL));
    for (size_t size = 0; size < file.size; size += 37) {
        qn_buffer part = {0};
        qn_buffer_append(&part, file.bytes, size);
        assert_refused(bytes_save(&part, "cut.aseprite"), size < 128 ? "not an" : "cut short");
    }
    qn_buffer_free(&file);

    ase_writer writer = ase_begin(1, 1, 32, 0);
    ase_frame(&writer, 100);
    ase_layer(&writer, (ase_layer_desc){0});
    ase_dot(&writer, (ase_cel_desc){0}, 0xffffffff);
    writer.bytes.bytes[writer.bytes.size - 1] ^= 1;
    assert_refused(ase_save(&writer, "a.aseprite"), "frame 1 has damaged compressed pixels");
    writer = ase_begin(16384, 16384, 32, 0);
    ase_frame(&writer, 100);
    assert_refused(ase_save(&writer, "a.aseprite"), "limit of 512 MB");
}

static qn_path write_sheet(const char *frames) {
    qn_color pixels[] = {qn_rgb(0xff0000), qn_rgb(0x00ff00)};
    assert_true(qn_image_save(&(qn_image){2, 1, pixels}, scratch_path("sheet.png").text, NULL));
    qn_buffer text = {0};
    qn_buffer_print(
        &text,
        "\xef\xbb\xbf{\"frames\": %s,\r\n\"meta\": {\"image\": \"C:\\\\art\\\\sheet.png\","
        "\"frameTags\": [{\"name\": \"t\", \"from\": 0, \"to\": 1, \"repeat\": \"3\","
        "\"direction\": \"pingpong_reverse\"}]}}",
        frames);
    return bytes_save(&text, "sheet.JSON");
}

#define PLAIN_FRAME "{\"frame\": {\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": 70}"
#define TRIMMED_FRAME                                                                   \
    "{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}, \"sourceSize\": {\"w\": 4, " \
    "\"h\": 2}, \"spriteSourceSize\": {\"x\": 1, \"y\": 1}}"

TEST(hash_and_array_sheets_keep_their_order) {
    const char *const forms[] = {"[" PLAIN_FRAME "," TRIMMED_FRAME "]",
                                 "{\"z\": " PLAIN_FRAME ", \"a\": " TRIMMED_FRAME "}",
                                 "{\"a 1.ase\": " TRIMMED_FRAME ", \"a 0.ase\": " PLAIN_FRAME "}"};
    for (int32_t i = 0; i < QN_COUNT(forms); i++) {
        qn_aseprite *sheet = load(write_sheet(forms[i]));
        assert_int_equal(sheet->frames.count, 2);
        assert_int_equal(sheet->frames.items[0].sprite.x, 1);
        assert_int_equal(sheet->frames.items[0].milliseconds, 70);
        const qn_aseprite_tag *tag = qn_aseprite_find_tag(sheet, "t");
        assert_true(tag->reversed && tag->bounces && tag->passes == 3);
        qn_aseprite_destroy(sheet);
    }
    assert_refused(write_sheet("[" PLAIN_FRAME "]"), ":2: a tag reaches past");
    assert_refused(write_sheet("[{\"frame\": {\"w\": 3, \"h\": 1}}]"), "outside the 2x1 picture");
    assert_refused(write_sheet("[{\"frame\": {}, \"rotated\": true}]"), "rotated frames");
}

TEST(a_trimmed_frame_flips_inside_its_untrimmed_size) {
    qn_aseprite *sheet = load(write_sheet("[" PLAIN_FRAME "," TRIMMED_FRAME "]"));
    qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, 4, 2, NULL);
    qn_canvas *canvas = qn_offscreen_begin(offscreen);
    qn_draw_aseprite(canvas, sheet, 1, qn_v2(0, 0), NULL);
    qn_draw_aseprite(canvas, sheet, 1, qn_v2(0, 0),
                     &(qn_sprite_style){.flip = QN_FLIP_X | QN_FLIP_Y});
    qn_offscreen_render(offscreen);
    qn_image image;
    assert_true(qn_renderer_read(qn_offscreen_renderer(offscreen), &image, NULL));
    for (int32_t i = 0; i < 8; i++) {
        assert_rgba_near(image.pixels[i], i == 2 || i == 5 ? 0xff0000ff : 0x000000ff, 0);
    }
    qn_image_free(&image);
    qn_offscreen_destroy(offscreen);
    qn_aseprite_destroy(sheet);
}

TEST(samples_match_the_sheets_that_aseprite_exported) {
    static const char *const NAMES[] = {"man", "spinner", "sound", "faces", "countAndColours"};
    const qn_path folder = art_sample("aseprite/josh-perry_peachy/examples");
    for (int32_t i = 0; i < 2 * QN_COUNT(NAMES); i++) {
        const qn_path stem = qn_path_join(folder.text, NAMES[i / 2]);
        qn_preview preview = {
            .animation = load(qn_path_format("%s.%s", stem.text, i % 2 ? "json" : "aseprite"))};
        qn_image ours;
        qn_image theirs;
        assert_true(qn_preview_still(&preview, &ours, NULL));
        assert_true(qn_image_load(&theirs, qn_path_format("%s.png", stem.text).text, NULL));
        assert_int_equal(ours.width, theirs.width);
        assert_int_equal(ours.height, theirs.height);
        for (int32_t at = 0; at < ours.width * ours.height; at++) {
            const qn_color shown = theirs.pixels[at].a > 0 ? theirs.pixels[at] : ours.pixels[at];
            assert_int_equal(ours.pixels[at].a, theirs.pixels[at].a);
            assert_memory_equal(&ours.pixels[at], &shown, sizeof shown);
        }
        qn_image_free(&ours);
        qn_image_free(&theirs);
        qn_preview_close(&preview);
    }
}

/* A sheet whose frames have these names and last 1, 2, 3 ms and so on, with one tag "t". */
static qn_aseprite *load_named(const char *const names[3], int32_t from, int32_t to) {
    qn_buffer text = {0};
    write_sheet("[]");
    for (int32_t i = 0; i < 3; i++) {
        qn_buffer_print(
            &text, "%s{\"filename\": \"%s\", \"frame\": {\"w\": 1, \"h\": 1}, \"duration\": %d}",
            i ? "," : "{\"frames\": [", names[i], i + 1);
    }
    qn_buffer_print(&text,
                    "], \"meta\": {\"image\": \"sheet.png\", \"frameTags\": [{\"name\": \"t\", "
                    "\"from\": %d, \"to\": %d}]}}",
                    from, to);
    return load(bytes_save(&text, "named.txt"));
}

TEST(a_sheets_tags_follow_the_numbers_of_its_frames) {
    static const struct {
        const char *names[3];
        int32_t from, to;
        const char *shown; /* Each frame of the tag by its duration; "-" is empty. */
    } CASES[] = {
        {{"a 0.aseprite", "a 2.aseprite", "a 3.aseprite"}, 2, 3, "23"},
        {{"a 0.aseprite", "a 2.aseprite", "a 3.aseprite"}, 0, 4, "1-23-"},
        {{"a 1.ase", "a 2.ase", "a 3.ase"}, 1, 1, "1"},
        {{"a_01.png", "a_02.png", "a_03.png"}, 1, 1, "2"},
        {{"a (body) 0.ase", "a (body) 2.ase", "a (hat) 0.ase"}, 1, 2, "-2"},
        {{"a #idle 0.ase", "a #t 0.ase", "a #t 1.ase"}, 5, 6, "23"},
    };
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        qn_aseprite *sheet = load_named(CASES[i].names, CASES[i].from, CASES[i].to);
        const qn_aseprite_tag *tag = qn_aseprite_find_tag(sheet, "t");
        char shown[8] = "";
        for (int32_t j = tag->first; j <= tag->last; j++) {
            const qn_aseprite_frame *frame = &sheet->frames.items[j];
            shown[j - tag->first] = "-123"[frame->sprite.width > 0 ? frame->milliseconds : 0];
        }
        assert_string_equal(shown, CASES[i].shown);
        qn_aseprite_destroy(sheet);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_blend_mode_follows_its_formula),
        cmocka_unit_test(opacity_visibility_and_z_index_decide_what_shows),
        cmocka_unit_test(a_group_blends_as_one_picture_if_the_header_says_so),
        cmocka_unit_test(grey_and_indexed_pixels_become_colours),
        cmocka_unit_test(tilemap_cels_draw_flipped_tiles),
        cmocka_unit_test(frames_slices_and_user_data_are_kept),
        cmocka_unit_test(tags_play_by_each_frames_duration),
        cmocka_unit_test(damage_and_limits_are_named),
        cmocka_unit_test(hash_and_array_sheets_keep_their_order),
        cmocka_unit_test(a_trimmed_frame_flips_inside_its_untrimmed_size),
        cmocka_unit_test(samples_match_the_sheets_that_aseprite_exported),
        cmocka_unit_test(a_sheets_tags_follow_the_numbers_of_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
