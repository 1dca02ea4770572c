#include "live/tracer.h"

#include "app/look.h"
#include "editor/parts.h"
#include "stage/shot.h"

enum { DOT_TICKS = 6, LONGEST_STEP = 4 }; /* A step of more cells is a leap to another place. */
static const float EARLIER_OPACITY = 0.8F;

typedef struct {
    qn_canvas *canvas;
    const qn_viewport *view; /* The editor's, if it is open. */
    qn_shot shot;
    int32_t cell_pixels;
    float width; /* Of the line, in the canvas's space. */
} trail_pen;

static bool project(const trail_pen *pen, qn_vec3 place, qn_vec2 *out) {
    if (pen->view) {
        return qn_viewport_pixel(pen->view, place, out) && qn_rect_contains(pen->view->area, *out);
    }
    if (pen->cell_pixels > 0) {
        *out = qn_world_pixel(&qn_sim_game(pen->shot.sim)->tables, place);
        return true;
    }
    const qn_vec2 size = qn_canvas_output_size(pen->canvas);
    return qn_camera3_project(&pen->shot.camera3, (qn_rect){0, 0, size.x, size.y}, place, out);
}

static void draw_trail(const trail_pen *pen, const qn_samples *samples, const qn_history *history,
                       qn_color color) {
    const int32_t level = qn_sim_level(history->session->sim)->number;
    for (int64_t tick = history->loop_from; tick < history->loop_to; tick++) {
        const qn_sample *here = qn_sample_at(samples, tick);
        const qn_sample *next = qn_sample_at(samples, tick + 1);
        qn_vec2 from;
        qn_vec2 to;
        if (!next || !here->has_place || !next->has_place || here->level != level ||
            qn_v3_distance(here->place, next->place) > LONGEST_STEP ||
            !project(pen, here->place, &from) || !project(pen, next->place, &to)) {
            continue;
        }
        qn_draw_line(pen->canvas, from, to, pen->width, color);
        if ((tick - history->loop_from) % DOT_TICKS == 0) {
            qn_draw_circle(pen->canvas, from, 2 * pen->width, color);
        }
    }
}

void qn_tracer_draw_trail(const qn_tracer *tracer, const qn_history *history, const qn_app *app,
                          qn_canvas *canvas) {
    if (!qn_history_loops(history) || app->editor->world.is_shown) {
        return;
    }
    trail_pen pen = {canvas, qn_editor_is_open(app->editor) ? &app->editor->view : NULL,
                     qn_stage_aim(&app->stage, canvas, qn_tick_clock_blend(&app->clock)),
                     app->stage.game->tables.cell_pixels, 2 * app->ui_input.scale};
    if (!pen.view && pen.cell_pixels > 0) {
        qn_canvas_use_world(canvas, pen.shot.camera2);
        pen.width = 1;
    } else {
        qn_canvas_use_pixels(canvas);
    }
    draw_trail(&pen, &tracer->earlier, history, qn_shade(QN_LOOK_TEXT, EARLIER_OPACITY));
    draw_trail(&pen, &tracer->samples, history, qn_rgb(QN_LOOK_ACCENT));
}

typedef struct {
    qn_rect area;
    int64_t from, to;
    float least, most;
} graph;

static void widen(graph *self, const qn_samples *samples) {
    for (int64_t tick = self->from; tick <= self->to && tick < samples->count; tick++) {
        if (samples->items[tick].has_value) {
            self->least = qn_minf(self->least, samples->items[tick].value);
            self->most = qn_maxf(self->most, samples->items[tick].value);
        }
    }
}

/* At most two points to a unit of width. */
static void plot(const graph *self, qn_canvas *canvas, const qn_samples *samples, qn_color color) {
    const int64_t span = self->to - self->from;
    const int64_t stride = 1 + span / (int64_t)(2 * self->area.w + 1);
    const float range = self->most - self->least;
    bool joins = false;
    qn_vec2 last = {0};
    for (int64_t tick = self->from; tick <= self->to && tick < samples->count; tick += stride) {
        const qn_sample *sample = &samples->items[tick];
        const float height = range > 0 ? (sample->value - self->least) / range : 0.5F;
        const qn_vec2 point = {self->area.x +
                                   self->area.w * (float)(tick - self->from) / (float)span,
                               self->area.y + self->area.h * (1 - height)};
        if (joins && sample->has_value) {
            qn_draw_line(canvas, last, point, 1.5F, color);
        }
        joins = sample->has_value;
        last = point;
    }
}

void qn_tracer_draw_graph(const qn_tracer *tracer, qn_canvas *canvas, qn_rect area, int64_t from,
                          int64_t to) {
    graph self = {area, from, to, INFINITY, -INFINITY};
    widen(&self, &tracer->samples);
    widen(&self, &tracer->earlier);
    if (self.least > self.most || to <= from) {
        return;
    }
    plot(&self, canvas, &tracer->earlier, qn_shade(QN_LOOK_TEXT, EARLIER_OPACITY));
    plot(&self, canvas, &tracer->samples, qn_rgb(QN_LOOK_ACCENT));
    qn_draw_graph_value(canvas, area, QN_TOP_LEFT, self.most);
    qn_draw_graph_value(canvas, area, QN_BOTTOM_LEFT, self.least);
}

void qn_draw_graph_value(qn_canvas *canvas, qn_rect area, qn_anchor corner, float value) {
    const qn_text_style style = qn_page_text(QN_FACE_BOLD, 11, QN_LOOK_TEXT, QN_TOP_LEFT);
    const qn_path text = qn_path_format(" %g ", (double)value);
    const qn_vec2 size = qn_text_size(canvas, &style, text.text);
    const qn_vec2 at = {corner == QN_TOP_RIGHT ? area.x + area.w - size.x : area.x,
                        corner == QN_BOTTOM_LEFT ? area.y + area.h - size.y : area.y};
    qn_draw_rect(canvas, (qn_rect){at.x, at.y - 1, size.x + 2, size.y + 2}, qn_rgb(QN_LOOK_NIGHT));
    qn_draw_text(canvas, at, &style, "%s", text.text);
}
