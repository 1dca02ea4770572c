/* Marches a ray per pixel through the figure's distance field. */
#include "sculpt.h"

#include <quoin/memory.h>

enum { MAX_MARCH_STEPS = 96, SAMPLES = 4 };
static const float deepest = 1.5F;
static const float occlusion_reach = 0.05F;

static qn_vec3 place(const figure *model, qn_vec3 point) {
    float sine = qn_sin(model->roll);
    float cosine = qn_cos(model->roll);
    qn_vec3 rolled = {point.x * cosine + point.z * sine, point.y,
                      point.z * cosine - point.x * sine};
    return qn_v3_add(model->origin, rolled);
}

void sculpt_rod(figure *model, qn_vec3 from, float from_radius, qn_vec3 to, float to_radius) {
    if (model->count < MAX_RODS) {
        model->rods[model->count++] =
            (rod){place(model, from), place(model, to), from_radius, to_radius, model->clay};
    }
}

void sculpt_ball(figure *model, qn_vec3 centre, float radius) {
    sculpt_rod(model, centre, radius, centre, radius);
}

void sculpt_ring(figure *model, qn_vec3 centre, float radius, float thickness) {
    enum { PIECES = 20 };
    qn_vec3 last = qn_v3_add(centre, qn_v3(radius, 0, 0));
    for (int32_t i = 1; i <= PIECES; i++) {
        qn_vec2 around = qn_v2_scale(qn_v2_from_angle(QN_TAU * (float)i / PIECES), radius);
        qn_vec3 next = qn_v3_add(centre, qn_v3(around.x, 0, around.y));
        sculpt_rod(model, last, thickness, next, thickness);
        last = next;
    }
}

void sculpt_skull(figure *model) {
    sculpt_ball(model, qn_v3(0, -0.02F, 0.15F), 0.09F);
    sculpt_rod(model, qn_v3(0, 0.02F, 0.11F), 0.062F, qn_v3(0, 0.04F, 0.06F), 0.04F);
    model->clay = (clay){0x100c08, .melt = 0.008F, .carves = true};
    sculpt_ball(model, qn_v3(-0.036F, 0.07F, 0.135F), 0.028F);
    sculpt_ball(model, qn_v3(0.036F, 0.07F, 0.135F), 0.028F);
    sculpt_rod(model, qn_v3(0, 0.086F, 0.105F), 0.005F, qn_v3(0, 0.084F, 0.085F), 0.012F);
    for (int32_t i = -2; i <= 2; i++) {
        sculpt_rod(model, qn_v3(0.014F * (float)i, 0.078F, 0.055F), 0.003F,
                   qn_v3(0.013F * (float)i, 0.07F, 0.03F), 0.004F);
    }
}

static float rod_distance(const rod *part, qn_vec3 point) {
    qn_vec3 axis = qn_v3_sub(part->to, part->from);
    float share = qn_v3_dot(qn_v3_sub(point, part->from), axis) / (qn_v3_dot(axis, axis) + 1e-9F);
    share = qn_clampf(share, 0, 1);
    return qn_v3_distance(point, qn_v3_lerp(part->from, part->to, share)) -
           qn_lerp(part->from_radius, part->to_radius, share);
}

typedef struct {
    float distance;
    const clay *clay;
} field_sample;

static field_sample sample_field(const figure *model, qn_vec3 point) {
    field_sample field = {deepest, NULL};
    for (int32_t i = 0; i < model->count; i++) {
        const rod *part = &model->rods[i];
        float sign = part->clay.carves ? -1.0F : 1.0F;
        float old = sign * field.distance;
        float added = rod_distance(part, point);
        float melt = part->clay.melt + 1e-5F;
        float overlap = qn_maxf(0, melt - fabsf(old - added)) / melt;
        field.distance = sign * (qn_minf(old, added) - overlap * overlap * melt / 4);
        field.clay = added < old || !field.clay ? &part->clay : field.clay;
    }
    return field;
}

