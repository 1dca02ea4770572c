/* Leaving one level for another: what is kept of it, where the next comes from, and who goes
 * along. */
#include "sim/sim.h"
#include "world/level.h"
#include "world/tables.h"

#include <quoin/box.h>

#include <string.h>

const qn_level *qn_sim_designed_level(const qn_sim *sim, int32_t number) {
    const bool exists = !sim->silent && number >= 1 && number <= sim->atlas->designed.count;
    return exists ? &sim->atlas->designed.items[number - 1]->level : NULL;
}

/* The run's settings, with the player's own as they are now. */
static qn_settings present_settings(const qn_sim *sim) {
    qn_settings settings = sim->atlas->settings;
    if (sim->level) {
        qn_settings_copy_group(&settings, qn_sim_settings(sim), QN_GROUP_PLAYER);
    }
    return settings;
}

void qn_sim_expect_level(const qn_sim *sim, uint64_t seed, int32_t number) {
    if (sim->forecast && !qn_atlas_level(sim->atlas, number)) {
        const qn_settings settings = present_settings(sim);
        qn_forecast_expect(sim->forecast, &(qn_generate_desc){sim->game, &settings, seed, number,
                                                              sim->asset_folder.text});
    }
}

/* The caller owns the result. */
static qn_frozen_level *fetch(const qn_sim *sim, int32_t number, qn_error *err) {
    const qn_settings settings = present_settings(sim);
    const qn_frozen_level *known = qn_atlas_level(sim->atlas, number);
    const qn_generate_desc desc = {sim->game, &settings, sim->core.seed, number,
                                   sim->asset_folder.text};
    qn_level level = {0};
    if (known) {
        qn_level_copy(&level, &known->level);
    } else if (!qn_forecast_generate(sim->forecast, &desc, &level, err)) {
        return NULL;
    }
    qn_settings_copy_group(&level.settings, &settings, QN_GROUP_PLAYER);
    qn_frozen_level *frozen = known ? qn_level_freeze(&level) : qn_level_freeze_original(&level);
    qn_level_free(&level);
    return frozen;
}

void qn_sim_keep_edits(qn_sim *sim, qn_frozen_level *level) {
    const int32_t number = level->level.number;
    const qn_frozen_level *original = qn_atlas_level(sim->atlas, number);
    /* Edits that were undone after saving differ from the file, though not from the original. */
    const bool differs = qn_frozen_is_edited(level) || (original && level->level.pinned);
    if (differs && !sim->edits_confine) {
        qn_atlas_put_edited(qn_atlas_own(&sim->atlas), number, level);
    }
}

bool qn_sim_fetch_level(qn_sim *sim, int32_t number, qn_error *err) {
    qn_frozen_level *left = sim->level;
    if (left) {
        qn_sim_keep_edits(sim, left);
    }
    qn_frozen_level *next = fetch(sim, number, err);
    sim->level = next ? next : left;
    if (sim->level && sim->atlas->edited.count > 0) {
        qn_atlas_put_edited(qn_atlas_own(&sim->atlas), sim->level->level.number, NULL);
    }
    if (next) {
        qn_frozen_hold(&left, NULL);
    }
    return next != NULL;
}

int32_t qn_sim_first_level(const qn_sim *sim) {
    if (sim->atlas->given) {
        return sim->atlas->given->level.number;
    }
    const bool game_chooses = sim->game->first_level && !sim->atlas->fixed_seed;
    return game_chooses
               ? qn_clamp(sim->game->first_level(sim->core.progress), 1, QN_MAX_LEVEL_NUMBER)
               : 1;
}

void qn_sim_forget_visits(qn_sim *sim) {
    while (sim->atlas->visits.count > 0) {
        const int32_t number = sim->atlas->visits.items[0]->level->level.number;
        qn_atlas_put_visit(qn_atlas_own(&sim->atlas), number, NULL);
    }
}

