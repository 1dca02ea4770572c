/* The player's saved files, as they are found after hand edits, damage and newer versions. */
#include "app/probe.h"
#include "app/profile.h"
#include "support/support.h"

#include <stdlib.h>

#define SETTINGS "config/quoin/probe/settings.json"

static int empty_config(void **fixture) {
    (void)fixture;
    setenv("XDG_CONFIG_HOME", scratch_path("config").text, 1);
    return run_command("rm -rf config; mkdir -p config/quoin/probe").status;
}

static bool load(qn_profile *profile, const char *settings, qn_error *err) {
    scratch_file(SETTINGS, settings);
    assert_true(qn_profile_init(profile, &probe_game, NULL));
    return qn_profile_load(profile, err);
}

static void save_and_free(qn_profile *profile) {
    assert_true(qn_profile_save_settings(profile, NULL));
    qn_profile_free(profile);
}

TEST(a_file_from_a_windows_editor_is_read_and_its_unknown_keys_are_kept) {
    qn_profile profile;
    qn_error err;
    assert_ok(
        load(&profile,
             "\xef\xbb\xbf{\"version\": 1, \"mine\": 7,\r\n\"player\": {\"volume\": 40},\r\n"
             "\"game\": {\"trail\": \"long_tail\"}, \"bindings\": {\"jump\": \"left shift\"}}",
             &err),
        err);
    assert_int_equal(profile.preferences[QN_PREFER_VOLUME], 40);
    assert_true(
        qn_binding_has(&profile.bindings[0].actions[PROBE_JUMP], qn_control_named("Left Shift")));
    save_and_free(&profile);
    const command_result saved = run_command("cat " SETTINGS);
    assert_contains(saved.out, "\"mine\": 7");
    assert_contains(saved.out, "\"trail\": \"long_tail\"");
}

TEST(one_bad_value_is_named_and_the_rest_are_read) {
    qn_profile profile;
    qn_error err;
    assert_false(
        load(&profile, "{\"version\": 1, \"player\": {\"volume\": 900, \"music\": 10}}", &err));
    assert_contains(err.message, "settings.json");
    assert_contains(err.message, "volume");
    assert_int_equal(profile.preferences[QN_PREFER_VOLUME], 100);
    assert_int_equal(profile.preferences[QN_PREFER_MUSIC], 10);
    qn_profile_free(&profile);
}

TEST(a_damaged_file_is_set_aside) {
    qn_profile profile;
    qn_error err;
    assert_false(load(&profile, "{\"version\": 1,\n oops", &err));
    assert_contains(err.message, "settings.json:2:");
    qn_profile_free(&profile);
    assert_false(load(&profile, "worse", &err));
    profile.preferences[QN_PREFER_VOLUME] = 5;
    save_and_free(&profile);
    assert_contains(run_command("cat " SETTINGS ".damaged").out, "oops");
    assert_contains(run_command("cat " SETTINGS "-2.damaged").out, "worse");
    assert_contains(run_command("cat " SETTINGS).out, "\"volume\": 5");
}

TEST(a_bad_value_stays_until_it_is_changed_and_is_then_kept_in_a_copy) {
    qn_profile profile;
    qn_error err;
    assert_false(load(&profile, "{\"version\": 1, \"bindings\": {\"jump\": \"Escape\"}}", &err));
    assert_contains(err.message, "jump: Escape cannot be bound, since it opens the pause menu");
    profile.preferences[QN_PREFER_VOLUME] = 5;
    assert_true(qn_profile_save_settings(&profile, NULL));
    assert_contains(run_command("cat " SETTINGS).out, "\"Escape\"");
    qn_bindings_rebind(profile.bindings, PROBE_JUMP, QN_CONTROL_HOME);
    save_and_free(&profile);
    assert_contains(run_command("cat " SETTINGS).out, "\"Home, Pad A\"");
    assert_contains(run_command("cat " SETTINGS ".damaged").out, "\"Escape\"");
}

TEST(two_programs_each_write_only_what_they_changed) {
    enum { HEAD_BOB = 1 };
    qn_profile first;
    qn_profile second;
    assert_true(load(&first, "{\"version\": 1}", NULL) && load(&second, "{\"version\": 1}", NULL));
    first.preferences[QN_PREFER_VOLUME] = 40;
    qn_bindings_rebind(first.bindings, PROBE_JUMP, QN_CONTROL_HOME);
    second.preferences[QN_PREFER_MUSIC] = 10;
    qn_profile_override(&second, HEAD_BOB, 0);
    save_and_free(&first);
    save_and_free(&second);
    assert_string_equal(run_command("tr -d ' \\n' <" SETTINGS).out,
                        "{\"version\":1,\"player\":{\"volume\":40,\"music\":10},"
                        "\"bindings\":{\"jump\":\"Home,PadA\"}}");
}

TEST(a_version_may_have_a_point_and_a_missing_one_is_named) {
    qn_profile profile;
    qn_error err;
    assert_ok(load(&profile, "{\"version\": 1.0}", &err), err);
    save_and_free(&profile);
    assert_false(load(&profile, "{\"player\": {}}", &err));
    assert_contains(err.message, "settings.json: it needs \"version\": 1");
    save_and_free(&profile);
}

TEST(a_newer_file_is_left_alone) {
    qn_profile profile;
    qn_error err;
    assert_false(load(&profile, "{\"version\": 2}", &err));
    assert_contains(err.message, "newer");
    save_and_free(&profile);
    assert_string_equal(run_command("cat " SETTINGS).out, "{\"version\": 2}");
}

TEST(the_master_volume_is_one_for_all_games_and_each_has_its_own_share) {
    qn_profile profile;
    assert_true(load(&profile, "{\"version\": 1}", NULL));
    profile.master_volume = 30;
    profile.preferences[QN_PREFER_VOLUME] = 60;
    save_and_free(&profile);
    static const qn_game other = {.tables.game = "other"};
    assert_true(qn_profile_init(&profile, &other, NULL));
    assert_true(qn_profile_load(&profile, NULL));
    assert_int_equal(profile.master_volume, 30);
    assert_int_equal(profile.preferences[QN_PREFER_VOLUME], 100);
    qn_profile_free(&profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_file_from_a_windows_editor_is_read_and_its_unknown_keys_are_kept,
                               empty_config),
        cmocka_unit_test_setup(the_master_volume_is_one_for_all_games_and_each_has_its_own_share,
                               empty_config),
        cmocka_unit_test_setup(one_bad_value_is_named_and_the_rest_are_read, empty_config),
        cmocka_unit_test_setup(a_damaged_file_is_set_aside, empty_config),
        cmocka_unit_test_setup(a_version_may_have_a_point_and_a_missing_one_is_named, empty_config),
        cmocka_unit_test_setup(a_bad_value_stays_until_it_is_changed_and_is_then_kept_in_a_copy,
                               empty_config),
        cmocka_unit_test_setup(two_programs_each_write_only_what_they_changed, empty_config),
        cmocka_unit_test_setup(a_newer_file_is_left_alone, empty_config),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
