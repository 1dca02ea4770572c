/* Finds the nearest place where a dragged gear would run with its neighbours. */
#include "cog.h"

typedef struct {
    const cog *self, *others;
    int32_t count;
    double reach; /* Shrinks to the cost of the best place so far. */
    qn_pose best;
    int32_t partner;
} search;

/* `appeal` divides the distance, so that a place that does more wins from further away. */
static void consider(search *s, qn_pose pose, int32_t partner, double appeal) {
    cog moved = *s->self;
    moved.pose = pose;
    double cost = cog_distance(&moved, s->self) / appeal;
    if (cost >= s->reach) {
        return;
    }
    for (int32_t i = 0; i < s->count; i++) {
        if (cog_meet(&moved, &s->others[i]) == COGS_CLASH) {
            return;
        }
    }
    s->reach = cost;
    s->best = pose;
    s->partner = partner;
}

static qn_pose beside(const cog *self, const cog *other, double distance) {
    if (other->gear.kind == QN_GEAR_RACK) {
        qn_pose local = qn_pose_to_local(other->pose, self->pose);
        local.y = distance;
        return qn_pose_to_world(other->pose, local);
    }
    if (self->gear.kind == QN_GEAR_RACK) {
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
    const cog *a = &s->others[first];
    const cog *b = &s->others[second];
    double apart = cog_distance(a, b);
    if (apart == 0 || a->gear.kind == QN_GEAR_RACK || b->gear.kind == QN_GEAR_RACK ||
        s->self->gear.kind == QN_GEAR_RACK) {
        return;
    }
    double along = (distances[first] * distances[first] - distances[second] * distances[second] +
                    apart * apart) /
                   (2 * apart);
    double across_squared = distances[first] * distances[first] - along * along;
    qn_pose frame = {a->pose.x, a->pose.y,
                     qn_atan2_precise(b->pose.y - a->pose.y, b->pose.x - a->pose.x)};
    for (int32_t side = -1; side <= 1 && across_squared >= 0; side += 2) {
        qn_pose pose = qn_pose_to_world(frame, (qn_pose){along, side * sqrt(across_squared), 0});
        pose.angle = s->self->pose.angle;
        consider(s, pose, first, 1.5);
    }
}

int32_t cog_snap(cog *self, const cog *others, int32_t count, double reach) {
    search s = {self, others, count, reach, self->pose, -1};
    double distances[GEARS_MAX] = {0}; /* To each neighbour that it fits. */
    for (int32_t i = 0; i < count; i++) {
        const cog *other = &others[i];
        if (!other->sound ||
            cog_distance(self, other) > cog_radius(self) + cog_radius(other) + reach) {
            continue;
        }
        if (other->layer == self->layer) {
            distances[i] = cog_meshing_distance(self, other);
        }
        if (distances[i] > 0) {
            consider(&s, beside(self, other, distances[i]), i, 1);
        }
        if (other->gear.kind != QN_GEAR_RACK) {
            consider(&s, (qn_pose){other->pose.x, other->pose.y, self->pose.angle}, i, 1.5);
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
