/* What holds a gear or is held by it: axles, motors, bolts, and a clock's hands and dial. */
#include "workbench.h"

qn_material gears_polished(uint32_t color) {
    return (qn_material){.color = qn_rgb(color), .metallic = 1, .smoothness = 0.72F};
}

static void draw_rod(qn_scene *scene, qn_pose at, float radius, float from, float to,
                     qn_material material) {
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CYLINDER), &material,
                  gears_matrix(at, (from + to) / 2, qn_v3(2 * radius, 2 * radius, to - from)));
}

static void draw_nut(const gears_workbench *bench, qn_scene *scene, qn_pose at, float radius,
                     float height) {
    qn_material steel = gears_polished(0xA0A4AC);
    qn_scene_mesh(scene, bench->nut, &steel,
                  gears_matrix(at, height + radius / 4, qn_v3(radius, radius, radius / 2)));
}

static void draw_axle(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear,
                      float foot) {
    const qn_cog *self = gear->cog;
    float room = (float)self->sizes.root_diameter / 2;
    float radius = (float)self->gear.bore / 2;
    float top = gear->top + (float)self->gear.hub_length;
    float head = qn_minf(radius + 1.2F, room);
    bool turns = self->mount == QN_COG_MOTOR || self->mount == QN_COG_STACKED;
    /* The slots of the screws that stand still each point another way. */
    qn_pose at = {gear->pose.x, gear->pose.y, turns ? gear->pose.angle : gear->id};
    qn_material steel = gears_polished(0xB9BEC6);
    draw_rod(scene, at, radius, foot, top, steel);
    if (self->mount == QN_COG_MOTOR && foot == 0) {
        draw_rod(scene, at, (float)qn_cog_radius(self) + 5, 0, 3, gears_polished(0x3A3D44));
        draw_rod(scene, at, (float)qn_cog_radius(self) + 2, 3, 5.5F,
                 (qn_material){.color = qn_rgb(0x701812), .smoothness = 0.4F});
    } else if (foot == 0) {
        draw_rod(scene, at, head + 3, 0, 2.5F, gears_polished(0xB88E40));
    }
    if (self->mount == QN_COG_LOCKED) {
        draw_nut(bench, scene, at, head + 1, top);
        return;
    }
    qn_material screw = self->mount == QN_COG_MOTOR ? gears_polished(0xE8392A) : steel;
    draw_rod(scene, at, qn_minf(head + 1.3F, room), top, top + 0.8F, gears_polished(0x70747C));
    qn_scene_mesh(scene, bench->screw, &screw,
                  gears_matrix(at, top + 0.8F, qn_v3(head, head, head)));
}

/* A ring has no centre to be held by, so a locked one is bolted through its rim. */
static void draw_ring_bolts(const gears_workbench *bench, qn_scene *scene,
                            const gears_sight *gear) {
    const qn_gear *ring = &gear->cog->gear;
    const qn_gear_sizes *sizes = &gear->cog->sizes;
    const double circle = ring->bolt_circle > 0
                              ? ring->bolt_circle
                              : (sizes->outer_diameter + sizes->root_diameter) / 2;
    const float bolt = ring->bolt_diameter > 0 ? (float)ring->bolt_diameter : 3;
    for (int32_t i = 0; i < ring->bolts; i++) {
        qn_pose spoke = {gear->pose.x, gear->pose.y, gear->pose.angle + COG_TURN * i / ring->bolts};
        qn_pose at = qn_pose_to_world(spoke, (qn_pose){.y = circle / 2});
        draw_rod(scene, at, bolt / 2, gear->bottom - 2, gear->top, gears_polished(0xB9BEC6));
        draw_nut(bench, scene, at, 0.9F * bolt, gear->top);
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
    qn_material paint = gears_polished(HANDS[hand].color);
    draw_rod(scene, gear->pose, HANDS[hand].width * 0.9F, gear->top, height + 2.5F, paint);
    qn_scene_mesh(scene, bench->hand, &paint,
                  gears_matrix(gear->pose, height,
                               qn_v3(HANDS[hand].width, HANDS[hand].length, HANDS[hand].width)));
}

static void draw_dial(const gears_workbench *bench, qn_scene *scene, qn_pose centre) {
    const float radius = 112;
    const float height = bench->layer_height[GEARS_LAYERS];
    const qn_material enamel = {.color = qn_rgb(0xB4B0A8),
                                .albedo = qn_assets_smooth_texture(bench->assets, "dial.png"),
                                .surface = QN_SURFACE_CUTOUT};
    const qn_face face =
        gears_flat_face((qn_pose){centre.x, centre.y, 0}, height, qn_v2(2 * radius, 2 * radius));
    qn_scene_face(scene, &enamel, &face);
}

void gears_draw_fittings(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear,
                         float foot) {
    const qn_cog *self = gear->cog;
    if (self->mount == QN_COG_LOOSE || gears_clashes(gear->body)) {
        return;
    }
    if (qn_cog_is_ring(self) && self->mount == QN_COG_LOCKED) {
        draw_ring_bolts(bench, scene, gear);
    } else if (!qn_cog_is_ring(self) && !qn_cog_is_rack(self) && self->gear.bore > 0) {
        draw_axle(bench, scene, gear, foot);
    }
    if (gear->hand != GEARS_NO_HAND) {
        draw_hand(bench, scene, gear, gear->hand);
    }
    if (gear->hand == GEARS_HOUR_HAND) {
        draw_dial(bench, scene, gear->pose);
    }
}
