#include "app/slots.h"

#include "core/files.h"
#include "platform/folders.h"
#include "render/renderer.h"

#include <quoin/game.h>
#include <quoin/language.h>

#include <stdio.h>
#include <string.h>

enum { PICTURE_WIDTH = 256, PICTURE_HEIGHT = 144, SAMPLES = 4 /* To a side of each pixel. */ };

void qn_slots_init(qn_slots *slots, const qn_game *game) {
    const qn_path own = qn_path_join(qn_config_folder().text, game->tables.game);
    *slots = (qn_slots){.game = game, .folder = qn_path_join(own.text, "saves")};
    qn_slots_refresh(slots);
}

void qn_slots_free(qn_slots *slots) {
    for (int32_t i = 0; i < QN_SLOT_COUNT; i++) {
        qn_texture_destroy(slots->all[i].picture);
    }
    qn_free(slots->waiting.items);
}

qn_path qn_slot_path(const qn_slots *slots, int32_t slot) {
    static const char *const names[QN_SLOT_COUNT] = {
        [QN_SLOT_QUICK] = "quick", [QN_SLOT_AUTO] = "auto", [QN_SLOT_EARLIER] = "earlier"};
    return names[slot] ? qn_path_format("%s/%s.save", slots->folder.text, names[slot])
                       : qn_path_format("%s/%d.save", slots->folder.text, slot);
}

qn_field_text qn_slot_name(int32_t slot) {
    static const char *const names[QN_SLOT_COUNT] = {[QN_SLOT_QUICK] = QN_WORDS("Quick save"),
                                                     [QN_SLOT_AUTO] = QN_WORDS("Autosave"),
                                                     [QN_SLOT_EARLIER] =
                                                         QN_WORDS("Earlier autosave")};
    qn_field_text name;
    if (names[slot]) {
        snprintf(name.text, sizeof name.text, "%s", qn_tr(names[slot]));
    } else {
        snprintf(name.text, sizeof name.text, qn_tr("Slot %d"), slot);
    }
    return name;
}

static bool has_changed(qn_file_info before, qn_file_info now) {
    return now.modified_ns != before.modified_ns || now.size != before.size;
}

bool qn_slots_refresh(qn_slots *slots) {
    bool changed = false;
    for (int32_t i = 0; i < QN_SLOT_COUNT && slots->game->shell.saving != QN_SAVES_NEVER; i++) {
        qn_slot *slot = &slots->all[i];
        const qn_file_info file = qn_file_stat(qn_slot_path(slots, i).text);
        if (has_changed(slot->file, file)) {
            slot->file = file;
            slot->is_read = false;
            changed = true;
        }
    }
    return changed;
}

int32_t qn_slots_latest(const qn_slots *slots) {
    int32_t latest = -1;
    for (int32_t i = 0; i < QN_SLOT_COUNT; i++) {
        const qn_file_info *file = &slots->all[i].file;
        /* The earlier autosave is a copy, and so newer than what it holds. */
        const bool is_later =
            latest < 0 ||
            (i != QN_SLOT_EARLIER && file->modified_ns > slots->all[latest].file.modified_ns);
        latest = file->exists && is_later ? i : latest;
    }
    return latest;
}

const qn_slot *qn_slots_read(qn_slots *slots, int32_t slot) {
    qn_slot *at = &slots->all[slot];
    if (at->is_read) {
        return at;
    }
    qn_texture_destroy(at->picture);
    *at = (qn_slot){.file = at->file, .is_read = true};
    if (at->file.exists &&
        qn_save_peek(slots->game, qn_slot_path(slots, slot).text, &at->info, &at->damage)) {
        at->damage.message[0] = '\0';
        at->picture =
            at->info.picture.pixels ? qn_texture_create(&at->info.picture, QN_FILTER_LINEAR) : NULL;
        qn_image_free(&at->info.picture);
    }
    return at;
}

/* The mean of some points of the square of `side` pixels at `corner`. */
static qn_color mean_color(const qn_image *frame, qn_vec2 corner, float side) {
    int32_t sums[3] = {0};
    for (int32_t row = 0; row < SAMPLES; row++) {
        for (int32_t column = 0; column < SAMPLES; column++) {
            const int32_t x = qn_floor(corner.x + side * ((float)column + 0.5F) / SAMPLES);
            const int32_t y = qn_floor(corner.y + side * ((float)row + 0.5F) / SAMPLES);
            const qn_color color = frame->pixels[qn_clamp(y, 0, frame->height - 1) * frame->width +
                                                 qn_clamp(x, 0, frame->width - 1)];
            sums[0] += color.r;
            sums[1] += color.g;
            sums[2] += color.b;
        }
    }
    const int32_t count = SAMPLES * SAMPLES;
    return (qn_color){(uint8_t)(sums[0] / count), (uint8_t)(sums[1] / count),
                      (uint8_t)(sums[2] / count), UINT8_MAX};
}

