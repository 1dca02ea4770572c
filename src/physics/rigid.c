/* One step of rigid bodies. A Chipmunk space is built for the step and then thrown away, which is
 * cheap because it holds only the few pieces that can meet something before the step ends. */
#include "core/os.h"
#include "physics/shape.h"

#include <chipmunk/chipmunk.h>

#include <stdatomic.h>

enum { USUAL_ITERATIONS = 16, LEAST_SUBSTEPS = 2 };
static const cpBitmask WALL_BIT = 1U << 31; /* The other bits of a filter are the layers. */
/* Chipmunk refuses infinite masses, so a part that must not move gets this many times its own. */
static const double IMMOVABLE = 1e9;
static const double OVERLAP_LEFT_PER_SUBSTEP = 0.5;
static const double LEAST_LEVERAGE = 0.6;
static const double SLOP = 0.004;     /* Of the smallest safe step: overlap that is let be. */
static const double USUAL_STEP = 0.6; /* Of a safe step, leaving room to speed up in a step. */

/* A body's part in the space. Welded bodies share the cpBody of the first that is not. */
typedef struct {
    const qn_rigid_body *given;
    cpBody *body;
    int32_t root;
    qn_pose start;
    qn_pose offset; /* From the root. */
    double travel;  /* The farthest that any point of it is expected to move in the step. */
    /* Of a root, for all that is welded to it. */
    double mass, moment, top_speed, top_spin;
} member;

/* Where another body may be during the step: a ring about its centre, in this body's frame. */
typedef struct {
    qn_vec2 centre;
    float inner, outer;
    float out_of_reach; /* Within this of its own centre, no turning brings this body there. */
} reach;

struct qn_rigid_scratch {
    QN_ARRAY(member) members;
    QN_ARRAY(cpShape *) shapes;
    QN_ARRAY(cpConstraint *) joints;
    QN_ARRAY(reach) neighbours;
    QN_ARRAY(cpVect) corners;
};

typedef struct {
    const qn_rigid_world *world;
    double seconds;
    int32_t count, substeps;
    member *members;
    cpSpace *space;
    qn_rigid_scratch *lists;
} step;

static void make_first_space(void) {
    cpSpaceFree(cpSpaceNew());
}

/* A debug build of Chipmunk, such as Debian's, prints a greeting when its first space is made. */
static cpSpace *new_space(void) {
    static atomic_bool greeted;
    if (!atomic_exchange(&greeted, true)) {
        qn_os_run_without_stdout(make_first_space);
    }
    return cpSpaceNew();
}

static cpVect position_of(qn_pose pose) {
    return cpv(pose.x, pose.y);
}

static bool translates(qn_mount mount) {
    return mount != QN_MOUNT_AXLE && mount != QN_MOUNT_FIXED;
}

static bool turns(qn_mount mount) {
    return mount != QN_MOUNT_RAIL && mount != QN_MOUNT_FIXED;
}

static void find_root(step *s, const qn_rigid_body *bodies, int32_t index) {
    member *self = &s->members[index];
    self->root = index;
    while (bodies[self->root].mount == QN_MOUNT_WELDED) {
        self->offset = qn_pose_to_world(bodies[self->root].anchor, self->offset);
        self->root = bodies[self->root].parent;
    }
    const qn_rigid_body *root = &bodies[self->root];
    self->start = qn_pose_to_world(root->motion.pose, self->offset);
    qn_pose velocity = root->motion.velocity;
    double gained =
        root->mount == QN_MOUNT_LOOSE ? qn_v2_length(s->world->gravity) * s->seconds : 0;
    double spin = fmax(fabs(velocity.angle), fabsf(root->motor_speed));
    double radius = turns(root->mount) ? bodies[index].shape->outer_radius : 0;
    self->travel = (cpvlength(position_of(velocity)) + gained + spin * radius) * s->seconds;
}

/* Sets the number of substeps and each root's mass and speed limits. Returns the least safe step.
 */
static double weigh(step *s) {
    double least_safe = INFINITY;
    double substeps = LEAST_SUBSTEPS;
    for (const member *m = s->members; m < s->members + s->count; m++) {
        if (m->given->shape) {
            least_safe = fmin(least_safe, m->given->shape->safe_step);
            substeps = fmax(substeps, ceil(m->travel / (USUAL_STEP * m->given->shape->safe_step)));
        }
    }
    s->substeps = (int32_t)fmin(substeps, QN_RIGID_MAX_SUBSTEPS);
    for (const member *m = s->members; m < s->members + s->count; m++) {
        const qn_rigid_shape *shape = m->given->shape;
        if (shape) {
            member *root = &s->members[m->root];
            double mass = m->given->mass > 0 ? m->given->mass : 1;
            double top_speed = (double)shape->safe_step * s->substeps / s->seconds;
            root->mass += mass;
            root->moment += mass * (shape->moment + cpvlengthsq(position_of(m->offset)));
            root->top_speed = fmin(root->top_speed, top_speed);
            root->top_spin = fmin(root->top_spin, top_speed / shape->outer_radius);
        }
    }
    return least_safe;
}

