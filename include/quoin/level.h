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
    uint32_t id; /* From 1 to 2^24. It stays the same through edits and in the file. */
    int32_t kind;
    qn_vec3 at;     /* Its cell. Fractions move it off the grid. */
    qn_vec3 size;   /* Of its box. Each side defaults to its kind's. */
    qn_string name; /* For a door to lead to. Default none. */
    /* What its kind's `fields` describe: a number for each row, or the struct that they name. */
    union {
        float fields[QN_MAX_FIELDS];
        uint64_t data[QN_MAX_FIELDS / 2];
    };
    int32_t turn; /* QN_TURN_ bits, as a cell has. See qn_sim_facing. */
} qn_placement;

/* The Tiled or LDtk map whose art a level is shown in. Play never depends on it. */
typedef struct {
    qn_path file;        /* In full. Empty for the game's own art. */
    qn_cell shift;       /* Where the map's first cell lies in the level. */
    qn_string room;      /* Which level of the file, if it holds several. */
    uint64_t cells_hash; /* Of the level that the map gave when this was made from it, or zero. */
} qn_level_art;

/* Where a room lies among others that adjoin it, as in a Tiled world. */
typedef struct {
    qn_string area; /* The name that they share. Default none: it stands alone. */
    qn_cell origin; /* Of its first cell. */
} qn_level_site;

/* Zero is no level, and may be copied into or freed. Copy with qn_level_copy. */
typedef struct {
    const qn_tables *tables;
    uint64_t seed;  /* Seeds the generator and the random numbers of play. */
    int32_t number; /* Its place in a run, from 1. */
    qn_settings settings;
    qn_grid grid;                      /* The main layer. */
    qn_grid layers[QN_MAX_LAYERS];     /* Private: the others. See qn_level_layer. */
    QN_ARRAY(qn_placement) placements; /* In order of id. */
    qn_level_art art;
    qn_level_site site;
    bool remembers; /* Its cells and entities are as they were left when the player comes back. */
    qn_string name; /* As a room of a world: its file's, less the extension. Not saved. */
    qn_string file; /* The path that it was read from, if any. Not saved. */
    qn_string map;  /* Private: its own Tiled map, which `file` is or lists. Not saved. */
    qn_omissions left_out; /* Of the file that it was imported from. Not saved. */
    /* A win or a new run starts this level again. Doors still lead on. Edits set it. Not saved. */
    bool pinned;
    uint32_t edition; /* An edit that changes this starts the level afresh. Not saved. */
} qn_level;

/* Level 1 with default settings and no cells: give it some with qn_grid_create. */
qn_level qn_level_empty(const qn_tables *tables);
/* Frees what `to` held and makes it equal to `from`. */
void qn_level_copy(qn_level *to, const qn_level *from);
void qn_level_free(qn_level *level);

/* Layer `index` of the game's `layers`. One that was never written to has no size, and so reads as
 * empty. The second call gives it the level's. */
const qn_grid *qn_level_layer(const qn_level *level, int32_t index);
qn_grid *qn_level_layer_mut(qn_level *level, int32_t index);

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
/* Sets a field from text as users type it, by its name or by a path such as "route[2].x". */
bool qn_placement_set(const qn_tables *tables, qn_placement *placement, const char *field,
                      const char *text, qn_error *err);
/* Row `index` of its kind's fields, if that is text, a level or an asset. Else "". */
const char *qn_placement_text(const qn_tables *tables, const qn_placement *placement,
                              int32_t index);
/* The cell that a placement is mostly in, and the box that its entity starts with. */
qn_cell qn_placement_cell(const qn_placement *placement);
qn_box qn_placement_box(const qn_tables *tables, const qn_placement *placement);
/* Changes the size, moves cells and entities by `shift`, and drops what is left outside. */
bool qn_level_resize(qn_level *level, qn_cell size, qn_cell shift, qn_error *err);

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
