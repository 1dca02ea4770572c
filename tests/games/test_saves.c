/* What every game promises about saved games: one that is loaded plays on exactly as the unbroken
 * run did, also through a changed table, and no value that the tables allow does harm. */
#include "city/rules/state.h"
#include "core/arena.h"
#include "games.h"
#include "support/play.h"
#include "world/data/node.h"
#include "world/field_values.h"

#include <quoin/offscreen.h>
#include <quoin/save.h>
#include <quoin/stage.h>

#include <string.h>

enum { AFTER = 150, HOLD = 15, STRETCH = 120 };

typedef void game_check(const qn_game *game, uint64_t seed);

static void for_each_game(game_check *check, int32_t seeds) {
    for (int32_t seed = 1; seed <= seeds; seed++) {
        for (const qn_game *const *game = all_games; *game; game++) {
            check(*game, (uint64_t)seed);
        }
        for (const qn_game *const *game = all_templates; *game; game++) {
            check(*game, (uint64_t)seed);
        }
        check(&starter_game, (uint64_t)seed);
    }
}

static qn_session *open_session(const qn_game *game, qn_session_desc desc) {
    const qn_path assets = qn_assets_locate(game->tables.game, NULL);
    desc.sim.asset_folder = assets.text;
    desc.sim.skip_title = true;
    desc.no_rewind = true;
    qn_error err;
    qn_session *session = qn_session_create(game, &desc, &err);
    assert_ok(session, err);
    return session;
}

/* Odd seeds play a game's designed levels, if it has any. */
static qn_session *open_seeded(const qn_game *game, uint64_t seed) {
    return open_session(game,
                        (qn_session_desc){.sim = {.seed = seed, .fixed_seed = seed % 2 == 0}});
}

static qn_input mashed(const qn_game *game, uint64_t seed, int64_t tick) {
    qn_rng rng = qn_rng_seed(qn_hash_mix(seed, (uint64_t)(tick / HOLD)));
    qn_input input = {qn_rng_next(&rng) & (QN_BIT(game->action_count) - 1)};
    input.held |= qn_rng_one_in(&rng, 4) ? QN_BIT(QN_ACTION_CONFIRM) : 0;
    if (game->uses & QN_USES_LOOK) {
        input.look_x = (int16_t)qn_rng_range(&rng, -200, 200);
    }
    return input;
}

static void mash(qn_session *session, uint64_t seed, int32_t ticks) {
    const qn_sim *sim = qn_session_sim(session);
    qn_error err;
    for (int32_t i = 0; i < ticks; i++) {
        assert_ok(qn_session_tick(session, mashed(qn_sim_game(sim), seed, qn_sim_ticks(sim)), &err),
                  err);
    }
}

static void play_well(qn_session *session, int32_t ticks) {
    qn_error err;
    for (int32_t i = 0; i < ticks; i++) {
        assert_ok(qn_session_tick(session, qn_session_demo_input(session), &err), err);
    }
}

static bool try_to_save(const qn_sim *sim, qn_error *err) {
    qn_saved_game *saved = qn_saved_game_take(sim);
    const bool ok = qn_saved_game_write(saved, NULL, scratch_path("game.save").text, err);
    qn_saved_game_destroy(saved);
    return ok;
}

/* Saves `unbroken`, loads that as `loader`, and gives both the same input. Destroys `unbroken`. */
static void assert_goes_on_alike(qn_session *unbroken, const qn_game *loader, uint64_t seed) {
    const qn_sim *sim = qn_session_sim(unbroken);
    const int64_t saved_at = qn_sim_ticks(sim);
    qn_error err;
    assert_ok(try_to_save(sim, &err), err);
    const qn_path file = scratch_path("game.save");
    qn_session *loaded = open_session(loader, (qn_session_desc){.load = file.text});
    for (int32_t tick = 0; tick <= AFTER; tick += HOLD) {
        if (qn_sim_hash(qn_session_sim(loaded)) != qn_sim_hash(sim)) {
            fail_msg("%s, seed %d, saved at tick %d: it differs %d ticks later",
                     loader->tables.game, (int)seed, (int)saved_at, tick);
        }
        mash(unbroken, seed, HOLD);
        mash(loaded, seed, HOLD);
    }
    qn_session_destroy(loaded);
    qn_session_destroy(unbroken);
}

