#include "platform/host.h"

enum { AUDIO_BUFFER_FRAMES = 512 };

void qn_host_prepare_video(void) {
}

uint64_t qn_host_graphics_stamp(void) {
    return 0;
}

int32_t qn_host_prepare_audio(int32_t frames_per_second) {
    (void)frames_per_second;
    return AUDIO_BUFFER_FRAMES;
}

void qn_host_return_memory(void) {
}
