#include "script/interpreter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    HOOK_INTERVAL = 100,
    BYTES_PER_INSTRUCTION = 128, /* What allocating costs. */
    STRING_HEADER_BYTES = 32,
    LONGEST_WAIT_SECONDS = 86400,
};

/* Chunk names. Lua puts them before its messages, where describe_error looks for them. */
#define SCRIPT_CHUNK "script"
#define LIBRARY_CHUNK "library"

script_machine *qn_interpreter_of(lua_State *lua) {
    void *machine = NULL;
    lua_getallocf(lua, &machine);
    return machine;
}

static const char *reason_to_deny(const script_machine *machine, bool is_string, size_t growth) {
    if (is_string && growth > QN_SCRIPT_MAX_STRING + STRING_HEADER_BYTES) {
        return "a string is past the limit of 64 kB";
    }
    bool fits = growth <= QN_SCRIPT_MAX_MEMORY && machine->memory + growth <= QN_SCRIPT_MAX_MEMORY;
    return !fits ? "memory is past the limit of 64 MB" : NULL;
}

/* For a new block, Lua passes the kind of object in `old_size`. */
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    script_machine *machine = context;
    size_t held = block ? old_size : 0;
    if (size == 0) {
        machine->memory -= held;
        free(block);
        return NULL;
    }
    if (size > held && !machine->trusted) {
        const char *reason =
            reason_to_deny(machine, !block && old_size == LUA_TSTRING, size - held);
        if (reason) {
            machine->denied = reason;
            machine->budget -= QN_SCRIPT_TICK_BUDGET / 8; /* Lua answers with a full collection. */
            return NULL;
        }
        machine->budget -= (int64_t)((size - held) / BYTES_PER_INSTRUCTION);
    }
    machine->memory += size - held;
    return qn_realloc(block, size, 1);
}

/* The innermost line of the script itself, not of a helper, on the stack of `lua`; or 0. */
static int32_t script_line(lua_State *lua) {
    lua_Debug frame;
    for (int level = 0; level < QN_MAX_NESTING && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (strcmp(frame.source, "=" SCRIPT_CHUNK) == 0) {
            return frame.currentline;
        }
    }
    return 0;
}

static void fail(script_machine *machine, const qn_script *file, int32_t line, const char *cause) {
    if (!machine->failed && !machine->finished) {
        machine->failed = true;
        qn_fail(&machine->error, file->path.text, line, "%.*s", (int)strcspn(cause, "\n"), cause);
    }
}

void qn_interpreter_fail(script_machine *machine, const char *cause) {
    fail(machine, machine->desc.script, script_line(machine->thread), cause);
}

/* Steps over each "chunk:line: " at the start of `*message`. Returns the last line, or 0. */
static int32_t take_position(const char **message, const char *chunk) {
    size_t length = strlen(chunk);
    long line = 0;
    while (strncmp(*message, chunk, length) == 0 && (*message)[length] == ':') {
        char *end = NULL;
        line = strtol(*message + length + 1, &end, 10);
        *message = end + strspn(end, ": ");
    }
    return (int32_t)line;
}

/* Turns the error value on top of `lua` into the machine's error. */
static void describe_error(script_machine *machine, lua_State *lua, int status) {
    const char *cause = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "error";
    if (machine->denied && (status == LUA_ERRMEM || strcmp(cause, "not enough memory") == 0)) {
        cause = machine->denied;
    }
    int32_t line = take_position(&cause, SCRIPT_CHUNK);
    int32_t library_line = take_position(&cause, LIBRARY_CHUNK);
    line = line ? line : script_line(lua);
    if (line == 0 && library_line && machine->desc.library) {
        fail(machine, machine->desc.library, library_line, cause);
    } else {
        fail(machine, machine->desc.script, line, cause);
    }
}

static void count_instructions(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    qn_interpreter_charge(lua, HOOK_INTERVAL);
}

int qn_interpreter_unwind(lua_State *lua) {
    /* From now on every instruction raises again, so that no pcall can hold on. */
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    lua_pushnil(lua);
    return lua_error(lua);
}