/* The game plays itself for a while, so as to get somewhere, and then the controls are mashed. */
static qn_session *play_a_while(const qn_game *game, uint64_t seed) {
    qn_rng rng = qn_rng_seed(qn_hash_bytes(game->tables.game, strlen(game->tables.game), seed));
    qn_session *session = open_seeded(game, seed);
    play_well(session, qn_rng_below(&rng, sweep_size(900, 4000)));
    mash(session, seed, qn_rng_below(&rng, 2 * STRETCH));
    return session;
}

static void save_and_go_on(const qn_game *game, uint64_t seed) {
    assert_goes_on_alike(play_a_while(game, seed), game, seed);
}

TEST(a_game_saved_at_any_tick_goes_on_as_the_unbroken_run) {
    for_each_game(save_and_go_on, sweep_size(2, 30));
}

/* ---- A changed table ---- */

/* The same bytes, with every row in the opposite order and under a new name. */
static const qn_field *renamed_rows(const qn_field *rows, int32_t count, qn_arena *arena) {
    qn_field *changed = qn_arena_alloc(arena, (size_t)(count + 1) * sizeof *changed);
    for (int32_t i = 0; i < count; i++) {
        qn_field row = rows[count - 1 - i];
        qn_path *name = qn_arena_alloc(arena, sizeof *name);
        *name = qn_path_format("new_%s", row.name);
        row.was = row.name;
        row.name = name->text;
        if (row.of) {
            qn_struct *inner = qn_arena_alloc(arena, sizeof *inner);
            *inner = *row.of;
            inner->fields = renamed_rows(inner->fields, inner->field_count, arena);
            row.of = inner;
        }
        changed[i] = row;
    }
    return changed;
}

static const qn_struct *renamed_structs(const qn_struct *types, int32_t count, qn_arena *arena) {
    qn_struct *changed = qn_arena_alloc(arena, (size_t)(count + 1) * sizeof *changed);
    for (int32_t i = 0; i < count; i++) {
        changed[i] = types[i];
        changed[i].fields = renamed_rows(types[i].fields, types[i].field_count, arena);
    }
    return changed;
}

static void save_and_go_on_renamed(const qn_game *game, uint64_t seed) {
    qn_arena arena = {0};
    qn_game next = *game;
    next.state_fields = renamed_rows(game->state_fields, game->state_field_count, &arena);
    next.tables.components =
        renamed_structs(game->tables.components, game->tables.component_count, &arena);
    next.tables.blocks = renamed_structs(game->tables.blocks, game->tables.block_count, &arena);
    assert_true(game->state_field_count > 0);
    assert_goes_on_alike(play_a_while(game, seed + 100), &next, seed);
    qn_arena_free(&arena);
}

TEST(so_does_one_that_is_loaded_after_every_field_was_renamed) {
    for_each_game(save_and_go_on_renamed, sweep_size(1, 10));
}

/* ---- A story ---- */

