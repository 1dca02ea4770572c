#include "editor/eye.h"

#include "render/canvas/frames.h"
#include "render/scene/main_scene.h"

#include <quoin/canvas.h>

static const float FIELD_OF_VIEW = QN_PI / 4;
static const float RADIANS_PER_PIXEL = 0.006F;
static const float MAX_ZOOM = 1024;
/* Past these a frame would cost far more than it shows. */
static const float MAX_CELLS_HIGH_2D = 320;
static const float MAX_CELLS_HIGH_3D = 200;
static const float SURROUNDINGS = 10;      /* Cells in view around a first-person camera. */
static const float BETWEEN_PANELS = 0.62F; /* About how much of the picture they leave. */
static const float SCALE_SLACK = 0.2F;     /* A whole scale may crop the player's view a little. */
static const float CORNER_YAW = -0.5F;
static const float CORNER_PITCH = 0.7F;
static const float STEEP_PITCH = 1.25F;

static bool is_flat(const qn_eye *eye) {
    return eye->cell_pixels > 0;
}

static bool is_square(const qn_eye *eye) {
    return eye->lattice.kind == QN_SQUARES;
}

/* What the level takes up, in the units of `target`. */
static qn_box level_box(const qn_eye *eye) {
    if (is_square(eye)) {
        return (qn_box){{0, 0, 0}, qn_cell_corner(eye->world)};
    }
    const qn_region all = {{0, 0, 0}, {eye->world.x - 1, eye->world.y - 1, 0}};
    const qn_rect area = qn_lattice_area(&eye->lattice, all);
    return (qn_box){{area.x, area.y, 0}, {area.x + area.w, area.y + area.h, 1}};
}

qn_vec3 qn_eye_forward(const qn_eye *eye) {
    float level = qn_cos(eye->pitch);
    return qn_v3(qn_sin(eye->yaw) * level, qn_cos(eye->yaw) * level, -qn_sin(eye->pitch));
}

static qn_vec3 right_of(const qn_eye *eye) {
    return is_flat(eye) ? qn_v3(1, 0, 0) : qn_v3(qn_cos(eye->yaw), -qn_sin(eye->yaw), 0);
}

static qn_vec3 down_of(const qn_eye *eye) {
    return is_flat(eye) ? qn_v3(0, 1, 0) : qn_v3_cross(qn_eye_forward(eye), right_of(eye));
}

/* The height of the picture at a distance of one. */
static float picture_height(float fov_y) {
    return 2 * tanf(fov_y / 2);
}

static void set_zoom(qn_eye *eye, float zoom) {
    float most_cells = is_flat(eye) ? MAX_CELLS_HIGH_2D : MAX_CELLS_HIGH_3D;
    eye->zoom = qn_clampf(zoom, eye->unlimited ? 0 : eye->output.y / most_cells, MAX_ZOOM);
}

void qn_eye_resize(qn_eye *eye, qn_vec2 output) {
    if (eye->output.y > 0 && output.y != eye->output.y) {
        eye->zoom *= output.y / eye->output.y;
    }
    eye->output = output;
}

static bool is_inside_level(const qn_eye *eye, const qn_camera3 *camera) {
    qn_region all = {{0, 0, 0}, qn_cell_sub(eye->world, qn_cell_at(1, 1, 1))};
    return camera->ortho_height <= 0 && eye->world.z > 1 &&
           qn_region_contains(all, qn_cell_of(camera->eye));
}

void qn_eye_follow(qn_eye *eye, const qn_shot *shot) {
    const qn_camera3 *camera = &shot->camera3;
    if (is_flat(eye)) {
        qn_vec2 centre = qn_v2_scale(shot->camera2.centre, 1 / (float)eye->cell_pixels);
        eye->target = qn_v3(centre.x, centre.y, 0);
    } else {
        eye->target = is_inside_level(eye, camera) ? camera->eye : camera->target;
    }
}

static void take_over_3d(qn_eye *eye, const qn_camera3 *camera) {
    qn_vec3 forward = qn_v3_normalize(qn_v3_sub(camera->target, camera->eye));
    bool looks_down = qn_v2_length(qn_v3_xy(forward)) < 0.01F;
    qn_vec3 heading = looks_down ? camera->up : forward;
    float fov_y = camera->fov_y > 0 ? camera->fov_y : QN_PI / 3;
    float cells_high = picture_height(fov_y) * qn_v3_distance(camera->eye, camera->target);
    eye->yaw = qn_atan2(heading.x, heading.y);
    eye->pitch = asinf(qn_clampf(-forward.z, -1, 1));
    eye->orthographic = false;
    if (camera->ortho_height > 0) {
        cells_high = camera->ortho_height;
        eye->yaw += CORNER_YAW;
        eye->pitch = CORNER_PITCH / 2;
    } else if (is_inside_level(eye, camera)) {
        cells_high = SURROUNDINGS;
        eye->pitch = STEEP_PITCH;
    }
    set_zoom(eye, eye->output.y / cells_high * BETWEEN_PANELS);
}

