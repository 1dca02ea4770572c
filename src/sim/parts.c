#include "sim/parts.h"

#include "sim/sim.h"

/* In cells, and in ticks or events. Both leave room for play to go on without overflow. */
#define FARTHEST 1e9
#define MOST 2e9

static const char *const SHAPES[] = {"trigger", "solid", "none", NULL};

static const qn_field ENTITY[] = {
    QN_FIELD(qn_entity, position, .min = -FARTHEST, .max = FARTHEST),
    QN_FIELD(qn_entity, velocity),
    QN_FIELD(qn_entity, size, .min = -FARTHEST, .max = FARTHEST),
    QN_FIELD(qn_entity, shape, .choices = SHAPES),
    QN_FIELD(qn_entity, tags),
    QN_FIELD(qn_entity, senses),
    /* The rest are the engine's. */
    QN_FIELD(qn_entity, handle),
    QN_FIELD(qn_entity, kind, .min = QN_FREE_SLOT, .max = MOST),
    QN_FIELD(qn_entity, placement),
    QN_FIELD(qn_entity, age),
    QN_FIELD(qn_entity, known, .max = 1),
    QN_FIELD(qn_entity, components),
    QN_FIELD(qn_entity, previous, .min = -FARTHEST, .max = FARTHEST),
};
const qn_struct qn_entity_struct = QN_STRUCT(qn_entity, ENTITY);

static const qn_field INPUT[] = {
    QN_FIELD(qn_input, held),      QN_FIELD(qn_input, stick_x), QN_FIELD(qn_input, stick_y),
    QN_FIELD(qn_input, look_x),    QN_FIELD(qn_input, look_y),  QN_FIELD(qn_input, pointer_x),
    QN_FIELD(qn_input, pointer_y),
};
static const qn_struct INPUT_STRUCT = QN_STRUCT(qn_input, INPUT);

static const qn_field CORE[] = {
    QN_FIELD(qn_sim_core, ticks, .max = 0x1p52),
    QN_FIELD(qn_sim_core, seed),
    QN_FIELD(qn_sim_core, rng, .of = &qn_rng_struct),
    QN_FIELD(qn_sim_core, input, .of = &INPUT_STRUCT),
    QN_FIELD(qn_sim_core, held_before),
    QN_FIELD(qn_sim_core, level_ticks, .max = MOST),
    QN_FIELD(qn_sim_core, scene_ticks, .max = MOST),
    QN_FIELD(qn_sim_core, scene, .max = QN_SCENE_GAME_OVER),
    QN_FIELD(qn_sim_core, wins, .max = MOST),
    QN_FIELD(qn_sim_core, deaths, .max = MOST),
    QN_FIELD(qn_sim_core, change, .max = QN_CHANGE_TO_TITLE),
    QN_FIELD(qn_sim_core, change_number, .max = QN_MAX_LEVEL_NUMBER),
    QN_FIELD(qn_sim_core, darkness, .max = QN_FADE_TICKS),
    QN_FIELD(qn_sim_core, turn_ticks, .max = INT16_MAX),
    QN_FIELD(qn_sim_core, turn_direction, .min = -1, .max = 3),
};
const qn_struct qn_core_struct = {"engine", offsetof(qn_sim_core, progress), QN_TABLE(CORE)};

static const qn_field PARTY[] = {
    QN_FIELD(qn_party, present, .initial = QN_ALONE, .min = 1, .max = QN_BIT(QN_MAX_PLAYERS) - 1),
    QN_FIELD(qn_party, held_before),
    QN_FIELD(qn_party, inputs, .of = &INPUT_STRUCT),
};
const qn_struct qn_party_struct = QN_STRUCT(qn_party, PARTY);

static const qn_field ARRIVAL[] = {
    QN_FIELD(qn_arrival, name),
    QN_FIELD(qn_arrival, is_placed, .max = 1),
    QN_FIELD(qn_arrival, at, .min = -FARTHEST, .max = FARTHEST),
};
static const qn_struct ARRIVAL_STRUCT = QN_STRUCT(qn_arrival, ARRIVAL);

static const qn_field JOURNEY[] = {
    QN_FIELD(qn_journey, entry, .of = &ARRIVAL_STRUCT),
    QN_FIELD(qn_journey, next, .of = &ARRIVAL_STRUCT),
    QN_FIELD(qn_journey, is_by_door, .max = 1),
    QN_FIELD(qn_journey, screen),
    QN_FIELD(qn_journey, screen_ticks, .max = INT32_MAX),
};
const qn_struct qn_journey_struct = QN_STRUCT(qn_journey, JOURNEY);

static bool block_part(const qn_sim *sim, int32_t slot, qn_node *out) {
    if (slot < 0 || slot >= QN_MAX_BLOCKS) {
        return false;
    }
    const qn_struct type = qn_block_struct(&sim->game->tables, slot);
    *out = qn_node_array(&type, sim->blocks[slot].bytes, sim->blocks[slot].size / type.size);
    return out->size > 0;
}

static bool entity_part(const qn_sim *sim, qn_part part, qn_node *out) {
    const qn_tables *tables = &sim->game->tables;
    const qn_entity *entity = qn_entity_get(&sim->entities, part.entity);
    if (entity && part.kind == QN_PART_ENTITY) {
        const int32_t changeable = qn_field_find(QN_TABLE(ENTITY), "handle");
        *out = qn_node_of(&(qn_struct){"entity", sizeof *entity, ENTITY, changeable}, entity);
        return true;
    }
    if (!entity || part.index < 0 || part.index >= tables->component_count) {
        return false;
    }
    *out = qn_node_of(&tables->components[part.index],
                      qn_entity_component(&sim->entities, entity, part.index));
    return out->at != NULL;
}

bool qn_sim_part(const qn_sim *sim, qn_part part, qn_node *out) {
    const qn_struct state = qn_game_state_struct(sim->game);
    switch (part.kind) {
    case QN_PART_STATE:
        *out = qn_node_of(&state, sim->state);
        return true;
    case QN_PART_PROGRESS:
        *out = qn_node_of(&sim->progress, sim->core.progress);
        return true;
    case QN_PART_BLOCK:
        return block_part(sim, part.index, out);
    default:
        return entity_part(sim, part, out);
    }
}
