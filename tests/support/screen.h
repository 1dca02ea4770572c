/* An X server with one screen that exists only in memory. */
#ifndef QUOIN_TESTS_SCREEN_H
#define QUOIN_TESTS_SCREEN_H

#include "support/child.h"
#include "support/support.h"

typedef struct {
    pid_t server;
    int32_t display; /* The N of DISPLAY=:N. */
    qn_path folder;  /* Holds the server's files, and is the caller's to use too. */
} test_screen;

test_screen screen_start(int32_t width, int32_t height, bool gl);
void screen_stop(const test_screen *screen);
qn_image screen_capture(const test_screen *screen);

/* Whether less than a minute has passed since `began`, a time from qn_clock_seconds. */
bool within_patience(double began);
/* The same, after the short rest that a loop which polls should take. */
bool keep_polling(double began);

#endif
