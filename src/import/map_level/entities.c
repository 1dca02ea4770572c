/* Turns a map's objects and tiles into a level's placements. */
#include "core/whole_numbers.h"
#include "import/map_level/names.h"
#include "import/map_level/values.h"
#include "world/records.h"
#include "world/tables.h"

#include <quoin/number.h>

#include <stdlib.h>
#include <string.h>

/* What has no number of its own gets a hash from this up to twice this, far from Tiled's ids and
 * with room above for the editor's. A placement's id goes up to four times this. */
enum { FIRST_HASHED_ID = 1 << 22 };

typedef struct {
    uint32_t id;
    int32_t kind;
    qn_vec3 at, size;
    const qn_map_object *object; /* NULL for a tile. */
    qn_properties properties;
} found_entity;

typedef struct {
    qn_map_import *import;
    QN_ARRAY(found_entity) found;
    bool *has_kind;
    qn_name_index taken;     /* Ids, as text. */
    qn_name_index by_object; /* From an object's id to its placement's. */
} census;

/* The same for as long as the object lasts, or the tile stays where it is. */
static uint32_t choose_id(census *self, const found_entity *entity) {
    const char *own = entity->object ? entity->object->id : "";
    uint64_t id = 0;
    if (!qn_number_parse_unsigned(own, &id) || id == 0 || id > 4 * (uint64_t)FIRST_HASHED_ID) {
        const uint64_t hash = own[0] ? qn_hash_bytes(own, strlen(own), 0)
                                     : qn_hash_bytes(&entity->at, sizeof entity->at, 0);
        id = FIRST_HASHED_ID + hash % FIRST_HASHED_ID;
    }
    for (uint64_t seed = (uint64_t)self->found.count;
         qn_name_index_find(&self->taken, qn_number_format((double)id).text) >= 0; seed++) {
        id = FIRST_HASHED_ID + qn_hash_mix(id, seed) % FIRST_HASHED_ID;
    }
    qn_name_index_set(&self->taken, qn_number_format((double)id).text, 0);
    if (own[0]) {
        qn_name_index_set(&self->by_object, own, (int32_t)id);
    }
    return (uint32_t)id;
}

/* An entity starts in the cell at the middle of `rect` or, if it stands, at its foot. */
static qn_cell cell_for(const qn_map_import *import, const qn_entity_kind *kind, qn_rect rect) {
    const qn_level *level = &import->level;
    qn_cell cell = qn_map_import_cell(import, qn_rect_centre(rect));
    if (kind->stands) {
        cell.y = qn_map_import_region(import, rect).max.y;
        /* A point on the floor's very edge means the cell above. */
        cell.y -= cell.y == level->grid.size.y ||
                  level->tables->cells[qn_grid_kind(&level->grid, cell)].flags & QN_CELL_SOLID;
    }
    return cell;
}

/* An exported icon is a cell in size, and lies exactly where its entity does. */
static void place_exactly(const qn_map_import *import, found_entity *entity, qn_rect rect) {
    const qn_entity_kind *kind = &import->level.tables->entities[entity->kind];
    const qn_vec2 size = {rect.w / import->cell_size.x, rect.h / import->cell_size.y};
    const qn_vec2 corner = {(rect.x - import->origin.x) / import->cell_size.x,
                            (rect.y - import->origin.y) / import->cell_size.y};
    const bool is_icon =
        entity->object && qn_map_import_meaning(import, entity->object->cell)->is_icon;
    const bool has_box = entity->object && kind->resizable && size.x > 0 && size.y > 0;
    if (is_icon || has_box) {
        entity->at.x = corner.x + (size.x - 1) / 2;
        entity->at.y = corner.y + (size.y - 1) / (kind->stands ? 1.0F : 2.0F);
    }
    if (is_icon ? size.x != 1 || size.y != 1 : has_box) {
        entity->size = qn_v3(size.x, size.y, 0);
    }
}

