/* Who touches whom: of the pairs whose paths in this tick come near, those that truly met. */
#include "world/entities.h"

#include <quoin/box.h>
#include <quoin/jobs.h>

enum { MOST_JOBS = 8, SLOTS_PER_JOB = 4096 };
enum { FETCHED_AHEAD = 12 }; /* Pairs, whose entities lie all over the pool. */
/* Cells. It covers the rounding of passed_through. */
static const float PATH_MARGIN = 0.005F;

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

/* Sets one axis of `path`. Returns false if that is not a number. */
static inline bool cover(qn_overlap_box *path, int32_t axis, float from, float to, float size) {
    float reach = fabsf(size) / 2 + PATH_MARGIN;
    path->low[axis] = qn_minf(from, to) - reach;
    path->high[axis] = qn_maxf(from, to) + reach;
    return path->high[axis] - path->low[axis] >= 0;
}

/* All that the entity covered in this tick. */
static void trace_path(qn_overlap_box *path, const qn_entity *entity) {
    bool takes_part = entity->shape != QN_SHAPE_NONE &&
                      cover(path, 0, entity->previous.x, entity->position.x, entity->size.x) &&
                      cover(path, 1, entity->previous.y, entity->position.y, entity->size.y) &&
                      cover(path, 2, entity->previous.z, entity->position.z, entity->size.z);
    path->tags = takes_part ? entity->tags : 0;
    path->senses = takes_part ? entity->senses : 0;
}

typedef struct {
    const qn_entities *all;
    int32_t jobs;
    bool has_new[MOST_JOBS]; /* Some entity in the job's slots is not yet `known`. */
} tracing;

static int32_t first_slot(const tracing *work, int32_t job) {
    return work->all->pool->used * job / work->jobs;
}

static void trace_paths(void *context, int32_t job, int32_t worker) {
    (void)worker;
    tracing *work = context;
    const qn_entities *all = work->all;
    bool has_new = false;
    for (int32_t slot = first_slot(work, job), end = first_slot(work, job + 1); slot < end;
         slot++) {
        const qn_entity *entity = qn_entities_slot(all, slot);
        trace_path(&all->overlaps.boxes.items[slot], entity);
        has_new |= !entity->known;
    }
    work->has_new[job] = has_new;
}

static void mark_known(const tracing *work) {
    for (int32_t job = 0; job < work->jobs; job++) {
        const int32_t end = work->has_new[job] ? first_slot(work, job + 1) : 0;
        for (int32_t slot = first_slot(work, job); slot < end; slot++) {
            qn_entities_slot(work->all, slot)->known = 1;
        }
    }
}

static inline void fetch(const qn_entity *entity) {
    __builtin_prefetch(&entity->handle);
    __builtin_prefetch(&entity->position);
    __builtin_prefetch(&entity->size.z);
}

static void list_contacts(qn_entities *all) {
    const qn_sort_entry *pairs = all->overlaps.pairs.entries.items;
    int32_t last = all->overlaps.pairs.entries.count - 1;
    all->contacts.count = 0;
    for (int32_t i = 0; i <= last; i++) {
        qn_sort_entry soon = pairs[qn_min(i + FETCHED_AHEAD, last)];
        fetch(qn_entities_slot(all, qn_pair_sensing(soon)));
        fetch(qn_entities_slot(all, qn_pair_sensed(soon)));
        add_contacts(all, qn_entities_slot(all, qn_pair_sensing(pairs[i])),
                     qn_entities_slot(all, qn_pair_sensed(pairs[i])));
    }
}

const qn_contact *qn_entities_contacts(qn_entities *all, int32_t *count) {
    qn_overlaps *paths = &all->overlaps;
    int32_t used = all->pool->used;
    qn_entities_moved(all);
    paths->boxes.count = used;
    QN_RESERVE(paths->boxes, used);
    tracing work = {all, qn_clamp(used / SLOTS_PER_JOB, 1, MOST_JOBS)};
    qn_jobs_run(trace_paths, &work, work.jobs);
    all->is_crowded |= !qn_overlaps_find(paths, QN_MAX_CONTACT_PAIRS);
    list_contacts(all);
    mark_known(&work);
    *count = all->contacts.count;
    return all->contacts.items;
}

bool qn_entities_check(const qn_entities *all, qn_error *err) {
    return !all->is_crowded ||
           qn_fail(err, NULL, 0,
                   "Too many entities touch others that they sense: contacts past the limit of %d "
                   "a tick were left out",
                   QN_MAX_CONTACT_PAIRS);
}
