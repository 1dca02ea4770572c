/* What particles look like, and drawing them as sprites or as faces. */
#include "core/arena.h"
#include "geometry/tint.h"
#include "render/particles/particles.h"
#include "render/scene/cards.h"

#include <quoin/jobs.h>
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

static look look_of(const qn_particles *particles, int32_t emitter) {
    const qn_emitter_desc *desc = &particles->emitters.items[emitter].desc;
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

static inline qn_vec2 size_of(const look *shared, const qn_particle *particle) {
    const float *sizes = shared->desc->sizes;
    float size = shared->size_count == 1 ? sizes[0] : 1;
    if (shared->size_count > 1) {
        float blend;
        int32_t stop = stop_at(particle, shared->size_count, &blend);
        size = qn_lerp(sizes[stop], sizes[stop + 1], blend);
    }
    return qn_v2_scale(qn_v2(1, shared->tallness), size * particle->scale);
}

static inline qn_color color_of(const look *shared, const qn_particle *particle) {
    const qn_color *colors = shared->desc->colors;
    if (shared->color_count <= 1) {
        return qn_color_fade(qn_color_or_white(colors[0]), 1 - particle->life);
    }
    float blend;
    int32_t stop = stop_at(particle, shared->color_count, &blend);
    return qn_color_mix(colors[stop], colors[stop + 1], blend);
}

void qn_particles_draw_2d(const qn_particles *particles, qn_canvas *canvas) {
    look shared = {0};
    for (int32_t i = 0; i < particles->count; i++) {
        const qn_particle *particle = &particles->items[i];
        if (i == 0 || particle->emitter != particle[-1].emitter) {
            shared = look_of(particles, particle->emitter);
        }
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

/* How an emitter's particles go into a scene. */
typedef struct {
    look shared;
    qn_material material;
    int32_t card_surface; /* Or QN_CARD_UNSEEN, if they must be faces. */
} look_3d;

static bool has_facing(const qn_emitter_desc *desc) {
    return qn_v3_dot(desc->facing, desc->facing) > 0;
}

/* One for each emitter that has particles. They last for the frame. */
static const look_3d *looks_in(qn_scene *scene, const qn_particles *particles) {
    look_3d *looks =
        qn_arena_alloc(&scene->scratch, (size_t)particles->emitters.count * sizeof *looks);
    for (int32_t i = 0; i < particles->emitters.count; i++) {
        if (!particles->emitters.items[i].in_use || particles->emitters.items[i].living == 0) {
            continue;
        }
        const look shared = look_of(particles, i);
        const qn_emitter_desc *desc = shared.desc;
        looks[i] = (look_3d){shared,
                             {.albedo = shared.texture,
                              .cell = shared.cell,
                              .surface = desc->additive ? QN_SURFACE_ADDITIVE : QN_SURFACE_BLENDED,
                              .shading = desc->lit ? QN_SHADE_VERTEX : QN_SHADE_UNLIT,
                              .clamp = true,
                              .two_sided = true}};
        looks[i].card_surface =
            has_facing(desc) ? QN_CARD_UNSEEN : qn_scene_card_surface(scene, &looks[i].material);
    }
    return looks;
}

/* Returns whether there is anything to see. */
static inline bool board_of(const look *shared, const qn_particle *particle, qn_billboard *board) {
    *board = (qn_billboard){particle->position, size_of(shared, particle), particle->angle,
                            color_of(shared, particle)};
    return board->size.x > 0 && board->color.a > 0;
}

enum { JOB_PARTICLES = 1024 };

typedef struct {
    const qn_scene *scene;
    const qn_particles *particles;
    const look_3d *looks;
    qn_card *cards;  /* One for each particle. */
    bool *are_faces; /* Likewise. */
} card_job;

static void make_cards(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const card_job job = *(const card_job *)context;
    const int32_t end = qn_min((index + 1) * JOB_PARTICLES, job.particles->count);
    for (int32_t i = index * JOB_PARTICLES; i < end; i++) {
        const qn_particle *particle = &job.particles->items[i];
        const look_3d *own = &job.looks[particle->emitter];
        qn_billboard board;
        job.cards[i].surface = QN_CARD_UNSEEN;
        job.are_faces[i] =
            own->card_surface == QN_CARD_UNSEEN ||
            (board_of(&own->shared, particle, &board) &&
             !qn_scene_make_card(job.scene, own->card_surface, &board, &job.cards[i]));
    }
}

void qn_particles_draw_3d(const qn_particles *particles, qn_scene *scene) {
    if (particles->count == 0) {
        return;
    }
    card_job job = {scene, particles, looks_in(scene, particles)};
    job.cards = qn_scene_push_cards(scene, particles->count);
    job.are_faces = qn_arena_alloc(&scene->scratch, (size_t)particles->count * sizeof(bool));
    qn_jobs_run(make_cards, &job, (particles->count + JOB_PARTICLES - 1) / JOB_PARTICLES);
    for (int32_t i = 0; i < particles->count; i++) {
        if (!job.are_faces[i]) {
            continue;
        }
        const look_3d *own = &job.looks[particles->items[i].emitter];
        qn_billboard board;
        if (!board_of(&own->shared, &particles->items[i], &board)) {
            continue;
        }
        if (has_facing(own->shared.desc)) {
            draw_facing(scene, &own->material, &board, own->shared.desc->facing);
        } else {
            qn_scene_billboard(scene, &own->material, &board);
        }
    }
}
