/* The mesher's cache: which chunks exist, which are stale, and which a scene needs. */
#include "render/mesh.h"
#include "render/mesher/chunk.h"
#include "render/mesher/counts.h"
#include "render/scene/scene.h"

#include <quoin/jobs.h>

enum { EVICTION_TRIES = 8, BATCHES_FOR_A_THREAD = 32 };

struct qn_mesher {
    qn_chunk_plan plan;
    struct {
        qn_chunk_workshop workshop;
        char padding[QN_CACHE_LINE]; /* Keeps the threads' writes apart. */
    } workers[QN_MAX_THREADS];
    qn_grid seen;
    qn_cell chunk_count;
    int32_t *table; /* For each place, an index in `chunks` + 1, or 0. */
    /* Those past `counts.chunks_kept` are spare. No mesh is freed before the mesher is, so a frame
     * that has been drawn can always be rendered. */
    QN_ARRAY(qn_chunk) chunks;
    QN_ARRAY(int32_t) unready, in_sight; /* Indices in `chunks`, for the call in hand. */
    int32_t eviction_hand;
    uint64_t frame_stamp;
    qn_mesher_counts counts;
};

qn_mesher *qn_mesher_create(const qn_mesher_desc *desc) {
    qn_mesher *mesher = QN_NEW(qn_mesher);
    qn_chunk_plan_init(&mesher->plan, desc);
    for (int32_t i = 0; i < QN_MAX_THREADS; i++) {
        mesher->workers[i].workshop.plan = &mesher->plan;
    }
    return mesher;
}

void qn_mesher_destroy(qn_mesher *mesher) {
    if (!mesher) {
        return;
    }
    for (int32_t i = 0; i < mesher->chunks.count; i++) {
        qn_chunk_free(&mesher->chunks.items[i]);
    }
    for (int32_t i = 0; i < QN_MAX_THREADS; i++) {
        qn_chunk_workshop_free(&mesher->workers[i].workshop);
    }
    qn_chunk_plan_free(&mesher->plan);
    qn_free(mesher->unready.items);
    qn_free(mesher->in_sight.items);
    qn_grid_free(&mesher->seen);
    qn_free(mesher->chunks.items);
    qn_free(mesher->table);
    qn_free(mesher);
}

qn_mesher_counts qn_mesher_count(const qn_mesher *mesher) {
    return mesher->counts;
}

static int32_t *table_entry(const qn_mesher *mesher, qn_cell place) {
    return &mesher->table[(place.z * mesher->chunk_count.y + place.y) * mesher->chunk_count.x +
                          place.x];
}

static qn_cell place_of(const qn_mesher *mesher, qn_cell cell) {
    int32_t size = mesher->plan.desc.chunk_size;
    return qn_cell_at(cell.x / size, cell.y / size, cell.z / size);
}

/* The places of the chunks that `box` touches: min above max if there are none. */
static qn_region places_in(const qn_mesher *mesher, qn_box box) {
    const float inside = 0.01F;
    qn_vec3 end = qn_v3_sub(qn_cell_corner(mesher->seen.size), qn_v3(inside, inside, inside));
    bool is_number = !qn_box_is_empty(box);
    box = qn_box_intersection(box, (qn_box){{0, 0, 0}, end});
    if (!is_number || qn_box_is_empty(box)) {
        return (qn_region){{0, 0, 0}, {-1, -1, -1}};
    }
    return (qn_region){place_of(mesher, qn_cell_of(box.min)),
                       place_of(mesher, qn_cell_of(box.max))};
}

/* Steps through a region, x first. Past its end, z is above its max. */
static qn_cell next_place(qn_region places, qn_cell place) {
    if (place.x < places.max.x) {
        return qn_cell_at(place.x + 1, place.y, place.z);
    }
    return place.y < places.max.y ? qn_cell_at(places.min.x, place.y + 1, place.z)
                                  : qn_cell_at(places.min.x, places.min.y, place.z + 1);
}

static qn_box with_overhang(const qn_mesher *mesher, qn_box box) {
    qn_vec3 overhang = mesher->plan.desc.overhang;
    return (qn_box){qn_v3_sub(box.min, overhang), qn_v3_add(box.max, overhang)};
}

