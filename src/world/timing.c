/* Timers, easing curves, tweens and state machines. */
#include <quoin/timing.h>

#include <quoin/maths.h>

int32_t qn_ticks(float seconds) {
    return qn_floor(seconds * QN_TICKS_PER_SECOND + 0.5F);
}

qn_timer qn_timer_after(int32_t ticks) {
    return (qn_timer){.left = qn_max(ticks, 1)};
}

qn_timer qn_timer_every(int32_t ticks) {
    return (qn_timer){.left = qn_max(ticks, 1), .period = qn_max(ticks, 1)};
}

bool qn_timer_tick(qn_timer *timer) {
    if (timer->left == 0) {
        return false;
    }
    timer->left--;
    if (timer->left > 0) {
        return false;
    }
    timer->left = timer->period;
    return true;
}

bool qn_timer_running(const qn_timer *timer) {
    return timer->left > 0;
}

static float cube(float value) {
    return value * value * value;
}

static float ease_back(float t) {
    const float pull = 1.7F; /* Overshoots by a tenth. */
    float left = 1 - t;
    return 1 - left * left * ((pull + 1) * left - pull);
}

float qn_ease(qn_easing easing, float t) {
    const float wobbles = 3;
    const float bounces = 1.75F;
    if (t <= 0 || t >= 1) {
        return qn_clampf(t, 0, 1);
    }
    switch (easing) {
    case QN_EASE_IN:
        return cube(t);
    case QN_EASE_OUT:
        return 1 - cube(1 - t);
    case QN_EASE_IN_OUT:
        return t * t * (3 - 2 * t);
    case QN_EASE_BACK:
        return ease_back(t);
    case QN_EASE_ELASTIC:
        return 1 - cube(1 - t) * qn_cos(t * wobbles * QN_TAU);
    case QN_EASE_BOUNCE:
        return 1 - (1 - t * t) * (1 - t) * fabsf(qn_cos(t * bounces * QN_TAU));
    default:
        return t;
    }
}

qn_tween qn_tween_start(float from, float to, int32_t ticks, qn_easing easing) {
    return (qn_tween){
        .from = from, .to = to, .duration = qn_max(ticks, 0), .easing = (int32_t)easing};
}

bool qn_tween_tick(qn_tween *tween) {
    /* It counts one past the end, so that drawing stops blending from the last step. */
    if (tween->elapsed > tween->duration) {
        return false;
    }
    tween->elapsed++;
    return tween->elapsed == tween->duration;
}

bool qn_tween_done(const qn_tween *tween) {
    return tween->elapsed >= tween->duration;
}

float qn_tween_value(const qn_tween *tween) {
    return qn_tween_blend(tween, 1);
}

float qn_tween_blend(const qn_tween *tween, float blend) {
    float elapsed = (float)tween->elapsed - (1 - blend);
    if (tween->duration == 0 || elapsed >= (float)tween->duration) {
        return tween->to;
    }
    float t = qn_ease((qn_easing)tween->easing, elapsed / (float)tween->duration);
    return qn_lerp(tween->from, tween->to, t);
}

void qn_machine_tick(qn_machine *machine, const qn_machine_state *states, void *context) {
    const qn_machine_state *current = &states[machine->state];
    if (machine->ticks == 0 && current->enter != NULL) {
        current->enter(context);
    }
    int32_t ticks = machine->ticks;
    machine->ticks += ticks < INT32_MAX;
    int32_t next = current->tick != NULL ? current->tick(context, ticks) : machine->state;
    if (current == &states[machine->state]) { /* Unless the tick has switched it already. */
        qn_machine_switch(machine, states, next, context);
    }
}

void qn_machine_switch(qn_machine *machine, const qn_machine_state *states, int32_t state,
                       void *context) {
    if (state == machine->state) {
        return;
    }
    bool entered = machine->ticks > 0;
    if (entered && states[machine->state].leave != NULL) {
        states[machine->state].leave(context);
    }
    *machine = (qn_machine){.state = state};
}
