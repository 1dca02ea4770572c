/* Makes a run plainer for as long as it still shows the same fault: first it takes out changes of
 * input, and then ticks. */
#include "app/check/check.h"

#include "sim/sim.h"

#include <string.h>

enum {
    MOST_TRIES = 500,
    MOST_WAITING_TRIES = 4, /* Of a second each. */
    MOST_SECONDS = 10,
    MOST_HANG_SECONDS = 5,            /* Finding it took long enough. */
    CONTROLS = QN_ACTION_CONFIRM + 4, /* The actions, and then the stick, looking and pointing. */
    LONG_HOLD = 2 * QN_TICKS_PER_SECOND,
};

/* Ticks in a row that have the same deed. */
typedef struct {
    qn_deed deed;
    int32_t ticks;
} span;

typedef struct {
    qn_trial *trial;
    qn_finding *best;
    QN_ARRAY(span) spans; /* Of the best run. */
    qn_run_plan draft;
    int32_t tries_left;
    double deadline;
} shrinker;

static bool can_go_on(const shrinker *self) {
    return self->tries_left > 0 && qn_clock_seconds() < self->deadline;
}

static bool is_same(const qn_deed *a, const qn_deed *b, int32_t count) {
    return count == 0 || memcmp(a, b, (size_t)count * sizeof *a) == 0;
}

static void find_spans(shrinker *self) {
    const qn_deed *deeds = self->best->run.deeds.items;
    self->spans.count = 0;
    for (int32_t i = 0; i < self->best->run.deeds.count; i++) {
        if (i == 0 || !is_same(&deeds[i], &deeds[i - 1], 1)) {
            *QN_PUSH(self->spans) = (span){deeds[i]};
        }
        self->spans.items[self->spans.count - 1].ticks++;
    }
}

static void append_spans(shrinker *self, const span *spans, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        for (int32_t tick = 0; tick < spans[i].ticks; tick++) {
            *QN_PUSH(self->draft.deeds) = spans[i].deed;
        }
    }
}

static void start_draft(shrinker *self, int32_t spans) {
    self->draft.deeds.count = 0;
    append_spans(self, self->spans.items, spans);
}

/* Makes the draft the best run, if it is another and shows the fault. */
static bool try_draft(shrinker *self) {
    const qn_run_plan old = self->best->run;
    const int32_t count = self->draft.deeds.count;
    if (!can_go_on(self) || count >= QN_LOG_ENTRIES ||
        (count == old.deeds.count && is_same(self->draft.deeds.items, old.deeds.items, count))) {
        return false;
    }
    self->tries_left--;
    const qn_finding found = qn_trial_run(self->trial, &self->draft);
    if (!qn_fault_is_like(&found.fault, &self->best->fault)) {
        return false;
    }
    *self->best = found;
    self->best->run = self->draft;
    self->draft = old;
    find_spans(self);
    return true;
}

/* Puts `with` in the place of the spans from `first` up to `end`. */
static bool replace(shrinker *self, int32_t first, int32_t end, span with) {
    start_draft(self, first);
    append_spans(self, &with, 1);
    append_spans(self, self->spans.items + end, self->spans.count - end);
    return try_draft(self);
}

static void cut_after_fault(shrinker *self) {
    start_draft(self, self->spans.count);
    self->draft.deeds.count = qn_min(self->draft.deeds.count, self->best->fault.tick);
    try_draft(self);
}

static void let_go(qn_input *input, int32_t control) {
    if (control <= QN_ACTION_CONFIRM) {
        input->held &= ~QN_BIT(control);
    } else if (control == QN_ACTION_CONFIRM + 1) {
        input->stick_x = input->stick_y = 0;
    } else if (control == QN_ACTION_CONFIRM + 2) {
        input->look_x = input->look_y = 0;
    } else {
        input->pointer_x = input->pointer_y = 0;
    }
}

static void drop_controls(shrinker *self) {
    for (int32_t control = 0; control < CONTROLS; control++) {
        start_draft(self, self->spans.count);
        for (int32_t i = 0; i < self->draft.deeds.count; i++) {
            for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
                let_go(&self->draft.deeds.items[i].inputs.of[player], control);
            }
        }
        try_draft(self);
    }
    cut_after_fault(self);
}

