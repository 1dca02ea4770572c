#include "import/map_level/values.h"

#include "core/files.h"
#include "core/whole_numbers.h"
#include "import/map/layout.h"
#include "import/map_level/names.h"
#include "world/records.h"

#include <quoin/number.h>

#include <string.h>

static const qn_property *find_loosely(qn_properties properties, const char *name) {
    for (int32_t i = 0; i < properties.count; i++) {
        if (qn_names_match(properties.items[i].name, name) &&
            properties.items[i].type != QN_PROPERTY_NULL) {
            return &properties.items[i];
        }
    }
    return NULL;
}

const char *qn_map_object_name(const qn_map_object *object) {
    const qn_property *field = find_loosely(object->properties, "name");
    if (object->name[0]) {
        return object->name;
    }
    return field && field->text[0] ? field->text : object->id;
}

/* "ROOM/ARRIVAL" for an object of the map; empty if there is none with that id. */
static qn_path way_to_object(const qn_tilemap *map, const char *id) {
    const qn_map_object *object = qn_tilemap_find_object(map, id);
    for (int32_t i = 0; object && i < map->levels.count; i++) {
        const qn_map_level *level = &map->levels.items[i];
        for (int32_t j = 0; j < level->layer_count; j++) {
            const qn_map_layer *layer = &map->layers.items[level->first_layer + j];
            const uintptr_t distance = (uintptr_t)object - (uintptr_t)layer->objects;
            if (distance < (size_t)layer->object_count * sizeof *object) {
                return qn_path_format("%s/%s", qn_map_room_name((qn_map_room){map, level}).text,
                                      qn_map_object_name(object));
            }
        }
    }
    return (qn_path){""};
}

/* Each word of `text`, between commas or bars, as the field spells it. */
static void spell_choices(const qn_field *field, const char *text, qn_buffer *out) {
    for (const char *at = text; *at; at += *at != '\0') {
        const size_t length = field->type == QN_FIELD_FLAGS ? strcspn(at, ",|") : strlen(at);
        const qn_path typed = qn_path_format("%.*s", (int)length, at);
        const char *word = typed.text;
        for (const char *const *choice = field->choices; *choice; choice++) {
            word = qn_names_match(typed.text, *choice) ? *choice : word;
        }
        qn_buffer_print(out, "%s%s", out->size > 0 ? "|" : "", word);
        at += length;
    }
}

/* A plain property as a user would type it for `field`. */
static void spell(const qn_map_values *values, const qn_field *field, const qn_property *property,
                  qn_buffer *out) {
    const qn_map_import *import = values->import;
    const bool is_file = property->type == QN_PROPERTY_FILE && property->text[0];
    const qn_color color = property->color;
    if (field->type == QN_FIELD_LEVEL && property->type == QN_PROPERTY_OBJECT) {
        qn_buffer_print(out, "%s", way_to_object(import->map, property->text).text);
    } else if (field->type == QN_FIELD_LEVEL && is_file) {
        const char *name = qn_path_name(property->text);
        const char *dot = strrchr(name, '.');
        qn_buffer_append(out, name, dot ? (size_t)(dot - name) : strlen(name));
    } else if (is_file) {
        qn_buffer_print(out, "%s", qn_path_reference(import->file->path, property->text).text);
    } else if (property->type == QN_PROPERTY_COLOR) {
        qn_buffer_print(out, "#%02x%02x%02x", color.r, color.g, color.b);
    } else if (field->choices) {
        spell_choices(field, property->text, out);
    } else if (field->type == QN_FIELD_BOOL && qn_names_match(property->text, "true")) {
        qn_buffer_print(out, "true");
    } else if (field->type == QN_FIELD_BOOL && qn_names_match(property->text, "false")) {
        qn_buffer_print(out, "false");
    } else {
        qn_buffer_print(out, "%s", property->text);
    }
}

static void refuse(const qn_map_values *values, const qn_node *node, const char *cause) {
    qn_omit(&values->import->left_out, "a property of the %s (%s %s)", values->holder,
            qn_node_path(node).text, cause);
}

static void set_reference(const qn_map_values *values, const qn_node *node, const char *id) {
    const int32_t placed = qn_name_index_find(values->ids, id);
    qn_node_set(node, qn_max(placed, 0));
    if (placed < 0 && id[0] && strcmp(id, "0") != 0) {
        refuse(values, node, "refers to no entity of this level");
    }
}

