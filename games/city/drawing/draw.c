/* The camera and the order of drawing. Each frame is built afresh from the cells in view, so its
 * cost does not depend on the city's size and an edit shows at once. */
#include "draw.h"

enum { OVERVIEW_DISTANCE = 150 }; /* From the eye, past which no cell is drawn in detail. */
enum { SHADOW_MARGIN = 2, WIDEST_DETAIL = 40, TALLEST_DETAIL = 26 }; /* Cells from the middle. */
enum { SMALL_CITY = 128 * 96 }; /* Cells that can all be drawn in detail at once. */

void *city_load(qn_assets *assets, qn_error *err) {
    (void)err;
    city_art *art = QN_NEW(city_art);
    art->tiles = qn_assets_smooth_texture(assets, "tiles.png");
    art->glow = qn_assets_smooth_texture(assets, "glow.png");
    art->sprites = qn_assets_smooth_texture(assets, "sprites.png");
    art->icons = qn_assets_smooth_texture(assets, "icons.png");
    art->portraits = qn_assets_smooth_texture(assets, "portraits.png");
    art->particles = qn_particles_create(1024);
    return art;
}

void city_unload(void *context) {
    city_art *art = context;
    qn_particles_destroy(art->particles);
    qn_texture_destroy(art->overview);
    qn_image_free(&art->plan);
    city_map_free(&art->map);
    qn_free(art);
}

void city_aim(qn_shot *shot) {
    const city_state *state = shot->state;
    const city_art *art = shot->art;
    const player_state *viewer = city_viewer(shot);
    qn_vec2 centre = qn_v2_lerp(viewer->previous_view.centre, viewer->view.centre, shot->blend);
    float span = qn_lerp(viewer->previous_view.span, viewer->view.span, shot->blend);
    float height = qn_lerp(viewer->previous_view.height, viewer->view.height, shot->blend);
    /* A narrow half of a split screen still shows the road ahead. */
    if (shot->local_players != QN_BIT(shot->player)) {
        span *= qn_maxf(1.1F * shot->size.y / shot->size.x, 1);
    }
    if (qn_sim_scene(shot->sim) == QN_SCENE_TITLE) {
        float seconds = ((float)state->clock + shot->blend) * TICK_SECONDS;
        centre = moved(centre, qn_v2_from_angle(seconds / 25), 5);
        span = 10;
        height = 15;
    }
    centre = qn_v2_add(centre, qn_shake_offset(art->shakes[shot->player]));
    shot->camera3 = (qn_camera3){.eye = raised(centre, height),
                                 .target = raised(centre, 0),
                                 .up = {0, 1, 0},
                                 .fov_y = 2 * qn_atan2(span / 2, height),
                                 .near_clip = height / 8,
                                 .far_clip = height + 2};
}

static qn_rect cell_of_tile(int32_t tile, float pixels) {
    int32_t row = tile / TILE_COLUMNS;
    return (qn_rect){(float)(tile % TILE_COLUMNS) * pixels, (float)row * pixels, pixels, pixels};
}

static qn_material tile_material(const painter *p, int32_t tile) {
    bool is_ground = tile >= TILE_ROAD_LONE && tile <= TILE_FLOWER_BED;
    bool has_markings = tile >= TILE_ROAD_LONE && tile <= TILE_CAR_PARK;
    qn_material material = {.albedo = p->art->tiles,
                            .cell = cell_of_tile(tile, TILE_PIXELS),
                            .sampling = has_markings ? QN_SAMPLE_TRILINEAR : QN_SAMPLE_BILINEAR,
                            .clamp = has_markings,
                            .surface =
                                tile >= TILE_WATER_TANK ? QN_SURFACE_CUTOUT : QN_SURFACE_OPAQUE,
                            .no_shadow = is_ground};
    if (p->sky.night == 0 || (tile >= TILE_ROAD_LONE && !has_markings)) {
        return material;
    }
    /* Streets glow with the light of the town, which tells them from the dark roofs. */
    const qn_color glow = qn_rgb(has_markings ? 0x523e26 : 0xdcdcdc);
    material.emission = qn_color_mix(qn_rgb(0), glow, p->sky.night);
    if (tile < GLOWING_TILES) {
        material.emission_map = p->art->glow;
        material.emission_cell = cell_of_tile(tile, GLOW_PIXELS);
    } else {
        material.emission_map = p->art->tiles;
    }
    return material;
}

