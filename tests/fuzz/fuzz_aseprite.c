/* An .aseprite file or, if it starts with a brace, a JSON sheet whose picture is a.png. */
#include "fuzz/fuzz.h"
#include "import/binary.h"
#include "support/support.h"

#include <quoin/aseprite.h>

#include <stdlib.h>

enum { PICTURE_SIDE = 64, TICKS = 100, MOST_PIXELS = 1 << 18 };

static void load_and_play(const char *path) {
    qn_error err = {0};
    qn_aseprite *animation = qn_aseprite_load(path, &err);
    if (!animation) {
        fuzz_check_refusal(&err);
        return;
    }
    for (int32_t i = -1; i < animation->tags.count; i++) {
        const qn_aseprite_tag *tag = i < 0 ? NULL : &animation->tags.items[i];
        const int32_t frame = qn_aseprite_frame_at(animation, tag, TICKS);
        if (frame < 0 || frame >= animation->frames.count) {
            abort();
        }
        qn_aseprite_find_slice(animation, "hand", frame);
    }
    qn_aseprite_destroy(animation);
}

/* Whether the header asks for a picture that is allowed, but would take seconds to clear. */
static bool is_slow(qn_binary header) {
    qn_binary_skip(&header, 6);
    int64_t pixels = 1;
    for (int32_t i = 0; i < 3; i++) {
        pixels *= qn_binary_u16(&header); /* Frames, width and height. */
    }
    return pixels > MOST_PIXELS && pixels <= QN_MAX_FILE_BYTES / (int64_t)sizeof(qn_color);
}

static void write_picture(void) {
    static qn_color pixels[PICTURE_SIDE * PICTURE_SIDE];
    const qn_path path = scratch_path("a.png");
    if (!qn_file_stat(path.text).exists) {
        qn_image_save(&(qn_image){PICTURE_SIDE, PICTURE_SIDE, pixels}, path.text, NULL);
    }
}

void fuzz_aseprite(const uint8_t *bytes, size_t size) {
    if (size > 0 && bytes[0] == '{') {
        write_picture();
        load_and_play(fuzz_file("input.json", bytes, size).text);
    } else if (!is_slow((qn_binary){bytes, size})) {
        load_and_play(fuzz_file("input.aseprite", bytes, size).text);
    }
}
