/* Finds a place where a dragged gear, or a new one, would run with its neighbours. */
#include "cog.h"

/* Of a place between two gears, or on an axle, against one beside a single gear. */
static const double EXTRA_APPEAL = 1.5;

typedef struct {
    const qn_cog *self, *others;
    int32_t count;
    double reach; /* Shrinks to the cost of the best place so far. */
    qn_pose best;
    int32_t partner;
} search;

/* `appeal` divides the distance, so that a place that does more wins from further away. */
static void consider(search *s, qn_pose pose, int32_t partner, double appeal) {
    qn_cog moved = *s->self;
    moved.pose = pose;
    double cost = qn_cog_distance(&moved, s->self) / appeal;
    if (cost >= s->reach) {
        return;
    }
    for (int32_t i = 0; i < s->count; i++) {
        if (qn_cog_meet(&moved, &s->others[i]) == QN_COGS_CLASH) {
            return;
        }
    }
    s->reach = cost;
    s->best = pose;
    s->partner = partner;
}

static qn_pose beside(const qn_cog *self, const qn_cog *other, double distance) {
    if (qn_cog_is_rack(other)) {
        qn_pose local = qn_pose_to_local(other->pose, self->pose);
        local.y = distance;
        return qn_pose_to_world(other->pose, local);
    }
    if (qn_cog_is_rack(self)) {
        double height = qn_pose_to_local(self->pose, other->pose).y;
        return qn_pose_to_world(self->pose, (qn_pose){.y = height - distance});
    }
    double way = qn_atan2_precise(self->pose.y - other->pose.y, self->pose.x - other->pose.x);
    qn_pose pose =
        qn_pose_to_world((qn_pose){other->pose.x, other->pose.y, way}, (qn_pose){.x = distance});
    pose.angle = self->pose.angle;
    return pose;
}

/* An idler between two wheels goes where the circles of its two meshing distances cross. */
static void consider_between(search *s, int32_t first, int32_t second, const double *distances) {
    const qn_cog *a = &s->others[first];
    const qn_cog *b = &s->others[second];
    double apart = qn_cog_distance(a, b);
    if (apart == 0 || qn_cog_is_rack(a) || qn_cog_is_rack(b) || qn_cog_is_rack(s->self)) {
        return;
    }
    double to_a_squared = distances[first] * distances[first];
    double to_b_squared = distances[second] * distances[second];
    double along = (to_a_squared - to_b_squared + apart * apart) / (2 * apart);
    double across_squared = to_a_squared - along * along;
    qn_pose frame = {a->pose.x, a->pose.y,
                     qn_atan2_precise(b->pose.y - a->pose.y, b->pose.x - a->pose.x)};
    for (int32_t side = -1; side <= 1 && across_squared >= 0; side += 2) {
        qn_pose pose = qn_pose_to_world(frame, (qn_pose){along, side * sqrt(across_squared), 0});
        pose.angle = s->self->pose.angle;
        consider(s, pose, first, EXTRA_APPEAL);
    }
}

int32_t cog_snap(qn_cog *self, const qn_cog *others, int32_t count, double reach) {
    search s = {self, others, count, reach, self->pose, -1};
    double distances[GEARS_MAX] = {0}; /* To each neighbour that it fits. */
    for (int32_t i = 0; i < count; i++) {
        const qn_cog *other = &others[i];
        if (!other->valid ||
            qn_cog_distance(self, other) > qn_cog_radius(self) + qn_cog_radius(other) + reach) {
            continue;
        }
        if (other->layer == self->layer) {
            distances[i] = qn_cog_meshing_distance(self, other);
        }
        if (distances[i] > 0) {
            consider(&s, beside(self, other, distances[i]), i, 1);
        }
        if (!qn_cog_is_rack(other)) {
            consider(&s, (qn_pose){other->pose.x, other->pose.y, self->pose.angle}, i,
                     EXTRA_APPEAL);
        }
        for (int32_t earlier = 0; earlier < i && distances[i] > 0; earlier++) {
            if (distances[earlier] > 0) {
                consider_between(&s, earlier, i, distances);
            }
        }
    }
    self->pose = s.best;
    return s.partner;
}

static bool blocks_axle(const qn_cog *wheel, const qn_cog *above) {
    const double spacer = 2; /* Millimetres, around the axle. */
    return wheel->layer < above->layer &&
           qn_cog_covers(wheel, above->pose.x, above->pose.y, above->gear.bore / 2 + spacer);
}

/* How bad a place is for a new gear, in millimetres from where it is wanted. */
static double room_cost(const qn_cog *self, const qn_cog *others, int32_t count, qn_vec2 wanted) {
    const double idle_cost = 150;
    /* With the frame, or with any gear but the one that drives it, or of an axle with a wheel. */
    const double overlap_cost = 400;
    const double hiding_cost = 60; /* Lying over or under a gear of another layer. */
    const double misfit_cost = 1e4;
    const double reach =
        qn_cog_radius(self) + qn_cog_module(self); /* Any nearer looks like a mesh. */
    int32_t overlaps = cog_room_to_edge(self) < 0;
    int32_t hidden = 0;
    bool driven = false;
    bool fits = cog_fits_frame(self);
    for (const qn_cog *other = others; other < others + count; other++) {
        if (!other->valid || !qn_cog_covers(other, self->pose.x, self->pose.y, reach)) {
            continue;
        }
        const qn_cog_contact contact = qn_cog_meet(self, other);
        fits &= contact != QN_COGS_CLASH;
        if (!driven && contact == QN_COGS_MESHED) {
            driven = true;
        } else if (other->layer == self->layer || blocks_axle(self, other) ||
                   blocks_axle(other, self)) {
            overlaps++;
        } else {
            hidden++;
        }
    }
    return qn_v2_distance(gears_point_of(self->pose), wanted) + (driven ? 0 : idle_cost) +
           overlaps * overlap_cost + hidden * hiding_cost + (fits ? 0 : misfit_cost);
}

/* Tries a grid of places, each pulled into mesh with any gear nearby. */
qn_pose cog_find_room(const qn_cog *self, const qn_cog *others, int32_t count, qn_vec2 wanted) {
    enum { STEP = 20 };
    qn_pose best = self->pose;
    double least = INFINITY;
    for (int32_t y = STEP; y < GEARS_BOARD_DEPTH; y += STEP) {
        for (int32_t x = STEP; x < GEARS_BOARD_WIDTH; x += STEP) {
            qn_cog tried = *self;
            tried.pose = (qn_pose){x, y, self->pose.angle};
            cog_snap(&tried, others, count, STEP / 2.0);
            double cost = room_cost(&tried, others, count, wanted);
            if (cost < least) {
                least = cost;
                best = tried.pose;
            }
        }
    }
    return best;
}
