#include "platform/host.h"

#include <SDL.h>
#include <windows.h>

enum { AUDIO_BUFFER_FRAMES = 512 };

void qn_host_prepare_video(void) {
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    /* This is a console program, so that its commands work in a terminal. A console that no other
     * process shares was made by a double click, and is not wanted beside a game. */
    DWORD processes[2];
    if (GetConsoleProcessList(processes, QN_COUNT(processes)) == 1) {
        FreeConsole();
    }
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
