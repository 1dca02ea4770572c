#include "app/launcher.h"
#include "stage/shot.h"

#include "app/emblem.h"
#include "app/hints.h"
#include "platform/host.h"

#include <quoin/language.h>
#include <quoin/sprite.h>

enum {
    WIDEST_MARGIN = 56,
    WIDEST_CARD = 240,
    NARROWEST_CARD = 96,
    CARD_LABEL = 40,
    CARD_LIFT = 8,
    BUTTON_WIDTH = 150,
    BUTTON_HEIGHT = 50,
    ROOMY_SIDE = 600,
};

static const float CARD_SHAPE = 9.0F / 16;
static const float FADE_IN_SECONDS = 0.35F;

/* In points. The cards take as many lines as a narrow screen needs. */
typedef struct {
    qn_rect screen, shelf;
    bool roomy;
    float margin, gap, card_height;
    int32_t columns;
} layout;

static layout lay_out(const qn_launcher *launcher) {
    layout at = {.screen = qn_ui_screen(launcher->ui)};
    at.roomy = qn_minf(at.screen.w, at.screen.h) >= ROOMY_SIDE;
    at.margin = at.roomy ? WIDEST_MARGIN : WIDEST_MARGIN / 3.0F;
    at.gap = at.roomy ? 20 : 12;
    const float room = at.screen.w - 2 * at.margin + at.gap;
    at.columns = qn_clamp((int32_t)(room / (NARROWEST_CARD + at.gap)), 1, launcher->count);
    const float width = qn_minf(room / (float)at.columns - at.gap, WIDEST_CARD);
    const int32_t lines = (launcher->count + at.columns - 1) / at.columns;
    at.card_height = CARD_LIFT + width * CARD_SHAPE + CARD_LABEL;
    at.shelf = qn_rect_anchor(at.screen, QN_BOTTOM_LEFT,
                              qn_v2((float)at.columns * (width + at.gap) - at.gap,
                                    (float)lines * (at.card_height + at.gap) - at.gap),
                              qn_v2(at.margin, at.margin / 2));
    return at;
}

/* In place of a game that cannot play itself yet. It is dim, being small for the screen. */
static void draw_still(qn_canvas *canvas, qn_texture *cover) {
    const qn_vec2 page = qn_use_page(canvas);
    const float width = qn_maxf(page.x, page.y / CARD_SHAPE);
    const qn_rect filling = qn_rect_anchor((qn_rect){0, 0, page.x, page.y}, QN_CENTRE,
                                           qn_v2(width, width * CARD_SHAPE), qn_v2(0, 0));
    qn_draw_sprite_in(canvas, qn_texture_sprite(cover), filling, &(qn_sprite_style){.fade = 0.45F});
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
    const qn_shelf_item *item = &launcher->items[launcher->selected];
    if (item->cover && !qn_host_has_assets(item->game->tables.game)) {
        draw_still(canvas, item->cover);
    }
    const qn_vec2 page = qn_use_page(canvas);
    const float shelf = page.y * 0.66F;
    qn_draw_scrim(canvas, (qn_rect){0, 0, qn_maxf(page.x * 0.7F, QN_NARROWEST_PAGE), page.y},
                  QN_GRADIENT_RIGHT, 0.86F, 0);
    qn_draw_scrim(canvas, (qn_rect){0, shelf, page.x, page.y - shelf}, QN_GRADIENT_DOWN, 0, 0.96F);
}

/* The name on the left, and the keys on a plate on the right. */
static void draw_header(const qn_launcher *launcher, qn_canvas *canvas, const layout *at) {
    enum { NAME_GAP = 13 };
    const float top = 0.8F * at->margin;
    const float middle = top + QN_EMBLEM_SIDE / 2.0F;
    const qn_text_style style = qn_page_text(QN_FACE_BOLD, 30, QN_LOOK_TEXT, QN_LEFT);
    qn_draw_emblem(canvas, qn_v2(at->margin, top));
    qn_draw_text(canvas, qn_v2(at->margin + QN_EMBLEM_SIDE + NAME_GAP, middle), &style, "Quoin");
    if (!at->roomy) {
        return;
    }
    const bool pad = launcher->display.used_pad;
    const qn_hint hints[] = {
        qn_sideways_hint(pad, qn_tr("Choose")),
        qn_key_hint(pad ? QN_CONTROL_PAD_A : QN_CONTROL_RETURN, qn_tr("Play")),
        qn_key_hint(pad ? QN_CONTROL_PAD_BACK : QN_CONTROL_ESCAPE, qn_tr("Quit"))};
    qn_draw_hint_plate(canvas, &qn_menu_theme, hints, QN_COUNT(hints),
                       qn_v2(at->screen.w - at->margin, middle), QN_RIGHT);
}

