#include "app/display.h"

#include "app/emblem.h"
#include "app/report.h"
#include "platform/gl_context.h"
#include "platform/host.h"
#include "render/canvas/frames.h"
#include "render/renderer.h"

#include <quoin/offscreen.h>
#include <quoin/scene.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { MOST_CONTEXTS_LOST = 4 }; /* After that the GPU is taken to be the trouble. */

qn_option qn_display_renderer_option(qn_display_options *options) {
    return (qn_option){.name = "--renderer",
                       .help = "Default: gl in a window on a real GPU, else cpu",
                       .given = &options->renderer_given,
                       .choice = &options->renderer,
                       .choices = qn_renderer_names};
}

qn_option qn_display_antialiasing_option(qn_display_options *options) {
    static const char *const wishes[] = {"auto", "on", "off", NULL};
    return (qn_option){"--antialiasing", .help = "For 3D. Default auto: on while frames have time",
                       .choice = &options->antialiasing, .choices = wishes};
}

qn_option qn_display_size_option(qn_display_options *options) {
    return (qn_option){.name = "--size",
                       .value = "WxH",
                       .help = "The size of the window or picture",
                       .size = &options->size};
}

qn_option qn_display_trace_option(qn_display_options *options) {
    return (qn_option){.name = "--trace",
                       .value = "FILE",
                       .help = "Write a line of JSON for each frame shown",
                       .text = &options->trace};
}

static bool recall(const qn_display *display, const char *key) {
    return json_is_true(json_object_get(display->saved.root, key));
}

/* Takes over `value`. These are conveniences, so a config folder that cannot be written is no
 * matter. */
static void remember(qn_display *display, const char *key, json_t *value) {
    if (json_equal(json_object_get(display->saved.root, key), value)) {
        json_decref(value);
    } else {
        qn_saved_file_set(&display->saved, key, value, NULL);
    }
}

static void close_window(qn_display *display) {
    qn_renderer_destroy(display->renderer);
    qn_window_close(display->window);
    display->renderer = NULL;
    display->window = NULL;
}

static void say_gl_failed(const qn_error *cause) {
    fprintf(stderr, "quoin: changing to the cpu renderer: %s\n", cause->message);
}

/* Finding that GL is software loads LLVM, which takes longer than all the rest of starting up. So
 * the finding is remembered, with a stamp of the circumstances in which it holds. */
static qn_path graphics_stamp(void) {
    const uint64_t stamp = qn_host_graphics_stamp();
    return stamp ? qn_path_format("%016" PRIx64, stamp) : (qn_path){""};
}

static bool knows_gl_is_software(const qn_display *display) {
    const char *found = json_string_value(json_object_get(display->saved.root, "gl_found_with"));
    return recall(display, "gl_is_software") && found && strcmp(found, graphics_stamp().text) == 0;
}

static bool open_gl(qn_display *display, qn_window_desc desc, bool even_software, qn_error *err) {
    desc.gl = true;
    display->window = qn_window_open(&desc, err);
    if (!display->window) {
        return false;
    }
    const bool software = qn_gl_is_software();
    const qn_path stamp = graphics_stamp();
    if (software && stamp.text[0]) {
        remember(display, "gl_found_with", json_string(stamp.text));
        remember(display, "gl_is_software", json_true());
    }
    if (even_software || !software) {
        display->renderer = qn_renderer_create(QN_RENDERER_GL, err);
    }
    return display->renderer != NULL;
}

static bool open_window(qn_display *display, const qn_display_options *options, const char *title,
                        qn_error *err) {
    const qn_window_desc desc = {.title = title, .size = options->size};
    const bool asks_for_gl = options->renderer_given && options->renderer == QN_RENDERER_GL;
    const bool tries_gl = options->renderer_given ? asks_for_gl : !knows_gl_is_software(display);
    qn_error cause;
    if (tries_gl && open_gl(display, desc, asks_for_gl, &cause)) {
        return true;
    }
    close_window(display);
    display->window = qn_window_open(&desc, err);
    display->renderer = display->window ? qn_renderer_create(QN_RENDERER_CPU, err) : NULL;
    if (display->renderer && asks_for_gl) {
        say_gl_failed(&cause);
    }
    return display->renderer != NULL;
}

bool qn_display_open_trace(qn_display *display, const char *path, qn_error *err) {
    display->trace = path ? fopen(path, "w") : NULL;
    return !path || display->trace || qn_fail(err, path, 0, "cannot write: %s", strerror(errno));
}

