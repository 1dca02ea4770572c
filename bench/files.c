/* Importing and exporting. Each bench writes its own file in the working folder. */
#include "bench.h"

#include <quoin/aseprite.h>
#include <quoin/export.h>
#include <quoin/gear.h>
#include <quoin/model.h>
#include <quoin/random.h>

enum { STL, OBJ, GLB, SVG, VOX, ASEPRITE, PNG };

static const char *const EXTENSIONS[] = {".stl", ".obj",      ".glb", ".svg",
                                         ".vox", ".aseprite", ".png"};

typedef struct {
    qn_path file;
    qn_mesh_data solid;
    qn_outline outline;
    qn_image picture;
} desk;

static void put_zeros(qn_buffer *file, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        qn_buffer_append_le(file, 0, 1);
    }
}

static void put_vox_chunk(qn_buffer *file, const char *name, size_t own, size_t children) {
    qn_buffer_print(file, "%s", name);
    qn_buffer_append_le(file, own, 4);
    qn_buffer_append_le(file, children, 4);
}

/* Hills in bands of colour. */
static void make_vox(qn_buffer *file, int32_t side) {
    enum { HEIGHT = 32, HEADER = 12, SIZE = 12 };
    qn_buffer voxels = {0};
    for (int32_t i = 0; i < side * side; i++) {
        const qn_cell at = {i % side, i / side, 0};
        const float hill = qn_noise_fractal(1, (float)at.x / 20, (float)at.y / 20, 0, 3);
        for (int32_t z = 0; z < (int32_t)((1 + hill) * HEIGHT / 2); z++) {
            const uint8_t voxel[] = {(uint8_t)at.x, (uint8_t)at.y, (uint8_t)z,
                                     (uint8_t)(1 + z / 3)};
            qn_buffer_append(&voxels, voxel, sizeof voxel);
        }
    }
    qn_buffer_print(file, "VOX ");
    qn_buffer_append_le(file, 150, 4);
    put_vox_chunk(file, "MAIN", 0, 2 * HEADER + SIZE + 4 + voxels.size);
    put_vox_chunk(file, "SIZE", SIZE, 0);
    qn_buffer_append_le(file, (size_t)side, 4);
    qn_buffer_append_le(file, (size_t)side, 4);
    qn_buffer_append_le(file, HEIGHT, 4);
    put_vox_chunk(file, "XYZI", 4 + voxels.size, 0);
    qn_buffer_append_le(file, voxels.size / 4, 4);
    qn_buffer_append(file, voxels.bytes, voxels.size);
    qn_buffer_free(&voxels);
}

/* Clouds with holes, in few enough colours to compress as art does. */
static void paint_clouds(qn_image *picture, int32_t seed) {
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        const qn_cell at = {i % picture->width, i / picture->width, 0};
        const float depth =
            qn_noise_fractal((uint64_t)seed, (float)at.x / 24, (float)at.y / 24, 0, 3);
        picture->pixels[i] =
            depth < -0.1F ? (qn_color){0} : qn_color_hsv(floorf(depth * 24) / 24, 0.5F, 0.9F);
    }
}

enum { ASE_HEADER = 128, ASE_FRAME = 16, ASE_LAYER = 24, ASE_CEL = 26, ASE_SIDE = 64 };

static void put_aseprite_frame(qn_buffer *file, const qn_image *picture, bool first) {
    const size_t pixel_bytes = (size_t)ASE_SIDE * ASE_SIDE * sizeof(qn_color);
    qn_buffer_append_le(
        file, (size_t)(first ? ASE_FRAME + ASE_LAYER : ASE_FRAME) + ASE_CEL + pixel_bytes, 4);
    qn_buffer_append_le(file, 0xf1fa, 2);
    qn_buffer_append_le(file, first ? 2 : 1, 2); /* Chunks. */
    qn_buffer_append_le(file, 100, 2);           /* Milliseconds. */
    put_zeros(file, 6);
    if (first) {
        qn_buffer_append_le(file, ASE_LAYER, 4);
        qn_buffer_append_le(file, 0x2004, 2);
        qn_buffer_append_le(file, 1, 2); /* Visible. */
        put_zeros(file, 16);
    }
    qn_buffer_append_le(file, ASE_CEL + pixel_bytes, 4);
    qn_buffer_append_le(file, 0x2005, 2);
    put_zeros(file, 6);
    qn_buffer_append_le(file, UINT8_MAX, 1); /* Opacity. */
    put_zeros(file, 9);
    qn_buffer_append_le(file, ASE_SIDE, 2);
    qn_buffer_append_le(file, ASE_SIDE, 2);
    qn_buffer_append(file, picture->pixels, pixel_bytes);
}

