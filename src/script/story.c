/* Stories and their journals. The journal has one entry for each run of identical wakings. */
#include "script/machine.h"

#include <string.h>

/* Followed by `size` bytes of call records. */
typedef struct {
    uint32_t size, repeats;
} journal_entry;

struct qn_story_host {
    script_machine machine;
    bool live; /* The machine is waiting, at the point that `digest` names. */
    uint64_t digest;
};

qn_story_host *qn_story_host_create(void) {
    return QN_NEW(qn_story_host);
}

void qn_story_host_free(qn_story_host *host) {
    if (host) {
        qn_machine_close(&host->machine);
        qn_free(host);
    }
}

void qn_story_begin(qn_story *story, uint64_t seed) {
    memset(story, 0, sizeof *story);
    story->seed = seed;
}

static journal_entry entry_at(const qn_story *story, uint32_t offset) {
    journal_entry entry;
    memcpy(&entry, story->journal + offset, sizeof entry);
    return entry;
}

static bool write_waking(qn_story *story, const qn_buffer *record) {
    const char *bytes = record->size ? record->bytes : "";
    journal_entry entry = entry_at(story, story->last_entry);
    const uint8_t *last = story->journal + story->last_entry + sizeof entry;
    if (entry.repeats == 0 || entry.size != record->size || memcmp(last, bytes, entry.size) != 0) {
        if (story->journal_size + sizeof entry + record->size > QN_STORY_JOURNAL) {
            return false;
        }
        entry = (journal_entry){.size = (uint32_t)record->size};
        story->last_entry = story->journal_size;
        memcpy(story->journal + story->last_entry + sizeof entry, bytes, entry.size);
        story->journal_size += (uint32_t)sizeof entry + entry.size;
    }
    entry.repeats++;
    memcpy(story->journal + story->last_entry, &entry, sizeof entry);
    story->digest = qn_hash_bytes(bytes, entry.size, qn_hash_mix(story->digest, entry.repeats));
    story->wakings++;
    return true;
}

/* Brings a new machine to where the story is, by answering its calls from the journal. */
static bool catch_up(script_machine *machine, const qn_story *story, const qn_script_desc *desc) {
    qn_machine_close(machine);
    if (!qn_machine_open(machine, desc, story->seed)) {
        return false;
    }
    for (uint32_t at = 0; at < story->journal_size;) {
        journal_entry entry = entry_at(story, at);
        at += (uint32_t)sizeof entry;
        for (uint32_t i = 0; i < entry.repeats; i++) {
            machine->recalled = story->journal + at;
            machine->recalled_size = entry.size;
            if (qn_machine_resume(machine) != QN_STORY_WAITING || machine->recalled_size != 0) {
                qn_machine_fail(machine, "took another course when it was run again");
                return false;
            }
        }
        at += entry.size;
    }
    machine->recalled = NULL;
    return true;
}

static qn_story_status wake(qn_story *story, qn_story_host *host, const qn_script_desc *desc) {
    script_machine *machine = &host->machine;
    bool in_step = host->live && host->digest == story->digest;
    if (!in_step && !catch_up(machine, story, desc)) {
        return QN_STORY_FAILED;
    }
    machine->desc = *desc;
    qn_story_status status = qn_machine_resume(machine);
    if (status == QN_STORY_WAITING && !write_waking(story, &machine->record)) {
        qn_machine_fail(machine, "the journal is past its limit of 96 kB: ask the game less often");
        return QN_STORY_FAILED;
    }
    story->sleep_ticks = machine->sleep_ticks;
    return status;
}

qn_story_status qn_story_tick(qn_story *story, qn_story_host *host, const qn_script_desc *desc,
                              qn_error *err) {
    uint64_t source_hash = qn_hash_mix(desc->script->hash, desc->library ? desc->library->hash : 0);
    if (story->wakings == 0) {
        story->source_hash = source_hash;
        story->digest = qn_hash_mix(source_hash, story->seed);
    } else if (story->source_hash != source_hash) {
        return QN_STORY_CHANGED;
    }
    if (story->sleep_ticks > 1) {
        story->sleep_ticks--;
        return QN_STORY_WAITING;
    }
    qn_story_status status = wake(story, host, desc);
    host->live = status == QN_STORY_WAITING;
    host->digest = story->digest;
    if (status == QN_STORY_FAILED && err) {
        *err = host->machine.error;
    }
    return status;
}
