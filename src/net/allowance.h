/* A limit on bytes a second, of which some may be saved up. */
#ifndef QUOIN_NET_ALLOWANCE_H
#define QUOIN_NET_ALLOWANCE_H

#include <quoin/base.h>

/* Zero has all of its burst in hand. */
typedef struct {
    double paid_until; /* seconds: when what has been spent will have been earned */
} qn_allowance;

/* Spends a packet of `size` bytes with its headers, unless that is more than is in hand. */
static inline bool qn_allowance_spend(qn_allowance *allowance, size_t size, double rate,
                                      double burst_seconds, double now) {
    const double headers = 64;
    const double from = allowance->paid_until > now ? allowance->paid_until : now;
    const double until = from + ((double)size + headers) / rate;
    if (until > now + burst_seconds) {
        return false;
    }
    allowance->paid_until = until;
    return true;
}

#endif