/* One layer of uncompressed cels. */
static void make_aseprite(qn_buffer *file, int32_t frame_count) {
    qn_buffer frames = {0};
    qn_image picture;
    qn_image_create(&picture, ASE_SIDE, ASE_SIDE, NULL);
    for (int32_t i = 0; i < frame_count; i++) {
        paint_clouds(&picture, i);
        put_aseprite_frame(&frames, &picture, i == 0);
    }
    qn_buffer_append_le(file, ASE_HEADER + frames.size, 4);
    qn_buffer_append_le(file, 0xa5e0, 2);
    qn_buffer_append_le(file, (size_t)frame_count, 2);
    qn_buffer_append_le(file, ASE_SIDE, 2);
    qn_buffer_append_le(file, ASE_SIDE, 2);
    qn_buffer_append_le(file, 32, 2); /* Bits in a pixel. */
    put_zeros(file, ASE_HEADER - (int32_t)file->size);
    qn_buffer_append(file, frames.bytes, frames.size);
    qn_buffer_free(&frames);
    qn_image_free(&picture);
}

static bool write_gear(desk *self, const bench_setting *setting, qn_error *err) {
    qn_gear gear = qn_gear_default();
    gear.teeth = bench_count(setting, 60);
    gear.bore = 8;
    if (setting->amount == SVG) {
        return qn_gear_outline(&gear, &self->outline, err) &&
               qn_export_outline(&self->outline, self->file.text, err);
    }
    return qn_gear_mesh(&gear, &self->solid, err) &&
           qn_export_mesh(&self->solid, self->file.text, err);
}

static bool write_first(desk *self, const bench_setting *setting, qn_error *err) {
    qn_buffer file = {0};
    switch (setting->amount) {
    case PNG:
        qn_image_create(&self->picture, bench_side(setting, 512), bench_side(setting, 512), NULL);
        paint_clouds(&self->picture, 0);
        return qn_image_save(&self->picture, self->file.text, err);
    case VOX:
        make_vox(&file, bench_side(setting, 64));
        break;
    case ASEPRITE:
        make_aseprite(&file, bench_count(setting, 24));
        break;
    default:
        return write_gear(self, setting, err);
    }
    const bool ok = qn_file_write(self->file.text, file.bytes, file.size, err);
    qn_buffer_free(&file);
    return ok;
}

/* So that no bench times a refusal. */
static bool can_read(const char *path, qn_error *err) {
    if (qn_model_is_file(path)) {
        qn_model *model = qn_model_load(path, err);
        qn_model_destroy(model);
        return model != NULL;
    }
    if (qn_aseprite_is_file(path)) {
        qn_aseprite *animation = qn_aseprite_load(path, err);
        qn_aseprite_destroy(animation);
        return animation != NULL;
    }
    qn_image picture = {0};
    const bool ok = qn_image_load(&picture, path, err);
    qn_image_free(&picture);
    return ok;
}

static void tear_down(void *context) {
    desk *self = context;
    qn_file_remove(self->file.text, NULL);
    qn_mesh_data_free(&self->solid);
    qn_outline_free(&self->outline);
    qn_image_free(&self->picture);
    qn_free(self);
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    desk *self = QN_NEW(desk);
    self->file = bench_file(EXTENSIONS[setting->amount]);
    if (!write_first(self, setting, err)) {
        tear_down(self);
        return NULL;
    }
    return self;
}

static void *set_up_import(const bench_setting *setting, qn_error *err) {
    desk *self = set_up(setting, err);
    if (self && !can_read(self->file.text, err)) {
        tear_down(self);
        return NULL;
    }
    return self;
}

static void read_file(void *context, int32_t sample) {
    (void)sample;
    can_read(((const desk *)context)->file.text, NULL);
}

static void write_file(void *context, int32_t sample) {
    (void)sample;
    const desk *self = context;
    if (self->picture.pixels) {
        qn_image_save(&self->picture, self->file.text, NULL);
    } else if (qn_export_takes_outline(self->file.text)) {
        qn_export_outline(&self->outline, self->file.text, NULL);
    } else {
        qn_export_mesh(&self->solid, self->file.text, NULL);
    }
}

#define DESK(format) .amount = (format), .samples = 10, .tear_down = tear_down, .has_large = true
#define EXPORT(format) DESK(format), .set_up = set_up, .step = write_file
#define IMPORT(format) DESK(format), .set_up = set_up_import, .step = read_file

const bench export_stl_bench = {"export-stl", "Write a 60-tooth gear as STL", EXPORT(STL)};
const bench export_obj_bench = {"export-obj", "The same as OBJ", EXPORT(OBJ)};
const bench export_glb_bench = {"export-glb", "The same as GLB", EXPORT(GLB)};
const bench export_svg_bench = {"export-svg", "Its outline as SVG", EXPORT(SVG)};
const bench export_png_bench = {"export-png", "Write a 512x512 picture", EXPORT(PNG)};
const bench import_obj_bench = {"import-obj", "Load that gear's OBJ as a model", IMPORT(OBJ)};
const bench import_glb_bench = {"import-glb", "The same from GLB", IMPORT(GLB)};
const bench import_vox_bench = {"import-vox", "Load and mesh 64x64x32 voxels", IMPORT(VOX)};
const bench import_aseprite_bench = {"import-aseprite", "Load 24 frames of 64x64",
                                     IMPORT(ASEPRITE)};
const bench import_png_bench = {"import-png", "Read a 512x512 picture", IMPORT(PNG)};