bool qn_display_open(qn_display *display, const qn_display_options *options, const char *title,
                     qn_error *err) {
    *display = (qn_display){.antialiasing = {options->antialiasing},
                            .frame_rate = options->frame_rate,
                            .used_mouse = true};
    qn_saved_file_open(&display->saved, "display.json", NULL);
    if (!open_window(display, options, title, err) ||
        !qn_display_open_trace(display, options->trace, err)) {
        qn_display_close(display);
        return false;
    }
    qn_set_window_emblem(display->window);
    display->events = qn_events_create(display->window);
    display->canvas = qn_canvas_create();
    if (recall(display, "fullscreen") && options->size.x == 0) {
        qn_display_set_fullscreen(display, true);
    }
    return true;
}

void qn_display_close(qn_display *display) {
    if (display->trace) {
        fclose(display->trace);
    }
    qn_canvas_destroy(display->canvas);
    qn_events_destroy(display->events);
    close_window(display);
    qn_saved_file_close(&display->saved);
}

static bool uses_gl(const qn_display *display) {
    return strcmp(qn_renderer_name(display->renderer), "gl") == 0;
}

/* Whether the new window, which replaces the old, could be given a renderer of this kind. */
static bool remake_window(qn_display *display, qn_renderer_kind kind, qn_error *err) {
    const bool made = qn_window_remake(display->window, kind == QN_RENDERER_GL, err);
    display->renderer = made ? qn_renderer_create(kind, err) : NULL;
    return display->renderer != NULL;
}

/* A context that was taken away is asked for again. Whatever else failed would fail again. */
static void replace_failed_gl(qn_display *display, qn_error cause) {
    const bool tries_gl = qn_host_lost_gl() && display->contexts_lost++ < MOST_CONTEXTS_LOST;
    qn_renderer_destroy(display->renderer);
    if (!tries_gl || !remake_window(display, QN_RENDERER_GL, &cause)) {
        say_gl_failed(&cause);
        if (!remake_window(display, QN_RENDERER_CPU, &cause)) {
            /* The program ends as if it were closed, which keeps the player's work. */
            fprintf(stderr, "quoin: %s\n", cause.message);
            display->renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
            display->closed = true;
        }
    }
    qn_set_window_emblem(display->window);
}

void qn_display_renew(qn_display *display) {
    const qn_renderer_kind kind = uses_gl(display) ? QN_RENDERER_GL : QN_RENDERER_CPU;
    qn_renderer *fresh = qn_host_lost_gl() ? NULL : qn_renderer_create(kind, NULL);
    if (fresh) {
        qn_renderer_destroy(display->renderer);
        display->renderer = fresh;
    }
    qn_canvas_destroy(display->canvas);
    display->canvas = qn_canvas_create();
    qn_host_return_memory();
}

static void follow_fullscreen(qn_display *display) {
    if (display->fullscreen != qn_window_is_fullscreen(display->window)) {
        display->fullscreen = !display->fullscreen;
        remember(display, "fullscreen", json_boolean(display->fullscreen));
    }
}

void qn_display_set_fullscreen(qn_display *display, bool fullscreen) {
    qn_window_set_fullscreen(display->window, fullscreen);
    follow_fullscreen(display);
}

static bool is_mouse_button(qn_control control) {
    return control >= QN_CONTROL_MOUSE_LEFT && control <= QN_CONTROL_MOUSE_FORWARD;
}

static void note_device(qn_display *display, const qn_event *event) {
    display->began_touch = event->kind == QN_EVENT_FINGER && event->pressed && !display->used_touch;
    if (event->pressed) {
        const bool is_key = qn_control_is_key(event->control);
        const bool touches = event->kind == QN_EVENT_FINGER || (display->shows_keyboard && is_key);
        if (touches != display->used_touch) {
            display->layout_frame = is_mouse_button(event->control) ? INT64_MAX : 0;
        }
        display->used_touch = touches;
        display->used_pad = qn_control_is_pad(event->control);
        display->used_mouse = qn_control_is_mouse(event->control);
    }
    if (event->kind == QN_EVENT_POINTER || is_mouse_button(event->control)) {
        display->pointer = event->position;
        display->used_mouse = true;
    }
    display->lost_pad = event->kind == QN_EVENT_PAD_REMOVED && display->used_pad;
    display->used_pad &= !display->lost_pad;
}

void qn_display_point_with(qn_display *display, const qn_event *finger) {
    if (display->began_touch) {
        display->layout_frame = INT64_MAX;
    }
    qn_gestures_read(&display->gestures, finger, qn_window_density(display->window));
}

bool qn_display_suits_fingers(const qn_display *display) {
    return display->frames >= display->layout_frame ? display->used_touch : !display->used_touch;
}

/* A click takes effect in the frame that follows it, and the layout may change after that. */
static void note_release(qn_display *display, const qn_event *event) {
    if (event->released && is_mouse_button(event->control) &&
        display->layout_frame > display->frames) {
        display->layout_frame = display->frames + 1;
    }
}

