/* What the files that read the body of a saved game share. */
#ifndef QUOIN_SIM_SAVE_READER_H
#define QUOIN_SIM_SAVE_READER_H

#include "core/arena.h"
#include "sim/save/save.h"

/* A struct as the build that saved it had it, and as this one has. */
typedef struct {
    qn_struct then, now;
    int32_t index; /* Of a component or a block in this build, or -1 if it is gone. */
    bool is_same;  /* The bytes can be taken as they are. */
} qn_saved_type;

typedef struct {
    qn_json json;
    const char *bytes; /* What follows the JSON. */
    size_t size;
    bool same_build;
    qn_arena arena;
    qn_sim *sim; /* Being filled. */

    qn_saved_type entity, components[QN_MAX_COMPONENTS];
    int32_t component_count;
    qn_level_list levels;
} qn_save_reader;

/* Reports a cause that lies in the saved game. Returns false. */
bool qn_save_refuse(const qn_save_reader *reader, const char *format, ...) QN_PRINTF(2, 3);

/* ---- data_read.c ---- */

bool qn_saved_type_read(qn_save_reader *reader, const json_t *schema, const qn_struct *now,
                        qn_saved_type *type);
/* Reads a list of tables, and matches each by its name to one of the `count` in `now`. `types` has
 * room for `room`. */
bool qn_saved_types_read(qn_save_reader *reader, const json_t *schemas, const qn_struct *now,
                         int32_t count, qn_saved_type *types, int32_t room);
/* The bytes that `place` names. */
bool qn_saved_bytes(const qn_save_reader *reader, const json_t *place, const char **bytes,
                    size_t *size);
/* Makes `out` the array of structs at `place`, in this build's layout. Fields that are new are as
 * in `blank`, or have their defaults if that is NULL. */
bool qn_saved_data_read(const qn_save_reader *reader, const json_t *place,
                        const qn_saved_type *type, const void *blank, qn_buffer *out);

/* ---- room_read.c ---- */

/* The level at this place in the saved game's list, or NULL after an error. */
qn_frozen_level *qn_saved_level(const qn_save_reader *reader, const json_t *index);
/* Makes the level, the cells and the entities of the reader's simulation those of `room`. */
bool qn_saved_room_read(qn_save_reader *reader, const json_t *room);

#endif
