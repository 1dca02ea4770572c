/* What differs between two machines is named before play, or reported with both replays. */
#include "match/arena.h"
#include "match/track.h"
#include "sim/toy.h"
#include "support/support.h"

#include <string.h>

static void assert_refused(arena *all, qn_game hosts, qn_game guests, const char *reason) {
    arena_host(all, hosts, 1);
    arena_join(all, 1, guests, QN_NO_SEAT);
    arena_run(all, 1);
    assert_int_equal(arena_status(all, 1).phase, QN_MATCH_REFUSED);
    assert_contains(arena_told(all, 1), reason);
    assert_true(all->machines[1].is_dismissed);
    assert_int_equal(qn_sim_player_count(qn_session_sim(all->machines[0].session)), 1);
    arena_free(all);
}

TEST(another_game_or_other_rules_are_refused_by_name) {
    qn_game other = tag_game();
    other.tables.game = "chess";
    assert_refused(&(arena){0}, tag_game(), other, "playing \"toy\", and this is \"chess\"");
    other = tag_game();
    other.rules_version = 4;
    assert_refused(&(arena){0}, tag_game(), other,
                   "The host has version 3.0 of the rules of toy, and this is 4.0.");
}

static bool generate_another(qn_level *level, qn_rng *rng, qn_error *err) {
    qn_rng_next(rng);
    return toy_game.generate(level, rng, err);
}

TEST(another_generator_is_refused) {
    qn_game other = tag_game();
    other.generate = generate_another;
    assert_refused(&(arena){0}, tag_game(), other, "generates other levels");
}

static qn_path make_assets(const char *name, const char *cellar, const char *script) {
    const qn_path folder = scratch_path(name);
    assert_true(qn_folder_create(qn_path_join(folder.text, "levels").text, NULL));
    assert_true(qn_folder_create(qn_path_join(folder.text, "plot").text, NULL));
    const char *const rooms[][2] = {{"levels/attic.json", "@.G\n"}, {"levels/cellar.json", cellar}};
    for (int32_t i = 0; i < QN_COUNT(rooms); i++) {
        qn_level level = toy_sketch(rooms[i][1]);
        assert_true(qn_level_save(&level, qn_path_join(folder.text, rooms[i][0]).text, NULL));
        qn_level_free(&level);
    }
    scratch_file(qn_path_join(name, "plot/a.lua").text, "same");
    scratch_file(qn_path_join(name, "plot/heist.lua").text, script);
    return folder;
}

static void read_script(const qn_sim *sim, qn_buffer *out) {
    qn_file_read_text(qn_path_join(qn_sim_asset_folder(sim), "plot/heist.lua").text, out, NULL);
}

TEST(another_level_or_script_is_refused_by_name) {
    qn_game game = tag_game();
    game.designed_levels = (const char *const[]){"levels/attic.json", "levels/cellar.json"};
    game.designed_level_count = 2;
    game.cache.read_content = read_script;
    const qn_path hosts = make_assets("host", "@..G\n", "pay(5)");
    const qn_path dug = make_assets("dug", "@:.G\n", "pay(5)");
    const qn_path rich = make_assets("rich", "@..G\n", "pay(500)");
    assert_refused(&(arena){.assets = {hosts.text, dug.text}}, game, game,
                   "The level \"cellar\" is not the host's.");
    assert_refused(&(arena){.assets = {hosts.text, rich.text}}, game, game,
                   "The script \"plot/heist.lua\" is not the host's.");

    const qn_path same = make_assets("same", "@..G\n", "pay(5)");
    arena all = {.last_tick = 200, .assets = {hosts.text, same.text}};
    arena_host(&all, game, 2);
    arena_join(&all, 1, game, QN_NO_SEAT);
    arena_run(&all, 1);
    scratch_file("same/plot/heist.lua", "saved during play");
    assert_true(arena_finish(&all));
    assert_int_equal(arena_hash(&all, 1), arena_hash(&all, 0));
    arena_free(&all);
}

enum { STRAY_TICK = 100 };

static void straying_tick(void *state, qn_sim *sim) {
    tag_game().tick(state, sim);
    ((tag_state *)state)->story += qn_sim_ticks(sim) == STRAY_TICK;
}

