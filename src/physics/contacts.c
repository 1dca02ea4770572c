/* This is the only file that looks inside Chipmunk's structs: to give a space its index, and to
 * lend a polygon its corners without allocating. */
#include "physics/contacts.h"

#include "physics/shape.h"

#include <chipmunk/chipmunk_structs.h>

_Static_assert(CP_VERSION_MAJOR == 7 && CP_VERSION_MINOR == 0, "the structs are those of 7.0");

enum { WALL_COUNT = 4 };

typedef struct {
    qn_collider given;
    int32_t first_piece; /* Pieces are numbered through all the colliders. */
    cpTransform to_world;
} collider;

typedef QN_ARRAY(struct cpSplittingPlane) corner_list;

struct qn_contacts {
    cpSpatialIndex index; /* First, so that the space's pointer to it is one to this. */
    cpSpace *space;
    cpSpatialIndex *spaces_own_index;
    cpSpatialIndexQueryFunc collide; /* Chipmunk's test of two shapes, during a search. */
    QN_ARRAY(collider) colliders;
    qn_rect room;
    cpPolyShape walls[WALL_COUNT];

    /* Chipmunk knows a contact from one substep to the next by the addresses of its two shapes. So
     * a piece that comes near another borrows a polygon, and keeps it until all is cleared. */
    QN_ARRAY(cpPolyShape *) polygons;
    int32_t polygons_lent;
    QN_ARRAY(cpPolyShape *) polygon_of_piece; /* NULL between steps. */
    int32_t piece_count;
    corner_list corners[2]; /* Of the two polygons that are being tested. */
};

static cpVect vector(qn_vec2 v) {
    return cpv(v.x, v.y);
}

static cpPolyShape *polygon_for(qn_contacts *contacts, const collider *owner, int32_t piece) {
    enum { BATCH = 64 };
    const int32_t number = owner->first_piece + piece;
    if (contacts->polygon_of_piece.items[number]) {
        return contacts->polygon_of_piece.items[number];
    }
    if (contacts->polygons_lent == contacts->polygons.count) {
        for (int32_t more = BATCH + contacts->polygons.count; more > 0; more--) {
            *QN_PUSH(contacts->polygons) = cpBoxShapeInit(QN_NEW(cpPolyShape), NULL, 1, 1, 0);
        }
    }
    cpPolyShape *polygon = contacts->polygons.items[contacts->polygons_lent++];
    polygon->shape.body = owner->given.body;
    polygon->shape.u = owner->given.friction;
    polygon->shape.hashid = (cpHashValue)number;
    contacts->polygon_of_piece.items[number] = polygon;
    return polygon;
}

/* A piece as a shape in the world, until `corners` is used again. */
static cpShape *place_piece(qn_contacts *contacts, const collider *owner, int32_t piece,
                            corner_list *corners) {
    const qn_rigid_shape *shape = owner->given.shape;
    const qn_loop loop = qn_outline_loop(&shape->pieces, piece);
    const qn_vec2 *normals = shape->normals + (loop.points - shape->pieces.points.items);
    cpBB box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    QN_RESERVE(*corners, loop.count);
    for (int32_t i = 0; i < loop.count; i++) {
        corners->items[i].v0 = cpTransformPoint(owner->to_world, vector(loop.points[i]));
        corners->items[i].n = cpTransformVect(owner->to_world, vector(normals[i]));
        box = cpBBExpand(box, corners->items[i].v0);
    }
    cpPolyShape *polygon = polygon_for(contacts, owner, piece);
    polygon->planes = corners->items;
    polygon->count = loop.count;
    polygon->shape.bb = box;
    return &polygon->shape;
}

typedef struct {
    qn_contacts *contacts;
    const collider *first, *second;
    cpTransform second_to_first;
    double apart; /* Their origins. */
} collider_pair;

static void search_pair(const collider_pair *pair, const qn_bound *first, const qn_bound *second) {
    const cpVect second_centre = cpTransformPoint(pair->second_to_first, vector(second->centre));
    if (first->farthest + second->farthest < pair->apart ||
        !cpvnear(vector(first->centre), second_centre, first->radius + second->radius)) {
        return;
    }
    if (first->halves && (!second->halves || first->radius > second->radius)) {
        search_pair(pair, &first->halves[0], second);
        search_pair(pair, &first->halves[1], second);
    } else if (second->halves) {
        search_pair(pair, first, &second->halves[0]);
        search_pair(pair, first, &second->halves[1]);
    } else {
        qn_contacts *contacts = pair->contacts;
        cpShape *a = place_piece(contacts, pair->first, first->first_piece, &contacts->corners[0]);
        cpShape *b =
            place_piece(contacts, pair->second, second->first_piece, &contacts->corners[1]);
        contacts->collide(a, b, 0, contacts->space);
    }
}

static cpVect origin_of(const collider *self) {
    return cpv(self->to_world.tx, self->to_world.ty);
}

static void meet_collider(qn_contacts *contacts, const collider *first, const collider *second) {
    const qn_collider *a = &first->given;
    const qn_collider *b = &second->given;
    if (a->layer != b->layer || a->body == b->body ||
        !cpvnear(origin_of(first), origin_of(second), a->shape->reach + b->shape->reach)) {
        return;
    }
    const collider_pair pair = {
        contacts, first, second,
        cpTransformMult(cpTransformRigidInverse(first->to_world), second->to_world),
        cpvdist(origin_of(first), origin_of(second))};
    search_pair(&pair, a->shape->bounds.items, b->shape->bounds.items);
}

