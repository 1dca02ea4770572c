/* Writes a replay file (docs/formats.md). */
#include "sim/patch.h"
#include "sim/replay.h"

#include <quoin/file.h>

#include <inttypes.h>
#include <string.h>

enum { CHECKS_PER_LINE = QN_TICKS_PER_SECOND };

static void write_header(qn_buffer *out, const qn_replay *replay, const qn_game *game) {
    qn_buffer_print(out, QN_REPLAY_FORMAT " %d\ngame %s\nrules %d\n", QN_REPLAY_VERSION,
                    game->tables.game, game->rules_version);
    qn_buffer_print(out, "seed %" PRIu64 "\n", replay->seed);
    qn_buffer_print(out, "%s%s", replay->fixed_seed ? "fixed-seed\n" : "",
                    replay->skip_title ? "skip-title\n" : "");
    qn_buffer_print(out, "hashes %" PRIu64 " %" PRIu64 "\n", replay->level_hash,
                    replay->content_hash);
    for (int32_t i = 0; i < game->progress_count; i++) {
        if (replay->progress[i] != 0) {
            qn_buffer_print(out, "progress %s %d\n", game->progress[i].name, replay->progress[i]);
        }
    }
    qn_level blank = qn_level_empty(&game->tables);
    qn_patch_write_settings(out, "", &blank.settings, &replay->settings);
    if (replay->level.tables) {
        qn_buffer_print(out, "first-level\n");
        blank.settings = replay->level.settings;
        qn_patch_write(out, &blank, &replay->level);
    }
}

/* Leaves out the zeros that end the line. */
static void write_input(qn_buffer *out, const qn_input *input, int64_t ticks) {
    const int16_t axes[] = {input->stick_x, input->stick_y,   input->look_x,
                            input->look_y,  input->pointer_x, input->pointer_y};
    int32_t count = QN_COUNT(axes);
    while (count > 0 && axes[count - 1] == 0) {
        count--;
    }
    qn_buffer_print(out, "input %" PRId64 " %" PRIu32, ticks, input->held);
    for (int32_t i = 0; i < count; i++) {
        qn_buffer_print(out, " %d", axes[i]);
    }
    qn_buffer_print(out, "\n");
}

/* The first tick after `tick` that has another input or follows an edit. */
static int64_t end_of_run(const qn_replay *replay, int64_t tick) {
    const qn_input *input = &qn_replay_tick_at(replay, tick)->input;
    do {
        tick++;
    } while (tick < qn_replay_end(replay) && !qn_replay_edit_at(replay, tick) &&
             memcmp(input, &qn_replay_tick_at(replay, tick)->input, sizeof *input) == 0);
    return tick;
}

static void write_edit(qn_buffer *out, const qn_replay *replay, int64_t tick) {
    const qn_replay_edit *edit = qn_replay_edit_at(replay, tick);
    if (edit) {
        qn_buffer_print(out, "edit\n%s", edit->patch);
    }
}

static void write_checks(qn_buffer *out, const qn_replay *replay) {
    for (int32_t first = 0; first < replay->ticks.count; first += CHECKS_PER_LINE) {
        qn_buffer_print(out, "checks ");
        for (int32_t i = first; i < qn_min(first + CHECKS_PER_LINE, replay->ticks.count); i++) {
            uint16_t check = replay->ticks.items[i].check;
            char *letters = qn_buffer_extend(out, 2);
            letters[0] = QN_CHECK_LETTERS[check >> QN_CHECK_LETTER_BITS];
            letters[1] = QN_CHECK_LETTERS[check % (1 << QN_CHECK_LETTER_BITS)];
        }
        qn_buffer_print(out, "\n");
    }
}

bool qn_replay_save(const qn_replay *replay, const qn_game *game, const char *path, qn_error *err) {
    qn_buffer out = {0};
    write_header(&out, replay, game);
    write_edit(&out, replay, 0);
    for (int64_t tick = 0, next = 0; tick < qn_replay_end(replay); tick = next) {
        next = end_of_run(replay, tick);
        write_input(&out, &qn_replay_tick_at(replay, tick)->input, next - tick);
        write_edit(&out, replay, next);
    }
    write_checks(&out, replay);
    qn_buffer_print(&out, "end %" PRIu64 "\n", replay->end_hash);
    bool ok = qn_file_write(path, out.bytes, out.size, err);
    qn_buffer_free(&out);
    return ok;
}
