/* Saved games through changes to a game, and through damage. games/saves covers the bundled games.
 */
#include "sim/inspect.h"
#include "sim/lodge.h"
#include "sim/save/save.h"
#include "sim/session.h"
#include "sim/toy.h"
#include "support/support.h"

#include <quoin/save.h>

#include <string.h>

static qn_path save(const qn_session *session) {
    const qn_path path = scratch_path("game.save");
    qn_saved_game *saved = qn_saved_game_take(qn_session_sim(session));
    qn_error err;
    assert_ok(qn_saved_game_write(saved, NULL, path.text, &err), err);
    qn_saved_game_destroy(saved);
    return path;
}

static void load(qn_session *session) {
    qn_error err;
    assert_ok(qn_session_load(session, scratch_path("game.save").text, &err), err);
}

/* The hall's coin is taken, and the hero is in the cellar. */
static qn_session *play_and_save(void) {
    lodge_write_rooms();
    qn_session *session = lodge_start(&lodge_game);
    lodge_walk(session, 1);
    lodge_walk(session, -2);
    save(session);
    return session;
}

TEST(a_load_replays_without_its_file_and_is_rewound) {
    qn_session *session = play_and_save();
    const qn_sim *sim = qn_session_sim(session);
    const uint64_t saved = qn_sim_hash(sim);
    lodge_walk(session, -3);
    const uint64_t later = qn_sim_hash(sim);
    lodge_walk(session, 0);
    load(session);
    assert_int_equal(qn_sim_hash(sim), saved);
    assert_true(qn_file_remove(scratch_path("game.save").text, NULL));
    lodge_walk(session, 0);
    lodge_assert_replays(session);
    qn_session_rewind(session, 2 * QN_FADE_TICKS);
    assert_int_equal(qn_sim_hash(sim), saved);
    qn_session_rewind(session, 2 * QN_FADE_TICKS);
    assert_int_equal(qn_sim_hash(sim), later);
    qn_session_destroy(session);
}

TEST(a_load_keeps_better_records_and_unsaved_edits) {
    qn_session *session = play_and_save();
    const qn_sim *sim = qn_session_sim(session);
    lodge_walk(session, 1);
    qn_grid_set(&qn_session_draft(session)->grid, qn_cell_at(1, 0, 0), LODGE_DUST);
    qn_session_apply(session);
    load(session);
    assert_int_equal(((const lodge_state *)qn_sim_state(sim))->coins, 1);
    assert_int_equal(qn_sim_progress(sim, 0), 2);
    assert_int_equal(qn_grid_kind(qn_sim_grid(sim), qn_cell_at(1, 0, 0)), LODGE_DUST);
    assert_true(qn_session_unsaved(session));
    lodge_assert_replays(session);
    qn_session_destroy(session);
}

static bool has_dust(const qn_session *session, int32_t x) {
    return qn_grid_kind(qn_sim_grid(qn_session_sim(session)), qn_cell_at(x, 0, 0)) == LODGE_DUST;
}

static void draw_dust(qn_session *session, int32_t x) {
    qn_grid_set(&qn_session_draft(session)->grid, qn_cell_at(x, 0, 0), LODGE_DUST);
    qn_session_apply(session);
}

/* Saving the room as it was loaded would else write the old one over the new. */
TEST(edits_in_a_saved_game_give_way_once_the_file_of_their_room_has_changed) {
    lodge_write_rooms();
    qn_session *maker = lodge_start(&lodge_game);
    draw_dust(maker, 6);
    for (int32_t has_left = 0; has_left <= 1; has_left++) {
        lodge_write_rooms();
        lodge_walk(maker, -has_left);
        save(maker);
        for (int32_t is_redrawn = 0; is_redrawn <= 1; is_redrawn++) {
            qn_session *later = lodge_start(&lodge_game);
            load(later);
            assert_int_equal(qn_session_room_unsaved(later, LODGE_HALL - 1), !is_redrawn);
            assert_true(!has_left || qn_session_go_to(later, "hall", NULL));
            assert_true(has_dust(later, 6));
            assert_int_equal(has_dust(later, 7), is_redrawn);
            draw_dust(later, 7);
            assert_true(qn_session_save_level(later, scratch_path("hall.json").text, NULL));
            qn_session_destroy(later);
        }
    }
    qn_session_destroy(maker);
}

static void do_nothing(void *state, qn_sim *sim) {
    (void)state;
    (void)sim;
}

