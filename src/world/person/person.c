/* Walking, sprinting, jumping, climbing and falling. */
#include "world/person/capsule.h"
#include "world/person/footing.h"

enum { MAX_PUSHES = 6, HALVINGS = 12 };
static const float TICK_SECONDS = 1.0F / QN_TICKS_PER_SECOND;
static const float STEEPEST_PITCH = 1.5F;
static const float TERMINAL_SPEED = 60;
/* Overlaps shallower than this are rounding, and are left alone. */
static const float SKIN = 0.0005F;
static const float AUDIBLE_LANDING_SPEED = 2.5F;
static const float DIP_SECONDS = 0.35F;
static const float PACE_SECONDS = 0.15F;
static const float TURN_SHARE = 0.22F; /* Of the turn that is left, in each tick. */
static const float LEAST_TURNING_SPEED = 0.3F;
/* A ladder still holds feet that are this far above it, so that they can step off its top. */
static const float LADDER_REACH = 0.2F;
static const float NEAR = 0.05F;      /* A wall within this is being walked against. */
static const float LEAST_PUSH = 0.1F; /* The share of a walk that must go into that wall. */

static float or_default(float value, float fallback) {
    return value > 0 ? value : fallback;
}

qn_person_desc qn_person_desc_filled(const qn_person_desc *desc) {
    return (qn_person_desc){
        .radius = qn_minf(or_default(desc->radius, 0.28F), 0.5F),
        .height = or_default(desc->height, 1.8F),
        .walk_speed = or_default(desc->walk_speed, 2.4F),
        .sprint_speed = or_default(desc->sprint_speed, 4.6F),
        .acceleration = or_default(desc->acceleration, 30),
        .air_grip = or_default(desc->air_grip, 0.15F),
        .jump_height = or_default(desc->jump_height, 0.6F),
        .gravity = or_default(desc->gravity, 18),
        .step_length = or_default(desc->step_length, 1.15F),
        .kick_seconds = or_default(desc->kick_seconds, 0.35F),
        .step_height = or_default(desc->step_height, 0.5F),
        .climb_speed = desc->climb_speed,
    };
}

qn_person qn_person_standing(qn_vec3 feet, float yaw) {
    qn_person_pose pose = {.feet = feet, .yaw = qn_wrap_angle(yaw)};
    return (qn_person){.now = pose, .before = pose};
}

/* The way that the intent leads in the world, and no longer than 1. */
static qn_vec2 heading_of(const qn_person *person, qn_person_intent intent) {
    qn_vec2 move = qn_v2_length(intent.move) > 1 ? qn_v2_normalize(intent.move) : intent.move;
    qn_vec2 forward = qn_v2_from_angle(person->now.yaw);
    return qn_v2(forward.x * move.y + forward.y * move.x, forward.y * move.y - forward.x * move.x);
}

static void accelerate(qn_person *person, const qn_person_desc *desc, qn_terrain terrain,
                       qn_person_intent intent, bool is_on_ladder) {
    qn_vec2 wanted = qn_v2_scale(heading_of(person, intent),
                                 intent.sprint ? desc->sprint_speed : desc->walk_speed);

    float friction = or_default(terrain.kinds[person->ground_kind].friction, 1);
    float hold = is_on_ladder ? 1 : desc->air_grip;
    float most = desc->acceleration * TICK_SECONDS * (person->is_grounded ? friction : hold);
    qn_vec2 change = qn_v2_sub(wanted, qn_v3_xy(person->velocity));
    if (qn_v2_length(change) > most) {
        change = qn_v2_scale(qn_v2_normalize(change), most);
    }
    person->velocity.x += change.x;
    person->velocity.y += change.y;
}

/* One tick's move. */
typedef struct {
    qn_person *person;
    const qn_person_desc *desc;
    qn_terrain terrain;
    float platforms_below;
    bool is_walking; /* It began on the ground, and is no jump. */
    bool has_climbed;
} journey;

static capsule_contact touch(const journey *trip, qn_vec3 feet) {
    float radius = trip->desc->radius;
    capsule body = {.base = qn_v3_add(feet, qn_v3(0, 0, radius)),
                    .length = qn_maxf(0, trip->desc->height - 2 * radius),
                    .radius = radius,
                    .platforms_below = trip->platforms_below};
    return qn_capsule_nearest(body, trip->terrain);
}

/* The ground under the middle of the feet, if it is within a step. On a slope the capsule's round
 * end holds them up to half a radius above it. */
static footing ground_in_reach(const journey *trip) {
    qn_vec3 feet = trip->person->now.feet;
    float slack = trip->desc->radius / 2;
    return qn_footing_under(trip->terrain, qn_v3_add(feet, qn_v3(0, 0, slack)),
                            feet.z - trip->desc->step_height - slack,
                            QN_CELL_SOLID | QN_CELL_PLATFORM);
}

