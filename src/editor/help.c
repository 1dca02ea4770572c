/* The sheet that lists the keys. */
#include "editor/parts.h"
#include "ui/tool_widgets.h"

#include <ctype.h>

enum { HELP_WIDTH = 976, HELP_GAP = 16, HELP_COLUMNS = 4 };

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
    static const float WIDTHS[2 * HELP_COLUMNS - 1] = {0, HELP_GAP, 0, HELP_GAP, 0, HELP_GAP, 0};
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
}

void qn_editor_draw_help(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    const qn_editor_hints *hints = &editor->stage->game->editor;
    qn_ui_begin_dialog(ui, "Editor keys", qn_minf(HELP_WIDTH, qn_ui_screen(ui).w));
    sheet keys = {ui};
    begin_section(&keys, "Tools");
    list_commands(&keys, qn_editor_tools, QN_TOOL_COUNT);
    for (int32_t i = 0; i < hints->tool_count; i++) {
        list(&keys, hints->tools[i].label, (char[]){(char)toupper(hints->tools[i].key), '\0'});
    }
    begin_section(&keys, "Camera");
    list_camera(&keys, qn_viewport_is_3d(&editor->view));
    begin_section(&keys, "Commands");
    list_commands(&keys, qn_editor_commands, QN_DO_COUNT);
    qn_ui_columns(ui, 1);
    qn_ui_space(ui, HELP_GAP / 2.0F);
    bool done = qn_ui_styled_button(ui, "Close", &(qn_button_style){.look = QN_BUTTON_PRIMARY});
    if (qn_ui_end_dialog(ui) || done) {
        editor->shows_help = false;
    }
}
