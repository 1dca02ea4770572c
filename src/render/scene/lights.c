/* Chooses the lights that count, and lists for each draw those that reach it. */
#include "core/misuse.h"
#include "render/map.h"
#include "render/scene/scene.h"

/* Whitens anything, and keeps the sum of all lights on a pixel within 32 bits. */
#define MOST_INTENSITY 4096.0F
enum { MAX_SHADOW_SIZE = 4096, SHADOW_SIZE_STEP = 32 };

/* All of a light's maps make one picture, which must fit any GPU. */
static int32_t largest_shadow_size(const qn_light *light) {
    if (light->kind == QN_LIGHT_POINT) {
        return MAX_SHADOW_SIZE / 4;
    }
    return light->cascades > 1 ? MAX_SHADOW_SIZE / 2 : MAX_SHADOW_SIZE;
}

static void check_wishes(const qn_light *light) {
    const char *call = "qn_scene_light";
    if (light->cascades > (light->kind == QN_LIGHT_SUN ? QN_MAX_CASCADES : 1)) {
        qn_misuse(call, "only a sun can have cascades, and up to %d", QN_MAX_CASCADES);
    }
    if (light->cookie && light->kind != QN_LIGHT_SPOT) {
        qn_misuse(call, "only a spot light can have a cookie");
    }
    if (light->shadow_size > largest_shadow_size(light)) {
        qn_misuse(call, "a shadow_size of %d is past the limit of %d", light->shadow_size,
                  largest_shadow_size(light));
    }
}

qn_light qn_light_complete(qn_light light) {
    check_wishes(&light);
    bool is_sun = light.kind == QN_LIGHT_SUN;
    light.color = qn_color_or_white(light.color);
    light.intensity = light.intensity != 0 ? light.intensity : 1;
    light.direction =
        qn_v3_length(light.direction) > 0 ? qn_v3_normalize(light.direction) : qn_v3(0, 0, -1);
    if (!(light.range > 0)) {
        light.range = is_sun ? 40 : 8;
    }
    light.angle =
        light.angle > 0 ? qn_clampf(light.angle, qn_radians(1), qn_radians(85)) : qn_radians(30);
    light.softness = light.softness > 0 ? qn_clampf(light.softness, 0.01F, 1) : 0.25F;
    light.cookie = light.kind == QN_LIGHT_SPOT ? light.cookie : NULL;
    light.cascades = is_sun ? qn_clamp(light.cascades, 1, QN_MAX_CASCADES) : 1;
    if (light.shadow_size <= 0) {
        const int32_t for_lamp = light.kind == QN_LIGHT_SPOT ? 512 : 256;
        light.shadow_size = is_sun ? 1024 : for_lamp;
    }
    light.shadow_size = qn_clamp(light.shadow_size, SHADOW_SIZE_STEP, largest_shadow_size(&light)) /
                        SHADOW_SIZE_STEP * SHADOW_SIZE_STEP;
    return light;
}

qn_view_light qn_light_resolve(const qn_light *complete) {
    const float intensity = qn_clampf(complete->intensity, -MOST_INTENSITY, MOST_INTENSITY);
    qn_view_light light = {.kind = complete->kind,
                           .color = qn_v3_scale(qn_color_to_v3(complete->color), intensity),
                           .position = complete->position,
                           .direction = complete->direction,
                           .range = complete->range,
                           .inverse_range_squared = 1 / (complete->range * complete->range),
                           .ball_centre = complete->position,
                           .ball_radius = complete->range,
                           .cone_offset = 1,
                           .shadow = -1};
    if (light.kind == QN_LIGHT_SPOT) {
        float rim = qn_cos(complete->angle);
        light.cone_scale =
            1 / qn_maxf(qn_cos(complete->angle * (1 - complete->softness)) - rim, 1e-5F);
        light.cone_offset = -rim * light.cone_scale;
        if (rim > 0.5F) { /* A narrow cone fits a smaller ball, through its tip and its rim. */
            light.ball_radius = light.range / (2 * rim);
            light.ball_centre =
                qn_v3_add(light.position, qn_v3_scale(light.direction, light.ball_radius));
        }
    }
    return light;
}

