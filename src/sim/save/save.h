/* The inside of a saved game (docs/formats.md). Its body is JSON, a zero, and then the bytes of
 * described structs, whose tables the JSON holds. */
#ifndef QUOIN_SIM_SAVE_SAVE_H
#define QUOIN_SIM_SAVE_SAVE_H

#include "core/arena.h"
#include "core/json.h"
#include "sim/sim.h"
#include "world/data/node.h"

#include <quoin/save.h>

enum { QN_SAVE_VERSION = 1 };

/* ---- schema.c ---- */

json_t *qn_schema_of(const qn_struct *type);
/* Fails unless it is a sound table. What `type` points to lies in `arena` and in `schema`. */
bool qn_schema_read(const json_t *schema, qn_arena *arena, qn_struct *type, qn_error *err);

/* ---- body_write.c, body_read.c ---- */

bool qn_save_body_write(qn_buffer *out, const qn_sim *sim, qn_error *err);
/* Returns a simulation that holds the saved state but cannot play it, or NULL. `like` gives the
 * game and its designed levels, and `name` stands for the body in errors. */
qn_sim *qn_save_body_read(const qn_sim *like, const qn_buffer *body, const char *name,
                          qn_error *err);

/* ---- file.c ---- */

/* Appends the body of a saved game as it is in the file: packed. */
bool qn_save_read_packed(const qn_game *game, const char *path, qn_buffer *packed, qn_error *err);

/* ---- load.c ---- */

/* Gives `sim` the state in a packed body. A failure changes nothing. */
bool qn_sim_load(qn_sim *sim, const qn_buffer *packed, const char *name, qn_error *err);
/* Its two halves. Only the second calls the game's rules, and so needs the cache. */
bool qn_sim_load_as_saved(qn_sim *sim, const qn_buffer *packed, const char *name, qn_error *err);
void qn_sim_bring_up_to_date(qn_sim *sim);

/* The path that a saved level's references to other files start from. */
static inline qn_path qn_save_holder(const qn_sim *sim) {
    return qn_path_join(sim->asset_folder.text, "save");
}

/* What a saved game is listed with. */
typedef struct {
    int64_t time;  /* Seconds since 1970. */
    int64_t ticks; /* That had been played. */
    char line[QN_MAX_TEXT];
    qn_image picture; /* The caller frees it. It has no pixels if there was none. */
} qn_save_info;

bool qn_save_peek(const qn_game *game, const char *path, qn_save_info *info, qn_error *err);

#endif
