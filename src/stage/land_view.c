/* Draws a land as upright chunks, each meshed from a small grid of its own that holds it and the
 * cells whose light can reach it. A chunk's stamp says what it was made from, so edits, rewinds and
 * loads all show as a stamp that is no longer the one wanted. */
#include "core/task.h"
#include "render/mesher/chunk.h"
#include "render/scene/scene.h"
#include "sim/land/land.h"

#include <stdlib.h>

enum {
    SIDE = QN_MAX_CHUNK_SIZE,
    MARGIN = QN_LAND_STEP,
    PIECES_ACROSS = (SIDE + 2 * MARGIN) / QN_LAND_STEP,
    BATCH = 4, /* Chunks that the other thread is given at once. */
    /* Distances from the eye. An edit within the first shows in the next frame. Within the second
     * corners are shaded, and beyond the third they no longer are. */
    AT_HAND = 10,
    FINE_WITHIN = 64,
    COARSE_BEYOND = 96,
};

_Static_assert((int)MARGIN >= (int)QN_LIGHT_MARGIN, "a chunk's grid must hold all that lights it");

/* A chunk to be made, or what one was made as. */
typedef struct {
    qn_cell place; /* In chunks, from the land's zero. */
    uint64_t seed, stamp;
    bool is_coarse;
    bool is_seen; /* Or about to be. */
    float distance;
} order;

typedef struct {
    order order; /* Its stamp is zero while there is no chunk. */
    qn_chunk chunk;
} column;

/* What one thread needs to make chunks. */
typedef struct {
    qn_chunk_workshop workshop;
    qn_grid grid;
    qn_pieces *pieces; /* Retained, since the land may go while the other thread works. */
    int32_t height;
} builder;

typedef struct {
    column made;
    uint64_t seed;
    QN_ARRAY(qn_land_change) changes; /* A copy of those that it needs. */
} job;

struct qn_land_view {
    float distance;
    int32_t across;
    column *columns; /* A square, whose places repeat every `across` chunks. */
    QN_ARRAY(order) wanted;
    qn_chunk_plan plan;
    builder here, away;
    qn_task task;
    job jobs[BATCH];
    int32_t job_count;
    uint64_t frame_stamp;
};

qn_land_view *qn_land_view_create(const qn_mesher_desc *looks, float distance) {
    qn_land_view *view = QN_NEW(qn_land_view);
    view->distance = distance > AT_HAND ? qn_minf(distance, QN_MAX_LAND_VIEW) : AT_HAND;
    view->across = 2 * ((int32_t)view->distance / SIDE + 2) + 1;
    view->columns = QN_NEW_ARRAY(column, view->across * view->across);
    qn_mesher_desc desc = *looks;
    desc.enclosed = true; /* Nobody sees the land's underside. */
    qn_chunk_plan_init(&view->plan, &desc);
    view->here.workshop.plan = view->away.workshop.plan = &view->plan;
    return view;
}

/* ---- Making chunks ---- */

static qn_cell first_piece(qn_cell place) {
    return qn_piece_of(qn_cell_sub(qn_cell_scale(place, SIDE), qn_cell_at(MARGIN, MARGIN, 0)));
}

static void builder_use(builder *self, const qn_land *land) {
    qn_pieces *pieces = qn_pieces_retain(land->pieces);
    qn_pieces_release(self->pieces);
    self->pieces = pieces;
    if (self->height != land->desc.height) {
        const int32_t side = PIECES_ACROSS * QN_LAND_STEP;
        self->height = land->desc.height;
        qn_grid_free(&self->grid);
        /* With a layer of air above, so that the highest blocks have tops. */
        qn_grid_create(&self->grid, qn_cell_at(side, side, self->height + 1), NULL);
    }
}

static void builder_free(builder *self) {
    qn_chunk_workshop_free(&self->workshop);
    qn_grid_free(&self->grid);
    qn_pieces_release(self->pieces);
}