bool qn_display_next_event(qn_display *display, qn_event *event) {
    if (qn_gestures_next(&display->gestures, display->frames, event)) {
        display->pointer = event->kind == QN_EVENT_WHEEL ? display->pointer : event->position;
        note_release(display, event);
        return true;
    }
    if (!qn_events_next(display->events, event)) {
        return false;
    }
    display->inputs += event->pressed || event->released || event->kind == QN_EVENT_POINTER ||
                       event->kind == QN_EVENT_FINGER;
    if (event->kind == QN_EVENT_FOCUS_LOST || event->kind == QN_EVENT_FOCUS_GAINED) {
        display->unfocused = event->kind == QN_EVENT_FOCUS_LOST;
    }
    if (event->kind == QN_EVENT_REDRAW) {
        follow_fullscreen(display);
    }
    if (qn_composing_read(&display->composing, event)) {
        *event = (qn_event){.kind = QN_EVENT_REDRAW};
    }
    note_device(display, event);
    note_release(display, event);
    display->closed |= event->kind == QN_EVENT_QUIT || event->kind == QN_EVENT_CLOSE;
    if (event->pressed && ((event->control == QN_CONTROL_F11 && !display->keeps_f11) ||
                           (event->control == QN_CONTROL_RETURN && event->alt))) {
        qn_display_set_fullscreen(display, !display->fullscreen);
        *event = (qn_event){.kind = QN_EVENT_REDRAW};
    }
    return true;
}

qn_canvas *qn_display_begin(qn_display *display) {
    if (display->frames == 0) {
        qn_window_show(display->window);
    }
    const qn_cell size = qn_window_size(display->window);
    qn_canvas_begin(display->canvas, size.x, size.y);
    qn_scene_set_antialiasing(display->canvas, qn_antialiasing_is_on(&display->antialiasing));
    display->frame_began = qn_clock_seconds();
    return display->canvas;
}

static bool render(qn_display *display, qn_error *err) {
    if (uses_gl(display) && qn_host_lost_gl()) {
        return qn_fail(err, NULL, 0, "the system keeps resetting OpenGL");
    }
    const qn_framebuffer framebuffer = qn_window_framebuffer(display->window);
    qn_renderer_render(display->renderer, display->canvas,
                       framebuffer.pixels ? &framebuffer : NULL);
    return qn_renderer_check(display->renderer, err);
}

void qn_display_render(qn_display *display) {
    qn_error cause;
    while (!render(display, &cause)) {
        replace_failed_gl(display, cause);
    }
}

/* The share of a tick that this frame has taken so far. */
static double frame_load(const qn_display *display) {
    return (qn_clock_seconds() - display->frame_began) * QN_TICKS_PER_SECOND;
}

/* A GPU's work shows only in the wait to present, which may last a whole frame when all is well. */
void qn_display_present(qn_display *display) {
    const double gl_allowance = 1.6;
    const double drawing_load = frame_load(display);
    qn_renderer_present(display->renderer);
    qn_window_present(display->window);
    qn_antialiasing_note(&display->antialiasing,
                         uses_gl(display) ? frame_load(display) / gl_allowance : drawing_load);
    if (display->frames++ == 0) {
        qn_events_start_pads(display->events);
    }
}

void qn_display_pace(qn_display *display) {
    /* GL waits for the display by itself. The cap is for drivers that do not, so it is set a
     * little high, lest the two waits beat against each other. */
    static const double GL_HEADROOM = 1.1;
    const double headroom = uses_gl(display) ? GL_HEADROOM : 1;
    const double rate = display->frame_rate > 0
                            ? display->frame_rate
                            : qn_window_refresh_rate(display->window) * headroom;
    const double now = qn_clock_seconds();
    display->next_frame = fmax(display->next_frame + 1 / rate, now);
    if (display->frame_rate > 0) {
        qn_sleep(display->next_frame - now);
    } else {
        qn_sleep_until_frame(display->next_frame - now);
    }
}

void qn_display_trace(qn_display *display, qn_report *line) {
    const qn_vec2 size = qn_canvas_output_size(display->canvas);
    qn_report_int(line, "frame", display->frames);
    qn_report_int(line, "inputs", display->inputs);
    qn_report_text(line, "renderer", qn_renderer_name(display->renderer));
    qn_report_int(line, "fullscreen", display->fullscreen);
    qn_report_int(line, "window_width", (int64_t)size.x);
    qn_report_int(line, "window_height", (int64_t)size.y);
    qn_report_finish(line, display->trace);
    fflush(display->trace);
}
