/* Any settings that a game accepts give a level that can be won, at every level number. It works
 * from a game's tables. Arguments narrow it to one game, and to one case of it: [GAME [CASE]]. */
#include "support/play.h"
#include "world/field_values.h"
#include "world/tables.h"

#include "games.h"

#include <stdlib.h>
#include <string.h>

/* The short run takes the first cases and a sample of the rest. */
enum { QUICK_FIRST = 6, QUICK_STRIDE = 5, QUICK_MOST = 40, TICKS_WITH_NO_SOLVER = 120 };

/* Games take styles in turn, and grow harder for a while. */
static const int32_t NUMBERS[] = {
    2, 3, 10, 11, 12, QN_MAX_LEVEL_NUMBER - 2, QN_MAX_LEVEL_NUMBER - 1, QN_MAX_LEVEL_NUMBER};

static const char *only_game;
static int32_t only_case = -1;

static bool bears_on_play(const qn_field *field) {
    return field->type != QN_FIELD_TEXT &&
           (field->group == QN_GROUP_GENERATOR || field->group == QN_GROUP_RULES);
}

/* The short run keeps sizes and counts small. */
static double end_of(const qn_field *field, bool is_high) {
    double most = qn_field_max(field);
    if (field->type == QN_FIELD_INT) {
        most = fmin(most, fmax(field->initial, sweep_size(QUICK_MOST, INT32_MAX)));
    }
    return is_high ? most : qn_field_min(field);
}

/* Cases 0 and 1 have every setting low and high. Then each is low and high alone, and in the
 * cases after those each is low, high or left alone by chance. */
static qn_settings corner(const qn_tables *tables, int32_t index) {
    qn_settings settings = qn_settings_default(tables);
    qn_rng rng = qn_rng_seed((uint64_t)index);
    int32_t alone = index / 2 - 1;
    bool by_chance = alone >= tables->setting_count;
    for (int32_t i = 0; i < tables->setting_count; i++) {
        bool is_moved = by_chance ? !qn_rng_one_in(&rng, 3) : alone < 0 || alone == i;
        bool is_high = by_chance ? qn_rng_one_in(&rng, 2) : index % 2 == 1;
        if (is_moved && bears_on_play(&tables->settings[i])) {
            settings.numbers[i] = end_of(&tables->settings[i], is_high);
        }
    }
    return settings;
}

/* The --set options that give `settings`; empty for the defaults. */
static qn_path options_for(const qn_settings *settings) {
    const qn_settings defaults = qn_settings_default(settings->tables);
    qn_path options = {0};
    for (int32_t i = 0; i < settings->tables->setting_count; i++) {
        if (!qn_setting_equal(settings, &defaults, i)) {
            options =
                qn_path_format("%s --set %s=%s", options.text, settings->tables->settings[i].name,
                               qn_setting_format(settings, i).text);
        }
    }
    return options;
}

/* Settings may be refused, but at once and by the name of one that the player changed. */
static bool is_fair_refusal(const qn_settings *settings, const qn_error *err) {
    const qn_settings defaults = qn_settings_default(settings->tables);
    bool names_one = false;
    for (int32_t i = 0; i < settings->tables->setting_count; i++) {
        names_one |= !qn_setting_equal(settings, &defaults, i) &&
                     strstr(err->message, settings->tables->settings[i].name);
    }
    return names_one;
}

/* Plays the solver's run in the real game. With no solver, standing still must be safe. */
static bool is_playable(const qn_game *game, const qn_level *level, const char *assets) {
    qn_sim *sim = play_start(game, (qn_sim_desc){assets, .fixed_seed = true, .level = level});
    if (game->solver.moves) {
        qn_solution run = qn_solve(sim, NULL);
        for (int32_t i = 0; i < run.inputs.count; i++) {
            qn_sim_tick(sim, run.inputs.items[i]);
        }
        qn_solution_free(&run);
    } else {
        play_hold(sim, 0, TICKS_WITH_NO_SOLVER);
    }
    bool is_fine = qn_sim_deaths(sim) == 0 && (!game->solver.moves || qn_sim_wins(sim) > 0);
    qn_sim_destroy(sim);
    return is_fine;
}

static bool check_level(const qn_game *game, const qn_settings *settings, uint64_t seed,
                        int32_t number, qn_error *err) {
    qn_path assets = source_path(qn_path_format("games/%s/assets", game->tables.game).text);
    qn_level level = {0};
    bool ok = qn_generate(game, settings, seed, number, assets.text, &level, err) &&
              (is_playable(game, &level, assets.text) || qn_fail(err, NULL, 0, "it was not won"));
    qn_level_free(&level);
    return ok;
}

/* Prints what is wrong with the case, if anything is. */
static bool check_case(const qn_game *game, int32_t index) {
    const qn_settings settings = corner(&game->tables, index);
    const qn_path options = options_for(&settings);
    if (options.text[0] == '\0') {
        return true;
    }
    qn_error err;
    int32_t number = 1;
    bool ok = check_level(game, &settings, (uint64_t)index, number, &err);
    if (!ok && is_fair_refusal(&settings, &err)) {
        return true;
    }
    for (int32_t i = 0; ok && i < sweep_size(1, QN_COUNT(NUMBERS)); i++) {
        number = NUMBERS[(index + i) % QN_COUNT(NUMBERS)];
        ok = check_level(game, &settings, (uint64_t)index, number, &err);
    }
    if (!ok) {
        print_error("case %d: generate %s --seed %d --number %d%s\n    %s\n", index,
                    game->tables.game, index, number, options.text, err.message);
    }
    return ok;
}

TEST(each_corner_is_refused_by_name_or_won_at_every_number) {
    int32_t faults = 0;
    for (const qn_game *const *game = all_games; *game; game++) {
        if (!(*game)->generate || (only_game && strcmp(only_game, (*game)->tables.game) != 0)) {
            continue;
        }
        int32_t cases = 2 + 2 * (*game)->tables.setting_count + sweep_size(6, 60);
        int32_t stride = only_case < 0 ? sweep_size(QUICK_STRIDE, 1) : 1;
        for (int32_t index = 0; index < cases; index += index < QUICK_FIRST ? 1 : stride) {
            faults += (only_case < 0 || only_case == index) && !check_case(*game, index);
        }
    }
    assert_int_equal(faults, 0);
}

int main(int argc, char **argv) {
    only_game = argc > 1 ? argv[1] : NULL;
    only_case = argc > 2 ? (int32_t)strtol(argv[2], NULL, 10) : -1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_corner_is_refused_by_name_or_won_at_every_number)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