TEST(a_mission_saved_in_mid_story_is_played_to_its_end) {
    enum { LONGEST = 5 * 60 * SECOND };
    qn_settings settings = qn_settings_default(&city_game.tables);
    assert_true(qn_settings_assign(&settings, "mission=1_delivery", NULL));
    settings.numbers[SETTING_CARS] = settings.numbers[SETTING_PEOPLE] = 50;
    qn_session *unbroken = open_session(
        &city_game,
        (qn_session_desc){.sim = {.seed = 1, .fixed_seed = true, .settings = &settings}});
    const qn_sim *sim = qn_session_sim(unbroken);
    const city_state *state = qn_sim_state(sim);
    while (state->players[0].vehicle == NONE && qn_sim_ticks(sim) < LONGEST) {
        play_well(unbroken, SECOND);
    }
    assert_int_not_equal(state->mission.running, NONE);
    qn_error err;
    assert_ok(try_to_save(sim, &err), err);

    const qn_path file = scratch_path("game.save");
    qn_session *loaded = open_session(&city_game, (qn_session_desc){.load = file.text});
    const int32_t cash = qn_sim_progress(sim, PROGRESS_CASH);
    const uint64_t saved_hash = qn_sim_hash(sim);
    while (state->mission.running != NONE && qn_sim_ticks(sim) < LONGEST) {
        const qn_input input = qn_session_demo_input(unbroken);
        assert_true(qn_session_tick(unbroken, input, NULL) && qn_session_tick(loaded, input, NULL));
    }
    assert_int_equal(state->mission.failed, NONE);
    assert_true(qn_sim_progress(qn_session_sim(loaded), PROGRESS_CASH) > cash);
    assert_int_equal(qn_sim_hash(qn_session_sim(loaded)), qn_sim_hash(sim));

    /* Going back takes the pay away, so the mission must be there to do again. */
    assert_ok(qn_session_load(loaded, file.text, &err), err);
    assert_int_equal(qn_sim_hash(qn_session_sim(loaded)), saved_hash);
    qn_session_destroy(loaded);
    qn_session_destroy(unbroken);
}

/* ---- Saved games that were edited by hand ---- */

/* Sets one value to an end of its range. Early elements of an array are the likeliest in use. */
static void push_to_extreme(const qn_node *node, qn_rng *rng) {
    enum { EARLY = 3 };
    const int32_t count = qn_node_count(node);
    if (count > 0) {
        const qn_node child = qn_node_child(
            node, qn_rng_below(rng, node->shape == QN_NODE_ARRAY ? qn_min(count, EARLY) : count));
        push_to_extreme(&child, rng);
    } else if (node->shape == QN_NODE_VALUE) {
        const qn_field field = qn_node_field(node);
        if (!qn_field_is_text(&field)) {
            qn_node_set(node, qn_rng_one_in(rng, 2) ? qn_field_min(&field) : qn_field_max(&field));
        }
    }
}

static void tamper(qn_sim *sim, qn_rng *rng) {
    const qn_game *game = qn_sim_game(sim);
    const qn_struct state = {"state", game->state_size, game->state_fields,
                             game->state_field_count};
    qn_node part = qn_node_of(&state, qn_sim_state_mut(sim));
    const int32_t pick =
        qn_rng_below(rng, 3 * (game->tables.block_count + game->tables.component_count) + 1);
    const int32_t component = pick - game->tables.block_count;
    if (component < 0) {
        const qn_struct *type = &game->tables.blocks[pick];
        part = qn_node_array(type, qn_sim_block_mut(sim, pick),
                             qn_sim_block_size(sim, pick) / type->size);
    }
    QN_EACH_ENTITY(entity, qn_sim_entities(sim)) {
        if (component >= 0 && component < game->tables.component_count &&
            entity->components & QN_BIT(component)) {
            part = qn_node_of(&game->tables.components[component],
                              qn_entity_component(qn_sim_entities(sim), entity, component));
        }
    }
    push_to_extreme(&part, rng);
}

/* A game on show, and a copy of it from which to make saved games that no play would give. */
typedef struct {
    qn_stage stage;
    qn_offscreen *screen;
    qn_sim *copy;
    qn_snapshot *sound;
} forgery;

static void forgery_open(forgery *self, const qn_game *game, uint64_t seed, int32_t ticks) {
    enum { WIDTH = 96, HEIGHT = 54 };
    const qn_session_desc desc = {.sim = {.seed = seed, .skip_title = true}, .no_rewind = true};
    qn_error err;
    assert_ok(qn_stage_open(&self->stage, game, &desc, &err), err);
    self->screen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    play_well(self->stage.session, ticks);
    self->copy = qn_sim_clone_silent(qn_session_sim(self->stage.session), NULL);
    self->sound = qn_sim_save(self->copy, NULL);
}

