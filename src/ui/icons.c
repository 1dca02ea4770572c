/* Line icons, drawn on a grid of 24 by 24. Each is a list of figures, a letter and its numbers:
 *   L x y x y ...  lines        C x y x y ...  closed lines      F x y x y ...  filled and closed
 *   O x y radius   ring         D x y radius   disc              R x y w h radius  rounded frame
 *   A x y radius from to   arc, clockwise in degrees */
#include <quoin/shapes.h>

#include "ui/tool_widgets.h"
#include <quoin/ui.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { GRID = 24, MOST_POINTS = 16, MOST_NUMBERS = 2 * MOST_POINTS };

static const char *const figures[QN_ICON_COUNT] = {
    [QN_ICON_NONE] = "",
    [QN_ICON_POINTER] = "C 6 3 19 13 13 14 10 20",
    [QN_ICON_HAND] =
        "L 8 14 8 6 L 12 11 12 3 L 16 11 16 5 L 20 8 20 15 18 19 15 21 11 21 8 19 4 13",
    [QN_ICON_BRUSH] = "C 4 20 5 15 16 4 20 8 9 19 L 13 7 17 11",
    [QN_ICON_ERASER] = "C 3 15 14 4 21 11 12 20 8 20 L 8 10 15 17 L 12 20 21 20",
    [QN_ICON_LINE] = "L 5 19 19 5 D 5 19 2 D 19 5 2",
    [QN_ICON_RECTANGLE] = "R 3 5 18 14 2",
    [QN_ICON_FILL] =
        "C 10 5 17 12 10 19 3 12 L 10 5 8 3 F 4 13 16 13 10 19 D 20 19 2 L 20 16 20 18",
    [QN_ICON_PICKER] = "L 13 8 5 16 4 20 8 19 16 11 L 11 6 18 13 F 14 7 18 3 21 6 17 10",
    [QN_ICON_SELECT] = ("L 4 7 4 4 7 4 L 17 4 20 4 20 7 L 20 17 20 20 17 20 L 7 20 4 20 4 17 "
                        "L 11 4 13 4 L 11 20 13 20 L 4 11 4 13 L 20 11 20 13"),
    [QN_ICON_MOVE] = ("L 12 3 12 21 L 3 12 21 12 L 9 6 12 3 15 6 L 9 18 12 21 15 18 "
                      "L 6 9 3 12 6 15 L 18 9 21 12 18 15"),
    [QN_ICON_UNDO] = "L 8 5 4 9 8 13 L 4 9 15 9 A 15 14 5 -90 90 L 15 19 10 19",
    [QN_ICON_REDO] = "L 16 5 20 9 16 13 L 20 9 9 9 A 9 14 5 90 270 L 9 19 14 19",
    [QN_ICON_CUT] = "O 7 18 3 O 17 18 3 L 9 15 17 3 L 15 15 7 3",
    [QN_ICON_COPY] = "R 9 9 12 12 2 L 5 15 3 15 3 3 15 3 15 5",
    [QN_ICON_PASTE] = "L 8 5 5 5 5 21 19 21 19 5 16 5 R 9 3 6 4 1 L 9 12 15 12 L 9 16 13 16",
    [QN_ICON_TRASH] =
        "L 4 7 20 7 L 9 7 9 3 15 3 15 7 L 6 7 7 21 17 21 18 7 L 10 11 10 17 L 14 11 14 17",
    [QN_ICON_FILE] = "C 5 3 14 3 19 8 19 21 5 21 L 13 3 13 9 19 9",
    [QN_ICON_FOLDER] = "C 3 5 9 5 12 8 21 8 21 19 3 19",
    [QN_ICON_SAVE] = "C 4 4 16 4 20 8 20 20 4 20 L 8 4 8 8 14 8 L 8 20 8 13 16 13 16 20",
    [QN_ICON_PLAY] = "F 8 5 19 12 8 19",
    [QN_ICON_PAUSE] = "F 7 5 9 5 9 19 7 19 F 15 5 17 5 17 19 15 19",
    [QN_ICON_STEP] = "F 6 6 14 12 6 18 L 18 6 18 18",
    [QN_ICON_REWIND] = "F 11 7 11 17 4 12 F 20 7 20 17 13 12",
    [QN_ICON_PLUS] = "L 12 5 12 19 L 5 12 19 12",
    [QN_ICON_MINUS] = "L 5 12 19 12",
    [QN_ICON_CLOSE] = "L 6 6 18 18 L 18 6 6 18",
    [QN_ICON_CHECK] = "L 5 13 10 17 19 7",
    [QN_ICON_UP] = "L 7 15 12 10 17 15",
    [QN_ICON_DOWN] = "L 7 10 12 15 17 10",
    [QN_ICON_LEFT] = "L 14 7 9 12 14 17",
    [QN_ICON_RIGHT] = "L 10 7 15 12 10 17",
    [QN_ICON_GRID] = "R 3 3 18 18 2 L 9 3 9 21 L 15 3 15 21 L 3 9 21 9 L 3 15 21 15",
    [QN_ICON_LAYERS] = "C 12 3 21 8 12 13 3 8 L 3 12 12 17 21 12 L 3 16 12 21 21 16",
    [QN_ICON_CUBE] = "C 12 3 20 7 20 17 12 21 4 17 4 7 L 4 7 12 11 20 7 L 12 11 12 21",
    [QN_ICON_EYE] = "A 12 17 11 207 333 A 12 7 11 27 153 D 12 12 3",
    [QN_ICON_LIGHT] = ("O 12 12 4 L 12 2 12 4 L 12 20 12 22 L 2 12 4 12 L 20 12 22 12 "
                       "L 5 5 6 6 L 18 18 19 19 L 19 5 18 6 L 5 19 6 18"),
    [QN_ICON_DICE] = "R 3 3 18 18 4 D 8 8 1 D 12 12 1 D 16 16 1 D 16 8 1 D 8 16 1",
    [QN_ICON_FLAG] = "L 5 21 5 4 19 4 16 9 19 14 5 14",
    [QN_ICON_GHOST] =
        "A 12 10 7 180 360 L 19 10 19 21 15 18 12 21 9 18 5 21 5 10 D 9 11 1 D 15 11 1",
    [QN_ICON_SETTINGS] = "L 3 7 6 7 O 9 7 3 L 12 7 21 7 L 3 17 12 17 O 15 17 3 L 18 17 21 17",
    [QN_ICON_SEARCH] = "O 10 10 6 L 15 15 20 20",
    [QN_ICON_HELP] = "O 12 12 10 A 12 10 3 190 450 L 12 13 12 14 L 12 17 12 17",
    [QN_ICON_WARNING] = "C 12 3 22 20 2 20 L 12 10 12 13 L 12 17 12 17",
};

