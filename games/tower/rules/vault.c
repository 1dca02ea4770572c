/* For the solver's bound: places that the hero can never get into. */
#include "tower.h"

enum { LARGEST_VAULT = 512 }; /* Cells. A larger room is taken to be open. */

typedef struct {
    qn_cell cells[LARGEST_VAULT];
    int32_t count;
} room;

static bool is_in(const room *found, qn_cell cell) {
    for (int32_t i = 0; i < found->count; i++) {
        if (qn_cell_equal(found->cells[i], cell)) {
            return true;
        }
    }
    return false;
}

/* Gathers the air that is joined to `first`. Fails if it leaks out of the grid, or is too much. */
static bool fill_room(const qn_sim *sim, qn_cell first, room *found) {
    static const qn_cell SIDES[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                    {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    found->cells[found->count++] = first;
    for (int32_t i = 0; i < found->count; i++) {
        for (int32_t side = 0; side < QN_COUNT(SIDES); side++) {
            qn_cell next = qn_cell_add(found->cells[i], SIDES[side]);
            if (!qn_grid_contains(qn_sim_grid(sim), next) || found->count == LARGEST_VAULT) {
                return false;
            }
            if (!qn_is_block(qn_sim_cell_flags(sim, next)) && !is_in(found, next)) {
                found->cells[found->count++] = next;
            }
        }
    }
    return true;
}

/* A floor whose edge shows under the wall can be landed on from outside. */
static bool floor_shows(const qn_sim *sim, const room *found) {
    for (int32_t i = 0; i < found->count; i++) {
        qn_cell below = qn_cell_sub(found->cells[i], qn_cell_at(0, 0, 1));
        for (qn_quarter view = 0; view < QN_QUARTERS; view++) {
            if (tower_shows(sim, view, below)) {
                return true;
            }
        }
    }
    return false;
}

static bool brings_hero_in(const qn_sim *sim, const qn_entity *thing, const room *found) {
    if (thing->kind != THING_LIFT) {
        bool entrance = thing->kind == THING_DOOR || thing->kind == THING_HERO;
        return entrance && is_in(found, qn_cell_of(thing->position));
    }
    qn_box track = tower_lift_track(sim, thing);
    for (int32_t i = 0; i < found->count; i++) {
        if (qn_box_overlaps(track,
                            qn_box_around(qn_cell_centre(found->cells[i]), qn_v3(3, 3, 3)))) {
            return true;
        }
    }
    return false;
}

bool tower_is_vault(const qn_sim *sim, qn_cell cell) {
    const tower_state *game = qn_sim_state(sim);
    if (qn_is_block(qn_sim_cell_flags(sim, cell))) {
        return true;
    }
    room found = {0};
    if (!fill_room(sim, cell, &found) || floor_shows(sim, &found)) {
        return false;
    }
    QN_EACH_ENTITY(thing, qn_sim_entities(sim)) {
        if (brings_hero_in(sim, thing, &found)) {
            return false;
        }
    }
    qn_vec3 feet = qn_figure_feet(&game->hero, qn_sim_grid(sim)->size);
    return !is_in(&found, qn_cell_of(qn_v3_add(feet, qn_v3(0, 0, 0.5F)))) &&
           !is_in(&found, game->safe.cell) && !is_in(&found, game->destination.cell);
}
