/* Draws a 3D view: its shadow maps, then its planned calls. */
#include "render/cards.h"
#include "render/gl/gl.h"
#include "render/map.h"

#include <string.h>

enum { INSTANCE_COLUMNS = 7 };

static void size_shadow_map(qn_gl_health *health, qn_gl_picture *map, int32_t size, int32_t faces) {
    if (!qn_gl_admit_picture(health, "a light's shadow map", size, size * faces)) {
        return;
    }
    qn_gl_bind(QN_UNIT_ALBEDO, 0, 0);
    qn_gl_picture_for_depth(health, map, size, size * faces);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void qn_gl_views_create(qn_gl *gl) {
    qn_gl_views *views = &gl->views;
    glGenBuffers(QN_BLOCK_COUNT, views->blocks);
    qn_gl_fill_joint_block(views);
    glGenBuffers(1, &views->instance_buffer);
    glGenTextures(1, &views->tile_texture);
    size_shadow_map(&gl->health, &views->shadows[0], 1, 1);
    qn_gl_programs_start(&views->programs, &gl->health);
}

void qn_gl_views_destroy(qn_gl_views *views) {
    qn_gl_programs_free(&views->programs);
    glDeleteBuffers(QN_BLOCK_COUNT, views->blocks);
    glDeleteBuffers(1, &views->instance_buffer);
    glDeleteTextures(1, &views->tile_texture);
    for (int32_t i = 0; i < QN_MAX_SHADOWS; i++) {
        qn_gl_picture_free(&views->shadows[i]);
    }
    qn_gl_samples_free(&views->samples);
    qn_sorter_free(&views->sorter);
    qn_free(views->surface_ranks.items);
    qn_free(views->calls.items);
    qn_free(views->instances.items);
    qn_free(views->joints.items);
}

/* A map's unit is its slot. */
static void bind_map(qn_gl *gl, GLuint unit, qn_map *map, const qn_surface *surface) {
    const qn_map_layout *own = surface->layouts ? &surface->layouts->of[unit] : NULL;
    qn_gl_bind_map(gl, unit, map,
                   own ? gl->map_samplers[own->sampling][qn_layout_clamps(own)]
                       : gl->map_samplers[surface->sampling][surface->clamp]);
}

/* As `place_on` in surface.glsl reads them. */
static void set_layouts(const qn_gl_program *program, const qn_surface *surface) {
    const qn_surface_maps maps = qn_maps_of(surface);
    float rows[QN_SLOT_COUNT][3][4] = {0};
    for (int32_t slot = 0; slot < QN_SLOT_COUNT; slot++) {
        const qn_map_layout *own = &surface->layouts->of[slot];
        if (maps.all[slot]) {
            const float filled[3][4] = {
                {own->u_axis.x, own->u_axis.y, own->v_axis.x, own->v_axis.y},
                {own->offset.x, own->offset.y, (float)own->uv_set},
                {own->across == QN_EDGE_MIRROR, own->down == QN_EDGE_MIRROR,
                 qn_edge_limit(own->across, maps.all[slot]->width),
                 qn_edge_limit(own->down, maps.all[slot]->height)}};
            memcpy(rows[slot], filled, sizeof filled);
        }
    }
    glUniform4fv(program->layouts, QN_SLOT_COUNT * 3, &rows[0][0][0]);
}

static void use_surface(qn_gl *gl, const qn_gl_program *program, const qn_surface *surface,
                        bool for_shadow) {
    glUseProgram(program->link.program);
    if (program->features.material) {
        qn_gl_feed_shader(gl, program->link.program, surface->shader);
    }
    glUniform4fv(program->color, 1, surface->color);
    glUniform4f(program->tiling, surface->tiling.x, surface->tiling.y, surface->offset.x,
                surface->offset.y);
    glUniform1f(program->normal_strength, surface->normal_strength);
    glUniform3f(program->emission, surface->emission.x, surface->emission.y, surface->emission.z);
    glUniform2f(program->finish, surface->metallic, surface->smoothness);
    if (surface->layouts) {
        set_layouts(program, surface);
    }
    bind_map(gl, QN_UNIT_ALBEDO, surface->albedo, surface);
    bind_map(gl, QN_UNIT_NORMAL, surface->normal_map, surface);
    bind_map(gl, QN_UNIT_METAL, surface->metal_map, surface);
    bind_map(gl, QN_UNIT_EMISSION, surface->emission_map, surface);

    static const GLenum tests[] = {[QN_DEPTH_TESTED] = GL_LEQUAL,
                                   [QN_DEPTH_HIDDEN] = GL_GREATER,
                                   [QN_DEPTH_ON_TOP] = GL_ALWAYS};
    bool blends = surface->kind > QN_SURFACE_CUTOUT;
    glDepthFunc(tests[surface->depth]);
    glDepthMask(!blends && surface->depth == QN_DEPTH_TESTED);
    qn_gl_switch(GL_BLEND, blends);
    qn_gl_switch(GL_CULL_FACE, !surface->two_sided && !for_shadow);
}

/* WebGL 2 has no base instance, so the attributes are pointed at the call's first one. */
static void draw_instances(const qn_gl_call *call, const void *indices) {
    size_t first = (size_t)call->first_instance * sizeof(qn_gl_instance);
    qn_gl_attribute(QN_ATTRIBUTE_INSTANCE, 4, GL_UNSIGNED_BYTE, sizeof(qn_gl_instance), first);
    glVertexAttribDivisor(QN_ATTRIBUTE_INSTANCE, 1);
    for (GLuint column = 0; column < INSTANCE_COLUMNS; column++) {
        size_t offset = first + offsetof(qn_gl_instance, model) + column * sizeof(qn_vec3);
        qn_gl_attribute(QN_ATTRIBUTE_INSTANCE + 1 + column, 3, GL_FLOAT, sizeof(qn_gl_instance),
                        offset);
        glVertexAttribDivisor(QN_ATTRIBUTE_INSTANCE + 1 + column, 1);
    }
    glDrawElementsInstanced(GL_TRIANGLES, call->draw->index_count, GL_UNSIGNED_INT, indices,
                            call->instance_count);
    for (GLuint i = 0; i <= INSTANCE_COLUMNS; i++) {
        glDisableVertexAttribArray(QN_ATTRIBUTE_INSTANCE + i);
    }
}

static void make_calls(qn_gl *gl, const qn_view *view, bool for_shadow) {
    const qn_gl_call *last = NULL;
    for (int32_t i = 0; i < gl->views.calls.count && !gl->health.failed; i++) {
        const qn_gl_call *call = &gl->views.calls.items[i];
        const qn_gl_program *program = &gl->views.programs.list.items[call->program];
        bool new_program = !last || last->program != call->program;
        if (new_program || last->draw->surface != call->draw->surface) {
            use_surface(gl, program, &view->surfaces[call->draw->surface], for_shadow);
        }
        if (new_program || memcmp(&last->lights, &call->lights, sizeof call->lights) != 0) {
            qn_gl_set_call_lights(program, view, &call->lights);
        }
        if (new_program || memcmp(&last->features, &call->features, sizeof call->features) != 0) {
            qn_gl_set_switches(program, &call->features);
        }
        if (call->draw->joints) {
            qn_gl_bind_joints(&gl->views, call->first_joint_float);
        }
        last = call;
        glFrontFace(call->draw->mirrored ? GL_CCW : GL_CW); /* The picture is flipped. */
        glBindVertexArray(call->vertex_array);
        const void *indices = (const void *)((size_t)call->draw->first_index * sizeof(uint32_t));
        if (call->instance_count > 0) {
            draw_instances(call, indices);
        } else {
            glDrawElements(GL_TRIANGLES, call->draw->index_count, GL_UNSIGNED_INT, indices);
        }
    }
}

static void clear_depth(void) {
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

static void draw_shadow(qn_gl *gl, const qn_view *view, const qn_shadow *shadow,
                        qn_gl_picture *map) {
    const int32_t size = shadow->size;
    if (map->width != size || map->height != size * shadow->face_count) {
        size_shadow_map(&gl->health, map, size, shadow->face_count);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    clear_depth();
    for (int32_t i = 0; i < shadow->face_count; i++) {
        const qn_shadow_face *face = &shadow->faces[i];
        glViewport(0, i * size, size, size);
        qn_gl_upload_view(&gl->views, view, &face->to_clip);
        qn_gl_plan_calls(gl, view, face->casters, face->caster_count, face->caster_count, true);
        make_calls(gl, view, true);
    }
}

/* A shader made for four shadows may meet a view with fewer, so every unit gets a depth map. */
static void draw_shadows(qn_gl *gl, const qn_view *view) {
    glDisable(GL_SCISSOR_TEST);
    for (int32_t i = 0; i < view->shadow_count; i++) {
        draw_shadow(gl, view, &view->shadows[i], &gl->views.shadows[i]);
    }
    for (int32_t i = 0; i < QN_MAX_SHADOWS; i++) {
        qn_gl_bind((GLuint)(QN_UNIT_SHADOWS + i),
                   gl->views.shadows[i < view->shadow_count ? i : 0].texture, 0);
    }
}

static void capture_target(void *store, qn_map *map) {
    qn_gl_map_capture(store, map);
}

static bool needs_light_tiles(const qn_gl_views *views) {
    for (int32_t i = 0; i < views->calls.count; i++) {
        const qn_gl_program *program = &views->programs.list.items[views->calls.items[i].program];
        if (program->features.many_lights && program->features.pixel_lit) {
            return true;
        }
    }
    return false;
}

void qn_gl_view_draw(qn_gl *gl, const qn_pass *pass, qn_gl_picture *target) {
    const qn_view *view = pass->view;
    qn_view_mesh_cards(view);
    qn_view_visit_maps(view, capture_target, &gl->store);
    glEnable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    qn_gl_upload_lights(gl, view);
    qn_gl_bind_map(gl, QN_UNIT_MIRRORED, view->mirrored,
                   gl->map_samplers[QN_SAMPLE_TRILINEAR][false]);
    draw_shadows(gl, view);

    qn_gl_picture_draw_into(&gl->health, target, true);
    glViewport(view->x, view->y, view->width, view->height);
    glScissor(view->x, view->y, view->width, view->height);
    qn_gl_switch(GL_SCISSOR_TEST, view->width < target->width || view->height < target->height);
    if (view->antialiased) {
        qn_gl_samples_begin(&gl->views.samples, &gl->health, view, target);
    }
    if (view->clears) {
        qn_gl_clear(view->clear);
    }
    clear_depth();
    qn_gl_upload_view(&gl->views, view, &view->to_clip);
    qn_gl_plan_calls(gl, view, NULL, view->draw_count, view->solid_count, false);
    if (needs_light_tiles(&gl->views)) {
        qn_gl_upload_light_tiles(&gl->views, view);
    }
    make_calls(gl, view, false);
    if (view->antialiased) {
        qn_gl_samples_end(&gl->views.samples, view, target, pass->keeps_depth);
    }
}
