#include "app/check/audit.h"

#include "core/misuse.h"
#include "platform/child.h"
#include "world/field_values.h"

#include <quoin/collision.h>

#include <string.h>

/* A program's memory lies between these. Lower ones are too like pairs of small numbers. */
#define LOWEST_ADDRESS (UINT64_C(1) << 46)
#define HIGHEST_ADDRESS (UINT64_C(1) << 48)

enum { NAN_BITS = 0x7fc00000 }; /* What 0.0F / 0.0F gives, but for its sign. */

typedef struct {
    qn_number_layout *layout;
    const char *start;
} surveyor;

static void note_number(const qn_node *value, void *context) {
    const surveyor *self = context;
    const qn_field field = qn_node_field(value);
    if (value->store < QN_STORE_BOOL || value->store > QN_STORE_F64 || qn_field_is_text(&field) ||
        field.type == QN_FIELD_COLOR || field.type == QN_FIELD_ENTITY) {
        return;
    }
    const bool is_free = field.type == QN_FIELD_INT && value->row->min == 0 && value->row->max == 0;
    *QN_PUSH(self->layout->numbers) =
        (qn_number_place){.offset = (uint32_t)(value->at - self->start),
                          .store = value->store,
                          .follows = value->parent->shape == QN_NODE_VECTOR && value->index > 0,
                          .is_bounded = !is_free || value->size == sizeof(uint64_t),
                          .low = qn_field_min(&field),
                          .high = qn_field_max(&field)};
}

const qn_number_layout *qn_auditor_layout(qn_auditor *auditor, const qn_section *section) {
    qn_number_layout *layout = &auditor->layouts[section->type];
    if (!layout->is_known) {
        const qn_struct type = qn_section_struct(section->sim, section->type);
        const qn_node root = qn_node_of(&type, section->at);
        *layout = (qn_number_layout){true, type.field_count > 0, type.size};
        qn_node_walk(&root, note_number, &(surveyor){layout, section->at});
    }
    return layout;
}

#define RETURN_AS(type)                                        \
    do {                                                       \
        type number;                                           \
        memcpy(&number, bytes + place->offset, sizeof number); \
        return (double)number;                                 \
    } while (0)

double qn_number_at(const char *bytes, const qn_number_place *place) {
    switch (place->store) {
    case QN_STORE_F32:
        RETURN_AS(float);
    case QN_STORE_F64:
        RETURN_AS(double);
    case QN_STORE_I8:
        RETURN_AS(int8_t);
    case QN_STORE_I16:
        RETURN_AS(int16_t);
    case QN_STORE_U16:
        RETURN_AS(uint16_t);
    case QN_STORE_I32:
        RETURN_AS(int32_t);
    case QN_STORE_U32:
        RETURN_AS(uint32_t);
    case QN_STORE_I64:
        RETURN_AS(int64_t);
    case QN_STORE_U64:
        RETURN_AS(uint64_t);
    default:
        RETURN_AS(uint8_t);
    }
}

static bool note_nan(qn_fault *fault, const qn_spot *spot) {
    return qn_fault_note(fault, QN_FAULT_NAN, spot->name.text, "%s is NaN", spot->name.text);
}

static bool audit_address(qn_auditor *self, const qn_section *section, size_t offset) {
    uint64_t word;
    memcpy(&word, section->at + offset, sizeof word);
    if (word < LOWEST_ADDRESS || word >= HIGHEST_ADDRESS || !qn_is_mapped((uintptr_t)word)) {
        return true;
    }
    const qn_spot spot = qn_section_spot(section, offset);
    qn_fault_note(self->fault, QN_FAULT_DESYNC, spot.name.text,
                  "%s holds an address, which differs in each run", spot.name.text);
    self->fault->cause = QN_CAUSE_POINTER;
    return false;
}

