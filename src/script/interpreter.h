/* One Lua state that runs one script under the budgets. */
#ifndef QUOIN_SCRIPT_INTERPRETER_H
#define QUOIN_SCRIPT_INTERPRETER_H

#include <quoin/random.h>
#include <quoin/script.h>

#include <lauxlib.h>
#include <lua.h>

typedef struct {
    lua_State *root;
    lua_State *thread; /* The coroutine that the script itself runs in. */
    qn_script_desc desc;
    qn_rng rng;

    size_t memory;      /* Bytes in use. */
    const char *denied; /* Why the latest allocation was refused. */
    bool trusted;       /* The host is at work, and must not be refused memory. */
    int64_t budget;     /* Instructions left until the next wait. */
    int64_t spent;      /* Instructions since the start. */

    bool finished; /* A game function ended the script. */
    bool failed;   /* `error` holds why. Nothing in the script can undo it. */
    qn_error error;
    int32_t sleep_ticks; /* Asked for by the latest wait. */

    qn_buffer record;        /* The game's answers since the latest wait. */
    const uint8_t *recalled; /* If set, answers come from here and the game is not called. */
    size_t recalled_size;
} script_machine;

/* Compiles the script. Close the interpreter whether or not this succeeds. */
bool qn_interpreter_open(script_machine *interpreter, const qn_script_desc *desc, uint64_t seed);
void qn_interpreter_close(script_machine *interpreter);
/* Runs until the script waits, ends or fails. */
qn_story_status qn_interpreter_resume(script_machine *interpreter);

/* Fails a script that is not running, at the line where it waits. */
void qn_interpreter_fail(script_machine *interpreter, const char *cause);

script_machine *qn_interpreter_of(lua_State *lua);
/* Fails the script for good, at the line that `lua` is on. Does not return. */
int qn_interpreter_abort(lua_State *lua, const char *cause);
/* Unwinds a script that has finished or failed. Does not return. */
int qn_interpreter_unwind(lua_State *lua);
/* Takes work that Lua's instruction count cannot see out of the budget. */
void qn_interpreter_charge(lua_State *lua, double instructions);

/* sandbox.c: opens the safe, repeatable part of the standard library. */
void qn_sandbox_open(lua_State *lua);
/* meters.c: makes the library functions that loop in C pay before they start. */
void qn_meters_install(lua_State *lua);
/* calls.c: defines the game's functions. */
void qn_calls_install(lua_State *lua);

#endif
