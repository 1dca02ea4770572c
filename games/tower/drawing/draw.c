/* Loads the art and puts a frame together: sky, blocks, things, particles and mist. */
#include "view.h"

#include <quoin/memory.h>

enum { CHUNK_CELLS = 16, MESHED_AHEAD = 128, LANDING_TICKS = 6 };

static qn_rect prop_cell(int32_t prop) {
    return (qn_rect){(float)(prop * TEXELS), PROP_ROW * TEXELS, TEXELS, TEXELS};
}

void *tower_load(qn_assets *assets, qn_error *err) {
    tower_art *art = QN_NEW(tower_art);
    qn_rng rng = qn_rng_seed(1);
    art->sample_tower = qn_level_empty(&tower_game.tables);
    if (!tower_generate(&art->sample_tower, &rng, err)) {
        tower_unload(art);
        return NULL;
    }
    art->blocks = qn_sheet_cut(qn_assets_texture(assets, "blocks.png"), TEXELS, TEXELS);
    art->hero = qn_sheet_cut(qn_assets_texture(assets, "hero.png"), HERO_TEXELS, HERO_TEXELS);
    art->portals =
        qn_sheet_cut(qn_assets_texture(assets, "portals.png"), PORTAL_TEXELS, PORTAL_TEXELS);
    art->sky = qn_sheet_cut(qn_assets_texture(assets, "sky.png"), SKY_WIDTH, SKY_HEIGHT);
    art->opaque = (qn_material){
        .albedo = art->blocks.texture, .sampling = QN_SAMPLE_NEAREST, .shading = QN_SHADE_VERTEX};
    art->cutout = art->water = art->panes = art->opaque;
    art->cutout.surface = art->water.surface = QN_SURFACE_CUTOUT;
    art->panes.surface = QN_SURFACE_BLENDED;
    art->water.cell = prop_cell(PROP_WATER);
    art->panes.shading = QN_SHADE_UNLIT;
    art->glow = (qn_material){.albedo = art->blocks.texture,
                              .cell = prop_cell(PROP_GLOW),
                              .clamp = true,
                              .surface = QN_SURFACE_ADDITIVE,
                              .shading = QN_SHADE_UNLIT,
                              .no_fog = true};
    const qn_mesher_desc meshing = {.build = tower_build_chunk,
                                    .context = art,
                                    .overhang = {2, 2, 2},
                                    .chunk_size = CHUNK_CELLS};
    art->mesher = qn_mesher_create(&meshing);
    art->map_mesher = qn_mesher_create(&meshing);
    art->particles = qn_particles_create(512);
    return art;
}

void tower_unload(void *art) {
    tower_art *self = art;
    qn_mesher_destroy(self->mesher);
    qn_mesher_destroy(self->map_mesher);
    qn_level_free(&self->sample_tower);
    qn_particles_destroy(self->particles);
    qn_free(self);
}

static qn_emitter_desc emitter_for(const qn_effect *effect) {
    qn_emitter_desc desc = {
        .position = effect->at, .variety = 0.5F, .drag = 3, .shape = QN_PARTICLE_SQUARE};
    if (effect->kind == SHOW_DUST) {
        desc.burst = 7;
        desc.speed = 2.5F;
        desc.level = true;
        desc.velocity.z = 1.2F;
        desc.lifetime = 0.4F;
        desc.sizes[0] = 0.19F;
        return desc;
    }
    bool grand = effect->kind == SHOW_BURST;
    desc.burst = grand ? 140 : 30;
    desc.speed = grand ? 16 : 7;
    desc.gravity.z = -2;
    desc.lifetime = grand ? 2 : 0.9F;
    desc.sizes[0] = 0.25F;
    desc.sizes[1] = 0.06F;
    desc.colors[0] = qn_rgb(0xffffff);
    desc.colors[1] = qn_rgb(0xffe070);
    desc.colors[2] = qn_rgb(grand ? 0x7ff0e0 : 0xffa840);
    return desc;
}

