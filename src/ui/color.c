/* The colour picker. */
#include "ui/ui.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HUE_SECTORS = 6, PART_SHADE = 1, PART_HUE, PART_ALPHA };

static const qn_color white = {255, 255, 255, 255};

static qn_color color_of(qn_vec3 hsv, uint8_t alpha) {
    qn_color color = qn_color_hsv(hsv.x, hsv.y, hsv.z);
    color.a = alpha;
    return color;
}

static bool same_color(qn_color a, qn_color b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* From 0 to 1. `most` is the greatest channel, and `spread` its lead over the least. */
static float hue_of(qn_color color, int32_t most, float spread) {
    float sector = 4 + (float)(color.r - color.g) / spread;
    if (most == color.r) {
        sector = HUE_SECTORS + (float)(color.g - color.b) / spread;
    } else if (most == color.g) {
        sector = 2 + (float)(color.b - color.r) / spread;
    }
    return fmodf(sector, HUE_SECTORS) / HUE_SECTORS;
}

/* What `color` does not settle, such as the hue of a grey, stays as in `before`. */
static qn_vec3 hsv_of(qn_color color, qn_vec3 before) {
    int32_t most = qn_max(color.r, qn_max(color.g, color.b));
    float spread = (float)(most - qn_min(color.r, qn_min(color.g, color.b)));
    qn_vec3 hsv = {before.x, most > 0 ? spread / (float)most : before.y, (float)most / UINT8_MAX};
    if (spread > 0) {
        hsv.x = hue_of(color, most, spread);
    }
    return hsv;
}

static void paint_chequers(qn_ui *ui, qn_rect rect) {
    const float side = 5;
    qn_canvas_push_clip(ui->canvas, rect);
    qn_draw_rect(ui->canvas, rect, qn_rgb(0x9a9a9a));
    for (int32_t row = 0; (float)row * side < rect.h; row++) {
        for (int32_t column = row % 2; (float)column * side < rect.w; column += 2) {
            qn_rect square = {rect.x + (float)column * side, rect.y + (float)row * side, side,
                              side};
            qn_draw_rect(ui->canvas, square, qn_rgb(0x666666));
        }
    }
    qn_canvas_pop_clip(ui->canvas);
}

static void paint_ramp(qn_ui *ui, qn_rect rect, qn_color left, qn_color right, float radius) {
    qn_draw_box(
        ui->canvas, rect,
        &(qn_box_style){
            .color = left, .end_color = right, .gradient = QN_GRADIENT_RIGHT, .radius = radius});
}

static void paint_marker(qn_ui *ui, qn_vec2 at, qn_color color) {
    qn_draw_circle(ui->canvas, at, 8, ui->theme.shadow);
    qn_draw_circle(ui->canvas, at, 7, white);
    qn_draw_circle(ui->canvas, at, 5, color);
}

/* Places a part of the picker, and moves `x` and `y`, each 0 to 1, to where it is dragged. */
static qn_rect drag_part(qn_ui *ui, ui_id id, float height, float *x, float *y) {
    const float natural = 160;
    qn_rect rect = qn_ui_place(ui, natural, height);
    ui_touch touch = qn_ui_touch_part(ui, id, rect);
    if (touch.held) {
        *x = qn_clampf((ui->pointer.x - rect.x) / rect.w, 0, 1);
        *y = qn_clampf(1 - (ui->pointer.y - rect.y) / rect.h, 0, 1);
    }
    qn_ui_report(ui, &touch, touch.held);
    return rect;
}

static void pick_shade_and_hue(qn_ui *ui, ui_id id, qn_vec3 *hsv) {
    const qn_color black = {0, 0, 0, 255};
    float radius = ui->theme.radius;
    qn_rect area =
        drag_part(ui, qn_ui_child_id(id, PART_SHADE), 4 * ui->theme.row_height, &hsv->y, &hsv->z);
    float unused;
    qn_rect bar = drag_part(ui, qn_ui_child_id(id, PART_HUE), 16, &hsv->x, &unused);
    qn_color hue = qn_color_hsv(hsv->x, 1, 1);

    paint_ramp(ui, area, white, hue, radius);
    qn_draw_box(
        ui->canvas, area,
        &(qn_box_style){.end_color = black, .gradient = QN_GRADIENT_DOWN, .radius = radius - 1});
    paint_marker(ui, qn_v2(area.x + area.w * hsv->y, area.y + area.h * (1 - hsv->z)),
                 color_of(*hsv, UINT8_MAX));
    for (int32_t i = 0; i < HUE_SECTORS; i++) {
        float from = (float)i / HUE_SECTORS;
        float to = (float)(i + 1) / HUE_SECTORS;
        float left = roundf(bar.w * from);
        paint_ramp(ui, (qn_rect){bar.x + left, bar.y + 3, roundf(bar.w * to) - left, bar.h - 6},
                   qn_color_hsv(from, 1, 1), qn_color_hsv(to, 1, 1), 0);
    }
    paint_marker(ui, qn_v2(bar.x + bar.w * hsv->x, qn_rect_centre(bar).y), hue);
}

static void pick_alpha(qn_ui *ui, ui_id id, qn_color *color) {
    float opacity = (float)color->a / UINT8_MAX;
    float unused;
    qn_rect bar =
        ui_inset(drag_part(ui, qn_ui_child_id(id, PART_ALPHA), 16, &opacity, &unused), 0, 3);
    color->a = (uint8_t)roundf(opacity * UINT8_MAX);
    qn_color solid = {color->r, color->g, color->b, UINT8_MAX};
    paint_chequers(ui, bar);
    paint_ramp(ui, bar, qn_color_fade(solid, 0), solid, 0);
    paint_marker(ui, qn_v2(bar.x + bar.w * opacity, qn_rect_centre(bar).y), solid);
}

/* Reads RRGGBB or RRGGBBAA, with or without "#". Anything else changes nothing. */
static qn_color parse_hex(const char *text, qn_color color, bool with_alpha) {
    text += text[0] == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != 6 && !(digits == 8 && with_alpha))) {
        return color;
    }
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16);
    qn_color parsed = qn_rgb(digits == 8 ? bits >> 8 : bits);
    parsed.a = digits == 8 ? (uint8_t)bits : color.a;
    return parsed;
}

