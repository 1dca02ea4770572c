/* The structs of state.h, described for saved games and the editor. */
#include "city.h"

#define PLACE QN_WITHIN(100 * MAX_CITY_SIDE)
#define SPEED QN_WITHIN(1000)
#define UNIT QN_WITHIN(2) /* A direction, with room for rounding. */
#define TICKS QN_WITHIN(1 << 30)
#define FLAG .type = QN_FIELD_BOOL
#define COLOR .type = QN_FIELD_COLOR
#define INDEX_OR_NONE(count) .min = NONE, .max = (count)-1

static const char *const ways[] = {"east", "north", "west", "south", NULL};

/* ---- Traffic and people ---- */

static const qn_field spot_fields[] = {
    QN_FIELD(lane_spot, x, .min = -1, .max = MAX_CITY_SIDE),
    QN_FIELD(lane_spot, y, .min = -1, .max = MAX_CITY_SIDE),
    QN_FIELD(lane_spot, side, INDEX_OR_NONE(DIRECTIONS)),
};
static const qn_struct spot_struct = QN_STRUCT(lane_spot, spot_fields);

static const char *const car_modes[] = {"driving", "parked", "loose", "stored", "awaits_bay", NULL};

static const qn_field car_fields[] = {
    QN_FIELD(street_car, position, PLACE),
    QN_FIELD(street_car, previous, PLACE),
    QN_FIELD(street_car, heading, UNIT),
    QN_FIELD(street_car, course, UNIT),
    QN_FIELD(street_car, target, PLACE),
    QN_FIELD(street_car, remaining, PLACE),
    QN_FIELD(street_car, speed, SPEED),
    QN_FIELD(street_car, gap),
    QN_FIELD(street_car, dodge, PLACE),
    QN_FIELD(street_car, swerve, PLACE),
    QN_FIELD(street_car, at, .of = &spot_struct),
    QN_FIELD(street_car, last, .of = &spot_struct),
    QN_FIELD(street_car, route),
    QN_FIELD(street_car, color, COLOR),
    QN_FIELD(street_car, still_ticks, QN_TALLY),
    QN_FIELD(street_car, blocked_ticks),
    QN_FIELD(street_car, patience),
    QN_FIELD(street_car, steps, .max = 32),
    QN_FIELD(street_car, kind, .max = MAX_CAR_KINDS - 1),
    QN_FIELD(street_car, mode, .choices = car_modes),
    QN_FIELD(street_car, damage, .max = WRECKED),
};

static const char *const person_modes[] = {"walking", "waiting", "crossing", "fleeing",
                                           "down",    "indoors", NULL};

static const qn_field person_fields[] = {
    QN_FIELD(person, position, PLACE),
    QN_FIELD(person, facing, UNIT),
    QN_FIELD(person, stride, SPEED),
    QN_FIELD(person, corner_x),
    QN_FIELD(person, corner_y),
    QN_FIELD(person, timer),
    QN_FIELD(person, mode, .choices = person_modes),
    QN_FIELD(person, way, .choices = ways),
};

const qn_struct city_blocks[BLOCK_COUNT] = {
    [BLOCK_CARS] = {"cars", sizeof(street_car), QN_TABLE(car_fields)},
    [BLOCK_PEOPLE] = {"people", sizeof(person), QN_TABLE(person_fields)},
    [BLOCK_STORY] = QN_BYTES("story"),
    [BLOCK_SPEECH] = QN_BYTES("speech"),
};

static const qn_field pickup_fields[] = {QN_FIELD(pickup, back_at)};

const qn_component city_components[COMPONENT_COUNT] = {
    [COMPONENT_PICKUP] = {"pickup", sizeof(pickup), QN_TABLE(pickup_fields)},
};

/* ---- Vehicles and the police ---- */

/* The ranges start at zero, which an unused row holds. */
static const qn_field kind_fields[] = {
    QN_FIELD(car_kind, name),
    QN_FIELD(car_kind, body, .max = BODY_COUNT - 1),
    QN_FIELD(car_kind, length, .max = 1),
    QN_FIELD(car_kind, width, .max = 1),
    QN_FIELD(car_kind, mass, .max = 5),
    QN_FIELD(car_kind, top_speed, .max = 7),
    QN_FIELD(car_kind, acceleration, .max = 10),
    QN_FIELD(car_kind, braking, .max = 15),
    QN_FIELD(car_kind, steering, .max = 1.1),
    QN_FIELD(car_kind, grip, .max = 30),
    QN_FIELD(car_kind, toughness, .max = 100),
    QN_FIELD(car_kind, frequency, .max = 1000),
    QN_FIELD(car_kind, colors, COLOR),
    QN_FIELD(car_kind, color_count, .max = MAX_CAR_COLORS),
};
static const qn_struct kind_struct = QN_STRUCT(car_kind, kind_fields);

