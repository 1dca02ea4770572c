/* Panels and dialogs. A panel's contents are drawn where its last size puts
 * them; once its real size is known they are moved and given a background, so that even its first
 * frame is right. */
#include "ui/menu.h"

#include "core/misuse.h"
#include "render/canvas/rearrange.h"

static const float DEFAULT_WIDTH = 280;

static float padding_of(const qn_ui *ui, const qn_panel *style) {
    if (style->bare) {
        return 0;
    }
    return style->horizontal ? ui->theme.spacing : ui->theme.padding;
}

static float on_pixel(const qn_ui *ui, float length) {
    float scale = qn_canvas_scale(ui->canvas);
    return roundf(length * scale) / scale;
}

/* The largest that a panel may be. */
static qn_vec2 room_for(const qn_ui *ui, const qn_panel *style) {
    qn_rect screen = qn_ui_screen(ui);
    float spare = style->docked || style->bare ? 0 : ui->theme.padding;
    float margins = qn_anchor_fraction(style->anchor).y == 0.5F
                        ? 2 * (fabsf(style->margin.y) + spare)
                        : style->margin.y + spare;
    float width = style->horizontal ? screen.w : DEFAULT_WIDTH;
    return qn_v2(qn_minf(style->width > 0 ? style->width : width, screen.w),
                 style->height > 0 ? style->height : qn_maxf(screen.h - margins, 0));
}

static qn_rect place_panel(const qn_ui *ui, const qn_panel *style, qn_vec2 size) {
    qn_rect rect = qn_rect_anchor(qn_ui_screen(ui), style->anchor, size, style->margin);
    return (qn_rect){on_pixel(ui, rect.x), on_pixel(ui, rect.y), size.x, size.y};
}

/* A menu's heading and help line bring their own space. */
static float top_padding(const qn_ui *ui) {
    const qn_panel *style = &ui->layout.style;
    return style->menu && style->title != NULL ? 0 : padding_of(ui, style);
}

static float foot_padding(const qn_ui *ui) {
    return qn_ui_menu_footer_height(ui) > 0 ? 0 : padding_of(ui, &ui->layout.style);
}

/* Returns its height. */
static float draw_title(qn_ui *ui, const char *title) {
    const ui_layout *layout = &ui->layout;
    qn_rect bar = layout->rect;
    bar.h = ui->theme.row_height + ui->theme.padding;
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    style.face = ui->theme.heading_face;
    style.size += 1;
    style.anchor = QN_LEFT;
    qn_ui_paint_styled(ui, ui_inset(bar, ui->theme.padding, 0), qn_ui_whole(title), style);
    qn_draw_rect(ui->canvas, (qn_rect){bar.x, bar.y + bar.h - 1, bar.w, 1}, ui->theme.border);
    return bar.h;
}

void qn_ui_begin_panel(qn_ui *ui, const char *name, const qn_panel *panel) {
    if (!QN_EXPECT(ui->layout.id == 0, "the panel before it lacks its qn_ui_end_panel")) {
        qn_ui_end_panel(ui);
    }
    ui_layout *layout = &ui->layout;
    *layout = (ui_layout){.style = panel != NULL ? *panel : (qn_panel){0}, .enabled = true};
    const qn_panel *style = &layout->style;
    layout->id = qn_ui_id_of(ui, name);
    layout->id_depth = ui->id_depth;
    const ui_memory *memory = qn_ui_memory(ui, layout->id);
    qn_vec2 room = room_for(ui, style);
    qn_vec2 size = room;
    if (memory->size.x > 0) {
        size.x = style->horizontal && style->width <= 0 ? memory->size.x : room.x;
        size.y = style->height > 0 ? room.y : qn_minf(memory->size.y, room.y);
    }
    qn_rect rect = place_panel(ui, style, size);
    if (memory->size.x == 0) {
        rect.x = qn_maxf(rect.x, 0); /* What is drawn off the screen would be lost. */
    }
    float padding = padding_of(ui, style);
    layout->rect = rect;
    layout->place = qn_canvas_keep_place(ui->canvas);
    layout->header = style->title == NULL ? 0
                     : style->menu        ? qn_ui_menu_heading(ui)
                                          : draw_title(ui, style->title);
    layout->inner = (qn_rect){
        rect.x + padding, rect.y + layout->header + top_padding(ui) - on_pixel(ui, memory->scroll),
        rect.w - 2 * padding, 0};
    if (style->navigable) {
        ui->next_menu = layout->id;
    }
    if (style->menu) {
        qn_ui_menu_enter(ui);
    }
    qn_rect screen = qn_ui_screen(ui);
    float top = style->bare && layout->header == 0 ? 0 : rect.y + layout->header;
    float footer = qn_ui_menu_footer_height(ui);
    float foot = footer > 0 ? rect.y + rect.h - footer : screen.h;
    qn_canvas_push_clip(ui->canvas, (qn_rect){0, top, screen.w, foot - top});
}

