/* The inside of the editor. The document, the tools and the view each own their data and cannot
 * reach the editor; its input, commands and panels work on all three. */
#ifndef QUOIN_EDITOR_PARTS_H
#define QUOIN_EDITOR_PARTS_H

#include "editor/document.h"
#include "editor/editor.h"
#include "editor/form.h"
#include "editor/kinds.h"
#include "editor/palette.h"
#include "editor/tools.h"
#include "editor/viewport.h"
#include "editor/world_view.h"
#include "stage/wording.h"
#include "world/field_values.h"

/* The docked panels, in points. */
enum {
    QN_TOOLBAR_HEIGHT = 46,
    QN_STATUS_HEIGHT = 26,
    QN_PALETTE_WIDTH = 184,
    QN_INSPECTOR_WIDTH = 268,
};

/* What the held mouse button has hold of. */
typedef enum { QN_GRIP_NONE, QN_GRIP_PAN, QN_GRIP_ORBIT, QN_GRIP_TOOL } qn_grip;

/* The user's mouse and keys. */
typedef struct {
    qn_vec2 pointer; /* In pixels. */
    qn_grip grip;
    qn_control button;
    qn_grid gripped; /* What the cursor picks until the release, so a stroke cannot climb itself. */
    uint32_t travel_keys;                                /* A bit for each one held. */
    bool drew_dialog, pointer_on_widget, keys_on_widget; /* In the last frame. */
    QN_ARRAY(qn_event) held_back; /* Until a field has had a frame to take what was typed. */
    bool wants_to_leave;          /* Likewise. */
} qn_hands;

typedef enum { QN_TAB_SELECTION, QN_TAB_LEVEL, QN_TAB_LOOK, QN_TAB_LIVE } qn_inspector_tab;

/* What the inspector's Level page holds until its buttons are pressed. */
typedef struct {
    qn_level recipe;  /* The generator's seed, number and settings, */
    uint32_t edition; /* and the level that they were taken from. */
    qn_cell size, new_size;
    bool resizes_at_start;
} qn_level_page;

typedef struct {
    int32_t tab;
    uint32_t selectings; /* The tools', when it last turned to the Selection page. */
    qn_level_page level_page;
    qn_form_memory forms;
    qn_string follows; /* A door to go through, once the page is drawn. */
} qn_inspector;

/* On a small touch screen there is room for one panel at a time. */
typedef enum {
    QN_DRAWER_NONE,
    QN_DRAWER_COMMANDS,
    QN_DRAWER_PALETTE,
    QN_DRAWER_INSPECTOR
} qn_drawer;

struct qn_editor {
    const qn_stage *stage;
    qn_ui *ui;
    qn_notifier notifier;
    bool open, shows_help;
    bool frozen;   /* The game's time stands still while it is open, */
    int32_t steps; /* but for this many ticks. */

    qn_document document;
    uint32_t openings; /* The document's, when the view and tools last started over. */
    qn_tools tools;
    qn_viewport view;
    qn_world_view world;
    int32_t room; /* The number of the level that the tools and the view are on. */

    qn_hands hands;
    qn_palette palette;
    qn_inspector inspector;
    qn_drawer drawer;
    qn_prover prover;
};

static inline const qn_level *qn_editor_level(const qn_editor *editor) {
    return qn_sim_level(editor->stage->sim);
}

/* ---- editor.c ---- */

/* Has the view and the tools start over, as for a new level. */
void qn_editor_level_replaced(qn_editor *editor);

/* ---- mouse.c ---- */

/* Returns whether the event was the mouse's. */
bool qn_editor_read_mouse(qn_editor *editor, const qn_event *event);
/* What the cursor is over; nothing if that is a panel. */
qn_pick qn_editor_hover(qn_editor *editor);
void qn_editor_end_drag(qn_editor *editor);

/* ---- commands.c and keys.c ---- */