void qn_sim_keep_visit(qn_sim *sim, qn_frozen_level *level) {
    qn_visit *visit = qn_visit_create(level);
    qn_grid_copy(&visit->grid, &sim->grid);
    qn_layers_copy(&visit->layers, sim->layers, sim->game->tables.layer_count);
    qn_buffer_append(&visit->entities, sim->entities.pool, qn_entities_size(&sim->entities));
    qn_atlas_put_visit(qn_atlas_own(&sim->atlas), level->level.number, visit);
}

static void remember(qn_sim *sim, qn_frozen_level *level) {
    QN_EACH_ENTITY(entity, &sim->entities) {
        if (sim->game->tables.entities[entity->kind].respawns) {
            qn_entity_destroy(&sim->entities, entity->handle);
        }
    }
    qn_sim_keep_visit(sim, level);
}

bool qn_sim_enter_level(qn_sim *sim, int32_t number, const qn_arrival *arrival, qn_error *err) {
    qn_frozen_level *left = NULL;
    qn_frozen_hold(&left, sim->level);
    const bool ok = number == left->level.number || qn_sim_fetch_level(sim, number, err);
    if (ok) {
        qn_buffer travellers = qn_sim_take_travellers(sim);
        if (left->level.remembers) {
            remember(sim, left);
        }
        qn_sim_start_level(sim, arrival, &travellers);
        qn_buffer_free(&travellers);
    }
    qn_frozen_hold(&left, NULL);
    return ok;
}

bool qn_sim_find_way(const qn_sim *sim, const char *place, int32_t *number, qn_arrival *arrival,
                     qn_error *err) {
    const char *slash = strchr(place, '/');
    const qn_path room =
        qn_path_format("%.*s", (int)(slash ? (size_t)(slash - place) : strlen(place)), place);
    const qn_level *here = qn_sim_level(sim);
    const bool stays = strcmp(room.text, qn_string_text(here->name)) == 0 || place == slash;
    *number = stays ? here->number : qn_atlas_find(sim->atlas, room.text);
    *arrival = (qn_arrival){.name = qn_string_of(slash ? slash + 1 : "")};
    if (*number == 0 || !place[0]) {
        return qn_fail(err, NULL, 0, "cannot go to \"%s\": no room is called \"%s\"", place,
                       room.text);
    }
    const qn_frozen_level *known = qn_atlas_level(sim->atlas, *number);
    const qn_level *there = *number == here->number ? here : known ? &known->level : NULL;
    return !slash || !there || qn_level_find_named(there, slash + 1) >= 0 ||
           qn_fail(err, NULL, 0, "cannot go to \"%s\": nothing in that room is called \"%s\"",
                   place, slash + 1);
}

static qn_box extent_of(const qn_level *level) {
    const qn_vec3 corner = qn_cell_corner(level->site.origin);
    return (qn_box){corner, qn_v3_add(corner, qn_cell_corner(level->grid.size))};
}

static bool holds_point(qn_box box, qn_vec3 point) {
    return point.x >= box.min.x && point.x < box.max.x && point.y >= box.min.y &&
           point.y < box.max.y && point.z >= box.min.z && point.z < box.max.z;
}

int32_t qn_sim_find_beyond(const qn_sim *sim, const qn_entity *entity, qn_arrival *arrival) {
    const qn_level *here = qn_sim_level(sim);
    const qn_vec3 point = qn_v3_add(entity->position, extent_of(here).min);
    if (holds_point(extent_of(here), point) || !qn_string_text(here->site.area)[0]) {
        return 0;
    }
    for (int32_t number = 1; number <= sim->atlas->designed.count; number++) {
        const qn_level *room = &qn_atlas_level(sim->atlas, number)->level;
        const qn_box extent = extent_of(room);
        if (number != here->number && qn_string_equal(room->site.area, here->site.area) &&
            holds_point(extent, point)) {
            const qn_vec3 half = qn_v3_scale(entity->size, 0.5F);
            const qn_vec3 inside = qn_v3_min(qn_v3_max(point, qn_v3_add(extent.min, half)),
                                             qn_v3_sub(extent.max, half));
            *arrival = (qn_arrival){.is_placed = true, .at = qn_v3_sub(inside, extent.min)};
            return number;
        }
    }
    return 0;
}
