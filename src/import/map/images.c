/* The images of a map, or of all the maps of a world. Each is read once. */
#include "import/map/store.h"

#include <quoin/aseprite.h>

#include <string.h>

static qn_texture *load_texture(const char *path, qn_color clear, qn_error *err) {
    qn_image image;
    bool layered = qn_path_has_extension(path, ".aseprite .ase");
    if (!(layered ? qn_aseprite_image(&image, path, err) : qn_image_load(&image, path, err))) {
        return NULL;
    }
    for (int32_t i = 0; clear.a > 0 && i < image.width * image.height; i++) {
        if (memcmp(&image.pixels[i], &clear, sizeof clear) == 0) {
            image.pixels[i] = (qn_color){0};
        }
    }
    qn_texture *texture = qn_texture_create(&image, QN_FILTER_NEAREST);
    qn_image_free(&image);
    return texture;
}

qn_texture *qn_map_add_image(qn_tilemap *map, qn_document *file, const json_t *node,
                             const char *key, qn_color clear) {
    const char *reference = qn_member_text(node, key, "");
    if (reference[0] == '\0' || file->verdict->failed) {
        return NULL;
    }
    struct qn_map_store *owner = map->store->image_owner;
    qn_path path = qn_path_resolve(file->path.text, reference);
    qn_path name = qn_path_format("%02x%02x%02x%02x %s", clear.r, clear.g, clear.b, clear.a,
                                  qn_path_tidy(path.text).text);
    int32_t known = qn_name_index_find(&owner->image_names, name.text);
    if (known >= 0) {
        return owner->images.items[known];
    }
    qn_error cause;
    qn_texture *texture = load_texture(path.text, clear, &cause);
    if (!texture) {
        qn_document_fail(file, node, "its image %s", cause.message);
        return NULL;
    }
    qn_name_index_set(&owner->image_names, name.text, owner->images.count);
    *QN_PUSH(owner->images) = texture;
    return texture;
}
