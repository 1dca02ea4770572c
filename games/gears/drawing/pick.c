/* Which gear a ray from the eye points at. */
#include "workbench.h"

#include <quoin/ray.h>

bool gears_cross_plane(qn_ray ray, float height, qn_vec2 *out) {
    qn_hit hit;
    if (!qn_ray_ground(ray, INFINITY, height / GEARS_CELL_MM, &hit)) {
        return false;
    }
    *out = qn_v2_scale(qn_v3_xy(hit.point), GEARS_CELL_MM);
    return true;
}

/* Whether a point of its face's plane is on metal, or on the axle, and not in a gap or a window. */
static bool is_on_metal(const qn_cog *self, const gears_model *model, qn_vec2 point) {
    const qn_pose face = qn_pose_to_world(self->pose, cog_twist(self));
    const qn_pose local = qn_pose_to_local(face, (qn_pose){point.x, point.y, 0});
    const qn_vec2 on_face = gears_point_of(local);
    const bool on_axle = !qn_cog_is_rack(self) && qn_v2_length(on_face) < self->gear.bore / 2;
    return self->valid && (on_axle || qn_outline_contains(&model->outline, on_face));
}

/* The highest gear whose metal is hit. Failing that, the highest with a window there. */
gears_hit gears_pick(const gears_workbench *bench, const qn_sim *sim, qn_ray ray) {
    const gears_parts *parts = gears_parts_of(sim);
    gears_hit on_metal = {.index = -1};
    gears_hit within_rim = {.index = -1};
    for (int32_t i = 0; i < parts->count; i++) {
        const qn_cog *self = &parts->cogs[i];
        const double margin =
            self->valid ? 0 : GEARS_CELL_MM; /* One with no shape can be mended. */
        gears_hit hit = {i, gears_top_of(bench, sim, i)};
        if (hit.height <= on_metal.height || !gears_cross_plane(ray, hit.height, &hit.point) ||
            !qn_cog_covers(self, hit.point.x, hit.point.y, margin)) {
            continue;
        }
        if (is_on_metal(self, &bench->models[i], hit.point)) {
            on_metal = hit;
        } else if (hit.height > within_rim.height) {
            within_rim = hit;
        }
    }
    return on_metal.index >= 0 ? on_metal : within_rim;
}

uint32_t gears_pick_for_editor(void *art, const qn_sim *sim, qn_ray ray) {
    const gears_hit hit = gears_pick(art, sim, ray);
    return hit.index < 0 ? 0 : qn_sim_level(sim)->placements.items[hit.index].id;
}
