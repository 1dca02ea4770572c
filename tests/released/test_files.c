/* What Quoin 0.1.0 wrote opens whole. The files in this folder came from it, and never change. */
#include "app/profile.h"
#include "games.h"
#include "support/window.h"
#include "world/field_values.h"

#include <quoin/level.h>

#include <stdlib.h>
#include <string.h>

static qn_path released(const char *name) {
    return source_path(qn_path_format("tests/released/%s", name).text);
}

static json_t *load_json(const char *name) {
    json_t *json = json_load_file(released(name).text, 0, NULL);
    assert_non_null(json);
    return json;
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void check_field(const qn_field *field, const json_t *written, double loaded) {
    double expected = json_is_true(written) ? 1 : json_number_value(written);
    if (json_is_string(written) && field->type != QN_FIELD_TEXT) {
        assert_true(qn_field_parse(field, json_string_value(written), &expected, NULL));
    }
    if (field->type != QN_FIELD_TEXT && (float)loaded != (float)expected) {
        fail_msg("%s is %g, and was written as %g", field->name, loaded, expected);
    }
}

static void check_settings(const qn_level *level, json_t *written) {
    const char *name;
    json_t *value;
    json_object_foreach(written, name, value) {
        const qn_tables *tables = level->tables;
        const int32_t index = qn_field_find(tables->settings, tables->setting_count, name);
        assert_true(index >= 0);
        check_field(&tables->settings[index], value, level->settings.numbers[index]);
    }
}

static void check_entities(const qn_level *level, const json_t *written) {
    assert_int_equal(level->placements.count, json_array_size(written));
    for (int32_t i = 0; i < level->placements.count; i++) {
        const qn_placement *placed = &level->placements.items[i];
        const json_t *entity = json_array_get(written, (size_t)i);
        assert_int_equal(placed->kind, qn_entity_kind_find(level->tables, text_at(entity, "kind")));
        const float at[] = {placed->at.x, placed->at.y, placed->at.z};
        for (size_t axis = 0; axis < QN_COUNT(at); axis++) {
            const json_t *coordinate = json_array_get(json_object_get(entity, "at"), axis);
            assert_true(at[axis] == (float)json_number_value(coordinate));
        }
        const qn_entity_kind *kind = &level->tables->entities[placed->kind];
        const char *name;
        json_t *value;
        json_object_foreach(json_object_get(entity, "fields"), name, value) {
            const int32_t index = qn_field_find(kind->fields, kind->field_count, name);
            assert_true(index >= 0);
            check_field(&kind->fields[index], value, placed->fields[index]);
        }
    }
}

/* The rows of one layer of "cells" or "values". A 2D level lists its only layer's directly. */
static const json_t *rows_of(const json_t *file, const char *key, int32_t z) {
    const json_t *all = json_object_get(file, key);
    return json_is_array(json_array_get(all, 0)) ? json_array_get(all, (size_t)z) : all;
}

static void check_row(const qn_level *level, const json_t *file, int32_t y, int32_t z) {
    const char *symbols = json_string_value(json_array_get(rows_of(file, "cells", z), (size_t)y));
    const char *values = json_string_value(json_array_get(rows_of(file, "values", z), (size_t)y));
    assert_int_equal(strlen(symbols), level->grid.size.x);
    for (int32_t x = 0; symbols[x]; x++) {
        const qn_tile tile = qn_grid_get(&level->grid, qn_cell_at(x, y, z));
        const char *kind = text_at(json_object_get(file, "legend"), (char[]){symbols[x], '\0'});
        assert_int_equal(qn_tile_kind(tile), qn_cell_kind_find(level->tables, kind));
        if (values && values[0]) {
            char *rest = NULL;
            assert_int_equal(qn_tile_value(tile), strtol(values, &rest, 10));
            values = rest;
        }
    }
}

static void check_level(const char *name) {
    json_t *file = load_json(name);
    qn_level level = {0};
    qn_error err;
    const qn_tables *tables = &find_game(text_at(file, "game"))->tables;
    assert_ok(qn_level_load(&level, tables, released(name).text, &err), err);
    assert_int_equal(level.seed, json_integer_value(json_object_get(file, "seed")));
    check_settings(&level, json_object_get(file, "settings"));
    check_entities(&level, json_object_get(file, "entities"));
    const json_t *cells = json_object_get(file, "cells");
    const bool is_flat = rows_of(file, "cells", 0) == cells;
    assert_int_equal(level.grid.size.z, is_flat ? 1 : json_array_size(cells));
    assert_int_equal(level.grid.size.y, json_array_size(rows_of(file, "cells", 0)));
    for (int32_t row = 0; row < level.grid.size.y * level.grid.size.z; row++) {
        check_row(&level, file, row % level.grid.size.y, row / level.grid.size.y);
    }
    const command_result played =
        run_quoin("play %s --level '%s' --headless --ticks 2", tables->game, released(name).text);
    assert_string_equal(played.err, "");
    assert_int_equal(played.status, 0);
    qn_level_free(&level);
    json_decref(file);
}

TEST(levels_a_machine_and_an_autosave_open_whole) {
    static const char *const names[] = {"levels/platformer.json",
                                        "levels/maze.json",
                                        "levels/city.json",
                                        "levels/tower.json",
                                        "levels/gears.json",
                                        "levels/machine.json",
                                        "config/quoin/autosave/platformer.ca52dbb3.json"};
    for (int32_t i = 0; i < QN_COUNT(names); i++) {
        check_level(names[i]);
    }
}

/* NAME.end.json is what --report printed as NAME.replay was recorded. Only its hash may differ. */
static void check_replay(const char *name) {
    json_t *then = load_json(qn_path_format("replays/%s.end.json", name).text);
    const qn_game *game = find_game(text_at(then, "game"));
    const qn_path path = released(qn_path_format("replays/%s.replay", name).text);
    const command_result rules = run_command("sed -n 's/^rules //p' '%s'", path.text);
    const command_result played =
        run_quoin("play %s --replay '%s' --headless --report", game->tables.game, path.text);
    if (strtol(rules.out, NULL, 10) != game->rules_version) {
        assert_int_equal(played.status, 1);
        assert_contains(played.err, "of the rules");
        json_decref(then);
        return;
    }
    json_t *now = json_loads(played.out, 0, NULL);
    const char *key;
    json_t *value;
    json_object_foreach(then, key, value) {
        if (strcmp(key, "hash") != 0 && !json_equal(value, json_object_get(now, key))) {
            fail_msg("%s ends with another \"%s\": %s%s", path.text, key, played.out, played.err);
        }
    }
    json_decref(now);
    json_decref(then);
}

TEST(a_replay_plays_to_the_same_end_or_says_that_the_rules_have_changed) {
    static const char *const names[] = {"platformer", "edited", "maze", "city", "tower", "gears"};
    for (int32_t i = 0; i < QN_COUNT(names); i++) {
        check_replay(names[i]);
    }
}

static int copy_config(void **fixture) {
    (void)fixture;
    setenv("XDG_CONFIG_HOME", scratch_path("config").text, 1);
    return run_command("rm -rf config && cp -r '%s' config", released("config").text).status;
}

TEST(settings_and_bindings_are_read) {
    qn_profile profile;
    qn_error err;
    assert_ok(qn_profile_init(&profile, &platformer_game, &err), err);
    assert_ok(qn_profile_load(&profile, &err), err);
    assert_int_equal(profile.preferences[QN_PREFER_VOLUME], 90);
    assert_int_equal(profile.preferences[QN_PREFER_MUSIC], 95);
    assert_string_equal(platformer_game.actions[0].name, "left");
    qn_buffer left = {0};
    qn_binding_print(&profile.bindings[0].actions[0], &left);
    assert_string_equal(left.bytes, "I, Pad Left, Stick Left");
    qn_buffer_free(&left);
    qn_profile_free(&profile);
}

TEST(the_best_score_is_kept_and_the_autosave_is_offered) {
    test_window *window = window_open((window_desc){"play platformer --seed 1 --frozen"});
    assert_int_equal(window_number(window, "best_score"), 500);
    window_wait_text(window, "editor", "recover");
    window_kill(window);
}

/* The mission that was finished is a mod's, called "errand". */
TEST(the_citys_cash_and_finished_missions_are_kept) {
    run_command("mkdir -p mod && echo 'mission { title = \"Errand\" }' >mod/errand.lua");
    const command_result played =
        run_command("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy '%s' play city --seed 3 --ticks 1 "
                    "--set mods=mod --renderer cpu --size 160x90 --report",
                    build_path("quoin").text);
    assert_contains(played.out, "\"cash\": 300,");
    assert_contains(played.out, "\"missions_done\": 1,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_a_machine_and_an_autosave_open_whole),
        cmocka_unit_test(a_replay_plays_to_the_same_end_or_says_that_the_rules_have_changed),
        cmocka_unit_test_setup(settings_and_bindings_are_read, copy_config),
        cmocka_unit_test_setup(the_best_score_is_kept_and_the_autosave_is_offered, copy_config),
        cmocka_unit_test_setup(the_citys_cash_and_finished_missions_are_kept, copy_config),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
