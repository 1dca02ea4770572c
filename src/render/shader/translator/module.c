#define SPV_ENABLE_UTILITY_CODE
#include "render/shader/translator/module.h"

enum { HEADER_WORDS = 5, BOUND_WORD = 3 };

/* The header has only an inline definition. */
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType); // NOLINT

int32_t spv_part_count(const spv_module *module, uint32_t type) {
    spv_instruction words = module->ids[type].definition;
    switch (spv_op(words)) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return (int32_t)words[3];
    case SpvOpTypeArray:
        return (int32_t)module->ids[words[3]].definition[3];
    case SpvOpTypeStruct:
        return spv_length(words) - 2;
    default:
        return 0;
    }
}

spv_part spv_part_of(const spv_module *module, uint32_t type, int32_t index) {
    spv_instruction words = module->ids[type].definition;
    if (spv_op(words) != SpvOpTypeStruct) {
        const int64_t offset = (int64_t)index * module->ids[words[2]].size;
        return (spv_part){words[2],
                          offset < SPV_TOO_MANY_NUMBERS ? (int32_t)offset : SPV_TOO_MANY_NUMBERS};
    }
    spv_part part = {words[2 + index], 0};
    for (int32_t i = 0; i < index; i++) {
        part.offset += module->ids[words[2 + i]].size;
    }
    return part;
}

/* The declaration of the type of the number at `offset` in `type`. */
static spv_instruction scalar_at(const spv_module *module, uint32_t type, int32_t offset) {
    while (spv_part_count(module, type) > 0) {
        spv_part part = spv_part_of(module, type, 0);
        if (spv_op(module->ids[type].definition) != SpvOpTypeStruct) {
            part = spv_part_of(module, type, offset / module->ids[part.type].size);
        }
        for (int32_t i = 1; offset >= part.offset + module->ids[part.type].size; i++) {
            part = spv_part_of(module, type, i);
        }
        type = part.type;
        offset -= part.offset;
    }
    return module->ids[type].definition;
}

ir_type spv_ir_type_at(const spv_module *module, uint32_t type, int32_t offset) {
    const SpvOp op = spv_op(scalar_at(module, type, offset));
    if (op == SpvOpTypeBool) {
        return IR_BOOL;
    }
    return op == SpvOpTypeFloat ? IR_FLOAT : IR_INT;
}

const char *spv_member_name(const spv_module *module, uint32_t type, int32_t index) {
    for (spv_instruction words = module->first; words < module->end; words = spv_next(words)) {
        if (spv_op(words) == SpvOpMemberName && words[1] == type && words[2] == (uint32_t)index) {
            return (const char *)(words + 3);
        }
    }
    return "";
}

static int32_t size_of_type(const spv_module *module, uint32_t type) {
    const int32_t count = spv_part_count(module, type);
    if (count == 0) {
        return spv_op(module->ids[type].definition) != SpvOpTypeVoid;
    }
    const spv_part last = spv_part_of(module, type, count - 1);
    const int32_t size = last.offset + module->ids[last.type].size;
    return size < SPV_TOO_MANY_NUMBERS ? size : SPV_TOO_MANY_NUMBERS;
}

static void define(spv_module *module, spv_instruction words) {
    bool has_result;
    bool has_type;
    SpvHasResultAndType(spv_op(words), &has_result, &has_type);
    if (has_type) {
        spv_instruction type = module->ids[words[1]].definition;
        spv_id *id = &module->ids[words[2]];
        id->definition = words;
        id->type = spv_op(type) == SpvOpTypePointer ? type[3] : words[1];
        id->size = module->ids[id->type].size;
    } else if (has_result) {
        module->ids[words[1]].definition = words;
        module->ids[words[1]].size = size_of_type(module, words[1]);
    }
}

spv_module spv_read(const qn_buffer *bytes) {
    const uint32_t *all = (const void *)bytes->bytes;
    spv_module module = {all + HEADER_WORDS, all + bytes->size / sizeof *all,
                         QN_NEW_ARRAY(spv_id, all[BOUND_WORD]), all[BOUND_WORD]};
    for (spv_instruction words = module.first; words < module.end; words = spv_next(words)) {
        if (spv_op(words) == SpvOpName) {
            module.ids[words[1]].name = (const char *)(words + 2);
        } else if (spv_op(words) == SpvOpDecorate && words[2] == SpvDecorationLocation) {
            module.ids[words[1]].location = words[3];
        } else if (spv_op(words) == SpvOpEntryPoint) {
            module.entry_point = words[2];
        } else {
            define(&module, words);
        }
    }
    return module;
}