static void mix_materials(painter *p, qn_canvas *canvas) {
    for (int32_t tile = 0; tile < TILE_COUNT; tile++) {
        p->tiles[tile] = tile_material(p, tile);
    }
    p->water = qn_water_material(canvas, (qn_water){.color = qn_rgb(0x276f98),
                                                    .sky = p->sky.ambient.horizon,
                                                    .wave_length = 0.9F,
                                                    .steepness = 1.7F});
    p->lit = (qn_material){.albedo = p->art->sprites,
                           .sampling = QN_SAMPLE_TRILINEAR,
                           .surface = QN_SURFACE_BLENDED,
                           .clamp = true};
    p->unlit = p->lit;
    p->unlit.shading = QN_SHADE_UNLIT;
    p->additive = p->unlit;
    p->additive.surface = QN_SURFACE_ADDITIVE;
}

static int32_t detail_edge(float edge, int32_t margin, float middle, int32_t limit) {
    return qn_floor(qn_clampf(edge + (float)margin, middle - (float)limit, middle + (float)limit));
}

static void show_cells(painter *p, qn_region cells) {
    p->cells = cells;
    p->area = footprint(qn_box_of_region(cells));
}

/* From far off, as in the editor, a small city is drawn whole. In a large one the overview stands
 * in for all but the middle of the picture, and from farther still for all of it. */
static void choose_cells(painter *p, const qn_shot *shot) {
    qn_box reach = qn_scene_reach(p->scene, WATER_LEVEL, MAX_STOREYS * STOREY_HEIGHT);
    qn_vec3 middle = shot->camera3.target;
    int32_t margin = p->sky.sun.shadows ? SHADOW_MARGIN : 1;
    show_cells(p, (qn_region){{detail_edge(reach.min.x, -margin, middle.x, WIDEST_DETAIL),
                               detail_edge(reach.min.y, -margin, middle.y, TALLEST_DETAIL), 0},
                              {detail_edge(reach.max.x, margin, middle.x, WIDEST_DETAIL),
                               detail_edge(reach.max.y, margin, middle.y, TALLEST_DETAIL), 0}});
    if (city_is_shown(p, qn_v3_xy(reach.min)) && city_is_shown(p, qn_v3_xy(reach.max))) {
        return;
    }
    if (shot->editing && p->map->width * p->map->height <= SMALL_CITY) {
        show_cells(p, qn_grid_bounds(qn_sim_grid(shot->sim)));
        return;
    }
    float flat_height = shot->camera3.ortho_height;
    float distance = flat_height > 0 ? flat_height : qn_v3_distance(shot->camera3.eye, middle);
    if (distance > OVERVIEW_DISTANCE) {
        show_cells(p, (qn_region){.max = {-1, -1, 0}});
    }
    qn_material far = {
        .albedo = p->art->overview, .sampling = QN_SAMPLE_NEAREST, .no_shadow = true};
    qn_face ground = {
        {0, 0, 2 * WATER_LEVEL}, {(float)p->map->width, 0, 0}, {0, (float)p->map->height, 0}};
    qn_scene_face(p->scene, &far, &ground);
}

void city_draw(const qn_shot *shot) {
    city_follow_grid(shot->art, qn_sim_grid(shot->sim));
    if (city_viewer(shot)->map_open && !shot->editing) {
        return; /* The map covers it all. */
    }
    painter p = {.sim = shot->sim,
                 .view = city_look(shot->sim),
                 .viewer = city_viewer(shot),
                 .art = shot->art,
                 .sky = city_daylight(shot->sim),
                 .blend = shot->blend};
    p.map = &p.art->map;
    p.seconds = ((float)p.view.state->clock + shot->blend) * TICK_SECONDS;
    qn_environment air = {.ambient = p.sky.ambient, .clear = qn_rgb(0x1d4a68)};
    p.scene =
        qn_scene_begin(shot->canvas, &(qn_scene_desc){.camera = shot->camera3, .environment = air});
    p.sky.sun.range = shot->camera3.eye.z * (shot->editing ? 2 : 1) + 1;
    qn_scene_light(p.scene, &p.sky.sun);
    mix_materials(&p, shot->canvas);
    choose_cells(&p, shot);

    for (int32_t y = p.cells.min.y; y <= p.cells.max.y; y++) {
        for (int32_t x = p.cells.min.x; x <= p.cells.max.x; x++) {
            city_draw_ground(&p, qn_cell_at(x, y, 0));
            city_draw_building(&p, qn_cell_at(x, y, 0));
        }
    }
    city_draw_skids(&p);
    city_draw_people(&p);
    city_draw_cars(&p);
    if (qn_sim_scene(shot->sim) != QN_SCENE_TITLE) {
        city_draw_markers(&p);
    }
    qn_particles_draw_3d(p.art->particles, p.scene);
    if (p.sky.night > 0 && !shot->editing) {
        qn_canvas_bloom(shot->canvas, (qn_bloom){.strength = 0.8F * p.sky.night});
    }
}
