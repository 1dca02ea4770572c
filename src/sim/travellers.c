/* Puts the entities that go from room to room where they come in. */
#include "sim/sim.h"
#include "world/level.h"

#include <float.h>

static const qn_placement *placement_at(const qn_level *level, int32_t index) {
    return index >= 0 ? &level->placements.items[index] : NULL;
}

/* The cell nearest to the middle that is not solid. */
static qn_cell open_cell(const qn_sim *sim) {
    const qn_cell size = sim->grid.size;
    const qn_vec3 middle = qn_v3_scale(qn_cell_corner(size), 0.5F);
    qn_cell best = {0};
    float nearest = FLT_MAX;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const qn_cell cell = qn_cell_at(i % size.x, i / size.x % size.y, i / size.x / size.y);
        const qn_vec3 offset = qn_v3_sub(qn_cell_centre(cell), middle);
        const float distance = qn_v3_dot(offset, offset);
        if (distance < nearest && !(qn_sim_cell_flags(sim, cell) & QN_CELL_SOLID)) {
            nearest = distance;
            best = cell;
        }
    }
    return best;
}

/* Where the centre of an entity of `kind` belongs. */
static qn_vec3 arrival_point(const qn_sim *sim, int32_t kind, const qn_placement *gate) {
    const qn_tables *tables = &sim->game->tables;
    const qn_level *level = qn_sim_level(sim);
    if (sim->journey.entry.is_placed) {
        return sim->journey.entry.at;
    }
    if (gate && !tables->entities[kind].stands) {
        return qn_placement_centre(tables, gate);
    }
    const qn_placement *own = placement_at(level, qn_level_find_kind(level, kind));
    if (!gate && own) {
        return qn_placement_centre(tables, own);
    }
    qn_placement placed = qn_placement_default(tables, kind);
    placed.at = gate ? gate->at : qn_cell_corner(open_cell(sim));
    return qn_placement_centre(tables, &placed);
}

qn_buffer qn_sim_take_travellers(qn_sim *sim) {
    qn_buffer slots = {0};
    QN_EACH_ENTITY(entity, &sim->entities) {
        if (sim->game->tables.entities[entity->kind].travels) {
            qn_buffer_append(&slots, entity, sim->entities.stride);
            qn_entity_destroy(&sim->entities, entity->handle);
        }
    }
    return slots;
}

void qn_sim_admit_travellers(qn_sim *sim, const qn_buffer *slots) {
    const qn_level *level = qn_sim_level(sim);
    for (size_t at = 0; at < slots->size; at += sim->entities.stride) {
        qn_entity *entity = qn_entities_adopt(&sim->entities, slots->bytes + at);
        if (entity) {
            const qn_placement *own = placement_at(level, qn_level_find_kind(level, entity->kind));
            entity->placement = own ? own->id : 0;
        }
    }
}

static void spawn_missing(qn_sim *sim, const qn_placement *gate) {
    const qn_tables *tables = &sim->game->tables;
    for (int32_t kind = 0; kind < tables->entity_count; kind++) {
        const qn_entity_kind *row = &tables->entities[kind];
        if (row->travels && row->required && !qn_entity_find(&sim->entities, kind)) {
            qn_entity *entity =
                qn_entity_spawn(&sim->entities, kind, arrival_point(sim, kind, gate));
            if (entity && sim->game->spawn) {
                sim->game->spawn(sim->state, sim, entity);
            }
        }
    }
}

void qn_sim_place_travellers(qn_sim *sim, bool any_came) {
    const qn_level *level = qn_sim_level(sim);
    const char *name = qn_string_text(sim->journey.entry.name);
    const qn_placement *gate = placement_at(level, qn_level_find_named(level, name));
    spawn_missing(sim, gate);
    if (!any_came && !gate && !sim->journey.entry.is_placed) {
        return;
    }
    /* The contact with the door that they come by has begun already, so it leads nobody back. */
    QN_EACH_ENTITY(entity, &sim->entities) {
        if (sim->game->tables.entities[entity->kind].travels) {
            entity->position = entity->previous = arrival_point(sim, entity->kind, gate);
            entity->known = true;
        } else {
            entity->known = gate && entity->placement == gate->id;
        }
    }
    qn_entities_moved(&sim->entities);
}
