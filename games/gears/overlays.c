/* What is drawn over the gears to explain them: the selection, the views and the labels. */
#include "workbench.h"

#include <quoin/number.h>
#include <quoin/shapes.h>

#include <stdio.h>

static const uint32_t SELECTION_COLOR = 0x8FF3FF;
static const uint32_t PITCH_COLOR = 0xFF5FA8;
static const uint32_t COLLIDER_COLOR = 0x66FF8C;

static void draw_loops(qn_scene *scene, const qn_outline *outline, qn_mat4 matrix,
                       qn_line_style style) {
    for (int32_t index = 0; index < outline->ends.count; index++) {
        qn_loop loop = qn_outline_loop(outline, index);
        for (int32_t i = 0; i < loop.count; i++) {
            qn_vec2 from = loop.points[i];
            qn_vec2 to = loop.points[(i + 1) % loop.count];
            qn_scene_line(scene, qn_mat4_point(&matrix, qn_v3(from.x, from.y, 0)),
                          qn_mat4_point(&matrix, qn_v3(to.x, to.y, 0)), style);
        }
    }
}

static qn_vec3 pitch_point(const cog *self, float share) {
    if (self->gear.kind == QN_GEAR_RACK) {
        return qn_v3((share - 0.5F) * (float)(self->gear.teeth * self->sizes.pitch), 0, 0);
    }
    qn_vec2 point =
        qn_v2_scale(qn_v2_from_angle(QN_TAU * share), (float)self->sizes.pitch_diameter / 2);
    return qn_v3(point.x, point.y, 0);
}

static void draw_pitch_circle(qn_scene *scene, const cog *self, qn_mat4 matrix) {
    enum { STEPS = 96 };
    for (int32_t i = 0; i < STEPS; i++) {
        qn_vec3 from = qn_mat4_point(&matrix, pitch_point(self, (float)i / STEPS));
        qn_vec3 to = qn_mat4_point(&matrix, pitch_point(self, (float)(i + 1) / STEPS));
        qn_scene_line(scene, from, to, (qn_line_style){qn_rgb(PITCH_COLOR), 2, QN_DEPTH_ON_TOP});
    }
}

static void draw_vertices(qn_scene *scene, const gears_sight *gear) {
    qn_mat4 matrix = gears_matrix(gear->pose, gear->bottom, qn_v3(1, 1, 1));
    qn_camera3 camera = qn_scene_camera(scene);
    float size = qn_v3_distance(camera.eye, camera.target) / 450; /* About three pixels. */
    qn_material marker = {.shading = QN_SHADE_UNLIT, .no_shadow = true};
    for (int32_t i = 0; i < gear->model->solid.vertices.count; i++) {
        qn_vec3 at = qn_mat4_point(&matrix, gear->model->solid.vertices.items[i].position);
        qn_scene_billboard(scene, &marker,
                           &(qn_billboard){qn_v3_lerp(at, camera.eye, 0.003F), {size, size}});
    }
}

void gears_draw_overlays(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear) {
    qn_mat4 on_top = gears_matrix(gear->pose, gear->top, qn_v3(1, 1, 1));
    if (bench->views.colliders) {
        draw_loops(scene, &gear->model->pieces, on_top,
                   (qn_line_style){qn_rgb(COLLIDER_COLOR), 1, QN_DEPTH_ON_TOP});
    }
    if (bench->views.pitch_circles) {
        draw_pitch_circle(scene, gear->cog, on_top);
    }
    if (bench->views.vertices) {
        draw_vertices(scene, gear);
    }
    if (gear->placement->id == bench->selected) {
        /* A helix has turned the top face away from the outline, which is that of the underside. */
        qn_pose pose = qn_pose_to_world(gear->pose, cog_twist(gear->cog));
        qn_line_style style = {qn_rgb(SELECTION_COLOR), 2, QN_DEPTH_ON_TOP};
        draw_loops(scene, &gear->model->outline, gears_matrix(pose, gear->top, qn_v3(1, 1, 1)),
                   style);
    }
}

typedef struct {
    char text[128];
} label;

/* Three figures are all that the eye takes in. */
static qn_number_text brief(float value) {
    float size = fabsf(value);
    return qn_number_format_rounded(size, (size < 100) + (size < 10) + (size < 0.1F));
}

