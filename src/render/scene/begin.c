/* A canvas's scenes, which keep their memory from frame to frame, and how one is set up. */
#include "core/arena.h"
#include "core/extents.h"
#include "core/misuse.h"
#include "core/parts.h"
#include "render/canvas/extension.h"
#include "render/canvas/shading.h"
#include "render/scene/main_scene.h"
#include "render/scene/scene.h"

typedef struct {
    qn_scene *first, *last_in_use;
    uint64_t frame_stamp;
    qn_scene *main;
    bool main_has_target, has_viewer;
    qn_camera3 viewer;
    qn_scene_changes changes;
    qn_scene_mood mood;
    bool antialiased;
} scene_pool;

static void destroy_scene(qn_scene *scene) {
    qn_free(scene->surfaces.items);
    qn_free(scene->surface_table.items);
    qn_free(scene->given_lights.items);
    qn_free(scene->items.items);
    qn_free(scene->corners.items);
    qn_arena_free(&scene->scratch);
    for (int32_t i = 0; i < scene->bent.count; i++) {
        qn_mesh_destroy(scene->bent.items[i]);
    }
    qn_free(scene->bent.items);
    qn_mesh_data_free(&scene->bending);
    qn_free(scene->cards.items);
    qn_free(scene->plans.items);
    for (int32_t i = 0; i < scene->loose.count; i++) {
        qn_mesh_destroy(scene->loose.items[i].mesh);
    }
    qn_free(scene->loose.items);
    qn_free(scene->loose_order.items);
    qn_free(scene->card_order.items);
    qn_mesh_destroy(scene->card_mesh);
    qn_free(scene->lights.items);
    qn_free(scene->draws.items);
    for (int32_t i = 0; i < QN_COUNT(scene->shadow_casters); i++) {
        qn_free(scene->shadow_casters[i].items);
    }
    qn_sorter_free(&scene->sorter);
    qn_free(scene);
}

static void destroy_pool(void *data) {
    scene_pool *pool = data;
    while (pool->first) {
        qn_scene *scene = pool->first;
        pool->first = scene->next;
        destroy_scene(scene);
    }
    qn_free(pool);
}

static void reset_pool(void *data) {
    scene_pool *pool = data;
    *pool = (scene_pool){.first = pool->first, .antialiased = pool->antialiased};
}

static void finish_pool(void *data) {
    scene_pool *pool = data;
    const qn_scene *first_unused = pool->last_in_use ? pool->last_in_use->next : pool->first;
    for (qn_scene *scene = pool->first; scene != first_unused; scene = scene->next) {
        qn_scene_finish(scene);
    }
}

static scene_pool *pool_of(qn_canvas *canvas) {
    qn_canvas_extension *extension = qn_canvas_3d(canvas);
    if (!extension->data) {
        *extension =
            (qn_canvas_extension){QN_NEW(scene_pool), reset_pool, finish_pool, destroy_pool};
    }
    return extension->data;
}

static qn_scene *take_scene(scene_pool *pool) {
    if (!pool->last_in_use) {
        pool->frame_stamp = qn_next_stamp();
    }
    qn_scene **link = pool->last_in_use ? &pool->last_in_use->next : &pool->first;
    if (!*link) {
        *link = QN_NEW(qn_scene);
        (*link)->card_mesh = qn_mesh_create(NULL);
    }
    qn_scene *scene = *link;
    pool->last_in_use = scene;
    scene->view = (qn_view){0};
    scene->stamp = qn_next_stamp();
    scene->frame_stamp = pool->frame_stamp;
    scene->surfaces.count = 0;
    scene->surface_table.count = 0;
    memset(scene->known_surfaces, 0, sizeof scene->known_surfaces);
    scene->given_lights.count = 0;
    scene->items.count = 0;
    scene->corners.count = 0;
    scene->cards.count = 0;
    qn_arena_reset(&scene->scratch);
    scene->bent_in_use = 0;
    return scene;
}

/* Takes clip space over `whole` to clip space over the `part` of it that is drawn. */
static qn_mat4 crop_matrix(qn_rect whole, qn_rect part) {
    qn_vec3 shift = {(2 * (whole.x - part.x) + whole.w - part.w) / part.w,
                     (2 * (part.y - whole.y) + part.h - whole.h) / part.h, 0};
    return qn_mat4_from_axes(qn_v3(whole.w / part.w, 0, 0), qn_v3(0, whole.h / part.h, 0),
                             qn_v3(0, 0, 1), shift);
}

