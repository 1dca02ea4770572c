#include "import/content.h"

#include "core/files.h"
#include "core/image_codecs.h"
#include "core/tree.h"
#include "import/aseprite/document.h"

#include <quoin/file.h>

#include <string.h>

#define SPACE " \t\r\n"

typedef struct {
    const char *text;
    qn_content content;
} sign;

static const sign EXTENSIONS[] = {
    {".png .jpg .jpeg", QN_CONTENT_PICTURE},
    {".vox", QN_CONTENT_VOXELS},
    {".aseprite .ase", QN_CONTENT_ASEPRITE},
    {".tmx .tmj", QN_CONTENT_TILED_MAP},
    {".world", QN_CONTENT_TILED_WORLD},
    {".ldtk", QN_CONTENT_LDTK},
    {".tsx .tsj", QN_CONTENT_TILESET},
    {".tx .tj", QN_CONTENT_TEMPLATE},
    {".tiled-project", QN_CONTENT_TILED_PROJECT},
    {".ldtkl", QN_CONTENT_LDTK_LEVEL},
};

static const sign ROOT_TAGS[] = {{"map", QN_CONTENT_TILED_MAP},
                                 {"tileset", QN_CONTENT_TILESET},
                                 {"template", QN_CONTENT_TEMPLATE}};

/* Members of the outermost object that only one kind of file has. */
static const sign ROOT_KEYS[] = {
    {"format", QN_CONTENT_QUOIN},
    {"game", QN_CONTENT_QUOIN},
    {"frames", QN_CONTENT_SHEET},
    {"compressionlevel", QN_CONTENT_TILED_MAP},
    {"infinite", QN_CONTENT_TILED_MAP},
    {"orientation", QN_CONTENT_TILED_MAP},
    {"tilesets", QN_CONTENT_TILED_MAP},
    {"maps", QN_CONTENT_TILED_WORLD},
    {"patterns", QN_CONTENT_TILED_WORLD},
    {"jsonVersion", QN_CONTENT_LDTK},
    {"defs", QN_CONTENT_LDTK},
    {"tilecount", QN_CONTENT_TILESET},
    {"tiles", QN_CONTENT_TILESET},
    {"imagewidth", QN_CONTENT_TILESET},
    {"object", QN_CONTENT_TEMPLATE},
    {"extensionsPath", QN_CONTENT_TILED_PROJECT},
    {"layerInstances", QN_CONTENT_LDTK_LEVEL},
};

static qn_content look_up(const sign *signs, int32_t count, const char *word, size_t length) {
    for (int32_t i = 0; i < count; i++) {
        if (strlen(signs[i].text) == length && memcmp(signs[i].text, word, length) == 0) {
            return signs[i].content;
        }
    }
    return QN_CONTENT_UNKNOWN;
}

static qn_content by_root_tag(const char *at) {
    while (at && (at[1] == '?' || at[1] == '!')) {
        at = strncmp(at, "<!--", strlen("<!--")) == 0 ? strstr(at, "-->") : at + 1;
        at = at ? strchr(at, '<') : NULL;
    }
    return at ? look_up(ROOT_TAGS, QN_COUNT(ROOT_TAGS), at + 1, strcspn(at + 1, SPACE "/>"))
              : QN_CONTENT_UNKNOWN;
}

typedef struct {
    qn_content content;
    bool has_tile_size;
} keys_seen;

static bool is_undecided_after(void *context, const char *key) {
    keys_seen *seen = context;
    seen->content = look_up(ROOT_KEYS, QN_COUNT(ROOT_KEYS), key, strlen(key));
    seen->has_tile_size = seen->has_tile_size || strcmp(key, "tilewidth") == 0;
    return !seen->content;
}

static keys_seen read_root_keys(const char *text, size_t size) {
    keys_seen seen = {0};
    qn_buffer copy = {0};
    qn_buffer_append(&copy, text, size);
    const qn_json_reading how = {.packs_numbers = true, is_undecided_after, &seen};
    qn_tree_from_json(&copy, &how);
    qn_buffer_free(&copy);
    return seen;
}

static qn_content by_root_keys(const char *text, size_t size) {
    enum { USUALLY_ENOUGH = 4096 };
    keys_seen seen = read_root_keys(text, size < USUALLY_ENOUGH ? size : USUALLY_ENOUGH);
    if (!seen.content && size > USUALLY_ENOUGH) {
        seen = read_root_keys(text, size);
    }
    return !seen.content && seen.has_tile_size ? QN_CONTENT_TILED_MAP : seen.content;
}

static qn_content by_bytes(const qn_buffer *file) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    if (qn_ase_is_known(file->bytes, file->size)) {
        return QN_CONTENT_ASEPRITE;
    }
    if (qn_image_is_known(file->bytes, file->size)) {
        return QN_CONTENT_PICTURE;
    }
    if (strncmp(file->bytes, "VOX ", strlen("VOX ")) == 0) {
        return QN_CONTENT_VOXELS;
    }
    const char *first = file->bytes + strspn(file->bytes, BYTE_ORDER_MARK);
    first += strspn(first, SPACE);
    if (*first == '<') {
        return by_root_tag(first);
    }
    const size_t left = file->size - (size_t)(first - file->bytes);
    return *first == '{' ? by_root_keys(first, left) : QN_CONTENT_UNKNOWN;
}

qn_content qn_content_by_extension(const char *path) {
    for (int32_t i = 0; i < QN_COUNT(EXTENSIONS); i++) {
        if (qn_path_has_extension(path, EXTENSIONS[i].text)) {
            return EXTENSIONS[i].content;
        }
    }
    return QN_CONTENT_UNKNOWN;
}

qn_content qn_content_of(const qn_buffer *bytes, const char *path) {
    const qn_content content = bytes->size > 0 ? by_bytes(bytes) : QN_CONTENT_UNKNOWN;
    return content ? content : qn_content_by_extension(path);
}

qn_content qn_content_of_file(const char *path) {
    qn_buffer bytes = {0};
    /* A pipe or a device has no size, and can be read only once. */
    if (qn_file_stat(path).size > 0) {
        qn_file_peek(path, &bytes, NULL);
    }
    const qn_content content = qn_content_of(&bytes, path);
    qn_buffer_free(&bytes);
    return content;
}
