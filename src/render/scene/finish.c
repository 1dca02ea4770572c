/* Makes a scene's view. Every thread helps to write out the planned draws. */
#include "geometry/face.h"
#include "geometry/matrix.h"
#include "render/scene/scene.h"

#include <quoin/jobs.h>

enum {
    JOB_DRAWS = 256,
    LEAD = 6, /* Sorting scatters the items, so each is asked for this long before its turn. */
};

static bool is_identity(const qn_mat4 *matrix) {
    bool identity = true;
    for (int32_t i = 15; i >= 0 && identity; i--) {
        identity = matrix->m[i / 4][i % 4] == (i % 5 == 0 ? 1.0F : 0.0F);
    }
    return identity;
}

static void write_mesh_draw(qn_draw *draw, const qn_scene_item *item) {
    draw->mesh = item->mesh;
    draw->first_index = 0;
    draw->index_count = item->mesh->data.indices.count;
    draw->surface = item->surface;
    draw->model = item->model;
    draw->mirrored = qn_mat4_normal_axes(&item->model, draw->normal_axes);
    draw->in_place = is_identity(&item->model);
    draw->casts = item->casts;
    draw->of_cards = false;
    draw->tint = item->tint;
    draw->bounds = item->bounds;
    draw->joints = item->joints;
    draw->skinning = item->skinning;
}

static void write_loose_draw(qn_draw *draw, const qn_scene *scene, const qn_draw_plan *plan) {
    static const qn_draw IN_PLACE = {.model = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}},
                                     .normal_axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                     .in_place = true,
                                     .tint = {255, 255, 255, 255}};
    *draw = IN_PLACE;
    draw->of_cards = plan->kind == QN_PLAN_CARDS;
    draw->mesh = draw->of_cards ? scene->card_mesh : scene->loose.items[plan->loose_mesh].mesh;
    draw->first_index = 6 * plan->first;
    draw->index_count = 6 * plan->count;
    draw->surface = plan->surface;
    draw->casts = !draw->of_cards && scene->items.items[plan->item].casts;
    draw->bounds = plan->bounds;
}

static void write_draws(const qn_scene *scene, int32_t first, int32_t end) {
    const qn_draw_plan *plans = scene->plans.items;
    for (int32_t i = first; i < end; i++) {
        if (i + LEAD < end && plans[i + LEAD].kind == QN_PLAN_MESH) {
            const qn_scene_item *later = &scene->items.items[plans[i + LEAD].item];
            __builtin_prefetch(later);
            __builtin_prefetch(later->model.m[3]);
            __builtin_prefetch(&later->joints);
        }
        qn_draw *draw = &scene->draws.items[i];
        if (plans[i].kind == QN_PLAN_MESH) {
            write_mesh_draw(draw, &scene->items.items[plans[i].item]);
        } else {
            write_loose_draw(draw, scene, &plans[i]);
        }
        qn_scene_find_lights(scene, draw);
    }
}

/* Copies its items' faces, so that it holds them in drawing order. */
static void fill_loose_mesh(const qn_scene *scene, const qn_loose_mesh *loose) {
    const int32_t *order = scene->loose_order.items + loose->first_item;
    qn_mesh_clear(loose->mesh);
    loose->mesh->has_colors = true;
    for (int32_t i = 0; i < loose->item_count; i++) {
        const int32_t last = loose->item_count - 1;
        __builtin_prefetch(&scene->items.items[order[qn_min(i + 2 * LEAD, last)]].first_face);
        const qn_scene_item *soon = &scene->items.items[order[qn_min(i + LEAD, last)]];
        for (int32_t k = 0; k < 4; k++) {
            __builtin_prefetch(&scene->corners.items[4 * soon->first_face + k].uv);
        }
        const qn_scene_item *item = &scene->items.items[order[i]];
        for (int32_t k = 0; k < item->face_count; k++) {
            memcpy(qn_mesh_push_corners(&loose->mesh->data),
                   scene->corners.items + 4 * (item->first_face + k), 4 * sizeof(qn_vertex));
        }
    }
    if (loose->needs_tangents) {
        qn_mesh_need_tangents(loose->mesh);
    }
}

static void do_piece(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const qn_scene *scene = context;
    if (index < scene->loose_in_use) {
        fill_loose_mesh(scene, &scene->loose.items[index]);
    } else {
        const int32_t first = (index - scene->loose_in_use) * JOB_DRAWS;
        write_draws(scene, first, qn_min(first + JOB_DRAWS, scene->plans.count));
    }
}

static void add_spare_sun(qn_scene *scene) {
    bool wanted = scene->spare_sun.kind == QN_LIGHT_SUN;
    for (int32_t i = 0; i < scene->given_lights.count; i++) {
        wanted = wanted && scene->given_lights.items[i].kind != QN_LIGHT_SUN;
    }
    if (wanted) {
        qn_scene_light(scene, &scene->spare_sun);
    }
}

void qn_scene_finish(qn_scene *scene) {
    add_spare_sun(scene);
    qn_scene_plan_draws(scene);
    qn_scene_choose_lights(scene);
    QN_RESERVE(scene->draws, scene->plans.count);
    scene->draws.count = scene->plans.count;
    qn_jobs_run(do_piece, scene,
                scene->loose_in_use + (scene->plans.count + JOB_DRAWS - 1) / JOB_DRAWS);
    qn_view *view = &scene->view;
    view->surfaces = scene->surfaces.items;
    view->surface_count = scene->surfaces.count;
    view->draws = scene->draws.items;
    view->cards = scene->cards.items;
    view->card_order = scene->card_order.items;
    view->card_count = scene->card_order.count;
    view->card_mesh = scene->card_mesh;
    qn_scene_aim_lights(scene);
}
