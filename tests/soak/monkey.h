/* A user who clicks, drags and types at random, as a stream of events. */
#ifndef QUOIN_TESTS_SOAK_MONKEY_H
#define QUOIN_TESTS_SOAK_MONKEY_H

#include "platform/events.h"

#include <quoin/file.h>
#include <quoin/random.h>

enum { MONKEY_MAX_EVENTS = 16, MONKEY_FILES = 6 };

/* Set `rng` and `size`; the rest starts at zero. */
typedef struct {
    qn_rng rng;
    qn_vec2 size; /* Of the window. */
    qn_vec2 pointer;
    qn_event queue[MONKEY_MAX_EVENTS];
    int32_t queued, taken;
    qn_path path; /* The text of a queued event. */
    bool in_file_dialog;
} soak_monkey;

/* In a file dialog it never browses: it cancels, or types the whole path of a scratch file. */
qn_event monkey_next(soak_monkey *monkey, bool in_file_dialog);
/* The files that it drops and names, some of which should exist. */
qn_path monkey_file(int32_t index);

#endif
