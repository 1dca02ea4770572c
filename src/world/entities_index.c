/* Finding entities by place. The index is a hash of square buckets over x and y, with each entity
 * in the bucket of its centre, so a search looks half a bucket further than it needs to. */
#include "world/entities.h"

#include <quoin/box.h>

#include <stdlib.h>

/* Building the index costs about as much as this many plain scans, so the first few scan. */
enum { SCANS_BEFORE_INDEX = 4, NO_SLOT = -1 };

static const float BUCKET_CELLS = 4;
static const float FARTHEST = 1e6F; /* Cells. Keeps bucket numbers in range. */

void qn_entities_moved(qn_entities *all) {
    all->queries = 0;
}

/* Every query looks at the newcomers, until there are enough that a new index is the cheaper. */
void qn_entities_welcome(qn_entities *all, int32_t slot) {
    const int32_t count = all->newcomers.count;
    if (all->queries > SCANS_BEFORE_INDEX && count * count < all->pool->used) {
        *QN_PUSH(all->newcomers) = slot;
    } else {
        qn_entities_moved(all);
    }
}

/* All that the entity covered in this tick. */
static inline qn_box swept_box(const qn_entity *entity) {
    qn_vec3 step = qn_v3_sub(entity->position, entity->previous);
    qn_vec3 size = qn_v3_add(entity->size, qn_v3(fabsf(step.x), fabsf(step.y), fabsf(step.z)));
    return qn_box_around(qn_v3_lerp(entity->previous, entity->position, 0.5F), size);
}

static int32_t bucket_of(float coordinate) {
    return qn_floor(qn_clampf(coordinate, -FARTHEST, FARTHEST) / BUCKET_CELLS);
}

static int32_t *chain_of(const qn_entities *all, int32_t x, int32_t y) {
    uint32_t hash = ((uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca6bU) >> 8;
    return &all->chains.items[hash % (uint32_t)(all->chains.count - 1)];
}

static int32_t *large_chain(const qn_entities *all) {
    return &all->chains.items[all->chains.count - 1];
}

static inline void link_slot(qn_entities *all, int32_t slot) {
    qn_box box = swept_box(qn_entities_slot(all, slot));
    int32_t x = bucket_of((box.min.x + box.max.x) / 2);
    int32_t y = bucket_of((box.min.y + box.max.y) / 2);
    bool large = qn_maxf(box.max.x - box.min.x, box.max.y - box.min.y) >= BUCKET_CELLS;
    int32_t *chain = large ? large_chain(all) : chain_of(all, x, y);
    all->links.items[slot] = (qn_entity_link){x, y, *chain};
    *chain = slot;
}

static void build_index(qn_entities *all) {
    int32_t used = all->pool->used;
    all->newcomers.count = 0;
    QN_RESERVE(all->links, used);
    all->links.count = used;
    QN_RESERVE(all->chains, 2 * used + 2);
    all->chains.count = 2 * used + 2;
    for (int32_t i = 0; i < all->chains.count; i++) {
        all->chains.items[i] = NO_SLOT;
    }
    for (int32_t slot = 0; slot < used; slot++) {
        if (qn_entities_slot(all, slot)->kind == QN_FREE_SLOT) {
            all->links.items[slot] = (qn_entity_link){.next = NO_SLOT};
        } else {
            link_slot(all, slot);
        }
    }
}

/* One that is in no bucket is large or a newcomer, and every query looks at those. */
void qn_entities_follow(qn_entities *all, const qn_entity *entity) {
    const int32_t slot = qn_entities_slot_of(all, entity->handle);
    if (all->queries <= SCANS_BEFORE_INDEX || slot < 0 || slot >= all->links.count) {
        return;
    }
    qn_entity_link *links = all->links.items;
    int32_t *at = chain_of(all, links[slot].x, links[slot].y);
    while (*at != NO_SLOT && *at != slot) {
        at = &links[*at].next;
    }
    if (*at == slot) {
        *at = links[slot].next;
        link_slot(all, slot);
    }
}

static void consider(qn_entities *all, int32_t slot, qn_box box, uint32_t tags) {
    const qn_entity *entity = qn_entities_slot(all, slot);
    if ((entity->tags & tags) && entity->shape != QN_SHAPE_NONE &&
        qn_box_overlaps(swept_box(entity), box)) {
        *QN_PUSH(all->candidates) = slot;
    }
}

static void search_bucket(qn_entities *all, int32_t x, int32_t y, qn_box box, uint32_t tags) {
    const qn_entity_link *links = all->links.items;
    for (int32_t slot = *chain_of(all, x, y); slot != NO_SLOT; slot = links[slot].next) {
        if (links[slot].x == x && links[slot].y == y) {
            consider(all, slot, box, tags);
        }
    }
}

static int compare_slots(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* Fills `candidates`, in order, with the entities whose swept boxes overlap `box`. */
static void find_candidates(qn_entities *all, qn_box box, uint32_t tags) {
    static const float ROUNDING = 0.01F; /* Cells. Swept boxes are rounded otherwise than boxes. */
    box = qn_box_grow(box, ROUNDING);
    all->candidates.count = 0;
    if (all->queries++ == SCANS_BEFORE_INDEX) {
        build_index(all);
    }
    qn_cell low = {bucket_of(box.min.x - BUCKET_CELLS / 2), bucket_of(box.min.y - BUCKET_CELLS / 2),
                   0};
    qn_cell high = {bucket_of(box.max.x + BUCKET_CELLS / 2),
                    bucket_of(box.max.y + BUCKET_CELLS / 2), 0};
    int64_t buckets = (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1);
    if (all->queries <= SCANS_BEFORE_INDEX || buckets > all->pool->used) {
        for (int32_t slot = 0; slot < all->pool->used; slot++) {
            consider(all, slot, box, tags);
        }
        return;
    }
    for (int32_t i = 0; i < all->newcomers.count; i++) {
        consider(all, all->newcomers.items[i], box, tags);
    }
    for (int32_t slot = *large_chain(all); slot != NO_SLOT; slot = all->links.items[slot].next) {
        consider(all, slot, box, tags);
    }
    for (int32_t y = low.y; y <= high.y; y++) {
        for (int32_t x = low.x; x <= high.x; x++) {
            search_bucket(all, x, y, box, tags);
        }
    }
    if (all->candidates.count > 1) {
        qsort(all->candidates.items, (size_t)all->candidates.count, sizeof(int32_t), compare_slots);
    }
}

int32_t qn_entities_query(qn_entities *all, qn_box box, uint32_t tags, qn_entity **out,
                          int32_t capacity) {
    find_candidates(all, box, tags);
    int32_t count = 0;
    for (int32_t i = 0; i < all->candidates.count && count < capacity; i++) {
        qn_entity *entity = qn_entities_slot(all, all->candidates.items[i]);
        /* A newcomer may be in the index too, as whoever had its slot before. */
        const bool is_listed = count > 0 && out[count - 1] == entity;
        if (!is_listed && qn_box_overlaps(qn_entity_box(entity), box)) {
            out[count++] = entity;
        }
    }
    return count;
}