/* Rises straight up onto a slope or a step, so as neither to slide back nor to lose speed. */
static bool climb(journey *trip, capsule_contact contact) {
    qn_person *person = trip->person;
    float aside = contact.distance * qn_v2_length(qn_v3_xy(contact.normal));
    if (aside == 0 || person->velocity.z > 0 || contact.normal.z < 0) {
        return false;
    }
    footing ground = ground_in_reach(trip);
    bool is_slope = contact.normal.z >= GROUND_SLOPE;
    bool is_step =
        trip->is_walking && contact.top - ground.height <= trip->desc->step_height + SKIN;
    if (!ground.exists || !(is_slope || is_step)) {
        return false;
    }
    float radius = trip->desc->radius;
    qn_vec3 feet = person->now.feet;
    float touched = feet.z + radius - contact.distance * contact.normal.z;
    touched = is_slope ? touched : qn_maxf(touched, contact.top);
    feet.z = touched + sqrtf(qn_maxf(radius * radius - aside * aside, 0)) - radius;
    capsule_contact overhead = touch(trip, feet);
    if (overhead.normal.z < 0 && radius - overhead.distance > SKIN) {
        return false;
    }
    person->now.feet = feet;
    person->velocity.z = 0;
    person->is_grounded = true;
    person->ground_kind = contact.kind;
    trip->has_climbed = true;
    return true;
}

/* Deepest overlap first: that frees the capsule from the edges between flush cells as well, so
 * it never catches on a join. */
static void push_out(journey *trip) {
    qn_person *person = trip->person;
    for (int32_t push = 0; push < MAX_PUSHES; push++) {
        capsule_contact contact = touch(trip, person->now.feet);
        float depth = trip->desc->radius - contact.distance;
        if (depth <= SKIN) {
            return;
        }
        if (climb(trip, contact)) {
            continue;
        }
        person->now.feet = qn_v3_add(person->now.feet, qn_v3_scale(contact.normal, depth));
        float inward = qn_minf(0, qn_v3_dot(person->velocity, contact.normal));
        qn_vec3 sliding = qn_v3_sub(person->velocity, qn_v3_scale(contact.normal, inward));
        /* An edge must not turn running speed into a leap. */
        sliding.z = qn_minf(sliding.z, qn_maxf(person->velocity.z, 0));
        person->velocity = sliding;
        if (contact.normal.z >= GROUND_SLOPE) {
            person->is_grounded = true;
            person->ground_kind = contact.kind;
        }
    }
}

/* Lowers a walker onto ground that has fallen away by no more than a step. */
static void keep_to_ground(journey *trip) {
    qn_person *person = trip->person;
    footing ground = ground_in_reach(trip);
    if (!ground.exists) {
        return;
    }
    qn_vec3 *feet = &person->now.feet;
    float blocked = qn_minf(ground.height, feet->z);
    for (int32_t i = 0; i < HALVINGS; i++) {
        qn_vec3 tried = {feet->x, feet->y, (feet->z + blocked) / 2};
        if (trip->desc->radius - touch(trip, tried).distance > SKIN) {
            blocked = tried.z;
        } else {
            *feet = tried;
        }
    }
    person->velocity.z = 0;
    person->is_grounded = true;
}

/* Moves in pieces shorter than half the radius, so that no solid can be jumped over. */
static void travel(qn_person *person, const qn_person_desc *desc, qn_terrain terrain) {
    float reach = qn_v3_length(person->velocity) * TICK_SECONDS;
    int32_t pieces = 1 + (int32_t)(2 * reach / desc->radius);
    float seconds = TICK_SECONDS / (float)pieces;
    journey trip = {person, desc, terrain,
                    .is_walking = person->is_grounded && person->velocity.z <= 0};
    person->is_grounded = false;
    for (int32_t piece = 0; piece < pieces; piece++) {
        /* Only a platform that the feet were above can bear them. */
        trip.platforms_below = person->now.feet.z + 2 * SKIN;
        person->now.feet = qn_v3_add(person->now.feet, qn_v3_scale(person->velocity, seconds));
        push_out(&trip);
    }
    if (trip.is_walking && (!person->is_grounded || trip.has_climbed)) {
        keep_to_ground(&trip);
    }
}

static bool is_ladder(qn_terrain terrain, qn_vec3 point) {
    return terrain.kinds[qn_grid_kind(terrain.grid, qn_cell_of(point))].flags & QN_CELL_CLIMB;
}

/* One who is rising faster than a climb is still in a jump. */
static bool holds_ladder(const qn_person *person, const qn_person_desc *desc, qn_terrain terrain) {
    const qn_vec3 feet = person->now.feet;
    return desc->climb_speed > 0 && person->velocity.z <= desc->climb_speed &&
           (is_ladder(terrain, qn_v3_add(feet, qn_v3(0, 0, NEAR))) ||
            is_ladder(terrain, qn_v3_sub(feet, qn_v3(0, 0, LADDER_REACH))));
}

