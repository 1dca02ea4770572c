/* The village beacon has gone out, and a child in a red hood fetches an ember. Change anything.
 * game.c declares what the world is made of, rules.c plays it and screens.c shows it. */
#ifndef ADVENTURE_H
#define ADVENTURE_H

#include <quoin/quoin.h>

enum { FLOOR, WALL, WATER, BUSH };
enum {
    HERO,
    SWING,
    PERSON,
    SIGN,
    CHEST,
    GATE,
    BEACON,
    DOOR,
    ARRIVAL,
    TORCH,
    SLIME,
    BAT,
    COIN,
    HEART
};
/* The tags of entities. */
enum {
    BLOCKS = 1 << 0,
    USABLE = 1 << 1,
    OPENED = 1 << 2,
    LEADS_ON = 1 << 3,
    HARMS = 1 << 4,
    PICKUP = 1 << 5,
    GLOWS = 1 << 6,
    STANDING = 1 << 7, /* A hero who has a heart left. */
    CUTS = 1 << 8,
};
enum { FACE_RIGHT, FACE_DOWN, FACE_LEFT, FACE_UP }; /* As for qn_cell_step. */
enum { SWORD, KEY, POTION, EMBER, ITEM_COUNT };
enum { DO_USE = QN_STEP_ACTION_COUNT, DO_BAG };
enum { SET_PLACE, SET_MUSIC, SET_DARKNESS };
enum {
    HOME_MUSIC,
    WILDS_MUSIC,
    CAVE_MUSIC,
    SWISH,
    CUT,
    HIT,
    HURT,
    STEPS,
    CLINK,
    TALK,
    HEAL,
    FOUND
};
enum { LEAVES, PUFF, SPARKS };
enum { LIFE };
enum { BAG_SCREEN };
enum { FULL_HEALTH = 4, STUN_TICKS = 12 };

/* What a map or the editor sets on an entity. Each kind uses some of these. */
typedef struct {
    qn_string speaker, text, opened_text, to;
    int32_t look, item;
    bool saves;
} thing;

/* A component of the heroes, their swings and the monsters. */
typedef struct {
    int32_t wounds;
    int32_t safe_ticks; /* After a blow, until the next can land. */
    int32_t stun_ticks; /* While it is thrown back. */
    int32_t facing;     /* A FACE_. */
    int32_t player;
} life;

/* What the game remembers besides its rooms. It may hold no pointers. */
typedef struct {
    int32_t coins;
    int32_t bag[ITEM_COUNT]; /* How many of each. */
    int32_t cursor;          /* In the bag. */
    qn_dialogue dialogue;
    qn_banner banner;
} adventure;

extern const char *const ITEM_NAMES[], *const LOOK_NAMES[], *const WAY_NAMES[];

static inline life *life_of(const qn_sim *sim, const qn_entity *entity) {
    return qn_entity_component(qn_sim_entities(sim), entity, LIFE);
}

/* rules.c */
qn_entity *adventure_own(const qn_sim *sim, int32_t kind, int32_t player);
void adventure_enter_room(void *state, qn_sim *sim);
void adventure_tick(void *state, qn_sim *sim);
void adventure_tick_bag(void *state, qn_sim *sim);
void adventure_play_music(void *state, qn_sim *sim);

/* screens.c */
void adventure_aim(qn_shot *shot);
void adventure_draw(const qn_shot *shot);
void adventure_hud(const qn_shot *shot);
void adventure_draw_bag(const qn_shot *shot);
void adventure_draw_title(const qn_shot *shot);
void adventure_title_menu(const qn_shot *shot, qn_ui *ui);
void adventure_pause_menu(const qn_shot *shot, qn_ui *ui);
void adventure_settings(const qn_shot *shot, qn_ui *ui);
void adventure_theme(const qn_shot *shot, qn_ui_theme *theme);

/* demo.c */
qn_input adventure_demo(const void *state, const qn_sim *sim, void *memory);

#endif
