/* A full disk, damaged assets and odd windows end in a clear message, or do no harm. */
#include "games.h"
#include "platform/host.h"
#include "soak/rig.h"

#include <quoin/options.h>

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

static void assert_one_line_failure(command_result result, const char *part) {
    assert_contains(result.err, part);
    assert_int_equal(result.status, QN_EXIT_FAILED);
    assert_ptr_equal(strchr(result.err, '\n'), result.err + strlen(result.err) - 1);
}

static void assert_holds(const char *name, const char *text) {
    assert_string_equal(run_command("cat '%s'", name).out, text);
    assert_string_equal(run_command("find . -name '*.partial'").out, "");
}

/* A limit on the size of files stands in for the disk: it too fails a write half way. */
TEST(a_full_disk_is_reported_and_the_old_file_stays) {
    static const char *const cases[][2] = {
        {"generate platformer --seed 1 -o", "level.json"},
        {"play maze --seed 1 --headless --ticks 600 --record", "run.replay"},
        {"solve platformer --seed 1 -o", "solved.replay"},
        {"play platformer --headless --ticks 1 --size 160x90 --screenshot", "shot.png"},
        {"gear --teeth 12 -o", "gear.stl"},
        {"gear --teeth 12 -o", "gear.svg"},
    };
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        scratch_file(cases[i][1], "old");
        assert_one_line_failure(run_command("trap '' XFSZ; ulimit -f 1; '%s' %s %s >/dev/null",
                                            build_path("quoin").text, cases[i][0], cases[i][1]),
                                cases[i][1]);
        assert_holds(cases[i][1], "old");
    }
}

TEST(output_that_is_lost_is_a_failure) {
    static const char *const commands[] = {"--version", "play gears --help",
                                           "play gears --headless --ticks 1 --report",
                                           "solve platformer --seed 1"};
    for (int32_t i = 0; i < QN_COUNT(commands); i++) {
        assert_one_line_failure(run_quoin("%s >/dev/full", commands[i]),
                                "standard output: cannot write it: No space left");
    }
}

