#include "geometry/machine/frame.h"

#include "geometry/outline.h"

static const double THINNEST_PLATE = 3;
static const double PLATE_WALL = 4; /* Around a hole. */
enum { POSTS = 4, FEWEST_BOLTS = 3, PLATE_DIRECTIONS = 180 };

void qn_machine_add_circle(qn_outline *out, double x, double y, double radius) {
    static const qn_gear_plan FINE = {.tolerance = 0.005};
    qn_gear_add_circle(&FINE, out, (qn_point){x, y}, radius);
}

static qn_shaft *add_shaft(qn_frame_plan *frame, qn_shaft_kind kind, qn_pose at, int32_t carrier) {
    qn_shaft *shaft = QN_PUSH(frame->shafts);
    *shaft = (qn_shaft){kind, at.x, at.y, .rod = INFINITY, .carrier = carrier};
    shaft->blocked_below = shaft->blocked_among = shaft->blocked_above = -1;
    for (int32_t layer = 0; layer < QN_MACHINE_LAYERS; layer++) {
        shaft->cogs[layer] = -1;
    }
    return shaft;
}

/* Puts a cog on the shaft that is at `at`, or on a new one. */
static void thread(qn_frame_plan *frame, const qn_gear_train *machine, int32_t index, qn_pose at,
                   double hole) {
    const qn_cog *cog = &machine->cogs[index];
    const int32_t carrier = qn_machine_carrier(machine, index);
    const qn_shaft_kind turning = carrier < 0 ? QN_SHAFT_AXLE : QN_SHAFT_PIN;
    const qn_shaft_kind kind = qn_cog_is_ring(cog) ? QN_SHAFT_BOLT : turning;
    qn_shaft *shaft = NULL;
    for (int32_t i = 0; i < frame->shafts.count; i++) {
        qn_shaft *other = &frame->shafts.items[i];
        if (other->kind == kind && other->carrier == carrier &&
            hypotenuse(other->x - at.x, other->y - at.y) < SAME_AXIS) {
            shaft = other;
        }
    }
    shaft = shaft ? shaft : add_shaft(frame, kind, at, carrier);
    shaft->cogs[cog->layer] = index;
    shaft->rod = fmin(shaft->rod, rod_for(hole, cog->gear.hole_allowance));
    const bool has_corners = kind != QN_SHAFT_BOLT && cog->gear.bore_shape == QN_BORE_HEX;
    shaft->reach = fmax(shaft->reach, shaft->rod / (has_corners ? qn_cos_precise(PI / 6) : 1));
}

static void add_bolts(qn_frame_plan *frame, const qn_gear_train *machine, int32_t index) {
    const qn_cog *ring = &machine->cogs[index];
    qn_gear_plan plan;
    qn_gear_plan_try(&plan, &ring->gear);
    for (int32_t i = 0; i < ring->gear.bolts; i++) {
        const qn_gear_hole hole = plan.holes[i];
        thread(frame, machine, index, qn_pose_to_world(ring->pose, (qn_pose){hole.x, hole.y}),
               hole.diameter - ring->gear.hole_allowance);
    }
}

/* A planet goes round with its carrier, so it is in the way of all that its carrier does not hold.
 */
static bool is_in_the_way(const qn_gear_train *machine, int32_t index, const qn_shaft *shaft) {
    const qn_cog *cog = &machine->cogs[index];
    const int32_t carrier = qn_machine_carrier(machine, index);
    const double margin = sleeve_radius(shaft->reach) + PASSING_ROOM;
    if (carrier < 0 || carrier == shaft->carrier) {
        return qn_cog_covers(cog, shaft->x, shaft->y, margin);
    }
    const qn_cog *centre = &machine->cogs[carrier];
    const double distance = hypotenuse(shaft->x - centre->pose.x, shaft->y - centre->pose.y);
    return fabs(distance - qn_cog_distance(cog, centre)) < qn_cog_radius(cog) + margin;
}

