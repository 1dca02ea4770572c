/* Each command takes its own arguments, from argv[1] on, and returns the exit status. */
#ifndef QUOIN_CLI_COMMANDS_H
#define QUOIN_CLI_COMMANDS_H

#include <quoin/options.h>

#define COMMAND(words, name, summary) int name##_command(int argc, char **argv);
#include "commands.def"
#undef COMMAND

#endif
