/* The widgets' shared state, and what they are all built from. Lengths are in points. */
#ifndef QUOIN_UI_UI_H
#define QUOIN_UI_UI_H

#include "core/arena.h"
#include "ui/frames.h"
#include "ui/line_edit.h"

#include <quoin/shapes.h>
#include <quoin/ui.h>

/* A hash of a widget's label and its panel. Zero is no widget. */
typedef uint64_t ui_id;

enum { UI_MAX_COLUMNS = 8, UI_MAX_ID_DEPTH = 8, UI_MAX_HELP = 256, UI_KEY_QUEUE = 64 };

/* What is kept about a widget from frame to frame. */
typedef struct {
    ui_id id;
    float scroll;
    qn_vec2 size;        /* Of a panel. */
    int32_t shown_index; /* The choice that a list last scrolled to. */
    bool open;
    qn_vec3 hsv;   /* Of a colour picker: grey has no hue of its own. */
    ui_id focus;   /* Of a menu, when it last showed. */
    bool has_help; /* A row of that menu then had a tooltip. */
    float scroll_at_press;
} ui_memory;

typedef struct {
    ui_id id;
    ui_id panel;
    qn_rect rect;
} ui_spot;

typedef QN_ARRAY(ui_spot) ui_spots;

/* The panel being filled. */
typedef struct {
    ui_id id;
    qn_panel style;
    qn_rect rect;  /* As far as it is known: from the last frame's size. */
    qn_rect inner; /* Where widgets go. Its top has scrolled. */
    float header;  /* The title's height. */
    int32_t place; /* For the background, in the canvas's order. */
    bool enabled;
    ui_id last_row;          /* Of a menu. */
    bool has_help, had_help; /* A row has a tooltip: in this frame so far, and in the last. */

    qn_vec2 cursor, extent; /* From the corner of `inner`. */
    float line_height;
    float widths[UI_MAX_COLUMNS];
    int32_t id_depth; /* As the panel began. */
    int32_t columns, column;
    bool columns_repeat;
    qn_vec2 next_size;
} ui_layout;

/* The list that has dropped from a choice. It is drawn last, over everything. */
typedef struct {
    ui_id owner;
    bool seen; /* Its owner has been drawn in this frame. */
    qn_rect anchor;
    const char **options;
    int32_t count, current, highlighted;
    ui_id chosen_for; /* Whose answer `highlighted` is. */
} ui_drop_down;

typedef struct {
    ui_id id;
    bool seen;
    bool typed_in;   /* The line has been changed. */
    bool holds_back; /* The value is taken only when the typing ends, as a number's is. */
    qn_rect rect;
    float scroll;
    double changed_at;
    qn_line_edit line;
    char original[UI_MAX_EDITED];
    char given[UI_MAX_EDITED]; /* What the program last passed to the field. */
} ui_editing;

/* The item that has been picked up. */
typedef struct {
    ui_id id;
    int32_t place;
    bool is_held; /* By the pointer's button, so letting go puts it down. */
    bool seen;    /* Its place has been drawn in this frame, which set the rest. */
    qn_sprite picture;
    qn_rect room;
} ui_carried;

struct qn_ui {
    qn_ui_theme theme;
    qn_canvas *canvas;
    qn_arena scratch; /* Lasts for a frame. */
    QN_ARRAY(ui_memory) memories;

    qn_ui_input input; /* Its keys are those that this frame handles. */
    qn_ui_keystroke queue[UI_KEY_QUEUE];
    int32_t queued;
    qn_vec2 pointer, pressed_at;
    qn_vec2 output_pointer; /* The same in output pixels, which a change of scale leaves alone. */
    bool pointer_moved;
    int32_t clicks;      /* 2 in a double click. */
    ui_id first_clicked; /* The button of a menu that its first half pressed. */
    bool by_keys;        /* They were used after the pointer was. */
    double pressed_seconds;
    bool press_waits; /* For the next frame, so that a typed value is taken before it acts. */
    qn_vec2 waiting_pointer; /* Where it was, in output pixels. */

    ui_layout layout;
    ui_id id_stack[UI_MAX_ID_DEPTH];
    int32_t id_depth;
    ui_spots panels, stops; /* This frame's panels, and widgets that can have the focus. */
    ui_id pointed_panel;    /* Under the pointer, and able to hear it. */
    ui_id menu, next_menu;  /* The navigable panel that has the keys. */
    ui_id dialog, next_dialog;