static void edit_hex(qn_ui *ui, ui_id id, qn_rect rect, qn_color *color, bool with_alpha) {
    char hex[sizeof "#RRGGBBAA"];
    snprintf(hex, sizeof hex, with_alpha ? "#%02X%02X%02X%02X" : "#%02X%02X%02X", color->r,
             color->g, color->b, color->a);
    ui_touch touch = qn_ui_touch(ui, qn_ui_child_id(id, 0), rect);
    qn_ui_point_in_text(ui, &touch);
    if (qn_ui_wants_editing(ui, &touch) || (touch.clicked && ui->editing.id != touch.id)) {
        qn_ui_start_editing(ui, touch.id, hex, sizeof hex);
    }
    const char *typed = hex;
    ui_edit_state state = qn_ui_edit(ui, &touch, &typed);
    if (qn_ui_has_new_text(ui, touch.id, state)) {
        qn_color parsed = parse_hex(typed, *color, with_alpha);
        ui->committed = !same_color(parsed, *color);
        *color = parsed;
    }
    if (state != UI_EDIT_TYPING) {
        qn_ui_paint_field(ui, &touch, hex);
    }
}

bool qn_ui_color(qn_ui *ui, const char *label, qn_color *color, bool with_alpha) {
    const float natural = 140;
    const qn_color before = *color;
    ui_id id = qn_ui_id_of(ui, label);
    qn_rect rect = qn_ui_place_labelled(ui, label, natural);
    ui_touch swatch = qn_ui_touch(ui, id, ui_cut_left(&rect, roundf(1.6F * rect.h)));
    ui_cut_left(&rect, ui->theme.spacing);
    edit_hex(ui, id, rect, color, with_alpha);

    ui_memory *memory = qn_ui_memory(ui, id);
    if (swatch.clicked) {
        memory->open = !memory->open;
    }
    if (memory->open) {
        if (!same_color(color_of(memory->hsv, color->a), *color)) {
            memory->hsv = hsv_of(*color, memory->hsv);
        }
        qn_vec3 hsv = memory->hsv;
        pick_shade_and_hue(ui, id, &memory->hsv);
        if (qn_v3_distance(hsv, memory->hsv) > 0) {
            *color = color_of(memory->hsv, color->a);
        }
        if (with_alpha) {
            pick_alpha(ui, id, color);
        }
    }

    qn_color shown = {color->r, color->g, color->b, with_alpha ? color->a : UINT8_MAX};
    if (shown.a < UINT8_MAX) {
        paint_chequers(ui, ui_inset(swatch.rect, 2, 2));
    }
    qn_ui_paint_box(ui, swatch.rect, shown, qn_color_fade(white, swatch.hovered ? 0.6F : 0.2F));
    qn_ui_paint_focus(ui, &swatch);
    return !same_color(before, *color);
}
