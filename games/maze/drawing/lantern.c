/* The player's lantern: its beam, its flame, and the hand that holds it in the picture. */
#include "look.h"

#include <quoin/ray.h>

/* The flame starts to gutter with this much oil left. */
static const float low_oil_seconds = 12;

/* The flame is steady until the oil runs low or something comes near. */
static float flame_strength(const maze_view *view) {
    if (!maze_lantern_is_lit(view->maze)) {
        return 0;
    }
    float oil = qn_minf(1, (float)view->maze->oil / QN_TICKS_PER_SECOND / low_oil_seconds);
    float unrest = qn_maxf(1 - oil, view->maze->dread);
    return qn_lerp(0.4F, 1, oil) * qn_lerp(1, maze_flicker(view, 0), 0.2F + 1.3F * unrest);
}

/* From -1 to 1, in time with the player's steps. */
static float swing_of(const maze_view *view, const qn_person_pose *pose) {
    bool bobs = qn_setting_bool(view->settings, SET_HEAD_BOB);
    return bobs ? pose->pace * qn_sin(QN_PI * pose->stride) : 0;
}

void maze_carry_lantern(maze_hand *hand, const qn_sim *sim) {
    const float near_wall = 1.5F;
    const float at_wall = 0.5F;
    const float easing = 0.14F;
    const maze_state *maze = qn_sim_state(sim);
    qn_person_desc body = maze_body(qn_sim_settings(sim));
    qn_ray gaze = {qn_person_eye(&maze->player.now, &body), qn_person_gaze(&maze->player.now)};
    qn_hit wall;
    float lift = 0;
    if (qn_ray_cells(gaze, near_wall, qn_sim_grid(sim), &maze_game.tables, QN_CELL_SOLID, &wall)) {
        lift = qn_minf(1, (near_wall - wall.distance) / (near_wall - at_wall));
    }
    hand->lift = qn_lerp(hand->lift, lift, easing);
    hand->droop = qn_lerp(hand->droop, maze_lantern_is_lit(maze) ? 0 : 1, easing);
}

/* It is carried low on the right, where its shadows fall clear of what casts them. From there it
 * would miss a wall in front of the face, so it is lifted to one. */
void maze_shine_lantern(const maze_view *view) {
    const qn_settings *settings = view->settings;
    qn_person_pose pose = maze_shown_pose(view->shot);
    qn_person_desc body = maze_body(settings);
    qn_vec3 right = qn_person_right(&pose);
    qn_vec3 gaze = qn_person_gaze(&pose);
    qn_vec3 from_eye = {0.16F * right.x, 0.16F * right.y, -0.3F};
    float lift = view->art->hand.lift;
    qn_light beam = {
        .kind = QN_LIGHT_SPOT,
        .color = qn_setting_color(settings, SET_LANTERN_COLOR),
        .intensity = qn_lerp(1.55F, 1.2F, lift) * flame_strength(view),
        .position = qn_v3_add(qn_person_eye(&pose, &body), qn_v3_scale(from_eye, 1 - 0.9F * lift)),
        .direction = qn_v3_add(gaze, qn_v3_scale(right, 0.03F * (swing_of(view, &pose) - 1))),
        .range = qn_setting_float(settings, SET_LANTERN_RANGE),
        .angle = qn_radians(qn_setting_float(settings, SET_LANTERN_ANGLE)),
        .softness = 0.45F,
        .shadow_size = 384, /* Enough, since the shadows fall almost behind their casters. */
        .cookie = view->art->cookie,
        .shadows = qn_setting_bool(settings, SET_LANTERN_SHADOWS)};
    qn_scene_light(view->scene, &beam);
    /* What spills from the lantern shows the player's own figure. */
    if (maze_is_seen_from_behind(view->maze)) {
        qn_vec3 behind = qn_v3_add(beam.position, qn_v3_scale(qn_v3_sub(right, gaze), 0.6F));
        qn_scene_light(view->scene, &(qn_light){.color = beam.color,
                                                .intensity = 0.7F * beam.intensity,
                                                .position = behind,
                                                .range = 2});
    }
}

/* For a model whose light is painted on, and so dims with the flame. Glass goes darkest. */
static void draw_painted(const maze_view *view, const qn_model *model, qn_mat4 place) {
    const int32_t glass = qn_model_find_part(model, "glass");
    const float brightness = qn_minf(0.92F * flame_strength(view), 1);
    for (int32_t i = 0; i < model->parts.count; i++) {
        const qn_model_part *part = &model->parts.items[i];
        qn_material material = part->material;
        material.no_shadow = true;
        const qn_instance dimmed = {
            qn_mat4_multiply(place, part->matrix),
            qn_color_mix(qn_rgb(i == glass ? 0x101c20 : 0x486058), qn_rgb(0xffffff), brightness)};
        qn_scene_instances(view->scene, part->mesh, &material, &dimmed, 1);
    }
}

void maze_draw_lantern(const maze_view *view, qn_mat4 place, float scale) {
    draw_painted(view, view->art->lantern, place);
    float strength = flame_strength(view);
    if (strength > 0) {
        float height = 0.1F * strength;
        qn_mat4 wick = qn_mat4_multiply(place, qn_model_joint(view->art->lantern, NULL, "wick"));
        qn_vec3 middle = qn_mat4_point(&wick, qn_v3(0, 0, 0.42F * height));
        maze_draw_flame(view, middle, scale * height, 0);
        maze_draw_glow(view, middle, scale * 0.3F,
                       qn_color_fade(qn_rgb(0xffa848), 0.5F * strength));
    }
}

/* It is a miniature, so near the eye that no wall can cut it. */
void maze_hold_lantern(const maze_view *view) {
    const float ahead = 0.16F;
    const float widest_aspect = 1.8F;
    const maze_hand *hand = &view->art->hand;
    qn_camera3 camera = qn_scene_camera(view->scene);
    qn_person_pose pose = maze_shown_pose(view->shot);
    qn_vec3 forward = qn_v3_normalize(qn_v3_sub(camera.target, camera.eye));
    qn_vec3 right = qn_person_right(&pose);
    qn_mat4 eye = qn_mat4_from_axes(right, forward, qn_v3_cross(right, forward), camera.eye);

    float half_height = ahead * tanf(camera.fov_y / 2);
    float aspect = qn_minf(view->shot->size.x / view->shot->size.y, widest_aspect);
    float swing = swing_of(view, &pose);
    float scale = 1.9F * half_height;
    qn_vec3 grip = {half_height * (0.58F * aspect + 0.03F * swing), ahead,
                    half_height * (-0.33F + 0.1F * hand->lift - 0.3F * hand->droop)};
    qn_mat4 fist =
        qn_mat4_multiply(eye, QN_PLACE(.position = grip, .scale = {scale, scale, scale}));
    draw_painted(view, view->art->arm, fist);
    float sway = 0.08F * swing + 0.015F * qn_sin(1.9F * view->seconds);
    maze_draw_lantern(view, qn_mat4_multiply(fist, QN_PLACE(.rotation.y = sway)), scale);
}
