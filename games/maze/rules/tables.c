/* What the maze is made of. The editor, the level file and --set all come from these tables. */
#include "maze.h"

#include <quoin/dungeon.h>

#define THING_ICON(thing)                                         \
    {                                                             \
        "things.png", {                                           \
            (thing) * THING_PIXELS, 0, THING_PIXELS, THING_PIXELS \
        }                                                         \
    }

enum { STONE = QN_CELL_SOLID | QN_CELL_OPAQUE };

const qn_cell_kind maze_cells[CELL_KIND_COUNT] = {
    [CELL_AIR] = {"air", '.'},
    [CELL_WALL] = {"wall", '#', STONE, 0x8a8f7c, {"wall.png", {0, 0, 256, 256}}},
    [CELL_FLOOR] = {"floor", '_', STONE, 0x39433a, {"floor.png", {0, 0, 128, 128}}},
    [CELL_SLIME] = {"slime", '~', STONE, 0x3d6428, {"slime.png"}, .friction = 0.1F},
    [CELL_CEILING] = {"ceiling", '^', STONE, 0x55594e, {"wall.png"}},
    [CELL_BARS] = {"bars", '=', QN_CELL_SOLID, 0x5a7f8c, THING_ICON(THING_BARS)},
    [CELL_DOOR] = {"door", '+', STONE, 0xa06a34, {"door.png", {0, 120, 192, 192}}},
    [CELL_LOCKED_DOOR] = {"locked_door", 'L', STONE, 0xe8b83c, THING_ICON(THING_PADLOCK),
                          .value_name = "lock", .min_value = LOCK_GOLD, .max_value = LOCK_END - 1},
    [CELL_TORCH] = {"torch", '!', 0, 0xff9a3c, THING_ICON(THING_TORCH)},
    [CELL_BONES] = {"bones", 'x', 0, 0xcfc4a0, THING_ICON(THING_BONES)},
};

static const qn_field player_fields[] = {
    [PLAYER_FACING] = {"facing", "Degrees counter-clockwise from +x", QN_FIELD_INT, 0, 0, 359},
};

static const qn_field key_fields[] = {
    [KEY_LOCK] = {"lock", "The doors it opens: 1 gold, 2 jade, 3 azure", QN_FIELD_INT, LOCK_GOLD,
                  LOCK_GOLD, LOCK_END - 1},
};

static const qn_field oil_fields[] = {
    [OIL_SECONDS] = {"seconds", "The light that it gives", QN_FIELD_INT, 45, 1, 3600},
};

static const qn_field listener_fields[] = {
    [CREATURE_SPEED] = {"speed", "Cells a second when it charges", QN_FIELD_FLOAT, 4, 0, 10},
    [CREATURE_RANGE] = {"range", "How far it hears, in cells of corridor", QN_FIELD_FLOAT, 13, 0,
                        24},
};

static const qn_field watcher_fields[] = {
    [CREATURE_SPEED] = {"speed", "Cells a second while unseen", QN_FIELD_FLOAT, 2.5, 0, 10},
    [CREATURE_RANGE] = {"range", "How far it follows, in cells of corridor", QN_FIELD_FLOAT, 14, 0,
                        24},
};

static const qn_field coin_fields[] = {
    [LIGHT_COLOR] = {"color", "Of the light that it casts", QN_FIELD_COLOR, 0x9a30ff},
    [LIGHT_RANGE] = {"range", "Of that light, in cells", QN_FIELD_FLOAT, 6, 0.5, 20},
    [LIGHT_INTENSITY] = {"intensity", "Of that light", QN_FIELD_FLOAT, 2.4, 0.1, 8},
};

static const qn_field light_fields[] = {
    [LIGHT_COLOR] = {"color", "Of the light", QN_FIELD_COLOR, 0x70a0ff},
    [LIGHT_RANGE] = {"range", "In cells", QN_FIELD_FLOAT, 5, 0.5, 20},
    [LIGHT_INTENSITY] = {"intensity", "1 shows stone in its own colour", QN_FIELD_FLOAT, 1.2, 0.1,
                         8},
};

