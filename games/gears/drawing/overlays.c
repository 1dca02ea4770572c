/* The lines that are drawn over a gear to explain it.
 *
 * A gear may have a million edges, so the work is kept to what can be seen. Strokes outside the
 * view are dropped, teeth too small to tell apart are drawn as their tip line, and the gears that
 * do not fit, which may lie a hundred deep, are left out of the views. */
#include "workbench.h"

static const uint32_t SELECTION_COLOR = 0x8FF3FF;
static const uint32_t PITCH_COLOR = 0xFF5FA8;
static const uint32_t MATE_COLOR = 0x66FF8C;
static const uint32_t COLLIDER_COLOR = 0x66FF8C;
static const uint32_t WIRE_COLOR = 0xD8B878;
static const uint32_t VERTEX_COLOR = 0xFFFFFF;
static const float LEAST_PITCH = 1.0F / 200; /* Of the view's height. */

/* Draws in a gear's own frame, in millimetres above its underside. */
typedef struct {
    qn_scene *scene;
    const gears_sight *gear;
    qn_mat4 to_scene;
    qn_vec2 low, high; /* Around all that the view can show. */
    bool shows_teeth;
    qn_line_style style;
} pen;

static bool can_tell_teeth_apart(const qn_scene *scene, const gears_sight *gear) {
    const qn_pose at = gear->pose;
    const double pitch = gear->cog->sizes.pitch;
    qn_vec2 here;
    qn_vec2 east;
    qn_vec2 north;
    if (!qn_scene_project(scene, gears_in_scene(at.x, at.y, gear->top), &here) ||
        !qn_scene_project(scene, gears_in_scene(at.x + pitch, at.y, gear->top), &east) ||
        !qn_scene_project(scene, gears_in_scene(at.x, at.y + pitch, gear->top), &north)) {
        return true;
    }
    const float seen = qn_maxf(qn_v2_distance(here, east), qn_v2_distance(here, north));
    return seen > LEAST_PITCH * qn_scene_viewport(scene).h;
}

static pen take_pen(qn_scene *scene, const gears_sight *gear, qn_pose pose, qn_line_style style) {
    const qn_box reach =
        qn_scene_reach(scene, gear->bottom / GEARS_CELL_MM, gear->top / GEARS_CELL_MM);
    const qn_vec2 near = qn_v2_scale(qn_v3_xy(reach.min), GEARS_CELL_MM);
    const qn_vec2 far = qn_v2_scale(qn_v3_xy(reach.max), GEARS_CELL_MM);
    const qn_vec2 middle = qn_v2_lerp(near, far, 0.5F);
    const qn_vec2 centre = gears_point_of(qn_pose_to_local(pose, (qn_pose){middle.x, middle.y, 0}));
    const float radius = qn_v2_distance(near, far) / 2;
    return (pen){
        .scene = scene,
        .gear = gear,
        .to_scene = gears_matrix(pose, gear->bottom, qn_v3(1, 1, 1)),
        .low = {centre.x - radius, centre.y - radius},
        .high = {centre.x + radius, centre.y + radius},
        .shows_teeth = can_tell_teeth_apart(scene, gear),
        .style = style,
    };
}

static void stroke(const pen *with, qn_vec3 from, qn_vec3 to) {
    const bool may_show =
        qn_maxf(from.x, to.x) > with->low.x && qn_minf(from.x, to.x) < with->high.x &&
        qn_maxf(from.y, to.y) > with->low.y && qn_minf(from.y, to.y) < with->high.y;
    if (may_show) {
        qn_scene_line(with->scene, qn_mat4_point(&with->to_scene, from),
                      qn_mat4_point(&with->to_scene, to), with->style);
    }
}

static qn_vec3 on_face(const pen *with, qn_vec2 point) {
    return qn_v3(point.x, point.y, with->gear->top - with->gear->bottom);
}

/* For a rack it is a straight line, as in qn_gear_sizes. */
static void draw_circle(const pen *with, double diameter) {
    enum { STEPS = 96 };
    const qn_cog *self = with->gear->cog;
    const float radius = (float)diameter / 2;
    if (qn_cog_is_rack(self)) {
        const float end = (float)qn_cog_half_length(self);
        stroke(with, on_face(with, qn_v2(-end, radius)), on_face(with, qn_v2(end, radius)));
        return;
    }
    qn_vec2 from = {radius, 0};
    for (int32_t i = 1; i <= STEPS; i++) {
        const qn_vec2 to = qn_v2_scale(qn_v2_from_angle(QN_TAU * (float)i / STEPS), radius);
        stroke(with, on_face(with, from), on_face(with, to));
        from = to;
    }
}

static void draw_loops(const pen *with, const qn_outline *outline) {
    for (int32_t index = 0; index < outline->ends.count; index++) {
        const qn_loop loop = qn_outline_loop(outline, index);
        qn_vec2 from = loop.points[loop.count - 1];
        for (int32_t i = 0; i < loop.count; i++) {
            stroke(with, on_face(with, from), on_face(with, loop.points[i]));
            from = loop.points[i];
        }
    }
}

