/* The camera, the air, and the order of drawing. */
#include "look.h"

#include <quoin/effects.h>

static const float third_person_distance = 2.2F;

static float clock_of(const qn_shot *shot) {
    const int64_t hour = 3600 * QN_TICKS_PER_SECOND;
    return ((float)(qn_sim_ticks(shot->sim) % hour) + shot->blend) / QN_TICKS_PER_SECOND;
}

/* On the title screen the player glances about. */
qn_person_pose maze_shown_pose(const qn_shot *shot) {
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
    qn_person_pose pose = maze_shown_pose(shot);
    qn_person_desc body = maze_body(settings);
    shot->camera3 =
        qn_person_camera(&pose, &body, &view, (qn_terrain){qn_sim_grid(shot->sim), maze_cells});
}

void maze_draw(const qn_shot *shot) {
    maze_art *art = shot->art;
    const qn_settings *settings = qn_sim_settings(shot->sim);
    maze_choose_stone(shot);
    qn_environment air = {.ambient.horizon = qn_setting_color(settings, SET_AMBIENT),
                          .fog = {QN_FOG_SQUARED, qn_setting_color(settings, SET_FOG),
                                  qn_setting_float(settings, SET_FOG_DENSITY)}};
    qn_scene *scene =
        qn_scene_begin(shot->canvas, &(qn_scene_desc){.camera = shot->camera3, .environment = air});
    maze_view view = {shot, shot->state, art, settings, scene, clock_of(shot)};
    if (maze_lantern_is_lit(view.maze)) {
        maze_shine_lantern(&view);
    }
    bool is_playing = !shot->editing && qn_sim_scene(shot->sim) != QN_SCENE_TITLE;
    if (is_playing && !maze_is_seen_from_behind(view.maze) && !maze_is_dead(view.maze)) {
        maze_hold_lantern(&view);
    }
    maze_begin_glows(&view);
    maze_draw_fittings(&view);
    maze_draw_figures(&view);
    maze_bake_glows(&view);
    qn_mesher_draw(art->mesher, scene, qn_sim_grid(shot->sim));
    qn_particles_draw_3d(art->particles, scene);
    if (!shot->editing) {
        qn_canvas_bloom(shot->canvas, (qn_bloom){.threshold = 0.74F});
    }
    if (!shot->editing && qn_sim_scene(shot->sim) == QN_SCENE_TITLE) {
        qn_canvas_fade(shot->canvas, air.fog.color, 0.45F); /* Lit stone would drown the logo. */
    }
}
