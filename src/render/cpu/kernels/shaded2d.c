/* Paints a quad through a sprite shader. */
#include "render/cpu/kernels/packets.h"
#include "render/cpu/kernels/paint2d.h"

enum { ROW_ACROSS = 8, ROW_SOURCE = 12, RECORD_ROWS = 20, BATCH = 16 };

typedef struct {
    wfloat records[BATCH][RECORD_ROWS];
    wint inside[BATCH];
    uint32_t *corners[BATCH];
    int32_t count;
} packet_list;

WIDE_INLINE void flush(packet_list *list, const patch *area, const qn_quad *quad, bool blocks) {
    const qn_cell size = {packet_width(blocks), packet_height(blocks)};
    const qn_color tint = quad->tint;
    const float same[] = {quad->u,
                          quad->v,
                          quad->width,
                          quad->height,
                          (float)tint.r / 255,
                          (float)tint.g / 255,
                          (float)tint.b / 255,
                          (float)tint.a / 255};
    _Static_assert(ROW_SOURCE + QN_COUNT(same) == RECORD_ROWS, "the tint follows the source");
    for (int32_t i = 0; i < list->count; i++) {
        for (int32_t row = 0; row < QN_COUNT(same); row++) {
            list->records[i][ROW_SOURCE + row] = wf(same[row]);
        }
    }
    qn_shader_job_run(area->run->shader, list->records, RECORD_ROWS, list->count);
    for (int32_t i = 0; i < list->count; i++) {
        wint pixels;
        copy_packet(&pixels, list->corners[i], PATCH_STRIDE, size, blocks, false);
        pixels = blend_pixels(packed_color(list->records[i]) & list->inside[i], pixels,
                              area->run->batch.blend);
        copy_packet(&pixels, list->corners[i], PATCH_STRIDE, size, blocks, true);
    }
    list->count = 0;
}

WIDE_INLINE wint is_between(wfloat value, float low, float high) {
    return (value >= low) & (value < high);
}

/* Blocks keep to the target's grid, as derivatives need, so they may start before the patch. They
 * stay within the tile. */
WIDE_INLINE void paint_packets(const patch *area, const qn_quad *quad, bool blocks) {
    const float size = qn_v2_cross(quad->across, quad->down);
    const qn_vec2 ds = qn_v2_scale(qn_v2(quad->down.y, -quad->down.x), 1 / size);
    const qn_vec2 dt = qn_v2_scale(qn_v2(-quad->across.y, quad->across.x), 1 / size);
    const qn_bounds own = {area->x, area->y, area->x + area->width, area->y + area->height};
    const int32_t left = own.x0 - (blocks ? own.x0 % SH_BLOCK_WIDTH : 0);
    packet_list list;
    list.count = 0;
    for (int32_t top = own.y0 - own.y0 % packet_height(blocks); top < own.y1;
         top += packet_height(blocks)) {
        for (int32_t first = left; first < own.x1; first += packet_width(blocks)) {
            wfloat *record = list.records[list.count];
            const wfloat x = record[ROW_PIXEL] = packet_x(first, blocks);
            const wfloat y = record[ROW_PIXEL + 1] = packet_y(top, blocks);
            const wfloat s = (x - quad->corner.x) * ds.x + (y - quad->corner.y) * ds.y;
            const wfloat t = (x - quad->corner.x) * dt.x + (y - quad->corner.y) * dt.y;
            record[ROW_ACROSS] = s;
            record[ROW_ACROSS + 1] = t;
            list.inside[list.count] = is_between(s, 0, 1) & is_between(t, 0, 1) &
                                      is_between(x, (float)own.x0, (float)own.x1) &
                                      is_between(y, (float)own.y0, (float)own.y1);
            list.corners[list.count] =
                area->pixels + (top - own.y0) * PATCH_STRIDE + first - own.x0;
            list.count += wi_any(list.inside[list.count]);
            if (list.count == BATCH) {
                flush(&list, area, quad, blocks);
            }
        }
    }
    flush(&list, area, quad, blocks);
}

void qn_paint_shaded(const patch *area, const qn_quad *quad) {
    if (area->run->shader->stage->wants_blocks) {
        paint_packets(area, quad, true);
    } else {
        paint_packets(area, quad, false);
    }
}
