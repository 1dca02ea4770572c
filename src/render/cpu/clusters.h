/* A mesh cut into runs of triangles that are small enough to transform as one. */
#ifndef QUOIN_RENDER_CPU_CLUSTERS_H
#define QUOIN_RENDER_CPU_CLUSTERS_H

#include "render/cpu/wide_set.h"
#include "render/view.h"

enum { QN_CLUSTER_VERTICES = 64, QN_CLUSTER_TRIANGLES = 96 };

/* A cluster keeps each number of its vertices in a row of its own, so that kernels load several
 * vertices at once. These rows are always there. */
enum { QN_ROW_POSITION = 0, QN_ROW_NORMAL = 3, QN_ROW_UV = 6, QN_USUAL_ROWS = 8 };

/* Where the others start, in fours. Those that the mesh does not use are left out. */
typedef struct {
    int32_t color;     /* r, g, b, a, each 0 to 1. */
    int32_t tangent;   /* x, y, z and the sign. */
    int32_t baked;     /* r, g, b with 1 for full, and the share of ambient light let in. */
    int32_t second_uv; /* Only two rows. */
} qn_extra_rows;

typedef struct {
    float of[QN_CLUSTER_VERTICES];
} qn_vertex_row;

/* How much each of a cluster's vertices follows one joint. */
typedef struct {
    qn_vertex_row weights;
    int32_t joint;
} qn_joint_row;

typedef struct {
    uint8_t corners[3]; /* Indices into the rows. */
    /* Two triangles (a, b, c) and (a, c, d) in a row have the same number here, above zero, if the
     * attributes of the first carry on evenly over the second. */
    uint8_t pair;
} qn_cluster_triangle;

typedef struct {
    int32_t vertex_count, triangle_count;
    qn_cluster_triangle triangles[QN_CLUSTER_TRIANGLES];
} qn_cluster;

/* Triangles of one cluster that lie close together, and are culled and binned as one. Mostly that
 * is the whole cluster, but not if it holds, say, particles sorted by distance. */
typedef struct {
    int32_t cluster;
    int32_t first_in_mesh;
    uint8_t first, count;              /* Of the cluster's triangles. */
    uint8_t first_vertex, last_vertex; /* The span of its rows that they use. */
} qn_patch;

/* The boxes around some patches, an axis to a row. */
typedef struct {
    float centre[3][QN_WIDE_MAX_LANES], half_size[3][QN_WIDE_MAX_LANES];
} qn_patch_boxes;

typedef struct {
    QN_ARRAY(qn_cluster) list;
    QN_ARRAY(qn_vertex_row) rows; /* `row_count` for each cluster. */
    int32_t row_count;
    qn_extra_rows extra;
    QN_ARRAY(qn_patch) patches;     /* In the mesh's own order. */
    QN_ARRAY(qn_patch_boxes) boxes; /* One for every QN_WIDE_MAX_LANES patches. */
    bool flat_tangents;             /* In each triangle the three tangents are equal. */
    /* For a mesh that is quick to skin, each of whose clusters is one patch. */
    QN_ARRAY(qn_joint_row) joint_rows;
    QN_ARRAY(int32_t) joint_counts; /* How many of those rows each cluster has. */
} qn_clusters;

/* The clusters stay with the mesh, and are cut again after it changes. */
const qn_clusters *qn_clusters_of(qn_mesh *mesh);
/* The same in two steps. The first returns true once for each change, and the second must then
 * follow, on any thread. */
bool qn_clusters_claim(qn_mesh *mesh);
void qn_clusters_cut(const qn_mesh *mesh);

/* Sets `pair` in a cluster's triangles, which start at the mesh's triangle `first`. */
void qn_cluster_mark_pairs(qn_cluster *cluster, const qn_mesh *mesh, int32_t first);

/* The index of the patch that holds one of the mesh's triangles. */
int32_t qn_clusters_find_patch(const qn_clusters *clusters, int32_t triangle);

#endif
