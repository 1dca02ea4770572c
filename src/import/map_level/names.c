#include "import/map_level/names.h"

#include "import/ascii.h"

#include <string.h>

static bool is_letter(char letter) {
    return qn_is_ascii_letter(letter) || (uint8_t)letter > INT8_MAX;
}

static const char *skip_punctuation(const char *at) {
    while (*at && !is_letter(*at) && !qn_is_digit(*at)) {
        at++;
    }
    return at;
}

bool qn_names_match(const char *a, const char *b) {
    for (;; a++, b++) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (qn_lower_case(*a) != qn_lower_case(*b) || !*a) {
            return !*a && !*b;
        }
    }
}

typedef struct {
    char text[64];
} plain_name;

static void drop_ending(plain_name *name, const char *ending) {
    size_t length = strlen(name->text);
    if (length > strlen(ending) && strcmp(name->text + length - strlen(ending), ending) == 0) {
        name->text[length - strlen(ending)] = '\0';
    }
}

static plain_name plain(const char *text, size_t size) {
    plain_name name = {""};
    size_t length = 0;
    for (size_t i = 0; i < size && length + 1 < sizeof name.text; i++) {
        if (is_letter(text[i])) {
            name.text[length++] = qn_lower_case(text[i]);
        }
    }
    drop_ending(&name, "layer");
    drop_ending(&name, "s");
    return name;
}

bool qn_name_is_among(const char *name, const char *list) {
    plain_name sought = plain(name, strlen(name));
    for (const char *at = list; at && *at && sought.text[0]; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (strcmp(plain(at, length).text, sought.text) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

int32_t qn_entity_kind_called(const qn_tables *tables, const char *name) {
    if (!name[0]) {
        return -1;
    }
    int32_t kind = qn_entity_kind_find(tables, name);
    for (int32_t i = 0; kind < 0 && i < tables->entity_count; i++) {
        const qn_entity_kind *row = &tables->entities[i];
        if (qn_name_is_among(name, row->name) || qn_name_is_among(name, row->aliases)) {
            kind = i;
        }
    }
    return kind >= 0 && !tables->entities[kind].transient ? kind : -1;
}
