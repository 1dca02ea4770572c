/* quoin relay, where there is no libwebsockets to build it with. */
#include <quoin/app.h>
#include <quoin/options.h>

int qn_command_relay(const char *name, int argc, char **argv) {
    (void)argc;
    (void)argv;
    return qn_failure(name, &(qn_error){"a relay needs Linux or macOS, and libwebsockets"});
}
