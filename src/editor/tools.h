/* The tools: what is in hand, what is selected, and the changes that they make to the level. They
 * are told what the cursor is over, and know nothing of cameras, panels or files. */
#ifndef QUOIN_EDITOR_TOOLS_H
#define QUOIN_EDITOR_TOOLS_H

#include "editor/notifier.h"
#include "editor/pick.h"
#include "editor/selection.h"
#include "sim/parts.h"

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

typedef struct {
    qn_tile tile;       /* What the tools paint, */
    qn_grid stamp;      /* or all of these if it has a size, */
    bool paints_entity; /* unless it is */
    qn_placement model; /* an entity like this. */
    int32_t height;     /* In layers. */
} qn_brush;

typedef enum {
    QN_DRAG_NONE,
    QN_DRAG_PAINT,
    QN_DRAG_ERASE,
    QN_DRAG_LINE,
    QN_DRAG_RECTANGLE,
    QN_DRAG_PICK,
    QN_DRAG_SELECT,
    QN_DRAG_MOVE_CELLS,
    QN_DRAG_MOVE_ENTITY,
} qn_drag_kind;

typedef struct {
    qn_drag_kind kind;
    bool replaces; /* In 3D it works on the blocks pointed at rather than beside them. */
    qn_cell first, last;
    qn_pick pick; /* These three are as they were at the press. */
    qn_level level;
    qn_selection selection;
} qn_drag;

/* A field that waits for an entity to be clicked. */
typedef struct {
    uint64_t asker;    /* Zero if none does. */
    bool wants_living; /* It takes a handle, rather than a placement's id. */
    bool shown;        /* Its widget was drawn in the last frame. */
    bool answered;
    uint32_t target;
} qn_link_request;

/* The number that the inspector was asked to show over time, where there is a timeline. */
typedef struct {
    bool is_offered, is_choosing;
    bool is_new; /* The timeline has yet to take it. */
    qn_part part;
    qn_string path, owner;
} qn_graph_request;

typedef struct {
    qn_session *session;
    qn_notifier notifier;
    qn_tool tool;
    qn_brush brush;
    bool shift; /* Held now. */
    qn_drag drag;
    qn_link_request link;
    qn_graph_request graph;

    int32_t layer;           /* The one that is worked on. */
    uint32_t hidden_layers;  /* A bit for each. */
    bool selects_all_layers; /* A selection takes in all that are not hidden. */

    qn_selection selection;
    uint32_t chosen;     /* The id of the selected placement, or 0. */
    qn_handle living;    /* Or a selected entity that stands at no placement. */
    uint32_t selectings; /* How many times something has been selected. */
    qn_level clipboard;
    qn_selection clipboard_cells;
    uint32_t clipboard_layers;
    bool pasting;
} qn_tools;

static inline const qn_level *qn_tools_level(const qn_tools *tools) {
    return qn_sim_level(qn_session_sim(tools->session));
}

/* A game with one kind of cell, such as a board, has only entities to edit. */
static inline bool qn_game_paints_cells(const qn_game *game) {
    return game->tables.cell_count > 1;
}

/* ---- tools.c ---- */

void qn_tools_init(qn_tools *tools, qn_session *session, qn_notifier notifier);
void qn_tools_free(qn_tools *tools);
void qn_tools_take(qn_tools *tools, qn_tool tool);
/* Both go to the kind's own layer, unless that is also the layer of the kind held before. */
void qn_tools_hold_tile(qn_tools *tools, qn_tile tile);
void qn_tools_hold_stamp(qn_tools *tools, const qn_grid *from, qn_region region);
/* What the brush paints in a stroke that starts at `origin`. */
qn_ink qn_tools_ink(const qn_tools *tools, qn_cell origin);
void qn_tools_choose_layer(qn_tools *tools, int32_t layer);
/* The layers that a selection takes in, as bits. */
uint32_t qn_tools_selected_layers(const qn_tools *tools);
/* Turns what is being pasted, or the selected cells or entity, or else the brush. */
void qn_tools_turn(qn_tools *tools, int32_t turn);
void qn_tools_hold_entity(qn_tools *tools, const qn_placement *model);
/* The chosen layer of the session's draft. */
qn_grid *qn_tools_draft_layer(const qn_tools *tools);
/* Applies the session's draft as a whole step of undo. */
void qn_tools_commit(qn_tools *tools);

/* The selected placement in `level`, or NULL. */
qn_placement *qn_tools_chosen(const qn_tools *tools, const qn_level *level);
/* The selected entity, or the one that came from the selected placement; or NULL. */
const qn_entity *qn_tools_living(const qn_tools *tools);
/* Selects a placement in place of any cells. Zero selects nothing. */
void qn_tools_choose(qn_tools *tools, uint32_t placement);
void qn_tools_deselect(qn_tools *tools);
void qn_tools_select_all(qn_tools *tools);
/* These work on what is selected. */
void qn_tools_copy(qn_tools *tools);
void qn_tools_delete(qn_tools *tools);
void qn_tools_fill(qn_tools *tools);
void qn_tools_apply(qn_tools *tools, const qn_cell_tool *tool);
/* Takes the clipboard in hand, to be put down by a click. */
void qn_tools_start_pasting(qn_tools *tools);
/* Puts it down, moved by `offset`. */
void qn_tools_paste(qn_tools *tools, qn_cell offset);

/* ---- drag.c ---- */

/* Whether a tool puts cells on a block's face, where the others work on the block. */
bool qn_tool_builds(qn_tool tool);
/* The cell that the tool in hand would work on. */
qn_cell qn_tools_target(const qn_tools *tools, const qn_pick *pick);
/* The cells that it would change there: more than one for a tall brush or a stamp. */
qn_region qn_tools_brush_region(const qn_tools *tools, qn_cell cell);
bool qn_tools_have_height(const qn_tools *tools);
/* Where the clipboard would land, from where it was copied. */
qn_cell qn_tools_paste_offset(const qn_tools *tools, const qn_pick *pick);
/* Returns false if the tool has nothing to take hold of there. */
bool qn_tools_press(qn_tools *tools, const qn_pick *pick);
void qn_tools_drag(qn_tools *tools, const qn_pick *pick);
void qn_tools_release(qn_tools *tools);

#endif
