/* The way to one peer: long letters cut into sure messages, and the pace of the others. */
#include "match/parts.h"

#include <string.h>

/* Bytes a second for the beats or offers to all peers together, each counted with the headers that
 * the network will add. It gives way only to keep each peer at SLOWEST_RATE. */
static const double ALLOWANCE = 4400;
static const double HEADER_BYTES = 64;
static const double SLOWEST_RATE = 10; /* Messages a second. */
static const double FASTEST_RATE = 70;

void qn_link_free(qn_link *link) {
    qn_buffer_free(&link->outgoing);
    qn_buffer_free(&link->incoming);
}

qn_buffer *qn_match_compose(qn_match *match, uint64_t kind) {
    match->message.size = 0;
    qn_put_number(&match->message, kind);
    return &match->message;
}

void qn_link_post(qn_link *link, const qn_match *match) {
    qn_put_number(&link->outgoing, match->message.size);
    qn_buffer_append(&link->outgoing, match->message.bytes, match->message.size);
}

bool qn_link_flush(qn_link *link, qn_match *match, int32_t peer) {
    while (link->sent < link->outgoing.size) {
        qn_buffer *piece = qn_match_compose(match, QN_SAY_PIECE);
        const size_t room = QN_MATCH_MESSAGE_MOST - piece->size;
        const size_t left = link->outgoing.size - link->sent;
        const size_t size = left < room ? left : room;
        qn_buffer_append(piece, link->outgoing.bytes + link->sent, size);
        if (!match->hooks.send(match->hooks.context, peer, piece, true)) {
            return false;
        }
        link->sent += size;
    }
    link->sent = link->outgoing.size = 0;
    return true;
}

void qn_link_take_piece(qn_link *link, qn_message *piece) {
    qn_buffer *incoming = &link->incoming;
    if (link->read > 0) {
        incoming->size -= link->read;
        memmove(incoming->bytes, incoming->bytes + link->read, incoming->size);
        link->read = 0;
    }
    qn_buffer_append(incoming, piece->next, (size_t)(piece->end - piece->next));
}

bool qn_link_next_letter(qn_link *link, size_t most, qn_message *letter) {
    enum { LONGEST_LENGTH = 5 }; /* Bytes. */
    const size_t waiting = link->incoming.size - link->read;
    if (waiting == 0) {
        return false;
    }
    *letter = qn_message_of(link->incoming.bytes + link->read, waiting);
    const size_t size = (size_t)qn_get_number(letter, most);
    if (letter->failed) {
        return waiting >= LONGEST_LENGTH;
    }
    if (size > (size_t)(letter->end - letter->next)) {
        return false;
    }
    letter->end = letter->next + size;
    link->read = (size_t)((const char *)letter->end - link->incoming.bytes);
    return true;
}

static double credit_now(const qn_link *link, const qn_match *match, int32_t links) {
    return link->credit + (match->seconds - link->last_sent) * ALLOWANCE / links;
}

bool qn_link_is_due(const qn_link *link, const qn_match *match, int32_t links) {
    const double silence = match->seconds - link->last_sent;
    return silence >= 1 / SLOWEST_RATE ||
           (silence >= 1 / FASTEST_RATE && credit_now(link, match, links) >= 0);
}

void qn_link_send_due(qn_link *link, qn_match *match, int32_t peer, int32_t links) {
    /* Neither savings nor debts are carried far. */
    const double limit = 2 * ALLOWANCE / SLOWEST_RATE;
    const double credit =
        credit_now(link, match, links) - HEADER_BYTES - (double)match->message.size;
    link->credit = credit > limit ? limit : credit;
    link->credit = credit < -limit ? -limit : link->credit;
    link->last_sent = match->seconds;
    match->hooks.send(match->hooks.context, peer, &match->message, false);
}