static void mark_stale(qn_mesher *mesher, qn_box box) {
    qn_region places = places_in(mesher, box);
    for (qn_cell place = places.min; place.z <= places.max.z; place = next_place(places, place)) {
        int32_t entry = *table_entry(mesher, place);
        if (entry > 0) {
            mesher->chunks.items[entry - 1].stage = QN_CHUNK_STALE;
        }
    }
}

static qn_box between_centres(qn_region region) {
    return (qn_box){qn_cell_centre(region.min), qn_cell_centre(region.max)};
}

void qn_mesher_invalidate(qn_mesher *mesher, qn_region region) {
    mark_stale(mesher, between_centres(region));
}

void qn_mesher_forget(qn_mesher *mesher) {
    for (int32_t i = 0; i < mesher->chunks.count; i++) {
        qn_chunk *chunk = &mesher->chunks.items[i];
        for (int32_t k = 0; k < chunk->parts.count; k++) {
            qn_mesh_release(chunk->parts.items[k].mesh);
        }
        qn_free(chunk->faces.items);
        chunk->faces = (qn_block_faces){0};
        chunk->stage = QN_CHUNK_STALE;
    }
}

static void light_changed(void *context, qn_box box) {
    mark_stale(context, with_overhang(context, box));
}

static void cells_changed(void *context, qn_region region) {
    qn_mesher *mesher = context;
    mark_stale(mesher, qn_box_grow(between_centres(region), (float)mesher->plan.desc.looks_around));
    if (mesher->plan.desc.spreads_light) {
        qn_box lit = qn_box_grow(between_centres(region), QN_FULL_GLOW);
        lit.min.z = 0; /* A shadow falls all the way down. */
        mark_stale(mesher, lit);
    }
    qn_baker_follow_edit(&mesher->plan.baker, qn_box_of_region(region), light_changed, mesher);
}

void qn_mesher_bake(qn_mesher *mesher, const qn_bake_desc *desc) {
    qn_baker_set(&mesher->plan.baker, desc, light_changed, mesher);
}

static void follow_grid(qn_mesher *mesher, const qn_grid *grid) {
    if (qn_grid_sync(&mesher->seen, grid, cells_changed, mesher)) {
        return;
    }
    int32_t last = mesher->plan.desc.chunk_size - 1;
    qn_cell count = place_of(mesher, qn_cell_add(grid->size, qn_cell_at(last, last, last)));
    qn_free(mesher->table);
    mesher->table = QN_NEW_ARRAY(int32_t, qn_max(count.x * count.y * count.z, 1));
    mesher->chunk_count = count;
    mesher->counts.chunks_kept = 0;
}

static qn_region region_of(const qn_mesher *mesher, qn_cell place) {
    int32_t side = mesher->plan.desc.chunk_size;
    qn_cell size = mesher->seen.size;
    qn_cell first = {place.x * side, place.y * side, place.z * side};
    return (qn_region){first,
                       {qn_min(first.x + side, size.x) - 1, qn_min(first.y + side, size.y) - 1,
                        qn_min(first.z + side, size.z) - 1}};
}

/* The index of a chunk that neither this frame nor the last one drew, taken out of the table; -1
 * if a short search finds none. */
static int32_t evict(qn_mesher *mesher, uint64_t last_stamp) {
    for (int32_t i = 0; i < EVICTION_TRIES; i++) {
        mesher->eviction_hand = (mesher->eviction_hand + 1) % mesher->counts.chunks_kept;
        const qn_chunk *chunk = &mesher->chunks.items[mesher->eviction_hand];
        if (chunk->frame_stamp < last_stamp) {
            *table_entry(mesher, place_of(mesher, chunk->region.min)) = 0;
            return mesher->eviction_hand;
        }
    }
    return -1;
}

