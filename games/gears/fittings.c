/* Everything in the scene that is not a gear: the bench, axles, motors and a clock's hands. */
#include "workbench.h"

static qn_material metal(uint32_t color) {
    return (qn_material){.color = qn_rgb(color), .metallic = 1, .smoothness = 0.72F};
}

void gears_draw_bench(const gears_workbench *bench, qn_scene *scene) {
    const float around = 150; /* Cells of bench on each side of the board. */
    const float mat_tile = 8;
    qn_vec2 size = {GEARS_BOARD_COLUMNS + 2 * around, GEARS_BOARD_ROWS + 2 * around};
    qn_scene_face(scene, &(qn_material){.albedo = bench->wood, .no_shadow = true},
                  &(qn_face){
                      .corner = {-around, -around, -1},
                      .right.x = size.x,
                      .up.y = size.y,
                      .uv = {0, 0, size.x / 70, size.y / 35},
                  });
    qn_scene_face(scene, &(qn_material){.albedo = bench->mat, .no_shadow = true},
                  &(qn_face){
                      .right.x = GEARS_BOARD_COLUMNS,
                      .up.y = GEARS_BOARD_ROWS,
                      .uv = {0, 0, GEARS_BOARD_COLUMNS / mat_tile, GEARS_BOARD_ROWS / mat_tile},
                  });
    qn_scene_mesh(
        scene, bench->frame,
        &(qn_material){.color = qn_rgb(0xA8907E), .albedo = bench->wood, .smoothness = 0.4F},
        qn_mat4_identity());
    qn_material brass = metal(0xE8B752);
    for (int32_t corner = 0; corner < 4; corner++) {
        const double inset = -8;
        qn_pose at = {corner % 2 ? inset : GEARS_BOARD_COLUMNS * GEARS_CELL_MM - inset,
                      corner / 2 ? inset : GEARS_BOARD_ROWS * GEARS_CELL_MM - inset, corner};
        qn_scene_mesh(scene, bench->screw, &brass, gears_matrix(at, 12, qn_v3(4, 4, 4)));
    }
}

static void draw_rod(qn_scene *scene, qn_pose at, float radius, float from, float to,
                     qn_material material) {
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CYLINDER), &material,
                  gears_matrix(at, (from + to) / 2, qn_v3(2 * radius, 2 * radius, to - from)));
}

static void draw_nut(const gears_workbench *bench, qn_scene *scene, qn_pose at, float radius,
                     float height) {
    qn_material black = metal(0xA0A4AC);
    qn_scene_mesh(scene, bench->nut, &black,
                  gears_matrix(at, height + radius / 4, qn_v3(radius, radius, radius / 2)));
}

static void draw_axle(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear,
                      float foot) {
    const cog *self = gear->cog;
    float room = (float)self->sizes.root_diameter / 2;
    float radius = self->gear.bore > 0 ? (float)self->gear.bore / 2 : qn_minf(3, room / 3);
    float head = qn_minf(radius + 1.2F, room);
    bool turns = self->mount == GEARS_MOTOR || self->mount == GEARS_STACKED;
    qn_pose at = {gear->pose.x, gear->pose.y, turns ? gear->pose.angle : gear->placement->at.x};
    qn_material steel = metal(0xB9BEC6);
    draw_rod(scene, at, radius, foot, gear->top, steel);
    if (self->mount == GEARS_MOTOR && foot == 0) {
        draw_rod(scene, at, (float)cog_radius(self) + 5, 0, 3, metal(0x3A3D44));
        draw_rod(scene, at, (float)cog_radius(self) + 2, 3, 5.5F,
                 (qn_material){.color = qn_rgb(0x701812), .smoothness = 0.4F});
    } else if (foot == 0) {
        draw_rod(scene, at, head + 3, 0, 2.5F, metal(0xB88E40));
    }
    if (self->mount == GEARS_LOCKED) {
        draw_nut(bench, scene, at, head + 1, gear->top);
        return;
    }
    qn_material screw = self->mount == GEARS_MOTOR ? metal(0xE8392A) : steel;
    draw_rod(scene, at, qn_minf(head + 1.3F, room), gear->top, gear->top + 0.8F, metal(0x70747C));
    qn_scene_mesh(scene, bench->screw, &screw,
                  gears_matrix(at, gear->top + 0.8F, qn_v3(head, head, head)));
}

/* A ring has no centre to be held by, so a locked one is bolted through its rim. */
static void draw_ring_bolts(const gears_workbench *bench, qn_scene *scene,
                            const gears_sight *gear) {
    enum { BOLTS = 8 };
    float rim = (float)(gear->cog->sizes.outer_diameter - gear->cog->sizes.root_diameter) / 2;
    for (int32_t i = 0; i < BOLTS; i++) {
        qn_pose spoke = {gear->pose.x, gear->pose.y, gear->pose.angle + QN_TAU * (float)i / BOLTS};
        qn_pose at = qn_pose_to_world(spoke, (qn_pose){.x = cog_radius(gear->cog) - rim / 2});
        draw_nut(bench, scene, at, 0.36F * rim, gear->top);
    }
}

static void draw_hand(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear,
                      gears_hand hand) {
    static const struct {
        float length, width, lift; /* Millimetres. */
        uint32_t color;
    } HANDS[] = {
        [GEARS_HOUR_HAND] = {66, 6.5F, 4, 0x5A8CF0},
        [GEARS_MINUTE_HAND] = {100, 5, 7, 0x5A8CF0},
        [GEARS_SECOND_HAND] = {34, 2.4F, 4, 0xF03A2A},
    };
    float base = hand == GEARS_SECOND_HAND ? gear->top + 3 : bench->layer_height[GEARS_LAYERS];
    float height = base + HANDS[hand].lift;
    qn_material paint = metal(HANDS[hand].color);
    draw_rod(scene, gear->pose, HANDS[hand].width * 0.9F, gear->top, height + 2.5F, paint);
    qn_scene_mesh(scene, bench->hand, &paint,
                  gears_matrix(gear->pose, height,
                               qn_v3(HANDS[hand].width, HANDS[hand].length, HANDS[hand].width)));
    if (hand == GEARS_HOUR_HAND) {
        const float radius = 112;
        qn_scene_face(
            scene,
            &(qn_material){.color = qn_rgb(0xC8C4BC),
                           .albedo = qn_assets_smooth_texture(bench->assets, "dial.png"),
                           .surface = QN_SURFACE_CUTOUT},
            &(qn_face){
                .corner = gears_in_scene(gear->pose.x - radius, gear->pose.y - radius, base),
                .right = gears_in_scene(2 * radius, 0, 0),
                .up = gears_in_scene(0, 2 * radius, 0),
            });
    }
}

void gears_draw_fittings(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear,
                         float foot) {
    const cog *self = gear->cog;
    if (self->mount == GEARS_LOOSE || (gear->body->flags & GEARS_CLASHES)) {
        return;
    }
    if (self->gear.kind == QN_GEAR_EXTERNAL || self->gear.kind == QN_GEAR_STRAIGHT) {
        draw_axle(bench, scene, gear, foot);
    } else if (self->gear.kind == QN_GEAR_INTERNAL && self->mount == GEARS_LOCKED) {
        draw_ring_bolts(bench, scene, gear);
    }
    gears_hand hand = (gears_hand)gear->placement->fields[GEARS_HAND];
    if (hand != GEARS_NO_HAND) {
        draw_hand(bench, scene, gear, hand);
    }
}
