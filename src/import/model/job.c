#include "import/model/job.h"

#include "core/arena.h"

#include <stdarg.h>
#include <stdio.h>

bool qn_model_job_end(qn_model_job *job) {
    for (int32_t i = 0; i < job->images.count; i++) {
        qn_image_free(job->images.items[i]);
        qn_free(job->images.items[i]);
    }
    qn_free(job->images.items);
    qn_name_index_free(&job->image_places);
    qn_name_index_free(&job->texture_places);
    return !job->failed;
}

bool qn_model_job_fail(qn_model_job *job, int32_t line, const char *format, ...) {
    if (!job->failed) {
        qn_error cause;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause.message, sizeof cause.message, format, arguments);
        va_end(arguments);
        qn_fail(job->err, job->path, line, "%s", cause.message);
    }
    job->failed = true;
    return false;
}

bool qn_model_job_spend(qn_model_job *job, double bytes) {
    job->shape_bytes += bytes;
    if (job->shape_bytes > QN_MAX_FILE_BYTES) {
        qn_model_job_fail(job, 0, "its shapes and clips take more than the limit of %d MB",
                          QN_MAX_FILE_BYTES >> 20);
    }
    return !job->failed;
}

qn_map_layouts qn_plain_layouts(void) {
    const qn_map_layout plain = {
        .u_axis = {1, 0}, .v_axis = {0, 1}, .sampling = QN_SAMPLE_TRILINEAR};
    return (qn_map_layouts){{plain, plain, plain, plain}};
}

bool qn_layouts_are_alike(const qn_map_layout *a, const qn_map_layout *b) {
    return qn_v2_distance(a->u_axis, b->u_axis) == 0 && qn_v2_distance(a->v_axis, b->v_axis) == 0 &&
           qn_v2_distance(a->offset, b->offset) == 0 && a->across == b->across &&
           a->down == b->down && a->sampling == b->sampling && a->uv_set == b->uv_set;
}

static bool fits_material(const qn_map_layout *layout) {
    return layout->u_axis.y == 0 && layout->v_axis.x == 0 && layout->across == layout->down &&
           layout->across != QN_EDGE_MIRROR && layout->uv_set == 0;
}

void qn_model_set_layouts(qn_model *model, qn_material *material, const qn_map_layouts *layouts) {
    const bool has_map[QN_SLOT_COUNT] = {material->albedo,
                                         material->normal_map || material->height_map,
                                         material->metal_map, material->emission_map};
    const qn_map_layout *first = NULL;
    bool fits = true;
    for (int32_t slot = 0; slot < QN_SLOT_COUNT; slot++) {
        if (has_map[slot]) {
            first = first ? first : &layouts->of[slot];
            fits = fits && fits_material(first) && qn_layouts_are_alike(first, &layouts->of[slot]);
        }
    }
    material->sampling = first ? first->sampling : QN_SAMPLE_TRILINEAR;
    if (!fits) {
        material->layouts = qn_arena_copy(&model->store->memory, layouts, sizeof *layouts);
    } else if (first) {
        material->tiling = qn_v2(qn_nonzero(first->u_axis.x), qn_nonzero(first->v_axis.y));
        material->offset = first->offset;
        material->clamp = first->across == QN_EDGE_CLAMP;
    }
}
