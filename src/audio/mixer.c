/* Hands out voices, sums them by bus and limits the result. */
#include "audio/mixer.h"
#include "audio/voice.h"
#include "core/misuse.h"
#include "core/os.h"

#include <quoin/maths.h>
#include <quoin/memory.h>

#include <string.h>

enum { USUAL_RATE = 48000 };

static const float LONG_FADE_SECONDS = 0.8F;
static const float SHORT_FADE_SECONDS = 0.05F;
static const float MAX_PITCH = 16;
static const float MAX_VOLUME = 16;
static const float LIMITER_CEILING = 0.98F;
static const float LIMITER_RECOVERY_SECONDS = 0.4F;

struct qn_mixer {
    qn_mutex *lock; /* Guards everything below. */
    int32_t rate;
    float volume;
    float bus_volume[QN_BUS_COUNT];
    bool bus_paused[QN_BUS_COUNT];
    float limiter_gain;
    uint64_t started;
    qn_voice voices[QN_MIXER_VOICES];
};

qn_mixer *qn_mixer_create(int32_t rate) {
    qn_mixer *mixer = QN_NEW(qn_mixer);
    mixer->lock = qn_mutex_create();
    mixer->rate = QN_EXPECT(rate > 0, "the rate %d is not above zero", rate) ? rate : USUAL_RATE;
    mixer->volume = 1;
    mixer->limiter_gain = 1;
    for (int32_t bus = 0; bus < QN_BUS_COUNT; bus++) {
        mixer->bus_volume[bus] = 1;
    }
    return mixer;
}

void qn_mixer_destroy(qn_mixer *mixer) {
    if (!mixer) {
        return;
    }
    for (int32_t i = 0; i < QN_MIXER_VOICES; i++) {
        qn_stream_close(mixer->voices[i].stream);
    }
    qn_mutex_destroy(mixer->lock);
    qn_free(mixer);
}

static bool is_bus(const char *call, qn_bus bus) {
    return qn_expect_index(call, "bus", (int32_t)bus, QN_BUS_COUNT);
}

static qn_sound_style with_defaults(qn_sound_style how) {
    how.bus = is_bus("qn_mixer_play", how.bus) ? how.bus : QN_BUS_EFFECTS;
    how.volume = how.volume == 0 ? 1 : qn_clampf(how.volume, 0, MAX_VOLUME);
    how.pitch = how.pitch == 0 ? 1 : qn_clampf(how.pitch, 1 / MAX_PITCH, MAX_PITCH);
    how.pan = qn_clampf(how.pan, -1, 1);
    if (!(how.fade > 0)) {
        bool lingers = how.bus == QN_BUS_MUSIC || how.bus == QN_BUS_AMBIENCE;
        how.fade = lingers ? LONG_FADE_SECONDS : SHORT_FADE_SECONDS;
    }
    return how;
}

static float bus_gain(const qn_mixer *mixer, qn_bus bus) {
    return mixer->bus_paused[bus] ? 0 : mixer->volume * mixer->bus_volume[bus];
}

/* A free voice, else the oldest that is not a held loop, else NULL. */
static qn_voice *spare_voice(qn_mixer *mixer) {
    qn_voice *oldest = NULL;
    for (int32_t i = 0; i < QN_MIXER_VOICES; i++) {
        qn_voice *voice = &mixer->voices[i];
        if (!voice->sound) {
            return voice;
        }
        if ((!voice->loops || voice->leaving) && (!oldest || voice->serial < oldest->serial)) {
            oldest = voice;
        }
    }
    return oldest;
}

/* Decoders are opened and closed outside the lock, so that the device never waits for them. */
static void start(qn_mixer *mixer, qn_voice fresh) {
    if (fresh.sound->codec) {
        fresh.stream =
            qn_stream_open(fresh.sound->codec, fresh.sound->file, fresh.sound->file_size, NULL);
    }
    qn_stream *unused = fresh.stream;
    qn_mutex_lock(mixer->lock);
    qn_voice *voice = spare_voice(mixer);
    if (voice) {
        unused = voice->stream;
        *voice = fresh;
        voice->serial = mixer->started++;
        qn_voice_start(voice, bus_gain(mixer, voice->how.bus));
    }
    qn_mutex_unlock(mixer->lock);
    qn_stream_close(unused);
}

void qn_mixer_play(qn_mixer *mixer, const qn_sound *sound, qn_sound_style how) {
    if (sound) {
        start(mixer, (qn_voice){.sound = sound, .how = with_defaults(how)});
    }
}

