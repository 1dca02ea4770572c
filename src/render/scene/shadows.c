/* Aims the cameras through which lights cast shadows and cookies, and finds their casters. */
#include "geometry/matrix.h"
#include "render/scene/scene.h"

#define NORMAL_OFFSET_TEXELS 2.0F
#define SUN_BIAS_TEXELS 0.7F
#define SPOT_BIAS 4e-5F
#define CUBE_MARGIN_TEXELS 2.0F
#define CASCADE_STEP 4.0F     /* How many times nearer each cascade ends than the last. */
#define SPOT_NEAR_SHARE 0.01F /* Of its range. */
#define SUN_SIZE_STEP 1.2F    /* A sun's map changes scale in steps, so that edges seldom crawl. */

/* From clip space to a map's, where t = 0 is the top. */
static qn_mat4 to_map(qn_mat4 to_clip) {
    qn_mat4 halve = qn_mat4_from_axes(qn_v3(0.5F, 0, 0), qn_v3(0, -0.5F, 0), qn_v3(0, 0, 0.5F),
                                      qn_v3(0.5F, 0.5F, 0.5F));
    return qn_mat4_multiply(halve, to_clip);
}

static qn_shadow aim_spot(const qn_light *light) {
    qn_camera3 camera = {.target = light->direction,
                         .fov_y = 2 * light->angle,
                         .near_clip = light->range * SPOT_NEAR_SHARE,
                         .far_clip = light->range};
    qn_lens lens = qn_lens_make(&camera, 1);
    lens.camera.eye = light->position;
    float texel = 2 * lens.half_size.y / (float)light->shadow_size;
    return (qn_shadow){
        light->shadow_size, NORMAL_OFFSET_TEXELS * texel, SPOT_BIAS, {{qn_lens_to_clip(&lens)}}, 1};
}

/* A point light's view along z. It is a little over a right angle wide, so that filtering near an
 * edge stays on its own face. */
static qn_mat4 cube_projection(const qn_light *light) {
    const float near = light->range * SPOT_NEAR_SHARE;
    const float far = light->range;
    const float narrowing = 1 - 2 * CUBE_MARGIN_TEXELS / (float)light->shadow_size;
    return (qn_mat4){{{narrowing},
                      {0, narrowing},
                      {0, 0, (far + near) / (far - near), 1},
                      {0, 0, -2 * far * near / (far - near)}}};
}

static qn_shadow aim_point(const qn_light *light) {
    const float texel = 2 / (float)light->shadow_size;
    qn_shadow shadow = {light->shadow_size, NORMAL_OFFSET_TEXELS * texel, SPOT_BIAS,
                        .face_count = QN_CUBE_FACES};
    const qn_mat4 to_light = qn_mat4_translation(qn_v3_scale(light->position, -1));
    for (int32_t face = 0; face < QN_CUBE_FACES; face++) {
        const int32_t axis = face / 2;
        qn_mat4 turn = {.m[3][3] = 1};
        turn.m[(axis + 1) % 3][0] = turn.m[(axis + 2) % 3][1] = 1;
        turn.m[axis][2] = face % 2 ? -1 : 1;
        shadow.faces[face].to_clip =
            qn_mat4_multiply(cube_projection(light), qn_mat4_multiply(turn, to_light));
    }
    return shadow;
}

/* The box around whatever can be seen to lie in the sun's shadow. */
static qn_box shadowed_region(const qn_scene *scene, float range) {
    qn_box lit = qn_box_empty();
    for (int32_t i = 0; i < scene->view.draw_count; i++) {
        const qn_draw *draw = &scene->draws.items[i];
        if (scene->surfaces.items[draw->surface].shading == QN_SHADE_PIXEL) {
            lit = qn_box_union(lit, draw->bounds);
        }
    }
    float depth = qn_minf(range, qn_minf(scene->lens.camera.far_clip, scene->fog_limit));
    depth = scene->lens.orthographic ? scene->lens.camera.far_clip : depth;
    return qn_box_intersection(qn_box_grow(lit, 0.01F),
                               qn_lens_reach(&scene->lens, depth, lit.min.z, lit.max.z));
}

/* `seen` is the region in the light's own space: across, up and ahead. Returns how far ahead the
 * first caster above it begins. */
static float nearest_caster(const qn_scene *scene, const qn_mat4 *to_light, qn_box seen) {
    float nearest = seen.min.z;
    seen.min.z = -INFINITY;
    for (int32_t i = 0; i < scene->draws.count; i++) {
        const qn_box box = qn_mat4_box(to_light, scene->draws.items[i].bounds);
        if (scene->draws.items[i].casts && qn_box_overlaps(box, seen)) {
            nearest = qn_minf(nearest, box.min.z);
        }
    }
    return nearest;
}

/* The square that a sun's map covers, across and up in the light's space. */
typedef struct {
    qn_vec2 centre;
    float side;
} sun_square;

