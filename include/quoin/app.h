/* quoin/app.h: turns a game into a program, with its window, menus and command line. */
#ifndef QUOIN_APP_H
#define QUOIN_APP_H

#include <quoin/game.h>

QN_BEGIN_DECLS

/* The whole of a game's `main`. The program takes every option of `quoin play`, and also the
 * commands `edit`, `generate`, `render`, `solve`, `check` and `words` as its first word
 * (docs/command-line.md). Assets are looked for beside the program, then in "assets" under the
 * working folder. Returns the exit status. */
int qn_run(int argc, char **argv, const qn_game *game);
/* The same, but the last place to look for assets is `source_assets`: give it the game's source
 * folder, so that a build which is not installed runs from anywhere and reloads what you edit. */
int qn_run_from(int argc, char **argv, const qn_game *game, const char *source_assets);

/* For a program with a command line of its own, such as one that holds several games. */
typedef struct {
    const char *name; /* As typed, such as "quoin play maze", for help and errors. */
    const qn_game *game;
    const char *asset_folder;
} qn_invocation;

/* Each reads its options from argv[1] on and returns the exit status. */
int qn_command_play(const qn_invocation *invocation, int argc, char **argv);
int qn_command_edit(const qn_invocation *invocation, int argc, char **argv);
int qn_command_generate(const qn_invocation *invocation, int argc, char **argv);
int qn_command_solve(const qn_invocation *invocation, int argc, char **argv);
int qn_command_check(const qn_invocation *invocation, int argc, char **argv);
int qn_command_words(const qn_invocation *invocation, int argc, char **argv);
/* A window that shows each of `games`, which ends with NULL, and plays the one chosen. */
int qn_command_launcher(const char *name, const qn_game *const *games, int argc, char **argv);
/* `quoin run`: builds the project in the folder argv[1], and plays it (docs/live-code.md). */
int qn_command_live(const char *name, int argc, char **argv);
/* `quoin relay`: joins online players until a signal stops it (docs/relay.md). */
int qn_command_relay(const char *name, int argc, char **argv);

QN_END_DECLS
#endif
