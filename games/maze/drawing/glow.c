/* The light of torches, finds and lamps. Only the lantern has a shadow map, so each of these is in
 * two parts: a wide glow, baked into the stone with its shadows, and a small live light, which
 * flickers and shows the bumps, but is too short to come through a wall. */
#include "look.h"

/* Torches are baked within this many cells of the middle of a district, which is the square that
 * the camera is in. So those near the eye never change as it moves. */
enum { DISTRICT = 32, BAKED_REACH = 48 };
static const float live_range = 1.9F;
static const float baked_share = 0.62F;

qn_light maze_torch_light(const maze_view *view, qn_cell cell) {
    qn_vec3 foot = maze_against_wall(qn_sim_grid(view->shot->sim), cell, 0.16F);
    return (qn_light){.color = qn_setting_color(view->settings, SET_TORCH_COLOR),
                      .intensity = 1.5F,
                      .position = qn_v3_add(foot, qn_v3(0, 0, 1.1F)),
                      .range = qn_setting_float(view->settings, SET_TORCH_RANGE)};
}

static void add_baked(maze_glows *glows, qn_light light) {
    light.intensity *= baked_share;
    *QN_PUSH(glows->lights) = light;
}

void maze_begin_glows(const maze_view *view) {
    maze_glows *glows = &view->art->glows;
    const qn_grid *grid = qn_sim_grid(view->shot->sim);
    qn_cell middle = qn_cell_of(view->shot->camera3.target);
    middle.x = qn_clamp(middle.x, 0, grid->size.x - 1) / DISTRICT * DISTRICT + DISTRICT / 2;
    middle.y = qn_clamp(middle.y, 0, grid->size.y - 1) / DISTRICT * DISTRICT + DISTRICT / 2;
    uint64_t place = qn_hash_mix((uint64_t)middle.x, (uint64_t)middle.y);
    uint64_t key = qn_hash_mix(qn_sim_level_hash(view->shot->sim), place);
    if (key == glows->torches_of) {
        glows->lights.count = glows->torch_count;
        return;
    }
    glows->lights.count = 0;
    qn_cell low = {qn_max(middle.x - BAKED_REACH, 0), qn_max(middle.y - BAKED_REACH, 0), 0};
    qn_cell high = {qn_min(middle.x + BAKED_REACH, grid->size.x),
                    qn_min(middle.y + BAKED_REACH, grid->size.y), grid->size.z};
    for (qn_cell cell = low; cell.z < high.z; cell.z++) {
        for (cell.y = low.y; cell.y < high.y; cell.y++) {
            for (cell.x = low.x; cell.x < high.x; cell.x++) {
                if (qn_grid_kind(grid, cell) == CELL_TORCH) {
                    add_baked(glows, maze_torch_light(view, cell));
                }
            }
        }
    }
    glows->torches_of = key;
    glows->torch_count = glows->lights.count;
}

/* A door is thinner than a wall, so a live light must end at the middle of a shut one. */
static float room_before_doors(const qn_grid *grid, qn_vec3 light) {
    float room = live_range;
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        qn_cell column = qn_cell_beside(maze_column(light), side);
        if (maze_is_door(qn_grid_kind(grid, column))) {
            room = qn_minf(room, qn_v2_distance(qn_v3_xy(light), qn_v3_xy(qn_cell_centre(column))));
        }
    }
    return room;
}

void maze_shine_live(const maze_view *view, qn_light light, float flicker) {
    const qn_grid *grid = qn_sim_grid(view->shot->sim);
    light.intensity *= flicker;
    light.range = qn_minf(light.range, room_before_doors(grid, light.position));
    qn_scene_light(view->scene, &light);
}

void maze_shine(const maze_view *view, qn_light light, float flicker) {
    add_baked(&view->art->glows, light);
    maze_shine_live(view, light, flicker);
}

void maze_bake_glows(const maze_view *view) {
    const maze_glows *glows = &view->art->glows;
    qn_mesher_bake(view->art->mesher,
                   &(qn_bake_desc){glows->lights.items, glows->lights.count, .detail = 2});
}
