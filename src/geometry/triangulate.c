/* A line sweeps up the shape and leaves triangles behind it. Edges are then flipped until none is a
 * sliver, whose normal a reader of the file could not work out. */
#include "geometry/triangulate.h"

#include "core/sort.h"

#include <string.h>

/* A corner of the front: the upper edge of what has been filled. */
typedef struct {
    int32_t point, left, right;
} node;

/* A stretch of the sweeping line that is inside the shape. Its front runs from `first`, where its
 * left edge starts, over the latest corner `peak`, to `last`, where its right edge starts. */
typedef struct {
    int32_t first, peak, last;   /* Nodes. */
    int32_t left_top, right_top; /* The points at which its two edges end. */
    bool clockwise;
} span;

typedef struct {
    const qn_vec2 *points;
    int32_t *before, *after; /* Each point's neighbours in its loop. */
    QN_ARRAY(node) nodes;
    QN_ARRAY(span) spans; /* From left to right. */
    qn_corners *out;      /* Counter-clockwise, until the end. */
    QN_ARRAY(bool) clockwise;
} sweep;

static bool is_below(qn_vec2 a, qn_vec2 b) {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

/* Orders as is_below does. Adding zero turns -0 into 0. */
static uint64_t height_key(qn_vec2 point) {
    return (uint64_t)qn_sort_key(point.y + 0.0F) << 32 | qn_sort_key(point.x + 0.0F);
}

/* Twice the area of a triangle, positive if it is counter-clockwise. */
static double turn(const qn_vec2 *points, int32_t a, int32_t b, int32_t c) {
    return ((double)points[b].x - points[a].x) * ((double)points[c].y - points[a].y) -
           ((double)points[b].y - points[a].y) * ((double)points[c].x - points[a].x);
}

static int32_t add_node(sweep *s, int32_t point, int32_t left, int32_t right) {
    const int32_t added = s->nodes.count;
    *QN_PUSH(s->nodes) = (node){point, left, right};
    if (left >= 0) {
        s->nodes.items[left].right = added;
    }
    if (right >= 0) {
        s->nodes.items[right].left = added;
    }
    return added;
}

/* Fills the dip in the front at `middle`, if there is one. */
static bool fill_dip(sweep *s, const span *in, int32_t middle) {
    node *nodes = s->nodes.items;
    const node dip = nodes[middle];
    if (dip.left < 0 || dip.right < 0 ||
        turn(s->points, nodes[dip.left].point, dip.point, nodes[dip.right].point) <= 0) {
        return false;
    }
    *QN_PUSH(*s->out) = nodes[dip.left].point;
    *QN_PUSH(*s->out) = dip.point;
    *QN_PUSH(*s->out) = nodes[dip.right].point;
    *QN_PUSH(s->clockwise) = in->clockwise;
    nodes[dip.left].right = dip.right;
    nodes[dip.right].left = dip.left;
    return true;
}

static void extend_left(sweep *s, span *in, int32_t point) {
    in->first = in->peak = add_node(s, point, -1, in->first);
    while (fill_dip(s, in, s->nodes.items[in->first].right)) {
    }
}

static void extend_right(sweep *s, span *in, int32_t point) {
    in->last = in->peak = add_node(s, point, in->last, -1);
    while (fill_dip(s, in, s->nodes.items[in->last].left)) {
    }
}

/* The first span whose right edge is not left of `point`. */
static int32_t find_span(const sweep *s, int32_t point) {
    int32_t low = 0;
    int32_t high = s->spans.count;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        const span *tried = &s->spans.items[middle];
        if (turn(s->points, s->nodes.items[tried->last].point, tried->right_top, point) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void insert_span(sweep *s, int32_t index, span added) {
    QN_RESERVE(s->spans, s->spans.count + 1);
    span *at = s->spans.items + index;
    memmove(at + 1, at, (size_t)(s->spans.count++ - index) * sizeof *at);
    *at = added;
}

static void remove_span(sweep *s, int32_t index) {
    span *at = s->spans.items + index;
    memmove(at, at + 1, (size_t)(--s->spans.count - index) * sizeof *at);
}

/* Both edges of `point` go up from it: it starts a span, or splits the one that it lies in. */
static void open_edges(sweep *s, int32_t index, int32_t point) {
    const bool clockwise = turn(s->points, s->before[point], point, s->after[point]) < 0;
    const int32_t left_top = clockwise ? s->after[point] : s->before[point];
    const int32_t right_top = clockwise ? s->before[point] : s->after[point];
    span *left = index < s->spans.count ? &s->spans.items[index] : NULL;
    if (!left || turn(s->points, s->nodes.items[left->first].point, left->left_top, point) > 0) {
        const int32_t only = add_node(s, point, -1, -1);
        insert_span(s, index, (span){only, only, only, left_top, right_top, clockwise});
        return;
    }
    const node peak = s->nodes.items[left->peak];
    span right = *left;
    right.first = add_node(s, peak.point, -1, peak.right);
    right.last = peak.right < 0 ? right.first : right.last;
    right.left_top = right_top;
    extend_left(s, &right, point);
    left->last = left->peak;
    left->right_top = left_top;
    extend_right(s, left, point);
    insert_span(s, index + 1, right);
}

/* Both edges of `point` end at it: it closes a span, or joins two. */
static void close_edges(sweep *s, int32_t index, int32_t point) {
    span *left = &s->spans.items[index];
    extend_right(s, left, point);
    if (left->left_top == point || index + 1 == s->spans.count) {
        remove_span(s, index);
        return;
    }
    span *right = left + 1;
    extend_left(s, right, point);
    const int32_t next = s->nodes.items[right->first].right;
    s->nodes.items[left->last].right = next;
    s->nodes.items[next].left = left->last;
    left->last = right->last;
    left->right_top = right->right_top;
    remove_span(s, index + 1);
}

static void pass(sweep *s, int32_t point) {
    const bool from_below = is_below(s->points[s->before[point]], s->points[point]);
    const bool to_below = is_below(s->points[s->after[point]], s->points[point]);
    const int32_t index = find_span(s, point);
    const int32_t above = from_below ? s->after[point] : s->before[point];
    if (!from_below && !to_below) {
        open_edges(s, index, point);
    } else if (index == s->spans.count) {
        return; /* Only loops that cross lead here. */
    } else if (from_below && to_below) {
        close_edges(s, index, point);
    } else if (s->spans.items[index].left_top == point) {
        extend_left(s, &s->spans.items[index], point);
        s->spans.items[index].left_top = above;
    } else {
        extend_right(s, &s->spans.items[index], point);
        s->spans.items[index].right_top = above;
    }
}

/* Flipping. Edge i runs from corner i to the next corner of its triangle. */

static int32_t next_edge(int32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/* For each edge, the one that runs the other way in the next triangle, or -1. */
static int32_t *find_twins(const qn_corners *corners, int32_t point_count) {
    int32_t *twins = QN_NEW_ARRAY(int32_t, corners->count);
    /* Lists, by their later end, of the edges that wait for a twin. Each entry is an edge plus 1.
     */
    int32_t *first = QN_NEW_ARRAY(int32_t, point_count);
    int32_t *rest = QN_NEW_ARRAY(int32_t, corners->count);
    for (int32_t edge = 0; edge < corners->count; edge++) {
        const int32_t to = corners->items[next_edge(edge)];
        int32_t *list = &first[qn_max(corners->items[edge], to)];
        int32_t *entry = list;
        while (*entry != 0 && (corners->items[*entry - 1] != to ||
                               corners->items[next_edge(*entry - 1)] != corners->items[edge])) {
            entry = &rest[*entry - 1];
        }
        twins[edge] = *entry - 1;
        if (twins[edge] >= 0) {
            twins[twins[edge]] = edge;
            *entry = rest[twins[edge]];
        } else {
            rest[edge] = *list;
            *list = edge + 1;
        }
    }
    qn_free(first);
    qn_free(rest);
    return twins;
}

/* Of the angle across from `edge`. It is far below zero in a sliver. */
static inline double cotangent(const qn_vec2 *points, const int32_t *corners, int32_t edge) {
    const int32_t a = corners[edge];
    const int32_t b = corners[next_edge(edge)];
    const int32_t apex = corners[next_edge(next_edge(edge))];
    const qn_vec2 to_a = qn_v2_sub(points[a], points[apex]);
    const qn_vec2 to_b = qn_v2_sub(points[b], points[apex]);
    return ((double)to_a.x * to_b.x + (double)to_a.y * to_b.y) / turn(points, a, b, apex);
}

static void pair_edges(int32_t *twins, int32_t a, int32_t b) {
    twins[a] = b;
    if (b >= 0) {
        twins[b] = a;
    }
}

/* Delaunay's rule, with a margin so that points on one circle are left alone. */
static void flip_slivers(const qn_vec2 *points, int32_t point_count, qn_corners *triangles) {
    const double margin = 1;
    int32_t *corners = triangles->items;
    int32_t *twins = find_twins(triangles, point_count);
    qn_corners waiting = {0};
    for (int32_t edge = 0; edge < triangles->count; edge++) {
        if (twins[edge] > edge) {
            *QN_PUSH(waiting) = edge;
        }
    }
    while (waiting.count > 0) {
        const int32_t a = waiting.items[--waiting.count];
        const int32_t b = twins[a];
        if (b < 0 || cotangent(points, corners, a) + cotangent(points, corners, b) > -margin) {
            continue;
        }
        const int32_t a_last = next_edge(next_edge(a));
        const int32_t b_last = next_edge(next_edge(b));
        corners[a] = corners[b_last];
        corners[b] = corners[a_last];
        pair_edges(twins, a, twins[b_last]);
        pair_edges(twins, b, twins[a_last]);
        pair_edges(twins, a_last, b_last);
        const int32_t around[] = {a, next_edge(a), b, next_edge(b)};
        for (int32_t i = 0; i < QN_COUNT(around); i++) {
            *QN_PUSH(waiting) = around[i];
        }
    }
    qn_free(waiting.items);
    qn_free(twins);
}

static void sweep_points(sweep *s, const qn_outline *outline) {
    qn_sorter order = {0};
    QN_RESERVE(order.entries, outline->points.count);
    int32_t first = 0;
    for (int32_t loop = 0; loop < outline->ends.count; loop++) {
        const int32_t last = outline->ends.items[loop] - 1;
        for (int32_t i = first; i <= last; i++) {
            *QN_PUSH(order.entries) = (qn_sort_entry){height_key(s->points[i]), i};
            s->before[i] = i == first ? last : i - 1;
            s->after[i] = i == last ? first : i + 1;
        }
        first = last + 1;
    }
    qn_sorter_sort(&order);
    for (int32_t i = 0; i < first; i++) {
        pass(s, order.entries.items[i].index);
    }
    qn_sorter_free(&order);
}

/* By their middle corners. The sweep jumps from side to side, and a renderer is quicker when
 * triangles that follow each other lie together. */
static void order_along_outline(qn_corners *triangles) {
    qn_sorter sorter = {0};
    int32_t *swept = qn_copy_bytes(triangles->items, (size_t)triangles->count * sizeof *swept);
    for (int32_t i = 0; i < triangles->count; i += 3) {
        const int32_t *at = swept + i;
        const int32_t middle = qn_clamp(at[2], qn_min(at[0], at[1]), qn_max(at[0], at[1]));
        *QN_PUSH(sorter.entries) = (qn_sort_entry){(uint64_t)middle, i};
    }
    qn_sorter_sort(&sorter);
    for (int32_t i = 0; i < sorter.entries.count; i++) {
        memcpy(triangles->items + 3 * i, swept + sorter.entries.items[i].index, 3 * sizeof *swept);
    }
    qn_free(swept);
    qn_sorter_free(&sorter);
}

void qn_triangulate(const qn_outline *outline, qn_corners *out) {
    const int32_t count = outline->points.count;
    sweep s = {outline->points.items, QN_NEW_ARRAY(int32_t, count), QN_NEW_ARRAY(int32_t, count),
               .out = out};
    out->count = 0;
    sweep_points(&s, outline);
    flip_slivers(s.points, count, out);
    for (int32_t i = 0; i < s.clockwise.count; i++) {
        if (s.clockwise.items[i]) {
            const int32_t swapped = out->items[3 * i + 1];
            out->items[3 * i + 1] = out->items[3 * i + 2];
            out->items[3 * i + 2] = swapped;
        }
    }
    order_along_outline(out);
    qn_free(s.before);
    qn_free(s.after);
    qn_free(s.nodes.items);
    qn_free(s.spans.items);
    qn_free(s.clockwise.items);
}
