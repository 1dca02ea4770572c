/* A simulation's state as described data, part by part. */
#ifndef QUOIN_SIM_PARTS_H
#define QUOIN_SIM_PARTS_H

#include "world/data/node.h"

#include <quoin/game.h>

typedef enum {
    QN_PART_STATE,
    QN_PART_PROGRESS,
    QN_PART_BLOCK,
    QN_PART_ENTITY, /* What the rules may change of a qn_entity. */
    QN_PART_COMPONENT,
    QN_PART_COUNT
} qn_part_kind;

typedef struct {
    qn_part_kind kind;
    int32_t index; /* Of a block or a component. */
    qn_handle entity;
} qn_part;

/* False if there is no such part, as when its entity is gone. The node is only to be read, and is
 * good until the state next changes. One that the game does not describe has no children. */
bool qn_sim_part(const qn_sim *sim, qn_part part, qn_node *out);

/* A whole qn_entity, a qn_sim_core up to its progress, and a qn_journey. */
extern const qn_struct qn_entity_struct, qn_core_struct, qn_party_struct, qn_journey_struct;

static inline qn_struct qn_game_state_struct(const qn_game *game) {
    return (qn_struct){"state", game->state_size, game->state_fields, game->state_field_count};
}

/* What block `slot` is an array of: bytes, if the game does not say. */
static inline qn_struct qn_block_struct(const qn_tables *tables, int32_t slot) {
    const bool is_described = slot < tables->block_count && tables->blocks[slot].size > 0;
    return is_described ? tables->blocks[slot] : (qn_struct){"block", 1};
}

#endif
