/* Links over WebSocket, through libwebsockets, with a packet in each binary message. The library
 * brings OpenSSL with it, so only a relay loads it. */
#include "net/relay/websocket.h"

#include "core/late.h"
#include "platform/host.h"

#include <quoin/memory.h>
#include <quoin/random.h>

#include <libwebsockets.h>
#include <string.h>

/* clang-format off */
#define LWS_CALLS(X) \
    X(lws_callback_on_writable) X(lws_close_reason) X(lws_context_destroy) X(lws_context_user) \
    X(lws_create_context) X(lws_get_context) X(lws_get_peer_simple) X(lws_is_final_fragment) \
    X(lws_return_http_status) X(lws_send_pipe_choked) X(lws_service) X(lws_set_log_level) \
    X(lws_set_timeout) X(lws_write)
/* clang-format on */

/* A callback is given nothing that leads to its hub without a call. */
static struct { LWS_CALLS(QN_LATE_DECLARE) } lib;

enum { UNSURE_BACKLOG_MOST = 64, HANDSHAKE_SECONDS = 10, PING_SECONDS = 2 };

/* Events with their bytes, in order. */
typedef struct {
    qn_buffer records;
    size_t read;
    int32_t count;
} queue;

typedef struct {
    bool is_used;       /* until the socket has gone and the relay has been told */
    bool is_dropped;    /* or has ended */
    struct lws *socket; /* NULL once it has gone */
    qn_parting why;
    queue out;
    size_t partial_size;
    uint8_t partial[QN_PACKET_MOST];
} ws_link;

typedef struct {
    qn_hub hub;
    struct lws_context *context;
    ws_link *links;
    int32_t capacity;
    queue in;
    uint8_t lent[QN_PACKET_MOST];
    double spoke_at;
} ws_hub;

static void push(queue *to, qn_link_event event) {
    qn_buffer_append(&to->records, &event, sizeof event);
    if (event.size > 0) {
        qn_buffer_append(&to->records, event.bytes, event.size);
    }
    to->count++;
}

/* Copies the event's bytes to `bytes`. */
static bool pop(queue *from, qn_link_event *event, uint8_t *bytes) {
    if (from->count == 0) {
        return false;
    }
    char *records = from->records.bytes;
    memcpy(event, records + from->read, sizeof *event);
    event->bytes = memcpy(bytes, records + from->read + sizeof *event, event->size);
    from->read += sizeof *event + event->size;
    from->count--;
    if (2 * from->read >= from->records.size) {
        from->records.size -= from->read;
        memmove(records, records + from->read, from->records.size);
        from->read = 0;
    }
    return true;
}

static int close_for(struct lws *socket, qn_parting why) {
    lib.lws_close_reason(socket, (enum lws_close_status)(QN_CLOSE_CODE_FIRST + why), NULL, 0);
    return -1;
}

static uint64_t origin_of(struct lws *socket) {
    char name[64] = "";
    lib.lws_get_peer_simple(socket, name, sizeof name);
    return strncmp(name, "127.", strlen("127.")) == 0 ? 0 : qn_hash_bytes(name, strlen(name), 0);
}

static int admit(ws_hub *ws, struct lws *socket, ws_link **place) {
    for (int32_t i = 0; i < ws->capacity; i++) {
        if (!ws->links[i].is_used) {
            *place = &ws->links[i];
            **place = (ws_link){.is_used = true, .socket = socket};
            push(&ws->in, (qn_link_event){QN_LINK_MADE, i, origin_of(socket)});
            return 0;
        }
    }
    return close_for(socket, QN_PARTING_RELAY_FULL);
}

/* A message may come in pieces. */
static int receive(ws_hub *ws, ws_link *link, const uint8_t *bytes, size_t size) {
    if (size > sizeof link->partial - link->partial_size) {
        return close_for(link->socket, QN_PARTING_OVER_LIMIT);
    }
    if (size > 0) {
        memcpy(link->partial + link->partial_size, bytes, size);
        link->partial_size += size;
    }
    if (lib.lws_is_final_fragment(link->socket) && link->partial_size > 0) {
        push(&ws->in, (qn_link_event){QN_LINK_PACKET, (int32_t)(link - ws->links),
                                      .bytes = link->partial, .size = link->partial_size});
        link->partial_size = 0;
    }
    return 0;
}

