#include <quoin/minimap.h>

#include <quoin/shapes.h>
#include <quoin/sprite.h>

typedef bool known_test(const qn_sim *sim, qn_cell cell);

static const uint32_t DARK = 0x0b0e17;

qn_minimap qn_minimap_of_level(const qn_shot *shot, qn_rect frame) {
    const qn_cell size = qn_sim_grid(shot->sim)->size;
    const qn_vec2 cells = {(float)size.x, (float)size.y};
    return (qn_minimap){frame, qn_v2_scale(cells, 0.5F),
                        qn_minf(frame.w / cells.x, frame.h / cells.y),
                        qn_sim_game(shot->sim)->tables.cell_pixels == 0};
}

qn_vec2 qn_minimap_point(const qn_minimap *map, qn_vec2 place) {
    qn_vec2 way = qn_v2_scale(qn_v2_sub(place, map->centre), map->scale);
    way.y = map->y_up ? -way.y : way.y;
    return qn_v2_add(qn_rect_centre(map->frame), way);
}

qn_vec2 qn_minimap_pin(const qn_minimap *map, qn_vec2 place, float margin) {
    const qn_vec2 at = qn_minimap_point(map, place);
    const qn_rect room = qn_rect_grow(map->frame, -margin);
    return qn_v2(qn_clampf(at.x, room.x, room.x + room.w),
                 qn_clampf(at.y, room.y, room.y + room.h));
}

/* Zero where the backdrop shows. */
static uint32_t color_at(const qn_sim *sim, qn_cell cell, known_test *is_known) {
    const qn_tables *tables = &qn_sim_game(sim)->tables;
    const int32_t kind = qn_grid_kind(qn_sim_grid(sim), cell);
    const bool shows = kind < tables->cell_count && (!is_known || is_known(sim, cell));
    return shows ? tables->cells[kind].color : 0;
}

/* Fills from one point of the level to another, to whole pixels, so that neighbours meet. */
static void fill(qn_canvas *canvas, const qn_minimap *map, qn_vec2 from, qn_vec2 to,
                 uint32_t color) {
    const float scale = qn_canvas_scale(canvas);
    const qn_vec2 a = qn_v2_scale(qn_minimap_point(map, from), scale);
    const qn_vec2 b = qn_v2_scale(qn_minimap_point(map, to), scale);
    const qn_rect rect = {roundf(a.x) / scale, roundf(qn_minf(a.y, b.y)) / scale,
                          (roundf(b.x) - roundf(a.x)) / scale,
                          fabsf(roundf(b.y) - roundf(a.y)) / scale};
    qn_draw_rect(canvas, rect, qn_rgb(color));
}

/* Cells finer than the screen's units are sampled, so the cost goes by the frame's size. */
static void draw_cells(const qn_shot *shot, const qn_minimap *map, int32_t z,
                       known_test *is_known) {
    const qn_cell size = qn_sim_grid(shot->sim)->size;
    const int32_t step = qn_max(qn_floor(1 / map->scale), 1);
    const qn_vec2 reach = qn_v2_scale(qn_v2(map->frame.w, map->frame.h), 0.5F / map->scale);
    const int32_t left = qn_max(qn_floor(map->centre.x - reach.x), 0) / step * step;
    const int32_t top = qn_max(qn_floor(map->centre.y - reach.y), 0) / step * step;
    const int32_t right = qn_min(qn_floor(map->centre.x + reach.x) + 1, size.x);
    const int32_t bottom = qn_min(qn_floor(map->centre.y + reach.y) + 1, size.y);
    for (int32_t y = top; y < bottom; y += step) {
        for (int32_t x = left, end = left; x < right; x = end) {
            const uint32_t color = color_at(shot->sim, qn_cell_at(x, y, z), is_known);
            do {
                end += step;
            } while (end < right && color_at(shot->sim, qn_cell_at(end, y, z), is_known) == color);
            if (color) {
                fill(shot->canvas, map, qn_v2((float)x, (float)y),
                     qn_v2((float)end, (float)(y + step)), color);
            }
        }
    }
}

static void draw_entities(const qn_shot *shot, const qn_minimap *map, int32_t z,
                          known_test *is_known) {
    const qn_entities *all = qn_sim_entities(shot->sim);
    const float half = qn_maxf(0.5F, 1 / map->scale);
    QN_EACH_ENTITY(entity, all) {
        const uint32_t color = qn_sim_game(shot->sim)->tables.entities[entity->kind].color;
        const qn_vec2 at = qn_v3_xy(qn_entity_shown_at(entity, shot->blend));
        const qn_cell cell = qn_cell_at(qn_floor(at.x), qn_floor(at.y), z);
        if (color && (!is_known || is_known(shot->sim, cell))) {
            fill(shot->canvas, map, qn_v2(at.x - half, at.y - half),
                 qn_v2(at.x + half, at.y + half), color);
        }
    }
}

static void draw_picture(const qn_shot *shot, const qn_minimap *map) {
    const qn_vec2 cells = qn_v3_xy(qn_cell_corner(qn_sim_grid(shot->sim)->size));
    const qn_vec2 corner = qn_minimap_point(map, qn_v2(0, map->y_up ? cells.y : 0));
    const qn_rect area = {corner.x, corner.y, cells.x * map->scale, cells.y * map->scale};
    qn_draw_sprite_in(shot->canvas, qn_texture_sprite(map->picture), area, NULL);
}

void qn_draw_minimap(const qn_shot *shot, const qn_minimap *map, int32_t z, known_test *is_known) {
    qn_draw_rect(shot->canvas, qn_rect_grow(map->frame, 1), qn_rgb(DARK));
    qn_canvas_push_clip(shot->canvas, map->frame);
    if (map->backdrop) {
        qn_draw_rect(shot->canvas, map->frame, qn_rgb(map->backdrop));
    }
    if (map->picture) {
        draw_picture(shot, map);
    } else if (map->scale > 0) {
        draw_cells(shot, map, z, is_known);
        draw_entities(shot, map, z, is_known);
    }
    qn_canvas_pop_clip(shot->canvas);
}
