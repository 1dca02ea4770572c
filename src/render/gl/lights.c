/* Fills the uniform blocks and light masks that shaders/lights.glsl declares. */
#include "render/gl/gl.h"
#include "render/mesh.h"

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
    glBufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)used, data);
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
    }
    upload_block(views, QN_BLOCK_VIEW, sizeof block, &block, sizeof block);
}

/* The cookie's place among those bound, which it joins if it is new. */
static int32_t bind_cookie(qn_gl *gl, qn_map *bound[QN_MAX_COOKIES], qn_map *cookie) {
    int32_t index = 0;
    while (index < gl->views.cookie_count && bound[index] != cookie) {
        index++;
    }
    if (index == gl->views.cookie_count) {
        bound[gl->views.cookie_count++] = cookie;
        GLuint unit = (GLuint)(QN_UNIT_COOKIES + index);
        glActiveTexture(GL_TEXTURE0 + unit);
        qn_gl_bind(unit, qn_gl_map(&gl->store, cookie)->texture,
                   gl->flat_samplers[QN_FILTER_LINEAR]);
    }
    return index;
}

void qn_gl_upload_lights(qn_gl *gl, const qn_view *view) {
    qn_gl_views *views = &gl->views;
    light_data lights[QN_MAX_LIGHTS];
    qn_mat4 to_map[QN_MAX_LIGHTS];
    qn_map *cookies[QN_MAX_COOKIES] = {0};
    views->cookie_count = 0;
    views->plain_points = (qn_light_mask){0};
    for (int32_t i = 0; i < view->light_count; i++) {
        const qn_view_light *light = &view->lights[i];
        lights[i] =
            (light_data){.position = {light->position, light->inverse_range_squared},
                         .color = {light->color, light->cone_scale},
                         .direction = {light->direction, light->cone_offset},
                         .cookie = light->cookie ? bind_cookie(gl, cookies, light->cookie) : -1,
                         .shadow = light->shadow};
        to_map[i] = light->to_map;
        views->plain_points.words[i / 32] |= (uint32_t)(light->kind == QN_LIGHT_POINT) << i % 32;
    }
    size_t count = (size_t)view->light_count;
    upload_block(views, QN_BLOCK_LIGHTS, sizeof lights, count ? lights : NULL,
                 count * sizeof *lights);
    upload_block(views, QN_BLOCK_MAPS, sizeof to_map, count ? to_map : NULL,
                 count * sizeof *to_map);
}

static int32_t tile_at(float share, int32_t tiles) {
    return (int32_t)qn_clampf(share * (float)tiles, 0, (float)(tiles - 1));
}

/* The tiles under the box around a light: all of them if part of it is behind the eye. */
static qn_bounds tiles_of(const qn_view *view, const qn_view_light *light) {
    const float(*m)[4] = view->to_clip.m;
    qn_box around = qn_box_grow((qn_box){light->position, light->position}, light->range);
    qn_box seen = qn_box_empty();
    for (int32_t i = 0; i < 8; i++) {
        qn_vec3 corner = qn_box_corner(around, i);
        float w = qn_v3_dot(corner, qn_v3(m[0][3], m[1][3], m[2][3])) + m[3][3];
        if (!(w > 0)) {
            return (qn_bounds){0, 0, TILE_COLUMNS, TILE_ROWS};
        }
        seen = qn_box_include(seen, qn_v3_scale(qn_mat4_point(&view->to_clip, corner), 0.5F / w));
    }
    return (qn_bounds){
        tile_at(0.5F + seen.min.x, TILE_COLUMNS), tile_at(0.5F - seen.max.y, TILE_ROWS),
        tile_at(0.5F + seen.max.x, TILE_COLUMNS) + 1, tile_at(0.5F - seen.min.y, TILE_ROWS) + 1};
}

void qn_gl_upload_light_tiles(qn_gl_views *views, const qn_view *view) {
    qn_light_mask masks[TILE_ROWS][TILE_COLUMNS] = {0};
    for (int32_t i = view->sun_count; i < view->light_count; i++) {
        qn_bounds tiles = tiles_of(view, &view->lights[i]);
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
                           const qn_light_mask *lights) {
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
