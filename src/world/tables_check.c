/* Checks a game's tables, before anything relies on them. */
#include "world/tables.h"

#include "world/lattice.h"
#include "world/records.h"

#include <quoin/mood.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_ENTITY_LIMIT = 262143 };

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Names stand in files as they are, and as single words in replays. */
static bool check_names(const char *what, const void *rows, int32_t count, size_t row_size,
                        qn_error *err) {
    const char **names = QN_NEW_ARRAY(const char *, count);
    bool ok = true;
    for (int32_t i = 0; ok && i < count; i++) {
        names[i] = *(const char *const *)(const void *)((const char *)rows + (size_t)i * row_size);
        ok = (names[i] && names[i][0] && !strpbrk(names[i], " \"\\\n")) ||
             qn_fail(err, NULL, 0,
                     "row %d of the %s needs a name with no space or quote, not \"%s\"", i, what,
                     names[i] ? names[i] : "");
    }
    if (ok) {
        qsort((void *)names, (size_t)count, sizeof *names, compare_names);
    }
    for (int32_t i = 1; ok && i < count; i++) {
        ok = strcmp(names[i - 1], names[i]) != 0 ||
             qn_fail(err, NULL, 0, "each of the %s needs a name of its own, and two are \"%s\"",
                     what, names[i]);
    }
    qn_free((void *)names);
    return ok;
}

#define CHECK_NAMES(what, rows, count, err) check_names(what, rows, count, sizeof *(rows), err)

static bool check_cells(const qn_tables *tables, qn_error *err) {
    bool taken[128] = {false};
    for (int32_t i = 0; i < tables->cell_count; i++) {
        const qn_cell_kind *kind = &tables->cells[i];
        const uint8_t symbol = (uint8_t)kind->symbol;
        if (kind->layer < 0 || kind->layer >= qn_tables_layer_count(tables)) {
            return qn_fail(err, NULL, 0, "the cell kind %s is on layer %d, and there is none such",
                           kind->name, kind->layer);
        }
        if (symbol == 0) {
            continue;
        }
        if (symbol < ' ' || symbol > '~' || symbol == '"' || symbol == '\\' || taken[symbol]) {
            return qn_fail(err, NULL, 0, "the cell kind %s needs a printable symbol of its own",
                           kind->name);
        }
        taken[symbol] = true;
    }
    return true;
}

static bool starts_like_a_lamp(const qn_entity_kind *kind) {
    bool alike = kind->field_count >= QN_LAMP_FIELD_COUNT;
    for (int32_t i = 0; alike && i < QN_LAMP_FIELD_COUNT; i++) {
        alike = kind->fields[i].type == (i == QN_LAMP_COLOR ? QN_FIELD_COLOR : QN_FIELD_FLOAT) &&
                kind->fields[i].member.store == QN_STORE_NONE;
    }
    return alike;
}

static bool check_entities(const qn_tables *tables, qn_error *err) {
    for (int32_t i = 0; i < tables->entity_count; i++) {
        const qn_placement any = {.kind = i};
        const qn_node fields = qn_placement_node(tables, &any);
        if (!qn_record_check(&fields, sizeof any.fields, err)) {
            return false;
        }
        if (tables->entities[i].light == QN_LAMP && !starts_like_a_lamp(&tables->entities[i])) {
            return qn_fail(err, NULL, 0,
                           "the kind %s is a QN_LAMP, so its fields must start with a colour and "
                           "three numbers, as qn_lamp_fields do",
                           tables->entities[i].name);
        }
    }
    return true;
}

static bool check_structs(const qn_struct *structs, int32_t count, qn_error *err) {
    for (int32_t i = 0; i < count; i++) {
        if (!qn_struct_check(&structs[i], err)) {
            return false;
        }
    }
    return true;
}

static bool check_settings(const qn_tables *tables, qn_error *err) {
    const qn_settings any = {.tables = tables};
    const qn_node settings = qn_settings_node(&any);
    if (tables->setting_count > 0 && tables->settings[0].member.store != QN_STORE_NONE) {
        return qn_fail(err, NULL, 0, "the setting %s is no struct's member: leave out QN_FIELD",
                       tables->settings[0].name);
    }
    return qn_record_check(&settings, sizeof any.numbers, err);
}

static bool check_limits(const qn_tables *tables, qn_error *err) {
    const struct {
        const char *what;
        int32_t count, least, most;
    } limits[] = {
        {"cell kinds", tables->cell_count, 1, QN_MAX_CELL_KINDS},
        {"settings", tables->setting_count, 0, QN_MAX_SETTINGS},
        {"components", tables->component_count, 0, QN_MAX_COMPONENTS},
        {"blocks", tables->block_count, 0, QN_MAX_BLOCKS},
        {"layers", tables->layer_count, 0, QN_MAX_LAYERS},
        {"entities", tables->max_entities, 0, MAX_ENTITY_LIMIT},
    };
    for (int32_t i = 0; i < QN_COUNT(limits); i++) {
        if (limits[i].count < limits[i].least || limits[i].count > limits[i].most) {
            return qn_fail(err, NULL, 0, "the game has %d %s, and the limit is %d to %d",
                           limits[i].count, limits[i].what, limits[i].least, limits[i].most);
        }
    }
    return true;
}

bool qn_tables_check(const qn_tables *tables, qn_error *err) {
    if (!tables->game || strchr(tables->game, ' ')) {
        return qn_fail(err, NULL, 0, "the game needs a name with no space in tables.game");
    }
    qn_error cause;
    const bool ok = check_limits(tables, &cause) &&
                    CHECK_NAMES("cell kinds", tables->cells, tables->cell_count, &cause) &&
                    CHECK_NAMES("entity kinds", tables->entities, tables->entity_count, &cause) &&
                    CHECK_NAMES("layers", tables->layers, tables->layer_count, &cause) &&
                    CHECK_NAMES("blocks", tables->blocks, tables->block_count, &cause) &&
                    check_cells(tables, &cause) && check_entities(tables, &cause) &&
                    check_structs(tables->components, tables->component_count, &cause) &&
                    check_structs(tables->blocks, tables->block_count, &cause) &&
                    check_settings(tables, &cause) && qn_tiling_check(tables, &cause);
    return ok || qn_fail(err, tables->game, 0, "%s", cause.message);
}
