/* The guards on a script, and the calls between a script and its game. */
#include "support/support.h"

#include <quoin/script.h>

#include <string.h>

typedef struct {
    float size;
    int32_t second_item;
    char name[32];
} declared;

static void declare(qn_script_call *call, void *context) {
    declared *out = context;
    strncpy(out->name, qn_script_text(call, qn_script_field(call, 1, "name")),
            sizeof out->name - 1);
    out->size = qn_script_number(call, qn_script_field(call, 1, "size"), 0, 10);
    int32_t list = qn_script_field(call, 1, "list");
    if (qn_script_has(call, list)) {
        out->second_item = qn_script_integer(call, qn_script_item(call, list, 2), 0, 99);
    }
    qn_script_refuse_other_fields(call, 1);
}

static bool run(const char *text, declared *out, qn_error *err) {
    static const qn_script_function functions[] = {{"declare", declare}};
    qn_script script;
    assert_ok(qn_script_load(&script, scratch_file("mod.lua", text).text, err), *err);
    bool ok = qn_script_run(&(qn_script_desc){&script, NULL, functions, 1, out}, err);
    qn_script_free(&script);
    return ok;
}

static void assert_runs(const char *text) {
    qn_error err;
    assert_ok(run(text, &(declared){0}, &err), err);
}

static void assert_stopped(const char *text, const char *place, const char *cause) {
    qn_error err;
    if (run(text, &(declared){0}, &err)) {
        fail_msg("not stopped: %s", text);
    }
    assert_contains(err.message, place);
    assert_contains(err.message, cause);
    assert_null(strchr(err.message, '\n'));
}

TEST(data_reaches_the_game_whatever_the_line_ends) {
    declared out = {0};
    qn_error err;
    assert_ok(
        run("\xef\xbb\xbf-- A note\r\ndeclare {\r\n name = 'Pip', size = 2.5, list = {7, 8} }\r\n",
            &out, &err),
        err);
    assert_string_equal(out.name, "Pip");
    assert_true(out.size == 2.5F);
    assert_int_equal(out.second_item, 8);
}

TEST(mistakes_name_script_and_line) {
    assert_stopped("x = 1\nx = = 2", "mod.lua:2: ", "unexpected symbol");
    assert_stopped("\n\nlocal t\nt.x = 1", "mod.lua:4: ", "attempt to index");
    assert_stopped("\nerror('one\\ntwo')", "mod.lua:2: ", "one");
    assert_stopped("\nerror({})", "mod.lua:2: ", "error");
    assert_stopped("\ndeclare { name = 'a', size = 11 }",
                   "mod.lua:2: ", "'size' must be a number from 0 to 10");
    assert_stopped("declare { name = 'a', size = 0/0 }", "mod.lua:1: ", "'size' must be");
    assert_stopped("declare { name = 'a', size = 1, sise = 2 }",
                   "mod.lua:1: ", "unknown field 'sise'");
    assert_stopped("declare { name = 'a', size = 1, list = 3 }",
                   "mod.lua:1: ", "'list' must be a table");
    assert_stopped("declare()", "mod.lua:1: ", "argument 1 must be a table");
    assert_stopped("pcall(declare, 5)\nreturn", "mod.lua:1: ", "must be a table");
    assert_stopped("\nwait(1)", "mod.lua:2: ", "cannot wait");
}

TEST(endless_loops_are_stopped_wherever_they_hide) {
    static const char *const loops[] = {
        "\nwhile true do end",
        "\nwhile true do pcall(function() while true do end end) end",
        "\nwhile true do xpcall(error, function() while true do end end) end",
        "\nwhile true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "\ncoroutine.wrap(function() while 1 do pcall(function() while 1 do end end) end end)()",
        "\nlocal function again() return again() end again()",
        "\ntable.sort({3, 2, 1}, function() while true do end end)",
        "\n('x'):gsub('.', function() while true do end end)",
    };
    for (int32_t i = 0; i < QN_COUNT(loops); i++) {
        assert_stopped(loops[i], "mod.lua:2: ", "budget");
    }
}

