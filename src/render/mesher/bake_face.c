/* Samples the light over a merged face, and keeps only the lines of samples that it needs. */
#include "render/mesher/bake.h"

#include <stdlib.h>
#include <string.h>

#define INSET 0.01F /* Keeps samples at a face's edge out of the wall that stands there. */
enum {
    MAX_LINES = QN_MAX_CHUNK_SIZE * QN_MAX_BAKE_DETAIL + 1,
    MOST_STEPS = 120, /* Between lines that are kept: times 255, it must fit in 15 bits. */
    TOLERANCE = 2,    /* In steps of a baked value: a straight blend this close will do. */
};

/* Samples as parallel lines: the columns of a face, or its rows. */
typedef struct {
    const qn_color *samples;
    int32_t line_count, line_pitch;
    int32_t length, pitch; /* Along one line. */
} line_set;

typedef struct {
    int32_t items[MAX_LINES];
    int32_t count;
} kept_lines;

/* A colour's channels, 16 bits apart, so that one sum blends all four. */
static inline uint64_t spread(const qn_color *color) {
    uint32_t bytes;
    memcpy(&bytes, color, sizeof bytes);
    return (bytes | (uint64_t)bytes << 24) & UINT64_C(0x00ff00ff00ff00ff);
}

/* Whether blending lines `first` and `last` gives all those between. */
static inline bool spans(const line_set *lines, int32_t first, int32_t last) {
    const uint64_t ones = UINT64_C(0x0001000100010001);
    const uint64_t signs = ones << 15;
    const uint64_t steps = (uint64_t)(last - first);
    const uint64_t slack = signs + TOLERANCE * steps * ones;
    for (int32_t i = 0; i < lines->length; i++) {
        const qn_color *sample = lines->samples + i * lines->pitch + first * lines->line_pitch;
        const uint64_t rise = spread(sample + (last - first) * lines->line_pitch) - spread(sample);
        uint64_t blend = spread(sample) * steps;
        uint64_t is_close = signs;
        for (uint64_t step = 1; step < steps; step++) {
            blend += rise;
            sample += lines->line_pitch;
            const uint64_t error = blend - spread(sample) * steps;
            is_close &= (slack + error) & (slack - error);
        }
        if (is_close != signs) {
            return false;
        }
    }
    return true;
}

static inline void choose_lines(const line_set *lines, kept_lines *kept) {
    kept->items[0] = 0;
    kept->count = 1;
    const int32_t last = lines->line_count - 1;
    const bool is_even = last <= MOST_STEPS && spans(lines, 0, last);
    for (int32_t line = 1; line < last && !is_even; line++) {
        const int32_t from = kept->items[kept->count - 1];
        if (last == 2 || line - from == MOST_STEPS || !spans(lines, from, line + 1)) {
            kept->items[kept->count++] = line;
        }
    }
    kept->items[kept->count++] = last;
}

void qn_bake_face_points(qn_bake_site *site, const qn_block_face *face) {
    const qn_side_frame *frame = &QN_SIDE_FRAMES[face->side];
    const qn_face place = qn_block_face_place(face, 0);
    const qn_vec3 right = qn_cell_corner(qn_step_along(frame->right, frame->right_back));
    const qn_vec3 up = qn_cell_corner(qn_step_along(frame->up, frame->up_back));
    const qn_vec3 normal = qn_cell_corner(qn_step_along(frame->normal, frame->faces_back));
    const int32_t detail = site->baker->detail;
    const int32_t columns = face->width * detail + 1;
    const int32_t rows = face->height * detail + 1;
    qn_bake_site_reserve(site, columns * rows,
                         qn_box_include((qn_box){place.corner, place.corner},
                                        qn_v3_add(place.corner, qn_v3_add(place.right, place.up))));
    const float step = 1 / (float)detail;
    for (int32_t row = 0; row < rows; row++) {
        const float height = qn_clampf((float)row * step, INSET, place.uv.h - INSET);
        const qn_vec3 start = qn_v3_add(place.corner, qn_v3_scale(up, height));
        for (int32_t column = 0; column < columns; column++) {
            const float across = qn_clampf((float)column * step, INSET, place.uv.w - INSET);
            qn_bake_site_add(site, qn_v3_add(start, qn_v3_scale(right, across)), normal);
        }
    }
}

