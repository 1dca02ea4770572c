/* Windrose, the tower game: its kinds, its state and the parts of its rules.
 * game.c declares the tables that these numbers index. Lengths are in cells, and z is up. */
#ifndef TOWER_H
#define TOWER_H

#include <quoin/game.h>
#include <quoin/projection.h>
#include <quoin/timing.h>

extern const qn_game tower_game;

typedef enum {
    BLOCK_AIR,
    /* Platforms. */
    BLOCK_EARTH,
    BLOCK_STONE,
    BLOCK_DECK,
    BLOCK_ROOF,
    BLOCK_SLATE,
    BLOCK_LEAVES,
    BLOCK_BLOSSOM,
    BLOCK_AMBER,
    BLOCK_BARK,
    /* Scenery. */
    BLOCK_PLASTER,
    BLOCK_WINDOW,
    BLOCK_BRICK,
    BLOCK_LANCET,
    /* Solids. */
    BLOCK_ROCK,
    BLOCK_PAINTED,
    /* Things to climb. */
    BLOCK_LADDER,
    BLOCK_VINE,
    /* Decoration. */
    BLOCK_TRUNK,
    BLOCK_PILLAR,
    BLOCK_ARCH,
    BLOCK_FENCE,
    BLOCK_FLOWERS,
    BLOCK_BUSH,
    BLOCK_LAMP,
    BLOCK_PENNANT,
    BLOCK_BANNER,
    BLOCK_WATER,
    BLOCK_KINDS
} tower_block;

typedef enum {
    THING_HERO,
    THING_GATE,
    THING_SHARD,
    THING_DOOR,
    THING_LIFT,
    THING_SIGN
} tower_thing;

enum { DOOR_PAIR, DOOR_SIDE };
enum { LIFT_EAST, LIFT_NORTH, LIFT_UP, LIFT_SECONDS };
enum { SIGN_LESSON };

typedef enum {
    LESSON_WALK,
    LESSON_JUMP,
    LESSON_SHARDS,
    LESSON_TURN,
    LESSON_BRIDGE,
    LESSON_HIDDEN,
    LESSON_CLIMB,
    LESSON_VINES,
    LESSON_DOOR,
    LESSON_LIFT,
    LESSON_ROCK,
    LESSON_SURVEY,
    LESSON_DROP,
} tower_lesson;

enum { TOWER_NAME, TOWER_STOREYS, TOWER_TURNING, TOWER_SKY };
enum { SKY_ANY, SKY_MORNING, SKY_NOON, SKY_SUNSET, SKY_NIGHT, SKY_COUNT };
enum { TOWER_CLEARED }; /* The saved progress: how many designed levels are finished. */

typedef enum {
    DO_LEFT,
    DO_RIGHT,
    DO_UP,
    DO_DOWN,
    DO_JUMP,
    DO_TURN_LEFT,
    DO_TURN_RIGHT,
    DO_SURVEY,
    DO_MAP,
} tower_action;

typedef enum {
    HEAR_JUMP,
    HEAR_LAND,
    HEAR_STEP,
    HEAR_TURN,
    HEAR_SHARD,
    HEAR_OPEN,
    HEAR_DOOR,
    HEAR_FALL,
    HEAR_WIN,
    HEAR_DAY_MUSIC,
    HEAR_NIGHT_MUSIC,
} tower_sound;

typedef enum { SHOW_DUST, SHOW_SPARKS, SHOW_BURST } tower_effect;

typedef enum {
    MODE_PLAYING,
    MODE_TURNING,
    MODE_LEAVING,  /* Through a door, or by a fall: the picture fades to cloud... */
    MODE_ARRIVING, /* ...and clears at the destination. */
    MODE_MAP,
    MODE_WON,
} tower_mode;

enum {
    DESIGNED_LEVELS = 9,
    TURN_TICKS = 32,
    PASSAGE_TICKS = 14, /* To leave, and as long again to arrive. */
    WON_TICKS = 160,
    LIFT_SIDE = 2,
    LONGEST_TRACK = 32, /* Along each axis. */
};

