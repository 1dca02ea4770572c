#include "import/map_level/meaning.h"

#include <string.h>

/* Words that serve any game, by what a cell does. No flag means scenery. */
static const struct {
    uint32_t flag;
    const char *names;
} COMMON_WORDS[] = {
    {QN_CELL_SOLID, "solid, collision, collide, collider, wall, ground, terrain"},
    {QN_CELL_PLATFORM, "platform, one way"},
    {QN_CELL_CLIMB, "ladder, climb"},
    {QN_CELL_HURTS, "hazard, spike, lava, deadly"},
    {0, "empty, water, background, decor, decoration"},
};

typedef struct {
    char text[64];
} plain_name;

static void drop_ending(plain_name *name, const char *ending) {
    size_t length = strlen(name->text);
    if (length > strlen(ending) && strcmp(name->text + length - strlen(ending), ending) == 0) {
        name->text[length - strlen(ending)] = '\0';
    }
}

/* "Collision_Layer 2" and "collisions" both give "collision". */
static plain_name plain(const char *text, size_t size) {
    plain_name name = {""};
    size_t length = 0;
    for (size_t i = 0; i < size && length + 1 < sizeof name.text; i++) {
        bool upper = text[i] >= 'A' && text[i] <= 'Z';
        if (upper || (text[i] >= 'a' && text[i] <= 'z') || (uint8_t)text[i] > INT8_MAX) {
            name.text[length++] = (char)(upper ? text[i] - 'A' + 'a' : text[i]);
        }
    }
    drop_ending(&name, "layer");
    drop_ending(&name, "s");
    return name;
}

/* `list` has commas between its names, and may be NULL. */
static bool is_among(const char *name, const char *list) {
    plain_name sought = plain(name, strlen(name));
    for (const char *at = list; at && *at && sought.text[0]; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (strcmp(plain(at, length).text, sought.text) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

int32_t qn_cell_kind_with(const qn_tables *tables, uint32_t flag) {
    for (int32_t i = 0; i < tables->cell_count; i++) {
        if (tables->cells[i].flags & flag) {
            return i;
        }
    }
    return QN_NO_KIND;
}

int32_t qn_open_cell_kind(const qn_tables *tables) {
    for (int32_t i = 0; i < tables->cell_count; i++) {
        if (tables->cells[i].flags == 0) {
            return i;
        }
    }
    return 0;
}

static bool is_kind(int32_t kind) {
    return kind != QN_NO_KIND && kind != QN_SCENERY;
}

/* By its exact name, else by a loose one, else by a common word. */
static int32_t cell_called(const qn_tables *tables, const char *name) {
    if (!name[0]) {
        return QN_NO_KIND;
    }
    int32_t exact = qn_cell_kind_find(tables, name);
    if (exact >= 0) {
        return exact;
    }
    for (int32_t i = 0; i < tables->cell_count; i++) {
        if (is_among(name, tables->cells[i].name)) {
            return i;
        }
    }
    for (int32_t i = 0; i < QN_COUNT(COMMON_WORDS); i++) {
        uint32_t flag = COMMON_WORDS[i].flag;
        if (is_among(name, COMMON_WORDS[i].names)) {
            return flag ? qn_cell_kind_with(tables, flag) : QN_SCENERY;
        }
    }
    return QN_NO_KIND;
}

static int32_t entity_called(const qn_tables *tables, const char *name) {
    if (!name[0]) {
        return QN_NO_KIND;
    }
    int32_t kind = qn_entity_kind_find(tables, name);
    for (int32_t i = 0; kind < 0 && i < tables->entity_count; i++) {
        const qn_entity_kind *row = &tables->entities[i];
        if (is_among(name, row->name) || is_among(name, row->aliases)) {
            kind = i;
        }
    }
    return kind >= 0 && !tables->entities[kind].transient ? kind : QN_NO_KIND;
}

/* By a property that is true, else by class, else by name. "solid" set to false means scenery. */
static int32_t cell_kind_of(const qn_tables *tables, qn_properties properties,
                            const char *class_name, const char *name) {
    int32_t kind = QN_NO_KIND;
    for (int32_t i = 0; i < properties.count; i++) {
        const qn_property *property = &properties.items[i];
        bool on = strcmp(property->text, "true") == 0 || strcmp(property->text, "1") == 0;
        bool off = strcmp(property->text, "false") == 0;
        int32_t named = on || off ? cell_called(tables, property->name) : QN_NO_KIND;
        bool solid = is_kind(named) && tables->cells[named].flags & QN_CELL_SOLID;
        if (named >= 0 && on && (!is_kind(kind) || !solid)) {
            kind = named;
        } else if (solid && off && kind < 0) {
            kind = QN_SCENERY;
        }
    }
    int32_t by_class = cell_called(tables, class_name);
    kind = !is_kind(kind) && by_class >= 0 ? by_class : kind;
    return kind >= 0 ? kind : cell_called(tables, name);
}

qn_tile_meaning qn_tile_meaning_of(const qn_tables *tables, const qn_tilemap *map,
                                   const qn_map_tile *tile) {
    const qn_tileset *tileset = &map->tilesets.items[tile->tileset];
    qn_tile_meaning meaning = {
        .cell = (int16_t)cell_kind_of(tables, tile->properties, tile->class_name, ""),
        .is_icon = qn_property_find(tileset->properties, QN_ICONS_PROPERTY) != NULL};
    meaning.entity =
        (int16_t)(meaning.cell < 0 ? entity_called(tables, tile->class_name) : QN_NO_KIND);
    if (is_kind(meaning.cell)) {
        const qn_cell_kind *kind = &tables->cells[meaning.cell];
        double value = qn_property_number(tile->properties, "value", 0);
        meaning.value = (uint8_t)fmin(fmax(value, kind->min_value), kind->max_value);
    } else if (meaning.cell < 0 && meaning.entity < 0 &&
               (tile->shape_count > 0 || tileset->is_int_grid)) {
        meaning.cell = (int16_t)qn_cell_kind_with(tables, QN_CELL_SOLID);
        meaning.implied = true;
    }
    return meaning;
}

int32_t qn_layer_cell_kind(const qn_tables *tables, const qn_tilemap *map,
                           const qn_map_layer *layer) {
    if (layer->parallax.x != 0 || layer->parallax.y != 0) {
        return QN_SCENERY;
    }
    int32_t kind = cell_kind_of(tables, layer->properties, layer->class_name, layer->name);
    return kind < 0 && layer->group >= 0
               ? qn_layer_cell_kind(tables, map, &map->layers.items[layer->group])
               : kind;
}

int32_t qn_object_cell_kind(const qn_tables *tables, const qn_map_object *object) {
    return cell_kind_of(tables, object->properties, object->class_name, object->name);
}

int32_t qn_object_entity_kind(const qn_tables *tables, const qn_map_layer *layer,
                              const qn_map_object *object) {
    int32_t kind = entity_called(tables, object->class_name);
    kind = kind < 0 ? entity_called(tables, object->name) : kind;
    bool anonymous = !object->class_name[0] && !object->name[0];
    return anonymous ? entity_called(tables, layer->name) : kind;
}
