#include <quoin/omissions.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char MORE[] = "; ...";

/* As a whole entry, and not as part of a longer one. */
static bool is_listed(const char *list, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name)) {
        const bool starts_entry = at == list || (at - list >= 2 && strncmp(at - 2, "; ", 2) == 0);
        if (starts_entry && (at[length] == '\0' || at[length] == ';')) {
            return true;
        }
    }
    return false;
}

void qn_omit(qn_omissions *omissions, const char *format, ...) {
    char words[sizeof omissions->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    qn_error name; /* Made one line, whatever the file put into it. */
    qn_fail(&name, NULL, 0, "%s", words);

    char *text = omissions->text;
    if (!name.message[0] || is_listed(text, name.message) || strstr(text, MORE)) {
        return;
    }
    const size_t used = strlen(text);
    const size_t room = sizeof omissions->text - sizeof MORE - used;
    if ((size_t)snprintf(text + used, room, "%s%s", used ? "; " : "", name.message) >= room) {
        memcpy(text + used, MORE, sizeof MORE);
    }
}

void qn_omissions_warn(const qn_omissions *omissions, const char *path) {
    if (omissions->text[0]) {
        fprintf(stderr, "%s: left out: %s\n", path, omissions->text);
    }
}
