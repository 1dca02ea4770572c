/* quoin/ui.h: immediate-mode widgets, for tools and for games' menus.
 *
 *     qn_ui_begin(ui, canvas, &input);
 *     qn_ui_begin_panel(ui, "Light", &(qn_panel){.anchor = QN_TOP_RIGHT, .title = "Light"});
 *     qn_ui_slider(ui, "Strength", &strength, (qn_ui_range){0, 2});
 *     if (qn_ui_button(ui, "Reset")) { ... }
 *     qn_ui_end_panel(ui);
 *     qn_ui_end(ui);
 *
 * Lengths are in points, which are the input's `scale` output pixels each. A widget is known from
 * frame to frame by its label; what follows "##" in a label is not shown. Widgets that edit a value
 * show their label on the left and the control on the right, or the control alone if none shows.
 * No pointer is kept past the call that was given it, unless that is said. */
#ifndef QUOIN_UI_H
#define QUOIN_UI_H

#include <quoin/file.h>
#include <quoin/sprite.h>
#include <quoin/text.h>

QN_BEGIN_DECLS

typedef struct qn_ui qn_ui;

/* ---- Input ---- */

typedef enum {
    QN_UI_KEY_LEFT, /* The arrows, or a gamepad's directions. */
    QN_UI_KEY_RIGHT,
    QN_UI_KEY_UP,
    QN_UI_KEY_DOWN,
    QN_UI_KEY_HOME,
    QN_UI_KEY_END,
    QN_UI_KEY_BACKSPACE,
    QN_UI_KEY_DELETE,
    QN_UI_KEY_TAB,
    QN_UI_KEY_ACCEPT, /* Enter, or a gamepad's south button. */
    QN_UI_KEY_CANCEL, /* Escape, or a gamepad's east button. */
    QN_UI_KEY_SELECT_ALL,
    QN_UI_KEY_COPY,
    QN_UI_KEY_CUT,
    QN_UI_KEY_PASTE,
    /* The rest are for the program's own commands. In a field, undo first takes back what was
     * typed; otherwise they end the typing, and come in the next frame, once its value is taken. */
    QN_UI_KEY_UNDO,
    QN_UI_KEY_REDO,
    QN_UI_KEY_SAVE,
    QN_UI_KEY_OPEN,
    QN_UI_KEY_SHORTCUT, /* Ctrl with any other letter. */
} qn_ui_key;

typedef struct {
    qn_ui_key key;
    bool shift, control;
} qn_ui_keystroke;

enum { QN_UI_MAX_KEYSTROKES = 16, QN_UI_MAX_TYPED = 128 };

/* What the user did since the last frame. */
typedef struct {
    double seconds; /* On any steady clock: for double clicks, tooltips and the cursor's blink. */
    float scale;    /* Output pixels per point. Default 1. */

    qn_vec2 pointer;        /* In output pixels. */
    bool down;              /* The main button, now. */
    bool pressed, released; /* It went down or up; a quick click does both in one frame. */
    bool shift;             /* Held now. */
    float wheel;            /* Notches away from the user. */

    char typed[QN_UI_MAX_TYPED];                /* UTF-8, terminated. */
    qn_ui_keystroke keys[QN_UI_MAX_KEYSTROKES]; /* In order, repeats included. */
    int32_t key_count;

    /* Either may be NULL. What is read need last only until the next of these calls. */
    const char *(*read_clipboard)(void *context);
    void (*write_clipboard)(void *context, const char *text);
    void *clipboard_context;

    bool by_finger;   /* The pointer is one, so a drag scrolls any panel. */
    bool panning;     /* The middle button is down, or two fingers are. */
    qn_vec2 pan;      /* How far the pointer has moved meanwhile, in output pixels. */
    uint32_t letters; /* For qn_ui_pressed_letter: bit 0 is A. */
    /* For qn_ui_item: the right button went down, or the gamepad's X did. */
    bool right_clicked, other_pressed;
} qn_ui_input;

/* ---- The frame ---- */

typedef struct qn_ui_theme {
    qn_color panel, border, shadow;
    qn_color control, control_hover; /* Buttons. */
    qn_color well;                   /* Behind fields, lists and sliders. */
    qn_color text, text_dim;
    qn_color accent, on_accent, danger;
    qn_typeface face, heading_face;
    qn_font *font; /* If set, used in place of both faces. It must outlive its use. */
    float text_size, row_height, spacing, padding, radius;
    float label_share; /* The part of a widget's width that its label takes. */
} qn_ui_theme;

