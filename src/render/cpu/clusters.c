#include "render/cpu/clusters.h"

#include "render/rig.h"

#include <quoin/box.h>

#include <string.h>

/* The most that a patch's squared diagonal may be, over the sum of its triangles' own. */
static const float MAX_PATCH_SPREAD = 2.5F;

enum { SLOTS = 512, SLOT_STEP = 67 }; /* The step leaves a run of neighbours at once. */

/* The mesh vertices that a cluster has taken so far. */
typedef struct {
    uint32_t vertices[QN_CLUSTER_VERTICES];
    uint8_t slots[SLOTS]; /* Open addressing by a vertex's low bits: its place + 1, or 0. */
    int32_t count;
} vertex_set;

/* Returns the place of `vertex` in `set`, adding it if need be, or -1 if there is no room. */
static inline int32_t take_vertex(vertex_set *set, uint32_t vertex) {
    uint32_t slot = vertex % SLOTS;
    for (; set->slots[slot] != 0; slot = (slot + SLOT_STEP) % SLOTS) {
        if (set->vertices[set->slots[slot] - 1] == vertex) {
            return set->slots[slot] - 1;
        }
    }
    if (set->count == QN_CLUSTER_VERTICES) {
        return -1;
    }
    set->vertices[set->count++] = vertex;
    set->slots[slot] = (uint8_t)set->count;
    return set->count - 1;
}

static bool take_triangle(qn_cluster *cluster, vertex_set *set, const uint32_t *indices) {
    if (cluster->triangle_count == QN_CLUSTER_TRIANGLES) {
        return false;
    }
    uint8_t *corners = cluster->triangles[cluster->triangle_count].corners;
    for (int32_t corner = 0; corner < 3; corner++) {
        int32_t place = take_vertex(set, indices[corner]);
        if (place < 0) {
            return false;
        }
        corners[corner] = (uint8_t)place;
    }
    cluster->triangle_count++;
    cluster->vertex_count = set->count;
    return true;
}

static void put_vector(qn_vertex_row *rows, int32_t place, qn_vec3 vector) {
    rows[0].of[place] = vector.x;
    rows[1].of[place] = vector.y;
    rows[2].of[place] = vector.z;
}

static qn_vec3 scaled_rgb(qn_color color, float scale) {
    return qn_v3_scale(qn_v3(color.r, color.g, color.b), scale);
}

static void put_vertex(qn_vertex_row *rows, qn_extra_rows extra, int32_t place, const qn_mesh *mesh,
                       uint32_t index) {
    const qn_vertex *vertex = &mesh->data.vertices.items[index];
    put_vector(rows + QN_ROW_POSITION, place, vertex->position);
    put_vector(rows + QN_ROW_NORMAL, place, vertex->normal);
    rows[QN_ROW_UV].of[place] = vertex->uv.x;
    rows[QN_ROW_UV + 1].of[place] = vertex->uv.y;
    if (mesh->has_colors) {
        put_vector(rows + extra.color, place, scaled_rgb(vertex->color, 1.0F / 255));
        rows[extra.color + 3].of[place] = (float)vertex->color.a * (1.0F / 255);
    }
    if (mesh->tangents.count > 0) {
        put_vector(rows + extra.tangent, place, mesh->tangents.items[index].direction);
        rows[extra.tangent + 3].of[place] = mesh->tangents.items[index].sign;
    }
    if (mesh->has_baked) {
        put_vector(rows + extra.baked, place, scaled_rgb(vertex->baked, 1.0F / 128));
        rows[extra.baked + 3].of[place] = 1 - (float)vertex->baked.a * (1.0F / 255);
    }
    if (mesh->second_uv.count > 0) {
        rows[extra.second_uv].of[place] = mesh->second_uv.items[index].x;
        rows[extra.second_uv + 1].of[place] = mesh->second_uv.items[index].y;
    }
}

/* The row of `joint` among those from `first` on, which is added if need be. */
static qn_joint_row *joint_row(qn_clusters *clusters, int32_t first, int32_t joint) {
    for (int32_t i = first; i < clusters->joint_rows.count; i++) {
        if (clusters->joint_rows.items[i].joint == joint) {
            return &clusters->joint_rows.items[i];
        }
    }
    qn_joint_row *row = QN_PUSH(clusters->joint_rows);
    *row = (qn_joint_row){.joint = joint};
    return row;
}

