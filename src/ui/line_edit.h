/* One line of UTF-8 being edited, apart from how it is shown. */
#ifndef QUOIN_UI_LINE_EDIT_H
#define QUOIN_UI_LINE_EDIT_H

#include <quoin/ui.h>

typedef struct {
    char text[QN_MAX_PATH];
    int32_t length, limit;  /* Bytes, without the terminator. */
    int32_t cursor, anchor; /* The selection lies between them. */
} qn_line_edit;

/* Starts with all of `text` selected. `capacity` counts the terminator. */
void qn_line_edit_start(qn_line_edit *line, const char *text, size_t capacity);
/* Replaces the selection with as many whole characters of the first line of `text` as fit. */
void qn_line_edit_insert(qn_line_edit *line, const char *text);
/* Returns false for a key that does not edit. `input` gives the clipboard. */
bool qn_line_edit_key(qn_line_edit *line, qn_ui_keystroke stroke, const qn_ui_input *input);
void qn_line_edit_select_word(qn_line_edit *line);

#endif
