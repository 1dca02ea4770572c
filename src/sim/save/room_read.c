/* Reads one room of a saved game: its cells and its entities. */
#include "sim/save/reader.h"
#include "world/file/format.h"
#include "world/grid_edits.h"
#include "world/tables.h"

#include <string.h>

qn_frozen_level *qn_saved_level(const qn_save_reader *reader, const json_t *index) {
    const json_int_t number = json_is_integer(index) ? json_integer_value(index) : -1;
    if (number < 0 || number >= reader->levels.count) {
        qn_save_refuse(reader, "it names a level that it does not hold");
        return NULL;
    }
    return reader->levels.items[number];
}

/* The cells are merged into the level's, with which they then share what play did not change. */
static bool read_layer(const qn_save_reader *reader, json_t *cells, int32_t index) {
    qn_sim *sim = reader->sim;
    const qn_level_reader source = {&reader->json, &sim->game->tables, .lenient = true};
    qn_grid played = {0};
    qn_grid before = {0};
    const bool ok = qn_packed_read(&source, cells, &played) &&
                    (qn_cell_equal(played.size, sim->grid.size) ||
                     qn_save_refuse(reader, "a layer is not the size of its level"));
    if (ok) {
        qn_grid_copy(&before, qn_sim_layer_mut(sim, index));
        qn_grid_merge(qn_sim_layer_mut(sim, index), &before, &played);
    }
    qn_grid_free(&played);
    qn_grid_free(&before);
    return ok;
}

static bool read_cells(const qn_save_reader *reader, json_t *layers) {
    const qn_tables *tables = &reader->sim->game->tables;
    bool ok = true;
    for (void *at = json_object_iter(layers); ok && at; at = json_object_iter_next(layers, at)) {
        const char *name = json_object_iter_key(at);
        const int32_t index = name[0] ? qn_layer_find(tables, name) : qn_tables_main_layer(tables);
        ok = index < 0 || read_layer(reader, json_object_iter_value(at), index);
    }
    return ok;
}

static const json_t *saved_kinds(const qn_save_reader *reader) {
    return json_object_get(json_object_get(reader->json.root, "tables"), "kinds");
}

/* Fills the pool with entities as they were saved: of the kinds of that build, and still to be
 * given their components. */
static bool read_slots(const qn_save_reader *reader, const qn_entity *saved, size_t count) {
    qn_entities *all = &reader->sim->entities;
    const int32_t limit = qn_tables_entity_limit(all->tables);
    const uint32_t mask =
        (uint32_t)json_integer_value(json_object_get(reader->json.root, "slot_mask"));
    const size_t kinds = json_array_size(saved_kinds(reader));
    if (count > (size_t)limit) {
        return qn_save_refuse(reader, "it has %zu entities, over this game's limit of %d", count,
                              limit);
    }
    all->pool->used = (int32_t)count;
    for (uint32_t slot = 0; slot < count; slot++) {
        const bool is_free = saved[slot].kind == QN_FREE_SLOT;
        if ((saved[slot].handle.bits & mask) != slot + 1 ||
            (!is_free && (size_t)saved[slot].kind >= kinds)) {
            return qn_save_refuse(reader, "entity %u has a wrong handle or kind", slot);
        }
        qn_entity *entity = memset(qn_entities_slot(all, (int32_t)slot), 0, all->stride);
        *entity = saved[slot];
        entity->handle.bits = (entity->handle.bits & ~all->slot_mask) | (slot + 1);
        entity->components = 0;
        all->pool->alive += !is_free;
    }
    return true;
}

static bool read_free_list(const qn_save_reader *reader, const json_t *first) {
    const qn_entities *all = &reader->sim->entities;
    uint64_t next = (uint64_t)json_integer_value(first);
    int32_t left = all->pool->used - all->pool->alive;
    for (; left > 0 && next >= 1 && next <= (uint64_t)all->pool->used; left--) {
        const qn_entity *slot = qn_entities_slot(all, (int32_t)next - 1);
        next = slot->kind == QN_FREE_SLOT ? slot->placement : UINT64_MAX;
    }
    all->pool->first_free = (int32_t)json_integer_value(first);
    return (left == 0 && next == 0) || qn_save_refuse(reader, "its list of entities is damaged");
}

