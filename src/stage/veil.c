/* Fog of war and darkness: a colour over a 2D world, blended from cell to cell. */
#include <quoin/icons.h>

#include "stage/draw_cells.h"

#include <quoin/box.h>
#include <quoin/shapes.h>

typedef float veil_thickness(const void *context, qn_cell cell);

static void draw_veil(const qn_shot *shot, qn_color color, veil_thickness *thickness,
                      const void *context) {
    /* A square between the centres of four cells. Its corners 0 to 2 and 1 to 3 are triangles. */
    static const qn_cell CORNERS[] = {{-1, -1, 0}, {0, -1, 0}, {-1, 0, 0}, {0, 0, 0}};
    if (shot->editing) {
        return;
    }
    const qn_region region = qn_shot_visible_cells(shot);
    for (int32_t y = region.min.y; y <= region.max.y + 1; y++) {
        for (int32_t x = region.min.x; x <= region.max.x + 1; x++) {
            qn_vec2 points[QN_COUNT(CORNERS)];
            qn_color colors[QN_COUNT(CORNERS)];
            for (int32_t i = 0; i < QN_COUNT(CORNERS); i++) {
                const qn_cell cell = qn_cell_add(qn_cell_at(x, y, 0), CORNERS[i]);
                points[i] = qn_cell_pixel(shot, cell);
                colors[i] = qn_color_fade(color, qn_clampf(thickness(context, cell), 0, 1));
            }
            qn_draw_triangle(shot->canvas, points, colors);
            qn_draw_triangle(shot->canvas, points + 1, colors + 1);
        }
    }
}

typedef struct {
    const qn_shot *shot;
    float (*thickness)(const qn_shot *shot, qn_cell cell);
} own_veil;

static float own_thickness(const void *context, qn_cell cell) {
    const own_veil *veil = context;
    return veil->thickness(veil->shot, cell);
}

void qn_draw_veil(const qn_shot *shot, qn_color color,
                  float (*thickness)(const qn_shot *shot, qn_cell cell)) {
    draw_veil(shot, color, own_thickness, &(own_veil){shot, thickness});
}

typedef struct {
    float amount, reach;
    int32_t count;
    qn_vec2 glows[QN_MAX_GLOWS];
} darkness;

static float darkness_at(const void *context, qn_cell cell) {
    const float clear = 0.2F; /* The share of a glow's reach that it lights in full. */
    const darkness *night = context;
    const qn_vec2 centre = qn_v3_xy(qn_cell_centre(cell));
    float thickness = night->amount;
    for (int32_t i = 0; i < night->count; i++) {
        const float share = qn_v2_distance(night->glows[i], centre) / night->reach;
        thickness *= qn_clampf((share - clear) / (1 - clear), 0, 1);
    }
    return thickness;
}

void qn_draw_darkness(const qn_shot *shot, qn_color color, float amount, uint32_t tags,
                      float reach) {
    if (amount <= 0) {
        return;
    }
    const qn_box lit = qn_box_grow(qn_box_of_region(qn_shot_visible_cells(shot)), reach + 1);
    darkness night = {amount, reach};
    QN_EACH_ENTITY(entity, qn_sim_entities(shot->sim)) {
        const qn_vec3 at = qn_entity_shown_at(entity, shot->blend);
        const bool glows = entity->tags & tags && reach > 0;
        if (glows && night.count < QN_MAX_GLOWS && qn_box_distance_squared(lit, at) == 0) {
            night.glows[night.count++] = qn_v3_xy(at);
        }
    }
    draw_veil(shot, color, darkness_at, &night);
}