static void find_obstacles(const qn_gear_train *machine, qn_shaft *shaft) {
    int32_t lowest = QN_MACHINE_LAYERS;
    int32_t highest = -1;
    for (int32_t layer = 0; layer < QN_MACHINE_LAYERS; layer++) {
        lowest = shaft->cogs[layer] < 0 ? lowest : qn_min(lowest, layer);
        highest = shaft->cogs[layer] < 0 ? highest : layer;
    }
    const int32_t foot = shaft->carrier < 0 ? -1 : machine->cogs[shaft->carrier].layer;
    shaft->blocked_below = shaft->blocked_among = shaft->blocked_above = -1;
    for (int32_t i = 0; i < machine->count; i++) {
        const int32_t layer = machine->cogs[i].layer;
        if (!machine->cogs[i].valid || layer <= foot || shaft->cogs[layer] >= 0 ||
            !is_in_the_way(machine, i, shaft)) {
            continue;
        }
        if (layer < lowest) {
            shaft->blocked_below = i;
        } else if (layer > highest) {
            shaft->blocked_above = i;
        } else {
            shaft->blocked_among = i;
        }
    }
}

const char *qn_shaft_name(const qn_shaft *shaft) {
    static const char *const NAMES[] = {
        [QN_SHAFT_AXLE] = "axle", [QN_SHAFT_PIN] = "pin", [QN_SHAFT_BOLT] = "bolt"};
    return NAMES[shaft->kind];
}

bool qn_shaft_reaches(const qn_shaft *shaft, bool top) {
    if (shaft->kind == QN_SHAFT_PIN) {
        return false;
    }
    if (top) {
        return shaft->blocked_above < 0;
    }
    /* Only a bolt may hang from the top plate. */
    return shaft->blocked_below < 0 || shaft->kind == QN_SHAFT_AXLE || shaft->blocked_above >= 0;
}

bool qn_shaft_has_hole(const qn_frame_plan *frame, int32_t index, bool top) {
    const qn_shaft *shaft = &frame->shafts.items[index];
    for (const qn_shaft *other = frame->shafts.items; other < shaft; other++) {
        if (qn_shaft_reaches(other, top) &&
            hypotenuse(other->x - shaft->x, other->y - shaft->y) <
                (other->reach + shaft->reach) / 2 + 2 * RUNNING_CLEARANCE) {
            return false;
        }
    }
    return qn_shaft_reaches(shaft, top);
}

static bool post_has_room(const qn_frame_plan *frame, const qn_gear_train *machine,
                          qn_shaft *post) {
    for (const qn_shaft *other = frame->shafts.items; other < post; other++) {
        if (hypotenuse(other->x - post->x, other->y - post->y) <
            sleeve_radius(other->reach) + sleeve_radius(post->reach) + PLATE_WALL) {
            return false;
        }
    }
    find_obstacles(machine, post);
    return post->blocked_below < 0;
}

/* Each goes out along a diagonal, past the last axle, until it clears every wheel. */
static void add_posts(qn_frame_plan *frame, const qn_gear_train *machine) {
    const qn_rect around = frame->bounds;
    const qn_point middle = {around.x + around.w / 2, around.y + around.h / 2};
    const int32_t others = frame->shafts.count;
    for (int32_t corner = 0; corner < POSTS; corner++) {
        const qn_point way = polar(1, PI / 4 + corner * PI / 2);
        double distance = 0;
        for (int32_t i = 0; i < others; i++) {
            const qn_shaft *axle = &frame->shafts.items[i];
            distance = fmax(distance, (axle->x - middle.x) * way.x + (axle->y - middle.y) * way.y);
        }
        qn_shaft *post = add_shaft(frame, QN_SHAFT_BOLT, (qn_pose){0}, -1);
        post->reach = post->rod = USUAL_BOLT;
        do {
            distance += 1;
            post->x = middle.x + way.x * distance;
            post->y = middle.y + way.y * distance;
        } while (!post_has_room(frame, machine, post));
    }
}