static label describe(const cog *self, const gears_body *body, float motor_rpm) {
    label out = {""};
    /* Backlash makes the measured speed tremble, so one that is near the ideal is shown as that. */
    float ideal = body->ratio * motor_rpm;
    float speed = fabsf(body->speed - ideal) < 0.1F * fabsf(ideal) ? ideal : body->speed;
    float ratio = fabsf(body->ratio);
    if (body->flags & (GEARS_CLASHES | GEARS_JAMMED)) {
        snprintf(out.text, sizeof out.text, "%s",
                 body->flags & GEARS_CLASHES ? "Does not fit" : "Jammed");
    } else if (self->gear.kind == QN_GEAR_RACK) {
        snprintf(out.text, sizeof out.text, "%s mm/s", brief(body->speed).text);
    } else if (ratio < 1e-6F) {
        snprintf(out.text, sizeof out.text, "%s rpm", brief(fabsf(speed) < 0.05F ? 0 : speed).text);
    } else {
        snprintf(out.text, sizeof out.text, "%s rpm · %s:%s", brief(speed).text,
                 brief(qn_maxf(1 / ratio, 1)).text, brief(qn_maxf(ratio, 1)).text);
    }
    return out;
}

static float train_rpm(const qn_sim *sim, const gears_parts *parts, const gears_body *body) {
    const gears_state *state = qn_sim_state(sim);
    for (int32_t i = 0; i < state->count; i++) {
        if (state->bodies[i].train == body->train && cog_has_motor(&parts->cogs[i])) {
            return qn_sim_level(sim)->placements.items[i].fields[GEARS_RPM];
        }
    }
    return 0;
}

/* Slides a label down until it is clear of the earlier ones. */
static qn_rect make_room(qn_rect rect, const qn_rect *taken, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (qn_rect_overlaps(rect, taken[i])) {
            rect.y = taken[i].y + taken[i].h + 2;
            i = -1;
        }
    }
    return rect;
}

/* Under the axle, or on the front of a ring's rim. */
static qn_vec3 label_point(const qn_shot *shot, const cog *self, int32_t index) {
    double forward =
        self->gear.kind == QN_GEAR_INTERNAL ? cog_radius(self) : self->gear.bore / 2 + 4;
    qn_pose at = qn_pose_to_world(
        (qn_pose){self->pose.x, self->pose.y, ((gears_workbench *)shot->art)->orbit.yaw},
        (qn_pose){.y = -forward});
    return gears_in_scene(at.x, at.y,
                          gears_height_of(shot->art, shot->sim, index) + self->gear.thickness);
}

void gears_hud(const qn_shot *shot) {
    const gears_workbench *bench = shot->art;
    const gears_state *state = shot->state;
    const gears_parts *parts = gears_parts_of(shot->sim);
    qn_canvas_set_resolution(shot->canvas, 960, 720, QN_FIT_SMOOTH);
    qn_rect taken[GEARS_MAX];
    int32_t count = 0;
    for (int32_t i = 0; i < parts->count && !bench->views.no_labels; i++) {
        const gears_body *body = &state->bodies[i];
        bool shares_label = parts->cogs[i].mount == GEARS_STACKED && body->parent >= 0;
        qn_vec2 at;
        bool lies_idle = parts->cogs[i].mount == GEARS_LOOSE && fabsf(body->speed) < 0.5F;
        bool unlabelled = (shares_label || lies_idle) && !(body->flags & GEARS_CLASHES);
        if (unlabelled || !qn_camera3_project(&shot->camera3, qn_canvas_visible(shot->canvas),
                                              label_point(shot, &parts->cogs[i], i), &at)) {
            continue;
        }
        label text = describe(&parts->cogs[i], body, train_rpm(shot->sim, parts, body));
        qn_text_style style = {.size = 11, .color = qn_rgb(0xF4EBD8), .anchor = QN_CENTRE};
        float width = qn_text_size(shot->canvas, &style, text.text).x + 12;
        qn_rect pill = make_room((qn_rect){at.x - width / 2, at.y + 2, width, 17}, taken, count);
        taken[count++] = pill;
        uint32_t back = body->flags & (GEARS_CLASHES | GEARS_JAMMED) ? 0xB3261A : 0x14120F;
        qn_draw_round_rect(shot->canvas, pill, pill.h / 2, qn_color_fade(qn_rgb(back), 0.74F));
        qn_draw_text(shot->canvas, qn_v2(at.x, pill.y + pill.h / 2), &style, "%s", text.text);
    }
}
