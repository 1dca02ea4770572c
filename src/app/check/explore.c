/* A child's search of a game. It plays short stretches, each from a place that was new when it was
 * reached. Each is later played again on a second simulation, and must go the same way. */
#include "app/check/hand.h"
#include "app/check/novelty.h"
#include "app/check/tester.h"

#include <string.h>
#include <time.h>

enum {
    FIRST_WORLD_TICKS = 8000, /* A world is all the play from one start. Each gets more. */
    WORLD_GROWTH = 2,
    WORLD_OVERTIME = 8, /* Times as long, while new places still come. */
    MOST_PLACE_BYTES = 192 << 20,
    PLACE_OVERHEAD = 2048, /* Bytes that a snapshot takes besides what it copies. */
    LEAST_LOOK_GAP = 2,    /* Ticks between two looks for somewhere new. */
    MOST_LOOK_GAP = 120,
    BYTES_PER_LOOK_TICK = 1024,
    RIVALS = 4,
    NEWEST = 16,
    MOST_WAITING = 16,
    TICKS_PER_FRAME = 48,
    TICKS_PER_SAVE = 4000,
    TICKS_PER_REWIND = 400,
    STRETCHES_PER_CACHE = 64,
    LONGEST_PANEL_STRETCH = 128,
    LATE_REPEATS = 12,
};

typedef struct {
    qn_snapshot *state;
    int32_t entry; /* In the log. */
    int32_t uses;
} place;

typedef struct {
    int32_t place;
    int32_t first, count; /* Entries in the log. */
} stretch;

typedef struct {
    qn_rig rig;
    qn_log *log;
    qn_tester tester;
    qn_hand *hand; /* Made when the panel is first worked. */
    bool has_panel;
    qn_rng *rng;
    int64_t last_tick; /* Of the tally. */

    qn_sim *leader, *follower;
    int64_t opened; /* Seconds since 1970. */
    int32_t entry_count;
    QN_ARRAY(place) places;
    size_t place_bytes;
    uint8_t *seen;
    QN_ARRAY(stretch) stretches; /* The first `repeated` have been played again. */
    int32_t repeated;
} explorer;

static bool is_over(const explorer *self) {
    return self->log->must_stop || self->log->tally.ticks >= self->last_tick;
}

static bool has_room(const explorer *self) {
    return self->entry_count < QN_LOG_ENTRIES && self->log->events.size < QN_EVENT_STORE_BYTES / 2;
}

static void keep_if_new(explorer *self) {
    const qn_sim *sim = self->leader;
    if (sim->core.change == QN_CHANGE_NONE &&
        qn_is_somewhere_new(self->seen, &self->rig.auditor, sim)) {
        qn_snapshot *state = qn_sim_save(sim, NULL);
        *QN_PUSH(self->places) = (place){state, self->log->head};
        self->place_bytes += qn_snapshot_bytes(state) + PLACE_OVERHEAD;
        qn_check_tally *tally = &self->log->tally;
        tally->places++;
        tally->furthest_level = qn_max(tally->furthest_level, qn_sim_level(sim)->number);
    }
}

/* The least used of a few, which half of the time are among the newest. */
static int32_t choose_place(explorer *self) {
    const int32_t count = self->places.count;
    const int32_t first = qn_rng_one_in(self->rng, 2) ? qn_max(count - NEWEST, 0) : 0;
    int32_t best = qn_rng_range(self->rng, first, count - 1);
    for (int32_t i = 1; i < RIVALS; i++) {
        const int32_t rival = qn_rng_range(self->rng, first, count - 1);
        best = self->places.items[rival].uses < self->places.items[best].uses ? rival : best;
    }
    self->places.items[best].uses++;
    return best;
}

/* Each simulation finds something else in memory that was not set. */
static void go_to(explorer *self, qn_sim *sim, int32_t index) {
    self->rig.sim = sim;
    self->rig.soil = sim == self->leader ? 0x11 : 0xee;
    self->log->head = self->places.items[index].entry;
    qn_rig_enter(&self->rig, QN_PHASE_START);
    qn_sim_restore(sim, self->places.items[index].state);
}

