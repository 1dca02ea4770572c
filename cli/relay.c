#include "commands.h"

#include <quoin/app.h>

int relay_command(int argc, char **argv) {
    return qn_command_relay("quoin relay", argc, argv);
}
