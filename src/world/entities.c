/* The entity pool. A handle is a generation in the high half and a slot + 1 in the low half,
 * which takes more of the bits in a game that may have more entities than it could number. */
#include "world/entities.h"

#include "core/allocations.h"
#include "core/misuse.h"
#include "world/data/node.h"
#include "world/tables.h"

#include <quoin/random.h>

#include <string.h>

enum { LOW_HALF = 0xffff, ALIGNMENT = 8 };

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

void qn_entities_init(qn_entities *all, const qn_tables *tables) {
    *all = (qn_entities){
        .tables = tables, .stride = aligned(sizeof(qn_entity)), .slot_mask = LOW_HALF};
    while (all->slot_mask < (uint32_t)qn_tables_entity_limit(tables)) {
        all->slot_mask = 2 * all->slot_mask + 1;
    }
    for (int32_t i = 0; i < tables->component_count; i++) {
        all->component_offsets[i] = all->stride;
        all->stride += aligned(tables->components[i].size);
    }
    all->defaults = qn_alloc(1, all->stride);
    for (int32_t i = 0; i < tables->component_count; i++) {
        const qn_node fields =
            qn_node_of(&tables->components[i], all->defaults + all->component_offsets[i]);
        qn_node_reset(&fields);
    }
    /* Room for all at once keeps pointers steady. Pages that are never used cost nothing. */
    size_t room = (size_t)qn_tables_entity_limit(tables) * all->stride;
    all->pool = qn_realloc(NULL, 1, sizeof *all->pool + room);
    qn_entities_clear(all);
}

void qn_entities_free(qn_entities *all) {
    qn_free(all->pool);
    qn_free(all->defaults);
    qn_free(all->chains.items);
    qn_free(all->links.items);
    qn_free(all->newcomers.items);
    qn_free(all->candidates.items);
    qn_overlaps_free(&all->overlaps);
    qn_free(all->contacts.items);
}

void qn_entities_clear(qn_entities *all) {
    memset(all->pool, 0, sizeof *all->pool);
    qn_entities_moved(all);
}

size_t qn_entities_size(const qn_entities *all) {
    return sizeof *all->pool + (size_t)all->pool->used * all->stride;
}

void qn_entities_begin_tick(qn_entities *all) {
    for (int32_t slot = 0; slot < all->pool->used; slot++) {
        qn_entity *entity = qn_entities_slot(all, slot);
        entity->age += entity->kind != QN_FREE_SLOT;
        entity->previous = entity->position;
    }
    all->is_crowded = false;
    qn_entities_moved(all);
}

uint64_t qn_entities_key(const qn_entities *all) {
    uint64_t key = 0;
    QN_EACH_ENTITY(at, all) {
        qn_entity timeless = *at;
        timeless.age = 0;
        timeless.previous = timeless.position;
        key = qn_hash_bytes(&timeless, sizeof timeless, key);
        key = qn_hash_bytes(at + 1, all->stride - sizeof *at, key);
    }
    return key;
}

/* Returns the handle for a slot that is now taken, or zero if the pool is full. */
static qn_handle take_slot(qn_entities *all) {
    qn_entity_pool *pool = all->pool;
    if (pool->first_free > 0) {
        const qn_entity *reused = qn_entities_slot(all, pool->first_free - 1);
        pool->first_free = (int32_t)reused->placement;
        return (qn_handle){reused->handle.bits + all->slot_mask + 1};
    }
    if (pool->used == qn_tables_entity_limit(all->tables)) {
        return (qn_handle){0};
    }
    pool->used++;
    return (qn_handle){(uint32_t)pool->used};
}

qn_entity *qn_entity_spawn(qn_entities *all, int32_t kind, qn_vec3 position) {
    if (!QN_EXPECT_INDEX("kind", kind, all->tables->entity_count)) {
        return NULL;
    }
    qn_handle handle = take_slot(all);
    if (handle.bits == 0) {
        return NULL;
    }
    const qn_entity_kind *row = &all->tables->entities[kind];
    qn_entity *entity =
        memset(qn_entities_slot(all, qn_entities_slot_of(all, handle)), 0, all->stride);
    *entity = (qn_entity){.handle = handle,
                          .kind = kind,
                          .shape = row->shape,
                          .tags = row->tags,
                          .senses = row->senses,
                          .position = position,
                          .previous = position,
                          .size = qn_entity_kind_size(row)};
    for (int32_t i = 0; i < all->tables->component_count; i++) {
        if (row->components >> i & 1) {
            qn_entity_attach(all, entity, i);
        }
    }
    all->pool->alive++;
    qn_entities_welcome(all, qn_entities_slot_of(all, handle));
    return entity;
}