typedef struct {
    qn_canvas *canvas;
    qn_vec2 corner;
    float unit, stroke;
    qn_color color;
} pen;

static qn_vec2 point_at(const pen *with, const float *numbers) {
    return qn_v2_add(with->corner, qn_v2_scale(qn_v2(numbers[0], numbers[1]), with->unit));
}

static void draw_arc(const pen *with, const float *numbers) {
    qn_vec2 points[MOST_POINTS];
    for (int32_t i = 0; i < MOST_POINTS; i++) {
        float degrees = qn_lerp(numbers[3], numbers[4], (float)i / (MOST_POINTS - 1));
        qn_vec2 spoke = qn_v2_scale(qn_v2_from_angle(qn_radians(degrees)), numbers[2] * with->unit);
        points[i] = qn_v2_add(point_at(with, numbers), spoke);
    }
    qn_draw_polyline(with->canvas, points, MOST_POINTS, false, with->stroke, with->color);
}

static void draw_figure(const pen *with, char kind, const float *numbers, int32_t count) {
    qn_vec2 points[MOST_POINTS];
    for (int32_t i = 0; i < MOST_POINTS; i++) {
        points[i] = point_at(with, numbers + 2 * i);
    }
    float half = with->stroke / 2;
    if (kind == 'O') {
        qn_draw_ring(with->canvas, points[0], numbers[2] * with->unit + half, with->stroke,
                     with->color);
    } else if (kind == 'D') {
        qn_draw_circle(with->canvas, points[0], numbers[2] * with->unit + half / 2, with->color);
    } else if (kind == 'A') {
        draw_arc(with, numbers);
    } else if (kind == 'R') {
        qn_rect frame = {points[0].x - half, points[0].y - half,
                         numbers[2] * with->unit + with->stroke,
                         numbers[3] * with->unit + with->stroke};
        qn_draw_box(with->canvas, frame,
                    &(qn_box_style){.color = with->color,
                                    .radius = numbers[4] * with->unit + half,
                                    .stroke = with->stroke});
    } else {
        if (kind == 'F') {
            qn_draw_polygon(with->canvas, points, count / 2, with->color);
        }
        qn_draw_polyline(with->canvas, points, count / 2, kind != 'L', with->stroke, with->color);
    }
}

void qn_draw_icon(qn_canvas *canvas, qn_ui_icon icon, qn_vec2 centre, float size, qn_color color) {
    const float stroke = 1.8F;
    if ((uint32_t)icon >= QN_ICON_COUNT) {
        return;
    }
    float unit = size / GRID;
    const pen with = {
        canvas, {centre.x - size / 2, centre.y - size / 2}, unit, stroke * unit, color};
    for (const char *at = figures[icon]; *at != '\0';) {
        char kind = *at++;
        float numbers[MOST_NUMBERS] = {0};
        int32_t count = 0;
        /* `at` is on a space, and a number or the next figure's letter follows. */
        while (*at != '\0' && !isupper((unsigned char)at[1]) && count < MOST_NUMBERS) {
            char *end;
            numbers[count++] = (float)strtol(at, &end, 10);
            at = end;
        }
        at += strspn(at, " ");
        draw_figure(&with, kind, numbers, count);
    }
}
