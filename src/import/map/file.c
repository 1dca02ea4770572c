#include "import/map/file.h"

#include <quoin/number.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\n"

static bool parse(qn_map_file *file, qn_error *err) {
    const char *path = file->path.text;
    qn_buffer text = {0};
    if (!qn_file_read_text(path, &text, err)) {
        return false;
    }
    file->content = qn_content_of(&text, path);
    const char first = text.bytes[strspn(text.bytes, SPACE)];
    if (first == '{') {
        file->block = text;
        const qn_json_reading how = {path, err, .packs_numbers = true};
        file->root = qn_tree_from_json(&file->block, &how);
        return file->root != NULL;
    }
    if (first == '<') {
        file->root = qn_tree_from_xml(&file->block, &text, path, err);
    } else {
        qn_fail(err, path, 0, "the file is %s", first ? "neither XML nor JSON" : "empty");
    }
    qn_buffer_free(&text);
    return file->root != NULL;
}

bool qn_map_file_open(qn_map_file *file, const char *path, qn_first_failure *verdict) {
    *file = (qn_map_file){.path = qn_path_format("%s", path), .verdict = verdict};
    verdict->failed = verdict->failed || !parse(file, &verdict->error);
    return !verdict->failed;
}

void qn_map_file_close(qn_map_file *file) {
    qn_buffer_free(&file->block);
}

static qn_error describe(const qn_map_file *file, const qn_value *node, const char *format,
                         va_list arguments) QN_PRINTF(3, 0);

static qn_error describe(const qn_map_file *file, const qn_value *node, const char *format,
                         va_list arguments) {
    qn_error cause;
    qn_error placed;
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    qn_fail(&placed, file->path.text, qn_line_of(node), "%s", cause.message);
    return placed;
}

qn_error qn_map_file_describe(const qn_map_file *file, const qn_value *node, const char *format,
                              ...) {
    va_list arguments;
    va_start(arguments, format);
    const qn_error description = describe(file, node, format, arguments);
    va_end(arguments);
    return description;
}

bool qn_map_file_refuse(qn_map_file *file, const char *description) {
    if (!file->verdict->failed) {
        file->verdict->failed = true;
        qn_fail(&file->verdict->error, NULL, 0, "%s", description);
    }
    return false;
}

bool qn_map_file_fail(qn_map_file *file, const qn_value *node, const char *format, ...) {
    if (file->verdict->failed) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    const qn_error description = describe(file, node, format, arguments);
    va_end(arguments);
    return qn_map_file_refuse(file, description.message);
}

const char *qn_member_text(const qn_value *node, const char *key, const char *fallback) {
    const qn_value *value = qn_member_of(node, key);
    return qn_type_of(value) == QN_VALUE_TEXT ? qn_text_of(value) : fallback;
}

double qn_member_number(qn_map_file *file, const qn_value *node, const char *key, double fallback) {
    const qn_value *value = qn_member_of(node, key);
    const qn_value_type type = qn_type_of(value);
    if (type == QN_VALUE_NULL) {
        return fallback;
    }
    const char *text = qn_text_of(value);
    double number = 0;
    if (type == QN_VALUE_NUMBERS || !qn_take_number(&text, &number) ||
        (type == QN_VALUE_TEXT && *text)) {
        qn_map_file_fail(file, node, "\"%s\" must be a number", key);
        return fallback;
    }
    return number;
}

float qn_member_float(qn_map_file *file, const qn_value *node, const char *key, float fallback) {
    double number = qn_member_number(file, node, key, fallback);
    if (fabs(number) > QN_MAP_EXTENT) {
        qn_map_file_fail(file, node, "\"%s\" is past the limit of %d", key, QN_MAP_EXTENT);
        return fallback;
    }
    return (float)number;
}

int32_t qn_member_int(qn_map_file *file, const qn_value *node, const char *key, int32_t min,
                      int32_t max) {
    double number = qn_member_number(file, node, key, qn_max(min, 0));
    if (number < min || number > max || number != floor(number)) {
        qn_map_file_fail(file, node,
                         "\"%s\" is %s, and must be a whole number from %d to the limit of %d", key,
                         qn_number_format(number).text, min, max);
        return qn_max(min, 0);
    }
    return (int32_t)number;
}

bool qn_member_bool(qn_map_file *file, const qn_value *node, const char *key, bool fallback) {
    const qn_value *value = qn_member_of(node, key);
    if (qn_type_of(value) == QN_VALUE_NULL) {
        return fallback;
    }
    if (qn_type_of(value) == QN_VALUE_TRUE || strcmp(qn_text_of(value), "true") == 0) {
        return true;
    }
    if (qn_type_of(value) == QN_VALUE_FALSE || strcmp(qn_text_of(value), "false") == 0) {
        return false;
    }
    return qn_member_number(file, node, key, fallback) != 0;
}

qn_color qn_member_color(qn_map_file *file, const qn_value *node, const char *key,
                         qn_color fallback) {
    return qn_text_color(file, node, key, qn_member_text(node, key, ""), fallback);
}

qn_color qn_text_color(qn_map_file *file, const qn_value *node, const char *key, const char *text,
                       qn_color fallback) {
    enum { RGB_DIGITS = 6, ARGB_DIGITS = 8 };
    text += text[0] == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != RGB_DIGITS && digits != ARGB_DIGITS)) {
        if (text[0] != '\0') {
            qn_map_file_fail(file, node, "\"%s\" must be a colour such as #ff8000", key);
        }
        return fallback;
    }
    uint32_t value = (uint32_t)strtoul(text, NULL, 16);
    qn_color color = qn_rgb(value);
    color.a = digits == ARGB_DIGITS ? (uint8_t)(value >> 24) : UINT8_MAX;
    return color;
}

int32_t qn_member_choice(qn_map_file *file, const qn_value *node, const char *key,
                         const char *const *names) {
    const char *text = qn_member_text(node, key, names[0]);
    for (int32_t i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    qn_map_file_fail(file, node, "the %s \"%.80s\" is not supported", key, text);
    return 0;
}

qn_vec2 qn_member_point(qn_map_file *file, const qn_value *node, const char *x_key,
                        const char *y_key, float fallback) {
    float x = qn_member_float(file, node, x_key, fallback);
    return qn_v2(x, qn_member_float(file, node, y_key, fallback));
}

const qn_value *qn_member_list(qn_map_file *file, const qn_value *node, const char *key) {
    const qn_value *list = qn_member_of(node, key);
    bool sound = qn_type_of(list) == QN_VALUE_NULL || qn_is_list(list);
    for (int32_t i = 0; i < qn_list_count(list); i++) {
        sound = sound && qn_is_object(qn_list_item(list, i));
    }
    if (!sound) {
        qn_map_file_fail(file, node, "\"%s\" must be a list of objects", key);
    }
    return file->verdict->failed ? NULL : list;
}

qn_text_span qn_member_bulk(const qn_value *node, const char *key) {
    const qn_value *value = qn_member_of(node, key);
    const char *text = qn_type_of(value) == QN_VALUE_NUMBER ? "" : qn_text_of(value);
    return (qn_text_span){text, strlen(text)};
}
