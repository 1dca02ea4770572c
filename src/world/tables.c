/* Looks rows up in a game's tables. */
#include "world/tables.h"

#include <string.h>

enum { DEFAULT_ENTITY_LIMIT = 4096 };

/* Every kind of row starts with its name. */
static int32_t find_row(const void *rows, int32_t count, size_t row_size, const char *name) {
    for (int32_t i = 0; i < count; i++) {
        const char *const *row = (const void *)((const char *)rows + (size_t)i * row_size);
        if (*row && strcmp(*row, name) == 0) {
            return i;
        }
    }
    return -1;
}

int32_t qn_field_find(const qn_field *fields, int32_t count, const char *name) {
    return find_row(fields, count, sizeof *fields, name);
}

int32_t qn_cell_kind_find(const qn_tables *tables, const char *name) {
    return find_row(tables->cells, tables->cell_count, sizeof *tables->cells, name);
}

int32_t qn_entity_kind_find(const qn_tables *tables, const char *name) {
    return find_row(tables->entities, tables->entity_count, sizeof *tables->entities, name);
}

int32_t qn_layer_find(const qn_tables *tables, const char *name) {
    return find_row(tables->layers, tables->layer_count, sizeof *tables->layers, name);
}

int32_t qn_tables_layer_count(const qn_tables *tables) {
    return qn_max(tables->layer_count, 1);
}

int32_t qn_tables_main_layer(const qn_tables *tables) {
    for (int32_t i = 0; i < tables->layer_count; i++) {
        if (tables->layers[i].main) {
            return i;
        }
    }
    return 0;
}

qn_layer_desc qn_tables_layer(const qn_tables *tables, int32_t index) {
    return tables->layer_count > 0 ? tables->layers[index] : (qn_layer_desc){0};
}

int32_t qn_tables_entity_limit(const qn_tables *tables) {
    return tables->max_entities > 0 ? tables->max_entities : DEFAULT_ENTITY_LIMIT;
}

qn_vec3 qn_entity_kind_size(const qn_entity_kind *kind) {
    qn_vec3 size = kind->size;
    return qn_v3(size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1, size.z > 0 ? size.z : 1);
}
