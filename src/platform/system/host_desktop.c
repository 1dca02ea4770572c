/* What the desktop systems share of platform/host.h. */
#include "platform/host.h"

#include <SDL.h>

bool qn_host_is_page(void) {
    return false;
}

qn_host_window qn_host_prepare_window(void) {
    return (qn_host_window){0};
}

bool qn_host_lost_gl(void) {
    return false;
}

void qn_host_set_fullscreen(SDL_Window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool qn_host_is_fullscreen(SDL_Window *window) {
    return (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
}

void qn_host_file_changed(const char *path) {
    (void)path;
}

bool qn_host_lock(const char *path) {
    (void)path;
    return true;
}

void qn_host_unlock(const char *path) {
    (void)path;
}

bool qn_host_has_assets(const char *game) {
    (void)game;
    return true;
}

void qn_host_fetch_assets(const char *game) {
    (void)game;
}

qn_path qn_host_shelf_folder(const char *game) {
    (void)game;
    return (qn_path){""};
}

void qn_host_offer_links(const char *game, qn_link_writer *write) {
    (void)game, (void)write;
}

qn_path qn_host_address(const char *game) {
    (void)game;
    return (qn_path){""};
}

void qn_host_set_online(bool online) {
    (void)online;
}

void qn_host_copied(const char *text) {
    (void)text;
}

void qn_host_offer_opening(bool offered) {
    (void)offered;
}

bool qn_host_offer_keyboard(qn_rect field) {
    (void)field;
    return false;
}

void qn_sleep(double seconds) {
    if (seconds > 0) {
        SDL_Delay((Uint32)(seconds * 1000 + 0.5));
    }
}

void qn_sleep_until_frame(double seconds) {
    qn_sleep(seconds);
}
