/* All that the engine is told about the tower. Its level files, options, settings menu and editor
 * come from these tables. */
#include "drawing/view.h"

#include <quoin/audio.h>
#include <quoin/mood.h>

#define ICON(column, row)                                   \
    {                                                       \
        "blocks.png", {                                     \
            (column) * TEXELS, (row)*TEXELS, TEXELS, TEXELS \
        }                                                   \
    }
#define SKIN(skin) ICON(EDGE_SETS - 1, skin)
#define PROP(prop) ICON(prop, PROP_ROW)
#define PORTAL(frame)                                                \
    {                                                                \
        "portals.png", {                                             \
            (frame) * PORTAL_TEXELS, 0, PORTAL_TEXELS, PORTAL_TEXELS \
        }                                                            \
    }

enum {
    PLATFORM = QN_CELL_PLATFORM | QN_CELL_OPAQUE,
    SCENERY = QN_CELL_OPAQUE,
    SOLID = QN_CELL_SOLID | QN_CELL_OPAQUE,
    LADDER = QN_CELL_CLIMB | QN_CELL_PLATFORM,
};

static const qn_cell_kind CELLS[BLOCK_KINDS] = {
    [BLOCK_AIR] = {"air", '.', 0, 0x9fdcf5},
    [BLOCK_EARTH] = {"earth", '#', PLATFORM, 0x7ccb4e, SKIN(SKIN_EARTH)},
    [BLOCK_STONE] = {"stone", 's', PLATFORM, 0xe3d5b5, SKIN(SKIN_STONE)},
    [BLOCK_DECK] = {"deck", '=', PLATFORM, 0xc98d55, SKIN(SKIN_DECK)},
    [BLOCK_ROOF] = {"roof", 'r', PLATFORM, 0xe2604f, SKIN(SKIN_ROOF)},
    [BLOCK_SLATE] = {"slate", 'u', PLATFORM, 0x3fa5a8, SKIN(SKIN_SLATE)},
    [BLOCK_LEAVES] = {"leaves", 'l', PLATFORM, 0x4fb356, SKIN(SKIN_LEAVES)},
    [BLOCK_BLOSSOM] = {"blossom", 'p', PLATFORM, 0xf79ac0, SKIN(SKIN_BLOSSOM)},
    [BLOCK_AMBER] = {"amber_leaves", 'a', PLATFORM, 0xf2a03d, SKIN(SKIN_AMBER)},
    [BLOCK_BARK] = {"bark", 'T', PLATFORM, 0x8a5a44, SKIN(SKIN_BARK)},
    [BLOCK_PLASTER] = {"plaster", 'w', SCENERY, 0xfbeed2, SKIN(SKIN_PLASTER)},
    [BLOCK_WINDOW] = {"window", 'o', SCENERY, 0x6cc0e0, SKIN(SKIN_WINDOW)},
    [BLOCK_BRICK] = {"brick", 'b', SCENERY, 0x9a8fc4, SKIN(SKIN_BRICK)},
    [BLOCK_LANCET] = {"lancet", 'O', SCENERY, 0x5b5590, SKIN(SKIN_LANCET)},
    [BLOCK_ROCK] = {"rock", 'X', SOLID, 0x4a5578, SKIN(SKIN_ROCK)},
    [BLOCK_PAINTED] = {"painted", 'c', SOLID, 0xffffff, SKIN(SKIN_PAINTED), .value_name = "colour",
                       .min_value = 1, .max_value = 255, .value_color = tower_paint_rgb},
    [BLOCK_LADDER] = {"ladder", 'H', LADDER, 0xc98d55, PROP(PROP_LADDER)},
    [BLOCK_VINE] = {"vine", 'v', LADDER, 0x3f9c56, PROP(PROP_VINE)},
    [BLOCK_TRUNK] = {"trunk", 't', 0, 0x8a5a44, PROP(PROP_TRUNK)},
    [BLOCK_PILLAR] = {"pillar", 'I', 0, 0xe3d5b5, PROP(PROP_PILLAR)},
    [BLOCK_ARCH] = {"arch", 'n', 0, 0xc7b498, PROP(PROP_ARCH)},
    [BLOCK_FENCE] = {"fence", 'f', 0, 0xfbeed2, PROP(PROP_FENCE)},
    [BLOCK_FLOWERS] = {"flowers", '*', 0, 0xf76d8e, PROP(PROP_FLOWERS)},
    [BLOCK_BUSH] = {"bush", 'B', 0, 0x4fb356, PROP(PROP_BUSH)},
    [BLOCK_LAMP] = {"lamp", 'i', 0, 0xffd75e, PROP(PROP_LAMP)},
    [BLOCK_PENNANT] = {"pennant", 'P', 0, 0xe2604f, PROP(PROP_PENNANT)},
    [BLOCK_BANNER] = {"banner", 'V', 0, 0xe2604f, PROP(PROP_BANNER)},
    [BLOCK_WATER] = {"waterfall", '~', 0, 0x8fe0f0, PROP(PROP_WATER)},
};

