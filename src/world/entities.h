/* The inside of qn_entities, for the simulation that owns it and for the spatial index. */
#ifndef QUOIN_WORLD_ENTITIES_H
#define QUOIN_WORLD_ENTITIES_H

#include "world/overlaps.h"

#include <quoin/entity.h>
#include <quoin/memory.h>

enum { QN_FREE_SLOT = -1 }; /* The `kind` of a slot that holds no entity. */

/* The part that is state: this header, and then `used` slots, each an entity followed by room for
 * every component. A free slot keeps its last handle, and in `placement` the next free slot + 1. */
typedef struct {
    int32_t used, alive;
    int32_t first_free; /* A slot + 1, or 0. */
    int32_t padding;
    char slots[];
} qn_entity_pool;

typedef struct {
    int32_t x, y; /* The bucket that holds the entity's centre. */
    int32_t next; /* The next slot in its chain, or -1. */
} qn_entity_link;

struct qn_entities {
    const qn_tables *tables;
    qn_entity_pool *pool;
    size_t stride;
    uint32_t slot_mask; /* The bits of a handle that hold its slot + 1. */
    size_t component_offsets[QN_MAX_COMPONENTS];
    char *defaults; /* A slot in which each component is as its table starts it. */

    /* The spatial index, which is not state. */
    int32_t queries;          /* Since the entities last moved. */
    QN_ARRAY(int32_t) chains; /* The first slot of each; the last chain holds the large entities. */
    QN_ARRAY(qn_entity_link) links;
    QN_ARRAY(int32_t) newcomers; /* The slots of those spawned since it was built. */
    QN_ARRAY(int32_t) candidates;

    /* Nor is what qn_entities_contacts finds. */
    qn_overlaps overlaps;
    QN_ARRAY(qn_contact) contacts;
    bool is_crowded; /* It passed its limit in this tick. */
};

void qn_entities_init(qn_entities *all, const qn_tables *tables);
void qn_entities_free(qn_entities *all);
void qn_entities_clear(qn_entities *all);
/* Puts in a copy of a slot from another pool of this game, under the same handle if its place is
 * free. Returns NULL if the pool is full. */
qn_entity *qn_entities_adopt(qn_entities *all, const void *slot);
/* Tells the spatial index of an entity that has just been spawned. */
void qn_entities_welcome(qn_entities *all, int32_t slot);
/* Tells it of one that has moved, at a cost that does not grow with their number. */
void qn_entities_follow(qn_entities *all, const qn_entity *entity);
/* Ages each entity and notes where it is. */
void qn_entities_begin_tick(qn_entities *all);
/* Fails, with a message for the player, if this tick had more contacts than the limit. */
bool qn_entities_check(const qn_entities *all, qn_error *err);
/* How many bytes from `pool` on are state. */
size_t qn_entities_size(const qn_entities *all);
/* A hash that leaves out ages and previous positions. */
uint64_t qn_entities_key(const qn_entities *all);

static inline int32_t qn_entities_slot_of(const qn_entities *all, qn_handle handle) {
    return (int32_t)(handle.bits & all->slot_mask) - 1;
}

static inline qn_entity *qn_entities_slot(const qn_entities *all, int32_t slot) {
    return (qn_entity *)(void *)(all->pool->slots + (size_t)slot * all->stride);
}

#endif
