/* A game's own program: picks the command that its first word names. */
#include <quoin/app.h>

#include "app/start.h"
#include <quoin/assets.h>
#include <quoin/options.h>

#include <string.h>

static const struct {
    const char *word;
    int (*run)(const qn_invocation *invocation, int argc, char **argv);
} commands[] = {
    {"play", qn_command_play},     {"edit", qn_command_edit},   {"generate", qn_command_generate},
    {"render", qn_command_render}, {"solve", qn_command_solve}, {"words", qn_command_words},
    {"check", qn_command_check},
};

int qn_run_from(int argc, char **argv, const qn_game *game, const char *source_assets) {
    const char *program = argc > 0 ? qn_path_name(argv[0]) : "game";
    const qn_path folder = qn_assets_locate(game->tables.game, source_assets);
    for (int32_t i = 0; argc > 1 && i < QN_COUNT(commands); i++) {
        if (strcmp(argv[1], commands[i].word) == 0) {
            const qn_path name = qn_path_format("%s %s", program, commands[i].word);
            const qn_invocation invocation = {name.text, game, folder.text};
            return qn_exit_status(name.text, commands[i].run(&invocation, argc - 1, argv + 1));
        }
    }
    const qn_invocation invocation = {program, game, folder.text};
    return qn_exit_status(program, qn_command_play(&invocation, argc, argv));
}

int qn_run(int argc, char **argv, const qn_game *game) {
    return qn_run_from(argc, argv, game, "assets");
}
