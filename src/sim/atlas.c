#include "sim/atlas.h"

#include "core/files.h"
#include "core/whole_numbers.h"
#include "import/import.h"
#include "sim/generate.h"
#include "world/chunks.h"
#include "world/tables.h"

#include <quoin/import.h>

#include <string.h>

qn_visit *qn_visit_create(qn_frozen_level *level) {
    qn_visit *visit = QN_NEW(qn_visit);
    atomic_init(&visit->owners, 1);
    qn_frozen_hold(&visit->level, level);
    return visit;
}

static void release_visit(qn_visit *visit) {
    if (atomic_fetch_sub(&visit->owners, 1) == 1) {
        qn_grid_free(&visit->grid);
        qn_layers_free(visit->layers, visit->level->level.tables->layer_count);
        qn_buffer_free(&visit->entities);
        qn_frozen_hold(&visit->level, NULL);
        qn_free(visit);
    }
}

static void add_level(qn_level_list *list, qn_frozen_level *level) {
    qn_frozen_level **place = QN_PUSH(*list);
    *place = NULL;
    qn_frozen_hold(place, level);
}

static void add_levels(qn_level_list *list, const qn_level_list *from) {
    for (int32_t i = 0; i < from->count; i++) {
        add_level(list, from->items[i]);
    }
}

void qn_level_list_free(qn_level_list *list) {
    for (int32_t i = 0; i < list->count; i++) {
        qn_frozen_hold(&list->items[i], NULL);
    }
    qn_free(list->items);
}

qn_atlas *qn_atlas_create_empty(bool fixed_seed, const qn_settings *settings) {
    qn_atlas *atlas = QN_NEW(qn_atlas);
    atomic_init(&atlas->owners, 1);
    atlas->fixed_seed = fixed_seed;
    atlas->settings = *settings;
    return atlas;
}

void qn_atlas_hold(qn_atlas **holder, qn_atlas *atlas) {
    qn_atlas *old = *holder;
    if (old == atlas) {
        return;
    }
    if (atlas) {
        atomic_fetch_add(&atlas->owners, 1);
    }
    *holder = atlas;
    if (old && atomic_fetch_sub(&old->owners, 1) == 1) {
        qn_frozen_hold(&old->given, NULL);
        qn_level_list_free(&old->designed);
        qn_level_list_free(&old->edited);
        for (int32_t i = 0; i < old->visits.count; i++) {
            release_visit(old->visits.items[i]);
        }
        qn_free(old->visits.items);
        qn_free(old);
    }
}

qn_atlas *qn_atlas_own(qn_atlas **holder) {
    const qn_atlas *old = *holder;
    if (atomic_load(&old->owners) == 1) {
        return *holder;
    }
    qn_atlas *copy = qn_atlas_create_empty(old->fixed_seed, &old->settings);
    qn_frozen_hold(&copy->given, old->given);
    add_levels(&copy->designed, &old->designed);
    add_levels(&copy->edited, &old->edited);
    for (int32_t i = 0; i < old->visits.count; i++) {
        atomic_fetch_add(&old->visits.items[i]->owners, 1);
        *QN_PUSH(copy->visits) = old->visits.items[i];
    }
    copy->hash = old->hash;
    qn_atlas_hold(holder, NULL);
    *holder = copy;
    return copy;
}

/* ---- Designed levels ---- */

/* The settings that the player changed from their defaults win over a designed level's own.
 * Returns whether any of those bears on play. */
static bool apply_chosen_settings(qn_settings *settings, const qn_settings *chosen) {
    const qn_settings defaults = qn_settings_default(chosen->tables);
    bool changes_play = false;
    for (int32_t i = 0; i < chosen->tables->setting_count; i++) {
        if (!qn_setting_equal(chosen, &defaults, i)) {
            settings->numbers[i] = chosen->numbers[i];
            changes_play |= chosen->tables->settings[i].group == QN_GROUP_RULES;
        }
    }
    return changes_play;
}

static bool read_designed(qn_atlas *atlas, const qn_game *game, const char *folder, qn_error *err) {
    qn_world world = {0};
    bool ok = true;
    for (int32_t i = 0; ok && i < game->designed_level_count; i++) {
        const qn_path path = qn_path_join(folder, game->designed_levels[i]);
        ok = qn_world_open(&world, &game->tables, path.text, err);
    }
    for (int32_t i = 0; ok && i < world.rooms.count; i++) {
        qn_level *room = &world.rooms.items[i];
        room->number = i + 1;
        if (apply_chosen_settings(&room->settings, &atlas->settings)) {
            qn_ease_while_lost(game, room, folder);
        }
        *QN_PUSH(atlas->designed) = qn_level_freeze_original(room);
    }
    qn_world_free(&world);
    return ok;
}

static bool makes_same_levels(const qn_atlas *a, const qn_atlas *b) {
    const qn_tables *tables = a->settings.tables;
    bool same = a->fixed_seed == b->fixed_seed;
    for (int32_t i = 0; same && i < tables->setting_count; i++) {
        same = tables->settings[i].group == QN_GROUP_PLAYER ||
               qn_setting_equal(&a->settings, &b->settings, i);
    }
    return same;
}

