/* Loading and owning sounds. */
#include "audio/sound.h"

#include <quoin/file.h>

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

static bool decode(qn_sound *sound, const char *name, const uint8_t *bytes, size_t size,
                   qn_error *err) {
    if (size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0) {
        return qn_wav_decode(sound, name, bytes, size, err);
    }
    if (size >= 4 && memcmp(bytes, "OggS", 4) == 0) {
        return qn_ogg_decode(sound, name, bytes, size, err);
    }
    return qn_fail(err, name, 0, "not a WAV or Ogg Vorbis file");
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
    qn_sound *sound = QN_NEW(qn_sound);
    sound->format = format;
    sound->samples =
        qn_copy_bytes(samples, (size_t)format.frames * (size_t)format.channels * sizeof(float));
    return sound;
}

qn_sound_format qn_sound_describe(const qn_sound *sound) {
    return sound->format;
}

void qn_sound_destroy(qn_sound *sound) {
    if (sound) {
        qn_free(sound->samples);
        qn_free(sound->ogg);
        qn_free(sound);
    }
}
