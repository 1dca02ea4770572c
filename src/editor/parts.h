/* The inside of the editor, and what its files call in each other. */
#ifndef QUOIN_EDITOR_PARTS_H
#define QUOIN_EDITOR_PARTS_H

#include "editor/autosave.h"
#include "editor/cutaway.h"
#include "editor/editor.h"
#include "editor/ghost.h"
#include "editor/pick.h"
#include "editor/selection.h"
#include "editor/viewer.h"
#include "stage/wording.h"

/* The docked panels, in points. */
enum {
    QN_TOOLBAR_HEIGHT = 46,
    QN_STATUS_HEIGHT = 26,
    QN_PALETTE_WIDTH = 184,
    QN_INSPECTOR_WIDTH = 268,
    QN_FLAT_VIEW_SIZE = 88
};

enum { QN_EDITOR_ACCENT = 0xffc247, QN_EDITOR_SELECTED = 0x53b7ff };

typedef enum {
    QN_TOOL_POINTER,
    QN_TOOL_PAINT,
    QN_TOOL_ERASE,
    QN_TOOL_LINE,
    QN_TOOL_RECTANGLE,
    QN_TOOL_FILL,
    QN_TOOL_PICK,
    QN_TOOL_SELECT,
    QN_TOOL_COUNT,
} qn_tool;

/* What the held mouse button is doing. */
typedef enum {
    QN_DRAG_NONE,
    QN_DRAG_PAN,
    QN_DRAG_ORBIT,
    QN_DRAG_PAINT,
    QN_DRAG_ERASE,
    QN_DRAG_LINE,
    QN_DRAG_RECTANGLE,
    QN_DRAG_SELECT,
    QN_DRAG_MOVE_CELLS,
    QN_DRAG_MOVE_ENTITY,
} qn_drag_kind;

typedef struct {
    qn_drag_kind kind;
    qn_control button;
    bool replaces; /* In 3D it works on the blocks pointed at rather than beside them. */
    qn_cell first, last;
    qn_level level; /* As it was at the press. */
    qn_grid shown;  /* What the cursor picks until the release, so a stroke cannot climb itself. */
    qn_selection selection; /* As it was at the press. */
} qn_drag;

typedef enum {
    QN_ASK_NOTHING,
    QN_ASK_HELP,
    QN_ASK_PREVIEW,
    QN_ASK_UNSAVED,
    QN_ASK_RECOVER,
    QN_ASK_OPEN,
    QN_ASK_EXPORT,
    QN_ASK_SAVE
} qn_question;

/* What waits until unsaved work is dealt with. */
typedef enum {
    QN_THEN_NOTHING,
    QN_THEN_LEAVE,
    QN_THEN_CHOOSE,
    QN_THEN_OPEN,
    QN_THEN_BLANK
} qn_sequel;

typedef enum { QN_TAB_SELECTION, QN_TAB_LEVEL, QN_TAB_LOOK } qn_inspector_tab;

/* A level file as it was when the game read it, at its start. */
typedef struct {
    qn_path path;
    qn_file_info info;
} qn_first_reading;

struct qn_editor {
    qn_editor_desc host;
    const qn_game *game;
    qn_session *session;
    const qn_sim *sim;
    bool open;
    double seconds; /* When the last frame was drawn. */

    /* The view. */
    qn_eye eye;
    bool eye_placed, follows_game;
    qn_rect area;          /* Between the panels, in pixels. */
    float scale;           /* Pixels per point. */
    int32_t hidden_layers; /* From the top down. */
    qn_slice level_slice, play_slice;
    qn_stand_in stand_in, ghost_stand_in;
    qn_texture *flat_views[QN_FROM_TOP];
    bool hides_grid, shows_true_light;
    uint32_t travel_keys; /* A bit for each one held. */

    /* The tools. */
    qn_tool tool;
    qn_tile tile;         /* What they paint, */
    bool paints_entity;   /* unless it is */
    qn_placement model;   /* an entity like this. */
    int32_t brush_height; /* In layers. */
    qn_vec2 pointer;      /* In pixels. */
    bool shift, pointer_on_widget;
    qn_drag drag;
    qn_selection selection;
    uint32_t chosen; /* The id of the selected placement, or 0. */
    qn_level clipboard;
    qn_selection clipboard_cells;
    bool pasting;