TEST(fields_are_added_removed_renamed_retyped_and_moved) {
    typedef struct {
        float steps;
        int16_t gold, arrows;
    } totals;
    typedef struct {
        qn_string last_door;
        totals totals;
    } state;
    static const qn_field TOTALS[] = {QN_FIELD(totals, steps, .was = "steps"),
                                      QN_FIELD(totals, gold, .was = "coins"),
                                      QN_FIELD(totals, arrows, .initial = 20)};
    static const qn_struct TOTALS_STRUCT = QN_STRUCT(totals, TOTALS);
    static const qn_field STATE[] = {QN_FIELD(state, last_door),
                                     QN_FIELD(state, totals, .of = &TOTALS_STRUCT)};
    qn_session_destroy(play_and_save());
    qn_game later = lodge_game;
    later.rules_version++;
    later.state_size = sizeof(state);
    later.state_fields = STATE;
    later.state_field_count = QN_COUNT(STATE);
    later.spawn = NULL;
    later.tick = do_nothing;
    qn_session *session = lodge_start(&later);
    load(session);
    const state *run = qn_sim_state(qn_session_sim(session));
    assert_true(run->totals.steps == 3);
    assert_int_equal(run->totals.gold, 1);
    assert_int_equal(run->totals.arrows, 20);
    assert_string_equal(qn_string_text(run->last_door), "cellar/ladder");
    qn_session_destroy(session);
}

TEST(kinds_and_rooms_are_known_by_name_and_rooms_may_be_redrawn) {
    qn_session_destroy(play_and_save());
    scratch_file("cellar.json",
                 "{\"format\": \"quoin-level\", \"version\": 2, \"game\": \"lodge\","
                 "\"cells\": [\":.......\"], \"entities\": [{\"kind\": \"bat\", \"at\": [2, 0]}]}");
    const qn_entity_kind *old = lodge_game.tables.entities;
    const qn_entity_kind kinds[] = {old[LODGE_DOOR], old[LODGE_BAT], old[LODGE_COIN],
                                    old[LODGE_HERO]};
    const char *const rooms[] = {"cellar.json", "hall.json", "yard.json"};
    qn_game later = lodge_game;
    later.tables.entities = kinds;
    later.designed_levels = rooms;
    later.spawn = NULL;
    later.tick = do_nothing;
    qn_session *session = lodge_start(&later);
    const qn_sim *sim = qn_session_sim(session);
    load(session);
    assert_int_equal(qn_sim_level(sim)->number, 1);
    assert_int_equal(qn_grid_kind(qn_sim_grid(sim), qn_cell_at(0, 0, 0)), LODGE_DUST);
    assert_int_equal(qn_entity_count(qn_sim_entities(sim)), 2);
    assert_non_null(
        qn_entity_find(qn_sim_entities(sim), qn_entity_kind_find(&later.tables, "bat")));
    const qn_entity *hero =
        qn_entity_find(qn_sim_entities(sim), qn_entity_kind_find(&later.tables, "hero"));
    assert_int_equal(qn_cell_of(hero->position).x, 5);

    assert_true(qn_session_go_to(session, "hall", NULL));
    assert_null(qn_entity_find(qn_sim_entities(sim), qn_entity_kind_find(&later.tables, "coin")));
    qn_session_destroy(session);
}

TEST(undescribed_state_is_good_only_for_the_same_rules) {
    const qn_session_desc desc = {.sim = {.seed = 2, .fixed_seed = true, .skip_title = true}};
    qn_session *first = qn_session_create(&toy_game, &desc, NULL);
    for (int32_t tick = 0; tick < 30; tick++) {
        qn_session_tick(first, qn_session_demo_input(first), NULL);
    }
    const qn_path path = save(first);
    qn_error err;
    qn_session *second = qn_session_create(&toy_game, &(qn_session_desc){.load = path.text}, &err);
    assert_ok(second, err);
    assert_int_equal(qn_sim_hash(qn_session_sim(second)), qn_sim_hash(qn_session_sim(first)));
    qn_game later = toy_game;
    later.rules_version++;
    assert_null(qn_session_create(&later, &(qn_session_desc){.load = path.text}, &err));
    assert_contains(err.message, "game.save");
    assert_contains(err.message, "another build");
    qn_session_destroy(first);
    qn_session_destroy(second);
}

TEST(a_damaged_file_is_refused_and_changes_nothing) {
    qn_session *session = play_and_save();
    const uint64_t before = qn_sim_hash(qn_session_sim(session));
    qn_buffer whole;
    qn_error err;
    assert_ok(qn_file_read(scratch_path("game.save").text, &whole, &err), err);
    const qn_path path = scratch_path("damaged.save");
    qn_rng rng = qn_rng_seed(1);
    for (int32_t round = 0; round < 40; round++) {
        const int32_t at = round < 20 ? round : qn_rng_below(&rng, (int32_t)whole.size);
        whole.bytes[at] ^= 1;
        assert_true(
            qn_file_write(path.text, whole.bytes, round % 2 ? whole.size : (size_t)at, NULL));
        whole.bytes[at] ^= 1;
        assert_false(qn_session_load(session, path.text, &err));
        assert_contains(err.message, "damaged.save");
    }
    assert_int_equal(qn_sim_hash(qn_session_sim(session)), before);
    qn_buffer_free(&whole);
    qn_session_destroy(session);
}

