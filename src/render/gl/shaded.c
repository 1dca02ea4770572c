/* Links a game's shaders, gives them their uniforms and textures, and draws screen effects. */
#include "render/gl/gl.h"
#include "render/gl/shaders.h"

#include <ctype.h>
#include <string.h>

void qn_gl_shading_free(qn_gl_shading *shading) {
    for (int32_t i = 0; i < shading->shaders.count; i++) {
        const qn_gl_shader *shader = &shading->shaders.items[i];
        if (shader->code->kind != QN_SHADER_MATERIAL) {
            glDeleteProgram(shader->program);
        }
        qn_free(shader->locations);
    }
    for (int32_t i = 0; i < shading->begun.count; i++) {
        qn_gl_link_free(&shading->begun.items[i].link);
    }
    qn_free(shading->begun.items);
    qn_free(shading->shaders.items);
    glDeleteVertexArrays(1, &shading->no_vertices);
    glDeleteSamplers(2, shading->unmipped_samplers);
    qn_gl_picture_free(&shading->copy);
    qn_gl_picture_free(&shading->depth);
}

static bool has_name(const char *text, const char *name) {
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
        const char next = at[strlen(name)];
        if (!isalnum((unsigned char)next) && next != '_') {
            return true;
        }
    }
    return false;
}

/* In a material, each part of a name such as "lamps[1].place" may have been given a prefix. */
static GLint locate(const qn_gl_shader *shader, const char *name) {
    qn_buffer known_as = {0};
    while (*name) {
        const size_t start = known_as.size;
        const size_t length = strcspn(name, ".[");
        qn_buffer_print(&known_as, QN_OWN_PREFIX "%.*s", (int)length, name);
        if (!has_name(shader->code->glsl, known_as.bytes + start)) {
            known_as.size = start;
            qn_buffer_append(&known_as, name, length);
        }
        const size_t joint = strspn(name + length, ".[]0123456789");
        qn_buffer_append(&known_as, name + length, joint);
        name += length + joint;
    }
    const GLint location = glGetUniformLocation(shader->program, known_as.bytes);
    qn_buffer_free(&known_as);
    return location;
}

static const qn_gl_shader *add_shader(qn_gl_shading *shading, const qn_shader_code *code,
                                      GLuint program) {
    qn_gl_shader *shader = QN_PUSH(shading->shaders);
    *shader = (qn_gl_shader){code, program, QN_NEW_ARRAY(GLint, code->uniform_count)};
    glUseProgram(program);
    for (int32_t i = 0; i < code->uniform_count; i++) {
        shader->locations[i] = locate(shader, code->uniforms[i].name);
    }
    GLint unit = QN_UNIT_SHADER;
    for (int32_t i = 0; i < code->texture_count; i++) {
        if (code->textures[i].used) {
            glUniform1i(locate(shader, code->textures[i].name), unit++);
        }
    }
    return shader;
}

/* A `program` of zero matches any. */
static const qn_gl_shader *find_shader(const qn_gl_shading *shading, const qn_shader_code *code,
                                       GLuint program) {
    for (int32_t i = 0; i < shading->shaders.count; i++) {
        const qn_gl_shader *shader = &shading->shaders.items[i];
        if (shader->code == code && (program == 0 || shader->program == program)) {
            return shader;
        }
    }
    return NULL;
}

static void send_matrices(GLint location, const qn_shader_uniform *uniform, const GLfloat *values) {
    const PFNGLUNIFORMMATRIX2FVPROC by_shape[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    by_shape[uniform->columns - 2][uniform->rows - 2](location, uniform->count, GL_FALSE, values);
}

static void send_uniform(GLint location, const qn_shader_uniform *uniform, const void *words) {
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                          glUniform4uiv};
    if (uniform->columns > 1) {
        send_matrices(location, uniform, words);
    } else if (uniform->type == QN_UNIFORM_FLOAT) {
        floats[uniform->rows - 1](location, uniform->count, words);
    } else if (uniform->type == QN_UNIFORM_UNSIGNED) {
        uints[uniform->rows - 1](location, uniform->count, words);
    } else {
        ints[uniform->rows - 1](location, uniform->count, words);
    }
}

static GLuint sampler_for_map(qn_gl *gl, qn_filter filter, bool mipmapped) {
    const bool nearest = filter == QN_FILTER_NEAREST;
    if (mipmapped) {
        return gl->map_samplers[nearest ? QN_SAMPLE_NEAREST : QN_SAMPLE_TRILINEAR][false];
    }
    GLuint *sampler = &gl->shading.unmipped_samplers[filter];
    if (!*sampler) {
        const GLint how = nearest ? GL_NEAREST : GL_LINEAR;
        *sampler = qn_gl_create_sampler(how, how, GL_REPEAT);
    }
    return *sampler;
}

static void bind_input(qn_gl *gl, GLuint unit, const qn_shader_input *input, bool mipmapped) {
    glActiveTexture(GL_TEXTURE0 + unit);
    switch (input->reads) {
    case QN_READS_PICTURE:
        qn_gl_bind(unit, gl->shading.picture, gl->flat_samplers[QN_FILTER_LINEAR]);
        break;
    case QN_READS_DEPTH:
        qn_gl_bind(unit, gl->shading.depth.texture, gl->flat_samplers[QN_FILTER_NEAREST]);
        break;
    case QN_READS_TEXELS:
        qn_gl_bind(unit, qn_gl_texture(&gl->store, input->texture)->texture,
                   gl->flat_samplers[qn_shader_input_filter(input)]);
        break;
    case QN_READS_MAP:
        qn_gl_bind_map(gl, unit, qn_shader_input_map(input),
                       sampler_for_map(gl, qn_shader_input_filter(input), mipmapped));
        break;
    default:
        qn_gl_bind(unit, 0, 0);
    }
}

