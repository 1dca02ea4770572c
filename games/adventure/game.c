/* What the world is made of. The maps, the editor and saved games all follow these tables. */
#include "adventure.h"

const char *const ITEM_NAMES[] = {"sword", "key", "potion", "ember", NULL};
const char *const LOOK_NAMES[] = {"gran", "fisher", "girl", NULL};
const char *const WAY_NAMES[] = {"right", "down", "left", "up", NULL};

static const qn_layer_desc LAYERS[] = {{"ground"}, {"things", .main = true, .sorted = true}};

/* A tile's class in Tiled names its kind. The icons are for cells painted in the editor. */
#define TILE(column, row) {"maps/tiles.png", {16 * (column), 16 * (row), 16, 16}}, .layer = 1

static const qn_cell_kind CELLS[] = {
    [FLOOR] = {"floor", '.', 0, 0x171226, .layer = 1},
    [WALL] = {"wall", '#', QN_CELL_SOLID, 0xa7afc6, TILE(13, 0)},
    [WATER] = {"water", '~', QN_CELL_SOLID, 0x42a2dc, TILE(15, 9)},
    [BUSH] = {"bush", '*', QN_CELL_SOLID, 0x358a48, TILE(12, 0)},
    {"edge", '/', QN_CELL_SOLID, 0xa7afc6, TILE(13, 0), .value_name = "shape",
     .max_value = QN_MAX_TILE_VALUE, .shape = {QN_FORM_BY_VALUE}},
};

static const qn_field WORDS[] = {
    QN_FIELD(thing, text, .help = "A blank line starts a new page"),
    QN_FIELD(thing, saves, .help = "Saves the game when it is spoken to"),
    QN_FIELD(thing, speaker, .help = "The name over the words"),
    QN_FIELD(thing, look, .choices = LOOK_NAMES),
};

static const qn_field LOCK[] = {
    QN_FIELD(thing, item, .choices = ITEM_NAMES, .help = "What it holds, or is opened with"),
    QN_FIELD(thing, text, .help = "Said when it is tried"),
    QN_FIELD(thing, opened_text, .help = "Said as it opens"),
};

static const qn_field WAY[] = {QN_FIELD(thing, to, .type = QN_FIELD_LEVEL)};

#define POSE(file, name) .icon = {file ".aseprite", .tag = (name)}
/* It can be used, and has the first `rows` fields of `table`. */
#define USED(table, rows) .tags = BLOCKS | USABLE, .fields = (table), .field_count = (rows)
#define ALIVE(bits) .tags = (bits), .components = QN_BIT(LIFE)

static const qn_entity_kind KINDS[] = {
    [HERO] = {"hero", POSE("hero", "stand_down"), ALIVE(GLOWS | STANDING), .size = {0.625F, 0.625F},
              .unique = true, .travels = true},
    [SWING] = {"swing", {1.75F, 1.75F}, POSE("sword", NULL), ALIVE(CUTS), .transient = true},
    [PERSON] = {"person", {0.75F, 0.75F}, POSE("people", "gran"), USED(WORDS, QN_COUNT(WORDS))},
    [SIGN] = {"sign", {0.875F, 0.75F}, POSE("fittings", "sign"), USED(WORDS, 2)},
    [CHEST] = {"chest", POSE("chest", "shut"), USED(LOCK, 2)},
    [GATE] = {"gate", {2, 1}, POSE("gate", "shut"), USED(LOCK, QN_COUNT(LOCK)), .resizable = true},
    [BEACON] = {"beacon", {1.4F, 1}, POSE("beacon", "shut"), USED(LOCK, QN_COUNT(LOCK))},
    [DOOR] = {"door", .tags = LEADS_ON, .fields = QN_TABLE(WAY),
              .icon = {"maps/markers.png", {192, 0, 16, 16}}, .resizable = true},
    [ARRIVAL] = {"arrival", .icon = {"maps/markers.png", {176, 0, 16, 16}}},
    [TORCH] = {"torch", {0.625F, 0.75F}, POSE("fittings", "torch"), .tags = BLOCKS | GLOWS},
    [SLIME] = {"slime", {0.7F, 0.6F}, POSE("monsters", "slime"), ALIVE(HARMS), .respawns = true},
    [BAT] = {"bat", {0.7F, 0.6F}, POSE("monsters", "bat"), ALIVE(HARMS), .respawns = true},
    [COIN] = {"coin", {0.75F, 0.75F}, POSE("items", "coin"), .tags = PICKUP},
    [HEART] = {"heart", {0.75F, 0.75F}, POSE("items", "heart"), .tags = PICKUP},
};

static const qn_field LIFE_FIELDS[] = {
    QN_FIELD(life, wounds, .max = FULL_HEALTH),
    QN_FIELD(life, safe_ticks, QN_TALLY),
    QN_FIELD(life, stun_ticks, QN_TALLY),
    QN_FIELD(life, facing, .choices = WAY_NAMES, .initial = FACE_DOWN),
    QN_FIELD(life, player, .max = QN_MAX_PLAYERS - 1),
};

static const qn_component COMPONENTS[] = {[LIFE] = QN_STRUCT(life, LIFE_FIELDS)};

