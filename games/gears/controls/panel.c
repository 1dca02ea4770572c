/* Puts the controls together in each frame, with a hint of what they do just now. */
#include "desk.h"

#include <quoin/prompt.h>

#include <stdarg.h>
#include <stdio.h>

/* Widths of the window, in points, with room for the top bar beside the inspector, and for the hint
 * beside the bottom bar. */
enum { ROOMY_WIDTH = 950, WIDE_WIDTH = 1100 };
enum { LEAST_UNFOLDED_WIDTH = 700, LEAST_UNFOLDED_HEIGHT = 480 };
static const float SHEET_SHARE = 0.42F; /* Of an upright screen's height. */

float gears_bar_height(const gears_desk *desk) {
    const qn_ui_theme *theme = qn_ui_theme_of(desk->ui);
    return theme->row_height + 2 * theme->padding;
}

qn_panel gears_side_panel(const gears_desk *desk) {
    const qn_rect screen = qn_ui_screen(desk->ui);
    if (desk->folded && screen.h > screen.w) {
        return (qn_panel){.anchor = QN_BOTTOM_LEFT,
                          .width = screen.w,
                          .height = SHEET_SHARE * screen.h,
                          .docked = true};
    }
    const float top = desk->cramped || desk->folded ? gears_bar_height(desk) : 0;
    return (qn_panel){.margin = {GEARS_MARGIN, GEARS_MARGIN + top}, .width = GEARS_INSPECTOR_WIDTH};
}

void gears_say(gears_workbench *bench, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bench->message.message, sizeof bench->message.message, format, arguments);
    va_end(arguments);
}

static const char *key_hint(const gears_desk *desk) {
    if (gears_is_carrying(desk->bench)) {
        return "Bring it to a gear with a green circle\n{Shift} No snapping   {Space} Remove";
    }
    if (gears_selection(desk) >= 0) {
        return "{Drag} Move it   {Up} {Down} Teeth   {Delete} Remove\n"
               "{Left} {Right} Another gear   {W} The template";
    }
    return "{Drag} Move a gear, or look around   {Wheel} Zoom\n"
           "{Shift} {Drag} Pan   {F} Show all   {rewind} Rewind";
}

static const char *pad_hint(const gears_desk *desk) {
    if (gears_is_carrying(desk->bench)) {
        return "Bring it to a gear with a green circle\n{Pad LB} No snapping   {Pad B} Remove";
    }
    if (gears_selection(desk) >= 0) {
        return "Hold {Pad A} Move it   {Pad Up} {Pad Down} Teeth\n"
               "{Pad Left} {Pad Right} Another gear   {Pad Y} Undo";
    }
    return "{Left stick} Point   {Pad A} Click, drag   {Right stick} Zoom\n"
           "{Pad LB} {Pad A} Pan   {Pad B} Show all   {Pad Y} Undo   {rewind} Rewind";
}

static void show_hint(const gears_desk *desk) {
    const qn_rect screen = qn_ui_screen(desk->ui);
    const qn_ui_theme *theme = qn_ui_theme_of(desk->ui);
    qn_prompt_style style = {.text = {.size = 14, .color = theme->text, .anchor = QN_BOTTOM_LEFT},
                             .plate = qn_color_fade(theme->panel, 0.92F)};
    qn_vec2 at = {GEARS_MARGIN, screen.h - GEARS_MARGIN};
    if (screen.w < WIDE_WIDTH) {
        style.text.anchor = QN_BOTTOM_RIGHT;
        at = qn_v2(screen.w - GEARS_MARGIN, at.y - gears_bar_height(desk));
    }
    qn_draw_prompt(desk->shot, at, &style,
                   qn_shot_uses_pad(desk->shot) ? pad_hint(desk) : key_hint(desk));
}

static void use_brass_theme(qn_ui_theme *theme) {
    theme->panel = qn_rgb(0x221D19);
    theme->border = qn_rgb(0x473C31);
    theme->control = qn_rgb(0x382F27);
    theme->control_hover = qn_rgb(0x4D4135);
    theme->well = qn_rgb(0x15110E);
    theme->text = qn_rgb(0xF4EBD8);
    theme->text_dim = qn_rgb(0xB8AA93);
    theme->accent = qn_rgb(0xE2AE4E);
    theme->on_accent = qn_rgb(0x24170A);
    theme->danger = qn_rgb(0xF5705C);
    theme->label_share = 0.315F;
}

/* The first machine is framed when it is first drawn. */
static void greet_new_machine(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    const uint32_t edition = qn_sim_level(desk->sim)->edition;
    if (edition != bench->edition && bench->glided_at > 0) {
        gears_select(desk, 0);
        gears_frame_machine(bench, desk->sim);
    }
    bench->edition = edition;
}

static qn_vec2 cover_of(const gears_desk *desk, qn_rect screen) {
    const qn_panel panel = gears_side_panel(desk);
    if (desk->folded && desk->bench->sheet == GEARS_SHEET_NONE) {
        return qn_v2(GEARS_MARGIN / screen.w, 0);
    }
    return qn_v2((GEARS_MARGIN + (panel.docked ? 0 : panel.width)) / screen.w,
                 panel.height / screen.h);
}

void gears_panel(const qn_shot *shot, struct qn_ui *ui, qn_session *session) {
    const qn_rect screen = qn_ui_screen(ui);
    const bool folded = screen.w < LEAST_UNFOLDED_WIDTH || screen.h < LEAST_UNFOLDED_HEIGHT;
    const gears_desk desk = {shot->art, shot->sim, session, ui, shot, screen.w < ROOMY_WIDTH,
                             folded};
    desk.bench->cover = cover_of(&desk, screen);
    use_brass_theme(qn_ui_theme_of(ui));
    greet_new_machine(&desk);
    if (!folded) {
        show_hint(&desk);
    }
    if (!folded || desk.bench->sheet == GEARS_SHEET_GEAR) {
        gears_show_inspector(&desk);
    }
    gears_show_toolbars(&desk);
    gears_show_notices(&desk);
    gears_show_designer(&desk);
    gears_use_pointer(&desk);
    if (!qn_ui_has_keyboard(ui)) {
        gears_use_keys(&desk);
    }
    gears_glide_view(desk.bench, qn_ui_input_of(ui)->seconds);
}
