/* One tick of the maze: finds, the lantern, and how a level ends. */
#include "maze.h"

/* The player's feet are this low once they have fallen two blocks. */
static const float fatal_height = FEET_LAYER - 2;
/* How far above or below the player's feet something can be picked up. */
static const float arm_reach = 1.5F;
static const float torch_earshot = 4;
enum { TORCH_LOOP = 0x70c4 };

int32_t maze_full_lantern(const qn_sim *sim) {
    return qn_setting_int(qn_sim_settings(sim), SET_OIL_SECONDS) * QN_TICKS_PER_SECOND;
}

void maze_advise(maze_state *maze, const qn_sim *sim, advice what) {
    maze->advice = what;
    maze->advised_at = qn_sim_level_ticks(sim);
}

bool maze_lantern_is_lit(const maze_state *maze) {
    return maze->oil > 0 && !maze->is_lantern_shut;
}

void maze_spawn(void *state, qn_sim *sim, qn_entity *entity) {
    maze_state *maze = state;
    if (entity->kind == KIND_PLAYER) {
        qn_vec3 feet = {entity->position.x, entity->position.y, qn_entity_box(entity).min.z};
        maze->player =
            qn_person_standing(feet, qn_radians(qn_sim_field(sim, entity, PLAYER_FACING)));
    } else if (maze_is_creature(entity)) {
        /* It faces along its corridor. */
        qn_vec2 along = maze_passage(qn_sim_grid(sim), maze_column(entity->position));
        maze_creature(sim, entity)->heading = qn_atan2(along.y, along.x);
    }
}

/* Nothing that the rules read outlives a level, so each plays as it did when it was proved. */
void maze_start(void *state, qn_sim *sim) {
    maze_state *maze = state;
    *maze = (maze_state){.player = maze->player,
                         .is_third_person = maze->is_third_person,
                         .oil = maze_full_lantern(sim)};
    maze_advise(maze, sim, qn_sim_level(sim)->number == 1 ? ADVICE_GOAL : ADVICE_NONE);
    maze_survey(maze, sim);
}

void maze_edited(void *state, qn_sim *sim, const qn_level *before) {
    (void)before;
    maze_release_locks(state, sim);
    maze_survey(state, sim);
}

static void burn_oil(maze_state *maze, qn_sim *sim) {
    if (qn_pressed(sim, ACTION_LANTERN)) {
        maze->is_lantern_shut = !maze->is_lantern_shut;
        qn_sim_play(sim, SOUND_LANTERN);
    }
    if (maze_lantern_is_lit(maze) && --maze->oil == 0) {
        qn_sim_play(sim, SOUND_LANTERN);
        maze_advise(maze, sim, ADVICE_DARK);
    }
}

static void win(maze_state *maze, qn_sim *sim) {
    maze->fate = FATE_WON;
    int32_t best = qn_max(qn_sim_progress(sim, PROGRESS_BEST), qn_sim_level(sim)->number);
    qn_sim_set_progress(sim, PROGRESS_BEST, best);
    qn_sim_play(sim, SOUND_CHORD);
    qn_sim_win(sim);
    qn_sim_next_level(sim);
}

static void die(maze_state *maze, qn_sim *sim, fate how) {
    maze->fate = how;
    qn_sim_play(sim, how == FATE_FELL ? SOUND_FALL : SOUND_CAUGHT);
    qn_sim_die(sim);
    qn_sim_game_over(sim);
}

static void take(maze_state *maze, qn_sim *sim, const qn_entity *find) {
    if (find->kind == KIND_COIN) {
        win(maze, sim);
    } else if (find->kind == KIND_KEY) {
        maze->keys |= QN_BIT((int32_t)qn_sim_field(sim, find, KEY_LOCK));
        maze_release_locks(maze, sim);
        qn_sim_play(sim, SOUND_KEY);
        maze_advise(maze, sim, ADVICE_KEY);
    } else {
        maze->oil = qn_min(maze->oil + qn_ticks(qn_sim_field(sim, find, OIL_SECONDS)),
                           maze_full_lantern(sim));
        qn_sim_play(sim, SOUND_OIL);
        maze_advise(maze, sim, ADVICE_OIL);
    }
    qn_sim_effect(sim, (qn_effect){.kind = find->kind, .at = find->position});
    qn_entity_destroy(qn_sim_entities_mut(sim), find->handle);
}

