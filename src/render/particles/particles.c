/* The birth, movement and death of particles. */
#include "render/particles/particles.h"

enum { DEFAULT_CAPACITY = 4096, INDEX_BITS = 16, MAX_EMITTERS = (1 << INDEX_BITS) - 1 };

qn_particles *qn_particles_create(int32_t capacity) {
    qn_particles *particles = QN_NEW(qn_particles);
    particles->capacity = capacity > 0 ? capacity : DEFAULT_CAPACITY;
    particles->items = QN_NEW_ARRAY(qn_particle, particles->capacity);
    particles->rng = qn_rng_seed(1);
    particles->shapes = qn_particle_shapes_create();
    return particles;
}

void qn_particles_destroy(qn_particles *particles) {
    if (particles) {
        qn_texture_destroy(particles->shapes);
        qn_free(particles->emitters.items);
        qn_free(particles->items);
        qn_free(particles);
    }
}

void qn_particles_clear(qn_particles *particles) {
    particles->count = 0;
    for (int32_t i = 0; i < particles->emitters.count; i++) {
        particles->emitters.items[i].in_use = false;
    }
}

void qn_particles_move(qn_particles *particles, qn_vec3 by) {
    for (int32_t i = 0; i < particles->count; i++) {
        particles->items[i].position = qn_v3_add(particles->items[i].position, by);
    }
    for (int32_t i = 0; i < particles->emitters.count; i++) {
        qn_emitter_state *emitter = &particles->emitters.items[i];
        emitter->desc.position = qn_v3_add(emitter->desc.position, by);
        emitter->last_position = qn_v3_add(emitter->last_position, by);
    }
}

/* The emitter's index, or -1. */
static int32_t find(const qn_particles *particles, qn_emitter emitter) {
    int32_t index = (int32_t)(emitter.id & MAX_EMITTERS) - 1;
    if (index < 0 || index >= particles->emitters.count) {
        return -1;
    }
    const qn_emitter_state *state = &particles->emitters.items[index];
    return state->in_use && state->generation == emitter.id >> INDEX_BITS ? index : -1;
}

static qn_vec3 random_within(qn_rng *rng, qn_vec3 extent) {
    qn_vec3 offset;
    offset.x = extent.x * qn_rng_float(rng, -1, 1);
    offset.y = extent.y * qn_rng_float(rng, -1, 1);
    offset.z = extent.z * qn_rng_float(rng, -1, 1);
    return offset;
}

/* Height is uniform on a sphere, so this favours no direction. */
static qn_vec3 random_direction(qn_rng *rng, bool level) {
    float z = level ? 0 : qn_rng_float(rng, -1, 1);
    qn_vec2 across =
        qn_v2_scale(qn_v2_from_angle(qn_rng_float(rng, -QN_PI, QN_PI)), sqrtf(1 - z * z));
    return qn_v3(across.x, across.y, z);
}

static void give_birth(qn_particles *particles, int32_t index, qn_vec3 from, int32_t count) {
    qn_emitter_state *emitter = &particles->emitters.items[index];
    const qn_emitter_desc *desc = &emitter->desc;
    qn_rng *rng = &particles->rng;
    float least = 1 - qn_clampf(desc->variety, 0, 0.99F);
    count = qn_clamp(count, 0, particles->capacity - particles->count);
    for (int32_t i = 0; i < count; i++) {
        qn_particle born = {.emitter = index};
        qn_vec3 source = qn_v3_lerp(from, desc->position, (float)(i + 1) / (float)count);
        born.position = qn_v3_add(source, random_within(rng, desc->extent));
        float speed = desc->speed * qn_rng_float(rng, least, 1);
        born.velocity =
            qn_v3_add(desc->velocity, qn_v3_scale(random_direction(rng, desc->level), speed));
        born.ageing = 1 / ((desc->lifetime > 0 ? desc->lifetime : 1) * qn_rng_float(rng, least, 1));
        born.scale = qn_rng_float(rng, least, 1);
        if (desc->spin != 0) {
            born.angle = qn_rng_float(rng, -QN_PI, QN_PI);
            born.spin = desc->spin * qn_rng_float(rng, -1, 1);
        }
        particles->items[particles->count++] = born;
    }
    emitter->living += count;
}

