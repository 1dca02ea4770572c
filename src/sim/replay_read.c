/* Reads a replay file (docs/formats.md). After the header, the first word of each line picks the
 * function that reads the rest of it. */
#include "core/allocations.h"
#include "core/pack.h"
#include "sim/patch.h"
#include "sim/progress.h"
#include "sim/replay.h"
#include "world/level.h"

#include <quoin/file.h>

#include <string.h>

typedef struct {
    qn_lines lines;
    const qn_game *game;
    qn_replay *replay;
    qn_struct progress;
    /* A file cannot have more ticks than it has room for checks. That keeps a damaged count on
     * one "input" line from asking for gigabytes. */
    int32_t most_ticks;
    qn_inputs others;
    int32_t checks_read;
    bool ended;
} reader;

static bool expect_line(qn_lines *lines, const char *word) {
    return (qn_lines_next(lines) && strcmp(qn_lines_word(lines), word) == 0) ||
           QN_LINES_FAIL(lines, "not a Quoin replay: a line that starts \"%s\" belongs here", word);
}

static bool read_header(qn_lines *lines, const qn_game *game, qn_replay *replay) {
    int32_t version = 0;
    if (!expect_line(lines, QN_REPLAY_FORMAT) || !qn_lines_int(lines, 1, INT32_MAX, &version)) {
        return false;
    }
    if (version > QN_REPLAY_VERSION) {
        return QN_LINES_FAIL(
            lines, "the replay is version %d, from a newer Quoin; this one reads up to version %d",
            version, QN_REPLAY_VERSION);
    }
    replay->edits_confine = version == 1;
    if (!expect_line(lines, "game")) {
        return false;
    }
    const char *name = qn_lines_word(lines);
    if (strcmp(name, game->tables.game) != 0) {
        return QN_LINES_FAIL(lines, "the replay is of the game \"%s\", not \"%s\"", name,
                             game->tables.game);
    }
    int32_t rules = 0;
    if (!expect_line(lines, "rules") || !qn_lines_int(lines, INT32_MIN, INT32_MAX, &rules)) {
        return false;
    }
    return rules == game->rules_version ||
           QN_LINES_FAIL(
               lines,
               "the replay was made under version %d of the rules of %s, which are now version %d",
               rules, name, game->rules_version);
}

static bool read_seed(reader *self) {
    return qn_lines_unsigned(&self->lines, &self->replay->seed);
}

static bool read_state_version(reader *self) {
    return qn_lines_int(&self->lines, INT32_MIN, INT32_MAX, &self->replay->state_version);
}

static bool read_fixed_seed(reader *self) {
    self->replay->fixed_seed = true;
    return true;
}

static bool read_skip_title(reader *self) {
    self->replay->skip_title = true;
    return true;
}

static bool read_edits_confine(reader *self) {
    self->replay->edits_confine = true;
    return true;
}

static bool read_hashes(reader *self) {
    return qn_lines_unsigned(&self->lines, &self->replay->level_hash) &&
           qn_lines_unsigned(&self->lines, &self->replay->content_hash);
}

static bool read_progress(reader *self) {
    const char *name = qn_lines_word(&self->lines);
    const qn_node all = qn_node_of(&self->progress, self->replay->progress);
    qn_node value;
    if (!qn_node_find(&all, name, &value) || value.shape != QN_NODE_VALUE) {
        return QN_LINES_FAIL(&self->lines, "%s keeps no progress called \"%s\"",
                             self->game->tables.game, name);
    }
    const qn_field field = qn_node_field(&value);
    qn_string text = {0};
    if (!qn_field_is_text(&field)) {
        text = qn_string_of(qn_lines_rest(&self->lines));
    } else if (!qn_patch_read_text(&self->lines, &text)) {
        return false;
    }
    qn_error cause;
    return qn_node_parse(&value, qn_string_text(text), &cause) ||
           QN_LINES_FAIL(&self->lines, "%s", cause.message);
}

static bool read_setting(reader *self) {
    return qn_patch_read_setting(&self->lines, &self->replay->settings);
}

static bool read_text_setting(reader *self) {
    return qn_patch_read_text_setting(&self->lines, &self->replay->settings);
}

static bool read_first_level(reader *self) {
    qn_level *level = &self->replay->level;
    qn_level_free(level);
    *level = qn_level_empty(&self->game->tables);
    qn_error cause;
    return qn_patch_read(&self->lines, level) &&
           (qn_level_check(level, &cause) || QN_LINES_FAIL(&self->lines, "%s", cause.message));
}

static bool read_saved(reader *self) {
    const char *text = qn_lines_rest(&self->lines);
    self->replay->saved.size = 0;
    return qn_base64_decode(&self->replay->saved, text, strlen(text)) ||
           QN_LINES_FAIL(&self->lines, "the saved game is not base64");
}

/* Axes that are left out are 0. */
static bool read_player_input(qn_lines *lines, qn_input *input) {
    int16_t *const axes[] = QN_REPLAY_AXES(*input);
    int32_t value = 0;
    if (!qn_lines_int(lines, 0, INT32_MAX, &value)) {
        return false;
    }
    input->held = (uint32_t)value;
    for (int32_t i = 0; i < QN_COUNT(axes) && qn_lines_more(lines); i++) {
        if (!qn_lines_int(lines, INT16_MIN, INT16_MAX, &value)) {
            return false;
        }
        *axes[i] = (int16_t)value;
    }
    return true;
}

