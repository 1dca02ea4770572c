#include "match/arena.h"

#include "sim/driving.h"
#include "sim/toy.h"

#include <stdlib.h>

enum { HEADER_BYTES = 58, TO_HOST = 0, FROM_HOST = 1, NOWHERE = -1 };
static const double STEP_SECONDS = 0.002;

/* ---- The game ---- */

static void tag_tick(void *memory, qn_sim *sim) {
    tag_state *state = memory;
    qn_sim_loop(sim, TAG_HUM);
    QN_EACH_PLAYER(player, sim) {
        state->places[player] += qn_held_axis(sim, TAG_LEFT, TAG_RIGHT);
        state->story = qn_hash_bytes(qn_sim_input(sim), sizeof(qn_input), state->story);
        if (qn_pressed(sim, TAG_SHOUT)) {
            state->shouts[player]++;
            qn_sim_play(sim, player);
        }
    }
    if (qn_sim_choice(sim) != 0) {
        state->last_choice = qn_sim_choice(sim);
        state->last_chooser = qn_sim_chooser(sim);
    }
    const int32_t comfort = qn_setting_int(qn_sim_settings(sim), TAG_COMFORT);
    state->story = qn_hash_mix(state->story, (uint64_t)comfort);
}

qn_game tag_game(void) {
    static const qn_action ACTIONS[] = {{"left"}, {"right"}, {"shout"}};
    static const qn_sound_file SOUNDS[TAG_HUM + 1] = {{"a.wav"}};
    qn_game game = toy_game;
    game.state_size = sizeof(tag_state);
    game.actions = ACTIONS;
    game.action_count = QN_COUNT(ACTIONS);
    game.sounds = SOUNDS;
    game.sound_count = QN_COUNT(SOUNDS);
    game.players.most = QN_MAX_PLAYERS;
    game.tick = tag_tick;
    game.solver = (qn_solver_hints){0};
    return game;
}

/* ---- A machine's hooks ---- */

static int32_t index_of(const machine *self) {
    return (int32_t)(self - self->arena->machines);
}

static double one_way(arena *self) {
    const float share = qn_rng_float(&self->rng, -1, 1);
    return (self->weather.round_trip + share * self->weather.jitter) / 2;
}

static bool happens(arena *self, float chance) {
    return qn_rng_float(&self->rng, 0, 1) < chance;
}

static void dispatch(arena *self, parcel sent, const qn_buffer *message) {
    qn_buffer_append(&sent.bytes, message->bytes, message->size);
    if (self->tamper) {
        self->tamper(self->tamper_context, &sent.bytes);
    }
    *QN_PUSH(self->parcels) = sent;
}

/* A sure message that is lost is sent again after a round trip, and holds up those behind it. */
static bool send_message(void *context, int32_t peer, const qn_buffer *message, bool is_sure) {
    machine *self = context;
    arena *all = self->arena;
    const bool is_host = index_of(self) == ARENA_HOST;
    parcel sent = {all->seconds + one_way(all), index_of(self), is_host ? peer : ARENA_HOST};
    machine *guest = is_host ? &all->machines[peer] : self;
    self->bytes_sent += (int64_t)message->size + HEADER_BYTES;
    if (message->size > QN_MATCH_MESSAGE_MOST) {
        abort();
    }
    if (guest->is_unplugged) {
        return !is_sure;
    }
    if (is_sure) {
        while (happens(all, all->weather.loss)) {
            sent.due += all->weather.round_trip;
        }
        double *last = &guest->sure_due[is_host ? FROM_HOST : TO_HOST];
        *last = sent.due = sent.due > *last ? sent.due : *last;
        dispatch(all, sent, message);
    } else if (!happens(all, all->weather.loss)) {
        dispatch(all, sent, message);
        if (happens(all, all->weather.doubling)) {
            sent.due = all->seconds + one_way(all);
            dispatch(all, sent, message);
        }
    }
    return true;
}

static void dismiss(void *context, int32_t peer) {
    machine *self = context;
    (index_of(self) == ARENA_HOST ? &self->arena->machines[peer] : self)->is_dismissed = true;
}

/* Changes direction about five times a second, and shouts once. */
static qn_input next_input(void *context, int32_t player, const qn_input *queued, int32_t count) {
    (void)player;
    (void)queued;
    (void)count;
    machine *self = context;
    self->input.held &= ~QN_BIT(TAG_SHOUT);
    if (qn_rng_one_in(&self->rng, 12)) {
        self->input.held = (uint32_t)qn_rng_below(&self->rng, 4);
        self->input.stick_x = (int16_t)qn_rng_range(&self->rng, -QN_STICK_FULL, QN_STICK_FULL);
    }
    if (qn_rng_one_in(&self->rng, QN_TICKS_PER_SECOND)) {
        self->input.held |= QN_BIT(TAG_SHOUT);
    }
    return self->input;
}

static void adopt(void *context, qn_session *session) {
    ((machine *)context)->session = session;
}

static void listen_to_tick(void *context) {
    machine *self = context;
    int32_t count = 0;
    const qn_settings *own = self->has_own_settings ? &self->own_settings : NULL;
    const qn_sound_event *sounds = qn_sim_sounds(qn_match_shown(self->match, own), &count);
    self->ticks_shown++;
    for (int32_t i = 0; i < count; i++) {
        *(sounds[i].sound == TAG_HUM ? &self->hums_heard : &self->shouts_heard[sounds[i].sound]) +=
            1;
    }
}

static void confirmed(void *context, bool is_ours) {
    (void)context;
    (void)is_ours;
}

