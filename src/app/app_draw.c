/* The layers of a frame: the game, its scene's screen, then the app's own. */
#include "app/app.h"
#include "render/canvas/frames.h"
#include "stage/shot.h"

#include "app/hints.h"
#include "app/report.h"
#include "platform/host.h"
#include "stage/map_art.h"
#include "ui/host.h"

#include <quoin/language.h>
#include <quoin/prompt.h>

enum { BADGE_PADDING = 20, BADGE_WIDTH = 400 };

static void draw_rewind_badge(qn_canvas *canvas) {
    enum { WIDTH = 150, ARROW = 12 };
    qn_canvas_fade(canvas, qn_rgb(0x2a3f8f), 0.22F);
    const qn_rect card = qn_draw_badge(canvas, WIDTH);
    const float middle = card.y + card.h / 2;
    for (int32_t i = 0; i < 2; i++) {
        const float tip = card.x + (float)(BADGE_PADDING + i * ARROW);
        const qn_vec2 arrow[] = {{tip, middle},
                                 {tip + ARROW, middle - ARROW * 0.7F},
                                 {tip + ARROW, middle + ARROW * 0.7F}};
        qn_draw_polygon(canvas, arrow, QN_COUNT(arrow), qn_rgb(QN_LOOK_ACCENT));
    }
    const qn_text_style style = qn_page_text(QN_FACE_BOLD, 19, QN_LOOK_TEXT, QN_RIGHT);
    qn_draw_text(canvas, qn_v2(card.x + card.w - BADGE_PADDING, middle), &style, "%s",
                 qn_tr("Rewind"));
}

static void draw_frozen_badge(const qn_app *app, qn_canvas *canvas) {
    const qn_rect card = qn_draw_badge(canvas, BADGE_WIDTH);
    const qn_hint hints[] = {qn_key_hint(QN_CONTROL_F5, qn_tr("Play on")),
                             qn_key_hint(QN_CONTROL_F6, qn_tr("Step"))};
    const qn_text_style style = qn_page_text(QN_FACE_BOLD, 16, QN_LOOK_ACCENT, QN_LEFT);
    qn_draw_text(canvas, qn_v2(card.x + BADGE_PADDING, card.y + card.h / 2), &style,
                 qn_tr("Tick %lld"), (long long)qn_sim_ticks(app->stage.sim));
    qn_draw_hints(canvas, &qn_menu_theme, hints, QN_COUNT(hints),
                  (qn_rect){card.x + card.w / 3, card.y, card.w * 2 / 3, card.h - 3});
}

bool qn_app_captures_mouse(const qn_app *app) {
    return (app->stage.game->uses & QN_USES_LOOK) && !app->display->used_touch &&
           qn_app_is_live(app) && !qn_app_is_still(app) && !qn_app_in_menu(app) &&
           !qn_editor_is_showing(app->editor) && qn_sim_scene(app->stage.sim) == QN_SCENE_PLAY &&
           !qn_menu_screen_points(&app->menu);
}

/* An arrow left lying over a game that is played by keys or a gamepad is put away. */
static bool needs_pointer(const qn_app *app) {
    const qn_game *game = app->stage.game;
    const bool works_by_mouse =
        game->panel || (game->uses & QN_USES_POINTER) || qn_editor_is_showing(app->editor);
    return app->display->used_mouse || ((game->uses & QN_USES_AIM) && app->devices.mouse_aims) ||
           (works_by_mouse && !app->display->used_pad);
}

static void draw_editor_panels(qn_app *app, qn_canvas *canvas) {
    if (!app->ui_input.by_finger) {
        const float fitting = qn_canvas_output_size(canvas).x / QN_EDITOR_LEAST_WIDTH;
        app->ui_input.scale = qn_minf(app->ui_input.scale, fitting);
    }
    qn_ui_theme *theme = qn_ui_theme_of(app->ui);
    const qn_ui_theme game_theme = *theme;
    *theme = app->editor_theme;
    qn_ui_begin(app->ui, canvas, &app->ui_input);
    qn_editor_draw_panels(app->editor, canvas);
    qn_ui_end(app->ui);
    *theme = game_theme;
    qn_editor_end_frame(app->editor);
}

