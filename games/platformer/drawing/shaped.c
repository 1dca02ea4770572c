/* The picture where cells are not whole: shapes with no art, and things that stand on slopes. */
#include "view.h"

#include <quoin/shapes.h>

enum { PLANK_PIXELS = 8, PLANK_MIDDLE = FRAME_PLANK + 3 };

typedef struct {
    int32_t top, height;
} pixel_run;

static pixel_run column_of(const qn_cell_shape *shape, int32_t x) {
    pixel_run run = {0};
    for (int32_t y = TILE - 1; y >= 0; y--) {
        qn_vec3 pixel = {((float)x + 0.5F) / TILE, ((float)y + 0.5F) / TILE, 0.5F};
        if (qn_cell_shape_holds(shape, pixel)) {
            run = (pixel_run){y, run.height + 1};
        }
    }
    return run;
}

/* Earth is cut to the shape, and a plank is laid along its top. */
static void draw_shape(qn_canvas *canvas, const qn_cell_shape *shape, qn_vec2 corner,
                       qn_sprite whole, bool is_plank, qn_color light) {
    for (int32_t x = 0; x < TILE; x++) {
        const pixel_run run = column_of(shape, x);
        if (run.height == 0) {
            continue;
        }
        const qn_sprite strip = {whole.texture, whole.x + x, whole.y + (is_plank ? 0 : run.top), 1,
                                 is_plank ? PLANK_PIXELS : run.height};
        const qn_vec2 at = qn_v2_add(corner, qn_v2((float)x, (float)run.top));
        qn_draw_sprite(canvas, strip, at, &(qn_sprite_style){.tint = light});
        if (!is_plank && run.top > 0) {
            qn_draw_rect(canvas, (qn_rect){at.x, at.y, 1, 1}, qn_rgb(OUTLINE_RGB));
        }
    }
}

void platformer_draw_shaped(const qn_shot *shot, const qn_grid *cells, qn_sprite earth,
                            qn_color light) {
    const platformer_art *art = shot->art;
    const qn_space space = qn_space_of(cells, &platformer_game.tables);
    const qn_rect view = qn_canvas_visible(shot->canvas);
    const qn_region seen = qn_grid_clip(
        cells,
        (qn_region){{qn_floor(view.x / TILE), qn_floor(view.y / TILE) - 1, 0},
                    {qn_floor((view.x + view.w) / TILE), qn_floor((view.y + view.h) / TILE), 0}});
    for (qn_cell cell = seen.min; cell.y <= seen.max.y; cell.y++) {
        for (cell.x = seen.min.x; cell.x <= seen.max.x; cell.x++) {
            const int32_t kind = qn_grid_kind(cells, cell);
            const bool is_plank = kind == CELL_SHAPED_PLANK;
            if (is_plank || kind == CELL_SHAPED_GROUND) {
                const qn_cell_shape shape = qn_space_shape(&space, cell);
                draw_shape(shot->canvas, &shape, in_pixels(qn_cell_corner(cell)),
                           is_plank ? qn_sheet_frame(&art->things, PLANK_MIDDLE) : earth, is_plank,
                           is_plank ? qn_rgb(0xffffff) : light);
            }
        }
    }
}

/* Drops a thin slice of `box`, `across` from its middle, by `reach`. */
static qn_sweep sound_depth(const qn_space *space, qn_box box, float across, float reach) {
    const float thickness = 8 * QN_SKIN;
    box.min.x = qn_box_centre(box).x + across - thickness / 2;
    box.max.x = box.min.x + thickness;
    return qn_sweep_box(space, box, qn_v3(0, reach, 0));
}

footing platformer_footing(const qn_shot *shot, const qn_entity *entity) {
    const qn_space space = qn_space_of(qn_sim_grid(shot->sim), &platformer_game.tables);
    const qn_box box = qn_box_around(qn_entity_shown_at(entity, shot->blend), entity->size);
    const float width = entity->size.x;
    const qn_sweep whole = qn_sweep_box(&space, box, qn_v3(0, 1, 0));
    const qn_sweep middle = sound_depth(&space, box, 0, whole.moved.y + width / 2);
    if (whole.y.side == 0 || !(qn_slants(whole.y.slant) || qn_slants(middle.y.slant))) {
        return (footing){0};
    }
    const float share = 1 - whole.moved.y; /* It wears off in the first cell of a jump. */
    const float left = sound_depth(&space, box, -width / 4, whole.moved.y + width).moved.y;
    const float right = sound_depth(&space, box, width / 4, whole.moved.y + width).moved.y;
    return (footing){TILE * share * (middle.moved.y - whole.moved.y),
                     share * qn_atan2(right - left, width / 2)};
}
