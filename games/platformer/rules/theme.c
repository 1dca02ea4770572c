/* Which tile set, topper set and background a level uses. */
#include "platformer.h"

enum { CHOICES = 3 };

/* No cactus grows among the peaks, and no grass on ice. */
static const int32_t TOPPERS_FOR[BACKGROUNDS][CHOICES] = {
    [BACKGROUND_MEADOW] = {TOP_GRASS, TOP_BLOSSOM, TOP_AUTUMN},
    [BACKGROUND_SUNSET] = {TOP_SAND, TOP_AUTUMN, TOP_SAND},
    [BACKGROUND_PEAKS] = {TOP_SNOW, TOP_GRASS, TOP_SNOW},
    [BACKGROUND_NIGHT] = {TOP_MOSS, TOP_SNOW, TOP_GRASS},
};

static const int32_t GROUNDS_FOR[TOPPER_SETS][CHOICES] = {
    [TOP_GRASS] = {GROUND_EARTH, GROUND_STONE, GROUND_BRICK},
    [TOP_AUTUMN] = {GROUND_EARTH, GROUND_SLATE, GROUND_BRICK},
    [TOP_SNOW] = {GROUND_ICE, GROUND_STONE, GROUND_ICE},
    [TOP_SAND] = {GROUND_SANDSTONE, GROUND_BRICK, GROUND_SANDSTONE},
    [TOP_BLOSSOM] = {GROUND_EARTH, GROUND_STONE, GROUND_SLATE},
    [TOP_MOSS] = {GROUND_SLATE, GROUND_STONE, GROUND_BRICK},
};

/* The setting's choice, or `drawn` if that is "any". */
static int32_t chosen_or(const qn_sim *sim, int32_t setting, int32_t drawn) {
    int32_t chosen = qn_setting_int(qn_sim_settings(sim), setting);
    return chosen > 0 ? chosen - 1 : drawn;
}

/* Each level of a run has the next background, so that no two running look alike. */
platformer_theme platformer_theme_of(const qn_sim *sim) {
    const qn_level *level = qn_sim_level(sim);
    uint64_t turn = qn_hash_mix(level->seed, SETTING_BACKGROUND) + (uint64_t)level->number;
    uint64_t dice = qn_hash_mix(level->seed, (uint64_t)level->number);
    platformer_theme theme;
    theme.background = chosen_or(sim, SETTING_BACKGROUND, (int32_t)(turn % BACKGROUNDS));
    theme.topper = chosen_or(sim, SETTING_TOPPER, TOPPERS_FOR[theme.background][dice % CHOICES]);
    theme.ground =
        chosen_or(sim, SETTING_GROUND, GROUNDS_FOR[theme.topper][dice / CHOICES % CHOICES]);
    return theme;
}
