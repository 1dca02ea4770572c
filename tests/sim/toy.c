#include "sim/toy.h"

#include <string.h>

enum { BEST_CRUMBS, TRAIL_BLOCK = 0, MOTHS = 3 };

static const qn_cell_kind CELLS[] = {
    {"floor", '.'},
    {"wall", '#', QN_CELL_SOLID, .value_name = "height", .min_value = 1, .max_value = 200},
    {"pit", 'O', QN_CELL_HURTS},
    {"crumb", ':'},
};

static const qn_field MOTH_FIELDS[] = {
    {"speed", "Cells a tick", QN_FIELD_FLOAT, 0.1, 0, 0.7},
    {"mood", "How it feels", QN_FIELD_CHOICE,
     .choices = (const char *const[]){"calm", "wild", NULL}},
};

static const qn_entity_kind KINDS[] = {
    {"walker", .senses = 1, .unique = true, .required = true},
    {"goal", .tags = 1},
    {"moth", {0.5F, 0.5F}, .fields = MOTH_FIELDS, .field_count = QN_COUNT(MOTH_FIELDS)},
};

static const qn_field SETTINGS[] = {
    {"side", "Cells", QN_FIELD_INT, 12, 4, 4096},
    {"walls", "The share of cells", QN_FIELD_FLOAT, 0.3, 0, 1},
    {"tint", "Of the light", QN_FIELD_COLOR, 0x102030, .group = QN_GROUP_LIGHT},
    {"note", "Anything", QN_FIELD_TEXT, .group = QN_GROUP_RULES},
    {"comfort", "The player's own", QN_FIELD_BOOL, .group = QN_GROUP_PLAYER},
};

static const qn_field PROGRESS[] = {{"best_crumbs"}};

static qn_cell random_cell(const qn_grid *grid, qn_rng *rng) {
    int32_t x = qn_rng_below(rng, grid->size.x);
    return qn_cell_at(x, qn_rng_below(rng, grid->size.y), 0);
}

static bool generate(qn_level *level, qn_rng *rng, qn_error *err) {
    int32_t side = qn_setting_int(&level->settings, TOY_SIDE);
    if (!qn_grid_create(&level->grid, qn_cell_at(side, side, 1), err)) {
        return false;
    }
    for (int32_t i = 0; i < side * side; i++) {
        bool wall = qn_rng_float(rng, 0, 1) < qn_setting_float(&level->settings, TOY_WALLS);
        qn_grid_set(&level->grid, qn_cell_at(i % side, i / side, 0),
                    wall ? qn_tile_make(TOY_WALL, 1) : TOY_CRUMB);
    }
    qn_level_place(level, TOY_WALKER, qn_cell_at(0, 0, 0));
    qn_level_place(level, TOY_GOAL, qn_cell_at(side - 1, side - 1, 0));
    for (int32_t i = 0; i < MOTHS; i++) {
        qn_level_place(level, TOY_MOTH, random_cell(&level->grid, rng));
    }
    return true;
}

static void walk(toy_state *state, qn_sim *sim, qn_entity *walker) {
    qn_cell step = {qn_held_axis(sim, TOY_LEFT, TOY_RIGHT), 0, 0};
    step.y = step.x == 0 ? qn_held_axis(sim, TOY_UP, TOY_DOWN) : 0;
    qn_cell next = qn_cell_add(qn_cell_of(walker->position), step);
    if (!qn_grid_contains(qn_sim_grid(sim), next) ||
        (qn_sim_cell_flags(sim, next) & QN_CELL_SOLID)) {
        return;
    }
    walker->position = qn_cell_centre(next);
    if (qn_sim_cell_flags(sim, next) & QN_CELL_HURTS) {
        qn_sim_die(sim);
        qn_sim_game_over(sim);
    } else if (qn_grid_kind(qn_sim_grid(sim), next) == TOY_CRUMB) {
        qn_grid_set(qn_sim_grid_mut(sim), next, TOY_FLOOR);
        size_t eaten = qn_sim_block_size(sim, TRAIL_BLOCK) / sizeof next;
        qn_cell *trail = qn_sim_block_resize(sim, TRAIL_BLOCK, (eaten + 1) * sizeof next);
        trail[eaten] = next;
        state->crumbs++;
        qn_sim_set_progress(sim, BEST_CRUMBS,
                            qn_max(state->crumbs, qn_sim_progress(sim, BEST_CRUMBS)));
    }
}

static void tick(void *state, qn_sim *sim) {
    qn_entities *all = qn_sim_entities_mut(sim);
    qn_sim_loop(sim, TOY_MUSIC);
    for (qn_entity *entity = qn_entity_next(all, NULL); entity;
         entity = qn_entity_next(all, entity)) {
        if (entity->kind == TOY_WALKER) {
            walk(state, sim, entity);
        } else if (entity->kind == TOY_MOTH) {
            entity->position.x +=
                qn_rng_float(qn_sim_rng(sim), -1, 1) * qn_sim_field(sim, entity, 0);
        }
    }
    int32_t count = 0;
    const qn_contact *contacts = qn_entities_contacts(all, &count);
    if (count > 0 && contacts[0].phase == QN_CONTACT_BEGIN) {
        qn_sim_win(sim);
        qn_sim_next_level(sim);
    }
}