/* Its rows grow to suit a finger. */
static void draw_game_panel(qn_app *app, qn_shot *shot) {
    qn_ui_theme *theme = qn_ui_theme_of(app->ui);
    const float usual = theme->row_height;
    const float raised = app->ui_input.by_finger ? qn_maxf(usual, QN_FINGER_POINTS) : usual;
    theme->row_height = raised;
    qn_draw_game_panel(&app->stage, shot, app->ui, &app->ui_input);
    theme->row_height = theme->row_height == raised ? usual : theme->row_height;
}

/* Returns false if widgets have changed what is under them, or which of them show. */
static bool draw_game(qn_app *app, qn_canvas *canvas) {
    const uint64_t level = qn_sim_level_hash(app->stage.sim);
    qn_app_show_bindings(app);
    /* The last frame of a run shows its last tick whole, as a headless run does. */
    const bool whole = app->rewinding || qn_play_is_over(app->play, &app->stage);
    qn_stage shown = app->stage;
    const float between = qn_app_is_online(app) ? qn_app_online(app)->show(app->lobby, &shown)
                                                : qn_tick_clock_blend(&app->clock);
    const float blend = whole ? 1 : between;
    qn_shot shot;
    if (qn_editor_is_open(app->editor)) {
        shot = qn_stage_aim(&app->stage, canvas, blend);
        qn_editor_draw_world(app->editor, canvas, blend, app->ui_input.seconds);
    } else {
        app->mouse.player = qn_max(qn_seats_owner(&app->devices.seats, QN_DEVICE_KEYS), 0);
        app->mouse.pixel = app->display->pointer;
        shot = qn_stage_draw_under(&shown, canvas, blend, &app->mouse);
    }
    shot = qn_shot_for(&shot, qn_app_last_player(app));
    if (qn_app_in_menu(app)) { /* Any device works it. */
        app->stage.bindings[shot.player].show_pad = app->display->used_pad;
    }
    shot.document = qn_editor_document(app->editor);
    shot.menu = &app->menu;
    qn_app_prepare_menu(app);
    const bool editing = qn_editor_is_showing(app->editor);
    if (editing) {
        draw_editor_panels(app, canvas);
    } else if (!qn_app_in_menu(app)) {
        draw_game_panel(app, &shot);
    }
    qn_ui_feed_consume(&app->ui_input);
    const bool same_page = (editing && !qn_app_in_menu(app)) || qn_menu_draw(&app->menu, &shot);
    return !qn_app_follow_menu(app) && same_page && qn_sim_level_hash(app->stage.sim) == level;
}

/* A game's panel may take typed letters as its own shortcuts. */
static bool is_typing(const qn_app *app) {
    return qn_ui_has_keyboard(app->ui) || qn_ui_has_keyboard(app->menu.ui) ||
           (app->stage.game->panel && !qn_app_in_menu(app)) ||
           (app->menu.screen && app->menu.screen->types);
}

/* Where typed text goes, in shares of the window's sides. It has no size if that is nowhere. */
static qn_rect typing_place(const qn_app *app, qn_vec2 window) {
    qn_rect field = qn_ui_typing_place(app->menu.ui);
    if (!qn_app_in_menu(app) && field.w == 0) {
        if (app->menu.screen && app->menu.screen->types && !qn_editor_is_showing(app->editor)) {
            return (qn_rect){0, 0, 1, 1};
        }
        field = qn_ui_typing_place(app->ui);
    }
    return (qn_rect){field.x / window.x, field.y / window.y, field.w / window.x,
                     field.h / window.y};
}

static void follow_typing(qn_app *app, qn_canvas *canvas) {
    qn_display *display = app->display;
    const bool typing = is_typing(app);
    if (!typing) {
        display->composing = (qn_composing){0};
    }
    qn_window_set_typing(display->window, typing);
    qn_composing_draw(&display->composing, canvas, display->window);
    display->shows_keyboard = qn_host_offer_keyboard(
        typing && display->used_touch ? typing_place(app, qn_canvas_output_size(canvas))
                                      : (qn_rect){0});
}