static const char *const SIDES[] = {"front", "right", "back", "left", NULL};
static const char *const LESSONS[] = {"walk",   "jump",   "shards", "turn", "bridge",
                                      "hidden", "climb",  "vines",  "door", "lift",
                                      "rock",   "survey", "drop",   NULL};
static const char *const SKIES[] = {"any", "morning", "noon", "sunset", "night", NULL};

static const qn_field DOOR_FIELDS[] = {
    [DOOR_PAIR] = {"pair", "It leads to the next door with this number", QN_FIELD_INT, 1, 1, 99},
    [DOOR_SIDE] = {"side", "The view that it faces", QN_FIELD_CHOICE, .choices = SIDES},
};

static const qn_field LIFT_FIELDS[] = {
    [LIFT_EAST] = {"east", "Cells that it travels along x", QN_FIELD_INT, 0, -LONGEST_TRACK,
                   LONGEST_TRACK},
    [LIFT_NORTH] = {"north", "Cells that it travels along y", QN_FIELD_INT, 0, -LONGEST_TRACK,
                    LONGEST_TRACK},
    [LIFT_UP] = {"up", "Cells that it travels upward", QN_FIELD_INT, 4, -LONGEST_TRACK,
                 LONGEST_TRACK},
    [LIFT_SECONDS] = {"seconds", "For a trip there and back", QN_FIELD_INT, 6, 4, 60},
};

static const qn_field SIGN_FIELDS[] = {
    [SIGN_LESSON] = {"lesson", "What it teaches", QN_FIELD_CHOICE, .choices = LESSONS},
};

static const qn_entity_kind THINGS[] = {
    [THING_HERO] = {"hero",
                    {0.75F, 0.75F, 0.875F},
                    .color = 0xe2604f,
                    .icon = {"hero.png", {0, 0, HERO_TEXELS, HERO_TEXELS}},
                    .stands = true,
                    .unique = true,
                    .required = true},
    [THING_GATE] = {"gate",
                    {0.5F, 0.5F, 1},
                    .color = 0x7ff0e0,
                    .icon = PORTAL(PORTAL_OPEN),
                    .unique = true,
                    .required = true},
    [THING_SHARD] = {"shard", {0.75F, 0.75F, 0.75F}, .color = 0xffd75e, .icon = PROP(PROP_SHARD)},
    [THING_DOOR] = {"door",
                    {0.75F, 0.75F, 1},
                    .fields = QN_TABLE(DOOR_FIELDS),
                    .color = 0xc98d55,
                    .icon = PORTAL(PORTAL_DOOR)},
    [THING_LIFT] = {"lift", .fields = QN_TABLE(LIFT_FIELDS), .color = 0xe8b04a,
                    .icon = PROP(PROP_LIFT)},
    [THING_SIGN] = {"sign", .fields = QN_TABLE(SIGN_FIELDS), .color = 0xc98d55,
                    .icon = PROP(PROP_SIGN)},
    QN_LAMP_KIND,
};

static const qn_field SETTINGS[] = {
    [TOWER_NAME] = {"name", "Shown as the level opens", QN_FIELD_TEXT, .group = QN_GROUP_RULES},
    [TOWER_STOREYS] = {"storeys", "In the first generated tower", QN_FIELD_INT, 6, 3, 24},
    [TOWER_TURNING] = {"turning", "The view can be turned", QN_FIELD_BOOL, 1,
                       .group = QN_GROUP_RULES},
    [TOWER_SKY] = {"sky", "The time of day", QN_FIELD_CHOICE, .choices = SKIES,
                   .group = QN_GROUP_LIGHT},
    QN_MOOD_SETTINGS,
};

