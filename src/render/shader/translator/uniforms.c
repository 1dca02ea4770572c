/* Lists a shader's uniforms and textures under the names that OpenGL knows them by. */
#include "core/arena.h"
#include "render/shader/translator/walk.h"

#include <string.h>

static const char *keep_name(shader_interface *interface, const qn_buffer *name) {
    return qn_arena_copy(&interface->names, name->bytes, name->size + 1);
}

static int32_t list_texture(shader_interface *interface, const qn_buffer *name) {
    for (int32_t i = 0; i < interface->textures.count; i++) {
        if (strcmp(interface->textures.items[i].name, name->bytes) == 0) {
            return i;
        }
    }
    *QN_PUSH(interface->textures) = (qn_shader_texture){keep_name(interface, name)};
    return interface->textures.count - 1;
}

static qn_shader_uniform describe(const spv_module *module, uint32_t type) {
    qn_shader_uniform uniform = {.rows = 1, .columns = 1, .count = 1};
    int32_t *const sizes[] = {&uniform.count, &uniform.columns, &uniform.rows};
    const SpvOp layers[] = {SpvOpTypeArray, SpvOpTypeMatrix, SpvOpTypeVector};
    for (int32_t i = 0; i < QN_COUNT(layers); i++) {
        if (spv_op(module->ids[type].definition) == layers[i]) {
            *sizes[i] = spv_part_count(module, type);
            type = spv_part_of(module, type, 0).type;
        }
    }
    spv_instruction scalar = module->ids[type].definition;
    if (spv_op(scalar) == SpvOpTypeBool) {
        uniform.type = QN_UNIFORM_BOOL;
    } else if (spv_op(scalar) == SpvOpTypeInt) {
        uniform.type = scalar[3] ? QN_UNIFORM_INT : QN_UNIFORM_UNSIGNED;
    }
    return uniform;
}

/* Returns its first word. */
static int32_t list_numbers(walker *w, uint32_t type, const qn_buffer *name) {
    shader_interface *interface = w->interface;
    for (int32_t i = 0; i < interface->uniforms.count; i++) {
        if (strcmp(interface->uniforms.items[i].name, name->bytes) == 0) {
            return interface->uniforms.items[i].first_word;
        }
    }
    qn_shader_uniform uniform = describe(&w->module, type);
    uniform.name = keep_name(interface, name);
    uniform.first_word = interface->word_count;
    interface->word_count += size_of(w, type);
    *QN_PUSH(interface->uniforms) = uniform;
    return uniform.first_word;
}

/* Whether each of its parts has a name of its own. */
static bool has_named_parts(const spv_module *module, uint32_t type) {
    spv_instruction words = module->ids[type].definition;
    if (spv_op(words) != SpvOpTypeArray) {
        return spv_op(words) == SpvOpTypeStruct;
    }
    const SpvOp element = spv_op(module->ids[words[2]].definition);
    return element == SpvOpTypeStruct || element == SpvOpTypeSampledImage ||
           element == SpvOpTypeArray;
}

static bool is_plain_picture(const spv_module *module, uint32_t type, const char *name) {
    enum { COMPONENT = 2, DIMENSIONS, DEPTH, ARRAYED };
    spv_instruction image = module->ids[module->ids[type].definition[2]].definition;
    return image[DIMENSIONS] == SpvDim2D && !image[DEPTH] && !image[ARRAYED] &&
           (spv_ir_type_at(module, image[COMPONENT], 0) == IR_FLOAT ||
            strcmp(name, QN_DEPTH_TEXTURE) == 0);
}

static void bind_part(walker *w, uint32_t type, qn_buffer *name, ir_ref *cells) {
    const spv_module *module = &w->module;
    const SpvOp op = spv_op(module->ids[type].definition);
    if (op == SpvOpTypeSampledImage) {
        if (!is_plain_picture(module, type, name->bytes)) {
            refuse(w, "a texture must be a sampler2D");
        }
        cells[0] = ir_int(w->ir, list_texture(w->interface, name));
    } else if (has_named_parts(module, type)) {
        const size_t stem = name->size;
        for (int32_t i = 0; i < spv_part_count(module, type); i++) {
            name->size = stem;
            if (op == SpvOpTypeStruct) {
                qn_buffer_print(name, ".%s", spv_member_name(module, type, i));
            } else {
                qn_buffer_print(name, "[%d]", i);
            }
            const spv_part part = spv_part_of(module, type, i);
            bind_part(w, part.type, name, cells + part.offset);
        }
    } else {
        const int32_t first = list_numbers(w, type, name);
        for (int32_t i = 0; i < size_of(w, type); i++) {
            cells[i] = ir_value(w->ir, (ir_node){IR_UNIFORM, spv_ir_type_at(module, type, i),
                                                 .bits = (uint32_t)(first + i)});
        }
    }
}

void bind_uniform(walker *w, uint32_t variable) {
    const spv_id *id = &w->module.ids[variable];
    qn_buffer name = {0};
    qn_buffer_print(&name, "%s", id->name);
    bind_part(w, id->type, &name, w->state.path.items + w->bindings[variable].place.cell);
    qn_buffer_free(&name);
    if (w->interface->word_count > QN_MAX_UNIFORM_WORDS) {
        refuse(w, "a shader's uniforms can hold 1,024 numbers in all");
    }
}
