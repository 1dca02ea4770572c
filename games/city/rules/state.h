/* All that the city remembers. Lengths are in cells, speeds in cells a second and timers in ticks.
 * No struct here has pointers or padding. */
#ifndef CITY_STATE_H
#define CITY_STATE_H

#include "../atlas.h"
#include "map.h"

#define TICK_SECONDS (1.0F / QN_TICKS_PER_SECOND)
/* Amounts of damage: where an engine smokes, where it smokes black, and where it burns out. */
#define SMOKING 50.0F
#define BADLY_DAMAGED 75.0F
#define WRECKED 100.0F

enum {
    SECOND = QN_TICKS_PER_SECOND,
    MAX_CAR_KINDS = 32,
    MAX_CAR_COLORS = 8,
    MAX_VEHICLES = 48,
    MAX_ROUTE = 256,
    MAX_STARS = 4,
    CHECKPOINTS = 6,
    NAME_BYTES = 128,
    LINE_BYTES = 512,
    NONE = -1, /* For an index. */
};

/* What `car { ... }` declares in Lua. */
typedef struct {
    char name[NAME_BYTES];
    int32_t body;
    float length, width, mass;
    float top_speed, acceleration, braking;
    float steering; /* The front wheels' widest angle, in radians. */
    float grip;     /* The most sideways acceleration that the tyres hold. */
    float toughness;
    int32_t frequency; /* Its weight in the draw for traffic. */
    uint32_t colors[MAX_CAR_COLORS];
    int32_t color_count;
} car_kind;

/* A quarter of a cell, which holds one car. It is named for the side by which a car that keeps to
 * the right leaves it: EAST is the south-east quarter. */
typedef struct {
    int16_t x, y, side;
} lane_spot;

typedef enum {
    CAR_DRIVING,
    CAR_PARKED,
    CAR_LOOSE,      /* A vehicle stands in for it. */
    CAR_STORED,     /* The edited city has no room for it. */
    CAR_AWAITS_BAY, /* Its car park was edited away, and it returns if that does. */
} car_mode;

/* One of the thousands of cars that follow the lanes. */
typedef struct {
    qn_vec2 position, previous, heading;
    qn_vec2 course;  /* The direction of the present step. */
    qn_vec2 target;  /* Where that step ends. */
    float remaining; /* Of that step. */
    float speed;
    float gap;          /* To the nearest obstacle ahead, as it was reported in this tick. */
    float dodge;        /* How far to the left, or right if negative, would pass it. */
    float swerve;       /* How far to the left of its lane it is. */
    lane_spot at, last; /* It holds these and the spots between them. */
    uint32_t route;     /* A bit for each step, lowest first: set if it leaves the cell. */
    uint32_t color;
    int32_t still_ticks;
    int16_t blocked_ticks, patience; /* Behind an obstacle, and until it goes round. */
    uint8_t steps, kind, mode, damage;
} street_car;

typedef enum {
    PERSON_WALKING,
    PERSON_WAITING,
    PERSON_CROSSING,
    PERSON_FLEEING,
    PERSON_DOWN,
    PERSON_INDOORS, /* The edited city has no pavement for them. */
} person_mode;

typedef struct {
    qn_vec2 position, facing;
    float stride;               /* Cells a tick. */
    int16_t corner_x, corner_y; /* The pavement corner ahead, counted in half cells. */
    int16_t timer;              /* Until the next decision. */
    uint8_t mode, way;
} person;

typedef enum {
    DRIVER_FREE_SLOT, /* There is no vehicle here. */
    DRIVER_NOBODY,
    DRIVER_PLAYER,
    DRIVER_DAZED, /* Knocked out of traffic, and about to go back to it. */
    DRIVER_POLICE,
    DRIVER_ROADBLOCK,
    DRIVER_SCRIPTED,
} driver_kind;

typedef struct {
    float throttle; /* From -1, brake and then reverse, to 1. */
    float steer;    /* From -1, right, to 1, left. */
    int32_t handbrake;
} controls;

/* What a computer driver remembers. */
typedef struct {
    int32_t stalled_ticks, reverse_ticks, yield_ticks;
} driver_memory;

/* One of the few cars near the player that have full physics. */
typedef struct {
    qn_vec2 position, previous, velocity, heading;
    float spin;  /* Radians a second, to the left. */
    float wheel; /* The front wheels' angle. */
    float slip;  /* How fast the tyres slide. */
    float damage;
    float sunk; /* From 0, dry, to 1, gone. */
    controls input;
    int32_t driver, kind;
    uint32_t color;
    int32_t id;         /* Never used twice; scripts know it by this. */
    int32_t street_car; /* The one it stands in for, or NONE. */
    int32_t in_mission; /* It is kept however far away it is. */
    int32_t rest_ticks;
    int32_t rammed_at, rammed_by; /* When a player last hit it, and which. */
    qn_vec2 goal;                 /* Of a scripted driver, who goes there at `pace`. */
    float pace;
    driver_memory memory;
} vehicle;

