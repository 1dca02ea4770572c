/* The questions about files. The first answer of each, which Enter gives, loses nothing. */
#include "editor/document.h"
#include "ui/tool_widgets.h"

enum { QUESTION_WIDTH = 420, QUESTION_GAP = 4 };

typedef enum { NO_ANSWER, KEEP, LOSE, NEITHER } answer;

typedef struct {
    const char *title, *text;
    const char *keep, *lose, *neither;
} wording;

static answer ask(qn_ui *ui, wording words) {
    answer given = NO_ANSWER;
    qn_ui_begin_dialog(ui, words.title, QUESTION_WIDTH);
    qn_ui_label(ui, "%s", words.text);
    qn_ui_space(ui, QUESTION_GAP);
    qn_ui_columns(ui, 3);
    if (qn_ui_styled_button(ui, words.keep, &(qn_button_style){.look = QN_BUTTON_PRIMARY})) {
        given = KEEP;
    }
    if (qn_ui_styled_button(ui, words.lose, &(qn_button_style){.look = QN_BUTTON_DANGER})) {
        given = LOSE;
    }
    if (qn_ui_button(ui, words.neither)) {
        given = NEITHER;
    }
    return qn_ui_end_dialog(ui) ? NEITHER : given;
}

/* Adds a room's name, or else its file's, to a list of them. */
static void add_name(qn_omissions *names, const char *room, const char *path) {
    const char *file = path[0] ? qn_path_name(path) : "a level that has no file yet";
    qn_omit(names, "%s", room[0] ? room : file);
}

static answer ask_about_unsaved(qn_document *document) {
    const qn_session *session = document->stage->session;
    const bool are_several = qn_rooms_unsaved(session) > 1;
    qn_omissions names = {""};
    for (int32_t i = 0; i < qn_session_room_count(session); i++) {
        if (qn_session_room_unsaved(session, i)) {
            const bool is_named = are_several || i != qn_session_present_room(session) ||
                                  !qn_session_room_file(session, i)[0];
            add_name(&names, is_named ? qn_room_title(session, i).text : "",
                     qn_room_file(session, i));
        }
    }
    const qn_path text = qn_path_format("There are unsaved changes to %s.", names.text);
    const answer given =
        ask(document->ui, (wording){"Save your changes?", text.text,
                                    are_several ? "Save all" : "Save", "Discard", "Cancel"});
    if (given == KEEP) {
        qn_document_save(document);
    } else if (given == LOSE) {
        qn_document_do_sequel(document);
    }
    return given;
}

static answer ask_about_changed_file(qn_document *document) {
    const qn_path text =
        qn_path_format("Something else has saved %s since it was opened here. Replacing it loses "
                       "those changes.",
                       qn_path_name(document->writing.path.text));
    const answer given = ask(
        document->ui, (wording){"The file has changed", text.text, "Save as", "Replace", "Cancel"});
    if (given == KEEP) {
        qn_document_save_as(document);
    } else if (given == LOSE) {
        qn_document_save_over_changes(document);
    }
    return given;
}

static answer offer_recovery(qn_document *document) {
    qn_omissions names = {""};
    for (int32_t i = 0; i < document->recoverable.count; i++) {
        const qn_left_copy *copy = &document->recoverable.items[i];
        add_name(&names, copy->room.text, copy->origin.text);
    }
    const qn_path text =
        qn_path_format("This game was closed with unsaved changes to %s.", names.text);
    const answer given = ask(document->ui, (wording){"Recover unsaved work?", text.text, "Recover",
                                                     "Discard", "Not now"});
    if (given == KEEP) {
        qn_document_recover(document);
    } else if (given == LOSE) {
        qn_document_discard_copies(document);
    }
    return given;
}

static answer choose_file(qn_document *document) {
    qn_path path;
    const qn_file_answer given = qn_ui_file_chooser(document->ui, &path);
    if (given != QN_FILE_CHOSEN) {
        return given == QN_FILE_CHOOSING ? NO_ANSWER : NEITHER;
    }
    if (document->question == QN_QUESTION_WHERE) {
        qn_document_write_chosen(document, path.text);
    } else {
        qn_document_cancel(document);
        qn_document_open_file(document, path.text, false);
    }
    return KEEP;
}

static const struct {
    const char *name;
    answer (*draw)(qn_document *document);
} QUESTIONS[] = {
    [QN_QUESTION_PREVIEW] = {"preview"},
    [QN_QUESTION_UNSAVED] = {"unsaved", ask_about_unsaved},
    [QN_QUESTION_RECOVER] = {"recover", offer_recovery},
    [QN_QUESTION_OPEN] = {"choose_file", choose_file},
    [QN_QUESTION_WHERE] = {"choose_file", choose_file},
    [QN_QUESTION_CHANGED] = {"file_changed", ask_about_changed_file},
};

const char *qn_question_name(qn_question question) {
    return QUESTIONS[question].name;
}

void qn_document_draw_dialog(qn_document *document, qn_canvas *canvas) {
    bool dismissed = false;
    if (document->question == QN_QUESTION_PREVIEW) {
        dismissed = qn_viewer_draw(&document->viewer, document->ui, canvas);
    } else {
        qn_viewer_close(&document->viewer);
        dismissed = document->question != QN_QUESTION_NONE &&
                    QUESTIONS[document->question].draw(document) == NEITHER;
    }
    if (dismissed) {
        qn_document_cancel(document);
    }
}
