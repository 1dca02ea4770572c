/* All that the engine is told about the platformer. Its level files, options, settings menu and
 * editor come from these tables. */
#include "drawing/view.h"
#include "solver/hints.h"

#include <quoin/audio.h>

#define FRAME_AT(frame) \
    { (frame) % SHEET_COLUMNS *TILE, (int32_t)((frame) / SHEET_COLUMNS) * TILE, TILE, TILE }
#define THING(frame) \
    { "things.png", FRAME_AT(frame) }

#define SLOPE(frame, ...) \
    QN_CELL_SOLID, 0x9c6246, {"slopes.png", FRAME_AT(frame)}, .shape = QN_CELL_SLOPE(__VA_ARGS__)
#define ANY_SHAPE .value_name = "shape", .max_value = QN_MAX_TILE_VALUE, .shape = {QN_FORM_BY_VALUE}

static const qn_cell_kind CELLS[] = {
    [CELL_AIR] = {"air", '.', 0, 0x9cdcf7},
    [CELL_GROUND] = {"ground",
                     '#',
                     QN_CELL_SOLID,
                     0x9c6246,
                     {"ground.png", FRAME_AT(0)},
                     .aliases = "solid, collision, collide, collider, wall, terrain"},
    [CELL_BLOCK] = {"block", '?', QN_CELL_SOLID, 0xffcb3d, THING(FRAME_BLOCK)},
    [CELL_SPENT_BLOCK] = {"spent_block", 'x', QN_CELL_SOLID, 0xb07346, THING(FRAME_SPENT_BLOCK)},
    [CELL_PLANK] = {"platform", '=', QN_CELL_PLATFORM, 0xdba468, THING(FRAME_PLANK),
                    .aliases = "one way"},
    [CELL_LADDER] = {"ladder", 'H', QN_CELL_CLIMB | QN_CELL_PLATFORM, 0xb07346, THING(FRAME_LADDER),
                     .aliases = "climb"},
    [CELL_ROPE] = {"rope", '|', QN_CELL_CLIMB, 0xe8c9a8, THING(FRAME_ROPE_END)},
    [CELL_SPIKES] = {"spikes", '^', QN_CELL_HURTS, 0x97a0bd, THING(FRAME_SPIKES),
                     .aliases = "hazard, spike, lava, deadly"},
    [CELL_BUSH] = {"bush", '*', 0, 0x62bf4a, {"toppers.png", FRAME_AT(TOPPER_BUSH)}},
    [CELL_SIGN] = {"sign", '>', 0, 0xdba468, THING(FRAME_SIGN)},
    [CELL_UP] = {"slope_up", '/', SLOPE(0, SLOPE_UP)},
    [CELL_DOWN] = {"slope_down", '`', SLOPE(1, SLOPE_DOWN)},
    [CELL_UP_LOW] = {"gentle_up_low", 'u', SLOPE(2, SLOPE_UP_LOW)},
    [CELL_UP_HIGH] = {"gentle_up_high", 'U', SLOPE(3, SLOPE_UP_HIGH)},
    [CELL_DOWN_HIGH] = {"gentle_down_high", 'D', SLOPE(4, SLOPE_DOWN_HIGH)},
    [CELL_DOWN_LOW] = {"gentle_down_low", 'd', SLOPE(5, SLOPE_DOWN_LOW)},
    [CELL_SHAPED_GROUND] =
        {"shaped_ground", '%', QN_CELL_SOLID, 0x9c6246, {"ground.png", FRAME_AT(0)}, ANY_SHAPE},
    [CELL_SHAPED_PLANK] = {"shaped_platform", '~', QN_CELL_PLATFORM, 0xdba468, THING(FRAME_PLANK),
                           ANY_SHAPE},
};

static const qn_field COLOR_FIELDS[] = {
    [FIELD_COLOR] = {"color", "A key opens the locks of its own colour", QN_FIELD_CHOICE,
                     .choices = platformer_key_colors},
};

static const qn_field LIFT_FIELDS[] = {
    [FIELD_WIDTH] = {"width", "In cells", QN_FIELD_INT, 3, 1, WIDEST_LIFT},
    [FIELD_RIGHT] = {"right", "Cells that it travels to the right", QN_FIELD_INT, 4, -256, 256},
    [FIELD_UP] = {"up", "Cells that it travels upward", QN_FIELD_INT, 0, -256, 256},
    [FIELD_SECONDS] = {"seconds", "For a trip there and back", QN_FIELD_FLOAT, 4, 0.5, 600},
};

