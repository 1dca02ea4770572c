/* Foxglove, the platformer: its kinds, its state and the parts of its rules.
 * game.c declares the tables that these numbers index. Lengths are in cells. */
#ifndef PLATFORMER_H
#define PLATFORMER_H

#include "../frames.h"

#include <quoin/game.h>
#include <quoin/runner.h>
#include <quoin/timing.h>

extern const qn_game platformer_game;

typedef enum {
    CELL_AIR,
    CELL_GROUND,
    CELL_BLOCK,
    CELL_SPENT_BLOCK,
    CELL_PLANK,
    CELL_LADDER,
    CELL_ROPE,
    CELL_SPIKES,
    CELL_BUSH,
    CELL_SIGN,
    /* Slopes are named as one meets them going right. A gentle one takes two cells. */
    CELL_UP,
    CELL_DOWN,
    CELL_UP_LOW,
    CELL_UP_HIGH,
    CELL_DOWN_HIGH,
    CELL_DOWN_LOW,
    /* These two take their shapes from the tiles of a map. */
    CELL_SHAPED_GROUND,
    CELL_SHAPED_PLANK,
} platformer_cell;

static inline bool platformer_is_slope(int32_t kind) {
    return kind >= CELL_UP && kind <= CELL_DOWN_LOW;
}

/* Ground of any shape. */
static inline bool platformer_is_earth(int32_t kind) {
    return kind == CELL_GROUND || kind == CELL_SHAPED_GROUND || platformer_is_slope(kind);
}

typedef enum {
    KIND_HERO,
    KIND_FLAG,
    KIND_SNAIL,
    KIND_GEM,
    KIND_STAR,
    KIND_KEY,
    KIND_LOCK,
    KIND_LIFT,
    KIND_PRIZE, /* A gem rising out of a block. */
} platformer_kind;

enum { TAG_TOUCHABLE = 1 };
enum { PART_SNAIL, PART_LIFT, PART_COLOR, PART_RISE, PART_COUNT };

/* The fields of a key or a lock, and of a lift. */
enum { FIELD_COLOR };
enum { FIELD_WIDTH, FIELD_RIGHT, FIELD_UP, FIELD_SECONDS };
enum { WIDEST_LIFT = 16 }; /* Cells. */

enum {
    SETTING_ENDLESS,
    SETTING_LENGTH,
    SETTING_CHASMS,
    SETTING_PILLARS,
    SETTING_HILLS,
    SETTING_BUSHES,
    SETTING_BLOCKS,
    SETTING_FEATURES,
    SETTING_SNAILS,
    SETTING_LIVES,
    SETTING_GROUND,
    SETTING_TOPPER,
    SETTING_BACKGROUND,
};

enum { ACTION_LEFT, ACTION_RIGHT, ACTION_UP, ACTION_DOWN, ACTION_JUMP };
enum { PROGRESS_BEST_SCORE };

typedef enum {
    SOUND_JUMP,
    SOUND_LAND,
    SOUND_STEP,
    SOUND_CLIMB,
    SOUND_CROUCH,
    SOUND_SKID,
    SOUND_BUMP,
    SOUND_STOMP,
    SOUND_ALERT,
    SOUND_LOCKED,
    SOUND_REVEAL,
    SOUND_GEM,
    SOUND_KEY,
    SOUND_UNLOCK,
    SOUND_STAR,
    SOUND_START,
    SOUND_DIE,
    SOUND_WIN,
    MUSIC_TITLE,
    MUSIC_DAY,
    MUSIC_DUSK,
    MUSIC_STAR,
} platformer_sound;

/* What the rules ask to be shown. `amount` is in brackets. */
typedef enum {
    EFFECT_STEP,
    EFFECT_JUMP,
    EFFECT_LAND, /* (The speed.) */
    EFFECT_BUMP,
    EFFECT_SPARKLE,
    EFFECT_SCORE, /* (The points.) */
    EFFECT_SHELL,
    EFFECT_CONFETTI,
    EFFECT_HURT,
    EFFECT_LOCKED,
    EFFECT_SCROLL, /* (The cells by which the world moved to the right.) */
} platformer_effect;

enum {
    GEM_SCORE = 100,
    SNAIL_SCORE = 100,
    KEY_SCORE = 200,
    FLAG_SCORE = 500,
    GEM_ODDS = 5, /* One block in this many holds a gem. */
    STAR_TICKS = 9 * QN_TICKS_PER_SECOND,
    DYING_TICKS = 85,
    POLE_CELLS = 3,
    LEVEL_ROWS = 18,
    STRETCH_COLUMNS = 64, /* Of each piece of an endless level. */
};

typedef enum { SNAIL_IDLE, SNAIL_WANDER, SNAIL_CHASE } snail_mood;

typedef struct {
    qn_machine mood;
    qn_timer patience; /* Until it tires of idling or wandering. */
    int32_t facing;
} snail_part;

typedef struct {
    qn_vec3 home, travel;
    int32_t period; /* Ticks for a trip there and back. */
} lift_part;

typedef struct {
    int32_t color;
} color_part;

typedef struct {
    qn_tween height;
} rise_part;

typedef struct {
    qn_camera2 now, before; /* In pixels: after this tick, and after the last. */
    float level;            /* The row that it rests on, which is the last one stood on. */
} platformer_camera;

typedef enum { PHASE_PLAYING, PHASE_DYING, PHASE_WON } platformer_phase;

