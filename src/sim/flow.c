/* Scenes, and the fades between them and between levels. */
#include "sim/sim.h"

#include "world/data/node.h"

#include <string.h>

qn_scene_id qn_sim_scene(const qn_sim *sim) {
    return sim->core.scene;
}

const char *qn_scene_id_name(qn_scene_id scene) {
    static const char *const NAMES[] = {"title", "play", "game_over"};
    return NAMES[scene];
}

float qn_sim_fade(const qn_sim *sim) {
    return (float)sim->core.darkness / QN_FADE_TICKS;
}

bool qn_sim_is_ending(const qn_sim *sim) {
    return sim->core.change == QN_CHANGE_TO_GAME_OVER || sim->core.change == QN_CHANGE_TO_TITLE;
}

static bool request(qn_sim *sim, qn_change change, int32_t number) {
    const bool is_first = sim->core.change == QN_CHANGE_NONE;
    if (is_first) {
        sim->core.change = change;
        sim->core.change_number = number;
    }
    return is_first;
}

static void request_level(qn_sim *sim, int32_t number, qn_arrival arrival, bool is_by_door) {
    if (request(sim, QN_CHANGE_LEVEL, qn_clamp(number, 1, QN_MAX_LEVEL_NUMBER))) {
        sim->journey.next = arrival;
        sim->journey.is_by_door = is_by_door;
    }
}

void qn_sim_go_to_level(qn_sim *sim, int32_t number) {
    request_level(sim, number, (qn_arrival){0}, true);
}

void qn_sim_go_to(qn_sim *sim, const char *place) {
    int32_t number = 0;
    qn_arrival arrival;
    if (qn_sim_find_way(sim, place, &number, &arrival, &sim->notice)) {
        request_level(sim, number, arrival, true);
    }
}

bool qn_sim_go_beyond(qn_sim *sim, const qn_entity *entity) {
    qn_arrival arrival;
    const int32_t number = qn_sim_find_beyond(sim, entity, &arrival);
    if (number > 0) {
        request_level(sim, number, arrival, true);
    }
    return number > 0;
}

void qn_sim_next_level(qn_sim *sim) {
    request_level(sim, qn_sim_level(sim)->number + 1, (qn_arrival){0}, false);
}

void qn_sim_restart_level(qn_sim *sim) {
    request_level(sim, qn_sim_level(sim)->number, sim->journey.entry, true);
}

void qn_sim_game_over(qn_sim *sim) {
    request(sim, QN_CHANGE_TO_GAME_OVER, 0);
}

void qn_sim_go_to_title(qn_sim *sim) {
    request(sim, QN_CHANGE_TO_TITLE, 0);
}

void qn_sim_confirm(qn_sim *sim) {
    request(sim, sim->core.scene == QN_SCENE_TITLE ? QN_CHANGE_TO_PLAY : QN_CHANGE_TO_TITLE, 0);
}

static void enter_scene(qn_sim *sim, qn_scene_id scene) {
    sim->core.scene = scene;
    sim->core.scene_ticks = 0;
    qn_sim_close_screen(sim);
}

void qn_sim_reset_state(qn_sim *sim) {
    const qn_game *game = sim->game;
    if (game->initial_state) {
        memcpy(sim->state, game->initial_state, game->state_size);
    } else {
        const qn_struct type = qn_game_state_struct(game);
        const qn_node state = qn_node_of(&type, memset(sim->state, 0, game->state_size));
        qn_node_reset(&state);
    }
}

void qn_sim_start_run(qn_sim *sim, qn_scene_id scene) {
    qn_sim_reset_state(sim);
    enter_scene(sim, scene);
    qn_sim_forget_visits(sim);
    qn_sim_start_level(sim, &(qn_arrival){0}, &(qn_buffer){0});
}