bool qn_light_reaches(const qn_view_light *light, qn_box box) {
    if (light->kind == QN_LIGHT_SUN) {
        return true;
    }
    if (qn_box_distance_squared(box, light->position) >= light->range * light->range) {
        return false;
    }
    if (light->kind == QN_LIGHT_POINT) {
        return true;
    }
    /* The sphere around the box against the cone. */
    qn_vec3 offset = qn_v3_sub(qn_box_centre(box), light->position);
    float along = qn_v3_dot(offset, light->direction);
    float aside = sqrtf(qn_maxf(qn_v3_dot(offset, offset) - along * along, 0));
    float cosine = -light->cone_offset / light->cone_scale;
    float sine = sqrtf(qn_maxf(1 - cosine * cosine, 0));
    return aside * cosine - along * sine <= qn_v3_distance(box.min, box.max) / 2;
}

/* Suns first, then the others by how near their light comes to the eye. */
static void rank_lights(qn_scene *scene) {
    scene->sorter.entries.count = 0;
    int32_t suns = 0;
    for (int32_t i = 0; i < scene->given_lights.count; i++) {
        const qn_light *light = &scene->given_lights.items[i];
        if (light->kind == QN_LIGHT_SUN) {
            if (suns++ < QN_MAX_SUNS) {
                *QN_PUSH(scene->sorter.entries) = (qn_sort_entry){0, i};
            } else {
                qn_misuse("qn_scene_light", "the scene has suns past the limit of %d", QN_MAX_SUNS);
            }
        } else if (qn_scene_sees(scene, qn_box_grow((qn_box){light->position, light->position},
                                                    light->range))) {
            float distance = qn_v3_distance(light->position, scene->view.eye) - light->range;
            *QN_PUSH(scene->sorter.entries) = (qn_sort_entry){qn_sort_key(distance), i};
        }
    }
    qn_sorter_sort(&scene->sorter);
}

void qn_scene_find_lights(const qn_scene *scene, qn_draw *draw) {
    draw->lights = (qn_light_set){0};
    draw->light_count = 0;
    if (scene->surfaces.items[draw->surface].shading == QN_SHADE_UNLIT) {
        return;
    }
    const qn_box bounds = draw->bounds;
    for (int32_t i = scene->view.sun_count; i < scene->lights.count; i++) {
        const qn_view_light *light = &scene->lights.items[i];
        /* Most lights are ruled out along one axis. */
        if (qn_maxf(qn_maxf(bounds.min.x - light->position.x, light->position.x - bounds.max.x),
                    qn_maxf(bounds.min.y - light->position.y, light->position.y - bounds.max.y)) <
                light->range &&
            qn_light_reaches(light, bounds)) {
            draw->lights.words[i / 32] |= 1U << i % 32;
            draw->light_count++;
        }
    }
}

/* The map for `cookie`, unless the scene already has all the cookies that it may. */
static qn_map *admit_cookie(qn_map *admitted[QN_MAX_COOKIES], const struct qn_texture *cookie) {
    qn_map *map = qn_map_of(cookie, (qn_rect){0}, QN_MAP_DATA);
    for (int32_t i = 0; map && i < QN_MAX_COOKIES; i++) {
        if (!admitted[i] || admitted[i] == map) {
            admitted[i] = map;
            return map;
        }
    }
    if (map) {
        qn_misuse("qn_scene_light", "the scene has cookies past the limit of %d", QN_MAX_COOKIES);
    }
    return NULL;
}

static const qn_light *ranked_light(const qn_scene *scene, int32_t rank) {
    return &scene->given_lights.items[scene->sorter.entries.items[rank].index];
}

void qn_scene_choose_lights(qn_scene *scene) {
    qn_map *cookies[QN_MAX_COOKIES] = {0};
    qn_view *view = &scene->view;
    rank_lights(scene);
    scene->lights.count = 0;
    view->sun_count = 0;
    for (int32_t i = 0; i < qn_min(scene->sorter.entries.count, QN_MAX_LIGHTS); i++) {
        qn_view_light light = qn_light_resolve(ranked_light(scene, i));
        light.cookie = admit_cookie(cookies, ranked_light(scene, i)->cookie);
        view->sun_count += light.kind == QN_LIGHT_SUN;
        *QN_PUSH(scene->lights) = light;
    }
    view->lights = scene->lights.items;
    view->light_count = scene->lights.count;
}

void qn_scene_aim_lights(qn_scene *scene) {
    scene->view.shadow_count = 0;
    for (int32_t i = 0; i < scene->lights.count; i++) {
        qn_scene_aim_light(scene, ranked_light(scene, i), &scene->lights.items[i]);
    }
}
