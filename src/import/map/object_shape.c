/* What a map's object covers. */
#include "geometry/outline.h"
#include "import/map/layout.h"

#include <quoin/outline.h>
#include <quoin/tilemap.h>

static qn_vec2 turned(qn_vec2 point, float angle) {
    qn_vec2 axis = angle != 0 ? qn_v2_from_angle(angle) : qn_v2(1, 0);
    return qn_v2(point.x * axis.x - point.y * axis.y, point.x * axis.y + point.y * axis.x);
}

qn_rect qn_map_object_bounds(const qn_map_object *object) {
    qn_vec2 size = object->size;
    qn_rect own = {-object->pivot.x * size.x, -object->pivot.y * size.y, size.x, size.y};
    if (object->point_count > 0) {
        own = qn_loop_bounds((qn_loop){object->points, object->point_count});
    }
    qn_vec2 corners[4];
    for (int32_t i = 0; i < QN_COUNT(corners); i++) {
        qn_vec2 corner = {own.x + (i & 1 ? own.w : 0), own.y + (i & 2 ? own.h : 0)};
        corners[i] = qn_v2_add(object->position, turned(corner, object->rotation));
    }
    return qn_loop_bounds((qn_loop){corners, QN_COUNT(corners)});
}

bool qn_map_object_contains(const qn_map_object *object, qn_vec2 point) {
    point = turned(qn_v2_sub(point, object->position), -object->rotation);
    qn_vec2 half = qn_v2_scale(object->size, 0.5F);
    qn_vec2 off = {fabsf(point.x + object->pivot.x * object->size.x - half.x),
                   fabsf(point.y + object->pivot.y * object->size.y - half.y)};
    float radius = qn_minf(half.x, half.y);
    switch (object->shape) {
    case QN_OBJECT_POLYGON:
        return qn_loop_contains((qn_loop){object->points, object->point_count}, point);
    case QN_OBJECT_ELLIPSE:
        return radius > 0 && qn_v2_length(qn_v2(off.x / half.x, off.y / half.y)) <= 1;
    case QN_OBJECT_CAPSULE:
        return qn_v2_length(qn_v2(qn_maxf(off.x - half.x + radius, 0),
                                  qn_maxf(off.y - half.y + radius, 0))) <= radius;
    case QN_OBJECT_RECTANGLE:
        return off.x <= half.x && off.y <= half.y;
    default:
        return false;
    }
}
