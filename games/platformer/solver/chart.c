/* The level as a chart of where a body fits and where a jump can start. */
#include "hints.h"

#include <quoin/box.h>

bool chart_fits(const qn_sim *sim) {
    qn_cell size = qn_sim_grid(sim)->size;
    return (int64_t)size.x * size.y <= MOST_MAPPED_CELLS;
}

/* The cell of the chart that holds a point of the world, or is nearest to it. */
static qn_cell chart_cell(const chart *map, qn_vec2 point) {
    return qn_cell_at(qn_clamp(qn_floor(point.x), 0, map->columns - 1),
                      qn_clamp(qn_floor(point.y) + 1, 0, map->rows - 1), 0);
}

qn_cell chart_hero_cell(const chart *map, const qn_runner *runner) {
    return chart_cell(map, qn_v2(runner->feet.x, runner->feet.y - 2 * QN_SKIN));
}

qn_region chart_region(const chart *map, qn_box box) {
    return (qn_region){chart_cell(map, qn_v2(box.min.x + QN_SKIN, box.min.y + QN_SKIN)),
                       chart_cell(map, qn_v2(box.max.x - QN_SKIN, box.max.y - QN_SKIN))};
}

void chart_mark(chart *map, qn_region region, uint8_t bits) {
    for (int32_t y = qn_max(region.min.y, 0); y <= qn_min(region.max.y, map->rows - 1); y++) {
        for (int32_t x = qn_max(region.min.x, 0); x <= qn_min(region.max.x, map->columns - 1);
             x++) {
            map->cells[chart_index(map, x, y)] |= bits;
        }
    }
}

/* Everywhere that a rider's feet go. */
static void mark_lift(chart *map, const qn_entity *entity, const lift_part *lift) {
    qn_box home = qn_box_around(lift->home, entity->size);
    home.max.y = home.min.y;
    home.min.y -= 0.5F;
    qn_box swept = qn_box_union(home, qn_box_moved(home, lift->travel));
    chart_mark(map, chart_region(map, swept), CHART_HOLD);
}

static uint8_t bits_for(uint32_t here, bool is_part, uint32_t below) {
    if ((here & QN_CELL_SOLID) != 0 && !is_part) {
        return 0;
    }
    uint8_t bits = is_part ? CHART_OPEN | CHART_HOLD | CHART_PART : CHART_OPEN;
    bits |= (below & (QN_CELL_SOLID | QN_CELL_PLATFORM)) != 0 ? CHART_FLOOR : 0;
    bits |= (here & QN_CELL_CLIMB) != 0 ? CHART_HOLD : 0;
    bits |= (here & QN_CELL_HURTS) != 0 ? CHART_SPIKES : 0;
    return bits;
}

chart chart_make(const qn_sim *sim) {
    const qn_grid *grid = qn_sim_grid(sim);
    qn_space space = qn_space_of(grid, &platformer_game.tables);
    chart map = {grid->size.x, grid->size.y + 1,
                 QN_NEW_ARRAY(uint8_t, grid->size.x * (grid->size.y + 1))};
    for (int32_t x = 0; x < map.columns; x++) {
        uint32_t below = 0;
        for (int32_t y = map.rows - 1; y >= 0; y--) {
            const qn_cell cell = {x, y - 1, 0};
            const qn_cell_kind *kind = &space.kinds[qn_grid_kind(grid, cell)];
            const uint32_t here = kind->flags;
            const qn_cell_shape shape =
                kind->shape.form == QN_FORM_WHOLE ? kind->shape : qn_space_shape(&space, cell);
            map.cells[chart_index(&map, x, y)] = bits_for(here, shape.form != QN_FORM_WHOLE, below);
            if (shape.normal.y > 0) { /* An overhang can throw a rising head sideways. */
                chart_mark(&map, (qn_region){{x, y + 1, 0}, {x, y + 2, 0}}, CHART_HOLD);
            }
            below = here;
        }
    }
    const qn_entities *all = qn_sim_entities(sim);
    QN_EACH_OF_KIND(lift, all, KIND_LIFT) {
        mark_lift(&map, lift, qn_entity_component(all, lift, PART_LIFT));
    }
    return map;
}

void chart_free(chart *map) {
    qn_free(map->cells);
    *map = (chart){0};
}
