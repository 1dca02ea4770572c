/* The city, maze and gears benches as a program for plain OpenGL would draw them: with a shader
 * made for the scene, and the chunks that are in view from the nearest on, in a call for each
 * finish. */
#include "block_world.h"
#include "peer.h"
#include "plain_gl.h"
#include "reference.h"

#include <cglm/cglm.h>
#include <stdlib.h>

#define VERTEX_HEAD                               \
    "layout(location = 0) in vec3 in_position;\n" \
    "layout(location = 1) in vec3 in_normal;\n"   \
    "layout(location = 2) in vec3 in_tangent;\n"  \
    "layout(location = 3) in vec2 in_uv;\n"       \
    "uniform mat4 to_clip;\n"                     \
    "float sunlight() { return max(dot(in_normal, vec3(0.48, 0.36, 0.8)), 0.0); }\n"

static const char city_vertex[] =
    VERTEX_HEAD "out vec2 uv;\n"
                "flat out float light;\n"
                "void main() {\n"
                "    gl_Position = to_clip * vec4(in_position, 1.0);\n"
                "    uv = in_uv;\n"
                "    light = 0.4 + 0.6 * sunlight();\n"
                "}\n";

static const char city_fragment[] =
    "uniform sampler2D albedo;\n"
    "in vec2 uv;\n"
    "flat in float light;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = vec4(texture(albedo, uv).rgb * light, 1.0); }\n";

static const char maze_vertex[] =
    VERTEX_HEAD "out vec3 position;\n"
                "out vec2 uv;\n"
                "flat out mat3 axes;\n"
                "void main() {\n"
                "    gl_Position = to_clip * vec4(in_position, 1.0);\n"
                "    position = in_position;\n"
                "    uv = in_uv;\n"
                "    axes = mat3(in_tangent, cross(in_tangent, in_normal), in_normal);\n"
                "}\n";

static const char maze_fragment[] =
    "uniform sampler2D albedo, normals;\n"
    "uniform vec3 eye, lamp_places[8], lamp_colors[8];\n"
    "in vec3 position;\n"
    "in vec2 uv;\n"
    "flat in mat3 axes;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 normal = normalize(axes * (2.0 * texture(normals, uv).xyz - 1.0));\n"
    "    vec3 light = vec3(0.15);\n"
    "    for (int i = 0; i < 8; i++) {\n"
    "        vec3 to_lamp = lamp_places[i] - position;\n"
    "        float squared = dot(to_lamp, to_lamp);\n"
    "        float falloff = max(1.0 - squared / 36.0, 0.0);\n"
    "        float facing = max(dot(normal, to_lamp), 0.0) * inversesqrt(squared);\n"
    "        light += lamp_colors[i] * (facing * falloff * falloff);\n"
    "    }\n"
    "    float clear = exp(-0.06 * distance(position, eye));\n"
    "    vec3 fog = vec3(0.05, 0.06, 0.09);\n"
    "    pixel = vec4(mix(fog, texture(albedo, uv).rgb * light, clear), 1.0);\n"
    "}\n";

static const char gears_vertex[] =
    VERTEX_HEAD "out float light;\n"
                "void main() {\n"
                "    gl_Position = to_clip * vec4(in_position, 1.0);\n"
                "    light = 0.2 + 0.8 * sunlight();\n"
                "}\n";

static const char gears_fragment[] =
    "in float light;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = vec4(vec3(1.0, 0.7, 0.3) * light, 1.0); }\n";

typedef struct {
    const bench *scene;
    const char *vertex, *fragment;
    qn_camera3 (*camera_at)(int32_t tick);
    const block_world_desc *world; /* NULL for the gears. */
} recipe;

static const recipe recipes[] = {
    {&city_bench, city_vertex, city_fragment, reference_city_camera, &reference_city},
    {&maze_bench, maze_vertex, maze_fragment, reference_maze_camera, &reference_maze},
    {&gears_bench, gears_vertex, gears_fragment, reference_gears_camera},
};

typedef struct {
    qn_vec3 position, normal, tangent;
    qn_vec2 uv;
} vertex;

typedef struct {
    QN_ARRAY(vertex) vertices;
    QN_ARRAY(uint32_t) indices;
} geometry;

