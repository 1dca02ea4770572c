/* Checks a table of fields against the struct that it describes. */
#include "world/data/node.h"

#include <string.h>

enum { MAX_ROWS = 4096, FLOAT_BITS = 24 };

static bool check_struct(const qn_struct *type, int32_t depth, qn_error *err);

static bool suits_store(const qn_field *field, qn_store store) {
    const bool holds_text = store == QN_STORE_CHARS || store == QN_STORE_STRING;
    if (field->member.store != QN_STORE_NONE && qn_field_is_text(field) != holds_text) {
        return false;
    }
    return store != QN_STORE_RGBA || field->type == QN_FIELD_COLOR;
}

static bool check_value(const qn_node *node, qn_error *err) {
    const qn_field field = qn_node_field(node);
    const int32_t bits = node->store == QN_STORE_F32
                             ? FLOAT_BITS
                             : qn_min((int32_t)qn_store_size(node->store), sizeof(uint32_t)) * 8;
    if (!suits_store(&field, node->store)) {
        return qn_fail(err, NULL, 0, "the type of %s does not suit its member", field.name);
    }
    if ((field.type == QN_FIELD_CHOICE || field.type == QN_FIELD_FLAGS) &&
        !qn_field_choice_count(&field)) {
        return qn_fail(err, NULL, 0, "%s has no choices", field.name);
    }
    if (field.type == QN_FIELD_FLAGS && qn_field_choice_count(&field) > bits) {
        return qn_fail(err, NULL, 0, "%s has room for only %d flags", field.name, bits);
    }
    if (!(field.min <= field.max)) {
        return qn_fail(err, NULL, 0, "the min of %s is above its max", field.name);
    }
    /* A member that gives no default starts as near to zero as it may. */
    const bool has_no_default = field.member.store != QN_STORE_NONE && field.initial == 0;
    return has_no_default || qn_field_check(&field, qn_field_initial(&field), err);
}

static bool check_member(const qn_node *node, int32_t depth, qn_error *err) {
    const qn_field *row = node->row;
    const bool is_struct = node->store == QN_STORE_STRUCT;
    if (node->store == QN_STORE_NONE) {
        return qn_fail(err, NULL, 0, "%s must be described with QN_FIELD", row->name);
    }
    if (is_struct != (row->of != NULL)) {
        return qn_fail(err, NULL, 0,
                       is_struct ? "%s is of a type that QN_FIELD does not know: a struct needs "
                                   ".of, and an array of arrays QN_FIELD_2D"
                                 : "%s is not a struct, so it takes no .of",
                       row->name);
    }
    const size_t element = is_struct ? row->of->size : qn_store_size(node->store);
    const bool is_whole = node->store == QN_STORE_CHARS || (element && node->size % element == 0);
    if (!is_whole || node->size == 0) {
        return qn_fail(err, NULL, 0, "%s is not the size of what describes it", row->name);
    }
    return is_struct ? check_struct(row->of, depth + 1, err) : check_value(node, err);
}

/* Names stand as single words in replays, so they hold no space. */
static bool check_rows(const qn_node *node, int32_t depth, qn_error *err) {
    const qn_field *rows = node->of.fields;
    if (node->of.field_count > MAX_ROWS) {
        return qn_fail(err, NULL, 0, "the table of %s has %d rows, past the limit of %d",
                       node->of.name, node->of.field_count, MAX_ROWS);
    }
    if (depth > QN_MAX_NESTING / 4) {
        return qn_fail(err, NULL, 0, "the table of %s is nested past the limit of %d deep",
                       node->of.name, QN_MAX_NESTING / 4);
    }
    for (int32_t i = 0; i < node->of.field_count; i++) {
        const char *name = rows[i].name ? rows[i].name : "";
        if (qn_field_find(rows, i + 1, name) != i || !name[0] || strchr(name, ' ')) {
            return qn_fail(err, NULL, 0,
                           "row %d of a table needs a name of its own with no space, not \"%s\"", i,
                           name);
        }
        const qn_member member = rows[i].member;
        if ((member.store == QN_STORE_NONE) != (rows[0].member.store == QN_STORE_NONE)) {
            return qn_fail(err, NULL, 0, "%s and %s must both use QN_FIELD, or neither",
                           rows[0].name, name);
        }
        if ((uint64_t)member.offset + member.size > node->size) {
            return qn_fail(err, NULL, 0, "%s is not a member of %s", name, node->of.name);
        }
        const qn_node child = qn_row_node(&rows[i], node->plain);
        if (!check_member(&child, depth, err)) {
            return false;
        }
    }
    return true;
}

/* The row that starts soonest at or after `offset`, or NULL. */
static const qn_field *next_row(const qn_struct *type, size_t offset) {
    const qn_field *next = NULL;
    for (int32_t i = 0; i < type->field_count; i++) {
        const qn_field *row = &type->fields[i];
        if (row->member.offset >= offset && (!next || row->member.offset < next->member.offset)) {
            next = row;
        }
    }
    return next;
}

static bool check_cover(const qn_struct *type, qn_error *err) {
    const char *last = NULL;
    size_t offset = 0;
    int32_t rows_used = 0;
    for (; offset < type->size; rows_used++) {
        const qn_field *row = next_row(type, offset);
        const size_t start = row ? row->member.offset : type->size;
        if (!row || start > offset) {
            return qn_fail(err, NULL, 0,
                           "the table of %s misses bytes %zu to %zu, %s%s: describe that member, "
                           "or if the compiler padded there, fill the gap with one",
                           type->name, offset, start - 1, last ? "after " : "at the start",
                           last ? last : "");
        }
        offset += row->member.size;
        last = row->name;
    }
    return rows_used == type->field_count ||
           qn_fail(err, NULL, 0, "two rows of the table of %s describe the same bytes", type->name);
}

static bool check_struct(const qn_struct *type, int32_t depth, qn_error *err) {
    const qn_node node = qn_node_of(type, NULL);
    return type->field_count == 0 || (check_rows(&node, depth, err) && check_cover(type, err));
}

bool qn_struct_check(const qn_struct *type, qn_error *err) {
    return check_struct(type, 0, err);
}

bool qn_record_check(const qn_node *record, size_t room, qn_error *err) {
    if (record->size > room) {
        return qn_fail(err, NULL, 0, "the fields of %s take %zu bytes, over the limit of %zu",
                       record->of.name, record->size, room);
    }
    return check_rows(record, 0, err);
}
