/* The help sheet and the editor's questions. */
#include "editor/parts.h"

#include <ctype.h>

enum { HELP_WIDTH = 860, HELP_GAP = 28, HELP_COLUMNS = 3, QUESTION_WIDTH = 420, QUESTION_GAP = 4 };

/* Lays shortcuts out in columns, with a gap between a key and the next one's action. */
typedef struct {
    qn_ui *ui;
    int32_t count; /* Under the present heading. */
} sheet;

static void begin_section(sheet *self, const char *heading) {
    qn_ui_heading(self->ui, heading);
    self->count = 0;
}

static void list(sheet *self, const char *action, const char *keys) {
    static const float WIDTHS[2 * HELP_COLUMNS - 1] = {0, HELP_GAP, 0, HELP_GAP, 0};
    if (self->count++ % HELP_COLUMNS == 0) {
        qn_ui_row(self->ui, WIDTHS, QN_COUNT(WIDTHS));
    } else {
        qn_ui_reserve(self->ui, 0);
    }
    qn_ui_shortcut(self->ui, action, keys);
}

static void list_commands(sheet *self, const qn_command *commands, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        list(self, commands[i].label, qn_command_keys(&commands[i]).text);
    }
}

static void list_camera(sheet *self, bool is_3d) {
    list(self, "Pan", is_3d ? "Middle drag" : "Right drag");
    list(self, "Zoom", "Wheel");
    list(self, "Move", "Arrows");
    if (is_3d) {
        list(self, "Orbit", "Right drag");
        list(self, "Paint over a block", "Shift+click");
    }
    list(self, "Run or freeze", "F5");
    list(self, "Step one tick", "F6");
}

static void draw_help(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    const qn_editor_hints *hints = &editor->game->editor;
    qn_ui_begin_dialog(ui, "Editor keys", qn_minf(HELP_WIDTH, qn_ui_screen(ui).w));
    sheet keys = {ui};
    begin_section(&keys, "Tools");
    list_commands(&keys, qn_editor_tools, QN_TOOL_COUNT);
    for (int32_t i = 0; i < hints->tool_count; i++) {
        list(&keys, hints->tools[i].label, (char[]){(char)toupper(hints->tools[i].key), '\0'});
    }
    begin_section(&keys, "Camera and time");
    list_camera(&keys, qn_editor_is_3d(editor));
    begin_section(&keys, "Commands");
    list_commands(&keys, qn_editor_commands, QN_DO_COUNT);
    qn_ui_columns(ui, 1);
    qn_ui_space(ui, HELP_GAP / 2.0F);
    bool done = qn_ui_styled_button(ui, "Close", &(qn_button_style){.look = QN_BUTTON_PRIMARY});
    if (qn_ui_end_dialog(ui) || done) {
        qn_editor_ask(editor, QN_ASK_NOTHING);
    }
}

typedef enum { NO_ANSWER, YES, DISCARD, NEITHER } answer;

static answer ask(qn_ui *ui, const char *title, const char *text, const char *yes,
                  const char *neither) {
    answer given = NO_ANSWER;
    qn_ui_begin_dialog(ui, title, QUESTION_WIDTH);
    qn_ui_label(ui, "%s", text);
    qn_ui_space(ui, QUESTION_GAP);
    qn_ui_columns(ui, 3);
    if (qn_ui_styled_button(ui, yes, &(qn_button_style){.look = QN_BUTTON_PRIMARY})) {
        given = YES;
    }
    if (qn_ui_styled_button(ui, "Discard", &(qn_button_style){.look = QN_BUTTON_DANGER})) {
        given = DISCARD;
    }
    if (qn_ui_button(ui, neither)) {
        given = NEITHER;
    }
    return qn_ui_end_dialog(ui) ? NEITHER : given;
}

static void cancel(qn_editor *editor) {
    editor->sequel = QN_THEN_NOTHING;
    qn_brought_close(&editor->brought);
    qn_editor_ask(editor, QN_ASK_NOTHING);
}

static const char *name_in_question(const char *path) {
    return path[0] ? qn_path_name(path) : "a level that has no file yet";
}

static void ask_about_unsaved(qn_editor *editor) {
    qn_path text = qn_path_format("There are unsaved changes to %s.",
                                  name_in_question(qn_editor_path(editor)));
    answer given = ask(editor->host.ui, "Save your changes?", text.text, "Save", "Cancel");
    if (given == YES) {
        qn_editor_save(editor);
    } else if (given == DISCARD) {
        qn_editor_do_sequel(editor);
    } else if (given == NEITHER) {
        cancel(editor);
    }
}

static void offer_recovery(qn_editor *editor) {
    qn_path text = qn_path_format("This game was closed with unsaved changes to %s.",
                                  name_in_question(editor->recoverable_origin.text));
    answer given = ask(editor->host.ui, "Recover unsaved work?", text.text, "Recover", "Not now");
    if (given == YES) {
        qn_editor_recover(editor);
        return;
    }
    if (given == DISCARD) {
        qn_autosave_remove(editor->recoverable.text);
    }
    if (given != NO_ANSWER) {
        cancel(editor);
    }
}

static void choose_file(qn_editor *editor) {
    qn_path path;
    qn_file_answer given = qn_ui_file_chooser(editor->host.ui, &path);
    if (given == QN_FILE_CHOSEN && editor->question == QN_ASK_SAVE) {
        qn_editor_save_to(editor, path.text);
    } else if (given == QN_FILE_CHOSEN && editor->question == QN_ASK_EXPORT) {
        cancel(editor);
        qn_editor_export_to(editor, path.text);
    } else if (given == QN_FILE_CHOSEN) {
        cancel(editor);
        qn_editor_open_file(editor, path.text, false);
    } else if (given != QN_FILE_CHOOSING) {
        cancel(editor);
    }
}

void qn_editor_draw_dialog(qn_editor *editor, qn_canvas *canvas) {
    static void (*const DRAW[])(qn_editor *) = {
        [QN_ASK_HELP] = draw_help,         [QN_ASK_UNSAVED] = ask_about_unsaved,
        [QN_ASK_RECOVER] = offer_recovery, [QN_ASK_OPEN] = choose_file,
        [QN_ASK_SAVE] = choose_file,       [QN_ASK_EXPORT] = choose_file,
    };
    if (editor->question == QN_ASK_PREVIEW) {
        if (qn_viewer_draw(&editor->viewer, editor->host.ui, canvas)) {
            cancel(editor);
        }
        return;
    }
    qn_viewer_close(&editor->viewer);
    if (editor->question != QN_ASK_NOTHING) {
        DRAW[editor->question](editor);
    }
}
