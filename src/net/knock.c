#include "net/knock.h"

#include <sodium.h>
#include <string.h>

static const uint8_t MARK[] = {0xFF, 0xFF, 'Q', 'N'};

/* A ticket is good in the period that it is given in, and the next. */
enum { PERIOD_SECONDS = 15 };

qn_knock qn_knock_new(void) {
    qn_knock knock = {.version = QN_NET_VERSION, .kind = QN_KNOCK_ASKS};
    memcpy(knock.mark, MARK, sizeof MARK);
    randombytes_buf(knock.caller, sizeof knock.caller);
    return knock;
}

bool qn_knock_read(const uint8_t *datagram, size_t size, qn_knock *out) {
    if (size != sizeof *out || memcmp(datagram, MARK, sizeof MARK) != 0) {
        return false;
    }
    memcpy(out, datagram, size);
    return true;
}

qn_door qn_door_new(void) {
    qn_door door;
    randombytes_buf(door.key, sizeof door.key);
    return door;
}

static uint32_t ticket_for(const qn_door *door, const ENetAddress *from, uint32_t periods_ago) {
    const uint32_t period = (uint32_t)(qn_clock_seconds() / PERIOD_SECONDS) - periods_ago;
    const uint32_t holder[] = {from->host, from->port, period};
    uint32_t hash[crypto_generichash_BYTES_MIN / sizeof(uint32_t)];
    crypto_generichash((uint8_t *)hash, sizeof hash, (const uint8_t *)holder, sizeof holder,
                       door->key, sizeof door->key);
    return hash[0];
}

qn_knock qn_door_answer(const qn_door *door, const qn_knock *knock, const ENetAddress *from,
                        bool is_full) {
    qn_knock answer = *knock;
    answer.version = QN_NET_VERSION;
    answer.kind = is_full ? QN_KNOCK_IS_FULL : QN_KNOCK_ADMITS;
    answer.ticket = ticket_for(door, from, 0);
    return answer;
}

bool qn_door_admits(const qn_door *door, const uint8_t *datagram, size_t size,
                    const ENetAddress *from) {
    struct {
        ENetProtocolHeader header;
        ENetProtocolConnect connect;
    } request;
    if (size != sizeof request) {
        return false;
    }
    memcpy(&request, datagram, size);
    /* Other flags would make ENet look for the ticket elsewhere. */
    const uint16_t expected = ENET_PROTOCOL_MAXIMUM_PEER_ID | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    const uint32_t ticket = request.connect.data;
    return ENET_NET_TO_HOST_16(request.header.peerID) == expected &&
           (ticket == ticket_for(door, from, 0) || ticket == ticket_for(door, from, 1));
}

/* The bytes that follow a command. */
static size_t data_size(const ENetProtocol *command, uint8_t kind) {
    switch (kind) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return ENET_NET_TO_HOST_16(command->sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
    default:
        return 0;
    }
}

bool qn_datagram_has_fragment(const uint8_t *datagram, size_t size) {
    const bool has_time = size > 0 && (datagram[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    size_t at = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    while (at < size) {
        ENetProtocol command = {0};
        memcpy(&command, datagram + at, size - at < sizeof command ? size - at : sizeof command);
        const uint8_t kind = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
        if (kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
            kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) {
            return true;
        }
        if (kind == ENET_PROTOCOL_COMMAND_NONE || kind >= ENET_PROTOCOL_COMMAND_COUNT) {
            break; /* ENet reads no further either. */
        }
        at += enet_protocol_command_size(kind) + data_size(&command, kind);
    }
    return false;
}
