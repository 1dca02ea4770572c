#include "fuzz/fuzz.h"

#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Not through qn_file_write, whose wait for the disk would take most of the time. */
qn_path fuzz_file(const char *name, const uint8_t *bytes, size_t size) {
    const qn_path path = scratch_path(name);
    remove(path.text);
    qn_folder_create(qn_path_folder(path.text).text, NULL);
    FILE *file = fopen(path.text, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        perror(path.text);
        abort();
    }
    return path;
}

void fuzz_check_refusal(const qn_error *err) {
    if (!err->message[0] || strchr(err->message, '\n')) {
        fprintf(stderr, "a refusal must be one line, not \"%s\"\n", err->message);
        abort();
    }
}
