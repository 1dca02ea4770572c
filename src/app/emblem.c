#include "app/emblem.h"

#include "app/look.h"

enum { STONES = 6, COURSE = 13, JOINT = 3, LONG_QUOIN = 24, SHORT_QUOIN = 14, PLAIN = 0x74747a };
enum { ICON_SIDE = 48, ICON_MARGIN = (ICON_SIDE - QN_EMBLEM_SIDE) / 2 };

typedef struct {
    qn_rect rect;
    qn_color color;
} stone;

/* Each course has a quoin and then a plain stone. */
static stone stone_at(int32_t index) {
    const int32_t course = index / 2;
    const float quoin = course == 1 ? SHORT_QUOIN : LONG_QUOIN;
    const float top = (float)(course * COURSE);
    if (index % 2 == 0) {
        return (stone){{0, top, quoin, COURSE - JOINT}, qn_rgb(QN_LOOK_ACCENT)};
    }
    return (stone){{quoin + JOINT, top, QN_EMBLEM_SIDE - quoin - JOINT, COURSE - JOINT},
                   qn_rgb(PLAIN)};
}

void qn_draw_emblem(qn_canvas *canvas, qn_vec2 top_left) {
    for (int32_t i = 0; i < STONES; i++) {
        stone laid = stone_at(i);
        laid.rect.x += top_left.x;
        laid.rect.y += top_left.y;
        qn_draw_round_rect(canvas, laid.rect, 2, laid.color);
    }
}

static qn_color color_at(qn_vec2 point) {
    for (int32_t i = 0; i < STONES; i++) {
        if (qn_rect_contains(stone_at(i).rect, point)) {
            return stone_at(i).color;
        }
    }
    return qn_rgb(QN_LOOK_CARD);
}

void qn_set_window_emblem(qn_window *window) {
    qn_color pixels[ICON_SIDE * ICON_SIDE];
    for (int32_t y = 0; y < ICON_SIDE; y++) {
        for (int32_t x = 0; x < ICON_SIDE; x++) {
            pixels[y * ICON_SIDE + x] =
                color_at(qn_v2((float)(x - ICON_MARGIN), (float)(y - ICON_MARGIN)));
        }
    }
    qn_window_set_icon(window,
                       &(qn_image){.pixels = pixels, .width = ICON_SIDE, .height = ICON_SIDE});
}
