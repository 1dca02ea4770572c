/* What a game reads and writes of its simulation. */
#include "core/misuse.h"
#include "sim/inspect.h"
#include "sim/sim.h"
#include "world/level.h"
#include "world/records.h"
#include "world/tables.h"

#include <string.h>

const qn_game *qn_sim_game(const qn_sim *sim) {
    return sim->game;
}

const void *qn_sim_state(const qn_sim *sim) {
    return sim->state;
}

void *qn_sim_state_mut(qn_sim *sim) {
    return sim->state;
}

const qn_level *qn_sim_level(const qn_sim *sim) {
    return &sim->level->level;
}

uint64_t qn_sim_level_hash(const qn_sim *sim) {
    return sim->level->hash;
}

const qn_settings *qn_sim_settings(const qn_sim *sim) {
    return sim->shown_settings ? sim->shown_settings : &sim->level->level.settings;
}

const qn_grid *qn_sim_grid(const qn_sim *sim) {
    return &sim->grid;
}

qn_grid *qn_sim_grid_mut(qn_sim *sim) {
    return &sim->grid;
}

/* Stands in for a layer that the game does not have. It has no cells, so writes are ignored. */
static qn_grid no_layer;

const qn_grid *qn_sim_layer(const qn_sim *sim, int32_t index) {
    if (!QN_EXPECT_INDEX("layer", index, qn_tables_layer_count(&sim->game->tables))) {
        return &no_layer;
    }
    return index == qn_tables_main_layer(&sim->game->tables) ? &sim->grid : &sim->layers[index];
}

qn_grid *qn_sim_layer_mut(qn_sim *sim, int32_t index) {
    if (!QN_EXPECT_INDEX("layer", index, qn_tables_layer_count(&sim->game->tables))) {
        return &no_layer;
    }
    qn_grid *layer = (qn_grid *)qn_sim_layer(sim, index);
    if (!layer->chunks) {
        qn_grid_create(layer, sim->grid.size, NULL);
    }
    return layer;
}

uint32_t qn_sim_cell_flags(const qn_sim *sim, qn_cell cell) {
    const qn_tables *tables = &sim->game->tables;
    const int32_t kind = qn_grid_kind(&sim->grid, cell);
    return QN_EXPECT_INDEX("cell kind", kind, tables->cell_count) ? tables->cells[kind].flags : 0;
}

const qn_entities *qn_sim_entities(const qn_sim *sim) {
    return &sim->entities;
}

qn_entities *qn_sim_entities_mut(qn_sim *sim) {
    return &sim->entities;
}

static bool has_kind(const char *call, const qn_sim *sim, const qn_entity *entity) {
    return qn_expect_given(call, "entity", entity) &&
           (entity->kind != QN_FREE_SLOT || qn_misuse(call, "the entity has been destroyed")) &&
           qn_expect_index(call, "kind", entity->kind, sim->game->tables.entity_count);
}

static const qn_placement *placement_of(const qn_sim *sim, const qn_entity *entity) {
    const qn_level *level = qn_sim_level(sim);
    const int32_t found = qn_level_find(level, entity->placement);
    return found >= 0 ? &level->placements.items[found] : &sim->unplaced[entity->kind];
}

int32_t qn_sim_placed_turn(const qn_sim *sim, const qn_entity *entity) {
    return placement_of(sim, entity)->turn;
}

float qn_sim_facing(const qn_sim *sim, const qn_entity *entity) {
    return has_kind(__func__, sim, entity)
               ? qn_placement_facing(&sim->game->tables, placement_of(sim, entity))
               : 0;
}

static bool has_field(const char *call, const qn_sim *sim, const qn_entity *entity, int32_t index) {
    if (!has_kind(call, sim, entity)) {
        return false;
    }
    const qn_entity_kind *kind = &sim->game->tables.entities[placement_of(sim, entity)->kind];
    return (index >= 0 && index < kind->field_count) ||
           qn_misuse(call, "field %d is out of range: a %s has %d", index, kind->name,
                     kind->field_count);
}

float qn_sim_field(const qn_sim *sim, const qn_entity *entity, int32_t index) {
    if (!has_field(__func__, sim, entity, index)) {
        return 0;
    }
    const qn_placement *placed = placement_of(sim, entity);
    const qn_entity_kind *kind = &sim->game->tables.entities[placed->kind];
    if (kind->fields[index].member.store == QN_STORE_NONE) {
        return placed->fields[index];
    }
    const qn_node fields = qn_placement_node(&sim->game->tables, placed);
    const qn_node value = qn_node_child(&fields, index);
    return value.shape == QN_NODE_VALUE ? (float)qn_node_get(&value) : 0;
}

