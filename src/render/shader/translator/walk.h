/* Turns SPIR-V into an ir_program by walking through it as if to run it, with nodes for values.
 *
 * Calls are entered, and vectors, matrices, structs and arrays fall apart into single numbers, each
 * in a cell. Both sides of a branch are walked, and the cells that then differ get a selection. A
 * mask says which pixels are on the path being walked. Those that leave by `break`, `continue`,
 * `return` or `discard` wait, with their cells, at the place where they will go on. */
#ifndef QUOIN_RENDER_SHADER_TRANSLATOR_WALK_H
#define QUOIN_RENDER_SHADER_TRANSLATOR_WALK_H

#include "core/arena.h"
#include "render/shader/code.h"
#include "render/shader/translator/module.h"

enum { MASK_CELL = 0, MAX_OPEN_INDICES = 4 };

/* An index that is not known until the shader runs. */
typedef struct {
    ir_ref index;
    int32_t count, stride;
} open_index;

typedef struct {
    int32_t cell; /* With every open index at zero. */
    open_index open[MAX_OPEN_INDICES];
    int32_t open_count;
} place;

/* What an id holds at this point of the walk: a value's numbers, or where a pointer leads. */
typedef struct {
    ir_ref *numbers;
    place place;
} binding;

/* Somewhere to leave for. Its mask and its cells are a run of the state's `waiting`. */
typedef struct {
    uint32_t label; /* Zero for the end of a function. */
    int32_t first, count;
} exit_point;

typedef struct {
    ir_refs path; /* The mask, then every variable in reach. */
    ir_refs waiting;
} walk_state;

/* What a shader takes from outside, and what it does. Its stages share one. */
typedef struct {
    QN_ARRAY(qn_shader_uniform) uniforms;
    QN_ARRAY(qn_shader_texture) textures;
    int32_t word_count;
    bool discards;
    bool mipmaps_everywhere;
    qn_arena names;
} shader_interface;

typedef struct {
    spv_module module;
    shader_interface *interface;
    ir_program *ir;
    binding *bindings; /* For each id. */
    walk_state state;
    QN_ARRAY(exit_point) exits; /* The innermost is last. */
    int32_t furthest_exit;      /* The outermost that has been left for, in this construct. */
    int32_t return_exit, return_cell;
    int64_t steps;
    int32_t line;        /* In the text that glslang was given. */
    const char *problem; /* Once this is set, the walk ends and `line` stays. */
} walker;

/* Returns NULL, or what is wrong at `*line`. */
const char *translate(const qn_buffer *spirv, shader_interface *interface, ir_program *ir,
                      int32_t *line);

static inline void refuse(walker *w, const char *problem) {
    w->problem = w->problem ? w->problem : problem;
}

static inline int32_t size_of(const walker *w, uint32_t id) {
    return w->module.ids[id].size;
}

/* cells.c */
ir_ref *numbers_of(walker *w, uint32_t id);
/* Adds cells that hold zeros of `type` to the path, and returns the first. */
int32_t add_cells(walker *w, uint32_t type);
/* Each of these three returns false if the instruction is not of its sort. */
bool walk_data(walker *w, spv_instruction words);
void store(walker *w, const place *to, const ir_ref *numbers, int32_t count);

/* arithmetic.c, builtins.c, textures.c */
bool walk_arithmetic(walker *w, spv_instruction words);
bool walk_texture(walker *w, spv_instruction words);
void walk_builtin(walker *w, spv_instruction words);
ir_ref dot_product(ir_program *ir, const ir_ref *a, const ir_ref *b, int32_t count);

/* uniforms.c: fills the cells of a uniform variable, and lists it in the interface. */
void bind_uniform(walker *w, uint32_t variable);

/* paths.c: the bookkeeping of masks and exits. */
walk_state copy_state(const walk_state *state);
void restore_state(walk_state *state, const walk_state *from);
void free_state(walk_state *state);
/* Cells are counted through the path, then through those that wait. */
ir_ref *cell_at(const walk_state *state, int32_t index);
int32_t push_exit(walker *w, uint32_t label);
/* Sends the pixels of `mask` to wait at an exit. */
void leave_for(walker *w, int32_t exit, ir_ref mask);
/* Makes those that wait at an exit the path. */
void resume_at(walker *w, int32_t exit);
void pop_exits(walker *w, int32_t first);

/* Between these two lies work that is skipped when no pixel is on the path, if it is worth a test.
 */
typedef struct {
    ir_mark start;
    walk_state before;
} guard;
guard begin_guard(walker *w);
void end_guard(walker *w, guard *open);

/* Between these two lies a construct. If no pixel has left it early, the mask is as it was. */
typedef struct {
    ir_ref mask;
    int32_t exit_count, furthest_exit;
} construct;
construct begin_construct(walker *w);
void end_construct(walker *w, construct open);

/* branches.c and loops.c. A walk of blocks ends at `stop`, or when no pixel is left on the path. */
void walk_blocks(walker *w, uint32_t label, uint32_t stop);
void walk_function(walker *w, uint32_t function, const uint32_t *arguments, ir_ref *result);
/* `merge` is the loop's OpLoopMerge. */
void walk_loop(walker *w, uint32_t header, spv_instruction merge);

#endif