static const qn_action ACTIONS[] = {
    [DO_LEFT] = {"left", "Left", "Left, A, Pad Left, Stick Left"},
    [DO_RIGHT] = {"right", "Right", "Right, D, Pad Right, Stick Right"},
    [DO_UP] = {"up", "Climb, enter", "Up, W, Pad Up, Stick Up"},
    [DO_DOWN] = {"down", "Down", "Down, S, Pad Down, Stick Down"},
    [DO_JUMP] = {"jump", "Jump", "Space, Z, Pad A"},
    [DO_TURN_LEFT] = {"turn_left", "Turn left", "Q, Pad LB, Pad LT"},
    [DO_TURN_RIGHT] = {"turn_right", "Turn right", "E, Pad RB, Pad RT"},
    [DO_SURVEY] = {"survey", "Look around", "Left Shift, Pad X"},
    [DO_MAP] = {"map", "Map", "M, Pad Y"},
};

static const qn_sound_file SOUNDS[] = {
    [HEAR_JUMP] = {"sounds/jump.wav"},
    [HEAR_LAND] = {"sounds/land.wav"},
    [HEAR_STEP] = {"sounds/step.wav"},
    [HEAR_TURN] = {"sounds/turn.ogg"},
    [HEAR_SHARD] = {"sounds/shard.ogg"},
    [HEAR_OPEN] = {"sounds/open.ogg"},
    [HEAR_DOOR] = {"sounds/door.ogg"},
    [HEAR_FALL] = {"sounds/fall.ogg"},
    [HEAR_WIN] = {"sounds/win.ogg"},
    [HEAR_DAY_MUSIC] = {"music/day.ogg", QN_BUS_MUSIC, 0.75F},
    [HEAR_NIGHT_MUSIC] = {"music/night.ogg", QN_BUS_MUSIC, 0.75F},
};

static const char *const LEVEL_FILES[DESIGNED_LEVELS] = {
    "levels/1-home.json",  "levels/2-gap.json",   "levels/3-belfry.json",
    "levels/4-vines.json", "levels/5-doors.json", "levels/6-ferry.json",
    "levels/7-ruin.json",  "levels/8-tree.json",  "levels/9-lighthouse.json",
};

const char *const tower_level_names[DESIGNED_LEVELS] = {
    "Home Meadow",   "The Long Way Round", "The Belfry",     "Hanging Garden", "Lantern Street",
    "The Sky Ferry", "The Old Aqueduct",   "The Great Tree", "The Last Light",
};

static const qn_field PROGRESS[] = {
    [TOWER_CLEARED] = {"cleared", "Designed levels finished", QN_FIELD_INT, .max = DESIGNED_LEVELS},
};

static const char *const MODES[] = {"playing", "turning", "leaving", "arriving",
                                    "map",     "won",     NULL};

static const qn_field SPOT[] = {QN_FIELD(tower_spot, cell, QN_WITHIN(1e6)),
                                QN_FIELD(tower_spot, view, .choices = SIDES)};
static const qn_struct SPOT_STRUCT = QN_STRUCT(tower_spot, SPOT);

static const qn_field STATE[] = {
    QN_FIELD(tower_state, hero, .of = &qn_figure_struct),
    QN_FIELD(tower_state, mode, .of = QN_MACHINE_OF(MODES)),
    QN_FIELD(tower_state, clock, QN_TALLY),
    QN_FIELD(tower_state, shards, QN_TALLY),
    QN_FIELD(tower_state, turns, QN_TALLY),
    QN_FIELD(tower_state, swing, QN_WITHIN(1)),
    QN_FIELD(tower_state, queued, QN_WITHIN(1)),
    QN_FIELD(tower_state, choice, .max = DESIGNED_LEVELS + 1),
    QN_FIELD(tower_state, pivot, QN_WITHIN(1e6)),
    QN_FIELD(tower_state, safe, .of = &SPOT_STRUCT),
    QN_FIELD(tower_state, destination, .of = &SPOT_STRUCT),
    QN_FIELD(tower_state, last_feet, QN_WITHIN(1e6)),
    QN_FIELD(tower_state, lag, QN_WITHIN(1e6)),
    QN_FIELD(tower_state, last_lag, QN_WITHIN(1e6)),
    QN_FIELD(tower_state, survey, .max = 1),
    QN_FIELD(tower_state, last_survey, .max = 1),
};