/* The tick at which it fails under `game`, or 0. */
static int64_t play_replay(const char *name, const qn_game *game) {
    const qn_path path = scratch_path(name);
    qn_error err;
    qn_session *session = qn_session_create(game, &(qn_session_desc){.replay = path.text}, &err);
    assert_ok(session, err);
    bool ok = true;
    while (ok && qn_session_replay_left(session) > 0) {
        ok = qn_session_tick(session, (qn_input){0}, &err);
    }
    const int64_t tick = qn_sim_ticks(qn_session_sim(session));
    qn_session_destroy(session);
    return ok ? 0 : tick;
}

TEST(a_desync_is_reported_on_both_sides_with_both_replays) {
    const qn_game sound = tag_game();
    qn_game stray = sound;
    stray.tick = straying_tick;
    const qn_path folder = scratch_path("desyncs");
    arena all = {{0.1, 0.02, 0.05F}, 600, .report_folder = folder.text};
    arena_host(&all, sound, 3);
    arena_join(&all, 1, stray, QN_NO_SEAT);
    arena_join(&all, 2, sound, QN_NO_SEAT);
    for (int32_t side = 0; side < 2; side++) { /* The host writes them first, and then the guest. */
        while (!strstr(arena_told(&all, side), "Desync")) {
            assert_true(all.seconds < 5);
            arena_run(&all, 0.01);
        }
        assert_contains(arena_told(&all, side), "Desync at tick 101.");
        assert_int_equal(play_replay("desyncs/toy-desync-host.replay", &sound), 0);
        assert_int_equal(play_replay("desyncs/toy-desync-guest.replay", &stray), 0);
        assert_int_equal(play_replay("desyncs/toy-desync-guest.replay", &sound), STRAY_TICK + 1);
        assert_int_equal(run_command("rm -r desyncs").status, 0);
    }
    assert_true(arena_finish(&all));
    assert_contains(arena_told(&all, 1), "You play on alone.");
    assert_int_equal(arena_hash(&all, 2), arena_hash(&all, 0));
    arena_free(&all);
}

/* The host remembers its hashes for about a minute. */
TEST(a_desync_found_after_long_catching_up_has_a_sound_replay_of_the_host) {
    const qn_game sound = tag_game();
    qn_game stray = sound;
    stray.tick = straying_tick;
    const qn_path folder = scratch_path("late");
    arena all = {{0.1}, .report_folder = folder.text};
    arena_host(&all, sound, 1);
    arena_run(&all, 5);
    arena_join(&all, 1, stray, QN_NO_SEAT);
    while (arena_status(&all, 1).phase == QN_MATCH_JOINING) {
        arena_run(&all, 0.01);
    }
    all.machines[1].is_asleep = true;
    arena_run(&all, 1.1 * QN_TRACK_TICKS / QN_TICKS_PER_SECOND);
    all.machines[1].is_asleep = false;
    while (!strstr(arena_told(&all, 1), "Desync at tick 101.")) {
        assert_true(all.seconds < 100);
        arena_run(&all, 0.1);
    }
    assert_int_equal(play_replay("late/toy-desync-host.replay", &sound), 0);
    arena_free(&all);
}

TEST(a_guest_that_talks_nonsense_is_sent_away_and_the_rest_play_on) {
    arena all = {{0.05}, 300};
    arena_host(&all, tag_game(), 3);
    arena_join(&all, 1, tag_game(), QN_NO_SEAT);
    arena_join(&all, 2, tag_game(), QN_NO_SEAT);
    arena_run(&all, 1);
    qn_match_receive(all.machines[0].match, 1, "\x02\xff", 2, all.seconds);
    assert_true(all.machines[1].is_dismissed);
    assert_contains(arena_told(&all, 0), "makes no sense");
    arena_remove(&all, 1);
    assert_true(arena_finish(&all));
    assert_int_equal(arena_hash(&all, 2), arena_hash(&all, 0));
    arena_free(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_game_or_other_rules_are_refused_by_name),
        cmocka_unit_test(another_generator_is_refused),
        cmocka_unit_test(another_level_or_script_is_refused_by_name),
        cmocka_unit_test(a_desync_is_reported_on_both_sides_with_both_replays),
        cmocka_unit_test(a_desync_found_after_long_catching_up_has_a_sound_replay_of_the_host),
        cmocka_unit_test(a_guest_that_talks_nonsense_is_sent_away_and_the_rest_play_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
