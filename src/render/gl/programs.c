#include "render/gl/programs.h"

#include "platform/gl_context.h"
#include "render/gl/shaders.h"

#include <string.h>

enum { OPEN_SWITCH_COUNT = offsetof(qn_gl_features, general) / sizeof(GLint) };

static void set_units(GLuint program, const char *name, GLint first, GLsizei count) {
    const GLint units[] = {first, first + 1, first + 2, first + 3};
    if (count > 0) {
        glUniform1iv(glGetUniformLocation(program, name), count, units);
    }
}

static void connect_inputs(qn_gl_program *program) {
    static const char *const blocks[QN_BLOCK_COUNT] = {"view_block", "light_block", "map_block",
                                                       "joint_block"};
    static const char *const samplers[] = {"albedo_map",   "normal_map",  "metal_map",
                                           "emission_map", "tile_lights", "mirrored_map"};
    GLuint name = program->link.program;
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
    program->switches = glGetUniformLocation(name, "switches");
    program->color = glGetUniformLocation(name, "color");
    program->tiling = glGetUniformLocation(name, "tiling");
    program->layouts = glGetUniformLocation(name, "layouts");
    program->normal_strength = glGetUniformLocation(name, "normal_strength");
    program->emission = glGetUniformLocation(name, "emission");
    program->finish = glGetUniformLocation(name, "finish");
    program->few_lights = glGetUniformLocation(name, "few_lights");
    program->draw_lights = glGetUniformLocation(name, "draw_lights");
}

