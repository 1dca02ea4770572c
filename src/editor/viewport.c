/* Has the game draw its world for the editor: the main view, the ghost and the flat side views. */
#include "editor/viewport.h"

#include "render/canvas/frames.h"
#include "render/scene/main_scene.h"
#include "stage/layer_view.h"
#include "stage/shot.h"

static const float TRAVEL_POINTS_PER_SECOND = 700;
static const float LONGEST_FRAME = 0.05F; /* Seconds. After a rest the camera must not leap. */
static const float GHOST_FADE = 0.45F;

void qn_viewport_init(qn_viewport *view, const qn_stage *stage) {
    *view = (qn_viewport){stage, .eye.cell_pixels = stage->game->tables.cell_pixels, .scale = 1};
}

void qn_viewport_free(qn_viewport *view) {
    qn_ghost_stop(&view->ghost);
    qn_slice_free(&view->level_slice);
    qn_slice_free(&view->play_slice);
    qn_stand_in_free(&view->stand_in);
    qn_stand_in_free(&view->ghost_stand_in);
    for (int32_t i = 0; i < QN_COUNT(view->flat_views); i++) {
        qn_texture_destroy(view->flat_views[i]);
    }
}

void qn_viewport_reset(qn_viewport *view) {
    const qn_grid *grid = &qn_sim_level(view->stage->sim)->grid;
    view->hidden_layers = grid->size.z - qn_layers_under_roof(grid);
    view->eye_placed = false;
}

const qn_grid *qn_viewport_grid(qn_viewport *view) {
    return qn_slice_of(&view->level_slice, &qn_sim_level(view->stage->sim)->grid,
                       qn_viewport_layers(view));
}

/* The one whose pin, or whose body as the game draws it, is at `pixel`; or NULL. */
static const qn_placement *placement_in_front(const qn_viewport *view, qn_vec2 pixel) {
    const qn_stage *stage = view->stage;
    uint32_t id = qn_viewport_pin_at(view, pixel);
    if (id == 0 && stage->game->editor.pick) {
        id = stage->game->editor.pick(stage->art, stage->sim, qn_eye_ray(&view->eye, pixel));
    }
    const qn_level *level = qn_sim_level(stage->sim);
    int32_t index = qn_level_find(level, id);
    return index >= 0 ? &level->placements.items[index] : NULL;
}

qn_pick qn_viewport_pick(const qn_viewport *view, const qn_grid *grid, qn_vec2 pixel,
                         bool on_bodies) {
    qn_pick pick = qn_pick_at(&view->eye, view->stage->game, qn_sim_level(view->stage->sim), grid,
                              qn_viewport_layers(view), pixel);
    const qn_placement *placed = on_bodies ? placement_in_front(view, pixel) : NULL;
    if (placed && !pick.found) { /* It stands out against the sky. */
        pick.found = true;
        pick.cell = pick.before = qn_placement_cell(placed);
    }
    pick.placement = placed ? placed->id : pick.placement;
    if (on_bodies) {
        pick.entity = qn_pick_entity(&view->eye, view->stage->sim, qn_viewport_layers(view), pixel);
    }
    return pick;
}

static qn_shot shot_of(qn_shot shot, const qn_sim *sim) {
    shot.sim = sim;
    shot.state = qn_sim_state(sim);
    return shot;
}

/* The panels tell how much room they leave only after their first frame, so it may take two. */
static void place_eye(qn_viewport *view, const qn_shot *shot) {
    qn_eye *eye = &view->eye;
    view->eye_placed = view->area.w > 0;
    qn_rect area = view->eye_placed ? view->area : (qn_rect){0, 0, eye->output.x, eye->output.y};
    qn_eye_take_over(eye, shot, area);
    if (!qn_game_paints_cells(view->stage->game)) {
        qn_eye_frame(eye, area);
    }
}

static void move_eye(qn_viewport *view, qn_shot shot, qn_vec2 travel, double seconds) {
    qn_eye *eye = &view->eye;
    qn_eye_resize(eye, qn_canvas_output_size(shot.canvas));
    eye->world = qn_sim_grid(view->stage->sim)->size;
    eye->lattice = qn_unit_lattice_of(&view->stage->game->tables);
    if (!view->eye_placed) {
        place_eye(view, &shot);
    }
    if (view->ghost.sim && view->stage->game->aim) {
        shot = shot_of(shot, view->ghost.sim);
        view->stage->game->aim(&shot);
    }
    if (view->follows_game) {
        qn_eye_follow(eye, &shot);
    }
    float elapsed = qn_clampf((float)(seconds - view->seconds), 0, LONGEST_FRAME);
    qn_eye_travel(eye, qn_v2_scale(travel, TRAVEL_POINTS_PER_SECOND * view->scale * elapsed));
    view->seconds = seconds;
}

