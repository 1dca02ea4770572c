/* Numbers take seven bits a byte, the low ones first. A stretch is runs of equal inputs, each
 * written as its difference from the one before. */
#include "match/message.h"

#include "core/utf8.h"
#include "sim/replay.h"

#include <string.h>

enum { DIGIT_BITS = 7, MORE_DIGITS = 1 << DIGIT_BITS };
/* In the byte that starts a run, after a bit for each axis that has changed. */
enum { AXES = 6, HELD_CHANGED = 1 << AXES, HAS_LENGTH = HELD_CHANGED << 1 };
enum { LONGEST_RUN_BYTES = 1 + 5 + 3 * AXES + 2 };

void qn_put_number(qn_buffer *out, uint64_t number) {
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS) {
        qn_buffer_append_le(out, number | MORE_DIGITS, 1);
    }
    qn_buffer_append_le(out, number, 1);
}

/* As 0, -1, 1, -2 and so on, so that small differences are short. */
static void put_difference(qn_buffer *out, int64_t difference) {
    qn_put_number(out, (uint64_t)(difference < 0 ? -2 * difference - 1 : 2 * difference));
}

void qn_put_tick(qn_buffer *out, int64_t tick, int64_t base) {
    put_difference(out, tick - base);
}

void qn_put_text(qn_buffer *out, const char *text) {
    qn_put_number(out, strlen(text));
    qn_buffer_append(out, text, strlen(text));
}

static void put_run(qn_buffer *out, const qn_input *before, const qn_input *input, int32_t length) {
    const int16_t *const from[AXES] = QN_REPLAY_AXES(*before);
    const int16_t *const to[AXES] = QN_REPLAY_AXES(*input);
    const size_t start = out->size;
    uint32_t parts = 0;
    qn_buffer_extend(out, 1);
    for (int32_t axis = 0; axis < AXES; axis++) {
        if (*to[axis] != *from[axis]) {
            parts |= QN_BIT(axis);
            put_difference(out, *to[axis] - *from[axis]);
        }
    }
    if (input->held != before->held) {
        parts |= HELD_CHANGED;
        qn_put_number(out, input->held ^ before->held);
    }
    if (length > 1) {
        parts |= HAS_LENGTH;
        qn_put_number(out, (uint64_t)length);
    }
    out->bytes[start] = (char)parts;
}

static int32_t run_length(const qn_stretch *stretch, int32_t start) {
    int32_t end = start + 1;
    while (end < stretch->count &&
           memcmp(&stretch->inputs[end], &stretch->inputs[start], sizeof(qn_input)) == 0) {
        end++;
    }
    return end - start;
}

int32_t qn_put_stretch(qn_buffer *out, const qn_stretch *stretch, int64_t base) {
    const size_t full = out->size + QN_STRETCH_BYTES - LONGEST_RUN_BYTES;
    qn_put_tick(out, stretch->first, base);
    const size_t count_at = out->size;
    qn_buffer_extend(out, 1);
    qn_input before = {0};
    int32_t written = 0;
    uint8_t runs = 0;
    for (; written < stretch->count && out->size <= full; runs++) {
        const int32_t length = run_length(stretch, written);
        put_run(out, &before, &stretch->inputs[written], length);
        before = stretch->inputs[written];
        written += length;
    }
    out->bytes[count_at] = (char)runs;
    return written;
}

qn_message qn_message_of(const void *bytes, size_t size) {
    return (qn_message){bytes, (const uint8_t *)bytes + size};
}

static uint8_t get_byte(qn_message *in) {
    in->failed |= in->next == in->end;
    return in->failed ? 0 : *in->next++;
}

uint64_t qn_get_number(qn_message *in, uint64_t most) {
    uint64_t number = 0;
    uint8_t digit = MORE_DIGITS;
    for (int32_t shift = 0; (digit & MORE_DIGITS) && shift < 64; shift += DIGIT_BITS) {
        digit = get_byte(in);
        number |= (uint64_t)(digit & (MORE_DIGITS - 1)) << shift;
    }
    in->failed |= (digit & MORE_DIGITS) || number > most;
    return in->failed ? 0 : number;
}

static int64_t get_difference(qn_message *in) {
    const int64_t folded = (int64_t)qn_get_number(in, UINT32_MAX);
    return folded % 2 == 1 ? -(folded + 1) / 2 : folded / 2;
}

int64_t qn_get_tick(qn_message *in, int64_t base) {
    const int64_t tick = base + get_difference(in);
    in->failed |= tick < 0 || tick > INT32_MAX;
    return in->failed ? 0 : tick;
}

char *qn_get_text(qn_message *in, size_t most) {
    size_t size = (size_t)qn_get_number(in, most);
    in->failed |= size > (size_t)(in->end - in->next);
    size = in->failed ? 0 : size;
    char *text = qn_alloc(size + 1, 1);
    memcpy(text, in->next, size);
    in->next += size;
    in->failed |= strlen(text) != size || !qn_utf8_is_valid(text, size);
    return text;
}

qn_input qn_input_confined(qn_input input) {
    input.held &= INT32_MAX;
    input.stick_x = (int16_t)qn_clamp(input.stick_x, -QN_STICK_FULL, QN_STICK_FULL);
    input.stick_y = (int16_t)qn_clamp(input.stick_y, -QN_STICK_FULL, QN_STICK_FULL);
    return input;
}

/* Turns the input of the run before into this one's, and returns its length. */
static int32_t get_run(qn_message *in, qn_input *input) {
    int16_t *const axes[AXES] = QN_REPLAY_AXES(*input);
    const uint32_t parts = get_byte(in);
    for (int32_t axis = 0; axis < AXES; axis++) {
        const int64_t value = *axes[axis] + (parts & QN_BIT(axis) ? get_difference(in) : 0);
        in->failed |= value < INT16_MIN || value > INT16_MAX;
        *axes[axis] = (int16_t)value;
    }
    if (parts & HELD_CHANGED) {
        input->held ^= (uint32_t)qn_get_number(in, UINT32_MAX);
    }
    const qn_input confined = qn_input_confined(*input);
    in->failed |= memcmp(&confined, input, sizeof confined) != 0;
    return parts & HAS_LENGTH ? (int32_t)qn_get_number(in, QN_STRETCH_TICKS) : 1;
}

void qn_get_stretch(qn_message *in, qn_stretch *stretch, int64_t base) {
    stretch->first = qn_get_tick(in, base);
    stretch->count = 0;
    qn_input input = {0};
    for (int32_t runs = get_byte(in); runs > 0 && !in->failed; runs--) {
        const int32_t length = get_run(in, &input);
        in->failed |= stretch->count + length > QN_STRETCH_TICKS;
        for (int32_t i = 0; i < length && !in->failed; i++) {
            stretch->inputs[stretch->count++] = input;
        }
    }
}
