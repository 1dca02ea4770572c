/* The camera, the air, the stone and the lantern. */
#include "look.h"

static const float third_person_distance = 2.2F;
/* The lantern starts to gutter with this much oil left. */
static const float low_oil_seconds = 12;

static float clock_of(const qn_shot *shot) {
    const int64_t hour = 3600 * QN_TICKS_PER_SECOND;
    return ((float)(qn_sim_ticks(shot->sim) % hour) + shot->blend) / QN_TICKS_PER_SECOND;
}

/* On the title screen the player glances about. */
static qn_person_pose shown_pose(const qn_shot *shot) {
    const maze_state *maze = shot->state;
    qn_person_pose pose = qn_person_shown(&maze->player, shot->blend);
    if (qn_sim_scene(shot->sim) == QN_SCENE_TITLE) {
        pose.yaw += 0.2F * qn_sin(0.3F * clock_of(shot));
        pose.pitch += 0.05F * qn_sin(0.47F * clock_of(shot));
    }
    return pose;
}

void maze_aim(qn_shot *shot) {
    const maze_state *maze = shot->state;
    const qn_settings *settings = qn_sim_settings(shot->sim);
    qn_person_view view = {.fov_y = qn_radians(qn_setting_float(settings, SET_FIELD_OF_VIEW)),
                           .kick_curve = (qn_easing)qn_setting_int(settings, SET_KICK_CURVE),
                           .bob_curve = (qn_easing)qn_setting_int(settings, SET_BOB_CURVE),
                           .distance = maze_is_seen_from_behind(maze) ? third_person_distance : 0};
    if (qn_setting_bool(settings, SET_HEAD_BOB)) {
        view.bob_height = qn_setting_float(settings, SET_BOB_HEIGHT);
        view.bob_sway = qn_setting_float(settings, SET_BOB_SWAY);
    }
    if (qn_setting_bool(settings, SET_VIEW_KICK)) {
        view.kick = qn_radians(qn_setting_float(settings, SET_KICK_DEGREES));
    }
    qn_person_pose pose = shown_pose(shot);
    qn_person_desc body = maze_body(settings);
    shot->camera3 =
        qn_person_camera(&pose, &body, &view, (qn_terrain){qn_sim_grid(shot->sim), maze_cells});
}

/* The flame is steady until the oil runs low or something comes near. */
static float lantern_strength(const maze_view *view) {
    float oil = qn_minf(1, (float)view->maze->oil / QN_TICKS_PER_SECOND / low_oil_seconds);
    float unrest = qn_maxf(1 - oil, view->maze->dread);
    return qn_lerp(0.4F, 1, oil) * qn_lerp(1, maze_flicker(view, 0), 0.2F + 1.3F * unrest);
}

/* It is carried low in the right hand, where its shadows fall clear of what casts them. */
static void shine_lantern(const maze_view *view) {
    const qn_settings *settings = view->settings;
    qn_person_pose pose = shown_pose(view->shot);
    qn_person_desc body = maze_body(settings);
    qn_vec3 right = qn_person_right(&pose);
    qn_vec3 hand =
        qn_v3_add(qn_person_eye(&pose, &body), qn_v3(0.16F * right.x, 0.16F * right.y, -0.3F));
    float swing = qn_setting_bool(settings, SET_HEAD_BOB)
                      ? 0.03F * pose.pace * qn_sin(QN_PI * pose.stride)
                      : 0;
    qn_light beam = {.kind = QN_LIGHT_SPOT,
                     .color = qn_setting_color(settings, SET_LANTERN_COLOR),
                     .intensity = 1.55F * lantern_strength(view),
                     .position = hand,
                     .direction =
                         qn_v3_add(qn_person_gaze(&pose), qn_v3_scale(right, swing - 0.03F)),
                     .range = qn_setting_float(settings, SET_LANTERN_RANGE),
                     .angle = qn_radians(qn_setting_float(settings, SET_LANTERN_ANGLE)),
                     .softness = 0.45F,
                     .cookie = view->art->cookie,
                     .shadows = qn_setting_bool(settings, SET_LANTERN_SHADOWS)};
    qn_scene_light(view->scene, &beam);
    /* What spills from the lantern shows the player's own figure. */
    if (maze_is_seen_from_behind(view->maze)) {
        qn_scene_light(
            view->scene,
            &(qn_light){.color = beam.color,
                        .intensity = 0.7F * beam.intensity,
                        .position = qn_v3_add(
                            hand, qn_v3_scale(qn_v3_sub(right, qn_person_gaze(&pose)), 0.6F)),
                        .range = 2});
    }
}

/* In the corner of the picture. It is a miniature, so near the eye that no wall can cut it. */
static void hold_lantern(const maze_view *view) {
    const float scale = 0.27F;
    const float ahead = 0.16F;
    qn_camera3 camera = qn_scene_camera(view->scene);
    qn_person_pose pose = shown_pose(view->shot);
    qn_vec3 forward = qn_v3_normalize(qn_v3_sub(camera.target, camera.eye));
    qn_vec3 right = qn_person_right(&pose);
    qn_mat4 eye = qn_mat4_from_axes(right, forward, qn_v3_cross(right, forward), camera.eye);
    float swing =
        qn_setting_bool(view->settings, SET_HEAD_BOB) ? pose.pace * qn_sin(QN_PI * pose.stride) : 0;
    float half_height = ahead * tanf(camera.fov_y / 2);
    float aside = half_height * qn_minf(view->shot->size.x / view->shot->size.y, 1.8F);
    bool is_lit = maze_lantern_is_lit(view->maze);
    qn_vec3 hand = {0.66F * aside + 0.004F * swing, ahead, half_height * (is_lit ? -0.38F : -0.6F)};
    maze_draw_lantern(
        view,
        qn_mat4_multiply(eye, QN_PLACE(.position = hand, .rotation = {0, 0.07F * swing, 0},
                                       .scale = {scale, scale, scale})),
        is_lit ? 0.9F * lantern_strength(view) : 0);
}

void maze_draw(const qn_shot *shot) {
    maze_art *art = shot->art;
    const qn_settings *settings = qn_sim_settings(shot->sim);
    maze_choose_stone(art, shot->sim);
    qn_environment air = {.ambient.horizon = qn_setting_color(settings, SET_AMBIENT),
                          .fog = {QN_FOG_SQUARED, qn_setting_color(settings, SET_FOG),
                                  qn_setting_float(settings, SET_FOG_DENSITY)}};
    qn_scene *scene =
        qn_scene_begin(shot->canvas, &(qn_scene_desc){.camera = shot->camera3, .environment = air});
    maze_view view = {shot, shot->state, art, settings, scene, clock_of(shot)};
    if (maze_lantern_is_lit(view.maze)) {
        shine_lantern(&view);
    }
    if (!shot->editing && !maze_is_seen_from_behind(view.maze) && view.maze->fate == FATE_NONE) {
        hold_lantern(&view);
    }
    maze_begin_glows(&view);
    maze_draw_fittings(&view);
    maze_draw_figures(&view);
    maze_bake_glows(&view);
    qn_mesher_draw(art->mesher, scene, qn_sim_grid(shot->sim));
    qn_particles_draw_3d(art->particles, scene);
}
