#include "ui/desk.h"

#include <quoin/renderer.h>

#include <stdio.h>
#include <string.h>

static qn_ui *ui;
static qn_canvas *canvas;
static void (*build_widgets)(qn_ui *ui);
static qn_ui_input input;
static char clipboard[QN_MAX_PATH];

static const char *read_clipboard(void *context) {
    return context;
}

static void write_clipboard(void *context, const char *text) {
    snprintf(context, sizeof clipboard, "%s", text);
}

void desk_wait(double seconds) {
    input.seconds += seconds;
    qn_canvas_begin(canvas, (int32_t)(DESK_WIDTH * input.scale),
                    (int32_t)(DESK_HEIGHT * input.scale));
    qn_ui_begin(ui, canvas, &input);
    build_widgets(ui);
    qn_ui_end(ui);
    input.pressed = false;
    input.released = false;
    input.right_clicked = false;
    input.wheel = 0;
    input.typed[0] = '\0';
    input.key_count = 0;
}

static void run_frame(void) {
    desk_wait(1.0 / QN_TICKS_PER_SECOND);
}

int desk_close(void **fixture) {
    (void)fixture;
    qn_ui_destroy(ui);
    qn_canvas_destroy(canvas);
    return 0;
}

void desk_start(void (*build)(qn_ui *ui), float scale) {
    qn_ui_destroy(ui);
    ui = qn_ui_create();
    canvas = canvas != NULL ? canvas : qn_canvas_create();
    build_widgets = build;
    input = (qn_ui_input){.scale = scale,
                          .read_clipboard = read_clipboard,
                          .write_clipboard = write_clipboard,
                          .clipboard_context = clipboard};
    desk_wait(1);
}

void desk_use_finger(void) {
    input.by_finger = true;
}

qn_ui *desk_ui(void) {
    return ui;
}

qn_canvas *desk_canvas(void) {
    return canvas;
}

qn_image desk_picture(void) {
    qn_image picture;
    qn_renderer *renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    qn_renderer_render(renderer, canvas, NULL);
    assert_true(qn_renderer_read(renderer, &picture, NULL));
    qn_renderer_destroy(renderer);
    return picture;
}

char *desk_clipboard(void) {
    return clipboard;
}

void desk_point(float x, float y) {
    input.pointer = qn_v2_scale(qn_v2(x, y), input.scale);
    run_frame();
}

void desk_press(float x, float y) {
    input.pressed = true;
    input.down = true;
    desk_point(x, y);
}

void desk_release(void) {
    input.released = true;
    input.down = false;
    run_frame();
}

void desk_click(float x, float y) {
    input.pressed = true;
    input.released = true;
    desk_point(x, y);
}

void desk_click_right(float x, float y) {
    input.right_clicked = true;
    input.keys[input.key_count++] = (qn_ui_keystroke){QN_UI_KEY_CANCEL};
    desk_point(x, y);
}

void desk_wheel(float notches) {
    input.wheel = notches;
    run_frame();
}

void desk_type(const char *text) {
    snprintf(input.typed, sizeof input.typed, "%s", text);
    run_frame();
}

void desk_keys(const qn_ui_keystroke *strokes, int32_t count) {
    memcpy(input.keys, strokes, (size_t)count * sizeof *strokes);
    input.key_count = count;
    run_frame();
}

void desk_key(qn_ui_key key) {
    desk_keys(&(qn_ui_keystroke){key}, 1);
}
