/* Samples the light over a merged face, and keeps only the lines of samples that it needs. */
#include "render/mesher/bake.h"

#include <quoin/jobs.h>

#include <stdlib.h>
#include <string.h>

#define INSET 0.01F /* Keeps samples at a face's edge out of the wall that stands there. */
enum {
    MAX_LINES = QN_MAX_CHUNK_SIZE * QN_MAX_BAKE_DETAIL + 1,
    TOLERANCE = 2, /* In steps of a baked value: a straight blend this close will do. */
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

static bool blends_to(int32_t from, int32_t to, int32_t value, int32_t step, int32_t steps) {
    return abs(from * (steps - step) + to * step - value * steps) <= TOLERANCE * steps;
}

/* Whether blending lines `first` and `last` gives all those between. */
static bool spans(const line_set *lines, int32_t first, int32_t last) {
    int32_t steps = last - first;
    for (int32_t i = 0; i < lines->length; i++) {
        const qn_color *across = lines->samples + i * lines->pitch + first * lines->line_pitch;
        qn_color from = across[0];
        qn_color to = across[steps * lines->line_pitch];
        for (int32_t step = 1; step < steps; step++) {
            qn_color value = across[step * lines->line_pitch];
            if (!blends_to(from.r, to.r, value.r, step, steps) ||
                !blends_to(from.g, to.g, value.g, step, steps) ||
                !blends_to(from.b, to.b, value.b, step, steps) ||
                !blends_to(from.a, to.a, value.a, step, steps)) {
                return false;
            }
        }
    }
    return true;
}

static void choose_lines(const line_set *lines, kept_lines *kept) {
    kept->items[0] = 0;
    kept->count = 1;
    for (int32_t line = 1; line < lines->line_count; line++) {
        if (line == lines->line_count - 1 ||
            !spans(lines, kept->items[kept->count - 1], line + 1)) {
            kept->items[kept->count++] = line;
        }
    }
}

static void sample_face(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const qn_baker *baker = context;
    const qn_waiting_face *waiting = &baker->faces.items[index];
    const qn_face *face = &waiting->face;
    qn_vec3 right = qn_v3_normalize(face->right);
    qn_vec3 up = qn_v3_normalize(face->up);
    qn_color *sample = &baker->samples.items[waiting->first_sample];
    for (int32_t row = 0; row < waiting->rows; row++) {
        float height = qn_clampf((float)row / (float)baker->detail, INSET, face->uv.h - INSET);
        qn_vec3 start = qn_v3_add(face->corner, qn_v3_scale(up, height));
        for (int32_t column = 0; column < waiting->columns; column++) {
            float across =
                qn_clampf((float)column / (float)baker->detail, INSET, face->uv.w - INSET);
            *sample++ = qn_baker_sample(baker, qn_v3_add(start, qn_v3_scale(right, across)),
                                        waiting->corners[0].normal);
        }
    }
}

static qn_vertex vertex_at(const qn_vertex corners[4], float across, float up) {
    qn_vertex vertex = corners[0];
    vertex.position =
        qn_v3_add(qn_v3_lerp(corners[0].position, corners[1].position, across),
                  qn_v3_scale(qn_v3_sub(corners[3].position, corners[0].position), up));
    vertex.uv = qn_v2(qn_lerp(corners[0].uv.x, corners[1].uv.x, across),
                      qn_lerp(corners[0].uv.y, corners[3].uv.y, up));
    return vertex;
}

static int32_t brightness(const qn_mesh_data *data, uint32_t index) {
    qn_color baked = data->vertices.items[index].baked;
    return baked.r + baked.g + baked.b - baked.a;
}

/* Cuts along the diagonal whose ends are most alike, so that a dark corner stays round. */
static void add_square(qn_mesh_data *data, uint32_t bottom_left, uint32_t pitch) {
    uint32_t bottom_right = bottom_left + 1;
    uint32_t top_left = bottom_left + pitch;
    uint32_t top_right = top_left + 1;
    if (abs(brightness(data, bottom_left) - brightness(data, top_right)) <=
        abs(brightness(data, bottom_right) - brightness(data, top_left))) {
        qn_mesh_add_triangle(data, bottom_left, bottom_right, top_right);
        qn_mesh_add_triangle(data, bottom_left, top_right, top_left);
    } else {
        qn_mesh_add_triangle(data, bottom_left, bottom_right, top_left);
        qn_mesh_add_triangle(data, bottom_right, top_right, top_left);
    }
}

static void mesh_face(const qn_waiting_face *face, const qn_color *samples) {
    const int32_t columns = face->columns;
    const int32_t rows = face->rows;
    qn_mesh_data *data = face->data;
    kept_lines kept_columns;
    kept_lines kept_rows;
    choose_lines(&(line_set){samples, columns, 1, rows, columns}, &kept_columns);
    choose_lines(&(line_set){samples, rows, columns, columns, 1}, &kept_rows);
    for (int32_t j = 0; j < kept_rows.count; j++) {
        for (int32_t i = 0; i < kept_columns.count; i++) {
            int32_t column = kept_columns.items[i];
            int32_t row = kept_rows.items[j];
            qn_vertex vertex = vertex_at(face->corners, (float)column / (float)(columns - 1),
                                         (float)row / (float)(rows - 1));
            vertex.baked = samples[row * columns + column];
            uint32_t index = qn_mesh_add_vertex(data, vertex);
            if (i > 0 && j > 0) {
                add_square(data, index - (uint32_t)kept_columns.count - 1,
                           (uint32_t)kept_columns.count);
            }
        }
    }
}

void qn_baker_add_face(qn_baker *baker, qn_mesh_data *data, const qn_face *face,
                       const qn_vertex corners[4]) {
    qn_waiting_face *waiting = QN_PUSH(baker->faces);
    *waiting = (qn_waiting_face){.face = *face,
                                 .data = data,
                                 .columns = (int32_t)face->uv.w * baker->detail + 1,
                                 .rows = (int32_t)face->uv.h * baker->detail + 1,
                                 .first_sample = baker->samples.count};
    memcpy(waiting->corners, corners, sizeof waiting->corners);
    const int32_t sample_count = baker->samples.count + waiting->columns * waiting->rows;
    QN_RESERVE(baker->samples, sample_count);
    baker->samples.count = sample_count;
}

void qn_baker_end_chunk(qn_baker *baker) {
    qn_jobs_run(sample_face, baker, baker->faces.count);
    for (int32_t i = 0; i < baker->faces.count; i++) {
        const qn_waiting_face *face = &baker->faces.items[i];
        mesh_face(face, &baker->samples.items[face->first_sample]);
    }
    baker->faces.count = 0;
    baker->samples.count = 0;
}