int qn_interpreter_abort(lua_State *lua, const char *cause) {
    script_machine *machine = qn_interpreter_of(lua);
    int32_t line = script_line(lua);
    fail(machine, machine->desc.script, line ? line : script_line(machine->thread), cause);
    return qn_interpreter_unwind(lua);
}

void qn_interpreter_charge(lua_State *lua, double instructions) {
    script_machine *machine = qn_interpreter_of(lua);
    if (machine->failed || machine->finished) {
        qn_interpreter_unwind(lua);
    }
    if (instructions > (double)machine->budget) {
        qn_interpreter_abort(lua, "ran past the budget of 500000 instructions without a wait");
    }
    machine->budget -= instructions > 0 ? (int64_t)instructions : 0;
}

static int wait_seconds(lua_State *lua) {
    script_machine *machine = qn_interpreter_of(lua);
    lua_Number seconds = luaL_optnumber(lua, 1, 0);
    luaL_argcheck(lua, seconds >= 0 && seconds <= LONGEST_WAIT_SECONDS, 1, "out of range");
    if (lua != machine->thread) {
        return luaL_error(lua, "cannot wait inside a coroutine");
    }
    if (machine->spent > QN_STORY_BUDGET) {
        return qn_interpreter_abort(lua, "ran past the budget of 200000000 instructions in all");
    }
    machine->sleep_ticks = (int32_t)round(seconds * QN_TICKS_PER_SECOND);
    return lua_yield(lua, 0);
}

static bool compile(script_machine *machine, const qn_script *script, const char *chunk) {
    const char *text = script ? script->text.bytes : "";
    size_t size = script ? script->text.size : 0;
    int status = luaL_loadbufferx(machine->thread, text, size, chunk, "t");
    if (status != LUA_OK) {
        describe_error(machine, machine->thread, status);
    }
    return status == LUA_OK;
}

bool qn_interpreter_open(script_machine *machine, const qn_script_desc *desc, uint64_t seed) {
    *machine = (script_machine){.desc = *desc, .rng = qn_rng_seed(seed), .trusted = true};
    machine->budget = QN_SCRIPT_TICK_BUDGET;
    machine->root = lua_newstate(allocate, machine);
    qn_sandbox_open(machine->root);
    qn_meters_install(machine->root);
    qn_calls_install(machine->root);
    lua_register(machine->root, "wait", wait_seconds);

    machine->thread = lua_newthread(machine->root);
    lua_sethook(machine->thread, count_instructions, LUA_MASKCOUNT, HOOK_INTERVAL);
    luaL_loadstring(machine->thread, "local library, script = ... library() script()");
    return compile(machine, desc->library, "=" LIBRARY_CHUNK) &&
           compile(machine, desc->script, "=" SCRIPT_CHUNK);
}

void qn_interpreter_close(script_machine *machine) {
    if (machine->root) {
        lua_close(machine->root);
    }
    qn_buffer_free(&machine->record);
    *machine = (script_machine){0};
}

qn_story_status qn_interpreter_resume(script_machine *machine) {
    int argument_count = lua_status(machine->thread) == LUA_YIELD ? 0 : 2;
    int result_count = 0;
    machine->budget = QN_SCRIPT_TICK_BUDGET;
    machine->record.size = 0;
    machine->sleep_ticks = 0;
    machine->trusted = false;
    int status = lua_resume(machine->thread, machine->root, argument_count, &result_count);
    machine->trusted = true;
    machine->spent += QN_SCRIPT_TICK_BUDGET - machine->budget;

    if (status == LUA_YIELD) {
        lua_pop(machine->thread, result_count);
    } else if (status != LUA_OK) {
        describe_error(machine, machine->thread, status);
    }
    if (machine->failed) {
        return QN_STORY_FAILED;
    }
    return status == LUA_YIELD && !machine->finished ? QN_STORY_WAITING : QN_STORY_FINISHED;
}
