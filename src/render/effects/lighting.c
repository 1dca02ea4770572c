/* Lit 2D: chooses the lights that reach what is seen, and makes a picture of the walls around them.
 */
#include "core/misuse.h"
#include "geometry/tint.h"
#include "render/effects/builtin.h"

#include <string.h>

extern qn_shader_code qn_code_lighting;

/* The picture of the walls moves in steps, so that it seldom changes. */
enum { WINDOW_STEP = 8, WIDEST_WINDOW = 1024 };

typedef struct {
    float places[QN_MAX_LIGHTS_2D][4], colors[QN_MAX_LIGHTS_2D][3];
    int32_t count;
    qn_vec2 low, high; /* Around the view and their centres. */
} chosen_lights;

static void choose(chosen_lights *chosen, const qn_light2 *light, qn_rect seen) {
    const float range = light->range > 0 ? light->range : 96;
    const qn_vec2 at = light->position;
    if (!qn_rect_overlaps((qn_rect){at.x - range, at.y - range, 2 * range, 2 * range}, seen)) {
        return;
    }
    if (chosen->count == QN_MAX_LIGHTS_2D) {
        qn_misuse("qn_canvas_use_lighting", "lights in view pass the limit of %d",
                  QN_MAX_LIGHTS_2D);
        return;
    }
    const qn_vec3 color = qn_v3_scale(qn_color_to_v3(qn_color_or_white(light->color)),
                                      qn_or_default(light->intensity, 1));
    const float height = light->height > 0 ? light->height : range / 4;
    memcpy(chosen->places[chosen->count], (float[]){at.x, at.y, height, range},
           sizeof chosen->places[0]);
    memcpy(chosen->colors[chosen->count++], (float[]){color.x, color.y, color.z},
           sizeof chosen->colors[0]);
    chosen->low = qn_v2(qn_minf(chosen->low.x, at.x), qn_minf(chosen->low.y, at.y));
    chosen->high = qn_v2(qn_maxf(chosen->high.x, at.x), qn_maxf(chosen->high.y, at.y));
}

/* The first cell of the step that holds `place`, on or just off a grid that is `cells` long. */
static int32_t step_at(float place, float cell_size, int32_t cells) {
    return qn_floor(qn_clampf(place / cell_size, -1, (float)cells) / WINDOW_STEP) * WINDOW_STEP;
}

static void set_walls(qn_canvas *canvas, qn_shader *shader, const qn_lighting *lighting,
                      const chosen_lights *chosen) {
    const qn_grid *grid = lighting->grid;
    const float size = qn_or_default(lighting->cell_size, 16);
    const qn_cell first = {step_at(chosen->low.x, size, grid->size.x),
                           step_at(chosen->low.y, size, grid->size.y)};
    const qn_cell last = {step_at(chosen->high.x, size, grid->size.x),
                          step_at(chosen->high.y, size, grid->size.y)};
    qn_image walls = {qn_min(last.x - first.x + WINDOW_STEP, WIDEST_WINDOW) + 1,
                      qn_min(last.y - first.y + WINDOW_STEP, WIDEST_WINDOW) + 1};
    walls.pixels =
        qn_builtin_scratch(canvas, (size_t)(walls.width * walls.height) * sizeof(qn_color));
    for (int32_t i = 0; i < walls.width * walls.height; i++) {
        const qn_cell cell = {first.x + i % walls.width, first.y + i / walls.width};
        const bool solid = qn_grid_contains(grid, cell) &&
                           lighting->kinds[qn_grid_kind(grid, cell)].flags & QN_CELL_SOLID;
        walls.pixels[i] = qn_rgb(solid ? 0xff0000 : 0);
    }
    qn_shader_set_texture(shader, "walls", qn_builtin_picture(canvas, &walls));
    qn_shader_set_numbers(shader, "to_walls", (float[]){1 / size, -(float)first.x, -(float)first.y},
                          3);
}

void qn_canvas_use_lighting(qn_canvas *canvas, const qn_lighting *lighting, qn_texture *normals) {
    const qn_rect seen = qn_canvas_visible(canvas);
    chosen_lights chosen = {.low = {seen.x, seen.y}, .high = {seen.x + seen.w, seen.y + seen.h}};
    for (int32_t i = 0; i < lighting->light_count; i++) {
        choose(&chosen, &lighting->lights[i], seen);
    }
    qn_shader *shader = qn_builtin_shader(canvas, &qn_code_lighting);
    const bool has_walls = lighting->grid && lighting->kinds && chosen.count > 0;
    if (has_walls) {
        set_walls(canvas, shader, lighting, &chosen);
    }
    qn_shader_set(shader, "has_walls", has_walls);
    qn_shader_set_color(shader, "ambient",
                        qn_color_is_zero(lighting->ambient) ? qn_rgb(0x404040) : lighting->ambient);
    qn_shader_set(shader, "count", (float)chosen.count);
    qn_shader_set_numbers(shader, "places", (const float *)chosen.places, 4 * chosen.count);
    qn_shader_set_numbers(shader, "colors", (const float *)chosen.colors, 3 * chosen.count);
    qn_shader_set(shader, "has_normals", normals != NULL);
    qn_shader_set_texture(shader, "normals", normals);
    qn_canvas_use_shader(canvas, shader);
}
