/* The controls. They change the level through the session, so undo and replay hold. */
#ifndef GEARS_DESK_H
#define GEARS_DESK_H

#include "../drawing/workbench.h"

#include <quoin/number.h>
#include <quoin/ui.h>

enum { GEARS_MARGIN = 12, GEARS_INSPECTOR_WIDTH = 284 }; /* Points. */

/* What the controls share for one frame. */
typedef struct {
    gears_workbench *bench;
    const qn_sim *sim;
    qn_session *session;
    qn_ui *ui;
    const qn_shot *shot;
    bool cramped; /* The window has no room for the toolbars beside the inspector. */
    bool folded;  /* It is as small as a phone's, so the panels open one at a time. */
} gears_desk;

/* panel.c */
void gears_panel(const qn_shot *shot, struct qn_ui *ui, qn_session *session);
/* In points, with the gap under it. */
float gears_bar_height(const gears_desk *desk);
/* The place of the inspector, or of whichever sheet is unfolded. */
qn_panel gears_side_panel(const gears_desk *desk);
void gears_say(gears_workbench *bench, const char *format, ...) QN_PRINTF(2, 3);

/* inspector.c, fields.c, toolbars.c, notices.c, pointer.c and keys.c */
void gears_show_inspector(const gears_desk *desk);
void gears_show_fields(const gears_desk *desk);
/* A length as the panel shows it, in millimetres or inches. */
qn_number_text gears_length_text(const gears_workbench *bench, double millimetres);
void gears_show_notices(const gears_desk *desk);
void gears_show_toolbars(const gears_desk *desk);
void gears_use_pointer(const gears_desk *desk);
void gears_use_keys(const gears_desk *desk);

/* edits.c. A change or a move joins the open step of undo; the others are a step each. */

/* The index of the selected gear in the level, or -1 for the template. */
int32_t gears_selection(const gears_desk *desk);
/* That gear, or the template. */
const qn_placement *gears_edited_gear(const gears_desk *desk);
void gears_select(const gears_desk *desk, uint32_t id);
/* Gives the selected gear or the template the values in `shown`, if they make a gear. */
void gears_change(const gears_desk *desk);
/* Ends the step of undo. Fields that are still refused fall back to the last good values. */
void gears_finish_change(const gears_desk *desk);
void gears_move(const gears_desk *desk, qn_vec2 to, bool snaps);
void gears_create(const gears_desk *desk);
void gears_stack(const gears_desk *desk);
void gears_remove(const gears_desk *desk);
void gears_set_kerf(const gears_desk *desk, double kerf);
void gears_switch_gravity(const gears_desk *desk);
/* Writes into the level where play has taken each gear, so that what is saved is what is seen. */
void gears_keep_positions(const gears_desk *desk);

/* files.c */
/* Into the machine's own file, or one that the user chooses. */
void gears_save(const gears_desk *desk, bool choosing);
/* `box`, if not NULL, is put on that machine's board. */
void gears_open_preset(const gears_desk *desk, gears_machine machine, const qn_gearbox *box);
void gears_show_format_choice(const gears_desk *desk);
void gears_export_gear(const gears_desk *desk);
void gears_export_machine(const gears_desk *desk);
/* What those two write. `bench` is the workbench. */
bool gears_write_gear(void *bench, const qn_sim *sim, const char *path, qn_error *err);
bool gears_write_machine(void *bench, const qn_sim *sim, const char *path, qn_error *err);

/* designer.c */
void gears_open_designer(const gears_desk *desk);
void gears_show_designer(const gears_desk *desk);

#endif
