/* Writes a simulation's state as the body of a saved game. */
#include "sim/save/save.h"
#include "world/data/node_json.h"
#include "world/data/strings.h"
#include "world/file/format.h"
#include "world/records.h"
#include "world/tables.h"

#include <inttypes.h>
#include <string.h>

enum { ALIGNMENT = 8 };

typedef struct {
    const qn_sim *sim;
    const qn_tables *tables;
    qn_buffer *text;
    qn_buffer bytes, strings;
    QN_ARRAY(const qn_frozen_level *) levels;
    qn_error *err;
    bool ok;
} writer;

static void put_json(writer *self, const char *before, json_t *value) {
    qn_buffer_print(self->text, "%s", before);
    qn_json_append(self->text, value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
}

/* Bytes that nothing describes may hold a qn_string wherever one could lie. */
static void list_hidden_strings(writer *self, const qn_node *data) {
    for (size_t at = 0; at + sizeof(qn_string) <= data->size; at += sizeof(uint32_t)) {
        qn_string string;
        memcpy(&string, data->at + at, sizeof string);
        if (qn_string_could_be_key(string) && qn_string_text(string)[0]) {
            const char *text = qn_string_text(string);
            qn_buffer_append(&self->strings, text, strlen(text) + 1);
        }
    }
}

static void put_bytes(writer *self, const char *before, const void *bytes, size_t size) {
    static const char PADDING[ALIGNMENT];
    qn_buffer_print(self->text, "%s[%zu,%zu]", before, self->bytes.size, size);
    qn_buffer_append(&self->bytes, bytes, size);
    qn_buffer_append(&self->bytes, PADDING, -size % ALIGNMENT);
}

/* Writes where the `size` bytes of one struct, or of an array of them, lie. */
static void put_data(writer *self, const char *before, const qn_struct *type, const void *bytes,
                     size_t size) {
    const qn_node data = size == type->size || type->size == 0
                             ? qn_node_of(type, bytes)
                             : qn_node_array(type, bytes, size / type->size);
    qn_error cause = {"its size is not a whole number of them"};
    if (self->ok && (data.size != size || !qn_node_check(&data, &cause))) {
        self->ok = qn_fail(self->err, NULL, 0, "cannot save %s: %s", type->name, cause.message);
    }
    if (type->field_count > 0) {
        qn_node_list_strings(&data, &self->strings);
    } else {
        list_hidden_strings(self, &data);
    }
    put_bytes(self, before, bytes, size);
}

static void put_tables(writer *self) {
    const qn_struct state = qn_game_state_struct(self->sim->game);
    json_t *components = json_array();
    for (int32_t i = 0; i < self->tables->component_count; i++) {
        json_array_append_new(components, qn_schema_of(&self->tables->components[i]));
    }
    json_t *blocks = json_array();
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        const qn_struct block = qn_block_struct(self->tables, slot);
        json_array_append_new(blocks, qn_schema_of(&block));
    }
    json_t *kinds = json_array();
    for (int32_t i = 0; i < self->tables->entity_count; i++) {
        const qn_entity_kind *kind = &self->tables->entities[i];
        json_array_append_new(kinds, json_pack("[s,I]", kind->name, (json_int_t)kind->components));
    }
    put_json(self, ",\n\"tables\":",
             json_pack("{s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o}", "engine",
                       qn_schema_of(&qn_core_struct), "party", qn_schema_of(&qn_party_struct),
                       "journey", qn_schema_of(&qn_journey_struct), "progress",
                       qn_schema_of(&self->sim->progress), "state", qn_schema_of(&state), "entity",
                       qn_schema_of(&qn_entity_struct), "components", components, "blocks", blocks,
                       "kinds", kinds));
}

