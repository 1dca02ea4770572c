/* A level in memory: its layers, its hash, and the limits that it must keep. */
#include "world/level.h"

#include "core/misuse.h"
#include "core/whole_numbers.h"
#include "world/chunks.h"
#include "world/records.h"
#include "world/tables.h"

#include <quoin/box.h>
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
    for (int32_t i = 0; i < QN_MAX_LAYERS; i++) {
        to->layers[i] = old.layers[i];
        qn_grid_copy(&to->layers[i], &from->layers[i]);
    }
    to->placements = old.placements;
    QN_RESERVE(to->placements, from->placements.count);
    to->placements.count = from->placements.count;
    for (int32_t i = 0; i < from->placements.count; i++) {
        to->placements.items[i] = from->placements.items[i];
    }
}

void qn_level_free(qn_level *level) {
    qn_grid_free(&level->grid);
    for (int32_t i = 0; i < QN_MAX_LAYERS; i++) {
        qn_grid_free(&level->layers[i]);
    }
    qn_free(level->placements.items);
    *level = (qn_level){0};
}

void qn_world_free(qn_world *world) {
    for (int32_t i = 0; i < world->rooms.count; i++) {
        qn_level_free(&world->rooms.items[i]);
    }
    qn_free(world->rooms.items);
    *world = (qn_world){0};
}

/* Stands in for a layer past the limit. It has no cells, so writes are ignored. */
static qn_grid no_layer;

static bool is_layer(const char *call, int32_t index) {
    return (index >= 0 && index < QN_MAX_LAYERS) ||
           qn_misuse(call, "layer %d is out of range: the limit is %d layers", index,
                     QN_MAX_LAYERS);
}

const qn_grid *qn_level_layer(const qn_level *level, int32_t index) {
    if (!is_layer(__func__, index)) {
        return &no_layer;
    }
    return index == qn_tables_main_layer(level->tables) ? &level->grid : &level->layers[index];
}

qn_grid *qn_level_layer_mut(qn_level *level, int32_t index) {
    if (!is_layer(__func__, index)) {
        return &no_layer;
    }
    qn_grid *layer = (qn_grid *)qn_level_layer(level, index);
    if (!layer->chunks && level->grid.chunks) {
        qn_grid_create(layer, level->grid.size, NULL);
    }
    return layer;
}

void qn_level_name_after(qn_level *level, const char *path) {
    const char *name = qn_path_name(path);
    const char *dot = strrchr(name, '.');
    const size_t length = dot ? (size_t)(dot - name) : strlen(name);
    level->name = qn_string_of(qn_path_format("%.*s", (int)length, name).text);
    level->file = qn_string_of(qn_path_absolute(path).text);
}

static uint64_t hash_settings(uint64_t hash, const qn_settings *settings) {
    const qn_tables *tables = settings->tables;
    for (int32_t i = 0; i < tables->setting_count; i++) {
        const qn_field *field = &tables->settings[i];
        if (field->group != QN_GROUP_PLAYER) {
            const char *text = qn_setting_text(settings, i);
            hash = qn_hash_number(hash, qn_field_is_text(field) ? 0 : settings->numbers[i]);
            hash = qn_hash_bytes(text, strlen(text), hash);
        }
    }
    return hash;
}

/* What has its default adds nothing, so that stored replays still know their levels. */
uint64_t qn_level_hash(const qn_level *level) {
    uint64_t hash =
        qn_hash_mix(qn_hash_mix(level->grid.hash, level->seed), (uint64_t)level->number);
    hash = hash_settings(hash, &level->settings);
    for (int32_t i = 0; i < level->placements.count; i++) {
        hash = qn_placement_hash(hash, level->tables, &level->placements.items[i]);
    }
    hash = qn_layers_hash(hash, level->layers, level->tables->layer_count);
    if (qn_string_text(level->site.area)[0]) {
        hash = qn_hash_bytes(&level->site, sizeof level->site, hash);
    }
    return level->remembers ? qn_hash_mix(hash, true) : hash;
}

