#include "support/proxy.h"

#include <quoin/memory.h>
#include <quoin/random.h>

#include <arpa/inet.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CALLERS_MOST = 64, DATAGRAM_MOST = 1500, REORDER_MS = 40, IDLE_MS = 20 };

typedef struct {
    double due;
    int socket;
    uint16_t port;
    size_t size;
    uint8_t bytes[DATAGRAM_MOST];
} datagram;

struct proxy {
    proxy_desc desc;
    qn_rng rng;
    pthread_t thread;
    atomic_bool is_cut, is_stopping;
    /* The first is where callers come. Each other speaks for one caller. */
    struct pollfd sockets[1 + CALLERS_MOST];
    uint16_t caller_ports[1 + CALLERS_MOST];
    int32_t socket_count;
    QN_ARRAY(datagram) held; /* by when they are due */
};

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

int loopback_socket(uint16_t *port) {
    const int made = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = loopback(*port);
    socklen_t size = sizeof address;
    if (bind(made, (struct sockaddr *)&address, size) != 0 ||
        getsockname(made, (struct sockaddr *)&address, &size) != 0) {
        close(made);
        return -1;
    }
    fcntl(made, F_SETFL, O_NONBLOCK);
    fcntl(made, F_SETFD, FD_CLOEXEC);
    *port = ntohs(address.sin_port);
    return made;
}

void loopback_send(int socket, uint16_t port, const void *bytes, size_t size) {
    const struct sockaddr_in address = loopback(port);
    sendto(socket, bytes, size, 0, (const struct sockaddr *)&address, sizeof address);
}

static bool happens(proxy *running, float share) {
    return qn_rng_float(&running->rng, 0, 1) < share;
}

static void hold(proxy *running, datagram *copy) {
    const float jitter = (float)running->desc.jitter_ms;
    double delay = (double)running->desc.delay_ms + qn_rng_float(&running->rng, -jitter, jitter);
    delay += happens(running, running->desc.reorder) ? REORDER_MS : 0;
    copy->due = qn_clock_seconds() + delay / 1000;
    datagram *place = QN_PUSH(running->held);
    for (; place > running->held.items && place[-1].due > copy->due; place--) {
        *place = place[-1];
    }
    *place = *copy;
}

/* -1 if there are too many callers. */
static int socket_for(proxy *running, uint16_t caller_port) {
    for (int32_t i = 1; i < running->socket_count; i++) {
        if (running->caller_ports[i] == caller_port) {
            return running->sockets[i].fd;
        }
    }
    if (running->socket_count == QN_COUNT(running->sockets)) {
        return -1;
    }
    const int made = loopback_socket(&(uint16_t){0});
    running->caller_ports[running->socket_count] = caller_port;
    running->sockets[running->socket_count++] = (struct pollfd){made, POLLIN};
    return made;
}

/* False if nothing has come. */
static bool receive(proxy *running, int32_t index) {
    datagram came;
    struct sockaddr_in from;
    socklen_t from_size = sizeof from;
    const ssize_t size = recvfrom(running->sockets[index].fd, came.bytes, sizeof came.bytes, 0,
                                  (struct sockaddr *)&from, &from_size);
    if (size < 0) {
        return false;
    }
    came.size = (size_t)size;
    came.socket = index == 0 ? socket_for(running, ntohs(from.sin_port)) : running->sockets[0].fd;
    came.port = index == 0 ? running->desc.to_port : running->caller_ports[index];
    if (!running->is_cut && !happens(running, running->desc.loss)) {
        hold(running, &came);
        if (happens(running, running->desc.duplicates)) {
            hold(running, &came);
        }
    }
    return true;
}

/* Returns the milliseconds until there may be more to do. */
static int send_what_is_due(proxy *running) {
    const double now = qn_clock_seconds();
    int32_t kept = 0;
    for (int32_t i = 0; i < running->held.count; i++) {
        const datagram *next = &running->held.items[i];
        if (next->due <= now) {
            loopback_send(next->socket, next->port, next->bytes, next->size);
        } else if (kept++ < i) {
            running->held.items[kept - 1] = *next;
        }
    }
    running->held.count = kept;
    return kept > 0 ? (int)ceil((running->held.items[0].due - now) * 1000) : IDLE_MS;
}

static void *run(void *argument) {
    proxy *running = argument;
    while (!running->is_stopping) {
        poll(running->sockets, (nfds_t)running->socket_count, send_what_is_due(running));
        for (int32_t i = 0; i < running->socket_count; i++) {
            while (running->sockets[i].revents != 0 && receive(running, i)) {
            }
        }
    }
    return NULL;
}

proxy *proxy_start(const proxy_desc *desc) {
    proxy *running = QN_NEW(proxy);
    running->desc = *desc;
    running->rng = qn_rng_seed(desc->seed);
    running->sockets[0] = (struct pollfd){loopback_socket(&running->desc.port), POLLIN};
    running->socket_count = 1;
    if (running->sockets[0].fd < 0 || pthread_create(&running->thread, NULL, run, running) != 0) {
        qn_free(running);
        return NULL;
    }
    return running;
}

uint16_t proxy_port(const proxy *running) {
    return running->desc.port;
}

void proxy_cut(proxy *running, bool is_cut) {
    running->is_cut = is_cut;
}

void proxy_stop(proxy *running) {
    running->is_stopping = true;
    pthread_join(running->thread, NULL);
    for (int32_t i = 0; i < running->socket_count; i++) {
        close(running->sockets[i].fd);
    }
    qn_free(running->held.items);
    qn_free(running);
}
