/* The file chooser. */
#include "core/files.h"
#include "ui/host.h"
#include "ui/tool_widgets.h"
#include "ui/ui.h"

#include <stdio.h>
#include <string.h>

enum { LIST_ROWS = 11, FEWEST_ROWS = 3, OTHER_ROWS = 8 };

typedef struct ui_chooser {
    bool open, saving;
    bool focuses_name; /* In the next frame. */
    qn_path title, extension;
    qn_path folder, folder_typed, name;
    qn_path to_replace; /* Set while the user is being asked about it. */
    qn_error problem;

    qn_folder_listing listing;
    QN_ARRAY(const char *) names; /* Into the listing: folders, then files. */
    QN_ARRAY(qn_ui_icon) icons;
    int32_t selected;
    int32_t visits; /* Gives each folder's list its own scrolling. */
} chooser;

void qn_ui_free_chooser(qn_ui *ui) {
    if (ui->chooser != NULL) {
        qn_folder_listing_free(&ui->chooser->listing);
        qn_free(ui->chooser->names.items);
        qn_free(ui->chooser->icons.items);
        qn_free(ui->chooser);
    }
}

static void list_entries(chooser *files, bool folders) {
    for (int32_t i = 0; i < files->listing.count; i++) {
        const char *name = files->listing.names[i];
        bool wanted = folders || qn_path_has_extension(name, files->extension.text);
        if (name[0] != '.' && wanted &&
            qn_file_stat(qn_path_join(files->folder.text, name).text).is_folder == folders) {
            *QN_PUSH(files->names) = name;
            *QN_PUSH(files->icons) = folders ? QN_ICON_FOLDER : QN_ICON_FILE;
        }
    }
}

/* A folder that cannot be read is reported, and the one before stays. */
static void enter_folder(chooser *files, qn_path folder) {
    qn_folder_listing listing = {0};
    files->problem.message[0] = '\0';
    if (qn_folder_list(folder.text, &listing, &files->problem)) {
        qn_folder_listing_free(&files->listing);
        files->listing = listing;
        files->folder = folder;
        files->names.count = 0;
        files->icons.count = 0;
        files->selected = -1;
        files->visits++;
        list_entries(files, true);
        list_entries(files, false);
    }
    files->folder_typed = files->folder;
}

void qn_ui_ask_for_file(qn_ui *ui, const qn_file_request *request) {
    if (ui->chooser == NULL) {
        ui->chooser = QN_NEW(chooser);
    }
    chooser *files = ui->chooser;
    const char *usual_title = request->saving ? "Save as" : "Open";
    files->open = true;
    files->focuses_name = true;
    files->saving = request->saving;
    files->title = qn_path_format("%s", request->title != NULL ? request->title : usual_title);
    files->extension = qn_path_format("%s", request->extension != NULL ? request->extension : "");
    files->to_replace.text[0] = '\0';

    const char *start = request->start != NULL && request->start[0] != '\0' ? request->start : ".";
    bool is_folder = qn_file_stat(start).is_folder;
    files->name = qn_path_format("%s", is_folder ? "" : qn_path_name(start));
    qn_path folder = is_folder ? qn_path_format("%s", start) : qn_path_folder(start);
    enter_folder(files, qn_path_tidy(qn_file_stat(folder.text).is_folder ? folder.text : "."));
}

/* Acts on `name`: enters a folder, asks about replacing, reports a problem, or returns true. */
static bool try_name(chooser *files, const char *name, qn_path *path) {
    qn_path chosen = qn_path_join(files->folder.text, name);
    if (qn_file_stat(chosen.text).is_folder) {
        enter_folder(files, qn_path_tidy(chosen.text));
        return false;
    }
    if (!qn_path_has_extension(chosen.text, files->extension.text) &&
        (files->saving || !qn_file_stat(chosen.text).exists)) {
        chosen = qn_path_format("%s%.*s", chosen.text, (int)strcspn(files->extension.text, " "),
                                files->extension.text);
    }
    bool exists = qn_file_stat(chosen.text).exists;
    if (chosen.text[0] == '\0' || !qn_file_stat(qn_path_folder(chosen.text).text).is_folder) {
        return qn_fail(&files->problem, name, 0, "there is no such folder");
    }
    if (!files->saving && !exists) {
        return qn_fail(&files->problem, name, 0, "there is no such file");
    }
    if (files->saving && exists) {
        files->to_replace = chosen;
        return false;
    }
    *path = chosen;
    return true;
}

/* Cancel and a confirming button, on the right. */
static qn_file_answer answer_buttons(qn_ui *ui, const char *confirm, qn_button_look look,
                                     bool can_confirm) {
    const float widths[] = {0, 90, 90};
    qn_ui_space(ui, 0);
    qn_ui_row(ui, widths, QN_COUNT(widths));
    qn_ui_space(ui, 0);
    bool cancelled = qn_ui_button(ui, "Cancel");
    qn_ui_enable(ui, can_confirm);
    bool confirmed = qn_ui_styled_button(ui, confirm, &(qn_button_style){.look = look});
    cancelled |= qn_ui_end_dialog(ui);
    if (confirmed) {
        return QN_FILE_CHOSEN;
    }
    return cancelled ? QN_FILE_CANCELLED : QN_FILE_CHOOSING;
}