const qn_entity_kind maze_entities[KIND_COUNT] = {
    [KIND_PLAYER] = {"player",
                     {0.56F, 0.56F, 1.8F},
                     .fields = QN_TABLE(player_fields),
                     .color = 0xfff0c8,
                     .icon = THING_ICON(THING_LANTERN),
                     .stands = true,
                     .unique = true,
                     .required = true},
    [KIND_COIN] = {"coin",
                   {0.6F, 0.6F, 1.5F},
                   .fields = QN_TABLE(coin_fields),
                   .color = 0xff3030,
                   .icon = THING_ICON(THING_COIN),
                   .stands = true,
                   .unique = true,
                   .required = true},
    [KIND_KEY] = {"key",
                  {0.5F, 0.5F, 1.4F},
                  .fields = QN_TABLE(key_fields),
                  .color = 0xe8b83c,
                  .icon = THING_ICON(THING_KEY),
                  .stands = true},
    [KIND_OIL] = {"oil",
                  {0.4F, 0.4F, 0.5F},
                  .fields = QN_TABLE(oil_fields),
                  .color = 0xe09a30,
                  .icon = THING_ICON(THING_FLASK),
                  .stands = true},
    [KIND_LISTENER] = {"listener",
                       {0.8F, 0.8F, 1.4F},
                       .components = QN_BIT(COMPONENT_CREATURE),
                       .fields = QN_TABLE(listener_fields),
                       .color = 0xe08878,
                       .icon = {"faces.png",
                                {FACE_LISTENING * FACE_PIXELS, 0, FACE_PIXELS, FACE_PIXELS}},
                       .stands = true},
    [KIND_WATCHER] = {"watcher",
                      {0.6F, 0.6F, 2.3F},
                      .components = QN_BIT(COMPONENT_CREATURE),
                      .fields = QN_TABLE(watcher_fields),
                      .color = 0xe8e8e0,
                      .icon = {"faces.png", {28, 28, 136, 136}},
                      .stands = true},
    [KIND_LIGHT] = {"light",
                    {0.3F, 0.3F, 0.3F},
                    .fields = QN_TABLE(light_fields),
                    .color = 0x70a0ff,
                    .icon = {"glow.png"},
                    .light = QN_OWN_LIGHT},
    [KIND_OPEN_DOOR] = {"open_door", .components = QN_BIT(COMPONENT_DOOR), .transient = true},
};

/* In the order of qn_dungeon_style and of qn_easing. */
static const char *const generators[] = {"walker", "perfect", "rooms", NULL};
static const char *const curves[] = {"linear", "in", "out", "smooth", "overshoot", NULL};

#define GENERATOR .group = QN_GROUP_GENERATOR
#define RULES .group = QN_GROUP_RULES
#define LIGHT .group = QN_GROUP_LIGHT
#define MATERIAL .group = QN_GROUP_MATERIAL
#define PLAYER .group = QN_GROUP_PLAYER

