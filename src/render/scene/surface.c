/* Turns materials into a scene's surfaces, keeping one of each. */
#include "render/map.h"
#include "render/scene/scene.h"
#include "render/shader/shader.h"

#include <quoin/random.h>

#include <string.h>

enum { FIRST_TABLE_SIZE = 64 };

static void resolve_relief(qn_surface *surface, const qn_material *material) {
    surface->normal_map = material->normal_map
                              ? qn_map_of(material->normal_map, material->cell, QN_MAP_DATA)
                              : qn_map_of(material->height_map, material->cell, QN_MAP_HEIGHT);
    surface->metal_map = qn_map_of(material->metal_map, material->cell, QN_MAP_DATA);
    surface->normal_strength = material->normal_strength != 0 ? material->normal_strength : 1;
}

static void resolve_maps(qn_surface *surface, const qn_material *material, qn_view_mode mode) {
    /* Without its picture a sprite would be a box, so the flat view keeps those with alpha. */
    if (mode == QN_VIEW_TEXTURED || material->surface != QN_SURFACE_OPAQUE) {
        surface->albedo = qn_map_of(material->albedo, material->cell, QN_MAP_COLOR);
    }
    if (mode == QN_VIEW_TEXTURED) {
        qn_rect cell = material->emission_cell.w > 0 ? material->emission_cell : material->cell;
        surface->emission_map = qn_map_of(material->emission_map, cell, QN_MAP_DATA);
    }
    if (mode == QN_VIEW_TEXTURED && material->shading == QN_SHADE_PIXEL) {
        resolve_relief(surface, material);
    }
    surface->tiling.x = material->tiling.x != 0 ? material->tiling.x : 1;
    surface->tiling.y = material->tiling.y != 0 ? material->tiling.y : 1;
    surface->offset = material->offset;
    if (!material->clamp &&
        !material->layouts) { /* Whole repeats change nothing and would cost precision. */
        surface->offset.x -= floorf(surface->offset.x);
        surface->offset.y -= floorf(surface->offset.y);
    }
    surface->sampling = material->sampling;
    surface->clamp = material->clamp;
    surface->layouts = material->layouts;
}

static uint32_t features_of(const qn_surface *surface, bool fogged) {
    bool shines = surface->metallic > 0 || surface->smoothness > 0 || surface->metal_map;
    return (surface->albedo ? QN_USES_ALBEDO_MAP : 0U) |
           (surface->normal_map ? QN_USES_NORMAL_MAP : 0U) |
           (surface->metal_map ? QN_USES_METAL_MAP : 0U) | (shines ? QN_USES_SPECULAR : 0U) |
           (qn_v3_length(surface->emission) > 0 ? QN_USES_EMISSION : 0U) |
           (surface->emission_map ? QN_USES_EMISSION_MAP : 0U) | (fogged ? QN_USES_FOG : 0U);
}

static void add_shader(qn_surface *surface, const qn_shader_use *use) {
    const uint32_t written = use->code->pixels.rows_written;
    surface->shader = use;
    surface->uses |= QN_USES_SHADER | (written >> QN_ROW_EMISSION & 7 ? QN_USES_EMISSION : 0U);
    if (surface->shading != QN_SHADE_UNLIT) {
        surface->shading = QN_SHADE_PIXEL;
        surface->uses |= written >> QN_ROW_FINISH ? QN_USES_SPECULAR : 0U;
    }
    if (use->code->discards && surface->kind == QN_SURFACE_OPAQUE) {
        surface->kind = QN_SURFACE_CUTOUT;
    }
}

