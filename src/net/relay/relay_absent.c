/* Stands in for relay.c where there is no libwebsockets to build it with. */
#include "net/relay/relay.h"

bool qn_relay_run(const qn_relay_desc *desc, qn_error *error) {
    (void)desc;
    return qn_fail(error, NULL, 0, "A relay needs Linux or macOS, and libwebsockets.");
}
