/* Short messages that show for a few seconds over whatever else is on the screen. */
#ifndef QUOIN_APP_TOASTS_H
#define QUOIN_APP_TOASTS_H

#include <quoin/canvas.h>

enum { QN_MAX_TOASTS = 3 };

typedef struct {
    qn_error text;
    bool is_error;
    double until; /* Seconds on the clock. */
} qn_toast;

/* Zero is none. The oldest is first. */
typedef struct {
    qn_toast items[QN_MAX_TOASTS];
    int32_t count;
} qn_toasts;

/* An error also goes to stderr. A message that is already showing only stays longer. */
void qn_toast_note(qn_toasts *toasts, const char *text);
void qn_toast_error(qn_toasts *toasts, const char *text);
/* Drops those whose time is up, and returns whether there were any. */
bool qn_toasts_expire(qn_toasts *toasts);
/* They hang below the place of a badge, or stand at the foot, clear of a menu's heading. */
void qn_toasts_draw(const qn_toasts *toasts, qn_canvas *canvas, bool at_foot);

#endif
