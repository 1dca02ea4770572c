/* The tooltip of the widget under the pointer. It is drawn last, over everything. */
#include "ui/ui.h"

#include <stdio.h>

static const double TOOLTIP_DELAY_SECONDS = 0.45;

void qn_ui_tooltip(qn_ui *ui, const char *text) {
    if (ui->layout.style.help_line && text != NULL && qn_ui_last_has_focus(ui)) {
        snprintf(ui->help, sizeof ui->help, "%s", text);
    }
    /* A finger leaves the pointer where it was lifted, which is no hovering. */
    if (!ui->last_hovered || ui->input.by_finger || text == NULL || ui->layout.style.help_line) {
        return;
    }
    /* Once one tooltip has been waited for, its neighbours show at once. */
    if (ui->tip_owner == 0) {
        ui->tip_since = ui->input.seconds;
    }
    ui->tip_owner = ui->last.id;
    ui->tip_anchor = ui->last.rect;
    snprintf(ui->tip, sizeof ui->tip, "%s", text);
}

bool qn_ui_awaits_tooltip(const qn_ui *ui) {
    return ui->tip_owner != 0 && ui->input.seconds - ui->tip_since < TOOLTIP_DELAY_SECONDS;
}

void qn_ui_draw_tooltip(qn_ui *ui) {
    const float widest = 280;
    const qn_vec2 padding = {8, 5};
    if (ui->tip[0] == '\0' || ui->input.down) {
        ui->tip_owner = 0;
        return;
    }
    if (qn_ui_awaits_tooltip(ui)) {
        return;
    }
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    style.wrap_width = widest;
    qn_vec2 size = qn_v2_add(qn_text_size(ui->canvas, &style, ui->tip), qn_v2_scale(padding, 2));
    qn_rect screen = qn_ui_screen(ui);
    qn_rect anchor = ui->tip_anchor;
    float gap = ui->theme.spacing;
    float below = anchor.y + anchor.h + gap;
    qn_rect card = {qn_clampf(qn_rect_centre(anchor).x - size.x / 2, gap, screen.w - size.x - gap),
                    below + size.y <= screen.h ? below : anchor.y - gap - size.y, size.x, size.y};
    qn_ui_paint_card(ui, card, ui->theme.well);
    qn_draw_text(ui->canvas, qn_v2(card.x + padding.x, card.y + padding.y), &style, "%s", ui->tip);
}
