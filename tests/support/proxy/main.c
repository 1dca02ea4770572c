/* support/proxy.h as a program. It prints its port, and stops after SECONDS. */
#include "platform/host.h"
#include "support/proxy.h"

#include <quoin/number.h>

#include <stdio.h>

enum { PORT, TO_PORT, SECONDS, DELAY, JITTER, LOSS, REORDER, DUPLICATES, SEED, ARGUMENT_COUNT };

int main(int argc, char **argv) {
    double values[ARGUMENT_COUNT] = {0};
    bool ok = argc - 1 > SECONDS && argc - 1 <= ARGUMENT_COUNT;
    for (int i = 0; ok && i < argc - 1; i++) {
        ok = qn_number_parse(argv[i + 1], &values[i]) && values[i] >= 0 && values[i] <= UINT16_MAX;
    }
    if (!ok) {
        fputs("udp_proxy PORT TO_PORT SECONDS [DELAY_MS JITTER_MS LOSS REORDER DUPLICATES SEED]\n"
              "The delay is one way, and shares are from 0 to 1.\n",
              stderr);
        return 2;
    }
    proxy *running = proxy_start(&(proxy_desc){(uint16_t)values[PORT], (uint16_t)values[TO_PORT],
                                               (int32_t)values[DELAY], (int32_t)values[JITTER],
                                               (float)values[LOSS], (float)values[REORDER],
                                               (float)values[DUPLICATES], (uint64_t)values[SEED]});
    if (!running) {
        fprintf(stderr, "udp_proxy: port %s is in use\n", argv[1 + PORT]);
        return 1;
    }
    printf("%d\n", proxy_port(running));
    fflush(stdout);
    qn_sleep(values[SECONDS]);
    proxy_stop(running);
    return 0;
}
