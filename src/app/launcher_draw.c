#include "app/launcher.h"

#include "app/emblem.h"
#include "app/look.h"

#include <quoin/sprite.h>

enum {
    MARGIN = 56,
    CARD_GAP = 20,
    WIDEST_CARD = 240,
    CARD_LABEL = 40,
    CARD_LIFT = 8,
    SHELF_FOOT = 26,
    BUTTON_WIDTH = 176,
    BUTTON_HEIGHT = 50,
    BUTTON_GAP = 44,
};

static const float CARD_SHAPE = 9.0F / 16;
static const float FADE_IN_SECONDS = 0.35F;

static qn_rect card_rect(const qn_launcher *launcher, int32_t index) {
    const float room = launcher->page_size.x - 2 * MARGIN + CARD_GAP;
    const float width = qn_minf(room / (float)launcher->count - CARD_GAP, WIDEST_CARD);
    const float height = width * CARD_SHAPE + CARD_LABEL;
    return (qn_rect){MARGIN + (float)index * (width + CARD_GAP),
                     launcher->page_size.y - SHELF_FOOT - height, width, height};
}

static qn_rect button_rect(const qn_launcher *launcher) {
    return (qn_rect){MARGIN, card_rect(launcher, 0).y - BUTTON_GAP - BUTTON_HEIGHT, BUTTON_WIDTH,
                     BUTTON_HEIGHT};
}

int32_t qn_launcher_item_at(const qn_launcher *launcher, qn_vec2 pixel) {
    const qn_vec2 point = qn_v2_scale(pixel, 1 / launcher->page_scale);
    for (int32_t i = 0; i < launcher->count; i++) {
        if (qn_rect_contains(card_rect(launcher, i), point)) {
            return i;
        }
    }
    return qn_rect_contains(button_rect(launcher), point) ? launcher->selected : -1;
}

static void draw_backdrop(const qn_launcher *launcher, qn_canvas *canvas) {
    float shown = 0;
    if (launcher->preview.session) {
        const qn_shot shot =
            qn_stage_aim(&launcher->preview, canvas, qn_tick_clock_blend(&launcher->clock));
        qn_shot_draw_world(&shot);
        shown = qn_minf((float)(qn_clock_seconds() - launcher->preview_began) / FADE_IN_SECONDS,
                        1 - qn_sim_fade(launcher->preview.sim));
    }
    if (shown < 1) {
        qn_canvas_fade(canvas, qn_rgb(QN_LOOK_NIGHT), 1 - shown);
    }
    const qn_vec2 page = qn_use_page(canvas);
    const float shelf = card_rect(launcher, 0).y - BUTTON_GAP;
    qn_draw_scrim(canvas, (qn_rect){0, 0, qn_maxf(page.x * 0.7F, QN_NARROWEST_PAGE), page.y},
                  QN_GRADIENT_RIGHT, 0.86F, 0);
    qn_draw_scrim(canvas, (qn_rect){0, shelf, page.x, page.y - shelf}, QN_GRADIENT_DOWN, 0, 0.96F);
}

/* The name on the left, and the keys on a plate on the right. */
static void draw_header(const qn_launcher *launcher, qn_canvas *canvas) {
    enum { TOP = 44, NAME_GAP = 13 };
    const float middle = TOP + QN_EMBLEM_SIDE / 2.0F;
    const qn_text_style style = qn_page_text(QN_FACE_BOLD, 30, QN_LOOK_TEXT, QN_LEFT);
    qn_draw_emblem(canvas, qn_v2(MARGIN, TOP));
    qn_draw_text(canvas, qn_v2(MARGIN + QN_EMBLEM_SIDE + NAME_GAP, middle), &style, "Quoin");

    const bool pad = launcher->display.used_pad;
    const qn_hint hints[] = {qn_sideways_hint(pad, "Choose"),
                             qn_key_hint(pad ? QN_CONTROL_PAD_BACK : QN_CONTROL_ESCAPE, "Quit")};
    qn_draw_hint_plate(canvas, hints, QN_COUNT(hints),
                       qn_v2(launcher->page_size.x - MARGIN, middle), QN_RIGHT);
}

static void draw_selected(const qn_launcher *launcher, qn_canvas *canvas) {
    const qn_game *game = launcher->items[launcher->selected].game;
    const qn_rect button = button_rect(launcher);
    const char *tagline = game->tagline ? game->tagline : "";
    qn_text_style style = qn_page_text(QN_FACE_SANS, 21, QN_LOOK_TEXT, QN_BOTTOM_LEFT);
    style.wrap_width = QN_PAGE_WIDTH * 0.42F;
    style.shadow = qn_shade(QN_LOOK_NIGHT, 0.6F);
    qn_vec2 pen = {MARGIN, button.y - BUTTON_GAP * 0.6F};
    qn_draw_text(canvas, pen, &style, "%s", tagline);
    pen.y -= qn_text_size(canvas, &style, tagline).y + 4;
    style = qn_page_text(QN_FACE_BOLD, 68, QN_LOOK_TEXT, QN_BOTTOM_LEFT);
    qn_draw_text(canvas, pen, &style, "%s", qn_game_title(game));

    const float middle = button.y + button.h / 2;
    const qn_hint key =
        qn_key_hint(launcher->display.used_pad ? QN_CONTROL_PAD_A : QN_CONTROL_RETURN, NULL);
    style = qn_page_text(QN_FACE_BOLD, 22, QN_LOOK_NIGHT, QN_LEFT);
    qn_draw_round_rect(canvas, button, button.h / 2, qn_rgb(QN_LOOK_ACCENT));
    qn_draw_text(canvas, qn_v2(button.x + button.h * 0.6F, middle), &style, "Play");
    qn_draw_hint(canvas, &key,
                 qn_v2(button.x + button.w - button.h / 2 - qn_hint_width(canvas, &key), middle));
}

static void draw_item(const qn_launcher *launcher, qn_canvas *canvas, int32_t index) {
    enum { FRAME = 3, RADIUS = 5 };
    const qn_shelf_item *item = &launcher->items[index];
    const bool selected = index == launcher->selected;
    qn_rect picture = card_rect(launcher, index);
    picture.h -= CARD_LABEL;
    const qn_vec2 label = {picture.x, picture.y + picture.h + CARD_LABEL / 2.0F};
    picture.y -= selected ? CARD_LIFT : 0;

    const qn_rect frame = qn_rect_grow(picture, FRAME);
    qn_draw_round_rect(canvas, frame, RADIUS, qn_rgb(selected ? QN_LOOK_ACCENT : 0x2a3148));
    qn_draw_rect(canvas, picture, qn_rgb(QN_LOOK_CARD));
    if (item->cover) {
        qn_draw_sprite_in(canvas, qn_texture_sprite(item->cover), picture,
                          &(qn_sprite_style){.fade = selected ? 0 : 0.2F});
    }
    const qn_text_style style =
        qn_page_text(QN_FACE_BOLD, 17, selected ? QN_LOOK_ACCENT : QN_LOOK_FAINT, QN_LEFT);
    qn_draw_text(canvas, label, &style, "%s", qn_game_title(item->game));
}

void qn_launcher_draw(qn_launcher *launcher, qn_canvas *canvas) {
    launcher->page_size = qn_use_page(canvas);
    launcher->page_scale = qn_canvas_scale(canvas);
    draw_backdrop(launcher, canvas);
    draw_header(launcher, canvas);
    draw_selected(launcher, canvas);
    for (int32_t i = 0; i < launcher->count; i++) {
        draw_item(launcher, canvas, i);
    }
    qn_toasts_draw(&launcher->toasts, canvas);
}
