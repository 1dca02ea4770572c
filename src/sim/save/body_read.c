/* Reads the body of a saved game, which another build may have written, and checks all of it. */
#include "core/arena.h"
#include "sim/save/reader.h"
#include "world/data/node_json.h"
#include "world/file/format.h"
#include "world/records.h"
#include "world/tables.h"

#include <string.h>

static json_t *member(const qn_save_reader *reader, const char *key) {
    return json_object_get(reader->json.root, key);
}

static const json_t *table(const qn_save_reader *reader, const char *key) {
    return json_object_get(member(reader, "tables"), key);
}

static bool read_header(qn_save_reader *reader) {
    const qn_game *game = reader->sim->game;
    const json_int_t version = json_integer_value(member(reader, "version"));
    reader->same_build = json_integer_value(member(reader, "rules")) == game->rules_version &&
                         json_integer_value(member(reader, "state_version")) == game->state_version;
    return (version >= 1 && version <= QN_SAVE_VERSION) ||
           qn_save_refuse(reader, "its version is not one that this Quoin reads");
}

/* Makes the program know each text, so that the qn_strings which stand for them are accepted. */
static bool read_strings(const qn_save_reader *reader) {
    const char *texts = NULL;
    size_t size = 0;
    if (!qn_saved_bytes(reader, member(reader, "strings"), &texts, &size)) {
        return false;
    }
    if (size > 0 && texts[size - 1] != '\0') {
        return qn_save_refuse(reader, "its last text has no end");
    }
    for (size_t at = 0; at < size; at += strlen(texts + at) + 1) {
        qn_string_of(texts + at);
    }
    return true;
}

/* Reads one struct over `bytes`, which hold what its new fields start as. */
static bool read_single(qn_save_reader *reader, const char *key, const qn_struct *now,
                        void *bytes) {
    qn_saved_type type;
    qn_buffer data = {0};
    const bool ok = qn_saved_type_read(reader, table(reader, key), now, &type) &&
                    qn_saved_data_read(reader, member(reader, key), &type, bytes, &data) &&
                    (data.size == now->size || type.then.size == 0 ||
                     qn_save_refuse(reader, "its %s has the wrong size", key));
    if (ok) {
        memcpy(bytes, data.bytes, data.size);
    }
    qn_buffer_free(&data);
    return ok;
}

static bool read_blocks(qn_save_reader *reader) {
    qn_sim *sim = reader->sim;
    qn_struct now[QN_MAX_BLOCKS];
    qn_saved_type types[QN_MAX_BLOCKS];
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        now[slot] = qn_block_struct(&sim->game->tables, slot);
    }
    const json_t *schemas = table(reader, "blocks");
    bool ok = qn_saved_types_read(reader, schemas, QN_TABLE(now), QN_TABLE(types));
    for (size_t i = 0; ok && i < json_array_size(schemas); i++) {
        const json_t *place = json_array_get(member(reader, "blocks"), i);
        const int32_t slot = types[i].index;
        const bool is_dropped =
            slot < 0 || (types[i].then.field_count > 0 && slot >= sim->game->tables.block_count);
        ok = is_dropped || qn_saved_data_read(reader, place, &types[i], NULL, &sim->blocks[slot]);
    }
    return ok;
}

/* A file that does not say is of one player. */
static bool read_party(qn_save_reader *reader) {
    qn_sim *sim = reader->sim;
    sim->party.inputs[0] = sim->core.input;
    if (!member(reader, "party")) {
        return true;
    }
    return read_single(reader, "party", &qn_party_struct, &sim->party) &&
           (sim->party.present < QN_BIT(qn_most_players(sim->game)) ||
            qn_save_refuse(reader, "it has more players than the game is for"));
}

static bool read_state(qn_save_reader *reader) {
    qn_sim *sim = reader->sim;
    const qn_struct state = qn_game_state_struct(sim->game);
    qn_sim_reset_state(sim);
    return read_single(reader, "engine", &qn_core_struct, &sim->core) && read_party(reader) &&
           read_single(reader, "journey", &qn_journey_struct, &sim->journey) &&
           read_single(reader, "progress", &sim->progress, sim->core.progress) &&
           read_single(reader, "state", &state, sim->state) && read_blocks(reader);
}

static bool read_atlas(qn_save_reader *reader, const qn_sim *like) {
    qn_sim *sim = reader->sim;
    qn_settings settings = qn_settings_default(&sim->game->tables);
    const qn_node fields = qn_settings_node(&settings);
    qn_node_read_json(&fields, &reader->json, reader->json.root, "settings", true);
    const qn_sim_desc source = {.asset_folder = sim->asset_folder.text,
                                .fixed_seed = json_is_true(member(reader, "fixed_seed")),
                                .settings = &settings};
    sim->atlas = qn_atlas_create(sim->game, &source, like->atlas, reader->json.err);
    return sim->atlas != NULL;
}

/* A designed level is known by its name, since others may have been put before it. Once its
 * file has changed, edits to it are out of date, and it is brought up to the file like any other.
 */
