/* A hub is one end of some links, over UDP or WebSocket. A link carries packets, unencrypted, of 1
 * to QN_PACKET_MOST bytes. */
#ifndef QUOIN_NET_HUB_H
#define QUOIN_NET_HUB_H

#include "net/address.h"
#include "net/protocol.h"

enum {
    /* Sure packets that may wait for one link: every guest's window, with receipts and notices. */
    QN_HUB_BACKLOG_MOST = QN_WIRE_GUESTS_MOST * (QN_SURE_WINDOW + 16),
};

typedef struct {
    enum { QN_LINK_MADE, QN_LINK_PACKET, QN_LINK_ENDED } what;
    int32_t link;         /* below the hub's capacity; 0 for one that was dialled */
    uint64_t origin;      /* MADE: the same for links from one machine, and 0 for this machine */
    const uint8_t *bytes; /* PACKET: the hub's, until the next poll */
    size_t size;
    qn_parting why; /* ENDED */
} qn_link_event;

typedef struct qn_hub qn_hub;

typedef struct {
    /* Starts to make link 0, in place of any that there is. MADE or ENDED follows. */
    bool (*dial)(qn_hub *hub, const char *address, qn_error *error);
    bool (*poll)(qn_hub *hub, qn_link_event *event);
    /* False if the link's backlog is full. */
    bool (*send)(qn_hub *hub, int32_t link, const uint8_t *bytes, size_t size, bool is_sure);
    void (*flush)(qn_hub *hub);
    /* Ends a link once its sure packets are through. No more events come from it. */
    void (*drop)(qn_hub *hub, int32_t link, qn_parting why);
    /* Drops every link, waits a second at most for that, and frees the hub. */
    void (*close)(qn_hub *hub, qn_parting why);
} qn_hub_calls;

struct qn_hub {
    const qn_hub_calls *calls;
    qn_address address;  /* if it listens, in numbers */
    uint64_t bytes_sent; /* with the headers down to IP's */
};

/* These use UDP. In a browser the first uses WebSocket and the second fails. */
qn_hub *qn_hub_for_dialling(bool is_relayed, qn_error *error);
qn_hub *qn_hub_listen(const qn_address *address, int32_t capacity, qn_error *error);
/* Sleeps until something may have come to one of those two. */
void qn_hub_wait(qn_hub *hub, int32_t milliseconds);

/* Sends it surely, unless it is QN_PACKET_UNSURE. */
bool qn_hub_send(qn_hub *hub, int32_t link, const qn_packet *packet);

/* Opens a wire on `hub`, which it then owns, also if it fails. */
qn_wire *qn_wire_open_on(qn_hub *hub, const qn_wire_desc *desc, qn_error *error);

#endif
