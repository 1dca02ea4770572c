/* Pictures against Tiled's own tmxrasterizer: seeded maps of every kind, and the samples. */
#include "import/map/layout.h"
#include "maps/kit.h"

#include <quoin/random.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADLESS "QT_QPA_PLATFORM=offscreen "

/* Blending rounds differently. Tiled outlines shapes, and stands a pin on a point. */
enum { TOLERANCE = 3, OUTLINE_REACH = 3, PIN_REACH = 34 };

static void need_tiled(void) {
    if (run_command("command -v tmxrasterizer && command -v tiled").status != 0) {
        skip();
    }
}

static void blank_out(qn_image *picture, qn_rect area, float margin) {
    for (int32_t y = qn_max(qn_floor(area.y - margin), 0);
         y < qn_min(qn_floor(area.y + area.h + margin) + 1, picture->height); y++) {
        for (int32_t x = qn_max(qn_floor(area.x - margin), 0);
             x < qn_min(qn_floor(area.x + area.w + margin) + 1, picture->width); x++) {
            picture->pixels[y * picture->width + x] = (qn_color){0};
        }
    }
}

static void blank_out_shapes(qn_image *picture, const qn_tilemap *map) {
    for (int32_t i = 0; i < map->layers.count; i++) {
        const qn_map_layer *layer = &map->layers.items[i];
        for (int32_t j = 0; layer->visible && j < layer->object_count; j++) {
            qn_rect area = qn_map_object_bounds(&layer->objects[j]);
            area.x += layer->offset.x - map->bounds.x;
            area.y += layer->offset.y - map->bounds.y;
            if (!layer->objects[j].cell) {
                bool is_line = layer->objects[j].point_count > 0;
                blank_out(picture, area, area.w == 0 || is_line ? PIN_REACH : OUTLINE_REACH);
            }
        }
    }
}

static bool alike(qn_color a, qn_color b) {
    int most = TOLERANCE * UINT8_MAX;
    return abs(a.a - b.a) <= TOLERANCE && abs(a.r * a.a - b.r * b.a) <= most &&
           abs(a.g * a.a - b.g * b.a) <= most && abs(a.b * a.a - b.b * b.a) <= most;
}

/* The share of pixels that differ from Tiled's picture of `twin`, which is the same map. */
static double share_unlike(qn_path path, const char *twin) {
    assert_int_equal(
        run_command(HEADLESS "tmxrasterizer --no-smoothing '%s' theirs.png", twin).status, 0);
    qn_image theirs;
    qn_image ours;
    qn_error err;
    qn_tilemap *map = kit_load(path);
    assert_ok(qn_image_load(&theirs, scratch_path("theirs.png").text, &err), err);
    assert_ok(qn_tilemap_picture(map, 1, &ours, &err), err);
    bool same_size = ours.width == theirs.width && ours.height == theirs.height;
    blank_out_shapes(&ours, map);
    blank_out_shapes(&theirs, map);
    int32_t count = ours.width * ours.height;
    int32_t unlike = 0;
    for (int32_t i = 0; i < count; i++) {
        unlike += !same_size || !alike(ours.pixels[i], theirs.pixels[i]);
    }
    qn_image_free(&ours);
    qn_image_free(&theirs);
    qn_tilemap_destroy(map);
    return (double)unlike / count;
}

static void write_layer(qn_buffer *out, qn_rng *rng, qn_cell size, bool infinite, uint32_t flips) {
    int32_t offset_x = qn_rng_range(rng, -5, 5);
    int32_t offset_y = qn_rng_range(rng, -5, 5);
    qn_buffer_print(
        out, "<layer width='%d' height='%d' offsetx='%d' offsety='%d' %s><data encoding='csv'>",
        size.x, size.y, offset_x, offset_y,
        qn_rng_range(rng, 0, 2) ? "" : "opacity='0.6' tintcolor='#ff8040'");
    if (infinite) {
        qn_buffer_print(out, "<chunk x='%d' y='%d' width='%d' height='%d'>", 4 * offset_y,
                        4 * offset_x, size.x, size.y);
    }
    for (int32_t i = 0; i < size.x * size.y; i++) {
        uint32_t tile = (uint32_t)qn_rng_range(rng, 0, 14);
        uint32_t turn = (uint32_t)qn_rng_range(rng, 0, 7) << 29 & flips;
        qn_buffer_print(out, "%s%u", i ? "," : "", tile ? tile | turn : 0);
    }
    qn_buffer_print(out, "%s</data></layer>\n", infinite ? "</chunk>" : "");
}

