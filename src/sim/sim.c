/* Making, ticking and destroying a simulation. */
#include "sim/sim.h"

#include "core/language/speech.h"
#include "sim/progress.h"
#include "sim/save/save.h"
#include "world/level.h"
#include "world/tables.h"

#include <string.h>

/* Replays hold hashes that were taken over this many values of progress. */
enum { LEAST_PROGRESS_BYTES = 32 * sizeof(int32_t) };

qn_sim *qn_sim_allocate(const qn_game *game, const char *asset_folder) {
    qn_sim *sim = QN_NEW(qn_sim);
    sim->game = game;
    sim->party.present = QN_ALONE;
    sim->reading = QN_ANYONE;
    sim->asset_folder = qn_path_format("%s", asset_folder ? asset_folder : ".");
    sim->state = qn_alloc(1, game->state_size);
    qn_entities_init(&sim->entities, &game->tables);
    sim->unplaced = QN_NEW_ARRAY(qn_placement, game->tables.entity_count);
    for (int32_t kind = 0; kind < game->tables.entity_count; kind++) {
        sim->unplaced[kind] = qn_placement_default(&game->tables, kind);
    }
    sim->progress = qn_progress_struct(game);
    const qn_node progress = qn_node_of(&sim->progress, sim->core.progress);
    qn_node_reset(&progress);
    sim->core_bytes = offsetof(qn_sim_core, progress) +
                      (progress.size > LEAST_PROGRESS_BYTES ? progress.size : LEAST_PROGRESS_BYTES);
    return sim;
}

static bool create_cache(qn_sim *sim, const char *content, qn_error *err) {
    qn_sim_set_content(sim, content);
    if (!sim->game->cache.create) {
        return true;
    }
    sim->cache = sim->game->cache.create(sim, err);
    return sim->cache != NULL;
}

void qn_sim_invalidate_cache(qn_sim *sim) {
    if (sim->cache && sim->game->cache.invalidate) {
        sim->game->cache.invalidate(sim->cache);
    }
}

static bool check_game(const qn_game *game, qn_error *err) {
    if (!qn_screens_check(game, err) || !qn_tables_check(&game->tables, err)) {
        return false;
    }
    if (!game->tick) {
        return qn_fail(err, game->tables.game, 0, "the game needs a tick function");
    }
    if (game->players.most < 0 || game->players.most > QN_MAX_PLAYERS) {
        return qn_fail(err, game->tables.game, 0, "it is for %d players, but the limit is 1 to %d",
                       game->players.most, QN_MAX_PLAYERS);
    }
    const qn_struct state = qn_game_state_struct(game);
    const qn_struct progress = qn_progress_struct(game);
    const qn_node record = qn_node_of(&progress, NULL);
    qn_error cause;
    const bool are_sound = qn_struct_check(&state, &cause) &&
                           qn_record_check(&record, QN_MAX_PROGRESS * sizeof(int32_t), &cause);
    qn_free((void *)progress.fields);
    if (!are_sound) {
        return qn_fail(err, game->tables.game, 0, "%s", cause.message);
    }
    return game->action_count <= QN_MAX_ACTIONS ||
           qn_fail(err, game->tables.game, 0, "it has %d actions, over the limit of %d",
                   game->action_count, QN_MAX_ACTIONS);
}

static bool start_afresh(qn_sim *sim, const qn_sim_desc *desc, qn_error *err) {
    if (!qn_sim_fetch_level(sim, qn_sim_first_level(sim), err) ||
        !create_cache(sim, desc->content, err)) {
        return false;
    }
    qn_sim_start_run(sim, desc->skip_title || sim->game->no_title ? QN_SCENE_PLAY : QN_SCENE_TITLE);
    return true;
}

/* No first level is made. Until the load, an empty one holds the player's settings. */
static bool start_saved(qn_sim *sim, const qn_sim_desc *desc, qn_error *err) {
    qn_level empty = qn_level_empty(&sim->game->tables);
    empty.settings = sim->atlas->settings;
    sim->level = qn_level_freeze_original(&empty);
    if (!qn_sim_load_as_saved(sim, desc->saved, NULL, err) ||
        !create_cache(sim, desc->content, err)) {
        return false;
    }
    qn_sim_bring_up_to_date(sim);
    return true;
}

