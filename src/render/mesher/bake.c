/* Keeps the lights to bake, and tells where a change to them or to the blocks may show. */
#include "render/mesher/bake.h"

#include "render/scene/scene.h"

#include <string.h>

void qn_baker_free(qn_baker *baker) {
    qn_free(baker->lights.items);
    qn_free(baker->earlier_lights.items);
    *baker = (qn_baker){0};
}

static qn_bake_light from_light(const qn_light *light) {
    qn_light complete = qn_light_complete(*light);
    qn_view_light resolved = qn_light_resolve(&complete);
    return (qn_bake_light){.is_sun = light->kind == QN_LIGHT_SUN,
                           .color = resolved.color,
                           .position = resolved.position,
                           .direction = resolved.direction,
                           .range = resolved.range,
                           .cone_scale = resolved.cone_scale,
                           .cone_offset = resolved.cone_offset};
}

static qn_bake_light from_area(const qn_area_light *area) {
    qn_bake_light light = from_light(&(qn_light){.color = area->color,
                                                 .intensity = area->intensity,
                                                 .position = area->centre,
                                                 .direction = qn_v3_cross(area->right, area->up),
                                                 .range = area->range});
    light.is_area = true;
    light.right = area->right;
    light.up = area->up;
    return light;
}

static qn_box everywhere(void) {
    return qn_box_grow((qn_box){0}, INFINITY);
}

static qn_box reach_of(const qn_bake_light *light) {
    float radius = light->range + (qn_v3_length(light->right) + qn_v3_length(light->up)) / 2;
    return light->is_sun ? everywhere()
                         : qn_box_grow((qn_box){light->position, light->position}, radius);
}

static bool lists_light(const qn_bake_lights *list, const void *light, int32_t likely_index) {
    for (int32_t i = 0; i < list->count; i++) {
        const void *other = &list->items[(likely_index + i) % list->count];
        if (memcmp(other, light, sizeof(qn_bake_light)) == 0) {
            return true;
        }
    }
    return false;
}

static void report_missing(const qn_bake_lights *these, const qn_bake_lights *others,
                           qn_light_changed *changed, void *context) {
    for (int32_t i = 0; i < these->count; i++) {
        if (!lists_light(others, &these->items[i], i)) {
            changed(context, reach_of(&these->items[i]));
        }
    }
}

void qn_baker_set(qn_baker *baker, const qn_bake_desc *desc, qn_light_changed *changed,
                  void *context) {
    const qn_baker before = *baker;
    const qn_bake_desc given = desc ? *desc : (qn_bake_desc){0};
    baker->active = desc != NULL;
    baker->occlusion = qn_clampf(given.occlusion, 0, 1);
    baker->occlusion_reach = given.occlusion_reach > 0 ? qn_minf(given.occlusion_reach, 4) : 1;
    baker->detail = given.detail > 0 ? qn_min(given.detail, QN_MAX_BAKE_DETAIL) : 2;
    baker->earlier_lights = before.lights;
    baker->lights = before.earlier_lights;
    baker->lights.count = 0;
    for (int32_t i = 0; i < given.light_count; i++) {
        *QN_PUSH(baker->lights) = from_light(&given.lights[i]);
    }
    for (int32_t i = 0; i < given.area_count; i++) {
        *QN_PUSH(baker->lights) = from_area(&given.areas[i]);
    }
    if (baker->active != before.active ||
        (baker->active &&
         (baker->occlusion != before.occlusion ||
          baker->occlusion_reach != before.occlusion_reach || baker->detail != before.detail))) {
        changed(context, everywhere());
    } else {
        report_missing(&baker->lights, &baker->earlier_lights, changed, context);
        report_missing(&baker->earlier_lights, &baker->lights, changed, context);
    }
}

void qn_baker_follow_edit(const qn_baker *baker, qn_box edited, qn_light_changed *changed,
                          void *context) {
    if (baker->occlusion > 0) {
        changed(context, qn_box_grow(edited, baker->occlusion_reach + QN_BAKE_LIFT));
    }
    for (int32_t i = 0; i < baker->lights.count; i++) {
        const qn_bake_light *light = &baker->lights.items[i];
        if (light->is_sun) { /* The shadow runs down to the grid's floor. */
            float length =
                light->direction.z < -1e-3F ? edited.max.z / -light->direction.z : 2 * QN_MAX_SIDE;
            qn_vec3 shift = qn_v3_scale(light->direction, length);
            qn_box landed = {qn_v3_add(edited.min, shift), qn_v3_add(edited.max, shift)};
            changed(context, qn_box_grow(qn_box_union(edited, landed), 2 * QN_BAKE_LIFT));
        } else if (qn_box_overlaps(reach_of(light), edited)) {
            changed(context, reach_of(light));
        }
    }
}
