/* quoin/sim.h: a running simulation, as a game's rules and its drawing see it.
 * Everything that a tick may change lives here, in memory that the engine copies and hashes. */
#ifndef QUOIN_SIM_H
#define QUOIN_SIM_H

#include <quoin/entity.h>
#include <quoin/input.h>
#include <quoin/level.h>
#include <quoin/random.h>

QN_BEGIN_DECLS

typedef struct qn_sim qn_sim;
typedef struct qn_game qn_game;

enum {
    QN_MAX_PROGRESS = 1024, /* Whole numbers, or four times as many bytes. */
    QN_FADE_TICKS = 20,     /* To black, and as long again back. */
    QN_KEYFRAME_TICKS = 30, /* Between the states that rewinding starts from. */
};

/* ---- The world ---- */

const qn_game *qn_sim_game(const qn_sim *sim);
/* The game's own state, which its callbacks are also handed. */
const void *qn_sim_state(const qn_sim *sim);
/* The level as it was made or edited, which play never changes, and its settings. */
const qn_level *qn_sim_level(const qn_sim *sim);
const qn_settings *qn_sim_settings(const qn_sim *sim);
/* One of the game's `designed_levels`, from 1, for a menu to show. NULL if there is no such level,
 * as in a run with a fixed seed. */
const qn_level *qn_sim_designed_level(const qn_sim *sim, int32_t number);
/* A hash of all that the level's file holds, but its art and its entities' ids. */
uint64_t qn_sim_level_hash(const qn_sim *sim);
/* The grid as play has left it. */
const qn_grid *qn_sim_grid(const qn_sim *sim);
qn_grid *qn_sim_grid_mut(qn_sim *sim);
/* The same for any of the game's `layers`. One that was never written to reads as empty. */
const qn_grid *qn_sim_layer(const qn_sim *sim, int32_t index);
qn_grid *qn_sim_layer_mut(qn_sim *sim, int32_t index);
/* The QN_CELL_ flags of a cell of the main grid. */
uint32_t qn_sim_cell_flags(const qn_sim *sim, qn_cell cell);
const qn_entities *qn_sim_entities(const qn_sim *sim);
qn_entities *qn_sim_entities_mut(qn_sim *sim);
/* The way that `entity` was turned in the level, as an angle from +x toward +y. Unturned, it faces
 * +x in a 2D game, and in 3D -y, as a model does. */
float qn_sim_facing(const qn_sim *sim, const qn_entity *entity);
/* Field `index` of the placement that `entity` came from, or else its kind's initial value. */
float qn_sim_field(const qn_sim *sim, const qn_entity *entity, int32_t index);
/* The same for a field that is text, a level or an asset. */
const char *qn_sim_field_text(const qn_sim *sim, const qn_entity *entity, int32_t index);
/* The entity that such a field refers to, or NULL if there is none or it is gone. */
qn_entity *qn_sim_field_entity(const qn_sim *sim, const qn_entity *entity, int32_t index);
/* All its fields, as the struct that its kind describes with QN_FIELD. */
const void *qn_sim_fields(const qn_sim *sim, const qn_entity *entity);
/* The living entity that came from the placement with this id, or NULL. */
qn_entity *qn_sim_placed(const qn_sim *sim, uint32_t id);
/* Seeded afresh from the level whenever it starts. */
qn_rng *qn_sim_rng(qn_sim *sim);

/* Blocks hold pointer-free state whose size depends on the level, such as 10,000 cars. Each is
 * empty when a level starts. Resizing keeps the contents, zeroes what it adds and may move it. */
void *qn_sim_block_resize(qn_sim *sim, int32_t slot, size_t bytes);
const void *qn_sim_block(const qn_sim *sim, int32_t slot);
void *qn_sim_block_mut(qn_sim *sim, int32_t slot);
size_t qn_sim_block_size(const qn_sim *sim, int32_t slot);

/* What the game's `cache.create` made for this simulation. */
void *qn_sim_cache(const qn_sim *sim);
/* What the game's `cache.read_content` had gathered by this tick, and a hash that shows when it
 * changes. Good until the next tick. */
const char *qn_sim_content(const qn_sim *sim, uint64_t *hash);
/* The folder that holds the game's assets. */
const char *qn_sim_asset_folder(const qn_sim *sim);

/* ---- Time and input ---- */

/* Ticks finished since the simulation was made, since the level started and in this scene. Rules
 * go by the level's, so that a level plays the same as when it was proved. */
int64_t qn_sim_ticks(const qn_sim *sim);
int32_t qn_sim_level_ticks(const qn_sim *sim);
int32_t qn_sim_scene_ticks(const qn_sim *sim);

const qn_input *qn_sim_input(const qn_sim *sim);
bool qn_held(const qn_sim *sim, int32_t action);
/* Whether it went down, or came up, in this tick. */
bool qn_pressed(const qn_sim *sim, int32_t action);
bool qn_released(const qn_sim *sim, int32_t action);
/* -1, 0 or 1 from a pair of opposed actions. */
int32_t qn_held_axis(const qn_sim *sim, int32_t negative, int32_t positive);

/* ---- Scenes and levels ---- */

/* Confirm leads from the title to play, and from game over to the title. Pausing stops the ticks,
 * so the simulation never sees it. */
typedef enum { QN_SCENE_TITLE, QN_SCENE_PLAY, QN_SCENE_GAME_OVER } qn_scene_id;

qn_scene_id qn_sim_scene(const qn_sim *sim);
/* How far the picture has faded to black, 0 to 1. */
float qn_sim_fade(const qn_sim *sim);

