/* Tile layers. */
#include <quoin/tiles.h>

#include "core/arena.h"
#include "core/misuse.h"
#include "render/canvas/quads.h"

#include <quoin/shapes.h>

enum { FRAME_MASK = (1 << QN_TILE_FLIP_SHIFT) - 1, FILTER_BITS = 64 };

/* A layer along x or along y. */
typedef struct {
    float start, cell;  /* In the current space. */
    float seen, length; /* The visible part of that space. */
    int32_t count;      /* Zero is without limit. */
    bool repeats, vertical;
} axis;

/* A visible column or row, and its edges in the pixels of the pass. */
typedef struct {
    int32_t index;
    float from, length;
} strip;

typedef struct {
    strip *items;
    int32_t count;
} strips;

static int32_t cell_at(const axis *along, float position) {
    const float far = 1 << 28;
    return qn_floor(qn_clampf((position - along->start) / along->cell, -far, far));
}

/* Neighbours get their common edge from the same sum, so there is no seam at any zoom. */
static float edge_of(const qn_pen *pen, const axis *along, int32_t index) {
    float position = along->start + (float)index * along->cell;
    qn_vec2 snapped = qn_pen_snap(pen, qn_v2(position, position));
    return along->vertical ? snapped.y : snapped.x;
}

static strips find_strips(qn_canvas *canvas, axis along, float least_pixels) {
    const qn_pen *pen = &canvas->pen;
    float per_pixel = ceilf(qn_maxf(least_pixels, 1) / (along.cell * pen->to_grid.scale));
    int32_t step = (int32_t)qn_clampf(per_pixel, 1, 1 << 24);
    int32_t first = cell_at(&along, along.seen);
    int32_t end = cell_at(&along, along.seen + along.length) + 1;
    first -= qn_wrap(first, step);
    if (along.count > 0 && !along.repeats) {
        first = qn_max(first, 0);
        end = qn_min(end, along.count);
    }

    int32_t most = qn_clamp((end - first) / step + 1, 0, QN_MAX_SIDE + 2);
    strips found = {qn_arena_alloc(&canvas->frame.arena, (size_t)most * sizeof(strip)), 0};
    for (int32_t i = first, tried = 0; i < end && tried < most; i += step, tried++) {
        float from = edge_of(pen, &along, i);
        float to = edge_of(pen, &along, step > 1 ? qn_min(i + step, end) : i + 1);
        int32_t index = along.count > 0 ? qn_wrap(i, along.count) : i;
        if (to > from) {
            found.items[found.count++] = (strip){index, from, to - from};
        }
    }
    return found;
}

/* One bit for each group of frames, set if an animation starts in that group. */
static uint64_t animation_filter(const qn_tile_layer *layer) {
    uint64_t filter = 0;
    for (int32_t i = 0; i < layer->animation_count; i++) {
        filter |= (uint64_t)1 << ((uint32_t)layer->animations[i].first % FILTER_BITS);
    }
    return filter;
}

static int32_t animate(const qn_tile_layer *layer, int32_t frame) {
    for (int32_t i = 0; i < layer->animation_count; i++) {
        if (layer->animations[i].first == frame) {
            return qn_animation_frame(layer->animations[i], layer->tick);
        }
    }
    return frame;
}

/* The visible part of a layer, being drawn row by row. */
typedef struct {
    qn_canvas *canvas;
    const qn_tile_layer *layer;
    qn_sheet sheet;
    strips columns, rows;
    qn_tile_ref *tiles; /* Of the row in hand. */
    uint64_t animated;  /* From animation_filter. */
    bool all_readable;
    qn_color tint;
} layer_job;

static void read_row(const layer_job *job, int32_t row) {
    const qn_tile_layer *layer = job->layer;
    for (int32_t i = 0; i < job->columns.count; i++) {
        int32_t column = job->columns.items[i].index;
        job->tiles[i] = layer->tiles != NULL ? layer->tiles[(int64_t)row * layer->columns + column]
                                             : layer->source(layer->context, column, row);
    }
}

/* What a tile shows now. Its texture is NULL if that is nothing. */
QN_HOT_INLINE qn_sprite sprite_of(const layer_job *job, qn_tile_ref tile) {
    int32_t frame = (int32_t)(tile & FRAME_MASK) - 1;
    if (job->animated >> ((uint32_t)frame % FILTER_BITS) & 1) {
        frame = animate(job->layer, frame);
    }
    qn_sprite sprite = qn_sheet_frame_inline(&job->sheet, frame);
    return job->all_readable || qn_canvas_can_read(job->canvas, sprite) ? sprite : (qn_sprite){0};
}