static qn_vec3 field_normal(const figure *model, qn_vec3 point) {
    const float nudge = 0.001F;
    float here = sample_field(model, point).distance;
    return qn_v3_normalize(
        qn_v3(sample_field(model, qn_v3_add(point, qn_v3(nudge, 0, 0))).distance - here,
              sample_field(model, qn_v3_add(point, qn_v3(0, nudge, 0))).distance - here,
              sample_field(model, qn_v3_add(point, qn_v3(0, 0, nudge))).distance - here));
}

static float openness(const figure *model, qn_vec3 point, qn_vec3 normal) {
    float open = 0;
    for (int32_t i = 1; i <= 3; i++) {
        float away = occlusion_reach * (float)(i * i) / 9;
        open += sample_field(model, qn_v3_add(point, qn_v3_scale(normal, away))).distance / away;
    }
    return qn_clampf(open / 3, 0, 1);
}

static float brightness(const figure *model, qn_vec3 point, const clay *material) {
    qn_vec3 normal = field_normal(model, point);
    float open = openness(model, point, normal);
    float facing = qn_maxf(0, qn_v3_dot(normal, qn_v3_normalize(qn_v3(0.35F, 1, 0.45F))));
    if (material->glows) {
        return 0.75F + 0.4F * facing;
    }
    float blotches = qn_noise_fractal(1, point.x * 22 + point.y * 9, point.z * 11, 0, 3);
    float veins =
        1 -
        ramp(0, 0.05F, fabsf(qn_noise_fractal(2, point.x * 16, point.z * 7 + point.y * 9, 0, 2)));
    float skin = 1 + material->mottle * (0.5F * blotches - 0.22F * veins);
    float shine = material->gloss * ramp(0.9F, 1, facing);
    return (0.12F + 0.88F * facing * sqrtf(facing)) * (0.1F + 0.9F * open * open) * skin +
           shine * open;
}

/* Keeps only the rods that can matter to the ray through `x`, `z`. */
static void gather_near(figure *near, const figure *model, float x, float z) {
    near->count = 0;
    for (int32_t i = 0; i < model->count; i++) {
        rod flat = model->rods[i];
        flat.from.y = flat.to.y = 0;
        flat.from_radius = flat.to_radius = qn_maxf(flat.from_radius, flat.to_radius);
        if (rod_distance(&flat, qn_v3(x, 0, z)) < flat.clay.melt + occlusion_reach) {
            near->rods[near->count++] = model->rods[i];
        }
    }
}

/* Returns the clay that the ray meets, or NULL, and moves `point` there. */
static const clay *march(const figure *model, qn_vec3 *point) {
    for (int32_t step = 0; step < MAX_MARCH_STEPS && point->y > -deepest; step++) {
        field_sample field = sample_field(model, *point);
        if (field.distance < 0.0004F) {
            return field.clay;
        }
        point->y -= 0.9F * field.distance;
    }
    return NULL;
}

static qn_color render_pixel(const figure *near, float x, float z, float pixel) {
    static const qn_vec2 offsets[SAMPLES] = {
        {-0.25F, -0.25F}, {0.25F, -0.25F}, {-0.25F, 0.25F}, {0.25F, 0.25F}};
    int32_t hits = 0;
    float light = 0;
    qn_color color = PAINT_CLEAR;
    for (int32_t i = 0; i < SAMPLES; i++) {
        qn_vec3 point = {x + offsets[i].x * pixel, deepest, z + offsets[i].y * pixel};
        const clay *material = march(near, &point);
        if (material) {
            hits++;
            light += brightness(near, point, material);
            color = qn_color_mix(color, qn_rgb(material->rgb), 1 / (float)hits);
        }
    }
    return 2 * hits >= SAMPLES ? lit(color, light / (float)hits) : PAINT_CLEAR;
}

qn_image sculpt_render(const figure *model, sculpt_view view) {
    figure *near = QN_NEW(figure);
    qn_image image = paint_new(view.width, view.height);
    float pixel = view.cells_high / (float)view.height;
    for (int32_t row = 0; row < view.height; row++) {
        for (int32_t column = 0; column < view.width; column++) {
            float x = ((float)column + 0.5F - (float)view.width / 2) * pixel;
            float z = ((float)(view.height - row) - 0.5F) * pixel;
            gather_near(near, model, x, z);
            paint_set(&image, column, row, render_pixel(near, x, z, pixel));
        }
    }
    qn_free(near);
    return image;
}
