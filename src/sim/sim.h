/* The inside of qn_sim, shared by the files of src/sim. */
#ifndef QUOIN_SIM_SIM_H
#define QUOIN_SIM_SIM_H

#include "sim/atlas.h"
#include "sim/driving.h"
#include "sim/forecast.h"
#include "sim/parts.h"
#include "world/chunks.h"
#include "world/entities.h"

#include <quoin/file.h>
#include <quoin/game.h>

/* What happens when the fade reaches black. */
typedef enum {
    QN_CHANGE_NONE,
    QN_CHANGE_TO_PLAY,
    QN_CHANGE_LEVEL,
    QN_CHANGE_TO_GAME_OVER,
    QN_CHANGE_TO_TITLE,
} qn_change;

/* The engine's own part of the state. It is hashed as bytes, so it has no padding. */
typedef struct {
    int64_t ticks;
    uint64_t seed; /* Of this run. */
    qn_rng rng;
    qn_input input; /* Anyone's. */
    uint32_t held_before;
    int32_t level_ticks, scene_ticks;
    qn_scene_id scene;
    int32_t wins, deaths;
    qn_change change;
    int32_t change_number; /* The level that QN_CHANGE_LEVEL goes to. */
    int32_t darkness;      /* 0 to QN_FADE_TICKS. */
    int16_t turn_ticks;    /* Left of the turn that qn_sim_turn last gave. */
    int16_t turn_direction;
    /* Only as much of it as the game has counts: see `core_bytes`. */
    int32_t progress[QN_MAX_PROGRESS];
} qn_sim_core;

/* The players. With player 0 alone, the core says it all, and this is left out of the hash. */
typedef struct {
    uint32_t present; /* A bit for each. */
    uint32_t held_before[QN_MAX_PLAYERS];
    qn_input inputs[QN_MAX_PLAYERS];
} qn_party;

enum { QN_ALONE = 1 }; /* As `present`. */

/* Where the entities that travel come into a room. Zero is where the room has their kind. */
typedef struct {
    qn_string name; /* Of a placement. */
    uint32_t is_placed;
    qn_vec3 at; /* Their centre, if `is_placed`. */
} qn_arrival;

/* This is state, but it is not hashed: all that it does shows once the fade is over. */
typedef struct {
    qn_arrival entry;    /* Into the level being played. */
    qn_arrival next;     /* Into the one that QN_CHANGE_LEVEL goes to. */
    uint32_t is_by_door; /* That change leads on even from a pinned level. */
    qn_string screen;    /* The name of the game's own that is open. These two are hashed. */
    int32_t screen_ticks;
} qn_journey;

/* What the player has chosen or typed for the next tick. */
typedef struct {
    int32_t choice, player;
    char text[QN_MAX_TYPED];
} qn_answer;

struct qn_sim {
    const qn_game *game;
    qn_path asset_folder;
    bool silent;
    bool edits_confine;    /* As in replays of version 1, no door leads out of an edited level. */
    qn_forecast *forecast; /* NULL unless a stalled tick would be seen. */
    qn_struct progress;    /* From qn_progress_struct. */
    size_t core_bytes;
    qn_placement *unplaced; /* For each kind, the fields of an entity that no level placed. */
    void *cache;
    char *content; /* See qn_sim_content. */
    uint64_t content_hash;

    /* The state. */
    qn_sim_core core;
    qn_party party;
    qn_journey journey;
    qn_atlas *atlas;
    qn_frozen_level *level;
    qn_grid grid;
    qn_grid *layers; /* As in a level. NULL in a game that names no layers. */
    qn_entities entities;
    void *state;
    qn_buffer blocks[QN_MAX_BLOCKS];

    /* What the last tick gave out. */
    QN_ARRAY(qn_sound_event) sounds;
    QN_ARRAY(qn_effect) effects;
    qn_error notice;
    qn_save_request save_request;
    qn_menu_item menu_request;

    qn_answer answer;
    int32_t reading; /* The player whose input the rules see, or QN_ANYONE. */
    /* If not NULL, what qn_sim_settings gives: online, drawing sees this player's own. */
    const qn_settings *shown_settings;
};

/* A simulation that holds no level yet, nor a cache: it can be given a state, but
 * cannot play it. */
qn_sim *qn_sim_allocate(const qn_game *game, const char *asset_folder);

