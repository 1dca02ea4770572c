/* The city's tables and callbacks: all that the engine knows of the game. */
#include "drawing/draw.h"

#include <quoin/audio.h>
#include <quoin/mood.h>
#include <quoin/touch.h>

#define TILE_ICON(tile)                                                                 \
    {                                                                                   \
        "tiles.png", {                                                                  \
            (tile) % TILE_COLUMNS *TILE_PIXELS,                                         \
                ((tile) - (tile) % TILE_COLUMNS) * (TILE_PIXELS / (float)TILE_COLUMNS), \
                TILE_PIXELS, TILE_PIXELS                                                \
        }                                                                               \
    }
#define BADGE_ICON(icon)                                            \
    {                                                               \
        "icons.png", {                                              \
            (icon) * SPRITE_PIXELS, 0, SPRITE_PIXELS, SPRITE_PIXELS \
        }                                                           \
    }

static const qn_cell_kind cells[] = {
    [CELL_GRASS] = {"grass", '.', .color = 0x6a9a4a, .icon = TILE_ICON(TILE_GRASS)},
    [CELL_ROAD] = {"road", '+', .color = 0x4b4f5a, .icon = TILE_ICON(TILE_ROAD_STRAIGHT)},
    [CELL_WATER] = {"water", '~', .color = 0x296f95, .icon = TILE_ICON(TILE_WATER)},
    [CELL_BUILDING] = {"building", '#', QN_CELL_SOLID | QN_CELL_OPAQUE, 0xc9c2b8,
                       TILE_ICON(TILE_FACADE), .value_name = "storeys", .min_value = 1,
                       .max_value = MAX_STOREYS},
    [CELL_HOUSE] = {"house", 'h', QN_CELL_SOLID | QN_CELL_OPAQUE, 0xd0644a, TILE_ICON(TILE_HOUSE),
                    .value_name = "storeys", .min_value = 1, .max_value = 2},
    [CELL_TREE] = {"tree", 't', .color = 0x3f8a45, .icon = TILE_ICON(TILE_TREE)},
    [CELL_CAR_PARK] = {"car_park", 'p', .color = 0x6f727b, .icon = TILE_ICON(TILE_CAR_PARK)},
    [CELL_PLAZA] = {"plaza", '_', .color = 0xb4ada0, .icon = TILE_ICON(TILE_PAVING)},
};

#define PLACE(name, rgb, badge)                                                         \
    name, {0.5F, 0.5F, 0.3F}, QN_SHAPE_NONE, .color = (rgb), .icon = BADGE_ICON(badge), \
                                             .stands = true
#define PICKUP(name, rgb, badge) PLACE(name, rgb, badge), .components = QN_BIT(COMPONENT_PICKUP)

static const qn_entity_kind entities[] = {
    [ENTITY_START] = {PLACE("home", 0x23a5b8, ICON_HOME), .unique = true},
    [ENTITY_RESPRAY] = {PLACE("respray", 0xd8449a, ICON_SPRAY)},
    [ENTITY_CASH] = {PICKUP("cash", 0x2f9e58, ICON_CASH)},
    [ENTITY_REPAIR] = {PICKUP("repair", 0xe8762e, ICON_REPAIR)},
    [ENTITY_BRIBE] = {PICKUP("bribe", 0x2e6fd8, ICON_BRIBE)},
    [ENTITY_GEM] = {PICKUP("gem", 0x8a4fd0, ICON_GEM)},
    QN_LAMP_KIND,
};

static const qn_field settings[] = {
    [SETTING_WIDTH] = {"width", "Cells from west to east", QN_FIELD_INT, 96, 64, MAX_CITY_SIDE},
    [SETTING_HEIGHT] = {"height", "Cells from south to north", QN_FIELD_INT, 72, 32, MAX_CITY_SIDE},
    [SETTING_CARS] = {"cars",
                      "Cars in traffic, up to 5 for every 4 road cells; -1 suits the city's size",
                      QN_FIELD_INT, -1, -1, 50000},
    [SETTING_PEOPLE] = {"people", "People, up to 8 for each road cell; -1 suits the city's size",
                        QN_FIELD_INT, -1, -1, 100000},
    [SETTING_MODS] = {"mods", "A folder of Lua files that add cars and missions", QN_FIELD_TEXT,
                      .group = QN_GROUP_RULES},
    [SETTING_MISSION] = {"mission", "A mission to begin at once, by its file's name without .lua",
                         QN_FIELD_TEXT, .group = QN_GROUP_RULES},
    [SETTING_CONTEST] = {"contest", "A contest to begin as soon as two players are in",
                         QN_FIELD_CHOICE, .choices = city_contests, .group = QN_GROUP_RULES},
    [SETTING_HOUR] = {"hour", "The time of day at the start", QN_FIELD_FLOAT, 10, 0, 24,
                      .group = QN_GROUP_LIGHT},
    [SETTING_DAY_MINUTES] = {"day_minutes", "The length of a day; 0 stops the clock",
                             QN_FIELD_FLOAT, 12, 0, 1440, .group = QN_GROUP_LIGHT},
    [SETTING_SHADOWS] = {"shadows", "Sun shadows", QN_FIELD_BOOL, 1, .group = QN_GROUP_PLAYER},
    [SETTING_STEERING_HELP] = {"steering_help", "The car straightens up along a road",
                               QN_FIELD_BOOL, 1, .group = QN_GROUP_PLAYER},
    QN_MOOD_SETTINGS,
    QN_POLISH_SETTING,
};

