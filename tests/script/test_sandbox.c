/* The guards on a script, and the calls between a script and its game. */
#include "support/support.h"

#include "script/interpreter.h"
#include "script/patterns.h"

#include <quoin/random.h>
#include <quoin/script.h>

#include <locale.h>
#include <math.h>
#include <stdlib.h>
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

static void read_list(qn_script_call *call, void *context) {
    (void)context;
    for (int32_t i = 1; qn_script_has(call, qn_script_item(call, 1, i)); i++) {
    }
}

static bool run(const char *text, declared *out, qn_error *err) {
    static const qn_script_function functions[] = {{"declare", declare}, {"read_list", read_list}};
    qn_script script;
    assert_ok(qn_script_load(&script, scratch_file("mod.lua", text).text, err), *err);
    bool ok =
        qn_script_run(&(qn_script_desc){&script, NULL, functions, QN_COUNT(functions), out}, err);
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
    assert_runs("read_list{('x'):rep(31):byte(1, -1)}");
    assert_stopped("read_list{('x'):rep(32):byte(1, -1)}", "mod.lua:1: ", "limit of 32 fields");
    assert_stopped("\nwait(1)", "mod.lua:2: ", "cannot wait");
}

#define ENDLESS_CLOSE \
    "local x <close> = setmetatable({}, {__close = function() while 1 do end end}) while 1 do end"

TEST(endless_loops_are_stopped_wherever_they_hide) {
    static const char *const loops[] = {
        "\nwhile true do end",
        "\nwhile true do pcall(function() while true do end end) end",
        "\nwhile true do xpcall(error, function() while true do end end) end",
        "\nwhile true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "\ncoroutine.wrap(function() while 1 do pcall(function() while 1 do end end) end end)()",
        "\nlocal function again() return again() end again()",
        "\ntable.sort({3, 2, 1}, function() while true do end end)",
        ("\n" ENDLESS_CLOSE),
        ("\ncoroutine.wrap(function() " ENDLESS_CLOSE " end)()"),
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
        "\ntable.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
        "\nstring.rep('', 1 << 60)",
        "\ntable.move({}, 1, 1 << 60, 2)",
        "\ntable.concat(setmetatable({}, {__index = type}), '', 1, 1 << 60)",
    };
    for (int32_t i = 0; i < QN_COUNT(calls); i++) {
        assert_stopped(calls[i], "mod.lua:2: ", "budget");
    }
    assert_stopped(calls[0], "mod.lua:2: ", "string.find");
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
        "assert(not pcall(string.format, '%-8p', 'x') and tostring(0/0) == tostring(-(0/0)))\n"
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

static void assert_each_runs(const char *const *scripts, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        assert_runs(scripts[i]);
    }
}

TEST(everyday_patterns_pay_only_for_what_they_do) {
    static const char *const scripts[] = {
        "assert(#('abcd '):rep(2000):match('^%s*(.-)%s*$') == 9999)",
        "assert(select(6, ('2024-05-06 12:30:45'):match('(%d+)-(%d+)-(%d+) (%d+):(%d+):(%d+)')))",
        "assert(select(2, ('who = Marguerite'):match('^%s*(%w+)%s*=%s*(.-)%s*$')) == 'Marguerite')",
        "local n = 0 for _ in ('a,bb,\\n'):rep(5000):gmatch('([^,]*),([^,]*),(.-)\\n') do\n"
        "n = n + 1 end assert(n == 5000)",
        "local s, at = ('line\\n'):rep(9000), 0 repeat at = s:find('\\n', at + 1, true) until not "
        "at",
        "local s, sum = ('x'):rep(30000), 0 for i = 1, #s do sum = sum + s:byte(i) end",
        "assert(select(2, ('the (a(b)) \"q\" '):rep(999):gsub('%f[%w]%w+ %b() (.).-%1', '%0')) == "
        "999)",
    };
    assert_each_runs(scripts, QN_COUNT(scripts));
}

static void add_random_parts(qn_buffer *out, qn_rng *rng, const char *const *parts, int32_t count) {
    qn_buffer_print(out, "%s", "");
    for (int32_t left = qn_rng_range(rng, 0, 7); left > 0; left--) {
        qn_buffer_print(out, "%s", parts[qn_rng_range(rng, 0, count - 1)]);
    }
}