static void draw_background(qn_ui *ui, qn_rect rect) {
    if (ui->layout.style.docked) {
        qn_draw_rect(ui->canvas, ui_inset(rect, -1, -1), ui->theme.border);
        qn_draw_rect(ui->canvas, rect, ui->theme.panel);
    } else {
        qn_ui_paint_card(ui, rect, ui->theme.panel);
    }
}

void qn_ui_end_panel(qn_ui *ui) {
    if (!QN_EXPECT(ui->layout.id != 0, "no panel has been begun")) {
        return;
    }
    if (ui->id_depth > ui->layout.id_depth) {
        qn_misuse("qn_ui_push_id", "the panel ended without qn_ui_pop_id");
    }
    const float ring_room = 4; /* For focus rings and shadows at the edge of a bare panel. */
    ui_layout *layout = &ui->layout;
    const qn_panel *style = &layout->style;
    float padding = padding_of(ui, style);
    float content = layout->extent.y + top_padding(ui) + foot_padding(ui);
    float footer = qn_ui_menu_footer_height(ui);
    qn_vec2 size = room_for(ui, style);
    if (style->horizontal && style->width <= 0) {
        size.x = qn_minf(size.x, layout->extent.x + 2 * padding);
    }
    if (style->height <= 0) {
        size.y = qn_minf(size.y, layout->header + content + footer);
    }
    qn_rect rect = place_panel(ui, style, size);

    qn_canvas_pop_clip(ui->canvas);
    qn_vec2 shift = {rect.x - layout->rect.x, rect.y - layout->rect.y};
    float overhang = style->bare ? -ring_room : 0;
    qn_canvas_move_since(ui->canvas, layout->place, shift, ui_inset(rect, overhang, overhang));
    if (!style->bare) {
        draw_background(ui, rect);
        qn_canvas_fill_place(ui->canvas, layout->place);
        ui->any_hovered |= qn_rect_contains(rect, ui->pointer);
    }
    layout->enabled = true;
    if (style->menu) {
        qn_ui_menu_leave(ui, rect);
    }
    qn_rect view = {rect.x, rect.y + layout->header, rect.w, rect.h - layout->header - footer};
    qn_ui_scroll(ui, layout->id, view, style->horizontal ? 0 : content);
    qn_ui_memory(ui, layout->id)->size = size;
    *QN_PUSH(ui->panels) = (ui_spot){layout->id, layout->id, rect};
    *layout = (ui_layout){.enabled = true};
    ui->id_depth = 0;
}

void qn_ui_begin_dialog(qn_ui *ui, const char *title, float width) {
    const float default_dialog_width = 380;
    qn_canvas_clear(ui->canvas, ui->theme.shadow);
    qn_ui_begin_panel(ui, title != NULL ? title : "dialog",
                      &(qn_panel){.title = title,
                                  .anchor = QN_CENTRE,
                                  .width = width > 0 ? width : default_dialog_width,
                                  .navigable = true});
    ui->next_dialog = ui->layout.id;
}

bool qn_ui_end_dialog(qn_ui *ui) {
    bool hears = ui->dialog == ui->layout.id && ui->drop_down.owner == 0;
    qn_ui_end_panel(ui);
    return hears && qn_ui_take_key(ui, QN_UI_KEY_CANCEL);
}

void qn_ui_reveal(qn_ui *ui, qn_rect rect) {
    const ui_layout *layout = &ui->layout;
    float foot = layout->rect.y + layout->rect.h - foot_padding(ui) - qn_ui_menu_footer_height(ui);
    float above = layout->rect.y + layout->header + top_padding(ui) - rect.y;
    float below = rect.y + rect.h - foot;
    qn_ui_memory(ui, layout->id)->scroll += above > 0 ? -above : qn_maxf(below, 0);
}
