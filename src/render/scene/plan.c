/* Puts a scene's items and cards in order, and decides which of them share a draw. */
#include "core/extents.h"
#include "render/scene/cards.h"

/* The stages of drawing, in order. */
enum { STAGE_SOLID, STAGE_HIDDEN, STAGE_BLENDED, STAGE_ON_TOP, STAGE_UNSEEN };
/* A sort entry's tag is one of these, or the surface of a card. */
enum { TAG_MESH = -1, TAG_FACES = -2 };
enum { MOST_CARDS = 1024 }; /* In one draw, so that threads can share a crowd of them. */

static uint64_t stage_of(const qn_surface *surface) {
    if (surface->depth != QN_DEPTH_TESTED) {
        return surface->depth == QN_DEPTH_HIDDEN ? STAGE_HIDDEN : STAGE_ON_TOP;
    }
    return qn_surface_is_solid(surface) ? STAGE_SOLID : STAGE_BLENDED;
}

/* Light that is only added up may come in any order. */
static bool blending_needs_order(const qn_scene *scene) {
    bool needs = false;
    for (int32_t i = 0; i < scene->surfaces.count; i++) {
        const qn_surface *surface = &scene->surfaces.items[i];
        needs |= surface->kind == QN_SURFACE_BLENDED && surface->depth == QN_DEPTH_TESTED;
    }
    return needs;
}

/* Solids go near to far, so that they hide the rest early; blended items far to near. Opaque
 * markers and silhouettes keep the order in which they came. */
static inline uint64_t sort_key(const qn_scene *scene, uint64_t stage, qn_vec3 centre,
                                bool orders_blended) {
    const float depth = qn_lens_depth(&scene->lens, centre);
    const float order = stage == STAGE_SOLID                       ? depth
                        : stage == STAGE_BLENDED && orders_blended ? -depth
                                                                   : 0;
    return stage << 32 | qn_sort_key(order);
}

static bool wants_shadows(const qn_scene *scene) {
    for (int32_t i = 0; i < scene->given_lights.count; i++) {
        if (scene->given_lights.items[i].shadows) {
            return true;
        }
    }
    return false;
}

/* Also counts the triangles, and readies the meshes that need tangents. */
static void list_items(qn_scene *scene, bool orders_blended) {
    const bool with_casters = wants_shadows(scene);
    for (int32_t i = 0; i < scene->items.count; i++) {
        const qn_scene_item *item = &scene->items.items[i];
        const qn_surface *surface = &scene->surfaces.items[item->surface];
        const int32_t triangles =
            item->mesh ? qn_mesh_triangle_count(item->mesh) : 2 * item->face_count;
        if (triangles == 0 || !(item->seen || with_casters)) {
            continue;
        }
        const uint64_t stage = item->seen ? stage_of(surface) : STAGE_UNSEEN;
        *QN_PUSH(scene->sorter.entries) =
            (qn_sort_entry){sort_key(scene, stage, qn_box_centre(item->bounds), orders_blended), i,
                            item->mesh ? TAG_MESH : TAG_FACES};
        scene->view.triangle_count += item->seen ? triangles : 0;
        if (item->mesh && item->seen && surface->normal_map) {
            qn_mesh_need_tangents(item->mesh);
        }
    }
}

static void list_cards(qn_scene *scene) {
    QN_RESERVE(scene->sorter.entries, scene->sorter.entries.count + scene->cards.count);
    qn_sort_entry *next = scene->sorter.entries.items + scene->sorter.entries.count;
    for (int32_t i = 0; i < scene->cards.count; i++) {
        const qn_card *card = &scene->cards.items[i];
        if (card->surface != QN_CARD_UNSEEN) {
            *next++ = (qn_sort_entry){sort_key(scene, STAGE_BLENDED, card->centre, true), i,
                                      card->surface};
            scene->sorter.entries.count++;
        }
    }
}

static qn_draw_plan *last_plan(const qn_scene *scene, qn_plan_kind kind, int32_t surface) {
    qn_draw_plan *last =
        scene->plans.count > 0 ? &scene->plans.items[scene->plans.count - 1] : NULL;
    return last && last->kind == kind && last->surface == surface ? last : NULL;
}

/* `card_order` has room. */
static inline void plan_card(qn_scene *scene, int32_t index, int32_t surface) {
    qn_draw_plan *last = last_plan(scene, QN_PLAN_CARDS, surface);
    if (last && last->count < MOST_CARDS) {
        last->count++;
    } else {
        *QN_PUSH(scene->plans) = (qn_draw_plan){.kind = QN_PLAN_CARDS,
                                                .surface = surface,
                                                .first = scene->card_order.count,
                                                .count = 1};
    }
    scene->card_order.items[scene->card_order.count++] = index;
}

