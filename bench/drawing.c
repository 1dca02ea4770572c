/* The 2D calls that the sprite, tile, text and scatter benches leave out. */
#include "bench.h"
#include "painted_sheet.h"
#include "reference.h"

#include <quoin/shapes.h>
#include <quoin/text.h>
#include <quoin/tiles.h>

enum { USUAL_SIDE = 512 };

static const qn_color glass = {90, 160, 250, 160};

typedef struct {
    int32_t count;
    qn_vec2 size;
    qn_vec2 *points; /* `count` of them. */
    qn_texture *sheet, *target, *updated;
    qn_image image;
} props;

static qn_vec2 anywhere(const props *with, int32_t index) {
    return qn_v2(reference_share(index, 0) * with->size.x,
                 reference_share(index, 1) * with->size.y);
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    const int32_t side = bench_side(setting, USUAL_SIDE);
    qn_image image;
    if (!qn_image_create(&image, side, side, err)) {
        return NULL;
    }
    for (int32_t i = 0; i < side * side; i++) {
        image.pixels[i] = qn_color_fade(qn_rgb(reference_hash(i, 0)), reference_share(i, 1));
    }
    props *with = QN_NEW(props);
    *with = (props){.count = bench_count(setting, setting->amount),
                    .size = {(float)setting->width, (float)setting->height},
                    .sheet = painted_sheet(REFERENCE_SHEET_SIDE, reference_tile_texel, NULL),
                    .target = qn_texture_create_target(side, side, QN_FILTER_NEAREST),
                    .updated = qn_texture_create(&image, QN_FILTER_NEAREST),
                    .image = image};
    with->points = QN_NEW_ARRAY(qn_vec2, with->count);
    return with;
}

static void tear_down(void *context) {
    props *with = context;
    qn_texture_destroy(with->sheet);
    qn_texture_destroy(with->target);
    qn_texture_destroy(with->updated);
    qn_image_free(&with->image);
    qn_free(with->points);
    qn_free(with);
}

/* From 0 to 1 over a share `along`: slow waves, and noise. */
static float wander(float along, int32_t index) {
    return 0.5F + 0.3F * qn_sin(3 * QN_TAU * along) + 0.1F * qn_sin(41 * QN_TAU * along) +
           0.05F * reference_share(index, 2);
}

static void lay_plot(void *context, int32_t tick) {
    props *with = context;
    for (int32_t i = 0; i < with->count; i++) {
        const float along = (float)i / (float)with->count;
        with->points[i] = qn_v2(along * with->size.x, wander(along, i + tick) * with->size.y);
    }
}

static void draw_plot(void *context, qn_canvas *canvas, int32_t tick) {
    (void)tick;
    const props *with = context;
    qn_draw_polyline(canvas, with->points, with->count, false, 2, glass);
}

static void lay_coast(void *context, int32_t tick) {
    props *with = context;
    for (int32_t i = 0; i < with->count; i++) {
        const float along = (float)i / (float)with->count;
        const qn_vec2 out = qn_v2_scale(qn_v2_from_angle(QN_TAU * along), wander(along, i + tick));
        with->points[i] = qn_v2((1 + out.x) * with->size.x / 2, (1 + out.y) * with->size.y / 2);
    }
}

static void draw_coast(void *context, qn_canvas *canvas, int32_t tick) {
    (void)tick;
    const props *with = context;
    qn_draw_polygon(canvas, with->points, with->count, glass);
}

static void draw_glows(void *context, qn_canvas *canvas, int32_t tick) {
    const props *with = context;
    const qn_box_style glow = {
        .color = {40, 24, 8, 255}, .radius = 16, .blur = 32, .blend = QN_BLEND_ADD};
    for (int32_t i = 0; i < with->count; i++) {
        const qn_vec2 at = anywhere(with, i + tick);
        qn_draw_box(canvas, (qn_rect){at.x, at.y, 32, 32}, &glow);
    }
}

