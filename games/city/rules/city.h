/* The city's rules, file by file. */
#ifndef CITY_CITY_H
#define CITY_CITY_H

#include "state.h"

#include <quoin/paths.h>
#include <quoin/script.h>

enum { FLOW_SLOTS = 8, MAX_SCRIPTS = 64 };

typedef enum {
    SOURCE_LIBRARY = 'L',
    SOURCE_SCRIPT = 'S',
    SOURCE_PROBLEM = 'P', /* Its text says why a file could not be read. */
    SOURCE_MODS = 'M',    /* The paths before it start at the assets, and those after it do not. */
    SOURCE_NO_MODS = 'N',
} source_kind;

/* One part of the simulation's content. */
typedef struct {
    source_kind kind;
    qn_path path;
    const char *text;
    size_t size;
} source;

/* The Lua files, and what they declare. */
typedef struct {
    qn_script library;
    qn_script files[MAX_SCRIPTS];
    int32_t file_count;
    uint64_t content_hash; /* Of the content that they came from. */
    uint64_t hash;         /* Of their names and texts. */
    car_kind kinds[MAX_CAR_KINDS];
    mission_info missions[MAX_MISSIONS];
    int32_t mission_files[MAX_MISSIONS];
    int32_t kind_count, mission_count;
    qn_error problem; /* The first file's that failed, until it has been shown. */
    qn_error no_mods;
} catalog;

/* Everything here follows from the state and the files. */
typedef struct {
    city_map map;
    bool occupancy_known;
    uint16_t *owners;   /* For each lane spot, 1 more than the index of the car that holds it. */
    uint16_t *crossers; /* For each side of a cell, how many people are crossing it. */
    qn_paths *roads;
    int32_t road_count;
    qn_flow *flows[FLOW_SLOTS];
    qn_cell flow_goals[FLOW_SLOTS];
    int32_t next_flow;
    catalog catalog;
    qn_story_host *host;
} city_cache;

/* What the rules work on during one call from the engine. */
typedef struct {
    city_state *state;
    player_state *player; /* "The player" of each call. Outside EACH_PLAYER, the mission's. */
    qn_sim *sim;
    qn_rng *rng;
    city_cache *cache;
    const city_map *map;
    street_car *cars;
    person *people;
    int32_t car_count, person_count;
} city;

/* The same for what only looks. */
typedef struct {
    const city_state *state;
    const street_car *cars;
    const person *people;
    int32_t car_count, person_count;
} city_view;

/* ---- seats.c and start_line.c ---- */

typedef struct {
    const char *name;
    uint32_t color;
} player_look;

extern const player_look city_looks[QN_MAX_PLAYERS];

/* Makes each in turn the city's `player`, whose input is then read. It does not nest. */
#define EACH_PLAYER(c) for (int32_t turn = NONE; city_next_player(c, &turn);)
bool city_next_player(city *c, int32_t *index);

/* The same players, with nothing changed. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared. */
#define EACH_SEATED(name, state)                                   \
    for (__typeof__(&(state)->players[0]) name = (state)->players; \
         name < (state)->players + QN_MAX_PLAYERS; name++)         \
        if (name->is_in)
/* NOLINTEND(bugprone-macro-parentheses) */

/* For a call about another player. */
static inline city city_for(const city *c, player_state *player) {
    city as = *c;
    as.player = player;
    return as;
}

static inline int32_t number_of(const city_state *state, const player_state *player) {
    return (int32_t)(player - state->players);
}

/* The number of the player at its wheel, or NONE. */
int32_t city_player_in(const city_state *state, const vehicle *car);
const player_state *city_nearest_player(const city_state *state, qn_vec2 point);
/* Makes a new one the city's `player`, who is nowhere yet. */
void city_seat_player(city *c, int32_t index);
/* Follows who has come and gone. */
void city_seat_players(city *c);
/* In a new car that faces the way to `towards`, which it returns. NULL leaves them on foot. */
vehicle *city_put_on_road(city *c, qn_vec2 near, qn_vec2 towards);

/* ---- contest.c, race.c and chase.c ---- */

#define CHECKPOINT_RADIUS 0.7F

