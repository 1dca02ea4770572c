/* The quad, the cube, and the round shapes, which are all profiles turned about z. */
#include <quoin/mesh.h>

#include "geometry/primitives.h"

enum { DEFAULT_SEGMENTS = 24, MAX_SEGMENTS = 1024 };

/* Joins the last (columns + 1) x (rows + 1) vertices, which run rightward, then upward. */
static void join_lattice(qn_mesh_data *data, int32_t columns, int32_t rows, bool has_poles) {
    uint32_t pitch = (uint32_t)columns + 1;
    uint32_t first = (uint32_t)data->vertices.count - pitch * (uint32_t)(rows + 1);
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            uint32_t at = first + (uint32_t)row * pitch + (uint32_t)column;
            if (!has_poles || row > 0) {
                qn_mesh_add_triangle(data, at, at + 1, at + pitch + 1);
            }
            if (!has_poles || row < rows - 1) {
                qn_mesh_add_triangle(data, at, at + pitch + 1, at + pitch);
            }
        }
    }
}

void qn_mesh_add_quad(qn_mesh_data *data, qn_vec2 size, int32_t divisions) {
    divisions = qn_clamp(divisions, 1, MAX_SEGMENTS);
    for (int32_t row = 0; row <= divisions; row++) {
        for (int32_t column = 0; column <= divisions; column++) {
            float across = (float)column / (float)divisions;
            float along = (float)row / (float)divisions;
            qn_vec3 position = {(across - 0.5F) * size.x, (along - 0.5F) * size.y, 0};
            qn_mesh_add_vertex(data, (qn_vertex){position, {0, 0, 1}, {across, 1 - along}});
        }
    }
    join_lattice(data, divisions, divisions, false);
}

void qn_mesh_add_cube(qn_mesh_data *data, float side) {
    qn_mesh_add_box(data, qn_box_around(qn_v3(0, 0, 0), qn_v3(side, side, side)), (qn_color){0});
}

static int32_t segment_count(int32_t asked) {
    return asked > 0 ? qn_clamp(asked, 3, MAX_SEGMENTS) : DEFAULT_SEGMENTS;
}

/* The last step lands exactly on the first, so the seam has no crack. */
static qn_vec2 around(int32_t step, int32_t segments) {
    return qn_v2_from_angle(QN_TAU * (float)(step % segments) / (float)segments);
}

/* `point` and `normal` are (distance from the axis, height). */
static void add_ring(qn_mesh_data *data, qn_vec2 point, qn_vec2 normal, float v, int32_t segments) {
    for (int32_t step = 0; step <= segments; step++) {
        qn_vec2 out = around(step, segments);
        qn_mesh_add_vertex(data,
                           (qn_vertex){.position = {out.x * point.x, out.y * point.x, point.y},
                                       .normal = {out.x * normal.x, out.y * normal.x, normal.y},
                                       .uv = {(float)step / (float)segments, v}});
    }
}

/* v follows the length of the profile, so the picture is not stretched along the middle. */
void qn_mesh_add_capsule(qn_mesh_data *data, float radius, float height, int32_t segments) {
    segments = segment_count(segments);
    int32_t steps = qn_max(segments / 4, 1); /* From a pole to the middle. */
    float middle = qn_maxf(height - 2 * radius, 0);
    float length = qn_maxf(QN_PI * radius + middle, 1e-20F);
    int32_t rings = 0;
    for (int32_t half = 0; half < 2; half++) {
        for (int32_t step = half && middle == 0 ? 1 : 0; step <= steps; step++, rings++) {
            int32_t from_bottom = half * steps + step;
            float angle = QN_PI * (float)from_bottom / (float)(2 * steps);
            bool at_pole = from_bottom % (2 * steps) == 0;
            qn_vec2 normal = {at_pole ? 0 : qn_sin(angle), -qn_cos(angle)};
            qn_vec2 point = {normal.x * radius, normal.y * radius + ((float)half - 0.5F) * middle};
            add_ring(data, point, normal, 1 - (angle * radius + (float)half * middle) / length,
                     segments);
        }
    }
    join_lattice(data, segments, rings - 1, true);
}

void qn_mesh_add_sphere(qn_mesh_data *data, float radius, int32_t segments) {
    qn_mesh_add_capsule(data, radius, 2 * radius, segments);
}

/* `facing` is 1 for up and -1 for down. */
static void add_disc(qn_mesh_data *data, float radius, float z, float facing, int32_t segments) {
    uint32_t centre =
        qn_mesh_add_vertex(data, (qn_vertex){{0, 0, z}, {0, 0, facing}, {0.5F, 0.5F}});
    for (int32_t step = 0; step < segments; step++) {
        qn_vec2 out = around(facing > 0 ? step : segments - step, segments);
        qn_vec2 uv = {0.5F + out.x / 2, 0.5F - facing * out.y / 2};
        uint32_t rim = qn_mesh_add_vertex(
            data, (qn_vertex){{out.x * radius, out.y * radius, z}, {0, 0, facing}, uv});
        qn_mesh_add_triangle(data, centre, rim, step + 1 < segments ? rim + 1 : centre + 1);
    }
}

void qn_mesh_add_cylinder(qn_mesh_data *data, float radius, float height, int32_t segments) {
    segments = segment_count(segments);
    add_ring(data, qn_v2(radius, -height / 2), qn_v2(1, 0), 1, segments);
    add_ring(data, qn_v2(radius, height / 2), qn_v2(1, 0), 0, segments);
    join_lattice(data, segments, 1, false);
    add_disc(data, radius, height / 2, 1, segments);
    add_disc(data, radius, -height / 2, -1, segments);
}
