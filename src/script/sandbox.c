/* The standard library as a script sees it: nothing that reaches outside, escapes the instruction
 * count or differs from one run to the next. */
#include "script/interpreter.h"

#include <quoin/maths.h>

#include <lualib.h>
#include <string.h>

/* Replacements that are written in Lua, so that the instruction count covers them.
 * - pairs and next go in key order, since Lua seeds its string hashes anew on every run.
 * - table.sort is a stable merge sort, since Lua's own takes pivots from the clock.
 * - tostring and string.format never show an address.
 * - xpcall runs its handler as ordinary code, since Lua's own may run it with hooks off. */
static const char prelude[] =
    "local next, type, pcall, error, tostring = next, type, pcall, error, tostring\n"
    "local format, pack, unpack, rawget = string.format, table.pack, table.unpack, rawget\n"
    "local function less(a, b) return a < b end\n"
    "local function sort(list, before, low, high)\n"
    "  if low >= high then return list end\n"
    "  local middle, left = (low + high) // 2, {}\n"
    "  sort(list, before, low, middle)\n"
    "  sort(list, before, middle + 1, high)\n"
    "  for i = low, middle do left[i - low + 1] = list[i] end\n"
    "  local l, r = 1, middle + 1\n"
    "  for i = low, high do\n"
    "    if l > middle - low + 1 then break end\n"
    "    if r <= high and before(list[r], left[l]) then list[i], r = list[r], r + 1\n"
    "    else list[i], l = left[l], l + 1 end\n"
    "  end\n"
    "  return list\n"
    "end\n"
    "function table.sort(list, before) sort(list, before or less, 1, #list) end\n"
    "local rank = {number = 1, string = 2, boolean = 3}\n"
    "local function key_before(a, b)\n"
    "  if type(a) ~= type(b) then return rank[type(a)] < rank[type(b)] end\n"
    "  if type(a) == 'boolean' then return b and not a end\n"
    "  return a < b\n"
    "end\n"
    "local function keys_of(t)\n"
    "  local keys = {}\n"
    "  for key in next, t do\n"
    "    if not rank[type(key)] then error('only number, string and boolean keys have an order', "
    "0) "
    "end\n"
    "    keys[#keys + 1] = key\n"
    "  end\n"
    "  return keys\n"
    "end\n"
    "function pairs(t)\n"
    "  local keys, i = keys_of(t), 0\n"
    "  sort(keys, key_before, 1, #keys)\n"
    "  return function()\n"
    "    repeat i = i + 1 until keys[i] == nil or rawget(t, keys[i]) ~= nil\n"
    "    return keys[i], rawget(t, keys[i])\n"
    "  end\n"
    "end\n"
    "function _G.next(t, after)\n"
    "  for key, value in pairs(t) do\n"
    "    if after == nil or key_before(after, key) then return key, value end\n"
    "  end\n"
    "  return nil\n"
    "end\n"
    "local function plain(value)\n"
    "  if value == nil or rank[type(value)] then return value end\n"
    "  return type(value)\n"
    "end\n"
    "function _G.tostring(value) return tostring(plain(value)) end\n"
    "local gmatch = string.gmatch\n"
    "function string.format(pattern, ...)\n"
    "  for letter in gmatch(pattern, '%%[^%a%%]*(.?)') do\n"
    "    if letter == 'p' then error('addresses cannot be formatted', 0) end\n"
    "  end\n"
    "  local values = pack(...)\n"
    "  for i = 1, values.n do values[i] = plain(values[i]) end\n"
    "  return format(pattern, unpack(values, 1, values.n))\n"
    "end\n"
    "local function handle(handler, ok, ...)\n"
    "  if ok then return true, ... end\n"
    "  return false, handler(...)\n"
    "end\n"
    "function xpcall(body, handler, ...) return handle(handler, pcall(body, ...)) end\n";

/* A table gets a private copy of these metamethods. Left out: __gc and __close, which run with
 * hooks off; __mode, which shows when the collector ran; __len, which would fool the meters. */
static const char *const metamethods[] = {"__index", "__newindex", "__call", "__add",   "__sub",
                                          "__mul",   "__div",      "__idiv", "__mod",   "__unm",
                                          "__eq",    "__lt",       "__le",   "__concat"};

static int set_metatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (!lua_isnil(lua, 2)) {
        luaL_checktype(lua, 2, LUA_TTABLE);
        lua_newtable(lua);
        for (int32_t i = 0; i < QN_COUNT(metamethods); i++) {
            lua_pushstring(lua, metamethods[i]);
            lua_rawget(lua, 2);
            lua_setfield(lua, 3, metamethods[i]);
        }
        lua_pushvalue(lua, 2);
        lua_setfield(lua, 3, "__metatable"); /* What getmetatable answers. */
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

static int math_random(lua_State *lua) {
    qn_rng *rng = &qn_interpreter_of(lua)->rng;
    if (lua_gettop(lua) == 0) {
        lua_pushnumber(lua, qn_rng_float(rng, 0, 1));
        return 1;
    }
    const lua_Integer limit = INT32_MAX / 2;
    lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, -1);
    luaL_argcheck(lua, -limit <= low && low <= high && high <= limit, 1, "bad interval");
    lua_pushinteger(lua, qn_rng_range(rng, (int32_t)low, (int32_t)high));
    return 1;
}

static double check_angle(lua_State *lua) {
    const double widest = 1e6;
    double angle = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, fabs(angle) <= widest, 1, "out of range");
    return angle;
}

static int math_sin(lua_State *lua) {
    lua_pushnumber(lua, qn_sin_precise(check_angle(lua)));
    return 1;
}

static int math_cos(lua_State *lua) {
    lua_pushnumber(lua, qn_cos_precise(check_angle(lua)));
    return 1;
}

static int math_atan(lua_State *lua) {
    lua_pushnumber(lua, qn_atan2_precise(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
    return 1;
}

/* Opens a standard library, without the space-separated `omitted` names, and leaves it on top. */
static void open_library(lua_State *lua, const char *name, lua_CFunction open,
                         const char *omitted) {
    luaL_requiref(lua, name, open, true);
    while (*omitted) {
        size_t length = strcspn(omitted, " ");
        lua_pushlstring(lua, omitted, length);
        lua_pushnil(lua);
        lua_settable(lua, -3);
        omitted += length + (omitted[length] == ' ');
    }
}

void qn_sandbox_open(lua_State *lua) {
    static const luaL_Reg repeatable_maths[] = {{"random", math_random},
                                                {"sin", math_sin},
                                                {"cos", math_cos},
                                                {"atan", math_atan},
                                                {NULL, NULL}};
    open_library(lua, LUA_GNAME, luaopen_base, "collectgarbage dofile load loadfile print warn");
    open_library(lua, LUA_STRLIBNAME, luaopen_string, "dump pack packsize unpack");
    open_library(lua, LUA_TABLIBNAME, luaopen_table, "");
    open_library(lua, LUA_COLIBNAME, luaopen_coroutine, "close");
    open_library(lua, LUA_MATHLIBNAME, luaopen_math,
                 "randomseed tan asin acos exp log log10 pow sinh cosh tanh atan2");
    luaL_setfuncs(lua, repeatable_maths, 0);
    lua_register(lua, "setmetatable", set_metatable);

    /* Strings share one metatable, which scripts must not get hold of. */
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");

    luaL_loadbufferx(lua, prelude, sizeof prelude - 1, "=sandbox", "t");
    lua_call(lua, 0, 0);
    lua_settop(lua, 0);
}