    ui_id active;        /* Held by the pointer. */
    bool active_changed; /* Its value, since the press. */
    bool dragging;       /* The pointer has strayed too far from the press for a click. */
    double drag_start;   /* A number's value at the press, or where a scroll bar was gripped. */
    ui_id focus;
    ui_id focus_before; /* As the frame began. */
    bool focus_first;   /* The next widget takes it, and does not start editing. */
    bool focus_is_new;  /* It moved by key, so its widget scrolls into view. */
    bool focus_edits;   /* And a field starts editing. */
    bool focus_next;    /* The next widget takes it. */
    bool focus_given;   /* By the program, in this frame. */
    bool focus_shows;   /* As a ring: only since a key moved it. */
    ui_editing editing;
    bool ends_editing; /* As the next frame begins. */
    ui_editing ended;  /* Editing that a click elsewhere ended, until its widget has seen it. */
    ui_drop_down drop_down;
    ui_carried carried;
    struct ui_chooser *chooser;

    ui_spot last; /* The widget before. */
    bool last_hovered, committed, any_hovered;
    ui_id tip_owner;
    double tip_since;
    qn_rect tip_anchor;
    const char *tip; /* In the scratch, or NULL. */
    bool tip_has_markup;
    char help[UI_MAX_HELP]; /* For the foot of a menu. */

    bool has_pointer, has_keyboard;
    bool doubts_double_clicks;
};

/* What the user is doing to a widget. */
typedef struct {
    ui_id id;
    qn_rect rect;
    bool hovered, pressed, held, released;
    bool focused; /* Keys are its own. */
    bool clicked; /* By the pointer or by accept. */
} ui_touch;

/* A label without its hidden part. */
typedef struct {
    const char *text;
    size_t length;
} ui_text;

/* ui.c */
/* Hands this frame's remaining keystrokes to the next. */
void qn_ui_defer_keys(qn_ui *ui);

/* identity.c */
ui_id qn_ui_id_of(const qn_ui *ui, const char *label);
ui_id qn_ui_child_id(ui_id parent, int32_t number);
/* The result moves when another widget is first asked about. */
ui_memory *qn_ui_memory(qn_ui *ui, ui_id id);

/* touch.c */
/* -1 or 1 for the first or second of two keys, if the widget has the focus; else 0. */
int32_t qn_ui_take_step(qn_ui *ui, const ui_touch *touch, qn_ui_key less, qn_ui_key more);
bool qn_ui_points_at(const qn_ui *ui, qn_rect rect);
/* For a part that only the pointer reaches, and for a whole widget. */
ui_touch qn_ui_touch_part(qn_ui *ui, ui_id id, qn_rect rect);
ui_touch qn_ui_touch(qn_ui *ui, ui_id id, qn_rect rect);
/* Notes a change, commits it unless a drag is going on, and returns `changed`. */
bool qn_ui_report(qn_ui *ui, const ui_touch *touch, bool changed);

/* tooltip.c */
bool qn_ui_awaits_tooltip(const qn_ui *ui);
void qn_ui_draw_tooltip(qn_ui *ui);

/* items.c */
/* Draws the item that is being carried, or drops it if it has been let go or has gone. */
void qn_ui_finish_carrying(qn_ui *ui);

/* focus.c */
void qn_ui_move_focus(qn_ui *ui);

/* layout.c */
/* The width that the next widget will get, and its place. `natural` is what it would like. */
float qn_ui_next_width(const qn_ui *ui, float natural);
qn_rect qn_ui_place(qn_ui *ui, float natural, float height);
/* Places a widget, draws its label and returns the rectangle of its control. */
qn_rect qn_ui_place_labelled(qn_ui *ui, const char *label, float natural);

/* panel.c */
/* Scrolls the panel until `rect` shows. */
void qn_ui_reveal(qn_ui *ui, qn_rect rect);

/* scroll.c */
/* Applies the wheel to the scrolling of `id`, draws its bar and returns how far it has gone. */
float qn_ui_scroll(qn_ui *ui, ui_id id, qn_rect view, float content_height);

