/* What particles look like, and drawing them as sprites or as faces. */
#include "geometry/tint.h"
#include "render/particles/particles.h"

#include <quoin/sprite.h>

enum { SHAPE_PIXELS = 64, SHAPE_COUNT = QN_PARTICLE_RING + 1 };

/* `radius` is 1 at the edge of the cell. */
static float shape_coverage(qn_particle_shape shape, float radius) {
    const float ring_middle = 0.88F;
    float inside = qn_maxf(1 - radius * radius, 0);
    switch (shape) {
    case QN_PARTICLE_GLOW:
        return inside * inside * inside;
    case QN_PARTICLE_DISC:
        return (1 - radius) * SHAPE_PIXELS / 2;
    case QN_PARTICLE_RING:
        return 1.5F * (1 - fabsf(radius - ring_middle) / (1 - ring_middle));
    default:
        return 1;
    }
}

qn_texture *qn_particle_shapes_create(void) {
    qn_image image = {SHAPE_COUNT * SHAPE_PIXELS, SHAPE_PIXELS,
                      QN_NEW_ARRAY(qn_color, SHAPE_COUNT * SHAPE_PIXELS * SHAPE_PIXELS)};
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            qn_vec2 offset = {(float)(2 * (x % SHAPE_PIXELS) + 1 - SHAPE_PIXELS),
                              (float)(2 * y + 1 - SHAPE_PIXELS)};
            float coverage = shape_coverage((qn_particle_shape)(x / SHAPE_PIXELS),
                                            qn_v2_length(offset) / SHAPE_PIXELS);
            image.pixels[y * image.width + x] =
                (qn_color){255, 255, 255, (uint8_t)(255 * qn_clampf(coverage, 0, 1))};
        }
    }
    qn_texture *texture = qn_texture_create(&image, QN_FILTER_LINEAR);
    qn_image_free(&image);
    return texture;
}

/* What all of an emitter's particles share. */
typedef struct {
    const qn_emitter_desc *desc;
    const qn_texture *texture;
    qn_rect cell;
    float tallness; /* The cell's height over its width. */
    int32_t size_count, color_count;
} look;

static look look_of(const qn_particles *particles, const qn_particle *particle) {
    const qn_emitter_desc *desc = &particles->emitters.items[particle->emitter].desc;
    look result = {.desc = desc, .texture = desc->texture, .cell = desc->cell};
    if (!desc->texture) {
        result.texture = particles->shapes;
        result.cell = (qn_rect){(float)(desc->shape * SHAPE_PIXELS), 0, SHAPE_PIXELS, SHAPE_PIXELS};
    } else if (!(desc->cell.w >= 1 && desc->cell.h >= 1)) {
        result.cell = (qn_rect){0, 0, (float)qn_texture_width(desc->texture),
                                (float)qn_texture_height(desc->texture)};
    }
    result.tallness = result.cell.h / result.cell.w;
    for (int32_t i = 0; i < QN_LIFE_STOPS; i++) {
        result.size_count = desc->sizes[i] != 0 ? i + 1 : result.size_count;
        result.color_count = qn_color_is_zero(desc->colors[i]) ? result.color_count : i + 1;
    }
    return result;
}

/* The stop, of `count`, that a particle has last passed. `blend` is its way to the next. */
static int32_t stop_at(const qn_particle *particle, int32_t count, float *blend) {
    float along = particle->life * (float)(count - 1);
    int32_t stop = qn_min((int32_t)along, count - 2);
    *blend = along - (float)stop;
    return stop;
}

static qn_vec2 size_of(const look *shared, const qn_particle *particle) {
    const float *sizes = shared->desc->sizes;
    float size = shared->size_count == 1 ? sizes[0] : 1;
    if (shared->size_count > 1) {
        float blend;
        int32_t stop = stop_at(particle, shared->size_count, &blend);
        size = qn_lerp(sizes[stop], sizes[stop + 1], blend);
    }
    return qn_v2_scale(qn_v2(1, shared->tallness), size * particle->scale);
}

