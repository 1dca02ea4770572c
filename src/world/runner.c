/* The platformer controller. A tick rides obstacles, grabs, jumps, crouches, and then climbs or
 * moves one axis at a time. */
#include <quoin/runner.h>

#include <quoin/box.h>
#include <quoin/timing.h>

const qn_runner_tuning qn_runner_defaults = {
    .size = {0.625F, 1.125F},
    .crouch_height = 0.75F,
    .run_speed = 7.5F,
    .crawl_speed = 2.5F,
    .climb_speed = 4.5F,
    .fall_speed = 19,
    .acceleration = 56,
    .braking = 80,
    .air_control = 0.7F,
    .jump_height = 3.4F,
    .rise_time = 0.36F,
    .release_gravity = 3,
    .fall_gravity = 1.3F,
    .apex_gravity = 0.5F,
    .apex_speed = 3,
    .coyote_time = 0.1F,
    .buffer_time = 0.12F,
    .corner_slip = 0.26F,
    .ledge_slip = 0.2F,
};

static const float TICK = 1.0F / QN_TICKS_PER_SECOND;
/* Far enough to be clear of a surface, and too little to see. */
static const float NUDGE = 4 * QN_SKIN;
/* After jumping off a rope, so that holding up does not catch the same one at once. */
enum { REGRAB_TICKS = 12, LADDER = QN_CELL_CLIMB | QN_CELL_PLATFORM };

/* All that one tick works with. */
typedef struct {
    qn_runner *runner;
    const qn_runner_tuning *tuning;
    const qn_space *space;
    qn_runner_input input;
    qn_runner_events events;
    bool climbing;
} step;

qn_runner qn_runner_at(qn_vec2 feet) {
    return (qn_runner){.feet = feet, .facing = 1};
}

static qn_box box_at(qn_vec2 feet, float width, float height) {
    return (qn_box){{feet.x - width / 2, feet.y - height, 0}, {feet.x + width / 2, feet.y, 1}};
}

qn_box qn_runner_box(const qn_runner *runner, const qn_runner_tuning *tuning) {
    return box_at(runner->feet, tuning->size.x,
                  runner->crouched ? tuning->crouch_height : tuning->size.y);
}

static float gravity_of(const qn_runner_tuning *tuning) {
    return 2 * tuning->jump_height / (tuning->rise_time * tuning->rise_time);
}

void qn_runner_launch(qn_runner *runner, const qn_runner_tuning *tuning, float height) {
    /* v^2 = 2gh, less what the softer top of the arc adds for free. */
    float softening = tuning->apex_gravity > 0 ? 1 / tuning->apex_gravity - 1 : 0;
    float squared =
        2 * gravity_of(tuning) * height - tuning->apex_speed * tuning->apex_speed * softening;
    runner->velocity.y = -sqrtf(qn_maxf(squared, 0));
    runner->grounded = false;
    runner->coyote_ticks = 0;
    runner->buffer_ticks = 0;
    runner->pose = QN_RUNNER_JUMP;
    runner->pose_ticks = 0;
}

static qn_sweep probe(const step *s, const qn_space *space, float x, float y) {
    return qn_sweep_box(space, qn_runner_box(s->runner, s->tuning), qn_v3(x, y, 0));
}

static qn_sweep move(step *s, const qn_space *space, float x, float y) {
    qn_sweep sweep = probe(s, space, x, y);
    s->runner->feet = qn_v2_add(s->runner->feet, qn_v3_xy(sweep.moved));
    return sweep;
}

static qn_space solids_of(const qn_space *space) {
    qn_space solids = *space;
    solids.ignore_platforms = true;
    return solids;
}

/* ---- Climbing ---- */

static uint32_t flags_above_feet(const step *s, float height) {
    qn_vec2 feet = s->runner->feet;
    return qn_space_flags(s->space, qn_cell_at(qn_floor(feet.x), qn_floor(feet.y - height), 0));
}

static bool ladder_at(const step *s, float height) {
    return (flags_above_feet(s, height) & LADDER) == LADDER;
}

/* A rope is held by the hands. A ladder also bears the feet, right up to its top. */
static bool has_hold(const step *s) {
    return (flags_above_feet(s, s->tuning->size.y / 2) & QN_CELL_CLIMB) != 0 ||
           ladder_at(s, QN_SKIN);
}