static float keep_inside(float middle, float reach, float low, float high) {
    float inset = qn_minf(reach, (high - low) / 2);
    return qn_clampf(middle, low + inset, high - inset);
}

static void keep_target_inside(qn_eye *eye, qn_vec2 reach) {
    const qn_box level = level_box(eye);
    eye->target.x = keep_inside(eye->target.x, reach.x, level.min.x, level.max.x);
    eye->target.y = keep_inside(eye->target.y, reach.y, level.min.y, level.max.y);
}

/* The level, rather than what lies outside it, should fill `area`, with all that the player saw. */
static void take_over_2d(qn_eye *eye, const qn_shot *shot, qn_rect area) {
    float zoom = shot->camera2.zoom > 0 ? shot->camera2.zoom : 1;
    float scale = qn_maxf(floorf(area.w / shot->size.x + SCALE_SLACK), 1);
    set_zoom(eye, zoom * (float)eye->cell_pixels * scale);
    keep_target_inside(eye, qn_v2(area.w / 2 / eye->zoom, area.h / 2 / eye->zoom));
    qn_eye_pan(eye, qn_v2_sub(qn_rect_centre(area), qn_v2_scale(eye->output, 0.5F)));
}

void qn_eye_take_over(qn_eye *eye, const qn_shot *shot, qn_rect area) {
    qn_eye_follow(eye, shot);
    if (is_flat(eye)) {
        take_over_2d(eye, shot, area);
        return;
    }
    take_over_3d(eye, &shot->camera3);
    float reach = eye->output.y / eye->zoom / 2 * BETWEEN_PANELS;
    keep_target_inside(eye, qn_v2(reach, reach));
}

/* How far a box of `size` reaches along `direction`. */
static float extent(qn_vec3 size, qn_vec3 direction) {
    return fabsf(size.x * direction.x) + fabsf(size.y * direction.y) + fabsf(size.z * direction.z);
}

void qn_eye_frame(qn_eye *eye, qn_rect area) {
    const qn_box level = level_box(eye);
    qn_vec3 size = qn_v3_sub(level.max, level.min);
    /* In perspective the near part looms. */
    float room = is_flat(eye) || eye->orthographic ? 1 : 0.82F;
    eye->target = qn_v3_add(level.min, qn_v3_scale(size, 0.5F));
    set_zoom(eye, room * qn_minf(area.w / extent(size, right_of(eye)),
                                 area.h / extent(size, down_of(eye))));
    qn_vec2 middle = qn_rect_centre(area);
    qn_eye_pan(eye, qn_v2_sub(middle, qn_v2_scale(eye->output, 0.5F)));
}

void qn_eye_face(qn_eye *eye, qn_view_side side) {
    eye->yaw = side == QN_FROM_TOP ? 0 : (float)side * -QN_PI / 2;
    eye->pitch = side == QN_FROM_TOP ? QN_PI / 2 : 0;
    eye->orthographic = true;
}

bool qn_eye_faces(const qn_eye *eye, qn_view_side side) {
    qn_eye facing = *eye;
    qn_eye_face(&facing, side);
    return eye->orthographic && eye->yaw == facing.yaw && eye->pitch == facing.pitch;
}

void qn_eye_face_corner(qn_eye *eye) {
    eye->yaw = CORNER_YAW;
    eye->pitch = CORNER_PITCH;
    eye->orthographic = false;
}

static void move_target(qn_eye *eye, qn_vec3 down, qn_vec2 pixels) {
    qn_vec3 move = qn_v3_add(qn_v3_scale(right_of(eye), pixels.x), qn_v3_scale(down, pixels.y));
    eye->target = qn_v3_add(eye->target, qn_v3_scale(move, 1 / eye->zoom));
}

void qn_eye_pan(qn_eye *eye, qn_vec2 drag) {
    move_target(eye, down_of(eye), qn_v2_scale(drag, -1));
}

void qn_eye_travel(qn_eye *eye, qn_vec2 step) {
    bool keeps_height = !is_flat(eye) && eye->pitch > CORNER_PITCH;
    qn_vec3 backward = {-qn_sin(eye->yaw), -qn_cos(eye->yaw), 0};
    move_target(eye, keeps_height ? backward : down_of(eye), step);
}