/* A designed level that is given by its file takes that one's place in the run. */
static void take_given(qn_atlas *atlas, const qn_level *level) {
    qn_level given = *level; /* Only read, so it may share the caller's memory. */
    given.settings = atlas->settings;
    for (int32_t i = 0; qn_string_text(level->file)[0] && i < atlas->designed.count; i++) {
        const qn_level *room = &atlas->designed.items[i]->level;
        if (qn_string_equal(room->name, level->name) &&
            qn_file_is_same(qn_string_text(room->file), qn_string_text(level->file))) {
            given.number = room->number;
            given.site = room->site;
        }
    }
    atlas->given = qn_level_freeze_original(&given);
}

qn_atlas *qn_atlas_create(const qn_game *game, const qn_sim_desc *desc, const qn_atlas *known,
                          qn_error *err) {
    const qn_settings usual =
        desc->level ? desc->level->settings : qn_settings_default(&game->tables);
    qn_atlas *atlas =
        qn_atlas_create_empty(desc->fixed_seed, desc->settings ? desc->settings : &usual);
    if (known && makes_same_levels(atlas, known)) {
        add_levels(&atlas->designed, &known->designed);
    } else if ((!desc->fixed_seed || (!game->generate && desc->asset_folder)) &&
               !read_designed(atlas, game, desc->asset_folder, err)) {
        qn_atlas_hold(&atlas, NULL);
        return NULL;
    }
    if (desc->level) {
        take_given(atlas, desc->level);
    }
    return atlas;
}

/* ---- Finding and keeping ---- */

static int32_t edited_index(const qn_atlas *atlas, int32_t number) {
    int32_t index = atlas->edited.count - 1;
    while (index >= 0 && atlas->edited.items[index]->level.number != number) {
        index--;
    }
    return index;
}

static int32_t visit_index(const qn_atlas *atlas, int32_t number) {
    int32_t index = atlas->visits.count - 1;
    while (index >= 0 && atlas->visits.items[index]->level->level.number != number) {
        index--;
    }
    return index;
}

qn_frozen_level *qn_atlas_level(const qn_atlas *atlas, int32_t number) {
    const int32_t edited = edited_index(atlas, number);
    if (edited >= 0) {
        return atlas->edited.items[edited];
    }
    if (atlas->given && atlas->given->level.number == number) {
        return atlas->given;
    }
    return number >= 1 && number <= atlas->designed.count ? atlas->designed.items[number - 1]
                                                          : NULL;
}

int32_t qn_atlas_find(const qn_atlas *atlas, const char *name) {
    for (int32_t i = 0; i < atlas->designed.count; i++) {
        if (strcmp(qn_string_text(atlas->designed.items[i]->level.name), name) == 0) {
            return i + 1;
        }
    }
    uint64_t number = 0;
    return qn_number_parse_unsigned(name, &number) && number <= QN_MAX_LEVEL_NUMBER
               ? (int32_t)number
               : 0;
}

int32_t qn_atlas_find_near(const qn_atlas *atlas, const qn_level *level) {
    int32_t found = 0;
    for (int32_t i = 0; i < atlas->designed.count; i++) {
        const bool has_name = qn_string_equal(atlas->designed.items[i]->level.name, level->name);
        found = has_name && (found == 0 || i + 1 == level->number) ? i + 1 : found;
    }
    return found;
}

qn_visit *qn_atlas_visit(const qn_atlas *atlas, int32_t number) {
    const int32_t index = visit_index(atlas, number);
    return index >= 0 ? atlas->visits.items[index] : NULL;
}

void qn_atlas_put_edited(qn_atlas *atlas, int32_t number, qn_frozen_level *level) {
    const int32_t index = edited_index(atlas, number);
    if (level) {
        add_level(&atlas->edited, level);
    }
    if (index >= 0) {
        qn_frozen_hold(&atlas->edited.items[index], NULL);
        atlas->edited.items[index] = atlas->edited.items[--atlas->edited.count];
    }
}

static uint64_t hash_visit(const qn_visit *visit) {
    const uint64_t cells = qn_layers_hash(qn_hash_mix(visit->level->hash, visit->grid.hash),
                                          visit->layers, visit->level->level.tables->layer_count);
    return qn_hash_bytes(visit->entities.bytes, visit->entities.size, cells);
}

void qn_atlas_put_visit(qn_atlas *atlas, int32_t number, qn_visit *visit) {
    const int32_t index = visit_index(atlas, number);
    if (index >= 0) {
        atlas->hash ^= hash_visit(atlas->visits.items[index]);
        release_visit(atlas->visits.items[index]);
        atlas->visits.items[index] = atlas->visits.items[--atlas->visits.count];
    }
    if (visit) {
        atlas->hash ^= hash_visit(visit);
        *QN_PUSH(atlas->visits) = visit;
    }
}
