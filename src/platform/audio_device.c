#include "platform/audio_device.h"

#include "platform/host.h"

#include <quoin/memory.h>

#include <SDL.h>

enum { CHANNELS = 2 };

struct qn_audio_device {
    SDL_AudioDeviceID id; /* Zero while nothing is plugged in. */
    SDL_AudioSpec wanted;
    SDL_atomic_t may_connect; /* Something was plugged in since the last try. */
    bool paused;
    qn_audio_source *source;
    void *context;
};

static void SDLCALL fill_buffer(void *user, Uint8 *bytes, int size) {
    const qn_audio_device *device = user;
    device->source(device->context, (float *)bytes, size / (int)(CHANNELS * sizeof(float)));
}

/* Opens whichever device is the system's default now. */
static void connect_default(qn_audio_device *device) {
    device->id = SDL_OpenAudioDevice(NULL, 0, &device->wanted, NULL, 0);
    qn_audio_device_pause(device, device->paused);
}

/* SDL calls this for each event, on any thread. */
static int SDLCALL note_new_device(void *user, SDL_Event *event) {
    qn_audio_device *device = user;
    if (event->type == SDL_AUDIODEVICEADDED && !event->adevice.iscapture) {
        SDL_AtomicSet(&device->may_connect, true);
    }
    return 0;
}

qn_audio_device *qn_audio_device_open(int32_t frames_per_second, qn_audio_source *source,
                                      void *context) {
    const int32_t buffer_frames = qn_host_prepare_audio(frames_per_second);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return NULL;
    }
    qn_audio_device *device = QN_NEW(qn_audio_device);
    *device = (qn_audio_device){.source = source,
                                .context = context,
                                .wanted = {.freq = frames_per_second,
                                           .format = AUDIO_F32SYS,
                                           .channels = CHANNELS,
                                           .samples = (Uint16)buffer_frames,
                                           .callback = fill_buffer,
                                           .userdata = device}};
    SDL_AddEventWatch(note_new_device, device);
    connect_default(device);
    return device;
}

bool qn_audio_device_follow(qn_audio_device *device) {
    if (!device) {
        return false;
    }
    if (device->id != 0 && SDL_GetAudioDeviceStatus(device->id) == SDL_AUDIO_STOPPED) {
        SDL_CloseAudioDevice(device->id);
        connect_default(device);
    } else if (device->id == 0 && SDL_AtomicSet(&device->may_connect, false)) {
        connect_default(device);
    }
    return device->id != 0;
}

void qn_audio_device_close(qn_audio_device *device) {
    if (!device) {
        return;
    }
    SDL_DelEventWatch(note_new_device, device);
    if (device->id != 0) {
        SDL_CloseAudioDevice(device->id);
    }
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    qn_free(device);
}

void qn_audio_device_pause(qn_audio_device *device, bool paused) {
    if (device) {
        device->paused = paused;
        SDL_PauseAudioDevice(device->id, paused);
    }
}
