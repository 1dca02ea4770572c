/* A browser's hub: one WebSocket, to a relay. */
#include "net/hub.h"
#include "platform/host.h"

#include <quoin/memory.h>

enum { NOTHING, OPENED, MESSAGE, CLOSED };
enum { WEBSOCKET_TCP_AND_IP_HEADERS = 6 + 32 + 20, UNSURE_BUFFERED_MOST = 16 << 10 };

/* In hub_page.js. The first returns 0 if the browser refuses the URL. */
int32_t qn_page_socket_open(const char *address);
/* `detail` is a message's size or a close code. */
int32_t qn_page_socket_next(int32_t socket, uint8_t *bytes, size_t most, uint32_t *detail);
/* Sends unless more than `buffered_most` bytes are still waiting. */
bool qn_page_socket_send(int32_t socket, const uint8_t *bytes, size_t size, size_t buffered_most);
void qn_page_socket_close(int32_t socket, int32_t code);

typedef struct {
    qn_hub hub;
    int32_t socket; /* 0 for none */
    bool is_open;
    double polled_at, silence; /* seconds */
    uint8_t lent[QN_PACKET_MOST];
} page_hub;

static void page_drop(qn_hub *hub, int32_t link, qn_parting why) {
    (void)link;
    page_hub *page = (page_hub *)hub;
    if (page->socket) {
        qn_page_socket_close(page->socket, QN_CLOSE_CODE_FIRST + (int32_t)why);
    }
    page->socket = 0;
    page->is_open = false;
    page->silence = 0;
}

static bool page_dial(qn_hub *hub, const char *address, qn_error *error) {
    page_hub *page = (page_hub *)hub;
    page_drop(hub, 0, QN_PARTING_LEFT);
    if (!qn_address_read(address, false, &(qn_address){0}, error)) {
        return false;
    }
    page->socket = qn_page_socket_open(address);
    return page->socket ||
           qn_fail(error, NULL, 0,
                   "The browser refuses %s. A page that came by https needs a relay with TLS.",
                   address);
}

static bool end_link(page_hub *page, uint32_t close_code, qn_link_event *event) {
    const qn_parting unexplained = page->is_open ? QN_PARTING_SILENT : QN_PARTING_UNREACHABLE;
    *event = (qn_link_event){QN_LINK_ENDED,
                             .why = close_code >= QN_CLOSE_CODE_FIRST
                                        ? qn_parting_read(close_code - QN_CLOSE_CODE_FIRST)
                                        : unexplained};
    page_drop(&page->hub, 0, QN_PARTING_SILENT);
    return true;
}

/* Time in which the page was busy does not count, since no message could reach it then. */
static bool has_been_silent(page_hub *page) {
    const double now = qn_clock_seconds();
    const double passed = now - page->polled_at;
    page->silence += passed < 1 ? passed : 1;
    page->polled_at = now;
    return page->socket && page->silence >= QN_SILENCE_SECONDS;
}

static bool page_poll(qn_hub *hub, qn_link_event *event) {
    page_hub *page = (page_hub *)hub;
    while (page->socket) {
        uint32_t detail = 0;
        const int32_t what =
            qn_page_socket_next(page->socket, page->lent, sizeof page->lent, &detail);
        if (what == NOTHING) {
            return has_been_silent(page) && end_link(page, 0, event);
        }
        if (what == CLOSED) {
            return end_link(page, detail, event);
        }
        page->is_open = true;
        page->silence = 0;
        if (what == OPENED || detail > 0) {
            *event = (qn_link_event){what == OPENED ? QN_LINK_MADE : QN_LINK_PACKET,
                                     .bytes = page->lent, .size = detail};
            return true;
        }
    }
    return false;
}

static bool page_send(qn_hub *hub, int32_t link, const uint8_t *bytes, size_t size, bool is_sure) {
    (void)link;
    const page_hub *page = (page_hub *)hub;
    const size_t most = is_sure ? QN_HUB_BACKLOG_MOST * QN_PACKET_MOST : UNSURE_BUFFERED_MOST;
    if (page->is_open && !qn_page_socket_send(page->socket, bytes, size, most)) {
        return false;
    }
    hub->bytes_sent += size + WEBSOCKET_TCP_AND_IP_HEADERS;
    return true;
}

/* The browser sends by itself, and goes on doing so after a close. */
static void page_flush(qn_hub *hub) {
    (void)hub;
}

static void page_close(qn_hub *hub, qn_parting why) {
    page_drop(hub, 0, why);
    qn_free(hub);
}

void qn_hub_wait(qn_hub *hub, int32_t milliseconds) {
    (void)hub;
    const int32_t most = 4; /* Nothing wakes a sleep when a message comes. */
    qn_sleep((milliseconds < most ? milliseconds : most) / 1000.0);
}

qn_hub *qn_hub_for_dialling(bool is_relayed, qn_error *error) {
    static const qn_hub_calls CALLS = {page_dial,  page_poll, page_send,
                                       page_flush, page_drop, page_close};
    if (!is_relayed) {
        qn_fail(error, NULL, 0, "A browser can play online only through a relay.");
        return NULL;
    }
    page_hub *page = QN_NEW(page_hub);
    page->hub.calls = &CALLS;
    return &page->hub;
}

qn_hub *qn_hub_listen(const qn_address *address, int32_t capacity, qn_error *error) {
    (void)address;
    (void)capacity;
    return qn_hub_for_dialling(false, error);
}
