#include <quoin/assets.h>

#include "platform/folders.h"

#include <quoin/audio.h>

#include <string.h>

enum { CHEQUER_SIDE = 64, CHEQUER_SQUARE = 4, SILENCE_FRAMES = 64, SILENCE_RATE = 48000 };

typedef enum { HARD_TEXTURE, SMOOTH_TEXTURE, SOUND, FONT } asset_kind;

typedef struct {
    char *name;
    asset_kind kind;
    qn_file_info loaded; /* The file as it was when last read, well or not. */
    qn_texture *texture;
    qn_sound *sound;
    qn_font *font;
} asset;

struct qn_assets {
    qn_path folder;
    QN_ARRAY(asset) all;
    bool failed;
    qn_error first_error;
};

qn_path qn_assets_locate(const char *name, const char *source_folder) {
    const qn_path program = qn_program_folder();
    const qn_path beside_program[] = {
        qn_path_format("%s../share/quoin/%s", program.text, name),
        qn_path_format("%sassets/%s", program.text, name),
        qn_path_format("%sassets", program.text),
    };
    for (int32_t i = 0; i < QN_COUNT(beside_program); i++) {
        if (qn_file_stat(beside_program[i].text).is_folder) {
            return beside_program[i];
        }
    }
    return source_folder ? qn_path_format("%s", source_folder)
                         : qn_path_format("%s/%s/assets", QN_GAMES_FOLDER, name);
}

qn_assets *qn_assets_create(const char *folder) {
    qn_assets *assets = QN_NEW(qn_assets);
    assets->folder = qn_path_format("%s", folder);
    return assets;
}

void qn_assets_destroy(qn_assets *assets) {
    if (!assets) {
        return;
    }
    for (int32_t i = 0; i < assets->all.count; i++) {
        asset *item = &assets->all.items[i];
        qn_texture_destroy(item->texture);
        if (item->sound) {
            qn_sound_destroy(item->sound);
        }
        if (item->font) {
            qn_font_destroy(item->font);
        }
        qn_free(item->name);
    }
    qn_free(assets->all.items);
    qn_free(assets);
}

qn_path qn_assets_path(const qn_assets *assets, const char *name) {
    return qn_path_join(assets->folder.text, name);
}

bool qn_assets_exists(const qn_assets *assets, const char *name) {
    return qn_file_stat(qn_assets_path(assets, name).text).exists;
}

static void note_error(qn_assets *assets, const qn_error *err) {
    if (!assets->failed) {
        assets->failed = true;
        assets->first_error = *err;
    }
}

static qn_texture *create_chequer(qn_filter filter) {
    qn_color pixels[CHEQUER_SIDE * CHEQUER_SIDE];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        int32_t square = i % CHEQUER_SIDE / CHEQUER_SQUARE + i / CHEQUER_SIDE / CHEQUER_SQUARE;
        pixels[i] = qn_rgb(square % 2 ? 0xff00ff : 0x200020);
    }
    return qn_texture_create(&(qn_image){CHEQUER_SIDE, CHEQUER_SIDE, pixels}, filter);
}

static qn_sound *create_silence(void) {
    static const float samples[SILENCE_FRAMES];
    return qn_sound_create((qn_sound_format){SILENCE_FRAMES, 1, SILENCE_RATE}, samples);
}

/* A stand-in is a real texture or sound, so that a file which appears later can replace it. */
static bool load(asset *item, const char *path, qn_error *err) {
    if (item->kind == FONT) {
        item->font = qn_font_load(path, err);
        return item->font != NULL;
    }
    if (item->kind == SOUND) {
        qn_sound *sound = qn_sound_load(path, err);
        item->sound = sound ? sound : create_silence();
        return sound != NULL;
    }
    qn_filter filter = item->kind == SMOOTH_TEXTURE ? QN_FILTER_LINEAR : QN_FILTER_NEAREST;
    qn_texture *texture = qn_texture_load(path, filter, err);
    item->texture = texture ? texture : create_chequer(filter);
    return texture != NULL;
}

static const asset *fetch(qn_assets *assets, const char *name, asset_kind kind) {
    for (int32_t i = 0; i < assets->all.count; i++) {
        const asset *item = &assets->all.items[i];
        if (item->kind == kind && strcmp(item->name, name) == 0) {
            return item;
        }
    }
    const qn_path path = qn_assets_path(assets, name);
    asset *item = QN_PUSH(assets->all);
    *item = (asset){.name = qn_copy_text(name), .kind = kind, .loaded = qn_file_stat(path.text)};
    qn_error err;
    if (!load(item, path.text, &err)) {
        note_error(assets, &err);
    }
    return item;
}

qn_texture *qn_assets_texture(qn_assets *assets, const char *name) {
    return fetch(assets, name, HARD_TEXTURE)->texture;
}

qn_texture *qn_assets_smooth_texture(qn_assets *assets, const char *name) {
    return fetch(assets, name, SMOOTH_TEXTURE)->texture;
}

qn_sound *qn_assets_sound(qn_assets *assets, const char *name) {
    return fetch(assets, name, SOUND)->sound;
}

qn_font *qn_assets_font(qn_assets *assets, const char *name) {
    return fetch(assets, name, FONT)->font;
}

static bool reload(asset *item, const char *path, qn_mixer *mixer, qn_error *err) {
    if (item->kind == SOUND) {
        return qn_mixer_reload(mixer, item->sound, path, err);
    }
    qn_image image;
    if (!qn_image_load(&image, path, err)) {
        return false;
    }
    qn_texture_update(item->texture, &image);
    qn_image_free(&image);
    return true;
}

int32_t qn_assets_refresh(qn_assets *assets, qn_mixer *mixer) {
    int32_t reloaded = 0;
    for (int32_t i = 0; i < assets->all.count; i++) {
        asset *item = &assets->all.items[i];
        const qn_path path = qn_assets_path(assets, item->name);
        const qn_file_info now = qn_file_stat(path.text);
        /* A file that is gone is usually in the middle of being saved. */
        if (item->kind == FONT || !now.exists ||
            (now.modified_ns == item->loaded.modified_ns && now.size == item->loaded.size)) {
            continue;
        }
        item->loaded = now;
        qn_error err;
        if (reload(item, path.text, mixer, &err)) {
            reloaded++;
        } else {
            note_error(assets, &err);
        }
    }
    return reloaded;
}

bool qn_assets_check(qn_assets *assets, qn_error *err) {
    bool failed = assets->failed;
    assets->failed = false;
    return !failed || qn_fail(err, NULL, 0, "%s", assets->first_error.message);
}