static int write_out(ws_link *link) {
    if (link->out.count == 0) {
        return link->is_dropped ? close_for(link->socket, link->why) : 0;
    }
    uint8_t frame[LWS_PRE + QN_PACKET_MOST];
    for (qn_link_event next; pop(&link->out, &next, frame + LWS_PRE);) {
        if (lib.lws_write(link->socket, frame + LWS_PRE, next.size, LWS_WRITE_BINARY) < 0) {
            return -1;
        }
        if (link->out.count > 0 && lib.lws_send_pipe_choked(link->socket)) {
            break;
        }
    }
    if (link->out.count > 0 || link->is_dropped) {
        lib.lws_callback_on_writable(link->socket);
    }
    return 0;
}

static void note_goodbye(ws_link *link, const uint8_t *bytes, size_t size) {
    const bool went_away = size >= 2 && (bytes[0] << 8 | bytes[1]) == LWS_CLOSE_STATUS_GOINGAWAY;
    const bool said_so =
        size >= 2 && (bytes[0] << 8 | bytes[1]) == QN_CLOSE_CODE_FIRST + QN_PARTING_LEFT;
    if (went_away || said_so) {
        link->why = QN_PARTING_LEFT;
    }
}

static void note_end(ws_hub *ws, ws_link *link) {
    link->socket = NULL;
    qn_buffer_free(&link->out.records);
    link->out = (queue){0};
    push(&ws->in, (qn_link_event){QN_LINK_ENDED, (int32_t)(link - ws->links), .why = link->why});
}

static int serve_link(ws_hub *ws, ws_link *link, enum lws_callback_reasons reason,
                      const uint8_t *bytes, size_t size) {
    if (reason == LWS_CALLBACK_RECEIVE) {
        return receive(ws, link, bytes, size);
    }
    if (reason == LWS_CALLBACK_SERVER_WRITEABLE) {
        return write_out(link);
    }
    if (reason == LWS_CALLBACK_WS_PEER_INITIATED_CLOSE) {
        note_goodbye(link, bytes, size);
    } else {
        note_end(ws, link);
    }
    return 0;
}

static ws_hub *hub_of(struct lws *socket) {
    return lib.lws_context_user(lib.lws_get_context(socket));
}

/* Returning -1 closes the socket. */
static int serve(struct lws *socket, enum lws_callback_reasons reason, void *user, void *bytes,
                 size_t size) {
    ws_link **link = user;
    switch (reason) {
    case LWS_CALLBACK_HTTP: /* a load balancer, asking whether we are well */
        lib.lws_return_http_status(socket, HTTP_STATUS_OK, "This is a Quoin relay.");
        return -1;
    case LWS_CALLBACK_ESTABLISHED:
        return admit(hub_of(socket), socket, link);
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
    case LWS_CALLBACK_CLOSED:
        return link && *link ? serve_link(hub_of(socket), *link, reason, bytes, size) : 0;
    default:
        return 0;
    }
}

static bool ws_poll(qn_hub *hub, qn_link_event *event) {
    ws_hub *ws = (ws_hub *)hub;
    while (pop(&ws->in, event, ws->lent)) {
        ws_link *link = &ws->links[event->link];
        const bool is_wanted = !link->is_dropped;
        if (event->what == QN_LINK_ENDED) {
            *link = (ws_link){.is_dropped = true};
        }
        if (is_wanted) {
            return true;
        }
    }
    return false;
}

static bool ws_send(qn_hub *hub, int32_t index, const uint8_t *bytes, size_t size, bool is_sure) {
    ws_link *link = &((ws_hub *)hub)->links[index];
    if (link->out.count >= (is_sure ? QN_HUB_BACKLOG_MOST : UNSURE_BACKLOG_MOST)) {
        return false;
    }
    if (link->socket && !link->is_dropped) {
        push(&link->out, (qn_link_event){.bytes = bytes, .size = size});
        lib.lws_callback_on_writable(link->socket);
    }
    return true;
}

/* This also reads what has come. A page cannot see pings, so empty messages tell it that we are
 * still here. */
static void ws_flush(qn_hub *hub) {
    ws_hub *ws = (ws_hub *)hub;
    const double now = qn_clock_seconds();
    if (now - ws->spoke_at >= 1) {
        ws->spoke_at = now;
        for (int32_t i = 0; i < ws->capacity; i++) {
            ws_send(hub, i, NULL, 0, false);
        }
    }
    lib.lws_service(ws->context, -1);
}

