/* The lit scene and the gears in it. */
#include "workbench.h"

#include <quoin/shader.h>

#include <string.h>

static const float FIRST_LAYER_HEIGHT = 7; /* Millimetres. */

static const qn_vec3 TO_LAMP = {-40, 16, 84}; /* Cells, from the middle of the board. */

static const uint32_t METALS[GEARS_METAL_COUNT] = {
    [GEARS_BRASS] = 0xFFD27A,
    [GEARS_STEEL] = 0xE2E8F0,
    [GEARS_COPPER] = 0xFFA87C,
    [GEARS_BLUED] = 0x86ABE8,
};

/* One lamp, since each costs a pass over every pixel. The cool ambient light is the window's. */
static void light_the_bench(qn_scene *scene) {
    const qn_vec3 middle = {GEARS_BOARD_COLUMNS / 2.0F, GEARS_BOARD_ROWS / 2.0F, 0};
    qn_scene_light(scene, &(qn_light){
                              .kind = QN_LIGHT_SPOT,
                              .color = qn_rgb(0xFFF0DA),
                              .intensity = 1.15F,
                              .position = qn_v3_add(middle, TO_LAMP),
                              .direction = qn_v3_scale(TO_LAMP, -1),
                              .range = 400,
                              .angle = 0.46F,
                              .softness = 0.45F,
                              .shadows = true,
                              .shadow_size = 1024,
                          });
}

static void stack_layers(gears_workbench *bench, const gears_review *review) {
    double heights[GEARS_LAYERS + 1];
    qn_machine_layers(review->cogs, review->count, heights);
    for (int32_t layer = 0; layer <= GEARS_LAYERS; layer++) {
        bench->layer_height[layer] = FIRST_LAYER_HEIGHT + (float)heights[layer];
    }
}

static float bottom_of(const gears_workbench *bench, const qn_sim *sim, int32_t index) {
    int32_t layer = (int32_t)qn_sim_level(sim)->placements.items[index].fields[GEARS_LAYER];
    bool floats = gears_clashes(gears_body_at(sim, index));
    return bench->layer_height[floats ? layer + 1 : layer];
}

float gears_top_of(const gears_workbench *bench, const qn_sim *sim, int32_t index) {
    float thickness = qn_sim_level(sim)->placements.items[index].fields[GEARS_THICKNESS];
    return bottom_of(bench, sim, index) + thickness;
}

qn_mat4 gears_matrix(qn_pose pose, float height, qn_vec3 scale) {
    return QN_PLACE(.position = gears_in_scene(pose.x, pose.y, height),
                    .rotation.z = (float)fmod(pose.angle, COG_TURN),
                    .scale = gears_in_scene(scale.x, scale.y, scale.z));
}

qn_face gears_flat_face(qn_pose centre, float height, qn_vec2 size) {
    const qn_mat4 matrix = gears_matrix(centre, height, qn_v3(size.x, size.y, 1));
    const qn_vec3 corner = qn_mat4_point(&matrix, qn_v3(-0.5F, -0.5F, 0));
    return (qn_face){corner, qn_v3_sub(qn_mat4_point(&matrix, qn_v3(0.5F, -0.5F, 0)), corner),
                     qn_v3_sub(qn_mat4_point(&matrix, qn_v3(-0.5F, 0.5F, 0)), corner)};
}

static gears_sight see(const qn_shot *shot, const gears_review *review, int32_t index) {
    gears_workbench *bench = shot->art;
    const gears_body *body = gears_body_at(shot->sim, index);
    const qn_placement *placement = &qn_sim_level(shot->sim)->placements.items[index];
    qn_pose from = body->before;
    qn_pose to = body->motion.pose;
    return (gears_sight){
        .id = placement->id,
        .cog = &review->cogs[index],
        .body = body,
        .metal = (gears_metal)placement->fields[GEARS_METAL],
        .hand = (gears_hand)placement->fields[GEARS_HAND],
        .model = bench->models[index].sides ? &bench->models[index] : NULL,
        .pose = {from.x + (to.x - from.x) * shot->blend, from.y + (to.y - from.y) * shot->blend,
                 from.angle + (to.angle - from.angle) * shot->blend},
        .bottom = bottom_of(bench, shot->sim, index),
        .top = gears_top_of(bench, shot->sim, index),
    };
}

static qn_material metal_of(const qn_shot *shot, const gears_sight *gear) {
    const gears_workbench *bench = shot->art;
    qn_material metal = {
        .color = qn_rgb(METALS[gear->metal]),
        .metallic = 1,
        .smoothness = 0.68F,
    };
    if (gears_clashes(gear->body)) {
        metal.color = qn_color_fade(qn_rgb(0xFF7A66), 0.6F);
        metal.surface = QN_SURFACE_BLENDED;
    } else if (gear->body->flags & GEARS_JAMMED) {
        float pulse = 0.5F + 0.5F * qn_sin(0.1F * (float)qn_sim_level_ticks(shot->sim));
        metal.color = qn_color_mix(metal.color, qn_rgb(0xFF3020), 0.35F + 0.3F * pulse);
    } else if (bench->views.wireframe || bench->views.colliders || bench->views.vertices) {
        metal.color =
            qn_color_mix(metal.color, qn_rgb(0x000000), 0.65F); /* So that the lines stand out. */
    }
    return metal;
}

