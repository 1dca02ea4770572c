/* The camera, which circles a point of the board. */
#include "workbench.h"

static const float FIELD_OF_VIEW = 0.52F;
static const float USUAL_ASPECT = 16.0F / 9;
static const qn_orbit_limits LIMITS = {.pitch = {0.25F, 1.56F}, .distance = {60, 1400}};
static const float USUAL_PITCH = 0.98F;
static const float RADIANS_PER_POINT = 0.006F;
static const float GLIDE_SECONDS = 0.05F; /* In which the way left shrinks by e. */
static const float LONGEST_FRAME = 0.1F;
/* The machine is framed beside the inspector, which covers this share of a usual picture. */
static const float USUAL_COVER = 0.23F;
static const float DISTANCE_PER_WIDTH = 1.66F;
static const float DISTANCE_PER_DEPTH = 2.2F;

static const float LEAN = 0.8F;

typedef enum { AS_PLACED, AS_THEY_ARE } gear_positions;

static void frame_gears(gears_workbench *bench, const qn_sim *sim, gear_positions positions) {
    const gears_parts *parts = gears_parts_of(sim);
    const qn_placement *placements = qn_sim_level(sim)->placements.items;
    qn_vec2 middle = {GEARS_BOARD_WIDTH / 2.0F, GEARS_BOARD_DEPTH / 2.0F};
    /* Some of the board shows around even the smallest machine. */
    qn_vec2 least = qn_v2_scale(middle, parts->count > 1 ? 0.25F : 0.8F);
    qn_vec2 low = qn_v2_sub(middle, least);
    qn_vec2 high = qn_v2_add(middle, least);
    for (int32_t i = 0; i < parts->count; i++) {
        const qn_cog *self = &parts->cogs[i];
        qn_pose at = positions == AS_PLACED ? cog_placed_pose(&placements[i]) : self->pose;
        low = qn_v2(qn_minf(low.x, (float)(at.x - qn_cog_radius(self))),
                    qn_minf(low.y, (float)(at.y - qn_cog_radius(self))));
        high = qn_v2(qn_maxf(high.x, (float)(at.x + qn_cog_radius(self))),
                     qn_maxf(high.y, (float)(at.y + qn_cog_radius(self))));
    }
    /* A tall machine leans over the board behind it. */
    double heights[GEARS_LAYERS + 1];
    qn_machine_layers(parts->cogs, parts->count, heights);
    high.y += (float)heights[GEARS_LAYERS] * LEAN;
    float distance =
        qn_maxf(DISTANCE_PER_WIDTH * (high.x - low.x), DISTANCE_PER_DEPTH * (high.y - low.y));
    /* The near side looks larger, and the bars cover some of it. */
    qn_vec3 target = {(low.x + high.x) / 2, qn_lerp(low.y, high.y, 0.45F)};
    bench->wanted_orbit = (qn_orbit){target, 0, USUAL_PITCH, qn_minf(distance, LIMITS.distance.y)};
}

void gears_frame_machine(gears_workbench *bench, const qn_sim *sim) {
    frame_gears(bench, sim, AS_THEY_ARE);
}

static qn_vec2 rightward(const qn_orbit *orbit) {
    return qn_v2_from_angle(orbit->yaw);
}

void gears_turn_view(gears_workbench *bench, qn_vec2 points) {
    qn_orbit_move(&bench->wanted_orbit, qn_v2_scale(points, RADIANS_PER_POINT), 0, LIMITS);
}

void gears_pan_view(gears_workbench *bench, qn_vec2 points) {
    const float usual_height = 720;
    qn_orbit *orbit = &bench->wanted_orbit;
    qn_vec2 right = qn_v2_scale(rightward(orbit), orbit->distance * FIELD_OF_VIEW / usual_height);
    orbit->target.x =
        qn_clampf(orbit->target.x - right.x * points.x - right.y * points.y, 0, GEARS_BOARD_WIDTH);
    orbit->target.y =
        qn_clampf(orbit->target.y - right.y * points.x + right.x * points.y, 0, GEARS_BOARD_DEPTH);
}

void gears_zoom_view(gears_workbench *bench, float notches) {
    qn_orbit_move(&bench->wanted_orbit, qn_v2(0, 0), notches, LIMITS);
}

void gears_glide_view(gears_workbench *bench, double seconds) {
    const float passed = qn_clampf((float)(seconds - bench->glided_at), 0, LONGEST_FRAME);
    bench->glided_at = seconds;
    bench->orbit =
        qn_orbit_lerp(bench->orbit, bench->wanted_orbit, 1 - qn_exp(-passed / GLIDE_SECONDS));
}

void gears_aim(qn_shot *shot) {
    gears_workbench *bench = shot->art;
    qn_orbit *orbit = &bench->orbit;
    if (!bench->framed) {
        /* The same view whichever tick is drawn first: a headless run draws only its last. */
        frame_gears(bench, shot->sim, AS_PLACED);
        *orbit = bench->wanted_orbit;
        bench->framed = true;
    }
    qn_vec2 right = rightward(orbit);
    float aspect = shot->size.x / shot->size.y;
    float cover = bench->cover.x > 0 ? qn_minf(bench->cover.x, 0.5F) : USUAL_COVER;
    /* A narrow window sees as much across, beside the inspector, as a wide one. */
    float widening = qn_maxf(USUAL_ASPECT * (1 - USUAL_COVER) / (aspect * (1 - cover)), 1);
    float field_of_view = 2 * atanf(tanf(FIELD_OF_VIEW / 2) * widening);
    float width = orbit->distance * FIELD_OF_VIEW * widening * aspect;
    qn_vec2 middle = qn_v2_sub(qn_v3_xy(orbit->target), qn_v2_scale(right, cover / 2 * width));
    float nearer = bench->cover.y / 2 * width / aspect;
    middle = qn_v2_add(middle, qn_v2(right.y * nearer, -right.x * nearer));
    shot->camera3 = qn_orbit_camera((qn_orbit){gears_in_scene(middle.x, middle.y, 0), orbit->yaw,
                                               orbit->pitch, orbit->distance / GEARS_CELL_MM});
    shot->camera3.fov_y = field_of_view;
    shot->camera3.near_clip = 1;
    shot->camera3.far_clip = 500;
}
