/* The engine's title and game-over pages. */
#include "app/hints.h"
#include "app/menu.h"
#include "stage/assets.h"
#include "stage/wording.h"
#include "ui/frames.h"

#include <quoin/language.h>
#include <quoin/sprite.h>

#define LOGO_FILE "logo.png"

enum {
    MARGIN = 24,
    FOOTER_TOP = 12,
    FOOTER_FOOT = 10,
    LOGO_WIDTH = 820,
    LOGO_HEIGHT = 230,
    HEADING_SIZE = 96,
    TAGLINE_SIZE = 20,
    BUTTON_HEIGHT = 52,
    BUTTON_GAP = 14,
    DIM_TICKS = 30,
    MAX_HINTS = QN_BOUND_ACTIONS + 3,
};

static const qn_ui_theme *theme_of(const qn_shot *shot) {
    return qn_ui_theme_of(shot->menu->ui);
}

static void draw_heading(const qn_shot *shot, qn_vec2 centre, const char *text) {
    qn_text_style style = qn_theme_text(theme_of(shot), true, HEADING_SIZE, QN_CENTRE);
    style.size *= qn_minf(1, LOGO_WIDTH / qn_maxf(qn_text_size(shot->canvas, &style, text).x, 1));
    style.shadow = qn_color_fade(theme_of(shot)->well, 0.7F);
    qn_draw_text(shot->canvas, centre, &style, "%s", text);
}

/* Pixel art grows by a whole number of output pixels; a large picture scales smoothly. Returns
 * the height that it took on the page. */
static float draw_logo(qn_canvas *canvas, qn_assets *assets, qn_vec2 centre) {
    qn_texture *logo = qn_assets_texture(assets, LOGO_FILE);
    const qn_vec2 size = {(float)qn_texture_width(logo), (float)qn_texture_height(logo)};
    const float page_scale = qn_canvas_scale(canvas);
    float scale = qn_minf(LOGO_WIDTH / size.x, LOGO_HEIGHT / size.y) * page_scale;
    if (scale >= 2) {
        scale = floorf(scale);
    } else {
        logo = qn_assets_smooth_texture(assets, LOGO_FILE);
    }
    const qn_vec2 at = qn_canvas_to_output(canvas, centre);
    qn_canvas_use_pixels(canvas);
    qn_draw_sprite(canvas, qn_texture_sprite(logo), at,
                   &(qn_sprite_style){.origin = qn_v2_scale(size, 0.5F), .scale = {scale, scale}});
    qn_use_page(canvas);
    return size.y * scale / page_scale;
}