static void meet_walls(qn_contacts *contacts, const collider *self, const qn_bound *bound) {
    const qn_rect room = contacts->room;
    const cpVect centre = cpTransformPoint(self->to_world, vector(bound->centre));
    if (cpBBContainsBB(cpBBNew(room.x, room.y, room.x + room.w, room.y + room.h),
                       cpBBNewForCircle(centre, bound->radius))) {
        return;
    }
    if (bound->halves) {
        meet_walls(contacts, self, &bound->halves[0]);
        meet_walls(contacts, self, &bound->halves[1]);
        return;
    }
    cpShape *piece = place_piece(contacts, self, bound->first_piece, &contacts->corners[0]);
    for (int32_t i = 0; i < WALL_COUNT; i++) {
        contacts->collide(piece, &contacts->walls[i].shape, 0, contacts->space);
    }
}

/* The space calls this in each substep, once the bodies have moved. */
static void search(cpSpatialIndex *index, cpSpatialIndexQueryFunc collide, void *space) {
    (void)space;
    qn_contacts *contacts = (qn_contacts *)index;
    contacts->collide = collide;
    for (int32_t i = 0; i < contacts->colliders.count; i++) {
        collider *self = &contacts->colliders.items[i];
        const qn_pose offset = self->given.offset;
        self->to_world = cpTransformMult(self->given.body->transform,
                                         cpTransformRigid(cpv(offset.x, offset.y), offset.angle));
        for (int32_t earlier = 0; earlier < i; earlier++) {
            meet_collider(contacts, &contacts->colliders.items[earlier], self);
        }
        if (self->given.meets_walls) {
            meet_walls(contacts, self, self->given.shape->bounds.items);
        }
    }
}

/* The index holds no shapes for the space to move. */
static void visit_nothing(cpSpatialIndex *index, cpSpatialIndexIteratorFunc visit, void *data) {
    (void)index;
    (void)visit;
    (void)data;
}

qn_contacts *qn_contacts_create(cpSpace *space) {
    /* All that cpSpaceStep asks of an index. */
    static cpSpatialIndexClass calls = {.each = visit_nothing, .reindexQuery = search};
    qn_contacts *contacts = QN_NEW(qn_contacts);
    contacts->index.klass = &calls;
    contacts->space = space;
    contacts->spaces_own_index = space->dynamicShapes;
    space->dynamicShapes = &contacts->index;
    return contacts;
}

void qn_contacts_destroy(qn_contacts *contacts) {
    contacts->space->dynamicShapes = contacts->spaces_own_index;
    for (int32_t i = 0; i < contacts->polygons.count; i++) {
        qn_free(contacts->polygons.items[i]);
    }
    qn_free(contacts->polygons.items);
    qn_free(contacts->polygon_of_piece.items);
    qn_free(contacts->colliders.items);
    qn_free(contacts->corners[0].items);
    qn_free(contacts->corners[1].items);
    qn_free(contacts);
}

void qn_contacts_add(qn_contacts *contacts, qn_collider given) {
    *QN_PUSH(contacts->colliders) = (collider){given, contacts->piece_count};
    contacts->piece_count += given.shape->pieces.ends.count;
    while (contacts->polygon_of_piece.count < contacts->piece_count) {
        *QN_PUSH(contacts->polygon_of_piece) = NULL;
    }
}

void qn_contacts_set_walls(qn_contacts *contacts, qn_rect room, float friction) {
    const double depth = room.w + room.h;
    const cpBB all =
        cpBBNew(room.x - depth, room.y - depth, room.x + room.w + depth, room.y + room.h + depth);
    const cpBB boxes[WALL_COUNT] = {
        cpBBNew(all.l, all.b, room.x, all.t),
        cpBBNew(room.x + room.w, all.b, all.r, all.t),
        cpBBNew(all.l, all.b, all.r, room.y),
        cpBBNew(all.l, room.y + room.h, all.r, all.t),
    };
    contacts->room = room;
    for (int32_t i = 0; i < WALL_COUNT; i++) {
        cpPolyShape *wall = &contacts->walls[i];
        cpBoxShapeInit2(wall, cpSpaceGetStaticBody(contacts->space), boxes[i], 0);
        cpShapeSetFriction(&wall->shape, friction);
        cpShapeCacheBB(&wall->shape);
    }
}

void qn_contacts_clear(qn_contacts *contacts) {
    contacts->colliders.count = 0;
    /* With nothing in it, a step of the space only lets old contacts run out. */
    const cpTimestamp persistence = cpSpaceGetCollisionPersistence(contacts->space);
    cpSpaceSetCollisionPersistence(contacts->space, 0);
    cpSpaceStep(contacts->space, 1);
    cpSpaceSetCollisionPersistence(contacts->space, persistence);
    for (int32_t i = 0; i < contacts->polygons_lent; i++) {
        contacts->polygon_of_piece.items[contacts->polygons.items[i]->shape.hashid] = NULL;
    }
    contacts->polygons_lent = 0;
    contacts->piece_count = 0;
}
