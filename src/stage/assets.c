#include <quoin/assets.h>

#include "core/allocations.h"
#include "core/letter_case.h"
#include "core/sources.h"
#include "platform/folders.h"
#include "platform/host.h"
#include "stage/assets.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char *name;
    const qn_asset_type *type;
    void *value;
    qn_sources sources; /* Of the last reading, good or not. */
    /* What it held before each reload, since a game may have kept a pointer into that. */
    QN_ARRAY(void *) earlier;
} asset;

struct qn_assets {
    qn_path folder;
    QN_ARRAY(asset) all;
    bool failed;
    qn_error first_error;
};

qn_path qn_assets_locate(const char *name, const char *source_folder) {
    qn_host_fetch_assets(name);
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
        if (item->value) {
            item->type->destroy(item->value);
        }
        for (int32_t j = 0; j < item->earlier.count; j++) {
            item->type->destroy(item->earlier.items[j]);
        }
        qn_free((void *)item->earlier.items);
        qn_sources_free(&item->sources);
        qn_free(item->name);
    }
    qn_free(assets->all.items);
    qn_free(assets);
}

qn_path qn_assets_path(const qn_assets *assets, const char *name) {
    return qn_path_as_spelled(qn_path_join(assets->folder.text, name).text);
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

void qn_assets_fail(qn_assets *assets, const char *name, const char *format, ...) {
    if (assets->failed) {
        return;
    }
    qn_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    qn_fail(&assets->first_error, qn_assets_path(assets, name).text, 0, "%s", cause.message);
    assets->failed = true;
}

/* A stand-in is a real asset, so that a file which appears later can replace it. */
static void *create_stand_in(const qn_asset_type *type) {
    if (type->stand_in) {
        return type->stand_in();
    }
    return type->size > 0 ? qn_alloc(1, type->size) : NULL;
}

void *qn_assets_get(qn_assets *assets, const qn_asset_type *type, const char *name) {
    for (int32_t i = 0; i < assets->all.count; i++) {
        const asset *item = &assets->all.items[i];
        if (item->type == type && strcmp(item->name, name) == 0) {
            return item->value;
        }
    }
    const qn_path path = qn_assets_path(assets, name);
    asset item = {qn_copy_text(name), type};
    qn_error err;
    qn_sources_begin(&item.sources);
    qn_sources_note(path.text);
    item.value = type->load(path.text, &err);
    qn_sources_end(&item.sources);
    if (!item.value) {
        note_error(assets, &err);
        item.value = create_stand_in(type);
    }
    *QN_PUSH(assets->all) = item;
    return item.value;
}

static bool exchange_for_fresh(asset *item, const char *path, qn_error *err) {
    const size_t size = item->type->size;
    void *fresh = item->type->load(path, err);
    if (!fresh) {
        return false;
    }
    void *old = qn_copy_bytes(item->value, size);
    memcpy(item->value, fresh, size);
    *QN_PUSH(item->earlier) = memcpy(fresh, old, size);
    qn_free(old);
    return true;
}

static bool reload(asset *item, const char *path, qn_mixer *mixer, qn_error *err) {
    qn_sources_free(&item->sources);
    qn_sources_begin(&item->sources);
    qn_sources_note(path);
    const bool ok = item->type->size > 0 ? exchange_for_fresh(item, path, err)
                                         : item->type->reload(item->value, path, mixer, err);
    qn_sources_end(&item->sources);
    return ok;
}

int32_t qn_assets_refresh(qn_assets *assets, qn_mixer *mixer) {
    int32_t reloaded = 0;
    for (int32_t i = 0; i < assets->all.count; i++) {
        asset *item = &assets->all.items[i];
        const bool can_reload = item->value && (item->type->size > 0 || item->type->reload);
        if (!can_reload || !qn_sources_changed(&item->sources)) {
            continue;
        }
        qn_error err;
        if (reload(item, qn_assets_path(assets, item->name).text, mixer, &err)) {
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
