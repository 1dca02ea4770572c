/* A particle set, as its drawing code sees it. */
#ifndef QUOIN_RENDER_PARTICLES_PARTICLES_H
#define QUOIN_RENDER_PARTICLES_PARTICLES_H

#include <quoin/particles.h>
#include <quoin/random.h>

typedef struct {
    qn_vec3 position, velocity;
    float life;   /* From 0 at birth to 1. */
    float ageing; /* Life a second. */
    float scale;  /* Of its size. */
    float angle, spin;
    int32_t emitter; /* Index. */
} qn_particle;

typedef struct {
    qn_emitter_desc desc;
    uint16_t generation;
    bool in_use, stopped;
    int32_t living;        /* Particles. */
    float age;             /* Seconds. */
    float owed;            /* The part of a particle that the rate has earned so far. */
    qn_vec3 last_position; /* Births are spread along the way from here, so a trail has no gaps. */
    float damping;         /* What drag leaves of a velocity in this update. */
} qn_emitter_state;

struct qn_particles {
    qn_particle *items; /* Oldest first. */
    int32_t count, capacity;
    QN_ARRAY(qn_emitter_state) emitters;
    qn_rng rng;
    qn_texture *shapes; /* One cell for each qn_particle_shape, in a row. */
};

qn_texture *qn_particle_shapes_create(void);

#endif