qn_ui *qn_ui_create(void);
void qn_ui_destroy(qn_ui *ui);
/* The theme, which may be changed at any time. It starts dark. */
qn_ui_theme *qn_ui_theme_of(qn_ui *ui);

/* Starts a frame, and gives the canvas a smooth virtual screen that is measured in points. Ordinary
 * drawing may go between widgets. A NULL `input` is a frame in which nothing happens. */
void qn_ui_begin(qn_ui *ui, qn_canvas *canvas, const qn_ui_input *input);
void qn_ui_end(qn_ui *ui);

/* This frame's input, less the keys, typing and wheel that widgets have used so far. */
const qn_ui_input *qn_ui_input_of(const qn_ui *ui);
/* Whether the key for a letter from 'a' to 'z' was pressed, without Ctrl or Alt and not for a
 * field. On a layout that lacks the letter, such as Russian, it is the key in that place on a US
 * one. */
bool qn_ui_pressed_letter(const qn_ui *ui, char letter);
/* The whole output, in points. */
qn_rect qn_ui_screen(const qn_ui *ui);
/* Whether the pointer is over a panel or is dragging a widget, and whether keys are going to a
 * field, a dialog or an open list, as of the last qn_ui_end. If so the game should ignore them. */
bool qn_ui_has_pointer(const qn_ui *ui);
bool qn_ui_has_keyboard(const qn_ui *ui);
/* Whether the last frame showed a dialog. */
bool qn_ui_has_dialog(const qn_ui *ui);

/* ---- Icons ---- */

typedef enum {
    QN_ICON_NONE,
    QN_ICON_POINTER,
    QN_ICON_HAND,
    QN_ICON_BRUSH,
    QN_ICON_ERASER,
    QN_ICON_LINE,
    QN_ICON_RECTANGLE,
    QN_ICON_FILL,
    QN_ICON_PICKER,
    QN_ICON_SELECT,
    QN_ICON_MOVE,
    QN_ICON_UNDO,
    QN_ICON_REDO,
    QN_ICON_CUT,
    QN_ICON_COPY,
    QN_ICON_PASTE,
    QN_ICON_TRASH,
    QN_ICON_FILE,
    QN_ICON_FOLDER,
    QN_ICON_SAVE,
    QN_ICON_PLAY,
    QN_ICON_PAUSE,
    QN_ICON_STEP,
    QN_ICON_REWIND,
    QN_ICON_PLUS,
    QN_ICON_MINUS,
    QN_ICON_CLOSE,
    QN_ICON_CHECK,
    QN_ICON_UP,
    QN_ICON_DOWN,
    QN_ICON_LEFT,
    QN_ICON_RIGHT,
    QN_ICON_GRID,
    QN_ICON_LAYERS,
    QN_ICON_CUBE,
    QN_ICON_EYE,
    QN_ICON_LIGHT,
    QN_ICON_DICE,
    QN_ICON_FLAG,
    QN_ICON_GHOST,
    QN_ICON_SETTINGS,
    QN_ICON_SEARCH,
    QN_ICON_HELP,
    QN_ICON_WARNING,
    QN_ICON_COUNT
} qn_ui_icon;

/* ---- Panels and layout ---- */

typedef struct {
    const char *title; /* Default none. */
    qn_anchor anchor;  /* On the screen. */
    qn_vec2 margin;    /* From the anchor. With QN_TOP_LEFT this is simply the position. */
    float width;       /* Default 280. */
    float height;      /* Default what the contents need and the screen allows. The rest scrolls. */
    bool docked;       /* Square corners and no shadow, for a panel along an edge. */
    bool bare;         /* No background or padding; the pointer is held by its widgets alone. */
    bool horizontal;   /* One row of widgets at their own widths; width defaults to theirs. */
    bool navigable;    /* The arrows and accept reach its widgets, as in a menu. */
    /* A game menu's look. Buttons, checks, sliders and choices are whole rows, of which one is lit,
     * and a drag scrolls them. In a horizontal panel, buttons are pills. */
    bool menu;
    const char *subtitle; /* In a menu: a small line above the title. */
    bool help_line;       /* In a menu: the tooltip of the row in focus shows at the foot. */
} qn_panel;