static bool pushes_wall(qn_person *person, const qn_person_desc *desc, qn_terrain terrain,
                        qn_person_intent intent) {
    const qn_vec2 way = qn_v2_normalize(heading_of(person, intent));
    const qn_vec3 ahead = qn_v3_add(person->now.feet, qn_v3(way.x * NEAR, way.y * NEAR, 0));
    const capsule_contact contact = touch(&(journey){person, desc, terrain}, ahead);
    return qn_v2_dot(qn_v3_xy(contact.normal), way) < -LEAST_PUSH;
}

static uint32_t swing_legs(qn_person *person, const qn_person_desc *desc, bool wants_sprint) {
    qn_person_pose *pose = &person->now;
    float speed = qn_v2_length(qn_v3_xy(person->velocity));
    float walks = speed / desc->walk_speed;
    bool is_fast = wants_sprint && walks > 1.05F;
    pose->kick = qn_approach(pose->kick, is_fast ? 1 : 0, TICK_SECONDS / desc->kick_seconds);
    pose->pace = qn_approach(pose->pace, person->is_grounded ? qn_minf(walks, 1) : 0,
                             TICK_SECONDS / PACE_SECONDS);
    pose->dip = qn_approach(pose->dip, 0, TICK_SECONDS / DIP_SECONDS);
    if (!person->is_grounded) {
        return 0;
    }
    float step_length = desc->step_length * sqrtf(qn_maxf(walks, 1));
    float stride = pose->stride + speed * TICK_SECONDS / step_length;
    bool has_stepped = qn_floor(stride) != qn_floor(pose->stride);
    pose->stride = fmodf(stride, 2);
    return (has_stepped ? QN_PERSON_STEPPED : 0U) | (is_fast ? QN_PERSON_SPRINTING : 0U);
}

float qn_person_face(const qn_person *person, float facing) {
    qn_vec2 way = qn_v3_xy(person->velocity);
    if (qn_v2_length(way) < LEAST_TURNING_SPEED) {
        return facing;
    }
    return qn_wrap_angle(facing + TURN_SHARE * qn_wrap_angle(qn_atan2(way.y, way.x) - facing));
}

qn_person_intent qn_person_toward(const qn_person *person, qn_vec3 place) {
    qn_vec3 off = qn_v3_sub(place, person->now.feet);
    bool is_sheer = fabsf(off.z) > LADDER_REACH && qn_v2_length(qn_v3_xy(off)) < NEAR;
    qn_vec2 way = is_sheer ? qn_v2(0, 0) : qn_v2_normalize(qn_v3_xy(off));
    qn_vec2 forward = qn_v2_from_angle(person->now.yaw);
    return (qn_person_intent){.move = {qn_v2_cross(way, forward), qn_v2_dot(way, forward)},
                              .climb = off.z > (person->is_grounded ? NEAR : -NEAR)};
}

uint32_t qn_person_tick(qn_person *person, const qn_person_desc *desc, qn_terrain terrain,
                        qn_person_intent intent) {
    qn_person_desc full = qn_person_desc_filled(desc);
    uint32_t events = 0;
    person->before = person->now;
    person->now.yaw = qn_wrap_angle(person->now.yaw - intent.turn.x);
    person->now.pitch =
        qn_clampf(person->now.pitch - intent.turn.y, -STEEPEST_PITCH, STEEPEST_PITCH);

    const bool is_on_ladder = holds_ladder(person, &full, terrain);
    accelerate(person, &full, terrain, intent, is_on_ladder);
    float pull = full.gravity * TICK_SECONDS;
    if (intent.jump && person->is_grounded) {
        /* Half a tick's pull makes up for taking it before the move. */
        person->velocity.z = sqrtf(2 * full.gravity * full.jump_height) + pull / 2;
        events |= QN_PERSON_JUMPED;
    }
    person->velocity.z = qn_maxf(person->velocity.z - pull, -TERMINAL_SPEED);
    float fall_speed = -person->velocity.z;
    if (is_on_ladder && !(events & QN_PERSON_JUMPED)) {
        const bool rises = intent.climb || pushes_wall(person, &full, terrain, intent);
        person->velocity.z = rises ? full.climb_speed : -full.climb_speed;
        fall_speed = 0;
    }
    travel(person, &full, terrain);

    events |= is_on_ladder && !person->is_grounded ? QN_PERSON_CLIMBING : 0U;
    events |= swing_legs(person, &full, intent.sprint);
    if (person->is_grounded && fall_speed > AUDIBLE_LANDING_SPEED) {
        person->now.dip = 1;
        events |= QN_PERSON_LANDED;
    }
    return events;
}