static void idle(void *state, qn_sim *sim) {
    (void)state;
    qn_sim_loop(sim, TOY_MUSIC);
}

static int32_t moves(const void *state, const qn_sim *sim, qn_move *out) {
    (void)state;
    (void)sim;
    for (int32_t action = TOY_LEFT; action <= TOY_DOWN; action++) {
        out[action].input.held = QN_BIT(action);
    }
    return TOY_DOWN + 1;
}

static uint64_t key(const void *state, const qn_sim *sim) {
    (void)state;
    qn_vec3 place = qn_entity_find(qn_sim_entities(sim), TOY_WALKER)->position;
    return qn_hash_bytes(&place, sizeof place, 0);
}

const qn_game toy_game = {
    .tables = {"toy", 16, CELLS, QN_COUNT(CELLS), KINDS, QN_COUNT(KINDS), .settings = SETTINGS,
               .setting_count = QN_COUNT(SETTINGS)},
    .rules_version = 3,
    .state_size = sizeof(toy_state),
    .progress = PROGRESS,
    .progress_count = QN_COUNT(PROGRESS),
    .generate = generate,
    .tick = tick,
    .idle = idle,
    .solver = {.moves = moves, .key = key, .complete = true},
};

qn_level toy_sketch(const char *rows) {
    int32_t stride = (int32_t)strcspn(rows, "\n") + 1;
    int32_t length = (int32_t)strlen(rows);
    qn_level level = qn_level_empty(&toy_game.tables);
    qn_grid_create(&level.grid, qn_cell_at(stride - 1, length / stride, 1), NULL);
    for (int32_t i = 0; i < length; i++) {
        qn_cell cell = {i % stride, i / stride, 0};
        if (rows[i] == '@' || rows[i] == 'G') {
            qn_level_place(&level, rows[i] == '@' ? TOY_WALKER : TOY_GOAL, cell);
        }
        for (int32_t kind = 0; kind < QN_COUNT(CELLS); kind++) {
            if (CELLS[kind].symbol == rows[i]) {
                qn_grid_set(&level.grid, cell, qn_tile_make(kind, CELLS[kind].min_value));
            }
        }
    }
    return level;
}

qn_input toy_random_input(qn_rng *rng) {
    qn_input input = {.held = qn_rng_next(rng) & (0xfU | QN_BIT(QN_ACTION_CONFIRM))};
    input.look_y = (int16_t)qn_rng_range(rng, -1, 1);
    return input;
}

static void edit_cells(qn_level *level, qn_rng *rng) {
    qn_cell corner = random_cell(&level->grid, rng);
    qn_region region = qn_region_between(corner, random_cell(&level->grid, rng));
    int32_t kind = qn_rng_below(rng, QN_COUNT(CELLS));
    qn_grid_fill(&level->grid, region,
                 qn_tile_make(kind, kind == TOY_WALL ? qn_rng_range(rng, 1, 200) : 0));
}

static void edit_entities(qn_level *level, qn_rng *rng) {
    qn_placement *placed = &level->placements.items[qn_rng_below(rng, level->placements.count)];
    if (placed->kind != TOY_WALKER && qn_rng_one_in(rng, 3)) {
        qn_level_remove(level, placed->id);
    } else if (qn_rng_one_in(rng, 2)) {
        placed->at = qn_cell_corner(random_cell(&level->grid, rng));
    } else {
        placed = qn_level_place(level, TOY_MOTH, random_cell(&level->grid, rng));
        placed->at.x += qn_rng_float(rng, 0, 0.5F);
        placed->fields[0] = qn_rng_float(rng, 0, 0.7F);
        placed->fields[1] = (float)qn_rng_below(rng, 2);
    }
}

void toy_random_edit(qn_level *level, qn_rng *rng) {
    int32_t choice = qn_rng_below(rng, 12);
    if (choice < 5) {
        edit_cells(level, rng);
    } else if (choice < 9) {
        edit_entities(level, rng);
    } else if (choice == 9) {
        level->settings.numbers[TOY_TINT] = qn_rng_below(rng, 1 << 24);
        level->settings.numbers[TOY_WALLS] = qn_rng_float(rng, 0, 0.3F) / 1.1;
    } else if (choice == 10) {
        qn_settings_set(&level->settings, "note",
                        qn_rng_one_in(rng, 2) ? "a \"b\" \\ \xc3\xa9" : "", NULL);
    } else {
        qn_cell growth = {qn_rng_below(rng, 30), 1, 0};
        qn_level_resize(level, qn_cell_add(level->grid.size, growth), growth, NULL);
    }
}
