/* A player's input as a person's intent. */
#include <quoin/person.h>
#include <quoin/sim.h>

static const float KEY_TURN = 0.04F; /* Radians a tick. */

qn_person_intent qn_person_controls(const qn_sim *sim) {
    const qn_input *input = qn_sim_input(sim);
    const qn_vec2 keys = {(float)qn_held_axis(sim, QN_PERSON_LEFT, QN_PERSON_RIGHT),
                          (float)qn_held_axis(sim, QN_PERSON_BACK, QN_PERSON_FORWARD)};
    const qn_vec2 stick = {input->stick_x, (float)-input->stick_y};
    qn_vec2 turn = qn_v2_scale(qn_v2(input->look_x, input->look_y), QN_TAU / QN_LOOK_PER_TURN);
    turn.x += KEY_TURN * (float)qn_held_axis(sim, QN_PERSON_TURN_LEFT, QN_PERSON_TURN_RIGHT);
    return (qn_person_intent){.move = qn_v2_add(keys, qn_v2_scale(stick, 1.0F / QN_STICK_FULL)),
                              .turn = turn,
                              .jump = qn_pressed(sim, QN_PERSON_JUMP),
                              .climb = qn_held(sim, QN_PERSON_JUMP)};
}
