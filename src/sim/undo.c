/* Drafts, undo and redo. A step of undo is a whole level, which shares what it did not change. */
#include "sim/editing.h"
#include "sim/inspect.h"
#include "sim/session.h"
#include "world/level.h"
#include "world/tables.h"

#include <string.h>

static void push(qn_session *session, qn_undo_stack *stack, qn_frozen_level *level) {
    if (stack->count == QN_MAX_UNDO) {
        qn_frozen_hold(&stack->items[0].level, NULL);
        stack->count--;
        memmove(stack->items, stack->items + 1, (size_t)stack->count * sizeof *stack->items);
    }
    qn_undo_step step = {.tick = session->tick};
    qn_frozen_hold(&step.level, level);
    *QN_PUSH(*stack) = step;
}

static void pop(qn_undo_stack *stack) {
    qn_frozen_hold(&stack->items[--stack->count].level, NULL);
}

static void clear(qn_undo_stack *stack) {
    while (stack->count > 0) {
        pop(stack);
    }
}

qn_level *qn_session_draft(qn_session *session) {
    if (!session->draft_is_current) {
        qn_level_copy(&session->draft, qn_sim_level(session->sim));
        session->draft_is_current = true;
    }
    return &session->draft;
}

void qn_session_apply(qn_session *session) {
    qn_frozen_level *current = session->sim->level;
    qn_level *draft = qn_session_draft(session);
    qn_level_confine(draft);
    bool changed = qn_level_hash(draft) != current->hash;
    if (!changed && draft->pinned == current->level.pinned &&
        draft->edition == current->level.edition) {
        return;
    }
    if (!current->level.pinned) {
        qn_session_set_saved(session, true);
    }
    if (!session->step_open) {
        push(session, &session->undo, current);
        clear(&session->redo);
        session->step_open = true;
    }
    draft->pinned = draft->pinned || changed;
    qn_session_edit(session, draft);
}

void qn_session_end_step(qn_session *session) {
    session->step_open = false;
}

/* Makes the draft `level`, but with the player's own settings as they are. */
static qn_level *draft_from(qn_session *session, const qn_level *level) {
    qn_level_copy(&session->draft, level);
    qn_settings_copy_group(&session->draft.settings, qn_sim_settings(session->sim),
                           QN_GROUP_PLAYER);
    session->draft_is_current = true;
    return &session->draft;
}

void qn_session_open(qn_session *session, const qn_level *level) {
    qn_level *draft = draft_from(session, level);
    draft->edition =
        (uint32_t)qn_hash_mix(qn_sim_level(session->sim)->edition, qn_level_hash(level));
    draft->pinned = true;
    qn_session_end_step(session);
    qn_session_apply(session);
    qn_session_end_step(session);
    qn_session_set_saved(session, true);
}

void qn_session_configure(qn_session *session, const qn_settings *settings) {
    qn_level *draft = qn_session_draft(session);
    draft->settings = *settings;
    qn_level_confine(draft);
    qn_session_edit(session, draft);
}

/* An edit is undone in the room where it was made, so that the run goes on. */
static void return_to_room(qn_session *session, const qn_level *level) {
    const qn_frozen_level *room = qn_atlas_level(session->sim->atlas, level->number);
    if (level->number != qn_sim_level(session->sim)->number && room &&
        room->level.edition == level->edition) {
        qn_session_go_to(session, qn_path_format("%d", level->number).text, NULL);
    }
}

/* Goes to the top level of `from`, and puts the present one on `to`. */
static bool travel(qn_session *session, qn_undo_stack *from, qn_undo_stack *to) {
    if (from->count == 0) {
        return false;
    }
    qn_session_end_step(session);
    const qn_frozen_level *goal = from->items[from->count - 1].level;
    return_to_room(session, &goal->level);
    push(session, to, session->sim->level);
    qn_level *draft = draft_from(session, &goal->level);
    /* Once edits are saved, the level as it was before them is itself an unsaved edit. */
    const qn_level_home *home = qn_home_find(session, draft->edition);
    draft->pinned |= home && home->is_compared && goal->hash != home->saved_hash;
    qn_session_edit(session, draft);
    pop(from);
    return true;
}

bool qn_session_undo(qn_session *session) {
    return travel(session, &session->undo, &session->redo);
}

bool qn_session_redo(qn_session *session) {
    return travel(session, &session->redo, &session->undo);
}

bool qn_session_can_undo(const qn_session *session) {
    return session->undo.count > 0;
}

bool qn_session_can_redo(const qn_session *session) {
    return session->redo.count > 0;
}

void qn_undo_rewound(qn_session *session, qn_frozen_level *left) {
    qn_undo_stack *undo = &session->undo;
    while (undo->count > 0 && undo->items[undo->count - 1].tick > session->tick) {
        pop(undo);
    }
    if (left->level.pinned && left->hash != session->sim->level->hash && !session->replaying) {
        push(session, &session->redo, left);
    }
    qn_session_end_step(session);
}

void qn_undo_carry_back(qn_session *session, const qn_frozen_level *left) {
    const qn_frozen_level *past = session->sim->level;
    if (past->hash != left->hash || !past->level.pinned) {
        qn_session_edit(session, draft_from(session, &left->level));
    }
    int64_t now = session->tick;
    for (int32_t i = session->undo.count - 1; i >= 0 && session->undo.items[i].tick > now; i--) {
        session->undo.items[i].tick = now;
    }
    qn_session_end_step(session);
}

/* A saved game of another run has no place for the level, so undo is the way back to its edits. */
void qn_undo_loaded(qn_session *session, qn_frozen_level *left) {
    const qn_frozen_level *kept = qn_atlas_level(session->sim->atlas, left->level.number);
    const bool is_kept =
        left->hash == session->sim->level->hash || (kept && kept->hash == left->hash);
    if (!is_kept && qn_level_is_unsaved(session, left)) {
        push(session, &session->undo, left);
    }
}

void qn_undo_free(qn_session *session) {
    clear(&session->undo);
    clear(&session->redo);
    qn_free(session->undo.items);
    qn_free(session->redo.items);
    qn_level_free(&session->draft);
}