static void save_line(const void *state, const qn_sim *sim, qn_buffer *line) {
    const qn_level *level = qn_sim_level(sim);
    const char *name = qn_setting_text(&level->settings, TOWER_NAME);
    if (name[0]) {
        qn_buffer_print(line, "%s", name);
    } else {
        qn_buffer_print(line, "Tower %d", tower_ordinal(level));
    }
    qn_buffer_print(line, ", %d to find", ((const tower_state *)state)->shards);
}

static bool check(const void *state, const qn_sim *sim, qn_error *err) {
    const tower_state *game = state;
    const int32_t shards = tower_count_shards(sim);
    if (game->shards != shards) {
        return qn_fail(err, NULL, 0, "shards is %d, but there are %d", game->shards, shards);
    }
    return game->mode.state != MODE_MAP || game->choice > 0 ||
           qn_fail(err, NULL, 0, "choice must be at least 1 while the map is open");
}

static int32_t first_level(const int32_t *progress) {
    return progress[TOWER_CLEARED] + 1;
}

static void report(const void *state, const qn_sim *sim, qn_report *out) {
    const tower_state *game = state;
    qn_vec3 feet = qn_figure_feet(&game->hero, qn_sim_grid(sim)->size);
    qn_report_int(out, "level", qn_sim_level(sim)->number);
    qn_report_int(out, "cleared", qn_sim_progress(sim, TOWER_CLEARED));
    qn_report_int(out, "shards_left", game->shards);
    qn_report_int(out, "turns", game->turns);
    qn_report_text(out, "view", SIDES[game->hero.view]);
    qn_report_int(out, "behind", game->hero.behind);
    qn_report_float(out, "x", feet.x);
    qn_report_float(out, "y", feet.y);
    qn_report_float(out, "z", feet.z);
}

static uint32_t close_map(const qn_sim *sim) {
    const tower_state *game = qn_sim_state(sim);
    return game->mode.state == MODE_MAP && !qn_held(sim, DO_MAP) ? QN_BIT(DO_MAP) : 0;
}

const qn_game tower_game = {
    .tables =
        {
            .game = "tower",
            .cells = QN_TABLE(CELLS),
            .entities = QN_TABLE(THINGS),
            .settings = QN_TABLE(SETTINGS),
        },
    .title = "Windrose",
    .tagline = "What looks joined is joined. Turn the world and see.",
    .rules_version = 2,

    .shell = {.tools = QN_TOOLS_ALL},
    .state_size = sizeof(tower_state),
    .state_fields = QN_TABLE(STATE),
    .actions = QN_TABLE(ACTIONS),
    .sounds = QN_TABLE(SOUNDS),
    .progress = QN_TABLE(PROGRESS),
    .designed_levels = QN_TABLE(LEVEL_FILES),
    .first_level = first_level,
    .generate = tower_generate,
    .start = tower_start,
    .spawn = tower_spawn,
    .tick = tower_tick,
    .idle = tower_idle,
    .edited = tower_edited,
    .report = report,
    .save_line = save_line,
    .check = check,
    .editor = {.flat_views = true, .dismiss = close_map},

    .cache = {.create = tower_cache_create, .destroy = tower_cache_destroy},
    .solver =
        {
            .moves = tower_moves,
            .steer = tower_steer,
            .distance = tower_distance,
            .key = tower_key,
            .cannot_win = tower_cannot_win,
            .haste = 0.05F,
            .budget = 3000000,
            .ease = tower_ease,
        },

    .width = SCREEN_WIDE,
    .height = SCREEN_HIGH,
    .load = tower_load,
    .unload = tower_unload,
    .animate = tower_animate,
    .aim = tower_aim,
    .draw = tower_draw,
    .hud = tower_hud,
};