/* Its tiles overlap their cells, so that the order of drawing shows. */
static qn_path random_map(int32_t seed) {
    static const char *const KINDS[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    static const char *const ORDERS[] = {"right-down", "right-up", "left-down", "left-up"};
    qn_rng rng = qn_rng_seed((uint64_t)seed);
    int32_t drawn[8];
    for (int32_t i = 0; i < QN_COUNT(drawn); i++) {
        drawn[i] = qn_rng_range(&rng, 0, 7);
    }
    qn_cell size = {1 + drawn[0], 1 + drawn[1]};
    /* Tiled 1.8 crops an infinite isometric map, and rounds odd sizes of one by where it starts. */
    bool isometric = seed % 4 == 1;
    bool infinite = drawn[2] < 2 && !isometric;
    drawn[3] &= isometric ? ~1 : ~0;
    drawn[4] &= isometric ? ~1 : ~0;
    drawn[5] &= ~3; /* Before 1.10.1 it laid out hexagons with an odd side in another way. */
    qn_buffer out = {0};
    qn_buffer_print(&out,
                    "<map orientation='%s' renderorder='%s' width='%d' height='%d' infinite='%d' "
                    "tilewidth='%d' tileheight='%d' hexsidelength='%d' staggeraxis='%c' "
                    "staggerindex='%s'>\n" KIT_TILESET
                    "<tileset firstgid='9' name='tall' tilewidth='9' tileheight='7' margin='1' "
                    "spacing='1'><tileoffset x='2' y='-3'/><image source='sheet.png' "
                    "trans='104000'/></tileset>\n",
                    KINDS[seed % 4], ORDERS[seed / 4 % 4], size.x, size.y, infinite, 4 + drawn[3],
                    4 + drawn[4], drawn[5] / 2, drawn[6] & 1 ? 'x' : 'y',
                    drawn[7] & 1 ? "odd" : "even");
    for (int32_t i = 0; i < 2; i++) {
        /* A turn of 60 degrees samples between pixels, where two programs may round apart. */
        write_layer(&out, &rng, size, infinite, seed % 4 == 3 ? ~QN_MAP_FLIP_DIAGONAL : ~0U);
    }
    qn_buffer_print(&out,
                    "<objectgroup><object gid='2147483651' x='%d' y='%d'/>"
                    "<object gid='2' x='5' y='5' rotation='90'/></objectgroup></map>\n",
                    4 + drawn[4], 4 + drawn[4]);
    qn_path path = kit_write("random.tmx", out.bytes, out.size);
    qn_buffer_free(&out);
    return path;
}

TEST(seeded_maps_match) {
    need_tiled();
    for (int32_t seed = 0; seed < sweep_size(8, 200); seed++) {
        qn_path path = random_map(seed);
        double unlike = share_unlike(path, path.text);
        if (unlike > 0) {
            fail_msg("seed %d: %.2f%% of the pixels differ", seed, 100 * unlike);
        }
    }
}

/* A row of maps.tsv: the map, its orientation, its version, Tiled's result, and so on. */
static void check_sample(const char *folder, char *row, bool compare) {
    /* Stretched and turned tiles are sampled a little differently along their edges. */
    const double most_unlike = 0.002;
    bool sound =
        !strstr(row, "\tfails\t") && !strstr(row, "wrong picture") && !strstr(row, "ignores");
    bool has_templates = strstr(row, "detach templates");
    row[strcspn(row, "\t")] = '\0';
    qn_path path = qn_path_join(folder, row);
    qn_tilemap_destroy(kit_load(path));
    if (!compare || !sound) {
        return;
    }
    if (has_templates) {
        run_command(
            HEADLESS
            "XDG_CONFIG_HOME=$PWD tiled --export-map tmx --detach-templates '%s' detached.tmx",
            path.text);
    }
    double unlike = share_unlike(path, has_templates ? "detached.tmx" : path.text);
    if (unlike > most_unlike) {
        fail_msg("%s: %.2f%% of the pixels differ", row, 100 * unlike);
    }
}

TEST(tiled_samples_load_and_match) {
    qn_path folder = source_path("../shared/samples/tiled");
    qn_buffer list;
    need_tiled();
    if (!qn_file_read_text(qn_path_join(folder.text, "maps.tsv").text, &list, NULL)) {
        skip();
    }
    char *rest = NULL;
    strtok_r(list.bytes, "\n", &rest);
    for (char *row = strtok_r(NULL, "\n", &rest); row; row = strtok_r(NULL, "\n", &rest)) {
        bool quick = strstr(row, "hexagonal-mini") || strstr(row, "infinite_map/map.json") ||
                     strstr(row, "perspective_walls");
        check_sample(folder.text, row, sweep_size(quick, true));
    }
    qn_buffer_free(&list);
}

TEST(ldtk_samples_load) {
    qn_path folder = source_path("../shared/samples/ldtk/deepnight_ldtk/app/extraFiles/samples");
    qn_folder_listing files;
    if (!qn_folder_list(folder.text, &files, NULL)) {
        skip();
    }
    for (int32_t i = 0; i < files.count; i++) {
        bool quick = files.names[i][0] == 'S' || strstr(files.names[i], "Free");
        if (qn_tilemap_is_file(files.names[i]) && sweep_size(quick, true)) {
            qn_tilemap *map = kit_load(qn_path_join(folder.text, files.names[i]));
            assert_true(map->layers.count >= map->levels.count);
            qn_tilemap_destroy(map);
        }
    }
    qn_folder_listing_free(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_maps_match),
        cmocka_unit_test(tiled_samples_load_and_match),
        cmocka_unit_test(ldtk_samples_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
