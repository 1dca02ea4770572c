#include "render/cpu/texel_table.h"

#include "render/cpu/pixels.h"
#include "render/map.h"
#include "render/texture.h"

#include <quoin/jobs.h>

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
    qn_free(table->alpha_squares.items);
    qn_free(table);
}

static bool is_white(const uint32_t *texels, int32_t count) {
    int32_t i = 0;
    while (i < count && (texels[i] | 0xff000000) == UINT32_MAX) {
        i++;
    }
    return i == count;
}

static void fill_alpha_squares(qn_texel_table *table, const qn_mipmaps *mipmaps, int32_t total) {
    enum { MOST_TEXELS = 1 << 17 };
    table->alpha_squares.count =
        total <= MOST_TEXELS && is_white(table->texels.items, total) ? total + READ_PAST_END : 0;
    QN_RESERVE(table->alpha_squares, table->alpha_squares.count);
    for (int32_t level = 0; level <= table->last_level && table->alpha_squares.count > 0; level++) {
        const int32_t stride = mipmaps->levels[level].width + 2;
        const uint32_t *upper = table->texels.items + table->first_texel[level];
        const uint32_t *lower = upper + stride;
        uint32_t *squares = table->alpha_squares.items + table->first_texel[level];
        for (int32_t i = 0; i < texel_count(&mipmaps->levels[level]) - stride - 1; i++) {
            squares[i] = upper[i] >> 24 | lower[i] >> 24 << 8 | upper[i + 1] >> 24 << 16 |
                         lower[i + 1] >> 24 << 24;
        }
    }
}

static void fill_table(const qn_map *map, qn_mipmaps *scratch) {
    qn_texel_table *table = map->cpu.data;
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
    fill_alpha_squares(table, scratch, total);
}

static void refresh_or_list(void *context, qn_map *map) {
    qn_table_maker *maker = context;
    if (!map->cpu.data) {
        map->cpu = (qn_attachment){QN_NEW(qn_texel_table), release_table, map->stamp};
        qn_texture_unpack(map->texture);
        *QN_PUSH(maker->new_maps) = map;
    } else if (map->cpu.stamp != map->stamp) {
        map->cpu.stamp = map->stamp;
        fill_table(map, &maker->scratch);
    }
}

static void fill_new_table(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const qn_table_maker *maker = context;
    qn_mipmaps scratch = {0};
    fill_table(maker->new_maps.items[index], &scratch);
    qn_free(scratch.texels.items);
}

/* A sheet with more cells is likely to be read again. */
static bool is_whole_texture(const qn_map *map) {
    return map->width == map->texture->image.width && map->height == map->texture->image.height;
}

/* New maps come in crowds, as a level starts, so they are shared among the threads. */
void qn_texel_tables_refresh(qn_table_maker *maker, const qn_view *view) {
    maker->new_maps.count = 0;
    qn_view_visit_maps(view, refresh_or_list, maker);
    qn_jobs_run(fill_new_table, maker, maker->new_maps.count);
    for (int32_t i = 0; i < maker->new_maps.count; i++) {
        if (is_whole_texture(maker->new_maps.items[i])) {
            qn_texture_pack(maker->new_maps.items[i]->texture);
        }
    }
}

const qn_texel_table *qn_texel_table_of(qn_map *map) {
    qn_table_maker maker = {0};
    refresh_or_list(&maker, map);
    if (maker.new_maps.count > 0) {
        fill_table(map, &maker.scratch);
    }
    qn_table_maker_free(&maker);
    return map->cpu.data;
}

void qn_table_maker_free(qn_table_maker *maker) {
    qn_free(maker->new_maps.items);
    qn_free(maker->scratch.texels.items);
}
