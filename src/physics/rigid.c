/* One step of rigid bodies. They enter an empty Chipmunk space and leave it again, so that nothing
 * of one step is left to change the next. */
#include "core/os.h"
#include "physics/contacts.h"
#include "physics/shape.h"

#include <chipmunk/chipmunk_structs.h> /* For their sizes. */

#include <stdatomic.h>

enum { USUAL_ITERATIONS = 16, LEAST_SUBSTEPS = 2 };
/* Chipmunk refuses infinite masses, so a part that must not move gets this many times its own. */
static const double IMMOVABLE = 1e9;
static const double OVERLAP_LEFT_PER_SUBSTEP = 0.5;
static const double LEAST_LEVERAGE = 0.6;
static const double SLOP = 0.004;     /* Of the smallest safe step: overlap that is let be. */
static const double USUAL_STEP = 0.6; /* Of a safe step, leaving room to speed up in a step. */

/* A body's part in the space. Welded bodies share the cpBody of their root: the first that is not.
 */
typedef struct member {
    const qn_rigid_body *given;
    struct member *root;
    qn_pose offset; /* From the root. */

    /* The rest is a root's alone, and counts all that is welded to it. */
    double mass, moment, top_speed, top_spin;
    cpBody body;
    cpGrooveJoint rail;
    cpPivotJoint pin;
    cpSimpleMotor motor;
} member;

struct qn_rigid_scratch {
    cpSpace *space;
    qn_contacts *contacts;
    QN_ARRAY(member) members;
    QN_ARRAY(cpConstraint *) joints;
};