enum { COUNTDOWN_TICKS = 3 * SECOND, HEAD_START_TICKS = 4 * SECOND /* The robber's. */ };

typedef struct {
    void (*begin_round)(city *c);
    void (*tick)(city *c);
    goal (*goal_of)(const city_state *state, const player_state *player);
    bool (*is_ahead)(const player_state *one, const player_state *other);
} contest_rules;

extern const contest_rules city_race_rules, city_chase_rules;

static inline bool in_contest(const city_state *state) {
    return state->contest.kind != CONTEST_NONE;
}

/* Of its present phase. */
static inline int32_t contest_ticks(const city_state *state) {
    return state->clock - state->contest.since;
}

static inline bool is_cop(const city_state *state, const player_state *player) {
    return state->contest.kind == CONTEST_CHASE &&
           number_of(state, player) != state->contest.robber;
}

void city_contest_tick(city *c);
/* Whether their car must stand still. */
bool city_is_held(const city_state *state, const player_state *player);
/* From 1. Those who are level share one. */
int32_t city_rank(const city_state *state, const player_state *player);
goal city_contest_goal(const city_state *state, const player_state *player);
/* A random street about `distance` cells away by road. */
qn_vec2 city_contest_place(city *c, qn_vec2 from, float distance);
/* Starts the countdown, with the players in order from `first` on. */
void city_line_up(city *c, int32_t first, qn_vec2 start, qn_vec2 towards);
/* Shows a banner for a while, and then begins the next round. */
void city_end_round(city *c, const char *title, const char *text, uint32_t color);
void city_show_results(city *c);

/* ---- cache.c ---- */

void *city_cache_create(const qn_sim *sim, qn_error *err);
void city_cache_destroy(void *context);
void city_cache_invalidate(void *cache);
/* Brings the cache up to date and returns it. */
city_cache *city_cache_of(const qn_sim *sim);
city city_open(void *state, qn_sim *sim);
city_view city_look(const qn_sim *sim);
/* The flow field along the roads to the road nearest `to`. Good until the next call. */
qn_flow *city_flow_to(city_cache *cache, qn_vec2 to);
/* The road cell nearest `point`, or its own cell if there is none near. */
qn_cell city_road_near(const city_map *map, qn_vec2 point);

/* ---- rules.c ---- */

void city_start(void *state, qn_sim *sim);
void city_tick(void *state, qn_sim *sim);
void city_idle(void *state, qn_sim *sim);
void city_edited(void *state, qn_sim *sim, const qn_level *before);
void city_report(const void *state, const qn_sim *sim, qn_report *report);

/* ---- described.c and saved.c ---- */

enum { CITY_FIELDS = 17 };
extern const char *const city_contests[], *const city_goals[]; /* Each ends with NULL. */
extern const qn_field city_fields[CITY_FIELDS];
extern const qn_component city_components[COMPONENT_COUNT];
extern const qn_struct city_blocks[BLOCK_COUNT];
void city_save_line(const void *state, const qn_sim *sim, qn_buffer *line);
bool city_check(const void *state, const qn_sim *sim, qn_error *err);

/* ---- announce.c ---- */

enum { INK_GOLD = 0xffd24a, INK_RED = 0xff5a4a, INK_BUSTED = 0x6fa8ff };

/* For the player's ears alone. */
void city_hear(city *c, qn_sound_event event);
void city_play(city *c, int32_t sound);
/* A sound from `at`, as each player hears it. */
void city_sound(city *c, qn_sound_event event, qn_vec2 at);
void city_effect(city *c, int32_t kind, qn_vec2 at, float amount);
void city_caption(city *c, caption *slot, const char *title, const char *text, int32_t ticks);
void city_banner(city *c, const char *title, const char *text, uint32_t color);
/* The same banner for every player. */
void city_tell_all(city *c, const char *title, const char *text, uint32_t color);
void city_hint(city *c, const char *format, ...) QN_PRINTF(2, 3);
/* Copies as much as fits, in whole characters, and zeroes the rest. */
void city_copy_text(char *to, size_t size, const char *text);

/* ---- generate.c and furnish.c ---- */