static void try_grab(step *s) {
    qn_runner *runner = s->runner;
    if (s->input.y == 0 || runner->regrab_ticks > 0) {
        return;
    }
    bool steps_down = s->input.y > 0 && runner->grounded;
    if (steps_down ? ladder_at(s, -NUDGE) : has_hold(s)) {
        s->climbing = true;
        s->events.grabbed = true;
        runner->grounded = false;
    }
}

static void climb(step *s) {
    qn_runner *runner = s->runner;
    qn_space solids = solids_of(s->space);
    qn_vec2 before = runner->feet;
    bool on_ladder = ladder_at(s, QN_SKIN);
    float reach = s->tuning->climb_speed * TICK;
    float to_middle = qn_clampf(floorf(before.x) + 0.5F - before.x, -2 * reach, 2 * reach);
    float across = on_ladder && s->input.y == 0 ? (float)s->input.x * reach : to_middle;
    qn_sweep sweep = move(s, &solids, across, (float)s->input.y * reach);
    runner->velocity = qn_v2(0, sweep.moved.y / TICK);
    runner->grounded = sweep.y.side > 0;
    if (s->input.y >= 0 || has_hold(s)) {
        s->climbing = !runner->grounded && has_hold(s);
    } else if (on_ladder) { /* Over the top: settle onto it. */
        runner->grounded = move(s, s->space, 0, reach + NUDGE).y.side > 0;
        runner->velocity.y = 0;
        s->climbing = false;
    } else { /* The top of a rope. */
        runner->feet = before;
        runner->velocity.y = 0;
    }
}

/* ---- Running and jumping ---- */

static void crouch_or_stand(step *s) {
    qn_runner *runner = s->runner;
    if (runner->grounded && s->input.y > 0) {
        s->events.crouched = !runner->crouched;
        runner->crouched = true;
    } else if (runner->crouched) {
        runner->crouched =
            !qn_space_fits(s->space, box_at(runner->feet, s->tuning->size.x, s->tuning->size.y));
    }
}

static bool try_drop_through(step *s) {
    qn_space solids = solids_of(s->space);
    if (s->input.y <= 0 || !s->runner->grounded || probe(s, &solids, 0, NUDGE).y.side != 0) {
        return false;
    }
    /* Far and fast enough that running downhill does not bring it out on top again. */
    qn_vec3 slant = probe(s, s->space, 0, NUDGE).y.slant;
    float slope = slant.y != 0 ? fabsf(slant.x / slant.y) : 0;
    move(s, &solids, 0, NUDGE + slope * s->tuning->size.x / 2);
    s->runner->velocity.y += slope * fabsf(s->runner->velocity.x);
    s->runner->grounded = false;
    s->runner->coyote_ticks = 0;
    s->runner->buffer_ticks = 0;
    return true;
}

/* A jump happens on any tick when both a press and some footing are recent enough. */
static void try_jump(step *s) {
    qn_runner *runner = s->runner;
    if (s->input.jump && !runner->jump_held) {
        runner->buffer_ticks = 1 + qn_ticks(s->tuning->buffer_time);
    }
    runner->jump_held = s->input.jump;
    if (runner->grounded || s->climbing) {
        runner->coyote_ticks = 1 + qn_ticks(s->tuning->coyote_time);
    }
    if (runner->buffer_ticks == 0 || runner->coyote_ticks == 0 || try_drop_through(s)) {
        return;
    }
    if (s->climbing) {
        runner->velocity.x = (float)s->input.x * s->tuning->run_speed;
        runner->regrab_ticks = REGRAB_TICKS;
        s->climbing = false;
    }
    qn_runner_launch(runner, s->tuning, s->tuning->jump_height);
    s->events.jumped = true;
}

