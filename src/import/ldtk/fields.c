/* The fields of LDtk's levels and entities, as properties. */
#include "import/ldtk/ldtk.h"

#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* `type` is such as "Int" or "LocalEnum.Item", and may go on with the ">" of an array. */
static qn_property read_value(qn_ldtk *ldtk, const char *name, const char *type,
                              const json_t *value) {
    qn_tilemap *map = ldtk->map;
    qn_property property = qn_property_from_json(map, name, value);
    const char *dot = strchr(type, '.');
    if (property.type == QN_PROPERTY_NULL) {
        return property;
    }
    if (starts_with(type, "Float")) {
        property.type = QN_PROPERTY_FLOAT;
    } else if (starts_with(type, "Color")) {
        json_t *holder = json_pack("{ss}", "colour", property.text);
        property.type = QN_PROPERTY_COLOR;
        property.color = qn_member_color(ldtk->file, holder, "colour", (qn_color){0});
        json_decref(holder);
    } else if (starts_with(type, "FilePath")) {
        property.type = QN_PROPERTY_FILE;
        property.text = qn_map_text(map, qn_path_resolve(map->path, property.text).text);
    } else if (starts_with(type, "EntityRef")) {
        property.type = QN_PROPERTY_OBJECT;
        property.text = qn_property_text(property.members, "entityIid", "");
    } else if (dot || property.type == QN_PROPERTY_CLASS) {
        const char *start = dot ? dot + 1 : type;
        property.class_name =
            qn_map_text(map, qn_path_format("%.*s", (int)strcspn(start, ">"), start).text);
    }
    return property;
}

static qn_property read_field(qn_ldtk *ldtk, const json_t *field) {
    static const char ARRAY[] = "Array<";
    const char *name = qn_map_member(ldtk->map, field, "__identifier", "");
    const char *type = qn_member_text(field, "__type", "");
    const json_t *value = json_object_get(field, "__value");
    if (!starts_with(type, ARRAY)) {
        return read_value(ldtk, name, type, value);
    }
    qn_property *items = QN_MAP_ARRAY(ldtk->map, qn_property, qn_list_count(value));
    for (int32_t i = 0; i < qn_list_count(value); i++) {
        items[i] = read_value(ldtk, "", type + strlen(ARRAY), qn_list_item(value, i));
    }
    return (qn_property){name, QN_PROPERTY_LIST, "", "", .members = {items, qn_list_count(value)}};
}

qn_properties qn_ldtk_fields(qn_ldtk *ldtk, const json_t *node) {
    const json_t *fields = qn_member_list(ldtk->file, node, "fieldInstances");
    qn_property *items = QN_MAP_ARRAY(ldtk->map, qn_property, qn_list_count(fields));
    for (int32_t i = 0; i < qn_list_count(fields); i++) {
        items[i] = read_field(ldtk, qn_list_item(fields, i));
    }
    return (qn_properties){items, qn_list_count(fields)};
}