bool city_generate(qn_level *level, qn_rng *rng, qn_error *err);
/* Adds the start, near `home`, the respray shops and the pickups. */
void city_furnish(qn_level *level, qn_rng *rng, qn_vec2 home);

/* ---- lanes.c: which car holds which piece of road ---- */

static inline qn_cell spot_cell(lane_spot spot) {
    return qn_cell_at(spot.x, spot.y, 0);
}

static inline int32_t side_index(const city_map *map, qn_cell cell, int32_t side) {
    return (cell.y * map->width + cell.x) * DIRECTIONS + (side & 3);
}

static inline uint16_t *owner_of(const city_cache *cache, lane_spot spot) {
    return &cache->owners[side_index(&cache->map, spot_cell(spot), spot.side)];
}

lane_spot city_next_spot(lane_spot spot, bool leave_cell);
qn_vec2 city_spot_point(const city_map *map, lane_spot spot);
/* Writes `owner` to every spot that the car holds. */
void city_mark_spots(city_cache *cache, const street_car *car, uint16_t owner);
/* Whether a car at the junction has waited very long, and for more ticks than `waited`. */
bool city_must_give_way(const city *c, qn_cell junction, int32_t waited);
/* Tries to take the next stretch of the car's way. */
void city_reserve_ahead(city *c, street_car *car);

enum { MAX_NEARBY = 9 * DIRECTIONS };

/* One of the MAX_NEARBY spots in the nine cells around `point`. It may be off the map. */
lane_spot city_nearby_spot(qn_vec2 point, int32_t index);
/* Lists the cars that hold any of them. */
int32_t city_cars_near(const city_cache *cache, qn_vec2 point, int32_t found[MAX_NEARBY]);

/* ---- traffic.c and placing.c ---- */

void city_traffic_tick(city *c);
void city_traffic_start(city *c);
/* Moves the cars whose road or car park was edited away, and adds traffic for new roads. */
void city_traffic_adapt(city *c);
/* Gives a car that holds no spot a free one close by, and lets it drive there. */
bool city_rejoin_traffic(city *c, street_car *car);
/* The same, at any distance and at once. */
void city_relocate_car(city *c, street_car *car);
uint32_t city_pick_color(city *c, int32_t kind);

/* ---- people.c ---- */

void city_people_start(city *c);
void city_people_tick(city *c);
void city_people_adapt(city *c);
/* The index in `crossers` of the crossing that a person is on. */
int32_t city_crossing_of(const city_map *map, const person *walker);
/* Everyone within `radius` runs from `danger`. */
void city_scare_people(city *c, qn_vec2 danger, float radius);
/* Someone from out of sight becomes the driver who runs from a car at `at`. */
void city_eject_driver(city *c, qn_vec2 at);

/* ---- handling.c, collisions.c and vehicles.c ---- */

static inline bool exists(const vehicle *car) {
    return car->driver != DRIVER_FREE_SLOT;
}

static inline bool is_drivable(const vehicle *car) {
    return exists(car) && car->damage < WRECKED && car->sunk == 0;
}

static inline float speed_of(const vehicle *car) {
    return qn_v2_length(car->velocity);
}

/* One tick of engine, brakes, steering and tyres. `traction` is 1 on a road. */
void city_move_vehicle(vehicle *car, const car_kind *kind, float traction);
void city_collide_vehicles(city *c);
void city_vehicles_tick(city *c);
/* NULL if every slot is in use by something that must stay. */
vehicle *city_add_vehicle(city *c, int32_t kind, qn_vec2 position, qn_vec2 heading);
void city_remove_vehicle(city *c, vehicle *car);
/* A vehicle like a street car; and one that takes its place, or NULL. */
vehicle city_as_vehicle(const street_car *car);
vehicle *city_loosen_car(city *c, int32_t index);
/* The index of the vehicle with that id, or NONE. */
int32_t city_find_vehicle(const city_state *state, int32_t id);
void city_damage_vehicle(city *c, vehicle *car, float damage);

/* ---- driver.c ---- */

typedef struct {
    qn_vec2 to;
    float pace;
    bool stop;     /* Comes to rest there. */
    bool reckless; /* Does not brake for other cars. */
} errand;

