/* Loading and owning sounds. */
#include "audio/sound.h"

#include "core/misuse.h"

#include <quoin/file.h>
#include <quoin/maths.h>

#include <string.h>

bool qn_sound_reserve(qn_sound *sound, int64_t frames, const char *name, qn_error *err) {
    int64_t samples = frames * sound->format.channels;
    if (samples > QN_MAX_FILE_BYTES / (int64_t)sizeof(float)) {
        return qn_fail(err, name, 0, "the sound unpacks to more than the limit of %d MB",
                       QN_MAX_FILE_BYTES >> 20);
    }
    sound->format.frames = (int32_t)frames;
    sound->samples = QN_NEW_ARRAY(float, samples);
    return true;
}

static void unpack(qn_sound *sound, qn_stream *stream) {
    int32_t filled = 0;
    while (filled < sound->format.frames) {
        int32_t frames = qn_min(stream->codec->read(stream), sound->format.frames - filled);
        if (frames == 0) {
            break;
        }
        memcpy(sound->samples + filled * stream->channels, stream->block,
               (size_t)(frames * stream->channels) * sizeof(float));
        filled += frames;
    }
    sound->format.frames = filled;
}

static void count_frames(qn_stream *stream) {
    stream->frames = 0;
    for (int32_t frames = 1; frames > 0 && stream->frames <= INT32_MAX; stream->frames += frames) {
        frames = stream->codec->read(stream);
    }
    stream->codec->rewind(stream);
}

/* Up to a second is unpacked, and more is kept to be decoded as it plays. */
static bool keep(qn_sound *sound, qn_stream *stream, const char *name, qn_error *err) {
    if (stream->frames == INT64_MAX) {
        count_frames(stream);
    }
    if (stream->frames < 1 || stream->frames > INT32_MAX || stream->rate < 1 ||
        stream->rate > QN_SOUND_MAX_RATE) {
        return qn_fail(err, name, 0, "the file is damaged: %lld frames at %d Hz",
                       (long long)stream->frames, stream->rate);
    }
    sound->format = (qn_sound_format){(int32_t)stream->frames, stream->channels, stream->rate};
    if (stream->changes_rate || stream->frames > stream->rate) {
        sound->codec = stream->codec;
        sound->file = qn_copy_bytes(stream->bytes, stream->size);
        sound->file_size = stream->size;
        return true;
    }
    if (!qn_sound_reserve(sound, stream->frames, name, err)) {
        return false;
    }
    unpack(sound, stream);
    return true;
}

static bool has_mark(const uint8_t *bytes, size_t size, size_t at, const char *mark) {
    return at + strlen(mark) <= size && memcmp(bytes + at, mark, strlen(mark)) == 0;
}

/* By how the file begins, or NULL. */
static const qn_codec *codec_of(const uint8_t *bytes, size_t size) {
    enum { OGG_FIRST_PACKET = 28, MPEG_SYNC = 0xe0 };
    if (has_mark(bytes, size, 0, "OggS")) {
        bool is_other = has_mark(bytes, size, OGG_FIRST_PACKET, "OpusHead") ||
                        has_mark(bytes, size, OGG_FIRST_PACKET + 1, "FLAC");
        return is_other ? &qn_codec_sndfile : &qn_codec_vorbis;
    }
    bool is_mp3 = has_mark(bytes, size, 0, "ID3") ||
                  (size >= 2 && bytes[0] == 0xff && (bytes[1] & MPEG_SYNC) == MPEG_SYNC);
    if (is_mp3) {
        return &qn_codec_mp3;
    }
    return has_mark(bytes, size, 0, "fLaC") ? &qn_codec_sndfile : NULL;
}

static bool decode(qn_sound *sound, const char *name, const uint8_t *bytes, size_t size,
                   qn_error *err) {
    if (has_mark(bytes, size, 0, "RIFF") && has_mark(bytes, size, 8, "WAVE")) {
        return qn_wav_decode(sound, name, bytes, size, err);
    }
    const qn_codec *codec = codec_of(bytes, size);
    if (!codec) {
        return qn_fail(err, name, 0, "not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file");
    }
    qn_error cause;
    qn_stream *stream = qn_stream_open(codec, bytes, size, &cause);
    bool ok = stream ? keep(sound, stream, name, err) : qn_fail(err, name, 0, "%s", cause.message);
    qn_stream_close(stream);
    return ok;
}

qn_sound *qn_sound_decode(const void *bytes, size_t size, const char *name, qn_error *err) {
    qn_sound *sound = QN_NEW(qn_sound);
    if (!decode(sound, name, bytes, size, err)) {
        qn_sound_destroy(sound);
        return NULL;
    }
    return sound;
}

qn_sound *qn_sound_load(const char *path, qn_error *err) {
    qn_buffer file = {0};
    if (!qn_file_read(path, &file, err)) {
        return NULL;
    }
    qn_sound *sound = qn_sound_decode(file.bytes, file.size, path, err);
    qn_buffer_free(&file);
    return sound;
}

qn_sound *qn_sound_create(qn_sound_format format, const float *samples) {
    const bool is_playable = format.frames >= 0 && format.channels >= 1 && format.rate >= 1 &&
                             format.rate <= QN_SOUND_MAX_RATE;
    if (!QN_EXPECT(is_playable, "%d frames of %d channels at %d Hz are no sound", format.frames,
                   format.channels, format.rate)) {
        return NULL;
    }
    qn_sound *sound = QN_NEW(qn_sound);
    sound->format = format;
    sound->samples =
        qn_copy_bytes(samples, (size_t)format.frames * (size_t)format.channels * sizeof(float));
    return sound;
}

void qn_sound_destroy(qn_sound *sound) {
    if (sound) {
        qn_free(sound->samples);
        qn_free(sound->file);
        qn_free(sound);
    }
}
