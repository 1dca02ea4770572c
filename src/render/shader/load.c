/* Finds the code for a shader's file: in the program, in the cache, or by running the translator.
 */
#include "core/allocations.h"
#include "core/files.h"
#include "core/os.h"
#include "platform/folders.h"
#include "render/shader/command.h"
#include "render/shader/shader.h"
#include "render/shader/source.h"

#include <quoin/random.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define TRANSLATOR "quoin-shader"

/* Beside the program, as it is when installed or in a game's build folder; or where it was built.
 */
static qn_path find_translator(void) {
    const qn_path beside = qn_path_join(qn_program_folder().text, TRANSLATOR);
    return qn_file_stat(beside.text).exists ? beside : qn_path_format("%s", QN_BUILT_TRANSLATOR);
}

/* A library is good for one text, one translator and one instruction set. */
static qn_path cached_path(const char *source, qn_file_info translator) {
    const uint64_t hash = qn_hash_bytes(source, strlen(source), (uint64_t)translator.modified_ns);
    return qn_path_format("%s/shaders/%016" PRIx64 "-%d.so", qn_cache_folder().text, hash,
                          qn_wide_lanes());
}

/* Other programs may be compiling the same shader, so the library gets its name when it is whole.
 */
static bool compile(const char *translator, const char *path, const char *library, qn_error *err) {
    const qn_path partial = qn_path_format("%s-%.0f", library, qn_clock_seconds() * 1e9);
    const qn_path log = qn_path_format("%s.log", partial.text);
    const qn_path lanes = qn_path_format("%d", qn_wide_lanes());
    const char *const words[] = {translator, path, partial.text, lanes.text, NULL};
    qn_error cause;
    if (!qn_folder_create(qn_path_folder(library).text, &cause)) {
        return qn_fail(err, path, 0, "compiling it takes a cache folder: %s", cause.message);
    }
    const bool ok = qn_command_run(words, log.text) && rename(partial.text, library) == 0;
    qn_buffer said = {0};
    if (!ok && qn_file_peek(log.text, &said, NULL) && said.size > 0) {
        qn_fail(err, NULL, 0, "%.*s", (int)strcspn(said.bytes, "\n"), said.bytes);
    } else if (!ok) {
        qn_fail(err, path, 0, TRANSLATOR " did not write %s", library);
    }
    qn_buffer_free(&said);
    remove(log.text);
    return ok;
}

static const qn_shader_code *open_library(const char *path, qn_error *err) {
    typedef qn_shader_code *code_getter(void);
    void *library = qn_os_open_library(path, err);
    code_getter *get =
        library ? (code_getter *)qn_os_find_function(library, "qn_shader_in_library", err) : NULL;
    return get ? get() : NULL;
}

static const qn_shader_code *code_on_demand(const char *path, const char *source, qn_error *err) {
    const qn_path translator = find_translator();
    const qn_file_info info = qn_file_stat(translator.text);
    if (!info.exists) {
        qn_fail(err, path, 0,
                "the game was not built with this shader as it now is: build it again");
        return NULL;
    }
    const qn_path library = cached_path(source, info);
    const qn_shader_code *code = open_library(library.text, NULL);
    if (!code && compile(translator.text, path, library.text, err)) {
        code = open_library(library.text, err);
    }
    if (code && strcmp(code->source, source) != 0) {
        remove(library.text);
        qn_fail(err, path, 0, "it changed while it was being compiled");
        return NULL;
    }
    return code;
}

static const qn_shader_code *code_for(const char *path, qn_error *err) {
    qn_shader_source source = {0};
    const qn_shader_code *code = NULL;
    if (qn_shader_source_read(&source, path, qn_file_read, err)) {
        code = qn_shader_find_code(source.text.bytes);
        code = code ? code : code_on_demand(path, source.text.bytes, err);
    }
    qn_shader_source_free(&source);
    return code;
}

qn_shader *qn_shader_load(const char *path, qn_error *err) {
    const qn_shader_code *code = code_for(path, err);
    return code ? qn_shader_create(code, path) : NULL;
}

bool qn_shader_reload(qn_shader *shader, const char *path, qn_error *err) {
    const qn_shader_code *code = code_for(path, err);
    if (code) {
        qn_free(shader->path);
        shader->path = qn_copy_text(path);
        qn_shader_replace_code(shader, code);
    }
    return code != NULL;
}
