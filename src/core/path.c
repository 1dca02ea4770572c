#include <quoin/file.h>

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

qn_path qn_path_format(const char *format, ...) {
    qn_path path;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    if (length >= QN_MAX_PATH) {
        path.text[0] = '\0';
    }
    return path;
}

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

static bool is_absolute(const char *path) {
    bool has_drive = isalpha((unsigned char)path[0]) && path[1] == ':' && is_separator(path[2]);
    return is_separator(path[0]) || has_drive;
}

qn_path qn_path_join(const char *folder, const char *name) {
    size_t length = strlen(folder);
    if (is_absolute(name) || length == 0) {
        return qn_path_format("%s", name);
    }
    return qn_path_format("%s%s%s", folder, is_separator(folder[length - 1]) ? "" : "/", name);
}

const char *qn_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

qn_path qn_path_folder(const char *path) {
    int length = (int)(qn_path_name(path) - path);
    if (length == 0) {
        return qn_path_format(".");
    }
    return qn_path_format("%.*s", length > 1 ? length - 1 : 1, path);
}

qn_path qn_path_resolve(const char *holder, const char *reference) {
    qn_path relative = qn_path_format("%s", reference);
    for (char *slash = strchr(relative.text, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (qn_path_name(holder) == holder) {
        return relative;
    }
    return qn_path_join(qn_path_folder(holder).text, relative.text);
}

bool qn_path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    size_t wanted = strlen(extension);
    if (length < wanted) {
        return false;
    }
    for (size_t i = 0; i < wanted; i++) {
        unsigned char letter = (unsigned char)path[length - wanted + i];
        if (tolower(letter) != tolower((unsigned char)extension[i])) {
            return false;
        }
    }
    return true;
}