/* The editor stands far back, where a dense fog would hide it all. So what it looks at is as foggy
 * as what the player looks at, or as something a few steps from a first-person camera. */
static float fog_reach(const qn_eye *eye, const qn_camera3 *players) {
    const float few_steps = 4;
    qn_camera3 own = qn_eye_camera3(eye);
    float usual = qn_maxf(qn_v3_distance(players->eye, players->target), few_steps);
    return qn_maxf(qn_v3_distance(own.eye, own.target) / usual, 1);
}

static void draw_from(const qn_viewport *view, const qn_eye *eye, qn_shot shot) {
    if (view->shows_true_light) {
        qn_scene_change_main(shot.canvas,
                             &(qn_scene_changes){.fog_reach = fog_reach(eye, &shot.camera3)});
    } else {
        qn_eye_light(eye, shot.canvas);
    }
    qn_eye_aim(eye, &shot);
    qn_shot_draw_world(&shot);
}

/* Draws into `*picture`, which is made or remade to be the size of the eye's output. */
static void draw_into(const qn_viewport *view, qn_texture **picture, const qn_eye *eye,
                      qn_shot shot) {
    int32_t width = (int32_t)eye->output.x;
    int32_t height = (int32_t)eye->output.y;
    if (!*picture || qn_texture_width(*picture) != width || qn_texture_height(*picture) != height) {
        qn_texture_destroy(*picture);
        *picture = qn_texture_create_target(width, height, QN_FILTER_NEAREST);
    }
    qn_canvas_push_target(shot.canvas, *picture, qn_rgb(0));
    qn_shot_use_screen(&shot);
    draw_from(view, eye, shot);
    qn_canvas_pop_target(shot.canvas);
}

static void draw_ghost(qn_viewport *view, qn_shot shot) {
    const qn_sim *sim =
        qn_stand_in_for(&view->ghost_stand_in, view->ghost.sim, qn_sim_grid(shot.sim));
    shot.blend = 1;
    draw_into(view, &view->ghost.picture, &view->eye, shot_of(shot, sim));
    qn_canvas_use_pixels(shot.canvas);
    qn_draw_sprite(shot.canvas, qn_texture_sprite(view->ghost.picture), qn_v2(0, 0),
                   &(qn_sprite_style){.fade = GHOST_FADE});
}

static void draw_flat_views(qn_viewport *view, qn_shot shot) {
    for (qn_view_side side = 0; side < QN_FROM_TOP; side++) {
        qn_eye eye = view->eye;
        eye.output = qn_v2_scale(qn_v2(QN_FLAT_VIEW_SIZE, QN_FLAT_VIEW_SIZE), view->scale);
        qn_eye_face(&eye, side);
        qn_eye_frame(&eye, (qn_rect){0, 0, eye.output.x, eye.output.y});
        draw_into(view, &view->flat_views[side], &eye, shot);
    }
}

void qn_viewport_draw(qn_viewport *view, const qn_viewport_frame *frame) {
    const qn_sim *sim = view->stage->sim;
    qn_shot shot = qn_stage_aim(view->stage, frame->canvas, frame->blend);
    shot.chosen = frame->tools->chosen;
    move_eye(view, shot, frame->travel, frame->seconds);
    const qn_grid *grid =
        qn_slice_of(&view->play_slice, qn_sim_grid(sim), qn_viewport_layers(view));
    shot = shot_of(shot, qn_stand_in_for(&view->stand_in, sim, grid));
    const uint32_t others = view->dims_other_layers ? ~QN_BIT(frame->tools->layer) : 0;
    qn_view_layers(frame->canvas, frame->tools->hidden_layers, others);
    draw_from(view, &view->eye, shot);
    qn_view_layers(frame->canvas, 0, 0);
    qn_scene *scene = qn_scene_main(frame->canvas);
    if (view->ghost.sim) {
        draw_ghost(view, shot);
    }
    qn_viewport_draw_marks(view, frame, scene);
    if (view->stage->game->editor.flat_views) {
        draw_flat_views(view, shot);
    }
    qn_canvas_override_camera(frame->canvas, NULL);
}