static bool read_component(const qn_save_reader *reader, const json_t *place, int32_t index,
                           const qn_entity *saved) {
    const qn_saved_type *type = &reader->components[index];
    qn_entities *all = &reader->sim->entities;
    qn_buffer rows = {0};
    bool ok = type->index < 0 || qn_saved_data_read(reader, place, type, NULL, &rows);
    size_t at = 0;
    for (int32_t slot = 0; ok && type->index >= 0 && slot < all->pool->used; slot++) {
        if (saved[slot].kind == QN_FREE_SLOT || !(saved[slot].components >> index & 1)) {
            continue;
        }
        void *data = qn_entity_attach(all, qn_entities_slot(all, slot), type->index);
        if (type->then.size > 0) {
            ok = at + type->now.size <= rows.size ||
                 qn_save_refuse(reader, "an entity lacks its %s", type->then.name);
            memcpy(data, rows.bytes + at, ok ? type->now.size : 0);
            at += type->now.size;
        }
    }
    qn_buffer_free(&rows);
    return ok;
}

/* The components of this build that a kind has come to start with since the game was saved. */
static uint32_t new_components(const qn_save_reader *reader, const json_t *saved_kind,
                               const qn_entity_kind *kind) {
    const uint32_t then = (uint32_t)json_integer_value(json_array_get(saved_kind, 1));
    uint32_t added = kind->components;
    for (int32_t i = 0; i < reader->component_count; i++) {
        if (then >> i & 1 && reader->components[i].index >= 0) {
            added &= ~QN_BIT(reader->components[i].index);
        }
    }
    return added;
}

/* Gives each entity the kind that has its kind's name. Those whose kind is gone go too. */
static void match_kinds(const qn_save_reader *reader) {
    qn_entities *all = &reader->sim->entities;
    const json_t *names = saved_kinds(reader);
    int32_t *kinds = QN_NEW_ARRAY(int32_t, json_array_size(names) + 1);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(json_array_get(names, i), 0));
        kinds[i] = name ? qn_entity_kind_find(all->tables, name) : -1;
    }
    QN_EACH_ENTITY(entity, all) {
        const json_t *saved_kind = json_array_get(names, (size_t)entity->kind);
        if (kinds[entity->kind] < 0) {
            qn_entity_destroy(all, entity->handle);
            continue;
        }
        entity->kind = kinds[entity->kind];
        const uint32_t added =
            new_components(reader, saved_kind, &all->tables->entities[entity->kind]);
        for (int32_t i = 0; i < all->tables->component_count; i++) {
            if (added >> i & 1) {
                qn_entity_attach(all, entity, i);
            }
        }
    }
    qn_free(kinds);
}

static bool read_entities(const qn_save_reader *reader, const json_t *room) {
    qn_buffer rows = {0};
    bool ok =
        qn_saved_data_read(reader, json_object_get(room, "entities"), &reader->entity, NULL, &rows);
    const qn_entity *saved = (const void *)rows.bytes;
    ok = ok && read_slots(reader, saved, rows.size / sizeof *saved) &&
         read_free_list(reader, json_object_get(room, "first_free"));
    for (int32_t i = 0; ok && i < reader->component_count; i++) {
        const json_t *place = json_array_get(json_object_get(room, "components"), (size_t)i);
        ok = read_component(reader, place, i, saved);
    }
    if (ok) {
        match_kinds(reader);
    }
    qn_buffer_free(&rows);
    return ok;
}

bool qn_saved_room_read(qn_save_reader *reader, const json_t *room) {
    qn_frozen_level *level = qn_saved_level(reader, json_object_get(room, "level"));
    if (!level) {
        return false;
    }
    qn_frozen_hold(&reader->sim->level, level);
    qn_sim_lay_out(reader->sim);
    return read_cells(reader, json_object_get(room, "layers")) && read_entities(reader, room);
}