/* A game that is played in its panel has little else to try. */
static bool chooses_panel(explorer *self) {
    if (!self->has_panel || qn_rng_one_in(self->rng, 2) ||
        (!self->rig.game->editor.in_panel && qn_rng_one_in(self->rng, 2))) {
        return false;
    }
    self->hand = self->hand ? self->hand : qn_hand_create(&self->rig, self->rng);
    self->tester.length = qn_min(self->tester.length, LONGEST_PANEL_STRETCH);
    return true;
}

static bool work_panel(explorer *self) {
    const bool ok = qn_hand_work(self->hand);
    self->log->tally.edits += self->log->entries[self->log->head].deed.events != 0;
    return ok;
}

static bool play_stretch(explorer *self) {
    qn_rig *rig = &self->rig;
    qn_log *log = self->log;
    stretch *played = QN_PUSH(self->stretches);
    *played = (stretch){choose_place(self), self->entry_count};
    go_to(self, self->leader, played->place);
    const int32_t audit_gap = qn_rig_audit_gap(rig);
    const int32_t look_gap = qn_clamp((int32_t)(qn_sim_state_bytes(rig->sim) / BYTES_PER_LOOK_TICK),
                                      LEAST_LOOK_GAP, MOST_LOOK_GAP);
    qn_tester_begin(&self->tester, rig);
    const bool works_panel = chooses_panel(self);
    qn_deed deed;
    while (has_room(self) && !is_over(self) && qn_tester_next(&self->tester, rig, &deed)) {
        const int32_t number = self->entry_count++;
        log->entries[number] = (qn_log_entry){deed, log->head};
        log->head = number;
        played->count++;
        if (works_panel && !work_panel(self)) {
            return false;
        }
        qn_rig_tick(rig, deed);
        log->entries[number].hash = qn_sim_hash(rig->sim);
        if ((number % audit_gap == 0 && !qn_rig_audit(rig)) ||
            !qn_rig_show(rig, qn_rng_one_in(self->rng, TICKS_PER_FRAME))) {
            return false;
        }
        if (number % look_gap == 0) {
            keep_if_new(self);
        }
    }
    return true;
}

static bool note_desync(explorer *self) {
    return qn_fault_note(&self->log->fault, QN_FAULT_DESYNC, NULL,
                         "the state differs between two runs of the same inputs");
}

/* Nothing is drawn this time, and now and then the state is put back or loaded on the way. */
static bool repeat_stretch(explorer *self, stretch played) {
    qn_rig *rig = &self->rig;
    go_to(self, self->follower, played.place);
    if (qn_rng_one_in(self->rng, STRETCHES_PER_CACHE) && !qn_rig_renew_cache(rig)) {
        return false;
    }
    self->follower = rig->sim;
    for (int32_t number = played.first; number < played.first + played.count; number++) {
        const qn_log_entry *entry = &self->log->entries[number];
        self->log->head = number;
        if (!qn_rig_tick(rig, entry->deed)) {
            return false;
        }
        if (qn_sim_hash(rig->sim) != entry->hash) {
            self->log->head = played.first + played.count - 1; /* The cause may need the rest. */
            return note_desync(self);
        }
        if (qn_rng_one_in(self->rng, TICKS_PER_SAVE) && !qn_rig_save_and_load(rig)) {
            return false;
        }
        if (qn_rng_one_in(self->rng, TICKS_PER_REWIND)) {
            rig->spare = qn_sim_save(rig->sim, rig->spare);
            qn_sim_restore(rig->sim, rig->spare);
        }
    }
    return true;
}

/* They go in any order, so that what one stretch leaves outside the state meets another. */
static bool repeat_waiting(explorer *self, int32_t most_left) {
    while (self->stretches.count - self->repeated > most_left) {
        stretch *all = self->stretches.items;
        const int32_t index = qn_rng_range(self->rng, self->repeated, self->stretches.count - 1);
        const stretch chosen = all[index];
        all[index] = all[self->repeated];
        all[self->repeated++] = chosen;
        if (!repeat_stretch(self, chosen)) {
            return false;
        }
    }
    return true;
}