/* Many of the patterns are malformed. Of the others, Lua finds as many matches as the meter. */
TEST(the_meter_follows_luas_matcher) {
    static const char *const parts[] = {
        "a", "b", "(",  ")",    "]",  " ",  ".",  "*",  "-",   "+",    "?",     "[",     "^",
        "$", "%", "%b", "%b()", "%f", "%1", "%a", "%S", "(.)", "[^a]", "[a-b]", "%f[%w]"};
    enum { LETTERS = 6 };
    qn_rng rng = qn_rng_seed(1);
    for (int32_t round = 0; round < sweep_size(5, 500); round++) {
        qn_buffer script = {0};
        qn_buffer_print(&script,
                        "local function try(s, p, n) local ok, _, found =\n"
                        "pcall(string.gsub, s, p, '') assert(not ok or found == n, p) end\n");
        for (int32_t i = 0; i < 3000; i++) {
            qn_buffer subject = {0};
            qn_buffer pattern = {0};
            add_random_parts(&subject, &rng, parts, LETTERS);
            add_random_parts(&pattern, &rng, parts, QN_COUNT(parts));
            qn_pattern_cost cost = qn_pattern_measure(
                &(qn_pattern_search){subject.bytes, pattern.bytes, subject.size, pattern.size,
                                     .most_matches = 99, .most_steps = 99999, .may_anchor = true});
            qn_buffer_print(&script, "try('%s', '%s', %d)\n", subject.bytes, pattern.bytes,
                            (int)cost.matches);
            qn_buffer_free(&subject);
            qn_buffer_free(&pattern);
        }
        assert_runs(script.bytes);
        qn_buffer_free(&script);
    }
}

TEST(everyday_tables_and_classes_work) {
    static const char *const scripts[] = {
        "local t, n = {}, 0 for i = 1, 5000 do t['k' .. i] = i end\n"
        "for k, v in next, t do n = n + v t[k] = nil end assert(n == 12502500 and not next(t))",
        "local recent = {} for i = 1, 30000 do recent[-i] = i recent[511 - i] = nil end",
        "local t, n = {a = 1, b = 2, c = 3}, 0\n"
        "for _, x in next, t do for _, y in next, t do n = n + x * y end end assert(n == 36)",
        "local t = {} for i = 1, 8000 do t[i] = i * 7919 % 8009 end table.sort(t)\n"
        "for i = 2, #t do assert(t[i - 1] < t[i]) end",
        "local made, set, n = {}, {}, 0\n"
        "for i = 1, 300 do made[i] = i % 3 == 0 and {} or i % 3 == 1 and function() return i end\n"
        "  or coroutine.create(type) end\n"
        "for i = 300, 1, -1 do set[made[i]] = i end\n"
        "for _, i in pairs(set) do n = n + 1 assert(i == n) end assert(n == 300)",
        "local Account = {sum = 5}\n"
        "function Account:new(o) setmetatable(o, self) self.__index = self return o end\n"
        "assert(Account:new{}.sum == 5)",
        "local p = setmetatable({}, {__tostring = function() return 'P' end,\n"
        "  __len = function() return 3 end, __pairs = function() return ipairs{7} end})\n"
        "assert(tostring(p) .. ('%s'):format(p) .. #p == 'PP3')\n"
        "for _, v in pairs(p) do p.seen = v end assert(p.seen == 7)",
        "local t = {1, 2} table.insert(t, 1, 0) table.insert(t, 3)\n"
        "assert(table.remove(t, 2) == 1 and table.remove(t) == 3 and table.concat(t) == '02')\n"
        "assert(table.remove{} == nil and not pcall(table.insert, t, 9, 0))",
        "math.randomseed(7) local a = math.random(1 << 40) math.randomseed(7)\n"
        "assert(a == math.random(1 << 40) and a > 1 << 20 and utf8.len('Zoë') == 3)",
    };
    assert_each_runs(scripts, QN_COUNT(scripts));
}

TEST(powers_keep_their_syntax_and_are_exact_where_they_can_be) {
    assert_runs("assert(2^3^2 == 512 and -2^2 == -4 and 2^-1 == 0.5 and 3 * 2^2 == 12)\n"
                "assert('2'^'3' == 8 and 8^(1/3) == 2 and (-3)^3 == -27 and 10^22 == 1e22)\n"
                "assert(0^0 == 1 and 0^3 == 0 and 0^-1 == 1/0 and 2^1024 == 1/0 and 2^-1074 > 0)\n"
                "assert(#'^' + #\"\\\"^\" + #[=[]]^]=] == 6) -- it's ^\n"
                "--[[ ' ]] assert(math.log(1000, 10) == 3 and math.log(8, 2) == 3)\n"
                "assert(math.abs(math.tan(math.asin(0.6)) - 0.75) < 1e-12)");
    assert_stopped("\nreturn {}^2", "mod.lua:2: ", "arithmetic on a table value");
    /* Long doubles give the nearest double, which the C library's pow now and then misses. */
    qn_buffer text = {0};
    for (int32_t i = 1; i <= 3000; i++) {
        const double base = i / 7.0;
        const double exponent = i % 41 / 3.0 - 5;
        const long double exact = powl(base, exponent);
        if ((double)(exact * (1 - 0x1p-61L)) == (double)(exact * (1 + 0x1p-61L))) {
            qn_buffer_print(&text, "assert(%a ^ %a == %a)\n", base, exponent, (double)exact);
        }
    }
    assert_runs(text.bytes);
    qn_buffer_free(&text);
}

