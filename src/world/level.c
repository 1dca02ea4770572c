/* A level in memory: its placements, its hash, and the limits that it must keep. */
#include <quoin/level.h>

#include <quoin/random.h>

#include <string.h>

qn_level qn_level_empty(const qn_tables *tables) {
    return (qn_level){.tables = tables, .number = 1, .settings = qn_settings_default(tables)};
}

void qn_level_copy(qn_level *to, const qn_level *from) {
    if (to == from) {
        return;
    }
    qn_level old = *to;
    *to = *from;
    to->grid = old.grid;
    qn_grid_copy(&to->grid, &from->grid);
    to->placements = old.placements;
    to->placements.count = 0;
    for (int32_t i = 0; i < from->placements.count; i++) {
        *QN_PUSH(to->placements) = from->placements.items[i];
    }
}

void qn_level_free(qn_level *level) {
    qn_grid_free(&level->grid);
    qn_free(level->placements.items);
    *level = (qn_level){0};
}

/* Zero of either sign hashes alike, since a file may not keep the sign. */
static uint64_t hash_number(uint64_t hash, double number) {
    double unsigned_zero = number + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &unsigned_zero, sizeof bits);
    return qn_hash_mix(hash, bits);
}

static uint64_t hash_placement(uint64_t hash, const qn_tables *tables, const qn_placement *placed) {
    hash = qn_hash_mix(hash, (uint64_t)placed->kind);
    hash = hash_number(hash, placed->at.x);
    hash = hash_number(hash, placed->at.y);
    hash = hash_number(hash, placed->at.z);
    for (int32_t i = 0; i < tables->entities[placed->kind].field_count; i++) {
        hash = hash_number(hash, placed->fields[i]);
    }
    return hash;
}

uint64_t qn_level_hash(const qn_level *level) {
    const qn_tables *tables = level->tables;
    uint64_t hash =
        qn_hash_mix(qn_hash_mix(level->grid.hash, level->seed), (uint64_t)level->number);
    for (int32_t i = 0; i < tables->setting_count; i++) {
        if (tables->settings[i].group != QN_GROUP_PLAYER) {
            const char *text = qn_setting_text(&level->settings, i);
            hash = qn_hash_bytes(text, strlen(text), hash_number(hash, level->settings.numbers[i]));
        }
    }
    for (int32_t i = 0; i < level->placements.count; i++) {
        hash = hash_placement(hash, tables, &level->placements.items[i]);
    }
    return hash;
}

qn_placement qn_placement_default(const qn_tables *tables, int32_t kind) {
    const qn_entity_kind *row = &tables->entities[kind];
    qn_placement placed = {.kind = kind};
    for (int32_t i = 0; i < row->field_count; i++) {
        placed.fields[i] = (float)row->fields[i].initial;
    }
    return placed;
}

qn_placement *qn_level_place(qn_level *level, int32_t kind, qn_cell cell) {
    int32_t count = level->placements.count;
    uint32_t id = count > 0 ? level->placements.items[count - 1].id + 1 : 1;
    qn_placement *placed = QN_PUSH(level->placements);
    *placed = qn_placement_default(level->tables, kind);
    placed->id = id;
    placed->at = qn_cell_corner(cell);
    return placed;
}

void qn_level_remove(qn_level *level, uint32_t id) {
    int32_t index = qn_level_find(level, id);
    if (index >= 0) {
        qn_placement *placed = &level->placements.items[index];
        level->placements.count--;
        memmove(placed, placed + 1, (size_t)(level->placements.count - index) * sizeof *placed);
    }
}

