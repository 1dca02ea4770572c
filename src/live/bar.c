#include "live/bar.h"

#include "app/look.h"
#include "editor/parts.h"

#include <string.h>

/* In points. */
enum { FOLDED_HEIGHT = 5, TRACK_HEIGHT = 18, GRAPH_HEIGHT = 64, MARGIN = 6, TOOL_WIDTH = 28 };
enum { TAKE_OVER_WIDTH = 84, LOOP_WIDTH = 92, FIELD_WIDTH = 180, LEAST_WIDTH = 760 };
enum { LEVEL_COLOR = 0x6fdc8c, BUILD_COLOR = 0xc39bff, PLAYED_COLOR = 0x3a4463 };
enum {
    HIDE_KEY = QN_CONTROL_F1 + 1,
    TAKE_OVER_KEY = QN_CONTROL_F1 + 3,
    LOOP_KEY = QN_CONTROL_F1 + 7
};

void qn_bar_init(qn_bar *bar, qn_window *window) {
    *bar = (qn_bar){qn_ui_create(), qn_ui_feed_start(window), .requests.seek = -1};
    qn_ui_theme *theme = qn_ui_theme_of(bar->ui);
    theme->padding = theme->spacing = MARGIN;
}

static bool read_key(qn_bar *bar, const qn_app *app, const qn_event *event) {
    if (!event->pressed || app->menu.listening || !qn_app_may_take(app, event)) {
        return false;
    }
    bar->is_hidden ^= event->control == HIDE_KEY;
    bar->requests.takes_over |= event->control == TAKE_OVER_KEY;
    bar->requests.marks_loop |= event->control == LOOP_KEY;
    return event->control == HIDE_KEY || event->control == TAKE_OVER_KEY ||
           event->control == LOOP_KEY;
}

static bool is_shown(const qn_bar *bar, const qn_app *app) {
    return !bar->is_hidden && !qn_app_in_menu(app) && !qn_editor_is_asking(app->editor);
}

static bool has_mouse(const qn_bar *bar, const qn_app *app) {
    return is_shown(bar, app) && !qn_app_captures_mouse(app);
}

bool qn_bar_read(qn_bar *bar, const qn_app *app, const qn_event *event) {
    const bool is_mouse = event->kind == QN_EVENT_POINTER || event->kind == QN_EVENT_WHEEL ||
                          qn_control_is_mouse(event->control);
    const bool has_keys = has_mouse(bar, app) && qn_ui_has_keyboard(bar->ui);
    if (!has_mouse(bar, app) || (!is_mouse && !has_keys)) {
        return read_key(bar, app, event);
    }
    qn_ui_feed_read(&bar->input, event);
    return (event->pressed || event->kind == QN_EVENT_WHEEL) &&
           (has_keys || qn_ui_has_pointer(bar->ui));
}

static float x_of(qn_rect track, const qn_history *history, int64_t tick) {
    return track.x + track.w * (float)tick / qn_maxf((float)qn_history_end(history), 1);
}

static void draw_mark(qn_canvas *canvas, qn_rect track, float x, uint32_t color) {
    qn_draw_rect(canvas, (qn_rect){x - 1, track.y + 3, 2, track.h - 6}, qn_rgb(color));
}

static void draw_marks(qn_canvas *canvas, qn_rect track, const qn_history *history) {
    const qn_replay *record = &history->session->replay;
    for (int32_t i = 0; i < record->events.count; i++) {
        const qn_replay_event *event = &record->events.items[i];
        if (strncmp(event->text, "choose ", strlen("choose ")) != 0) {
            draw_mark(canvas, track, x_of(track, history, event->tick), QN_EDITOR_SELECTED);
        }
    }
    for (int32_t tick = 0; tick < history->marks.count; tick++) {
        const uint8_t marks = history->marks.items[tick];
        const uint32_t other = marks & QN_MARK_LEVEL ? LEVEL_COLOR : BUILD_COLOR;
        if (marks != 0 && tick <= qn_history_end(history)) {
            draw_mark(canvas, track, x_of(track, history, tick),
                      marks & QN_MARK_DEATH ? QN_LOOK_ALARM : other);
        }
    }
}

