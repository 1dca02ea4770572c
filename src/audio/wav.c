/* Reads RIFF WAVE files. */
#include "audio/sound.h"

#include <quoin/maths.h>

#include <string.h>

enum { WAV_PCM = 1, WAV_FLOAT = 3, WAV_EXTENSIBLE = 0xFFFE };
enum { RIFF_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, FORMAT_SIZE = 16, EXTENSIBLE_SIZE = 26 };

typedef struct {
    const uint8_t *bytes;
    size_t size;
} chunk;

typedef struct {
    int32_t encoding, channels, sample_size;
    int64_t rate;
} wav_format;

static uint64_t little_endian(const uint8_t *bytes, int32_t size) {
    uint64_t value = 0;
    for (int32_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

/* A chunk ends with the file at the latest: programs that write to a pipe cannot know its size. */
static chunk find_chunk(const uint8_t *bytes, size_t size, const char *id) {
    size_t at = RIFF_HEADER_SIZE;
    while (at + CHUNK_HEADER_SIZE <= size) {
        size_t room = size - at - CHUNK_HEADER_SIZE;
        size_t length = (size_t)little_endian(bytes + at + 4, 4);
        length = length < room ? length : room;
        if (memcmp(bytes + at, id, 4) == 0) {
            return (chunk){bytes + at + CHUNK_HEADER_SIZE, length};
        }
        at += CHUNK_HEADER_SIZE + length + length % 2;
    }
    return (chunk){0};
}

static wav_format read_format(chunk header) {
    wav_format format = {
        .encoding = (int32_t)little_endian(header.bytes, 2),
        .channels = (int32_t)little_endian(header.bytes + 2, 2),
        .rate = (int64_t)little_endian(header.bytes + 4, 4),
        .sample_size = ((int32_t)little_endian(header.bytes + 14, 2) + 7) / 8,
    };
    if (format.encoding == WAV_EXTENSIBLE && header.size >= EXTENSIBLE_SIZE) {
        format.encoding = (int32_t)little_endian(header.bytes + 24, 2);
    }
    return format;
}

static bool check_format(wav_format format, const char *name, qn_error *err) {
    bool pcm = format.encoding == WAV_PCM && format.sample_size >= 1 && format.sample_size <= 4;
    bool real =
        format.encoding == WAV_FLOAT && (format.sample_size == 4 || format.sample_size == 8);
    if (!pcm && !real) {
        return qn_fail(err, name, 0,
                       "WAV encoding %d with %d bits is not supported; save it as PCM or float",
                       format.encoding, format.sample_size * 8);
    }
    if (format.channels < 1 || format.rate < 1 || format.rate > QN_SOUND_MAX_RATE) {
        return qn_fail(err, name, 0, "the WAV header is damaged: %d channels at %lld Hz",
                       format.channels, (long long)format.rate);
    }
    return true;
}

static float read_float(uint64_t bits, int32_t size) {
    double value = 0;
    if (size == sizeof(double)) {
        memcpy(&value, &bits, sizeof value);
    } else {
        uint32_t narrow_bits = (uint32_t)bits;
        float narrow = 0;
        memcpy(&narrow, &narrow_bits, sizeof narrow);
        value = narrow;
    }
    /* One NaN or infinity would silence the whole mix from then on. */
    const double loudest = 64;
    return fabs(value) <= loudest ? (float)value : 0;
}

static float read_sample(const uint8_t *bytes, wav_format format) {
    uint64_t bits = little_endian(bytes, format.sample_size);
    if (format.encoding == WAV_FLOAT) {
        return read_float(bits, format.sample_size);
    }
    /* Eight-bit samples are unsigned and the others signed; flipping the top bit makes them so. */
    uint64_t middle = 1ULL << (8 * format.sample_size - 1);
    uint64_t level = format.sample_size == 1 ? bits : bits ^ middle;
    return (float)((double)level / (double)middle - 1);
}

bool qn_wav_decode(qn_sound *sound, const char *name, const uint8_t *bytes, size_t size,
                   qn_error *err) {
    chunk header = find_chunk(bytes, size, "fmt ");
    chunk data = find_chunk(bytes, size, "data");
    if (header.size < FORMAT_SIZE || !data.bytes) {
        return qn_fail(err, name, 0, "the WAV file is cut short: it has no %s chunk",
                       header.size < FORMAT_SIZE ? "format" : "data");
    }
    wav_format format = read_format(header);
    if (!check_format(format, name, err)) {
        return false;
    }
    sound->format.rate = (int32_t)format.rate;
    sound->format.channels = format.channels == 2 ? 2 : 1;
    int64_t frames = (int64_t)data.size / (format.channels * format.sample_size);
    if (!qn_sound_reserve(sound, frames, name, err)) {
        return false;
    }
    int32_t folded = format.channels / sound->format.channels;
    for (int64_t i = 0; i < frames * format.channels; i++) {
        sound->samples[i / folded] +=
            read_sample(data.bytes + i * format.sample_size, format) / (float)folded;
    }
    return true;
}
