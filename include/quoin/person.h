/* quoin/person.h: someone who walks, seen in the first or the third person.
 *
 * The person is an upright capsule that slides along the solid cells of a 3D grid, and passes
 * through none at any speed. It walks up and down steps, and slopes of up to 45 degrees.
 * Lengths are in cells, times in seconds and angles in radians. */
#ifndef QUOIN_PERSON_H
#define QUOIN_PERSON_H

#include <quoin/camera.h>
#include <quoin/grid.h>
#include <quoin/tables.h>
#include <quoin/timing.h>

QN_BEGIN_DECLS

/* Cells flagged QN_CELL_SOLID block, and those flagged QN_CELL_PLATFORM bear whoever comes down
 * onto them, each with its `shape`. Their `friction` is the grip on top of them. */
typedef struct {
    const qn_grid *grid;
    const qn_cell_kind *kinds;
} qn_terrain;

/* Fields left at zero take the default. */
typedef struct {
    float radius;       /* Default 0.28; at most 0.5. */
    float height;       /* Default 1.8. The eye is at the centre of the capsule's top. */
    float walk_speed;   /* Default 2.4. */
    float sprint_speed; /* Default 4.6. */
    float acceleration; /* On ordinary ground. Default 30. */
    float air_grip;     /* The friction that stands for the air. Default 0.15. */
    float jump_height;  /* Default 0.6. */
    float gravity;      /* Default 18. */
    float step_length;  /* Between footsteps at a walk; a sprint stretches it. Default 1.15. */
    float kick_seconds; /* For the view to widen in a sprint. Default 0.35. */
    float step_height;  /* The most that is walked up or down without a jump. Default 0.5. */
    float climb_speed;  /* Up and down QN_CELL_CLIMB cells. Default it does not climb. */
} qn_person_desc;

/* What the camera follows. */
typedef struct {
    qn_vec3 feet;
    float yaw;    /* Counter-clockwise from +x. */
    float pitch;  /* Upward. */
    float stride; /* Steps taken, from 0 up to 2: a foot falls on each whole number. */
    float pace;   /* From 0, at rest or in the air, to 1 at a walk or faster. */
    float kick;   /* From 0 to 1 as a sprint gathers. */
    float dip;    /* From 1 to 0 as the knees recover from a landing. */
} qn_person_pose;

/* Safe to keep in game state. */
typedef struct {
    qn_person_pose now, before;
    qn_vec3 velocity;
    int32_t is_grounded;
    int32_t ground_kind; /* The kind of cell last stood on. */
} qn_person;

/* It cannot know how many kinds of cell there are: see to `ground_kind` in `check`. */
extern const qn_struct qn_person_struct;

/* What the player asks for in one tick. */
typedef struct {
    qn_vec2 move; /* To the right and forward. Longer than 1 counts as 1. */
    qn_vec2 turn; /* To the right and down. */
    bool sprint, jump;
    bool climb; /* On a ladder this goes up, as walking against a wall does. Else it goes down. */
} qn_person_intent;

/* The usual controls. A game's table of actions starts with QN_PERSON_ACTIONS, and its own follow,
 * numbered from QN_PERSON_ACTION_COUNT. */
enum {
    QN_PERSON_LEFT,
    QN_PERSON_RIGHT,
    QN_PERSON_FORWARD,
    QN_PERSON_BACK,
    QN_PERSON_JUMP,
    QN_PERSON_TURN_LEFT,
    QN_PERSON_TURN_RIGHT,
    QN_PERSON_ACTION_COUNT
};

/* clang-format off */
#define QN_PERSON_ACTIONS                    \
    {"left", "Left", "A, Pad Left"},         \
    {"right", "Right", "D, Pad Right"},      \
    {"forward", "Forward", "W, Up, Pad Up"}, \
    {"back", "Back", "S, Down, Pad Down"},   \
    {"jump", "Jump", "Space, Pad A"},        \
    {"turn_left", "Turn left", "Left"},      \
    {"turn_right", "Turn right", "Right"}
/* clang-format on */

struct qn_sim;

/* What those ask for in this tick, with the stick and the mouse if the game `uses` them. */
qn_person_intent qn_person_controls(const struct qn_sim *sim);

enum {
    QN_PERSON_STEPPED = 1 << 0,
    QN_PERSON_JUMPED = 1 << 1,
    QN_PERSON_LANDED = 1 << 2,
    QN_PERSON_SPRINTING = 1 << 3, /* On the ground, and really faster than a walk. */
    QN_PERSON_CLIMBING = 1 << 4,  /* Off the ground, and held by a ladder. */
};

/* At rest and looking level. It finds the ground in its first tick. */
qn_person qn_person_standing(qn_vec3 feet, float yaw);
/* Moves the person by one tick, and returns what happened as QN_PERSON_ bits. A cell that has been
 * filled around the person does not hold them: they can walk out of it. */
uint32_t qn_person_tick(qn_person *person, const qn_person_desc *desc, qn_terrain terrain,
                        qn_person_intent intent);

/* What makes the person walk or climb straight toward `place`, wherever they look. */
qn_person_intent qn_person_toward(const qn_person *person, qn_vec3 place);
/* For a body that is seen from outside, once a tick: the angle `facing`, turned some of the way
 * toward where the person is going. */
float qn_person_face(const qn_person *person, float facing);

qn_vec3 qn_person_eye(const qn_person_pose *pose, const qn_person_desc *desc);
/* Unit vectors: where the person looks, and to their right. */
qn_vec3 qn_person_gaze(const qn_person_pose *pose);
qn_vec3 qn_person_right(const qn_person_pose *pose);
/* The pose `blend` of the way through the last tick. */
qn_person_pose qn_person_shown(const qn_person *person, float blend);

/* How the person's view moves. An effect that is left at zero is off. */
typedef struct {
    float fov_y; /* Default 70 degrees. */
    float kick;  /* Added to it at a full sprint. */
    qn_easing kick_curve;
    float bob_height, bob_sway; /* Each at most a quarter of the radius. */
    qn_easing bob_curve;        /* From a footfall up to the top of the step. */
    float distance;             /* Above zero, the camera follows from this far behind. */
    float focus;                /* How far ahead the `mist` setting hides its share. Default 10. */
} qn_person_view;

/* A third-person camera. It circles the head as the person looks about, keeps it in the middle of
 * the picture, and comes closer where cells are in the way. Of `view` it takes all but the bob. */
qn_camera3 qn_person_orbit(const qn_person_pose *pose, const qn_person_desc *desc,
                           const qn_person_view *view, qn_terrain terrain);

/* A camera that is never inside a solid cell, and whose near plane cuts none in a picture up to
 * six times as wide as it is high. */
qn_camera3 qn_person_camera(const qn_person_pose *pose, const qn_person_desc *desc,
                            const qn_person_view *view, qn_terrain terrain);

QN_END_DECLS
#endif
