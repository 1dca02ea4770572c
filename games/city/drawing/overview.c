/* A picture of the whole city, a pixel to a cell. */
#include "draw.h"

static qn_color plan_color(map_cell cell) {
    static const uint32_t colors[] = {
        [CELL_GRASS] = 0x44704c, [CELL_ROAD] = 0xa4a9b8, [CELL_WATER] = INK_SEA,
        [CELL_HOUSE] = 0x6e6058, [CELL_TREE] = 0x366040, [CELL_CAR_PARK] = 0x5c606e,
        [CELL_PLAZA] = 0x6c6a6c,
    };
    if (cell.kind == CELL_BUILDING) {
        return qn_color_mix(qn_rgb(0x4a4c5e), qn_rgb(0x202030),
                            qn_minf((float)cell.storeys / 16, 1));
    }
    return qn_rgb(cell.kind < QN_COUNT(colors) ? colors[cell.kind] : 0);
}

static void paint_plan(void *context, qn_region region) {
    city_art *art = context;
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        qn_color *row = art->plan.pixels + (art->map.height - 1 - y) * art->map.width;
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            row[x] = plan_color(map_at(&art->map, qn_cell_at(x, y, 0)));
        }
    }
    art->plan_changed = true;
}

void city_follow_grid(city_art *art, const qn_grid *grid) {
    if (!city_map_sync(&art->map, grid, paint_plan, art)) {
        qn_image_free(&art->plan);
        qn_image_create(&art->plan, art->map.width, art->map.height, NULL);
        paint_plan(art, (qn_region){.max = {art->map.width - 1, art->map.height - 1, 0}});
    }
    if (!art->overview) {
        art->overview = qn_texture_create(&art->plan, QN_FILTER_NEAREST);
    } else if (art->plan_changed) {
        qn_texture_update(art->overview, &art->plan);
    }
    art->plan_changed = false;
}