void qn_mixer_hold(qn_mixer *mixer, uint64_t key, const qn_sound *sound, qn_sound_style how) {
    if (!sound) {
        return;
    }
    how = with_defaults(how);
    bool playing = false;
    qn_mutex_lock(mixer->lock);
    for (int32_t i = 0; i < QN_MIXER_VOICES; i++) {
        qn_voice *voice = &mixer->voices[i];
        if (voice->sound == sound && voice->loops && voice->key == key) {
            voice->how = how;
            voice->held = true;
            voice->leaving = false;
            playing = true;
        }
    }
    qn_mutex_unlock(mixer->lock);
    if (!playing) {
        start(mixer,
              (qn_voice){.sound = sound, .how = how, .key = key, .loops = true, .held = true});
    }
}

void qn_mixer_end_tick(qn_mixer *mixer) {
    qn_stream *finished = NULL; /* A decoder holds about 200 kB. One a tick is enough. */
    qn_mutex_lock(mixer->lock);
    for (int32_t i = 0; i < QN_MIXER_VOICES; i++) {
        qn_voice *voice = &mixer->voices[i];
        if (voice->loops && !voice->held) {
            voice->leaving = true;
        }
        voice->held = false;
        if (!voice->sound && !finished) {
            finished = voice->stream;
            voice->stream = NULL;
        }
    }
    qn_mutex_unlock(mixer->lock);
    qn_stream_close(finished);
}

void qn_mixer_set_volume(qn_mixer *mixer, float volume) {
    qn_mutex_lock(mixer->lock);
    mixer->volume = qn_clampf(volume, 0, 1);
    qn_mutex_unlock(mixer->lock);
}

void qn_mixer_set_bus_volume(qn_mixer *mixer, qn_bus bus, float volume) {
    if (!is_bus(__func__, bus)) {
        return;
    }
    qn_mutex_lock(mixer->lock);
    mixer->bus_volume[bus] = qn_clampf(volume, 0, 1);
    qn_mutex_unlock(mixer->lock);
}

void qn_mixer_pause_bus(qn_mixer *mixer, qn_bus bus, bool paused) {
    if (!is_bus(__func__, bus)) {
        return;
    }
    qn_mutex_lock(mixer->lock);
    mixer->bus_paused[bus] = paused;
    qn_mutex_unlock(mixer->lock);
}

void qn_mixer_forget(qn_mixer *mixer, const qn_sound *sound) {
    qn_mutex_lock(mixer->lock);
    for (int32_t i = 0; i < QN_MIXER_VOICES; i++) {
        if (mixer->voices[i].sound == sound) {
            mixer->voices[i].sound = NULL;
        }
    }
    qn_mutex_unlock(mixer->lock);
}

bool qn_mixer_reload(qn_mixer *mixer, qn_sound *sound, const char *path, qn_error *err) {
    qn_sound *loaded = qn_sound_load(path, err);
    if (!loaded) {
        return false;
    }
    if (mixer) {
        qn_mixer_forget(mixer, sound);
    }
    qn_sound old = *sound;
    *sound = *loaded;
    *loaded = old;
    qn_sound_destroy(loaded);
    return true;
}

int32_t qn_mixer_playing(qn_mixer *mixer) {
    int32_t count = 0;
    qn_mutex_lock(mixer->lock);
    for (int32_t i = 0; i < QN_MIXER_VOICES; i++) {
        count += mixer->voices[i].sound != NULL;
    }
    qn_mutex_unlock(mixer->lock);
    return count;
}

/* Turns the mix down at once to fit a peak, and back up slowly, which is gentler than clipping. */
static void limit(qn_mixer *mixer, float *stereo, int32_t frames) {
    float recovery = 1 / (LIMITER_RECOVERY_SECONDS * (float)mixer->rate);
    float gain = mixer->limiter_gain;
    for (float *frame = stereo; frame < stereo + 2 * frames; frame += 2) {
        float peak = qn_maxf(fabsf(frame[0]), fabsf(frame[1]));
        gain += (1 - gain) * recovery;
        if (peak * gain > LIMITER_CEILING) {
            gain = LIMITER_CEILING / peak;
        }
        frame[0] *= gain;
        frame[1] *= gain;
    }
    mixer->limiter_gain = gain;
}

void qn_mixer_render(qn_mixer *mixer, float *stereo, int32_t frames) {
    memset(stereo, 0, 2 * (size_t)frames * sizeof *stereo);
    qn_mutex_lock(mixer->lock);
    for (int32_t i = 0; i < QN_MIXER_VOICES; i++) {
        qn_voice *voice = &mixer->voices[i];
        bool waits =
            mixer->bus_paused[voice->how.bus] && !voice->leaving && qn_voice_is_silent(voice);
        if (voice->sound && !waits) {
            qn_voice_mix(voice, bus_gain(mixer, voice->how.bus), mixer->rate, stereo, frames);
        }
    }
    limit(mixer, stereo, frames);
    qn_mutex_unlock(mixer->lock);
}