/* Widgets go inside a panel, from the top down. Panels do not nest; later ones lie on top. */
void qn_ui_begin_panel(qn_ui *ui, const char *name, const qn_panel *panel);
void qn_ui_end_panel(qn_ui *ui);
/* A navigable panel in the middle, which dims and shuts out all else while it is begun each frame.
 * It goes after the other panels. The end returns true if the user pressed cancel. */
void qn_ui_begin_dialog(qn_ui *ui, const char *title, float width);
bool qn_ui_end_dialog(qn_ui *ui);

/* Puts the following widgets `count` to a line, until the next call or heading; 1 ends that. */
void qn_ui_columns(qn_ui *ui, int32_t count);
/* Puts the next `count` widgets, at most 8, on one line. A width above zero is in points; the
 * others share what is left. */
void qn_ui_row(qn_ui *ui, const float *widths, int32_t count);
/* Sets the next widget's width, in a horizontal panel, and its height. Zero leaves either alone. */
void qn_ui_next_size(qn_ui *ui, float width, float height);
/* Takes a widget's place, for drawing of one's own. */
qn_rect qn_ui_reserve(qn_ui *ui, float height);
/* The same, but it takes the focus, and returns true when pressed as a button does. */
bool qn_ui_target(qn_ui *ui, const char *name, float height);
/* The place of the widget before this call, and whether it has the focus. */
qn_rect qn_ui_last_rect(const qn_ui *ui);
bool qn_ui_last_has_focus(const qn_ui *ui);
void qn_ui_separator(qn_ui *ui);

/* Tells apart widgets with the same label, as in a loop, until the matching pop. */
void qn_ui_push_id(qn_ui *ui, int32_t id);
void qn_ui_pop_id(qn_ui *ui);
/* The widgets that follow in this panel are greyed out and deaf while this is false. */
void qn_ui_enable(qn_ui *ui, bool enabled);

/* ---- Text ---- */

void qn_ui_heading(qn_ui *ui, const char *text);
/* Wraps to the width. A note is smaller and dimmer. */
void qn_ui_label(qn_ui *ui, const char *format, ...) QN_PRINTF(2, 3);
void qn_ui_note(qn_ui *ui, const char *format, ...) QN_PRINTF(2, 3);
/* With a size, colour and alignment; what `style` leaves at zero comes from the theme. */
void qn_ui_text(qn_ui *ui, const qn_text_style *style, const char *format, ...) QN_PRINTF(3, 4);
/* A label with a value that cannot be edited. */
void qn_ui_value(qn_ui *ui, const char *label, const char *format, ...) QN_PRINTF(3, 4);
/* A coloured pill. Returns true when clicked. */
bool qn_ui_badge(qn_ui *ui, const char *text, qn_color color);
/* A line of a help sheet: what a key does, and the key on a cap. */
void qn_ui_shortcut(qn_ui *ui, const char *action, const char *keys);
void qn_ui_progress(qn_ui *ui, const char *label, float fraction);
/* Shows `text` when the pointer rests on the widget before this call. In a menu it also shows when
 * the keys, a gamepad or a tap have given that widget the focus. */
void qn_ui_tooltip(qn_ui *ui, const char *text);
/* The same, formatted, and with the tags of quoin/text.h's `markup`. */
void qn_ui_rich_tooltip(qn_ui *ui, const char *format, ...) QN_PRINTF(2, 3);

/* ---- Buttons. Each returns true when it is pressed. ---- */

typedef enum {
    QN_BUTTON_PLAIN,
    QN_BUTTON_PRIMARY,
    QN_BUTTON_DANGER,
    QN_BUTTON_QUIET
} qn_button_look;

typedef struct {
    qn_button_look look;
    qn_ui_icon icon;   /* Before the label. */
    qn_sprite picture; /* Above the label, as large as fits. The button defaults to square. */
    qn_color swatch;   /* A colour in place of a picture: a patch of it, or `icon` in it. */
    bool selected;     /* Shown as switched on. */
} qn_button_style;

bool qn_ui_button(qn_ui *ui, const char *label);
bool qn_ui_styled_button(qn_ui *ui, const char *label, const qn_button_style *style);
/* A toolbar's button: an icon, with `tip` as its tooltip. */
bool qn_ui_tool(qn_ui *ui, qn_ui_icon icon, const char *tip, bool selected);