void qn_gl_feed_shader(qn_gl *gl, GLuint program, const qn_shader_use *use) {
    const qn_shader_code *code = use->code;
    const qn_gl_shader *shader = find_shader(&gl->shading, code, program);
    shader = shader ? shader : add_shader(&gl->shading, code, program);
    glUseProgram(program);
    for (int32_t i = 0; i < code->uniform_count; i++) {
        if (shader->locations[i] >= 0) {
            send_uniform(shader->locations[i], &code->uniforms[i],
                         use->words + code->uniforms[i].first_word);
        }
    }
    GLuint unit = QN_UNIT_SHADER;
    for (int32_t i = 0; i < code->texture_count; i++) {
        if (code->textures[i].used) {
            bind_input(gl, unit++, &use->inputs[i], code->textures[i].mipmapped);
        }
    }
}

static qn_gl_link start_link(const qn_shader_code *code) {
    const char *kind = code->kind == QN_SHADER_EFFECT ? "#define EFFECT\n" : "";
    return qn_gl_link_start_apart((const char *const[]){kind, qn_glsl_shaded, NULL},
                                  (const char *const[]){code->glsl, NULL});
}

void qn_gl_compile_ahead(qn_gl *gl) {
    qn_gl_shading *shading = &gl->shading;
    const qn_shader_code *code =
        shading->last_ahead ? shading->last_ahead->next : qn_shader_first_registered();
    if (!code || gl->views.programs.frames < QN_GL_EARLY_FRAMES) {
        return;
    }
    shading->last_ahead = code;
    if (find_shader(shading, code, 0)) {
        return;
    }
    if (code->kind != QN_SHADER_MATERIAL) {
        *QN_PUSH(shading->begun) = (qn_gl_begun_shader){code, start_link(code)};
    } else if (code->pixels.exists) {
        qn_gl_programs_start_material(&gl->views.programs, code->glsl, code->discards);
    }
}

/* The one that was begun ahead, or else a new one. */
static qn_gl_link take_link(qn_gl_shading *shading, const qn_shader_code *code) {
    for (int32_t i = 0; i < shading->begun.count; i++) {
        const qn_gl_begun_shader begun = shading->begun.items[i];
        if (begun.code == code) {
            shading->begun.items[i] = shading->begun.items[--shading->begun.count];
            return begun.link;
        }
    }
    return start_link(code);
}

bool qn_gl_use_shader(qn_gl *gl, const qn_shader_use *use) {
    const qn_shader_code *code = use->code;
    const qn_gl_shader *known = find_shader(&gl->shading, code, 0);
    qn_gl_link link = {known ? known->program : 0};
    if (!known && !gl->health.failed) {
        link = take_link(&gl->shading, code);
        qn_error err;
        if (!qn_gl_link_finish(&link, &err)) {
            qn_fail(&err, use->shader->path, 0, "%s", err.message);
            qn_gl_fail(&gl->health, &err);
        }
    }
    if (link.program) {
        qn_gl_feed_shader(gl, link.program, use);
    }
    return link.program != 0;
}

static void copy_picture(qn_gl *gl, qn_gl_picture *from, const qn_gl_picture *to, GLbitfield part) {
    qn_gl_picture_draw_into(&gl->health, from, false);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, from->width, from->height, part,
                      GL_NEAREST);
}

static bool same_size(const qn_gl_picture *a, const qn_gl_picture *b) {
    return a->width == b->width && a->height == b->height;
}

static void ready_sources(qn_gl *gl, const qn_pass *pass) {
    qn_gl_shading *shading = &gl->shading;
    qn_gl_picture *source = pass->source ? qn_gl_texture(&gl->store, pass->source) : &gl->screen;
    shading->picture = source->texture;
    if (pass->source == pass->target && qn_shader_use_reads(pass->effect, QN_READS_PICTURE)) {
        if (!same_size(&shading->copy, source)) {
            qn_gl_picture_fill(&gl->health, &shading->copy,
                               (qn_image){source->width, source->height}, NULL);
            qn_gl_picture_draw_into(&gl->health, &shading->copy, false);
        }
        copy_picture(gl, source, &shading->copy, GL_COLOR_BUFFER_BIT);
        shading->picture = shading->copy.texture;
    }
    if (qn_shader_use_reads(pass->effect, QN_READS_DEPTH)) {
        if (!same_size(&shading->depth, source)) {
            qn_gl_picture_for_depth(&gl->health, &shading->depth, source->width, source->height);
        }
        copy_picture(gl, source, &shading->depth, GL_DEPTH_BUFFER_BIT);
    }
}

void qn_gl_effect_draw(qn_gl *gl, const qn_pass *pass, qn_gl_picture *target) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    ready_sources(gl, pass);
    if (!gl->shading.no_vertices) {
        glGenVertexArrays(1, &gl->shading.no_vertices);
    }
    if (qn_gl_use_shader(gl, pass->effect)) {
        qn_gl_picture_draw_into(&gl->health, target, false);
        glViewport(0, 0, pass->width, pass->height);
        glBindVertexArray(gl->shading.no_vertices);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}
