/* The messages of an online game. A short one is played, with edits, a choice, a late joiner and a
 * desync, while the input damages what is sent. It is a list of: how many messages to let pass, the
 * place in the next (two bytes), a length, and the bytes to put there. A length of 0 cuts it off.
 */
#include "fuzz/fuzz.h"
#include "match/arena.h"
#include "sim/toy.h"
#include "support/support.h"

#include <string.h>

enum { ORDER_BYTES = 4 };

typedef struct {
    const uint8_t *next, *end;
    int32_t passed;
} vandal;

static void damage(void *context, qn_buffer *message) {
    vandal *self = context;
    if (self->end - self->next < ORDER_BYTES || self->passed++ < self->next[0]) {
        return;
    }
    const size_t place = (size_t)(self->next[1] + 256 * self->next[2]) % (message->size + 1);
    const size_t size =
        (size_t)qn_min(self->next[3], (int32_t)(self->end - self->next) - ORDER_BYTES);
    if (size == 0) {
        message->size = place;
    } else if (place + size > message->size) {
        qn_buffer_extend(message, place + size - message->size);
    }
    memcpy(message->bytes + place, self->next + ORDER_BYTES, size);
    self->next += ORDER_BYTES + size;
    self->passed = 0;
}

static void straying_tick(void *state, qn_sim *sim) {
    tag_game().tick(state, sim);
    ((tag_state *)state)->story += qn_sim_ticks(sim) == 40;
}

void fuzz_match(const uint8_t *bytes, size_t size) {
    vandal script = {bytes, bytes + size};
    const qn_path reports = scratch_path("desyncs");
    arena all = {{0.04, 0.02, 0.1F},
                 .report_folder = reports.text,
                 .tamper = damage,
                 .tamper_context = &script};
    arena_host(&all, tag_game(), 1);
    arena_join(&all, 1, tag_game(), QN_NO_SEAT);
    arena_run(&all, 0.4);
    qn_rng rng = qn_rng_seed(1);
    qn_session *host = all.machines[ARENA_HOST].session;
    for (int32_t i = 0; i < 4; i++) {
        toy_random_edit(qn_session_draft(host), &rng);
        qn_session_apply(host);
        arena_run(&all, 0.04);
    }
    qn_match_choose(all.machines[1].match, 2, "text");
    qn_game stray = tag_game();
    stray.tick = straying_tick;
    arena_join(&all, 2, stray, 3);
    arena_run(&all, 0.8);
    arena_free(&all);
}