void tower_animate(void *art, const qn_sim *sim) {
    tower_art *self = art;
    if (qn_sim_level_ticks(sim) == 1) {
        /* Meshes all that a turn could bring into view, so that no turn has to wait for it. */
        const qn_cell reach = {MESHED_AHEAD, MESHED_AHEAD, MESHED_AHEAD};
        const tower_state *game = qn_sim_state(sim);
        const qn_grid *grid = qn_sim_grid(sim);
        qn_region near = {qn_cell_sub(game->safe.cell, reach), qn_cell_add(game->safe.cell, reach)};
        qn_mesher_prepare(self->mesher, grid, qn_grid_clip(grid, near));
        qn_particles_clear(self->particles);
    }
    qn_timer_tick(&self->landing);
    int32_t count;
    const qn_effect *effects = qn_sim_effects(sim, &count);
    for (int32_t i = 0; i < count; i++) {
        qn_emitter_desc desc = emitter_for(&effects[i]);
        qn_particles_emit(self->particles, &desc);
        if (effects[i].kind == SHOW_DUST) {
            self->landing = qn_timer_after(LANDING_TICKS);
        }
    }
    qn_particles_update(self->particles, 1.0F / QN_TICKS_PER_SECOND);
}

/* Far blocks take on some of the sky's colour, which is all that shows depth in a flat view. */
static qn_fog haze_of(const qn_shot *shot, qn_vec3 forward) {
    const float at_the_back = 0.3F;
    qn_vec3 middle = qn_v3_scale(qn_cell_corner(tower_shown_level(shot)->grid.size), 0.5F);
    float radius = qn_maxf(qn_maxf(middle.x, middle.y), 8);
    float start = qn_v3_dot(qn_v3_sub(middle, shot->camera3.eye), forward) - radius / 3;
    return (qn_fog){.kind = QN_FOG_LINEAR,
                    .color = tower_sky_color(tower_shown_level(shot), shot->camera3.target.z),
                    .start = start,
                    .end = start + radius * (4.0F / 3) / at_the_back};
}

static qn_environment environment_of(const qn_shot *shot, qn_vec3 forward) {
    const tower_hour *hour = tower_hour_of(tower_shown_level(shot));
    qn_color light = qn_rgb(hour->light);
    qn_color shade = qn_color_mix(light, qn_rgb(0x101050), 0.46F);
    qn_environment environment = {.ambient = {shade, light, shade}, .no_clear = !shot->editing};
    if (shot->editing) {
        environment.sky =
            (qn_gradient){qn_rgb(hour->sky[1]), qn_rgb(hour->sky[3]), qn_rgb(hour->sky[2])};
    } else {
        environment.fog = haze_of(shot, forward);
    }
    return environment;
}

void tower_draw(const qn_shot *shot) {
    const float water_speed = 2.5F;
    tower_art *art = shot->art;
    const tower_hour *hour = tower_hour_of(tower_shown_level(shot));
    qn_vec3 forward = qn_v3_normalize(qn_v3_sub(shot->camera3.target, shot->camera3.eye));
    art->water.offset.y = -fmodf(tower_seconds(shot) * water_speed, 1);
    art->panes.color = qn_color_fade(qn_rgb(0xffffff), hour->lamps);
    art->glow.color = qn_color_fade(qn_rgb(0xffb050), 0.1F + 0.55F * hour->lamps);

    if (!shot->editing) {
        tower_draw_sky(shot);
    }
    qn_scene *scene =
        qn_scene_begin(shot->canvas, &(qn_scene_desc){.camera = shot->camera3,
                                                      .environment = environment_of(shot, forward),
                                                      .hard_edges = true});
    /* The light comes from behind the camera's left shoulder, so a flat view is in full colour and
     * the two sides that a turn shows differ. */
    qn_vec3 shine = {forward.x + 0.35F * forward.y, forward.y - 0.35F * forward.x, 0};
    qn_scene_light(scene, &(qn_light){.kind = QN_LIGHT_SUN,
                                      .direction = shine,
                                      .color = qn_rgb(hour->light),
                                      .intensity = shot->editing ? 0.35F : 0.45F});
    if (tower_shows_map(shot)) {
        qn_mesher_draw(art->map_mesher, scene, &tower_shown_level(shot)->grid);
        return;
    }
    qn_mesher_draw(art->mesher, scene, qn_sim_grid(shot->sim));
    tower_draw_things(shot, scene);
    if (!shot->editing) {
        qn_particles_draw_3d(art->particles, scene);
        tower_draw_mist(shot);
    }
}
