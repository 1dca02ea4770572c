/* The program's side of the page; the scripts in web/ are the other.
 *
 * A page must return to the browser between frames. Emscripten's Asyncify unwinds the stack in the
 * two sleeps and rewinds it afterwards, so the loops are the same as on a desktop. */
#include "platform/host.h"

#include <SDL.h>
#include <emscripten.h>
#include <stdlib.h>

/* Sound is mixed between frames, on the same thread, so the buffer must outlast a slow frame. */
enum { AUDIO_BUFFER_FRAMES = 2048 };
enum { DOWNLOAD_POLL_MS = 30 };

/* In web/library.js. */
void qn_page_sleep(double milliseconds); /* Until the next frame, if negative. */
void qn_page_prepare_audio(int frames_per_second);
void qn_page_file_changed(const char *path);
int qn_page_lock(const char *path);
void qn_page_unlock(const char *path);
int qn_page_has_assets(const char *game);
void qn_page_fetch_assets(const char *game);
void qn_page_offer_links(const char *game);
void qn_page_address(const char *game, char *text, size_t size);
void qn_page_set_online(int online);
void qn_page_copy(const char *text);
void qn_page_offer_opening(int offered);
void qn_page_offer_keyboard(float x, float y, float width, float height);
void qn_page_renew_canvas(void);
int qn_page_lost_gl(void);
void qn_page_set_fullscreen(int fullscreen);
int qn_page_is_fullscreen(void);

bool qn_host_is_page(void) {
    return true;
}

void qn_host_prepare_video(void) {
    /* Otherwise SDL would sleep too, in every swap. */
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");
    /* The rest of the page keeps its keys. */
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

qn_host_window qn_host_prepare_window(void) {
    qn_page_renew_canvas();
    return (qn_host_window){.gl_es = true, .dense_only_gl = true};
}

bool qn_host_lost_gl(void) {
    return qn_page_lost_gl();
}

uint64_t qn_host_graphics_stamp(void) {
    return 0;
}

void qn_host_set_fullscreen(SDL_Window *window, bool fullscreen) {
    (void)window;
    qn_page_set_fullscreen(fullscreen);
}

bool qn_host_is_fullscreen(SDL_Window *window) {
    (void)window;
    return qn_page_is_fullscreen();
}

int32_t qn_host_prepare_audio(int32_t frames_per_second) {
    qn_page_prepare_audio(frames_per_second);
    return AUDIO_BUFFER_FRAMES;
}

void qn_host_file_changed(const char *path) {
    qn_page_file_changed(path);
}

bool qn_host_lock(const char *path) {
    return qn_page_lock(path);
}

void qn_host_unlock(const char *path) {
    qn_page_unlock(path);
}

bool qn_host_has_assets(const char *game) {
    return qn_page_has_assets(game);
}

void qn_host_fetch_assets(const char *game) {
    while (!qn_page_has_assets(game)) {
        qn_page_fetch_assets(game);
        qn_page_sleep(DOWNLOAD_POLL_MS);
    }
}

qn_path qn_host_shelf_folder(const char *game) {
    return qn_path_format("/shelf/%s", game);
}

static qn_link_writer *link_writer;

void qn_host_offer_links(const char *game, qn_link_writer *write) {
    link_writer = write;
    qn_page_offer_links(game);
}

qn_path qn_host_address(const char *game) {
    qn_path address;
    qn_page_address(game, address.text, sizeof address.text);
    return address;
}

void qn_host_set_online(bool online) {
    qn_page_set_online(online);
}

void qn_host_copied(const char *text) {
    qn_page_copy(text);
}

void qn_host_offer_opening(bool offered) {
    qn_page_offer_opening(offered);
}

bool qn_host_offer_keyboard(qn_rect field) {
    qn_page_offer_keyboard(field.x, field.y, field.w, field.h);
    return field.w > 0;
}

void qn_host_return_memory(void) {
}

void qn_sleep(double seconds) {
    qn_page_sleep(seconds > 0 ? seconds * 1000 : 0);
}

void qn_sleep_until_frame(double seconds) {
    (void)seconds;
    qn_page_sleep(-1);
}

/* ---- What the page calls. Text is given to be freed. ---- */

static void push_window_event(SDL_WindowEventID what) {
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = (Uint8)what}});
}

/* The page has copied in a file that the player dropped or chose. */
EMSCRIPTEN_KEEPALIVE void qn_host_drop_file(char *path) {
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
    free(path);
}

/* One character from a keyboard on the screen. */
EMSCRIPTEN_KEEPALIVE void qn_host_type(char *character) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    SDL_utf8strlcpy(event.text.text, character, sizeof event.text.text);
    SDL_PushEvent(&event);
    free(character);
}

/* Presses and releases the key that SDL calls `name`. */
EMSCRIPTEN_KEEPALIVE void qn_host_press(char *name) {
    const SDL_Keysym key = {.scancode = SDL_GetScancodeFromName(name)};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = key}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .state = SDL_RELEASED, .keysym = key}});
    free(name);
}

/* Returns NULL, or why the file was not written. */
EMSCRIPTEN_KEEPALIVE const char *qn_host_write_for_link(char *path) {
    static qn_error err;
    const bool written = link_writer(path, &err);
    free(path);
    return written ? NULL : err.message;
}

/* Something about the canvas has changed that SDL does not see. */
EMSCRIPTEN_KEEPALIVE void qn_host_redraw(void) {
    push_window_event(SDL_WINDOWEVENT_EXPOSED);
}

/* SDL sees only the focus of the whole page, and keys come only to the canvas. */
EMSCRIPTEN_KEEPALIVE void qn_host_set_focus(int focused) {
    if (!focused) {
        SDL_ResetKeyboard();
    }
    push_window_event(focused ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST);
}

/* The browser keeps for itself the Esc that frees a captured mouse. Losing the focus for a moment
 * pauses the game just as that key would. */
EMSCRIPTEN_KEEPALIVE void qn_host_mouse_freed(void) {
    if (SDL_GetRelativeMouseMode()) {
        push_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
        push_window_event(SDL_WINDOWEVENT_FOCUS_GAINED);
    }
}