static column build(builder *self, qn_land_state state, order asked) {
    for (int32_t i = 0; i < PIECES_ACROSS * PIECES_ACROSS; i++) {
        const qn_cell offset = {i % PIECES_ACROSS, i / PIECES_ACROSS, 0};
        qn_pieces_write(self->pieces, state, qn_cell_add(first_piece(asked.place), offset),
                        &self->grid, qn_cell_scale(offset, QN_LAND_STEP));
    }
    const qn_region middle = {{MARGIN, MARGIN, 0},
                              {MARGIN + SIDE - 1, MARGIN + SIDE - 1, self->height - 1}};
    column made = {asked, {.region = middle}};
    self->workshop.daylight.is_coarse = asked.is_coarse;
    qn_chunk_build(&made.chunk, &self->workshop, &self->grid);
    return made;
}

static column *column_at(const qn_land_view *view, qn_cell place) {
    return &view->columns[qn_wrap(place.y, view->across) * view->across +
                          qn_wrap(place.x, view->across)];
}

static void put(qn_land_view *view, column made) {
    column *slot = column_at(view, made.order.place);
    qn_chunk_free(&slot->chunk);
    *slot = made;
}

static void do_jobs(void *context) {
    qn_land_view *view = context;
    for (job *next = view->jobs; next < view->jobs + view->job_count; next++) {
        const qn_land_state state = {next->seed, next->changes.items, next->changes.count};
        next->made = build(&view->away, state, next->made.order);
    }
}

static void add_job(qn_land_view *view, qn_land_state state, order asked) {
    job *added = &view->jobs[view->job_count++];
    added->made.order = asked;
    added->seed = state.seed;
    added->changes.count = 0;
    for (int32_t y = 0; y < PIECES_ACROSS; y++) {
        const qn_cell first = qn_cell_add(first_piece(asked.place), qn_cell_at(0, y, 0));
        const qn_land_state row = qn_changes_within(state, first, PIECES_ACROSS);
        for (int32_t i = 0; i < row.count; i++) {
            *QN_PUSH(added->changes) = row.changes[i];
        }
    }
}

static void take_jobs(qn_land_view *view) {
    for (int32_t i = 0; i < view->job_count; i++) {
        put(view, view->jobs[i].made);
    }
    view->job_count = 0;
}

void qn_land_view_destroy(qn_land_view *view) {
    if (!view) {
        return;
    }
    qn_task_wait(&view->task);
    take_jobs(view);
    for (int32_t i = 0; i < view->across * view->across; i++) {
        qn_chunk_free(&view->columns[i].chunk);
    }
    for (int32_t i = 0; i < BATCH; i++) {
        qn_free(view->jobs[i].changes.items);
    }
    builder_free(&view->here);
    builder_free(&view->away);
    qn_chunk_plan_free(&view->plan);
    qn_free(view->columns);
    qn_free(view->wanted.items);
    qn_free(view);
}

/* ---- Choosing them ---- */

/* One call's view of the land. */
typedef struct {
    qn_scene *scene;
    const qn_land *land;
    qn_land_state state;
    qn_cell origin;
    qn_vec3 eye;
    qn_cell eye_place;
} outlook;

/* Measured from the origin. */
static qn_box space_of(const outlook *look, qn_cell place) {
    const qn_vec3 corner = qn_cell_corner(qn_cell_sub(qn_cell_scale(place, SIDE), look->origin));
    return (qn_box){corner, qn_v3_add(corner, qn_v3(SIDE, SIDE, (float)look->land->desc.height))};
}

/* Whether it is in sight, or no more than `slack` cells out of it. */
static bool is_seen(const qn_land_view *view, const outlook *look, qn_cell place, float slack) {
    const qn_mesher_desc *desc = &view->plan.desc;
    const float margin = slack + desc->margin + qn_v3_length(desc->overhang);
    return qn_scene_sees(look->scene, qn_box_grow(space_of(look, place), margin));
}

static float distance_to(const outlook *look, qn_cell place) {
    return sqrtf(
        qn_box_distance_squared(space_of(look, place), qn_v3(look->eye.x, look->eye.y, 0)));
}

/* The places in the square around the eye, for `index` below `across` squared. */
static qn_cell place_near(const qn_land_view *view, const outlook *look, int32_t index) {
    const int32_t half = view->across / 2;
    return qn_cell_add(look->eye_place,
                       qn_cell_at(index % view->across - half, index / view->across - half, 0));
}