static void define_switches(qn_buffer *text, const qn_gl_features *features) {
#define DEFINE_FIXED(field, name, type) \
    qn_buffer_print(text, "#define " #name " %d\n", features->field);
#define DEFINE_CONSTANT(field, name, type) \
    qn_buffer_print(text, "#define " #name " " #type "(%d)\n", features->field);
#define DEFINE_UNIFORM(field, name, type)                                \
    qn_buffer_print(text, "#define " #name " " #type "(switches[%d])\n", \
                    (int)(offsetof(qn_gl_features, field) / sizeof(GLint)));

    QN_GL_FIXED_SWITCHES(DEFINE_FIXED)
    if (features->general) {
        qn_buffer_print(text, "uniform int switches[%d];\n", OPEN_SWITCH_COUNT);
        QN_GL_OPEN_SWITCHES(DEFINE_UNIFORM)
    } else {
        QN_GL_OPEN_SWITCHES(DEFINE_CONSTANT)
    }
}

static int32_t start_program(qn_gl_programs *programs, const qn_gl_features *features,
                             bool in_background) {
    qn_buffer switches = {0};
    define_switches(&switches, features);
    const char *const sources[] = {
        features->material ? programs->materials.items[features->material - 1] : "",
        qn_glsl_prelude,
        switches.bytes,
        qn_glsl_lighting,
        qn_glsl_lights,
        qn_glsl_surface,
        NULL};
    *QN_PUSH(programs->list) =
        (qn_gl_program){*features, (in_background ? qn_gl_link_compile
                                                  : qn_gl_link_start_apart)(sources + 1, sources)};
    qn_buffer_free(&switches);
    return programs->list.count - 1;
}

static void finish_program(qn_gl_program *program, qn_gl_health *health) {
    qn_error err;
    if (qn_gl_link_finish(&program->link, &err)) {
        connect_inputs(program);
    } else {
        qn_gl_fail(health, &err);
    }
}

/* A program that can discard pixels, or light them, slows those that do not, so these two switches
 * stay fixed. */
static qn_gl_features general_features(bool cutout, bool pixel_lit) {
    return (qn_gl_features){.general = true,
                            .cutout = cutout,
                            .pixel_lit = pixel_lit,
                            .many_lights = true,
                            .shadows = pixel_lit ? QN_MAX_SHADOWS : 0,
                            .shadow_faces = pixel_lit,
                            .cookies = pixel_lit ? QN_MAX_COOKIES : 0};
}

void qn_gl_programs_start(qn_gl_programs *programs, qn_gl_health *health) {
    programs->health = health;
    for (int32_t cutout = 0; cutout < 2; cutout++) {
        for (int32_t pixel_lit = 0; pixel_lit < 2; pixel_lit++) {
            const qn_gl_features features = general_features(cutout, pixel_lit);
            start_program(programs, &features, false);
        }
    }
}

/* Returns -1 if there is none. */
static int32_t find_program(const qn_gl_programs *programs, qn_gl_features features) {
    for (int32_t i = 0; i < programs->list.count; i++) {
        if (memcmp(&programs->list.items[i].features, &features, sizeof features) == 0) {
            return i;
        }
    }
    return -1;
}

GLint qn_gl_material_number(qn_gl_programs *programs, const char *glsl) {
    for (int32_t i = 0; i < programs->materials.count; i++) {
        if (programs->materials.items[i] == glsl) {
            return i + 1;
        }
    }
    *QN_PUSH(programs->materials) = glsl;
    return programs->materials.count;
}

void qn_gl_programs_start_material(qn_gl_programs *programs, const char *glsl, bool cutout) {
    qn_gl_features features = general_features(cutout, true);
    features.material = qn_gl_material_number(programs, glsl);
    if (find_program(programs, features) < 0) {
        start_program(programs, &features, false);
    }
}

int32_t qn_gl_program_for(qn_gl_programs *programs, const qn_gl_features *features) {
    qn_gl_features wanted = *features;
    int32_t index = find_program(programs, wanted);
    const bool settled = programs->frames == QN_GL_EARLY_FRAMES;
    if (index < 0 && settled && programs->can_poll && programs->in_background == 0) {
        index = programs->in_background = start_program(programs, &wanted, true);
    }
    if (settled && (index < 0 || index == programs->in_background)) {
        wanted = general_features(features->cutout, features->pixel_lit);
        wanted.material = features->material;
        index = find_program(programs, wanted);
    }
    if (index < 0) {
        index = start_program(programs, &wanted, false);
    }
    if (programs->list.items[index].link.stages[0]) {
        finish_program(&programs->list.items[index], programs->health);
    }
    return index;
}

/* Only now is the driver told to work in the background, so that the general programs are ready. */
static void watch_pace(qn_gl_programs *programs) {
    enum { ENOUGH_SLOW_FRAMES = 30 };
    const double slow_seconds = 1.2 / QN_TICKS_PER_SECOND;
    const double now = qn_clock_seconds();
    const bool slow = now - programs->last_frame > slow_seconds;
    programs->last_frame = now;
    programs->slow_frames = slow ? programs->slow_frames + 1 : qn_max(programs->slow_frames - 1, 0);
    if (programs->slow_frames == ENOUGH_SLOW_FRAMES ||
        (programs->frames == QN_GL_EARLY_FRAMES - 1 && qn_gl_is_software())) {
        programs->wants_speed = true;
        programs->can_poll = qn_gl_links_go_background();
    }
}

void qn_gl_programs_end_frame(qn_gl_programs *programs) {
    if (!programs->wants_speed) {
        watch_pace(programs);
    }
    programs->frames = qn_min(programs->frames + 1, QN_GL_EARLY_FRAMES);
    qn_gl_program *pending = &programs->list.items[programs->in_background];
    if (programs->in_background > 0 && qn_gl_link_advance(&pending->link)) {
        finish_program(pending, programs->health);
        programs->in_background = 0;
    }
}

void qn_gl_set_switches(const qn_gl_program *program, const qn_gl_features *features) {
    if (program->features.general) {
        glUniform1iv(program->switches, OPEN_SWITCH_COUNT, (const GLint *)features);
    }
}

void qn_gl_programs_free(qn_gl_programs *programs) {
    for (int32_t i = 0; i < programs->list.count; i++) {
        qn_gl_link_free(&programs->list.items[i].link);
    }
    qn_free(programs->list.items);
    qn_free((void *)programs->materials.items);
}
