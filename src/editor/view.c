/* Has the game draw its world for the editor: the main view, the ghost and the flat side views. */
#include "editor/parts.h"

static const float TRAVEL_POINTS_PER_SECOND = 700;
static const float LONGEST_FRAME = 0.05F; /* Seconds. After a rest the camera must not leap. */
static const float GHOST_FADE = 0.45F;

static qn_shot shot_of(qn_shot shot, const qn_sim *sim) {
    shot.sim = sim;
    shot.state = qn_sim_state(sim);
    return shot;
}

/* The panels tell how much room they leave only after their first frame, so it may take two. */
static void place_eye(qn_editor *editor, const qn_shot *shot) {
    qn_eye *eye = &editor->eye;
    editor->eye_placed = editor->area.w > 0;
    qn_rect area =
        editor->eye_placed ? editor->area : (qn_rect){0, 0, eye->output.x, eye->output.y};
    qn_eye_take_over(eye, shot, area);
    if (!qn_editor_paints_cells(editor)) {
        qn_eye_frame(eye, area);
    }
}

static void move_eye(qn_editor *editor, qn_shot shot, double seconds) {
    qn_eye *eye = &editor->eye;
    qn_eye_resize(eye, qn_canvas_output_size(shot.canvas));
    eye->world = qn_sim_grid(editor->sim)->size;
    if (!editor->eye_placed) {
        place_eye(editor, &shot);
    }
    if (editor->ghost.sim && editor->game->aim) {
        shot = shot_of(shot, editor->ghost.sim);
        editor->game->aim(&shot);
    }
    if (editor->follows_game) {
        qn_eye_follow(eye, &shot);
    }
    float elapsed = qn_clampf((float)(seconds - editor->seconds), 0, LONGEST_FRAME);
    qn_eye_travel(eye, qn_v2_scale(qn_editor_travel(editor),
                                   TRAVEL_POINTS_PER_SECOND * editor->scale * elapsed));
    editor->seconds = seconds;
}

/* The editor stands far back, where a dense fog would hide it all. So what it looks at is as foggy
 * as what the player looks at, or as something a few steps from a first-person camera. */
static float fog_reach(const qn_eye *eye, const qn_camera3 *players) {
    const float few_steps = 4;
    qn_camera3 own = qn_eye_camera3(eye);
    float usual = qn_maxf(qn_v3_distance(players->eye, players->target), few_steps);
    return qn_maxf(qn_v3_distance(own.eye, own.target) / usual, 1);
}

static void draw_from(const qn_editor *editor, const qn_eye *eye, qn_shot shot) {
    if (editor->shows_true_light) {
        qn_scene_change_main(shot.canvas,
                             &(qn_scene_changes){.fog_reach = fog_reach(eye, &shot.camera3)});
    } else {
        qn_eye_light(eye, shot.canvas);
    }
    qn_eye_aim(eye, &shot);
    shot.chosen = editor->chosen;
    qn_shot_draw_world(&shot);
}

/* Draws into `*picture`, which is made or remade to be the size of the eye's output. */
static void draw_into(const qn_editor *editor, qn_texture **picture, const qn_eye *eye,
                      qn_shot shot) {
    int32_t width = (int32_t)eye->output.x;
    int32_t height = (int32_t)eye->output.y;
    if (!*picture || qn_texture_width(*picture) != width || qn_texture_height(*picture) != height) {
        qn_texture_destroy(*picture);
        *picture = qn_texture_create_target(width, height, QN_FILTER_NEAREST);
    }
    qn_canvas_push_target(shot.canvas, *picture, qn_rgb(0));
    qn_shot_use_screen(&shot);
    draw_from(editor, eye, shot);
    qn_canvas_pop_target(shot.canvas);
}

static void draw_ghost(qn_editor *editor, qn_shot shot) {
    const qn_sim *sim =
        qn_stand_in_for(&editor->ghost_stand_in, editor->ghost.sim, qn_sim_grid(shot.sim));
    shot.blend = 1;
    draw_into(editor, &editor->ghost.picture, &editor->eye, shot_of(shot, sim));
    qn_canvas_use_pixels(shot.canvas);
    qn_draw_sprite(shot.canvas, qn_texture_sprite(editor->ghost.picture), qn_v2(0, 0),
                   &(qn_sprite_style){.fade = GHOST_FADE});
}

static void draw_flat_views(qn_editor *editor, qn_shot shot) {
    for (qn_view_side side = 0; side < QN_FROM_TOP; side++) {
        qn_eye eye = editor->eye;
        eye.output = qn_v2_scale(qn_v2(QN_FLAT_VIEW_SIZE, QN_FLAT_VIEW_SIZE), editor->scale);
        qn_eye_face(&eye, side);
        qn_eye_frame(&eye, (qn_rect){0, 0, eye.output.x, eye.output.y});
        draw_into(editor, &editor->flat_views[side], &eye, shot);
    }
}

void qn_editor_draw_world(qn_editor *editor, qn_canvas *canvas, float blend, double seconds) {
    qn_editor_update_proof(editor);
    if (editor->ghost.sim) {
        qn_ghost_advance(&editor->ghost, &editor->prover, seconds);
    }
    qn_shot shot = qn_stage_aim(editor->host.stage, canvas, blend);
    move_eye(editor, shot, seconds);
    const qn_grid *grid =
        qn_slice_of(&editor->play_slice, qn_sim_grid(editor->sim), qn_editor_layers(editor));
    shot = shot_of(shot, qn_stand_in_for(&editor->stand_in, editor->sim, grid));
    draw_from(editor, &editor->eye, shot);
    qn_scene *scene = qn_scene_main(canvas);
    if (editor->ghost.sim) {
        draw_ghost(editor, shot);
    }
    qn_editor_draw_marks(editor, canvas, scene);
    if (editor->game->editor.flat_views) {
        draw_flat_views(editor, shot);
    }
    qn_canvas_override_camera(canvas, NULL);
}