typedef struct {
    int32_t heat; /* Crimes add to it, and it sets the stars. */
    int32_t stars;
    int32_t unseen_ticks, arrest_ticks;
    int32_t next_car_at, next_roadblock_at;
    qn_vec2 last_seen;
} wanted_state;

typedef enum {
    GOAL_NONE,
    GOAL_PASS,   /* Go through a place. */
    GOAL_STOP,   /* Stop at a place. */
    GOAL_TAKE,   /* Get into a car. */
    GOAL_FOLLOW, /* Stay behind a car. */
    GOAL_RAM,
    GOAL_ESCAPE, /* Lose the police. */
} goal_kind;

/* What the marker and the route lead to. */
typedef struct {
    int32_t kind;
    qn_vec2 place;
    int32_t vehicle_id;
} goal;

/* What `mission { ... }` declares in Lua. */
typedef struct {
    char name[NAME_BYTES]; /* Its file's, without the extension. */
    char title[NAME_BYTES];
    char after[NAME_BYTES];
    qn_vec2 where; /* In the story's district, each way from 0 to 1. */
    int32_t reward;
    int32_t repeats; /* A side job, which stays on offer. */
} mission_info;

typedef struct {
    int32_t running; /* An index into `missions`, or NONE. */
    int32_t failed;  /* The same, while it can be retried. */
    int32_t retry_until;
    int32_t player;   /* Whom its script speaks of. With or without a mission, one who is in. */
    int32_t latest;   /* The one begun last. */
    int32_t deadline; /* Zero for none. */
    goal goal;
    char broken[NAME_BYTES]; /* One that a script error ended. It restarts when a file changes. */
    char task[LINE_BYTES];
    char meter_label[NAME_BYTES];
    float meter;
    qn_vec2 markers[MAX_MISSIONS]; /* Where each begins. */
} mission_state;

/* A heading and a line under it, shown for a while. */
typedef struct {
    char title[NAME_BYTES], text[LINE_BYTES];
    uint32_t color;
    int32_t from, until;
} caption;

typedef struct {
    qn_vec2 centre;
    float span;   /* Cells of ground from the top of the picture to its bottom. */
    float height; /* Of the eye. */
} view_state;

typedef enum { CONTEST_NONE, CONTEST_RACE, CONTEST_CHASE } contest_kind;
typedef enum { CONTEST_COUNTDOWN, CONTEST_RUNNING, CONTEST_PAUSE, CONTEST_RESULTS } contest_phase;

typedef struct {
    int32_t kind;
    int32_t awaited; /* The kind that the settings ask for, until there are players for it. */
    int32_t phase, since;
    int32_t deadline;
    int32_t robber;              /* The player whose turn it is, in a chase. */
    qn_vec2 places[CHECKPOINTS]; /* In a chase, the first is the loot. */
} contest_state;

/* How a player is doing in a contest. */
typedef struct {
    int32_t score;      /* Checkpoints in a race, and points in a chase. */
    int32_t cells_left; /* By road, to the next checkpoint. */
    int32_t time;       /* For the race, or 0 until it is finished. */
    int32_t trophies;   /* Contests won. */
} standing;

typedef enum { FATE_NONE, FATE_BUSTED, FATE_DROWNED } player_fate;

/* All zero for one who is not in. */
typedef struct {
    int32_t is_in;
    qn_vec2 position, previous, facing;
    int32_t vehicle; /* Or NONE, on foot. */
    int32_t down_ticks;
    int32_t fate, fate_ticks;
    int32_t give_up_ticks; /* How long they have asked for a way out. */
    int32_t armed;         /* They have been off every mission's marker since the last one. */
    wanted_state wanted;
    standing standing;

    goal guide; /* The goal of the contest or the mission, or else where the next one begins. */
    qn_vec2 route[MAX_ROUTE];
    int32_t route_count;

    caption banner, hint;
    view_state view, previous_view;
    float zoom;
    int32_t map_open;
} player_state;

typedef struct {
    int32_t clock;
    /* The cars: those that began in traffic, those that began parked, then any for new roads. */
    int32_t traffic_count, parked_count;
    int32_t longest_wait;
    int32_t next_vehicle_id;
    qn_vec2 home;

    uint32_t scripts_hash; /* Of the files that the next two tables were read from. */
    car_kind kinds[MAX_CAR_KINDS];
    mission_info missions[MAX_MISSIONS];
    int32_t kind_count, mission_count;

    vehicle vehicles[MAX_VEHICLES];
    player_state players[QN_MAX_PLAYERS];
    int32_t gems; /* Found, by anyone. */
    mission_state mission;
    contest_state contest;
    caption speech; /* Its words, which may be of any length, are in BLOCK_SPEECH. */
} city_state;

#endif
