#include "render/cpu/texel_table.h"

#include "render/cpu/pixels.h"

enum { READ_PAST_END = 3 }; /* Texels that a load may take in after those it wants. */

static int32_t texel_count(const qn_mipmap *level) {
    return (level->width + 2) * (level->height + 2);
}

static void fill_level(uint32_t *texels, const qn_mipmap *level) {
    int32_t width = level->width;
    for (int32_t y = 0; y < level->height + 2; y++) {
        const qn_color *from = level->texels + (y + level->height - 1) % level->height * width;
        uint32_t *row = texels + y * (width + 2);
        for (int32_t x = 0; x < width; x++) {
            row[x + 1] = qn_pack_pixel(from[x]);
        }
        row[0] = row[width];
        row[width + 1] = row[1];
    }
}

static void release_table(void *data) {
    qn_texel_table *table = data;
    qn_free(table->texels.items);
    qn_free(table);
}

void qn_texel_table_refresh(qn_map *map, qn_mipmaps *scratch) {
    if (!map || (map->cpu.data && map->cpu.stamp == map->stamp)) {
        return;
    }
    const bool is_new = !map->cpu.data;
    qn_texel_table *table = is_new ? QN_NEW(qn_texel_table) : map->cpu.data;
    map->cpu = (qn_attachment){table, release_table, map->stamp};

    qn_map_copy_out(map, scratch);
    table->width = map->width;
    table->height = map->height;
    table->last_level = scratch->level_count - 1;
    int32_t total = 0;
    for (int32_t i = 0; i < scratch->level_count; i++) {
        table->first_texel[i] = total;
        total += texel_count(&scratch->levels[i]);
    }
    QN_RESERVE(table->texels, total + READ_PAST_END);
    for (int32_t i = 0; i < scratch->level_count; i++) {
        fill_level(table->texels.items + table->first_texel[i], &scratch->levels[i]);
    }
    /* Only a map that changes, such as a render target, will need the room again. */
    if (is_new) {
        qn_free(scratch->texels.items);
        *scratch = (qn_mipmaps){0};
    }
}