static const qn_field controls_fields[] = {
    QN_FIELD(controls, throttle, UNIT),
    QN_FIELD(controls, steer, UNIT),
    QN_FIELD(controls, handbrake, FLAG),
};
static const qn_struct controls_struct = QN_STRUCT(controls, controls_fields);

static const qn_field memory_fields[] = {
    QN_FIELD(driver_memory, stalled_ticks, TICKS),
    QN_FIELD(driver_memory, reverse_ticks, TICKS),
    QN_FIELD(driver_memory, yield_ticks, TICKS),
};
static const qn_struct memory_struct = QN_STRUCT(driver_memory, memory_fields);

static const char *const drivers[] = {"free_slot", "nobody",    "player",   "dazed",
                                      "police",    "roadblock", "scripted", NULL};

static const qn_field vehicle_fields[] = {
    QN_FIELD(vehicle, position, PLACE),
    QN_FIELD(vehicle, previous, PLACE),
    QN_FIELD(vehicle, velocity, SPEED),
    QN_FIELD(vehicle, heading, UNIT),
    QN_FIELD(vehicle, spin, SPEED),
    QN_FIELD(vehicle, wheel, QN_WITHIN(QN_PI)),
    QN_FIELD(vehicle, slip, SPEED),
    QN_FIELD(vehicle, damage, .max = WRECKED),
    QN_FIELD(vehicle, sunk, .max = 2),
    QN_FIELD(vehicle, input, .of = &controls_struct),
    QN_FIELD(vehicle, driver, .choices = drivers),
    QN_FIELD(vehicle, kind, .max = MAX_CAR_KINDS - 1),
    QN_FIELD(vehicle, color, COLOR),
    QN_FIELD(vehicle, id, QN_TALLY),
    QN_FIELD(vehicle, street_car, INDEX_OR_NONE(UINT16_MAX)),
    QN_FIELD(vehicle, in_mission, FLAG),
    QN_FIELD(vehicle, rest_ticks, QN_TALLY),
    QN_FIELD(vehicle, rammed_at, TICKS),
    QN_FIELD(vehicle, rammed_by, .max = QN_MAX_PLAYERS - 1),
    QN_FIELD(vehicle, goal, PLACE),
    QN_FIELD(vehicle, pace, SPEED),
    QN_FIELD(vehicle, memory, .of = &memory_struct),
};
static const qn_struct vehicle_struct = QN_STRUCT(vehicle, vehicle_fields);

static const qn_field wanted_fields[] = {
    QN_FIELD(wanted_state, heat, QN_TALLY),      QN_FIELD(wanted_state, stars, .max = MAX_STARS),
    QN_FIELD(wanted_state, unseen_ticks, TICKS), QN_FIELD(wanted_state, arrest_ticks, TICKS),
    QN_FIELD(wanted_state, next_car_at, TICKS),  QN_FIELD(wanted_state, next_roadblock_at, TICKS),
    QN_FIELD(wanted_state, last_seen, PLACE),
};
static const qn_struct wanted_struct = QN_STRUCT(wanted_state, wanted_fields);

/* ---- Missions ---- */

const char *const city_goals[] = {"none", "pass", "stop", "take", "follow", "ram", "escape", NULL};

static const qn_field goal_fields[] = {
    QN_FIELD(goal, kind, .choices = city_goals),
    QN_FIELD(goal, place, PLACE),
    QN_FIELD(goal, vehicle_id),
};
static const qn_struct goal_struct = QN_STRUCT(goal, goal_fields);

static const qn_field info_fields[] = {
    QN_FIELD(mission_info, name),
    QN_FIELD(mission_info, title),
    QN_FIELD(mission_info, after),
    QN_FIELD(mission_info, where, .max = 1),
    QN_FIELD(mission_info, reward, QN_TALLY),
    QN_FIELD(mission_info, repeats, FLAG),
};
static const qn_struct info_struct = QN_STRUCT(mission_info, info_fields);

static const qn_field mission_fields[] = {
    QN_FIELD(mission_state, running, INDEX_OR_NONE(MAX_MISSIONS)),
    QN_FIELD(mission_state, failed, INDEX_OR_NONE(MAX_MISSIONS)),
    QN_FIELD(mission_state, retry_until, TICKS),
    QN_FIELD(mission_state, player, .max = QN_MAX_PLAYERS - 1),
    QN_FIELD(mission_state, latest, .max = MAX_MISSIONS - 1),
    QN_FIELD(mission_state, deadline, QN_TALLY),
    QN_FIELD(mission_state, goal, .of = &goal_struct),
    QN_FIELD(mission_state, broken),
    QN_FIELD(mission_state, task),
    QN_FIELD(mission_state, meter_label),
    QN_FIELD(mission_state, meter, .max = 1),
    QN_FIELD(mission_state, markers, PLACE),
};
static const qn_struct mission_struct = QN_STRUCT(mission_state, mission_fields);

