/* Each mistake that rules can make in a call is named, and the game goes on. */
#include "support/told.h"

#include <quoin/assets.h>
#include <quoin/game.h>
#include <quoin/icons.h>
#include <quoin/language.h>
#include <quoin/prompt.h>
#include <quoin/stage.h>
#include <quoin/steps.h>

#include <stdio.h>

typedef struct {
    char words[16];
} said;

static void tick(void *state, qn_sim *sim) {
    (void)sim;
    snprintf(((said *)state)->words, sizeof(said), "%s", qn_tr("Hello"));
}

static const qn_cell_kind CELLS[] = {{"air"}};
static const qn_field FIELDS[] = {{"speed", .initial = 2}};
static const qn_entity_kind KINDS[] = {{"snail", .fields = QN_TABLE(FIELDS)}};
static const qn_component COMPONENTS[] = {{"health", sizeof(int32_t)}};
static const qn_game GAME = {.tables = {"misused", 16, .cells = QN_TABLE(CELLS),
                                        .entities = QN_TABLE(KINDS),
                                        .components = QN_TABLE(COMPONENTS)},
                             .state_size = sizeof(said),
                             .tick = tick,
                             .no_title = true};

static qn_sim *start(void) {
    qn_error err;
    qn_sim *sim = qn_sim_create(&GAME, &(qn_sim_desc){0}, &err);
    assert_ok(sim != NULL, err);
    return sim;
}

TEST(kinds_components_and_entities_that_are_not_there) {
    qn_sim *sim = start();
    qn_entities *all = qn_sim_entities_mut(sim);
    qn_entity *snail = qn_entity_spawn(all, 0, qn_v3(1, 1, 0));
    assert_null(qn_entity_spawn(all, 1, qn_v3(1, 1, 0)));
    assert_told("qn_entity_spawn: kind 1 is out of range: the game has 1");
    assert_int_equal(qn_entity_count(all), 1);
    assert_null(qn_entity_find(all, -1));
    assert_told("qn_entity_find: kind -1 is out of range: the game has 1");
    assert_null(qn_entity_attach(all, snail, 40));
    assert_told("qn_entity_attach: component 40 is out of range: the game has 1");
    assert_null(qn_entity_component(all, NULL, 0));
    assert_told("qn_entity_component: the entity is NULL");
    qn_entity_step(NULL, qn_cell_at(1, 0, 0));
    assert_told("qn_entity_step: the entity is NULL");
    qn_entity_cell(NULL);
    assert_told("qn_entity_cell: the entity is NULL");
    qn_entity_destroy(all, snail->handle);
    qn_entity_detach(all, snail, 0);
    assert_told("qn_entity_detach: the entity has been destroyed");
    qn_sim_destroy(sim);
}

TEST(fields_that_are_not_there) {
    qn_sim *sim = start();
    qn_entity *snail = qn_entity_spawn(qn_sim_entities_mut(sim), 0, qn_v3(1, 1, 0));
    assert_float_equal(qn_sim_field(sim, snail, 0), 2, 0);
    assert_told("");
    assert_float_equal(qn_sim_field(sim, snail, 1), 0, 0);
    assert_told("qn_sim_field: field 1 is out of range: a snail has 1");
    assert_string_equal(qn_sim_field_text(sim, NULL, 0), "");
    assert_told("qn_sim_field_text: the entity is NULL");
    qn_entity_destroy(qn_sim_entities_mut(sim), snail->handle);
    assert_null(qn_sim_fields(sim, snail));
    assert_told("qn_sim_fields: the entity has been destroyed");
    qn_sim_destroy(sim);
}

TEST(slots_layers_actions_and_sounds_out_of_range) {
    qn_sim *sim = start();
    assert_null(qn_sim_block_resize(sim, QN_MAX_BLOCKS, 4));
    assert_told("qn_sim_block_resize: slot 8 is out of range: the limit is 8 blocks");
    qn_grid_set(qn_sim_layer_mut(sim, 99), qn_cell_at(0, 0, 0), 1);
    assert_told("qn_sim_layer_mut: layer 99 is out of range: the game has 1");
    assert_false(qn_pressed(sim, 40));
    assert_told("qn_pressed: action 40 is out of range: the game has 0");
    assert_true(qn_cell_equal(qn_step_offset(QN_STEP_ACTION_COUNT), qn_cell_at(0, 0, 0)));
    assert_told("qn_step_offset: 4 is no QN_STEP_ direction");
    qn_sim_set_progress(sim, 0, 5);
    assert_told("qn_sim_set_progress: progress value 0 is out of range: the game has 0");
    qn_sim_play(sim, 2);
    assert_told("qn_sim_sound: sound 2 is out of range: the game has 0");
    qn_grid_set(qn_sim_grid_mut(sim), qn_cell_at(0, 0, 0), 5);
    assert_int_equal(qn_sim_cell_flags(sim, qn_cell_at(0, 0, 0)), 0);
    assert_told("qn_sim_cell_flags: cell kind 5 is out of range: the game has 1");
    qn_sim_destroy(sim);
}

TEST(drawing_what_is_not_there) {
    qn_stage stage;
    assert_true(qn_stage_open(&stage, &GAME, &(qn_session_desc){0}, NULL));
    qn_canvas *canvas = qn_canvas_create();
    qn_canvas_begin(canvas, 640, 360);
    const qn_shot shot = qn_stage_aim(&stage, canvas, 1);
    qn_draw_entity(&shot, NULL, NULL);
    assert_told("qn_draw_entity: the entity is NULL");
    assert_string_equal(qn_shot_key_name(&shot, -1), "");
    assert_told("qn_shot_key_name: action -1 is out of range: the game has 0");
    qn_grid_set(qn_sim_grid_mut((qn_sim *)stage.sim), qn_cell_at(0, 0, 0), 5);
    qn_draw_cells(&shot);
    assert_told("qn_draw_cells: cell kind 5 is out of range: the game has 1");
    qn_canvas_destroy(canvas);
    qn_stage_close(&stage);
}

TEST(rules_never_see_a_translation) {
    assert_true(qn_folder_create(scratch_path("languages").text, NULL));
    scratch_file("languages/es.po", "msgid \"Hello\"\nmsgstr \"Hola\"");
    qn_assets *assets = qn_assets_create(scratch_path("").text);
    assert_true(qn_assets_use_language(assets, "es"));
    qn_sim *sim = start();
    qn_sim_tick(sim, (qn_input){0});
    assert_string_equal(((const said *)qn_sim_state(sim))->words, "Hello");
    assert_string_equal(qn_tr("Hello"), "Hola");
    qn_sim_destroy(sim);
    qn_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds_components_and_entities_that_are_not_there),
        cmocka_unit_test(fields_that_are_not_there),
        cmocka_unit_test(slots_layers_actions_and_sounds_out_of_range),
        cmocka_unit_test(drawing_what_is_not_there),
        cmocka_unit_test(rules_never_see_a_translation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