static void draw_track(qn_bar *bar, const qn_history *history, qn_canvas *canvas) {
    const qn_rect track = qn_ui_reserve(bar->ui, TRACK_HEIGHT);
    const float now = x_of(track, history, qn_history_now(history));
    qn_draw_round_rect(canvas, track, 3, qn_rgb(QN_LOOK_NIGHT));
    qn_draw_round_rect(canvas, (qn_rect){track.x, track.y, now - track.x, track.h}, 3,
                       qn_rgb(PLAYED_COLOR));
    if (history->loop_from >= 0) {
        const float from = x_of(track, history, history->loop_from);
        const float to = qn_history_loops(history) ? x_of(track, history, history->loop_to) : now;
        qn_draw_rect(canvas, (qn_rect){qn_minf(from, to), track.y, fabsf(to - from) + 1, track.h},
                     qn_shade(QN_LOOK_ACCENT, 0.4F));
    }
    draw_marks(canvas, track, history);
    qn_draw_round_rect(canvas, (qn_rect){now - 2, track.y - 2, 4, track.h + 4}, 2,
                       qn_rgb(QN_LOOK_TEXT));

    const qn_vec2 pointer = qn_v2_scale(bar->input.pointer, 1 / bar->input.scale);
    bar->is_dragging |=
        bar->input.pressed && qn_rect_contains(track, pointer) && !qn_ui_has_keyboard(bar->ui);
    if (bar->is_dragging) {
        const double share = qn_clampf((pointer.x - track.x) / track.w, 0, 1);
        bar->requests.seek = llround(share * (double)qn_history_end(history));
    }
    bar->is_dragging &= bar->input.down;
}

/* It spans the loop if there is one, and else the run as the track does. */
static void draw_graph(qn_bar *bar, const qn_bar_frame *frame, qn_canvas *canvas) {
    const qn_history *history = frame->history;
    const qn_rect area = qn_ui_reserve(bar->ui, GRAPH_HEIGHT);
    const bool loops = qn_history_loops(history);
    const int64_t from = loops ? history->loop_from : 0;
    const int64_t to = loops ? history->loop_to : qn_history_end(history);
    const int64_t now = qn_history_now(history);
    qn_draw_round_rect(canvas, area, 3, qn_rgb(QN_LOOK_NIGHT));
    qn_tracer_draw_graph(frame->tracer, canvas, (qn_rect){area.x, area.y + 3, area.w, area.h - 6},
                         from, to);
    const qn_sample *sample = qn_sample_at(&frame->tracer->samples, now);
    if (sample && sample->has_value && now >= from && now <= to && to > from) {
        const float x = area.x + area.w * (float)(now - from) / (float)(to - from);
        qn_draw_rect(canvas, (qn_rect){x, area.y, 1, area.h}, qn_rgb(QN_LOOK_TEXT));
        qn_draw_graph_value(canvas, (qn_rect){area.x, area.y + 2, area.w - 2, area.h}, QN_TOP_RIGHT,
                            sample->value);
    }
}

static void choose_field(qn_bar *bar, const qn_bar_frame *frame) {
    qn_tracer *tracer = frame->tracer;
    if (qn_ui_has_pointer(bar->ui) || bar->fields.count == 0) {
        qn_tracer_list_fields(tracer, frame->app->stage.sim, &bar->fields);
    }
    int32_t index = 0;
    bar->labels.count = 0;
    *QN_PUSH(bar->labels) = "Graph a field";
    for (int32_t i = 0; i < bar->fields.count; i++) {
        *QN_PUSH(bar->labels) = qn_string_text(bar->fields.items[i].label);
        index = qn_string_equal(bar->fields.items[i].label, tracer->field.label) ? i + 1 : index;
    }
    if (index == 0 && qn_tracer_has_field(tracer)) { /* It came from the inspector. */
        *QN_PUSH(bar->fields) = tracer->field;
        *QN_PUSH(bar->labels) = qn_string_text(tracer->field.label);
        index = bar->fields.count;
    }
    if (qn_ui_choice(bar->ui, "##field", &index, bar->labels.items, bar->labels.count)) {
        tracer->field = index > 0 ? bar->fields.items[index - 1] : (qn_traced_field){0};
        tracer->earlier.count = 0;
        bar->requests.surveys = index > 0;
    }
}

static const char *loop_label(const qn_history *history) {
    if (qn_history_loops(history)) {
        return "End the loop";
    }
    return history->loop_from >= 0 ? "Loop to here" : "Loop from";
}