bool qn_sim_play_level(qn_sim *sim, int32_t number, const qn_arrival *arrival, qn_error *err) {
    const qn_sim_core before = sim->core;
    if (sim->core.scene != QN_SCENE_PLAY) {
        enter_scene(sim, QN_SCENE_PLAY);
    }
    const bool ok = qn_sim_enter_level(sim, number, arrival, err);
    if (!ok) {
        sim->core = before;
    }
    return ok;
}

bool qn_sim_can_leave(const qn_sim *sim) {
    return !(sim->edits_confine && qn_sim_level(sim)->pinned);
}

static bool is_held_back(const qn_sim *sim) {
    return !qn_sim_can_leave(sim) || (qn_sim_level(sim)->pinned && !sim->journey.is_by_door);
}

/* If the new level cannot be made, the player is told why and the run ends. */
static void change_level(qn_sim *sim, int32_t number) {
    const qn_arrival arrival = sim->journey.next;
    if (is_held_back(sim)) {
        qn_sim_notice(sim, "An edited level starts again, so that you can go on trying it");
        number = qn_sim_level(sim)->number;
    }
    if (!qn_sim_play_level(sim, number, &arrival, &sim->notice)) {
        enter_scene(sim, QN_SCENE_GAME_OVER);
    }
}

/* Of a run that starts when `ticks` have finished. It is short, so that a player can read it off
 * and type it. */
static uint64_t next_seed(const qn_sim *sim, int64_t ticks) {
    const bool is_chosen = sim->atlas->fixed_seed || sim->atlas->given;
    return is_chosen ? sim->core.seed : (uint32_t)qn_hash_mix(sim->core.seed, (uint64_t)ticks);
}

static void return_to_title(qn_sim *sim) {
    sim->core.seed = next_seed(sim, sim->core.ticks);
    if (!qn_sim_level(sim)->pinned) {
        qn_sim_fetch_level(sim, qn_sim_first_level(sim), &sim->notice);
    }
    qn_sim_start_run(sim, sim->game->no_title ? QN_SCENE_PLAY : QN_SCENE_TITLE);
}

/* Play is given a second to settle before the next level takes a core from it. */
static void look_ahead(const qn_sim *sim) {
    const qn_sim_core *core = &sim->core;
    if (core->change == QN_CHANGE_TO_TITLE && !qn_sim_level(sim)->pinned) {
        const int64_t black = core->ticks + QN_FADE_TICKS - core->darkness;
        qn_sim_expect_level(sim, next_seed(sim, black), qn_sim_first_level(sim));
    } else if (core->change == QN_CHANGE_LEVEL && !is_held_back(sim) &&
               core->change_number != qn_sim_level(sim)->number) {
        qn_sim_expect_level(sim, core->seed, core->change_number);
    } else if (core->level_ticks == QN_TICKS_PER_SECOND && sim->game->solver.moves) {
        qn_sim_expect_level(sim, core->seed, qn_sim_level(sim)->number + 1);
    }
}

static void make_change(qn_sim *sim, qn_change change, int32_t number) {
    if (change == QN_CHANGE_TO_PLAY) {
        qn_sim_start_run(sim, QN_SCENE_PLAY);
    } else if (change == QN_CHANGE_LEVEL) {
        change_level(sim, number);
    } else if (change == QN_CHANGE_TO_GAME_OVER) {
        enter_scene(sim, QN_SCENE_GAME_OVER);
    } else {
        return_to_title(sim);
    }
}

void qn_sim_advance_fade(qn_sim *sim) {
    qn_sim_core *core = &sim->core;
    qn_change change = core->change;
    core->darkness =
        qn_clamp(core->darkness + (change == QN_CHANGE_NONE ? -1 : 1), 0, QN_FADE_TICKS);
    if (change != QN_CHANGE_NONE && core->darkness == QN_FADE_TICKS && !sim->silent) {
        core->change = QN_CHANGE_NONE;
        make_change(sim, change, core->change_number);
    }
    if (sim->forecast) {
        look_ahead(sim);
    }
}
