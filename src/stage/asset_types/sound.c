#include "audio/mixer.h"
#include "stage/assets.h"

#include <quoin/assets.h>
#include <quoin/audio.h>

static void *load(const char *path, qn_error *err) {
    return qn_sound_load(path, err);
}

static void destroy(void *sound) {
    qn_sound_destroy(sound);
}

static void *create_silence(void) {
    enum { FRAMES = 64, RATE = 48000 };
    static const float samples[FRAMES];
    return qn_sound_create((qn_sound_format){FRAMES, 1, RATE}, samples);
}

static bool reload(void *sound, const char *path, qn_mixer *mixer, qn_error *err) {
    return qn_mixer_reload(mixer, sound, path, err);
}

qn_sound *qn_assets_sound(qn_assets *assets, const char *name) {
    static const qn_asset_type TYPE = {load, destroy, create_silence, .reload = reload};
    return qn_assets_get(assets, &TYPE, name);
}