static const qn_field STATE[] = {
    QN_FIELD(adventure, coins, QN_TALLY),
    QN_FIELD(adventure, bag, QN_TALLY),
    QN_FIELD(adventure, cursor, .choices = ITEM_NAMES),
    QN_FIELD(adventure, dialogue, .of = &qn_dialogue_struct),
    QN_FIELD(adventure, banner, .of = &qn_banner_struct),
};

/* A map's properties set these for its room. */
static const qn_field SETTINGS[] = {
    [SET_PLACE] = {"place", "The room's name", QN_FIELD_TEXT, .group = QN_GROUP_RULES},
    [SET_MUSIC] = {"music", "The room's tune", QN_FIELD_CHOICE, .group = QN_GROUP_RULES,
                   .choices = (const char *const[]){"home", "wilds", "cave", NULL}},
    [SET_DARKNESS] = {"darkness", "Away from torches", QN_FIELD_FLOAT, .max = 1,
                      .group = QN_GROUP_LIGHT},
};

static const qn_action ACTIONS[] = {
    QN_STEP_ACTIONS,
    [DO_USE] = {"use", "Use, talk, strike", "Space, Z, Pad A"},
    [DO_BAG] = {"bag", "Bag", "E, X, Pad Y"},
};

/* In the order of their names in adventure.h. */
static const qn_sound_file SOUNDS[] = {
    {"sounds/home.ogg", QN_BUS_MUSIC},
    {"sounds/wilds.ogg", QN_BUS_MUSIC},
    {"sounds/cave.ogg", QN_BUS_MUSIC},
    {"sounds/swing.ogg"},
    {"sounds/cut.ogg"},
    {"sounds/hit.ogg"},
    {"sounds/hurt.ogg"},
    {"sounds/door.ogg"},
    {"sounds/coin.ogg"},
    {"sounds/talk.ogg"},
    {"sounds/heal.ogg"},
    {"sounds/found.ogg"},
};

#define BURST .burst = 14, .lifetime = 0.6F, .speed = 80, .level = true, .drag = 5, .variety = 0.6F

static const qn_emitter_desc BURSTS[] = {
    [LEAVES] = {BURST, .sizes = {4, 1}, .colors = {{140, 208, 88, 255}}, QN_PARTICLE_SQUARE},
    [PUFF] = {BURST, .sizes = {8, 1}, .colors = {{230, 200, 255, 255}}, QN_PARTICLE_DISC},
    [SPARKS] = {BURST, .sizes = {3, 1}, .colors = {{255, 232, 120, 255}}, QN_PARTICLE_SQUARE},
};

static const qn_screen SCREENS[] = {
    [BAG_SCREEN] = {"bag", .tick = adventure_tick_bag, .draw = adventure_draw_bag}};

/* Play starts in the room that holds the hero. */
static const char *const ROOMS[] = {"maps/island.world", "maps/house.tmx", "maps/cave.tmx"};

static void save_line(const void *state, const qn_sim *sim, qn_buffer *line) {
    const int32_t coins = ((const adventure *)state)->coins;
    qn_buffer_print(line, qn_tr_plural("%s, %d coin", "%s, %d coins", coins),
                    qn_tr(qn_setting_text(qn_sim_settings(sim), SET_PLACE)), coins);
}

/* Refuses a saved game, or tags typed into the editor, that the rules could not play. */
static bool check(const void *state, const qn_sim *sim, qn_error *err) {
    (void)state;
    QN_EACH_ENTITY(it, qn_sim_entities(sim)) {
        const bool fights = KINDS[it->kind].components & QN_BIT(LIFE) || it->tags & (HARMS | CUTS);
        if (fights && !life_of(sim, it)) {
            return qn_fail(err, NULL, 0, "a %s has no life to fight with", KINDS[it->kind].name);
        }
    }
    return true;
}

const qn_game adventure_game = {
    .tables = {.game = "adventure",
               .cell_pixels = 16,
               .layers = QN_TABLE(LAYERS),
               .cells = QN_TABLE(CELLS),
               .entities = QN_TABLE(KINDS),
               .components = QN_TABLE(COMPONENTS),
               .settings = QN_TABLE(SETTINGS)},
    .title = "Emberwick",
    .tagline = "The beacon has gone out.",
    .players = {QN_UP_TO(4)},
    .rules_version = 1,
    .state_size = sizeof(adventure),
    .state_fields = QN_TABLE(STATE),
    .actions = QN_TABLE(ACTIONS),
    .sounds = QN_TABLE(SOUNDS),
    .designed_levels = QN_TABLE(ROOMS),
    .screens = QN_TABLE(SCREENS),
    .start = adventure_enter_room,
    .tick = adventure_tick,
    .idle = adventure_play_music,
    .save_line = save_line,
    .check = check,
    .autopilot = adventure_demo,
    .autopilot_size = sizeof(int32_t),
    .width = 320,
    .height = 180,
    .bursts = QN_TABLE(BURSTS),
    .aim = adventure_aim,
    .draw = adventure_draw,
    .hud = adventure_hud,
    .shell = {.theme = adventure_theme,
              .pages = {[QN_PAGE_TITLE] = {adventure_draw_title, adventure_title_menu},
                        [QN_PAGE_PAUSE] = {.widgets = adventure_pause_menu},
                        [QN_PAGE_SETTINGS] = {.widgets = adventure_settings}}},
};