TEST(library_calls_that_would_run_for_long_are_refused_at_once) {
    static const char *const calls[] = {
        "\nstring.find(('a'):rep(30000), 'a*a*a*a*b')",
        "\n('a'):rep(30000):match('(.-)(.-)(.-)b')",
        "\nfor _ in ('a'):rep(30000):gmatch('.*.*b') do end",
        "\nstring.gsub(('a'):rep(60), ('a?'):rep(60) .. 'b', '')",
        "\nstring.rep('', 1 << 60)",
        "\ntable.move({}, 1, 1 << 60, 2)",
        "\ntable.concat(setmetatable({}, {__index = type}), '', 1, 1 << 60)",
    };
    for (int32_t i = 0; i < QN_COUNT(calls); i++) {
        assert_stopped(calls[i], "mod.lua:2: ", "budget");
    }
    assert_runs("local words = 0\n"
                "for _ in ('word '):rep(2000):gmatch('%a+') do words = words + 1 end\n"
                "assert(words == 2000)\n"
                "assert(('  key = value '):match('^%s*(%w+)%s*=%s*(%w+)') == 'key')");
}

TEST(memory_and_depth_are_bounded) {
    assert_stopped("local s = 'x'\nwhile true do s = s .. s end", "mod.lua:2: ", "64 kB");
    assert_stopped("\nlocal function deep() return 1 + deep() end deep()", "mod.lua:2: ", "");
    assert_stopped("\nlocal function deep() coroutine.wrap(deep)() end deep()",
                   "mod.lua:2: ", "overflow");
}

TEST(there_is_no_way_out) {
    assert_runs(
        "for _, name in ipairs{'io', 'os', 'package', 'debug', 'require', 'load', 'loadfile',\n"
        "  'dofile', 'print', 'collectgarbage'} do assert(_G[name] == nil, name) end\n"
        "assert(string.dump == nil and ('').dump == nil and not getmetatable(''))");
    assert_stopped("\x1bLuaT", "mod.lua", "binary");
    /* A finaliser would run with the instruction count off. */
    assert_runs("setmetatable({}, {__gc = function() while true do end end})");
}

TEST(nothing_differs_between_runs) {
    assert_runs(
        "local order = ''\n"
        "for key in pairs{pear = 1, apple = 1, [2] = 1, fig = 1, [1] = 1} do order = order .. key "
        "end\n"
        "assert(order == '12applefigpear', order)\n"
        "assert(next{b = 1, a = 1} == 'a' and next({b = 1, a = 1}, 'a') == 'b' and next{} == nil)\n"
        "assert(tostring{} == 'table' and ('%s %d%%'):format(type, 5) == 'function 5%')\n"
        "assert(not pcall(string.format, '%p', 'x') and not pcall(pairs, {[{}] = 1}))\n"
        "local list = {}\n"
        "for i = 1, 300 do list[i] = {rank = i * 7 % 5, i = i} end\n"
        "table.sort(list, function(a, b) return a.rank < b.rank end)\n"
        "for i = 2, 300 do local a, b = list[i - 1], list[i]\n"
        "  assert(a.rank < b.rank or a.rank == b.rank and a.i < b.i) end");
}

TEST(ordinary_lua_still_works) {
    assert_runs(
        "local Point = {}\nPoint.__index = Point\nfunction Point:twice() return 2 * self.x end\n"
        "local p = setmetatable({x = 4}, Point)\n"
        "assert(p:twice() == 8 and getmetatable(p) == Point)\n"
        "assert(select(2, xpcall(error, function(e) return e + 1 end, 1)) == 2)\n"
        "assert(coroutine.wrap(function() coroutine.yield(3) end)() == 3)\n"
        "assert(math.abs(math.sin(math.pi / 6) - 0.5) < 1e-9 and math.random(4, 4) == 4)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_reaches_the_game_whatever_the_line_ends),
        cmocka_unit_test(mistakes_name_script_and_line),
        cmocka_unit_test(endless_loops_are_stopped_wherever_they_hide),
        cmocka_unit_test(library_calls_that_would_run_for_long_are_refused_at_once),
        cmocka_unit_test(memory_and_depth_are_bounded),
        cmocka_unit_test(there_is_no_way_out),
        cmocka_unit_test(nothing_differs_between_runs),
        cmocka_unit_test(ordinary_lua_still_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
