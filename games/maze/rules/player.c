/* Turns input into the player's movement and its sounds. */
#include "maze.h"

/* Radians a tick. */
static const float key_turn = 0.045F;

qn_person_desc maze_body(const qn_settings *settings) {
    return (qn_person_desc){.radius = maze_entities[KIND_PLAYER].size.x / 2,
                            .height = maze_entities[KIND_PLAYER].size.z,
                            .walk_speed = qn_setting_float(settings, SET_WALK_SPEED),
                            .sprint_speed = qn_setting_float(settings, SET_SPRINT_SPEED),
                            .jump_height = qn_setting_float(settings, SET_JUMP_HEIGHT),
                            .step_length = qn_setting_float(settings, SET_STEP_LENGTH),
                            .kick_seconds = qn_setting_float(settings, SET_KICK_SECONDS)};
}

void maze_sound_at(const maze_state *maze, qn_sim *sim, qn_sound_event event, qn_vec3 source,
                   float range) {
    const qn_person_pose *pose = &maze->player.now;
    qn_vec3 ear = {pose->feet.x, pose->feet.y, source.z};
    qn_sim_sound(sim, qn_sound_placed(event, source, ear, qn_person_right(pose), range));
}

static qn_person_intent read_intent(const qn_sim *sim) {
    const qn_input *input = qn_sim_input(sim);
    qn_vec2 look = qn_v2_scale(qn_v2(input->look_x, input->look_y), RADIANS_PER_LOOK);
    qn_vec2 keys = {(float)qn_held_axis(sim, ACTION_LEFT, ACTION_RIGHT),
                    (float)qn_held_axis(sim, ACTION_BACK, ACTION_FORWARD)};
    qn_vec2 stick = {(float)input->stick_x / QN_STICK_FULL, -(float)input->stick_y / QN_STICK_FULL};
    float turn = key_turn * (float)qn_held_axis(sim, ACTION_TURN_LEFT, ACTION_TURN_RIGHT);
    return (qn_person_intent){.move = qn_v2_add(keys, stick),
                              .turn = {look.x + turn, look.y},
                              .sprint = qn_held(sim, ACTION_SPRINT),
                              .jump = qn_pressed(sim, ACTION_JUMP)};
}

static void sound_feet(const maze_state *maze, qn_sim *sim, uint32_t events) {
    if (events & QN_PERSON_STEPPED) {
        bool is_left_foot = maze->player.now.stride < 1;
        uint64_t variety = qn_hash_mix(0, (uint64_t)qn_sim_level_ticks(sim)) % 16;
        qn_sim_sound(sim,
                     (qn_sound_event){.sound = maze->player.ground_kind == CELL_SLIME ? SOUND_SPLASH
                                                                                      : SOUND_STEP,
                                      .volume = events & QN_PERSON_SPRINTING ? 1 : 0.45F,
                                      .pitch = 0.9F + (float)variety / 80,
                                      .pan = is_left_foot ? -0.15F : 0.15F});
    }
    if (events & QN_PERSON_JUMPED) {
        qn_sim_play(sim, SOUND_JUMP);
    }
    if (events & QN_PERSON_LANDED) {
        qn_sim_play(sim, SOUND_LAND);
    }
}

bool maze_move_player(maze_state *maze, qn_sim *sim) {
    if (qn_pressed(sim, ACTION_CAMERA)) {
        maze->is_third_person = !maze->is_third_person;
    }
    qn_person_desc body = maze_body(qn_sim_settings(sim));
    qn_terrain terrain = {qn_sim_grid(sim), maze_cells};
    uint32_t events = qn_person_tick(&maze->player, &body, terrain, read_intent(sim));
    sound_feet(maze, sim, events);

    /* The entity is the player's handle in the editor. */
    qn_entity *marker = qn_entity_find(qn_sim_entities(sim), KIND_PLAYER);
    if (marker) {
        marker->position = qn_v3_add(maze->player.now.feet, qn_v3(0, 0, body.height / 2));
    }
    bool is_running_step = (events & QN_PERSON_STEPPED) && (events & QN_PERSON_SPRINTING);
    return is_running_step || (events & QN_PERSON_LANDED);
}