void qn_eye_orbit(qn_eye *eye, qn_vec2 drag) {
    eye->yaw += drag.x * RADIANS_PER_PIXEL;
    eye->pitch = qn_clampf(eye->pitch + drag.y * RADIANS_PER_PIXEL, -QN_PI / 2, QN_PI / 2);
    eye->orthographic = false;
}

void qn_eye_zoom(qn_eye *eye, float factor, qn_vec2 pixel) {
    qn_vec2 offset = qn_v2_sub(pixel, qn_v2_scale(eye->output, 0.5F));
    qn_eye_pan(eye, qn_v2_scale(offset, -1));
    set_zoom(eye, eye->zoom * factor);
    qn_eye_pan(eye, offset);
}

qn_camera3 qn_eye_camera3(const qn_eye *eye) {
    float cells_high = eye->output.y / eye->zoom;
    /* A flat view stands clear of the level, so that none of it is behind the camera. */
    float depth = extent(qn_cell_corner(eye->world), qn_eye_forward(eye)) + SURROUNDINGS;
    float distance = eye->orthographic ? depth : cells_high / picture_height(FIELD_OF_VIEW);
    return (qn_camera3){
        .eye = qn_v3_sub(eye->target, qn_v3_scale(qn_eye_forward(eye), distance)),
        .target = eye->target,
        .up = qn_v3_scale(down_of(eye), -1),
        .fov_y = FIELD_OF_VIEW,
        .ortho_height = eye->orthographic ? cells_high : 0,
        .near_clip = distance / 50,
        .far_clip = 2 * distance + 3 * SURROUNDINGS,
    };
}

void qn_eye_light(const qn_eye *eye, struct qn_canvas *canvas) {
    qn_light sun = {.kind = QN_LIGHT_SUN,
                    .intensity = 0.85F,
                    .direction = {0.45F, 0.3F, -1},
                    .range = qn_eye_camera3(eye).far_clip,
                    .shadows = true,
                    .shadow_size = 2048};
    qn_scene_change_main(
        canvas,
        &(qn_scene_changes){.no_fog = true, .least_ambient = qn_rgb(0x70747f), .spare_sun = sun});
}

/* On whole pixels, as the canvas draws, so that picking agrees with the picture. */
static qn_vec2 top_left(const qn_eye *eye) {
    return qn_v2(roundf(eye->target.x * eye->zoom - eye->output.x / 2),
                 roundf(eye->target.y * eye->zoom - eye->output.y / 2));
}

/* In the units of `target`. */
static qn_vec2 place_under(const qn_eye *eye, qn_vec2 pixel) {
    return qn_v2_scale(qn_v2_add(pixel, top_left(eye)), 1 / eye->zoom);
}

qn_vec2 qn_eye_point(const qn_eye *eye, qn_vec2 pixel) {
    const qn_vec2 place = place_under(eye, pixel);
    return is_square(eye) ? place : qn_lattice_position(&eye->lattice, place);
}

qn_vec2 qn_eye_pixel(const qn_eye *eye, qn_vec2 point) {
    const qn_vec2 place = is_square(eye) ? point : qn_lattice_point(&eye->lattice, point);
    return qn_v2_sub(qn_v2_scale(place, eye->zoom), top_left(eye));
}

qn_cell qn_eye_cell(const qn_eye *eye, qn_vec2 pixel) {
    const qn_vec2 place = place_under(eye, pixel);
    return is_square(eye) ? qn_cell_of(qn_v3(place.x, place.y, 0))
                          : qn_lattice_cell(&eye->lattice, place);
}

qn_lattice qn_eye_lattice(const qn_eye *eye, qn_vec2 *origin) {
    qn_lattice lattice = eye->lattice;
    lattice.size = qn_v2_scale(lattice.size, eye->zoom);
    lattice.step = qn_v2_scale(lattice.step, eye->zoom);
    *origin = top_left(eye);
    return lattice;
}

qn_ray qn_eye_ray(const qn_eye *eye, qn_vec2 pixel) {
    qn_camera3 camera = qn_eye_camera3(eye);
    return qn_camera3_ray(&camera, (qn_rect){0, 0, eye->output.x, eye->output.y}, pixel);
}

void qn_eye_aim(const qn_eye *eye, qn_shot *shot) {
    shot->editing = true;
    if (!is_flat(eye)) {
        shot->camera3 = qn_eye_camera3(eye);
        return;
    }
    float cell = (float)eye->cell_pixels;
    qn_vec2 centre = place_under(eye, qn_v2_scale(eye->output, 0.5F));
    shot->camera2 = (qn_camera2){qn_v2_scale(centre, cell), eye->zoom / cell};
    qn_canvas_override_camera(shot->canvas, &shot->camera2);
}
