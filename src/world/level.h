/* What files, the session and the editor ask of a level. */
#ifndef QUOIN_WORLD_LEVEL_H
#define QUOIN_WORLD_LEVEL_H

#include <quoin/level.h>

/* Of everything that a level file holds, but its art and its entities' ids. */
uint64_t qn_level_hash(const qn_level *level);
/* Sets `file` to `path`, and `name` to follow it. */
void qn_level_name_after(qn_level *level, const char *path);

enum { QN_MAX_PLACEMENT_ID = 1 << 24 };

/* A placement of `kind` with default fields and no id. */
qn_placement qn_placement_default(const qn_tables *tables, int32_t kind);
/* Whether two placements are alike in all but their ids. */
bool qn_placement_equal(const qn_placement *a, const qn_placement *b);
/* Brings each setting, field, position and layer to the nearest that a level file can hold, and
 * clears references to entities that are gone. */
void qn_level_confine(qn_level *level);
/* Whether a placement at `at` is at least partly on the level, as a level file requires. */
bool qn_level_holds(const qn_level *level, qn_vec3 at);
/* Where its entity starts. */
qn_vec3 qn_placement_centre(const qn_tables *tables, const qn_placement *placement);
/* Fails, saying what to change, if a required entity is missing or there are too many. */
bool qn_level_check(const qn_level *level, qn_error *err);

/* Named levels, as one file or several give them. Zero is empty. */
typedef struct {
    QN_ARRAY(qn_level) rooms;
} qn_world;

void qn_world_free(qn_world *world);

/* The index of the first placement that has this name, or whose id it is; or -1. */
int32_t qn_level_find_named(const qn_level *level, const char *name);
/* As qn_sim_facing. */
float qn_placement_facing(const qn_tables *tables, const qn_placement *placement);

#endif
