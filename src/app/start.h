/* Where a run starts: the options --seed, --level and --set, which several commands share. */
#ifndef QUOIN_APP_START_H
#define QUOIN_APP_START_H

#include <quoin/app.h>
#include <quoin/options.h>

typedef struct {
    uint64_t seed;
    bool seed_given;
    const char *level_path;
    qn_option_list assignments;

    /* Filled by qn_start_load, which keeps a level that has been read already. */
    qn_level level;
    qn_settings settings;
} qn_start;

/* Rows for a command's table of options. */
qn_option qn_start_seed_option(qn_start *start, bool required);
qn_option qn_start_level_option(qn_start *start);
qn_option qn_start_set_option(qn_start *start);

/* qn_options_parse, with the game's settings listed at the end of --help. */
bool qn_start_parse(const qn_invocation *invocation, qn_command_line line, int argc, char **argv,
                    int *status);

/* Reads the level and applies the assignments. Returns an exit status, having printed any error.
 * Call qn_start_free in either case. */
int qn_start_load(qn_start *start, const qn_invocation *invocation);
/* Describes the simulation. The result points into `start`. */
qn_sim_desc qn_start_describe(const qn_start *start, const char *asset_folder);
/* Whether --set named the setting. */
bool qn_start_assigns(const qn_start *start, const char *name);
void qn_start_free(qn_start *start);

/* `render`, in a game's own program. */
int qn_command_render(const qn_invocation *invocation, int argc, char **argv);

#endif