static qn_frozen_level *freeze_saved(const qn_sim *like, const qn_atlas *atlas, qn_level *level,
                                     const json_t *about) {
    level->name = qn_string_of(qn_json_text(about, "name"));
    level->pinned = json_is_true(json_object_get(about, "pinned"));
    level->edition = (uint32_t)json_integer_value(json_object_get(about, "edition"));
    qn_settings_copy_group(&level->settings, qn_sim_settings(like), QN_GROUP_PLAYER);
    const bool is_designed = json_is_true(json_object_get(about, "designed"));
    const int32_t number = is_designed ? qn_atlas_find_near(atlas, level) : 0;
    bool is_edited = json_is_true(json_object_get(about, "edited"));
    if (number > 0) {
        const qn_level *source = &atlas->designed.items[number - 1]->level;
        level->number = number;
        level->file = source->file;
        level->map = source->map;
        if (source->edition != json_integer_value(json_object_get(about, "source"))) {
            is_edited = level->pinned = false;
        }
    }
    return is_edited ? qn_level_freeze(level) : qn_level_freeze_original(level);
}

static bool read_levels(qn_save_reader *reader, const qn_sim *like) {
    const qn_tables *tables = &like->game->tables;
    const qn_path holder = qn_save_holder(like);
    const qn_level_reader source = {&reader->json, tables, holder.text, .lenient = true};
    const json_t *list = member(reader, "levels");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        json_t *object = json_object_get(entry, "level");
        qn_level level = qn_level_empty(tables);
        qn_error cause = {"a level is missing"};
        ok = !object || qn_level_read(&source, object, &level);
        ok = ok && ((object && qn_level_check_size(&level, &cause)) ||
                    qn_save_refuse(reader, "%s", cause.message));
        if (ok) {
            *QN_PUSH(reader->levels) =
                freeze_saved(like, reader->sim->atlas, &level, json_object_get(entry, "about"));
        }
        qn_level_free(&level);
    }
    return ok;
}

static bool read_kept_levels(const qn_save_reader *reader) {
    qn_atlas *atlas = reader->sim->atlas;
    if (json_integer_value(member(reader, "given")) >= 0) {
        qn_frozen_hold(&atlas->given, qn_saved_level(reader, member(reader, "given")));
        if (!atlas->given) {
            return false;
        }
    }
    for (size_t i = 0; i < json_array_size(member(reader, "edited")); i++) {
        qn_frozen_level *level =
            qn_saved_level(reader, json_array_get(member(reader, "edited"), i));
        if (!level) {
            return false;
        }
        if (level->level.pinned || qn_frozen_is_edited(level)) {
            qn_atlas_put_edited(atlas, level->level.number, level);
        }
    }
    return true;
}

static bool read_rooms(qn_save_reader *reader) {
    qn_sim *sim = reader->sim;
    const qn_tables *tables = &sim->game->tables;
    const json_t *components = table(reader, "components");
    reader->component_count = (int32_t)json_array_size(components);
    if (!qn_saved_type_read(reader, table(reader, "entity"), &qn_entity_struct, &reader->entity) ||
        !qn_saved_types_read(reader, components, tables->components, tables->component_count,
                             QN_TABLE(reader->components))) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(member(reader, "visits")); i++) {
        if (!qn_saved_room_read(reader, json_array_get(member(reader, "visits"), i))) {
            return false;
        }
        qn_sim_keep_visit(sim, sim->level);
    }
    return qn_saved_room_read(reader, member(reader, "room"));
}

static bool check_rules(const qn_save_reader *reader) {
    const qn_sim *sim = reader->sim;
    qn_error cause = {"the game does not accept it"};
    if (sim->core.change == QN_CHANGE_LEVEL && sim->core.change_number == 0) {
        return qn_save_refuse(reader, "it is on its way to level 0");
    }
    return !sim->game->check || sim->game->check(sim->state, sim, &cause) ||
           qn_save_refuse(reader, "%s", cause.message);
}

qn_sim *qn_save_body_read(const qn_sim *like, const qn_buffer *body, const char *name,
                          qn_error *err) {
    const size_t length = body->size > 0 ? strlen(body->bytes) : 0;
    const size_t start = length < body->size ? length + 1 : length;
    qn_save_reader reader = {.json = {.path = name, .err = err},
                             .bytes = body->size > 0 ? body->bytes + start : "",
                             .size = body->size - start,
                             .sim = qn_sim_allocate(like->game, like->asset_folder.text)};
    qn_buffer_append(&reader.json.text, body->bytes, length);
    const bool ok = qn_json_parse(&reader.json) && read_header(&reader) && read_strings(&reader) &&
                    read_state(&reader) && read_atlas(&reader, like) &&
                    read_levels(&reader, like) && read_kept_levels(&reader) &&
                    read_rooms(&reader) && check_rules(&reader);
    qn_level_list_free(&reader.levels);
    qn_arena_free(&reader.arena);
    qn_json_close(&reader.json);
    if (!ok) {
        qn_sim_destroy(reader.sim);
    }
    return ok ? reader.sim : NULL;
}