typedef enum {
    QN_DO_NEW,
    QN_DO_OPEN,
    QN_DO_SAVE,
    QN_DO_SAVE_AS,
    QN_DO_EXPORT,
    QN_DO_UNDO,
    QN_DO_REDO,
    QN_DO_CUT,
    QN_DO_COPY,
    QN_DO_PASTE,
    QN_DO_DELETE,
    QN_DO_FILL,
    QN_DO_TURN,
    QN_DO_TURN_BACK,
    QN_DO_FLIP_X,
    QN_DO_FLIP_Y,
    QN_DO_SELECT_ALL,
    QN_DO_DESELECT,
    QN_DO_FRAME,
    QN_DO_FOLLOW,
    QN_DO_WORLD,
    QN_DO_LAYER_UP,
    QN_DO_LAYER_DOWN,
    QN_DO_NEXT_LAYER,
    QN_DO_GRID,
    QN_DO_GHOST,
    QN_DO_RESTART,
    QN_DO_FREEZE,
    QN_DO_STEP,
    QN_DO_HELP,
    QN_DO_PLAY,
    QN_DO_COUNT,
} qn_command_id;

typedef struct {
    const char *label;
    qn_ui_icon icon;
    char letter;        /* By the keyboard's layout, */
    qn_control control; /* or else by position. */
    bool ctrl, shift;
    void (*run)(qn_editor *editor);
    bool (*can_run)(const qn_editor *editor); /* Default always. */
    const char *advice;                       /* For a tool: how it is used. */
    bool repeats;                             /* While its key is held. */
} qn_command;

extern const qn_command qn_editor_commands[QN_DO_COUNT];
extern const qn_command qn_editor_tools[QN_TOOL_COUNT];

bool qn_command_can_run(const qn_editor *editor, const qn_command *command);
/* Its keys as the help sheet and tooltips show them. */
qn_field_text qn_command_keys(const qn_command *command);
/* Returns whether the key was the editor's. */
bool qn_editor_read_key(qn_editor *editor, const qn_event *event);
/* Whether a key is one of the editor's that a field has no use for. */
bool qn_editor_key_ends_typing(const qn_event *event);
/* Which way the held keys move the camera, right and down. */
qn_vec2 qn_editor_travel(const qn_editor *editor);

/* ---- Panels ---- */

void qn_editor_draw_toolbar(qn_editor *editor);
void qn_editor_draw_status(qn_editor *editor, qn_canvas *canvas);
void qn_editor_draw_palette(qn_editor *editor);
void qn_editor_draw_view_bar(qn_editor *editor);
/* The same choices, as rows of the panel that has been begun. */
void qn_editor_draw_view_rows(qn_editor *editor);
/* What the solver says. */
void qn_editor_draw_badge(qn_editor *editor);
void qn_command_button(qn_editor *editor, qn_command_id id, bool selected);
void qn_editor_draw_inspector(qn_editor *editor);
void qn_editor_draw_level_tab(qn_editor *editor);
void qn_editor_draw_placement(qn_editor *editor, qn_placement *placed);
/* A line of buttons that turn and flip the selection, or else the brush. */
void qn_editor_draw_turns(qn_editor *editor);
/* The list of a level's layers, in a panel of its own. Returns its height, or 0 with one layer. */
float qn_editor_draw_layers(qn_editor *editor);
void qn_editor_draw_live_page(qn_editor *editor);
void qn_editor_draw_help(qn_editor *editor);
void qn_command_wide_button(qn_editor *editor, qn_command_id id, const char *label);

/* ---- drawers.c ---- */

/* Whether a finger works it, in a window too narrow for all its panels. */
bool qn_editor_uses_drawers(const qn_editor *editor);
/* The widths, in points, that the open drawer takes on the left and on the right. */
qn_vec2 qn_editor_drawer_widths(const qn_editor *editor);
/* In place of the toolbar, the palette and the inspector. */
void qn_editor_draw_drawers(qn_editor *editor);

/* ---- inspector.c ---- */

qn_form qn_editor_form(qn_editor *editor, uint64_t owner);
/* Ends the step of undo if the form did, and notes a door that it asks to follow. */
void qn_editor_end_form(qn_editor *editor, const qn_form *form);
/* After a widget that works on the session's draft: applies a change, and ends the step of undo
 * when the widget does. */
void qn_editor_track_widget(qn_editor *editor, bool changed);
/* Widgets for the level's settings of one group, under a heading. Returns how many there are. */
int32_t qn_editor_setting_group(qn_editor *editor, qn_setting_group group, const char *heading);

#endif