static void draw_outline(const pen *with) {
    draw_loops(with, &with->gear->model->outline);
}

static void draw_colliders(const pen *with) {
    draw_loops(with, &with->gear->model->pieces);
}

/* A closed solid has each edge twice, once each way. This is true of one of the two. */
static bool runs_forward(qn_vec3 from, qn_vec3 to) {
    if (from.x != to.x) {
        return from.x < to.x;
    }
    return from.y != to.y ? from.y < to.y : from.z < to.z;
}

/* The underside is never seen. */
static void draw_wireframe(const pen *with) {
    const qn_mesh_data *solid = &with->gear->model->solid;
    for (int32_t first = 0; first < solid->indices.count; first += 3) {
        const uint32_t *corners = solid->indices.items + first;
        for (int32_t i = 0; i < 3; i++) {
            const qn_vec3 from = solid->vertices.items[corners[i]].position;
            const qn_vec3 to = solid->vertices.items[corners[(i + 1) % 3]].position;
            if ((from.z > 0 || to.z > 0) && runs_forward(from, to)) {
                stroke(with, from, to);
            }
        }
    }
}

/* The walls have a vertex wherever the caps have. A stroke of no length is a dot. */
static void draw_vertices(const pen *with) {
    const qn_mesh_data *solid = &with->gear->model->solid;
    for (int32_t i = 0; i < solid->vertices.count; i++) {
        const qn_vertex *vertex = &solid->vertices.items[i];
        if (fabsf(vertex->normal.z) < 1) {
            stroke(with, vertex->position, vertex->position);
        }
    }
}

static void draw_teeth(qn_scene *scene, const gears_sight *gear, qn_pose pose,
                       void (*draw)(const pen *), qn_line_style style) {
    const pen with = take_pen(scene, gear, pose, style);
    if (with.shows_teeth) {
        draw(&with);
    } else {
        draw_circle(&with, gear->cog->sizes.tip_diameter);
    }
}

static void draw_pitch_circle(qn_scene *scene, const gears_sight *gear, uint32_t color) {
    const pen with =
        take_pen(scene, gear, gear->pose, (qn_line_style){qn_rgb(color), 2, QN_DEPTH_ON_TOP});
    draw_circle(&with, gear->cog->sizes.pitch_diameter);
}

void gears_draw_stand_in(qn_scene *scene, const gears_sight *gear) {
    const pen with = take_pen(scene, gear, gear->pose, (qn_line_style){qn_rgb(WIRE_COLOR), 2});
    draw_circle(&with, gear->cog->sizes.tip_diameter);
}

void gears_draw_views(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear) {
    const gears_views *views = &bench->views;
    if (views->pitch_circles && !gears_is_carrying(bench)) {
        draw_pitch_circle(scene, gear, PITCH_COLOR);
    }
    if (gears_clashes(gear->body)) {
        return;
    }
    if (views->wireframe) {
        draw_teeth(scene, gear, gear->pose, draw_wireframe, (qn_line_style){qn_rgb(WIRE_COLOR), 1});
    }
    if (views->colliders) {
        draw_teeth(scene, gear, gear->pose, draw_colliders,
                   (qn_line_style){qn_rgb(COLLIDER_COLOR), 1});
    }
    if (views->vertices) {
        draw_teeth(scene, gear, gear->pose, draw_vertices,
                   (qn_line_style){qn_rgb(VERTEX_COLOR), 2});
    }
}

static bool fits_carried_gear(const qn_shot *shot, const gears_sight *gear) {
    const gears_workbench *bench = shot->art;
    const int32_t index = qn_level_find(qn_sim_level(shot->sim), bench->selected);
    if (!gears_is_carrying(bench) || index < 0) {
        return false;
    }
    qn_cog carried = gears_parts_of(shot->sim)->cogs[index];
    if (!carried.valid || carried.layer != gear->cog->layer) {
        return false;
    }
    qn_cog mirrored = carried; /* A drag turns the helix round if that is all it takes. */
    mirrored.gear.helix = -carried.gear.helix;
    return qn_cog_meshing_distance(&carried, gear->cog) > 0 ||
           qn_cog_meshing_distance(&mirrored, gear->cog) > 0;
}

void gears_draw_marks(const qn_shot *shot, qn_scene *scene, const gears_sight *gear) {
    const gears_workbench *bench = shot->art;
    /* A helix has turned the top face away from the outline, which is that of the underside. */
    const qn_pose face = qn_pose_to_world(gear->pose, cog_twist(gear->cog));
    if (gear->id == gears_marked(shot)) {
        draw_teeth(scene, gear, face, draw_outline, (qn_line_style){qn_rgb(SELECTION_COLOR), 2});
    } else if (shot->editing) {
        return;
    } else if (fits_carried_gear(shot, gear)) {
        draw_pitch_circle(scene, gear, MATE_COLOR);
    } else if (gear->id == bench->pointer.hovered) {
        draw_teeth(scene, gear, face, draw_outline, (qn_line_style){.width = 1.5F});
    }
}