typedef struct {
    vec3 corners[2];
    int32_t first[BLOCK_FINISH_COUNT + 1]; /* Index, for each finish and after the last. */
    float distance;
} chunk;

typedef struct {
    const recipe *recipe;
    float aspect;
    GLuint program, albedo[BLOCK_FINISH_COUNT];
    int32_t index_count;
    QN_ARRAY(chunk) chunks, seen;
    QN_ARRAY(GLsizei) counts;
    QN_ARRAY(const void *) starts;
} stage;

static const recipe *recipe_for(const bench *scene) {
    for (int32_t i = 0; i < QN_COUNT(recipes); i++) {
        if (recipes[i].scene == scene) {
            return &recipes[i];
        }
    }
    return NULL;
}

static bool draws(const bench *scene) {
    return recipe_for(scene) != NULL;
}

/* Frees `mesh`. The tangents are those of faces with four vertices each. */
static void take_mesh(geometry *all, qn_mesh_data *mesh) {
    for (int32_t i = 0; i < mesh->indices.count; i++) {
        *QN_PUSH(all->indices) = (uint32_t)all->vertices.count + mesh->indices.items[i];
    }
    for (int32_t i = 0; i < mesh->vertices.count; i++) {
        const qn_vertex *face = &mesh->vertices.items[i - i % 4];
        const qn_vertex *own = &mesh->vertices.items[i];
        const qn_vec3 tangent = qn_v3_normalize(qn_v3_sub(face[1].position, face[0].position));
        *QN_PUSH(all->vertices) = (vertex){own->position, own->normal, tangent, own->uv};
    }
    qn_mesh_data_free(mesh);
}

static void add_world(stage *on, const block_world_desc *world, geometry *all) {
    for (int32_t y = 0; y < world->size; y += BLOCK_CHUNK_SIDE) {
        for (int32_t x = 0; x < world->size; x += BLOCK_CHUNK_SIDE) {
            chunk made = {
                {{(float)x, (float)y, 0},
                 {(float)(x + BLOCK_CHUNK_SIDE), (float)(y + BLOCK_CHUNK_SIDE), world->top}},
                {all->indices.count}};
            qn_mesh_data by_finish[BLOCK_FINISH_COUNT] = {0};
            block_chunk_build(world, x, y, by_finish);
            for (int32_t finish = 0; finish < BLOCK_FINISH_COUNT; finish++) {
                take_mesh(all, &by_finish[finish]);
                made.first[finish + 1] = all->indices.count;
            }
            *QN_PUSH(on->chunks) = made;
        }
    }
    glUniform1i(glGetUniformLocation(on->program, "normals"), 1);
    glActiveTexture(GL_TEXTURE1);
    qn_image image = block_paint_normals();
    plain_gl_texture(&image);
    qn_image_free(&image);
    glActiveTexture(GL_TEXTURE0);
    for (block_finish finish = 0; finish < BLOCK_FINISH_COUNT; finish++) {
        image = block_paint_albedo(finish);
        on->albedo[finish] = plain_gl_texture(&image);
        qn_image_free(&image);
    }
}

static void upload(stage *on) {
    geometry all = {0};
    if (on->recipe->world) {
        add_world(on, on->recipe->world, &all);
    }
    for (int32_t i = 0; !on->recipe->world && i < REFERENCE_RINGS; i++) {
        qn_mesh_data ring = reference_ring(i);
        take_mesh(&all, &ring);
    }
    plain_gl_buffer(GL_ARRAY_BUFFER, all.vertices.items,
                    (size_t)all.vertices.count * sizeof(vertex));
    plain_gl_buffer(GL_ELEMENT_ARRAY_BUFFER, all.indices.items,
                    (size_t)all.indices.count * sizeof(uint32_t));
    for (GLuint i = 0; i < 4; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, i < 3 ? 3 : 2, GL_FLOAT, GL_FALSE, sizeof(vertex),
                              (const void *)(i * sizeof(qn_vec3)));
    }
    on->index_count = all.indices.count;
    qn_free(all.vertices.items);
    qn_free(all.indices.items);
}

