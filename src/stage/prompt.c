#include <quoin/prompt.h>

#include "core/language/formats.h"
#include "core/misuse.h"
#include "render/canvas/canvas.h"
#include "render/glyphs/typeset.h"
#include "stage/bindings.h"
#include "stage/caps.h"
#include "stage/touch_layout.h"

#include <quoin/icons.h>
#include <quoin/language.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* In dots (stage/caps.h). */
enum { PLATE_SIDE = 7, PLATE_TOP = 3, PLATE_RADIUS = 4, LINE_GAP = 3, CAP_MARGIN = 1 };

static const qn_color DEFAULT_PLATE = {0x0b, 0x0e, 0x17, 0xdc};
static const qn_prompt_style PLAIN_STYLE;

qn_shot qn_shot_for(const qn_shot *shot, int32_t player) {
    qn_shot own = *shot;
    if (QN_EXPECT_INDEX("player", player, QN_MAX_PLAYERS)) {
        own.player = player;
        own.bindings = &shot->all_bindings[player];
    }
    return own;
}

bool qn_shot_uses_pad(const qn_shot *shot) {
    return shot->bindings->show_pad;
}

const char *qn_shot_key_name(const qn_shot *shot, int32_t action) {
    if (action != QN_ACTION_CONFIRM &&
        !QN_EXPECT_INDEX("action", action, shot->bindings->game->action_count)) {
        return "";
    }
    return qn_control_label(qn_bindings_shown(shot->bindings, action));
}

/* A button's label, or an arrow for the stick. False if no on-screen control does the action. */
static bool find_touch_cap(const qn_touch_layout *layout, int32_t action, qn_cap *cap) {
    static const qn_control ARROWS[QN_WAY_COUNT] = {QN_CONTROL_LEFT, QN_CONTROL_RIGHT,
                                                    QN_CONTROL_UP, QN_CONTROL_DOWN};
    const qn_touch_control *button = qn_touch_layout_find(layout, action);
    if (button || action == QN_ACTION_CONFIRM) {
        *cap = qn_cap_saying(button ? qn_touch_label_of(layout, button).text : qn_tr("Tap"));
        return true;
    }
    for (qn_way way = 0; way < QN_WAY_COUNT && action < QN_MAX_ACTIONS; way++) {
        if (layout->covered[way] & QN_BIT(action)) {
            *cap = qn_cap_of(ARROWS[way]);
            return true;
        }
    }
    return false;
}

static qn_cap cap_named(const qn_bindings *bindings, const char *name) {
    for (int32_t i = 0; i < QN_BOUND_ACTIONS; i++) {
        const qn_action *action = qn_bindings_action(bindings, i);
        if (action && strcmp(action->name, name) == 0) {
            qn_cap cap;
            if (bindings->touch && find_touch_cap(bindings->touch, i, &cap)) {
                return cap;
            }
            const qn_control control = qn_bindings_shown(bindings, i);
            return control != QN_CONTROL_NONE ? qn_cap_of(control) : qn_cap_saying(qn_tr("No key"));
        }
    }
    if (strcmp(name, "menu") == 0) {
        return qn_cap_of(bindings->show_pad ? QN_CONTROL_PAD_START : QN_CONTROL_ESCAPE);
    }
    const qn_control control = qn_control_named(name);
    return control != QN_CONTROL_NONE ? qn_cap_of(control) : qn_cap_saying(name);
}

/* Some plain words, or one cap. */
typedef struct {
    const char *words; /* NULL for a cap. */
    size_t length;
    qn_cap cap;
    float width;
    const char *next;
} piece;

static bool ends_line(const char *at) {
    return *at == '\0' || *at == '\n';
}

static piece take_piece(const qn_shot *shot, const qn_text_style *style, const char *at) {
    const size_t braced = strcspn(at, "}\n");
    if (at[0] == '{' && at[1] != '{' && at[braced] == '}') {
        char name[sizeof(qn_cap){0}.label];
        snprintf(name, sizeof name, "%.*s", (int)braced - 1, at + 1);
        piece taken = {.cap = cap_named(shot->bindings, name), .next = at + braced + 1};
        taken.width =
            qn_cap_width(shot->canvas, &taken.cap, style) + 2 * CAP_MARGIN * qn_cap_dot(style);
        return taken;
    }
    if (at[0] == '{' && at[1] == '{') {
        at++;
    }
    const size_t length = 1 + strcspn(at + 1, "{\n");
    return (piece){.words = at,
                   .length = length,
                   .width = qn_string_size(shot->canvas, style, at, length).x,
                   .next = at + length};
}

