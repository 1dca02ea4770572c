/* What a program asks of its surroundings, where a desktop and a browser's page differ. */
#ifndef QUOIN_PLATFORM_HOST_H
#define QUOIN_PLATFORM_HOST_H

#include <quoin/file.h>
#include <quoin/maths.h>

struct SDL_Window;

/* Whether this is a browser's page, which has no UDP and may sleep only in its main loop. */
bool qn_host_is_page(void);

typedef struct {
    bool gl_es;         /* OpenGL here is OpenGL ES 3 rather than 3.3 core. */
    bool dense_only_gl; /* Without OpenGL a window can have only one pixel for each unit. */
} qn_host_window;

/* Sets SDL's hints, and whatever else must come before a window. */
void qn_host_prepare_video(void);
/* Comes before each window is made. */
qn_host_window qn_host_prepare_window(void);
/* Whether the window's OpenGL context has been taken away, with all that was in it. */
bool qn_host_lost_gl(void);
/* A number that changes with anything that may decide which OpenGL driver a window gets: the
 * display, the devices, the installed libraries. Zero where asking OpenGL itself is quick. */
uint64_t qn_host_graphics_stamp(void);

/* A page may refuse, and answers only later. The user may also change it from outside. */
void qn_host_set_fullscreen(struct SDL_Window *window, bool fullscreen);
bool qn_host_is_fullscreen(struct SDL_Window *window);

/* Comes before opening the sound device. Returns the frames that its buffer should hold. */
int32_t qn_host_prepare_audio(int32_t frames_per_second);
/* Tells the host that a file has been written or removed. */
void qn_host_file_changed(const char *path);
/* A browser's tabs share files, but not the locks on them, so the page keeps those. False if
 * another tab holds this absolute path. */
bool qn_host_lock(const char *path);
void qn_host_unlock(const char *path);
/* A page with several games downloads each one's assets only when they are fetched, which waits.
 * Until then it has only a folder with the game's cover.jpg and its languages. */
bool qn_host_has_assets(const char *game);
void qn_host_fetch_assets(const char *game);
qn_path qn_host_shelf_folder(const char *game);

/* A page can put the level or the run in a link. Between frames it has `write` save the one or the
 * other, as `path` ends in .json or .replay. A NULL `game` withdraws the offer. */
typedef bool qn_link_writer(const char *path, qn_error *err);
void qn_host_offer_links(const char *game, qn_link_writer *write);
/* The address at which this page plays `game`. Empty on a desktop. */
qn_path qn_host_address(const char *game);
/* While it is online, a hidden page goes on running, since the other players wait for it. */
void qn_host_set_online(bool online);
/* Tells the host of text for the clipboard, which SDL keeps to itself in a page. */
void qn_host_copied(const char *text);
/* Whether a dropped file would be opened now, as at first. A page then has a button for that. */
void qn_host_offer_opening(bool offered);

/* Brings up a touch screen's keyboard for a field, which is given in shares of the window's sides,
 * or puts it away if that has no size. Call it in each frame. Returns whether it is up. */
bool qn_host_offer_keyboard(qn_rect field);

/* Gives the system back what has been freed, where the C library would keep it. */
void qn_host_return_memory(void);

/* Sleeps whatever happens. A page handles input and sound only during this call and the next. */
void qn_sleep(double seconds);
/* Sleeps until the display's next frame, which by the clock is `seconds` away. */
void qn_sleep_until_frame(double seconds);

#endif
