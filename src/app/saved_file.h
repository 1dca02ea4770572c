/* Small versioned JSON files in the user's config folder. */
#ifndef QUOIN_APP_SAVED_FILE_H
#define QUOIN_APP_SAVED_FILE_H

#include <quoin/file.h>
#include <quoin/tables.h>

#include <jansson.h>

typedef struct {
    qn_path path;
    json_t *root;   /* An object. Keys that this program does not know are written back. */
    bool read_only; /* It exists but is newer or cannot be read, so it is left alone. */
} qn_saved_file;

/* `name` is relative to the config folder. The file always opens, empty if need be; false means
 * that there is something to tell the user. A damaged one is first copied to NAME.damaged. */
bool qn_saved_file_open(qn_saved_file *file, const char *name, qn_error *err);
bool qn_saved_file_write(const qn_saved_file *file, qn_error *err);
void qn_saved_file_close(qn_saved_file *file);

/* The object under `key`, which is made if it is missing. */
json_t *qn_saved_file_section(qn_saved_file *file, const char *key);
/* Reads a field's value if the section has one. A bad one fails and leaves `value` alone. */
bool qn_saved_field_read(qn_saved_file *file, const char *section, const qn_field *field,
                         double *value, qn_error *err);
void qn_saved_field_write(qn_saved_file *file, const char *section, const qn_field *field,
                          double value);

#endif
