/* Works widgets as a user would, one frame for each thing done. */
#ifndef QUOIN_TESTS_UI_DESK_H
#define QUOIN_TESTS_UI_DESK_H

#include "support/support.h"

#include <quoin/ui.h>

enum { DESK_WIDTH = 640, DESK_HEIGHT = 480 }; /* Points. */

/* Starts afresh with `build` making each frame's widgets, and runs the first frame. */
void desk_start(void (*build)(qn_ui *ui), float scale);
/* cmocka's group fixture. */
int desk_close(void **fixture);
qn_ui *desk_ui(void);
qn_canvas *desk_canvas(void);
/* The last frame, for the caller to free. */
qn_image desk_picture(void);
char *desk_clipboard(void);

/* Lets `seconds` pass, and runs a frame. */
void desk_wait(double seconds);
/* Positions are in points. A click goes down and up within one frame. */
void desk_point(float x, float y);
void desk_press(float x, float y);
/* The pointer is a finger from now on. */
void desk_use_finger(void);
void desk_release(void);
void desk_click(float x, float y);
/* As a menu gets it: with the key that goes back. */
void desk_click_right(float x, float y);
void desk_wheel(float notches);
void desk_type(const char *text);
void desk_key(qn_ui_key key);
/* All within one frame. */
void desk_keys(const qn_ui_keystroke *strokes, int32_t count);

#endif
