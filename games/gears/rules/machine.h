/* The running machine: its state, and what is worked out from the level to move it. */
#ifndef GEARS_MACHINE_H
#define GEARS_MACHINE_H

#include "cog.h"

enum {
    GEARS_CLASHES = 1 << 0, /* It has no room, and takes no part. */
    GEARS_SEIZED = 1 << 1,  /* Its train has teeth that meet tip to tip. */
    GEARS_BLOCKED = 1 << 2, /* No speeds suit all the meshes, motors and locks of its train. */
    GEARS_STALLED = 1 << 3, /* A motor of its train has been held back for a while. */
    GEARS_JAMMED = GEARS_SEIZED | GEARS_BLOCKED | GEARS_STALLED,
};

enum { GEARS_STALL_TICKS = 40 };

typedef struct {
    qn_motion motion;
    qn_pose before; /* As the tick began. */
    qn_pose anchor; /* On its parent, or of its rail. */
    double ratio;   /* Its turns for one of its train's motor. Zero if there is none. */
    float speed;    /* Measured and smoothed: turns a minute, or a rack's millimetres a second. */
    float drag;     /* Of its bearing. */
    float torque;   /* Of its motor. */
    float load_arm; /* Millimetres that weights on its train can fall, for a radian of its motor. */
    int32_t parent; /* The gear below that it is stacked on or carried by, or -1. */
    int32_t train;  /* The lowest index among the gears that it is joined to. */
    int32_t train_size;
    int32_t meshes;     /* With how many gears. */
    int32_t slow_ticks; /* For which its motor has been held back, up to GEARS_STALL_TICKS. */
    uint32_t flags;
} gears_body;

typedef struct {
    gears_body bodies[GEARS_MAX]; /* In the order of the level's placements. */
    int32_t count;
    /* What edits have done, for the next tick to show and sound. */
    uint32_t due_sounds;
    qn_vec2 ripple_at;
    float ripple_radius;
    int32_t meshes; /* Pairs of gears. */
} gears_state;

/* state.c */
enum { GEARS_STATE_FIELDS = 6 };
extern const qn_field gears_state_fields[GEARS_STATE_FIELDS];
/* False only if a saved game or the editor's inspector has put in values that no play gives. */
bool gears_state_suits_level(const gears_state *state, const qn_sim *sim);

static inline bool gears_clashes(const gears_body *body) {
    return (body->flags & GEARS_CLASHES) != 0;
}

static inline const gears_body *gears_body_at(const qn_sim *sim, int32_t index) {
    const gears_state *state = qn_sim_state(sim);
    return &state->bodies[index];
}

/* The level's gears as cogs in their present poses, and their colliders. Each is rebuilt as soon
 * as its placement has changed. Valid until the next call. */
typedef struct {
    int32_t count;
    qn_cog cogs[GEARS_MAX];
    qn_rigid_shape *shapes[GEARS_MAX];
    qn_placement made_from[GEARS_MAX];
    qn_rigid_scratch *scratch;
    qn_cog_links links; /* Scratch too: a rewind leaves it as it was. */
} gears_parts;

gears_parts *gears_parts_of(const qn_sim *sim);
void *gears_create_parts(const qn_sim *sim, qn_error *err);
void gears_destroy_parts(void *parts);

/* links.c. Fills the parts' `links`, and counts them in the state. */
void gears_find_links(gears_state *state, gears_parts *parts);
/* Does so again, and works out the trains, if play has taken a gear into or out of mesh. */
void gears_follow_links(gears_state *state, gears_parts *parts);

/* Sets each body's train, ratio and torque, and marks the trains that are blocked. */
void gears_work_out_speeds(gears_state *state, const qn_cog *cogs, const qn_cog_links *links);

/* Sets `flag` on all the gears of the train that `gear` is in. */
void gears_mark_train(gears_state *state, int32_t gear, uint32_t flag);

/* The first motor, and the slowest gear that it turns on an axle of its own. Both are -1 unless
 * there are both. */
qn_cog_link gears_input_and_output(const qn_sim *sim);

void gears_start(void *state, qn_sim *sim);
void gears_edited(void *state, qn_sim *sim, const qn_level *before);
void gears_tick(void *state, qn_sim *sim);

/* sounds.c. A knock is a sudden change from one velocity to another. */
void gears_sound_knock(qn_sim *sim, const qn_cog *self, qn_pose was, qn_pose now);
void gears_sound_machine(const gears_state *state, qn_sim *sim, const gears_parts *parts);

#endif
