/* A model under studio lights. It is scaled to a unit box, so one set of lights suits all. */
#include "stage/showcase.h"

#include "core/extents.h"
#include "stage/joins.h"

#include <quoin/canvas.h>

enum { BACKDROP = 0x343a46, FIELD_DEGREES = 30, BEARING_DEGREES = 32, UP_DEGREES = 26 };

static const float MARGIN = 1.08F;

/* The least distance along `back` from which the camera sees all of `box`. */
static float distance_to_see(qn_box box, const qn_mat4 *placement, qn_vec3 back, float aspect) {
    const qn_vec3 right = qn_v3_normalize(qn_v3_cross(qn_v3(0, 0, 1), back));
    const qn_vec3 up = qn_v3_cross(back, right);
    const float slope = tanf(qn_radians(FIELD_DEGREES) / 2) / MARGIN;
    float distance = 0;
    for (int32_t i = 0; i < 8; i++) {
        const qn_vec3 corner = qn_mat4_point(placement, qn_box_corner(box, i));
        const float off_axis =
            qn_maxf(fabsf(qn_v3_dot(corner, right)) / aspect, fabsf(qn_v3_dot(corner, up)));
        distance = qn_maxf(distance, off_axis / slope + qn_v3_dot(corner, back));
    }
    return distance;
}

static void add_lights(qn_scene *scene, float reach) {
    qn_scene_light(scene, &(qn_light){.kind = QN_LIGHT_SUN,
                                      .direction = {0.35F, 0.7F, -0.9F},
                                      .color = qn_rgb(0xfff6e8),
                                      .intensity = 0.6F,
                                      .shadows = true,
                                      .range = reach,
                                      .shadow_size = 2048});
    qn_scene_light(scene, &(qn_light){.kind = QN_LIGHT_SUN,
                                      .direction = {-1, 0.2F, -0.2F},
                                      .color = qn_rgb(0xdce8ff),
                                      .intensity = 0.2F});
}

void qn_draw_showcase(qn_canvas *canvas, const qn_model *model, const qn_showcase *showcase) {
    const qn_box box = showcase->pose && !showcase->steady ? qn_model_bounds(model, showcase->pose)
                                                           : model->bounds;
    const float scale = 1 / qn_maxf(qn_box_span(box), 1e-20F);
    const qn_mat4 placement =
        qn_mat4_multiply(QN_PLACE(.scale = {scale, scale, scale}, .rotation.z = showcase->turn),
                         qn_mat4_translation(qn_v3_scale(qn_box_centre(box), -1)));
    const qn_vec2 size = showcase->target ? qn_v2((float)qn_texture_width(showcase->target),
                                                  (float)qn_texture_height(showcase->target))
                                          : qn_canvas_output_size(canvas);
    const float bearing = qn_radians(BEARING_DEGREES);
    const qn_vec3 back =
        qn_v3_normalize(qn_v3(sinf(bearing), -cosf(bearing), tanf(qn_radians(UP_DEGREES))));
    const float radius = qn_v3_length(qn_v3_scale(qn_v3_sub(box.max, box.min), scale / 2));
    const float distance = showcase->steady
                               ? radius / sinf(qn_radians(FIELD_DEGREES) / 2)
                               : distance_to_see(box, &placement, back, size.x / size.y);
    const qn_scene_desc desc = {
        .camera = {.eye = qn_v3_scale(back, qn_maxf(distance, 1)),
                   .fov_y = qn_radians(FIELD_DEGREES),
                   .near_clip = qn_maxf(distance - radius, 0) / 2,
                   .far_clip = distance + 1},
        .environment = {.ambient = {qn_rgb(0x787a80), qn_rgb(0x9096a0), qn_rgb(0x54524e)},
                        .clear = qn_rgb(BACKDROP)},
        .target = showcase->target,
    };
    qn_scene *scene = qn_scene_begin(canvas, &desc);
    add_lights(scene, distance + radius);
    if (showcase->is_joined) {
        qn_scene_joined(scene, model, NULL, qn_fullest_joins(model), placement);
    } else {
        qn_scene_posed_model(scene, model, showcase->pose, placement);
    }
}
