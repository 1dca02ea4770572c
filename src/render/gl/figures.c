#include "render/gl/figures.h"

enum { BAND_WIDTH = 16 };

/* The pixel that holds `place`, or the nearest that a target can have. */
static int32_t pixel_at(float place) {
    return (int32_t)qn_clampf(place, 0, QN_MAX_SIDE);
}

/* Counts the side in each band that it comes near, and stores it if there is room already. */
static void share_out(qn_gl_band *bands, qn_gl_side side, qn_gl_side *room) {
    const float reach = qn_figure_reach(bands->figure);
    const int32_t left = bands->pixels.x0;
    const int32_t first = pixel_at(qn_minf(side.from.x, side.to.x) - reach) - left;
    const qn_rect bounds = bands->figure->bounds;
    const int32_t last =
        pixel_at(qn_minf(qn_maxf(side.from.x, side.to.x) + reach, bounds.x + bounds.w)) - left;
    const int32_t top = pixel_at(qn_minf(side.from.y, side.to.y) - reach);
    const int32_t end = pixel_at(qn_maxf(side.from.y, side.to.y) + reach) + 1;
    for (int32_t i = qn_max(first, 0) / BAND_WIDTH; i <= last / BAND_WIDTH; i++) {
        qn_gl_band *band = &bands[i];
        if (room) {
            room[band->first_side + band->side_count] = side;
        }
        band->side_count++;
        band->pixels.y0 = qn_min(band->pixels.y0, top);
        band->pixels.y1 = qn_max(band->pixels.y1, end);
    }
}

static void share_out_all(qn_gl_band *bands, const qn_frame *frame, qn_gl_side *room) {
    const qn_vec2 *points = frame->points.items + bands->figure->first_point;
    for (int32_t i = 1; i < bands->figure->point_count; i++) {
        if (!isnan(points[i - 1].x) && !isnan(points[i].x)) {
            share_out(bands, (qn_gl_side){points[i - 1], points[i]}, room);
        }
    }
}

static void cut_figure(qn_gl_figures *cut, const qn_frame *frame, const qn_figure2d *figure) {
    const int32_t first = cut->bands.count;
    const int32_t end = pixel_at(figure->bounds.x + figure->bounds.w) + 1;
    for (int32_t x = pixel_at(figure->bounds.x); x < end; x += BAND_WIDTH) {
        *QN_PUSH(cut->bands) =
            (qn_gl_band){figure, {x, QN_MAX_SIDE, qn_min(x + BAND_WIDTH, end), 0}};
    }
    share_out_all(&cut->bands.items[first], frame, NULL);
    for (int32_t i = first; i < cut->bands.count; i++) {
        qn_gl_band *band = &cut->bands.items[i];
        band->pixels.y0 = qn_min(band->pixels.y0, band->pixels.y1);
        band->first_side = cut->sides.count;
        cut->sides.count += band->side_count;
        band->side_count = 0;
    }
    QN_RESERVE(cut->sides, cut->sides.count);
    share_out_all(&cut->bands.items[first], frame, cut->sides.items);
}

void qn_gl_figures_cut(qn_gl_figures *cut, const qn_frame *frame) {
    cut->bands.count = 0;
    cut->sides.count = 0;
    cut->first_bands.count = 0;
    for (int32_t i = 0; i < frame->figures.count; i++) {
        *QN_PUSH(cut->first_bands) = cut->bands.count;
        cut_figure(cut, frame, &frame->figures.items[i]);
    }
    *QN_PUSH(cut->first_bands) = cut->bands.count;
}

void qn_gl_figures_free(qn_gl_figures *cut) {
    qn_free(cut->bands.items);
    qn_free(cut->sides.items);
    qn_free(cut->first_bands.items);
}
