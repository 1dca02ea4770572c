/* quoin-shader: turns a GLSL shader into C, or into a library for a running game to load. */
#include "core/arena.h"
#include "render/shader/command.h"
#include "render/shader/translator/embedded.h"
#include "render/shader/translator/files.h"
#include "render/shader/translator/shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: quoin-shader FILE.glsl OUT.c NAME         C that defines the qn_shader_code NAME\n"
    "       quoin-shader FILE.glsl OUT.so 4|8|16      a library for that many lanes\n";

enum { MAX_WORDS = 32 };

static bool compile_library(const char *code, const char *library, long lanes, qn_error *err) {
    const char *words[MAX_WORDS] = {"cc", "-shared", "-fPIC", code, "-o", library};
    const char *const *option = lanes == 16  ? avx512_options
                                : lanes == 8 ? avx2_options
                                             : base_options;
    int32_t count = 0;
    while (words[count]) {
        count++;
    }
    while (*option) {
        words[count++] = *option++;
    }
    const qn_path log = with_ending(library, ".cc");
    qn_buffer said = {0};
    const bool ok = qn_command_run(words, log.text);
    if (!ok && read_file(log.text, &said, err)) {
        qn_fail(err, NULL, 0, "%s", said.bytes);
    }
    qn_buffer_free(&said);
    remove(log.text);
    return ok;
}

static bool make_library(shader *of, long lanes, qn_error *err) {
    const char *path = of->source.files.items[0].text;
    if (!find_entry_points(of)) {
        return qn_fail(err, path, 0, "it has no mainImage, mainSprite, mainSurface or mainVertex");
    }
    if (!compile_shader(of, err)) {
        return false;
    }
    const qn_path code = with_ending(of->output, ".c");
    qn_buffer text = {0};
    qn_buffer_print(&text, "#define SH_LIBRARY\n");
    write_shader(&text, of, "shader");
    const bool ok = write_file(code.text, &text, err) &&
                    (compile_library(code.text, of->output, lanes, err) ||
                     qn_fail(err, path, 0, "compiling it takes a C compiler: %s", err->message));
    qn_buffer_free(&text);
    remove(code.text);
    return ok;
}

static bool make_code(shader *of, const char *name, qn_error *err) {
    qn_buffer text = {0};
    bool ok = true;
    if (find_entry_points(of)) {
        ok = compile_shader(of, err);
        if (ok) {
            write_shader(&text, of, name);
        }
    } else {
        qn_buffer_print(&text, "typedef int only_for_including;\n");
    }
    ok = ok && write_file(of->output, &text, err);
    qn_buffer_free(&text);
    return ok;
}

static void free_shader(shader *of) {
    for (stage_number i = PIXEL_STAGE; i < STAGE_COUNT; i++) {
        ir_destroy(of->stages[i]);
    }
    qn_shader_source_free(&of->source);
    qn_buffer_free(&of->glsl);
    qn_free(of->interface.uniforms.items);
    qn_free(of->interface.textures.items);
    qn_arena_free(&of->interface.names);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs(USAGE, stderr);
        return 2;
    }
    const long lanes = strtol(argv[3], NULL, 10);
    shader of = {.output = argv[2]};
    qn_error err;
    const bool ok = qn_shader_source_read(&of.source, argv[1], read_file, &err) &&
                    (lanes > 0 ? make_library(&of, lanes, &err) : make_code(&of, argv[3], &err));
    if (!ok) {
        fprintf(stderr, "%s\n", err.message);
    }
    free_shader(&of);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
