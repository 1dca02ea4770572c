#include "support/screen.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PATIENCE_SECONDS = 60, REST_NS = 2000000 };

/* Words of the header of an X Window Dump, which is big-endian. */
enum { XWD_HEADER_BYTES = 0, XWD_WIDTH = 4, XWD_HEIGHT = 5, XWD_ROW_BYTES = 12, XWD_COLORS = 19 };
enum { XWD_COLOR_BYTES = 12 };

bool within_patience(double began) {
    return qn_clock_seconds() - began < PATIENCE_SECONDS;
}

bool keep_polling(double began) {
    nanosleep(&(struct timespec){.tv_nsec = REST_NS}, NULL);
    return within_patience(began);
}

/* The server picks a free display, and writes its number as a line once it is ready. */
static int32_t read_display(const test_screen *screen) {
    qn_buffer text = {0};
    int32_t display = -1;
    if (qn_file_read(qn_path_join(screen->folder.text, "display").text, &text, NULL)) {
        if (text.size > 0 && strchr(text.bytes, '\n')) {
            display = (int32_t)strtol(text.bytes, NULL, 10);
        }
        qn_buffer_free(&text);
    }
    return display;
}

/* Keys do not repeat (-r), or one whose release a busy machine holds up would count twice. */
test_screen screen_start(int32_t width, int32_t height, bool gl) {
    static int32_t started;
    test_screen screen = {.folder = scratch_path(qn_path_format("screen%d", started++).text)};
    assert_true(qn_folder_create(screen.folder.text, NULL));
    screen.server = child_start(
        qn_path_format(
            "cd '%s' && exec Xvfb -displayfd 3 -screen 0 %dx%dx24 -fbdir . -nolisten tcp "
            "-noreset -nocursor -r %s 3>display 2>log",
            screen.folder.text, width, height, gl ? "" : "-extension GLX")
            .text);
    const double began = qn_clock_seconds();
    while ((screen.display = read_display(&screen)) < 0) {
        if (!child_is_running(screen.server) || !keep_polling(began)) {
            fail_msg("Xvfb did not start: %s", run_command("cat '%s/log'", screen.folder.text).out);
        }
    }
    return screen;
}

void screen_stop(const test_screen *screen) {
    kill(screen->server, SIGTERM);
    child_wait(screen->server);
}

static int32_t header_word(const qn_buffer *dump, int32_t index) {
    uint32_t word = 0;
    memcpy(&word, dump->bytes + (size_t)index * sizeof word, sizeof word);
    return (int32_t)ntohl(word);
}

qn_image screen_capture(const test_screen *screen) {
    qn_buffer dump = {0};
    qn_image image;
    qn_error err;
    assert_ok(qn_file_read(qn_path_join(screen->folder.text, "Xvfb_screen0").text, &dump, &err),
              err);
    assert_ok(qn_image_create(&image, header_word(&dump, XWD_WIDTH), header_word(&dump, XWD_HEIGHT),
                              &err),
              err);
    const char *row = dump.bytes + header_word(&dump, XWD_HEADER_BYTES) +
                      header_word(&dump, XWD_COLORS) * XWD_COLOR_BYTES;
    for (int32_t y = 0; y < image.height; y++, row += header_word(&dump, XWD_ROW_BYTES)) {
        for (int32_t x = 0; x < image.width; x++) {
            uint32_t pixel = 0;
            memcpy(&pixel, row + (size_t)x * sizeof pixel, sizeof pixel);
            image.pixels[y * image.width + x] = qn_rgb(pixel);
        }
    }
    qn_buffer_free(&dump);
    return image;
}