static const qn_entity_kind KINDS[] = {
    [KIND_HERO] = {"hero",
                   {0.625F, 1.125F},
                   .senses = TAG_TOUCHABLE,
                   .color = 0xf27d2e,
                   .icon = {"hero.png", {0, 0, HERO_WIDTH, HERO_HEIGHT}},
                   .stands = true,
                   .unique = true,
                   .required = true,
                   .aliases = "player, player start, start, spawn"},
    [KIND_FLAG] = {"flag",
                   {0.5F, POLE_CELLS},
                   .tags = TAG_TOUCHABLE,
                   .color = 0xf56a8f,
                   .icon = THING(FRAME_FLAG),
                   .stands = true,
                   .unique = true,
                   .required = true,
                   .aliases = "goal, exit, finish, end"},
    [KIND_SNAIL] = {"snail",
                    {0.75F, 0.625F},
                    .tags = TAG_TOUCHABLE,
                    .components = QN_BIT(PART_SNAIL),
                    .color = 0x9668d9,
                    .icon = THING(FRAME_SNAIL),
                    .stands = true,
                    .aliases = "enemy, enemies, mob, monster"},
    [KIND_GEM] = {"gem",
                  {0.75F, 0.75F},
                  .tags = TAG_TOUCHABLE,
                  .color = 0x3fc9d6,
                  .icon = THING(FRAME_GEM),
                  .aliases = "coin"},
    [KIND_STAR] = {"star",
                   {0.875F, 0.875F},
                   .tags = TAG_TOUCHABLE,
                   .color = 0xfff08a,
                   .icon = THING(FRAME_STAR)},
    [KIND_KEY] = {"key",
                  {0.875F, 0.875F},
                  .tags = TAG_TOUCHABLE,
                  .components = QN_BIT(PART_COLOR),
                  .fields = QN_TABLE(COLOR_FIELDS),
                  .color = 0xffcb3d,
                  .icon = THING(FRAME_KEY)},
    /* A little larger than the cell that it blocks, so that leaning on it is a contact. */
    [KIND_LOCK] = {"lock",
                   {1.0625F, 1.0625F},
                   QN_SHAPE_SOLID,
                   TAG_TOUCHABLE,
                   .components = QN_BIT(PART_COLOR),
                   .fields = QN_TABLE(COLOR_FIELDS),
                   .color = 0xe0922b,
                   .icon = THING(FRAME_LOCK)},
    [KIND_LIFT] = {"lift", .shape = QN_SHAPE_NONE, .components = QN_BIT(PART_LIFT),
                   .fields = QN_TABLE(LIFT_FIELDS), .color = 0x2a82bd, .icon = THING(FRAME_LIFT)},
    [KIND_PRIZE] = {"prize", .shape = QN_SHAPE_NONE, .components = QN_BIT(PART_RISE),
                    .transient = true},
};

static const char *const GROUNDS[] = {"any",       "earth", "stone", "brick",
                                      "sandstone", "ice",   "slate", NULL};
static const char *const TOPPERS[] = {"any",  "grass",   "autumn", "snow",
                                      "sand", "blossom", "moss",   NULL};
static const char *const SKIES[] = {"any", "meadow", "sunset", "peaks", "night", NULL};

static const qn_field SETTINGS[] = {
    [SETTING_ENDLESS] = {"endless", "One level that never ends, and one life", QN_FIELD_BOOL},
    [SETTING_LENGTH] = {"length", "Columns in the first level", QN_FIELD_INT, 100, 24, 1000},
    [SETTING_CHASMS] = {"chasms", "One column in this many starts a chasm; 0 for none",
                        QN_FIELD_INT, 7, 0, 100},
    [SETTING_PILLARS] = {"pillars", "One column in this many is a pillar; 0 for none", QN_FIELD_INT,
                         5, 0, 100},
    [SETTING_HILLS] = {"hills", "One column in this many starts a hill; 0 for none", QN_FIELD_INT,
                       6, 0, 100},
    [SETTING_BUSHES] = {"bushes", "One column in this many has a bush; 0 for none", QN_FIELD_INT, 8,
                        0, 100},
    [SETTING_BLOCKS] = {"blocks", "One column in this many has a block; 0 for none", QN_FIELD_INT,
                        10, 0, 100},
    [SETTING_FEATURES] =
        {"features", "One column in this many starts stairs, a lift, ropes or the like; 0 for none",
         QN_FIELD_INT, 5, 0, 100},
    [SETTING_SNAILS] = {"snails", "One open column in this many has a snail; 0 for none",
                        QN_FIELD_INT, 10, 0, 100},
    [SETTING_LIVES] = {"lives", "Lives in a run", QN_FIELD_INT, 5, 1, 99, .group = QN_GROUP_RULES},
    [SETTING_GROUND] = {"ground", "The tile set", QN_FIELD_CHOICE, .choices = GROUNDS,
                        .group = QN_GROUP_MATERIAL},
    [SETTING_TOPPER] = {"topper", "What covers the ground", QN_FIELD_CHOICE, .choices = TOPPERS,
                        .group = QN_GROUP_MATERIAL},
    [SETTING_BACKGROUND] = {"background", "The scenery", QN_FIELD_CHOICE, .choices = SKIES,
                            .group = QN_GROUP_MATERIAL},
};