static void draw_labels(void *context, qn_canvas *canvas, int32_t tick) {
    const props *with = context;
    const qn_text_style style = {.outline = qn_rgb(0x102030), .anchor = QN_CENTRE};
    for (int32_t i = 0; i < with->count; i++) {
        const qn_vec2 at = anywhere(with, i);
        const qn_rect plate = {at.x - 40, at.y - 12, 80, 24};
        qn_canvas_push_clip(canvas, plate);
        qn_draw_round_rect(canvas, plate, 6, glass);
        qn_draw_text(canvas, at, &style, "Score %d", (int)(i + tick));
        qn_canvas_pop_clip(canvas);
    }
}

static void draw_backdrops(void *context, qn_canvas *canvas, int32_t tick) {
    const props *with = context;
    qn_canvas_use_world(canvas, (qn_camera2){{(float)tick * 3, 0}, 1});
    for (int32_t i = 0; i < with->count; i++) {
        qn_draw_backdrop(canvas, qn_texture_sprite(with->updated),
                         qn_v2(0, reference_share(i, 0) * -400), qn_v2(reference_share(i, 1), 0));
    }
    qn_canvas_fade(canvas, qn_rgb(0), 0.25F);
}

static qn_tile_ref flipped_tile(const void *context, int32_t column, int32_t row) {
    return qn_tile_of(reference_tile(*(const int32_t *)context, column, row),
                      reference_hash(row, column) % 8);
}

static void draw_zoomed(void *context, qn_canvas *canvas, int32_t tick) {
    const props *with = context;
    qn_canvas_use_world(canvas, (qn_camera2){{(float)tick * 1.5F, 0}, 1.37F});
    for (int32_t layer = 0; layer < with->count; layer++) {
        qn_draw_tiles(canvas,
                      &(qn_tile_layer){.sheet = qn_sheet_cut(with->sheet, TILE_SIDE, TILE_SIDE),
                                       .source = flipped_tile,
                                       .context = &layer});
    }
}

static void draw_target(void *context, qn_canvas *canvas, int32_t tick) {
    const props *with = context;
    const float half = (float)with->image.width / 2;
    qn_canvas_push_target(canvas, with->target, (qn_color){0});
    qn_draw_circle(canvas, qn_v2(half + (float)tick, half), half, glass);
    qn_canvas_pop_target(canvas);
    qn_draw_sprite(canvas, qn_texture_sprite(with->target), qn_v2(0, 0), NULL);
}

static void draw_updated(void *context, qn_canvas *canvas, int32_t tick) {
    const props *with = context;
    qn_texture_update(with->updated, &with->image);
    qn_draw_sprite(canvas, qn_texture_sprite(with->updated), qn_v2((float)tick, 0), NULL);
}

#define DRAWING_BENCH(bench_name, description, count, ...)                              \
    {                                                                                   \
        .name = (bench_name), .about = (description), .amount = (count), .samples = 30, \
        .set_up = set_up, .tear_down = tear_down, .has_large = true, __VA_ARGS__        \
    }

const bench plot_bench = DRAWING_BENCH("plot", "A noisy polyline of 2,000 points", 2000,
                                       .prepare = lay_plot, .draw = draw_plot);
const bench coast_bench = DRAWING_BENCH("coast", "A ragged polygon of 2,000 corners", 2000,
                                        .prepare = lay_coast, .draw = draw_coast);
const bench glows_bench =
    DRAWING_BENCH("glows", "1,000 blurred discs that add their light", 1000, .draw = draw_glows);
const bench labels_bench = DRAWING_BENCH("labels", "300 outlined texts, each on a plate in a clip",
                                         300, .draw = draw_labels);
const bench backdrops_bench =
    DRAWING_BENCH("backdrops", "Four translucent backdrops and a fade", 4, .draw = draw_backdrops);
const bench tiles_zoomed_bench = DRAWING_BENCH(
    "tiles-zoomed", "Three layers of flipped tiles at a zoom of 1.37", 3, .draw = draw_zoomed);
const bench target_bench =
    DRAWING_BENCH("target", "Draw into a 512x512 texture, and show it", 1, .draw = draw_target);
const bench texture_update_bench = DRAWING_BENCH(
    "texture-update", "Give a texture a new 512x512 picture, and show it", 1, .draw = draw_updated);
