/* Why a link ended, for the player. */
#ifndef QUOIN_NET_PARTING_H
#define QUOIN_NET_PARTING_H

#include "net/protocol.h"

/* `address` is that of the relay or the host that was dialled. */
void qn_parting_explain(qn_parting why, bool is_relayed, const char *address, qn_error *sentence);

#endif
