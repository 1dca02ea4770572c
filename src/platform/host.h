/* What a program asks of its surroundings, where a desktop and a browser's page differ. */
#ifndef QUOIN_PLATFORM_HOST_H
#define QUOIN_PLATFORM_HOST_H

#include <quoin/base.h>

/* Sets SDL's hints, and whatever else must come before a window. */
void qn_host_prepare_video(void);
/* Whether OpenGL here is OpenGL ES 3 rather than 3.3 core. */
bool qn_host_has_gl_es(void);
/* Comes before opening the sound device. Returns the frames that its buffer should hold. */
int32_t qn_host_prepare_audio(void);
/* Tells the host that a file has been written or removed. */
void qn_host_file_changed(const char *path);
/* Gives the system back what has been freed, where the C library would keep it. */
void qn_host_return_memory(void);

/* Sleeps whatever happens. A page handles input and sound only during this call and the next. */
void qn_sleep(double seconds);
/* Sleeps until the display's next frame, which by the clock is `seconds` away. */
void qn_sleep_until_frame(double seconds);

#endif
