/* Error messages, as quoin/base.h describes them. */
#include <quoin/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A message is one line, whatever a file's own text put into it. */
static void flatten(char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            *text = ' ';
        }
    }
}

bool qn_fail(qn_error *err, const char *path, int32_t line, const char *format, ...) {
    if (!err) {
        return false;
    }
    qn_error result = {""};
    if (path && line > 0) {
        snprintf(result.message, sizeof result.message / 2, "%s:%d: ", path, (int)line);
    } else if (path) {
        snprintf(result.message, sizeof result.message / 2, "%s: ", path);
    }
    size_t used = strlen(result.message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.message + used, sizeof result.message - used, format, arguments);
    va_end(arguments);
    flatten(result.message);
    *err = result;
    return false;
}
