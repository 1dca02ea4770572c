/* What a check leaves: a replay of each finding, and the report. */
#include "app/check/check.h"
#include "core/allocations.h"

#include "core/files.h"
#include "core/json.h"
#include "sim/session.h"

#include <stdio.h>
#include <string.h>

enum { SIGNIFICANT_DIGITS = 4 };

static const char *const PHASES[QN_PHASE_COUNT] = {
    [QN_PHASE_START] = "as the game started or was put back",
    [QN_PHASE_TICK] = "",
    [QN_PHASE_DRAW] = "while drawing",
    [QN_PHASE_SAVE] = "while saving and loading",
    [QN_PHASE_SOLVE] = "while the solver searched on from there",
    [QN_PHASE_CHOOSE] = "while the solver's hints or the autopilot chose the next input",
    [QN_PHASE_PANEL] = "while its widgets were being worked",
};

typedef struct {
    const qn_check *check;
    qn_log *log;
    const qn_finding *finding;
} order;

/* The ticks are not played, so the replay has no checks, and still plays once the game is mended.
 */
static bool write_unchecked(const order *self, qn_replay *replay, qn_error *err) {
    const qn_run_plan *run = &self->finding->run;
    for (int32_t i = 0; i < run->deeds.count; i++) {
        const qn_deed deed = run->deeds.items[i];
        qn_event_store_record(&self->log->events, deed.events, replay);
        if (deed.players != 0 && (i == 0 || deed.players != run->deeds.items[i - 1].players)) {
            qn_buffer line = {0};
            qn_buffer_print(&line, "players %d\n", (int32_t)deed.players);
            qn_replay_put_event(replay, false, line.bytes);
        }
        if (deed.choice != 0) {
            qn_buffer line = {0};
            qn_buffer_print(&line, "choose %d \"\"\n", deed.choice);
            qn_replay_put_event(replay, false, line.bytes);
        }
        qn_replay_put_tick(replay, &deed.inputs, 0);
    }
    replay->state_version = QN_REPLAY_UNCHECKED;
    return qn_replay_save(replay, self->check->invocation->game, self->finding->replay.text, err);
}

/* A desync's replay has the checks of one run, for another to part from. */
static bool add_checks(const order *self, qn_error *err) {
    const char *path = self->finding->replay.text;
    const qn_session_desc desc = {self->finding->run.start, path, .record = true,
                                  .no_rewind = true};
    qn_session *session = qn_session_create(self->check->invocation->game, &desc, err);
    bool ok = session != NULL;
    while (ok && qn_session_replay_left(session) > 0) {
        qn_child_beat(&self->log->child, (float)self->check->hang_seconds * QN_SLOW_WORK);
        ok = qn_session_tick(session, (qn_input){0}, err);
    }
    qn_file_allow(path);
    return ok && qn_session_save_replay(session, path, err);
}

static void write_in_child(void *context) {
    const order *self = context;
    qn_child_beat(&self->log->child, (float)self->check->hang_seconds * QN_SLOW_WORK);
    qn_seed_c_library((uint32_t)self->check->seed + 2); /* A program starts with 1. */
    const qn_session_desc desc = {self->finding->run.start, .record = true, .no_rewind = true};
    qn_session *session = qn_session_create(self->check->invocation->game, &desc, NULL);
    if (session && write_unchecked(self, &session->replay, NULL) &&
        self->finding->fault.kind == QN_FAULT_DESYNC) {
        add_checks(self, NULL);
    }
}

/* For a game that does not get as far as its first tick. */
static bool write_start_alone(const order *self, qn_error *err) {
    const qn_sim_desc *start = &self->finding->run.start;
    qn_replay replay = {.seed = start->seed,
                        .fixed_seed = start->fixed_seed,
                        .skip_title = start->skip_title,
                        .settings = *start->settings};
    if (start->level) {
        qn_level_copy(&replay.level, start->level);
    }
    if (start->saved) {
        qn_buffer_append(&replay.saved, start->saved->bytes, start->saved->size);
    }
    const bool ok = write_unchecked(self, &replay, err);
    qn_replay_free(&replay);
    return ok;
}