static qn_loose_mesh *loose_mesh_with_room(qn_scene *scene, int32_t faces) {
    if (scene->loose_in_use == 0 ||
        scene->loose.items[scene->loose_in_use - 1].face_count + faces > QN_LOOSE_MESH_FACES) {
        if (scene->loose_in_use == scene->loose.count) {
            *QN_PUSH(scene->loose) = (qn_loose_mesh){qn_mesh_create(NULL)};
        }
        qn_loose_mesh *fresh = &scene->loose.items[scene->loose_in_use++];
        *fresh = (qn_loose_mesh){fresh->mesh, .first_item = scene->loose_order.count};
    }
    return &scene->loose.items[scene->loose_in_use - 1];
}

/* Lit faces stay apart once they spread out, so that each draw gets only the lights near it. */
static bool can_take_faces(const qn_scene *scene, const qn_draw_plan *plan,
                           const qn_scene_item *item) {
    const float lit_span = 8;
    const qn_scene_item *first = &scene->items.items[plan->item];
    return plan->loose_mesh == scene->loose_in_use - 1 && first->seen == item->seen &&
           first->casts == item->casts &&
           (scene->surfaces.items[item->surface].shading == QN_SHADE_UNLIT ||
            qn_box_span(qn_box_union(plan->bounds, item->bounds)) <= lit_span);
}

static void plan_faces(qn_scene *scene, int32_t index) {
    const qn_scene_item *item = &scene->items.items[index];
    qn_loose_mesh *loose = loose_mesh_with_room(scene, item->face_count);
    qn_draw_plan *last = last_plan(scene, QN_PLAN_FACES, item->surface);
    if (last && can_take_faces(scene, last, item)) {
        last->count += item->face_count;
        last->bounds = qn_box_union(last->bounds, item->bounds);
    } else {
        *QN_PUSH(scene->plans) = (qn_draw_plan){QN_PLAN_FACES,    index,
                                                item->surface,    loose->face_count,
                                                item->face_count, scene->loose_in_use - 1,
                                                item->bounds};
    }
    *QN_PUSH(scene->loose_order) = index;
    loose->item_count++;
    loose->face_count += item->face_count;
    loose->needs_tangents |= item->seen && scene->surfaces.items[item->surface].normal_map;
}

/* Plans the entries from `first` on that come before `stage`, and returns the first that is left.
 */
static int32_t plan_until(qn_scene *scene, int32_t first, uint64_t stage) {
    enum { LEAD = 8 }; /* Sorting scatters the items, so each is asked for before its turn. */
    const qn_sort_entry *entries = scene->sorter.entries.items;
    const int32_t count = scene->sorter.entries.count;
    for (; first < count && entries[first].key >> 32 < stage; first++) {
        const qn_sort_entry entry = entries[first];
        if (first + LEAD < count && entries[first + LEAD].tag == TAG_FACES) {
            __builtin_prefetch(&scene->items.items[entries[first + LEAD].index]);
            __builtin_prefetch(&scene->items.items[entries[first + LEAD].index].casts);
        }
        if (entry.tag == TAG_MESH) {
            *QN_PUSH(scene->plans) = (qn_draw_plan){QN_PLAN_MESH, entry.index};
        } else if (entry.tag == TAG_FACES) {
            plan_faces(scene, entry.index);
        } else {
            plan_card(scene, entry.index, entry.tag);
        }
    }
    return first;
}

void qn_scene_plan_draws(qn_scene *scene) {
    qn_view *view = &scene->view;
    const bool orders_blended = blending_needs_order(scene);
    scene->sorter.entries.count = scene->plans.count = 0;
    scene->loose_in_use = scene->loose_order.count = scene->card_order.count = 0;
    QN_RESERVE(scene->card_order, scene->cards.capacity);
    QN_RESERVE(scene->loose_order, scene->items.capacity);
    view->triangle_count = 0;
    list_items(scene, orders_blended);
    if (orders_blended && scene->cards.count > 0) {
        list_cards(scene);
    }
    qn_sorter_sort(&scene->sorter);

    int32_t next = plan_until(scene, 0, STAGE_HIDDEN);
    view->solid_count = scene->plans.count;
    next = plan_until(scene, next, STAGE_ON_TOP);
    for (int32_t i = 0; i < scene->cards.count && !orders_blended; i++) {
        if (scene->cards.items[i].surface != QN_CARD_UNSEEN) {
            plan_card(scene, i, scene->cards.items[i].surface);
        }
    }
    next = plan_until(scene, next, STAGE_UNSEEN);
    view->draw_count = scene->plans.count;
    plan_until(scene, next, STAGE_UNSEEN + 1);
    view->triangle_count += 2 * (int64_t)scene->card_order.count;
}