/* How a computer works the controls to run an errand. */
controls city_drive(const qn_sim *sim, const vehicle *car, driver_memory *memory, errand job);

/* ---- player.c, police.c, pickups.c, guide.c and camera.c ---- */

void city_player_tick(city *c);
void city_leave_car(city *c);
/* Puts the player on foot at `place`, or at the wheel of a new car on the street there. */
void city_put_player(city *c, qn_vec2 place, bool in_car);
/* The same at home, where a car is always waiting. */
void city_send_home(city *c);
void city_doom_player(city *c, player_fate fate);
float city_player_speed(const player_state *player);
void city_add_cash(city *c, int32_t amount);

#define DOOR_REACH 0.55F
#define POLICE_SIGHT 6.5F

typedef enum {
    CRIME_THEFT = 40,
    CRIME_HIT_PERSON = 60,
    CRIME_WRECK = 90,
    CRIME_AGAINST_POLICE = 110,
} crime;

void city_commit_crime(city *c, crime heat);
/* The same by player `number`, who may be NONE or gone. */
void city_blame(city *c, int32_t number, crime heat);
int32_t city_police_kind(const city_state *state);
void city_set_stars(city *c, int32_t stars);
void city_police_tick(city *c);
/* How long the player must stay out of sight. */
static inline int32_t escape_ticks(const wanted_state *wanted) {
    return (6 + 4 * wanted->stars) * SECOND;
}

enum { ARREST_TICKS = 2 * SECOND };

void city_pickups_tick(city *c);
bool city_pickup_is_there(const qn_sim *sim, const qn_entity *entity);

void city_guide_tick(city *c);
void city_camera_tick(city *c);
void city_camera_reset(city *c);

/* ---- sources.c, catalog.c, declarations.c, missions.c and mission_calls.c ---- */

void city_read_sources(const qn_sim *sim, qn_buffer *content);
uint64_t city_sources_stamp(const qn_sim *sim);
/* Steps `*content` past its next part. Returns false if there is none. */
bool city_next_source(const char **content, source *part);
/* A text argument that must fit in `size` bytes with its terminator, or the call is refused. */
const char *city_text_argument(qn_script_call *call, int32_t argument, size_t size);
bool city_catalog_open(catalog *scripts, const qn_sim *sim, qn_error *err);
void city_catalog_close(catalog *scripts);
/* Reads the scripts again if the content has changed. */
void city_catalog_follow(catalog *scripts, const qn_sim *sim);
/* Runs file `index` as far as its `mission`, and adds what it declares. */
bool city_read_declarations(catalog *scripts, int32_t index, qn_error *err);
/* The index of the one with that name, or NONE. */
int32_t city_find_kind(const car_kind *kinds, int32_t count, const char *name);
int32_t city_find_mission(const mission_info *missions, int32_t count, const char *name);

/* Takes the catalog's tables into the state if they differ, and shows its problem. */
void city_adopt_catalog(city *c);
void city_place_markers(city *c);
void city_missions_start(city *c);
void city_missions_tick(city *c);
/* With no `reason`, there is no banner either. */
void city_fail_mission(city *c, const char *reason);
bool city_mission_done(const qn_sim *sim, const char *name);
bool city_mission_open(const qn_sim *sim, int32_t index);

static inline bool city_can_retry(const city_state *state) {
    return state->mission.failed != NONE && state->clock < state->mission.retry_until;
}

/* The street at `where` in the story's district. */
qn_vec2 city_district_place(const city *c, qn_vec2 where);

#define MARKER_RADIUS 0.55F

/* What a mission's calls work on. */
typedef struct {
    city *city;
    bool has_failed; /* These two are set by fail(). */
    char failure[LINE_BYTES];
} mission_context;

qn_script_desc city_mission_calls(mission_context *context);

/* ---- autopilot.c ---- */

typedef struct {
    driver_memory driver;
    qn_vec2 anchor; /* Where the player was when they last got somewhere. */
    int32_t stranded_ticks;
} autopilot_memory;

qn_input city_autopilot(const void *state, const qn_sim *sim, void *memory);

#endif