/* A thing is taken by stepping into its cell, so never through a wall. */
static void take_finds(maze_state *maze, qn_sim *sim) {
    const qn_entities *all = qn_sim_entities(sim);
    qn_vec3 feet = maze->player.now.feet;
    QN_EACH_ENTITY(e, all) {
        if (maze_is_find(e) && qn_cell_equal(maze_column(e->position), maze_column(feet)) &&
            fabsf(qn_entity_box(e).min.z - feet.z) < arm_reach) {
            take(maze, sim, e);
        }
    }
}

static void sound_surroundings(maze_state *maze, qn_sim *sim) {
    const float calm_beats = 1.1F;
    const float panicked_beats = 2.6F;
    if (qn_grid_kind(qn_sim_grid(sim), maze->near_torch) == CELL_TORCH) {
        qn_sound_event crackle = {.sound = SOUND_TORCH, .key = TORCH_LOOP, .volume = 1};
        maze_sound_at(maze, sim, crackle, qn_cell_centre(maze->near_torch), torch_earshot);
    }
    maze->heartbeat += qn_lerp(calm_beats, panicked_beats, maze->dread) / QN_TICKS_PER_SECOND;
    if (maze->heartbeat >= 1) {
        maze->heartbeat = 0;
        if (maze->dread > 0) {
            qn_sim_sound(sim, (qn_sound_event){.sound = SOUND_HEART, .volume = maze->dread});
        }
    }
}

/* While the picture fades, the player falls on or is wrenched round to face their killer. */
static void meet_fate(maze_state *maze, qn_sim *sim) {
    const float wrench = 0.35F;
    const float face_below_top = 0.4F;
    const qn_entity *killer = qn_entity_get(qn_sim_entities(sim), maze->killer);
    qn_person_pose *pose = &maze->player.now;
    maze->player.before = *pose;
    if (killer) {
        qn_person_desc body = maze_body(qn_sim_settings(sim));
        qn_vec3 away = qn_v3_sub(killer->position, qn_person_eye(pose, &body));
        away.z += killer->size.z / 2 - face_below_top;
        pose->yaw += wrench * qn_wrap_angle(qn_atan2(away.y, away.x) - pose->yaw);
        pose->pitch = qn_lerp(pose->pitch, qn_atan2(away.z, qn_v2_length(qn_v3_xy(away))), wrench);
    } else if (maze->fate == FATE_FELL) {
        pose->feet.z += maze->player.velocity.z / QN_TICKS_PER_SECOND / 2;
        pose->pitch = qn_lerp(pose->pitch, qn_radians(80), wrench / 2);
    }
}

void maze_tick(void *state, qn_sim *sim) {
    maze_state *maze = state;
    qn_sim_loop(sim, SOUND_WHISPERS);
    if (maze->fate != FATE_NONE) {
        meet_fate(maze, sim);
        return;
    }
    bool is_noisy = maze_move_player(maze, sim);
    maze_use_doors(maze, sim);
    if (!qn_cell_equal(maze_column(maze->player.now.feet), maze->surveyed)) {
        maze_survey(maze, sim);
    }
    burn_oil(maze, sim);
    sound_surroundings(maze, sim);
    const qn_entity *killer = maze_move_creatures(maze, sim, is_noisy);
    if (killer) {
        maze->killer = killer->handle;
        die(maze, sim, FATE_CAUGHT);
    } else if (maze->player.now.feet.z <= fatal_height) {
        die(maze, sim, FATE_FELL);
    } else {
        take_finds(maze, sim);
    }
}

void maze_idle(void *state, qn_sim *sim) {
    maze_state *maze = state;
    maze->player.before = maze->player.now;
    qn_sim_loop(sim, qn_sim_scene(sim) == QN_SCENE_TITLE ? SOUND_TITLE : SOUND_WHISPERS);
}
