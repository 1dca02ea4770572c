/* What the machine stands on: the table, the framed cutting mat, and the things left beside it. */
#include "workbench.h"

/* Millimetres. */
static const float TABLE_HEIGHT = -10;
static const float FRAME_HEIGHT = 12;
static const float MAT_TILE = 80;

static void draw_mat(const gears_workbench *bench, qn_scene *scene) {
    const qn_vec2 size = {GEARS_BOARD_WIDTH, GEARS_BOARD_DEPTH};
    qn_face mat = gears_flat_face((qn_pose){size.x / 2, size.y / 2, 0}, 0, size);
    mat.uv = (qn_rect){0, 0, size.x / MAT_TILE, size.y / MAT_TILE};
    qn_scene_face(scene, &(qn_material){.albedo = bench->mat, .no_shadow = true}, &mat);

    qn_face print = gears_flat_face((qn_pose){72, size.y - 28, 0}, 0.3F, qn_v2(112, 38.5F));
    print.color = qn_color_fade(qn_rgb(0xA9D8C4), 0.55F);
    qn_scene_face(
        scene, &(qn_material){.albedo = bench->logo, .surface = QN_SURFACE_BLENDED, .clamp = true},
        &print);
}

static void draw_frame(const gears_workbench *bench, qn_scene *scene) {
    const qn_material wood = {.color = qn_rgb(0xA8907E), .albedo = bench->wood, .smoothness = 0.4F};
    const qn_material brass = gears_polished(0xE8B752);
    const double outside = 8;
    qn_scene_mesh(scene, bench->frame, &wood, qn_mat4_identity());
    for (int32_t corner = 0; corner < 4; corner++) {
        qn_pose at = {corner % 2 ? -outside : GEARS_BOARD_WIDTH + outside,
                      corner / 2 ? -outside : GEARS_BOARD_DEPTH + outside, corner};
        qn_scene_mesh(scene, bench->screw, &brass, gears_matrix(at, FRAME_HEIGHT, qn_v3(4, 4, 4)));
    }
}

static void draw_stationery(const gears_workbench *bench, qn_scene *scene) {
    static const qn_pose SHEETS[] = {{-130, 130, 0.2}, {690, 250, -0.26}};
    static const qn_pose PENCILS[] = {{-62, 120, -0.16}, {330, 452, 1.45}};
    const qn_material paper = {
        .color = qn_rgb(0xD8C8A8), .albedo = bench->blueprint, .clamp = true, .no_shadow = true};
    for (int32_t i = 0; i < QN_COUNT(SHEETS); i++) {
        qn_face sheet = gears_flat_face(SHEETS[i], TABLE_HEIGHT + 0.5F, qn_v2(210, 280));
        sheet.uv = (qn_rect){(float)i / 2, 0, 0.5F, 1};
        qn_scene_face(scene, &paper, &sheet);
    }
    for (int32_t i = 0; i < QN_COUNT(PENCILS); i++) {
        qn_scene_mesh(scene, bench->pencil, &(qn_material){.smoothness = 0.4F},
                      gears_matrix(PENCILS[i], TABLE_HEIGHT + 4, qn_v3(1, 1, 1)));
    }
}

void gears_draw_table(const gears_workbench *bench, qn_scene *scene) {
    const qn_pose middle = {GEARS_BOARD_WIDTH / 2.0, GEARS_BOARD_DEPTH / 2.0, 0};
    const qn_vec2 size = {3500, 3500};
    qn_face table = gears_flat_face(middle, TABLE_HEIGHT, size);
    table.uv = (qn_rect){0, 0, size.x / 700, size.y / 350};
    qn_scene_face(scene, &(qn_material){.albedo = bench->wood, .no_shadow = true}, &table);
    draw_mat(bench, scene);
    draw_frame(bench, scene);
    draw_stationery(bench, scene);
}