    /* The panels. */
    int32_t tab;
    qn_cell new_size;
    bool resizes_at_start;
    qn_level recipe;        /* The seed, number and settings in the generator's panel. */
    uint32_t panel_edition; /* Of the level that those two were taken from. */
    qn_cell panel_size;
    qn_question question;
    bool drew_dialog, keys_on_widget; /* In the last frame. */
    bool was_frozen;                  /* Before a question stopped the game. */

    /* Files. */
    QN_ARRAY(qn_first_reading) readings;
    qn_path watched;
    qn_file_info watched_info;
    qn_autosave autosave;
    qn_path recoverable;        /* The autosave that is being offered, */
    qn_path recoverable_origin; /* and the file that its level belongs in. */
    qn_brought_file brought;    /* The level that QN_THEN_OPEN opens. */
    qn_viewer viewer;
    qn_sequel sequel;
    bool leaving, discards;

    qn_prover prover;
    qn_ghost ghost;
};

static inline const qn_level *qn_editor_level(const qn_editor *editor) {
    return qn_sim_level(editor->sim);
}

static inline const char *qn_editor_path(const qn_editor *editor) {
    return qn_session_file(editor->session);
}

static inline bool qn_editor_is_3d(const qn_editor *editor) {
    return editor->game->tables.cell_pixels == 0;
}

/* A game with one kind of cell, such as a board, has only entities to edit. */
static inline bool qn_editor_paints_cells(const qn_editor *editor) {
    return editor->game->tables.cell_count > 1;
}

static inline int32_t qn_editor_layers(const qn_editor *editor) {
    return qn_max(qn_editor_level(editor)->grid.size.z - editor->hidden_layers, 1);
}

/* ---- editor.c ---- */

void qn_editor_tell(const qn_editor *editor, const char *format, ...) QN_PRINTF(2, 3);
void qn_editor_complain(const qn_editor *editor, const qn_error *err);
/* Says what was left out of the level, if it was imported. */
void qn_editor_tell_omissions(const qn_editor *editor);
/* Applies the session's draft as a whole step of undo. */
void qn_editor_commit(qn_editor *editor);
/* Has the camera find its place again, as for a new level. */
void qn_editor_level_replaced(qn_editor *editor);
/* Keeps the solver on the present level. Returns whether its badge changed. */
bool qn_editor_update_proof(qn_editor *editor);
/* The selected placement in `level`, or NULL. */
qn_placement *qn_editor_chosen(const qn_editor *editor, const qn_level *level);

/* ---- mouse.c and tools.c ---- */

/* Returns whether the event was the mouse's. */
bool qn_editor_read_mouse(qn_editor *editor, const qn_event *event);
/* What the cursor is over; nothing if that is a panel. */
qn_pick qn_editor_hover(qn_editor *editor);
/* Whether a tool puts cells on a block's face, where the others work on the block. */
bool qn_tool_builds(qn_tool tool);
/* The cell that the tool in hand would work on. */
qn_cell qn_tool_target(const qn_editor *editor, const qn_pick *pick);
/* The cells that it would change there: more than one for a tall brush. */
qn_region qn_brush_region(const qn_editor *editor, qn_cell cell);
bool qn_brush_has_height(const qn_editor *editor);
/* Where the clipboard would land, from where it was copied. */
qn_cell qn_paste_offset(const qn_editor *editor, const qn_pick *pick);
void qn_tool_press(qn_editor *editor, const qn_pick *pick);
void qn_tool_drag(qn_editor *editor, const qn_pick *pick);
void qn_editor_end_drag(qn_editor *editor);
void qn_editor_hold_tile(qn_editor *editor, qn_tile tile);
void qn_editor_hold_entity(qn_editor *editor, const qn_placement *model);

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
    QN_DO_SELECT_ALL,
    QN_DO_DESELECT,
    QN_DO_FRAME,
    QN_DO_FOLLOW,
    QN_DO_LAYER_UP,
    QN_DO_LAYER_DOWN,
    QN_DO_GRID,
    QN_DO_GHOST,
    QN_DO_RESTART,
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
} qn_command;