static void free_slot(qn_entities *all, qn_handle handle) {
    qn_entity *entity =
        memset(qn_entities_slot(all, qn_entities_slot_of(all, handle)), 0, all->stride);
    *entity = (qn_entity){
        .handle = handle, .kind = QN_FREE_SLOT, .placement = (uint32_t)all->pool->first_free};
    all->pool->first_free = qn_entities_slot_of(all, handle) + 1;
}

/* Takes this very slot, if it is free. */
static bool take_slot_at(qn_entities *all, int32_t slot) {
    qn_entity_pool *pool = all->pool;
    while (pool->used <= slot) {
        free_slot(all, (qn_handle){(uint32_t)++pool->used});
    }
    const qn_entity *wanted = qn_entities_slot(all, slot);
    if (wanted->kind != QN_FREE_SLOT) {
        return false;
    }
    uint32_t *link = (uint32_t *)&pool->first_free;
    while (*link != (uint32_t)slot + 1) {
        link = &qn_entities_slot(all, (int32_t)*link - 1)->placement;
    }
    *link = wanted->placement;
    return true;
}

qn_entity *qn_entities_adopt(qn_entities *all, const void *slot) {
    qn_handle handle = ((const qn_entity *)slot)->handle;
    if (!take_slot_at(all, qn_entities_slot_of(all, handle))) {
        handle = take_slot(all);
    }
    if (handle.bits == 0) {
        return NULL;
    }
    qn_entity *entity =
        memcpy(qn_entities_slot(all, qn_entities_slot_of(all, handle)), slot, all->stride);
    entity->handle = handle;
    all->pool->alive++;
    qn_entities_moved(all);
    return entity;
}

void qn_entity_destroy(qn_entities *all, qn_handle handle) {
    if (qn_entity_get(all, handle)) {
        free_slot(all, handle);
        all->pool->alive--;
    }
}

qn_entity *qn_entity_get(const qn_entities *all, qn_handle handle) {
    int32_t slot = qn_entities_slot_of(all, handle);
    if (slot < 0 || slot >= all->pool->used) {
        return NULL;
    }
    qn_entity *entity = qn_entities_slot(all, slot);
    return entity->handle.bits == handle.bits && entity->kind != QN_FREE_SLOT ? entity : NULL;
}

qn_entity *qn_entity_next(const qn_entities *all, const qn_entity *after) {
    for (int32_t slot = after ? qn_entities_slot_of(all, after->handle) + 1 : 0;
         slot < all->pool->used; slot++) {
        qn_entity *entity = qn_entities_slot(all, slot);
        if (entity->kind != QN_FREE_SLOT) {
            return entity;
        }
    }
    return NULL;
}

qn_entity *qn_entity_find(const qn_entities *all, int32_t kind) {
    if (!QN_EXPECT_INDEX("kind", kind, all->tables->entity_count)) {
        return NULL;
    }
    return qn_entity_next_of_kind(all, kind, NULL);
}

qn_entity *qn_entity_next_of_kind(const qn_entities *all, int32_t kind, const qn_entity *after) {
    qn_entity *entity = qn_entity_next(all, after);
    while (entity && entity->kind != kind) {
        entity = qn_entity_next(all, entity);
    }
    return entity;
}

int32_t qn_entity_count(const qn_entities *all) {
    return all->pool->alive;
}

static bool can_carry(const char *call, const qn_entities *all, const qn_entity *entity,
                      int32_t index) {
    return qn_expect_given(call, "entity", entity) &&
           qn_expect_index(call, "component", index, all->tables->component_count) &&
           (entity->kind != QN_FREE_SLOT || qn_misuse(call, "the entity has been destroyed"));
}

void *qn_entity_component(const qn_entities *all, const qn_entity *entity, int32_t index) {
    if (!can_carry(__func__, all, entity, index)) {
        return NULL;
    }
    if (!(entity->components >> index & 1)) {
        return NULL;
    }
    return (char *)qn_entities_slot(all, qn_entities_slot_of(all, entity->handle)) +
           all->component_offsets[index];
}

void *qn_entity_attach(qn_entities *all, qn_entity *entity, int32_t index) {
    if (!can_carry(__func__, all, entity, index)) {
        return NULL;
    }
    const bool is_new = !(entity->components >> index & 1);
    entity->components |= 1U << index;
    void *data = qn_entity_component(all, entity, index);
    if (is_new) {
        memcpy(data, all->defaults + all->component_offsets[index],
               all->tables->components[index].size);
    }
    return data;
}

void qn_entity_detach(qn_entities *all, qn_entity *entity, int32_t index) {
    if (!can_carry(__func__, all, entity, index)) {
        return;
    }
    memset(qn_entity_attach(all, entity, index), 0, all->tables->components[index].size);
    entity->components &= ~(1U << index);
}