static void ws_drop(qn_hub *hub, int32_t index, qn_parting why) {
    ws_link *link = &((ws_hub *)hub)->links[index];
    if (link->socket && !link->is_dropped) {
        link->why = why;
        lib.lws_set_timeout(link->socket, PENDING_TIMEOUT_CLOSE_SEND, QN_SILENCE_SECONDS);
        lib.lws_callback_on_writable(link->socket);
    }
    link->is_dropped = true;
}

/* Returns whether any socket is still there. */
static bool drop_all(ws_hub *ws, qn_parting why) {
    bool is_ending = false;
    for (int32_t i = 0; i < ws->capacity; i++) {
        ws_drop(&ws->hub, i, why);
        is_ending |= ws->links[i].socket != NULL;
    }
    return is_ending;
}

static void ws_close(qn_hub *hub, qn_parting why) {
    ws_hub *ws = (ws_hub *)hub;
    for (const double end = qn_clock_seconds() + 1;
         drop_all(ws, why) && qn_clock_seconds() < end;) {
        lib.lws_service(ws->context, -1);
        qn_sleep(0.005);
    }
    if (ws->context) {
        lib.lws_context_destroy(ws->context);
    }
    for (int32_t i = 0; i < ws->capacity; i++) {
        qn_buffer_free(&ws->links[i].out.records);
    }
    qn_buffer_free(&ws->in.records);
    qn_free(ws->links);
    qn_free(ws);
}

static bool load_library(qn_error *error) {
    __typeof__(lib) *calls = &lib;
    qn_error cause;
    qn_late late = qn_late_open(QN_WEBSOCKETS_LIBRARY, &cause);
    LWS_CALLS(QN_LATE_FIND)
    return late.ok || qn_fail(error, NULL, 0, "A relay needs libwebsockets: %s", cause.message);
}

static struct lws_context *create_context(ws_hub *ws, const qn_tls_files *tls) {
    static const struct lws_protocols PROTOCOLS[] = {{"quoin", serve, sizeof(ws_link *)}, {0}};
    static const lws_retry_bo_t PINGS = {.secs_since_valid_ping = PING_SECONDS,
                                         .secs_since_valid_hangup =
                                             PING_SECONDS + QN_SILENCE_SECONDS};
    const qn_address *address = &ws->hub.address;
    const struct lws_context_creation_info info = {
        .iface = address->host[0] ? address->host : NULL,
        .port = address->port,
        .protocols = PROTOCOLS,
        .ssl_cert_filepath = tls->certificate,
        .ssl_private_key_filepath = tls->key,
        .alpn = "http/1.1",
        .timeout_secs = HANDSHAKE_SECONDS,
        .retry_and_idle_policy = &PINGS,
        .options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (tls->certificate ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        /* No change of user. Their types differ between versions of the library. */
        .gid = (__typeof__(info.gid))-1,
        .uid = (__typeof__(info.uid))-1,
        .user = ws,
    };
    lib.lws_set_log_level(0, NULL);
    return lib.lws_create_context(&info);
}

qn_hub *qn_websocket_listen(const qn_address *address, int32_t capacity, const qn_tls_files *tls,
                            qn_error *error) {
    static const qn_hub_calls CALLS = {NULL, ws_poll, ws_send, ws_flush, ws_drop, ws_close};
    if (!load_library(error)) {
        return NULL;
    }
    ws_hub *ws = QN_NEW(ws_hub);
    *ws = (ws_hub){{&CALLS, *address}, .links = QN_NEW_ARRAY(ws_link, capacity), capacity};
    ws->context = create_context(ws, tls);
    if (ws->context) {
        return &ws->hub;
    }
    ws_close(&ws->hub, QN_PARTING_RELAY_STOPPED);
    if (tls->certificate) {
        qn_fail(error, NULL, 0,
                "Either %s and %s are not a certificate and its key, as PEM, or TCP port %d is in "
                "use by another program.",
                tls->certificate, tls->key, address->port);
    } else {
        qn_fail(error, NULL, 0, "TCP port %d is in use by another program.", address->port);
    }
    return NULL;
}
