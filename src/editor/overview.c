/* A picture of a whole level, in the game's own art. */
#include "editor/cutaway.h"
#include "editor/eye.h"
#include "stage/shot.h"

#include <quoin/offscreen.h>
#include <quoin/overview.h>

enum { LONGEST_SIDE = 4096, WIDTH_3D = 1600, HEIGHT_3D = 1200, MARGIN_3D = 24 };

/* A level this many times wider than it is tall reads better from nearly overhead. */
enum { LOW_LEVEL = 3 };
static const float STEEP_PITCH = 1.15F;

/* In 2D, the game's own pixels unless that would be too large. */
static qn_vec2 picture_size(const qn_stage *stage) {
    const qn_lattice unit = qn_unit_lattice_of(&stage->game->tables);
    const qn_rect area = qn_lattice_area(&unit, qn_grid_bounds(qn_sim_grid(stage->sim)));
    const qn_vec2 cells = {area.w, area.h};
    float cell_pixels = (float)stage->game->tables.cell_pixels;
    if (cell_pixels == 0) {
        return qn_v2(WIDTH_3D, HEIGHT_3D);
    }
    float zoom = qn_minf(cell_pixels, LONGEST_SIDE / qn_maxf(cells.x, cells.y));
    return qn_v2(ceilf(cells.x * zoom), ceilf(cells.y * zoom));
}

static void draw(const qn_stage *stage, const qn_sim *shown, qn_canvas *canvas) {
    qn_eye eye = {.cell_pixels = stage->game->tables.cell_pixels,
                  .output = qn_canvas_output_size(canvas),
                  .world = qn_sim_grid(shown)->size,
                  .unlimited = true,
                  .lattice = qn_unit_lattice_of(&stage->game->tables)};
    qn_eye_face_corner(&eye);
    eye.orthographic = true;
    if (eye.world.z * LOW_LEVEL < qn_max(eye.world.x, eye.world.y)) {
        eye.yaw /= 2;
        eye.pitch = STEEP_PITCH;
    }
    float margin = eye.cell_pixels > 0 ? 0 : MARGIN_3D;
    qn_eye_frame(&eye,
                 (qn_rect){margin, margin, eye.output.x - 2 * margin, eye.output.y - 2 * margin});
    qn_shot shot = qn_stage_aim(stage, canvas, 1);
    shot.sim = shown;
    qn_eye_light(&eye, canvas);
    qn_eye_aim(&eye, &shot);
    qn_shot_draw_world(&shot);
}

bool qn_stage_save_overview(const qn_stage *stage, const char *path, qn_error *err) {
    qn_vec2 size = picture_size(stage);
    qn_offscreen *offscreen =
        qn_offscreen_create(QN_RENDERER_CPU, (int32_t)size.x, (int32_t)size.y, err);
    if (!offscreen) {
        return false;
    }
    const qn_grid *whole = qn_sim_grid(stage->sim);
    qn_slice slice = {0};
    qn_stand_in twin = {0};
    const qn_grid *unroofed = qn_slice_of(&slice, whole, qn_layers_under_roof(whole));
    draw(stage, qn_stand_in_for(&twin, stage->sim, unroofed), qn_offscreen_begin(offscreen));
    qn_offscreen_render(offscreen);
    bool ok = qn_renderer_save(qn_offscreen_renderer(offscreen), path, err);
    qn_stand_in_free(&twin);
    qn_slice_free(&slice);
    qn_offscreen_destroy(offscreen);
    return ok;
}
