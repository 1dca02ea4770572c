/* What Linux and Windows share of platform/host.h. */
#include "platform/host.h"

#include <SDL_timer.h>

bool qn_host_has_gl_es(void) {
    return false;
}

void qn_host_file_changed(const char *path) {
    (void)path;
}

void qn_sleep(double seconds) {
    if (seconds > 0) {
        SDL_Delay((Uint32)(seconds * 1000 + 0.5));
    }
}

void qn_sleep_until_frame(double seconds) {
    qn_sleep(seconds);
}
