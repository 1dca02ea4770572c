/* The app's controls of the mixer. */
#ifndef QUOIN_AUDIO_MIXER_H
#define QUOIN_AUDIO_MIXER_H

#include <quoin/audio.h>

/* Volumes are factors from 0 to 1, and start at 1. */
void qn_mixer_set_volume(qn_mixer *mixer, float volume);
void qn_mixer_set_bus_volume(qn_mixer *mixer, qn_bus bus, float volume);
/* A paused bus falls silent and its sounds wait where they are. */
void qn_mixer_pause_bus(qn_mixer *mixer, qn_bus bus, bool paused);
/* Stops `sound` at once, so that it can be freed. */
void qn_mixer_forget(qn_mixer *mixer, const qn_sound *sound);
/* Reads `path` again into `sound`, whose address stays valid; held loops start over with the new
 * contents. On failure the old contents play on. `mixer` may be NULL. */
bool qn_mixer_reload(qn_mixer *mixer, qn_sound *sound, const char *path, qn_error *err);
/* How many sounds are playing or fading. */
int32_t qn_mixer_playing(qn_mixer *mixer);

#endif
