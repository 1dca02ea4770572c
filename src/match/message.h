/* The numbers, texts and inputs that messages are made of. docs/formats.md has the messages. */
#ifndef QUOIN_MATCH_MESSAGE_H
#define QUOIN_MATCH_MESSAGE_H

#include <quoin/input.h>
#include <quoin/memory.h>

enum { QN_STRETCH_TICKS = 256, QN_STRETCH_BYTES = 250 };

/* One player's inputs for ticks that follow each other. */
typedef struct {
    int64_t first;
    int32_t count;
    qn_input inputs[QN_STRETCH_TICKS];
} qn_stretch;

/* One that is being read. Once it has failed it gives zeros, so it is checked only at the end. */
typedef struct {
    const uint8_t *next, *end;
    bool failed;
} qn_message;

void qn_put_number(qn_buffer *out, uint64_t number);
/* A tick, as its distance from `base`, which the reader knows. */
void qn_put_tick(qn_buffer *out, int64_t tick, int64_t base);
void qn_put_text(qn_buffer *out, const char *text);
/* Writes as much of it as fits in QN_STRETCH_BYTES, and returns how many ticks that is. */
int32_t qn_put_stretch(qn_buffer *out, const qn_stretch *stretch, int64_t base);

qn_message qn_message_of(const void *bytes, size_t size);
/* Each fails for what no sound program would send: here, a number past `most`. */
uint64_t qn_get_number(qn_message *in, uint64_t most);
int64_t qn_get_tick(qn_message *in, int64_t base);
/* UTF-8 of up to `most` bytes. The caller frees it. Never NULL. */
char *qn_get_text(qn_message *in, size_t most);
void qn_get_stretch(qn_message *in, qn_stretch *stretch, int64_t base);

/* Whether all of it has been read, and was sound. */
static inline bool qn_message_is_whole(const qn_message *in) {
    return !in->failed && in->next == in->end;
}

/* The nearest input that a stretch can carry. */
qn_input qn_input_confined(qn_input input);

#endif