qn_sim *qn_sim_create(const qn_game *game, const qn_sim_desc *desc, qn_error *err) {
    if (!check_game(game, err)) {
        return NULL;
    }
    qn_sim *sim = qn_sim_allocate(game, desc->asset_folder);
    sim->core.seed = desc->level ? desc->level->seed : desc->seed;
    if (desc->progress) {
        memcpy(sim->core.progress, desc->progress, sim->progress.size);
    }
    qn_sim_desc source = *desc;
    source.asset_folder = sim->asset_folder.text;
    sim->atlas = qn_atlas_create(game, &source, NULL, err);
    if (!sim->atlas || !(desc->saved ? start_saved : start_afresh)(sim, desc, err)) {
        qn_sim_destroy(sim);
        return NULL;
    }
    return sim;
}

/* Takes over the caller's ownership of `level`. */
static qn_sim *allocate_silent(const qn_game *game, qn_frozen_level *level,
                               const char *asset_folder, const char *content, qn_error *err) {
    qn_sim *sim = qn_sim_allocate(game, asset_folder);
    sim->silent = true;
    sim->level = level;
    if (!create_cache(sim, content, err)) {
        qn_sim_destroy(sim);
        return NULL;
    }
    return sim;
}

qn_sim *qn_sim_create_silent(const qn_game *game, const qn_level *level, const char *asset_folder,
                             qn_error *err) {
    qn_sim *sim = allocate_silent(game, qn_level_freeze(level), asset_folder, NULL, err);
    if (sim) {
        sim->atlas = qn_atlas_create_empty(true, &level->settings);
        qn_sim_start_run(sim, QN_SCENE_PLAY);
    }
    return sim;
}

qn_sim *qn_sim_clone_silent(const qn_sim *sim, qn_error *err) {
    qn_frozen_level *level = NULL;
    qn_frozen_hold(&level, sim->level);
    qn_sim *clone = allocate_silent(sim->game, level, sim->asset_folder.text, sim->content, err);
    if (clone) {
        qn_snapshot *snapshot = qn_sim_save(sim, NULL);
        qn_sim_restore(clone, snapshot);
        qn_snapshot_destroy(snapshot);
    }
    return clone;
}

void qn_sim_destroy(qn_sim *sim) {
    if (!sim) {
        return;
    }
    if (sim->cache && sim->game->cache.destroy) {
        sim->game->cache.destroy(sim->cache);
    }
    qn_forecast_destroy(sim->forecast);
    qn_atlas_hold(&sim->atlas, NULL);
    qn_frozen_hold(&sim->level, NULL);
    qn_grid_free(&sim->grid);
    qn_layers_free(sim->layers, sim->game->tables.layer_count);
    qn_free(sim->unplaced);
    qn_free((void *)sim->progress.fields);
    qn_entities_free(&sim->entities);
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        qn_buffer_free(&sim->blocks[slot]);
    }
    qn_free(sim->content);
    qn_free(sim->state);
    qn_free(sim->sounds.items);
    qn_free(sim->effects.items);
    qn_free(sim);
}

static void tick_scene(qn_sim *sim) {
    if (qn_sim_tick_screen(sim)) {
        return;
    }
    if (sim->core.scene == QN_SCENE_PLAY) {
        sim->game->tick(sim->state, sim);
        sim->core.level_ticks++;
        return;
    }
    if (sim->game->idle) {
        sim->game->idle(sim->state, sim);
    }
    if (qn_pressed(sim, QN_ACTION_CONFIRM)) {
        qn_sim_confirm(sim);
    }
}

void qn_sim_tick_all(qn_sim *sim, const qn_inputs *inputs) {
    const qn_speech *speech = qn_speech_use(NULL); /* The state is the same in every language. */
    sim->sounds.count = 0;
    sim->effects.count = 0;
    sim->save_request = (qn_save_request){0};
    sim->menu_request = QN_MENU_NONE;
    if (sim->core.ticks > 0) { /* What the first level said as it started counts as tick 1's. */
        sim->notice.message[0] = '\0';
    }
    qn_sim_take_inputs(sim, inputs);
    qn_entities_begin_tick(&sim->entities);
    tick_scene(sim);
    sim->reading = QN_ANYONE;
    qn_sim_drop_answer(sim);
    qn_entities_check(&sim->entities, &sim->notice);
    sim->core.ticks++;
    sim->core.scene_ticks++;
    qn_sim_advance_fade(sim);
    qn_speech_use(speech);
}

void qn_sim_tick(qn_sim *sim, qn_input input) {
    qn_sim_tick_all(sim, &(qn_inputs){{input}});
}
