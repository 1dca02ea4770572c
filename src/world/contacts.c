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

/* All that the entity covered in this tick. */
static qn_box swept_box(const qn_entity *entity) {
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

static void build_index(qn_entities *all) {
    int32_t used = all->pool->used;
    QN_RESERVE(all->links, used);
    QN_RESERVE(all->chains, 2 * used + 2);
    all->chains.count = 2 * used + 2;
    for (int32_t i = 0; i < all->chains.count; i++) {
        all->chains.items[i] = NO_SLOT;
    }
    for (int32_t slot = 0; slot < used; slot++) {
        const qn_entity *entity = qn_entities_slot(all, slot);
        if (entity->kind == QN_FREE_SLOT) {
            continue;
        }
        qn_box box = swept_box(entity);
        int32_t x = bucket_of((box.min.x + box.max.x) / 2);
        int32_t y = bucket_of((box.min.y + box.max.y) / 2);
        bool large = qn_maxf(box.max.x - box.min.x, box.max.y - box.min.y) >= BUCKET_CELLS;
        int32_t *chain = large ? large_chain(all) : chain_of(all, x, y);
        all->links.items[slot] = (qn_entity_link){x, y, *chain};
        *chain = slot;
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
        if (qn_box_overlaps(qn_entity_box(entity), box)) {
            out[count++] = entity;
        }
    }
    return count;
}

/* Narrows `during`, a span of the tick, to when a gap from `start` to `end` is under `reach`. */
static qn_vec2 narrow(qn_vec2 during, float start, float end, float reach) {
    if (start == end) {
        return fabsf(start) < reach ? during : qn_v2(1, 0);
    }
    float enter = (-reach - start) / (end - start);
    float leave = (reach - start) / (end - start);
    return qn_v2(qn_maxf(during.x, qn_minf(enter, leave)),
                 qn_minf(during.y, qn_maxf(enter, leave)));
}

static bool passed_through(const qn_entity *a, const qn_entity *b) {
    qn_vec3 start = qn_v3_sub(a->previous, b->previous);
    qn_vec3 end = qn_v3_sub(a->position, b->position);
    qn_vec3 reach = qn_v3_scale(qn_v3_add(a->size, b->size), 0.5F);
    qn_vec2 during = narrow(qn_v2(0, 1), start.x, end.x, reach.x);
    during = narrow(during, start.y, end.y, reach.y);
    during = narrow(during, start.z, end.z, reach.z);
    /* Boxes that only touch at either end of the tick did not pass through. */
    return during.x < during.y && during.x > 0 && during.y < 1;
}

static void add_contacts(qn_entities *all, const qn_entity *self, const qn_entity *other) {
    bool now = qn_box_overlaps(qn_entity_box(self), qn_entity_box(other));
    bool before = self->known && other->known &&
                  qn_box_overlaps(qn_box_around(self->previous, self->size),
                                  qn_box_around(other->previous, other->size));
    bool passed = !now && !before && passed_through(self, other);
    if (now || passed) {
        *QN_PUSH(all->contacts) =
            (qn_contact){self->handle, other->handle, before ? QN_CONTACT_STAY : QN_CONTACT_BEGIN};
    }
    if (passed || (before && !now)) {
        *QN_PUSH(all->contacts) = (qn_contact){self->handle, other->handle, QN_CONTACT_END};
    }
}

const qn_contact *qn_entities_contacts(qn_entities *all, int32_t *count) {
    qn_entities_moved(all);
    all->contacts.count = 0;
    for (int32_t slot = 0; slot < all->pool->used; slot++) {
        const qn_entity *self = qn_entities_slot(all, slot);
        if (self->senses == 0 || self->shape == QN_SHAPE_NONE) {
            continue;
        }
        find_candidates(all, swept_box(self), self->senses);
        for (int32_t i = 0; i < all->candidates.count; i++) {
            if (all->candidates.items[i] != slot) {
                add_contacts(all, self, qn_entities_slot(all, all->candidates.items[i]));
            }
        }
    }
    for (int32_t slot = 0; slot < all->pool->used; slot++) {
        qn_entities_slot(all, slot)->known = 1;
    }
    *count = all->contacts.count;
    return all->contacts.items;
}
