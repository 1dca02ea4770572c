#include "soak/mischief.h"

#include "support/support.h"
#include "world/field_values.h"
#include "world/tables.h"

enum { HOLD_TICKS = 12, CONFIRM_ODDS = 20, USUAL_LOOK = 300, CROWD = 150 };

static int16_t random_axis(qn_rng *rng, int32_t usual, int32_t most) {
    const int32_t reach = qn_rng_one_in(rng, 20) ? most : usual;
    return (int16_t)qn_rng_range(rng, -reach, reach);
}

qn_input mischief_input(qn_rng *rng, const qn_game *game, qn_input last) {
    qn_input input = last;
    input.held &= ~QN_BIT(QN_ACTION_CONFIRM);
    if (qn_rng_one_in(rng, CONFIRM_ODDS)) {
        input.held |= QN_BIT(QN_ACTION_CONFIRM);
    }
    if (game->action_count > 0 && qn_rng_one_in(rng, 3)) {
        input.held ^= QN_BIT(qn_rng_below(rng, game->action_count));
    }
    if ((game->uses & QN_USES_STICK) && qn_rng_one_in(rng, HOLD_TICKS)) {
        const int32_t reach = qn_rng_one_in(rng, 2) ? QN_STICK_FULL : 0;
        input.stick_x = random_axis(rng, reach, reach);
        input.stick_y = random_axis(rng, reach, reach);
    }
    if ((game->uses & QN_USES_LOOK) && qn_rng_one_in(rng, HOLD_TICKS)) {
        input.look_x = random_axis(rng, USUAL_LOOK, INT16_MAX);
        input.look_y = random_axis(rng, USUAL_LOOK, INT16_MAX);
    }
    if ((game->uses & QN_USES_POINTER) && qn_rng_one_in(rng, HOLD_TICKS)) {
        input.pointer_x = random_axis(rng, game->width, INT16_MAX);
        input.pointer_y = random_axis(rng, game->height, INT16_MAX);
    }
    return input;
}

static double random_value(qn_rng *rng, const qn_field *field) {
    const double low = qn_field_min(field);
    const double high = qn_field_max(field);
    const double between = low + (high - low) * qn_rng_float(rng, 0, 1);
    const double values[] = {low, high, qn_field_clamp(field, between)};
    return values[qn_rng_below(rng, QN_COUNT(values))];
}

void mischief_settings(qn_rng *rng, qn_settings *settings) {
    const qn_tables *tables = settings->tables;
    const int32_t generator_most = sweep_size(64, INT32_MAX);
    for (int32_t i = 0; i < tables->setting_count; i++) {
        const qn_field *field = &tables->settings[i];
        if (field->type == QN_FIELD_TEXT || !qn_rng_one_in(rng, 3)) {
            continue;
        }
        settings->numbers[i] = random_value(rng, field);
        if (field->type == QN_FIELD_INT) {
            settings->numbers[i] =
                qn_field_clamp(field, fmin(settings->numbers[i], generator_most));
        }
    }
}

static qn_cell random_cell(qn_rng *rng, qn_cell size) {
    const int32_t x = qn_rng_below(rng, size.x);
    const int32_t y = qn_rng_below(rng, size.y);
    return qn_cell_at(x, y, qn_rng_below(rng, size.z));
}

/* Half of all changes are made beside an entity, where they matter most. */
static qn_cell random_place(qn_rng *rng, const qn_level *level) {
    if (level->placements.count == 0 || qn_rng_one_in(rng, 2)) {
        return random_cell(rng, level->grid.size);
    }
    return qn_placement_cell(&level->placements.items[qn_rng_below(rng, level->placements.count)]);
}

static qn_tile random_tile_of(qn_rng *rng, const qn_tables *tables, int32_t kind) {
    const qn_cell_kind *row = &tables->cells[kind];
    return qn_tile_make(kind, qn_rng_range(rng, row->min_value, row->max_value));
}

static void paint_box(qn_rng *rng, qn_level *level) {
    const int32_t side = qn_rng_one_in(rng, 10) ? 40 : 3;
    const qn_cell middle = random_place(rng, level);
    const qn_cell low = qn_cell_sub(middle, random_cell(rng, qn_cell_at(side, side, side)));
    const qn_cell high = qn_cell_add(middle, random_cell(rng, qn_cell_at(side, side, side)));
    const int32_t kind = qn_rng_below(rng, level->tables->cell_count);
    qn_grid_fill(&level->grid, (qn_region){low, high}, random_tile_of(rng, level->tables, kind));
}

