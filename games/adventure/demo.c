/* Plays the tale from start to finish, for --demo and the replay test. It follows these maps:
 * change the route with them, or delete this file and `autopilot`. */
#include "adventure.h"

#include <string.h>

/* A cell to walk to. A stop in another room than the last is reached by walking on that way. */
typedef struct {
    const char *room;
    float x, y;
} stop;

static const stop ROUTE[] = {
    {"village", 6, 8},   {"village", 6, 4}, /* Home, */
    {"house", 8, 8},     {"house", 8, 5},     {"house", 10, 5},
    {"house", 10, 4}, /* the sword, */
    {"house", 10, 6},    {"house", 7, 6},     {"house", 8, 8},
    {"house", 6.5F, 8},  {"house", 6.5F, 11}, {"village", 6, 9},
    {"village", 14, 9},  {"village", 14, 19}, {"shore", 14, 8},
    {"shore", 20, 7},    {"shore", 24, 7},    {"shore", 24, 6}, /* the key, */
    {"shore", 20, 7},    {"shore", 14, 7},    {"shore", 14, -2},
    {"village", 14, 9},  {"village", 29, 9},  {"woods", 19.5F, 9},
    {"woods", 19.5F, 3}, {"cave", 13, 4}, /* the ember, */
    {"cave", 13.5F, 6},  {"cave", 13.5F, 18}, {"woods", 19, 9},
    {"woods", -2, 9},    {"village", 14, 9},  {"village", 14, 6}, /* the beacon. */
};

static bool is_worth_a_press(const adventure *game, const qn_sim *sim, const qn_entity *hero,
                             const qn_vec3 *goal, bool *arrives) {
    const qn_cell faced = qn_cell_step(life_of(sim, hero)->facing);
    const qn_vec3 ahead = qn_v3_add(hero->position, qn_v3_scale(qn_cell_corner(faced), 0.8F));
    bool found = qn_grid_kind(qn_sim_grid(sim), qn_cell_of(ahead)) == BUSH;
    QN_EACH_ENTITY(it, qn_sim_entities(sim)) {
        const bool is_goal = qn_v3_distance(it->position, *goal) < 0.1F;
        const float gap = qn_box_distance_squared(qn_entity_box(it), ahead);
        const bool opens = it->tags & USABLE && gap == 0 && (is_goal || it->kind == GATE);
        *arrives = *arrives || (is_goal && it->tags & BLOCKS && gap == 0 &&
                                qn_dialogue_is_open(&game->dialogue));
        found = found || opens || (it->tags & HARMS && gap < 0.8F);
    }
    return found;
}

qn_input adventure_demo(const void *state, const qn_sim *sim, void *memory) {
    const adventure *game = state;
    const qn_entity *hero = adventure_own(sim, HERO, qn_sim_player(sim));
    const qn_entity *guide = adventure_own(sim, HERO, qn_sim_first_player(sim));
    const char *room = qn_string_text(qn_sim_level(sim)->name);
    const uint32_t tap = qn_sim_ticks(sim) % 8 == 0 ? QN_BIT(DO_USE) : 0;
    int32_t *next = memory;
    if (*next + 1 < QN_COUNT(ROUTE) && strcmp(room, ROUTE[*next].room) != 0 &&
        strcmp(room, ROUTE[*next + 1].room) == 0) {
        ++*next;
    }
    if (!hero || !guide || *next == QN_COUNT(ROUTE)) {
        return (qn_input){0};
    }
    const qn_vec3 stop_at = {ROUTE[*next].x + 0.5F, ROUTE[*next].y + 0.5F, hero->position.z};
    const qn_vec3 heel =
        qn_v3_distance(hero->position, guide->position) > 1 + (float)qn_sim_player(sim) / 2
            ? guide->position
            : hero->position;
    const qn_vec3 goal = hero == guide ? stop_at : heel; /* The others tag along. */
    const qn_vec3 away = qn_v3_sub(goal, hero->position);
    bool arrives = qn_v3_length(away) < 0.2F;
    const bool presses = is_worth_a_press(game, sim, hero, &goal, &arrives);
    *next += arrives && hero == guide;
    if (qn_dialogue_is_open(&game->dialogue)) {
        return (qn_input){qn_sim_ticks(sim) % 40 == 0 ? tap : 0};
    }
    const uint32_t across =
        fabsf(away.x) < 0.13F ? 0 : QN_BIT(away.x < 0 ? QN_STEP_LEFT : QN_STEP_RIGHT);
    const uint32_t along =
        fabsf(away.y) < 0.13F ? 0 : QN_BIT(away.y < 0 ? QN_STEP_UP : QN_STEP_DOWN);
    return (qn_input){across | along | (presses ? tap : 0)};
}
