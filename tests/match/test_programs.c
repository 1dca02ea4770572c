/* Whole programs play together on the loopback address, through a bad network of the test's own. */
#include "support/proxy.h"
#include "support/relay.h"
#include "support/window.h"

#include <quoin/sim.h>

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SECOND = QN_TICKS_PER_SECOND, PATIENCE_SECONDS = 60 };

static uint16_t unused_port(void) {
    uint16_t port = 0;
    close(loopback_socket(&port));
    return port;
}

/* Its report goes to NAME.out and its messages to NAME.err. */
static pid_t start(const char *name, const char *game, int32_t ticks, const char *options) {
    const qn_path command = qn_path_format("cd '%s' && XDG_CONFIG_HOME=\"$PWD/config\" exec '%s' "
                                           "play %s --headless --ticks %d --report "
                                           "--threads 1 %s >%s.out 2>%s.err",
                                           scratch_path("").text, build_path("quoin").text, game,
                                           ticks, options, name, name);
    qn_file_remove(scratch_path(qn_path_format("%s.err", name).text).text, NULL);
    return child_start(command.text);
}

static command_result told(const char *name) {
    return run_command("cat %s.err", name);
}

static void wait_until_told(const char *name, const char *part) {
    const double deadline = qn_clock_seconds() + PATIENCE_SECONDS;
    while (!strstr(told(name).out, part) && qn_clock_seconds() < deadline) {
        run_command("sleep 0.05");
    }
    assert_contains(told(name).out, part);
}

static qn_path reported(const char *name, const char *field) {
    json_t *report =
        json_load_file(scratch_path(qn_path_format("%s.out", name).text).text, 0, NULL);
    const json_t *value = json_object_get(report, field);
    assert_non_null(value);
    const qn_path text = json_is_string(value) ? qn_path_format("%s", json_string_value(value))
                                               : qn_path_format("%.0f", json_number_value(value));
    json_decref(report);
    return text;
}

static int64_t count(const char *name, const char *field) {
    return strtol(reported(name, field).text, NULL, 10);
}

static void assert_ends_well(pid_t child, const char *name) {
    if (child_wait(child) != 0) {
        fail_msg("%s failed: %s", name, told(name).out);
    }
}

static const char *const FOUR[] = {"host", "ann", "bo", "cy"};

static void play_four(const char *game, proxy_desc network, int32_t seconds) {
    network.to_port = unused_port();
    proxy *between = proxy_start(&network);
    pid_t players[QN_COUNT(FOUR)];
    for (int32_t i = 0; i < QN_COUNT(FOUR); i++) {
        const qn_path way =
            i == 0 ? qn_path_format("--host 127.0.0.1:%d --players 4 --seed 3 --record host.replay",
                                    network.to_port)
                   : qn_path_format("--join 127.0.0.1:%d", proxy_port(between));
        players[i] = start(FOUR[i], game, seconds * SECOND,
                           qn_path_format("%s --code four --random-input %d", way.text, i).text);
    }
    for (int32_t i = 0; i < QN_COUNT(FOUR); i++) {
        assert_ends_well(players[i], FOUR[i]);
    }
    proxy_stop(between);
    assert_int_equal(
        run_quoin("play %s --headless --replay host.replay --report >replay.out", game).status, 0);
    for (int32_t i = 0; i < QN_COUNT(FOUR); i++) {
        assert_string_equal(reported(FOUR[i], "hash").text, reported("replay", "hash").text);
        assert_true(count(FOUR[i], "rollbacks") > 0);
        print_message(
            "%s: %s rollbacks, %s stalled ticks, %s late inputs, %d bytes a second\n", FOUR[i],
            reported(FOUR[i], "rollbacks").text, reported(FOUR[i], "stalled_ticks").text,
            reported(FOUR[i], "late_inputs").text, (int)(count(FOUR[i], "bytes_sent") / seconds));
    }
    assert_int_equal(count("replay", "tick"), seconds * SECOND);
    assert_int_equal(run_command("grep -qx 'players 15' host.replay && rm host.replay").status, 0);
}

TEST(four_come_through_a_bad_network_to_the_hash_of_the_hosts_replay) {
    play_four("platformer", (proxy_desc){0, 0, 75, 30, 0.1F, 0.05F, 0.05F, 1}, sweep_size(3, 600));
}

/* It prints the share that stalls. That depends on the machine's load, so match/play asserts it. */
TEST(four_play_in_one_city) {
    play_four("city", (proxy_desc){0, 0, 50, 0, 0.05F, .seed = 2}, sweep_size(2, 120));
}

TEST(a_wrong_code_or_another_game_is_refused_and_says_why) {
    const uint16_t port = unused_port();
    const qn_path join = qn_path_format("--join 127.0.0.1:%d --code", port);
    const pid_t host = start("host", "platformer", 30,
                             qn_path_format("--host 127.0.0.1:%d --players 2", port).text);
    wait_until_told("host", "the code is ");
    const command_result code = run_command("sed -n 's/.*the code is //p' host.err | tr -d '\\n'");
    const qn_path right = qn_path_format("%s %s", join.text, code.out);
    assert_int_equal(
        child_wait(start("ann", "platformer", 30, qn_path_format("%s guess", join.text).text)), 1);
    assert_contains(told("ann").out, "not this game's code");
    assert_int_equal(child_wait(start("bo", "city", 30, right.text)), 1);
    assert_contains(told("bo").out, "The host is playing \"platformer\", and this is \"city\".");
    assert_ends_well(start("cy", "platformer", 30, right.text), "cy");
    assert_ends_well(host, "host");
    assert_string_equal(reported("cy", "hash").text, reported("host", "hash").text);
}

