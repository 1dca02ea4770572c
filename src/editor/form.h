/* Widgets for described data of any type: a placement's fields, settings, or live state. */
#ifndef QUOIN_EDITOR_FORM_H
#define QUOIN_EDITOR_FORM_H

#include "core/arena.h"
#include "editor/tools.h"
#include "ui/tool_widgets.h"
#include "world/data/node.h"

#include <quoin/stage.h>
#include <quoin/ui.h>

/* What forms keep from frame to frame. Zero is ready to use. */
typedef struct {
    QN_ARRAY(const char *) files; /* Of the game's assets, in `file_names`. */
    qn_arena file_names;
    double listed_at; /* Seconds. */
    struct {
        uint64_t array;
        int32_t first;
    } pages[16];           /* Where long arrays are shown from. */
    qn_buffer text, value; /* For the widget being drawn. */
} qn_form_memory;

typedef struct qn_form {
    qn_ui *ui;
    const qn_stage *stage;
    qn_tools *tools; /* An entity is picked with them. */
    qn_form_memory *memory;
    uint64_t owner; /* Tells what is shown from other things of its struct. */
    bool is_live;   /* Its handles are of living entities, not of placements. */
    /* Stores the new `bytes` of a value. Default a plain copy. */
    void (*write)(const struct qn_form *form, const qn_node *value, const void *bytes);
    /* If set, each number is a button that calls this, and nothing can be changed. */
    void (*choose)(const struct qn_form *form, const qn_node *value);
    void *context;
    bool committed;    /* Set when a change is finished: see qn_ui_committed. */
    qn_string follows; /* Set when the user asks to go where a level field leads. */
} qn_form;

void qn_form_memory_free(qn_form_memory *memory);
/* Shows one member or element, under its name. */
void qn_form_node(qn_form *form, const qn_node *node);
/* Shows all that a struct or an array holds. */
void qn_form_children(qn_form *form, const qn_node *node);

/* ---- form_references.c. Each changes `value` in place. ---- */

/* `key` is the same for this value in every frame. */
void qn_form_entity(qn_form *form, const char *label, uint64_t key, const qn_node *value);
void qn_form_level(qn_form *form, const char *label, const qn_node *value);
void qn_form_asset(qn_form *form, const char *label, const qn_node *value);

#endif