void qn_app_photograph(qn_app *app) {
    qn_stage_draw(&app->stage, qn_display_begin(app->display), 1);
    qn_display_render(app->display);
    qn_slots_give_frame(&app->slots, app->display->renderer);
}

void qn_app_draw(qn_app *app) {
    qn_canvas *canvas = qn_display_begin(app->display);
    qn_window *window = app->display->window;
    app->ui_input.seconds = qn_clock_seconds();
    app->ui_input.by_finger = qn_display_suits_fingers(app->display);
    app->ui_input.scale = qn_ui_scale_for(qn_canvas_output_size(canvas), qn_window_density(window));
    qn_app_prepare_touch(app);
    if (!draw_game(app, canvas)) {
        draw_game(app, qn_display_begin(app->display));
    }
    if (qn_app_pad_points(app)) {
        qn_pad_mouse_draw(&app->pad_mouse, canvas,
                          qn_editor_is_open(app->editor) && !qn_editor_is_asking(app->editor));
    }
    if (app->display->used_touch) {
        qn_touch_pad_draw(&app->touch_pad, canvas);
    }
    if (qn_app_is_online(app)) {
        qn_app_online(app)->draw_badge(app->lobby, canvas);
    } else if (app->rewinding) {
        draw_rewind_badge(canvas);
    } else if (app->frozen && !qn_app_in_menu(app) && !qn_editor_is_showing(app->editor) &&
               !qn_overseer) {
        draw_frozen_badge(app, canvas);
    }
    if (qn_overseer) {
        qn_overseer->draw(canvas);
    }
    if (app->meter.shown) {
        qn_frame_meter_draw(&app->meter, canvas, app->display->renderer, app->stage.sim);
    }
    qn_error trouble;
    if (qn_map_art_take_trouble(app->stage.map_art, &trouble)) {
        qn_toast_note(&app->toasts, trouble.message);
    }
    qn_toasts_draw(&app->toasts, canvas, qn_app_in_menu(app));
    follow_typing(app, canvas);
    qn_window_show_pointer(window, needs_pointer(app));
    qn_window_capture_mouse(window, qn_app_captures_mouse(app));
}

static const char *screen_name(const qn_app *app) {
    static const char *const pages[QN_PAGE_COUNT] = {
        [QN_PAGE_PAUSE] = "pause",       [QN_PAGE_SETTINGS] = "settings",
        [QN_PAGE_CONTROLS] = "controls", [QN_PAGE_PLAYERS] = "players",
        [QN_PAGE_SAVE] = "save",         [QN_PAGE_LOAD] = "load",
        [QN_PAGE_HOST] = "host",         [QN_PAGE_JOIN] = "join"};
    if (qn_app_in_menu(app)) {
        return pages[qn_menu_page(&app->menu)];
    }
    if (app->rewinding) {
        return "rewind";
    }
    return qn_app_is_frozen(app) ? "frozen" : "game";
}

void qn_app_trace(const qn_app *app) {
    const qn_toasts *toasts = &app->toasts;
    qn_report *line = qn_report_create();
    qn_report_text(line, "screen", screen_name(app));
    qn_report_text(line, "message",
                   toasts->count > 0 ? toasts->items[toasts->count - 1].text.message : "");
    qn_report_text(line, "editor", qn_editor_screen_name(app->editor));
    qn_report_text(line, "beatable", qn_editor_verdict_name(app->editor));
    qn_report_int(line, "touch", app->display->used_touch);
    qn_report_int(line, "allocations", (int64_t)app->meter.allocations);
    if (qn_overseer) {
        qn_overseer->trace(line);
    }
    const qn_online_tally tally = qn_app_tally(app);
    qn_report_online(line, &tally);
    qn_report_sim(line, app->stage.sim);
    qn_display_trace(app->display, line);
}