static qn_file_answer ask_to_replace(qn_ui *ui, chooser *files, qn_path *path) {
    qn_ui_begin_dialog(ui, "Replace the file?", 0);
    qn_ui_label(ui, "“%s” already exists. Replacing it cannot be undone.",
                qn_path_name(files->to_replace.text));
    qn_file_answer answer = answer_buttons(ui, "Replace", QN_BUTTON_DANGER, true);
    if (answer == QN_FILE_CHOSEN) {
        *path = files->to_replace;
        return answer;
    }
    if (answer == QN_FILE_CANCELLED) {
        files->to_replace.text[0] = '\0';
        files->focuses_name = true;
    }
    return QN_FILE_CHOOSING;
}

static void show_folder_bar(qn_ui *ui, chooser *files) {
    const float widths[] = {ui->theme.row_height + 4, 0};
    qn_ui_row(ui, widths, QN_COUNT(widths));
    if (qn_ui_styled_button(ui, "##up", &(qn_button_style){.icon = QN_ICON_UP})) {
        enter_folder(files, qn_path_folder(files->folder.text));
    }
    qn_ui_tooltip(ui, "Up one folder");
    qn_ui_field(ui, "##folder", files->folder_typed.text, sizeof files->folder_typed.text);
    if (qn_ui_committed(ui)) {
        enter_folder(files, qn_path_tidy(files->folder_typed.text));
    }
}

static bool has_folder_selected(const chooser *files) {
    return files->selected >= 0 && files->icons.items[files->selected] == QN_ICON_FOLDER;
}

/* Returns true if a file was chosen from the list. */
static bool show_entries(qn_ui *ui, chooser *files, qn_path *path) {
    int32_t room = qn_floor(qn_ui_screen(ui).h / ui->theme.row_height) - OTHER_ROWS;
    ui_options entries = {files->names.items, files->icons.items, files->names.count};
    ui_list_answer answer;
    qn_ui_push_id(ui, files->visits);
    qn_ui_list_of(ui, "entries", &files->selected, entries, qn_clamp(room, FEWEST_ROWS, LIST_ROWS),
                  &answer);
    qn_ui_pop_id(ui);
    if (entries.count == 0) {
        qn_ui_paint_text(ui, ui->last.rect, qn_ui_whole("No folders or files of this kind"),
                         QN_CENTRE, ui->theme.text_dim);
    }
    if (answer.picked && !has_folder_selected(files)) {
        files->name = qn_path_format("%s", entries.texts[files->selected]);
    }
    return answer.opened && try_name(files, entries.texts[files->selected], path);
}

static bool key_is_waiting(const qn_ui *ui, qn_ui_key key) {
    return ui->input.key_count > 0 && ui->input.keys[ui->input.key_count - 1].key == key;
}

static qn_file_answer browse(qn_ui *ui, chooser *files, qn_path *path) {
    const float width = 520;
    qn_ui_begin_dialog(ui, files->title.text, width);
    show_folder_bar(ui, files);
    bool chosen = show_entries(ui, files, path);

    /* In the name, accept and cancel answer the whole dialog. */
    bool typing = ui->editing.id == qn_ui_id_of(ui, "##name");
    bool accepted = typing && key_is_waiting(ui, QN_UI_KEY_ACCEPT);
    bool cancelled = typing && key_is_waiting(ui, QN_UI_KEY_CANCEL);
    const float widths[] = {3 * ui->theme.text_size, 0};
    qn_ui_row(ui, widths, QN_COUNT(widths));
    qn_ui_note(ui, "Name");
    if (files->focuses_name) {
        qn_ui_focus_next(ui);
        files->focuses_name = false;
    }
    if (qn_ui_field(ui, "##name", files->name.text, sizeof files->name.text)) {
        files->selected = -1;
    }
    if (files->problem.message[0] != '\0') {
        qn_color color = qn_color_mix(ui->theme.danger, ui->theme.text, 0.3F);
        qn_ui_text(ui, &(qn_text_style){.color = color}, "%s", files->problem.message);
    }

    bool enters = has_folder_selected(files);
    const char *name = enters ? files->names.items[files->selected] : files->name.text;
    bool named = name[0] != '\0';
    qn_file_answer answer =
        answer_buttons(ui, files->saving && !enters ? "Save" : "Open", QN_BUTTON_PRIMARY, named);
    if (!chosen && named && (accepted || answer == QN_FILE_CHOSEN)) {
        chosen = try_name(files, name, path);
        files->focuses_name = true;
    }
    if (chosen) {
        return QN_FILE_CHOSEN;
    }
    return cancelled || answer == QN_FILE_CANCELLED ? QN_FILE_CANCELLED : QN_FILE_CHOOSING;
}

bool qn_ui_is_choosing_file(const qn_ui *ui) {
    return ui->chooser != NULL && ui->chooser->open;
}

void qn_ui_close_file_chooser(qn_ui *ui) {
    if (ui->chooser != NULL) {
        ui->chooser->open = false;
    }
}

qn_file_answer qn_ui_file_chooser(qn_ui *ui, qn_path *path) {
    chooser *files = ui->chooser;
    if (!qn_ui_is_choosing_file(ui)) {
        return QN_FILE_CLOSED;
    }
    qn_file_answer answer = files->to_replace.text[0] != '\0' ? ask_to_replace(ui, files, path)
                                                              : browse(ui, files, path);
    files->open = answer == QN_FILE_CHOOSING;
    return answer;
}
