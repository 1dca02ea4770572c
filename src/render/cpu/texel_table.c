#include "render/cpu/texel_table.h"

static uint32_t packed(qn_color texel) {
    return (uint32_t)texel.a << 24 | (uint32_t)texel.r << 16 | (uint32_t)texel.g << 8 | texel.b;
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
            row[x + 1] = (qn_texel_pair){packed(upper[x]), packed(lower[x])};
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

void qn_texel_table_refresh(qn_map *map) {
    if (!map || (map->cpu.data && map->cpu.stamp == map->stamp)) {
        return;
    }
    qn_texel_table *table = map->cpu.data ? map->cpu.data : QN_NEW(qn_texel_table);
    map->cpu = (qn_attachment){table, release_table, map->stamp};

    int32_t total = 0;
    for (int32_t i = 0; i < QN_TABLE_LEVELS; i++) {
        bool exists = i < map->level_count;
        const qn_map_level *level = &map->levels[exists ? i : map->level_count - 1];
        table->first_pair[i] = exists ? total : table->first_pair[i - 1];
        table->width[i] = level->width;
        table->height[i] = level->height;
        total += exists ? pair_count(level) : 0;
    }
    QN_RESERVE(table->pairs, total);
    for (int32_t i = 0; i < map->level_count; i++) {
        fill_level(table->pairs.items + table->first_pair[i], &map->levels[i]);
    }
}
