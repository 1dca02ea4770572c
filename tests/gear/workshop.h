/* The workshop's controls, with no window. */
#ifndef QUOIN_TESTS_GEAR_WORKSHOP_H
#define QUOIN_TESTS_GEAR_WORKSHOP_H

#include "gears/controls/desk.h"
#include "support/support.h"

#include <quoin/stage.h>

gears_desk open_desk(qn_stage *stage, gears_machine machine);
void select_gear(const gears_desk *desk, int32_t index);
/* Of the selected gear or the template, as the panel does. It must not be refused. */
void set_field(const gears_desk *desk, gears_field field, float value);
void run_stage(const qn_stage *stage, int32_t ticks);
/* Runs on. So many pairs must then be in mesh, and no gear jammed or out of place. */
void assert_runs_whole(const qn_stage *stage, int32_t meshes, int32_t ticks);

#endif