const char *qn_sim_field_text(const qn_sim *sim, const qn_entity *entity, int32_t index) {
    if (!has_field(__func__, sim, entity, index)) {
        return "";
    }
    return qn_placement_text(&sim->game->tables, placement_of(sim, entity), index);
}

qn_entity *qn_sim_field_entity(const qn_sim *sim, const qn_entity *entity, int32_t index) {
    if (!has_field(__func__, sim, entity, index)) {
        return NULL;
    }
    return qn_sim_placed(sim, (uint32_t)qn_sim_field(sim, entity, index));
}

const void *qn_sim_fields(const qn_sim *sim, const qn_entity *entity) {
    if (!has_kind(__func__, sim, entity)) {
        return NULL;
    }
    return placement_of(sim, entity)->data;
}

qn_entity *qn_sim_placed(const qn_sim *sim, uint32_t id) {
    QN_EACH_ENTITY(entity, &sim->entities) {
        if (id != 0 && entity->placement == id) {
            return entity;
        }
    }
    return NULL;
}

qn_rng *qn_sim_rng(qn_sim *sim) {
    return &sim->core.rng;
}

static bool is_slot(const char *call, int32_t slot) {
    return (slot >= 0 && slot < QN_MAX_BLOCKS) ||
           qn_misuse(call, "slot %d is out of range: the limit is %d blocks", slot, QN_MAX_BLOCKS);
}

void *qn_sim_block_resize(qn_sim *sim, int32_t slot, size_t bytes) {
    if (!is_slot(__func__, slot)) {
        return NULL;
    }
    qn_buffer *block = &sim->blocks[slot];
    if (bytes > block->size) {
        size_t added = bytes - block->size;
        memset(qn_buffer_extend(block, added), 0, added);
    }
    block->size = bytes;
    return block->bytes;
}

const void *qn_sim_block(const qn_sim *sim, int32_t slot) {
    if (!is_slot(__func__, slot)) {
        return NULL;
    }
    return sim->blocks[slot].bytes;
}

void *qn_sim_block_mut(qn_sim *sim, int32_t slot) {
    if (!is_slot(__func__, slot)) {
        return NULL;
    }
    return sim->blocks[slot].bytes;
}

size_t qn_sim_block_size(const qn_sim *sim, int32_t slot) {
    if (!is_slot(__func__, slot)) {
        return 0;
    }
    return sim->blocks[slot].size;
}

void *qn_sim_cache(const qn_sim *sim) {
    return sim->cache;
}

const char *qn_sim_asset_folder(const qn_sim *sim) {
    return sim->asset_folder.text;
}

int64_t qn_sim_ticks(const qn_sim *sim) {
    return sim->core.ticks;
}

int32_t qn_sim_level_ticks(const qn_sim *sim) {
    return sim->core.level_ticks;
}

int32_t qn_sim_scene_ticks(const qn_sim *sim) {
    return sim->core.scene_ticks;
}

void qn_sim_win(qn_sim *sim) {
    sim->core.wins++;
}

void qn_sim_die(qn_sim *sim) {
    sim->core.deaths++;
}

int32_t qn_sim_wins(const qn_sim *sim) {
    return sim->core.wins;
}

int32_t qn_sim_deaths(const qn_sim *sim) {
    return sim->core.deaths;
}

/* One that the game has not declared is told of, and lasts only for the run. Rows that name a
 * struct's members may hold many numbers each. */
static bool is_progress(const char *call, const qn_game *game, int32_t index) {
    const bool is_struct =
        game->progress_count > 0 && game->progress[0].member.store != QN_STORE_NONE;
    qn_expect_index(call, "progress value", index,
                    is_struct ? QN_MAX_PROGRESS : game->progress_count);
    return index >= 0 && index < QN_MAX_PROGRESS;
}

int32_t qn_sim_progress(const qn_sim *sim, int32_t index) {
    if (!is_progress(__func__, sim->game, index)) {
        return 0;
    }
    return sim->core.progress[index];
}

void qn_sim_set_progress(qn_sim *sim, int32_t index, int32_t value) {
    if (!is_progress(__func__, sim->game, index)) {
        return;
    }
    sim->core.progress[index] = value;
}

const void *qn_sim_progress_struct(const qn_sim *sim) {
    return sim->core.progress;
}

void *qn_sim_progress_mut(qn_sim *sim) {
    return sim->core.progress;
}
