/* Lua cannot interrupt a C function, so those that may loop for long pay their worst case first. */
#include "script/interpreter.h"

#include <string.h>

enum { STEPS_PER_INSTRUCTION = 16 }; /* Turns of a tight C loop that cost one Lua instruction. */

typedef struct {
    const char *library, *name;
    double (*steps)(lua_State *lua);
} meter;

/* The index just past the single-character item, such as x, %a or [^%]], that starts at `at`. */
static size_t skip_item(const char *pattern, size_t size, size_t at) {
    if (pattern[at] != '[') {
        return at + (pattern[at] == '%' ? 2 : 1);
    }
    at += pattern[at + 1] == '^' ? 2 : 1;
    do {
        at += at < size && pattern[at] == '%' ? 2 : 1;
    } while (at < size && pattern[at] != ']');
    return at + 1;
}

/* The matcher may try every way to share the subject among the start and the repeating items:
 * a binomial coefficient. A repeat at the very end never has to give anything back. */
static double pattern_steps(lua_State *lua) {
    size_t length = 0;
    size_t size = 0;
    luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &size);
    size_t tail = size;
    while (tail > 0 && pattern[tail - 1] == ')') {
        tail--;
    }
    double ways = (double)length + 1;
    double sharers = 1;
    for (size_t at = 0; at < size;) {
        bool balanced = pattern[at] == '%' && pattern[at + 1] == 'b';
        bool scans = balanced || (pattern[at] == '%' && strchr("123456789", pattern[at + 1]));
        at = skip_item(pattern, size, at) + (balanced ? 2 : 0);
        bool quantified = !scans && at < size && strchr("*+-?", pattern[at]);
        bool matters = quantified && (at + 1 != tail || pattern[at - 1] == '%');
        if (matters && pattern[at] == '?') {
            ways *= 2;
        } else if (matters || scans) {
            sharers++;
            ways *= ((double)length + sharers) / sharers;
        }
        at += quantified;
    }
    return ways * (double)(size + 1);
}

static double find_steps(lua_State *lua) {
    bool plain = lua_toboolean(lua, 4);
    return plain ? (double)lua_rawlen(lua, 1) * (double)lua_rawlen(lua, 2) : pattern_steps(lua);
}

static double substitute_steps(lua_State *lua) {
    double copying = (double)lua_rawlen(lua, 1) * (double)lua_rawlen(lua, 3);
    return pattern_steps(lua) + copying;
}

static double repeat_steps(lua_State *lua) {
    return luaL_checknumber(lua, 2);
}

static double length_steps(lua_State *lua) {
    return (double)lua_rawlen(lua, 1);
}

/* The steps for a range of table items whose first index is argument `first`. */
static double range_steps(lua_State *lua, int first) {
    double items =
        luaL_optnumber(lua, first + 1, length_steps(lua)) - luaL_optnumber(lua, first, 1);
    return items * STEPS_PER_INSTRUCTION;
}

static double span_steps(lua_State *lua) {
    return range_steps(lua, 2);
}

static double concat_steps(lua_State *lua) {
    return range_steps(lua, 3);
}

static double insert_steps(lua_State *lua) {
    return lua_gettop(lua) > 2 ? length_steps(lua) : 0;
}

static double remove_steps(lua_State *lua) {
    return lua_gettop(lua) > 1 ? length_steps(lua) : 0;
}

static const meter meters[] = {
    {"string", "find", find_steps},      {"string", "match", pattern_steps},
    {"string", "gmatch", pattern_steps}, {"string", "gsub", substitute_steps},
    {"string", "rep", repeat_steps},     {"string", "byte", length_steps},
    {"table", "move", span_steps},       {"table", "unpack", span_steps},
    {"table", "concat", concat_steps},   {"table", "insert", insert_steps},
    {"table", "remove", remove_steps},
};

static int call_metered(lua_State *lua) {
    const meter *entry = &meters[lua_tointeger(lua, lua_upvalueindex(2))];
    qn_interpreter_charge(lua, entry->steps(lua) / STEPS_PER_INSTRUCTION);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void qn_meters_install(lua_State *lua) {
    for (int32_t i = 0; i < QN_COUNT(meters); i++) {
        lua_getglobal(lua, meters[i].library);
        lua_getfield(lua, -1, meters[i].name);
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, call_metered, 2);
        lua_setfield(lua, -2, meters[i].name);
        lua_pop(lua, 1);
    }
}
