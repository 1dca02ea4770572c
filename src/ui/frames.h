/* What the app asks of the widgets around a page of a menu. */
#ifndef QUOIN_UI_FRAMES_H
#define QUOIN_UI_FRAMES_H

#include <quoin/ui.h>

/* Removes the first such keystroke from this frame's, if there is one. */
bool qn_ui_take_key(qn_ui *ui, qn_ui_key key);
/* Whether the last frame took the focus from one widget to another. */
bool qn_ui_focus_moved(const qn_ui *ui);
/* Whether the pointer is holding a widget down. */
bool qn_ui_is_pressing(const qn_ui *ui);
/* While set, a double click presses a menu's button once, so it cannot answer "Sure?" too. */
void qn_ui_doubt_double_clicks(qn_ui *ui, bool doubts);
/* Forgets the focus, the scrolling and any keys still to come. */
void qn_ui_reset_menus(qn_ui *ui);

#endif
