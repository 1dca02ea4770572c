/* The maze's world and rules. Layer 0 of the grid is the floor, layers 1 to 3 are the walls, and
 * layer 4 is the ceiling. */
#ifndef MAZE_H
#define MAZE_H

#include "../sheets.h"

#include <quoin/game.h>
#include <quoin/paths.h>
#include <quoin/person.h>

enum { FLOOR_LAYER, FEET_LAYER, EYE_LAYER, LINTEL_LAYER, CEILING_LAYER, LAYER_COUNT };

enum {
    CELL_AIR,
    CELL_WALL,
    CELL_FLOOR,
    CELL_SLIME,
    CELL_CEILING,
    CELL_BARS,
    CELL_DOOR,
    CELL_LOCKED_DOOR, /* Its value is a LOCK_. */
    CELL_TORCH,
    CELL_BONES,
    CELL_KIND_COUNT
};

enum { LOCK_GOLD = 1, LOCK_JADE, LOCK_AZURE, LOCK_END };

enum {
    KIND_PLAYER,
    KIND_COIN,
    KIND_KEY,
    KIND_OIL,
    KIND_LISTENER,
    KIND_WATCHER,
    KIND_LIGHT,
    KIND_OPEN_DOOR,
    KIND_COUNT
};

/* The fields of each kind. A coin has those of a light. */
enum { PLAYER_FACING };
enum { KEY_LOCK };
enum { OIL_SECONDS };
enum { CREATURE_SPEED, CREATURE_RANGE };
enum { LIGHT_COLOR, LIGHT_RANGE, LIGHT_INTENSITY };

enum {
    SET_GENERATOR,
    SET_WIDTH,
    SET_HEIGHT,
    SET_CARVE,
    SET_ROOF,
    SET_LISTENERS,
    SET_WATCHERS,
    SET_WALK_SPEED,
    SET_SPRINT_SPEED,
    SET_JUMP_HEIGHT,
    SET_STEP_LENGTH,
    SET_KICK_SECONDS,
    SET_OIL_SECONDS,
    SET_AMBIENT,
    SET_FOG,
    SET_FOG_DENSITY,
    SET_LANTERN_COLOR,
    SET_LANTERN_RANGE,
    SET_LANTERN_ANGLE,
    SET_LANTERN_SHADOWS,
    SET_TORCH_COLOR,
    SET_TORCH_RANGE,
    SET_WALL_COLOR,
    SET_FLOOR_COLOR,
    SET_CEILING_COLOR,
    SET_BUMPINESS,
    SET_WETNESS,
    SET_FIELD_OF_VIEW,
    SET_HEAD_BOB,
    SET_BOB_HEIGHT,
    SET_BOB_SWAY,
    SET_BOB_CURVE,
    SET_VIEW_KICK,
    SET_KICK_DEGREES,
    SET_KICK_CURVE,
    SETTING_COUNT
};

enum {
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_TURN_LEFT,
    ACTION_TURN_RIGHT,
    ACTION_SPRINT,
    ACTION_JUMP,
    ACTION_LANTERN,
    ACTION_CAMERA,
    ACTION_COUNT
};

enum {
    SOUND_TITLE,
    SOUND_WHISPERS,
    SOUND_CHORD,
    SOUND_CAUGHT,
    SOUND_STEP,
    SOUND_SPLASH,
    SOUND_JUMP,
    SOUND_LAND,
    SOUND_FALL,
    SOUND_HEART,
    SOUND_DOOR,
    SOUND_LOCKED,
    SOUND_KEY,
    SOUND_OIL,
    SOUND_LANTERN,
    SOUND_TORCH,
    SOUND_LISTENER,
    SOUND_SHRIEK,
    SOUND_WATCHER,
    SOUND_STING,
    SOUND_COUNT
};

enum { COMPONENT_CREATURE, COMPONENT_DOOR, COMPONENT_COUNT };
enum { PROGRESS_BEST };
enum { BLOCK_SEEN, BLOCK_COUNT }; /* One bit for each column of the grid. */
enum { SIGHT_RADIUS = 9, CHASE_REACH = 24 };

/* The input's look already holds the player's sensitivity. */
#define RADIANS_PER_LOOK (QN_TAU / QN_LOOK_PER_TURN)

typedef enum { FATE_NONE, FATE_WON, FATE_FELL, FATE_CAUGHT } fate;

typedef enum {
    ADVICE_NONE,
    ADVICE_GOAL,
    ADVICE_LOCKED,
    ADVICE_KEY,
    ADVICE_OIL,
    ADVICE_DARK,
    ADVICE_HEARD,
    ADVICE_WATCHED,
    ADVICE_COUNT
} advice;

typedef struct {
    qn_person player;
    fate fate;
    qn_handle killer;
    uint32_t keys; /* A bit for each LOCK_. */
    int32_t oil;   /* Ticks of light left. */
    int32_t is_lantern_shut;
    int32_t is_third_person;
    float dread;        /* From 0 to 1, as a creature draws near. */
    float heartbeat;    /* From 0 to 1 between beats. */
    qn_cell surveyed;   /* Where the player last looked round from. */
    qn_cell near_torch; /* The nearest one seen from there. */
    advice advice;
    int32_t advised_at; /* A level tick. */
} maze_state;

typedef enum { MOOD_RESTING, MOOD_PROWLING, MOOD_HUNTING } mood;

typedef struct {
    mood mood;
    int32_t wait;    /* Ticks before it moves again. */
    qn_cell goal;    /* Where a listener is going. */
    float heading;   /* Radians: the way that it faces. */
    float travelled; /* In cells. A watcher counts only since it was last seen. */
    int32_t pose;    /* Of a watcher: a WATCHER_. */
} creature;