/* Its place in the list of levels, which holds each one once. */
static int32_t index_of(writer *self, const qn_frozen_level *frozen) {
    for (int32_t i = 0; i < self->levels.count; i++) {
        const qn_frozen_level *known = self->levels.items[i];
        if (known->hash == frozen->hash && known->level.edition == frozen->level.edition &&
            known->level.pinned == frozen->level.pinned) {
            return i;
        }
    }
    *QN_PUSH(self->levels) = frozen;
    return self->levels.count - 1;
}

/* The slots without their components, and then each component of the entities that carry it. */
static void put_entities(writer *self, const qn_entity_pool *pool) {
    qn_entities all = self->sim->entities; /* Only read, for its layout. */
    all.pool = (qn_entity_pool *)pool;
    qn_buffer rows = {0};
    for (int32_t slot = 0; slot < pool->used; slot++) {
        qn_buffer_append(&rows, qn_entities_slot(&all, slot), sizeof(qn_entity));
    }
    qn_buffer_print(self->text, ",\"first_free\":%d", pool->first_free);
    put_data(self, ",\"entities\":", &qn_entity_struct, rows.bytes, rows.size);
    qn_buffer_print(self->text, ",\"components\":[");
    for (int32_t i = 0; i < self->tables->component_count; i++) {
        const qn_struct *type = &self->tables->components[i];
        rows.size = 0;
        QN_EACH_ENTITY(entity, &all) {
            const void *data = qn_entity_component(&all, entity, i);
            qn_buffer_append(&rows, data, data ? type->size : 0);
        }
        put_data(self, i > 0 ? "," : "", type, rows.bytes, rows.size);
    }
    qn_buffer_print(self->text, "]");
    qn_buffer_free(&rows);
}

/* A level as play has left it. Only the layers that differ from the level's are written. */
static void put_room(writer *self, const qn_frozen_level *level, const qn_grid *grid,
                     const qn_grid *layers, const qn_entity_pool *pool) {
    qn_buffer_print(self->text, "{\"level\":%d,\"layers\":{", index_of(self, level));
    const char *comma = "";
    for (int32_t i = 0; i < qn_tables_layer_count(self->tables); i++) {
        const bool is_main = i == qn_tables_main_layer(self->tables);
        const qn_grid *played = is_main ? grid : &layers[i];
        if (played->chunks && played->hash != qn_level_layer(&level->level, i)->hash) {
            put_json(self, comma, json_string(is_main ? "" : self->tables->layers[i].name));
            qn_buffer_print(self->text, ":");
            qn_packed_print(self->text, self->tables, played);
            comma = ",";
        }
    }
    qn_buffer_print(self->text, "}");
    put_entities(self, pool);
    qn_buffer_print(self->text, "}");
}

static void put_atlas(writer *self) {
    const qn_atlas *atlas = self->sim->atlas;
    const qn_node settings = qn_settings_node(&atlas->settings);
    qn_buffer_print(self->text, ",\n\"fixed_seed\":%s,\"given\":%d,\"settings\":",
                    atlas->fixed_seed ? "true" : "false",
                    atlas->given ? index_of(self, atlas->given) : -1);
    if (!qn_node_write_json(&settings, self->text) && self->ok) {
        self->ok = qn_fail(self->err, NULL, 0, "a text setting is not UTF-8");
    }
    qn_buffer_print(self->text, ",\n\"edited\":[");
    for (int32_t i = 0; i < atlas->edited.count; i++) {
        qn_buffer_print(self->text, "%s%d", i > 0 ? "," : "",
                        index_of(self, atlas->edited.items[i]));
    }
    qn_buffer_print(self->text, "],\n\"visits\":[");
    for (int32_t i = 0; i < atlas->visits.count; i++) {
        const qn_visit *visit = atlas->visits.items[i];
        qn_buffer_print(self->text, "%s", i > 0 ? ",\n" : "");
        put_room(self, visit->level, &visit->grid, visit->layers,
                 (const void *)visit->entities.bytes);
    }
    qn_buffer_print(self->text, "]");
}

