#include "check/cellar.h"

#include <quoin/quoin.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FLOOR, WALL, DOOR };
enum { PLAYER, KEY };
enum { RING = QN_STEP_ACTION_COUNT, KNOCK };
enum { OPEN_BAG = 1, SPLIT };
enum { COLUMNS = 13, ROWS = 9, VAULT_ROW = 7, CODE_LENGTH = 10, MOST_KEYS = 4 };

static const char *const MAP[ROWS] = {
    "#############", "#...........#", "###########.#", "#...........#", "#.#####+#####",
    "#.#.........#", "###.#########", "#...........#", "#############",
};

static const qn_cell_kind CELLS[] = {
    [FLOOR] = {"floor", '.'},
    [WALL] = {"wall", '#', QN_CELL_SOLID},
    [DOOR] = {"door", '+', QN_CELL_SOLID},
};
static const qn_entity_kind KINDS[] = {[PLAYER] = {"player", .unique = true}, [KEY] = {"key"}};
static const qn_action ACTIONS[] = {
    QN_STEP_ACTIONS, {"ring", "Ring", "R"}, {"knock", "Knock", "K"}};

typedef struct {
    int32_t keys, gold, code;
    float charge;
    uint64_t scroll;
} cellar;

static const qn_field FIELDS[] = {
    QN_FIELD(cellar, keys),   QN_FIELD(cellar, gold, .max = 1000),
    QN_FIELD(cellar, code),   QN_FIELD(cellar, charge),
    QN_FIELD(cellar, scroll),
};

static const char *bug;
static int32_t stray; /* The global variable of several bugs. */

static bool has(const char *name) {
    return strcmp(bug, name) == 0;
}

__attribute__((noinline)) static void count_forever(void) {
    for (volatile uint32_t turns = 1; turns != 0; turns |= 1) {
    }
}

static bool generate(qn_level *level, qn_rng *rng, qn_error *err) {
    (void)rng;
    if (has("generator") && level->number > 1) {
        count_forever();
    }
    if (!qn_grid_create(&level->grid, qn_cell_at(COLUMNS, ROWS, 1), err)) {
        return false;
    }
    for (int32_t y = 0; y < ROWS; y++) {
        for (int32_t x = 0; x < COLUMNS; x++) {
            const qn_tile kind = MAP[y][x] == '#' ? WALL : FLOOR;
            qn_grid_set(&level->grid, qn_cell_at(x, y, 0), MAP[y][x] == '+' ? DOOR : kind);
        }
    }
    qn_level_place(level, PLAYER, qn_cell_at(1, 1, 0));
    qn_level_place(level, KEY, qn_cell_at(1, 5, 0));
    return true;
}

static void start(void *state, qn_sim *sim) {
    (void)state;
    if (has("start")) {
        raise(SIGSEGV);
    }
    if (has("level-global")) {
        stray = qn_sim_level(sim)->number;
    } else if (has("stale-cache")) {
        *(int32_t *)qn_sim_cache(sim) = qn_sim_level(sim)->number;
    }
}

static bool is_in_vault(const qn_sim *sim) {
    return qn_entity_cell(qn_entity_find(qn_sim_entities(sim), PLAYER)).y == VAULT_ROW;
}

static void walk(cellar *game, qn_sim *sim, qn_entity *player, qn_cell step) {
    const qn_cell ahead = qn_cell_add(qn_entity_cell(player), step);
    if (qn_grid_get(qn_sim_grid(sim), ahead) == DOOR && (game->keys > 0 || has("rule"))) {
        game->keys--;
        qn_grid_set(qn_sim_grid_mut(sim), ahead, FLOOR);
    }
    const bool slips = has("wall") && is_in_vault(sim) && step.y < 0;
    if (qn_sim_blocked(sim, ahead) && !slips) {
        return;
    }
    qn_entity_step(player, step);
    const qn_entity *key = qn_entity_at(qn_sim_entities(sim), KEY, ahead);
    if (key) {
        game->keys++;
        qn_entity_destroy(qn_sim_entities_mut(sim), key->handle);
    }
    if (ahead.y == VAULT_ROW && ahead.x == COLUMNS - 2) {
        if (has("solved") && qn_sim_ticks(sim) > qn_sim_level_ticks(sim)) {
            abort(); /* Not while a level is proved, when no tick comes before its own. */
        }
        qn_sim_win(sim);
        qn_sim_next_level(sim);
    }
}

/* Ten knocks and rings in the right order. A wrong one starts again. */
static void try_code(cellar *game, const qn_sim *sim) {
    static const char CODE[CODE_LENGTH + 1] = "krrkkrkrrk";
    const bool knocks = qn_pressed(sim, KNOCK);
    if (knocks || qn_pressed(sim, RING)) {
        game->code = knocks == (CODE[game->code] == 'k') ? game->code + 1 : 0;
    }
    if ((game->code == CODE_LENGTH && has("code")) || (game->code == 2 && has("fragile"))) {
        abort();
    }
    game->code %= CODE_LENGTH;
}

/* Its padding is what the stack held. */
__attribute__((noinline)) static void copy_padded(void *to) {
    struct {
        char letter;
        int32_t number;
    } padded[16];
    padded[0].letter = 'a';
    padded[0].number = 1;
    __asm__ volatile("" : : "r"(padded) : "memory");
    memcpy(to, padded, sizeof padded[0]);
}