/* Circular scratches shine in two wedges, along the line half way between the lamp and the eye. */
static float sheen_angle(const qn_shot *shot, const gears_sight *gear) {
    qn_vec3 to_eye =
        qn_v3_sub(shot->camera3.eye, gears_in_scene(gear->pose.x, gear->pose.y, gear->top));
    qn_vec3 half_way = qn_v3_add(qn_v3_normalize(to_eye), qn_v3_normalize(TO_LAMP));
    return qn_atan2(half_way.y, half_way.x) - (float)fmod(gear->pose.angle, COG_TURN);
}

static void draw_gear(const qn_shot *shot, qn_scene *scene, const gears_sight *gear) {
    const gears_workbench *bench = shot->art;
    qn_mat4 matrix = gears_matrix(gear->pose, gear->bottom, qn_v3(1, 1, 1));
    qn_material metal = metal_of(shot, gear);
    qn_material sides = metal;
    sides.smoothness = 0.66F;
    qn_scene_mesh(scene, gear->model->sides, &sides, matrix);
    gears_model_set_sheen(gear->model, gear->cog, sheen_angle(shot, gear));
    metal.albedo = bench->turned;
    metal.normal_map = bench->turned_normals;
    qn_scene_mesh(scene, gear->model->face, &metal, matrix);
}

/* Where a gear's axle starts: on the board, or above whatever lies beneath its centre. */
static float axle_foot(const gears_sight *gears, int32_t count, const gears_sight *gear) {
    float foot = 0;
    for (const gears_sight *other = gears; other < gears + count; other++) {
        if (other->top < gear->top && qn_cog_covers(other->cog, gear->pose.x, gear->pose.y, 0)) {
            foot = qn_maxf(foot, other->top);
        }
    }
    return foot;
}

static void draw_ripples(const qn_shot *shot, const qn_scene *scene) {
    const gears_workbench *bench = shot->art;
    const qn_vec2 size = qn_canvas_output_size(shot->canvas);
    float rings[GEARS_RIPPLES][4];
    float centres[GEARS_RIPPLES][2];
    int32_t count = 0;
    for (int32_t i = 0; i < GEARS_RIPPLES; i++) {
        const gears_ripple *ripple = &bench->ripples[i];
        const qn_vec3 at = {ripple->effect.at.x, ripple->effect.at.y, FIRST_LAYER_HEIGHT};
        const float left = ((float)ripple->ticks_left - shot->blend) / GEARS_RIPPLE_TICKS;
        qn_vec2 seen;
        if (left > 0 && qn_scene_project(scene, at, &seen)) {
            const float radius = ripple->effect.amount * 0.7F + 110 * (1 - left * left);
            seen = qn_canvas_to_output(shot->canvas, seen);
            memcpy(rings[count], (float[]){at.x, at.y, radius, left}, sizeof rings[0]);
            memcpy(centres[count++], (float[]){seen.x / size.x, seen.y / size.y},
                   sizeof centres[0]);
        }
    }
    qn_shader *refraction = qn_assets_shader(bench->assets, "ripple.glsl");
    if (count > 0) {
        qn_shader_set(refraction, "count", (float)count);
        qn_shader_set_numbers(refraction, "rings", (const float *)rings, 4 * count);
        qn_shader_set_numbers(refraction, "centres", (const float *)centres, 2 * count);
        qn_canvas_effect(shot->canvas, refraction);
    }
}

void gears_animate(void *art, const qn_sim *sim) {
    gears_workbench *bench = art;
    gears_ripple *oldest = bench->ripples;
    for (gears_ripple *ripple = bench->ripples; ripple < bench->ripples + GEARS_RIPPLES; ripple++) {
        ripple->ticks_left = qn_max(ripple->ticks_left - 1, 0);
        oldest = ripple->ticks_left < oldest->ticks_left ? ripple : oldest;
    }
    int32_t count = 0;
    const qn_effect *effects = qn_sim_effects(sim, &count);
    if (count > 0) {
        *oldest = (gears_ripple){effects[0], GEARS_RIPPLE_TICKS};
    }
}

void gears_draw(const qn_shot *shot) {
    gears_workbench *bench = shot->art;
    const gears_review *review = gears_review_of(bench, shot->sim);
    qn_scene *scene = qn_scene_begin(
        shot->canvas,
        &(qn_scene_desc){
            .camera = shot->camera3,
            .environment = {.ambient = {qn_rgb(0x5C5650), qn_rgb(0x70788A), qn_rgb(0x46524E)},
                            .mirrored = qn_assets_texture(bench->assets, "room.png"),
                            .clear = qn_rgb(0x120E0B)},
        });
    light_the_bench(scene);
    gears_draw_table(bench, scene);
    gears_update_models(shot);
    stack_layers(bench, review);
    gears_sight gears[GEARS_MAX];
    for (int32_t i = 0; i < review->count; i++) {
        gears[i] = see(shot, review, i);
    }
    for (const gears_sight *gear = gears; gear < gears + review->count; gear++) {
        if (gear->model) {
            draw_gear(shot, scene, gear);
            gears_draw_fittings(bench, scene, gear, axle_foot(gears, review->count, gear));
            gears_draw_views(bench, scene, gear);
            gears_draw_marks(shot, scene, gear);
        } else if (gear->cog->valid) {
            gears_draw_stand_in(scene, gear);
        }
    }
    draw_ripples(shot, scene);
}