enum { WATCHER_WEEPING, WATCHER_STARING, WATCHER_REACHING };

/* An open door: its leaves swing along `swing`, which is a unit step. */
typedef struct {
    qn_vec2 swing;
} open_door;

extern const qn_game maze_game;
extern const qn_cell_kind maze_cells[CELL_KIND_COUNT];
extern const qn_entity_kind maze_entities[KIND_COUNT];
extern const qn_field maze_settings[SETTING_COUNT];

static inline bool maze_is_solid(const qn_grid *grid, qn_cell column, int32_t layer) {
    return maze_cells[qn_grid_kind(grid, qn_cell_at(column.x, column.y, layer))].flags &
           QN_CELL_SOLID;
}

static inline bool maze_is_door(int32_t kind) {
    return kind == CELL_DOOR || kind == CELL_LOCKED_DOOR;
}

static inline int32_t maze_lock_of(qn_tile locked_door) {
    return qn_clamp(qn_tile_value(locked_door), LOCK_GOLD, LOCK_END - 1);
}

/* The cell in which something at `point` has its feet. */
static inline qn_cell maze_column(qn_vec3 point) {
    return qn_cell_at(qn_floor(point.x), qn_floor(point.y), FEET_LAYER);
}

static inline bool maze_is_dead(const maze_state *maze) {
    return maze->fate == FATE_CAUGHT || maze->fate == FATE_FELL;
}

static inline bool maze_is_find(const qn_entity *entity) {
    return entity->kind == KIND_COIN || entity->kind == KIND_KEY || entity->kind == KIND_OIL;
}

static inline bool maze_is_creature(const qn_entity *entity) {
    return entity->kind == KIND_LISTENER || entity->kind == KIND_WATCHER;
}

static inline creature *maze_creature(const qn_sim *sim, const qn_entity *entity) {
    return qn_entity_component(qn_sim_entities(sim), entity, COMPONENT_CREATURE);
}

/* generate.c */
/* The qn_dungeon_style whose turn it is. */
int32_t maze_style_of(const qn_level *level);
bool maze_generate(qn_level *level, qn_rng *rng, qn_error *err);

/* saved.c */
enum { MAZE_FIELDS = 13 };
extern const qn_field maze_fields[MAZE_FIELDS];
extern const qn_component maze_components[COMPONENT_COUNT];
extern const qn_struct maze_blocks[BLOCK_COUNT];
void maze_save_line(const void *state, const qn_sim *sim, qn_buffer *line);
bool maze_check(const void *state, const qn_sim *sim, qn_error *err);

/* ease.c */
bool maze_ease(qn_level *level);

/* rules.c */
void maze_start(void *state, qn_sim *sim);
void maze_spawn(void *state, qn_sim *sim, qn_entity *entity);
void maze_edited(void *state, qn_sim *sim, const qn_level *before);
void maze_tick(void *state, qn_sim *sim);
void maze_idle(void *state, qn_sim *sim);
void maze_advise(maze_state *maze, const qn_sim *sim, advice what);
bool maze_lantern_is_lit(const maze_state *maze);
/* The ticks of light that it holds. */
int32_t maze_full_lantern(const qn_sim *sim);

/* player.c */
qn_person_desc maze_body(const qn_settings *settings);
/* Returns whether the player made a noise that carries. */
bool maze_move_player(maze_state *maze, qn_sim *sim);
/* Plays a sound as the player hears it from `source`. */
void maze_sound_at(const maze_state *maze, qn_sim *sim, qn_sound_event event, qn_vec3 source,
                   float range);

/* doors.c */
/* Which way one passes through the door or window at `cell`: along +x or +y. */
qn_vec2 maze_passage(const qn_grid *grid, qn_cell cell);
void maze_use_doors(maze_state *maze, qn_sim *sim);
/* Turns the locked doors whose keys the player holds into plain ones. */
void maze_release_locks(const maze_state *maze, qn_sim *sim);

/* creatures.c */
/* Returns the creature that has caught the player, if one has. */
const qn_entity *maze_move_creatures(maze_state *maze, qn_sim *sim, bool is_noisy);

/* survey.c */
bool maze_blocks_sight(const qn_grid *grid, qn_cell column);
/* Marks what the player can see from where they stand. */
void maze_survey(maze_state *maze, qn_sim *sim);
bool maze_was_seen(const qn_sim *sim, qn_cell column);

/* routes.c: the cache of path tables. */
typedef struct {
    qn_paths *ground; /* Where creatures can go. */
    qn_flow *to_player;
    qn_paths *guide; /* Where the player can go, for the solver. */
    qn_flow *to_coin, *to_key;
} maze_routes;

void *maze_routes_create(const qn_sim *sim, qn_error *err);
void maze_routes_destroy(void *cache);
/* Each brings its half of the cache up to date. */
maze_routes *maze_chase_routes(const qn_sim *sim);
maze_routes *maze_guide_routes(const qn_sim *sim);

/* hints.c and bound.c: what the solver is told. */
int32_t maze_moves(const void *state, const qn_sim *sim, qn_move *out);
bool maze_steer(const void *state, const qn_sim *sim, const qn_move *move, int32_t elapsed,
                qn_input *input);
float maze_distance(const void *state, const qn_sim *sim);
uint64_t maze_key(const void *state, const qn_sim *sim);
bool maze_cannot_win(const void *state, const qn_sim *sim);

#endif