QN_HOT_INLINE void add_quad(const layer_job *job, qn_tile_ref tile, strip column, strip row) {
    const qn_sprite sprite = sprite_of(job, tile);
    if (sprite.texture == NULL) {
        return;
    }
    qn_quad *quad = qn_canvas_add_quad(job->canvas, sprite.texture, job->layer->blend);
    qn_quad_set(quad, sprite, (qn_rect){column.from, row.from, column.length, row.length},
                job->tint);
    if (tile > FRAME_MASK) {
        qn_quad_flip(quad, tile >> QN_TILE_FLIP_SHIFT);
    }
}

static void draw_as_quads(layer_job job) {
    for (int32_t y = 0; y < job.rows.count; y++) {
        read_row(&job, job.rows.items[y].index);
        for (int32_t x = 0; x < job.columns.count; x++) {
            add_quad(&job, job.tiles[x], job.columns.items[x], job.rows.items[y]);
        }
    }
}

static qn_mosaic *add_mosaic(const layer_job *job) {
    qn_frame *frame = &job->canvas->frame;
    qn_canvas_count_item(job->canvas, QN_BATCH_MOSAICS, job->sheet.texture, job->layer->blend);
    qn_mosaic *mosaic = QN_PUSH(frame->mosaics);
    *mosaic = (qn_mosaic){.corner = {job->columns.items[0].from, job->rows.items[0].from},
                          .cell_width = job->sheet.frame_width,
                          .cell_height = job->sheet.frame_height,
                          .columns = job->columns.count,
                          .rows = job->rows.count,
                          .first_cell = frame->cells.count,
                          .tint = job->tint};
    QN_RESERVE(frame->cells, frame->cells.count + mosaic->columns * mosaic->rows);
    frame->cells.count += mosaic->columns * mosaic->rows;
    return mosaic;
}

/* A flipped tile leaves its cell empty, and goes there as a quad. */
static void draw_as_mosaic(layer_job job) {
    qn_mosaic *mosaic = add_mosaic(&job);
    qn_mosaic_cell *cell = job.canvas->frame.cells.items + mosaic->first_cell;
    int32_t filled = 0;
    for (int32_t y = 0; y < job.rows.count; y++) {
        read_row(&job, job.rows.items[y].index);
        for (int32_t x = 0; x < job.columns.count; x++, cell++) {
            *cell = (qn_mosaic_cell){QN_EMPTY_CELL};
            if (job.tiles[x] > FRAME_MASK) {
                add_quad(&job, job.tiles[x], job.columns.items[x], job.rows.items[y]);
                continue;
            }
            const qn_sprite sprite = sprite_of(&job, job.tiles[x]);
            if (sprite.texture != NULL) {
                *cell = (qn_mosaic_cell){(uint16_t)sprite.x, (uint16_t)sprite.y};
                filled++;
            }
        }
    }
    mosaic->filled = filled;
}

static bool all_of_length(strips all, int32_t pixels) {
    for (int32_t i = 0; i < all.count; i++) {
        if (all.items[i].length != (float)pixels) {
            return false;
        }
    }
    return true;
}

static void draw_visible(qn_canvas *canvas, const qn_tile_layer *layer, strips columns,
                         strips rows) {
    const layer_job job = {
        .canvas = canvas,
        .layer = layer,
        .sheet = layer->sheet,
        .columns = columns,
        .rows = rows,
        .tiles = qn_arena_alloc(&canvas->frame.arena, (size_t)columns.count * sizeof(qn_tile_ref)),
        .animated = animation_filter(layer),
        .all_readable = qn_canvas_can_read_sheet(canvas, &layer->sheet),
        .tint = qn_tint_of(layer->tint, 0),
    };
    if (!canvas->shader && all_of_length(columns, job.sheet.frame_width) &&
        all_of_length(rows, job.sheet.frame_height)) {
        draw_as_mosaic(job);
    } else {
        draw_as_quads(job);
    }
}

/* Takes an area of the pass back to the current space. */
static qn_rect in_current_space(const qn_pen *pen, qn_rect area) {
    const qn_vec2 corner =
        qn_unmap_point(pen->to_grid, qn_unmap_point(pen->from_grid, qn_v2(area.x, area.y)));
    return (qn_rect){corner.x, corner.y, area.w / qn_pen_scale(pen), area.h / qn_pen_scale(pen)};
}

