/* The command line of quoin relay. */
#include "net/relay/relay.h"

#include <quoin/app.h>
#include <quoin/options.h>

static bool check_request(qn_relay_desc *asked, const char *address, const qn_option_list *among,
                          qn_error *error) {
    if (!asked->tls.certificate != !asked->tls.key) {
        return qn_fail(error, NULL, 0, "--certificate and --key go together");
    }
    asked->rooms.among = among->items;
    asked->rooms.among_count = among->count;
    for (int32_t i = 0; i < among->count; i++) {
        if (!qn_address_read(among->items[i], false, &(qn_address){0}, error)) {
            return false;
        }
    }
    return qn_address_read(address, true, &asked->address, error);
}

int qn_command_relay(const char *name, int argc, char **argv) {
    qn_relay_desc asked = {.rooms = {.rooms = 1000, .per_address = 64}};
    const char *address = NULL;
    qn_option_list among = {0};
    const qn_option options[] = {
        {"[ADDRESS:]PORT", .help = "Where to listen, for both UDP and TCP", .required = true,
         .text = &address},
        {"--certificate", .value = "FILE", .help = "Use TLS, with this chain of PEM certificates",
         .text = &asked.tls.certificate},
        {"--key", .value = "FILE", .help = "The certificate's private key", .text = &asked.tls.key},
        {"--rooms", .value = "N", .help = "The most games at once (1000)",
         .integer = &asked.rooms.rooms, .min = 1, .max = QN_RELAY_LINKS_MOST},
        {"--per-address", .value = "N", .help = "The most players from one address (64)",
         .integer = &asked.rooms.per_address, .min = 1, .max = QN_RELAY_LINKS_MOST},
        {"--among", .value = "ADDRESS",
         .help = "Share the rooms among several relays: give each, this one too", .list = &among},
    };
    const qn_command_line line = {
        name, "Joins players who cannot reach each other, and browsers, until it is stopped.",
        QN_TABLE(options)};
    int status = QN_EXIT_DONE;
    qn_error error;
    if (!qn_options_parse(&line, argc, argv, &status)) {
        return status;
    }
    if (!check_request(&asked, address, &among, &error)) {
        return qn_usage_error(name, "%s", error.message);
    }
    return qn_relay_run(&asked, &error) ? QN_EXIT_DONE : qn_failure(name, &error);
}