static void limit_files(rlim_t bytes) {
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

static qn_event press(qn_control control, qn_vec2 position, bool down) {
    return (qn_event){QN_EVENT_CONTROL, control, down, down, !down, .position = position};
}

static void press_save(soak_rig *rig) {
    rig_send(rig, (qn_event){QN_EVENT_CONTROL, .pressed = true, .symbol = 's', .ctrl = true});
}

/* The platformer's editor, on a level that is all air. */
static void edit_the_air(soak_rig *rig, const char *path) {
    const qn_session_desc desc = {.sim = {.seed = 1, .skip_title = true}};
    assert_true(rig_open(rig, &platformer_game, &desc, 1));
    qn_grid *grid = &qn_session_draft(rig->stage.session)->grid;
    qn_grid_fill(grid, qn_grid_bounds(grid), 0);
    qn_session_apply(rig->stage.session);
    qn_session_end_step(rig->stage.session);
    rig_open_editor(rig, path);
}

TEST(the_editor_says_when_it_cannot_save_or_autosave_and_tries_again) {
    enum { ROOM_BYTES = 200, PATIENCE_SECONDS = 60 };
    soak_rig rig;
    scratch_file("mine.json", "old");
    edit_the_air(&rig, "mine.json");
    limit_files(ROOM_BYTES);
    const double give_up = qn_clock_seconds() + PATIENCE_SECONDS;
    while (!rig.complaint.message[0] && qn_clock_seconds() < give_up) {
        qn_editor_do_chores(rig.editor);
        qn_sleep(0.002);
    }
    const qn_error about_autosave = rig.complaint;
    press_save(&rig);
    limit_files(RLIM_INFINITY);
    assert_contains(about_autosave.message, "no autosave");
    assert_contains(rig.complaint.message, "mine.json: cannot write");
    assert_true(qn_session_unsaved(rig.stage.session));
    assert_holds("mine.json", "old");

    /* There is room again, and the program ends with the work still unsaved. */
    rig_close(&rig);
    assert_contains(run_command("cat autosave/*.json && rm -r autosave").out, "quoin-level");
}

/* More than one pixel, since the very corner of a tile may be clear. */
enum { PATCH_SIDE = 5 };

typedef struct {
    qn_color pixels[PATCH_SIDE][PATCH_SIDE];
} patch;

static patch patch_without_the_cursor(soak_rig *rig, qn_vec2 at) {
    qn_image image;
    rig_send(rig, (qn_event){QN_EVENT_POINTER});
    rig_show(rig);
    assert_true(qn_renderer_read(qn_offscreen_renderer(rig->screen), &image, NULL));
    const int32_t left = (int32_t)at.x - PATCH_SIDE / 2;
    const int32_t top = (int32_t)at.y - PATCH_SIDE / 2;
    patch seen;
    for (int32_t y = 0; y < PATCH_SIDE; y++) {
        memcpy(seen.pixels[y], &image.pixels[(top + y) * image.width + left],
               sizeof seen.pixels[y]);
    }
    qn_image_free(&image);
    return seen;
}

TEST(after_a_resize_at_125_percent_the_cell_under_the_cursor_is_painted) {
    static const qn_cell sizes[] = {{1000, 563}, {0, 0}, {1133, 707}};
    soak_rig rig;
    edit_the_air(&rig, NULL);
    rig.ui_input.scale = 1.25F;
    for (int32_t i = 0; i < QN_COUNT(sizes); i++) {
        rig_resize(&rig, sizes[i]);
        rig_show(&rig);
        for (int32_t step = 0; sizes[i].x > 0 && step < 2; step++) {
            const qn_vec2 at = qn_v2((float)(500 - 71 * step), (float)(250 + 37 * step));
            const patch air = patch_without_the_cursor(&rig, at);
            rig_send(&rig, (qn_event){QN_EVENT_POINTER, .position = at});
            rig_send(&rig, press(QN_CONTROL_MOUSE_LEFT, at, true));
            rig_send(&rig, press(QN_CONTROL_MOUSE_LEFT, at, false));
            const patch ground = patch_without_the_cursor(&rig, at);
            assert_memory_not_equal(&air, &ground, sizeof air);
            assert_true(qn_session_undo(rig.stage.session));
        }
    }
    rig_close(&rig);
}

TEST(each_game_is_drawn_and_edited_in_a_window_of_no_size) {
    static const qn_cell sizes[] = {{0, 0}, {700, 1}, {1, 700}};
    for (const qn_game *const *game = all_games; *game; game++) {
        soak_rig rig;
        assert_true(rig_open(&rig, *game, &(qn_session_desc){.sim.skip_title = true}, 1));
        for (int32_t i = 0; i < 2 * QN_COUNT(sizes); i++) {
            if (i == QN_COUNT(sizes)) {
                rig_open_editor(&rig, NULL);
            }
            rig_resize(&rig, sizes[i % QN_COUNT(sizes)]);
            rig_show(&rig);
        }
        rig_close(&rig);
    }
}

/* Returns whether the game got by without the file. If not, it must have named it. */
static bool starts_without(const qn_game *game, const char *name) {
    qn_error err;
    qn_stage stage;
    const qn_session_desc desc = {.sim = {.asset_folder = "assets", .skip_title = true}};
    bool started = qn_stage_open(&stage, game, &desc, &err);
    if (started) {
        qn_speaker speaker;
        qn_speaker_open(&speaker, &stage);
        assert_ok(qn_stage_tick(&stage, (qn_input){0}, &err), err);
        qn_speaker_play_tick(&speaker, &stage);
        started = qn_assets_check(stage.assets, &err);
        qn_speaker_close(&speaker);
        qn_stage_close(&stage);
    }
    if (!started) {
        assert_contains(err.message, qn_path_name(name));
    }
    return started;
}

TEST(a_missing_or_damaged_asset_is_named) {
    static const char *const damages[] = {"truncate -s 20", "rm"};
    for (const qn_game *const *game = all_games; *game; game++) {
        const qn_path source = qn_assets_locate((*game)->tables.game, NULL);
        command_result files =
            run_command("rm -rf assets && cp -r '%s' assets && find assets -type f | sort | "
                        "awk -F. 'seen[$NF]++ < %d'",
                        source.text, sweep_size(1, INT32_MAX));
        int32_t named = 0;
        char *rest = files.out;
        for (char *file = strtok_r(rest, "\n", &rest); file; file = strtok_r(NULL, "\n", &rest)) {
            run_command("cp '%s' whole", file);
            for (int32_t i = 0; i < QN_COUNT(damages); i++) {
                assert_int_equal(run_command("%s '%s'", damages[i], file).status, 0);
                named += !starts_without(*game, file);
            }
            run_command("mv whole '%s'", file);
        }
        assert_true(named > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_is_reported_and_the_old_file_stays),
        cmocka_unit_test(output_that_is_lost_is_a_failure),
        cmocka_unit_test(the_editor_says_when_it_cannot_save_or_autosave_and_tries_again),
        cmocka_unit_test(after_a_resize_at_125_percent_the_cell_under_the_cursor_is_painted),
        cmocka_unit_test(each_game_is_drawn_and_edited_in_a_window_of_no_size),
        cmocka_unit_test(a_missing_or_damaged_asset_is_named),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch, NULL);
}