static void update_velocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat seconds) {
    const member *self = cpBodyGetUserData(body);
    double kept = damping * fmax(1 - self->given->drag * seconds, 0);
    cpBodyUpdateVelocity(body, translates(self->given->mount) ? gravity : cpvzero, kept, seconds);
}

static void update_position(cpBody *body, cpFloat seconds) {
    const member *self = cpBodyGetUserData(body);
    cpBodySetVelocity(body, cpvclamp(cpBodyGetVelocity(body), self->top_speed));
    cpBodySetAngularVelocity(
        body, cpfclamp(cpBodyGetAngularVelocity(body), -self->top_spin, self->top_spin));
    cpBodyUpdatePosition(body, seconds);
}

static void add_body(step *s, member *self) {
    qn_mount mount = self->given->mount;
    qn_motion motion = self->given->motion;
    cpBody *body = cpBodyNew(self->mass * (translates(mount) ? 1 : IMMOVABLE),
                             self->moment * (turns(mount) ? 1 : IMMOVABLE));
    cpBodySetUserData(body, self);
    cpBodySetVelocityUpdateFunc(body, update_velocity);
    cpBodySetPositionUpdateFunc(body, update_position);
    cpBodySetAngle(body, motion.pose.angle);
    cpBodySetPosition(body, position_of(motion.pose));
    cpBodySetVelocity(body, translates(mount) ? position_of(motion.velocity) : cpvzero);
    cpBodySetAngularVelocity(body, turns(mount) ? motion.velocity.angle : 0);
    self->body = cpSpaceAddBody(s->space, body);
}

static void add_joint(step *s, cpConstraint *joint) {
    cpConstraintSetErrorBias(joint, cpSpaceGetCollisionBias(s->space));
    *QN_PUSH(s->lists->joints) = cpSpaceAddConstraint(s->space, joint);
}

static void add_joints(step *s, const member *self) {
    const qn_rigid_body *given = self->given;
    cpBody *ground = cpSpaceGetStaticBody(s->space);
    if (given->mount == QN_MOUNT_RAIL) {
        const double far = 1e6;
        cpVect from = position_of(qn_pose_to_world(given->anchor, (qn_pose){.x = -far}));
        cpVect to = position_of(qn_pose_to_world(given->anchor, (qn_pose){.x = far}));
        add_joint(s, cpGrooveJointNew(ground, self->body, from, to, cpvzero));
    } else if (given->mount == QN_MOUNT_CARRIED) {
        const member *parent = &s->members[given->parent];
        cpVect axle = position_of(qn_pose_to_world(parent->offset, given->anchor));
        add_joint(s, cpPivotJointNew2(s->members[parent->root].body, self->body, axle, cpvzero));
    }
    if (given->motor_torque > 0) {
        cpConstraint *motor = cpSimpleMotorNew(self->body, ground, given->motor_speed);
        cpConstraintSetMaxForce(motor, given->motor_torque);
        add_joint(s, motor);
    }
}

static void add_shape(step *s, cpShape *shape, cpShapeFilter filter, float friction) {
    cpShapeSetFilter(shape, filter);
    cpShapeSetFriction(shape, friction);
    *QN_PUSH(s->lists->shapes) = cpSpaceAddShape(s->space, shape);
}

static void add_walls(step *s) {
    qn_rect room = s->world->walls;
    double depth = room.w + room.h;
    cpBB all =
        cpBBNew(room.x - depth, room.y - depth, room.x + room.w + depth, room.y + room.h + depth);
    const cpBB walls[] = {
        cpBBNew(all.l, all.b, room.x, all.t),
        cpBBNew(room.x + room.w, all.b, all.r, all.t),
        cpBBNew(all.l, all.b, all.r, room.y),
        cpBBNew(all.l, room.y + room.h, all.r, all.t),
    };
    for (int32_t i = 0; i < QN_COUNT(walls); i++) {
        cpShape *wall = cpBoxShapeNew2(cpSpaceGetStaticBody(s->space), walls[i], 0);

        add_shape(s, wall, cpShapeFilterNew(CP_NO_GROUP, WALL_BIT, CP_ALL_CATEGORIES),
                  s->world->wall_friction);
    }
}

