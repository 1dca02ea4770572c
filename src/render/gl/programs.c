#include "render/gl/programs.h"

#include "render/gl/shaders.h"

#include <stdio.h>
#include <string.h>

enum { MAX_SOURCES = 8, LOG_BYTES = 800 };

static bool attach(GLuint program, GLenum stage, const char *const *sources, qn_error *err) {
    const char *all[MAX_SOURCES] = {
        epoxy_is_desktop_gl() ? "#version 330 core\n"
                              : "#version 300 es\nprecision highp float;\nprecision highp int;\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX_STAGE 1\n" : "#define VERTEX_STAGE 0\n",
        qn_glsl_prelude};
    GLsizei count = 3;
    while (*sources) {
        all[count++] = *sources++;
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, all, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    char log[LOG_BYTES] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled || qn_fail(err, NULL, 0, "the OpenGL driver refused a shader: %s", log);
}

static bool link_stages(GLuint program, qn_error *err) {
    glLinkProgram(program);
    GLint linked = 0;
    char log[LOG_BYTES] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || qn_fail(err, NULL, 0, "the OpenGL driver refused a program: %s", log);
}

GLuint qn_gl_link(const char *const *sources, qn_error *err) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, sources, err) &&
        attach(program, GL_FRAGMENT_SHADER, sources, err) && link_stages(program, err)) {
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

static void set_units(GLuint program, const char *name, GLint first, GLsizei count) {
    const GLint units[] = {first, first + 1, first + 2, first + 3};
    glUniform1iv(glGetUniformLocation(program, name), count, units);
}

static void connect_inputs(qn_gl_program *program) {
    static const char *const blocks[QN_BLOCK_COUNT] = {"view_block", "light_block", "map_block"};
    static const char *const samplers[] = {"albedo_map", "normal_map", "metal_map", "emission_map",
                                           "tile_lights"};
    GLuint name = program->name;
    glUseProgram(name);
    for (GLuint i = 0; i < QN_BLOCK_COUNT; i++) {
        GLuint index = glGetUniformBlockIndex(name, blocks[i]);
        if (index != GL_INVALID_INDEX) {
            glUniformBlockBinding(name, index, i);
        }
    }
    for (GLint unit = 0; unit < QN_COUNT(samplers); unit++) {
        set_units(name, samplers[unit], unit, 1);
    }
    set_units(name, "shadow_maps", QN_UNIT_SHADOWS, program->features.shadows);
    set_units(name, "cookie_maps", QN_UNIT_COOKIES, program->features.cookies);
    program->color = glGetUniformLocation(name, "color");
    program->tiling = glGetUniformLocation(name, "tiling");
    program->normal_strength = glGetUniformLocation(name, "normal_strength");
    program->emission = glGetUniformLocation(name, "emission");
    program->finish = glGetUniformLocation(name, "finish");
    program->few_lights = glGetUniformLocation(name, "few_lights");
    program->draw_lights = glGetUniformLocation(name, "draw_lights");
}

static qn_gl_program compile(const qn_gl_features *features) {
    qn_buffer switches = {0};
#define DEFINE_SWITCH(field, name) \
    qn_buffer_print(&switches, "#define " #name " %d\n", features->field);
    QN_GL_SWITCHES(DEFINE_SWITCH)
    qn_buffer_print(&switches, "#define LIT_HERE (VERTEX_STAGE == 1 && VERTEX_LIT == 1 || "
                               "VERTEX_STAGE == 0 && PIXEL_LIT == 1)\n");
    qn_error err;
    const char *const sources[] = {switches.bytes, qn_glsl_lighting, qn_glsl_lights,
                                   qn_glsl_surface, NULL};
    qn_gl_program program = {.features = *features, .name = qn_gl_link(sources, &err)};
    qn_buffer_free(&switches);
    if (program.name) {
        connect_inputs(&program);
    } else { /* Mid-frame there is no caller to tell; the rest of the picture is still drawn. */
        fprintf(stderr, "quoin: %s\n", err.message);
    }
    return program;
}

int32_t qn_gl_program_for(qn_gl_programs *programs, const qn_gl_features *features) {
    for (int32_t i = 0; i < programs->count; i++) {
        if (memcmp(&programs->items[i].features, features, sizeof *features) == 0) {
            return i;
        }
    }
    qn_gl_program program = compile(features);
    *QN_PUSH(*programs) = program;
    return programs->count - 1;
}

void qn_gl_programs_free(qn_gl_programs *programs) {
    for (int32_t i = 0; i < programs->count; i++) {
        glDeleteProgram(programs->items[i].name);
    }
    qn_free(programs->items);
}