/* The id is the one after the last. If that is past the limit, it is the highest that is free. */
qn_placement *qn_level_place(qn_level *level, int32_t kind, qn_cell cell) {
    const int32_t count = level->placements.count;
    *QN_PUSH(level->placements) = (qn_placement){0};
    qn_placement *all = level->placements.items;
    int32_t index = count;
    uint32_t id = count > 0 ? all[count - 1].id + 1 : 1;
    if (id == QN_MAX_PLACEMENT_ID + 1) {
        for (id--; index > 0 && all[index - 1].id == id; id--) {
            index--;
        }
        memmove(&all[index + 1], &all[index], (size_t)(count - index) * sizeof *all);
    }
    qn_placement *placed = &all[index];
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
    /* Until one is removed, the ids count from 1. */
    if (id - 1 < (uint32_t)level->placements.count && level->placements.items[id - 1].id == id) {
        return (int32_t)id - 1;
    }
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

int32_t qn_level_find_named(const qn_level *level, const char *name) {
    for (int32_t i = 0; name[0] && i < level->placements.count; i++) {
        if (strcmp(qn_string_text(level->placements.items[i].name), name) == 0) {
            return i;
        }
    }
    uint64_t id = 0;
    const bool is_id = qn_number_parse_unsigned(name, &id) && id <= UINT32_MAX;
    return is_id ? qn_level_find(level, (uint32_t)id) : -1;
}

int32_t qn_level_count_kind(const qn_level *level, int32_t kind) {
    int32_t count = 0;
    for (int32_t i = 0; i < level->placements.count; i++) {
        count += level->placements.items[i].kind == kind;
    }
    return count;
}

bool qn_level_holds(const qn_level *level, qn_vec3 at) {
    qn_box around = {{-1, -1, -1}, qn_cell_corner(level->grid.size)};
    return qn_box_overlaps((qn_box){at, at}, around);
}

static void confine_value(const qn_node *value, void *context) {
    const qn_level *level = context;
    const double number = qn_node_get(value);
    const bool is_reference = qn_node_field(value).type == QN_FIELD_ENTITY;
    const bool dangles = is_reference && !(number >= 1 && number <= UINT32_MAX &&
                                           qn_level_find(level, (uint32_t)number) >= 0);
    qn_node_set(value, dangles ? 0 : number);
}

/* Adding zero turns -0 into 0, as writing it to a file would. */
static void confine_placement(qn_level *level, qn_placement *placed) {
    const qn_vec3 zero = {0};
    qn_vec3 at = placed->at;
    if (!qn_level_holds(level, at)) {
        qn_vec3 last = qn_cell_corner(qn_grid_bounds(&level->grid).max);
        at = qn_v3(qn_clampf(at.x, 0, last.x), qn_clampf(at.y, 0, last.y),
                   qn_clampf(at.z, 0, last.z));
    }
    placed->at = qn_v3_add(at, zero);
    placed->turn &= QN_TURN_COUNT - 1;
    const qn_vec3 largest = {QN_MAX_SIDE, QN_MAX_SIDE, QN_MAX_SIDE};
    placed->size = qn_v3_add(qn_v3_min(qn_v3_max(placed->size, zero), largest), zero);
    const qn_node fields = qn_placement_node(level->tables, placed);
    qn_node_walk(&fields, confine_value, level);
    memset(fields.at + fields.size, 0, sizeof placed->fields - fields.size);
}

static void resize_other_layers(qn_level *level, qn_cell shift) {
    for (int32_t i = 0; i < QN_MAX_LAYERS; i++) {
        qn_grid *layer = &level->layers[i];
        const bool stays =
            qn_cell_equal(layer->size, level->grid.size) && qn_cell_equal(shift, (qn_cell){0});
        if (layer->chunks && !stays) {
            qn_grid_resize(layer, level->grid.size, shift, NULL);
        }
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
    resize_other_layers(level, (qn_cell){0});
}

bool qn_level_resize(qn_level *level, qn_cell size, qn_cell shift, qn_error *err) {
    if (!qn_grid_resize(&level->grid, size, shift, err)) {
        return false;
    }
    resize_other_layers(level, shift);
    if (qn_string_text(level->site.area)[0]) {
        level->site.origin = qn_cell_sub(level->site.origin, shift);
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
    if (row->required && !row->travels && count == 0) {
        return qn_fail(err, NULL, 0, "the level needs an entity of kind \"%s\"", row->name);
    }
    if (row->unique && count > 1) {
        return qn_fail(err, NULL, 0, "the level has %d entities of kind \"%s\" and may have one",
                       count, row->name);
    }
    return true;
}

bool qn_level_check_size(const qn_level *level, qn_error *err) {
    qn_cell size = level->grid.size;
    int32_t side = qn_max(size.x, qn_max(size.y, size.z));
    if (level->tables->max_side > 0 && side > level->tables->max_side) {
        return qn_fail(err, NULL, 0, "the level has %d cells a side, over this game's limit of %d",
                       side, level->tables->max_side);
    }
    return true;
}

bool qn_level_check(const qn_level *level, qn_error *err) {
    if (!qn_level_check_size(level, err)) {
        return false;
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