/* Whether the place has a chunk of this land, even if it is out of date. */
static bool has_chunk(const qn_land_view *view, const outlook *look, qn_cell place) {
    const column *there = column_at(view, place);
    return there->order.stamp != 0 && there->order.seed == look->state.seed &&
           qn_cell_equal(there->order.place, place);
}

/* Those in view come first, and then the nearest. */
static int compare_orders(const void *a, const void *b) {
    const order *first = a;
    const order *second = b;
    if (first->is_seen != second->is_seen) {
        return second->is_seen - first->is_seen;
    }
    return (first->distance > second->distance) - (first->distance < second->distance);
}

/* Also drops the chunks that are well out of range. */
static void list_wanted(qn_land_view *view, const outlook *look) {
    view->wanted.count = 0;
    for (int32_t i = 0; i < view->across * view->across; i++) {
        const qn_cell place = place_near(view, look, i);
        const float distance = distance_to(look, place);
        if (distance > view->distance + 2 * MARGIN) {
            put(view, (column){.order.place = place});
        }
        if (distance > view->distance + MARGIN) { /* So it is ready before it can be seen. */
            continue;
        }
        const order *had = has_chunk(view, look, place) ? &column_at(view, place)->order : NULL;
        const bool is_coarse = distance > (had && !had->is_coarse ? COARSE_BEYOND : FINE_WITHIN) &&
                               view->plan.desc.spreads_light;
        const uint64_t stamp = qn_changes_stamp(look->state, first_piece(place), PIECES_ACROSS);
        if (!had || had->stamp != stamp || had->is_coarse != is_coarse) {
            *QN_PUSH(view->wanted) = (order){
                place,   look->state.seed, stamp, is_coarse, is_seen(view, look, place, MARGIN),
                distance};
        }
    }
    if (view->wanted.count > 1) {
        qsort(view->wanted.items, (size_t)view->wanted.count, sizeof(order), compare_orders);
    }
}

static void bring_up_to_date(qn_land_view *view, const outlook *look) {
    const bool has_jumped = !has_chunk(view, look, look->eye_place);
    if (has_jumped ? qn_task_wait(&view->task) : qn_task_collect(&view->task)) {
        take_jobs(view);
    }
    list_wanted(view, look);
    const bool is_idle = view->job_count == 0;
    builder_use(&view->here, look->land);
    for (int32_t i = 0; i < view->wanted.count; i++) {
        const order asked = view->wanted.items[i];
        if (asked.distance <= AT_HAND || (has_jumped && asked.is_seen)) {
            put(view, build(&view->here, look->state, asked));
        } else if (is_idle && view->job_count < BATCH) {
            add_job(view, look->state, asked);
        }
    }
    if (is_idle && view->job_count > 0) {
        builder_use(&view->away, look->land);
        qn_task_start(&view->task, do_jobs, view, "quoin land");
    }
}

static int32_t place_along(int32_t origin, float eye) {
    const float most = QN_LAND_LIMIT / 2.0F;
    const int32_t cell = origin + (isnan(eye) ? 0 : qn_floor(qn_clampf(eye, -most, most)));
    return (cell - qn_wrap(cell, SIDE)) / SIDE;
}

int32_t qn_land_view_draw(qn_land_view *view, qn_scene *scene, qn_land *land, qn_cell origin) {
    outlook look = {scene, land, qn_land_state_of(land), qn_land_origin(origin),
                    qn_scene_camera(scene).eye};
    look.eye_place = qn_cell_at(place_along(look.origin.x, look.eye.x),
                                place_along(look.origin.y, look.eye.y), 0);
    /* Only a frame's first scene may free meshes, which the others would still need. */
    if (view->frame_stamp != scene->frame_stamp) {
        view->frame_stamp = scene->frame_stamp;
        bring_up_to_date(view, &look);
    }
    int32_t missing = 0;
    for (int32_t i = 0; i < view->across * view->across; i++) {
        const qn_cell place = place_near(view, &look, i);
        if (distance_to(&look, place) > view->distance || !is_seen(view, &look, place, 0)) {
            continue;
        }
        if (has_chunk(view, &look, place)) {
            const qn_vec3 offset = qn_v3_sub(space_of(&look, place).min, qn_v3(MARGIN, MARGIN, 0));
            qn_chunk_draw(&column_at(view, place)->chunk, scene, offset);
        } else {
            missing++;
        }
    }
    return missing;
}