/* Clear of the minimap and the speedometer, which have the corners. */
static const qn_touch_control touch[] = {
    {QN_TOUCH_STICK, QN_BOTTOM_LEFT, {112, 156}},  {ACTION_UP, QN_BOTTOM_RIGHT, {48, 140}, 76},
    {ACTION_DOWN, QN_BOTTOM_RIGHT, {128, 124}},    {ACTION_HANDBRAKE, QN_BOTTOM_RIGHT, {120, 196}},
    {ACTION_DOOR, QN_BOTTOM_RIGHT, {46, 216}, 56}, {ACTION_MAP, QN_TOP_RIGHT, {30, 68}, 44},
    {ACTION_HORN, QN_TOP_RIGHT, {80, 68}, 44},     {ACTION_RETRY, QN_TOP_RIGHT, {130, 68}, 44},
    {ACTION_ZOOM_IN, QN_TOP_RIGHT, {180, 68}, 44}, {ACTION_ZOOM_OUT, QN_TOP_RIGHT, {230, 68}, 44},
    {QN_TOUCH_REWIND, QN_TOP_LEFT, {30, 136}, 44},
};

static const qn_action actions[] = {
    [ACTION_UP] = {"up", "Accelerate", "W, Up, Pad RT, Pad Up"},
    [ACTION_DOWN] = {"down", "Brake, reverse", "S, Down, Pad LT, Pad Down"},
    [ACTION_LEFT] = {"left", "Left", "A, Left, Pad Left"},
    [ACTION_RIGHT] = {"right", "Right", "D, Right, Pad Right"},
    [ACTION_HANDBRAKE] = {"handbrake", "Handbrake", "Space, Pad A"},
    [ACTION_DOOR] = {"door", "Get in or out", "F, Pad Y"},
    [ACTION_HORN] = {"horn", "Horn", "H, Pad LS"},
    [ACTION_MAP] = {"map", "Map", "M, Pad X"},
    [ACTION_ZOOM_IN] = {"zoom_in", "Zoom in", "Z, Pad RB"},
    [ACTION_ZOOM_OUT] = {"zoom_out", "Zoom out", "X, Pad LB"},
    [ACTION_RETRY] = {"retry", "Retry, go home", "G, Pad B"},
};

static const qn_sound_file sounds[] = {
    [SOUND_ENGINE] = {"engine.wav", .volume = 0.26F},
    [SOUND_TYRES] = {"tyres.ogg", .volume = 0.6F},
    [SOUND_SIREN] = {"siren.ogg", .volume = 0.45F},
    [SOUND_STREET] = {"street.ogg", QN_BUS_AMBIENCE, 0.5F},
    [SOUND_RADIO] = {"radio.ogg", QN_BUS_MUSIC, 0.55F},
    [SOUND_CRASH] = {"crash.ogg", .volume = 0.75F},
    [SOUND_BLAST] = {"blast.ogg", .volume = 0.75F},
    [SOUND_THUD] = {"thud.ogg"},
    [SOUND_STEP] = {"step.ogg", .volume = 0.5F},
    [SOUND_DOOR] = {"door.ogg"},
    [SOUND_SPLASH] = {"splash.ogg"},
    [SOUND_HORN] = {"horn.ogg", .volume = 0.6F},
    [SOUND_SPRAY] = {"spray.ogg"},
    [SOUND_PICKUP] = {"pickup.ogg"},
    [SOUND_MESSAGE] = {"message.ogg"},
    [SOUND_ALERT] = {"alert.ogg"},
    [SOUND_PASSED] = {"passed.ogg"},
    [SOUND_FAILED] = {"failed.ogg"},
};

