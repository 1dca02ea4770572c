/* Aims a camera at one point, or so that it keeps several in view. */
#include <quoin/icons.h>

#include "core/misuse.h"
#include "render/scene/camera3.h"
#include "world/lattice.h"

#include <quoin/box.h>

void qn_aim_at(qn_shot *shot, qn_vec3 point) {
    const qn_lattice lattice = qn_lattice_of(&qn_sim_game(shot->sim)->tables);
    const qn_rect level = qn_lattice_area(&lattice, qn_grid_bounds(qn_sim_grid(shot->sim)));
    shot->camera2.centre = qn_lattice_point(&lattice, qn_v3_xy(point));
    shot->camera2 = qn_camera2_clamp(shot->camera2, shot->size, level);
}

static void frame_flat(qn_shot *shot, qn_box around) {
    const qn_lattice lattice = qn_lattice_of(&qn_sim_game(shot->sim)->tables);
    const qn_vec3 cells = qn_v3_sub(around.max, around.min);
    /* Both ways across a grid of diamonds run slantwise. */
    const float slanted = (cells.x + cells.y) / 2;
    const qn_vec2 span = lattice.kind == QN_DIAMONDS
                             ? qn_v2_scale(lattice.size, slanted)
                             : qn_v2(cells.x * lattice.step.x, cells.y * lattice.step.y);
    const float closest = shot->camera2.zoom > 0 ? shot->camera2.zoom : 1;
    const float fitting =
        qn_minf(shot->size.x / qn_maxf(span.x, 1), shot->size.y / qn_maxf(span.y, 1));
    shot->camera2.zoom = qn_minf(closest, fitting);
    qn_aim_at(shot, qn_box_centre(around));
}

/* How much further back, or for an orthographic lens how many times as wide, it must be to show
 * all within `margin` of `point`. */
static float shortfall(const qn_lens *lens, qn_vec3 point, float margin) {
    const qn_vec3 way = qn_v3_sub(point, lens->camera.eye);
    const float across = (fabsf(qn_v3_dot(way, lens->right)) + margin) / lens->half_size.x;
    const float upward = (fabsf(qn_v3_dot(way, lens->up)) + margin) / lens->half_size.y;
    return qn_maxf(across, upward) - (lens->orthographic ? 0 : qn_lens_depth(lens, point));
}

static void frame_solid(qn_shot *shot, qn_vec3 centre, const qn_vec3 *points, int32_t count,
                        float margin) {
    qn_camera3 *camera = &shot->camera3;
    camera->eye = qn_v3_add(centre, qn_v3_sub(camera->eye, camera->target));
    camera->target = centre;
    const qn_lens lens = qn_lens_make(camera, shot->size.x / shot->size.y);
    float most = 0;
    for (int32_t i = 0; i < count; i++) {
        most = qn_maxf(most, shortfall(&lens, points[i], margin));
    }
    if (lens.orthographic) {
        camera->ortho_height *= qn_maxf(most, 1);
    } else {
        camera->eye = qn_v3_sub(camera->eye, qn_v3_scale(lens.forward, most));
        camera->far_clip = lens.camera.far_clip + most;
    }
}

void qn_aim_at_all(qn_shot *shot, const qn_vec3 *points, int32_t count, float margin) {
    if (count <= 0 || !QN_EXPECT_GIVEN(points)) {
        return;
    }
    qn_box around = {points[0], points[0]};
    for (int32_t i = 1; i < count; i++) {
        around = qn_box_union(around, (qn_box){points[i], points[i]});
    }
    if (qn_sim_game(shot->sim)->tables.cell_pixels > 0) {
        frame_flat(shot, qn_box_grow(around, margin));
    } else {
        frame_solid(shot, qn_box_centre(around), points, count, margin);
    }
}
