#include "net/hub.h"

#include <string.h>

bool qn_hub_send(qn_hub *hub, int32_t link, const qn_packet *packet) {
    uint8_t bytes[QN_PACKET_MOST];
    bytes[0] = qn_packet_head(packet->kind, packet->guest);
    if (packet->size > 0) {
        memcpy(bytes + 1, packet->body, packet->size);
    }
    return hub->calls->send(hub, link, bytes, 1 + packet->size, packet->kind != QN_PACKET_UNSURE);
}
