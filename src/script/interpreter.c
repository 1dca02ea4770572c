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
    void *interpreter = NULL;
    lua_getallocf(lua, &interpreter);
    return interpreter;
}

static const char *reason_to_deny(const script_machine *interpreter, bool is_string,
                                  size_t growth) {
    if (is_string && growth > QN_SCRIPT_MAX_STRING + STRING_HEADER_BYTES) {
        return "a string is past the limit of 64 kB";
    }
    bool fits =
        growth <= QN_SCRIPT_MAX_MEMORY && interpreter->memory + growth <= QN_SCRIPT_MAX_MEMORY;
    return !fits ? "memory is past the limit of 64 MB" : NULL;
}

/* For a new block, Lua passes the kind of object in `old_size`. */
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    script_machine *interpreter = context;
    size_t held = block ? old_size : 0;
    if (size == 0) {
        interpreter->memory -= held;
        free(block);
        return NULL;
    }
    if (size > held && !interpreter->trusted) {
        const char *reason =
            reason_to_deny(interpreter, !block && old_size == LUA_TSTRING, size - held);
        if (reason) {
            interpreter->denied = reason;
            interpreter->budget -=
                QN_SCRIPT_TICK_BUDGET / 8; /* Lua answers with a full collection. */
            return NULL;
        }
        interpreter->budget -= (int64_t)((size - held) / BYTES_PER_INSTRUCTION);
    }
    interpreter->memory += size - held;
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

static void fail(script_machine *interpreter, const qn_script *file, int32_t line,
                 const char *cause) {
    if (!interpreter->failed && !interpreter->finished) {
        interpreter->failed = true;
        qn_fail(&interpreter->error, file->path.text, line, "%.*s", (int)strcspn(cause, "\n"),
                cause);
    }
}

void qn_interpreter_fail(script_machine *interpreter, const char *cause) {
    fail(interpreter, interpreter->desc.script, script_line(interpreter->thread), cause);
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

/* Turns the error value on top of `lua` into the interpreter's error. */
static void describe_error(script_machine *interpreter, lua_State *lua, int status) {
    const char *cause = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "error";
    if (interpreter->denied && (status == LUA_ERRMEM || strcmp(cause, "not enough memory") == 0)) {
        cause = interpreter->denied;
    }
    int32_t line = take_position(&cause, SCRIPT_CHUNK);
    int32_t library_line = take_position(&cause, LIBRARY_CHUNK);
    line = line ? line : script_line(lua);
    if (line == 0 && library_line && interpreter->desc.library) {
        fail(interpreter, interpreter->desc.library, library_line, cause);
    } else {
        fail(interpreter, interpreter->desc.script, line, cause);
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
    script_machine *interpreter = qn_interpreter_of(lua);
    int32_t line = script_line(lua);
    fail(interpreter, interpreter->desc.script, line ? line : script_line(interpreter->thread),
         cause);
    return qn_interpreter_unwind(lua);
}

void qn_interpreter_charge(lua_State *lua, double instructions) {
    script_machine *interpreter = qn_interpreter_of(lua);
    if (interpreter->failed || interpreter->finished) {
        qn_interpreter_unwind(lua);
    }
    if (instructions > (double)interpreter->budget) {
        qn_interpreter_abort(lua, "ran past the budget of 500000 instructions without a wait");
    }
    interpreter->budget -= instructions > 0 ? (int64_t)instructions : 0;
}

static int wait_seconds(lua_State *lua) {
    script_machine *interpreter = qn_interpreter_of(lua);
    lua_Number seconds = luaL_optnumber(lua, 1, 0);
    luaL_argcheck(lua, seconds >= 0 && seconds <= LONGEST_WAIT_SECONDS, 1, "out of range");
    if (lua != interpreter->thread) {
        return luaL_error(lua, "cannot wait inside a coroutine");
    }
    if (interpreter->spent > QN_STORY_BUDGET) {
        return qn_interpreter_abort(lua, "ran past the budget of 200000000 instructions in all");
    }
    interpreter->sleep_ticks = (int32_t)round(seconds * QN_TICKS_PER_SECOND);
    return lua_yield(lua, 0);
}

static bool compile(script_machine *interpreter, const qn_script *script, const char *chunk) {
    const char *text = script ? script->text.bytes : "";
    size_t size = script ? script->text.size : 0;
    int status = luaL_loadbufferx(interpreter->thread, text, size, chunk, "t");
    if (status != LUA_OK) {
        describe_error(interpreter, interpreter->thread, status);
    }
    return status == LUA_OK;
}

bool qn_interpreter_open(script_machine *interpreter, const qn_script_desc *desc, uint64_t seed) {
    *interpreter = (script_machine){.desc = *desc, .rng = qn_rng_seed(seed), .trusted = true};
    interpreter->budget = QN_SCRIPT_TICK_BUDGET;
    interpreter->root = lua_newstate(allocate, interpreter);
    qn_sandbox_open(interpreter->root);
    qn_meters_install(interpreter->root);
    qn_calls_install(interpreter->root);
    lua_register(interpreter->root, "wait", wait_seconds);

    interpreter->thread = lua_newthread(interpreter->root);
    lua_sethook(interpreter->thread, count_instructions, LUA_MASKCOUNT, HOOK_INTERVAL);
    luaL_loadstring(interpreter->thread, "local library, script = ... library() script()");
    return compile(interpreter, desc->library, "=" LIBRARY_CHUNK) &&
           compile(interpreter, desc->script, "=" SCRIPT_CHUNK);
}

void qn_interpreter_close(script_machine *interpreter) {
    if (interpreter->root) {
        lua_close(interpreter->root);
    }
    qn_buffer_free(&interpreter->record);
    *interpreter = (script_machine){0};
}

qn_story_status qn_interpreter_resume(script_machine *interpreter) {
    int argument_count = lua_status(interpreter->thread) == LUA_YIELD ? 0 : 2;
    int result_count = 0;
    interpreter->budget = QN_SCRIPT_TICK_BUDGET;
    interpreter->record.size = 0;
    interpreter->sleep_ticks = 0;
    interpreter->trusted = false;
    int status = lua_resume(interpreter->thread, interpreter->root, argument_count, &result_count);
    interpreter->trusted = true;
    interpreter->spent += QN_SCRIPT_TICK_BUDGET - interpreter->budget;

    if (status == LUA_YIELD) {
        lua_pop(interpreter->thread, result_count);
    } else if (status != LUA_OK) {
        describe_error(interpreter, interpreter->thread, status);
    }
    if (interpreter->failed) {
        return QN_STORY_FAILED;
    }
    return status == LUA_YIELD && !interpreter->finished ? QN_STORY_WAITING : QN_STORY_FINISHED;
}
