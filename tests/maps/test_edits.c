/* What the editor changes in a room is laid over its map, which goes on changing too. */
#include "editor/manor.h"
#include "editor/selection.h"
#include "import/map_level/room_edits.h"

#include <quoin/import.h>
#include <quoin/save.h>

static qn_level open_hall(void) {
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_open(&level, &manor_game()->tables, scratch_path("hall.tmx").text, &err),
              err);
    return level;
}

static qn_placement *placed_as(const qn_level *level, uint32_t id) {
    const int32_t index = qn_level_find(level, id);
    assert_true(index >= 0);
    return &level->placements.items[index];
}

static void save(const qn_level *as_read, const qn_level *room) {
    qn_error err;
    assert_ok(qn_room_save_edits(as_read, room, &err), err);
}

static void edit_at_random(qn_level *level, qn_rng *rng) {
    const qn_cell cell = qn_cell_at(qn_rng_below(rng, 23), 0, 0);
    const int32_t layer = qn_rng_below(rng, 3);
    const qn_tile tile = (qn_tile)manor_tile(qn_rng_below(rng, 9), 0);
    qn_grid_set(qn_level_layer_mut(level, layer), cell,
                qn_tile_with_turn(tile, qn_rng_below(rng, 8)));
    qn_placement model = qn_placement_default(level->tables, MANOR_CHEST);
    qn_placement_set(level->tables, &model, "loot[1].weight", "0.1", NULL);
    qn_placement_set(level->tables, &model, "marks", "locked|heavy", NULL);
    qn_level_put(level, &model);
    qn_placement *any = &level->placements.items[qn_rng_below(rng, level->placements.count)];
    any->at = qn_cell_corner(cell);
    any->name = qn_string_of(qn_rng_one_in(rng, 2) ? "a \"name\"\n" : "");
    any->turn = qn_rng_below(rng, QN_TURN_COUNT);
    any->size.x = (float)qn_rng_below(rng, 3);
    qn_level_remove(level, level->placements.items[qn_rng_below(rng, level->placements.count)].id);
    level->remembers = qn_rng_one_in(rng, 2);
}

TEST(a_room_opens_as_it_was_saved_and_its_map_is_untouched) {
    manor_build();
    run_command("cp hall.tmx before.tmx");
    qn_rng rng = qn_rng_seed(3);
    for (int32_t round = 0; round < 30; round++) {
        qn_level as_read = open_hall();
        qn_level room = open_hall();
        edit_at_random(&room, &rng);
        save(&as_read, &room);
        qn_level again = open_hall();
        assert_int_equal(qn_level_hash(&again), qn_level_hash(&room));
        qn_level_free(&again);
        qn_level_free(&room);
        qn_level_free(&as_read);
    }
    assert_int_equal(run_command("cmp hall.tmx before.tmx").status, 0);
}

TEST(words_stay_on_a_sign_while_the_map_changes_under_unsaved_edits) {
    manor_build();
    qn_level as_read = open_hall();
    qn_level room = open_hall();
    qn_placement_set(room.tables, placed_as(&room, 1), "words", "Keep\nout", NULL);
    qn_placement_set(room.tables, placed_as(&room, 3), "wood", "ash", NULL);
    const qn_placement door = qn_placement_default(room.tables, MANOR_DOOR);
    const uint32_t added = qn_level_put(&room, &door);
    /* In Tiled the sign is moved, and the chest gives way to one with the next id. */
    run_command("sed -i \"s/x='32'/x='40'/; s/id='3'/id='6'/\" hall.tmx");
    save(&as_read, &room);
    qn_level again = open_hall();
    assert_string_equal(qn_placement_text(room.tables, placed_as(&again, 1), 0), "Keep\nout");
    assert_true(placed_as(&again, 1)->at.x == 5);
    assert_int_equal(placed_as(&again, 6)->kind, MANOR_CHEST);
    assert_int_equal(placed_as(&again, added)->kind, MANOR_DOOR);
    assert_int_equal(again.placements.count, 5);

    run_command("sed -i \"/id='1'/d\" hall.tmx");
    qn_level_free(&again);
    again = open_hall();
    assert_contains(again.left_out.text, "the edits to the sign with id 1");
    qn_level_free(&again);
    qn_level_free(&room);
    qn_level_free(&as_read);
}