extern const qn_command qn_editor_commands[QN_DO_COUNT];
extern const qn_command qn_editor_tools[QN_TOOL_COUNT];

bool qn_command_can_run(const qn_editor *editor, const qn_command *command);
/* Its keys as the help sheet and tooltips show them. */
qn_field_text qn_command_keys(const qn_command *command);
void qn_editor_take_tool(qn_editor *editor, qn_tool tool);
void qn_editor_apply_cell_tool(qn_editor *editor, const qn_cell_tool *tool);
/* Returns whether the key was the editor's. */
bool qn_editor_read_key(qn_editor *editor, const qn_event *event);
/* Which way the held keys move the camera, right and down. */
qn_vec2 qn_editor_travel(const qn_editor *editor);

/* ---- files.c ---- */

void qn_editor_ask(qn_editor *editor, qn_question question);
/* Does `sequel` now, or after asking what to do with unsaved work. */
void qn_editor_after_saving(qn_editor *editor, qn_sequel sequel);
void qn_editor_do_sequel(qn_editor *editor);
void qn_editor_choose_file(qn_editor *editor, qn_question question);
/* Saves to the level's file, or asks for one. */
void qn_editor_save(qn_editor *editor);
void qn_editor_export_to(qn_editor *editor, const char *path);
void qn_editor_save_to(qn_editor *editor, const char *path);
/* Shows art at once, and opens a level once unsaved work is dealt with, if `ask_first`. */
void qn_editor_open_file(qn_editor *editor, const char *path, bool ask_first);
/* Starts `level` afresh in place of the present one, with which it shares a file. */
void qn_editor_start_level(qn_editor *editor, const qn_level *level, bool saved);
void qn_editor_recover(qn_editor *editor);

/* ---- watch.c ---- */

/* Makes `path` the level's file, as it now is on disk. */
void qn_editor_adopt(qn_editor *editor, const char *path);
void qn_editor_note_readings(qn_editor *editor);
/* Loads the level again if its file has changed. Returns whether it had. */
bool qn_editor_watch_file(qn_editor *editor);

/* ---- pins.c ---- */

void qn_editor_draw_pins(const qn_editor *editor, qn_canvas *canvas);
/* The id of the placement whose pin is at `pixel`, or 0. */
uint32_t qn_editor_pin_at(const qn_editor *editor, qn_vec2 pixel);

/* ---- Drawing ---- */

/* `scene` is the one that the game drew its world in, if it is a 3D game. */
void qn_editor_draw_marks(qn_editor *editor, qn_canvas *canvas, qn_scene *scene);
/* A kind's picture, which is empty if it has none. */
qn_sprite qn_editor_icon(const qn_editor *editor, qn_icon icon);
/* What stands for a kind that has no picture: QN_ICON_LIGHT if it is taken for a light. */
qn_ui_icon qn_kind_symbol(const qn_entity_kind *kind);
void qn_editor_draw_toolbar(qn_editor *editor);
void qn_editor_draw_status(qn_editor *editor, qn_canvas *canvas);
void qn_editor_draw_palette(qn_editor *editor);
void qn_editor_draw_view_bar(qn_editor *editor);
void qn_editor_draw_inspector(qn_editor *editor);
void qn_editor_draw_level_tab(qn_editor *editor);
void qn_editor_draw_dialog(qn_editor *editor, qn_canvas *canvas);
void qn_command_wide_button(qn_editor *editor, qn_command_id id, const char *label);

/* ---- field_widgets.c ---- */

/* The widget that suits a field of any type but text. Returns whether it changed the value. */
bool qn_field_widget(qn_ui *ui, const qn_field *field, double *value);
/* The same for one of `settings`, of any type. */
bool qn_setting_widget(qn_ui *ui, qn_settings *settings, int32_t index);
/* After a widget that works on the session's draft: applies a change, and ends the step of undo
 * when the widget does. */
void qn_editor_track_widget(qn_editor *editor, bool changed);
/* Widgets for the level's settings of one group, under a heading. Returns how many there are. */
int32_t qn_editor_setting_group(qn_editor *editor, qn_setting_group group, const char *heading);

#endif
