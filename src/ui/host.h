/* What the app and the editor ask of the widgets between frames. */
#ifndef QUOIN_UI_HOST_H
#define QUOIN_UI_HOST_H

#include <quoin/ui.h>

/* Whether a tooltip or a keystroke is still to come, so that frames must go on with no input. */
bool qn_ui_wants_frame(const qn_ui *ui);
/* Ends any typing in the next frame, as a click elsewhere would, so that its value is taken. */
void qn_ui_end_editing(qn_ui *ui);
/* The field that is being typed in, in pixels. It has no size if there is none. */
qn_rect qn_ui_typing_place(const qn_ui *ui);
/* Whether the file chooser is open. */
bool qn_ui_is_choosing_file(const qn_ui *ui);
/* Closes it with no answer, as when something more urgent must be asked. */
void qn_ui_close_file_chooser(qn_ui *ui);

#endif