static void steer(step *s) {
    qn_runner *runner = s->runner;
    const qn_runner_tuning *tuning = s->tuning;
    float wanted = (float)s->input.x *
                   (runner->crouched && runner->grounded ? tuning->crawl_speed : tuning->run_speed);
    float onward = runner->velocity.x * (float)s->input.x;
    float rate = s->input.x == 0 || onward < 0 ? tuning->braking : tuning->acceleration;
    bool skidding = runner->grounded && onward < -tuning->run_speed / 2;
    s->events.skidded = skidding && !runner->skidding;
    runner->skidding = skidding;
    runner->velocity.x = qn_approach(runner->velocity.x, wanted,
                                     rate * TICK * (runner->grounded ? 1 : tuning->air_control));
}

/* Applies gravity and returns how far to move down. */
static float fall(step *s) {
    const qn_runner_tuning *tuning = s->tuning;
    float before = s->runner->velocity.y;
    float scale = tuning->fall_gravity;
    if (s->input.jump && fabsf(before) < tuning->apex_speed) {
        scale = tuning->apex_gravity;
    } else if (before < 0) {
        scale = s->input.jump ? 1 : tuning->release_gravity;
    }
    float after = qn_minf(before + gravity_of(tuning) * scale * TICK, tuning->fall_speed);
    s->runner->velocity.y = after;
    /* Never less than the skin on the ground, so that the floor is always found again. */
    return qn_maxf((before + after) / 2 * TICK, s->runner->grounded ? NUDGE : -INFINITY);
}

/* Takes the sidestep, if it and the `onward` move from there are both free. */
static bool try_slip(step *s, qn_vec2 sidestep, qn_vec2 onward) {
    qn_vec2 before = s->runner->feet;
    qn_sweep aside = move(s, s->space, sidestep.x, sidestep.y);
    qn_sweep ahead = move(s, s->space, onward.x, onward.y);
    bool slipped = aside.x.side == 0 && aside.y.side == 0 && ahead.x.side == 0 && ahead.y.side == 0;
    if (!slipped) {
        s->runner->feet = before;
    }
    return slipped;
}

/* The bounds of the cell's shape that `stop` names. For an obstacle, all of space. */
static qn_box bounds_of(const step *s, const qn_stop *stop) {
    if (stop->obstacle >= 0) {
        return qn_box_grow((qn_box){0}, INFINITY);
    }
    return qn_box_moved(qn_space_shape(s->space, stop->cell).box, qn_cell_corner(stop->cell));
}

static bool stands_on_a_cell(const step *s) {
    qn_stop floor = probe(s, s->space, 0, NUDGE).y;
    return floor.side != 0 && floor.obstacle < 0;
}

/* Lifts the feet over a low edge, in a jump or from one shape onto the next. */
static bool slip_onto_ledge(step *s, const qn_stop *wall, float rest) {
    const qn_runner *runner = s->runner;
    /* Not just after walking off an edge, so that a gap of one cell can be fallen into. */
    bool in_flight = runner->coyote_ticks == 0 && runner->velocity.y >= 0;
    float top = wall->obstacle >= 0 ? floorf(runner->feet.y) : bounds_of(s, wall).min.y;
    float lift = runner->feet.y - top;
    return lift <= s->tuning->ledge_slip && !qn_slants(wall->slant) &&
           (in_flight || (runner->grounded && stands_on_a_cell(s))) &&
           try_slip(s, qn_v2(0, -lift), qn_v2(rest + (float)wall->side * NUDGE, 0));
}

static void move_across(step *s) {
    float distance = s->runner->velocity.x * TICK;
    if (distance == 0) {
        return;
    }
    qn_sweep sweep = move(s, s->space, distance, 0);
    if (sweep.x.side != 0 && !slip_onto_ledge(s, &sweep.x, distance - sweep.moved.x)) {
        s->runner->velocity.x = 0;
    }
}

/* Slides a rising head round a corner, though never against the way that it is steered. */
static bool slip_round_corner(step *s, const qn_stop *ceiling, float rest) {
    qn_box box = qn_runner_box(s->runner, s->tuning);
    qn_box above = bounds_of(s, ceiling);
    const float sidesteps[] = {qn_maxf(floorf(box.max.x), above.min.x) - box.max.x,
                               qn_minf(ceilf(box.min.x), above.max.x) - box.min.x};
    for (int32_t i = 0; i < QN_COUNT(sidesteps) && !qn_slants(ceiling->slant); i++) {
        bool allowed =
            fabsf(sidesteps[i]) <= s->tuning->corner_slip && sidesteps[i] * (float)s->input.x >= 0;
        if (allowed && try_slip(s, qn_v2(sidesteps[i], 0), qn_v2(0, rest))) {
            return true;
        }
    }
    return false;
}

