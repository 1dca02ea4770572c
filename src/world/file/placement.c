/* One placed entity as JSON. */
#include "world/data/node_json.h"
#include "world/file/format.h"
#include "world/level.h"
#include "world/records.h"

#include <quoin/number.h>

#include <inttypes.h>

static const char *const KEYS[] = {"id", "kind", "name", "at", "size", "turn", "fields", NULL};

static void print_vector(qn_buffer *out, const char *key, qn_vec3 vector, bool has_z) {
    qn_buffer_print(out, ", \"%s\": [%s, %s", key, qn_number_format_float(vector.x).text,
                    qn_number_format_float(vector.y).text);
    if (has_z || vector.z != 0) {
        qn_buffer_print(out, ", %s", qn_number_format_float(vector.z).text);
    }
    qn_buffer_print(out, "]");
}

bool qn_placement_print(qn_buffer *out, const qn_level *level, const qn_placement *placed) {
    const qn_node fields = qn_placement_node(level->tables, placed);
    const char *name = qn_string_text(placed->name);
    bool ok = true;
    qn_buffer_print(out, "{\"id\": %" PRIu32 ", \"kind\": \"%s\"", placed->id, fields.of.name);
    if (name[0]) {
        qn_buffer_print(out, ", \"name\": ");
        ok = qn_json_append_string(out, name);
    }
    print_vector(out, "at", placed->at, level->grid.size.z > 1);
    if (placed->size.x != 0 || placed->size.y != 0 || placed->size.z != 0) {
        print_vector(out, "size", placed->size, false);
    }
    if (placed->turn != 0) {
        qn_buffer_print(out, ", \"turn\": %d", placed->turn);
    }
    if (qn_node_count(&fields) > 0) {
        qn_buffer_print(out, ", \"fields\": ");
        ok = qn_node_write_json(&fields, out) && ok;
    }
    qn_buffer_print(out, "}");
    return ok;
}

static bool read_vector(const json_t *list, qn_vec3 *out) {
    const size_t count = json_array_size(list);
    float xyz[3] = {0};
    bool ok = count == 2 || count == 3;
    for (size_t i = 0; ok && i < count; i++) {
        const double number = json_number_value(json_array_get(list, i));
        ok = json_is_number(json_array_get(list, i));
        xyz[i] = (float)fmin(fmax(number, -QN_MAX_AREA), QN_MAX_AREA);
    }
    *out = qn_v3(xyz[0], xyz[1], xyz[2]);
    return ok;
}

static bool read_box(const qn_json *file, const json_t *object, qn_placement *placed) {
    if (!read_vector(json_object_get(object, "at"), &placed->at)) {
        return qn_json_fail(file, object, "at", "an entity needs \"at\": [x, y] or [x, y, z]");
    }
    const json_t *size = json_object_get(object, "size");
    const qn_vec3 *box = &placed->size;
    if (size &&
        (!read_vector(size, &placed->size) || qn_minf(box->x, qn_minf(box->y, box->z)) < 0 ||
         qn_maxf(box->x, qn_maxf(box->y, box->z)) > QN_MAX_SIDE)) {
        return qn_json_fail(file, object, "size",
                            "an entity's \"size\" is [x, y] or [x, y, z], each from 0 to %d",
                            QN_MAX_SIDE);
    }
    return true;
}

static bool read_turn(const qn_json *file, const json_t *object, qn_placement *placed) {
    const json_t *turn = json_object_get(object, "turn");
    const json_int_t bits = json_integer_value(turn);
    if (turn && (!json_is_integer(turn) || bits < 0 || bits >= QN_TURN_COUNT)) {
        return qn_json_fail(file, object, "turn",
                            "an entity's \"turn\" is a whole number from 0 to %d",
                            QN_TURN_COUNT - 1);
    }
    placed->turn = (int32_t)bits;
    return true;
}

static bool read_identity(const qn_json *file, const json_t *object, qn_placement *placed) {
    const json_t *id = json_object_get(object, "id");
    const json_t *name = json_object_get(object, "name");
    if (id && (json_integer_value(id) < 1 || json_integer_value(id) > QN_MAX_PLACEMENT_ID)) {
        return qn_json_fail(file, object, "id", "an entity's \"id\" is a whole number from 1 to %d",
                            QN_MAX_PLACEMENT_ID);
    }
    if (name && (!json_is_string(name) || json_string_length(name) >= QN_MAX_TEXT)) {
        return qn_json_fail(file, object, "name", "an entity's \"name\" is text of under %d bytes",
                            QN_MAX_TEXT);
    }
    placed->id = (uint32_t)json_integer_value(id);
    placed->name = qn_string_of(json_string_value(name));
    return true;
}

bool qn_placement_read(const qn_level_reader *reader, json_t *object, qn_placement *placed) {
    const qn_json *file = reader->file;
    const qn_tables *tables = reader->tables;
    if (!qn_json_expect_keys(file, object, KEYS)) {
        return false;
    }
    const char *name = qn_json_text(object, "kind");
    if (name[0] == '\0') {
        return qn_json_fail(file, object, "kind", "the entity needs a \"kind\"");
    }
    const int32_t kind = qn_entity_kind_find(tables, name);
    if (!reader->lenient && (kind < 0 || tables->entities[kind].transient)) {
        return qn_json_fail(file, object, "kind",
                            "%s has no entity kind \"%s\" that a level can place", tables->game,
                            name);
    }
    *placed = qn_placement_default(tables, kind);
    if (kind < 0) {
        return true;
    }
    const qn_node fields = qn_placement_node(tables, placed);
    return read_identity(file, object, placed) && read_box(file, object, placed) &&
           read_turn(file, object, placed) &&
           qn_node_read_json(&fields, file, object, "fields", reader->lenient);
}
