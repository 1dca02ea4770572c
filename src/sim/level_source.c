/* Where each level of a run comes from: the caller, the game's files, or its generator. */
#include "sim/sim.h"

qn_frozen_level *qn_level_freeze(const qn_level *level) {
    qn_frozen_level *frozen = QN_NEW(qn_frozen_level);
    atomic_init(&frozen->owners, 1);
    qn_level_copy(&frozen->level, level);
    frozen->hash = qn_level_hash(level);
    return frozen;
}

void qn_frozen_hold(qn_frozen_level **holder, qn_frozen_level *frozen) {
    qn_frozen_level *old = *holder;
    if (old == frozen) {
        return;
    }
    if (frozen) {
        atomic_fetch_add(&frozen->owners, 1);
    }
    *holder = frozen;
    if (old && atomic_fetch_sub(&old->owners, 1) == 1) {
        qn_level_free(&old->level);
        qn_free(old);
    }
}

/* The settings that the player changed from their defaults win over a designed level's own. */
static void apply_chosen_settings(qn_settings *settings, const qn_settings *chosen) {
    qn_settings defaults = qn_settings_default(chosen->tables);
    for (int32_t i = 0; i < chosen->tables->setting_count; i++) {
        if (!qn_setting_equal(chosen, &defaults, i)) {
            qn_settings_copy_one(settings, chosen, i);
        }
    }
}

static bool load_designed(qn_sim *sim, qn_error *err) {
    const qn_game *game = sim->game;
    qn_level level = {0};
    for (int32_t i = 0; i < game->designed_level_count; i++) {
        qn_path path = qn_path_join(sim->asset_folder.text, game->designed_levels[i]);
        if (!qn_level_load(&level, &game->tables, path.text, err)) {
            break;
        }
        level.number = i + 1;
        apply_chosen_settings(&level.settings, &sim->source.settings);
        *QN_PUSH(sim->source.designed) = qn_level_freeze(&level);
    }
    qn_level_free(&level);
    return sim->source.designed.count == game->designed_level_count;
}

bool qn_level_source_open(qn_sim *sim, const qn_sim_desc *desc, qn_error *err) {
    qn_level_source *source = &sim->source;
    source->fixed_seed = desc->fixed_seed;
    source->settings =
        desc->level ? desc->level->settings : qn_settings_default(&sim->game->tables);
    if (desc->settings) {
        source->settings = *desc->settings;
    }
    if (desc->level) {
        qn_level given = *desc->level; /* Only read, so it may share the caller's memory. */
        given.settings = source->settings;
        source->given = qn_level_freeze(&given);
    }
    return desc->fixed_seed || load_designed(sim, err);
}

void qn_level_source_close(qn_level_source *source) {
    qn_frozen_hold(&source->given, NULL);
    for (int32_t i = 0; i < source->designed.count; i++) {
        qn_frozen_hold(&source->designed.items[i], NULL);
    }
    qn_free(source->designed.items);
}

const qn_level *qn_sim_designed_level(const qn_sim *sim, int32_t number) {
    bool exists = number >= 1 && number <= sim->source.designed.count;
    return exists ? &sim->source.designed.items[number - 1]->level : NULL;
}

static bool make_level(const qn_sim *sim, const qn_settings *settings, int32_t number,
                       qn_level *level, qn_error *err) {
    const qn_level_source *source = &sim->source;
    if (source->given && source->given->level.number == number) {
        qn_level_copy(level, &source->given->level);
        return true;
    }
    const qn_level *designed = qn_sim_designed_level(sim, number);
    if (designed) {
        qn_level_copy(level, designed);
        return true;
    }
    return qn_generate(sim->game, settings, sim->core.seed, number, sim->asset_folder.text, level,
                       err);
}

bool qn_sim_fetch_level(qn_sim *sim, int32_t number, qn_error *err) {
    qn_settings settings = sim->source.settings;
    if (sim->level) {
        qn_settings_copy_group(&settings, qn_sim_settings(sim), QN_GROUP_PLAYER);
    }
    qn_level level = {0};
    bool ok = make_level(sim, &settings, number, &level, err);
    if (ok) {
        qn_settings_copy_group(&level.settings, &settings, QN_GROUP_PLAYER);
        level.edition = (uint32_t)qn_level_hash(&level);
        qn_frozen_hold(&sim->level, NULL);
        sim->level = qn_level_freeze(&level);
    }
    qn_level_free(&level);
    return ok;
}

bool qn_sim_fetch_first_level(qn_sim *sim, qn_error *err) {
    int32_t number = 1;
    if (sim->source.given) {
        number = sim->source.given->level.number;
    } else if (sim->game->first_level && !sim->source.fixed_seed) {
        number = qn_max(sim->game->first_level(sim->core.progress), 1);
    }
    return qn_sim_fetch_level(sim, number, err);
}
