/* Fills the uniform blocks and light masks that shaders/lights.glsl declares. */
#include "geometry/matrix.h"
#include "geometry/tint.h"
#include "render/gl/gl.h"

enum { TILE_COLUMNS = 32, TILE_ROWS = 18 };

/* A std140 vec4. */
typedef struct {
    qn_vec3 xyz;
    float w;
} vec4;

typedef struct {
    qn_mat4 to_clip;
    vec4 eye, toward_eye, ambient[3], fog_color, fog;
    qn_vec2 tile_scale, tile_offset;
    vec4 shadow_nudges[QN_MAX_SHADOWS];
    vec4 cascades[QN_MAX_SHADOWS][QN_MAX_CASCADES];
} view_block;

typedef struct {
    vec4 position, color, direction;
    int32_t cookie, shadow, unused[2];
} light_data;

/* Gives the block new storage, so that GL need not wait for draws that still read the old. */
static void upload_block(const qn_gl_views *views, GLuint block, size_t size, const void *data,
                         size_t used) {
    glBindBufferBase(GL_UNIFORM_BUFFER, block, views->blocks[block]);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_DRAW);
    if (used > 0) { /* To WebGL, no bytes means all of the program's memory. */
        glBufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)used, data);
    }
}

void qn_gl_upload_view(qn_gl_views *views, const qn_view *view, const qn_mat4 *to_clip) {
    qn_vec2 tile_scale = {TILE_COLUMNS / (float)view->width, TILE_ROWS / (float)view->height};
    view_block block = {
        .to_clip = qn_mat4_multiply(qn_mat4_scaling(qn_v3(1, -1, 1)), *to_clip),
        .eye = {view->eye},
        .toward_eye = {qn_v3_scale(view->forward, -1), view->orthographic},
        .ambient = {{view->ambient_horizon}, {view->ambient_top}, {view->ambient_bottom}},
        .fog_color = {qn_color_to_v3(view->fog.color)},
        .fog = {{view->fog.density, view->fog.start, view->fog.end}},
        .tile_scale = tile_scale,
        .tile_offset = {-(float)view->x * tile_scale.x, -(float)view->y * tile_scale.y},
    };
    for (int32_t i = 0; i < view->shadow_count; i++) {
        const qn_shadow *shadow = &view->shadows[i];
        block.shadow_nudges[i].xyz =
            qn_v3(shadow->normal_offset, shadow->depth_bias, 0.5F / (float)shadow->size);
        block.shadow_nudges[i].w = (float)shadow->face_count;
        for (int32_t k = 0; k < QN_MAX_CASCADES; k++) {
            const qn_shadow_face *face = &shadow->faces[k];
            block.cascades[i][k].xyz = qn_v3(face->shift.x, face->shift.y, face->zoom);
        }
    }
    upload_block(views, QN_BLOCK_VIEW, sizeof block, &block, sizeof block);
}

/* The cookie's place among those listed, which it joins if it is new. */
static int32_t list_cookie(qn_gl_views *views, qn_map *cookies[QN_MAX_COOKIES], qn_map *cookie) {
    int32_t index = 0;
    while (index < views->cookie_count && cookies[index] != cookie) {
        index++;
    }
    cookies[index] = cookie;
    views->cookie_count = qn_max(views->cookie_count, index + 1);
    return index;
}

void qn_gl_upload_lights(qn_gl *gl, const qn_view *view) {
    qn_gl_views *views = &gl->views;
    light_data lights[QN_MAX_LIGHTS];
    qn_mat4 to_map[QN_MAX_LIGHTS];
    qn_map *cookies[QN_MAX_COOKIES] = {0};
    views->cookie_count = 0;
    views->plain_points = (qn_light_set){0};
    for (int32_t i = 0; i < view->light_count; i++) {
        const qn_view_light *light = &view->lights[i];
        lights[i] =
            (light_data){.position = {light->position, light->inverse_range_squared},
                         .color = {light->color, light->cone_scale},
                         .direction = {light->direction, light->cone_offset},
                         .cookie = light->cookie ? list_cookie(views, cookies, light->cookie) : -1,
                         .shadow = light->shadow};
        to_map[i] = light->to_map;
        const bool plain = light->kind == QN_LIGHT_POINT && light->shadow < 0;
        views->plain_points.words[i / 32] |= (uint32_t)plain << i % 32;
    }
    for (int32_t i = 0; i < QN_MAX_COOKIES; i++) {
        qn_gl_bind_map(gl, (GLuint)(QN_UNIT_COOKIES + i), cookies[i],
                       gl->flat_samplers[QN_FILTER_LINEAR]);
    }
    size_t count = (size_t)view->light_count;
    upload_block(views, QN_BLOCK_LIGHTS, sizeof lights, lights, count * sizeof *lights);
    upload_block(views, QN_BLOCK_MAPS, sizeof to_map, to_map, count * sizeof *to_map);
}

