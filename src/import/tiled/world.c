/* A Tiled world: a list of whole maps, each at its place. */
#include "core/files.h"
#include "import/map/layout.h"
#include "import/map/store.h"
#include "import/tiled/pattern.h"

enum { MAX_PARTS = 1024 };

static void add_part(qn_tilemap *world, qn_map_file *file, const qn_value *entry, const char *name,
                     qn_vec2 position) {
    qn_path path = qn_path_resolve(file->path.text, name);
    if (world->parts.count == MAX_PARTS) {
        qn_map_file_fail(file, entry, "the world has more than the limit of %d maps", MAX_PARTS);
    } else if (qn_maxf(fabsf(position.x), fabsf(position.y)) > QN_MAP_EXTENT) {
        qn_map_file_fail(file, entry, "%s lies past the limit of %d pixels", name, QN_MAP_EXTENT);
    }
    if (file->verdict->failed) {
        return;
    }
    qn_error cause;
    qn_tilemap *map = qn_map_load(path.text, world, &cause);
    if (!map) {
        qn_map_file_fail(file, entry, "its map %s", cause.message);
        return;
    }
    qn_rect area = {position.x + map->bounds.x, position.y + map->bounds.y, map->bounds.w,
                    map->bounds.h};
    world->bounds = world->parts.count > 0 ? qn_areas_union(world->bounds, area) : area;
    *QN_PUSH(world->parts) = (qn_map_part){map, position};
    if (map->left_out.text[0]) {
        qn_omit(&world->left_out, "%s", map->left_out.text);
    }
    qn_map_count_cells(world, file, entry, map->store->cell_count);
}

/* Adds the maps beside the world whose names match, each placed by the two numbers in its name. */
static void add_matches(qn_tilemap *world, qn_map_file *file, const qn_value *entry) {
    const char *pattern = qn_member_text(entry, "regexp", "");
    if (!qn_pattern_is_supported(pattern)) {
        qn_map_file_fail(file, entry,
                         "the pattern \"%.80s\" is not supported: it needs two plain groups, and "
                         "no choices or repeated groups",
                         pattern);
        return;
    }
    const qn_vec2 step = qn_member_point(file, entry, "multiplierX", "multiplierY", 1);
    const qn_vec2 offset = qn_member_point(file, entry, "offsetX", "offsetY", 0);
    qn_folder_listing files;
    qn_folder_list(qn_path_folder(file->path.text).text, &files, NULL);
    for (int32_t i = 0; i < files.count; i++) {
        int32_t at[2];
        if (qn_pattern_match(pattern, files.names[i], at) &&
            qn_tilemap_is_file(qn_path_resolve(file->path.text, files.names[i]).text)) {
            add_part(world, file, entry, files.names[i],
                     qn_v2_add(offset, qn_v2((float)at[0] * step.x, (float)at[1] * step.y)));
        }
    }
    qn_folder_listing_free(&files);
}

void qn_tiled_read_world(qn_tilemap *world, qn_map_file *file) {
    const qn_value *root = file->root;
    const qn_value *maps = qn_member_list(file, root, "maps");
    for (int32_t i = 0; i < qn_list_count(maps); i++) {
        const qn_value *entry = qn_list_item(maps, i);
        add_part(world, file, entry, qn_member_text(entry, "fileName", ""),
                 qn_member_point(file, entry, "x", "y", 0));
    }
    const qn_value *patterns = qn_member_list(file, root, "patterns");
    for (int32_t i = 0; i < qn_list_count(patterns); i++) {
        add_matches(world, file, qn_list_item(patterns, i));
    }
    if (world->parts.count == 0) {
        qn_map_file_fail(file, root,
                         "the world lists no \"maps\", and no file fits its \"patterns\"");
    }
}