static qn_color color_of(const look *shared, const qn_particle *particle) {
    const qn_color *colors = shared->desc->colors;
    if (shared->color_count <= 1) {
        return qn_color_fade(qn_color_or_white(colors[0]), 1 - particle->life);
    }
    float blend;
    int32_t stop = stop_at(particle, shared->color_count, &blend);
    return qn_color_mix(colors[stop], colors[stop + 1], blend);
}

/* Brings `shared` up to date for particle `index`; true if it changed. */
static bool follow_emitter(look *shared, const qn_particles *particles, int32_t index) {
    bool changed =
        index == 0 || particles->items[index].emitter != particles->items[index - 1].emitter;
    if (changed) {
        *shared = look_of(particles, &particles->items[index]);
    }
    return changed;
}

void qn_particles_draw_2d(const qn_particles *particles, qn_canvas *canvas) {
    look shared = {0};
    for (int32_t i = 0; i < particles->count; i++) {
        const qn_particle *particle = &particles->items[i];
        follow_emitter(&shared, particles, i);
        qn_rect cell = shared.cell;
        qn_vec2 size = size_of(&shared, particle);
        qn_sprite_style style = {.origin = {cell.w / 2, cell.h / 2},
                                 .scale = {size.x / cell.w, size.y / cell.h},
                                 .rotation = particle->angle,
                                 .tint = color_of(&shared, particle),
                                 .blend = shared.desc->additive ? QN_BLEND_ADD : QN_BLEND_ALPHA};
        if (size.x > 0 && style.tint.a > 0) {
            qn_sprite sprite = {(qn_texture *)shared.texture, (int32_t)cell.x, (int32_t)cell.y,
                                (int32_t)cell.w, (int32_t)cell.h};
            qn_draw_sprite(canvas, sprite, qn_v3_xy(particle->position), &style);
        }
    }
}

static void draw_facing(qn_scene *scene, const qn_material *material, const qn_billboard *board,
                        qn_vec3 facing) {
    qn_vec3 normal = qn_v3_normalize(facing);
    qn_vec3 right = qn_v3_normalize(
        qn_v3_cross(fabsf(normal.z) < 0.99F ? qn_v3(0, 0, 1) : qn_v3(0, 1, 0), normal));
    qn_vec2 turn = qn_v2_from_angle(board->rotation);
    right = qn_v3_add(qn_v3_scale(right, turn.x), qn_v3_scale(qn_v3_cross(normal, right), turn.y));
    qn_face face = {.right = qn_v3_scale(right, board->size.x),
                    .up = qn_v3_scale(qn_v3_cross(normal, right), board->size.y),
                    .color = board->color};
    face.corner = qn_v3_sub(board->position, qn_v3_scale(qn_v3_add(face.right, face.up), 0.5F));
    qn_scene_face(scene, material, &face);
}

void qn_particles_draw_3d(const qn_particles *particles, qn_scene *scene) {
    look shared = {0};
    qn_material material = {.clamp = true, .two_sided = true};
    for (int32_t i = 0; i < particles->count; i++) {
        const qn_particle *particle = &particles->items[i];
        if (follow_emitter(&shared, particles, i)) {
            material.albedo = shared.texture;
            material.cell = shared.cell;
            material.surface = shared.desc->additive ? QN_SURFACE_ADDITIVE : QN_SURFACE_BLENDED;
            material.shading = shared.desc->lit ? QN_SHADE_VERTEX : QN_SHADE_UNLIT;
        }
        qn_billboard board = {particle->position, size_of(&shared, particle), particle->angle,
                              color_of(&shared, particle)};
        if (board.size.x <= 0 || board.color.a == 0) {
            continue;
        }
        if (qn_v3_dot(shared.desc->facing, shared.desc->facing) > 0) {
            draw_facing(scene, &material, &board, shared.desc->facing);
        } else {
            qn_scene_billboard(scene, &material, &board);
        }
    }
}
