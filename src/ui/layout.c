/* Where widgets go inside a panel. */
#include "ui/menu.h"

#include "core/misuse.h"
#include "ui/tool_widgets.h"

static void end_line(qn_ui *ui) {
    ui_layout *layout = &ui->layout;
    if (layout->column == 0 || layout->style.horizontal) {
        return;
    }
    layout->cursor = qn_v2(0, layout->cursor.y + layout->line_height + ui->theme.spacing);
    layout->line_height = 0;
    layout->column = 0;
    if (!layout->columns_repeat) {
        layout->columns = 0;
    }
}

void qn_ui_columns(qn_ui *ui, int32_t count) {
    ui_layout *layout = &ui->layout;
    end_line(ui);
    layout->columns = qn_max(count, 1);
    layout->columns_repeat = true;
    layout->widths[0] =
        (layout->inner.w + ui->theme.spacing) / (float)layout->columns - ui->theme.spacing;
}

void qn_ui_row(qn_ui *ui, const float *widths, int32_t count) {
    ui_layout *layout = &ui->layout;
    end_line(ui);
    if (count > UI_MAX_COLUMNS) {
        qn_misuse(__func__, "%d columns are past the limit of %d", count, UI_MAX_COLUMNS);
    }
    layout->columns = qn_clamp(count, 0, UI_MAX_COLUMNS);
    layout->columns_repeat = false;
    float left = layout->inner.w + ui->theme.spacing;
    float sharers = 0;
    for (int32_t i = 0; i < layout->columns; i++) {
        left -= qn_maxf(widths[i], 0) + ui->theme.spacing;
        sharers += widths[i] > 0 ? 0 : 1;
    }
    for (int32_t i = 0; i < layout->columns; i++) {
        layout->widths[i] = widths[i] > 0 ? widths[i] : qn_maxf(left, 0) / sharers;
    }
}

void qn_ui_next_size(qn_ui *ui, float width, float height) {
    ui->layout.next_size = qn_v2(width, height);
}

float qn_ui_next_width(const qn_ui *ui, float natural) {
    const ui_layout *layout = &ui->layout;
    if (layout->style.horizontal) {
        return layout->next_size.x > 0 ? layout->next_size.x : ceilf(natural);
    }
    if (layout->columns == 0) {
        return layout->inner.w;
    }
    return layout->widths[layout->columns_repeat ? 0 : layout->column];
}

qn_rect qn_ui_place(qn_ui *ui, float natural, float height) {
    ui_layout *layout = &ui->layout;
    if (layout->id == 0) {
        qn_misuse("a widget", "it is outside every panel: call qn_ui_begin_panel first");
    }
    qn_vec2 size = {qn_ui_next_width(ui, natural),
                    layout->next_size.y > 0 ? layout->next_size.y : height};
    qn_rect rect = {layout->inner.x + layout->cursor.x, layout->inner.y + layout->cursor.y, size.x,
                    size.y};
    if (layout->style.horizontal && layout->style.height > 0) {
        rect.y = layout->rect.y + (layout->rect.h + layout->header - size.y) / 2;
    }
    layout->next_size = qn_v2(0, 0);
    layout->extent.x = qn_maxf(layout->extent.x, layout->cursor.x + size.x);
    layout->extent.y = qn_maxf(layout->extent.y, layout->cursor.y + size.y);
    layout->cursor.x += size.x + ui->theme.spacing;
    layout->line_height = qn_maxf(layout->line_height, size.y);
    if (++layout->column >= layout->columns) {
        end_line(ui);
    }
    /* What is only drawn can have a tooltip too. */
    ui->last = (ui_spot){layout->id, layout->id, rect};
    ui->last_hovered = ui->active == 0 && qn_ui_points_at(ui, rect);
    return rect;
}

qn_rect qn_ui_place_labelled(qn_ui *ui, const char *label, float natural) {
    ui_text text = qn_ui_shown(label);
    float gap = ui->theme.spacing;
    float label_width = text.length > 0 ? ceilf(qn_ui_text_width(ui, text)) + gap : 0;
    bool alone = !ui->layout.style.horizontal && ui->layout.columns <= 1;
    qn_rect rect = qn_ui_place(ui, label_width + natural, ui->theme.row_height);
    if (qn_ui_in_rows(ui) && alone) {
        rect = ui_inset(rect, qn_ui_menu_inset(ui), 0);
    }
    if (text.length > 0) {
        float share = roundf(rect.w * ui->theme.label_share);
        qn_rect area = ui_cut_left(&rect, alone ? share : qn_minf(label_width, rect.w * 2 / 3));
        area.w -= gap;
        qn_ui_paint_text(ui, area, text, QN_LEFT, ui->theme.text_dim);
    }
    return rect;
}

qn_rect qn_ui_reserve(qn_ui *ui, float height) {
    return qn_ui_place(ui, height, height);
}

void qn_ui_space(qn_ui *ui, float length) {
    qn_ui_place(ui, length, ui->layout.style.horizontal ? 0 : length);
}

void qn_ui_separator(qn_ui *ui) {
    const float thickness = 5;
    bool upright = ui->layout.style.horizontal;
    qn_ui_columns(ui, 1);
    qn_rect rect = qn_ui_place(ui, thickness, upright ? ui->theme.row_height : thickness);
    qn_draw_rect(ui->canvas, upright ? ui_inset(rect, 2, 4) : ui_inset(rect, 0, 2),
                 ui->theme.border);
}
