/* Rooms and corridors. The plan is cut into plots with a room in each, and a corridor bends only
 * on the line between the two plots that it joins, so corridors never meet. */
#include "world/dungeon/plan.h"

#include <quoin/memory.h>

enum {
    LEAST_PLOT = 9,
    LEAST_ROOM = 4,
    PLOT_MARGIN = 2, /* From the line between plots to a room: a wall with space for a door. */
    PAIRS_PER_LOOP = 2,
};

typedef struct {
    qn_region floor;
    bool joins_right, joins_down;
    int32_t zone; /* The same for rooms with no lock between them. */
} room;

typedef struct {
    qn_dungeon *dungeon;
    qn_rng *rng;
    qn_cell plots;
    room *rooms;
} rooms_builder;

typedef struct {
    int32_t low, high;
} span;

static room *room_at(const rooms_builder *builder, qn_cell plot) {
    return &builder->rooms[plot.y * builder->plots.x + plot.x];
}

/* Where plot `index` of `count` begins on a side that is `side` squares long. */
static int32_t plot_line(int32_t index, int32_t count, int32_t side) {
    return index * (side - 1) / count;
}

static span choose_span(qn_rng *rng, int32_t index, int32_t count, int32_t side) {
    int32_t low = index == 0 ? 1 : plot_line(index, count, side) + PLOT_MARGIN;
    int32_t high = index == count - 1 ? side - 2 : plot_line(index + 1, count, side) - PLOT_MARGIN;
    int32_t space = high - low + 1;
    int32_t length = qn_rng_range(rng, qn_min(LEAST_ROOM, space), space);
    low += qn_rng_range(rng, 0, space - length);
    return (span){low, low + length - 1};
}

static void dig_room(rooms_builder *builder, qn_cell plot) {
    span across = choose_span(builder->rng, plot.x, builder->plots.x, builder->dungeon->width);
    span down = choose_span(builder->rng, plot.y, builder->plots.y, builder->dungeon->height);
    qn_region floor = {{across.low, down.low, 0}, {across.high, down.high, 0}};
    room_at(builder, plot)->floor = floor;
    qn_plan_dig(builder->dungeon, floor.min, floor.max);
}

/* A square in the wall of `floor` that faces along `outward`, away from its corners. */
static qn_cell choose_doorway(qn_rng *rng, qn_region floor, qn_cell outward) {
    qn_cell edge = outward.x + outward.y > 0 ? floor.max : floor.min;
    if (outward.x != 0) {
        edge.y = qn_rng_range(rng, floor.min.y + 1, floor.max.y - 1);
    } else {
        edge.x = qn_rng_range(rng, floor.min.x + 1, floor.max.x - 1);
    }
    return qn_cell_add(edge, outward);
}

static void join_rooms(void *context, qn_cell a, qn_cell b) {
    rooms_builder *builder = context;
    qn_dungeon *dungeon = builder->dungeon;
    qn_cell from = choose_doorway(builder->rng, room_at(builder, a)->floor, qn_cell_sub(b, a));
    qn_cell to = choose_doorway(builder->rng, room_at(builder, b)->floor, qn_cell_sub(a, b));
    qn_cell first_bend = from;
    qn_cell second_bend = to;
    if (a.x != b.x) {
        first_bend.x = second_bend.x = plot_line(b.x, builder->plots.x, dungeon->width);
        room_at(builder, a)->joins_right = true;
    } else {
        first_bend.y = second_bend.y = plot_line(b.y, builder->plots.y, dungeon->height);
        room_at(builder, a)->joins_down = true;
    }
    qn_plan_dig(dungeon, from, first_bend);
    qn_plan_dig(dungeon, first_bend, second_bend);
    qn_plan_dig(dungeon, second_bend, to);
    plan_set(dungeon, qn_rng_one_in(builder->rng, 2) ? from : to, QN_PLAN_DOOR);
}

static void number_zones(rooms_builder *builder) {
    qn_dungeon *dungeon = builder->dungeon;
    for (int32_t lock = 0; lock < dungeon->lock_count; lock++) {
        qn_plan_measure(dungeon, dungeon->locks[lock].key, false);
        for (int32_t i = 0; i < builder->plots.x * builder->plots.y; i++) {
            if (qn_dungeon_steps(dungeon, builder->rooms[i].floor.min) >= 0) {
                builder->rooms[i].zone = lock + 1;
            }
        }
    }
}

/* A loop gives a way round whatever blocks a corridor, but never round a lock. */
static void maybe_add_loop(rooms_builder *builder, qn_cell a, qn_cell b) {
    if (b.x < builder->plots.x && b.y < builder->plots.y &&
        room_at(builder, a)->zone == room_at(builder, b)->zone &&
        qn_rng_one_in(builder->rng, PAIRS_PER_LOOP)) {
        join_rooms(builder, a, b);
    }
}

void qn_plan_rooms(qn_dungeon *dungeon, const qn_dungeon_desc *desc, qn_rng *rng) {
    qn_cell plots = {qn_max(1, (desc->width - 1) / LEAST_PLOT),
                     qn_max(1, (desc->height - 1) / LEAST_PLOT), 0};
    int32_t count = plots.x * plots.y;
    rooms_builder builder = {dungeon, rng, plots, QN_NEW_ARRAY(room, count)};
    for (int32_t i = 0; i < count; i++) {
        dig_room(&builder, qn_cell_at(i % plots.x, i / plots.x, 0));
    }
    qn_plan_span(rng, plots, join_rooms, &builder);

    qn_cell corner = builder.rooms[qn_rng_below(rng, count)].floor.min;
    qn_plan_set_quest(dungeon, desc, qn_cell_add(corner, qn_cell_at(1, 1, 0)));
    number_zones(&builder);
    for (int32_t i = 0; i < count; i++) {
        qn_cell plot = {i % plots.x, i / plots.x, 0};
        if (!builder.rooms[i].joins_right) {
            maybe_add_loop(&builder, plot, qn_cell_at(plot.x + 1, plot.y, 0));
        }
        if (!builder.rooms[i].joins_down) {
            maybe_add_loop(&builder, plot, qn_cell_at(plot.x, plot.y + 1, 0));
        }
    }
    qn_free(builder.rooms);
}