/* Its name, its line and a button. Returns whether that was pressed. */
static bool show_selected(const qn_launcher *launcher, qn_canvas *canvas, const layout *at) {
    const qn_game *game = launcher->items[launcher->selected].game;
    const float button = at->shelf.y - BUTTON_HEIGHT - (at->roomy ? 1.8F : 1.5F) * at->gap;
    const char *tagline = game->tagline ? qn_tr(game->tagline) : "";
    qn_text_style style =
        qn_page_text(QN_FACE_SANS, at->roomy ? 21 : 17, QN_LOOK_TEXT, QN_BOTTOM_LEFT);
    style.wrap_width = qn_minf(QN_PAGE_WIDTH * 0.42F, at->screen.w - 2 * at->margin);
    style.shadow = qn_shade(QN_LOOK_NIGHT, 0.6F);
    qn_vec2 pen = {at->margin, button - 1.3F * at->gap};
    qn_draw_text(canvas, pen, &style, "%s", tagline);
    pen.y -= qn_text_size(canvas, &style, tagline).y + 4;
    style = qn_page_text(QN_FACE_BOLD, at->roomy ? 68 : 40, QN_LOOK_TEXT, QN_BOTTOM_LEFT);
    qn_draw_text(canvas, pen, &style, "%s", qn_tr(qn_game_title(game)));

    qn_ui_theme *theme = qn_ui_theme_of(launcher->ui);
    theme->face = QN_FACE_BOLD;
    theme->text_size = 22;
    theme->row_height = BUTTON_HEIGHT;
    theme->radius = BUTTON_HEIGHT / 2.0F;
    qn_ui_begin_panel(
        launcher->ui, "play",
        &(qn_panel){
            .margin = {at->margin, button}, .width = BUTTON_WIDTH, .bare = true, .menu = true});
    const bool pressed =
        qn_ui_styled_button(launcher->ui, qn_tr("Play"),
                            &(qn_button_style){.look = QN_BUTTON_PRIMARY, .icon = QN_ICON_PLAY});
    qn_ui_end_panel(launcher->ui);
    return pressed;
}

static void draw_card(qn_canvas *canvas, const qn_shelf_item *item, qn_rect card, bool selected) {
    enum { FRAME = 3, RADIUS = 5 };
    const qn_rect picture = {card.x, card.y + (selected ? 0 : CARD_LIFT), card.w,
                             card.w * CARD_SHAPE};
    const qn_rect frame = qn_rect_grow(picture, FRAME);
    qn_draw_round_rect(canvas, frame, RADIUS,
                       selected ? qn_menu_theme.accent : qn_menu_theme.control);
    qn_draw_rect(canvas, picture, qn_menu_theme.panel);
    if (item->cover) {
        qn_draw_sprite_in(canvas, qn_texture_sprite(item->cover), picture,
                          &(qn_sprite_style){.fade = selected ? 0 : 0.2F});
    }
    const char *title = qn_tr(qn_game_title(item->game));
    qn_text_style style =
        qn_page_text(QN_FACE_BOLD, 17, selected ? QN_LOOK_ACCENT : QN_LOOK_FAINT, QN_LEFT);
    style.size *= card.w / qn_maxf(qn_text_size(canvas, &style, title).x, card.w);
    qn_draw_text(canvas, qn_v2(card.x, card.y + card.h - CARD_LABEL / 2.0F), &style, "%s", title);
}

static bool show_shelf(qn_launcher *launcher, qn_canvas *canvas, const layout *at) {
    qn_ui *ui = launcher->ui;
    const bool moved_by_program = launcher->focused != launcher->selected;
    bool pressed = false;
    qn_ui_theme_of(ui)->spacing = at->gap;
    qn_ui_begin_panel(ui, "shelf",
                      &(qn_panel){.margin = {at->shelf.x, at->shelf.y},
                                  .width = at->shelf.w,
                                  .bare = true,
                                  .navigable = true,
                                  .menu = true});
    qn_ui_columns(ui, at->columns);
    for (int32_t i = 0; i < launcher->count; i++) {
        const qn_shelf_item *item = &launcher->items[i];
        if (moved_by_program && i == launcher->selected) {
            qn_ui_focus_next(ui);
        }
        pressed |= qn_ui_target(ui, item->game->tables.game, at->card_height);
        launcher->focused = qn_ui_last_has_focus(ui) ? i : launcher->focused;
        draw_card(canvas, item, qn_ui_last_rect(ui), qn_ui_last_has_focus(ui));
    }
    qn_ui_end_panel(ui);
    return pressed;
}

bool qn_launcher_draw(qn_launcher *launcher, qn_canvas *canvas) {
    draw_backdrop(launcher, canvas);
    launcher->input.seconds = qn_clock_seconds();
    launcher->input.scale = qn_menu_scale_for(qn_canvas_output_size(canvas),
                                              qn_window_density(launcher->display.window));
    *qn_ui_theme_of(launcher->ui) = qn_menu_theme;
    qn_ui_begin(launcher->ui, canvas, &launcher->input);
    const layout at = lay_out(launcher);
    draw_header(launcher, canvas, &at);
    const bool by_button = show_selected(launcher, canvas, &at);
    const bool by_card = show_shelf(launcher, canvas, &at);
    qn_ui_end(launcher->ui);
    qn_toasts_draw(&launcher->toasts, canvas, false);
    return by_button || by_card;
}
