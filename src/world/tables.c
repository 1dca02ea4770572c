/* Looking rows up in a game's tables, and checking the tables themselves. */
#include <quoin/tables.h>

#include <string.h>

enum { DEFAULT_ENTITY_LIMIT = 4096, MAX_ENTITY_LIMIT = 65535, MAX_CELL_KINDS = 92 };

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

int32_t qn_tables_entity_limit(const qn_tables *tables) {
    return tables->max_entities > 0 ? tables->max_entities : DEFAULT_ENTITY_LIMIT;
}

qn_vec3 qn_entity_kind_size(const qn_entity_kind *kind) {
    qn_vec3 size = kind->size;
    return qn_v3(size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1, size.z > 0 ? size.z : 1);
}

/* Names stand as single words in replays, so they hold no space. */
static bool check_name(const char *name, int32_t found, int32_t index, qn_error *err) {
    if (found != index || strchr(name, ' ')) {
        return qn_fail(err, NULL, 0,
                       "row %d of a table needs a name of its own with no space, not \"%s\"", index,
                       name);
    }
    return true;
}

static const char *or_blank(const char *name) {
    return name ? name : "";
}

static bool check_fields(const qn_field *fields, int32_t count, int32_t texts_allowed,
                         qn_error *err) {
    for (int32_t i = 0; i < count; i++) {
        const qn_field *field = &fields[i];
        const char *name = or_blank(field->name);
        if (!check_name(name, qn_field_find(fields, count, name), i, err)) {
            return false;
        }
        if (field->type == QN_FIELD_CHOICE && !field->choices) {
            return qn_fail(err, NULL, 0, "%s has no choices", name);
        }
        if (field->type == QN_FIELD_TEXT && texts_allowed-- == 0) {
            return qn_fail(err, NULL, 0, "%s is one text field too many", name);
        }
        if (!qn_field_check(field, field->initial, err)) {
            return false;
        }
    }
    return true;
}

static bool check_cells(const qn_tables *tables, qn_error *err) {
    bool taken[128] = {false};
    for (int32_t i = 0; i < tables->cell_count; i++) {
        const char *name = or_blank(tables->cells[i].name);
        uint8_t symbol = (uint8_t)tables->cells[i].symbol;
        if (!check_name(name, qn_cell_kind_find(tables, name), i, err)) {
            return false;
        }
        if (symbol < ' ' || symbol > '~' || symbol == '"' || symbol == '\\' || taken[symbol]) {
            return qn_fail(err, NULL, 0, "the cell kind %s needs a printable symbol of its own",
                           name);
        }
        taken[symbol] = true;
    }
    return true;
}

static bool check_entities(const qn_tables *tables, qn_error *err) {
    for (int32_t i = 0; i < tables->entity_count; i++) {
        const qn_entity_kind *kind = &tables->entities[i];
        const char *name = or_blank(kind->name);
        if (kind->field_count > QN_MAX_FIELDS) {
            return qn_fail(err, NULL, 0, "%s has more than %d fields", name, QN_MAX_FIELDS);
        }
        if (!check_name(name, qn_entity_kind_find(tables, name), i, err) ||
            !check_fields(kind->fields, kind->field_count, 0, err)) {
            return false;
        }
    }
    return true;
}

bool qn_tables_check(const qn_tables *tables, qn_error *err) {
    if (!tables->game || strchr(tables->game, ' ')) {
        return qn_fail(err, NULL, 0, "the game needs a name with no space in tables.game");
    }
    if (tables->cell_count < 1 || tables->cell_count > MAX_CELL_KINDS ||
        tables->setting_count > QN_MAX_SETTINGS || tables->component_count > QN_MAX_COMPONENTS ||
        tables->max_entities > MAX_ENTITY_LIMIT) {
        return qn_fail(
            err, tables->game, 0,
            "the limits are 1 to %d cell kinds, %d settings, %d components and %d entities",
            MAX_CELL_KINDS, QN_MAX_SETTINGS, QN_MAX_COMPONENTS, MAX_ENTITY_LIMIT);
    }
    qn_error cause;
    bool ok = check_cells(tables, &cause) && check_entities(tables, &cause) &&
              check_fields(tables->settings, tables->setting_count, QN_MAX_TEXT_SETTINGS, &cause);
    return ok || qn_fail(err, tables->game, 0, "%s", cause.message);
}