static void draw_picture(qn_canvas *canvas, const qn_tile_layer *layer,
                         const qn_tile_picture *picture, qn_rect area) {
    if (picture->color.a > 0) {
        qn_draw_rect(canvas, in_current_space(&canvas->pen, area), picture->color);
    }
    if (!qn_canvas_can_read(canvas, picture->sprite)) {
        return;
    }
    const qn_rect part = picture->part;
    if (part.w > 0 && (part.w != 1 || part.h != 1 || part.x != 0 || part.y != 0)) {
        const qn_rect covered = {area.x + part.x * area.w, area.y + part.y * area.h,
                                 part.w * area.w, part.h * area.h};
        area = qn_pen_snap_rect(&canvas->pen, in_current_space(&canvas->pen, covered));
    }
    qn_quad *quad = qn_canvas_add_quad(canvas, picture->sprite.texture, layer->blend);
    qn_quad_set(quad, picture->sprite, area, qn_tint_of(layer->tint, 0));
    if (picture->flip != 0) {
        qn_quad_flip(quad, picture->flip);
    }
}

static void draw_pictures(qn_canvas *canvas, const qn_tile_layer *layer, strips columns,
                          strips rows) {
    for (const strip *row = rows.items; row < rows.items + rows.count; row++) {
        for (const strip *at = columns.items; at < columns.items + columns.count; at++) {
            const qn_tile_picture picture = layer->pictures(layer->context, at->index, row->index);
            draw_picture(canvas, layer, &picture,
                         (qn_rect){at->from, row->from, at->length, row->length});
        }
    }
}

static bool has_tiles(const qn_tile_layer *layer) {
    if (layer->tiles != NULL) {
        return (layer->columns > 0 && layer->rows > 0) ||
               qn_misuse("qn_draw_tiles", "an array of `tiles` needs its `columns` and `rows`");
    }
    return layer->source != NULL ||
           qn_misuse("qn_draw_tiles", "the layer has neither `tiles` nor a `source`");
}

void qn_draw_tiles(qn_canvas *canvas, const qn_tile_layer *layer) {
    qn_vec2 cell = layer->cell_size;
    if (cell.x == 0 && cell.y == 0) {
        cell = qn_v2((float)layer->sheet.frame_width, (float)layer->sheet.frame_height);
    }
    const bool can_draw =
        layer->pictures != NULL || (has_tiles(layer) && layer->sheet.texture != NULL &&
                                    layer->sheet.texture != canvas->output->target);
    if (!can_draw || !(cell.x > 0 && cell.y > 0) || qn_bounds_empty(canvas->pen.clip)) {
        return;
    }
    qn_rect seen = qn_canvas_visible(canvas);
    qn_vec2 camera = canvas->output->camera_corner;
    /* The shift is whole pixels, so that all of a layer's tiles move in the same frame. */
    float scale = canvas->pen.to_grid.scale;
    qn_vec2 start = {
        layer->position.x + floorf(camera.x * layer->parallax.x * scale + 0.5F) / scale,
        layer->position.y + floorf(camera.y * layer->parallax.y * scale + 0.5F) / scale};
    strips columns = find_strips(
        canvas, (axis){start.x, cell.x, seen.x, seen.w, layer->columns, layer->repeat_x, false},
        layer->least_pixels);
    strips rows = find_strips(
        canvas, (axis){start.y, cell.y, seen.y, seen.h, layer->rows, layer->repeat_y, true},
        layer->least_pixels);
    if (layer->pictures != NULL) {
        draw_pictures(canvas, layer, columns, rows);
    } else if (columns.count > 0 && rows.count > 0) {
        draw_visible(canvas, layer, columns, rows);
    }
}

void qn_draw_backdrop(qn_canvas *canvas, qn_sprite sprite, qn_vec2 position, qn_vec2 parallax) {
    qn_tile_ref only = qn_tile_of(0, 0);
    qn_sheet sheet = {sprite.texture, sprite.x, sprite.y, sprite.width, sprite.height, 0, 1, 1};
    qn_draw_tiles(canvas, &(qn_tile_layer){.sheet = sheet,
                                           .columns = 1,
                                           .rows = 1,
                                           .tiles = &only,
                                           .position = position,
                                           .parallax = parallax,
                                           .repeat_x = true});
}
