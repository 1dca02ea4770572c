/* Calls from a script to the game. Each leaves a record: the function's index, a count, and that
 * many results. Results always reach the script from a record, fresh or recalled. */
#include "script/interpreter.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FIELDS = 32, RECORD_HEADER = 2 };
enum { RESULT_FALSE, RESULT_TRUE, RESULT_NUMBER };

struct qn_script_call {
    lua_State *lua;
    const char *name;
    int32_t argument_count;
    const char *fields[MAX_FIELDS]; /* Their values follow the arguments on Lua's stack. */
    int32_t field_count;
    uint8_t record[RECORD_HEADER + QN_SCRIPT_MAX_RESULTS * (1 + sizeof(float))];
    size_t record_size;
    bool finish;
    char refusal[256];
};

void qn_script_refuse(qn_script_call *call, const char *format, ...) {
    if (qn_script_refused(call)) {
        return;
    }
    size_t used = (size_t)snprintf(call->refusal, sizeof call->refusal, "%.64s: ", call->name);
    va_list values;
    va_start(values, format);
    vsnprintf(call->refusal + used, sizeof call->refusal - used, format, values);
    va_end(values);
}

bool qn_script_refused(const qn_script_call *call) {
    return call->refusal[0] != '\0';
}

void qn_script_finish(qn_script_call *call) {
    call->finish = true;
}

/* Fields have negative argument numbers. One that was not passed maps past the stack's top. */
static int stack_index(const qn_script_call *call, int32_t argument) {
    if (argument < 0) {
        return call->argument_count - argument;
    }
    return argument > 0 && argument <= call->argument_count ? argument : lua_gettop(call->lua) + 1;
}

static void refuse_argument(qn_script_call *call, int32_t argument, const char *expected) {
    if (argument < 0) {
        qn_script_refuse(call, "'%s' must be %s", call->fields[-argument - 1], expected);
    } else {
        qn_script_refuse(call, "argument %d must be %s", argument, expected);
    }
}

bool qn_script_has(qn_script_call *call, int32_t argument) {
    return !lua_isnoneornil(call->lua, stack_index(call, argument));
}

bool qn_script_is_table(qn_script_call *call, int32_t argument) {
    return lua_istable(call->lua, stack_index(call, argument));
}

bool qn_script_flag(qn_script_call *call, int32_t argument) {
    return lua_toboolean(call->lua, stack_index(call, argument));
}

/* NaN, which fails every range test, if the argument is no number. */
static double number_at(const qn_script_call *call, int32_t argument) {
    int index = stack_index(call, argument);
    return lua_type(call->lua, index) == LUA_TNUMBER ? lua_tonumber(call->lua, index) : NAN;
}

float qn_script_number(qn_script_call *call, int32_t argument, float low, float high) {
    float value = (float)number_at(call, argument);
    if (value >= low && value <= high) {
        return value;
    }
    char expected[80];
    snprintf(expected, sizeof expected, "a number from %g to %g", (double)low, (double)high);
    refuse_argument(call, argument, expected);
    return low;
}

int32_t qn_script_integer(qn_script_call *call, int32_t argument, int32_t low, int32_t high) {
    double value = number_at(call, argument);
    if (value >= low && value <= high && value == floor(value)) {
        return (int32_t)value;
    }
    char expected[80];
    snprintf(expected, sizeof expected, "a whole number from %d to %d", low, high);
    refuse_argument(call, argument, expected);
    return low;
}

const char *qn_script_text(qn_script_call *call, int32_t argument) {
    int index = stack_index(call, argument);
    if (!lua_isstring(call->lua, index)) {
        refuse_argument(call, argument, "a string");
        return "";
    }
    size_t size = 0;
    const char *text = lua_tolstring(call->lua, index, &size);
    if (qn_script_text_fault(text, size) < size) {
        refuse_argument(call, argument, "UTF-8 text");
        return "";
    }
    return text;
}

int32_t qn_script_field(qn_script_call *call, int32_t argument, const char *name) {
    int table = stack_index(call, argument);
    if (call->field_count == MAX_FIELDS) {
        qn_script_refuse(call, "it reads more than the limit of %d fields and items in one call",
                         MAX_FIELDS);
        return 0;
    }
    if (!lua_istable(call->lua, table)) {
        refuse_argument(call, argument, "a table");
        return 0;
    }
    lua_pushstring(call->lua, name);
    lua_rawget(call->lua, table);
    call->fields[call->field_count++] = name;
    return -call->field_count;
}

int32_t qn_script_item(qn_script_call *call, int32_t argument, int32_t index) {
    int32_t item = qn_script_field(call, argument, "an item");
    if (item != 0) {
        lua_pop(call->lua, 1);
        lua_rawgeti(call->lua, stack_index(call, argument), index);
        call->fields[-item - 1] = argument < 0 ? call->fields[-argument - 1] : "an item";
    }
    return item;
}