static void set_value(const qn_map_values *values, const qn_node *node,
                      const qn_property *property) {
    const qn_field field = qn_node_field(node);
    if (field.type == QN_FIELD_ENTITY) {
        set_reference(values, node, property->text);
        return;
    }
    qn_buffer text = {0};
    qn_error cause;
    const bool is_list = property->type == QN_PROPERTY_LIST;
    spell(values, &field, property, &text);
    for (int32_t i = 0; is_list && field.type == QN_FIELD_FLAGS && i < property->members.count;
         i++) {
        spell(values, &field, &property->members.items[i], &text);
    }
    if ((is_list && field.type != QN_FIELD_FLAGS) || property->type == QN_PROPERTY_CLASS) {
        refuse(values, node, "holds only one value");
    } else if (!qn_node_parse(node, text.bytes ? text.bytes : "", &cause)) {
        qn_omit(&values->import->left_out, "a property of the %s (%s)", values->holder,
                cause.message);
    }
    qn_buffer_free(&text);
}

static void set_node(const qn_map_values *values, const qn_node *node,
                     const qn_property *property) {
    const qn_properties members = property->members;
    const bool is_list = property->type == QN_PROPERTY_LIST && node->shape != QN_NODE_STRUCT;
    if (property->type == QN_PROPERTY_NULL) {
        return;
    }
    if (node->shape == QN_NODE_VALUE) {
        set_value(values, node, property);
    } else if (is_list) {
        for (int32_t i = 0; i < qn_min(members.count, qn_node_count(node)); i++) {
            const qn_node element = qn_node_child(node, i);
            set_node(values, &element, &members.items[i]);
        }
        if (members.count > qn_node_count(node)) {
            refuse(values, node, "has room for only the start of the list");
        }
    } else if (property->type == QN_PROPERTY_CLASS && node->shape != QN_NODE_ARRAY) {
        for (int32_t i = 0; i < members.count; i++) {
            qn_map_set_or_omit(values, node, &members.items[i]);
        }
    } else {
        refuse(values, node, "needs a list or a class");
    }
}

/* LDtk calls the coordinates of a point "cx" and "cy". */
static bool is_called(const qn_node *holder, int32_t index, const char *name) {
    static const char *const AXES[][2] = {{"x", "cx"}, {"y", "cy"}, {"z", "cz"}};
    if (holder->shape == QN_NODE_VECTOR) {
        return qn_names_match(name, AXES[index][0]) || qn_names_match(name, AXES[index][1]);
    }
    return qn_names_match(name, holder->of.fields[index].name);
}

bool qn_map_set_member(const qn_map_values *values, const qn_node *fields,
                       const qn_property *property) {
    for (int32_t i = 0; i < qn_node_count(fields); i++) {
        if (is_called(fields, i, property->name)) {
            const qn_node member = qn_node_child(fields, i);
            set_node(values, &member, property);
            return true;
        }
    }
    qn_node inner;
    const bool found =
        strpbrk(property->name, ".[") && qn_node_find(fields, property->name, &inner);
    if (found) {
        set_node(values, &inner, property);
    }
    return found;
}

void qn_map_set_or_omit(const qn_map_values *values, const qn_node *fields,
                        const qn_property *property) {
    if (!qn_map_set_member(values, fields, property) && property->type != QN_PROPERTY_NULL) {
        qn_omit(&values->import->left_out, "the property \"%.40s\" of the %s", property->name,
                values->holder);
    }
}

/* Returns false if the property is not one of those that every level has. */
static bool set_own(qn_map_import *import, const qn_property *property) {
    qn_level *level = &import->level;
    if (qn_names_match(property->name, "seed")) {
        if (!qn_number_parse_unsigned(property->text, &level->seed)) {
            qn_omit(&import->left_out, "the seed, which is not a whole number");
        }
    } else if (qn_names_match(property->name, "number")) {
        double number = 1;
        qn_number_parse(property->text, &number);
        level->number = (int32_t)fmin(fmax(number, 1), QN_MAX_LEVEL_NUMBER);
    } else if (qn_names_match(property->name, "remembers")) {
        level->remembers = property->number != 0 || qn_names_match(property->text, "true");
    } else {
        return false;
    }
    return true;
}

void qn_map_import_settings(qn_map_import *import) {
    const qn_map_values values = {import, "map", &(qn_name_index){0}};
    const qn_node settings = qn_settings_node(&import->level.settings);
    const qn_properties properties = import->home->properties;
    for (int32_t i = 0; i < properties.count; i++) {
        const qn_property *property = &properties.items[i];
        if (property->type != QN_PROPERTY_NULL && set_own(import, property)) {
            qn_map_set_member(&values, &settings, property);
        } else {
            qn_map_set_or_omit(&values, &settings, property);
        }
    }
}