TEST(faulty_edits_are_refused_by_line_and_never_saved_over) {
    static const char *const CASES[][2] = {
        {"\"cells\": [[\"attic\", 0, 0, \"wall\", 0, 0]]", "no layer \"attic\""},
        {"\"cells\": [[\"roof\", 0, 0, \"wall\", 0, 8]]", "out of range"},
        {"\"cells\": [[0, 0]]", "a cell is"},
        {"\"added\": [true]", "a bare value"},
        {"\"added\": [{\"id\": 1, \"kind\": \"sign\"}]", "two entities have the id 1"},
        {"\"changed\": [{\"id\": 3, \"kind\": \"chest\", \"fields\": {\"wood\": 7.5}}]", "wood"},
        {"\"removed\": [{\"id\": 3, \"kind\": \"ghost\"}]", "no entity kind \"ghost\""},
    };
    manor_build();
    qn_level room = open_hall();
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        scratch_file("hall.tmx.edits.json",
                     qn_path_format("{\"format\": \"quoin-edits\", \"version\": 1, "
                                    "\"game\": \"manor\",\n%s}",
                                    CASES[i][0])
                         .text);
        qn_error err;
        assert_false(qn_level_open(&room, room.tables, scratch_path("hall.tmx").text, &err));
        assert_contains(err.message, "hall.tmx.edits.json:2");
        assert_contains(err.message, CASES[i][1]);
        assert_false(qn_room_save_edits(&room, &room, &err));
    }
    qn_level_free(&room);
}

TEST(projects_whose_names_begin_alike_keep_their_edits_apart) {
    static const char *const NAMES[][2] = {{"maps/isle.ldtk", "isle.ldtk.Cave.edits.json"},
                                           {"maps/isle.old.ldtk", "isle.old.ldtk.Cave.edits.json"}};
    for (int32_t i = 0; i < QN_COUNT(NAMES); i++) {
        const qn_level room = {.name = qn_string_of("Cave"), .file = qn_string_of(NAMES[i][0])};
        assert_string_equal(qn_path_name(qn_room_edits_path(&room).text), NAMES[i][1]);
    }
}

TEST(an_edited_room_from_a_saved_game_still_knows_its_map) {
    manor_build();
    const qn_path assets = scratch_path("");
    const qn_path slot = scratch_path("slot.save");
    const qn_session_desc desc = {.sim = {assets.text}};
    qn_session *saver = qn_session_create(manor_game(), &desc, NULL);
    qn_grid_set(&qn_session_draft(saver)->grid, qn_cell_at(3, 3, 0), MANOR_WALL);
    qn_session_apply(saver);
    qn_saved_game *saved = qn_saved_game_take(qn_session_sim(saver));
    qn_error err;
    assert_ok(qn_saved_game_write(saved, NULL, slot.text, &err), err);
    qn_saved_game_destroy(saved);
    qn_session_destroy(saver);

    qn_session *loader = qn_session_create(manor_game(), &desc, NULL);
    assert_ok(qn_session_load(loader, slot.text, &err), err);
    const qn_level *room = qn_sim_level(qn_session_sim(loader));
    assert_int_equal(qn_grid_get(&room->grid, qn_cell_at(3, 3, 0)), MANOR_WALL);
    assert_string_equal(qn_path_name(qn_room_edits_path(room).text), "hall.tmx.edits.json");
    qn_session_destroy(loader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_room_from_a_saved_game_still_knows_its_map),
        cmocka_unit_test(projects_whose_names_begin_alike_keep_their_edits_apart),
        cmocka_unit_test(a_room_opens_as_it_was_saved_and_its_map_is_untouched),
        cmocka_unit_test(words_stay_on_a_sign_while_the_map_changes_under_unsaved_edits),
        cmocka_unit_test(faulty_edits_are_refused_by_line_and_never_saved_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