static void tell(void *context, const char *text, bool is_error) {
    (void)is_error;
    qn_buffer_print(&((machine *)context)->told, "%s\n", text);
}

/* ---- The arena ---- */

/* No two have the same frame rate or phase. */
static qn_match_desc set_up(arena *self, int32_t index, qn_game game) {
    machine *added = &self->machines[index];
    *added = (machine){.arena = self,
                       .game = game,
                       .next_frame = self->seconds + 0.003 * index,
                       .frame_seconds = 1 / (60.0 - 0.1 * index),
                       .rng = qn_rng_seed((uint64_t)index + qn_rng_next(&self->rng))};
    return (qn_match_desc){
        .hooks = {added, send_message, dismiss, next_input, adopt, listen_to_tick, confirmed, tell},
        .report_folder = self->report_folder,
        .last_tick = self->last_tick};
}

void arena_host(arena *self, qn_game game, int32_t players) {
    self->rng = qn_rng_seed(self->seed);
    qn_match_desc desc = set_up(self, ARENA_HOST, game);
    desc.players = players;
    machine *host = &self->machines[ARENA_HOST];
    const qn_session_desc start = {
        .sim = {.asset_folder = self->assets[0], .seed = 5, .skip_title = true}, .record = true};
    host->session = qn_session_create(&host->game, &start, NULL);
    if (self->prelude) {
        self->prelude(host->session, &self->rng);
    }
    host->match = qn_match_host(host->session, &desc, NULL);
}

void arena_join(arena *self, int32_t index, qn_game game, int32_t wished_seat) {
    qn_match_desc desc = set_up(self, index, game);
    desc.wished_seat = wished_seat;
    machine *guest = &self->machines[index];
    qn_match_arrive(self->machines[ARENA_HOST].match, index);
    guest->match = qn_match_join(&guest->game, self->assets[1] ? self->assets[1] : ".", &desc);
}

static void free_machine(machine *self) {
    qn_match_destroy(self->match);
    qn_session_destroy(self->session);
    qn_buffer_free(&self->told);
    *self = (machine){0};
}

void arena_remove(arena *self, int32_t index) {
    free_machine(&self->machines[index]);
    for (int32_t i = 0; i < self->parcels.count; i++) {
        parcel *sent = &self->parcels.items[i];
        sent->to = sent->from == index || sent->to == index ? NOWHERE : sent->to;
    }
    for (int32_t i = 0; i < ARENA_MACHINES; i++) {
        qn_match *match = self->machines[i].match;
        if (match && index == ARENA_HOST) {
            qn_match_cut_off(match, "The host has gone.");
        } else if (match && i == ARENA_HOST) {
            qn_match_leave(match, index);
        }
    }
}

/* In the order of sending, among those that are due. Receiving sends nothing. */
static void deliver(arena *self, int32_t index) {
    const machine *receiver = &self->machines[index];
    int32_t kept = 0;
    for (int32_t i = 0; i < self->parcels.count; i++) {
        parcel *sent = &self->parcels.items[i];
        const bool arrives = sent->to == index && sent->due <= self->seconds;
        if (arrives && !(index != ARENA_HOST && qn_match_status_of(receiver->match).is_host)) {
            const int32_t peer = index == ARENA_HOST ? sent->from : 0;
            qn_match_receive(receiver->match, peer, sent->bytes.bytes, sent->bytes.size,
                             self->seconds);
        }
        if (arrives || sent->to == NOWHERE) {
            qn_buffer_free(&sent->bytes);
        } else {
            self->parcels.items[kept++] = *sent;
        }
    }
    self->parcels.count = kept;
}

void arena_run(arena *self, double seconds) {
    const int64_t steps = (int64_t)(seconds / STEP_SECONDS);
    for (int64_t step = 0; step < steps; step++) {
        self->seconds += STEP_SECONDS;
        for (int32_t index = 0; index < ARENA_MACHINES; index++) {
            machine *each = &self->machines[index];
            if (each->match && each->next_frame <= self->seconds) {
                each->next_frame += each->frame_seconds;
                if (!each->is_asleep) {
                    deliver(self, index);
                    qn_match_update(each->match, self->seconds);
                }
            }
        }
    }
}

bool arena_finish(arena *self) {
    const double deadline = self->seconds + (double)self->last_tick / QN_TICKS_PER_SECOND + 60;
    bool is_finished = false;
    while (!is_finished && self->seconds < deadline) {
        arena_run(self, 0.1);
        is_finished = true;
        for (int32_t index = 0; index < ARENA_MACHINES; index++) {
            is_finished &= !self->machines[index].match || arena_status(self, index).is_finished;
        }
    }
    return is_finished;
}

void arena_free(arena *self) {
    for (int32_t index = 0; index < ARENA_MACHINES; index++) {
        free_machine(&self->machines[index]);
    }
    for (int32_t i = 0; i < self->parcels.count; i++) {
        qn_buffer_free(&self->parcels.items[i].bytes);
    }
    qn_free(self->parcels.items);
}

qn_match_status arena_status(const arena *self, int32_t index) {
    return qn_match_status_of(self->machines[index].match);
}

const tag_state *arena_state(const arena *self, int32_t index) {
    return qn_sim_state(qn_session_sim(self->machines[index].session));
}

uint64_t arena_hash(const arena *self, int32_t index) {
    return qn_sim_hash(qn_session_sim(self->machines[index].session));
}

const char *arena_told(const arena *self, int32_t index) {
    return self->machines[index].told.bytes ? self->machines[index].told.bytes : "";
}