/* Count a win or a death, and nothing more. The solver seeks the first and avoids the second. */
void qn_sim_win(qn_sim *sim);
void qn_sim_die(qn_sim *sim);
int32_t qn_sim_wins(const qn_sim *sim);
int32_t qn_sim_deaths(const qn_sim *sim);

/* Each fades out while ticks go on, makes the change and fades in; calls made during the fade out
 * are ignored. The game's state outlives a change of level, and is reset for each new run. */
void qn_sim_go_to_level(qn_sim *sim, int32_t number);
/* `place` is "ROOM" or "ROOM/ARRIVAL": the name of a designed level, and of the entity in it at
 * which those that travel come in. If there is no such place, the player is shown a notice. */
void qn_sim_go_to(qn_sim *sim, const char *place);
/* If the entity's centre has left the level for a room that adjoins it, goes there and returns
 * true. Those that travel come in where it crossed. */
bool qn_sim_go_beyond(qn_sim *sim, const qn_entity *entity);
/* A level that is being edited starts again instead. */
void qn_sim_next_level(qn_sim *sim);
void qn_sim_restart_level(qn_sim *sim);
void qn_sim_game_over(qn_sim *sim);
void qn_sim_go_to_title(qn_sim *sim);
/* False only in an edited level in a replay of version 1, which no door led out of. */
bool qn_sim_can_leave(const qn_sim *sim);

/* The game's `progress` values, which outlive runs and are saved for the player. */
int32_t qn_sim_progress(const qn_sim *sim, int32_t index);
void qn_sim_set_progress(qn_sim *sim, int32_t index, int32_t value);
/* All of them, as the struct that `progress` describes with QN_FIELD. */
const void *qn_sim_progress_struct(const qn_sim *sim);
void *qn_sim_progress_mut(qn_sim *sim);

/* Each asks for the player's saved game in `slot`, from 1, to be written or loaded when this tick
 * is over. A failure is shown to the player, and play goes on. */
void qn_sim_ask_save(qn_sim *sim, int32_t slot);
void qn_sim_ask_load(qn_sim *sim, int32_t slot);

/* ---- Sound and effects: what a tick gives out, and never reads back ---- */

typedef struct {
    int32_t sound; /* Index into the game's sounds. */
    /* Zero plays it once. Any other key holds a loop: it starts when the key is first given,
     * follows the fields below, and fades out after a tick that does not give it. */
    uint32_t key;
    float volume;     /* Default 1, as recorded. Pass one that may come to 0 through qn_nonzero. */
    float pitch;      /* Speed of playing. Default 1. */
    float pan;        /* From -1, left, to 1, right. */
    float fade;       /* Seconds that a loop takes to come and go. Default its bus's. */
    uint32_t players; /* A bit for each player who hears it. Default all. */
} qn_sound_event;

/* Like effects, sounds are dropped by a silent simulation. */
void qn_sim_sound(qn_sim *sim, qn_sound_event event);
/* Plays a sound once, or holds it as a loop for this tick, at full volume. Music that two scenes
 * or levels both hold plays on unbroken. */
void qn_sim_play(qn_sim *sim, int32_t sound);
void qn_sim_loop(qn_sim *sim, int32_t sound);
/* Scales the volume and sets the pan of `event` for a source at `source`, heard from `ear` whose
 * right-hand side is the unit vector `right`. It falls silent at `range` cells. */
qn_sound_event qn_sound_placed(qn_sound_event event, qn_vec3 source, qn_vec3 ear, qn_vec3 right,
                               float range);

/* Something for the game's `animate` to show, such as a puff of dust. All fields are the game's. */
typedef struct {
    int32_t kind;
    qn_vec3 at, direction;
    float amount;
} qn_effect;

void qn_sim_effect(qn_sim *sim, qn_effect effect);
/* Shows one line to the player, such as a script's error. */
void qn_sim_notice(qn_sim *sim, const char *format, ...) QN_PRINTF(2, 3);

/* What the last tick gave out. The notice is NULL if there was none. */
const qn_effect *qn_sim_effects(const qn_sim *sim, int32_t *count);
const char *qn_sim_last_notice(const qn_sim *sim);

/* ---- Running one by hand, as tests and tools do ---- */

/* Pointers are read only during the call. */
typedef struct {
    const char *asset_folder; /* Needed by games with designed levels or scripts. */
    uint64_t seed;
    /* The player chose the seed: every run uses it, and levels are generated, not designed. */
    bool fixed_seed;
    bool skip_title;
    const qn_level *level;       /* The first level. Default designed or generated. */
    const qn_settings *settings; /* Default the level's, or else the table's. */
    const int32_t *progress;     /* As the game describes it. Default its table's. */
    const char *content;         /* For qn_sim_content. Default read from the files. */
    const qn_buffer *saved;      /* Private: a saved game, in place of a first level. */
} qn_sim_desc;

/* Returns NULL if the tables are wrong or the first level cannot be made. */
qn_sim *qn_sim_create(const qn_game *game, const qn_sim_desc *desc, qn_error *err);
void qn_sim_destroy(qn_sim *sim);
void qn_sim_tick(qn_sim *sim, qn_input input);
/* The state, for a test to arrange. */
void *qn_sim_state_mut(qn_sim *sim);
uint64_t qn_sim_hash(const qn_sim *sim);

typedef struct qn_snapshot qn_snapshot;

/* Saves the whole state. `reuse`, if not NULL, is overwritten and returned. */
qn_snapshot *qn_sim_save(const qn_sim *sim, qn_snapshot *reuse);
void qn_sim_restore(qn_sim *sim, const qn_snapshot *snapshot);
void qn_snapshot_destroy(qn_snapshot *snapshot);

QN_END_DECLS
#endif
