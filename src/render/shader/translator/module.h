/* A SPIR-V module as glslang writes it, with each of its ids looked up in advance. */
#ifndef QUOIN_RENDER_SHADER_TRANSLATOR_MODULE_H
#define QUOIN_RENDER_SHADER_TRANSLATOR_MODULE_H

#include "render/shader/translator/ir.h"

#include <spirv/unified1/spirv.h>

/* An instruction is its words: the first holds its length and its opcode. */
typedef const uint32_t *spv_instruction;

typedef struct {
    spv_instruction definition;
    uint32_t type;    /* Of a value; for a pointer, of what it points to. */
    const char *name; /* Or NULL. */
    uint32_t location;
    int32_t size; /* How many single numbers a type, or a value's type, holds. */
} spv_id;

typedef struct {
    spv_instruction first, end;
    spv_id *ids;
    uint32_t id_count, entry_point;
} spv_module;

/* A type with more numbers than this has this size. */
enum { SPV_TOO_MANY_NUMBERS = 1 << 14 };

/* `bytes` must outlive the module, whose `ids` the caller frees. */
spv_module spv_read(const qn_buffer *bytes);

static inline SpvOp spv_op(spv_instruction words) {
    return (SpvOp)(words[0] & SpvOpCodeMask);
}

static inline int32_t spv_length(spv_instruction words) {
    return (int32_t)(words[0] >> SpvWordCountShift);
}

static inline spv_instruction spv_next(spv_instruction words) {
    return words + spv_length(words);
}

/* One member of a struct, or one element of an array, a matrix or a vector. */
typedef struct {
    uint32_t type;
    int32_t offset; /* In numbers. */
} spv_part;

/* Zero for a single number. */
int32_t spv_part_count(const spv_module *module, uint32_t type);
spv_part spv_part_of(const spv_module *module, uint32_t type, int32_t index);
/* A sampler counts as an integer: its own number. */
ir_type spv_ir_type_at(const spv_module *module, uint32_t type, int32_t offset);
const char *spv_member_name(const spv_module *module, uint32_t type, int32_t index);

#endif
