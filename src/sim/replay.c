/* The ticks and events of a run, in memory. */
#include "sim/replay.h"

#include <string.h>

/* The index of the first event at or after `tick`. */
static int32_t first_event_from(const qn_replay *replay, int64_t tick) {
    int32_t low = 0;
    int32_t high = replay->events.count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (replay->events.items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void free_texts(qn_replay *replay, int32_t from, int32_t to) {
    for (int32_t i = from; i < to; i++) {
        qn_free(replay->events.items[i].text);
    }
}

static void drop_events_from(qn_replay *replay, int64_t tick) {
    int32_t kept = first_event_from(replay, tick);
    free_texts(replay, kept, replay->events.count);
    replay->events.count = kept;
}

const qn_replay_event *qn_replay_event_at(const qn_replay *replay, int64_t tick,
                                          const qn_replay_event *previous) {
    const int32_t index =
        previous ? (int32_t)(previous - replay->events.items) + 1 : first_event_from(replay, tick);
    const bool found = index < replay->events.count && replay->events.items[index].tick == tick;
    return found ? &replay->events.items[index] : NULL;
}

qn_replay_event *qn_replay_put_event(qn_replay *replay, bool is_edit, char *text) {
    const int32_t count = replay->events.count;
    const qn_replay_event *last = count > 0 ? &replay->events.items[count - 1] : NULL;
    if (is_edit && last && last->is_edit && last->tick == qn_replay_end(replay)) {
        free_texts(replay, --replay->events.count, count);
    }
    qn_replay_event *event = QN_PUSH(replay->events);
    *event = (qn_replay_event){.tick = qn_replay_end(replay), .is_edit = is_edit, .text = text};
    return event;
}

qn_inputs qn_replay_inputs_at(const qn_replay *replay, int64_t tick) {
    qn_inputs inputs = {{qn_replay_tick_at(replay, tick)->input}};
    const int64_t index = tick - replay->first_tick;
    if (index < replay->others.count) {
        memcpy(&inputs.of[1], &replay->others.items[index], sizeof(qn_other_inputs));
    }
    return inputs;
}

void qn_replay_put_tick(qn_replay *replay, const qn_inputs *inputs, uint16_t check) {
    static const qn_other_inputs NONE;
    if (memcmp(&inputs->of[1], &NONE, sizeof NONE) != 0) {
        while (replay->others.count < replay->ticks.count) {
            *QN_PUSH(replay->others) = NONE;
        }
        memcpy(QN_PUSH(replay->others), &inputs->of[1], sizeof NONE);
    }
    *QN_PUSH(replay->ticks) = (qn_replay_tick){inputs->of[0], check};
}

void qn_replay_drop_after(qn_replay *replay, int64_t tick) {
    replay->ticks.count = (int32_t)(tick - replay->first_tick);
    replay->others.count = qn_min(replay->others.count, replay->ticks.count);
    drop_events_from(replay, tick + 1);
    qn_replay_drop_contents_after(replay, tick);
}

void qn_replay_drop_before(qn_replay *replay, int64_t tick) {
    const int32_t gone = (int32_t)(tick - replay->first_tick);
    replay->others.count = qn_max(replay->others.count - gone, 0);
    if (replay->others.count > 0) {
        memmove(replay->others.items, replay->others.items + gone,
                (size_t)replay->others.count * sizeof(qn_other_inputs));
    }
    replay->ticks.count = (int32_t)(qn_replay_end(replay) - tick);
    memmove(replay->ticks.items, qn_replay_tick_at(replay, tick),
            (size_t)replay->ticks.count * sizeof(qn_replay_tick));
    replay->first_tick = tick;
    int32_t dropped = first_event_from(replay, tick);
    if (dropped > 0) {
        free_texts(replay, 0, dropped);
        replay->events.count -= dropped;
        memmove(replay->events.items, replay->events.items + dropped,
                (size_t)replay->events.count * sizeof(qn_replay_event));
    }
}

qn_sim_desc qn_replay_start(const qn_replay *replay, const char *asset_folder) {
    const qn_replay_content *content = qn_replay_content_at(replay, 0);
    return (qn_sim_desc){.asset_folder = asset_folder,
                         .seed = replay->seed,
                         .fixed_seed = replay->fixed_seed,
                         .skip_title = replay->skip_title,
                         .level = replay->level.tables ? &replay->level : NULL,
                         .settings = &replay->settings,
                         .progress = replay->progress,
                         .content = content ? content->text : NULL,
                         .saved = replay->saved.size > 0 ? &replay->saved : NULL};
}

void qn_replay_free(qn_replay *replay) {
    drop_events_from(replay, 0);
    qn_replay_drop_contents_after(replay, -1);
    qn_free(replay->contents.items);
    qn_free(replay->events.items);
    qn_free(replay->ticks.items);
    qn_free(replay->others.items);
    qn_level_free(&replay->level);
    qn_buffer_free(&replay->saved);
}