static void ring_badly(cellar *game, qn_sim *sim) {
    if (has("crash")) {
        raise(SIGSEGV);
    } else if (has("exit")) {
        _Exit(3);
    } else if (has("hang")) {
        count_forever();
    } else if (has("range")) {
        game->gold -= 5;
    } else if (has("nan") || has("undescribed-nan")) {
        game->charge = INFINITY * game->charge;
    } else if (has("misuse")) {
        qn_sim_show_screen(sim, 4);
    } else if (has("pointer") || has("undescribed-pointer")) {
        game->scroll = (uintptr_t)qn_sim_level(sim);
    }
}

static void ring_unrepeatably(cellar *game, qn_sim *sim) {
    int32_t *cache = qn_sim_cache(sim);
    if (has("rand")) {
        game->gold = rand() % 100;
    } else if (has("clock")) {
        game->gold = (int32_t)(time(NULL) % 1000);
    } else if (has("global")) {
        game->gold = ++stray % 1000;
    } else if (has("level-global") || has("drawn-global")) {
        game->gold = stray % 1000;
    } else if (has("undescribed-padding")) {
        copy_padded(&game->scroll);
    } else if (has("cache")) {
        game->gold = ++*cache % 1000;
    } else if (has("stale-cache")) {
        *cache = *cache ? *cache : qn_sim_level(sim)->number;
        game->gold = *cache;
    }
}

static void tick(void *state, qn_sim *sim) {
    if (qn_sim_choice(sim) == OPEN_BAG && has("panel-bag")) {
        qn_sim_show_screen(sim, 0);
    }
    cellar *game = state;
    qn_cell step;
    if (qn_sim_turn(sim, &step)) {
        walk(game, sim, qn_entity_find(qn_sim_entities(sim), PLAYER), step);
    }
    try_code(game, sim);
    if (qn_pressed(sim, RING) && is_in_vault(sim)) {
        ring_badly(game, sim);
    }
    if (qn_pressed(sim, RING)) {
        ring_unrepeatably(game, sim);
    }
}

static bool check(const void *state, const qn_sim *sim, qn_error *err) {
    (void)sim;
    const cellar *game = state;
    return game->keys >= 0 || qn_fail(err, NULL, 0, "the player has %d keys", game->keys);
}

static void hud(const qn_shot *shot) {
    cellar *game = (cellar *)shot->state;
    if (has("draw") && is_in_vault(shot->sim)) {
        game->gold++;
    } else if (has("draw-crash") && game->keys > 0) {
        raise(SIGBUS);
    } else if (has("drawn-global")) {
        stray++;
    }
}

/* It lays keys along the top corridor. */
static void panel(const qn_shot *shot, qn_ui *ui, qn_session *session) {
    const int32_t keys = qn_sim_level(shot->sim)->placements.count - 1;
    qn_ui_begin_panel(ui, "Tools", &(qn_panel){0});
    if (qn_ui_button(ui, "Key") && keys < MOST_KEYS) {
        qn_level_place(qn_session_draft(session), KEY, qn_cell_at(2 + keys, 1, 0));
        qn_session_apply(session);
    }
    if (qn_ui_button(ui, "Save")) {
        qn_session_save_level(session, "saved.json", NULL);
    }
    if (qn_ui_button(ui, "Count") && has("panel-crash") && keys > 1) {
        raise(SIGSEGV);
    }
    if (has("panel-bag") && qn_ui_button(ui, "Bag")) {
        qn_choose(shot, OPEN_BAG, NULL);
    }
    qn_ui_end_panel(ui);
}

static void bag_widgets(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin(shot, ui, "Bag", 0);
    if (qn_ui_item(ui, 0, &(qn_item){0}).other) {
        qn_choose(shot, SPLIT, NULL);
    }
    qn_ui_end_panel(ui);
}

static void bag_tick(void *state, qn_sim *sim) {
    (void)state;
    if (qn_sim_choice(sim) == SPLIT && has("panel-bag")) {
        abort();
    }
}

static const qn_screen SCREENS[] = {{"bag", bag_tick, .widgets = bag_widgets}};

static void edited(void *state, qn_sim *sim, const qn_level *before) {
    (void)state;
    (void)before;
    if (has("panel-edit") && qn_sim_level(sim)->placements.count > MOST_KEYS) {
        abort();
    }
}

static void *create_cache(const qn_sim *sim, qn_error *err) {
    (void)sim;
    (void)err;
    return QN_NEW(int32_t);
}

const qn_game *cellar_game(const char *bug_name) {
    static qn_game game = {
        .tables = {"cellar", 16, .cells = QN_TABLE(CELLS), .entities = QN_TABLE(KINDS)},
        .state_size = sizeof(cellar),
        .state_fields = QN_TABLE(FIELDS),
        .actions = QN_TABLE(ACTIONS),
        .generate = generate,
        .start = start,
        .tick = tick,
        .edited = edited,
        .check = check,
        .cache = {create_cache, qn_free},
        .hud = hud,
    };
    bug = bug_name;
    if (strstr(bug, "undescribed") == bug) {
        game.state_fields = NULL;
        game.state_field_count = 0;
    }
    game.panel = strstr(bug, "panel") == bug ? panel : NULL;
    game.screens = SCREENS;
    game.screen_count = has("panel-bag");
    if (has("solved")) {
        game.solver = (qn_solver_hints){.moves = qn_step_moves, .key = qn_step_key};
    }
    return &game;
}
