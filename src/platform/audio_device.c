#include "platform/audio_device.h"

#include <quoin/memory.h>

#include <SDL.h>

enum { CHANNELS = 2, BUFFER_FRAMES = 512 };

struct qn_audio_device {
    SDL_AudioDeviceID id;
    qn_audio_source *source;
    void *context;
};

static void SDLCALL fill_buffer(void *user, Uint8 *bytes, int size) {
    const qn_audio_device *device = user;
    device->source(device->context, (float *)bytes, size / (int)(CHANNELS * sizeof(float)));
}

static void ignore_message(const char *file, int line, const char *function, int code,
                           const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

/* With no sound card ALSA prints eight lines of its own, which would bury any message of ours.
 * The library stays loaded, so that it keeps the handler. */
static void silence_alsa(void) {
    typedef int set_handler(__typeof__(ignore_message) *handler);
    void *alsa = SDL_LoadObject("libasound.so.2");
    set_handler *set =
        alsa ? (set_handler *)SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
    if (set) {
        set(ignore_message);
    }
}

qn_audio_device *qn_audio_device_open(int32_t frames_per_second, qn_audio_source *source,
                                      void *context) {
    silence_alsa();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return NULL;
    }
    qn_audio_device *device = QN_NEW(qn_audio_device);
    *device = (qn_audio_device){.source = source, .context = context};
    const SDL_AudioSpec wanted = {.freq = frames_per_second,
                                  .format = AUDIO_F32SYS,
                                  .channels = CHANNELS,
                                  .samples = BUFFER_FRAMES,
                                  .callback = fill_buffer,
                                  .userdata = device};
    device->id = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (device->id == 0) {
        qn_audio_device_close(device);
        return NULL;
    }
    SDL_PauseAudioDevice(device->id, 0);
    return device;
}

void qn_audio_device_close(qn_audio_device *device) {
    if (!device) {
        return;
    }
    if (device->id != 0) {
        SDL_CloseAudioDevice(device->id);
    }
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    qn_free(device);
}

void qn_audio_device_pause(qn_audio_device *device, bool paused) {
    if (device) {
        SDL_PauseAudioDevice(device->id, paused);
    }
}
