/* Turns events, which come at any time, into one qn_input for each tick. */
#ifndef QUOIN_APP_LIVE_INPUT_H
#define QUOIN_APP_LIVE_INPUT_H

#include "platform/events.h"
#include "stage/bindings.h"

/* Zero is nothing pressed. */
typedef struct {
    bool down[QN_CONTROL_COUNT];
    float values[QN_CONTROL_COUNT];
    uint8_t presses[QN_BOUND_ACTIONS]; /* That no tick has seen yet. */
    uint32_t last_held;
    qn_vec2 motion;    /* Mouse counts that no tick has seen yet. */
    uint32_t touched;  /* The actions, as bits, that on-screen controls hold. */
    qn_vec2 tilt, aim; /* Of the on-screen sticks, up to 1. */
} qn_live_input;

typedef struct {
    float sensitivity; /* 1 turns a tenth of a degree for each count of the mouse. */
    bool invert_y;
    qn_vec2 pointer; /* In the game's virtual pixels. */
    qn_vec2 aim;     /* By the mouse: of length 1, or zero. */
} qn_live_view;

void qn_live_input_read(qn_live_input *live, const qn_bindings *bindings, const qn_event *event);
/* Presses an action and lets it go. */
void qn_live_input_tap(qn_live_input *live, int32_t action);
/* Sets what the on-screen controls hold. */
void qn_live_input_touch(qn_live_input *live, uint32_t actions, qn_vec2 tilt, qn_vec2 aim);
bool qn_live_input_holds(const qn_live_input *live, const qn_bindings *bindings, int32_t action);
/* The input for the next tick. Each press is held for at least one tick, however short it was. */
qn_input qn_live_input_take(qn_live_input *live, const qn_bindings *bindings, qn_live_view view);
/* Forgets the presses and motion that came while no ticks ran. What is held stays held. */
void qn_live_input_skip(qn_live_input *live);

#endif
