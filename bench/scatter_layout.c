#include "scatter_layout.h"

#include "reference.h"

#include <quoin/memory.h>

enum { USUAL_COUNT = 3000, TRANSLUCENT = 160 };

static int32_t extent_of(const bench_setting *setting) {
    return setting->extent > 0 ? setting->extent : setting->amount;
}

static scatter_thing thing_at(int32_t index, const bench_setting *setting) {
    const float extent = (float)extent_of(setting);
    scatter_thing thing = {.centre = {reference_share(index, 0) * (float)setting->width,
                                      reference_share(index, 1) * (float)setting->height},
                           .extent = (0.5F + reference_share(index, 2)) * extent,
                           .angle = reference_share(index, 3) * QN_TAU,
                           .color = qn_rgb(reference_hash(index, 4)),
                           .end_color = qn_rgb(reference_hash(index, 5))};
    thing.color.a = thing.end_color.a = setting->opaque ? UINT8_MAX : TRANSLUCENT;
    thing.box = (qn_rect){(float)qn_floor(thing.centre.x - extent / 2),
                          (float)qn_floor(thing.centre.y - extent / 4), extent,
                          (float)qn_floor(extent / 2)};
    for (int32_t i = 0; i < SCATTER_CORNERS; i++) {
        const qn_vec2 spoke = qn_v2_from_angle(thing.angle + QN_TAU * (float)i / SCATTER_CORNERS);
        thing.star[i] =
            qn_v2_add(thing.centre, qn_v2_scale(spoke, thing.extent * (i % 2 ? 0.25F : 0.5F)));
    }
    return thing;
}

scatter_layout scatter_lay_out(const bench_setting *setting) {
    const int32_t count = bench_count(setting, setting->count > 0 ? setting->count : USUAL_COUNT);
    const scatter_layout layout = {QN_NEW_ARRAY(scatter_thing, count), count};
    for (int32_t i = 0; i < count; i++) {
        layout.things[i] = thing_at(i, setting);
    }
    return layout;
}

bool scatter_paint_sprite(const bench_setting *setting, qn_image *image, qn_error *err) {
    const int32_t side = extent_of(setting);
    if (!qn_image_create(image, side, side, err)) {
        return false;
    }
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            const qn_vec2 offset = {(float)(2 * x + 1 - side), (float)(2 * y + 1 - side)};
            const float cover = qn_clampf(2 - 2 * qn_v2_length(offset) / (float)side, 0, 1);
            image->pixels[y * side + x] = (qn_color){
                (uint8_t)(x * UINT8_MAX / side), (uint8_t)(y * UINT8_MAX / side),
                (uint8_t)(reference_hash(x / 4, y / 4) % 64),
                setting->opaque ? UINT8_MAX : (uint8_t)qn_floor(cover * UINT8_MAX + 0.5F)};
        }
    }
    return true;
}
