#include "app/speaker.h"

#include "audio/mixer.h"
#include "sim/driving.h"
#include "stage/assets.h"
#include "stage/shot.h"

enum { RATE = 48000, CLICK_FRAMES = RATE / 12 };

/* A soft wooden tick: a sine that swells in a millisecond and dies away. */
static qn_sound *create_click(void) {
    static const float HERTZ = 740;
    static const float LEVEL = 0.16F;
    static const float DECAY_PER_SECOND = 85;
    float samples[CLICK_FRAMES];
    for (int32_t i = 0; i < CLICK_FRAMES; i++) {
        const float seconds = (float)i / RATE;
        const float envelope = qn_minf(seconds * 1000, 1) * qn_exp(-seconds * DECAY_PER_SECOND);
        samples[i] = LEVEL * envelope * qn_sin(QN_TAU * HERTZ * seconds);
    }
    return qn_sound_create((qn_sound_format){CLICK_FRAMES, 1, RATE}, samples);
}

static void render(void *mixer, float *samples, int32_t frame_count) {
    qn_mixer_render(mixer, samples, frame_count);
}

void qn_speaker_open(qn_speaker *speaker, const qn_stage *stage) {
    const qn_game *game = stage->game;
    *speaker = (qn_speaker){.mixer = qn_mixer_create(RATE), .click = create_click()};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the elements are pointers. */
    speaker->sounds = QN_NEW_ARRAY(qn_sound *, game->sound_count + 1);
    for (int32_t i = 0; i < game->sound_count; i++) {
        speaker->sounds[i] = qn_assets_sound(stage->assets, game->sounds[i].file);
    }
    speaker->device = qn_audio_device_open(RATE, render, speaker->mixer);
}

void qn_speaker_close(qn_speaker *speaker) {
    if (!speaker->mixer) {
        return;
    }
    qn_audio_device_close(speaker->device);
    qn_mixer_destroy(speaker->mixer);
    qn_sound_destroy(speaker->click);
    qn_free(speaker->sounds);
    *speaker = (qn_speaker){0};
}

/* Squared, because the ear finds a straight line too loud until its very end. */
static float loudness(double percent) {
    const float fraction = (float)percent / 100;
    return fraction * fraction;
}

void qn_speaker_update(qn_speaker *speaker, const qn_profile *profile, qn_hearing hearing) {
    if (!qn_audio_device_follow(speaker->device)) {
        return;
    }
    qn_mixer_set_volume(speaker->mixer, loudness(profile->master_volume) *
                                            loudness(profile->preferences[QN_PREFER_VOLUME]));
    for (qn_bus bus = 0; bus < QN_BUS_COUNT; bus++) {
        const qn_preference control = bus == QN_BUS_MUSIC ? QN_PREFER_MUSIC : QN_PREFER_EFFECTS;
        qn_mixer_set_bus_volume(speaker->mixer, bus, loudness(profile->preferences[control]));
    }
    if (hearing != speaker->hearing) {
        speaker->hearing = hearing;
        qn_mixer_pause_bus(speaker->mixer, QN_BUS_EFFECTS, hearing != QN_HEAR_ALL);
        qn_mixer_pause_bus(speaker->mixer, QN_BUS_AMBIENCE, hearing != QN_HEAR_ALL);
        qn_audio_device_pause(speaker->device, hearing == QN_HEAR_NOTHING);
    }
}

/* A sound that is given to several players at this machine, one by one, is played once, as the
 * nearest of them hears it. */
static bool is_heard(const qn_sound_event *event, const qn_sound_event *all, int32_t count,
                     uint32_t here) {
    if (event->players == 0 || event->key != 0) {
        return event->players == 0 || (event->players & here);
    }
    for (const qn_sound_event *other = all; other < all + count; other++) {
        const bool is_rival = other->sound == event->sound && other->key == 0 &&
                              (other->players & here) && !(other->players & event->players);
        if (is_rival &&
            (other < event ? other->volume >= event->volume : other->volume > event->volume)) {
            return false;
        }
    }
    return event->players & here;
}

void qn_speaker_play_tick(qn_speaker *speaker, const qn_stage *stage) {
    if (!qn_audio_device_follow(speaker->device)) {
        return;
    }
    const qn_game *game = stage->game;
    const uint32_t here = qn_stage_local_players(stage);
    int32_t count = 0;
    const qn_sound_event *events = qn_sim_sounds(stage->sim, &count);
    for (int32_t i = 0; i < count; i++) {
        const qn_sound_event *event = &events[i];
        if (event->sound < 0 || event->sound >= game->sound_count || event->volume <= 0 ||
            !is_heard(event, events, count, here)) {
            continue;
        }
        const qn_sound_file *file = &game->sounds[event->sound];
        const qn_sound_style style = {.bus = (qn_bus)file->bus,
                                      .volume =
                                          event->volume * (file->volume > 0 ? file->volume : 1),
                                      .pitch = event->pitch,
                                      .pan = event->pan,
                                      .fade = event->fade};
        if (event->key != 0) {
            qn_mixer_hold(speaker->mixer, event->key, speaker->sounds[event->sound], style);
        } else if (speaker->hearing == QN_HEAR_ALL) {
            qn_mixer_play(speaker->mixer, speaker->sounds[event->sound], style);
        }
    }
    qn_mixer_end_tick(speaker->mixer);
}

void qn_speaker_click(qn_speaker *speaker, float pitch) {
    if (qn_audio_device_follow(speaker->device)) {
        qn_mixer_play(speaker->mixer, speaker->click,
                      (qn_sound_style){.bus = QN_BUS_UI, .pitch = pitch});
    }
}
