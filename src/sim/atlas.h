/* The levels of a run: where they come from, and what edits and play have left of them. An atlas
 * is part of the state. Snapshots share it, so it is copied before any change. */
#ifndef QUOIN_SIM_ATLAS_H
#define QUOIN_SIM_ATLAS_H

#include "sim/frozen.h"

#include <quoin/game.h>

/* A room that remembers, as it was left. */
typedef struct {
    atomic_int owners;
    qn_frozen_level *level;
    qn_grid grid;
    qn_grid *layers;
    qn_buffer entities; /* A qn_entity_pool. */
} qn_visit;

typedef QN_ARRAY(qn_frozen_level *) qn_level_list;

void qn_level_list_free(qn_level_list *list);

typedef struct {
    atomic_int owners;
    bool fixed_seed;
    qn_settings settings;   /* As the player chose them. */
    qn_frozen_level *given; /* The first level, if the caller gave one. */
    qn_level_list designed; /* Level 1 first. */
    /* Neither of these has the level that is being played. */
    qn_level_list edited;
    QN_ARRAY(qn_visit *) visits;
    uint64_t hash; /* Of the visits. */
} qn_atlas;

/* Reads the game's designed levels, unless `known`, which may be NULL, has them under the same
 * settings. Of `desc`, the asset folder, fixed seed, level and settings count. */
qn_atlas *qn_atlas_create(const qn_game *game, const qn_sim_desc *desc, const qn_atlas *known,
                          qn_error *err);
qn_atlas *qn_atlas_create_empty(bool fixed_seed, const qn_settings *settings);
/* As qn_frozen_hold. */
void qn_atlas_hold(qn_atlas **holder, qn_atlas *atlas);
/* Makes `*holder` an atlas that nothing else shares, and returns it. */
qn_atlas *qn_atlas_own(qn_atlas **holder);

/* The level with this number that play would come to, or NULL if it has to be generated. */
qn_frozen_level *qn_atlas_level(const qn_atlas *atlas, int32_t number);
/* The number of the designed level that has this name, or which it spells; 0 if there is none. */
int32_t qn_atlas_find(const qn_atlas *atlas, const char *name);
/* The same for the name of `level`. Of several, the one that also has its number. */
int32_t qn_atlas_find_near(const qn_atlas *atlas, const qn_level *level);
qn_visit *qn_atlas_visit(const qn_atlas *atlas, int32_t number);

/* Each replaces what the atlas has for level `number`; NULL leaves nothing. The second takes over
 * the caller's ownership. */
void qn_atlas_put_edited(qn_atlas *atlas, int32_t number, qn_frozen_level *level);
void qn_atlas_put_visit(qn_atlas *atlas, int32_t number, qn_visit *visit);

/* One that holds `level` and is otherwise empty. The caller owns it. */
qn_visit *qn_visit_create(qn_frozen_level *level);

#endif
