/* One placed entity: its fields, its box and its hash. */
#include "core/misuse.h"
#include "world/data/strings.h"
#include "world/level.h"
#include "world/records.h"
#include "world/tables.h"

#include <string.h>

qn_placement qn_placement_default(const qn_tables *tables, int32_t kind) {
    qn_placement placed = {.kind = kind};
    if (kind >= 0 && kind < tables->entity_count) {
        const qn_node fields = qn_placement_node(tables, &placed);
        qn_node_reset(&fields);
    }
    return placed;
}

bool qn_placement_set(const qn_tables *tables, qn_placement *placement, const char *field,
                      const char *text, qn_error *err) {
    const qn_node fields = qn_placement_node(tables, placement);
    qn_node value;
    if (!qn_node_find(&fields, field, &value) || value.shape != QN_NODE_VALUE) {
        return qn_fail(err, NULL, 0, "a %s has no field \"%s\" that holds one value",
                       fields.of.name, field);
    }
    return qn_node_parse(&value, text, err);
}

const char *qn_placement_text(const qn_tables *tables, const qn_placement *placement,
                              int32_t index) {
    const qn_node fields = qn_placement_node(tables, placement);
    if (!QN_EXPECT(index >= 0 && index < qn_node_count(&fields),
                   "field %d is out of range: a %s has %d", index, fields.of.name,
                   qn_node_count(&fields))) {
        return "";
    }
    const qn_node value = qn_node_child(&fields, index);
    if (value.store == QN_STORE_CHARS) {
        return value.at;
    }
    const bool is_string = value.store == QN_STORE_STRING && value.shape == QN_NODE_VALUE;
    return is_string ? qn_number_as_text(qn_node_get(&value)) : "";
}

static bool same_vector(qn_vec3 a, qn_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool qn_placement_equal(const qn_placement *a, const qn_placement *b) {
    return a->kind == b->kind && same_vector(a->at, b->at) && same_vector(a->size, b->size) &&
           a->turn == b->turn && qn_string_equal(a->name, b->name) &&
           memcmp(a->data, b->data, sizeof a->data) == 0;
}

qn_vec3 qn_placement_size(const qn_tables *tables, const qn_placement *placement) {
    const qn_vec3 usual = qn_entity_kind_size(&tables->entities[placement->kind]);
    const qn_vec3 own = placement->size;
    return qn_v3(own.x > 0 ? own.x : usual.x, own.y > 0 ? own.y : usual.y,
                 own.z > 0 ? own.z : usual.z);
}

qn_box qn_placement_box(const qn_tables *tables, const qn_placement *placement) {
    return qn_box_around(qn_placement_centre(tables, placement),
                         qn_placement_size(tables, placement));
}

qn_vec3 qn_placement_centre(const qn_tables *tables, const qn_placement *placement) {
    const qn_entity_kind *kind = &tables->entities[placement->kind];
    const qn_vec3 size = qn_placement_size(tables, placement);
    qn_vec3 centre = qn_v3_add(placement->at, qn_v3(0.5F, 0.5F, 0.5F));
    if (kind->stands && tables->cell_pixels > 0) {
        centre.y = placement->at.y + 1 - size.y / 2;
    } else if (kind->stands) {
        centre.z = placement->at.z + size.z / 2;
    }
    return centre;
}

float qn_placement_facing(const qn_tables *tables, const qn_placement *placement) {
    const int32_t turn = placement->turn;
    const bool is_flat = tables->cell_pixels > 0;
    const bool is_along_x = is_flat != ((turn & QN_TURN_SWAP) != 0);
    const bool is_flipped = turn & (is_along_x ? QN_TURN_FLIP_X : QN_TURN_FLIP_Y);
    const bool is_forward = is_flat != is_flipped;
    if (is_along_x) {
        return is_forward ? 0 : QN_PI;
    }
    return is_forward ? QN_PI / 2 : -QN_PI / 2;
}

qn_cell qn_placement_cell(const qn_placement *placement) {
    return qn_cell_of(qn_v3_add(placement->at, qn_v3(0.5F, 0.5F, 0.5F)));
}

uint64_t qn_hash_number(uint64_t hash, double number) {
    const double unsigned_zero = number + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &unsigned_zero, sizeof bits);
    return qn_hash_mix(hash, bits);
}

static uint64_t hash_vector(uint64_t hash, qn_vec3 vector) {
    return qn_hash_number(qn_hash_number(qn_hash_number(hash, vector.x), vector.y), vector.z);
}

static void hash_value(const qn_node *value, void *context) {
    uint64_t *hash = context;
    *hash = qn_hash_number(*hash, qn_node_get(value));
}

uint64_t qn_placement_hash(uint64_t hash, const qn_tables *tables, const qn_placement *placement) {
    const qn_node fields = qn_placement_node(tables, placement);
    hash = hash_vector(qn_hash_mix(hash, (uint64_t)placement->kind), placement->at);
    qn_node_walk(&fields, hash_value, &hash);
    if (!same_vector(placement->size, (qn_vec3){0})) {
        hash = hash_vector(hash, placement->size);
    }
    if (placement->turn != 0) {
        hash = qn_hash_mix(hash, (uint64_t)placement->turn);
    }
    const double name = qn_string_number(placement->name);
    return name != 0 ? qn_hash_number(hash, name) : hash;
}
