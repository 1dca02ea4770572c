/* What a file of another program is, by what it holds. */
#ifndef QUOIN_IMPORT_CONTENT_H
#define QUOIN_IMPORT_CONTENT_H

#include <quoin/memory.h>

typedef enum {
    QN_CONTENT_UNKNOWN,
    QN_CONTENT_QUOIN, /* One of Quoin's own. */
    QN_CONTENT_PICTURE,
    QN_CONTENT_VOXELS,
    QN_CONTENT_ASEPRITE,
    QN_CONTENT_SHEET,
    /* From here on, files of Tiled and LDtk. */
    QN_CONTENT_TILED_MAP,
    QN_CONTENT_TILED_WORLD,
    QN_CONTENT_LDTK,
    QN_CONTENT_TILESET,
    QN_CONTENT_TEMPLATE,
    QN_CONTENT_TILED_PROJECT,
    QN_CONTENT_LDTK_LEVEL,
} qn_content;

/* A map or a world, or a file of the same editors that is easily taken for one. */
static inline bool qn_content_is_map(qn_content content) {
    return content >= QN_CONTENT_TILED_MAP;
}

/* Both go by the extension of `path` where the bytes say nothing, as in a damaged file. */
qn_content qn_content_of(const qn_buffer *bytes, const char *path);
qn_content qn_content_of_file(const char *path);
qn_content qn_content_by_extension(const char *path);

#endif
