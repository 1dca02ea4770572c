/* What a sound holds, and how its frames are read in order. */
#ifndef QUOIN_AUDIO_SOUND_H
#define QUOIN_AUDIO_SOUND_H

#include "audio/stream.h"

enum { QN_SOUND_MAX_RATE = 768000 };

struct qn_sound {
    qn_sound_format format;
    float *samples;        /* Interleaved. NULL for a streamed sound. */
    const qn_codec *codec; /* Of a streamed sound, which keeps its file. */
    uint8_t *file;
    size_t file_size;
};

/* Sets the format and allocates the samples, or refuses a sound past the limits. */
bool qn_sound_reserve(qn_sound *sound, int64_t frames, const char *name, qn_error *err);

bool qn_wav_decode(qn_sound *sound, const char *name, const uint8_t *bytes, size_t size,
                   qn_error *err);

/* As qn_sound_load, from a file's bytes, which are copied. `name` is shown in errors. */
qn_sound *qn_sound_decode(const void *bytes, size_t size, const char *name, qn_error *err);

#endif
