/* Finds the pieces of bodies that may touch, in place of Chipmunk's own spatial index. That one
 * reports them in an order that depends on all that its space has ever held, and the order changes
 * the result; this one's depends on the bodies alone. */
#ifndef QUOIN_PHYSICS_CONTACTS_H
#define QUOIN_PHYSICS_CONTACTS_H

#include <quoin/rigid.h>

#include <chipmunk/chipmunk.h>

/* A shape on a body. Several may share one body, and do not meet each other. */
typedef struct {
    const qn_rigid_shape *shape;
    cpBody *body;
    qn_pose offset; /* From the body. */
    int32_t layer;
    float friction;
    bool meets_walls;
} qn_collider;

typedef struct qn_contacts qn_contacts;

/* Takes over the search for contacts in `space`, which must outlive it and hold no shapes. */
qn_contacts *qn_contacts_create(cpSpace *space);
void qn_contacts_destroy(qn_contacts *contacts);

void qn_contacts_add(qn_contacts *contacts, qn_collider given);
void qn_contacts_set_walls(qn_contacts *contacts, qn_rect room, float friction);
/* Drops the colliders, and all that the space remembers of their contacts. Their bodies must have
 * left the space, but still exist. */
void qn_contacts_clear(qn_contacts *contacts);

#endif
