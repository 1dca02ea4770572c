/* The check finds what only several players can cause. This program is the game too, when it is
 * given arguments. */
#include "core/json.h"
#include "sim/party.h"
#include "support/support.h"

#include <quoin/app.h>

#include <stdlib.h>
#include <string.h>

/* The third jumps, after the second has walked off and the first has left. */
static void tick_with_bug(void *state, qn_sim *sim) {
    const party_state *party = state;
    const int32_t jumps = party->jumps[2];
    party_game.tick(state, sim);
    if (party->jumps[2] > jumps && party->x[1] > 20 && !qn_sim_has_player(sim, 0)) {
        abort();
    }
}

static command_result run_party(const char *bug, const char *arguments) {
    return run_command("'%s' %s %s", build_path("tests/test_check_players").text, bug, arguments);
}

TEST(a_crash_that_needs_three_players_is_found_cut_down_and_replayed) {
    const command_result result = run_party("crash", "check --threads 1 --ticks 2000000");
    assert_int_equal(result.status, 1);
    json_t *report = json_loads(result.out, 0, NULL);
    const json_t *fault = json_array_get(json_object_get(report, "faults"), 0);
    assert_string_equal(qn_json_text(fault, "kind"), "crash");
    assert_in_range(json_integer_value(json_object_get(fault, "inputs")), 2, 10);
    const qn_path replay = qn_path_format("--replay %s", qn_json_text(fault, "replay"));
    json_decref(report);

    const qn_path play = qn_path_format("--headless %s", replay.text);
    assert_int_not_equal(run_party("crash", play.text).status, 0);
    assert_int_equal(run_party("clean", play.text).status, 0);
    const qn_path check = qn_path_format("check %s", replay.text);
    assert_contains(run_party("crash", check.text).out, "\"crash\"");
    assert_int_equal(run_party("clean", check.text).status, 0);
}

TEST(the_command_line_seats_players_who_each_mash_in_their_own_way) {
    const command_result three =
        run_party("clean", "--players 3 --random-input 1 --headless --ticks 300 --report "
                           "--record three.replay");
    assert_contains(three.out, "\"players\": 3");
    assert_string_equal(run_party("clean", "--replay three.replay --headless --report").out,
                        three.out);
    const qn_path path = scratch_path("three.replay");
    qn_session *session =
        qn_session_create(&party_game, &(qn_session_desc){.replay = path.text}, NULL);
    while (qn_session_replay_left(session) > 0) {
        assert_true(qn_session_tick(session, (qn_input){0}, NULL));
    }
    const int32_t *x = party_of(qn_session_sim(session))->x;
    assert_true(x[0] != x[1] && x[1] != x[2] && x[0] != x[2] && x[3] == 0);
    qn_session_destroy(session);

    assert_int_equal(run_party("clean", "--players 5").status, 2);
    assert_contains(run_quoin("play maze --players 2").err, "is for 1 player");
}

int main(int argc, char **argv) {
    if (argc > 1) {
        qn_game game = party_game;
        game.tick = strcmp(argv[1], "crash") == 0 ? tick_with_bug : game.tick;
        return qn_run(argc - 1, argv + 1, &game);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_that_needs_three_players_is_found_cut_down_and_replayed),
        cmocka_unit_test(the_command_line_seats_players_who_each_mash_in_their_own_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
