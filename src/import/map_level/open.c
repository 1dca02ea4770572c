/* Opens a map as levels, and says what it lacks. */
#include "core/files.h"
#include "core/parts.h"
#include "import/map_level/level.h"
#include "import/map_level/room_edits.h"

#include <stdio.h>

static bool has_footing(const qn_level *level) {
    const qn_grid *grid = &level->grid;
    for (int32_t y = 0; y < grid->size.y; y++) {
        for (int32_t x = 0; x < grid->size.x; x++) {
            int32_t kind = qn_grid_kind(grid, qn_cell_at(x, y, 0));
            if (level->tables->cells[kind].flags & (QN_CELL_SOLID | QN_CELL_PLATFORM)) {
                return true;
            }
        }
    }
    return qn_cell_kind_with(level->tables, QN_CELL_SOLID) < 0;
}

/* Whether the map has tiles or images beyond the icons that an export gave it. */
static bool has_art(const qn_tilemap *map) {
    bool found = false;
    for (int32_t i = 0; i < map->tilesets.count; i++) {
        const qn_tileset *tileset = &map->tilesets.items[i];
        found = found || (tileset->tile_count > 0 &&
                          !qn_property_find(tileset->properties, QN_ICONS_PROPERTY));
    }
    for (int32_t i = 0; i < map->layers.count; i++) {
        found = found || map->layers.items[i].image.texture;
    }
    return found;
}

static qn_path with_aliases(const char *name, const char *aliases) {
    return aliases ? qn_path_format("\"%s\" (or %s)", name, aliases)
                   : qn_path_format("\"%s\"", name);
}

static void ask_for_entity(const qn_map_import *import, qn_omissions *list,
                           const qn_entity_kind *kind) {
    qn_omit(list,
            import->map->is_ldtk ? "add an entity called %s"
                                 : "add an object whose class or name is %s",
            with_aliases(kind->name, kind->aliases).text);
}

static void ask_for_footing(const qn_map_import *import, qn_omissions *list, const char *opening) {
    const qn_tables *tables = import->level.tables;
    const qn_cell_kind *solid = &tables->cells[qn_cell_kind_with(tables, QN_CELL_SOLID)];
    qn_omit(list,
            import->map->is_ldtk
                ? "%s: paint the walls in an IntGrid layer called %s"
                : "%s: name a layer %s, or give tiles that class or collision shapes",
            opening, with_aliases(solid->name, solid->aliases).text);
}

/* Names everything that the map needs, so that one visit to its editor mends it. A kind that
 * travels is needed only where play `starts`. */
static bool check_playable(qn_map_import *import, bool starts, qn_error *err) {
    const qn_level *level = &import->level;
    const qn_tables *tables = level->tables;
    qn_omissions needs = {""};
    for (int32_t i = 0; i < tables->entity_count; i++) {
        const qn_entity_kind *kind = &tables->entities[i];
        if (kind->required && (starts || !kind->travels) && qn_level_find_kind(level, i) < 0) {
            ask_for_entity(import, &needs, kind);
        }
    }
    const bool falls = qn_has_standers(tables);
    if ((falls || starts || qn_map_room_count(import->file) == 1) && !has_footing(level)) {
        ask_for_footing(import, falls ? &needs : &import->guessed,
                        falls ? "make something solid" : "nothing is solid; to change that");
    }
    const qn_path where = import->map->levels.count > 1
                              ? qn_path_format("%s: %s", import->map->path, import->home->name)
                              : qn_path_format("%s", import->map->path);
    if (needs.text[0]) {
        return qn_fail(err, where.text, 0, "to play it, %s", needs.text);
    }
    qn_error cause;
    return qn_level_check(level, &cause) || qn_fail(err, where.text, 0, "%s", cause.message);
}

static void report(const qn_map_import *import, qn_level *level) {
    qn_omissions_warn(&import->left_out, import->map->path);
    level->left_out = import->left_out;
    if (import->guessed.text[0]) {
        fprintf(stderr, "%s: guessed: %s\n", import->map->path, import->guessed.text);
        qn_omit(&level->left_out, "guessed: %s", import->guessed.text);
    }
}

