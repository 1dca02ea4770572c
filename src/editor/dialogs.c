/* The help sheet and the editor's questions. */
#include "editor/parts.h"

#include <ctype.h>

enum { HELP_WIDTH = 820, HELP_COLUMNS = 3, QUESTION_WIDTH = 420 };

static void list_commands(qn_ui *ui, const qn_command *commands, int32_t count) {
    qn_ui_columns(ui, HELP_COLUMNS);
    for (int32_t i = 0; i < count; i++) {
        qn_ui_shortcut(ui, commands[i].label, qn_command_keys(&commands[i]).text);
    }
}

static void list_camera(const qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    bool is_3d = editor->eye.cell_pixels == 0;
    qn_ui_columns(ui, HELP_COLUMNS);
    qn_ui_shortcut(ui, "Pan", is_3d ? "Middle drag" : "Right drag");
    qn_ui_shortcut(ui, "Zoom", "Wheel");
    qn_ui_shortcut(ui, "Move", "Arrows");
    if (is_3d) {
        qn_ui_shortcut(ui, "Orbit", "Right drag");
        qn_ui_shortcut(ui, "Paint over a block", "Shift+click");
    }
    qn_ui_shortcut(ui, "Run or freeze", "F5");
    qn_ui_shortcut(ui, "Step one tick", "F6");
}

static void draw_help(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    const qn_editor_hints *hints = &editor->game->editor;
    qn_ui_begin_dialog(ui, "Editor keys", qn_minf(HELP_WIDTH, qn_ui_screen(ui).w));
    qn_ui_heading(ui, "Tools");
    list_commands(ui, qn_editor_tools, QN_TOOL_COUNT);
    for (int32_t i = 0; i < hints->tool_count; i++) {
        qn_ui_shortcut(ui, hints->tools[i].label,
                       (char[]){(char)toupper(hints->tools[i].key), '\0'});
    }
    qn_ui_heading(ui, "Camera and time");
    list_camera(editor);
    qn_ui_heading(ui, "Commands");
    list_commands(ui, qn_editor_commands, QN_DO_COUNT);
    qn_ui_columns(ui, 1);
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
    qn_editor_ask(editor, QN_ASK_NOTHING);
}

static void ask_about_unsaved(qn_editor *editor) {
    answer given = ask(editor->host.ui, "Save your changes?",
                       "The level has changes that are not in a file.", "Save", "Cancel");
    if (given == YES) {
        qn_editor_save(editor);
    } else if (given == DISCARD) {
        qn_editor_do_sequel(editor);
    } else if (given == NEITHER) {
        cancel(editor);
    }
}

static void offer_recovery(qn_editor *editor) {
    answer given = ask(editor->host.ui, "Recover unsaved work?",
                       "This game was closed with changes to a level that were never saved.",
                       "Recover", "Not now");
    if (given == YES) {
        qn_editor_recover(editor);
        return;
    }
    if (given == DISCARD) {
        qn_autosave_remove(editor->offered.text);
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
    } else if (given == QN_FILE_CHOSEN) {
        cancel(editor);
        qn_editor_open_file(editor, path.text);
    } else if (given != QN_FILE_CHOOSING) {
        cancel(editor);
    }
}

void qn_editor_draw_dialog(qn_editor *editor) {
    static void (*const DRAW[])(qn_editor *) = {
        [QN_ASK_HELP] = draw_help,         [QN_ASK_UNSAVED] = ask_about_unsaved,
        [QN_ASK_RECOVER] = offer_recovery, [QN_ASK_OPEN] = choose_file,
        [QN_ASK_SAVE] = choose_file,
    };
    if (editor->question != QN_ASK_NOTHING) {
        DRAW[editor->question](editor);
    }
}