int32_t qn_level_find(const qn_level *level, uint32_t id) {
    int32_t low = 0;
    int32_t high = level->placements.count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (level->placements.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < level->placements.count && level->placements.items[low].id == id ? low : -1;
}

int32_t qn_level_find_at(const qn_level *level, int32_t kind, qn_cell cell) {
    for (int32_t i = 0; i < level->placements.count; i++) {
        const qn_placement *placed = &level->placements.items[i];
        if (placed->kind == kind && qn_cell_equal(qn_placement_cell(placed), cell)) {
            return i;
        }
    }
    return -1;
}

int32_t qn_level_find_kind(const qn_level *level, int32_t kind) {
    for (int32_t i = 0; i < level->placements.count; i++) {
        if (level->placements.items[i].kind == kind) {
            return i;
        }
    }
    return -1;
}

int32_t qn_level_count_kind(const qn_level *level, int32_t kind) {
    int32_t count = 0;
    for (int32_t i = 0; i < level->placements.count; i++) {
        count += level->placements.items[i].kind == kind;
    }
    return count;
}

qn_box qn_placement_box(const qn_tables *tables, const qn_placement *placement) {
    return qn_box_around(qn_placement_centre(tables, placement),
                         qn_entity_kind_size(&tables->entities[placement->kind]));
}

qn_vec3 qn_placement_centre(const qn_tables *tables, const qn_placement *placement) {
    const qn_entity_kind *kind = &tables->entities[placement->kind];
    qn_vec3 size = qn_entity_kind_size(kind);
    qn_vec3 centre = qn_v3_add(placement->at, qn_v3(0.5F, 0.5F, 0.5F));
    if (kind->stands && tables->cell_pixels > 0) {
        centre.y = placement->at.y + 1 - size.y / 2;
    } else if (kind->stands) {
        centre.z = placement->at.z + size.z / 2;
    }
    return centre;
}

qn_cell qn_placement_cell(const qn_placement *placement) {
    return qn_cell_of(qn_v3_add(placement->at, qn_v3(0.5F, 0.5F, 0.5F)));
}

bool qn_level_holds(const qn_level *level, qn_vec3 at) {
    qn_box around = {{-1, -1, -1}, qn_cell_corner(level->grid.size)};
    return qn_box_overlaps((qn_box){at, at}, around);
}

bool qn_placement_equal(const qn_placement *a, const qn_placement *b) {
    bool equal =
        a->kind == b->kind && a->at.x == b->at.x && a->at.y == b->at.y && a->at.z == b->at.z;
    for (int32_t i = 0; i < QN_MAX_FIELDS; i++) {
        equal = equal && a->fields[i] == b->fields[i];
    }
    return equal;
}

/* Adding zero turns -0 into 0, as writing it to a file would. */
static void confine_placement(const qn_level *level, qn_placement *placed) {
    qn_vec3 at = placed->at;
    if (!qn_level_holds(level, at)) {
        qn_vec3 last = qn_cell_corner(qn_grid_bounds(&level->grid).max);
        at = qn_v3(qn_clampf(at.x, 0, last.x), qn_clampf(at.y, 0, last.y),
                   qn_clampf(at.z, 0, last.z));
    }
    placed->at = qn_v3_add(at, qn_v3(0, 0, 0));
    const qn_entity_kind *kind = &level->tables->entities[placed->kind];
    for (int32_t i = 0; i < QN_MAX_FIELDS; i++) {
        bool used = i < kind->field_count;
        placed->fields[i] =
            used ? (float)qn_field_clamp(&kind->fields[i], placed->fields[i]) + 0.0F : 0;
    }
}

void qn_level_confine(qn_level *level) {
    double *numbers = level->settings.numbers;
    for (int32_t i = 0; i < level->tables->setting_count; i++) {
        numbers[i] = qn_field_clamp(&level->tables->settings[i], numbers[i]) + 0.0;
    }
    for (int32_t i = 0; i < level->placements.count; i++) {
        confine_placement(level, &level->placements.items[i]);
    }
}

bool qn_level_resize(qn_level *level, qn_cell size, qn_cell shift, qn_error *err) {
    if (!qn_grid_resize(&level->grid, size, shift, err)) {
        return false;
    }
    level->art.shift = qn_cell_add(level->art.shift, shift);
    int32_t kept = 0;
    for (int32_t i = 0; i < level->placements.count; i++) {
        qn_placement placed = level->placements.items[i];
        placed.at = qn_v3_add(placed.at, qn_cell_corner(shift));
        if (qn_level_holds(level, placed.at)) {
            level->placements.items[kept++] = placed;
        }
    }
    level->placements.count = kept;
    return true;
}

static bool check_kind(const qn_level *level, int32_t kind, qn_error *err) {
    const qn_entity_kind *row = &level->tables->entities[kind];
    int32_t count = qn_level_count_kind(level, kind);
    if (row->required && count == 0) {
        return qn_fail(err, NULL, 0, "the level needs an entity of kind \"%s\"", row->name);
    }
    if (row->unique && count > 1) {
        return qn_fail(err, NULL, 0, "the level has %d entities of kind \"%s\" and may have one",
                       count, row->name);
    }
    return true;
}

bool qn_level_check(const qn_level *level, qn_error *err) {
    qn_cell size = level->grid.size;
    int32_t side = qn_max(size.x, qn_max(size.y, size.z));
    if (level->tables->max_side > 0 && side > level->tables->max_side) {
        return qn_fail(err, NULL, 0, "the level has %d cells a side, over this game's limit of %d",
                       side, level->tables->max_side);
    }
    int32_t limit = qn_tables_entity_limit(level->tables);
    if (level->placements.count > limit) {
        return qn_fail(err, NULL, 0, "the level has %d entities, over this game's limit of %d",
                       level->placements.count, limit);
    }
    for (int32_t kind = 0; kind < level->tables->entity_count; kind++) {
        if (!check_kind(level, kind, err)) {
            return false;
        }
    }
    return true;
}