/* paint.c */
ui_text qn_ui_shown(const char *label);
ui_text qn_ui_whole(const char *text);
/* `color`, greyed if widgets are not enabled. */
qn_color qn_ui_ink(const qn_ui *ui, qn_color color);
qn_text_style qn_ui_text_style(const qn_ui *ui, qn_color color);
float qn_ui_text_width(const qn_ui *ui, ui_text text);
/* One line, shortened to fit. `anchor` is QN_LEFT, QN_CENTRE or QN_RIGHT. */
void qn_ui_paint_text(qn_ui *ui, qn_rect rect, ui_text text, qn_anchor anchor, qn_color color);
void qn_ui_paint_styled(qn_ui *ui, qn_rect rect, ui_text text, qn_text_style style);
void qn_ui_paint_box(qn_ui *ui, qn_rect rect, qn_color fill, qn_color edge);
void qn_ui_paint_well(qn_ui *ui, const ui_touch *touch);
void qn_ui_paint_control(qn_ui *ui, const ui_touch *touch);
void qn_ui_paint_focus(qn_ui *ui, const ui_touch *touch);
/* The background of something that floats: boxes alone. */
void qn_ui_paint_card(qn_ui *ui, qn_rect rect, qn_color fill);
/* As large as fits. */
void qn_ui_paint_picture(qn_ui *ui, qn_rect room, qn_sprite picture, float opacity);
void qn_ui_paint_icon(qn_ui *ui, qn_ui_icon icon, qn_vec2 centre, qn_color color);

/* field.c */
typedef enum { UI_EDIT_IDLE, UI_EDIT_TYPING, UI_EDIT_DONE, UI_EDIT_CANCELLED } ui_edit_state;

void qn_ui_start_editing(qn_ui *ui, ui_id id, const char *text, size_t capacity);
/* Ends it from outside the field, which takes the text later in this frame. */
void qn_ui_finish_typing(qn_ui *ui);
/* Whether the keys have just asked for the widget to be edited. */
bool qn_ui_wants_editing(const qn_ui *ui, const ui_touch *touch);
/* Lets the pointer place the cursor and select, if the widget is being edited. */
void qn_ui_point_in_text(qn_ui *ui, const ui_touch *touch);
/* Draws a field that is not being typed in. */
void qn_ui_paint_field(qn_ui *ui, const ui_touch *touch, const char *text);
/* Edits and draws the widget's text, if it is being edited. Unless idle, sets `text`. */
ui_edit_state qn_ui_edit(qn_ui *ui, const ui_touch *touch, const char **text);
/* Whether `state` ends an editing in which something was typed. If nothing was, the text is stale:
 * the program may have changed the value meanwhile. */
bool qn_ui_has_new_text(qn_ui *ui, ui_id id, ui_edit_state state);
/* The parts of qn_ui_edit, for a widget that shows its text in another way. */
void qn_ui_take_typing(qn_ui *ui);
ui_edit_state qn_ui_follow_editing(qn_ui *ui, const ui_touch *touch, const char **text);
bool qn_ui_shows_cursor(const qn_ui *ui);
/* Puts `edited` into the program's `text`, as `state` allows. Returns whether that changed it. */
bool qn_ui_hand_over(qn_ui *ui, ui_id id, ui_edit_state state, const char *edited, char *text,
                     size_t capacity);
/* Moves the cursor to byte `at`, where the pointer is, and selects as its clicks say. */
void qn_ui_point_at_byte(qn_ui *ui, const ui_touch *touch, int32_t at);
/* The place between two characters of `text` that is nearest to `x`. */
int32_t qn_ui_byte_at(const qn_ui *ui, ui_text text, float x);

/* lists.c */
typedef struct {
    const char *const *texts;
    const qn_ui_icon *icons; /* May be NULL. */
    int32_t count;
} ui_options;

typedef struct {
    bool picked; /* A row was clicked or moved to, even the one that was chosen already. */
    bool opened; /* The choice was double-clicked or accepted. */
} ui_list_answer;

bool qn_ui_list_of(qn_ui *ui, const char *name, int32_t *index, ui_options options, int32_t rows,
                   ui_list_answer *answer);
void qn_ui_finish_drop_down(qn_ui *ui);

/* chooser.c */
void qn_ui_free_chooser(qn_ui *ui);

static inline qn_rect ui_inset(qn_rect rect, float x, float y) {
    return (qn_rect){rect.x + x, rect.y + y, rect.w - 2 * x, rect.h - 2 * y};
}

/* Takes `width` off one side of `rect` and returns that part. */
static inline qn_rect ui_cut_left(qn_rect *rect, float width) {
    qn_rect part = {rect->x, rect->y, width, rect->h};
    rect->x += width;
    rect->w -= width;
    return part;
}

static inline qn_rect ui_cut_right(qn_rect *rect, float width) {
    rect->w -= width;
    return (qn_rect){rect->x + rect->w, rect->y, width, rect->h};
}

#endif
