/* Installs this build, moves it, and makes games with it. scripts/package-test does the rest. */
#include "support/support.h"

#include "games.h"

#define FOLDER "\"Space Pig's (2)\""
#define ENGINE "moved/share/quoin/sources/engine"

#define assert_runs(...) assert_succeeded(run_command(__VA_ARGS__))

static void assert_succeeded(command_result result) {
    if (result.status != 0) {
        fail_msg("%s%s", result.out, result.err);
    }
}

static int install(void **fixture) {
    (void)fixture;
    return run_command("cmake --install '%s' --prefix first >/dev/null && mv first moved",
                       build_path("").text)
        .status;
}

TEST(each_game_plays_from_the_installed_assets) {
    for (const qn_game *const *game = all_games; *game; game++) {
        const char *name = (*game)->tables.game;
        assert_runs("diff -r '%s/%s/assets' moved/share/quoin/%s", source_path("games").text, name,
                    name);
        assert_runs("moved/bin/quoin play %s --headless --ticks 1", name);
    }
    assert_runs("rm moved/share/quoin/platformer/hero.png");
    assert_contains(run_command("moved/bin/quoin play platformer --headless --ticks 1").err,
                    "share/quoin/platformer/hero.png");
}

TEST(a_new_game_builds_passes_its_test_and_packs) {
    assert_runs("moved/bin/quoin new " FOLDER " && cd " FOLDER
                " && cmake -S . -B build -G Ninja && "
                "cmake --build build && ctest --test-dir build --no-tests=error");
    assert_contains(run_command("grep Quoin_DIR " FOLDER "/build/CMakeCache.txt").out, "/moved/");

    assert_runs("cd " FOLDER "/build && cpack -G TGZ && cd ../.. && mkdir friend && "
                "tar xf " FOLDER "/build/*.tar.gz -C friend --strip-components=1 && rm -r " FOLDER);
    assert_contains(run_command("friend/bin/space-pig-s-2 --demo --headless --ticks 900 --seed 1 "
                                "--screenshot end.png --report | grep -v '\"wins\": 0'")
                        .out,
                    "\"deaths\": 0");
    assert_contains(run_command("friend/bin/space-pig-s-2 edit --headless --ticks 1").err,
                    "packaged without the editor");
    assert_contains(run_command("ldd friend/bin/space-pig-s-2 | grep jansson").out, "/friend/");
    /* Whatever the program loads is in the tarball, or is part of the C library. */
    const command_result lacking =
        run_command("ldd friend/bin/* | awk '/=>/ { print $1 }' | while read -r library; do "
                    "find friend -name $library | grep -q . || echo $library; done | "
                    "grep -vE '^lib(dl|m|pthread|resolv|rt)\\.so'");
    assert_string_equal(lacking.out, "libc.so.6\n");
    assert_contains(run_command("ldd friend/bin/space-pig-s-2 | grep libX11.so").out,
                    "=> /usr/lib");
    assert_runs("grep -r 'SIL OPEN FONT LICENSE' friend/share/doc");
}

TEST(the_tutorials_first_project_builds_from_the_build_folder) {
    assert_runs("mkdir coins && cp '%s' coins/main.c && "
                "awk '/^```/ && on {exit} on; /^```cmake/ {on = 1}' '%s' >coins/CMakeLists.txt",
                source_path("examples/coins.c").text, source_path("docs/tutorial.md").text);
    assert_runs("cmake -S coins -B coins/build -G Ninja -DCMAKE_PREFIX_PATH='%s' && "
                "cmake --build coins/build && coins/build/coins --headless --ticks 1",
                build_path("").text);
}

/* Compiling for them takes large packages and minutes, so this only configures it. */
TEST(the_engine_s_source_is_installed_for_the_web_and_windows) {
    assert_runs("moved/bin/quoin new ported && cmake -S ported -B ported/build -G Ninja");
    assert_contains(run_command("ninja -C ported/build -t commands ship-web ship-windows").out,
                    "share/quoin/sources/engine/scripts/windows");
    assert_contains(run_command(ENGINE "/scripts/web --help").out, "GAME_FOLDER");
    assert_runs("cmake -S " ENGINE " -B engine -G Ninja -DQUOIN_GAMES=OFF -DQUOIN_INSTALL=OFF && "
                "ninja -C engine -t commands quoin >/dev/null");
}

TEST(pkg_config_is_enough_to_link) {
    assert_runs("export PKG_CONFIG_PATH=$(echo \"$PWD\"/moved/lib*/pkgconfig) && "
                "cc '%s' $(pkg-config --cflags --libs quoin) && ./a.out --headless --ticks 1",
                source_path("examples/coins.c").text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_plays_from_the_installed_assets),
        cmocka_unit_test(a_new_game_builds_passes_its_test_and_packs),
        cmocka_unit_test(the_tutorials_first_project_builds_from_the_build_folder),
        cmocka_unit_test(the_engine_s_source_is_installed_for_the_web_and_windows),
        cmocka_unit_test(pkg_config_is_enough_to_link),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
