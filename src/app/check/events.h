/* The edits and other events of a check's runs, as a replay has them. They lie in the log, so that
 * they outlast a crash, and a deed names its own by where the first starts. */
#ifndef QUOIN_APP_CHECK_EVENTS_H
#define QUOIN_APP_CHECK_EVENTS_H

#include "sim/replay.h"

enum { QN_EVENT_STORE_BYTES = 64 << 20 };

/* Zero is empty. Each event is a letter for its sort and then its text, and an empty text ends
 * those of a tick. */
typedef struct {
    int32_t size;
    char bytes[QN_EVENT_STORE_BYTES];
} qn_event_store;

/* Keeps the replay's events at `tick`. Returns 0 if there are none, and -1 if they do not fit. */
int32_t qn_event_store_keep(qn_event_store *store, const qn_replay *replay, int64_t tick);
/* Adds copies of them at the replay's end. */
void qn_event_store_record(const qn_event_store *store, int32_t first, qn_replay *replay);
bool qn_event_store_apply(const qn_event_store *store, int32_t first, qn_sim *sim, qn_error *err);

#endif