static void scramble_fields(qn_rng *rng, const qn_tables *tables, qn_placement *placed) {
    const qn_entity_kind *kind = &tables->entities[placed->kind];
    for (int32_t i = 0; i < kind->field_count; i++) {
        if (qn_rng_one_in(rng, 3)) {
            placed->fields[i] = (float)random_value(rng, &kind->fields[i]);
        }
    }
}

static void place(qn_rng *rng, qn_level *level, int32_t kind) {
    const qn_entity_kind *row = &level->tables->entities[kind];
    if (row->transient || (row->unique && qn_level_find_kind(level, kind) >= 0) ||
        level->placements.count == qn_tables_entity_limit(level->tables)) {
        return;
    }
    scramble_fields(rng, level->tables, qn_level_place(level, kind, random_place(rng, level)));
}

static void place_any(qn_rng *rng, qn_level *level) {
    place(rng, level, qn_rng_below(rng, level->tables->entity_count));
}

static void change_entity(qn_rng *rng, qn_level *level) {
    if (level->placements.count == 0) {
        return;
    }
    qn_placement *placed = &level->placements.items[qn_rng_below(rng, level->placements.count)];
    if (qn_rng_one_in(rng, 3)) {
        qn_level_remove(level, placed->id);
    } else if (qn_rng_one_in(rng, 2)) {
        scramble_fields(rng, level->tables, placed);
    } else {
        placed->at = qn_cell_corner(random_place(rng, level));
        placed->at.x += qn_rng_float(rng, -0.99F, 0.99F);
        placed->at.y += qn_rng_float(rng, -0.99F, 0.99F);
    }
}

static void resize(qn_rng *rng, qn_level *level) {
    enum { MOST = 8 };
    const qn_cell step = random_cell(rng, qn_cell_at(2 * MOST, 2 * MOST, 3));
    const int32_t deeper = level->tables->cell_pixels > 0 ? 0 : step.z - 1;
    const qn_cell old = level->grid.size;
    const qn_cell size = qn_cell_at(qn_max(old.x + step.x - MOST, 1),
                                    qn_max(old.y + step.y - MOST, 1), qn_max(old.z + deeper, 1));
    const qn_cell shift = qn_rng_one_in(rng, 2) ? qn_cell_sub(size, old) : (qn_cell){0};
    assert_true(qn_level_resize(level, size, shift, NULL));
}

static void change_settings(qn_rng *rng, qn_level *level) {
    mischief_settings(rng, &level->settings);
}

void mischief_edit(qn_rng *rng, qn_level *level) {
    static void (*const EDITS[])(qn_rng *, qn_level *) = {
        paint_box, paint_box,     paint_box,     paint_box,       place_any, place_any,
        place_any, change_entity, change_entity, change_settings, resize};
    EDITS[qn_rng_below(rng, QN_COUNT(EDITS))](rng, level);
}

static const qn_cell SHAPES[] = {{1, 1, 1}, {9, 7, 3}, {200, 1, 1}, {1, 60, 2}, {2, 2, 40}};

typedef enum { CAST_LEAST, CAST_ONE_OF_EACH, CAST_CROWD, CAST_COUNT } cast;

/* One for each kind of cell, and a last that is noise. */
static int32_t filling_count(const qn_tables *tables) {
    return tables->cell_count + 1;
}

int32_t mischief_level_count(const qn_tables *tables) {
    return QN_COUNT(SHAPES) * filling_count(tables) * CAST_COUNT;
}

static void fill(qn_rng *rng, qn_level *level, int32_t filling) {
    const qn_tables *tables = level->tables;
    const qn_cell size = level->grid.size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const int32_t kind =
            filling < tables->cell_count ? filling : qn_rng_below(rng, tables->cell_count);
        qn_grid_set(&level->grid, qn_cell_at(i % size.x, i / size.x % size.y, i / size.x / size.y),
                    random_tile_of(rng, tables, kind));
    }
}

static void populate(qn_rng *rng, qn_level *level, cast who) {
    for (int32_t kind = 0; kind < level->tables->entity_count; kind++) {
        if (who != CAST_LEAST || level->tables->entities[kind].required) {
            place(rng, level, kind);
        }
    }
    for (int32_t i = 0; who == CAST_CROWD && i < CROWD; i++) {
        place_any(rng, level);
    }
}

qn_level mischief_level(qn_rng *rng, const qn_tables *tables, int32_t index) {
    qn_level level = qn_level_empty(tables);
    qn_cell size = SHAPES[index % QN_COUNT(SHAPES)];
    size.z = tables->cell_pixels > 0 ? 1 : size.z;
    assert_true(qn_grid_create(&level.grid, size, NULL));
    index /= QN_COUNT(SHAPES);
    fill(rng, &level, index % filling_count(tables));
    populate(rng, &level, (cast)(index / filling_count(tables)));
    return level;
}