/* Room for a body to gain speed, and to be set moving by the other. */
static float margin(const member *self, const member *other) {
    return (float)(1.5 * fmax(self->travel, other->travel) + self->given->shape->safe_step / 4);
}

static bool stays(const step *s, const member *self) {
    return !translates(s->members[self->root].given->mount) && self->offset.x == 0 &&
           self->offset.y == 0;
}

static void find_neighbours(step *s, const member *self) {
    s->lists->neighbours.count = 0;
    for (const member *other = s->members; other < s->members + s->count; other++) {
        const qn_rigid_shape *shape = other->given->shape;
        if (!shape || other->root == self->root || other->given->layer != self->given->layer) {
            continue;
        }
        float outer = shape->outer_radius + margin(self, other);
        if (cpvnear(position_of(self->start), position_of(other->start),
                    outer + self->given->shape->outer_radius)) {
            qn_pose local = qn_pose_to_local(self->start, other->start);
            qn_vec2 centre = {(float)local.x, (float)local.y};
            float gap = qn_v2_length(centre) -
                        (stays(s, self) && stays(s, other) ? shape->outer_radius : outer);
            *QN_PUSH(s->lists->neighbours) =
                (reach){centre, shape->inner_radius - margin(self, other), outer, gap};
        }
    }
}

static bool meets_walls(const step *s, const member *self) {
    qn_mount mount = s->members[self->root].given->mount;
    return s->world->walls.w > 0 && (mount == QN_MOUNT_LOOSE || mount == QN_MOUNT_RAIL);
}

static bool may_meet(const step *s, const member *self, qn_piece_bound bound) {
    for (int32_t i = 0; i < s->lists->neighbours.count; i++) {
        const reach *other = &s->lists->neighbours.items[i];
        float distance = qn_v2_distance(bound.centre, other->centre);
        if (distance - bound.radius < other->outer && distance + bound.radius > other->inner &&
            bound.farthest > other->out_of_reach) {
            return true;
        }
    }
    if (!meets_walls(s, self)) {
        return false;
    }
    qn_pose at = qn_pose_to_world(self->start, (qn_pose){bound.centre.x, bound.centre.y, 0});
    qn_rect room = s->world->walls;
    double to_wall = fmin(fmin(at.x - room.x, room.x + room.w - at.x),
                          fmin(at.y - room.y, room.y + room.h - at.y));
    return to_wall < bound.radius + margin(self, self);
}

static void add_pieces(step *s, const member *self) {
    const qn_rigid_shape *shape = self->given->shape;
    cpBitmask layer = 1U << self->given->layer;
    cpShapeFilter filter =
        cpShapeFilterNew(CP_NO_GROUP, layer, meets_walls(s, self) ? layer | WALL_BIT : layer);
    cpTransform to_root = cpTransformRigid(position_of(self->offset), self->offset.angle);
    find_neighbours(s, self);
    for (int32_t index = 0; index < shape->pieces.ends.count; index++) {
        if (!may_meet(s, self, shape->bounds[index])) {
            continue;
        }
        qn_loop piece = qn_outline_loop(&shape->pieces, index);
        s->lists->corners.count = 0;
        for (int32_t i = 0; i < piece.count; i++) {
            *QN_PUSH(s->lists->corners) =
                cpTransformPoint(to_root, cpv(piece.points[i].x, piece.points[i].y));
        }
        add_shape(
            s,
            cpPolyShapeNewRaw(s->members[self->root].body, piece.count, s->lists->corners.items, 0),
            filter, self->given->friction);
    }
}

/* The share of a push along `normal` at `point` that goes into turning the body. */
static double leverage(const cpBody *body, cpVect point, cpVect normal) {
    return fabs(cpvcross(cpvnormalize(cpvsub(point, cpBodyGetPosition(body))), normal));
}

/* Where a corner grazes the seam between two pieces, Chipmunk may push along the seam. Between
 * mounted bodies such a push aims at both axles, and parting them that way would fling them round.
 */
static cpBool can_be_parted(cpArbiter *contact, cpSpace *space, cpDataPointer unused) {
    (void)space;
    (void)unused;
    CP_ARBITER_GET_BODIES(contact, first, second);
    const member *a = cpBodyGetUserData(first);
    const member *b = cpBodyGetUserData(second);
    if (!a || !b || a->given->mount == QN_MOUNT_LOOSE || b->given->mount == QN_MOUNT_LOOSE) {
        return cpTrue;
    }
    cpVect point = cpArbiterGetPointA(contact, 0);
    cpVect normal = cpArbiterGetNormal(contact);
    return fmax(leverage(first, point, normal), leverage(second, point, normal)) > LEAST_LEVERAGE;
}