static const qn_action ACTIONS[] = {
    [ACTION_LEFT] = {"left", "Left", "Left, A, Pad Left, Stick Left"},
    [ACTION_RIGHT] = {"right", "Right", "Right, D, Pad Right, Stick Right"},
    [ACTION_UP] = {"up", "Climb", "Up, W, Pad Up, Stick Up"},
    [ACTION_DOWN] = {"down", "Crouch", "Down, S, Pad Down, Stick Down"},
    [ACTION_JUMP] = {"jump", "Jump", "Space, Z, Pad A"},
};

static const qn_sound_file SOUNDS[] = {
    [SOUND_JUMP] = {"sounds/jump.wav", .volume = 0.7F},
    [SOUND_LAND] = {"sounds/land.wav", .volume = 0.7F},
    [SOUND_STEP] = {"sounds/step.wav"},
    [SOUND_CLIMB] = {"sounds/climb.wav"},
    [SOUND_CROUCH] = {"sounds/crouch.wav"},
    [SOUND_SKID] = {"sounds/skid.wav"},
    [SOUND_BUMP] = {"sounds/bump.wav", .volume = 0.7F},
    [SOUND_STOMP] = {"sounds/stomp.wav", .volume = 0.7F},
    [SOUND_ALERT] = {"sounds/alert.wav"},
    [SOUND_LOCKED] = {"sounds/locked.wav"},
    [SOUND_REVEAL] = {"sounds/reveal.ogg", .volume = 0.7F},
    [SOUND_GEM] = {"sounds/gem.ogg", .volume = 0.7F},
    [SOUND_KEY] = {"sounds/key.ogg", .volume = 0.7F},
    [SOUND_UNLOCK] = {"sounds/unlock.ogg", .volume = 0.7F},
    [SOUND_STAR] = {"sounds/star.ogg", .volume = 0.7F},
    [SOUND_START] = {"sounds/start.ogg", .volume = 0.7F},
    [SOUND_DIE] = {"sounds/die.ogg", .volume = 0.7F},
    [SOUND_WIN] = {"sounds/win.ogg", .volume = 0.7F},
    [MUSIC_TITLE] = {"music/title.ogg", QN_BUS_MUSIC, 0.9F},
    [MUSIC_DAY] = {"music/day.ogg", QN_BUS_MUSIC, 0.75F},
    [MUSIC_DUSK] = {"music/dusk.ogg", QN_BUS_MUSIC, 0.5F},
    [MUSIC_STAR] = {"music/star.ogg", QN_BUS_MUSIC, 0.6F},
};

static const qn_field PROGRESS[] = {
    [PROGRESS_BEST_SCORE] = {"best_score", "The highest score of any run", QN_FIELD_INT,
                             .max = INT32_MAX},
};

static void report(const void *state, const qn_sim *sim, qn_report *out) {
    const platformer_state *game = state;
    qn_report_int(out, "level", qn_sim_level(sim)->number);
    qn_report_int(out, "score", game->score);
    qn_report_int(out, "best_score", qn_sim_progress(sim, PROGRESS_BEST_SCORE));
    qn_report_int(out, "locks", game->locks);
    qn_report_float(out, "x", (double)platformer_leader(game)->runner.feet.x + game->scrolled);
    qn_report_float(out, "y", platformer_leader(game)->runner.feet.y);
}

const qn_game platformer_game = {
    .tables =
        {
            .game = "platformer",
            .cell_pixels = TILE,
            .cells = QN_TABLE(CELLS),
            .entities = QN_TABLE(KINDS),
            .components = QN_TABLE(platformer_parts),
            .settings = QN_TABLE(SETTINGS),
        },
    .title = "Foxglove",
    .tagline = "Find the key, open the lock, mind the snails.",
    .rules_version = 3,
    .state_version = 1,
    .players = {QN_UP_TO(4)},

    .shell = {.tools = QN_TOOLS_ALL, .record = "best_score"},
    .state_size = sizeof(platformer_state),
    .state_fields = QN_TABLE(platformer_fields),
    .actions = QN_TABLE(ACTIONS),
    .sounds = QN_TABLE(SOUNDS),
    .progress = QN_TABLE(PROGRESS),
    .generate = platformer_generate,
    .start = platformer_start,
    .spawn = platformer_spawn,
    .tick = platformer_tick,
    .idle = platformer_idle,
    .report = report,
    .save_line = platformer_save_line,
    .check = platformer_check,

    .cache = {.create = platformer_routes_create, .destroy = platformer_routes_destroy},
    .solver =
        {
            .moves = platformer_moves,
            .steer = platformer_steer,
            .distance = platformer_distance,
            .key = platformer_key,
            .cannot_win = platformer_cannot_win,
            .eager = true,
            .wins_again = true,
            .budget = 600000, /* Enough for the longest level that the settings allow. */
            .ease = platformer_ease,
        },

    .width = NARROWEST_VIEW,
    .height = SCREEN_HEIGHT,
    .load = platformer_load,
    .unload = platformer_unload,
    .animate = platformer_animate,
    .aim = platformer_aim,
    .draw = platformer_draw,
    .hud = platformer_hud,
};