/* Sets every byte, so that surfaces hash and compare as bytes. */
static void resolve(qn_surface *surface, const qn_scene *scene, const qn_material *material) {
    memset(surface, 0, sizeof *surface);
    resolve_maps(surface, material, scene->mode);
    qn_color color = qn_color_or_white(material->color);
    surface->color[0] = (float)color.r / 255;
    surface->color[1] = (float)color.g / 255;
    surface->color[2] = (float)color.b / 255;
    surface->color[3] = (float)color.a / 255;
    if (surface->emission_map || !material->emission_map) {
        surface->emission = qn_color_to_v3(
            surface->emission_map ? qn_color_or_white(material->emission) : material->emission);
    }
    if (!(qn_v3_length(surface->emission) > 0)) {
        surface->emission_map = NULL;
    }
    if (material->shading == QN_SHADE_PIXEL) {
        surface->metallic = qn_clampf(material->metallic, 0, 1);
        surface->smoothness = qn_clampf(material->smoothness, 0, 1);
        surface->reverse_back = material->two_sided && material->reverse_back;
    }
    surface->kind = material->surface;
    surface->shading = material->shading;
    surface->depth = material->depth;
    surface->two_sided = material->two_sided;
    qn_mood_change_surface(&scene->mood, surface);
    surface->uses = features_of(surface, scene->view.fog.kind != QN_FOG_NONE && !material->no_fog);
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* The table's entry for `surface`, or the free one where it belongs. */
static int32_t *table_entry(qn_scene *scene, const qn_surface *surface) {
    uint64_t mask = (uint64_t)scene->surface_table.count - 1;
    for (uint64_t at = qn_hash_bytes(surface, sizeof *surface, 0);; at++) {
        int32_t *entry = &scene->surface_table.items[at & mask];
        if (*entry == 0 ||
            same_bytes(&scene->surfaces.items[*entry - 1], surface, sizeof *surface)) {
            return entry;
        }
    }
}

static void grow_table(qn_scene *scene) {
    int32_t size = qn_max(2 * scene->surface_table.count, FIRST_TABLE_SIZE);
    QN_RESERVE(scene->surface_table, size);
    scene->surface_table.count = size;
    memset(scene->surface_table.items, 0, (size_t)size * sizeof(int32_t));
    for (int32_t i = 0; i < scene->surfaces.count; i++) {
        *table_entry(scene, &scene->surfaces.items[i]) = i + 1;
    }
}

/* From the fields in which materials most often differ. */
static size_t known_place(const qn_material *material) {
    uint64_t cell;
    uint32_t color;
    memcpy(&cell, &material->cell, sizeof cell);
    memcpy(&color, &material->color, sizeof color);
    const uint64_t mixed = (uintptr_t)material->albedo + cell + color + material->surface;
    return (size_t)(((mixed ^ mixed >> 29) * UINT64_C(0x9e3779b97f4a7c15)) >> 59) %
           QN_KNOWN_MATERIALS;
}

static int32_t add_surface(qn_scene *scene, const qn_material *material) {
    if (2 * scene->surfaces.count >= scene->surface_table.count) {
        grow_table(scene);
    }
    qn_surface surface;
    resolve(&surface, scene, material);
    const qn_shader_use *use = material->shader ? qn_scene_take_shader(scene, material) : NULL;
    if (use && use->code->pixels.exists) {
        add_shader(&surface, use);
    }
    if (scene->view.mirrored && surface.uses & QN_USES_SPECULAR &&
        (surface.metallic > 0 || surface.metal_map || surface.shader)) {
        surface.uses |= QN_USES_MIRRORED;
    }
    int32_t *entry = table_entry(scene, &surface);
    if (*entry == 0) {
        memcpy(QN_PUSH(scene->surfaces), &surface, sizeof surface);
        *entry = scene->surfaces.count;
    }
    return *entry - 1;
}

int32_t qn_scene_surface(qn_scene *scene, const qn_material *material) {
    const size_t place = known_place(material);
    if (scene->known_surfaces[place] == 0 || material->shader ||
        !same_bytes(material, &scene->known_materials[place], sizeof *material)) {
        scene->known_surfaces[place] = add_surface(scene, material) + 1;
        memcpy(&scene->known_materials[place], material, sizeof *material);
    }
    return scene->known_surfaces[place] - 1;
}