static bool was_asked_for(const qn_script_call *call, const char *name) {
    for (int32_t i = 0; i < call->field_count; i++) {
        if (strcmp(call->fields[i], name) == 0) {
            return true;
        }
    }
    return false;
}

void qn_script_refuse_other_fields(qn_script_call *call, int32_t argument) {
    lua_State *lua = call->lua;
    int table = stack_index(call, argument);
    if (!lua_istable(lua, table)) {
        return;
    }
    const char *first = NULL; /* In byte order, so that the message is the same on every run. */
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "(unnamed)";
        if (!was_asked_for(call, name) && (!first || strcmp(name, first) < 0)) {
            first = name;
        }
    }
    if (first) {
        qn_script_refuse(call, "unknown field '%s'", first);
    }
}

static void add_result(qn_script_call *call, uint8_t type, float number) {
    if (call->record[1] == QN_SCRIPT_MAX_RESULTS) {
        qn_script_refuse(call, "too many results");
        return;
    }
    call->record[1]++;
    call->record[call->record_size++] = type;
    if (type == RESULT_NUMBER) {
        memcpy(call->record + call->record_size, &number, sizeof number);
        call->record_size += sizeof number;
    }
}

void qn_script_return_number(qn_script_call *call, float value) {
    add_result(call, RESULT_NUMBER, value);
}

void qn_script_return_flag(qn_script_call *call, bool value) {
    add_result(call, value ? RESULT_TRUE : RESULT_FALSE, 0);
}

/* Pushes the results of `record` and returns its size. */
static size_t push_results(lua_State *lua, const uint8_t *record) {
    size_t at = RECORD_HEADER;
    for (int32_t i = 0; i < record[1]; i++) {
        uint8_t type = record[at++];
        if (type != RESULT_NUMBER) {
            lua_pushboolean(lua, type == RESULT_TRUE);
            continue;
        }
        float number = 0;
        memcpy(&number, record + at, sizeof number);
        at += sizeof number;
        if (number == floorf(number) && fabsf(number) < (float)INT32_MAX) {
            lua_pushinteger(lua, (lua_Integer)number);
        } else {
            lua_pushnumber(lua, number);
        }
    }
    return at;
}

/* Whether a whole record of a call to `function` is next in the journal, which may be damaged. */
static bool is_recalled(const script_machine *interpreter, uint8_t function) {
    const uint8_t *record = interpreter->recalled;
    const size_t size = interpreter->recalled_size;
    if (size < RECORD_HEADER || record[0] != function || record[1] > QN_SCRIPT_MAX_RESULTS) {
        return false;
    }
    size_t at = RECORD_HEADER;
    for (int32_t i = 0; i < record[1]; i++) {
        at += 1 + (at < size && record[at] == RESULT_NUMBER ? sizeof(float) : 0);
    }
    return at <= size;
}

static int recall(lua_State *lua, script_machine *interpreter, uint8_t function) {
    const uint8_t *record = interpreter->recalled;
    if (!is_recalled(interpreter, function)) {
        return qn_interpreter_abort(lua, QN_JOURNAL_MISFIT);
    }
    size_t size = push_results(lua, record);
    interpreter->recalled += size;
    interpreter->recalled_size -= size;
    return record[1];
}

static int call_game(lua_State *lua) {
    enum { DEFAULT_COST = 250 };
    script_machine *interpreter = qn_interpreter_of(lua);
    uint8_t index = (uint8_t)lua_tointeger(lua, lua_upvalueindex(1));
    const qn_script_function *function = &interpreter->desc.functions[index];
    qn_interpreter_charge(lua, function->cost > 0 ? function->cost : DEFAULT_COST);
    luaL_checkstack(lua, MAX_FIELDS + QN_SCRIPT_MAX_RESULTS + 2, NULL);
    if (interpreter->recalled) {
        return recall(lua, interpreter, index);
    }

    qn_script_call call = {.lua = lua,
                           .name = function->name,
                           .argument_count = lua_gettop(lua),
                           .record = {index},
                           .record_size = RECORD_HEADER};
    interpreter->trusted = true; /* So that no Lua error jumps through the game's code. */
    function->run(&call, interpreter->desc.context);
    interpreter->trusted = false;
    if (qn_script_refused(&call)) {
        return qn_interpreter_abort(lua, call.refusal);
    }
    if (call.finish) {
        interpreter->finished = true;
        return qn_interpreter_unwind(lua);
    }
    qn_buffer_append(&interpreter->record, call.record, call.record_size);
    push_results(lua, call.record);
    return call.record[1];
}

void qn_calls_install(lua_State *lua) {
    const qn_script_desc *desc = &qn_interpreter_of(lua)->desc;
    for (int32_t i = 0; i < desc->function_count && i < QN_SCRIPT_MAX_FUNCTIONS; i++) {
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, call_game, 1);
        lua_setglobal(lua, desc->functions[i].name);
    }
}
