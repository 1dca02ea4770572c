/* A player's saved games for one game: their files, what they are listed with, and the thread that
 * writes them. */
#ifndef QUOIN_APP_SLOTS_H
#define QUOIN_APP_SLOTS_H

#include "core/task.h"
#include "sim/save/save.h"
#include "world/field_values.h"

#include <quoin/file.h>
#include <quoin/renderer.h>
#include <quoin/save.h>

/* The numbered slots are 1 to QN_LAST_SLOT. */
enum {
    QN_SLOT_QUICK,
    QN_LAST_SLOT = 12,
    QN_SLOT_AUTO,
    QN_SLOT_EARLIER, /* The autosave of the run before, which a new game must not wipe out. */
    QN_SLOT_COUNT
};

typedef struct {
    qn_file_info file;
    bool is_read;      /* What follows is of the file as it is. */
    qn_save_info info; /* Its picture has become the texture. */
    qn_texture *picture;
    qn_error damage; /* Empty if it could be read. */
} qn_slot;

typedef struct {
    int32_t slot;
    bool keeps_earlier;
    qn_saved_game *saved;
    qn_image frame; /* Larger than its picture, or with no pixels. */
} qn_save_job;

typedef struct qn_slots {
    const qn_game *game;
    qn_path folder;
    qn_slot all[QN_SLOT_COUNT];
    QN_ARRAY(qn_save_job) waiting; /* In order. They start once they have been given a frame. */
    int32_t framed;                /* How many of them have been. */
    qn_save_job writing;
    /* The autosave as this program last wrote or loaded it. One that differs is from another
     * window's game, and is kept as the earlier autosave. */
    qn_file_info own_autosave;
    qn_task task;
    bool written;
    qn_error failure;
} qn_slots;

void qn_slots_init(qn_slots *slots, const qn_game *game);
/* Collect all that is being written first. */
void qn_slots_free(qn_slots *slots);
qn_path qn_slot_path(const qn_slots *slots, int32_t slot);
/* In the player's language. */
qn_field_text qn_slot_name(int32_t slot);

/* Sees which files there are now. Returns whether any has changed. */
bool qn_slots_refresh(qn_slots *slots);
/* The one that was saved last, or -1. */
int32_t qn_slots_latest(const qn_slots *slots);
/* Reads what it is listed with, unless that is known. */
const qn_slot *qn_slots_read(qn_slots *slots, int32_t slot);

/* Copies the state now. It is written after the next qn_slots_give_frame. */
void qn_slots_save(qn_slots *slots, int32_t slot, const qn_sim *sim, bool keeps_earlier);
static inline bool qn_slots_want_frame(const qn_slots *slots) {
    return slots->framed < slots->waiting.count;
}
/* Takes the renderer's last frame as the picture of the saves that lack one. */
void qn_slots_give_frame(qn_slots *slots, qn_renderer *renderer);
/* Moves the writing on, and returns the slot that has just been finished, or -1. `written` and
 * `failure` say how that went. With `waits`, -1 means that nothing is left to write. */
int32_t qn_slots_collect(qn_slots *slots, bool waits);

/* A small copy of the middle of `frame`, to list a saved game with. The caller frees it. */
qn_image qn_save_picture(const qn_image *frame);

#endif
