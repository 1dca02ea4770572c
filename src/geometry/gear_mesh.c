/* A gear's solid: walls raised from the section's loops, between two caps. A cap is the teeth, cut
 * into trapezoids, on a body that is always the ring between two convex polygons. */
#include "geometry/gear_plan.h"

static const float CREASE_COSINE = 0.9F; /* A wall that bends further than this has an edge. */

/* The section at one height. Only the teeth follow the helix. */
typedef struct {
    float z, sine, cosine, slide;
} layer;

typedef QN_ARRAY(uint32_t) polygon; /* Of vertices, counter-clockwise seen from above. */

typedef struct {
    const qn_gear_plan *plan;
    qn_mesh_data *out;
    qn_outline section;
    bool flipped; /* Triangles are being given clockwise. */
    polygon outer, inner;
} builder;

static layer layer_at(const qn_gear_plan *plan, double z, double twist) {
    double rise = plan->gear.herringbone ? fmin(z, plan->gear.thickness - z) : z;
    if (plan->gear.kind == QN_GEAR_RACK) {
        return (layer){.z = (float)z, .cosine = 1, .slide = (float)(-twist * rise)};
    }
    return (layer){(float)z, (float)qn_sin_precise(twist * rise),
                   (float)qn_cos_precise(twist * rise), 0};
}

static qn_vec3 turn(layer at, qn_vec3 v) {
    return qn_v3(v.x * at.cosine - v.y * at.sine, v.x * at.sine + v.y * at.cosine, v.z);
}

static qn_vec3 place(layer at, qn_vec2 point) {
    qn_vec3 position = turn(at, qn_v3(point.x, point.y, at.z));
    position.x += at.slide;
    return position;
}

static void add_triangle(builder *b, uint32_t first, uint32_t second, uint32_t third) {
    QN_RESERVE(b->out->indices, b->out->indices.count + 3);
    uint32_t *corners = b->out->indices.items + b->out->indices.count;
    b->out->indices.count += 3;
    corners[0] = first;
    corners[1] = b->flipped ? third : second;
    corners[2] = b->flipped ? second : third;
}

static void add_quad(builder *b, uint32_t first, uint32_t second, uint32_t third, uint32_t fourth) {
    add_triangle(b, first, second, third);
    add_triangle(b, first, third, fourth);
}

/* Walls. */

/* A stretch of wall that twists one way. */
typedef struct {
    QN_ARRAY(layer) layers;
    float twist;
} band;

/* Adds a vertex at each layer above `point`, and returns the lowest. `along` is the wall's way. */
static uint32_t add_column(builder *b, const band *wall, qn_vec2 point, qn_vec2 along, float u) {
    qn_vec2 outward = b->flipped ? qn_v2_left(along) : qn_v2(along.y, -along.x);
    qn_vec2 drift = b->plan->gear.kind == QN_GEAR_RACK ? qn_v2(-1, 0) : qn_v2_left(point);
    qn_vec3 normal =
        qn_v3_normalize(qn_v3(outward.x, outward.y, -wall->twist * qn_v2_dot(outward, drift)));
    uint32_t lowest = (uint32_t)b->out->vertices.count;
    for (int32_t i = 0; i < wall->layers.count; i++) {
        layer at = wall->layers.items[i];
        *QN_PUSH(b->out->vertices) =
            (qn_vertex){.position = place(at, point), .normal = turn(at, normal), .uv = {u, at.z}};
    }
    return lowest;
}

static void join_columns(builder *b, const band *wall, uint32_t left, uint32_t right) {
    for (uint32_t i = 0; i + 1 < (uint32_t)wall->layers.count; i++) {
        add_quad(b, left + i, right + i, right + i + 1, left + i + 1);
    }
}

static void add_band(builder *b, const band *wall, qn_loop loop) {
    qn_vec2 before = qn_v2_normalize(qn_v2_sub(loop.points[0], loop.points[loop.count - 1]));
    uint32_t previous = 0;
    float u = 0;
    /* The first point comes round again at the end, where u has its seam. */
    for (int32_t i = 0; i <= loop.count; i++) {
        qn_vec2 point = loop.points[i % loop.count];
        qn_vec2 edge = qn_v2_sub(loop.points[(i + 1) % loop.count], point);
        qn_vec2 after = qn_v2_normalize(edge);
        bool smooth = qn_v2_dot(before, after) > CREASE_COSINE;
        qn_vec2 blend = qn_v2_add(before, after);
        if (i > 0) {
            uint32_t column = add_column(b, wall, point, smooth ? blend : before, u);
            join_columns(b, wall, previous, column);
            previous = column;
        }
        if (i == 0 || (!smooth && i < loop.count)) {
            previous = add_column(b, wall, point, smooth ? blend : after, u);
        }
        u += qn_v2_length(edge);
        before = after;
    }
}