bool qn_finding_write_replay(const qn_check *check, qn_log *log, qn_finding *finding,
                             qn_error *err) {
    const qn_path stem = qn_path_join(check->folder, qn_fault_kind_name(finding->fault.kind));
    finding->replay = qn_path_unused(stem.text, ".replay");
    order self = {check, log, finding};
    const bool starts = finding->phase != QN_PHASE_START || finding->run.deeds.count > 0 ||
                        finding->fault.kind == QN_FAULT_DESYNC;
    if (!qn_folder_create(check->folder, err) ||
        (starts && !qn_child_start(&log->child, write_in_child, &self, true, err))) {
        return false;
    }
    qn_child_wait(&log->child);
    return qn_file_stat(finding->replay.text).exists || write_start_alone(&self, err);
}

/* How often the controls change. */
static int32_t count_inputs(const qn_run_plan *run) {
    int32_t count = 0;
    qn_deed before = {0};
    for (int32_t i = 0; i < run->deeds.count; i++) {
        count += memcmp(&run->deeds.items[i], &before, sizeof before) != 0;
        before = run->deeds.items[i];
    }
    return count;
}

static void print_message(const qn_finding *finding, qn_buffer *out) {
    const qn_fault *fault = &finding->fault;
    qn_buffer_print(out, "tick %d: %s", fault->tick, fault->what.message);
    if (fault->kind == QN_FAULT_CRASH || fault->kind == QN_FAULT_HANG) {
        const qn_child_text place = qn_call_stack_text(&finding->stack);
        const char *phase = PHASES[finding->phase];
        qn_buffer_print(out, "%s%s%s%s", place.text[0] ? ", in " : "", place.text,
                        phase[0] ? ", " : "", phase);
    }
    if (fault->cause != QN_CAUSE_NONE) {
        qn_buffer_print(out, ". Likely cause: %s", qn_cause_advice(fault->cause));
    } else if (!finding->is_repeatable && finding->phase == QN_PHASE_PANEL) {
        qn_buffer_print(out, ". Its replay holds the edits up to there, but not the last clicks "
                             "and keys");
    } else if (!finding->is_repeatable) {
        qn_buffer_print(out, ". Its replay alone does not show it, so look for rand(), a global "
                             "variable or a cache");
    }
}

/* A game's own message or a path may not be UTF-8. */
static json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    if (string) {
        return string;
    }
    char *plain = qn_copy_text(text);
    for (char *at = plain; *at; at++) {
        *at = (char)((unsigned char)*at > '~' ? '?' : *at);
    }
    string = json_string(plain);
    qn_free(plain);
    return string;
}

static json_t *report_finding(const qn_check *check, const qn_finding *finding) {
    const qn_fault *fault = &finding->fault;
    const char *kind = qn_fault_kind_name(fault->kind);
    qn_buffer message = {0};
    print_message(finding, &message);
    fprintf(stderr, "%s: %s at %s (%s)\n", check->invocation->name, kind, message.bytes,
            finding->replay.text);
    json_t *object = json_pack("{s:s,s:o,s:o,s:i,s:i,s:o*,s:s*}", "kind", kind, "message",
                               json_text(message.bytes), "replay", json_text(finding->replay.text),
                               "tick", fault->tick, "inputs", count_inputs(&finding->run), "field",
                               fault->field.text[0] ? json_text(fault->field.text) : NULL, "cause",
                               fault->cause != QN_CAUSE_NONE ? qn_cause_name(fault->cause) : NULL);
    qn_buffer_free(&message);
    return object;
}

void qn_check_print(const qn_check *check, double seconds) {
    json_t *faults = json_array();
    for (int32_t i = 0; i < check->findings.count; i++) {
        json_array_append_new(faults, report_finding(check, &check->findings.items[i]));
    }
    const qn_check_tally *tally = &check->tally;
    json_t *report = json_pack(
        "{s:s,s:I,s:f,s:I,s:I,s:I,s:i,s:o}", "game", check->invocation->game->tables.game, "ticks",
        (json_int_t)tally->ticks, "seconds", seconds, "ticks_per_second",
        (json_int_t)((double)tally->ticks / seconds), "places", (json_int_t)tally->places, "edits",
        (json_int_t)tally->edits, "furthest_level", tally->furthest_level, "faults", faults);
    json_dumpf(report, stdout, JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    fputc('\n', stdout);
    json_decref(report);
}