static void draw_controls(qn_bar *bar, const qn_bar_frame *frame) {
    static const float WIDTHS[] = {TOOL_WIDTH, TOOL_WIDTH, TOOL_WIDTH, TAKE_OVER_WIDTH,
                                   LOOP_WIDTH, 0,          FIELD_WIDTH};
    qn_ui *ui = bar->ui;
    qn_bar_requests *requests = &bar->requests;
    const int64_t now = qn_history_now(frame->history);
    const int64_t end = qn_history_end(frame->history);
    const bool is_frozen = qn_app_is_frozen(frame->app);
    qn_ui_row(ui, QN_TABLE(WIDTHS));
    requests->toggles_play |=
        qn_ui_tool(ui, is_frozen ? QN_ICON_PLAY : QN_ICON_PAUSE, "Play or freeze (F5)", false);
    if (qn_ui_tool(ui, QN_ICON_LEFT, "One tick back", false) && now > 0) {
        requests->seek = now - 1;
    }
    qn_ui_enable(ui, now < end);
    if (qn_ui_tool(ui, QN_ICON_RIGHT, "One tick on", false)) {
        requests->seek = now + 1;
    }
    requests->takes_over |= qn_ui_button(ui, "Take over");
    qn_ui_tooltip(ui, "Play from here, and forget what came after (F4)");
    qn_ui_enable(ui, true);
    requests->marks_loop |= qn_ui_button(ui, loop_label(frame->history));
    qn_ui_tooltip(ui, "A marked stretch plays over and over with the same inputs (F8)");
    const qn_path build = qn_path_format("Build %d", frame->build);
    qn_ui_label(ui, "Tick %lld of %lld  ·  %s", (long long)now, (long long)end,
                frame->is_compiling ? "Compiling" : build.text);
    choose_field(bar, frame);
}

/* In plain play it is folded to a line, so as not to hide the foot of the game. */
static bool is_unfolded(const qn_bar *bar, const qn_bar_frame *frame, float line_top) {
    const qn_app *app = frame->app;
    const bool is_pointed_at = bar->is_dragging || qn_ui_has_pointer(bar->ui) ||
                               qn_ui_has_keyboard(bar->ui) || bar->input.pointer.y >= line_top;
    const bool is_plain_play =
        qn_app_is_live(app) && !qn_app_is_frozen(app) && !qn_editor_is_open(app->editor);
    return !is_plain_play || frame->is_compiling || frame->history->loop_from >= 0 ||
           qn_tracer_has_field(frame->tracer) || (is_pointed_at && has_mouse(bar, app));
}

static void draw_panel(qn_bar *bar, const qn_bar_frame *frame, qn_canvas *canvas, qn_rect room) {
    const float scale = bar->input.scale;
    const float below = qn_canvas_output_size(canvas).y - room.y - room.h;
    qn_ui_begin_panel(bar->ui, "timeline",
                      &(qn_panel){.anchor = QN_BOTTOM_LEFT,
                                  .margin = {room.x / scale, below / scale},
                                  .width = room.w / scale,
                                  .docked = true});
    if (qn_tracer_has_field(frame->tracer)) {
        draw_graph(bar, frame, canvas);
    }
    draw_track(bar, frame->history, canvas);
    draw_controls(bar, frame);
    qn_ui_end_panel(bar->ui);
}

void qn_bar_draw(qn_bar *bar, const qn_bar_frame *frame, qn_canvas *canvas) {
    const qn_app *app = frame->app;
    if (!is_shown(bar, app)) {
        return;
    }
    const qn_vec2 output = qn_canvas_output_size(canvas);
    const qn_rect room = qn_editor_is_open(app->editor) && app->editor->view.area.w > 0
                             ? app->editor->view.area
                             : (qn_rect){0, 0, output.x, output.y};
    const float scale = qn_minf(app->ui_input.scale, room.w / LEAST_WIDTH);
    bar->input.seconds = app->ui_input.seconds;
    bar->input.scale = scale;
    const bool unfolds = is_unfolded(bar, frame, output.y - FOLDED_HEIGHT * scale);
    qn_ui_begin(bar->ui, canvas, &bar->input);
    if (unfolds) {
        draw_panel(bar, frame, canvas, room);
    } else {
        const qn_rect line = {0, output.y / scale - FOLDED_HEIGHT, output.x / scale, FOLDED_HEIGHT};
        qn_draw_rect(canvas, line, qn_rgb(PLAYED_COLOR));
    }
    qn_ui_end(bar->ui);
    qn_ui_feed_consume(&bar->input);
}