typedef enum { FOX_AWAY, FOX_RUNNING, FOX_FALLEN, FOX_FLOATING } fox_life;

/* One player's hero. */
typedef struct {
    qn_handle body;
    qn_runner runner;
    qn_machine life;
    qn_timer star;  /* Invincible while it runs. */
    qn_timer grace; /* Nothing hurts while it runs, after a bubble. */
} platformer_fox;

typedef struct {
    /* These last for a run. */
    int32_t score;
    int32_t lives_lost;

    /* These start afresh with each level. */
    platformer_fox foxes[QN_MAX_PLAYERS];
    int32_t leader; /* The player whom the camera keeps in view: one who runs, if any does. */
    qn_machine phase;
    qn_timer rattle;    /* Until a shut lock may rattle again. */
    qn_tween hoist;     /* The flag, from 0 (down) to 1. */
    uint32_t keys;      /* Bit i set: the key of colour i is held. */
    int32_t locks;      /* Still shut. */
    int32_t stretches;  /* Made so far, in an endless level; else 0. */
    int32_t scrolled;   /* Columns that an endless level has dropped. */
    int32_t rehearsing; /* Set only in the solver's copy, as it tries the stretch ahead. */
    int32_t clock;      /* Ticks of this level, which move the lifts. */
    platformer_camera camera;
} platformer_state;

#define HERO_TUNING (&qn_runner_defaults)

/* NOLINTBEGIN(bugprone-macro-parentheses): `fox` is being declared. */
#define EACH_RUNNING_FOX(fox, game)                                                               \
    for (__typeof__(&(game)->foxes[0]) fox = (game)->foxes; fox < (game)->foxes + QN_MAX_PLAYERS; \
         fox++)                                                                                   \
        if (fox->life.state == FOX_RUNNING)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline const platformer_fox *platformer_leader(const platformer_state *game) {
    return &game->foxes[game->leader];
}

/* The one that the solver plays. */
static inline const platformer_fox *platformer_first_fox(const qn_sim *sim) {
    return &((const platformer_state *)qn_sim_state(sim))->foxes[qn_sim_first_player(sim)];
}

/* rules.c */
void platformer_start(void *state, qn_sim *sim);
void platformer_spawn(void *state, qn_sim *sim, qn_entity *entity);
void platformer_tick(void *state, qn_sim *sim);
void platformer_idle(void *state, qn_sim *sim);
/* Sets a new entity up from the fields of its placement. */
void platformer_furnish(platformer_state *game, qn_sim *sim, qn_entity *entity,
                        const float *fields);
void platformer_score(platformer_state *game, qn_sim *sim, int32_t points, qn_vec3 at);
void platformer_show(qn_sim *sim, platformer_effect kind, qn_vec3 at, float amount);
/* An effect at a fox's feet, whose `direction.x` is its player. */
void platformer_show_on(qn_sim *sim, platformer_effect kind, const platformer_state *game,
                        const platformer_fox *fox, float amount);
/* A life is lost only when no other fox is left running. */
void platformer_kill_hero(platformer_state *game, qn_sim *sim, platformer_fox *fox);
void platformer_reach_flag(platformer_state *game, qn_sim *sim, qn_entity *flag);
/* The colour of a key or a lock. */
int32_t platformer_color(const qn_entities *all, const qn_entity *entity);

/* saved.c */
enum { PLATFORMER_FIELDS = 14 };
extern const qn_field platformer_fields[PLATFORMER_FIELDS];
extern const qn_component platformer_parts[PART_COUNT];
extern const char *const platformer_key_colors[];
void platformer_save_line(const void *state, const qn_sim *sim, qn_buffer *line);
bool platformer_check(const void *state, const qn_sim *sim, qn_error *err);

/* camera.c */
platformer_camera platformer_camera_on(const qn_runner *hero);
void platformer_follow(platformer_state *game, const qn_grid *grid);

/* party.c */
/* Gives a fox to each player who has come, and takes those of players who have gone. */
void platformer_seat_players(platformer_state *game, qn_sim *sim);
/* Makes a running fox the leader, unless the leader is one. False if there is none. */
bool platformer_pass_lead(platformer_state *game);
/* Moves those that are fallen or floating. */
void platformer_bring_foxes_back(platformer_state *game, qn_sim *sim);
/* After those that run have moved. */
void platformer_keep_together(platformer_state *game, qn_sim *sim);

/* theme.c */

/* Which of the tile sets, topper sets and backgrounds a level uses. */
typedef struct {
    int32_t ground, topper, background;
} platformer_theme;

platformer_theme platformer_theme_of(const qn_sim *sim);

/* hero.c */
void platformer_move_hero(platformer_state *game, qn_sim *sim, platformer_fox *fox,
                          const qn_space *space, qn_runner_input input);
void platformer_touch_things(platformer_state *game, qn_sim *sim);

/* snail.c */
void platformer_move_snail(const platformer_state *game, qn_sim *sim, qn_entity *body);

/* generate.c */
bool platformer_generate(qn_level *level, qn_rng *rng, qn_error *err);
bool platformer_ease(qn_level *level);

/* endless.c */
void platformer_begin_endless(platformer_state *game, qn_sim *sim);
/* Last thing in the tick in which a flag is passed. */
void platformer_enter_stretch(platformer_state *game, qn_sim *sim);

#endif
