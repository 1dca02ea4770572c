#include <quoin/progress.h>

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

static const double FIRST_DELAY = 0.5;
static const double INTERVAL = 0.1;

void qn_progress_show(qn_progress *progress, const char *format, ...) {
    const double now = qn_clock_seconds();
    if (progress->next_update == 0) {
        progress->next_update = now + FIRST_DELAY;
    }
    if (now < progress->next_update) {
        return;
    }
    progress->next_update = now + INTERVAL;
    if (isatty(STDERR_FILENO)) {
        va_list args;
        va_start(args, format);
        fputs(WIPE_LINE, stderr);
        vfprintf(stderr, format, args);
        va_end(args);
        progress->shown = true;
    }
}

void qn_progress_clear(qn_progress *progress) {
    if (progress->shown) {
        fputs(WIPE_LINE, stderr);
        progress->shown = false;
    }
}
