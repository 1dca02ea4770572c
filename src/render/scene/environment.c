/* A scene's fog, ambient light and background. */
#include "render/map.h"
#include "render/scene/scene.h"
#include "render/sky_picture.h"
#include "render/texture.h"

/* -ln(0.5 / 255): past this optical depth a surface cannot change an 8-bit pixel. */
#define OPAQUE_FOG 6.235F

static qn_fog changed_fog(qn_fog fog, const qn_scene_changes *changes) {
    float reach = changes->fog_reach > 0 ? changes->fog_reach : 1;
    fog.kind = changes->no_fog ? QN_FOG_NONE : fog.kind;
    fog.density /= reach;
    fog.start *= reach;
    fog.end *= reach;
    return fog;
}

static void set_fog(qn_scene *scene, qn_fog fog) {
    scene->fog_limit = INFINITY;
    if (fog.kind == QN_FOG_LINEAR && fog.end > 0) {
        fog.start = qn_minf(fog.start, fog.end * 0.999F);
        scene->fog_limit = fog.end;
    } else if (fog.kind == QN_FOG_EXPONENTIAL && fog.density > 0) {
        scene->fog_limit = OPAQUE_FOG / fog.density;
    } else if (fog.kind == QN_FOG_SQUARED && fog.density > 0) {
        scene->fog_limit = sqrtf(OPAQUE_FOG) / fog.density;
    } else {
        fog = (qn_fog){QN_FOG_NONE};
    }
    scene->view.fog = fog;
}

static bool is_unset(qn_gradient gradient) {
    return qn_color_is_zero(gradient.horizon) && qn_color_is_zero(gradient.top) &&
           qn_color_is_zero(gradient.bottom);
}

/* `gradient` with its defaults filled in. */
static qn_gradient complete_gradient(qn_gradient gradient) {
    gradient.top = qn_color_is_zero(gradient.top) ? gradient.horizon : gradient.top;
    gradient.bottom = qn_color_is_zero(gradient.bottom) ? gradient.horizon : gradient.bottom;
    return gradient;
}

static void set_ambient(qn_view *view, const qn_environment *environment, qn_color least) {
    qn_gradient ambient = is_unset(environment->ambient) ? environment->sky : environment->ambient;
    const qn_texture *picture = environment->sky_picture;
    if (picture && is_unset(environment->ambient)) {
        ambient = qn_sky_light(qn_texture_image(picture));
    }
    view->mirrored = qn_map_of(environment->mirrored ? environment->mirrored : picture,
                               (qn_rect){0}, QN_MAP_SKY);
    ambient = complete_gradient(is_unset(ambient) ? (qn_gradient){qn_rgb(0x404040)} : ambient);
    qn_vec3 lowest = qn_color_to_v3(least);
    view->ambient_horizon = qn_v3_max(qn_color_to_v3(ambient.horizon), lowest);
    view->ambient_top = qn_v3_max(qn_color_to_v3(ambient.top), lowest);
    view->ambient_bottom = qn_v3_max(qn_color_to_v3(ambient.bottom), lowest);
    view->ambient_varies = qn_v3_distance(view->ambient_top, view->ambient_horizon) > 0 ||
                           qn_v3_distance(view->ambient_bottom, view->ambient_horizon) > 0;
}

static void set_background(qn_scene *scene, const qn_environment *environment) {
    bool takes_fog = qn_color_is_zero(environment->clear) && environment->fog.kind != QN_FOG_NONE;
    scene->view.clears = !environment->no_clear;
    scene->view.clear = takes_fog ? environment->fog.color : environment->clear;
    scene->view.clear.a = 255;
    if (environment->sky_picture) {
        qn_scene_add_sky_picture(scene, environment->sky_picture);
    } else if (!is_unset(environment->sky)) {
        qn_scene_add_sky(scene, complete_gradient(environment->sky));
    }
}

void qn_scene_take_environment(qn_scene *scene, const qn_environment *environment,
                               const qn_scene_changes *changes) {
    if (scene->mood.fog > 0 && !changes->no_fog) {
        const qn_camera3 camera = qn_scene_camera(scene);
        set_fog(scene, qn_mood_fog(&scene->mood, &camera));
    } else {
        set_fog(scene, changed_fog(environment->fog, changes));
    }
    set_ambient(&scene->view, environment, changes->least_ambient);
    qn_mood_change_ambient(&scene->mood, &scene->view);
    set_background(scene, environment);
}
