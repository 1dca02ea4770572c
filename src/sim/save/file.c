/* The file of a saved game: a line that names the format, a line of JSON to list it by, a PNG, the
 * packed body, and a hash of all that. */
#include <quoin/save.h>

#include "core/image_codecs.h"
#include "core/pack.h"
#include "sim/save/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FORMAT "quoin-save "

struct qn_saved_game {
    const qn_game *game;
    qn_path asset_folder;
    qn_snapshot *state;
    int64_t time;
    qn_buffer line;
};

qn_saved_game *qn_saved_game_take(const qn_sim *sim) {
    qn_saved_game *saved = QN_NEW(qn_saved_game);
    *saved = (qn_saved_game){sim->game, sim->asset_folder, qn_sim_save(sim, NULL), time(NULL)};
    if (sim->game->save_line) {
        sim->game->save_line(sim->state, sim, &saved->line);
    }
    return saved;
}

void qn_saved_game_destroy(qn_saved_game *saved) {
    if (saved) {
        qn_snapshot_destroy(saved->state);
        qn_buffer_free(&saved->line);
        qn_free(saved);
    }
}

/* A line that is not UTF-8 is left out. */
static void write_summary(qn_buffer *out, const qn_saved_game *saved, int64_t ticks,
                          size_t picture_bytes) {
    json_t *summary =
        json_pack("{s:s,s:I,s:I,s:o*,s:I}", "game", saved->game->tables.game, "time",
                  (json_int_t)saved->time, "ticks", (json_int_t)ticks, "line",
                  json_string(saved->line.bytes), "picture", (json_int_t)picture_bytes);
    qn_buffer_print(out, FORMAT "%d\n", QN_SAVE_VERSION);
    qn_json_append(out, summary, JSON_COMPACT);
    qn_buffer_print(out, "\n");
    json_decref(summary);
}

bool qn_saved_game_write(const qn_saved_game *saved, const qn_image *picture, const char *path,
                         qn_error *err) {
    qn_sim *sim = qn_sim_allocate(saved->game, saved->asset_folder.text);
    qn_sim_restore(sim, saved->state);
    qn_buffer body = {0};
    qn_buffer png = {0};
    qn_buffer file = {0};
    qn_error cause;
    bool ok = (qn_save_body_write(&body, sim, &cause) &&
               (!picture || !picture->pixels || qn_png_encode(picture, &png, &cause))) ||
              qn_fail(err, path, 0, "%s", cause.message);
    if (ok) {
        write_summary(&file, saved, sim->core.ticks, png.size);
        qn_buffer_append(&file, png.bytes, png.size);
        qn_pack(&file, body.bytes, body.size, true);
        qn_buffer_append_le(&file, qn_hash_bytes(file.bytes, file.size, 0), sizeof(uint64_t));
        ok = qn_file_write(path, file.bytes, file.size, err);
    }
    qn_buffer_free(&body);
    qn_buffer_free(&png);
    qn_buffer_free(&file);
    qn_sim_destroy(sim);
    return ok;
}

typedef struct {
    qn_buffer bytes; /* Without the hash. */
    json_t *summary;
    size_t picture, body; /* Where each starts. */
} save_file;

static bool check_whole(save_file *file, qn_error *err) {
    qn_buffer *bytes = &file->bytes;
    if (bytes->size < strlen(FORMAT) || memcmp(bytes->bytes, FORMAT, strlen(FORMAT)) != 0) {
        return qn_fail(err, NULL, 0, "not a saved game: it does not start with \"quoin-save\"");
    }
    const long version = strtol(bytes->bytes + strlen(FORMAT), NULL, 10);
    if (version > QN_SAVE_VERSION) {
        return qn_fail(err, NULL, 0,
                       "the saved game is version %ld, from a newer Quoin; this one reads up to "
                       "version %d",
                       version, QN_SAVE_VERSION);
    }
    uint64_t hash = 0;
    bytes->size -= sizeof hash;
    memcpy(&hash, bytes->bytes + bytes->size, sizeof hash);
    return hash == qn_hash_bytes(bytes->bytes, bytes->size, 0) ||
           qn_fail(err, NULL, 0,
                   "the saved game is damaged, cut short or edited: its checksum is wrong");
}

/* Where the line after the one at `from` starts, or else the end. */
static size_t next_line(const qn_buffer *bytes, size_t from) {
    const char *end = memchr(bytes->bytes + from, '\n', bytes->size - from);
    return end ? (size_t)(end - bytes->bytes) + 1 : bytes->size;
}

static bool read_summary(save_file *file, const qn_game *game, qn_error *err) {
    const size_t start = next_line(&file->bytes, 0);
    file->picture = next_line(&file->bytes, start);
    file->summary = qn_json_from_text(file->bytes.bytes + start, file->picture - start);
    const json_int_t picture_bytes = json_integer_value(json_object_get(file->summary, "picture"));
    if (!file->summary || (uint64_t)picture_bytes > file->bytes.size - file->picture) {
        return qn_fail(err, NULL, 0, "the second line of the saved game is damaged");
    }
    file->body = file->picture + (size_t)picture_bytes;
    const char *name = qn_json_text(file->summary, "game");
    return strcmp(name, game->tables.game) == 0 ||
           qn_fail(err, NULL, 0, "the saved game is of \"%s\", not \"%s\"", name,
                   game->tables.game);
}

/* Close the file whatever the result. */
static bool open_file(save_file *file, const qn_game *game, const char *path, qn_error *err) {
    qn_error cause;
    return qn_file_read(path, &file->bytes, err) &&
           ((check_whole(file, &cause) && read_summary(file, game, &cause)) ||
            qn_fail(err, path, 0, "%s", cause.message));
}

static void close_file(save_file *file) {
    qn_buffer_free(&file->bytes);
    json_decref(file->summary);
}

bool qn_save_peek(const qn_game *game, const char *path, qn_save_info *info, qn_error *err) {
    save_file file = {0};
    *info = (qn_save_info){0};
    const bool ok = open_file(&file, game, path, err);
    if (ok) {
        info->time = json_integer_value(json_object_get(file.summary, "time"));
        info->ticks = json_integer_value(json_object_get(file.summary, "ticks"));
        snprintf(info->line, sizeof info->line, "%s", qn_json_text(file.summary, "line"));
        /* It can be loaded without its picture. */
        qn_image_decode(&info->picture, file.bytes.bytes + file.picture, file.body - file.picture,
                        path, NULL);
    }
    close_file(&file);
    return ok;
}

bool qn_save_read_packed(const qn_game *game, const char *path, qn_buffer *packed, qn_error *err) {
    save_file file = {0};
    const bool ok = open_file(&file, game, path, err);
    if (ok) {
        qn_buffer_append(packed, file.bytes.bytes + file.body, file.bytes.size - file.body);
    }
    close_file(&file);
    return ok;
}