typedef struct {
    const qn_rigid_world *world;
    qn_rigid_scratch *scratch;
    member *members;
    int32_t count, substeps;
    double seconds;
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

static bool is_root(const member *self) {
    return self->given->shape && self->root == self;
}

static void find_root(step *s, member *self) {
    self->root = self;
    while (self->root->given->mount == QN_MOUNT_WELDED) {
        self->offset = qn_pose_to_world(self->root->given->anchor, self->offset);
        self->root = &s->members[self->root->given->parent];
    }
}

static double expected_travel(const step *s, const member *self) {
    const qn_rigid_body *root = self->root->given;
    const qn_pose velocity = root->motion.velocity;
    const double gained =
        root->mount == QN_MOUNT_LOOSE ? qn_v2_length(s->world->gravity) * s->seconds : 0;
    const double spin = fmax(fabs(velocity.angle), fabsf(root->motor_speed));
    const double radius = turns(root->mount) ? self->given->shape->reach : 0;
    return (cpvlength(position_of(velocity)) + gained + spin * radius) * s->seconds;
}

static int32_t count_substeps(const step *s) {
    double substeps = LEAST_SUBSTEPS;
    for (const member *m = s->members; m < s->members + s->count; m++) {
        if (m->given->shape) {
            const double stride = USUAL_STEP * m->given->shape->safe_step;
            substeps = fmax(substeps, ceil(expected_travel(s, m) / stride));
        }
    }
    return (int32_t)fmin(substeps, QN_RIGID_MAX_SUBSTEPS);
}

/* Adds a body's mass and speed limits to its root's. */
static void weigh(const step *s, const member *self) {
    const qn_rigid_shape *shape = self->given->shape;
    const double mass = self->given->mass > 0 ? self->given->mass : 1;
    const double top_speed = (double)shape->safe_step * s->substeps / s->seconds;
    member *root = self->root;
    root->mass += mass;
    root->moment += mass * (shape->moment + cpvlengthsq(position_of(self->offset)));
    root->top_speed = fmin(root->top_speed, top_speed);
    root->top_spin = fmin(root->top_spin, top_speed / shape->reach);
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
    cpBody *body = cpBodyInit(&self->body, self->mass * (translates(mount) ? 1 : IMMOVABLE),
                              self->moment * (turns(mount) ? 1 : IMMOVABLE));
    cpBodySetUserData(body, self);
    cpBodySetVelocityUpdateFunc(body, update_velocity);
    cpBodySetPositionUpdateFunc(body, update_position);
    cpBodySetAngle(body, motion.pose.angle);
    cpBodySetPosition(body, position_of(motion.pose));
    cpBodySetVelocity(body, translates(mount) ? position_of(motion.velocity) : cpvzero);
    cpBodySetAngularVelocity(body, turns(mount) ? motion.velocity.angle : 0);
    cpSpaceAddBody(s->scratch->space, body);
}

static void add_joint(step *s, cpConstraint *joint) {
    cpConstraintSetErrorBias(joint, cpSpaceGetCollisionBias(s->scratch->space));
    *QN_PUSH(s->scratch->joints) = cpSpaceAddConstraint(s->scratch->space, joint);
}

static void add_joints(step *s, member *self) {
    const qn_rigid_body *given = self->given;
    cpBody *ground = cpSpaceGetStaticBody(s->scratch->space);
    if (given->mount == QN_MOUNT_RAIL) {
        const double far = 1e6;
        cpVect from = position_of(qn_pose_to_world(given->anchor, (qn_pose){.x = -far}));
        cpVect to = position_of(qn_pose_to_world(given->anchor, (qn_pose){.x = far}));
        cpGrooveJointInit(&self->rail, ground, &self->body, from, to, cpvzero);
        add_joint(s, &self->rail.constraint);
    } else if (given->mount == QN_MOUNT_CARRIED) {
        const member *parent = &s->members[given->parent];
        cpVect axle = position_of(qn_pose_to_world(parent->offset, given->anchor));
        cpPivotJointInit(&self->pin, &parent->root->body, &self->body, axle, cpvzero);
        add_joint(s, &self->pin.constraint);
    }
    if (given->motor_torque > 0) {
        cpSimpleMotorInit(&self->motor, &self->body, ground, given->motor_speed);
        cpConstraintSetMaxForce(&self->motor.constraint, given->motor_torque);
        add_joint(s, &self->motor.constraint);
    }
}

static void add_collider(step *s, const member *self) {
    const qn_mount mount = self->root->given->mount;
    const bool roams = mount == QN_MOUNT_LOOSE || mount == QN_MOUNT_RAIL;
    qn_contacts_add(s->scratch->contacts, (qn_collider){
                                              .shape = self->given->shape,
                                              .body = &self->root->body,
                                              .offset = self->offset,
                                              .layer = self->given->layer,
                                              .friction = self->given->friction,
                                              .meets_walls = roams && s->world->walls.w > 0,
                                          });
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

static void tune_space(const step *s) {
    cpSpace *space = s->scratch->space;
    const qn_rigid_world *world = s->world;
    double least_safe = INFINITY;
    for (const member *m = s->members; m < s->members + s->count; m++) {
        if (m->given->shape) {
            least_safe = fmin(least_safe, m->given->shape->safe_step);
        }
    }
    cpSpaceSetCollisionSlop(space, SLOP * least_safe);
    cpSpaceSetIterations(space, world->iterations > 0 ? world->iterations : USUAL_ITERATIONS);
    cpSpaceSetGravity(space, cpv(world->gravity.x, world->gravity.y));
    /* Chipmunk wants the share left after a second, which must not round to zero. */
    const double substeps_a_second = fmin(s->substeps / s->seconds, 1000);
    cpSpaceSetCollisionBias(space, pow(OVERLAP_LEFT_PER_SUBSTEP, substeps_a_second));
    qn_contacts_set_walls(s->scratch->contacts, world->walls, world->wall_friction);
}

static void fill_space(step *s) {
    member *const end = s->members + s->count;
    for (member *m = s->members; m < end; m++) {
        if (m->given->shape) {
            weigh(s, m);
            add_collider(s, m);
        }
    }
    for (member *m = s->members; m < end; m++) {
        if (is_root(m)) {
            add_body(s, m);
        }
    }
    for (member *m = s->members; m < end; m++) {
        if (is_root(m)) {
            add_joints(s, m);
        }
    }
}

static void empty_space(step *s) {
    qn_rigid_scratch *scratch = s->scratch;
    for (int32_t i = 0; i < scratch->joints.count; i++) {
        cpSpaceRemoveConstraint(scratch->space, scratch->joints.items[i]);
    }
    scratch->joints.count = 0;
    for (member *m = s->members; m < s->members + s->count; m++) {
        if (is_root(m)) {
            cpSpaceRemoveBody(scratch->space, &m->body);
        }
    }
    qn_contacts_clear(scratch->contacts);
}

/* What cannot move keeps its exact old value. */
static qn_motion new_motion(const member *root) {
    qn_motion motion = {.pose = root->given->motion.pose};
    if (translates(root->given->mount)) {
        cpVect position = cpBodyGetPosition(&root->body);
        cpVect velocity = cpBodyGetVelocity(&root->body);
        motion =
            (qn_motion){{position.x, position.y, motion.pose.angle}, {velocity.x, velocity.y, 0}};
    }
    if (turns(root->given->mount)) {
        motion.pose.angle = cpBodyGetAngle(&root->body);
        motion.velocity.angle = cpBodyGetAngularVelocity(&root->body);
    }
    return motion;
}

qn_rigid_scratch *qn_rigid_scratch_create(void) {
    qn_rigid_scratch *scratch = QN_NEW(qn_rigid_scratch);
    scratch->space = new_space();
    scratch->contacts = qn_contacts_create(scratch->space);
    cpSpaceAddDefaultCollisionHandler(scratch->space)->preSolveFunc = can_be_parted;
    return scratch;
}

void qn_rigid_scratch_destroy(qn_rigid_scratch *scratch) {
    if (scratch) {
        qn_contacts_destroy(scratch->contacts);
        cpSpaceFree(scratch->space);
        qn_free(scratch->members.items);
        qn_free(scratch->joints.items);
        qn_free(scratch);
    }
}

static void enlist(step *s, const qn_rigid_body *bodies) {
    QN_RESERVE(s->scratch->members, s->count + 1);
    s->members = s->scratch->members.items;
    for (int32_t i = 0; i < s->count; i++) {
        s->members[i] = (member){.given = &bodies[i], .top_speed = INFINITY, .top_spin = INFINITY};
    }
    for (int32_t i = 0; i < s->count; i++) {
        if (bodies[i].shape) {
            find_root(s, &s->members[i]);
        }
    }
}

void qn_rigid_step(const qn_rigid_world *world, qn_rigid_body *bodies, int32_t count) {
    qn_rigid_scratch *own = world->scratch ? NULL : qn_rigid_scratch_create();
    step s = {.world = world, .scratch = own ? own : world->scratch, .count = count};
    s.seconds = world->seconds > 0 ? world->seconds : 1.0 / QN_TICKS_PER_SECOND;
    enlist(&s, bodies);
    s.substeps = count_substeps(&s);
    tune_space(&s);
    fill_space(&s);
    for (int32_t i = 0; i < s.substeps; i++) {
        cpSpaceStep(s.scratch->space, s.seconds / s.substeps);
    }
    empty_space(&s);
    for (int32_t i = 0; i < count; i++) {
        if (bodies[i].shape) {
            bodies[i].motion = new_motion(s.members[i].root);
            bodies[i].motion.pose = qn_pose_to_world(bodies[i].motion.pose, s.members[i].offset);
        }
    }
    qn_rigid_scratch_destroy(own);
}