/* A run of ticks with the same input. */
static bool read_input(reader *self) {
    qn_lines *lines = &self->lines;
    qn_inputs inputs = self->others;
    self->others = (qn_inputs){0};
    int32_t ticks = 0;
    if (!qn_lines_int(lines, 1, INT32_MAX, &ticks) || !read_player_input(lines, &inputs.of[0])) {
        return false;
    }
    if (ticks > self->most_ticks - self->replay->ticks.count) {
        return QN_LINES_FAIL(lines, "the replay is cut short: it has more ticks than checks");
    }
    for (int32_t i = 0; i < ticks; i++) {
        qn_replay_put_tick(self->replay, &inputs, 0);
    }
    return true;
}

/* Another player's input for the next run. */
static bool read_other_input(reader *self) {
    int32_t player = 0;
    return qn_lines_int(&self->lines, 1, QN_MAX_PLAYERS - 1, &player) &&
           read_player_input(&self->lines, &self->others.of[player]);
}

/* Keeps the patch as text: it can be read only when the level that it changes is at hand. */
static bool read_edit(reader *self) {
    int32_t line = self->lines.number;
    qn_buffer patch = {0};
    bool done = false;
    while (!done && qn_lines_next(&self->lines)) {
        const char *text = qn_lines_rest(&self->lines);
        qn_buffer_print(&patch, "  %s\n", text);
        done = strcmp(text, "done") == 0;
    }
    qn_replay_put_event(self->replay, true, patch.bytes)->line = line;
    return done || QN_LINES_FAIL(&self->lines, "the file ends inside an edit");
}

/* A count of bytes, which follow on the next lines as they are. */
static bool read_content(reader *self) {
    qn_lines *lines = &self->lines;
    int32_t size = 0;
    if (!qn_lines_int(lines, 0, INT32_MAX, &size)) {
        return false;
    }
    char *text = lines->next;
    for (int32_t i = 0; i <= size; i++) {
        if (text[i] == '\0') {
            return QN_LINES_FAIL(lines, "the file ends inside the content");
        }
        lines->number += text[i] == '\n';
    }
    text[size] = '\0';
    lines->next = text + size + 1;
    qn_replay_put_content(self->replay, qn_copy_text(text));
    return true;
}

static int32_t digit_value(char digit) {
    static const char DIGITS[] = QN_CHECK_DIGITS;
    return (int32_t)(strchr(DIGITS, digit) - DIGITS);
}

/* They belong, in order, to ticks that were read before. */
static bool read_checks(reader *self) {
    const char *word = qn_lines_word(&self->lines);
    size_t length = strlen(word);
    size_t unchecked = (size_t)(self->replay->ticks.count - self->checks_read);
    if (length % QN_CHECK_LENGTH != 0 || strspn(word, QN_CHECK_DIGITS) != length ||
        length / QN_CHECK_LENGTH > unchecked) {
        return QN_LINES_FAIL(&self->lines, "the checks are damaged, or more than the ticks");
    }
    for (; *word; word += QN_CHECK_LENGTH) {
        self->replay->ticks.items[self->checks_read++].check =
            (uint16_t)(digit_value(word[0]) * QN_CHECK_BASE + digit_value(word[1]));
    }
    return true;
}

static bool read_end(reader *self) {
    self->ended = true;
    if (self->checks_read != self->replay->ticks.count) {
        return QN_LINES_FAIL(&self->lines, "the replay has %d ticks but %d checks",
                             self->replay->ticks.count, self->checks_read);
    }
    return qn_lines_unsigned(&self->lines, &self->replay->end_hash);
}

static bool read_line(reader *self) {
    static const struct {
        const char *word;
        bool (*read)(reader *self);
    } READERS[] = {
        {"input", read_input},
        {"with", read_other_input},
        {"checks", read_checks},
        {"edit", read_edit},
        {"content", read_content},
        {"state", read_state_version},
        {"seed", read_seed},
        {"fixed-seed", read_fixed_seed},
        {"skip-title", read_skip_title},
        {"edits-confine", read_edits_confine},
        {"hashes", read_hashes},
        {"progress", read_progress},
        {"set", read_setting},
        {"text", read_text_setting},
        {"first-level", read_first_level},
        {"saved", read_saved},
        {"end", read_end},
    };
    const char *word = qn_lines_word(&self->lines);
    for (int32_t i = 0; i < QN_COUNT(READERS); i++) {
        if (strcmp(word, READERS[i].word) == 0) {
            return READERS[i].read(self);
        }
    }
    if (qn_event_find(word) < 0) {
        return QN_LINES_FAIL(&self->lines, "\"%s\" is not part of a replay", word);
    }
    qn_buffer line = {0};
    qn_buffer_print(&line, "%s %s\n", word, qn_lines_rest(&self->lines));
    qn_replay_put_event(self->replay, false, line.bytes)->line = self->lines.number - 1;
    return true;
}

bool qn_replay_read(qn_replay *replay, const qn_game *game, char *text, const char *name,
                    qn_error *err) {
    *replay = (qn_replay){.settings = qn_settings_default(&game->tables)};
    reader self = {.lines = {.next = text, .path = name, .err = err},
                   .game = game,
                   .replay = replay,
                   .progress = qn_progress_struct(game),
                   .most_ticks = (int32_t)(strlen(text) / QN_CHECK_LENGTH)};
    bool ok = read_header(&self.lines, game, replay);
    while (ok && !self.ended) {
        ok = qn_lines_next(&self.lines)
                 ? read_line(&self)
                 : QN_LINES_FAIL(&self.lines, "the replay is cut short: it has no \"end\" line");
    }
    qn_free((void *)self.progress.fields);
    return ok;
}

bool qn_replay_load(qn_replay *replay, const qn_game *game, const char *path, qn_error *err) {
    *replay = (qn_replay){0};
    qn_buffer text;
    if (!qn_file_read_text(path, &text, err)) {
        return false;
    }
    const bool ok = qn_replay_read(replay, game, text.bytes, path, err);
    qn_buffer_free(&text);
    return ok;
}
