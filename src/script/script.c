/* Script files, and running one straight through. */
#include "script/interpreter.h"

bool qn_script_load(qn_script *script, const char *path, qn_error *err) {
    *script = (qn_script){.path = qn_path_format("%s", path)};
    if (qn_file_stat(path).size > QN_SCRIPT_MAX_SOURCE) {
        return qn_fail(err, path, 0, "past the limit of 1 MB for a script");
    }
    if (!qn_file_read_text(path, &script->text, err)) {
        return false;
    }
    script->hash = qn_hash_bytes(script->text.bytes, script->text.size, 0);
    return true;
}

void qn_script_free(qn_script *script) {
    qn_buffer_free(&script->text);
}

bool qn_script_run(const qn_script_desc *desc, qn_error *err) {
    script_machine interpreter;
    qn_story_status status = QN_STORY_FAILED;
    if (qn_interpreter_open(&interpreter, desc, 0)) {
        status = qn_interpreter_resume(&interpreter);
    }
    if (status == QN_STORY_WAITING) {
        qn_interpreter_fail(&interpreter, "cannot wait here");
    }
    if (interpreter.failed && err) {
        *err = interpreter.error;
    }
    qn_interpreter_close(&interpreter);
    return status == QN_STORY_FINISHED;
}
