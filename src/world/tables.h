/* What the engine reads from a game's tables, with the defaults filled in. */
#ifndef QUOIN_WORLD_TABLES_H
#define QUOIN_WORLD_TABLES_H

#include "world/field_values.h"

#include <quoin/tables.h>

/* Fails, naming the row, if the tables break a rule or a limit of quoin/tables.h. */
bool qn_tables_check(const qn_tables *tables, qn_error *err);
/* `max_entities`, and a kind's `size`, with their defaults filled in. */
int32_t qn_tables_entity_limit(const qn_tables *tables);
qn_vec3 qn_entity_kind_size(const qn_entity_kind *kind);
/* How many layers a level has, at least one, and the index of the main one. */
int32_t qn_tables_layer_count(const qn_tables *tables);
int32_t qn_tables_main_layer(const qn_tables *tables);
/* The one layer of a game that names none has no name. */
qn_layer_desc qn_tables_layer(const qn_tables *tables, int32_t index);
/* The index of the named row, or -1. */
int32_t qn_layer_find(const qn_tables *tables, const char *name);

void qn_settings_copy_group(qn_settings *to, const qn_settings *from, qn_setting_group group);
bool qn_setting_equal(const qn_settings *a, const qn_settings *b, int32_t index);
/* A setting of any type, as qn_settings_set reads it. Long text is cut short. */
qn_field_text qn_setting_format(const qn_settings *settings, int32_t index);

#endif