/* The index of the chunk at `place`. Chunks last drawn before `last_stamp` may make way for it. */
static int32_t obtain(qn_mesher *mesher, qn_cell place, uint64_t last_stamp) {
    int32_t *entry = table_entry(mesher, place);
    if (*entry == 0) {
        bool is_full = mesher->counts.chunks_kept >= mesher->plan.desc.kept_chunks;
        int32_t index = is_full ? evict(mesher, last_stamp) : -1;
        index = index >= 0 ? index : mesher->counts.chunks_kept++;
        if (index == mesher->chunks.count) {
            *QN_PUSH(mesher->chunks) = (qn_chunk){0};
        }
        mesher->chunks.items[index].region = region_of(mesher, place);
        mesher->chunks.items[index].stage = QN_CHUNK_STALE;
        *entry = index + 1;
    }
    return *entry - 1;
}

static void note_if_unready(qn_mesher *mesher, int32_t index, qn_chunk_stage wanted) {
    const qn_chunk_stage stage = mesher->chunks.items[index].stage;
    mesher->counts.chunks_built += stage == QN_CHUNK_STALE;
    if (stage < wanted) {
        *QN_PUSH(mesher->unready) = index;
    }
}

typedef struct {
    qn_mesher *mesher;
    void (*step)(qn_chunk *chunk, qn_chunk_workshop *workshop, const qn_grid *grid);
    int32_t batch; /* Neighbours read the same cells, so a thread takes several in a row. */
} chunk_job;

static void do_batch(void *context, int32_t index, int32_t worker) {
    const chunk_job *job = context;
    qn_mesher *mesher = job->mesher;
    const int32_t end = qn_min((index + 1) * job->batch, mesher->unready.count);
    for (int32_t i = index * job->batch; i < end; i++) {
        job->step(&mesher->chunks.items[mesher->unready.items[i]],
                  &mesher->workers[worker].workshop, &mesher->seen);
    }
}

/* A game's `build` runs only on the caller's thread. */
static void work_on_unready(chunk_job job) {
    const int32_t count = job.mesher->unready.count;
    job.batch =
        1 + count / (job.mesher->plan.desc.build ? 1 : BATCHES_FOR_A_THREAD * qn_jobs_threads());
    qn_jobs_run(do_batch, &job, (count + job.batch - 1) / job.batch);
    job.mesher->unready.count = 0;
}

void qn_mesher_prepare(qn_mesher *mesher, const qn_grid *grid, qn_region region) {
    follow_grid(mesher, grid);
    qn_region places = places_in(mesher, between_centres(region));
    for (qn_cell place = places.min; place.z <= places.max.z; place = next_place(places, place)) {
        note_if_unready(mesher, obtain(mesher, place, 0), QN_CHUNK_PACKED);
    }
    work_on_unready((chunk_job){mesher, qn_chunk_prepare});
}

void qn_mesher_draw(qn_mesher *mesher, qn_scene *scene, const qn_grid *grid) {
    follow_grid(mesher, grid);
    uint64_t last_stamp = mesher->frame_stamp;
    mesher->frame_stamp = scene->frame_stamp;
    float margin = mesher->plan.desc.margin;
    qn_box world =
        qn_box_grow(with_overhang(mesher, qn_box_of_region(qn_grid_bounds(grid))), margin);
    qn_box reach = qn_scene_reach(scene, world.min.z, world.max.z);
    qn_region places = places_in(mesher, qn_box_grow(with_overhang(mesher, reach), margin));
    for (qn_cell place = places.min; place.z <= places.max.z; place = next_place(places, place)) {
        qn_box space = with_overhang(mesher, qn_box_of_region(region_of(mesher, place)));
        if (qn_scene_sees(scene, qn_box_grow(space, margin))) {
            const int32_t index = obtain(mesher, place, last_stamp);
            mesher->chunks.items[index].frame_stamp = scene->frame_stamp;
            *QN_PUSH(mesher->in_sight) = index;
            note_if_unready(mesher, index, QN_CHUNK_READY);
        }
    }
    work_on_unready((chunk_job){mesher, qn_chunk_build});
    for (int32_t i = 0; i < mesher->in_sight.count; i++) {
        qn_chunk_draw(&mesher->chunks.items[mesher->in_sight.items[i]], scene, qn_v3(0, 0, 0));
    }
    mesher->in_sight.count = 0;
}