typedef struct {
    qn_vec3 normal; /* Of length 1, toward the later tiles. */
    float offset;
} divider;

/* The planes before, between and after `count` tiles along a `row` of clip space, in `direction`.
 */
static void find_dividers(divider *planes, int32_t count, const qn_mat4 *to_clip, int32_t row,
                          float direction) {
    for (int32_t i = 0; i <= count; i++) {
        const float place = 2 * (float)i / (float)count - 1;
        float plane[4];
        for (int32_t k = 0; k < 4; k++) {
            plane[k] = direction * to_clip->m[k][row] - place * to_clip->m[k][3];
        }
        const qn_vec3 normal = {plane[0], plane[1], plane[2]};
        const float scale = 1 / qn_v3_length(normal);
        planes[i] = (divider){qn_v3_scale(normal, scale), plane[3] * scale};
    }
}

static float height_above(divider plane, qn_vec3 point) {
    return qn_v3_dot(plane.normal, point) + plane.offset;
}

/* Sets `first` and `end` around the tiles that a light's ball may reach. */
static void find_span(const divider *planes, int32_t count, const qn_view_light *light,
                      int32_t *first, int32_t *end) {
    *first = count;
    *end = 0;
    for (int32_t i = 0; i < count; i++) {
        if (height_above(planes[i], light->ball_centre) > -light->ball_radius &&
            height_above(planes[i + 1], light->ball_centre) < light->ball_radius) {
            *first = qn_min(*first, i);
            *end = i + 1;
        }
    }
}

void qn_gl_upload_light_tiles(qn_gl_views *views, const qn_view *view) {
    divider columns[TILE_COLUMNS + 1], rows[TILE_ROWS + 1];
    find_dividers(columns, TILE_COLUMNS, &view->to_clip, 0, 1);
    find_dividers(rows, TILE_ROWS, &view->to_clip, 1, -1);
    qn_light_set masks[TILE_ROWS][TILE_COLUMNS] = {0};
    for (int32_t i = view->sun_count; i < view->light_count; i++) {
        qn_bounds tiles;
        find_span(columns, TILE_COLUMNS, &view->lights[i], &tiles.x0, &tiles.x1);
        find_span(rows, TILE_ROWS, &view->lights[i], &tiles.y0, &tiles.y1);
        for (int32_t y = tiles.y0; y < tiles.y1; y++) {
            for (int32_t x = tiles.x0; x < tiles.x1; x++) {
                masks[y][x].words[i / 32] |= 1U << i % 32;
            }
        }
    }
    qn_gl_bind_table(views->tile_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, 2 * TILE_COLUMNS, TILE_ROWS, 0, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, masks);
}

void qn_gl_set_call_lights(const qn_gl_program *program, const qn_view *view,
                           const qn_light_set *lights) {
    if (program->features.many_lights) {
        glUniform4uiv(program->draw_lights, 2, lights->words);
    } else if (program->features.few_lights > 0) {
        vec4 few[2 * QN_MAX_FEW_LIGHTS] = {0};
        vec4 *next = few;
        for (int32_t i = view->sun_count; i < view->light_count; i++) {
            if (lights->words[i / 32] >> i % 32 & 1) {
                *next++ = (vec4){view->lights[i].position, view->lights[i].inverse_range_squared};
                *next++ = (vec4){view->lights[i].color};
            }
        }
        glUniform4fv(program->few_lights, 2 * program->features.few_lights, (const float *)few);
    }
}
