#include "core/sources.h"

#include "core/allocations.h"

#include <string.h>

static _Thread_local qn_sources *innermost;

void qn_sources_begin(qn_sources *sources) {
    sources->outer = innermost;
    innermost = sources;
}

void qn_sources_end(qn_sources *sources) {
    innermost = sources->outer;
    sources->outer = NULL;
}

static bool holds(const qn_sources *sources, const char *path) {
    for (int32_t i = 0; i < sources->files.count; i++) {
        if (strcmp(sources->files.items[i].path, path) == 0) {
            return true;
        }
    }
    return false;
}

void qn_sources_note(const char *path) {
    for (qn_sources *sources = innermost; sources; sources = sources->outer) {
        if (!holds(sources, path)) {
            *QN_PUSH(sources->files) = (qn_source){qn_copy_text(path), qn_file_stat(path)};
        }
    }
}

bool qn_sources_changed(const qn_sources *sources) {
    for (int32_t i = 0; i < sources->files.count; i++) {
        const qn_source *file = &sources->files.items[i];
        const qn_file_info now = qn_file_stat(file->path);
        if (now.exists && (!file->info.exists || now.modified_ns != file->info.modified_ns ||
                           now.size != file->info.size)) {
            return true;
        }
    }
    return false;
}

void qn_sources_free(qn_sources *sources) {
    for (int32_t i = 0; i < sources->files.count; i++) {
        qn_free(sources->files.items[i].path);
    }
    qn_free(sources->files.items);
    *sources = (qn_sources){0};
}