static void build_space(step *s) {
    double least_safe = weigh(s);
    s->space = new_space();
    cpSpaceAddDefaultCollisionHandler(s->space)->preSolveFunc = can_be_parted;
    cpSpaceSetIterations(s->space,
                         s->world->iterations > 0 ? s->world->iterations : USUAL_ITERATIONS);
    cpSpaceSetGravity(s->space, cpv(s->world->gravity.x, s->world->gravity.y));
    cpSpaceSetCollisionSlop(s->space, SLOP * least_safe);
    /* Chipmunk wants the share left after a second, which must not round to zero. */
    cpSpaceSetCollisionBias(s->space,
                            pow(OVERLAP_LEFT_PER_SUBSTEP, fmin(s->substeps / s->seconds, 1000)));
    for (int32_t i = 0; i < s->count; i++) {
        if (s->members[i].given->shape && s->members[i].root == i) {
            add_body(s, &s->members[i]);
        }
    }
    for (const member *m = s->members; m < s->members + s->count; m++) {
        if (m->body) {
            add_joints(s, m);
        }
        if (m->given->shape) {
            add_pieces(s, m);
        }
    }
    if (s->world->walls.w > 0) {
        add_walls(s);
    }
}

/* What cannot move keeps its exact old value. */
static qn_motion new_motion(const member *root) {
    qn_motion motion = {.pose = root->given->motion.pose};
    if (translates(root->given->mount)) {
        cpVect position = cpBodyGetPosition(root->body);
        cpVect velocity = cpBodyGetVelocity(root->body);
        motion =
            (qn_motion){{position.x, position.y, motion.pose.angle}, {velocity.x, velocity.y, 0}};
    }
    if (turns(root->given->mount)) {
        motion.pose.angle = cpBodyGetAngle(root->body);
        motion.velocity.angle = cpBodyGetAngularVelocity(root->body);
    }
    return motion;
}

static void free_step(step *s) {
    cpSpaceFree(s->space);
    for (int32_t i = 0; i < s->lists->shapes.count; i++) {
        cpShapeFree(s->lists->shapes.items[i]);
    }
    for (int32_t i = 0; i < s->lists->joints.count; i++) {
        cpConstraintFree(s->lists->joints.items[i]);
    }
    for (int32_t i = 0; i < s->count; i++) {
        cpBodyFree(s->members[i].body);
    }
    s->lists->shapes.count = s->lists->joints.count = 0;
}

qn_rigid_scratch *qn_rigid_scratch_create(void) {
    return QN_NEW(qn_rigid_scratch);
}

void qn_rigid_scratch_destroy(qn_rigid_scratch *scratch) {
    if (scratch) {
        qn_free(scratch->members.items);
        qn_free(scratch->shapes.items);
        qn_free(scratch->joints.items);
        qn_free(scratch->neighbours.items);
        qn_free(scratch->corners.items);
        qn_free(scratch);
    }
}

void qn_rigid_step(const qn_rigid_world *world, qn_rigid_body *bodies, int32_t count) {
    qn_rigid_scratch *own = world->scratch ? NULL : qn_rigid_scratch_create();
    step s = {.world = world, .count = count, .lists = own ? own : world->scratch};
    QN_RESERVE(s.lists->members, count + 1);
    s.members = s.lists->members.items;
    s.seconds = world->seconds > 0 ? world->seconds : 1.0 / QN_TICKS_PER_SECOND;
    for (int32_t i = 0; i < count; i++) {
        s.members[i] = (member){.given = &bodies[i], .top_speed = INFINITY, .top_spin = INFINITY};
        if (bodies[i].shape) {
            find_root(&s, bodies, i);
        }
    }
    build_space(&s);
    for (int32_t i = 0; i < s.substeps; i++) {
        cpSpaceStep(s.space, s.seconds / s.substeps);
    }
    for (int32_t i = 0; i < count; i++) {
        if (bodies[i].shape) {
            bodies[i].motion = new_motion(&s.members[s.members[i].root]);
            bodies[i].motion.pose = qn_pose_to_world(bodies[i].motion.pose, s.members[i].offset);
        }
    }
    free_step(&s);
    qn_rigid_scratch_destroy(own);
}