static void add_wall(builder *b, int32_t loop_index) {
    const qn_gear_plan *plan = b->plan;
    bool is_teeth = loop_index == 0;
    double twist = is_teeth ? plan->twist : 0;
    int32_t layers = is_teeth ? plan->layers : 1;
    int32_t bands = is_teeth && plan->gear.herringbone ? 2 : 1;
    b->flipped = is_teeth == (plan->gear.kind == QN_GEAR_INTERNAL); /* It is a hole. */
    band wall = {0};
    for (int32_t index = 0; index < bands; index++) {
        wall.twist = (float)(index == 0 ? twist : -twist);
        wall.layers.count = 0;
        for (int32_t i = 0; i <= layers; i++) {
            double share = (double)(index * layers + i) / (bands * layers);
            *QN_PUSH(wall.layers) = layer_at(plan, plan->gear.thickness * share, twist);
        }
        add_band(b, &wall, qn_outline_loop(&b->section, loop_index));
    }
    qn_free(wall.layers.items);
}

/* Caps. Each has a vertex for every point of the section, in the same order from `base`. */

static qn_vec2 position(const builder *b, uint32_t vertex) {
    return qn_v3_xy(b->out->vertices.items[vertex].position);
}

static uint32_t corner(const polygon *shape, int32_t index) {
    return shape->items[index % shape->count];
}

static qn_vec2 edge_from(const builder *b, const polygon *shape, int32_t index) {
    return qn_v2_sub(position(b, corner(shape, index + 1)), position(b, corner(shape, index)));
}

static int32_t rightmost(const builder *b, const polygon *shape) {
    int32_t best = 0;
    for (int32_t i = 1; i < shape->count; i++) {
        if (position(b, shape->items[i]).x > position(b, shape->items[best]).x) {
            best = i;
        }
    }
    return best;
}

/* Fills the space between two convex polygons by taking their edges in order of direction. Each
 * edge is thereby joined to the other polygon's farthest corner on its side, so none can fold. */
static void fill_ring(builder *b, const polygon *outer, const polygon *inner) {
    int32_t out_at = rightmost(b, outer);
    int32_t in_at = rightmost(b, inner);
    int32_t out_end = out_at + outer->count;
    int32_t in_end = in_at + inner->count;
    while (out_at < out_end || in_at < in_end) {
        bool outer_next =
            in_at == in_end || (out_at < out_end && qn_v2_cross(edge_from(b, outer, out_at),
                                                                edge_from(b, inner, in_at)) > 0);
        uint32_t next = outer_next ? corner(outer, out_at + 1) : corner(inner, in_at + 1);
        add_triangle(b, corner(inner, in_at), corner(outer, out_at), next);
        out_at += outer_next;
        in_at += !outer_next;
    }
}

static uint32_t add_cap_vertex(builder *b, layer at, qn_vec2 point) {
    qn_vec3 placed = place(at, point);
    *QN_PUSH(b->out->vertices) = (qn_vertex){
        .position = placed, .normal = {0, 0, at.z > 0 ? 1.0F : -1.0F}, .uv = {placed.x, -placed.y}};
    return (uint32_t)b->out->vertices.count - 1;
}

static void fill_fan(builder *b, const polygon *shape, uint32_t centre) {
    for (int32_t i = 0; i < shape->count; i++) {
        add_triangle(b, centre, corner(shape, i), corner(shape, i + 1));
    }
}

static void fill_teeth(builder *b, uint32_t base) {
    const qn_gear_plan *plan = b->plan;
    bool inward = plan->gear.kind == QN_GEAR_INTERNAL;
    b->flipped ^= inward;
    for (int32_t tooth = 0; tooth < plan->gear.teeth; tooth++) {
        uint32_t right = base + (uint32_t)(tooth * (plan->tooth_count + plan->land_count));
        uint32_t left = right + (uint32_t)plan->tooth_count - 1;
        for (; right + 2 < left; right++, left--) {
            add_quad(b, right, right + 1, left - 1, left);
        }
        if (right + 2 == left) {
            add_triangle(b, right, right + 1, left);
        }
    }
    b->flipped ^= inward;
}