/* Leaves the rig with a new simulation. */
static bool repeat_start(explorer *self) {
    qn_log *log = self->log;
    log->head = 0;
    self->rig.soil ^= UINT8_MAX;
    return qn_rig_start(&self->rig, &log->start) &&
           (qn_sim_hash(self->rig.sim) == log->entries[0].hash || note_desync(self));
}

/* What depends on `time` shows only in another second. */
static bool repeat_some_later(explorer *self) {
    qn_rig_enter(&self->rig, QN_PHASE_START);
    qn_wait_for_next_second(self->opened);
    bool ok = true;
    for (int32_t i = 0; ok && i < qn_min(LATE_REPEATS, self->stretches.count); i++) {
        const int32_t index = qn_rng_below(self->rng, self->stretches.count);
        ok = repeat_stretch(self, self->stretches.items[index]);
    }
    return ok && repeat_start(self);
}

static void close_world(explorer *self) {
    for (int32_t i = 0; i < self->places.count; i++) {
        qn_snapshot_destroy(self->places.items[i].state);
    }
    qn_sim_destroy(self->leader);
    qn_sim_destroy(self->follower);
    self->places.count = 0;
    self->place_bytes = 0;
    self->stretches.count = 0;
    self->repeated = 0;
    memset(self->seen, 0, QN_SEEN_BYTES);
}

static bool open_world(explorer *self, qn_sim_desc start) {
    qn_rig *rig = &self->rig;
    start.seed = start.level ? start.seed : qn_rng_next(self->rng);
    start.fixed_seed = !start.level && rig->game->generate && qn_rng_one_in(self->rng, 3);
    start.skip_title = start.fixed_seed || !qn_rng_one_in(self->rng, 4);
    self->log->start = start;
    self->log->head = 0;
    self->log->events.size = 0;
    self->entry_count = 1;
    if (!qn_rig_start(rig, &start)) {
        return false;
    }
    self->leader = rig->sim;
    self->opened = time(NULL);
    self->log->entries[0].hash = qn_sim_hash(self->leader);
    *QN_PUSH(self->places) = (place){qn_sim_save(self->leader, NULL)};
    if (!qn_rig_audit(rig) || !repeat_start(self)) {
        return false;
    }
    self->follower = rig->sim;
    return qn_rig_save_and_load(rig);
}

static bool has_more_to_show(const explorer *self, int32_t ticks) {
    const int32_t since_news = self->entry_count - self->places.items[self->places.count - 1].entry;
    const int32_t limit = since_news < ticks ? ticks * WORLD_OVERTIME : ticks;
    return self->entry_count < limit && has_room(self) && self->place_bytes < MOST_PLACE_BYTES;
}

static bool explore_world(explorer *self, int32_t ticks) {
    bool ok = true;
    while (ok && !is_over(self) && has_more_to_show(self, ticks)) {
        ok = play_stretch(self) && repeat_waiting(self, MOST_WAITING);
    }
    return ok && repeat_waiting(self, 0);
}

void qn_explore(const qn_check *check, qn_log *log, uint64_t seed, int64_t ticks) {
    explorer *self = QN_NEW(explorer);
    qn_rig_init(&self->rig, check, log);
    self->log = log;
    self->tester.rng = qn_rng_seed(seed);
    self->rng = &self->tester.rng;
    self->last_tick = ticks;
    self->has_panel = qn_hand_has_work(self->rig.game) && !check->skips_panel;
    self->seen = qn_alloc(1, QN_SEEN_BYTES);
    int32_t world_ticks = FIRST_WORLD_TICKS;
    while (open_world(self, check->start) && explore_world(self, world_ticks)) {
        if (is_over(self)) {
            const bool another_found_a_fault =
                log->must_stop && qn_clock_seconds() < check->deadline;
            if (!another_found_a_fault) {
                repeat_some_later(self);
            }
            return;
        }
        close_world(self);
        const bool is_last_size = world_ticks > QN_LOG_ENTRIES / WORLD_GROWTH;
        world_ticks = is_last_size ? FIRST_WORLD_TICKS : world_ticks * WORLD_GROWTH;
    }
}