static void add_joint_rows(qn_clusters *clusters, const qn_mesh *mesh, const vertex_set *set) {
    const int32_t first = clusters->joint_rows.count;
    for (int32_t place = 0; place < QN_CLUSTER_VERTICES; place++) {
        const qn_influence *own =
            mesh->rig->influences + set->vertices[place] * QN_QUICK_INFLUENCES;
        for (int32_t i = 0; i < QN_QUICK_INFLUENCES; i++) {
            if (own[i].weight > 0) {
                joint_row(clusters, first, own[i].joint)->weights.of[place] += own[i].weight;
            }
        }
    }
    *QN_PUSH(clusters->joint_counts) = clusters->joint_rows.count - first;
}

static void find_vertex_span(qn_patch *patch, const qn_cluster *cluster) {
    int32_t first = QN_CLUSTER_VERTICES;
    int32_t last = 0;
    for (int32_t i = patch->first; i < patch->first + patch->count; i++) {
        const uint8_t *corners = cluster->triangles[i].corners;
        first = qn_min(qn_min(first, corners[0]), qn_min(corners[1], corners[2]));
        last = qn_max(qn_max(last, corners[0]), qn_max(corners[1], corners[2]));
    }
    patch->first_vertex = (uint8_t)first;
    patch->last_vertex = (uint8_t)last;
}

/* Adds `count` triangles of the newest cluster from `first` on, which is `in_mesh` there. */
static void add_patch(qn_clusters *clusters, int32_t first, int32_t count, int32_t in_mesh,
                      const qn_box *box) {
    int32_t place = clusters->patches.count % QN_WIDE_MAX_LANES;
    if (place == 0) {
        *QN_PUSH(clusters->boxes) = (qn_patch_boxes){0};
    }
    qn_patch_boxes *boxes = &clusters->boxes.items[clusters->boxes.count - 1];
    const float low[3] = {box->min.x, box->min.y, box->min.z};
    const float high[3] = {box->max.x, box->max.y, box->max.z};
    for (int32_t axis = 0; axis < 3; axis++) {
        boxes->centre[axis][place] = high[axis] / 2 + low[axis] / 2;
        boxes->half_size[axis][place] = high[axis] / 2 - low[axis] / 2;
    }
    qn_patch *patch = QN_PUSH(clusters->patches);
    *patch = (qn_patch){clusters->list.count - 1, in_mesh, (uint8_t)first, (uint8_t)count};
    find_vertex_span(patch, &clusters->list.items[clusters->list.count - 1]);
}

static inline qn_box triangle_box(const qn_mesh *mesh, int32_t triangle) {
    const uint32_t *indices = &mesh->data.indices.items[triangle * 3];
    qn_vec3 a = mesh->data.vertices.items[indices[0]].position;
    qn_vec3 b = mesh->data.vertices.items[indices[1]].position;
    qn_vec3 c = mesh->data.vertices.items[indices[2]].position;
    return qn_box_union(qn_box_union((qn_box){a, a}, (qn_box){b, b}), (qn_box){c, c});
}

static float diagonal_squared(qn_box box) {
    qn_vec3 size = qn_v3_sub(box.max, box.min);
    return qn_v3_dot(size, size);
}

/* Splits the newest cluster wherever a triangle would leave its patch's box mostly empty. */
static void add_patches(qn_clusters *clusters, const qn_mesh *mesh, int32_t first, int32_t count) {
    int32_t start = 0;
    qn_box box = triangle_box(mesh, first);
    float filled = diagonal_squared(box);
    for (int32_t i = 1; i < count; i++) {
        qn_box own = triangle_box(mesh, first + i);
        qn_box joined = qn_box_union(box, own);
        filled += diagonal_squared(own);
        if (diagonal_squared(joined) > filled * MAX_PATCH_SPREAD &&
            !qn_mesh_is_quick_to_skin(mesh)) {
            add_patch(clusters, start, i - start, first + start, &box);
            start = i;
            joined = own;
            filled = diagonal_squared(own);
        }
        box = joined;
    }
    add_patch(clusters, start, count - start, first + start, &box);
}