static void still_players(shrinker *self) {
    const int32_t most = qn_most_players(self->trial->check->invocation->game);
    for (int32_t player = 0; most > 1 && player < most; player++) {
        start_draft(self, self->spans.count);
        for (int32_t i = 0; i < self->draft.deeds.count; i++) {
            self->draft.deeds.items[i].inputs.of[player] = (qn_input){0};
        }
        try_draft(self);
    }
}

/* The actions that a player holds in more than a third of the spans' `ticks`. */
static uint32_t mostly_held(const span *spans, int32_t count, int32_t ticks, int32_t player) {
    uint32_t held = 0;
    for (int32_t action = 0; action <= QN_ACTION_CONFIRM; action++) {
        int32_t held_ticks = 0;
        for (int32_t i = 0; i < count; i++) {
            held_ticks +=
                spans[i].deed.inputs.of[player].held & QN_BIT(action) ? spans[i].ticks : 0;
        }
        held |= held_ticks * 3 > ticks ? QN_BIT(action) : 0;
    }
    return held;
}

/* One span as long as them all, with what is mostly held in them, and who is in at their end. */
static span gist_of(const span *spans, int32_t count) {
    span gist = {0};
    int32_t longest = 0;
    for (int32_t i = 0; i < count; i++) {
        gist.ticks += spans[i].ticks;
        longest = spans[i].ticks > spans[longest].ticks ? i : longest;
        gist.deed.players = spans[i].deed.players != 0 ? spans[i].deed.players : gist.deed.players;
    }
    gist.deed.inputs = spans[longest].deed.inputs;
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        gist.deed.inputs.of[player].held = mostly_held(spans, count, gist.ticks, player);
    }
    return gist;
}

static bool holds_anything(const qn_deed *deed) {
    uint32_t held = 0;
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        held |= deed->inputs.of[player].held;
    }
    return held != 0;
}

/* A long hold often does what many taps did. */
static bool join(shrinker *self, int32_t first, int32_t end) {
    const span gist = gist_of(self->spans.items + first, end - first);
    const span held = {gist.deed, gist.ticks + LONG_HOLD};
    return replace(self, first, end, gist) ||
           (end - first > 2 && holds_anything(&gist.deed) && replace(self, first, end, held));
}

static void simplify_groups(shrinker *self, int32_t size) {
    for (int32_t end = self->spans.count; end > 0 && can_go_on(self);) {
        const int32_t first = qn_max(end - size, 0);
        if (!replace(self, first, end, (span){0}) && end - first > 1) {
            join(self, first, end);
        }
        end = qn_min(first, self->spans.count);
    }
    cut_after_fault(self);
}

static void drop_spans(shrinker *self) {
    for (int32_t size = self->spans.count; size > 0 && can_go_on(self);) {
        simplify_groups(self, size);
        size = size > 1 ? (qn_min(size, self->spans.count) + 1) / 2 : 0;
    }
}

static void shorten_spans(shrinker *self) {
    for (int32_t i = 0; i < self->spans.count; i++) {
        span shorter = self->spans.items[i];
        do {
            shorter.ticks /= 2;
        } while (shorter.ticks > 0 && replace(self, i, i + 1, shorter));
    }
    cut_after_fault(self);
}

void qn_shrink(qn_trial *trial, qn_finding *finding) {
    const bool hangs = finding->fault.kind == QN_FAULT_HANG;
    shrinker self = {trial, finding, .draft = {finding->run.start},
                     .tries_left = trial->waits ? MOST_WAITING_TRIES : MOST_TRIES,
                     .deadline = qn_clock_seconds() + (hangs ? MOST_HANG_SECONDS : MOST_SECONDS)};
    find_spans(&self);
    cut_after_fault(&self);
    replace(&self, 0, self.spans.count, (span){.ticks = finding->run.deeds.count});
    for (int32_t before = INT32_MAX; self.spans.count < before && can_go_on(&self);) {
        before = self.spans.count;
        still_players(&self);
        drop_controls(&self);
        drop_spans(&self);
    }
    shorten_spans(&self);
    qn_free(self.draft.deeds.items);
    qn_free(self.spans.items);
}