/* A place to arrive at. */
typedef struct {
    qn_cell cell;
    int32_t view;
} tower_spot;

typedef struct {
    qn_figure hero;
    qn_machine mode;
    int32_t clock;   /* Ticks of play, which move the lifts. */
    int32_t shards;  /* Still to find. */
    int32_t turns;   /* Made in this level. */
    int32_t swing;   /* The turn under way: 1 right or -1 left. */
    int32_t queued;  /* One asked for while play was frozen, or 0. */
    int32_t choice;  /* The level under the map's cursor. */
    qn_vec3 pivot;   /* Where the feet were when the turn began. */
    tower_spot safe; /* The last firm ground. */
    tower_spot destination;

    /* For the camera, in the view's coordinates, now and a tick ago. */
    qn_vec2 last_feet;
    qn_vec2 lag, last_lag;     /* From the feet to the middle of the picture. */
    float survey, last_survey; /* From 0, close, to 1, drawn back. */
} tower_state;

extern const qn_runner_tuning tower_tuning;
extern const char *const tower_level_names[DESIGNED_LEVELS];

/* world.c */

void *tower_cache_create(const qn_sim *sim, qn_error *err);
void tower_cache_destroy(void *cache);
const qn_projection *tower_projection(const qn_sim *sim);
/* Whether no block stands between the world's `cell` and the camera of `view`. */
bool tower_shows(const qn_sim *sim, qn_quarter view, qn_cell cell);
/* What the hero moves through in this tick. It is good until the next call. */
qn_figure_world tower_world_of(const qn_sim *sim);
/* The box of a lift's deck, `share` of the way along its track, and ticks for a round trip. */
qn_box tower_lift_box(const qn_sim *sim, const qn_entity *lift, float share);
int32_t tower_lift_period(const qn_sim *sim, const qn_entity *lift);
/* All that the deck passes through. */
qn_box tower_lift_track(const qn_sim *sim, const qn_entity *lift);
/* The deck at a time on the game's clock. */
qn_box tower_lift_at(const qn_sim *sim, const qn_entity *lift, float clock);
/* The next door of the same pair, or NULL. */
const qn_entity *tower_other_door(const qn_sim *sim, const qn_entity *door);
/* A door that faces the camera and that the hero stands at, or NULL. */
const qn_entity *tower_door_at_hand(const tower_state *game, const qn_sim *sim,
                                    const qn_figure_world *world);
bool tower_is_designed(const qn_sim *sim);
/* Whether the map can be opened: not in a seeded run, whose levels are all generated. */
bool tower_has_map(const qn_sim *sim);
/* The level's sky, never SKY_ANY. */
int32_t tower_sky_of(const qn_level *level);
/* The colour of a painted block: a cube of 6x6x6 colours from value 1, then 39 greys. */
uint32_t tower_paint_rgb(int32_t value);

/* rules.c */
int32_t tower_count_shards(const qn_sim *sim);
void tower_start(void *state, qn_sim *sim);
void tower_spawn(void *state, qn_sim *sim, qn_entity *entity);
void tower_tick(void *state, qn_sim *sim);
void tower_idle(void *state, qn_sim *sim);
void tower_edited(void *state, qn_sim *sim, const qn_level *before);

/* generate.c */
/* Which generated tower a level is, from 1. They follow the designed levels, or a seed. */
int32_t tower_ordinal(const qn_level *level);
bool tower_generate(qn_level *level, qn_rng *rng, qn_error *err);
bool tower_ease(qn_level *level);

/* moves.c, bound.c and vault.c: the solver's hints. */
int32_t tower_moves(const void *state, const qn_sim *sim, qn_move *out);
bool tower_steer(const void *state, const qn_sim *sim, const qn_move *move, int32_t elapsed,
                 qn_input *input);
float tower_distance(const void *state, const qn_sim *sim);
uint64_t tower_key(const void *state, const qn_sim *sim);
bool tower_cannot_win(const void *state, const qn_sim *sim);
/* Whether `cell` is in a block or a closed room, where the hero can never be. */
bool tower_is_vault(const qn_sim *sim, qn_cell cell);

#endif