/* Adds the longest cluster that starts at triangle `first`, and returns its length. */
static int32_t add_cluster(qn_clusters *clusters, const qn_mesh *mesh, int32_t first) {
    qn_cluster cluster = {0};
    vertex_set set = {0};
    for (int32_t index = first * 3; index < mesh->data.indices.count; index += 3) {
        if (!take_triangle(&cluster, &set, &mesh->data.indices.items[index])) {
            break;
        }
    }
    int32_t filled = cluster.vertex_count;
    if (qn_mesh_is_quick_to_skin(mesh)) {
        for (; filled < QN_CLUSTER_VERTICES; filled++) {
            set.vertices[filled] = set.vertices[0];
        }
        add_joint_rows(clusters, mesh, &set);
    } else if ((mesh->tangents.count == 0 || clusters->flat_tangents) &&
               mesh->second_uv.count == 0) {
        qn_cluster_mark_pairs(&cluster, mesh, first);
    }

    QN_RESERVE(clusters->rows, clusters->rows.count + clusters->row_count);
    qn_vertex_row *rows = &clusters->rows.items[clusters->rows.count];
    clusters->rows.count += clusters->row_count;
    memset(rows, 0, (size_t)clusters->row_count * sizeof *rows);
    for (int32_t place = 0; place < filled; place++) {
        put_vertex(rows, clusters->extra, place, mesh, set.vertices[place]);
    }
    *QN_PUSH(clusters->list) = cluster;
    add_patches(clusters, mesh, first, cluster.triangle_count);
    return cluster.triangle_count;
}

static void choose_rows(qn_clusters *clusters, const qn_mesh *mesh) {
    qn_extra_rows *extra = &clusters->extra;
    extra->color = QN_USUAL_ROWS;
    extra->tangent = extra->color + (mesh->has_colors ? 4 : 0);
    extra->baked = extra->tangent + (mesh->tangents.count > 0 ? 4 : 0);
    extra->second_uv = extra->baked + (mesh->has_baked ? 4 : 0);
    clusters->row_count = extra->second_uv + (mesh->second_uv.count > 0 ? 2 : 0);
}

static bool has_flat_tangents(const qn_mesh *mesh) {
    const uint32_t *indices = mesh->data.indices.items;
    for (int32_t i = 0; i < mesh->data.indices.count; i++) {
        qn_tangent own = mesh->tangents.items[indices[i]];
        qn_tangent first = mesh->tangents.items[indices[i - i % 3]];
        if (own.sign != first.sign || qn_v3_dot(own.direction, first.direction) < 0.9999F) {
            return false;
        }
    }
    return true;
}

static void release_clusters(void *data) {
    qn_clusters *clusters = data;
    qn_free(clusters->list.items);
    qn_free(clusters->patches.items);
    qn_free(clusters->boxes.items);
    qn_free(clusters->rows.items);
    qn_free(clusters->joint_rows.items);
    qn_free(clusters->joint_counts.items);
    qn_free(clusters);
}

bool qn_clusters_claim(qn_mesh *mesh) {
    if (mesh->cpu.data && mesh->cpu.stamp == mesh->stamp) {
        return false;
    }
    qn_clusters *clusters = mesh->cpu.data ? mesh->cpu.data : QN_NEW(qn_clusters);
    mesh->cpu = (qn_attachment){clusters, release_clusters, mesh->stamp};
    return true;
}

void qn_clusters_cut(const qn_mesh *mesh) {
    qn_clusters *clusters = mesh->cpu.data;
    clusters->list.count = clusters->rows.count = 0;
    clusters->patches.count = clusters->boxes.count = 0;
    clusters->joint_rows.count = clusters->joint_counts.count = 0;
    choose_rows(clusters, mesh);
    clusters->flat_tangents = mesh->tangents.count > 0 && !mesh->rig && has_flat_tangents(mesh);
    for (int32_t triangle = 0; triangle < mesh->data.indices.count / 3;) {
        triangle += add_cluster(clusters, mesh, triangle);
    }
}

const qn_clusters *qn_clusters_of(qn_mesh *mesh) {
    if (qn_clusters_claim(mesh)) {
        qn_clusters_cut(mesh);
    }
    return mesh->cpu.data;
}

int32_t qn_clusters_find_patch(const qn_clusters *clusters, int32_t triangle) {
    int32_t low = 0;
    int32_t high = triangle > 0 ? clusters->patches.count - 1 : 0;
    /* Most draws take a whole mesh, and so ask for its first patch and its last. */
    if (clusters->patches.items[high].first_in_mesh <= triangle) {
        return high;
    }
    while (low < high) {
        int32_t middle = (low + high + 1) / 2;
        if (clusters->patches.items[middle].first_in_mesh <= triangle) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}
