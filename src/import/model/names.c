/* Finds a model's clips and nodes by the names that games give them. */
#include "core/whole_numbers.h"
#include "import/ascii.h"
#include "import/model/pose.h"

#include <quoin/number.h>

#include <stdio.h>
#include <string.h>

bool qn_name_is_like(const char *name, const char *wanted) {
    const size_t length = strlen(name);
    const size_t wanted_length = strlen(wanted);
    if (wanted_length > length) {
        return false;
    }
    const char *tail = name + length - wanted_length;
    if (tail > name && tail[-1] != '|' && tail[-1] != ':') {
        return false;
    }
    for (size_t i = 0; i < wanted_length; i++) {
        if (qn_lower_case(tail[i]) != qn_lower_case(wanted[i])) {
            return false;
        }
    }
    return true;
}

/* `items` are structs of `size` bytes that start with their name. */
static int32_t find(const void *items, size_t size, int32_t count, const char *wanted) {
    for (int32_t loosely = 0; wanted && loosely < 2; loosely++) {
        for (int32_t i = 0; i < count; i++) {
            const char *name = *(const char *const *)((const char *)items + (size_t)i * size);
            if (loosely ? qn_name_is_like(name, wanted) : strcmp(name, wanted) == 0) {
                return i;
            }
        }
    }
    return -1;
}

int32_t qn_model_find_clip(const qn_model *model, const char *name) {
    const int32_t found = find(model->clips.items, sizeof(qn_model_clip), model->clips.count, name);
    uint64_t index = 0;
    if (found < 0 && name && qn_number_parse_unsigned(name, &index) &&
        index < (uint64_t)model->clips.count) {
        return (int32_t)index;
    }
    return found;
}

int32_t qn_model_find_node(const qn_model *model, const char *name) {
    return find(model->nodes.items, sizeof(qn_model_node), model->nodes.count, name);
}

void qn_model_report_unknown(const qn_model *model, const char *kind, const char *name) {
    qn_omissions *reported = &model->store->unknown_names;
    const size_t before = strlen(reported->text);
    qn_omit(reported, "%s \"%s\"", kind, name);
    if (strlen(reported->text) > before) {
        fprintf(stderr, "%s: it has no %s called \"%s\"\n", model->store->path, kind, name);
    }
}