const qn_field maze_settings[SETTING_COUNT] = {
    [SET_GENERATOR] = {"generator", "Of the first level; later ones take turns", QN_FIELD_CHOICE,
                       .choices = generators, GENERATOR},
    [SET_WIDTH] = {"width", "In cells", QN_FIELD_INT, 30, 5, 1024, GENERATOR},
    [SET_HEIGHT] = {"height", "In cells", QN_FIELD_INT, 30, 5, 1024, GENERATOR},
    [SET_CARVE] = {"carve", "Cells that the walker opens; by default half of a small maze",
                   QN_FIELD_INT, QN_DUNGEON_CARVE, 2, 1022 * 1022, GENERATOR},
    [SET_ROOF] = {"roof", "Whether there is a ceiling", QN_FIELD_BOOL, true, GENERATOR},
    [SET_LISTENERS] = {"listeners", "Creatures that hear running, in an ordinary first maze",
                       QN_FIELD_INT, 1, 0, 8, GENERATOR},
    [SET_WATCHERS] = {"watchers", "Creatures that move unseen, in an ordinary first maze",
                      QN_FIELD_INT, 1, 0, 8, GENERATOR},

    [SET_WALK_SPEED] = {"walk_speed", "Cells a second", QN_FIELD_FLOAT, 2.4, 1, 10, RULES},
    [SET_SPRINT_SPEED] = {"sprint_speed", "Cells a second", QN_FIELD_FLOAT, 4.6, 1, 15, RULES},
    [SET_JUMP_HEIGHT] = {"jump_height", "In cells; 1.1 climbs a block", QN_FIELD_FLOAT, 0.6, 0.1, 3,
                         RULES},
    [SET_STEP_LENGTH] = {"step_length", "Cells between footsteps, and so between bobs",
                         QN_FIELD_FLOAT, 1.15, 0.3, 4, RULES},
    [SET_KICK_SECONDS] = {"kick_seconds", "For the view to widen in a sprint", QN_FIELD_FLOAT, 0.35,
                          0.05, 3, RULES},
    [SET_OIL_SECONDS] = {"oil_seconds", "The light in a full lantern", QN_FIELD_INT, 100, 1, 3600,
                         RULES},

    [SET_AMBIENT] = {"ambient", "The light that is everywhere", QN_FIELD_COLOR, 0x2c4230, LIGHT},
    [SET_FOG] = {"fog", "The fog's colour", QN_FIELD_COLOR, 0x08110b, LIGHT},
    [SET_FOG_DENSITY] = {"fog_density", "At 0.2, nothing shows past 12 cells", QN_FIELD_FLOAT, 0.15,
                         0.05, 1, LIGHT},
    [SET_LANTERN_COLOR] = {"lantern_color", "The lantern's light", QN_FIELD_COLOR, 0xffd09c, LIGHT},
    [SET_LANTERN_RANGE] = {"lantern_range", "In cells", QN_FIELD_FLOAT, 13, 2, 30, LIGHT},
    [SET_LANTERN_ANGLE] = {"lantern_angle", "Degrees from the beam's axis to its rim",
                           QN_FIELD_FLOAT, 45, 10, 70, LIGHT},
    [SET_LANTERN_SHADOWS] = {"lantern_shadows", "Whether the lantern casts shadows", QN_FIELD_BOOL,
                             true, LIGHT},
    [SET_TORCH_COLOR] = {"torch_color", "The torches' light", QN_FIELD_COLOR, 0xff8c38, LIGHT},
    [SET_TORCH_RANGE] = {"torch_range", "In cells", QN_FIELD_FLOAT, 4.5, 0.5, 10, LIGHT},

    [SET_WALL_COLOR] = {"wall_color", "Tints the walls", QN_FIELD_COLOR, 0xffffff, MATERIAL},
    [SET_FLOOR_COLOR] = {"floor_color", "Tints the floor", QN_FIELD_COLOR, 0xffffff, MATERIAL},
    [SET_CEILING_COLOR] = {"ceiling_color", "Tints the ceiling", QN_FIELD_COLOR, 0xa8a8a0,
                           MATERIAL},
    [SET_BUMPINESS] = {"bumpiness", "The strength of the stone's normal maps", QN_FIELD_FLOAT, 1,
                       0.05, 3, MATERIAL},
    [SET_WETNESS] = {"wetness", "How much the stone shines", QN_FIELD_FLOAT, 0, 0, 1, MATERIAL},

    [SET_FIELD_OF_VIEW] = {"field_of_view", "Degrees from top to bottom", QN_FIELD_INT, 70, 50, 90,
                           PLAYER},
    [SET_HEAD_BOB] = {"head_bob", "Whether the view moves with each step", QN_FIELD_BOOL, true,
                      PLAYER},
    [SET_BOB_HEIGHT] = {"bob_height", "In cells", QN_FIELD_FLOAT, 0.04, 0, 0.07, PLAYER},
    [SET_BOB_SWAY] = {"bob_sway", "In cells", QN_FIELD_FLOAT, 0.025, 0, 0.07, PLAYER},
    [SET_BOB_CURVE] = {"bob_curve", "From a footfall to the top of the step", QN_FIELD_CHOICE,
                       QN_EASE_IN_OUT, .choices = curves, PLAYER},
    [SET_VIEW_KICK] = {"view_kick", "Whether sprinting widens the view", QN_FIELD_BOOL, true,
                       PLAYER},
    [SET_KICK_DEGREES] = {"kick_degrees", "By how much", QN_FIELD_FLOAT, 9, 0, 20, PLAYER},
    [SET_KICK_CURVE] = {"kick_curve", "How the view widens", QN_FIELD_CHOICE, QN_EASE_IN_OUT,
                        .choices = curves, PLAYER},
};