static bool is_designed(const qn_atlas *atlas, const qn_level *level) {
    return level->number <= atlas->designed.count &&
           qn_string_equal(atlas->designed.items[level->number - 1]->level.name, level->name);
}

/* The edition of the designed level that it stands in for, or zero. */
static uint32_t source_of(const qn_atlas *atlas, const qn_level *level) {
    return is_designed(atlas, level) ? atlas->designed.items[level->number - 1]->level.edition : 0;
}

static void put_levels(writer *self) {
    const qn_path holder = qn_save_holder(self->sim);
    qn_buffer_print(self->text, ",\n\"levels\":[");
    for (int32_t i = 0; self->ok && i < self->levels.count; i++) {
        const qn_frozen_level *frozen = self->levels.items[i];
        const qn_level *level = &frozen->level;
        put_json(self, i > 0 ? ",\n{\"about\":" : "{\"about\":",
                 json_pack("{s:o*,s:b,s:b,s:b,s:I,s:I}", "name",
                           json_string(qn_string_text(level->name)), "designed",
                           is_designed(self->sim->atlas, level), "edited",
                           qn_frozen_is_edited(frozen), "pinned", level->pinned, "edition",
                           (json_int_t)level->edition, "source",
                           (json_int_t)source_of(self->sim->atlas, level)));
        qn_buffer_print(self->text, ",\"level\":");
        self->ok = qn_level_print(self->text, level, holder.text, true, self->err);
        qn_buffer_print(self->text, "}");
    }
    qn_buffer_print(self->text, "]");
}

static void put_state(writer *self) {
    const qn_sim *sim = self->sim;
    const qn_struct state = qn_game_state_struct(sim->game);
    put_data(self, ",\n\"engine\":", &qn_core_struct, &sim->core, qn_core_struct.size);
    put_data(self, ",\"party\":", &qn_party_struct, &sim->party, sizeof sim->party);
    put_data(self, ",\"journey\":", &qn_journey_struct, &sim->journey, sizeof sim->journey);
    put_data(self, ",\"progress\":", &sim->progress, sim->core.progress, sim->progress.size);
    put_data(self, ",\"state\":", &state, sim->state, state.size);
    for (int32_t slot = 0; slot < QN_MAX_BLOCKS; slot++) {
        const qn_struct block = qn_block_struct(self->tables, slot);
        put_data(self, slot > 0 ? "," : ",\"blocks\":[", &block, sim->blocks[slot].bytes,
                 sim->blocks[slot].size);
    }
    qn_buffer_print(self->text, "],\n\"room\":");
    put_room(self, sim->level, &sim->grid, sim->layers, sim->entities.pool);
}

bool qn_save_body_write(qn_buffer *out, const qn_sim *sim, qn_error *err) {
    const qn_game *game = sim->game;
    qn_error cause;
    if (game->check && !game->check(sim->state, sim, &cause)) {
        return qn_fail(err, NULL, 0, "cannot save: %s", cause.message);
    }
    writer self = {.sim = sim, .tables = &game->tables, .text = out, .err = err, .ok = true};
    qn_buffer_print(out, "{\"version\":%d,\"rules\":%d,\"state_version\":%d,\"slot_mask\":%" PRIu32,
                    QN_SAVE_VERSION, game->rules_version, game->state_version,
                    sim->entities.slot_mask);
    put_tables(&self);
    put_state(&self);
    put_atlas(&self);
    put_levels(&self);
    put_bytes(&self, ",\n\"strings\":", self.strings.bytes, self.strings.size);
    qn_buffer_append(out, "}", sizeof "}");
    qn_buffer_append(out, self.bytes.bytes, self.bytes.size);
    qn_buffer_free(&self.bytes);
    qn_buffer_free(&self.strings);
    qn_free(self.levels.items);
    return self.ok && (out->size <= QN_MAX_FILE_BYTES ||
                       qn_fail(err, NULL, 0, "the saved game would be over the limit of %d MB",
                               QN_MAX_FILE_BYTES >> 20));
}