/* With no one to travel between them, an LDtk project's levels are played as one. */
static bool has_rooms(const qn_tilemap *file, const qn_tables *tables) {
    bool travels = false;
    for (int32_t i = 0; i < tables->entity_count; i++) {
        travels = travels || tables->entities[i].travels;
    }
    return file->parts.count > 0 || (file->is_ldtk && travels);
}

static bool open_room(qn_level *level, const qn_tables *tables, const qn_tilemap *file,
                      const char *room, bool starts, qn_error *err) {
    if (QN_LACKS(QN_PART_MAPS)) {
        return qn_fail_lacking(err, file->path, "maps");
    }
    const bool is_one_of_many = has_rooms(file, tables);
    const qn_path first =
        qn_map_room_name(qn_map_room_at(file, room[0] ? 0 : qn_map_first_room(file, tables)));
    room = room[0] ? room : first.text;
    qn_map_import import;
    const bool ok = qn_map_import_create(&import, file, is_one_of_many ? room : "", tables, err) &&
                    check_playable(&import, starts, err);
    if (ok) {
        qn_level_copy(level, &import.level);
        qn_level_name_after(level, file->path);
        if (!file->is_ldtk) {
            level->map = qn_string_of(qn_path_absolute(import.map->path).text);
        }
        if (is_one_of_many) {
            level->name = qn_string_of(room);
        }
        if (has_art(import.map)) {
            level->art =
                (qn_level_art){qn_path_tidy(file->path), .cells_hash = qn_level_fingerprint(level)};
            level->art.room = is_one_of_many ? level->name : (qn_string){0};
        }
        report(&import, level);
    }
    qn_map_import_free(&import);
    return ok;
}

bool qn_level_from_bare_map(qn_level *level, const qn_tables *tables, const char *path,
                            const char *room, qn_error *err) {
    qn_tilemap *file = qn_tilemap_load(path, err);
    const bool ok = file && open_room(level, tables, file, room, false, err);
    qn_tilemap_destroy(file);
    return ok;
}

bool qn_level_from_map(qn_level *level, const qn_tables *tables, const char *path, const char *room,
                       qn_error *err) {
    qn_level opened = {0};
    const bool ok = qn_level_from_bare_map(&opened, tables, path, room, err) &&
                    qn_room_read_edits(&opened, err);
    if (ok) {
        qn_level_copy(level, &opened);
    }
    qn_level_free(&opened);
    return ok;
}

/* The player's room comes first, and the rest keep their order. */
static bool open_rooms(qn_world *world, const qn_tables *tables, const qn_tilemap *file,
                       qn_error *err) {
    const bool is_divided = has_rooms(file, tables);
    const int32_t first = qn_map_first_room(file, tables);
    for (int32_t i = 0; i < (is_divided ? qn_map_room_count(file) : 1); i++) {
        const qn_path name =
            qn_map_room_name(qn_map_room_at(file, i == 0 ? first : i - (i <= first)));
        qn_level room = {0};
        for (int32_t j = world->rooms.count - i; j < world->rooms.count; j++) {
            if (qn_string_equal(world->rooms.items[j].name, qn_string_of(name.text))) {
                return qn_fail(err, file->path, 0, "two of its rooms are called \"%s\": rename one",
                               name.text);
            }
        }
        if (!open_room(&room, tables, file, name.text, is_divided && i == 0, err)) {
            return false;
        }
        *QN_PUSH(world->rooms) = room;
        if (!qn_room_read_edits(&world->rooms.items[world->rooms.count - 1], err)) {
            return false;
        }
    }
    return true;
}

bool qn_world_from_map(qn_world *world, const qn_tables *tables, const char *path, qn_error *err) {
    const int32_t before = world->rooms.count;
    qn_tilemap *file = qn_tilemap_load(path, err);
    const bool ok = file && open_rooms(world, tables, file, err);
    while (!ok && world->rooms.count > before) {
        qn_level_free(&world->rooms.items[--world->rooms.count]);
    }
    qn_tilemap_destroy(file);
    return ok;
}
