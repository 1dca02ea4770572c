/* A table of fields as JSON, so that a later build knows what a saved game's bytes meant. */
#include "core/arena.h"
#include "sim/save/save.h"

#include <string.h>

/* These are in saved games, so none may change. */
static const char *const STORES[QN_STORE_COUNT] = {
    [QN_STORE_NONE] = "none",     [QN_STORE_STRUCT] = "struct", [QN_STORE_BOOL] = "bool",
    [QN_STORE_I8] = "i8",         [QN_STORE_U8] = "u8",         [QN_STORE_I16] = "i16",
    [QN_STORE_U16] = "u16",       [QN_STORE_I32] = "i32",       [QN_STORE_U32] = "u32",
    [QN_STORE_I64] = "i64",       [QN_STORE_U64] = "u64",       [QN_STORE_F32] = "f32",
    [QN_STORE_F64] = "f64",       [QN_STORE_CHARS] = "chars",   [QN_STORE_STRING] = "string",
    [QN_STORE_HANDLE] = "handle", [QN_STORE_RGBA] = "rgba",     [QN_STORE_VEC2] = "vec2",
    [QN_STORE_VEC3] = "vec3",     [QN_STORE_CELL] = "cell"};
static const char *const TYPES[] = {
    [QN_FIELD_INT] = "",          [QN_FIELD_FLOAT] = "float",   [QN_FIELD_BOOL] = "bool",
    [QN_FIELD_CHOICE] = "choice", [QN_FIELD_COLOR] = "color",   [QN_FIELD_TEXT] = "text",
    [QN_FIELD_FLAGS] = "flags",   [QN_FIELD_ENTITY] = "entity", [QN_FIELD_LEVEL] = "level",
    [QN_FIELD_ASSET] = "asset"};

static json_t *field_json(const qn_field *row) {
    json_t *field =
        json_pack("{s:s,s:s,s:I,s:I}", "name", row->name, "store", STORES[row->member.store],
                  "offset", (json_int_t)row->member.offset, "size", (json_int_t)row->member.size);
    if (row->type != QN_FIELD_INT) {
        json_object_set_new(field, "type", json_string(TYPES[row->type]));
    }
    if ((row->min != 0 || row->max != 0) && isfinite(row->min) && isfinite(row->max)) {
        json_object_set_new(field, "range", json_pack("[f,f]", row->min, row->max));
    }
    if (row->choices) {
        json_t *choices = json_array();
        for (const char *const *choice = row->choices; *choice; choice++) {
            json_array_append_new(choices, json_string(*choice));
        }
        json_object_set_new(field, "choices", choices);
    }
    if (row->of) {
        json_object_set_new(field, "of", qn_schema_of(row->of));
    }
    return field;
}

json_t *qn_schema_of(const qn_struct *type) {
    json_t *fields = json_array();
    for (int32_t i = 0; i < type->field_count; i++) {
        json_array_append_new(fields, field_json(&type->fields[i]));
    }
    return json_pack("{s:s,s:I,s:o}", "name", type->name ? type->name : "", "size",
                     (json_int_t)type->size, "fields", fields);
}

static int32_t find_word(const char *const *words, int32_t count, const char *word) {
    while (count > 0 && strcmp(words[count - 1], word) != 0) {
        count--;
    }
    return count - 1;
}

static bool is_size(json_int_t size) {
    return size >= 0 && size <= QN_MAX_FILE_BYTES;
}

static bool read_choices(const json_t *list, qn_arena *arena, qn_field *row) {
    const size_t count = json_array_size(list);
    const char **choices = qn_arena_alloc(arena, (count + 1) * sizeof *choices);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        choices[i] = json_string_value(json_array_get(list, i));
        ok = ok && choices[i];
    }
    choices[count] = NULL;
    row->choices = choices;
    return ok;
}

static bool read_struct(const json_t *schema, qn_arena *arena, qn_struct *type);

static bool read_field(json_t *field, qn_arena *arena, qn_field *row) {
    const char *store_name = "";
    const char *type_name = "";
    json_int_t offset = 0;
    json_int_t size = 0;
    json_t *choices = NULL;
    json_t *of = NULL;
    *row = (qn_field){0};
    if (json_unpack(field, "{s:s,s:s,s:I,s:I,s?s,s?[FF],s?o,s?o}", "name", &row->name, "store",
                    &store_name, "offset", &offset, "size", &size, "type", &type_name, "range",
                    &row->min, &row->max, "choices", &choices, "of", &of) != 0) {
        return false;
    }
    const int32_t store = find_word(QN_TABLE(STORES), store_name);
    const int32_t type = find_word(QN_TABLE(TYPES), type_name);
    if (store <= QN_STORE_NONE || type < 0 || !is_size(offset) || !is_size(size)) {
        return false;
    }
    row->member = (qn_member){(qn_store)store, (uint32_t)offset, (uint32_t)size};
    row->type = (qn_field_type)type;
    qn_struct *inner = of ? qn_arena_alloc(arena, sizeof *inner) : NULL;
    row->of = inner;
    return (!choices || read_choices(choices, arena, row)) &&
           (!of || read_struct(of, arena, inner));
}

static bool read_struct(const json_t *schema, qn_arena *arena, qn_struct *type) {
    const json_t *fields = json_object_get(schema, "fields");
    const json_t *size = json_object_get(schema, "size");
    const size_t count = json_array_size(fields);
    qn_field *rows = qn_arena_alloc(arena, (count + 1) * sizeof *rows);
    *type = (qn_struct){qn_json_text(schema, "name"), (size_t)json_integer_value(size), rows,
                        (int32_t)count};
    bool ok = json_is_integer(size) && is_size(json_integer_value(size));
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_field(json_array_get(fields, i), arena, &rows[i]);
    }
    return ok;
}

bool qn_schema_read(const json_t *schema, qn_arena *arena, qn_struct *type, qn_error *err) {
    if (!read_struct(schema, arena, type)) {
        return qn_fail(err, NULL, 0, "the table of \"%s\" is damaged or missing", type->name);
    }
    const qn_node record = qn_node_of(type, NULL);
    return qn_record_check(&record, type->size, err);
}