static void forgery_close(forgery *self) {
    qn_snapshot_destroy(self->sound);
    qn_sim_destroy(self->copy);
    qn_offscreen_destroy(self->screen);
    qn_stage_close(&self->stage);
}

/* Saves the copy, and draws and plays that unless it is refused. The copy is then sound again. */
static bool forgery_is_played(forgery *self, uint64_t seed) {
    qn_error err;
    const bool loaded = try_to_save(self->copy, &err) &&
                        qn_session_load(self->stage.session, scratch_path("game.save").text, &err);
    if (loaded) {
        qn_stage_draw(&self->stage, qn_offscreen_begin(self->screen), 1);
        qn_offscreen_render(self->screen);
        mash(self->stage.session, seed, 2 * HOLD);
    } else {
        assert_contains(err.message, "game.save");
    }
    qn_sim_restore(self->copy, self->sound);
    return loaded;
}

static void play_edited_saves(const qn_game *game, uint64_t seed) {
    forgery forged;
    forgery_open(&forged, game, seed, 2 * STRETCH);
    qn_rng rng = qn_rng_seed(seed);
    int32_t played = 0;
    for (int32_t i = 0; i < sweep_size(12, 400); i++) {
        tamper(forged.copy, &rng);
        played += forgery_is_played(&forged, seed + (uint64_t)i);
    }
    assert_true(played > 0);
    forgery_close(&forged);
}

TEST(a_value_at_the_end_of_its_range_is_refused_or_played_without_harm) {
    for_each_game(play_edited_saves, 1);
}

static void play_without_components(const qn_game *game, uint64_t seed) {
    if (game->tables.component_count == 0) {
        return;
    }
    forgery forged;
    forgery_open(&forged, game, seed, 2 * HOLD);
    for (int32_t component = 0; component < game->tables.component_count; component++) {
        qn_entities *all = qn_sim_entities_mut(forged.copy);
        QN_EACH_ENTITY(entity, all) {
            qn_entity_detach(all, entity, component);
        }
        forgery_is_played(&forged, seed);
    }
    assert_true(forgery_is_played(&forged, seed));
    forgery_close(&forged);
}

TEST(so_is_an_entity_that_lacks_its_component) {
    for_each_game(play_without_components, 1);
}

/* The editor lets one type an entity's tags. Each tag that the game uses is put on everything. */
static void play_with_other_tags(const qn_game *game, uint64_t seed) {
    uint32_t used = 0;
    for (int32_t kind = 0; kind < game->tables.entity_count; kind++) {
        used |= game->tables.entities[kind].tags;
    }
    if (used == 0) {
        return;
    }
    forgery forged;
    forgery_open(&forged, game, seed, 2 * HOLD);
    for (; used != 0; used &= used - 1) {
        QN_EACH_ENTITY(entity, qn_sim_entities_mut(forged.copy)) {
            entity->tags |= used & ~(used - 1);
        }
        forgery_is_played(&forged, seed);
    }
    assert_true(forgery_is_played(&forged, seed));
    forgery_close(&forged);
}

TEST(and_one_with_the_tags_of_another_kind) {
    for_each_game(play_with_other_tags, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_saved_at_any_tick_goes_on_as_the_unbroken_run),
        cmocka_unit_test(so_does_one_that_is_loaded_after_every_field_was_renamed),
        cmocka_unit_test(a_mission_saved_in_mid_story_is_played_to_its_end),
        cmocka_unit_test(a_value_at_the_end_of_its_range_is_refused_or_played_without_harm),
        cmocka_unit_test(so_is_an_entity_that_lacks_its_component),
        cmocka_unit_test(and_one_with_the_tags_of_another_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
