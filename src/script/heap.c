/* A script's memory. Sizes of tables differ between machines, so neither a script's cost nor the
 * moment of a collection goes by them: both go by instructions, and by the text in strings. */
#include "core/allocations.h"
#include "script/interpreter.h"

#include <stdlib.h>
#include <string.h>

enum {
    STRING_BYTES_PER_INSTRUCTION = 128,
    COROUTINE_COST = 100, /* It may end before the instruction count has looked at it. */
    COLLECT_INTERVAL = QN_SCRIPT_TICK_BUDGET,
    MOST_WITH_GARBAGE = 4 * QN_SCRIPT_MAX_MEMORY,
};

/* Bytes between two collections. It bounds the time that Lua spends making tables anew. */
static const uint64_t MOST_REQUESTED = 2ULL << 30;
static const char TOO_MUCH_MEMORY[] = "memory is past the limit of 64 MB";

/* Stands before each of Lua's blocks. */
typedef union {
    uint64_t serial;
    max_align_t alignment;
} block_header;

uint64_t qn_heap_serial(lua_State *lua, int index) {
    const void *block = lua_isthread(lua, index) ? lua_getextraspace(lua_tothread(lua, index))
                                                 : lua_topointer(lua, index);
    return ((const block_header *)block - 1)->serial;
}

/* `kind` is the type of a new object, or else LUA_TNONE. */
static bool admit(script_machine *interpreter, int kind, size_t growth) {
    script_heap *heap = &interpreter->heap;
    size_t text = kind == LUA_TSTRING ? growth - heap->string_overhead : 0;
    if (text > QN_SCRIPT_MAX_STRING) {
        heap->denied = "a string is past the limit of 64 kB";
    } else if (growth > MOST_WITH_GARBAGE || heap->used + growth > MOST_WITH_GARBAGE) {
        heap->denied = TOO_MUCH_MEMORY;
    } else if (heap->requested + growth > MOST_REQUESTED) {
        heap->denied = "tables were resized past the limit of 2 GB in 500000 instructions";
    }
    if (heap->denied) {
        return false;
    }
    heap->requested += growth;
    interpreter->budget -= (int64_t)(text / STRING_BYTES_PER_INSTRUCTION);
    interpreter->budget -= kind == LUA_TTHREAD ? COROUTINE_COST : 0;
    return true;
}

/* For a new block, Lua passes the kind of object in `old_size`. */
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    script_machine *interpreter = context;
    script_heap *heap = &interpreter->heap;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    size_t held = block ? old_size : 0;
    if (size > held && !interpreter->trusted &&
        !admit(interpreter, block ? LUA_TNONE : (int)old_size, size - held)) {
        return NULL;
    }
    heap->used += size - held;
    if (size == 0) {
        free(header);
        return NULL;
    }
    header = qn_realloc(header, sizeof *header + size, 1);
    if (!block) {
        header->serial = heap->blocks_made++;
    }
    if (heap->blocks_made == 1) {
        /* Cleared, or qn_seed_fix could find what an earlier state left in the same memory. */
        heap->state = memset(header + 1, 0, size);
    } else if (heap->state) { /* The state is filled in by now, and has no string yet. */
        qn_seed_fix(heap->state, heap->used - size, allocate, context);
        heap->state = NULL;
    }
    return header + 1;
}

lua_State *qn_heap_open(script_machine *interpreter) {
    lua_State *lua = lua_newstate(allocate, interpreter);
    lua_gc(lua, LUA_GCSTOP);
    size_t before = interpreter->heap.used;
    lua_pushliteral(lua, "");
    interpreter->heap.string_overhead = interpreter->heap.used - before;
    lua_pop(lua, 1);
    return lua;
}

const char *qn_heap_tend(lua_State *lua, int64_t instructions) {
    script_heap *heap = &qn_interpreter_of(lua)->heap;
    if (!heap->denied && instructions >= heap->collected_at + COLLECT_INTERVAL) {
        lua_gc(lua, LUA_GCCOLLECT);
        heap->collected_at = instructions;
        heap->requested = 0;
        heap->denied = heap->used > QN_SCRIPT_MAX_MEMORY ? TOO_MUCH_MEMORY : NULL;
    }
    return heap->denied;
}