/* ---- The players, and the whole ---- */

static const qn_field caption_fields[] = {
    QN_FIELD(caption, title),           QN_FIELD(caption, text),
    QN_FIELD(caption, color, COLOR),    QN_FIELD(caption, from, QN_TALLY),
    QN_FIELD(caption, until, QN_TALLY),
};
static const qn_struct caption_struct = QN_STRUCT(caption, caption_fields);

static const qn_field view_fields[] = {
    QN_FIELD(view_state, centre, PLACE),
    QN_FIELD(view_state, span, .max = MAX_CITY_SIDE),
    QN_FIELD(view_state, height, .max = MAX_CITY_SIDE),
};
static const qn_struct view_struct = QN_STRUCT(view_state, view_fields);

const char *const city_contests[] = {"none", "race", "cops", NULL};
static const char *const phases[] = {"countdown", "running", "pause", "results", NULL};

static const qn_field contest_fields[] = {
    QN_FIELD(contest_state, kind, .choices = city_contests),
    QN_FIELD(contest_state, awaited, .choices = city_contests),
    QN_FIELD(contest_state, phase, .choices = phases),
    QN_FIELD(contest_state, since, QN_TALLY),
    QN_FIELD(contest_state, deadline, QN_TALLY),
    QN_FIELD(contest_state, robber, INDEX_OR_NONE(QN_MAX_PLAYERS)),
    QN_FIELD(contest_state, places, PLACE),
};
static const qn_struct contest_struct = QN_STRUCT(contest_state, contest_fields);

static const qn_field standing_fields[] = {
    QN_FIELD(standing, score, QN_TALLY),
    QN_FIELD(standing, cells_left, QN_TALLY),
    QN_FIELD(standing, time, QN_TALLY),
    QN_FIELD(standing, trophies, QN_TALLY),
};
static const qn_struct standing_struct = QN_STRUCT(standing, standing_fields);

static const char *const fates[] = {"none", "busted", "drowned", NULL};

static const qn_field player_fields[] = {
    QN_FIELD(player_state, is_in, FLAG),
    QN_FIELD(player_state, position, PLACE),
    QN_FIELD(player_state, previous, PLACE),
    QN_FIELD(player_state, facing, UNIT),
    QN_FIELD(player_state, vehicle, INDEX_OR_NONE(MAX_VEHICLES)),
    QN_FIELD(player_state, down_ticks, TICKS),
    QN_FIELD(player_state, fate, .choices = fates),
    QN_FIELD(player_state, fate_ticks, TICKS),
    QN_FIELD(player_state, give_up_ticks, TICKS),
    QN_FIELD(player_state, armed, FLAG),
    QN_FIELD(player_state, wanted, .of = &wanted_struct),
    QN_FIELD(player_state, standing, .of = &standing_struct),
    QN_FIELD(player_state, guide, .of = &goal_struct),
    QN_FIELD(player_state, route, PLACE),
    QN_FIELD(player_state, route_count, .max = MAX_ROUTE),
    QN_FIELD(player_state, banner, .of = &caption_struct),
    QN_FIELD(player_state, hint, .of = &caption_struct),
    QN_FIELD(player_state, view, .of = &view_struct),
    QN_FIELD(player_state, previous_view, .of = &view_struct),
    QN_FIELD(player_state, zoom, .max = 3.5),
    QN_FIELD(player_state, map_open, FLAG),
};
static const qn_struct player_struct = QN_STRUCT(player_state, player_fields);

const qn_field city_fields[] = {
    QN_FIELD(city_state, clock, QN_TALLY),
    QN_FIELD(city_state, traffic_count, .max = UINT16_MAX),
    QN_FIELD(city_state, parked_count, .max = UINT16_MAX),
    QN_FIELD(city_state, longest_wait, QN_TALLY),
    QN_FIELD(city_state, next_vehicle_id, QN_TALLY),
    QN_FIELD(city_state, home, PLACE),
    QN_FIELD(city_state, scripts_hash),
    QN_FIELD(city_state, kinds, .of = &kind_struct),
    QN_FIELD(city_state, missions, .of = &info_struct),
    QN_FIELD(city_state, kind_count, .max = MAX_CAR_KINDS),
    QN_FIELD(city_state, mission_count, .max = MAX_MISSIONS),
    QN_FIELD(city_state, vehicles, .of = &vehicle_struct),
    QN_FIELD(city_state, players, .of = &player_struct),
    QN_FIELD(city_state, gems, QN_TALLY),
    QN_FIELD(city_state, mission, .of = &mission_struct),
    QN_FIELD(city_state, contest, .of = &contest_struct),
    QN_FIELD(city_state, speech, .of = &caption_struct),
};
