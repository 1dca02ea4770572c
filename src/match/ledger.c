#include "match/ledger.h"

#include <string.h>

/* A correction may move a jump by a few ticks. Within this many it is the same jump. */
enum { SAME_TICKS = 12 };
enum { SOUND_SEED, EFFECT_SEED, NOTICE_SEED };

void qn_ledger_free(qn_ledger *ledger) {
    qn_free(ledger->entries.items);
    qn_free(ledger->sounds.items);
    qn_free(ledger->effects.items);
}

void qn_ledger_reopen(qn_ledger *ledger, int64_t tick) {
    for (int32_t i = 0; i < ledger->entries.count; i++) {
        qn_ledger_entry *entry = &ledger->entries.items[i];
        entry->owed = entry->tick >= tick ? entry->given : entry->owed;
    }
}

/* Whether one of this kind was given about now, by play that has since been corrected. */
static bool settle_debt(qn_ledger *ledger, uint64_t kind, int64_t tick) {
    for (int32_t i = 0; i < ledger->entries.count; i++) {
        qn_ledger_entry *entry = &ledger->entries.items[i];
        if (entry->kind == kind && entry->owed > 0 && entry->tick >= tick - SAME_TICKS &&
            entry->tick <= tick + SAME_TICKS) {
            entry->owed--;
            entry->given--;
            return true;
        }
    }
    return false;
}

/* Books one for this tick, and returns whether the player has yet to be given it. */
static bool is_new(qn_ledger *ledger, uint64_t kind, int64_t tick) {
    const bool was_given = settle_debt(ledger, kind, tick);
    for (int32_t i = ledger->entries.count - 1; i >= 0; i--) {
        qn_ledger_entry *entry = &ledger->entries.items[i];
        if (entry->kind == kind && entry->tick == tick) {
            entry->given++;
            return !was_given;
        }
    }
    *QN_PUSH(ledger->entries) = (qn_ledger_entry){tick, kind, .given = 1};
    return !was_given;
}

void qn_ledger_enter(qn_ledger *ledger, const qn_sim *sim, int64_t tick) {
    for (int32_t i = 0; i < sim->sounds.count; i++) {
        const qn_sound_event *sound = &sim->sounds.items[i];
        const uint32_t traits[] = {(uint32_t)sound->sound, sound->players};
        const uint64_t kind = qn_hash_bytes(traits, sizeof traits, SOUND_SEED);
        if (sound->key == 0 && is_new(ledger, kind, tick)) {
            *QN_PUSH(ledger->sounds) = *sound;
        }
    }
    for (int32_t i = 0; i < sim->effects.count; i++) {
        const qn_effect *effect = &sim->effects.items[i];
        if (is_new(ledger, qn_hash_bytes(&effect->kind, sizeof effect->kind, EFFECT_SEED), tick)) {
            *QN_PUSH(ledger->effects) = *effect;
        }
    }
    const char *notice = qn_sim_last_notice(sim);
    if (notice && is_new(ledger, qn_hash_bytes(notice, strlen(notice), NOTICE_SEED), tick)) {
        ledger->notice = sim->notice;
    }
}

void qn_ledger_hand_out(qn_ledger *ledger, qn_sim *sim) {
    int32_t loops = 0;
    for (int32_t i = 0; i < sim->sounds.count; i++) {
        if (sim->sounds.items[i].key != 0) {
            sim->sounds.items[loops++] = sim->sounds.items[i];
        }
    }
    sim->sounds.count = loops;
    for (int32_t i = 0; i < ledger->sounds.count; i++) {
        *QN_PUSH(sim->sounds) = ledger->sounds.items[i];
    }
    sim->effects.count = 0;
    for (int32_t i = 0; i < ledger->effects.count; i++) {
        *QN_PUSH(sim->effects) = ledger->effects.items[i];
    }
    sim->notice = ledger->notice;
    ledger->sounds.count = ledger->effects.count = 0;
    ledger->notice.message[0] = '\0';
}

void qn_ledger_close(qn_ledger *ledger, int64_t tick) {
    int32_t kept = 0;
    for (int32_t i = 0; i < ledger->entries.count; i++) {
        const qn_ledger_entry entry = ledger->entries.items[i];
        if (entry.given > 0 && entry.tick >= tick - (entry.owed > 0 ? SAME_TICKS : 0)) {
            ledger->entries.items[kept++] = entry;
        }
    }
    ledger->entries.count = kept;
}
