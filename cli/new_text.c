#include "new_text.h"

#include "games.h"

#include <stdio.h>
#include <string.h>

#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define SUFFIX "-game"

enum { FIRST_NON_ASCII = 0x80, LONGEST_TITLE = 200 };

/* These would clash with a target of CMake, a file in the build folder, or a part of Quoin. */
static bool is_taken(const char *name) {
    static const char *const TAKEN[] = {
        "all",       "assets",  "clean",      "debug", "depend",  "general", "help", "install",
        "optimized", "package", "preinstall", "quoin", "sources", "starter", "test", "bundle",
    };
    for (int32_t i = 0; i < QN_COUNT(TAKEN); i++) {
        if (strcmp(name, TAKEN[i]) == 0) {
            return true;
        }
    }
    return find_game(name) != NULL;
}

/* The last part of a path, past any "/", "/." or "name/.." at its end. */
static qn_path own_name(const char *folder) {
    qn_path path = qn_path_format("%s", folder);
    int32_t climbs = 0;
    for (char *slash = strrchr(path.text, '/'); slash; slash = strrchr(path.text, '/')) {
        const char *part = slash + 1;
        if (strcmp(part, "..") == 0) {
            climbs++;
        } else if (part[0] && strcmp(part, ".") != 0 && climbs-- == 0) {
            return qn_path_format("%s", part);
        }
        *slash = '\0';
    }
    return path;
}

project_name name_project(const char *folder) {
    project_name name = {0};
    size_t length = 0;
    bool after_gap = false;
    const qn_path own = own_name(folder);
    for (const char *at = own.text; *at; at++) {
        const char *upper = strchr(UPPER, *at);
        const char letter = (char)(upper ? LOWER[0] + (*at - UPPER[0]) : *at);
        if (!strchr(LOWER DIGITS, letter)) {
            after_gap = length > 0;
        } else if (length + 2 + sizeof SUFFIX <= sizeof name.text) {
            length += (size_t)snprintf(name.text + length, sizeof name.text - length, "%s%c",
                                       after_gap ? "-" : "", letter);
            after_gap = false;
        }
    }
    if (length < 2 || is_taken(name.text)) {
        snprintf(name.text + length, sizeof name.text - length, "%s" SUFFIX, length ? "" : "my");
    }
    return name;
}

qn_path title_project(const char *folder) {
    qn_buffer title = {0};
    const qn_path own = own_name(folder);
    const char *name = own.text;
    for (int32_t i = 0; name[i] && i < LONGEST_TITLE; i++) {
        const uint8_t byte = (uint8_t)name[i];
        const bool plain = byte >= FIRST_NON_ASCII || strchr(LOWER UPPER DIGITS " -_.,'!&", byte);
        qn_buffer_print(&title, plain ? "%c" : "\\%03o", byte);
    }
    const qn_path literal = qn_path_format("%s", title.bytes ? title.bytes : "");
    qn_buffer_free(&title);
    return literal;
}

void print_shell_path(const char *path) {
    const bool plain = path[strspn(path, LOWER UPPER DIGITS "/._-")] == '\0';
    qn_buffer word = {0};
    qn_buffer_print(&word, "%s%s", path[0] == '-' ? "./" : "", path);
    replace_text(&word, "'", "'\\''");
    printf(plain ? "%s" : "'%s'", word.bytes);
    qn_buffer_free(&word);
}

void replace_text(qn_buffer *text, const char *old, const char *replacement) {
    qn_buffer changed = {0};
    const char *rest = text->bytes;
    for (const char *found = strstr(rest, old); found; found = strstr(rest, old)) {
        qn_buffer_print(&changed, "%.*s%s", (int)(found - rest), rest, replacement);
        rest = found + strlen(old);
    }
    qn_buffer_print(&changed, "%s", rest);
    qn_buffer_free(text);
    *text = changed;
}