static inline int32_t brightness(const qn_vertex *vertex) {
    return vertex->baked.r + vertex->baked.g + vertex->baked.b - vertex->baked.a;
}

/* Cuts along the diagonal whose ends are most alike, so that a dark corner stays round. */
static inline void cut_square(uint32_t indices[6], const qn_vertex *vertices, uint32_t bottom_left,
                              uint32_t pitch) {
    const uint32_t bottom_right = bottom_left + 1;
    const uint32_t top_left = bottom_left + pitch;
    const uint32_t top_right = top_left + 1;
    const bool rises = abs(brightness(vertices + bottom_left) - brightness(vertices + top_right)) <=
                       abs(brightness(vertices + bottom_right) - brightness(vertices + top_left));
    indices[0] = bottom_left;
    indices[1] = bottom_right;
    indices[2] = rises ? top_right : top_left;
    indices[3] = rises ? bottom_left : bottom_right;
    indices[4] = top_right;
    indices[5] = top_left;
}

/* Joins the last `columns` x `rows` vertices. */
static void add_squares(qn_mesh_data *data, int32_t columns, int32_t rows) {
    const int32_t first = data->vertices.count - columns * rows;
    const int32_t count = 6 * (columns - 1) * (rows - 1);
    QN_RESERVE(data->indices, data->indices.count + count);
    uint32_t *indices = data->indices.items + data->indices.count;
    data->indices.count += count;
    for (int32_t row = 0; row < rows - 1; row++) {
        for (int32_t column = 0; column < columns - 1; column++, indices += 6) {
            cut_square(indices, data->vertices.items, (uint32_t)(first + row * columns + column),
                       (uint32_t)columns);
        }
    }
}

int32_t qn_bake_face_mesh(const qn_baker *baker, qn_mesh_data *data, const qn_block_face *face,
                          const qn_vertex corners[4], const qn_color *samples) {
    const int32_t columns = face->width * baker->detail + 1;
    const int32_t rows = face->height * baker->detail + 1;
    kept_lines kept_columns;
    kept_lines kept_rows;
    choose_lines(&(line_set){samples, columns, 1, rows, columns}, &kept_columns);
    choose_lines(&(line_set){samples, rows, columns, columns, 1}, &kept_rows);
    QN_RESERVE(data->vertices, data->vertices.count + kept_columns.count * kept_rows.count);
    qn_vertex *vertex = data->vertices.items + data->vertices.count;
    data->vertices.count += kept_columns.count * kept_rows.count;
    const qn_vertex first = corners[0];
    const qn_vec3 right = qn_v3_sub(corners[1].position, first.position);
    for (int32_t j = 0; j < kept_rows.count; j++) {
        const float up = (float)kept_rows.items[j] / (float)(rows - 1);
        const qn_vec3 start = qn_v3_lerp(first.position, corners[3].position, up);
        const float v = qn_lerp(first.uv.y, corners[3].uv.y, up);
        for (int32_t i = 0; i < kept_columns.count; i++) {
            const float across = (float)kept_columns.items[i] / (float)(columns - 1);
            *vertex++ = (qn_vertex){qn_v3_add(start, qn_v3_scale(right, across)),
                                    first.normal,
                                    {qn_lerp(first.uv.x, corners[1].uv.x, across), v},
                                    first.color,
                                    samples[kept_rows.items[j] * columns + kept_columns.items[i]]};
        }
    }
    add_squares(data, kept_columns.count, kept_rows.count);
    return columns * rows;
}