TEST(a_value_out_of_range_is_named_when_read_and_when_written) {
    qn_session *session = play_and_save();
    const qn_sim *sim = qn_session_sim(session);
    qn_buffer body = {0};
    qn_error err;
    assert_ok(qn_save_body_write(&body, sim, &err), err);
    char *state = body.bytes + strlen(body.bytes) + 1;
    while (memcmp(state, qn_sim_state(sim), sizeof(lodge_state)) != 0) {
        state++;
    }
    state[offsetof(lodge_state, lives)] = 99;
    assert_null(qn_save_body_read(sim, &body, "edited.save", &err));
    assert_contains(err.message, "edited.save: in state, lives must be a whole number from 0 to 9");

    ((lodge_state *)qn_sim_state_mut((qn_sim *)sim))->coins = -1;
    assert_false(qn_save_body_write(&body, sim, &err));
    assert_contains(err.message, "coins");
    qn_buffer_free(&body);
    qn_session_destroy(session);
}

TEST(bytes_that_a_table_misses_are_named_at_the_start) {
    qn_game careless = lodge_game;
    careless.state_field_count--;
    qn_error err;
    assert_null(qn_sim_create(&careless, &(qn_sim_desc){0}, &err));
    assert_contains(err.message, "misses bytes 20 to 23, after hero");
}

static int32_t levels_made;

static bool count_and_generate(qn_level *level, qn_rng *rng, qn_error *err) {
    levels_made++;
    return toy_game.generate(level, rng, err);
}

TEST(a_run_that_starts_from_a_saved_game_makes_no_level_and_replays) {
    qn_game game = toy_game;
    game.generate = count_and_generate;
    const qn_path path = scratch_path("begun.save");
    const qn_path replay = scratch_path("begun.replay");
    qn_session *session =
        qn_session_create(&game, &(qn_session_desc){{.seed = 4, .skip_title = true}}, NULL);
    qn_saved_game *saved = qn_saved_game_take(qn_session_sim(session));
    assert_true(levels_made > 0 && qn_saved_game_write(saved, NULL, path.text, NULL));
    qn_saved_game_destroy(saved);
    qn_session_destroy(session);

    levels_made = 0;
    session = qn_session_create(&game, &(qn_session_desc){.record = true, .load = path.text}, NULL);
    for (int32_t x = 1; x <= 2; x++) { /* Two edits at one tick, which stay two. */
        qn_grid_set(&qn_session_draft(session)->grid, qn_cell_at(x, 1, 0), TOY_FLOOR);
        qn_session_apply(session);
        assert_int_equal(qn_session_settle(session), 2 * x);
    }
    qn_session_tick(session, (qn_input){0}, NULL);
    assert_true(qn_session_save_replay(session, replay.text, NULL));
    assert_string_equal(run_command("grep -c settle begun.replay").out, "2\n");
    qn_error err;
    qn_session *again = qn_session_create(&game, &(qn_session_desc){.replay = replay.text}, &err);
    assert_ok(again && qn_session_tick(again, (qn_input){0}, &err), err);
    assert_int_equal(qn_sim_hash(qn_session_sim(again)), qn_sim_hash(qn_session_sim(session)));
    assert_int_equal(levels_made, 0);
    qn_session_destroy(again);
    qn_session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_replays_without_its_file_and_is_rewound),
        cmocka_unit_test(a_load_keeps_better_records_and_unsaved_edits),
        cmocka_unit_test(edits_in_a_saved_game_give_way_once_the_file_of_their_room_has_changed),
        cmocka_unit_test(fields_are_added_removed_renamed_retyped_and_moved),
        cmocka_unit_test(kinds_and_rooms_are_known_by_name_and_rooms_may_be_redrawn),
        cmocka_unit_test(undescribed_state_is_good_only_for_the_same_rules),
        cmocka_unit_test(a_damaged_file_is_refused_and_changes_nothing),
        cmocka_unit_test(a_value_out_of_range_is_named_when_read_and_when_written),
        cmocka_unit_test(bytes_that_a_table_misses_are_named_at_the_start),
        cmocka_unit_test(a_run_that_starts_from_a_saved_game_makes_no_level_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
