/* The rows of the city's tables, by name. The tables themselves are in game.c. */
#ifndef CITY_TABLES_H
#define CITY_TABLES_H

#include <quoin/game.h>

extern const qn_game city_game;

#define STOREY_HEIGHT 0.2F
enum { MAX_STOREYS = 60, MAX_CITY_SIDE = 1024, MAX_MISSIONS = 28 };

typedef enum {
    CELL_GRASS,
    CELL_ROAD,
    CELL_WATER,
    CELL_BUILDING,
    CELL_HOUSE,
    CELL_TREE,
    CELL_CAR_PARK,
    CELL_PLAZA,
} cell_kind;

enum { ENTITY_START, ENTITY_RESPRAY, ENTITY_CASH, ENTITY_REPAIR, ENTITY_BRIBE, ENTITY_GEM };

enum { COMPONENT_PICKUP, COMPONENT_COUNT };

typedef struct {
    int32_t back_at; /* The tick on which it returns after being taken. */
} pickup;

enum {
    SETTING_WIDTH,
    SETTING_HEIGHT,
    SETTING_CARS,
    SETTING_PEOPLE,
    SETTING_MODS,
    SETTING_MISSION,
    SETTING_CONTEST,
    SETTING_HOUR,
    SETTING_DAY_MINUTES,
    SETTING_SHADOWS,
    SETTING_STEERING_HELP,
};

enum {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_HANDBRAKE,
    ACTION_DOOR,
    ACTION_HORN,
    ACTION_MAP,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_RETRY,
};

enum {
    SOUND_ENGINE,
    SOUND_TYRES,
    SOUND_SIREN,
    SOUND_STREET,
    SOUND_RADIO,
    SOUND_CRASH,
    SOUND_BLAST,
    SOUND_THUD,
    SOUND_STEP,
    SOUND_DOOR,
    SOUND_SPLASH,
    SOUND_HORN,
    SOUND_SPRAY,
    SOUND_PICKUP,
    SOUND_MESSAGE,
    SOUND_ALERT,
    SOUND_PASSED,
    SOUND_FAILED,
};

enum { EFFECT_SPARKS, EFFECT_BLAST, EFFECT_SPLASH, EFFECT_SPARKLE, EFFECT_PAINT };

/* Each finished mission leaves the hash of its name in one of the slots from PROGRESS_DONE on. */
enum { PROGRESS_CASH, PROGRESS_MOST_GEMS, PROGRESS_DONE };

/* What the menu can choose. */
enum { CHOICE_FREE_ROAM = 1, CHOICE_RACE, CHOICE_CHASE };

enum { BLOCK_CARS, BLOCK_PEOPLE, BLOCK_STORY, BLOCK_SPEECH, BLOCK_COUNT };

#endif
