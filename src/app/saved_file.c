#include "app/saved_file.h"

#include "core/json.h"
#include "platform/folders.h"

enum { VERSION = 1, SIGNIFICANT_DIGITS = 9 };

static bool set_aside(qn_saved_file *file, const qn_buffer *text, int32_t line, const char *cause,
                      qn_error *err) {
    const qn_path copy = qn_path_format("%s.damaged", file->path.text);
    file->read_only = !qn_file_write(copy.text, text->bytes, text->size, NULL) ||
                      !qn_file_remove(file->path.text, NULL);
    return qn_fail(err, file->path.text, line, "%s; starting afresh%s", cause,
                   file->read_only ? "" : ", and it is kept with the ending .damaged");
}

static bool parse(qn_saved_file *file, const qn_buffer *text, qn_error *err) {
    json_error_t cause;
    json_t *root = json_loadb(text->bytes, text->size, 0, &cause);
    if (!root) {
        return set_aside(file, text, qn_max(cause.line, 0),
                         qn_path_format("not valid JSON: %s", cause.text).text, err);
    }
    const double version = json_number_value(json_object_get(root, "version"));
    if (version < 1) {
        json_decref(root);
        return set_aside(file, text, 0, "it needs \"version\": 1", err);
    }
    if (version > VERSION) {
        json_decref(root);
        file->read_only = true;
        return qn_fail(err, file->path.text, 0, "is from a newer version, so it is left alone");
    }
    json_decref(file->root);
    file->root = root;
    return true;
}

bool qn_saved_file_open(qn_saved_file *file, const char *name, qn_error *err) {
    *file = (qn_saved_file){.path = qn_path_join(qn_config_folder().text, name),
                            .root = json_pack("{s:i}", "version", VERSION)};
    if (!qn_file_stat(file->path.text).exists) {
        return true;
    }
    qn_buffer text = {0};
    if (!qn_file_read_text(file->path.text, &text, err)) {
        file->read_only = true;
        return false;
    }
    bool parsed = parse(file, &text, err);
    qn_buffer_free(&text);
    return parsed;
}

bool qn_saved_file_write(const qn_saved_file *file, qn_error *err) {
    if (file->read_only) {
        return true;
    }
    qn_buffer text = {0};
    qn_json_append(&text, file->root, JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    qn_buffer_append(&text, "\n", 1);
    bool written = qn_folder_create(qn_path_folder(file->path.text).text, err) &&
                   qn_file_write(file->path.text, text.bytes, text.size, err);
    qn_buffer_free(&text);
    return written;
}

void qn_saved_file_close(qn_saved_file *file) {
    json_decref(file->root);
    file->root = NULL;
}

json_t *qn_saved_file_section(qn_saved_file *file, const char *key) {
    if (!json_is_object(json_object_get(file->root, key))) {
        json_object_set_new(file->root, key, json_object());
    }
    return json_object_get(file->root, key);
}

static bool field_from_json(const qn_field *field, const json_t *json, double *value,
                            qn_error *err) {
    if (json_is_string(json)) {
        return qn_field_parse(field, json_string_value(json), value, err);
    }
    if (!json_is_number(json) && !json_is_boolean(json)) {
        return qn_fail(err, NULL, 0, "%s must be %s", field->name, qn_field_describe(field).text);
    }
    const double number = json_is_true(json) ? 1 : json_number_value(json);
    if (!qn_field_check(field, number, err)) {
        return false;
    }
    *value = number;
    return true;
}

static json_t *field_to_json(const qn_field *field, double value) {
    switch (field->type) {
    case QN_FIELD_INT:
        return json_integer((json_int_t)value);
    case QN_FIELD_FLOAT:
        return json_real(value);
    case QN_FIELD_BOOL:
        return json_boolean(value != 0);
    default:
        return json_string(qn_field_format(field, value).text);
    }
}

bool qn_saved_field_read(qn_saved_file *file, const char *section, const qn_field *field,
                         double *value, qn_error *err) {
    const json_t *json = json_object_get(json_object_get(file->root, section), field->name);
    qn_error cause;
    if (json && !field_from_json(field, json, value, &cause)) {
        return qn_fail(err, file->path.text, 0, "%s", cause.message);
    }
    return true;
}

void qn_saved_field_write(qn_saved_file *file, const char *section, const qn_field *field,
                          double value) {
    json_object_set_new(qn_saved_file_section(file, section), field->name,
                        field_to_json(field, value));
}
