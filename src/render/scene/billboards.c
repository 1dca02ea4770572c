/* Billboards, as cards where they can be and else as loose faces. */
#include "render/cards.h"
#include "render/scene/cards.h"

#define real float
#define FORMULA static inline
#define positive(x) qn_maxf(x, 0)
#define saturate(x) qn_clampf(x, 0, 1)
#define power_of_two(x) exp2f(x)
#include "render/lighting.h"

#define LEAST_UNFOGGED (0.5F / 255) /* Below this, fog hides it as it does a mesh. */
/* A card has one amount of fog. Its corners may truly have this much more or less. */
#define FOG_TOLERANCE 0.02F

static bool is_untiled(const qn_material *material) {
    return material->tiling.x == 0 && material->tiling.y == 0 && material->offset.x == 0 &&
           material->offset.y == 0;
}

int32_t qn_scene_card_surface(qn_scene *scene, const qn_material *material) {
    if (material->surface <= QN_SURFACE_CUTOUT || material->shading != QN_SHADE_UNLIT ||
        material->depth != QN_DEPTH_TESTED || material->sampling == QN_SAMPLE_TRILINEAR ||
        material->layouts || material->shader || material->wire || scene->mode == QN_VIEW_WIRE ||
        !material->clamp || !is_untiled(material)) {
        return QN_CARD_UNSEEN;
    }
    const int32_t index = qn_scene_surface(scene, material);
    const qn_surface *surface = &scene->surfaces.items[index];
    const bool is_plain = (surface->uses & ~(uint32_t)QN_USES_FOG) == QN_USES_ALBEDO_MAP;
    return is_plain && surface->shading == QN_SHADE_UNLIT ? index : QN_CARD_UNSEEN;
}

static float unfogged_at(const qn_fog *fog, float away) {
    if (fog->kind == QN_FOG_LINEAR) {
        return fog_linear(away, fog->start, fog->end);
    }
    return fog->kind == QN_FOG_SQUARED ? fog_squared(away, fog->density)
                                       : fog_exponential(away, fog->density);
}

/* Returns whether it is nearly the same all over a card of that `radius`. */
static bool find_fog(const qn_scene *scene, float radius, qn_card *card) {
    const qn_fog *fog = &scene->view.fog;
    const float away = qn_v3_distance(card->centre, scene->view.eye);
    const float steepest = fog->kind == QN_FOG_LINEAR ? 1 / (fog->end - fog->start) : fog->density;
    card->unfogged = unfogged_at(fog, away);
    return radius * steepest <= FOG_TOLERANCE ||
           unfogged_at(fog, qn_maxf(away - radius, 0)) - unfogged_at(fog, away + radius) <=
               FOG_TOLERANCE;
}

/* False for NaN too. */
static inline bool shows_ball(const qn_lens *lens, qn_vec3 centre, float radius) {
    const qn_vec3 offset = qn_v3_sub(centre, lens->camera.eye);
    const float depth = qn_v3_dot(offset, lens->forward);
    const float zoom = lens->orthographic ? 1 : depth;
    return depth >= lens->camera.near_clip && depth <= lens->camera.far_clip && radius < INFINITY &&
           fabsf(qn_v3_dot(offset, lens->right)) <= lens->half_size.x * zoom + radius &&
           fabsf(qn_v3_dot(offset, lens->up)) <= lens->half_size.y * zoom + radius;
}

static inline void turn_axes(qn_vec3 *right, qn_vec3 *up, float angle) {
    if (angle != 0) {
        const qn_vec2 turn = qn_v2_from_angle(angle);
        const qn_vec3 turned = qn_v3_add(qn_v3_scale(*right, turn.x), qn_v3_scale(*up, turn.y));
        *up = qn_v3_sub(qn_v3_scale(*up, turn.x), qn_v3_scale(*right, turn.y));
        *right = turned;
    }
}

bool qn_scene_make_card(const qn_scene *scene, int32_t surface, const qn_billboard *billboard,
                        qn_card *card) {
    const qn_vec2 size = billboard->size;
    const float radius = sqrtf(size.x * size.x + size.y * size.y) / 2;
    card->surface = QN_CARD_UNSEEN;
    if (!shows_ball(&scene->lens, billboard->position, radius) || !isfinite(billboard->rotation)) {
        return true;
    }
    qn_vec3 right = scene->lens.right;
    qn_vec3 up = scene->lens.up;
    turn_axes(&right, &up, billboard->rotation);
    card->centre = billboard->position;
    card->color = qn_color_or_white(billboard->color);
    card->right = qn_v3_scale(right, size.x);
    card->unfogged = 1;
    card->up = qn_v3_scale(up, size.y);
    if (scene->surfaces.items[surface].uses & QN_USES_FOG && !find_fog(scene, radius, card)) {
        return false;
    }
    card->surface = card->unfogged > LEAST_UNFOGGED ? surface : QN_CARD_UNSEEN;
    return true;
}

static bool add_as_card(qn_scene *scene, const qn_material *material,
                        const qn_billboard *billboard) {
    const bool suits = !billboard->upright && billboard->size.x > 0 && billboard->size.y > 0;
    const int32_t surface = suits ? qn_scene_card_surface(scene, material) : QN_CARD_UNSEEN;
    return surface != QN_CARD_UNSEEN &&
           qn_scene_make_card(scene, surface, billboard, qn_scene_push_cards(scene, 1));
}

void qn_scene_billboard(qn_scene *scene, const qn_material *material,
                        const qn_billboard *billboard) {
    qn_material clamped = *qn_material_or_plain(material);
    clamped.clamp |= is_untiled(&clamped);
    qn_billboard sized = *billboard;
    sized.size = sized.size.x != 0 || sized.size.y != 0 ? sized.size : qn_v2(1, 1);
    if (add_as_card(scene, &clamped, &sized)) {
        return;
    }
    qn_vec3 right = scene->lens.right;
    qn_vec3 up = scene->lens.up;
    if (sized.upright) {
        right = qn_v3_normalize(qn_v3(right.x, right.y, 0));
        up = qn_v3(0, 0, 1);
    }
    turn_axes(&right, &up, sized.rotation);
    qn_face face = qn_card_face(&(qn_card){.centre = sized.position,
                                           .color = sized.color,
                                           .right = qn_v3_scale(right, fabsf(sized.size.x)),
                                           .up = qn_v3_scale(up, fabsf(sized.size.y))});
    face.uv = sized.size.x < 0 ? (qn_rect){1, 0, -1, 1} : (qn_rect){0, 0, 1, 1};
    qn_scene_face(scene, &clamped, &face);
}
