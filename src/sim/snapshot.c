/* Copying and hashing the state. */
#include "core/allocations.h"
#include "sim/sim.h"

#include <string.h>

struct qn_snapshot {
    qn_party party;
    qn_journey journey;
    qn_atlas *atlas;
    qn_frozen_level *level;
    qn_grid grid;
    qn_grid *layers;
    int32_t layer_count;
    size_t entity_bytes;
    size_t block_bytes[QN_MAX_BLOCKS];
    size_t copied_bytes[QN_MAX_BLOCKS]; /* The rest of each block is zeros. */
    qn_buffer bytes; /* The core, the game's state, the entities and the blocks, end to end. */
};

qn_snapshot *qn_snapshot_create(size_t bytes) {
    qn_snapshot *snapshot = QN_NEW(qn_snapshot);
    snapshot->bytes = (qn_buffer){.bytes = qn_realloc(NULL, 1, bytes), .capacity = bytes};
    return snapshot;
}

size_t qn_snapshot_bytes(const qn_snapshot *snapshot) {
    return snapshot->bytes.size;
}

size_t qn_sim_state_bytes(const qn_sim *sim) {
    size_t bytes = sim->core_bytes + sim->game->state_size + qn_entities_size(&sim->entities);
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        bytes += sim->blocks[slot].size;
    }
    return bytes;
}

/* A block is often a list with room to grow, whose empty end need not be copied. */
static size_t used_bytes(const qn_buffer *block) {
    static const char zeros[1024];
    size_t used = block->size;
    while (used >= sizeof zeros &&
           memcmp(block->bytes + used - sizeof zeros, zeros, sizeof zeros) == 0) {
        used -= sizeof zeros;
    }
    return used;
}

qn_snapshot *qn_sim_save(const qn_sim *sim, qn_snapshot *reuse) {
    qn_snapshot *snapshot = reuse ? reuse : QN_NEW(qn_snapshot);
    snapshot->party = sim->party;
    snapshot->journey = sim->journey;
    qn_atlas_hold(&snapshot->atlas, sim->atlas);
    qn_frozen_hold(&snapshot->level, sim->level);
    qn_grid_copy(&snapshot->grid, &sim->grid);
    snapshot->layer_count = sim->game->tables.layer_count;
    qn_layers_copy(&snapshot->layers, sim->layers, snapshot->layer_count);
    snapshot->entity_bytes = qn_entities_size(&sim->entities);
    snapshot->bytes.size = 0;
    qn_buffer_append(&snapshot->bytes, &sim->core, sim->core_bytes);
    qn_buffer_append(&snapshot->bytes, sim->state, sim->game->state_size);
    qn_buffer_append(&snapshot->bytes, sim->entities.pool, snapshot->entity_bytes);
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        snapshot->block_bytes[slot] = sim->blocks[slot].size;
        snapshot->copied_bytes[slot] = used_bytes(&sim->blocks[slot]);
        qn_buffer_append(&snapshot->bytes, sim->blocks[slot].bytes, snapshot->copied_bytes[slot]);
    }
    return snapshot;
}

void qn_sim_restore(qn_sim *sim, const qn_snapshot *snapshot) {
    sim->party = snapshot->party;
    sim->journey = snapshot->journey;
    qn_sim_drop_answer(sim);
    qn_atlas_hold(&sim->atlas, snapshot->atlas);
    qn_frozen_hold(&sim->level, snapshot->level);
    qn_grid_copy(&sim->grid, &snapshot->grid);
    qn_layers_copy(&sim->layers, snapshot->layers, snapshot->layer_count);
    const char *next = snapshot->bytes.bytes;
    memcpy(&sim->core, next, sim->core_bytes);
    next += sim->core_bytes;
    memcpy(sim->state, next, sim->game->state_size);
    next += sim->game->state_size;
    memcpy(sim->entities.pool, next, snapshot->entity_bytes);
    next += snapshot->entity_bytes;
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        sim->blocks[slot].size = 0;
        if (snapshot->block_bytes[slot] > 0) {
            qn_buffer_append(&sim->blocks[slot], next, snapshot->copied_bytes[slot]);
            qn_sim_block_resize(sim, slot, snapshot->block_bytes[slot]);
            next += snapshot->copied_bytes[slot];
        }
    }
    qn_entities_moved(&sim->entities);
    qn_sim_invalidate_cache(sim);
}

void qn_snapshot_destroy(qn_snapshot *snapshot) {
    if (snapshot) {
        qn_atlas_hold(&snapshot->atlas, NULL);
        qn_frozen_hold(&snapshot->level, NULL);
        qn_grid_free(&snapshot->grid);
        qn_layers_free(snapshot->layers, snapshot->layer_count);
        qn_buffer_free(&snapshot->bytes);
        qn_free(snapshot);
    }
}

/* Adds the grid, the game's state and its blocks to `hash`. */
static uint64_t hash_world(const qn_sim *sim, uint64_t hash) {
    if (qn_sim_screen(sim) != QN_NO_SCREEN) {
        const uint64_t screen = qn_hash_bytes(&sim->journey.screen, sizeof(qn_string), hash);
        hash = qn_hash_mix(screen, (uint64_t)sim->journey.screen_ticks);
    }
    if (sim->party.present != QN_ALONE) {
        hash = qn_hash_bytes(&sim->party, sizeof sim->party, hash);
    }
    hash = qn_layers_hash(hash, sim->layers, sim->game->tables.layer_count);
    hash = qn_hash_bytes(sim->state, sim->game->state_size, qn_hash_mix(hash, sim->grid.hash));
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        if (sim->blocks[slot].size > 0) {
            hash = qn_hash_bytes(sim->blocks[slot].bytes, sim->blocks[slot].size, hash);
        }
    }
    return hash;
}

uint64_t qn_sim_hash(const qn_sim *sim) {
    uint64_t hash = qn_hash_bytes(&sim->core, sim->core_bytes, sim->level->hash ^ sim->atlas->hash);
    return hash_world(sim,
                      qn_hash_bytes(sim->entities.pool, qn_entities_size(&sim->entities), hash));
}

uint64_t qn_sim_key(const qn_sim *sim) {
    uint64_t key = qn_hash_mix(sim->core.rng.state, sim->core.input.held);
    key = qn_hash_mix(key, (uint64_t)sim->core.turn_ticks);
    return hash_world(sim, qn_hash_mix(key, qn_entities_key(&sim->entities)));
}
