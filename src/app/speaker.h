/* Carries a game's sound events to the mixer, and the mixer to the device. */
#ifndef QUOIN_APP_SPEAKER_H
#define QUOIN_APP_SPEAKER_H

#include "app/profile.h"
#include "platform/audio_device.h"

#include <quoin/audio.h>
#include <quoin/stage.h>

typedef enum {
    QN_HEAR_ALL,
    QN_HEAR_MUSIC,   /* The world stands still, but music and menus are heard. */
    QN_HEAR_NOTHING, /* The player is in another window. */
} qn_hearing;

/* Zero is closed, and silent. */
typedef struct {
    qn_mixer *mixer;
    qn_audio_device *device;
    qn_sound **sounds; /* One for each of the game's; they belong to its assets. */
    qn_sound *click;
    qn_hearing hearing;
} qn_speaker;

/* Loads the game's sounds, and opens the device if there is one. Close before the stage. */
void qn_speaker_open(qn_speaker *speaker, const qn_stage *stage);
void qn_speaker_close(qn_speaker *speaker);

/* Applies the player's volumes, and pauses what should not be heard. */
void qn_speaker_update(qn_speaker *speaker, const qn_profile *profile, qn_hearing hearing);
/* Plays what the last tick gave out for the players at this machine. */
void qn_speaker_play_tick(qn_speaker *speaker, const qn_stage *stage);
/* The sound of a menu. */
void qn_speaker_click(qn_speaker *speaker, float pitch);

#endif