/* Adds the scene's pass and aims its camera at the pixels that the pass got. */
static void place(qn_scene *scene, qn_canvas *canvas, const qn_scene_desc *desc) {
    qn_view *view = &scene->view;
    qn_rect area = desc->viewport;
    scene->canvas = canvas;
    scene->target = qn_canvas_target(canvas);
    qn_bounds bounds = qn_canvas_add_view(canvas, view, area, !desc->environment.no_clear);
    view->x = bounds.x0;
    view->y = bounds.y0;
    view->width = qn_max(bounds.x1 - bounds.x0, 1);
    view->height = qn_max(bounds.y1 - bounds.y0, 1);
    qn_rect drawn = {(float)view->x, (float)view->y, (float)view->width, (float)view->height};
    qn_rect whole = drawn;
    if (area.w > 0 && area.h > 0) {
        whole =
            qn_rect_between(qn_canvas_to_output(canvas, qn_v2(area.x, area.y)),
                            qn_canvas_to_output(canvas, qn_v2(area.x + area.w, area.y + area.h)));
    } else {
        area = qn_rect_between(
            qn_canvas_from_output(canvas, qn_v2(drawn.x, drawn.y)),
            qn_canvas_from_output(canvas, qn_v2(drawn.x + drawn.w, drawn.y + drawn.h)));
    }
    scene->viewport = area;
    scene->pixels_high = whole.h;
    scene->lens = qn_lens_make(&desc->camera, whole.w / whole.h);
    view->to_clip = qn_mat4_multiply(crop_matrix(whole, drawn), qn_lens_to_clip(&scene->lens));
    view->eye = desc->camera.eye;
    view->forward = scene->lens.forward;
    view->orthographic = scene->lens.orthographic;
    scene->frustum = qn_frustum_of(&view->to_clip);
}

static bool is_seen_by_viewer(const scene_pool *pool, const qn_camera3 *camera) {
    const float shake = 1; /* Cells by which a game may move the camera that it is given. */
    const bool unaimed = qn_v3_distance(pool->viewer.eye, pool->viewer.target) == 0;
    return pool->has_viewer && (unaimed || qn_v3_distance(pool->viewer.eye, camera->eye) <= shake);
}

/* The viewer's scene on the canvas itself takes over from one in a target, which it may show. */
static bool becomes_main(const scene_pool *pool, const qn_scene_desc *desc) {
    const bool seen = is_seen_by_viewer(pool, &desc->camera);
    return pool->main ? pool->main_has_target && !desc->target && seen : !desc->target || seen;
}

qn_scene *qn_scene_begin(qn_canvas *canvas, const qn_scene_desc *desc) {
    (void)QN_EXPECT(!QN_LACKS(QN_PART_3D), "this site was built for a game with no 3D");
    scene_pool *pool = pool_of(canvas);
    qn_scene *scene = take_scene(pool);
    qn_scene_changes changes = {0};
    if (desc->target) {
        qn_canvas_push_target(canvas, desc->target, (qn_color){0});
        place(scene, canvas, desc);
        qn_canvas_pop_target(canvas);
    } else {
        place(scene, canvas, desc);
    }
    if (becomes_main(pool, desc)) {
        pool->main = scene;
        pool->main_has_target = desc->target != NULL;
        changes = pool->changes;
    }
    scene->mode = changes.mode != QN_VIEW_TEXTURED ? changes.mode : desc->mode;
    scene->view.antialiased = pool->antialiased && !desc->hard_edges;
    scene->spare_sun = changes.spare_sun;
    scene->mood = scene == pool->main ? pool->mood : (qn_scene_mood){0};
    qn_scene_take_environment(scene, &desc->environment, &changes);
    return scene;
}

void qn_scene_set_antialiasing(qn_canvas *canvas, bool on) {
    pool_of(canvas)->antialiased = on;
}

qn_scene *qn_scene_main(qn_canvas *canvas) {
    return pool_of(canvas)->main;
}

void qn_scene_set_viewer(qn_canvas *canvas, const qn_camera3 *camera) {
    scene_pool *pool = pool_of(canvas);
    pool->has_viewer = camera != NULL;
    pool->viewer = camera ? *camera : (qn_camera3){0};
}

void qn_scene_change_main(qn_canvas *canvas, const qn_scene_changes *changes) {
    pool_of(canvas)->changes = *changes;
    pool_of(canvas)->main = NULL;
}

void qn_scene_set_mood(qn_canvas *canvas, const qn_scene_mood *mood) {
    scene_pool *pool = pool_of(canvas);
    pool->mood = mood ? *mood : (qn_scene_mood){0};
    if (pool->main) {
        pool->main->mood = pool->mood;
        memset(pool->main->known_surfaces, 0, sizeof pool->main->known_surfaces);
    }
}