/* Outside any panel: a label or a button at an anchor of the screen. A label's lines align with
 * its anchor. */
void qn_ui_label_at(qn_ui *ui, qn_anchor anchor, qn_vec2 margin, const qn_text_style *style,
                    const char *format, ...) QN_PRINTF(5, 6);
bool qn_ui_button_at(qn_ui *ui, qn_anchor anchor, qn_vec2 margin, const char *label);

/* ---- Inventories ---- */

typedef struct {
    qn_sprite picture; /* With none, the place is empty. */
    int32_t count;     /* Shown in the corner, unless zero. */
    bool selected;
    /* It can be dragged to another movable place, or picked up by one press and put down by the
     * next, which is how keys and a gamepad move it. */
    bool movable;
} qn_item;

typedef struct {
    bool pressed; /* As a button is, unless that picked an item up or put one down. */
    bool other;   /* By the right button, or the gamepad's X. */
    bool dropped; /* The item of the place `from` was put here. */
    int32_t from;
} qn_item_use;

/* A square place for an item, in an inventory, a hotbar or a shop. It is known by `place`: number
 * those of a bag and a chest apart, and items can be moved between their panels. */
qn_item_use qn_ui_item(qn_ui *ui, int32_t place, const qn_item *item);

/* ---- Values. Each returns true in a frame in which it changed the value. ---- */

typedef struct {
    double low, high; /* Equal means no limit, which a slider cannot have. */
    double step;      /* Values are multiples of it from `low`. Default about 1/200 of the range. */
    const char *suffix; /* Such as "%". */
    bool no_readout;    /* A slider leaves out its value, as when a number field is beside it. */
} qn_ui_range;

bool qn_ui_check(qn_ui *ui, const char *label, bool *value);
bool qn_ui_slider(qn_ui *ui, const char *label, float *value, qn_ui_range range);
/* A number that is typed after a click, or changed by dragging sideways. */
bool qn_ui_number(qn_ui *ui, const char *label, double *value, qn_ui_range range);
bool qn_ui_number_float(qn_ui *ui, const char *label, float *value, qn_ui_range range);
bool qn_ui_number_int(qn_ui *ui, const char *label, int32_t *value, qn_ui_range range);
/* One line of UTF-8 in `capacity` bytes, of which QN_MAX_PATH at most are used. `text` follows the
 * typing; cancel puts it back. */
bool qn_ui_field(qn_ui *ui, const char *label, char *text, size_t capacity);
/* One of `count` options: as a list that drops down, as tabs, or as a list `rows` lines tall. */
bool qn_ui_choice(qn_ui *ui, const char *label, int32_t *index, const char *const *options,
                  int32_t count);
bool qn_ui_tabs(qn_ui *ui, const char *name, int32_t *index, const char *const *options,
                int32_t count);
bool qn_ui_list(qn_ui *ui, const char *name, int32_t *index, const char *const *options,
                int32_t count, int32_t rows);
/* A swatch that opens into a colour picker. */
bool qn_ui_color(qn_ui *ui, const char *label, qn_color *color, bool with_alpha);

/* Whether the widget before this call has just finished a change: a drag was let go, typing ended,
 * or a click did it all at once. That is the moment to record one step of undo. */
bool qn_ui_committed(const qn_ui *ui);
/* Gives the focus to the next widget. A field starts editing, and ignores this frame's keys. */
void qn_ui_focus_next(qn_ui *ui);

/* ---- Choosing a file ---- */

typedef struct {
    const char *title;
    const char *start;     /* A folder, or a file to suggest. Default the working folder. */
    const char *extension; /* Such as ".json .tmx": only these show, and saving adds the first. */
    bool saving;           /* A new name may be typed; replacing a file is asked about. */
} qn_file_request;

typedef enum { QN_FILE_CLOSED, QN_FILE_CHOOSING, QN_FILE_CHOSEN, QN_FILE_CANCELLED } qn_file_answer;

/* Opens the file chooser. */
void qn_ui_ask_for_file(qn_ui *ui, const qn_file_request *request);
/* Call each frame after the panels: shows the chooser while it is open, and sets `path` in the one
 * frame that returns QN_FILE_CHOSEN. */
qn_file_answer qn_ui_file_chooser(qn_ui *ui, qn_path *path);

QN_END_DECLS
#endif