/* A mission is taken back with its pay, by a load or a rewind, so that it can be done again. */
#define DONE_SLOT(name) \
    { "done_" name, "The hash of a finished mission's name, or 0", .keep = QN_KEEP_REACHED }
#define DONE_SLOTS(row) \
    DONE_SLOT(row "1"), DONE_SLOT(row "2"), DONE_SLOT(row "3"), DONE_SLOT(row "4")

static const qn_field progress[] = {
    [PROGRESS_CASH] = {"cash", "Dollars", .keep = QN_KEEP_LATEST},
    [PROGRESS_MOST_GEMS] = {"most_gems", "The most hidden gems found in one city"},
    DONE_SLOTS("a"),
    DONE_SLOTS("b"),
    DONE_SLOTS("c"),
    DONE_SLOTS("d"),
    DONE_SLOTS("e"),
    DONE_SLOTS("f"),
    DONE_SLOTS("g"),
};

_Static_assert(QN_COUNT(progress) == PROGRESS_DONE + MAX_MISSIONS, "a slot for each mission");

/* In storeys: water is -1, and all flat ground is 0. */
static int32_t level_of(qn_tile tile) {
    int32_t kind = qn_tile_kind(tile);
    if (kind == CELL_BUILDING || kind == CELL_HOUSE) {
        return qn_max(qn_tile_value(tile), 1);
    }
    return kind == CELL_WATER ? -1 : 0;
}

static qn_tile tile_at_level(int32_t level) {
    if (level > 0) {
        return qn_tile_make(CELL_BUILDING, qn_min(level, MAX_STOREYS));
    }
    return level < 0 ? CELL_WATER : CELL_GRASS;
}

static qn_tile toggle_road(qn_tile tile) {
    return qn_tile_kind(tile) == CELL_ROAD ? CELL_GRASS : CELL_ROAD;
}

static qn_tile raise_cell(qn_tile tile) {
    return tile_at_level(level_of(tile) + 1);
}

static qn_tile lower_cell(qn_tile tile) {
    return tile_at_level(level_of(tile) - 1);
}

static float cell_height(qn_tile tile) {
    return level_of(tile) < 0 ? WATER_LEVEL : (float)level_of(tile) * STOREY_HEIGHT;
}

static const qn_cell_tool tools[] = {
    {'r', "Toggle road", toggle_road},
    {'t', "Raise", raise_cell},
    {'e', "Lower", lower_cell},
};

/* The city waits behind its map, which the editor does not show. */
static uint32_t close_map(const qn_sim *sim) {
    return city_look(sim).state->players[qn_sim_first_player(sim)].map_open &&
                   !qn_held(sim, ACTION_MAP)
               ? QN_BIT(ACTION_MAP)
               : 0;
}

const qn_game city_game = {
    .tables = {.game = "city",
               .max_side = MAX_CITY_SIDE,
               .cells = QN_TABLE(cells),
               .entities = QN_TABLE(entities),
               .components = QN_TABLE(city_components),
               .settings = QN_TABLE(settings),
               .blocks = QN_TABLE(city_blocks)},
    .title = "Hot Wire",
    .tagline = "Take any car, take the job, and lose the police.",
    .rules_version = 3,
    .state_version = 1,
    .players = {QN_UP_TO(4), .split = true},

    .shell = {.tools = QN_TOOLS_ALL,
              .pages[QN_PAGE_PAUSE].widgets = city_pause_menu,
              .touch = QN_TABLE(touch)},
    .state_size = sizeof(city_state),
    .state_fields = QN_TABLE(city_fields),
    .actions = QN_TABLE(actions),
    .uses = QN_USES_STICK,
    .sounds = QN_TABLE(sounds),
    .progress = QN_TABLE(progress),
    .generate = city_generate,
    .start = city_start,
    .tick = city_tick,
    .idle = city_idle,
    .edited = city_edited,
    .cache = {city_cache_create, city_cache_destroy, city_cache_invalidate,
              .read_content = city_read_sources, .content_stamp = city_sources_stamp},
    .autopilot = city_autopilot,
    .autopilot_size = sizeof(autopilot_memory),
    .report = city_report,
    .save_line = city_save_line,
    .check = city_check,
    .editor = {tools, QN_COUNT(tools), cell_height, .keeps_playing = true, .dismiss = close_map},

    .load = city_load,
    .unload = city_unload,
    .animate = city_animate,
    .aim = city_aim,
    .draw = city_draw,
    .hud = city_hud,
};
