#include "app/saved_file.h"

#include "core/files.h"
#include "core/json.h"
#include "platform/folders.h"
#include "world/field_values.h"

enum { VERSION = 1, SIGNIFICANT_DIGITS = 15 };

typedef enum { SOUND, DAMAGED, NOT_OURS } condition;

static condition parse(qn_saved_file *file, const qn_buffer *text, qn_error *err) {
    qn_json json = {.path = file->path.text, *text, err, .allows_repeated_keys = true};
    if (!qn_json_parse(&json)) {
        return DAMAGED;
    }
    json_t *root = json.root;
    const double version = json_number_value(json_object_get(root, "version"));
    if (version >= 1 && version <= VERSION) {
        json_decref(file->root);
        file->root = root;
        return SOUND;
    }
    qn_fail(err, file->path.text, 0, "%s",
            version < 1 ? "it needs \"version\": 1" : "is from a newer version");
    json_decref(root);
    return version > VERSION ? NOT_OURS : DAMAGED;
}

/* Unless the file is sound, `root` is left empty and `err` says why. */
static condition read_again(qn_saved_file *file, qn_error *err) {
    json_decref(file->root);
    file->root = json_pack("{s:i}", "version", VERSION);
    if (!qn_file_stat(file->path.text).exists) {
        return SOUND;
    }
    qn_buffer text = {0};
    condition found = NOT_OURS;
    if (qn_file_read_text(file->path.text, &text, err)) {
        found = parse(file, &text, err);
    } else if (qn_file_peek(file->path.text, &text, NULL)) {
        found = DAMAGED; /* It is not text, as after a power cut. */
    }
    qn_buffer_free(&text);
    return found;
}

/* An earlier copy is never replaced. */
static bool keep_copy(const qn_saved_file *file, qn_error *err) {
    qn_buffer bytes;
    const qn_path copy = qn_path_unused(file->path.text, ".damaged");
    const bool kept = qn_file_read(file->path.text, &bytes, err) &&
                      qn_file_write(copy.text, bytes.bytes, bytes.size, err);
    qn_buffer_free(&bytes);
    return kept;
}

typedef struct {
    qn_saved_file *file;
    void (*change)(qn_saved_file *file, void *context); /* May be NULL. */
    void *context;
    condition found;
} errand;

static bool merge(void *context, qn_buffer *bytes, qn_error *err) {
    errand *job = context;
    qn_saved_file *file = job->file;
    job->found = read_again(file, err);
    if (job->found == NOT_OURS) {
        return false;
    }
    file->loses_value = job->found == DAMAGED;
    if (job->change) {
        job->change(file, job->context);
    }
    qn_json_append(bytes, file->root, JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    qn_buffer_append(bytes, "\n", 1);
    return !file->loses_value || keep_copy(file, err);
}

bool qn_saved_file_change(qn_saved_file *file, void (*change)(qn_saved_file *file, void *context),
                          void *context, qn_error *err) {
    errand job = {file, change, context, SOUND};
    return qn_folder_create(qn_path_folder(file->path.text).text, err) &&
           (qn_file_update(file->path.text, merge, &job, err) ||
            (job.found == NOT_OURS && file->left_alone));
}

bool qn_saved_file_open(qn_saved_file *file, const char *name, qn_error *err) {
    *file = (qn_saved_file){.path = qn_path_join(qn_config_folder().text, name)};
    qn_error cause;
    const condition found = read_again(file, &cause);
    file->left_alone = found == NOT_OURS;
    const char *outcome = file->left_alone ? "; it is left alone, so nothing is saved" : "";
    if (found == DAMAGED && qn_saved_file_change(file, NULL, NULL, NULL)) {
        outcome = "; starting afresh, and it is kept with the ending .damaged";
    }
    return found == SOUND || qn_fail(err, NULL, 0, "%s%s", cause.message, outcome);
}

void qn_saved_file_close(qn_saved_file *file) {
    json_decref(file->root);
    file->root = NULL;
}

static void add_keys(qn_saved_file *file, void *keys) {
    json_object_update(file->root, keys);
}

bool qn_saved_file_set(qn_saved_file *file, const char *key, json_t *value, qn_error *err) {
    json_t *keys = json_pack("{s:o}", key, value);
    const bool saved = qn_saved_file_change(file, add_keys, keys, err);
    add_keys(file, keys); /* It holds for this run in any case. */
    json_decref(keys);
    return saved;
}

const json_t *qn_saved_get(const qn_saved_file *file, const char *section, const char *key) {
    return json_object_get(json_object_get(file->root, section), key);
}

void qn_saved_put(qn_saved_file *file, const char *section, const char *key, json_t *value,
                  bool understood) {
    const json_t *old_section = json_object_get(file->root, section);
    file->loses_value |= !understood || (old_section && !json_is_object(old_section));
    if (!json_is_object(old_section)) {
        json_object_set_new(file->root, section, json_object());
    }
    if (value) {
        json_object_set_new(json_object_get(file->root, section), key, value);
    } else {
        json_object_del(json_object_get(file->root, section), key);
    }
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

json_t *qn_saved_field_json(const qn_field *field, double value) {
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

bool qn_saved_field_read(const qn_saved_file *file, const char *section, const qn_field *field,
                         double *value, qn_error *err) {
    const json_t *json = qn_saved_get(file, section, field->name);
    qn_error cause;
    if (json && !field_from_json(field, json, value, &cause)) {
        return qn_fail(err, file->path.text, 0, "%s", cause.message);
    }
    return true;
}
