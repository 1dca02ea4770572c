/* A Tiled world: a list of whole maps, each at its place. */
#include "import/map/layout.h"
#include "import/map/store.h"

enum { MAX_PARTS = 1024 };

static void add_part(qn_tilemap *world, qn_document *file, const json_t *entry) {
    qn_path path = qn_path_resolve(file->path.text, qn_member_text(entry, "fileName", ""));
    if (qn_path_has_extension(path.text, QN_WORLD_EXTENSION)) {
        qn_document_fail(file, entry, "a world lists maps, not other worlds");
        return;
    }
    qn_error cause;
    qn_tilemap *map = qn_map_load(path.text, world, &cause);
    if (!map) {
        qn_document_fail(file, entry, "its map %s", cause.message);
        return;
    }
    qn_vec2 position = qn_member_point(file, entry, "x", "y", 0);
    qn_rect area = {position.x + map->bounds.x, position.y + map->bounds.y, map->bounds.w,
                    map->bounds.h};
    world->bounds = world->parts.count > 0 ? qn_areas_union(world->bounds, area) : area;
    *QN_PUSH(world->parts) = (qn_map_part){map, position};
    if (map->left_out.text[0]) {
        qn_omit(&world->left_out, "%s", map->left_out.text);
    }
    qn_map_count_cells(world, file, entry, map->store->cell_count);
}

void qn_tiled_read_world(qn_tilemap *world, qn_document *file) {
    const json_t *root = file->json.root;
    const json_t *maps = qn_member_list(file, root, "maps");
    if (qn_list_count(qn_member_list(file, root, "patterns")) > 0) {
        qn_document_fail(file, root, "a world's \"patterns\" are not supported: list its \"maps\"");
    } else if (qn_list_count(maps) < 1 || qn_list_count(maps) > MAX_PARTS) {
        qn_document_fail(file, root, "a world must list from 1 to %d \"maps\"", MAX_PARTS);
    }
    for (int32_t i = 0; i < qn_list_count(maps) && !file->verdict->failed; i++) {
        add_part(world, file, qn_list_item(maps, i));
    }
}