static void *set_up(const bench *scene, const bench_setting *setting, int32_t way, qn_error *err) {
    (void)way;
    const recipe *chosen = recipe_for(scene);
    if (!plain_gl_open(setting->width, setting->height, err)) {
        return NULL;
    }
    const GLuint program = plain_gl_program(chosen->vertex, chosen->fragment, err);
    if (program == 0) {
        plain_gl_close();
        return NULL;
    }
    stage *on = QN_NEW(stage);
    *on = (stage){chosen, (float)setting->width / (float)setting->height, program};
    upload(on);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return on;
}

static void tear_down(void *context) {
    stage *on = context;
    plain_gl_close();
    qn_free(on->chunks.items);
    qn_free(on->seen.items);
    qn_free(on->counts.items);
    qn_free(on->starts.items);
    qn_free(on);
}

static int compare_distances(const void *a, const void *b) {
    const float first = ((const chunk *)a)->distance;
    const float second = ((const chunk *)b)->distance;
    return (first > second) - (first < second);
}

static void draw_world(stage *on, mat4 to_clip, vec3 eye) {
    vec4 planes[6];
    glm_frustum_planes(to_clip, planes);
    on->seen.count = 0;
    for (int32_t i = 0; i < on->chunks.count; i++) {
        chunk *one = &on->chunks.items[i];
        if (glm_aabb_frustum(one->corners, planes)) {
            vec3 middle;
            glm_aabb_center(one->corners, middle);
            one->distance = glm_vec3_distance2(middle, eye);
            *QN_PUSH(on->seen) = *one;
        }
    }
    qsort(on->seen.items, (size_t)on->seen.count, sizeof(chunk), compare_distances);
    for (int32_t finish = 0; finish < BLOCK_FINISH_COUNT; finish++) {
        on->counts.count = on->starts.count = 0;
        for (int32_t i = 0; i < on->seen.count; i++) {
            const int32_t *first = &on->seen.items[i].first[finish];
            *QN_PUSH(on->counts) = first[1] - first[0];
            *QN_PUSH(on->starts) = (const void *)((size_t)first[0] * sizeof(uint32_t));
        }
        glBindTexture(GL_TEXTURE_2D, on->albedo[finish]);
        glMultiDrawElements(GL_TRIANGLES, on->counts.items, GL_UNSIGNED_INT, on->starts.items,
                            on->seen.count);
    }
}

static void light_lamps(GLuint program, int32_t tick) {
    qn_vec3 places[REFERENCE_LAMPS];
    qn_vec3 colors[REFERENCE_LAMPS];
    for (int32_t i = 0; i < REFERENCE_LAMPS; i++) {
        const qn_light lamp = reference_maze_lamp(i, tick);
        places[i] = lamp.position;
        colors[i] = qn_v3_scale(qn_v3(lamp.color.r, lamp.color.g, lamp.color.b), 1.0F / UINT8_MAX);
    }
    glUniform3fv(glGetUniformLocation(program, "lamp_places"), REFERENCE_LAMPS, &places[0].x);
    glUniform3fv(glGetUniformLocation(program, "lamp_colors"), REFERENCE_LAMPS, &colors[0].x);
}

static void draw(void *context, int32_t tick) {
    stage *on = context;
    const qn_camera3 camera = on->recipe->camera_at(tick);
    vec3 eye = {camera.eye.x, camera.eye.y, camera.eye.z};
    mat4 view, lens, to_clip;
    glm_lookat(eye, (vec3){camera.target.x, camera.target.y, camera.target.z},
               (vec3){camera.up.x, camera.up.y, camera.up.z}, view);
    glm_perspective(camera.fov_y, on->aspect, 0.1F, 100, lens);
    glm_mat4_mul(lens, view, to_clip);
    glUniformMatrix4fv(glGetUniformLocation(on->program, "to_clip"), 1, GL_FALSE, to_clip[0]);
    if (on->recipe->scene == &maze_bench) {
        glUniform3fv(glGetUniformLocation(on->program, "eye"), 1, eye);
        light_lamps(on->program, tick);
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (on->recipe->world) {
        draw_world(on, to_clip, eye);
    } else {
        glDrawElements(GL_TRIANGLES, on->index_count, GL_UNSIGNED_INT, NULL);
    }
    glFinish();
}

static void read_picture(void *context, qn_image *picture) {
    (void)context;
    plain_gl_read(picture);
}

const peer llvmpipe_peer = {"llvmpipe", 1, draws, set_up, draw, read_picture, tear_down};
