#include "render/cpu/skins.h"

#include "core/arena.h"

#include <quoin/jobs.h>

#include <string.h>

/* `chosen` has indices in the view's draws, or is NULL for the first `count`. */
static void make_room(qn_skins *skins, const qn_view *view, const int32_t *chosen, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const qn_draw *draw = &view->draws[chosen ? chosen[i] : i];
        if (!draw->joints || skins->list.items[draw->skinning].joints) {
            continue;
        }
        const qn_clusters *at_rest = qn_clusters_of(draw->mesh);
        qn_clusters posed = *at_rest;
        posed.rows.items =
            qn_arena_alloc(&skins->memory, (size_t)posed.rows.count * sizeof(qn_vertex_row));
        posed.boxes.items =
            qn_arena_alloc(&skins->memory, (size_t)posed.boxes.count * sizeof(qn_patch_boxes));
        skins->list.items[draw->skinning] = (qn_skinned_clusters){draw->joints, at_rest, posed};
    }
}

static void pose_one(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const qn_skins *skins = context;
    if (skins->list.items[index].joints) {
        QN_WIDE(qn_skin_clusters)(&skins->list.items[index]);
    }
}

void qn_skins_pose(qn_skins *skins, const qn_view *view) {
    if (view->skinning_count == 0) {
        return;
    }
    QN_RESERVE(skins->list, view->skinning_count);
    memset(skins->list.items, 0, (size_t)view->skinning_count * sizeof(qn_skinned_clusters));
    qn_arena_reset(&skins->memory);
    make_room(skins, view, NULL, view->draw_count);
    for (int32_t i = 0; i < view->shadow_count; i++) {
        for (int32_t k = 0; k < view->shadows[i].face_count; k++) {
            const qn_shadow_face *face = &view->shadows[i].faces[k];
            make_room(skins, view, face->casters, face->caster_count);
        }
    }
    qn_jobs_run(pose_one, skins, view->skinning_count);
}

void qn_skins_free(qn_skins *skins) {
    qn_free(skins->list.items);
    qn_arena_free(&skins->memory);
}

const qn_clusters *qn_skins_clusters_of(const qn_skins *skins, const qn_draw *draw) {
    return draw->joints ? &skins->list.items[draw->skinning].posed : draw->mesh->cpu.data;
}