/* Each declares a name that follows from the cost of all before it, or from a table's layout. */
TEST(cost_and_layout_are_the_same_on_every_run) {
    static const char *const scripts[] = {
        "local t = {} for i = 1, 1391 do t['k' .. i] = i end\n"
        "for i = 0, 1e9 do for _ in pairs(t) do end declare{name = 'n' .. i, size = 0} end",
        "local t, sum = {}, 0 for i = 1, 3000 do t['k' .. i] = 1 t['k' .. i - 5] = nil\n"
        "  t[i * 7 % 23 + 1] = i % 3 > 0 or nil sum = sum + #t end declare{name = sum, size = 0}",
    };
    for (int32_t i = 0; i < QN_COUNT(scripts); i++) {
        declared first = {0};
        run(scripts[i], &first, NULL);
        assert_true(strlen(first.name) > 2);
        void *held[8];
        for (int32_t again = 0; again < QN_COUNT(held); again++) {
            /* Lua seeds its hashes from where its state lies, so each run's is moved along. */
            held[again] = qn_alloc(1, 1600);
            declared next = {0};
            run(scripts[i], &next, NULL);
            assert_string_equal(next.name, first.name);
        }
        for (int32_t again = 0; again < QN_COUNT(held); again++) {
            qn_free(held[again]);
        }
    }
}

/* In Lua's own order, which follows from the seed of its hashes. */
static qn_path letters_as_hashed(lua_State *lua) {
    qn_path order = {""};
    lua_newtable(lua);
    for (int32_t letter = 'a'; letter <= 'z'; letter++) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, (char[]){(char)letter, '\0'});
    }
    int32_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        order.text[count++] = lua_tostring(lua, -2)[0];
    }
    return order;
}

/* Fills memory that the next state is likely to get with copies of what marks a state's seed. */
static void litter_heap(lua_Alloc allocator, void *context, size_t first_offset) {
    enum { BYTES = 4096 };
    const struct {
        lua_Alloc allocator;
        void *context;
    } mark = {allocator, context};
    char *blocks[64];
    for (int32_t i = 0; i < QN_COUNT(blocks); i++) {
        blocks[i] = qn_alloc(1, BYTES);
        for (size_t at = first_offset; at + sizeof mark <= BYTES; at += sizeof mark) {
            memcpy(blocks[i] + at, &mark, sizeof mark);
        }
    }
    for (int32_t i = 0; i < QN_COUNT(blocks); i++) {
        qn_free(blocks[i]);
    }
}

TEST(hashes_have_one_seed_whatever_the_memory_held_before) {
    script_machine machines[16] = {0};
    lua_State *states[QN_COUNT(machines)];
    for (int32_t i = 0; i < QN_COUNT(machines); i++) {
        machines[i].trusted = true;
        if (i > 0) {
            litter_heap(lua_getallocf(states[0], NULL), &machines[i], i % 2 ? sizeof(void *) : 0);
        }
        states[i] = qn_heap_open(&machines[i]);
    }
    const qn_path expected = letters_as_hashed(states[0]);
    for (int32_t i = 0; i < QN_COUNT(states); i++) {
        assert_string_equal(letters_as_hashed(states[i]).text, expected.text);
        lua_close(states[i]);
    }
}

TEST(the_programs_locale_changes_nothing) {
    setenv("LOCPATH", scratch_path("").text, true);
    assert_int_equal(run_command("localedef -i de_DE -f ISO-8859-1 ./de_DE").status, 0);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    assert_runs("assert(1.5 .. '' == '1.5' and 'Z' < 'a' and not ('\\xe9'):find('%a'))");
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

TEST(text_that_is_not_utf8_is_refused) {
    qn_script script;
    qn_error err;
    assert_false(qn_script_load(&script, scratch_file("old.lua", "\nx = 'Zo\xeb'").text, &err));
    assert_contains(err.message, "old.lua:2: not UTF-8");
    qn_script_free(&script);
    assert_stopped("declare{name = ('Zoë'):sub(1, 3)}", "mod.lua:1: ", "'name' must be UTF-8");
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
        cmocka_unit_test(everyday_patterns_pay_only_for_what_they_do),
        cmocka_unit_test(the_meter_follows_luas_matcher),
        cmocka_unit_test(everyday_tables_and_classes_work),
        cmocka_unit_test(powers_keep_their_syntax_and_are_exact_where_they_can_be),
        cmocka_unit_test(cost_and_layout_are_the_same_on_every_run),
        cmocka_unit_test(hashes_have_one_seed_whatever_the_memory_held_before),
        cmocka_unit_test(the_programs_locale_changes_nothing),
        cmocka_unit_test(text_that_is_not_utf8_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