qn_emitter qn_particles_emit(qn_particles *particles, const qn_emitter_desc *desc) {
    const qn_emitter_desc copy = *desc; /* It may point into the array that grows below. */
    int32_t index = 0;
    while (index < particles->emitters.count && particles->emitters.items[index].in_use) {
        index++;
    }
    if (index == MAX_EMITTERS) {
        return (qn_emitter){0};
    }
    if (index == particles->emitters.count) {
        *QN_PUSH(particles->emitters) = (qn_emitter_state){0};
    }
    qn_emitter_state *state = &particles->emitters.items[index];
    uint16_t generation = (uint16_t)(state->generation + 1);
    *state = (qn_emitter_state){
        .desc = copy, .generation = generation, .in_use = true, .last_position = copy.position};
    give_birth(particles, index, copy.position, copy.burst);
    return (qn_emitter){(uint32_t)generation << INDEX_BITS | (uint32_t)(index + 1)};
}

qn_emitter_desc *qn_emitter_get(qn_particles *particles, qn_emitter emitter) {
    int32_t index = find(particles, emitter);
    return index >= 0 ? &particles->emitters.items[index].desc : NULL;
}

void qn_emitter_burst(qn_particles *particles, qn_emitter emitter, int32_t count) {
    int32_t index = find(particles, emitter);
    if (index >= 0) {
        give_birth(particles, index, particles->emitters.items[index].desc.position, count);
    }
}

void qn_emitter_stop(qn_particles *particles, qn_emitter emitter) {
    int32_t index = find(particles, emitter);
    if (index >= 0) {
        particles->emitters.items[index].stopped = true;
    }
}

/* Moving by the mean of the old and new velocities makes a fall exact at any step. */
static void move_particles(qn_particles *particles, float seconds) {
    int32_t kept = 0;
    for (int32_t i = 0; i < particles->count; i++) {
        qn_particle particle = particles->items[i];
        qn_emitter_state *emitter = &particles->emitters.items[particle.emitter];
        particle.life += particle.ageing * seconds;
        if (!(particle.life < 1)) {
            emitter->living--;
            continue;
        }
        qn_vec3 velocity = qn_v3_add(qn_v3_scale(particle.velocity, emitter->damping),
                                     qn_v3_scale(emitter->desc.gravity, seconds));
        particle.position = qn_v3_add(
            particle.position, qn_v3_scale(qn_v3_add(particle.velocity, velocity), seconds / 2));
        particle.velocity = velocity;
        particle.angle += particle.spin * seconds;
        particles->items[kept++] = particle;
    }
    particles->count = kept;
}

static void run_emitter(qn_particles *particles, int32_t index, float seconds) {
    qn_emitter_state *emitter = &particles->emitters.items[index];
    const qn_emitter_desc *desc = &emitter->desc;
    float time_left = desc->duration > 0 ? desc->duration - emitter->age : INFINITY;
    bool flows = !emitter->stopped && desc->rate > 0 && time_left > 0;
    if (flows) {
        emitter->owed = qn_minf(emitter->owed + desc->rate * qn_minf(seconds, time_left),
                                (float)particles->capacity);
        int32_t due = qn_floor(emitter->owed + 1e-3F); /* Rounding must not cost the last one. */
        emitter->owed -= (float)due;
        give_birth(particles, index, emitter->last_position, due);
    }
    emitter->age += seconds;
    emitter->last_position = desc->position;
    emitter->in_use = flows || emitter->living > 0 || (desc->lasting && !emitter->stopped);
}

void qn_particles_update(qn_particles *particles, float seconds) {
    if (!(seconds > 0)) {
        return;
    }
    for (int32_t i = 0; i < particles->emitters.count; i++) {
        qn_emitter_state *emitter = &particles->emitters.items[i];
        emitter->damping = emitter->in_use ? qn_exp(-emitter->desc.drag * seconds) : 1;
    }
    move_particles(particles, seconds);
    for (int32_t i = 0; i < particles->emitters.count; i++) {
        if (particles->emitters.items[i].in_use) {
            run_emitter(particles, i, seconds);
        }
    }
}
