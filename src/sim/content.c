/* What the rules read from files. It comes in by the same door as input, so replays carry it. */
#include "core/allocations.h"
#include "sim/session.h"

#include <string.h>

enum { POLL_TICKS = QN_TICKS_PER_SECOND / 2 };

static char *read_files(const qn_sim *sim) {
    qn_buffer text = {0};
    if (sim->game->cache.read_content) {
        sim->game->cache.read_content(sim, &text);
    }
    return text.bytes ? text.bytes : qn_copy_text("");
}

void qn_sim_set_content(qn_sim *sim, const char *text) {
    qn_free(sim->content);
    sim->content = text ? qn_copy_text(text) : read_files(sim);
    sim->content_hash = qn_hash_bytes(sim->content, strlen(sim->content), 0);
}

const char *qn_sim_content(const qn_sim *sim, uint64_t *hash) {
    *hash = sim->content_hash;
    return sim->content;
}

void qn_replay_put_content(qn_replay *replay, char *text) {
    *QN_PUSH(replay->contents) = (qn_replay_content){
        .tick = qn_replay_end(replay), .text = text, .hash = qn_hash_bytes(text, strlen(text), 0)};
}

void qn_replay_drop_contents_after(qn_replay *replay, int64_t tick) {
    while (replay->contents.count > 0 &&
           replay->contents.items[replay->contents.count - 1].tick > tick) {
        qn_free(replay->contents.items[--replay->contents.count].text);
    }
}

const qn_replay_content *qn_replay_content_at(const qn_replay *replay, int64_t tick) {
    int32_t index = replay->contents.count - 1;
    while (index >= 0 && replay->contents.items[index].tick > tick) {
        index--;
    }
    return index >= 0 ? &replay->contents.items[index] : NULL;
}

void qn_content_read_again(qn_session *session) {
    const qn_sim *sim = session->sim;
    if (!sim->game->cache.read_content || session->sharing != QN_SESSION_ALONE) {
        return;
    }
    if (sim->game->cache.content_stamp) {
        uint64_t stamp = qn_hash_mix(sim->game->cache.content_stamp(sim), sim->content_hash);
        if (stamp == session->content_stamp) {
            return;
        }
        session->content_stamp = stamp;
    }
    char *text = read_files(sim);
    if (strcmp(text, sim->content) == 0) {
        qn_free(text);
    } else {
        qn_replay_put_content(&session->replay, text);
    }
}

void qn_content_poll(qn_session *session) {
    if (session->tick % POLL_TICKS == 0) {
        qn_content_read_again(session);
    }
}

void qn_content_follow(qn_session *session) {
    qn_sim *sim = session->sim;
    const qn_replay_content *content = qn_replay_content_at(&session->replay, session->tick);
    if (content && content->hash != sim->content_hash) {
        qn_sim_set_content(sim, content->text);
    }
}