static uint32_t loop_start(const builder *b, uint32_t base, int32_t loop_index) {
    return base + (uint32_t)b->section.ends.items[loop_index - 1];
}

/* Makes `hull` the convex hull of the last loop, and fills the pockets beside a keyway. */
static void outline_last_loop(builder *b, uint32_t base, polygon *hull) {
    int32_t last = b->section.ends.count - 1;
    bool keyed = b->plan->gear.bore > 0 && b->plan->gear.bore_shape == QN_BORE_KEYED;
    hull->count = 0;
    for (uint32_t next = loop_start(b, base, last); next < loop_start(b, base, last + 1); next++) {
        while (keyed && hull->count >= 2) {
            uint32_t middle = hull->items[hull->count - 1];
            if (qn_v2_cross(edge_from(b, hull, hull->count - 2),
                            qn_v2_sub(position(b, next), position(b, middle))) >= 0) {
                break;
            }
            add_triangle(b, hull->items[hull->count - 2], next, middle);
            hull->count--;
        }
        *QN_PUSH(*hull) = next;
    }
}

/* Fills the rim inside `outer`, and the spokes; `outer` is then the hub. */
static void fill_rim_and_spokes(builder *b, uint32_t base) {
    int32_t spokes = b->plan->gear.spokes;
    uint32_t arc = (uint32_t)qn_outline_loop(&b->section, 1).count / 2;
    b->inner.count = 0;
    for (int32_t spoke = 0; spoke < spokes; spoke++) {
        for (uint32_t i = 0; i < arc; i++) {
            *QN_PUSH(b->inner) = loop_start(b, base, 1 + spoke) + i;
        }
    }
    fill_ring(b, &b->outer, &b->inner);
    b->outer.count = 0;
    for (int32_t spoke = 0; spoke < spokes; spoke++) {
        uint32_t window = loop_start(b, base, 1 + spoke);
        uint32_t next = loop_start(b, base, 1 + (spoke + 1) % spokes);
        add_quad(b, window + arc, window + arc - 1, next, next + 2 * arc - 1);
        for (uint32_t i = 0; i < arc; i++) {
            *QN_PUSH(b->outer) = window + 2 * arc - 1 - i;
        }
    }
}

static void fill_body(builder *b, uint32_t base, layer twisted) {
    const qn_gear_plan *plan = b->plan;
    b->outer.count = 0;
    for (int32_t i = 0; i < b->section.ends.items[0]; i = qn_gear_next_root_point(plan, i)) {
        *QN_PUSH(b->outer) = base + (uint32_t)i;
    }
    if (plan->gear.spokes > 0) {
        fill_rim_and_spokes(b, base);
    }
    if (plan->gear.kind == QN_GEAR_INTERNAL) {
        outline_last_loop(b, base, &b->inner);
        fill_ring(b, &b->inner, &b->outer);
    } else if (plan->gear.bore > 0) {
        outline_last_loop(b, base, &b->inner);
        fill_ring(b, &b->outer, &b->inner);
    } else {
        float middle =
            plan->gear.kind == QN_GEAR_RACK ? (float)(plan->root_radius + plan->back) / 2 : 0;
        fill_fan(b, &b->outer, add_cap_vertex(b, twisted, qn_v2(0, middle)));
    }
}

static void add_cap(builder *b, double z) {
    layer twisted = layer_at(b->plan, z, b->plan->twist);
    layer plain = layer_at(b->plan, z, 0);
    uint32_t base = (uint32_t)b->out->vertices.count;
    for (int32_t i = 0; i < b->section.points.count; i++) {
        add_cap_vertex(b, i < b->section.ends.items[0] ? twisted : plain,
                       b->section.points.items[i]);
    }
    b->flipped = z == 0;
    fill_teeth(b, base);
    fill_body(b, base, twisted);
}

bool qn_gear_mesh(const qn_gear *gear, qn_mesh_data *out, qn_error *err) {
    qn_gear_plan plan;
    if (!qn_gear_plan_make(&plan, gear, err)) {
        return false;
    }
    builder b = {.plan = &plan, .out = out};
    qn_mesh_data_clear(out);
    qn_gear_plan_loops(&plan, &b.section);
    add_cap(&b, gear->thickness);
    add_cap(&b, 0);
    for (int32_t i = 0; i < b.section.ends.count; i++) {
        add_wall(&b, i);
    }
    qn_outline_free(&b.section);
    qn_free(b.outer.items);
    qn_free(b.inner.items);
    return true;
}
