/* Loading an LDtk project or a Tiled map in JSON, which the bench writes in the working folder. */
#include "bench.h"

#include <quoin/random.h>
#include <quoin/tilemap.h>

enum { TILE = 16, SHEET_COLUMNS = 8, USUAL_SIDE = 128, USUAL_OBJECTS = 2000 };
enum { LDTK, TILED };

typedef struct {
    qn_path project, sheet;
} files;

static bool is_rock(int32_t x, int32_t y) {
    return qn_noise_fractal(1, (float)x / 12, (float)y / 12, 0, 2) > 0;
}

static void print_cells(qn_buffer *text, int32_t side) {
    for (int32_t i = 0; i < side * side; i++) {
        qn_buffer_print(text, "%s%d", i > 0 ? "," : "", is_rock(i % side, i / side));
    }
}

/* A tile for each cell of rock, as LDtk's rules would leave them. */
static void print_tiles(qn_buffer *text, int32_t side) {
    const char *comma = "";
    for (int32_t i = 0; i < side * side; i++) {
        const int32_t x = i % side;
        const int32_t y = i / side;
        const int32_t tile = (x + y) % SHEET_COLUMNS;
        if (is_rock(x, y)) {
            qn_buffer_print(
                text, "%s\n{\"px\":[%d,%d],\"src\":[%d,0],\"f\":0,\"t\":%d,\"d\":[3,%d],\"a\":1}",
                comma, x * TILE, y * TILE, tile * TILE, tile, i);
            comma = ",";
        }
    }
}

static void print_project(qn_buffer *text, const char *sheet, int32_t side) {
    qn_buffer_print(
        text,
        "{\"defaultGridSize\":%d,\"defs\":{"
        "\"tilesets\":[{\"uid\":1,\"relPath\":\"%s\",\"tileGridSize\":%d}],"
        "\"layers\":[{\"uid\":2,\"__type\":\"IntGrid\",\"intGridValues\":[{\"value\":1}]}]},"
        "\"levels\":[{\"pxWid\":%d,\"pxHei\":%d,\"layerInstances\":[{\"__type\":\"IntGrid\","
        "\"__gridSize\":%d,\"__cWid\":%d,\"__cHei\":%d,\"layerDefUid\":2,\"__tilesetDefUid\":1,"
        "\"intGridCsv\":[",
        TILE, sheet, TILE, side * TILE, side * TILE, TILE, side, side);
    print_cells(text, side);
    qn_buffer_print(text, "],\"autoLayerTiles\":[");
    print_tiles(text, side);
    qn_buffer_print(text, "]}]}]}");
}

static void print_map(qn_buffer *text, const char *sheet, int32_t side, int32_t objects) {
    qn_buffer_print(
        text,
        "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":%d,\"height\":%d,"
        "\"tilewidth\":%d,\"tileheight\":%d,\"tilesets\":[{\"firstgid\":1,\"image\":\"%s\","
        "\"tilewidth\":%d,\"tileheight\":%d}],"
        "\"layers\":[{\"type\":\"tilelayer\",\"width\":%d,\"height\":%d,\"data\":[",
        side, side, TILE, TILE, sheet, TILE, TILE, side, side);
    print_cells(text, side);
    qn_buffer_print(text, "]},{\"type\":\"objectgroup\",\"objects\":[");
    for (int32_t i = 0; i < objects; i++) {
        qn_buffer_print(text,
                        "%s\n{\"height\":%d,\"id\":%d,\"name\":\"\",\"rotation\":0,"
                        "\"type\":\"coin\",\"visible\":true,\"width\":%d,\"x\":%d,\"y\":%d}",
                        i > 0 ? "," : "", TILE, i + 1, TILE, i % side * TILE, i / side * TILE);
    }
    qn_buffer_print(text, "]}]}");
}

static bool can_load(const files *self, qn_error *err) {
    qn_tilemap *map = qn_tilemap_load(self->project.text, err);
    qn_tilemap_destroy(map);
    return map != NULL;
}

static void tear_down(void *context) {
    files *self = context;
    qn_file_remove(self->project.text, NULL);
    qn_file_remove(self->sheet.text, NULL);
    qn_free(self);
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    files *self = QN_NEW(files);
    self->project = bench_file(setting->amount == LDTK ? ".ldtk" : ".tmj");
    self->sheet = bench_file(".png");
    qn_buffer text = {0};
    const char *name = qn_path_name(self->sheet.text);
    const int32_t side = bench_side(setting, USUAL_SIDE);
    if (setting->amount == LDTK) {
        print_project(&text, name, side);
    } else {
        print_map(&text, name, side, bench_count(setting, USUAL_OBJECTS));
    }
    qn_image sheet = {0};
    const bool ok = qn_image_create(&sheet, SHEET_COLUMNS * TILE, TILE, err) &&
                    qn_image_save(&sheet, self->sheet.text, err) &&
                    qn_file_write(self->project.text, text.bytes, text.size, err) &&
                    can_load(self, err);
    qn_image_free(&sheet);
    qn_buffer_free(&text);
    if (!ok) {
        tear_down(self);
        return NULL;
    }
    return self;
}

static void load(void *context, int32_t sample) {
    (void)sample;
    can_load(context, NULL);
}

const bench import_ldtk_bench = {
    "import-ldtk",    "Load an LDtk level of 128x128 cells, half of them with tiles",
    .samples = 10,    .set_up = set_up,
    .step = load,     .tear_down = tear_down,
    .has_large = true};
const bench import_tmj_bench = {"import-tmj",
                                "Load a Tiled map in JSON, of 128x128 cells and 2,000 objects",
                                TILED,
                                .samples = 10,
                                .set_up = set_up,
                                .step = load,
                                .tear_down = tear_down,
                                .has_large = true};