qn_image qn_save_picture(const qn_image *frame) {
    qn_image picture = {0};
    if (!frame->pixels || !qn_image_create(&picture, PICTURE_WIDTH, PICTURE_HEIGHT, NULL)) {
        return picture;
    }
    const qn_vec2 size = {(float)frame->width, (float)frame->height};
    const float side = qn_minf(size.x / PICTURE_WIDTH, size.y / PICTURE_HEIGHT);
    const qn_vec2 corner = {(size.x - side * PICTURE_WIDTH) / 2,
                            (size.y - side * PICTURE_HEIGHT) / 2};
    for (int32_t y = 0; y < PICTURE_HEIGHT; y++) {
        for (int32_t x = 0; x < PICTURE_WIDTH; x++) {
            picture.pixels[y * PICTURE_WIDTH + x] = mean_color(
                frame, qn_v2(corner.x + side * (float)x, corner.y + side * (float)y), side);
        }
    }
    return picture;
}

void qn_slots_save(qn_slots *slots, int32_t slot, const qn_sim *sim, bool keeps_earlier) {
    qn_save_job *job = NULL;
    /* Rules that save in every tick must not pile up work. */
    for (int32_t i = 0; i < slots->waiting.count; i++) {
        job = slots->waiting.items[i].slot == slot ? &slots->waiting.items[i] : job;
    }
    if (job) {
        qn_saved_game_destroy(job->saved);
    } else {
        job = QN_PUSH(slots->waiting);
        *job = (qn_save_job){slot, keeps_earlier};
    }
    job->saved = qn_saved_game_take(sim);
}

void qn_slots_give_frame(qn_slots *slots, qn_renderer *renderer) {
    for (; slots->framed < slots->waiting.count; slots->framed++) {
        qn_renderer_read_small(renderer, 2 * PICTURE_WIDTH, 2 * PICTURE_HEIGHT,
                               &slots->waiting.items[slots->framed].frame, NULL);
    }
}

static bool keep_earlier(const qn_slots *slots, qn_error *err) {
    const qn_path latest = qn_slot_path(slots, QN_SLOT_AUTO);
    qn_buffer bytes = {0};
    const bool kept =
        !qn_file_stat(latest.text).exists ||
        (qn_file_peek(latest.text, &bytes, err) &&
         qn_file_write(qn_slot_path(slots, QN_SLOT_EARLIER).text, bytes.bytes, bytes.size, err));
    qn_buffer_free(&bytes);
    return kept;
}

static void write_job(void *context) {
    qn_slots *slots = context;
    qn_save_job *job = &slots->writing;
    qn_image picture = qn_save_picture(&job->frame);
    const qn_path path = qn_slot_path(slots, job->slot);
    const bool is_auto = job->slot == QN_SLOT_AUTO;
    const bool is_anothers = is_auto && has_changed(slots->own_autosave, qn_file_stat(path.text));
    slots->written =
        qn_folder_create(slots->folder.text, &slots->failure) &&
        (!(job->keeps_earlier || is_anothers) || keep_earlier(slots, &slots->failure)) &&
        qn_saved_game_write(job->saved, picture.pixels ? &picture : NULL, path.text,
                            &slots->failure);
    if (is_auto && slots->written) {
        slots->own_autosave = qn_file_stat(path.text);
    }
    qn_image_free(&picture);
    qn_image_free(&job->frame);
    qn_saved_game_destroy(job->saved);
}

int32_t qn_slots_collect(qn_slots *slots, bool waits) {
    if (!slots->task.started && (waits ? slots->waiting.count : slots->framed) > 0) {
        slots->writing = slots->waiting.items[0];
        slots->waiting.count--;
        slots->framed = qn_max(slots->framed - 1, 0);
        memmove(slots->waiting.items, slots->waiting.items + 1,
                (size_t)slots->waiting.count * sizeof(qn_save_job));
        qn_task_start(&slots->task, write_job, slots, "quoin saved game");
    }
    if (!(waits ? qn_task_wait(&slots->task) : qn_task_collect(&slots->task))) {
        return -1;
    }
    qn_slots_refresh(slots);
    slots->all[slots->writing.slot].is_read = false;
    return slots->writing.slot;
}
