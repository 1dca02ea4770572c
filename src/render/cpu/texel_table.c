#include "render/cpu/texel_table.h"

static qn_texel_pair pair_of(qn_color upper, qn_color lower) {
    return (qn_texel_pair){.blue = (uint16_t)(upper.b | lower.b << 8),
                           .red = (uint16_t)(upper.r | lower.r << 8),
                           .green = (uint16_t)(upper.g | lower.g << 8),
                           .alpha = (uint16_t)(upper.a | lower.a << 8)};
}

static int32_t pair_count(const qn_map_level *level) {
    return (level->width + 2) * (level->height + 1);
}

static void fill_level(qn_texel_pair *pairs, const qn_map_level *level) {
    int32_t width = level->width;
    for (int32_t y = 0; y <= level->height; y++) {
        const qn_color *upper = level->texels + (y + level->height - 1) % level->height * width;
        const qn_color *lower = level->texels + y % level->height * width;
        qn_texel_pair *row = pairs + y * (width + 2);
        for (int32_t x = 0; x < width; x++) {
            row[x + 1] = pair_of(upper[x], lower[x]);
        }
        row[0] = row[width];
        row[width + 1] = row[1];
    }
}

static void release_table(void *data) {
    qn_texel_table *table = data;
    qn_free(table->pairs.items);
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
        table->first_pair[i] = total;
        total += pair_count(&scratch->levels[i]);
    }
    QN_RESERVE(table->pairs, total);
    for (int32_t i = 0; i < scratch->level_count; i++) {
        fill_level(table->pairs.items + table->first_pair[i], &scratch->levels[i]);
    }
    /* Only a map that changes, such as a render target, will need the room again. */
    if (is_new) {
        qn_free(scratch->texels.items);
        *scratch = (qn_mipmaps){0};
    }
}