/* The smallest convex shape with a wall round every hole: its furthest point in each direction. */
static void outline_plate(qn_frame_plan *frame) {
    for (int32_t step = 0; step < PLATE_DIRECTIONS; step++) {
        const qn_point way = polar(1, -2 * PI * step / PLATE_DIRECTIONS);
        qn_point furthest = {0};
        double most = -INFINITY;
        for (int32_t i = 0; i < frame->shafts.count; i++) {
            const qn_shaft *shaft = &frame->shafts.items[i];
            const double wall = shaft->reach / 2 + PLATE_WALL;
            const double reach = shaft->x * way.x + shaft->y * way.y + wall;
            if (shaft->kind != QN_SHAFT_PIN && reach > most) {
                most = reach;
                furthest = (qn_point){shaft->x + way.x * wall, shaft->y + way.y * wall};
            }
        }
        qn_outline_add(&frame->plate, rounded(furthest));
    }
    qn_outline_close(&frame->plate);
}

static qn_rect bounds_of(const qn_gear_train *machine, const qn_outline *plate) {
    qn_outline corners = {0};
    for (const qn_cog *cog = machine->cogs; cog < machine->cogs + machine->count; cog++) {
        for (int32_t side = -1; side <= 1 && cog->valid; side += 2) {
            const double reach = side * qn_cog_radius(cog);
            qn_outline_add(&corners, rounded((qn_point){cog->pose.x + reach, cog->pose.y + reach}));
        }
    }
    for (int32_t i = 0; i < plate->points.count; i++) {
        qn_outline_add(&corners, plate->points.items[i]);
    }
    const qn_rect bounds = qn_outline_bounds(&corners);
    qn_outline_free(&corners);
    return bounds;
}

/* As thick as the thinnest gear, so that all can be cut from one sheet. */
static void stack_layers(qn_frame_plan *frame, const qn_gear_train *machine) {
    double thinnest = INFINITY;
    for (const qn_cog *cog = machine->cogs; cog < machine->cogs + machine->count; cog++) {
        thinnest = cog->valid ? fmin(thinnest, cog->gear.thickness) : thinnest;
    }
    frame->plate_thickness = fmax(thinnest, THINNEST_PLATE);
    qn_machine_layers(machine->cogs, machine->count, frame->heights);
    for (int32_t layer = 0; layer <= QN_MACHINE_LAYERS; layer++) {
        frame->heights[layer] += frame->plate_thickness + LAYER_GAP;
    }
}

qn_frame_plan qn_machine_plan_frame(const qn_gear_train *machine) {
    qn_frame_plan frame = {0};
    stack_layers(&frame, machine);
    for (int32_t i = 0; i < machine->count; i++) {
        const qn_cog *cog = &machine->cogs[i];
        if (is_wheel(cog) && cog->gear.bore > 0) {
            thread(&frame, machine, i, cog->pose, cog->gear.bore);
        } else if (cog->valid && qn_cog_is_ring(cog) && cog->mount == QN_COG_LOCKED) {
            add_bolts(&frame, machine, i);
        }
    }
    int32_t through_bolts = 0;
    for (int32_t i = 0; i < frame.shafts.count; i++) {
        qn_shaft *shaft = &frame.shafts.items[i];
        find_obstacles(machine, shaft);
        through_bolts += shaft->kind == QN_SHAFT_BOLT && qn_shaft_reaches(shaft, false) &&
                         qn_shaft_reaches(shaft, true);
    }
    frame.bounds = bounds_of(machine, &frame.plate);
    if (through_bolts < FEWEST_BOLTS) {
        add_posts(&frame, machine);
    }
    outline_plate(&frame);
    frame.bounds = bounds_of(machine, &frame.plate);
    return frame;
}

void qn_frame_plan_free(qn_frame_plan *frame) {
    qn_free(frame->shafts.items);
    qn_outline_free(&frame->plate);
}
