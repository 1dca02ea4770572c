/* Carries a level into the world being played: whole at its start, or an edit's differences. */
#include "core/language/speech.h"
#include "sim/sim.h"
#include "world/grid_edits.h"
#include "world/level.h"
#include "world/records.h"
#include "world/tables.h"

#include <string.h>

static void spawn_placed(qn_sim *sim, const qn_placement *placed) {
    qn_vec3 centre = qn_placement_centre(&sim->game->tables, placed);
    qn_entity *entity = qn_entity_spawn(&sim->entities, placed->kind, centre);
    if (!entity) {
        qn_sim_notice(sim, "too many entities: the limit is %d",
                      qn_tables_entity_limit(&sim->game->tables));
        return;
    }
    entity->placement = placed->id;
    entity->size = qn_placement_size(&sim->game->tables, placed);
    if (sim->game->spawn) {
        sim->game->spawn(sim->state, sim, entity);
    }
}

/* Whether both levels have the placement, and have it alike. */
static bool is_unchanged(const qn_level *before, const qn_level *after, uint32_t id) {
    int32_t old = qn_level_find(before, id);
    int32_t now = qn_level_find(after, id);
    return old >= 0 && now >= 0 &&
           qn_placement_equal(&before->placements.items[old], &after->placements.items[now]);
}

static void destroy_changed(qn_sim *sim, const qn_level *before, const qn_level *after) {
    QN_EACH_ENTITY(entity, &sim->entities) {
        if (entity->placement != 0 && !is_unchanged(before, after, entity->placement)) {
            qn_entity_destroy(&sim->entities, entity->handle);
        }
    }
}

static void spawn_changed(qn_sim *sim, const qn_level *before, const qn_level *after) {
    for (int32_t i = 0; i < after->placements.count; i++) {
        if (!is_unchanged(before, after, after->placements.items[i].id)) {
            spawn_placed(sim, &after->placements.items[i]);
        }
    }
}

static void merge_layers(qn_sim *sim, const qn_level *before, const qn_level *after) {
    qn_grid blank = {0};
    for (int32_t i = 0; i < qn_tables_layer_count(after->tables); i++) {
        const qn_grid *old = qn_level_layer(before, i);
        const qn_grid *now = qn_level_layer(after, i);
        if (old->chunks == now->chunks) {
            continue;
        }
        if (!blank.chunks && (!old->chunks || !now->chunks)) {
            qn_grid_create(&blank, sim->grid.size, NULL);
        }
        qn_grid_merge(qn_sim_layer_mut(sim, i), old->chunks ? old : &blank,
                      now->chunks ? now : &blank);
    }
    qn_grid_free(&blank);
}

/* Lays out the cells and entities that the level was left with, less what it has lost since. */
static void recall(qn_sim *sim, const qn_visit *visit) {
    qn_grid_copy(&sim->grid, &visit->grid);
    qn_layers_copy(&sim->layers, visit->layers, sim->game->tables.layer_count);
    memcpy(sim->entities.pool, visit->entities.bytes, visit->entities.size);
    qn_entities_moved(&sim->entities);
    merge_layers(sim, &visit->level->level, qn_sim_level(sim));
    destroy_changed(sim, &visit->level->level, qn_sim_level(sim));
}

void qn_sim_lay_out(qn_sim *sim) {
    const qn_level *level = qn_sim_level(sim);
    qn_grid_copy(&sim->grid, &level->grid);
    qn_layers_copy(&sim->layers, level->layers, level->tables->layer_count);
    qn_entities_clear(&sim->entities);
}

static bool came_along(const qn_sim *sim, const qn_buffer *travellers, int32_t kind) {
    for (size_t at = 0; at < travellers->size; at += sim->entities.stride) {
        if (((const qn_entity *)(const void *)(travellers->bytes + at))->kind == kind) {
            return true;
        }
    }
    return false;
}

/* `remembered` is the level as it was at the visit that was recalled, or NULL. */
static void spawn_all(qn_sim *sim, const qn_level *remembered, const qn_buffer *travellers) {
    const qn_level *level = qn_sim_level(sim);
    for (int32_t i = 0; i < level->placements.count; i++) {
        const qn_placement *placed = &level->placements.items[i];
        const qn_entity_kind *kind = &level->tables->entities[placed->kind];
        const bool is_recalled =
            remembered && !kind->respawns && is_unchanged(remembered, level, placed->id);
        if (!is_recalled && !(kind->travels && came_along(sim, travellers, placed->kind))) {
            spawn_placed(sim, placed);
        }
    }
}

void qn_sim_start_level(qn_sim *sim, const qn_arrival *arrival, const qn_buffer *travellers) {
    const qn_speech *speech = qn_speech_use(NULL); /* The state is the same in every language. */
    const qn_level *level = qn_sim_level(sim);
    sim->core.level_ticks = 0;
    sim->core.turn_ticks = 0;
    sim->core.change = QN_CHANGE_NONE;
    sim->core.rng = qn_rng_seed(qn_hash_mix(level->seed, (uint64_t)level->number));
    sim->journey = (qn_journey){.entry = *arrival};
    const qn_visit *visit = qn_atlas_visit(sim->atlas, level->number);
    const bool recalls =
        visit && level->remembers && qn_cell_equal(visit->grid.size, level->grid.size);
    if (recalls) {
        recall(sim, visit);
    } else {
        qn_sim_lay_out(sim);
    }
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        sim->blocks[slot].size = 0;
    }
    qn_sim_invalidate_cache(sim);
    qn_sim_admit_travellers(sim, travellers);
    spawn_all(sim, recalls ? &visit->level->level : NULL, travellers);
    qn_sim_place_travellers(sim, travellers->size > 0);
    if (visit) {
        qn_atlas_put_visit(qn_atlas_own(&sim->atlas), level->number, NULL);
    }
    if (sim->game->start) {
        sim->game->start(sim->state, sim);
    }
    qn_speech_use(speech);
}

void qn_sim_revise(qn_sim *sim, const qn_level *edited) {
    const qn_speech *speech = qn_speech_use(NULL); /* The state is the same in every language. */
    qn_frozen_level *old = sim->level;
    sim->level = qn_level_freeze(edited);
    const qn_level *before = &old->level;
    const qn_level *after = qn_sim_level(sim);
    if (!qn_cell_equal(before->grid.size, after->grid.size)) {
        qn_buffer travellers = qn_sim_take_travellers(sim);
        qn_sim_start_level(sim, &(qn_arrival){.name = sim->journey.entry.name}, &travellers);
        qn_buffer_free(&travellers);
    } else {
        merge_layers(sim, before, after);
        destroy_changed(sim, before, after);
        spawn_changed(sim, before, after);
        if (sim->game->edited && old->hash != sim->level->hash) {
            sim->game->edited(sim->state, sim, before);
        }
    }
    qn_frozen_hold(&old, NULL);
    qn_speech_use(speech);
}

void qn_sim_edit(qn_sim *sim, const qn_level *edited) {
    const qn_level *before = qn_sim_level(sim);
    if (before->edition == edited->edition && qn_cell_equal(before->grid.size, edited->grid.size)) {
        qn_sim_revise(sim, edited);
        return;
    }
    qn_frozen_level *old = sim->level;
    sim->level = qn_level_freeze(edited);
    if (before->number != edited->number) {
        qn_sim_keep_edits(sim, old);
    }
    qn_atlas_put_edited(qn_atlas_own(&sim->atlas), edited->number, NULL);
    qn_sim_start_run(sim, QN_SCENE_PLAY);
    qn_frozen_hold(&old, NULL);
}
