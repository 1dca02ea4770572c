/* The tooltip of the widget under the pointer or in focus. It is drawn last, over everything. */
#include "core/arena.h"
#include "ui/ui.h"

#include "render/glyphs/markup.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double TOOLTIP_DELAY_SECONDS = 0.45;

/* Whether the widget before this call is the one whose tooltip should show. */
static bool is_asked_about(const qn_ui *ui) {
    if (ui->layout.style.help_line) {
        return false;
    }
    const bool in_menu = ui->layout.id == ui->menu;
    if (in_menu && ui->by_keys) {
        return qn_ui_last_has_focus(ui) && ui->editing.id == 0 && ui->drop_down.owner == 0;
    }
    /* A finger leaves the pointer where it was lifted, which is no hovering. */
    return ui->last_hovered && (!ui->input.by_finger || (in_menu && qn_ui_last_has_focus(ui)));
}

static void show(qn_ui *ui, const char *text, bool has_markup) {
    /* Once one tooltip has been waited for, its neighbours show at once. */
    if (ui->tip_owner == 0) {
        ui->tip_since = ui->input.seconds;
    }
    ui->tip_owner = ui->last.id;
    ui->tip_anchor = ui->last.rect;
    ui->tip = text[0] != '\0' ? text : NULL;
    ui->tip_has_markup = has_markup;
}

/* A card would cover the next rows of a menu, so a row's help goes on a line at its foot. */
void qn_ui_tooltip(qn_ui *ui, const char *text) {
    ui_layout *layout = &ui->layout;
    const bool is_row =
        layout->style.navigable && layout->last_row != 0 && layout->last_row == ui->last.id;
    layout->has_help |= is_row;
    if (text == NULL) {
        return;
    }
    if (is_row || layout->style.help_line) {
        if (qn_ui_last_has_focus(ui)) {
            snprintf(ui->help, sizeof ui->help, "%s", text);
        }
    } else if (is_asked_about(ui)) {
        show(ui, qn_arena_copy(&ui->scratch, text, strlen(text) + 1), false);
    }
}

void qn_ui_rich_tooltip(qn_ui *ui, const char *format, ...) {
    if (format == NULL || !is_asked_about(ui)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    show(ui, qn_markup_format(&ui->scratch, format, arguments), true);
    va_end(arguments);
}

bool qn_ui_awaits_tooltip(const qn_ui *ui) {
    return ui->tip_owner != 0 && ui->input.seconds - ui->tip_since < TOOLTIP_DELAY_SECONDS;
}

void qn_ui_draw_tooltip(qn_ui *ui) {
    const float widest = 280;
    const qn_vec2 padding = {8, 5};
    if (ui->tip == NULL || ui->input.down || ui->carried.id != 0) {
        ui->tip_owner = 0;
        return;
    }
    if (qn_ui_awaits_tooltip(ui)) {
        return;
    }
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    style.wrap_width = widest;
    style.markup = ui->tip_has_markup;
    qn_vec2 size = qn_v2_add(qn_text_size(ui->canvas, &style, ui->tip), qn_v2_scale(padding, 2));
    qn_rect screen = qn_ui_screen(ui);
    qn_rect anchor = ui->tip_anchor;
    float gap = ui->theme.spacing;
    float below = anchor.y + anchor.h + gap;
    qn_rect card = {qn_clampf(qn_rect_centre(anchor).x - size.x / 2, gap, screen.w - size.x - gap),
                    below + size.y <= screen.h ? below : anchor.y - gap - size.y, size.x, size.y};
    qn_ui_paint_card(ui, card, ui->theme.well);
    qn_draw_string(ui->canvas, qn_v2(card.x + padding.x, card.y + padding.y), &style, ui->tip,
                   strlen(ui->tip));
}