static float line_width(const qn_shot *shot, const qn_text_style *style, const char *line) {
    float width = 0;
    while (!ends_line(line)) {
        const piece taken = take_piece(shot, style, line);
        width += taken.width;
        line = taken.next;
    }
    return width;
}

/* As its first words do. */
static bool runs_right_to_left(const qn_shot *shot, const qn_text_style *style, const char *line) {
    while (!ends_line(line)) {
        const piece taken = take_piece(shot, style, line);
        if (taken.words && qn_starts_right_to_left(taken.words, taken.next)) {
            return true;
        }
        if (taken.words && strspn(taken.words, " /:,+-") < taken.length) {
            break;
        }
        line = taken.next;
    }
    return false;
}

/* `pen` is the middle of the line's left end. */
static void draw_line(const qn_shot *shot, const qn_text_style *style, const char *line,
                      qn_vec2 pen) {
    const bool leftward = runs_right_to_left(shot, style, line);
    pen.x += leftward ? line_width(shot, style, line) : 0;
    while (!ends_line(line)) {
        const piece taken = take_piece(shot, style, line);
        pen.x -= leftward ? taken.width : 0;
        if (taken.words) {
            qn_draw_string(shot->canvas, pen, style, taken.words, taken.length);
        } else {
            qn_draw_cap(shot->canvas, &taken.cap, style,
                        qn_v2(pen.x + CAP_MARGIN * qn_cap_dot(style), pen.y));
        }
        pen.x += leftward ? 0 : taken.width;
        line = taken.next;
    }
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

static qn_text_style style_of_pieces(const qn_prompt_style *style) {
    qn_text_style text = style->text;
    text.anchor = QN_LEFT;
    text.wrap_width = 0;
    return text;
}

static qn_vec2 plate_margin(const qn_prompt_style *style) {
    return qn_v2_scale(qn_v2(PLATE_SIDE, PLATE_TOP), style->bare ? 0 : qn_cap_dot(&style->text));
}

qn_vec2 qn_prompt_size(const qn_shot *shot, const qn_prompt_style *style, const char *text) {
    style = style ? style : &PLAIN_STYLE;
    const qn_text_style pieces = style_of_pieces(style);
    const float dot = qn_cap_dot(&pieces);
    qn_vec2 size = {0, -LINE_GAP * dot};
    for (const char *line = text; line; line = next_line(line)) {
        size.x = qn_maxf(size.x, line_width(shot, &pieces, line));
        size.y += (QN_CAP_DOTS + LINE_GAP) * dot;
    }
    return qn_v2_add(size, qn_v2_scale(plate_margin(style), 2));
}

void qn_draw_prompt(const qn_shot *shot, qn_vec2 position, const qn_prompt_style *style,
                    const char *text) {
    style = style ? style : &PLAIN_STYLE;
    if (text[0] == '\0' || style->text.fade >= 1) {
        return;
    }
    const qn_text_style pieces = style_of_pieces(style);
    const float dot = qn_cap_dot(&pieces);
    const qn_vec2 size = qn_prompt_size(shot, style, text);
    const qn_vec2 anchor = qn_anchor_fraction(style->text.anchor);
    const qn_vec2 margin = plate_margin(style);
    const qn_rect plate = {floorf(position.x - size.x * anchor.x),
                           floorf(position.y - size.y * anchor.y), size.x, size.y};
    if (!style->bare) {
        qn_draw_slab(shot->canvas, plate, PLATE_RADIUS,
                     style->plate.a > 0 ? style->plate : DEFAULT_PLATE, &pieces);
    }
    float middle = plate.y + margin.y + QN_CAP_DOTS * dot / 2;
    for (const char *line = text; line; line = next_line(line)) {
        const float slack = size.x - 2 * margin.x - line_width(shot, &pieces, line);
        draw_line(shot, &pieces, line,
                  qn_v2(plate.x + margin.x + roundf(slack * anchor.x), middle));
        middle += (QN_CAP_DOTS + LINE_GAP) * dot;
    }
}

void qn_draw_label(const qn_shot *shot, qn_anchor anchor, const char *format, ...) {
    enum { LABEL_BYTES = 512, LABEL_MARGIN = 4 };
    char text[LABEL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    qn_format(text, sizeof text, format, arguments);
    va_end(arguments);
    const qn_prompt_style style = {
        .text = {QN_FACE_PIXEL, .anchor = anchor, .outline = qn_rgb(0x1a1626)}, .bare = true};
    const qn_vec2 at = qn_canvas_anchor(shot->canvas, anchor, qn_v2(LABEL_MARGIN, LABEL_MARGIN));
    qn_draw_prompt(shot, at, &style, text);
}
