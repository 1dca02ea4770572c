#include "app/check/events.h"

#include "core/allocations.h"
#include "sim/driving.h"
#include "sim/patch.h"

#include <string.h>

enum { EDIT = 'e', OTHER = 'o' };

int32_t qn_event_store_keep(qn_event_store *store, const qn_replay *replay, int64_t tick) {
    const int32_t first = store->size + 1;
    size_t end = (size_t)first;
    for (const qn_replay_event *event = NULL; (event = qn_replay_event_at(replay, tick, event));) {
        const size_t size = strlen(event->text) + 1;
        if (end + size + 2 > sizeof store->bytes) {
            return -1;
        }
        store->bytes[end] = event->is_edit ? EDIT : OTHER;
        memcpy(&store->bytes[end + 1], event->text, size);
        end += 1 + size;
    }
    if (end == (size_t)first) {
        return 0;
    }
    store->bytes[end] = '\0';
    store->size = (int32_t)end;
    return first;
}

static const char *first_event(const qn_event_store *store, int32_t first) {
    return first > 0 && first < store->size ? &store->bytes[first] : "";
}

void qn_event_store_record(const qn_event_store *store, int32_t first, qn_replay *replay) {
    for (const char *at = first_event(store, first); *at; at += strlen(at) + 1) {
        qn_replay_put_event(replay, *at == EDIT, qn_copy_text(at + 1));
    }
}

static bool apply_edit(qn_sim *sim, qn_lines *lines) {
    qn_level level = {0};
    qn_level_copy(&level, qn_sim_level(sim));
    const bool ok = qn_patch_read(lines, &level);
    if (ok) { /* A session restores the state first, which tells the game's cache. */
        qn_snapshot *unedited = qn_sim_save(sim, NULL);
        qn_sim_restore(sim, unedited);
        qn_snapshot_destroy(unedited);
        qn_sim_edit(sim, &level);
    }
    qn_level_free(&level);
    return ok;
}

bool qn_event_store_apply(const qn_event_store *store, int32_t first, qn_sim *sim, qn_error *err) {
    bool ok = true;
    for (const char *at = first_event(store, first); ok && *at; at += strlen(at) + 1) {
        char *text = qn_copy_text(at + 1);
        qn_lines lines = {.next = text, .number = -1, .path = "an event of the run", .err = err};
        ok = *at == EDIT ? apply_edit(sim, &lines) : qn_event_apply(sim, &lines);
        qn_free(text);
    }
    return ok;
}