/* It moves in whole texels, so that shadows keep still while the camera travels. */
static sun_square square_around(qn_box seen, int32_t size) {
    float needed = qn_maxf(qn_maxf(seen.max.x - seen.min.x, seen.max.y - seen.min.y), 0.1F);
    float side = powf(SUN_SIZE_STEP, ceilf(logf(needed * 1.02F) / logf(SUN_SIZE_STEP)));
    float texel = side / (float)size;
    qn_vec3 centre = qn_box_centre(seen);
    return (sun_square){{roundf(centre.x / texel) * texel, roundf(centre.y / texel) * texel}, side};
}

/* `lens` has its eye on the light's axis. */
static qn_shadow_face sun_face(qn_lens lens, sun_square square, sun_square widest) {
    const qn_vec3 aside =
        qn_v3_add(qn_v3_scale(lens.right, square.centre.x), qn_v3_scale(lens.up, square.centre.y));
    lens.camera.eye = qn_v3_add(lens.camera.eye, aside);
    lens.half_size = qn_v2(square.side / 2, square.side / 2);
    const float zoom = widest.side / square.side;
    const qn_vec2 moved = qn_v2_scale(qn_v2_sub(widest.centre, square.centre), 1 / square.side);
    return (qn_shadow_face){qn_lens_to_clip(&lens), .zoom = zoom,
                            .shift = {(1 - zoom) / 2 + moved.x, (1 - zoom) / 2 - moved.y}};
}

/* It has no faces if nothing in view could be in its shadow. A cascade that would be little finer
 * than the last is left out. */
static qn_shadow aim_sun(const qn_scene *scene, const qn_light *light) {
    const qn_box region = shadowed_region(scene, light->range);
    if (qn_box_is_empty(region)) {
        return (qn_shadow){0};
    }
    qn_lens lens = qn_lens_make(&(qn_camera3){.target = light->direction, .ortho_height = 1}, 1);
    qn_mat4 to_light =
        qn_mat4_inverse(qn_mat4_from_axes(lens.right, lens.up, lens.forward, qn_v3(0, 0, 0)));
    qn_box seen = qn_mat4_box(&to_light, region);
    float start = nearest_caster(scene, &to_light, seen) - 2;
    lens.camera.eye = qn_v3_scale(lens.forward, start);
    lens.camera.near_clip = 1;
    lens.camera.far_clip = seen.max.z - start + 1;
    const sun_square widest = square_around(seen, light->shadow_size);
    float texel = widest.side / (float)light->shadow_size;
    float bias = SUN_BIAS_TEXELS * texel / (lens.camera.far_clip - lens.camera.near_clip);
    qn_shadow shadow = {light->shadow_size,
                        NORMAL_OFFSET_TEXELS * texel,
                        bias,
                        {sun_face(lens, widest, widest)},
                        1};
    float range = qn_minf(light->range, qn_minf(scene->lens.camera.far_clip, scene->fog_limit));
    for (int32_t i = 1; i < light->cascades; i++) {
        range /= CASCADE_STEP;
        const qn_box nearer = shadowed_region(scene, range);
        if (qn_box_is_empty(nearer)) {
            break;
        }
        const qn_shadow_face face =
            sun_face(lens, square_around(qn_mat4_box(&to_light, nearer), shadow.size), widest);
        if (face.zoom > 1.5F * shadow.faces[shadow.face_count - 1].zoom) {
            shadow.faces[shadow.face_count++] = face;
        }
    }
    return shadow;
}

static void find_casters(const qn_scene *scene, const qn_view_light *light, qn_shadow_face *face,
                         qn_index_list *casters) {
    qn_frustum frustum = qn_frustum_of(&face->to_clip);
    casters->count = 0;
    for (int32_t i = 0; i < scene->draws.count; i++) {
        const qn_draw *draw = &scene->draws.items[i];
        if (draw->casts && qn_light_reaches(light, draw->bounds) &&
            qn_frustum_meets(&frustum, draw->bounds)) {
            *QN_PUSH(*casters) = i;
        }
    }
    face->casters = casters->items;
    face->caster_count = casters->count;
}

static void add_shadow(qn_scene *scene, qn_shadow *shadow, qn_view_light *light) {
    qn_index_list *lists = &scene->shadow_casters[scene->view.shadow_count * QN_CUBE_FACES];
    int32_t caster_count = 0;
    for (int32_t i = 0; i < shadow->face_count; i++) {
        find_casters(scene, light, &shadow->faces[i], &lists[i]);
        caster_count += lists[i].count;
    }
    if (caster_count > 0) {
        light->shadow = scene->view.shadow_count++;
        scene->view.shadows[light->shadow] = *shadow;
    }
}

void qn_scene_aim_light(qn_scene *scene, const qn_light *complete, qn_view_light *light) {
    bool shadows = complete->shadows && scene->view.shadow_count < QN_MAX_SHADOWS;
    if (!shadows && !complete->cookie) {
        return;
    }
    qn_shadow shadow;
    if (complete->kind == QN_LIGHT_POINT) {
        shadow = aim_point(complete);
        light->to_map = to_map(cube_projection(complete));
    } else {
        shadow = complete->kind == QN_LIGHT_SPOT ? aim_spot(complete) : aim_sun(scene, complete);
        light->to_map = to_map(shadow.faces[0].to_clip);
    }
    if (shadows) {
        add_shadow(scene, &shadow, light);
    }
}