/* A line of text on a dark pill, so that it reads over any picture. */
static void draw_caption(const qn_shot *shot, qn_vec2 centre, qn_text_style style,
                         const char *text) {
    const qn_vec2 size =
        qn_v2_add(qn_text_size(shot->canvas, &style, text), qn_v2(2 * style.size, 14));
    const qn_rect pill = {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
    qn_draw_round_rect(shot->canvas, pill, pill.h / 2, qn_color_fade(theme_of(shot)->well, 0.78F));
    qn_draw_text(shot->canvas, centre, &style, "%s", text);
}

static void draw_record(const qn_shot *shot, qn_vec2 centre) {
    const qn_game *game = qn_sim_game(shot->sim);
    const char *name = game->shell.record;
    const int32_t index = name ? qn_field_find(game->progress, game->progress_count, name) : -1;
    if (index < 0 || qn_sim_progress(shot->sim, index) == game->progress[index].initial) {
        return;
    }
    qn_text_style style = qn_theme_text(theme_of(shot), true, 18, QN_CENTRE);
    style.color = theme_of(shot)->accent;
    const qn_path text =
        qn_path_format("%s  %d", qn_tr(qn_label_of(name).text), qn_sim_progress(shot->sim, index));
    draw_caption(shot, centre, style, text.text);
}

/* Whether it is one of the pad's arrows, in a game that says "Left stick" for all four. */
static bool repeats_stick(const qn_bindings *bindings, const qn_hint *hint) {
    const qn_control control = hint->keys.controls[0];
    return (bindings->game->uses & QN_USES_STICK) && control >= QN_CONTROL_PAD_UP &&
           control <= QN_CONTROL_PAD_RIGHT;
}

static int32_t list_controls(const qn_shot *shot, qn_hint hints[MAX_HINTS]) {
    const qn_bindings *bindings = shot->bindings;
    const bool pad = bindings->show_pad;
    int32_t count = 0;
    if (pad && (bindings->game->uses & QN_USES_STICK)) {
        hints[count++] = (qn_hint){.device = qn_tr("Left stick"), .label = qn_tr("Move")};
    }
    const bool aims = bindings->game->uses & QN_USES_AIM;
    if (aims || (bindings->game->uses & QN_USES_LOOK)) {
        hints[count++] = (qn_hint){.device = pad ? qn_tr("Right stick") : qn_tr("Mouse"),
                                   .label = aims ? qn_tr("Aim") : qn_tr("Look")};
    }
    for (int32_t i = 0; i <= QN_ACTION_REWIND; i++) {
        if (i != QN_ACTION_CONFIRM && qn_bindings_action(bindings, i)) {
            hints[count] = qn_action_hint(bindings, i);
            count += hints[count].keys.count > 0 && !repeats_stick(bindings, &hints[count]);
        }
    }
    if (!pad && qn_menu_offers(shot, QN_MENU_EDIT) &&
        !qn_bindings_claim(bindings, QN_CONTROL_TAB)) {
        hints[count++] = qn_key_hint(QN_CONTROL_TAB, qn_tr("Edit"));
    }
    const qn_control menu_key = pad ? QN_CONTROL_PAD_START : QN_CONTROL_ESCAPE;
    if (!qn_bindings_claim(bindings, menu_key)) {
        hints[count++] = qn_key_hint(menu_key, qn_tr("Menu"));
    }
    return count;
}

/* The controls stand on a solid band, so that they read whatever the scene. Returns its top. */
static float draw_footer(const qn_shot *shot, qn_vec2 page) {
    if (shot->bindings->touch) { /* Its controls explain themselves. */
        return page.y - FOOTER_FOOT;
    }
    qn_canvas *canvas = shot->canvas;
    const qn_ui_theme *theme = theme_of(shot);
    qn_hint hints[MAX_HINTS];
    const int32_t count = list_controls(shot, hints);
    const float width = page.x - 2 * MARGIN;
    const float foot = page.y - FOOTER_FOOT;
    const float top = foot - qn_hints_height(canvas, theme, hints, count, width) - FOOTER_TOP;
    qn_draw_rect(canvas, (qn_rect){0, top, page.x, page.y - top + 1},
                 qn_color_fade(theme->well, 0.94F));
    qn_draw_rect(canvas, (qn_rect){0, top, page.x, 1}, qn_color_fade(theme->text, 0.16F));
    qn_draw_hints(canvas, theme, hints, count, (qn_rect){MARGIN, 0, width, foot});
    return top;
}

void qn_title_draw(const qn_shot *shot) {
    const qn_game *game = qn_sim_game(shot->sim);
    qn_canvas *canvas = shot->canvas;
    const qn_vec2 page = qn_use_page(canvas);
    qn_draw_scrim(canvas, (qn_rect){0, 0, page.x, page.y * 0.5F}, QN_GRADIENT_DOWN, 0.25F, 0);

    qn_vec2 pen = {page.x / 2, page.y * 0.25F};
    float height = HEADING_SIZE;
    if (qn_assets_exists(shot->assets, LOGO_FILE)) {
        height = draw_logo(canvas, shot->assets, pen);
    } else {
        draw_heading(shot, pen, qn_tr(qn_game_title(game)));
    }
    pen.y += height / 2 + 38;
    if (game->tagline) {
        draw_caption(shot, pen, qn_theme_text(theme_of(shot), false, TAGLINE_SIZE, QN_CENTRE),
                     qn_tr(game->tagline));
        pen.y += 2.3F * TAGLINE_SIZE;
    }
    draw_record(shot, pen);
    shot->menu->foot = (page.y - draw_footer(shot, page)) * qn_canvas_scale(canvas);
}

static void begin_buttons(const qn_shot *shot, qn_ui *ui) {
    qn_ui_theme *theme = qn_ui_theme_of(ui);
    theme->row_height = qn_maxf(theme->row_height, BUTTON_HEIGHT);
    theme->spacing = BUTTON_GAP;
    theme->padding *= qn_menu_is_cramped(ui) ? 0.7F : 1.4F;
    const float foot = shot->menu->foot / qn_canvas_scale(shot->canvas);
    qn_ui_begin_panel(ui, "buttons",
                      &(qn_panel){.anchor = QN_BOTTOM,
                                  .margin = {0, foot > 0 ? foot + BUTTON_GAP : BUTTON_HEIGHT},
                                  .bare = true,
                                  .horizontal = true,
                                  .navigable = true,
                                  .menu = true});
}

/* A click beside the buttons does what the first of them does. */
static void end_buttons(const qn_shot *shot, qn_ui *ui, qn_menu_item first) {
    const qn_ui_input *input = qn_ui_input_of(ui);
    if (input->pressed && !qn_ui_is_pressing(ui)) {
        qn_menu_do(shot, first);
    }
    qn_ui_end_panel(ui);
}

void qn_title_widgets(const qn_shot *shot, qn_ui *ui) {
    begin_buttons(shot, ui);
    qn_menu_row(shot, ui, QN_MENU_CONTINUE, NULL);
    qn_menu_row(shot, ui, QN_MENU_PLAY, NULL);
    qn_menu_row(shot, ui, QN_MENU_PLAYERS, NULL);
    qn_menu_row(shot, ui, QN_MENU_PAUSE, NULL);
    end_buttons(shot, ui, qn_menu_offers(shot, QN_MENU_CONTINUE) ? QN_MENU_CONTINUE : QN_MENU_PLAY);
}

static void draw_rewind_hint(const qn_shot *shot, qn_vec2 top) {
    const qn_bindings *bindings = shot->bindings;
    const bool play_is_in_reach =
        qn_sim_scene_ticks(shot->sim) < (QN_REWIND_SECONDS - 1) * QN_TICKS_PER_SECOND;
    if (bindings->no_rewind || !play_is_in_reach) {
        return;
    }
    qn_hint rewind = qn_action_hint(bindings, QN_ACTION_REWIND);
    rewind.label = qn_tr("Hold to rewind and try again");
    if (rewind.keys.count > 0 && !qn_confirms_and_rewinds(bindings, rewind.keys.controls[0])) {
        qn_draw_hint_plate(shot->canvas, theme_of(shot), &rewind, 1, top, QN_TOP);
    }
}

void qn_game_over_draw(const qn_shot *shot) {
    qn_canvas *canvas = shot->canvas;
    const float dimmed = qn_minf((float)qn_sim_scene_ticks(shot->sim) / DIM_TICKS, 1);
    const qn_vec2 page = qn_use_page(canvas);
    const float middle = page.x / 2;
    /* The top of the HUD stays clear: it holds the score, and perhaps what went wrong. */
    const qn_rect ramp = {0, page.y * 0.1F, page.x, page.y * 0.25F};
    const float ramp_end = ramp.y + ramp.h;
    const qn_color night = theme_of(shot)->well;
    const qn_color dusk = qn_color_fade(night, 0.6F * dimmed);
    qn_draw_gradient(canvas, ramp, qn_color_fade(night, 0), dusk);
    qn_draw_gradient(canvas, (qn_rect){0, ramp_end, page.x, page.y - ramp_end}, dusk,
                     qn_color_fade(night, 0.9F * dimmed));
    draw_heading(shot, qn_v2(middle, page.y * 0.33F), qn_tr("Game over"));
    draw_record(shot, qn_v2(middle, page.y * 0.33F + HEADING_SIZE));
    draw_rewind_hint(shot, qn_v2(middle, page.y * 0.73F));
    shot->menu->foot = page.y * 0.28F * qn_canvas_scale(canvas);
}

void qn_game_over_widgets(const qn_shot *shot, qn_ui *ui) {
    begin_buttons(shot, ui);
    qn_menu_row(shot, ui, QN_MENU_PLAY, qn_tr("Continue"));
    qn_menu_row(shot, ui, QN_MENU_LOAD, NULL);
    end_buttons(shot, ui, QN_MENU_PLAY);
}
