#include "net/tcp_hub.h"

#include <quoin/memory.h>

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BINARY = 2, CLOSE = 8, PING = 9, PONG = 10, FINAL = 0x80, MASKED = 0x80, LONG_SIZE = 126 };
enum { FRAME_MOST = 2048 };

static const char REQUEST[] = "GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
                              "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                              "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

typedef struct {
    qn_hub hub;
    int socket; /* -1 for none */
    bool is_open;
    size_t size, used; /* of `in`; what is used goes at the next poll */
    uint8_t in[2 * FRAME_MOST + 1];
} tcp_hub;

/* The mask is zero, which leaves the bytes as they are. */
static void send_frame(const tcp_hub *tcp, uint8_t kind, const uint8_t *bytes, size_t size) {
    uint8_t frame[FRAME_MOST] = {FINAL | kind, (uint8_t)(MASKED | size)};
    size_t start = 6;
    if (size >= LONG_SIZE) {
        frame[1] = MASKED | LONG_SIZE;
        frame[2] = (uint8_t)(size >> 8);
        frame[3] = (uint8_t)size;
        start += 2;
    }
    memcpy(frame + start, bytes, size);
    send(tcp->socket, frame, start + size, MSG_NOSIGNAL);
}

static void tcp_drop(qn_hub *hub, int32_t link, qn_parting why) {
    (void)link;
    tcp_hub *tcp = (tcp_hub *)hub;
    if (tcp->socket >= 0) {
        const uint16_t code = htons((uint16_t)(QN_CLOSE_CODE_FIRST + why));
        send_frame(tcp, CLOSE, (const uint8_t *)&code, sizeof code);
        close(tcp->socket);
    }
    *tcp = (tcp_hub){*hub, -1};
}

static bool tcp_dial(qn_hub *hub, const char *text, qn_error *error) {
    tcp_hub *tcp = (tcp_hub *)hub;
    tcp_drop(hub, 0, QN_PARTING_LEFT);
    qn_address read;
    if (!qn_address_read(text, false, &read, error)) {
        return false;
    }
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(read.port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    tcp->socket = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(tcp->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return (connect(tcp->socket, (const struct sockaddr *)&address, sizeof address) == 0 &&
            send(tcp->socket, REQUEST, strlen(REQUEST), MSG_NOSIGNAL) > 0) ||
           qn_fail(error, text, 0, "%s", strerror(errno));
}

static bool end(tcp_hub *tcp, qn_parting why, qn_link_event *event) {
    *event = (qn_link_event){QN_LINK_ENDED, .why = why};
    tcp_drop(&tcp->hub, 0, why);
    return true;
}

/* Uses the answer to our request or a frame, if all of it has come. True if that gives an event. */
static bool use_next(tcp_hub *tcp, qn_link_event *event) {
    if (!tcp->is_open) {
        tcp->in[tcp->size] = '\0';
        const char *blank_line = strstr((char *)tcp->in, "\r\n\r\n");
        tcp->is_open = blank_line != NULL;
        tcp->used = blank_line ? (size_t)(blank_line - (char *)tcp->in) + 4 : 0;
        *event = (qn_link_event){QN_LINK_MADE};
        return tcp->is_open;
    }
    const bool is_long = tcp->in[1] == LONG_SIZE;
    const size_t start = is_long ? 4 : 2;
    const size_t size = is_long ? (size_t)(tcp->in[2] << 8 | tcp->in[3]) : tcp->in[1];
    if (tcp->size < start + size) {
        return false;
    }
    tcp->used = start + size;
    const uint8_t *bytes = tcp->in + start;
    if (tcp->in[0] == (FINAL | CLOSE)) {
        const uint32_t code = (uint32_t)(bytes[0] << 8 | bytes[1]);
        return end(tcp, qn_parting_read(code - QN_CLOSE_CODE_FIRST), event);
    }
    if (tcp->in[0] == (FINAL | PING)) {
        send_frame(tcp, PONG, bytes, size);
    }
    *event = (qn_link_event){QN_LINK_PACKET, .bytes = bytes, .size = size};
    return tcp->in[0] == (FINAL | BINARY) && size > 0;
}

static bool tcp_poll(qn_hub *hub, qn_link_event *event) {
    tcp_hub *tcp = (tcp_hub *)hub;
    while (tcp->socket >= 0) {
        tcp->size -= tcp->used;
        memmove(tcp->in, tcp->in + tcp->used, tcp->size);
        tcp->used = 0;
        if (use_next(tcp, event)) {
            return true;
        }
        if (tcp->used == 0) {
            const ssize_t got = recv(tcp->socket, tcp->in + tcp->size, FRAME_MOST, MSG_DONTWAIT);
            if (got <= 0) {
                return (got == 0 || errno != EAGAIN) && end(tcp, QN_PARTING_SILENT, event);
            }
            tcp->size += (size_t)got;
        }
    }
    return false;
}

static bool tcp_send(qn_hub *hub, int32_t link, const uint8_t *bytes, size_t size, bool is_sure) {
    (void)link;
    (void)is_sure;
    send_frame((tcp_hub *)hub, BINARY, bytes, size);
    return true;
}

static void tcp_flush(qn_hub *hub) {
    (void)hub;
}

static void tcp_close(qn_hub *hub, qn_parting why) {
    tcp_drop(hub, 0, why);
    qn_free(hub);
}

qn_hub *tcp_hub_create(void) {
    static const qn_hub_calls CALLS = {tcp_dial,  tcp_poll, tcp_send,
                                       tcp_flush, tcp_drop, tcp_close};
    tcp_hub *tcp = QN_NEW(tcp_hub);
    *tcp = (tcp_hub){{&CALLS}, -1};
    return &tcp->hub;
}
