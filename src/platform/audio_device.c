#include "platform/audio_device.h"

#include "platform/host.h"

#include <quoin/memory.h>

#include <SDL.h>

enum { CHANNELS = 2 };

struct qn_audio_device {
    SDL_AudioDeviceID id;
    qn_audio_source *source;
    void *context;
};

static void SDLCALL fill_buffer(void *user, Uint8 *bytes, int size) {
    const qn_audio_device *device = user;
    device->source(device->context, (float *)bytes, size / (int)(CHANNELS * sizeof(float)));
}

qn_audio_device *qn_audio_device_open(int32_t frames_per_second, qn_audio_source *source,
                                      void *context) {
    const int32_t buffer_frames = qn_host_prepare_audio();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return NULL;
    }
    qn_audio_device *device = QN_NEW(qn_audio_device);
    *device = (qn_audio_device){.source = source, .context = context};
    const SDL_AudioSpec wanted = {.freq = frames_per_second,
                                  .format = AUDIO_F32SYS,
                                  .channels = CHANNELS,
                                  .samples = (Uint16)buffer_frames,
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