/* The three losses run side by side, since each takes seconds to be noticed. */
TEST(when_a_guest_the_host_or_the_relay_is_killed_the_rest_are_told_and_play_on) {
    enum { PAIRS = 3, TICKS = 10 * SECOND };
    static const char *const NAMES[PAIRS][2] = {{"h0", "g0"}, {"h1", "g1"}, {"h2", "g2"}};
    const running_relay relay = relay_start("");
    pid_t pairs[PAIRS][2];
    for (int32_t pair = 0; pair < PAIRS; pair++) {
        const bool is_relayed = pair == 2;
        const uint16_t port = is_relayed ? relay.port : unused_port();
        for (int32_t side = 0; side < 2; side++) {
            const char *direct = side == 0 ? "--host" : "--join";
            const qn_path options = qn_path_format("%s 127.0.0.1:%d --players 2 --code pair --demo",
                                                   is_relayed ? "--relay" : direct, port);
            pairs[pair][side] = start(NAMES[pair][side], "platformer", TICKS, options.text);
        }
    }
    const pid_t victims[PAIRS] = {pairs[0][1], pairs[1][0], relay.child};
    for (int32_t pair = 0; pair < PAIRS; pair++) {
        wait_until_told(NAMES[pair][1], "layer 2");
        kill(victims[pair], SIGKILL);
        child_wait(victims[pair]);
    }
    const int32_t survivors[][2] = {{0, 0}, {1, 1}, {2, 0}, {2, 1}};
    for (int32_t i = 0; i < QN_COUNT(survivors); i++) {
        const char *name = NAMES[survivors[i][0]][survivors[i][1]];
        assert_ends_well(pairs[survivors[i][0]][survivors[i][1]], name);
        assert_int_equal(count(name, "tick"), TICKS);
        assert_int_equal(count(name, "players"), 1);
    }
    assert_contains(told("h0").out, "Player 2 has left.");
    assert_contains(told("g1").out, "The connection to the host was lost. You play on alone.");
    assert_contains(told("h2").out, "relay");
    assert_contains(told("g2").out, "relay");
}

TEST(options_that_cannot_work_online_are_refused) {
    const char *const cases[][2] = {
        {"maze --host 127.0.0.1:0", "is for one player"},
        {"platformer --join 127.0.0.1:1", "needs the host's --code"},
        {"platformer --code x", "--code needs"},
        {"platformer --host 127.0.0.1:0 --join 127.0.0.1:1 --code x", "only one of"},
    };
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        const command_result result = run_quoin("play %s --headless --ticks 5", cases[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, cases[i][1]);
    }
}

static void press(test_window *window, const char *key, int32_t times) {
    for (int32_t i = 0; i < times; i++) {
        window_key(window, key);
    }
}

static void fill_in_next(test_window *window, const char *text) {
    window_key(window, "Down");
    window_key(window, "Return");
    window_type(window, text);
    window_key(window, "Return");
}

TEST(a_player_joins_from_the_menu_plays_and_goes_back_to_their_own_game) {
    const qn_path address = qn_path_format("127.0.0.1:%d", unused_port());
    const pid_t host = start("host", "platformer", 10 * PATIENCE_SECONDS * SECOND,
                             qn_path_format("--host %s --code DOOR --seed 1", address.text).text);
    test_window *window = window_open((window_desc){"play platformer"});
    window_key(window, "Escape");
    press(window, "Down", 5);
    window_key(window, "Return");
    window_wait_text(window, "screen", "join");
    fill_in_next(window, address.text);
    fill_in_next(window, "door");
    window_key(window, "Down");
    window_key(window, "Return");
    window_wait_number(window, "players", 2, 2);
    window_wait_text(window, "screen", "game");
    assert_int_equal(window_number(window, "player"), 2);
    window_key(window, "Tab");
    assert_string_equal(window_text(window, "editor"), "closed");

    window_key(window, "Escape");
    window_wait_ticks(window, 10); /* The menu does not stop it. */
    press(window, "Down", 3);
    window_key(window, "Return");
    window_wait_text(window, "screen", "join");
    press(window, "Up", 2);
    window_key(window, "Return");
    window_wait_text(window, "scene", "title");
    wait_until_told("host", "Player 2 has left.");
    assert_int_equal(window_close(window).status, 0);
    kill(host, SIGKILL);
    child_wait(host);
}

TEST(a_host_in_a_window_edits_and_its_guest_plays_the_edit) {
    const uint16_t port = unused_port();
    const qn_path arguments = qn_path_format(
        "edit platformer --seed 1 --host 127.0.0.1:%d --code build --players 2", port);
    test_window *window = window_open((window_desc){arguments.text, .width = 1000, .height = 600});
    window_wait_text(window, "online", "waiting");
    window_click(window, 450, 280, MOUSE_LEFT);
    const pid_t guest =
        start("ann", "platformer", SECOND,
              qn_path_format("--join 127.0.0.1:%d --code build --record ann.replay", port).text);
    assert_ends_well(guest, "ann");
    assert_int_equal(run_command("grep -qx edit ann.replay").status, 0);
    window_kill(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_come_through_a_bad_network_to_the_hash_of_the_hosts_replay),
        cmocka_unit_test(four_play_in_one_city),
        cmocka_unit_test(a_wrong_code_or_another_game_is_refused_and_says_why),
        cmocka_unit_test(
            when_a_guest_the_host_or_the_relay_is_killed_the_rest_are_told_and_play_on),
        cmocka_unit_test(options_that_cannot_work_online_are_refused),
        cmocka_unit_test(a_player_joins_from_the_menu_plays_and_goes_back_to_their_own_game),
        cmocka_unit_test(a_host_in_a_window_edits_and_its_guest_plays_the_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