/* The default key of the solver: a hash of the state without its clocks. */
uint64_t qn_sim_key(const qn_sim *sim);
void qn_sim_invalidate_cache(qn_sim *sim);

/* Copies `text`, or reads the game's files if it is NULL. */
void qn_sim_set_content(qn_sim *sim, const char *text);

/* ---- snapshot.c ---- */

/* An empty snapshot for qn_sim_save to reuse, with room for a state of `bytes`. */
qn_snapshot *qn_snapshot_create(size_t bytes);
/* What a snapshot copies, which leaves out the grid and the level: those it shares. */
size_t qn_snapshot_bytes(const qn_snapshot *snapshot);
size_t qn_sim_state_bytes(const qn_sim *sim);

/* ---- players.c ---- */

static inline int32_t qn_most_players(const qn_game *game) {
    return game->players.most > 1 ? game->players.most : 1;
}

/* Gives the tick that is about to run its input. */
void qn_sim_take_inputs(qn_sim *sim, const qn_inputs *inputs);

/* ---- screens.c ---- */

static inline void qn_sim_drop_answer(qn_sim *sim) {
    sim->answer.choice = sim->answer.player = 0;
    sim->answer.text[0] = '\0';
}

bool qn_screens_check(const qn_game *game, qn_error *err);
/* Runs the tick of the screen that is open. False if there is none. */
bool qn_sim_tick_screen(qn_sim *sim);

/* ---- flow.c ---- */

void qn_sim_reset_state(qn_sim *sim);
/* As qn_sim_enter_level, from any scene. */
bool qn_sim_play_level(qn_sim *sim, int32_t number, const qn_arrival *arrival, qn_error *err);
/* Resets the game's state and starts the level that the simulation holds, in `scene`. */
void qn_sim_start_run(qn_sim *sim, qn_scene_id scene);
/* Moves the fade on, and makes the change that it hides. */
void qn_sim_advance_fade(qn_sim *sim);
void qn_sim_confirm(qn_sim *sim);

/* ---- rooms.c ---- */

int32_t qn_sim_first_level(const qn_sim *sim);
/* Makes the simulation hold level `number`, without starting it. */
bool qn_sim_fetch_level(qn_sim *sim, int32_t number, qn_error *err);
/* Says that it may soon be fetched, in a run with this seed. */
void qn_sim_expect_level(const qn_sim *sim, uint64_t seed, int32_t number);
/* Puts a level that is not the one being played in the atlas, if it has been edited. */
void qn_sim_keep_edits(qn_sim *sim, qn_frozen_level *level);
/* Puts the cells and entities in the atlas, as what `level` was left with. */
void qn_sim_keep_visit(qn_sim *sim, qn_frozen_level *level);
void qn_sim_forget_visits(qn_sim *sim);
/* Leaves the level for another, or for itself, with the entities that travel. */
bool qn_sim_enter_level(qn_sim *sim, int32_t number, const qn_arrival *arrival, qn_error *err);
/* Reads what qn_sim_go_to takes. */
bool qn_sim_find_way(const qn_sim *sim, const char *place, int32_t *number, qn_arrival *arrival,
                     qn_error *err);
/* The number of the adjoining room that the entity has crossed into, or 0. */
int32_t qn_sim_find_beyond(const qn_sim *sim, const qn_entity *entity, qn_arrival *arrival);

/* ---- travellers.c ---- */

/* Takes them out of the entity pool, as its slots end to end, and puts such slots back. */
qn_buffer qn_sim_take_travellers(qn_sim *sim);
void qn_sim_admit_travellers(qn_sim *sim, const qn_buffer *slots);
/* Moves them to the journey's entry, after making any that the game requires and has not got. */
void qn_sim_place_travellers(qn_sim *sim, bool any_came);

/* ---- populate.c ---- */

/* Gives the world the cells of the level that the simulation holds, and no entities. */
void qn_sim_lay_out(qn_sim *sim);
/* Builds the world from the level that the simulation holds, or from what that remembers. */
void qn_sim_start_level(qn_sim *sim, const qn_arrival *arrival, const qn_buffer *travellers);
/* Makes `edited` the level, and carries its differences into the world, or if its size differs
 * starts it afresh with the game's state as it is. */
void qn_sim_revise(qn_sim *sim, const qn_level *edited);

#endif