/* Whether it was set down on ground that has sloped away since it stood at `from`. */
static bool follow_ground(step *s, qn_vec2 from) {
    qn_runner *runner = s->runner;
    qn_vec2 moved = qn_v2_sub(runner->feet, from);
    qn_sweep sweep =
        qn_follow_ground(s->space, qn_runner_box(runner, s->tuning), qn_v3(moved.x, moved.y, 0));
    runner->feet = qn_v2_add(runner->feet, qn_v3_xy(sweep.moved));
    return sweep.y.side != 0;
}

static void move_down(step *s, float distance, qn_vec2 from) {
    qn_runner *runner = s->runner;
    qn_sweep sweep = move(s, s->space, 0, distance);
    if (sweep.y.side < 0 && !slip_round_corner(s, &sweep.y, distance - sweep.moved.y)) {
        s->events.bumped = true;
        s->events.ceiling = sweep.y;
        runner->velocity.y = 0;
    }
    bool stands = sweep.y.side > 0 || (runner->grounded && follow_ground(s, from));
    if (stands) {
        s->events.landed = !runner->grounded;
        s->events.impact = runner->velocity.y;
        runner->velocity.y = 0;
    }
    runner->grounded = stands;
}

static qn_runner_pose pose_of(const step *s) {
    const qn_runner *runner = s->runner;
    if (s->climbing) {
        return QN_RUNNER_CLIMB;
    }
    if (runner->crouched) {
        return QN_RUNNER_CROUCH;
    }
    if (!runner->grounded) {
        return runner->velocity.y < 0 ? QN_RUNNER_JUMP : QN_RUNNER_FALL;
    }
    return runner->velocity.x != 0 ? QN_RUNNER_WALK : QN_RUNNER_IDLE;
}

static void finish(step *s) {
    qn_runner *runner = s->runner;
    int32_t pose = (int32_t)pose_of(s);
    runner->pose_ticks = pose == runner->pose ? qn_min(runner->pose_ticks, INT32_MAX - 1) + 1 : 0;
    runner->pose = pose;
    runner->facing = s->input.x != 0 ? s->input.x : runner->facing;
    runner->coyote_ticks = qn_max(runner->coyote_ticks - 1, 0);
    runner->buffer_ticks = qn_max(runner->buffer_ticks - 1, 0);
    runner->regrab_ticks = qn_max(runner->regrab_ticks - 1, 0);
}

qn_runner_events qn_runner_tick(qn_runner *runner, const qn_runner_tuning *tuning,
                                const qn_space *space, qn_runner_input input) {
    step s = {runner, tuning, space, input, .climbing = runner->pose == QN_RUNNER_CLIMB};
    if (!s.climbing) {
        qn_carry carry = qn_carry_box(space, qn_runner_box(runner, tuning));
        runner->feet = qn_v2_add(runner->feet, qn_v3_xy(carry.moved));
        s.events.crushed = carry.crushed;
        try_grab(&s);
    }
    try_jump(&s);
    crouch_or_stand(&s);
    if (s.climbing) {
        climb(&s);
    } else {
        qn_vec2 from = runner->feet;
        steer(&s);
        move_across(&s);
        move_down(&s, fall(&s), from);
    }
    finish(&s);
    return s.events;
}

float qn_runner_reach(const qn_runner_tuning *tuning, float drop) {
    if (-drop > tuning->jump_height + tuning->ledge_slip) {
        return 0;
    }
    qn_runner runner = {0};
    qn_runner_launch(&runner, tuning, tuning->jump_height);
    step s = {&runner, tuning, .input = {.jump = true}};
    /* The tick that leaves the edge, and those in which a jump still works. */
    int32_t ticks = 1 + qn_ticks(tuning->coyote_time);
    for (float y = 0; runner.velocity.y < 0 || y <= drop + tuning->ledge_slip; ticks++) {
        y += fall(&s);
    }
    return (float)ticks * TICK * tuning->run_speed + tuning->size.x;
}
