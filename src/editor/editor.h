/* The editor, as the app sees it. It works on any game from the game's tables. */
#ifndef QUOIN_EDITOR_EDITOR_H
#define QUOIN_EDITOR_EDITOR_H

#include "editor/brought.h"
#include "platform/events.h"

#include <quoin/document.h>
#include <quoin/stage.h>
#include <quoin/ui.h>

typedef struct qn_editor qn_editor;

/* The points across that its toolbar needs. In a narrower window, make the points smaller,
 * unless it is worked by a finger: then its panels become drawers. */
enum { QN_EDITOR_LEAST_WIDTH = 1000 };

/* The pointers must outlive the editor. */
typedef struct {
    const qn_stage *stage;
    qn_ui *ui;
    const char *path;            /* The level's file, which may not exist yet. Default none. */
    const qn_file_info *as_read; /* That file when the stage's level was read. Default as it is. */
    const char *autosave_folder; /* Default none, which keeps no autosave. */
    void (*notify)(void *context, const char *text, bool is_error);
    void *context;
} qn_editor_desc;

qn_editor *qn_editor_create(const qn_editor_desc *desc);
/* Unsaved work stays in the autosave unless the user chose to discard it. Accepts NULL. */
void qn_editor_destroy(qn_editor *editor);
/* For a game's panel. */
qn_document *qn_editor_document(qn_editor *editor);

void qn_editor_open(qn_editor *editor);
void qn_editor_close(qn_editor *editor);
bool qn_editor_is_open(const qn_editor *editor);
/* Whether it is open or is asking a question, and so has the mouse. */
bool qn_editor_is_showing(const qn_editor *editor);
bool qn_editor_is_asking(const qn_editor *editor);
/* Whether its picture changes with no event, so that frames must go on. */
bool qn_editor_is_moving(const qn_editor *editor);

/* While it is showing, the editor says whether the game's time stands still. */
bool qn_editor_is_frozen(const qn_editor *editor);
/* Stops time in the open editor, but for `steps` more ticks. */
void qn_editor_freeze(qn_editor *editor, int32_t steps);
/* The ticks that have been asked for since the last call. */
int32_t qn_editor_take_steps(qn_editor *editor);
/* To add to the player's in the next tick. */
uint32_t qn_editor_held_actions(const qn_editor *editor);

/* Shows a file that is no level, and takes it over: `file` is left zero. */
void qn_editor_show(qn_editor *editor, qn_brought_file *file);

/* Takes every event, open or not. Returns false if the event is the game's to have. */
bool qn_editor_read(qn_editor *editor, const qn_event *event);
/* Call a few times a second: autosaves, reloads, and hears from the solver. Returns whether the
 * picture changed. */
bool qn_editor_do_chores(qn_editor *editor);

/* While it is open: draws the world from the editor's camera, in place of the game's picture. */
void qn_editor_draw_world(qn_editor *editor, qn_canvas *canvas, float blend, double seconds);
/* Inside a frame of the UI, open or not. */
void qn_editor_draw_panels(qn_editor *editor, qn_canvas *canvas);

/* After that frame of the UI has ended. */
void qn_editor_end_frame(qn_editor *editor);

/* The user wants to leave. With unsaved work the editor asks first. */
void qn_editor_ask_to_leave(qn_editor *editor);
bool qn_editor_lets_leave(const qn_editor *editor);

/* "closed", "open", or the question being asked; and the solver's badge: "yes", "no", "unknown" or
 * "searching". */
const char *qn_editor_screen_name(const qn_editor *editor);
const char *qn_editor_verdict_name(const qn_editor *editor);

#endif
