/* Writes a replay file (docs/formats.md). */
#include "core/pack.h"
#include "sim/patch.h"
#include "sim/progress.h"
#include "sim/replay.h"
#include "world/data/node_json.h"

#include <quoin/file.h>

#include <inttypes.h>
#include <string.h>

enum { CHECKS_PER_LINE = QN_TICKS_PER_SECOND };

static void write_header(qn_buffer *out, const qn_game *game) {
    qn_buffer_print(out, QN_REPLAY_FORMAT " %d\n", QN_REPLAY_VERSION);
    qn_buffer_print(out, "game %s\n", game->tables.game);
    qn_buffer_print(out, "rules %d\n", game->rules_version);
}

/* As an edit of an empty level. Its settings are left out, since the run's stand before it. */
static void write_first_level(qn_buffer *out, const qn_level *level) {
    qn_level empty = qn_level_empty(level->tables);
    empty.settings = level->settings;
    qn_buffer_print(out, "first-level\n");
    qn_patch_write(out, &empty, level);
}

static void write_progress(const qn_node *value, void *out) {
    const qn_field field = qn_node_field(value);
    if (qn_node_get(value) != 0) {
        qn_buffer_print(out, "progress %s ", qn_node_path(value).text);
        if (qn_field_is_text(&field)) {
            qn_node_write_json(value, out);
        } else {
            qn_node_print(value, out);
        }
        qn_buffer_print(out, "\n");
    }
}

/* How the run began. Whatever has its default is left out. */
static void write_start(qn_buffer *out, const qn_replay *replay, const qn_game *game) {
    if (replay->state_version != 0) {
        qn_buffer_print(out, "state %d\n", replay->state_version);
    }
    qn_buffer_print(out, "seed %" PRIu64 "\n", replay->seed);
    if (replay->fixed_seed) {
        qn_buffer_print(out, "fixed-seed\n");
    }
    if (replay->skip_title) {
        qn_buffer_print(out, "skip-title\n");
    }
    if (replay->edits_confine) {
        qn_buffer_print(out, "edits-confine\n");
    }
    qn_buffer_print(out, "hashes %" PRIu64 " %" PRIu64 "\n", replay->level_hash,
                    replay->content_hash);
    const qn_struct type = qn_progress_struct(game);
    const qn_node progress = qn_node_of(&type, replay->progress);
    qn_node_walk(&progress, write_progress, out);
    qn_free((void *)type.fields);
    const qn_settings defaults = qn_settings_default(&game->tables);
    qn_patch_write_settings(out, "", &defaults, &replay->settings);
    if (replay->level.tables) {
        write_first_level(out, &replay->level);
    }
    if (replay->saved.size > 0) {
        qn_buffer_print(out, "saved ");
        qn_base64_encode(out, replay->saved.bytes, replay->saved.size);
        qn_buffer_print(out, "\n");
    }
}

/* Leaves out the zeros that end the line. */
static void write_input(qn_buffer *out, const char *word, int64_t number, const qn_input *input) {
    const int16_t *const axes[] = QN_REPLAY_AXES(*input);
    int32_t count = QN_COUNT(axes);
    while (count > 0 && *axes[count - 1] == 0) {
        count--;
    }
    qn_buffer_print(out, "%s %" PRId64 " %" PRIu32, word, number, input->held);
    for (int32_t i = 0; i < count; i++) {
        qn_buffer_print(out, " %d", *axes[i]);
    }
    qn_buffer_print(out, "\n");
}

static void write_run(qn_buffer *out, const qn_inputs *inputs, int64_t ticks) {
    for (int32_t player = 1; player < QN_MAX_PLAYERS; player++) {
        if (memcmp(&inputs->of[player], &(qn_input){0}, sizeof(qn_input)) != 0) {
            write_input(out, "with", player, &inputs->of[player]);
        }
    }
    write_input(out, "input", ticks, &inputs->of[0]);
}

static bool has_inputs(const qn_replay *replay, int64_t tick, const qn_inputs *inputs) {
    const qn_inputs there = qn_replay_inputs_at(replay, tick);
    return memcmp(&there, inputs, sizeof there) == 0;
}

/* The content that was read just when `tick` ticks had finished, or NULL. */
static const char *new_content(const qn_replay *replay, int64_t tick) {
    const qn_replay_content *content = qn_replay_content_at(replay, tick);
    return content && content->tick == tick ? content->text : NULL;
}

/* The first tick after `tick` that has another input or follows an event. */
static int64_t end_of_run(const qn_replay *replay, int64_t tick) {
    const qn_inputs inputs = qn_replay_inputs_at(replay, tick);
    do {
        tick++;
    } while (tick < qn_replay_end(replay) && !qn_replay_event_at(replay, tick, NULL) &&
             !new_content(replay, tick) && has_inputs(replay, tick, &inputs));
    return tick;
}

static void write_events(qn_buffer *out, const qn_replay *replay, int64_t tick) {
    const char *content = new_content(replay, tick);
    if (content) {
        qn_buffer_print(out, "content %zu\n%s\n", strlen(content), content);
    }
    for (const qn_replay_event *event = qn_replay_event_at(replay, tick, NULL); event;
         event = qn_replay_event_at(replay, tick, event)) {
        qn_buffer_print(out, "%s%s", event->is_edit ? "edit\n" : "", event->text);
    }
}

/* Runs of input, with each event between the two that it came between. */
static void write_play(qn_buffer *out, const qn_replay *replay) {
    int64_t tick = 0;
    write_events(out, replay, tick);
    while (tick < qn_replay_end(replay)) {
        int64_t next = end_of_run(replay, tick);
        const qn_inputs inputs = qn_replay_inputs_at(replay, tick);
        write_run(out, &inputs, next - tick);
        write_events(out, replay, next);
        tick = next;
    }
}

static void write_checks(qn_buffer *out, const qn_replay *replay) {
    for (int32_t first = 0; first < replay->ticks.count; first += CHECKS_PER_LINE) {
        qn_buffer_print(out, "checks ");
        for (int32_t i = first; i < qn_min(first + CHECKS_PER_LINE, replay->ticks.count); i++) {
            uint16_t check = replay->ticks.items[i].check;
            char *digits = qn_buffer_extend(out, QN_CHECK_LENGTH);
            digits[0] = QN_CHECK_DIGITS[check / QN_CHECK_BASE];
            digits[1] = QN_CHECK_DIGITS[check % QN_CHECK_BASE];
        }
        qn_buffer_print(out, "\n");
    }
}

void qn_replay_write(qn_buffer *out, const qn_replay *replay, const qn_game *game) {
    write_header(out, game);
    write_start(out, replay, game);
    write_play(out, replay);
    write_checks(out, replay);
    qn_buffer_print(out, "end %" PRIu64 "\n", replay->end_hash);
}

bool qn_replay_save(const qn_replay *replay, const qn_game *game, const char *path, qn_error *err) {
    qn_buffer out = {0};
    qn_replay_write(&out, replay, game);
    bool ok = qn_file_write(path, out.bytes, out.size, err);
    qn_buffer_free(&out);
    return ok;
}
