/* quoin/level.h: a level as it was generated or drawn, before anyone plays it, and its file. */
#ifndef QUOIN_LEVEL_H
#define QUOIN_LEVEL_H

#include <quoin/file.h>
#include <quoin/grid.h>
#include <quoin/memory.h>
#include <quoin/omissions.h>
#include <quoin/tables.h>

QN_BEGIN_DECLS

enum { QN_MAX_LEVEL_NUMBER = 1000000 };

/* An entity that the level starts with. */
typedef struct {
    uint32_t id; /* Above zero. Stable through edits, but not saved. */
    int32_t kind;
    qn_vec3 at;                  /* Its cell. Fractions move it off the grid. */
    float fields[QN_MAX_FIELDS]; /* In the order of the kind's fields. */
} qn_placement;

/* The Tiled or LDtk map whose art a level is shown in. Play never depends on it. */
typedef struct {
    qn_path file;  /* In full. Empty for the game's own art. */
    qn_cell shift; /* Where the map's first cell lies in the level. */
} qn_level_art;

/* Zero is no level, and may be copied into or freed. Copy with qn_level_copy. */
typedef struct {
    const qn_tables *tables;
    uint64_t seed;  /* Seeds the generator and the random numbers of play. */
    int32_t number; /* Its place in a run, from 1. */
    qn_settings settings;
    qn_grid grid;
    QN_ARRAY(qn_placement) placements; /* In order of id. */
    qn_level_art art;
    qn_omissions left_out; /* Of the file that it was imported from. Not saved. */
    bool pinned;      /* Play stays on this level instead of moving on. Edits set it. Not saved. */
    uint32_t edition; /* An edit that changes this starts the level afresh. Not saved. */
} qn_level;

/* Level 1 with default settings and no cells: give it some with qn_grid_create. */
qn_level qn_level_empty(const qn_tables *tables);
/* Frees what `to` held and makes it equal to `from`. */
void qn_level_copy(qn_level *to, const qn_level *from);
void qn_level_free(qn_level *level);
/* Of everything that a level file holds, but its art. */
uint64_t qn_level_hash(const qn_level *level);

/* A placement of `kind` with default fields and no id. */
qn_placement qn_placement_default(const qn_tables *tables, int32_t kind);
/* Adds an entity with default fields. The pointer is good until the next add or remove. */
qn_placement *qn_level_place(qn_level *level, int32_t kind, qn_cell cell);
/* Adds `count` entities, each on a random cell of `cell_kind` that has none yet. Returns how many
 * it found room for. */
int32_t qn_level_scatter(qn_level *level, qn_rng *rng, int32_t kind, int32_t cell_kind,
                         int32_t count);
void qn_level_remove(qn_level *level, uint32_t id);
/* The index in `placements` of the one with `id`, or of the first of `kind`; -1 if none. */
int32_t qn_level_find(const qn_level *level, uint32_t id);
int32_t qn_level_find_kind(const qn_level *level, int32_t kind);
/* The same for the first of `kind` that is in `cell`. */
int32_t qn_level_find_at(const qn_level *level, int32_t kind, qn_cell cell);
/* How many placements are of `kind`. */
int32_t qn_level_count_kind(const qn_level *level, int32_t kind);
/* Whether two placements have the same kind, place and fields. */
bool qn_placement_equal(const qn_placement *a, const qn_placement *b);
/* Brings each setting, field and position to the nearest that a level file can hold. */
void qn_level_confine(qn_level *level);
/* Whether a placement at `at` is at least partly on the level, as a level file requires. */
bool qn_level_holds(const qn_level *level, qn_vec3 at);
/* The cell that a placement is mostly in, and the centre and box that its entity starts with. */
qn_cell qn_placement_cell(const qn_placement *placement);
qn_vec3 qn_placement_centre(const qn_tables *tables, const qn_placement *placement);
qn_box qn_placement_box(const qn_tables *tables, const qn_placement *placement);
/* Changes the size, moves cells and entities by `shift`, and drops what is left outside. */
bool qn_level_resize(qn_level *level, qn_cell size, qn_cell shift, qn_error *err);
/* Fails, saying what to change, if a required entity is missing or there are too many. */
bool qn_level_check(const qn_level *level, qn_error *err);

/* The level file (docs/formats.md). A failed load leaves `level` untouched; saving is atomic. */
bool qn_level_load(qn_level *level, const qn_tables *tables, const char *path, qn_error *err);
bool qn_level_save(const qn_level *level, const char *path, qn_error *err);

typedef struct {
    char text[64];
} qn_game_name;

/* Reads which game a level file is for. */
bool qn_level_game(const char *path, qn_game_name *out, qn_error *err);

QN_END_DECLS
#endif