static bool audit_number(qn_auditor *self, const qn_section *section, size_t start,
                         const qn_number_place *place) {
    const double number = qn_number_at(section->at + start, place);
    if (number >= place->low && number <= place->high) {
        const bool is_wide = place->store == QN_STORE_U64 || place->store == QN_STORE_I64;
        return !is_wide || audit_address(self, section, start + place->offset);
    }
    const qn_spot spot = qn_section_spot(section, start + place->offset);
    if (isnan(number)) {
        return note_nan(self->fault, &spot);
    }
    if (qn_node_check(&spot.value, NULL)) {
        return true;
    }
    const qn_field field = qn_node_field(&spot.value);
    return qn_fault_note(self->fault, QN_FAULT_RANGE, spot.name.text,
                         "%s is %.9g, but its field takes %s", spot.name.text, number,
                         qn_field_describe(&field).text);
}

/* Random bits are like NaN now and then, but they do not stay so. */
static bool audit_bytes(qn_auditor *self, const qn_section *section) {
    for (size_t offset = 0; offset + sizeof(uint32_t) <= section->size;
         offset += sizeof(uint32_t)) {
        const char *at = section->at + offset;
        uint32_t bits;
        memcpy(&bits, at, sizeof bits);
        if ((bits & INT32_MAX) == NAN_BITS && at == self->suspect) {
            const qn_spot spot = qn_section_spot(section, offset);
            return note_nan(self->fault, &spot);
        }
        if ((bits & INT32_MAX) == NAN_BITS && !self->new_suspect) {
            self->new_suspect = at;
        }
        const bool ends_word = offset % sizeof(uint64_t) != 0;
        if (ends_word && !audit_address(self, section, offset - sizeof bits)) {
            return false;
        }
    }
    return true;
}

static bool audit_section(const qn_section *section, void *context) {
    qn_auditor *self = context;
    const bool is_empty = section->size < qn_section_struct(section->sim, section->type).size;
    if (section->type == QN_SECTION_ENGINE || is_empty) {
        return true;
    }
    const qn_number_layout *layout = qn_auditor_layout(self, section);
    if (!layout->is_described) {
        return audit_bytes(self, section);
    }
    for (size_t start = 0; start + layout->size <= section->size; start += layout->size) {
        for (int32_t i = 0; i < layout->numbers.count; i++) {
            const qn_number_place *place = &layout->numbers.items[i];
            if (place->is_bounded && !audit_number(self, section, start, place)) {
                return false;
            }
        }
    }
    return true;
}

static const qn_entity *find_player(const qn_sim *sim) {
    const qn_tables *tables = &sim->game->tables;
    const bool has_one = tables->entity_count > 0 && tables->entities[0].unique;
    return has_one ? qn_entity_find(&sim->entities, 0) : NULL;
}

/* One that stands still may only mark the start, and one that has died may fall off the screen. */
static bool audit_player(const qn_sim *sim, qn_fault *fault) {
    const qn_entity *player = find_player(sim);
    if (!player || player->shape == QN_SHAPE_NONE || sim->core.deaths > 0 ||
        sim->core.change != QN_CHANGE_NONE ||
        qn_v3_length(qn_v3_sub(player->position, player->previous)) == 0) {
        return true;
    }
    qn_space space = qn_space_of(&sim->grid, &sim->game->tables);
    space.sides = 0;
    const qn_vec3 at = player->position;
    return qn_space_fits(&space, qn_box_around(at, qn_v3_scale(player->size, 0.125F))) ||
           qn_fault_note(fault, QN_FAULT_WALL, NULL, "the %s is inside a wall, at %.2f,%.2f,%.2f",
                         sim->game->tables.entities[0].name, at.x, at.y, at.z);
}

bool qn_audit(qn_auditor *auditor, const qn_sim *sim, qn_fault *fault) {
    auditor->fault = fault;
    auditor->suspect = auditor->new_suspect;
    auditor->new_suspect = NULL;
    qn_error cause;
    if (qn_misuse_take(&cause)) {
        return qn_fault_note(fault, QN_FAULT_MISUSE, NULL, "%s", cause.message);
    }
    if (!qn_sections_visit(sim, audit_section, auditor) || !audit_player(sim, fault)) {
        return false;
    }
    qn_fail(&cause, NULL, 0, "the game's `check` fails");
    return !sim->game->check || sim->game->check(sim->state, sim, &cause) ||
           qn_fault_note(fault, QN_FAULT_RULE, NULL, "%s", cause.message);
}