static void add(census *self, found_entity entity, qn_rect rect) {
    qn_map_import *import = self->import;
    const qn_entity_kind *kind = &import->level.tables->entities[entity.kind];
    const qn_cell cell = cell_for(import, kind, rect);
    entity.at = qn_cell_corner(cell);
    place_exactly(import, &entity, rect);
    const bool is_on_grid = qn_grid_contains(&import->level.grid, cell);
    if (!is_on_grid &&
        !(kind->resizable && entity.size.x > 0 && qn_level_holds(&import->level, entity.at))) {
        qn_omit(&import->left_out, "a %s outside the map", kind->name);
    } else if (kind->unique && self->has_kind[entity.kind]) {
        qn_omit(&import->left_out, "each %s after the first", kind->name);
    } else if (self->found.count <= qn_tables_entity_limit(import->level.tables)) {
        entity.id = choose_id(self, &entity);
        self->has_kind[entity.kind] = true;
        *QN_PUSH(self->found) = entity;
    }
}

static void add_tile(void *context, qn_map_cell cell, qn_rect square) {
    census *self = context;
    const int32_t kind = qn_map_import_meaning(self->import, cell)->entity;
    if (kind >= 0) {
        const qn_properties properties = qn_tilemap_tile(self->import->map, cell)->properties;
        add(self, (found_entity){.kind = kind, .properties = properties}, square);
    }
}

static void add_layer(void *context, const qn_map_layer *layer) {
    census *self = context;
    qn_map_visit_tiles(self->import, layer, add_tile, self);
    for (int32_t i = 0; i < layer->object_count; i++) {
        const qn_map_object *object = &layer->objects[i];
        const int32_t kind = qn_object_entity_kind(self->import->level.tables, layer, object);
        if (kind >= 0) {
            add(self,
                (found_entity){.kind = kind, .object = object, .properties = object->properties},
                qn_map_object_place(self->import, layer, object));
        }
    }
}

/* A name that only told its kind is none; nor is one of Tiled's ids, which the placement keeps. */
static qn_string name_of(const qn_map_import *import, const qn_map_object *object) {
    const char *name = qn_map_object_name(object);
    const bool told_kind =
        name == object->name && qn_entity_kind_called(import->level.tables, object->class_name) < 0;
    return qn_string_of(told_kind || (name == object->id && !import->map->is_ldtk) ? "" : name);
}

static qn_placement placement_of(const census *self, const found_entity *entity) {
    const qn_tables *tables = self->import->level.tables;
    qn_placement placed = qn_placement_default(tables, entity->kind);
    placed.id = entity->id;
    placed.at = entity->at;
    placed.size = entity->size;
    const qn_map_values values = {self->import, tables->entities[entity->kind].name,
                                  &self->by_object};
    const qn_node fields = qn_placement_node(tables, &placed);
    if (entity->object) {
        placed.name = name_of(self->import, entity->object);
    }
    if (entity->object && entity->object->text[0]) {
        qn_map_set_or_omit(&values, &fields,
                           &(qn_property){"text", QN_PROPERTY_TEXT, "", entity->object->text});
    }
    for (int32_t i = 0; i < entity->properties.count; i++) {
        const qn_property *property = &entity->properties.items[i];
        if (entity->object && qn_names_match(property->name, "name")) {
            qn_map_set_member(&values, &fields, property);
        } else if (qn_names_match(property->name, QN_TURN_PROPERTY)) {
            placed.turn = (int32_t)fmin(fmax(property->number, 0), QN_TURN_COUNT - 1);
        } else {
            qn_map_set_or_omit(&values, &fields, property);
        }
    }
    return placed;
}

static int compare_ids(const void *left, const void *right) {
    const found_entity *a = left;
    const found_entity *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

void qn_map_import_entities(qn_map_import *import) {
    census self = {import, .has_kind = QN_NEW_ARRAY(bool, import->level.tables->entity_count)};
    qn_map_import_each_layer(import, add_layer, &self);
    if (self.found.count > 0) {
        qsort(self.found.items, (size_t)self.found.count, sizeof(found_entity), compare_ids);
    }
    for (int32_t i = 0; i < self.found.count; i++) {
        *QN_PUSH(import->level.placements) = placement_of(&self, &self.found.items[i]);
    }
    qn_free(self.found.items);
    qn_free(self.has_kind);
    qn_name_index_free(&self.taken);
    qn_name_index_free(&self.by_object);
}
