/* A canvas's coordinates: the virtual screen, cameras, clips and anchors. */
#include "core/extents.h"
#include "render/canvas/canvas.h"
#include "render/canvas/frames.h"

#include "core/misuse.h"

static const qn_mapping unchanged = {.scale = 1};

static qn_mapping chain(qn_mapping first, qn_mapping second) {
    return (qn_mapping){first.scale * second.scale, qn_map_point(second, first.offset)};
}

static qn_mapping space_to_output(const qn_output *output) {
    return chain(output->to_grid, output->grid_to_output);
}

static qn_bounds current_clip(const qn_output *output) {
    return output->clips[qn_min(output->clip_depth, QN_MAX_CLIPS - 1)];
}

static qn_rect unmap_bounds(qn_mapping mapping, qn_bounds bounds) {
    return qn_rect_between(qn_unmap_point(mapping, qn_v2((float)bounds.x0, (float)bounds.y0)),
                           qn_unmap_point(mapping, qn_v2((float)bounds.x1, (float)bounds.y1)));
}

/* The pixels that `rect` touches. */
static qn_bounds bounds_around(qn_rect rect) {
    return (qn_bounds){qn_floor(rect.x), qn_floor(rect.y), (int32_t)ceilf(rect.x + rect.w),
                       (int32_t)ceilf(rect.y + rect.h)};
}

void qn_canvas_update_pen(qn_canvas *canvas) {
    const qn_output *output = canvas->output;
    qn_pen pen = {.to_grid = output->to_grid,
                  .from_grid = output->grid_to_output,
                  .clip = current_clip(output)};
    pen.small = output->pixel_art && output->screen.scale > 1 && output == canvas->screen &&
                !output->touched;
    if (pen.small) {
        qn_bounds all = {0, 0, (int32_t)output->screen_size.x, (int32_t)output->screen_size.y};
        pen.from_grid = unchanged;
        pen.clip = qn_bounds_intersect(all, bounds_around(unmap_bounds(output->screen, pen.clip)));
    }
    pen.hard_edges = output->pixel_art && pen.from_grid.scale == 1;
    pen.seen = unmap_bounds(unchanged, pen.clip);
    if (canvas->refused_targets > 0 || qn_bounds_empty(current_clip(output))) {
        pen.clip = (qn_bounds){0};
        pen.seen = (qn_rect){NAN, NAN, 0, 0};
    }
    pen.grid_low = qn_unmap_point(pen.from_grid, qn_v2(pen.seen.x, pen.seen.y));
    pen.grid_high =
        qn_unmap_point(pen.from_grid, qn_v2(pen.seen.x + pen.seen.w, pen.seen.y + pen.seen.h));
    canvas->pen = pen;
    canvas->batch = NULL;
}

static qn_bounds whole_output(const qn_output *output) {
    return (qn_bounds){0, 0, output->width, output->height};
}

static qn_bounds screen_area(const qn_output *output) {
    qn_vec2 far_corner = qn_map_point(output->screen, output->screen_size);
    far_corner = qn_v2(qn_snap(far_corner.x), qn_snap(far_corner.y));
    qn_bounds area = bounds_around(qn_rect_between(output->screen.offset, far_corner));
    return qn_bounds_intersect(area, whole_output(output));
}

/* Selects a space that `mapping` takes to the virtual screen if `pixel_art`, else to the output. */
static void select_space(qn_canvas *canvas, qn_mapping mapping, bool pixel_art, qn_bounds area) {
    qn_output *output = canvas->output;
    output->to_grid = mapping;
    output->grid_to_output = pixel_art ? output->screen : unchanged;
    output->pixel_art = pixel_art;
    output->camera_corner = qn_v2(0, 0);
    output->clips[0] = area;
    output->clip_depth = 0;
    qn_canvas_update_pen(canvas);
}

void qn_canvas_use_screen(qn_canvas *canvas) {
    const qn_output *output = canvas->output;
    qn_mapping mapping = output->whole_pixels ? unchanged : output->screen;
    select_space(canvas, mapping, output->whole_pixels, screen_area(output));
}

void qn_canvas_use_pixels(qn_canvas *canvas) {
    select_space(canvas, unchanged, false, whole_output(canvas->output));
}

/* The camera's position is rounded as a sprite's is, so a sprite that it follows holds still. */
static qn_mapping look_at(qn_vec2 centre, float scale, qn_rect area) {
    return (qn_mapping){scale,
                        {area.x - floorf(centre.x * scale - area.w / 2 + 0.5F),
                         area.y - floorf(centre.y * scale - area.h / 2 + 0.5F)}};
}

void qn_canvas_use_world(qn_canvas *canvas, qn_camera2 camera) {
    qn_output *output = canvas->output;
    bool on_screen = output == canvas->screen;
    float zoom = camera.zoom > 0 ? camera.zoom : 1;
    qn_bounds area = screen_area(output);

    if (output == canvas->overridden) {
        area = whole_output(output);
        qn_camera2 given = canvas->override;
        select_space(canvas, look_at(given.centre, given.zoom, unmap_bounds(unchanged, area)),
                     false, area);
    } else if (output->whole_pixels && zoom == floorf(zoom)) {
        qn_rect screen = {0, 0, output->screen_size.x, output->screen_size.y};
        select_space(canvas, look_at(camera.centre, zoom, screen), true, area);
    } else {
        float scale = zoom * output->screen.scale;
        select_space(canvas, look_at(camera.centre, scale, unmap_bounds(unchanged, area)), false,
                     area);
    }

    qn_rect visible = qn_canvas_visible(canvas);
    output->camera_corner = qn_v2(visible.x, visible.y);
    if (on_screen) {
        canvas->world = space_to_output(output);
    }
}

void qn_canvas_override_camera(qn_canvas *canvas, const qn_camera2 *camera) {
    canvas->overridden = camera != NULL ? canvas->output : NULL;
    if (camera != NULL) {
        canvas->override = (qn_camera2){camera->centre, camera->zoom > 0 ? camera->zoom : 1};
    }
}

void qn_canvas_set_resolution(qn_canvas *canvas, int32_t width, int32_t height, qn_fit fit) {
    qn_output *output = canvas->output;
    if (canvas->small_in_use && output == canvas->screen) {
        qn_canvas_leave_small(canvas);
    }
    qn_vec2 room = qn_canvas_output_size(canvas);
    qn_vec2 size = {(float)qn_max(width, 1), (float)qn_max(height, 1)};
    float scale = qn_minf(room.x / size.x, room.y / size.y);
    /* An output that is smaller than the virtual screen still shows all of it. */
    output->whole_pixels = fit != QN_FIT_SMOOTH && scale >= 1;
    if (output->whole_pixels) {
        scale = floorf(scale);
    }

    qn_vec2 corner = {0, 0};
    if (fit == QN_FIT_BARS) {
        corner.x = floorf(qn_maxf(room.x - size.x * scale, 0) / 2);
        corner.y = floorf(qn_maxf(room.y - size.y * scale, 0) / 2);
    } else if (output->whole_pixels) {
        size = qn_v2(ceilf(room.x / scale), ceilf(room.y / scale));
    } else {
        size = qn_v2(room.x / scale, room.y / scale);
    }
    output->screen_size = size;
    output->screen = (qn_mapping){scale, corner};
    qn_canvas_use_screen(canvas);
}

void qn_canvas_set_scale(qn_canvas *canvas, float scale) {
    qn_output *output = canvas->output;
    qn_canvas_set_resolution(canvas, output->width, output->height, QN_FIT_SMOOTH);
    if (scale > 0) {
        output->screen.scale = scale;
        output->screen_size = qn_v2((float)output->width / scale, (float)output->height / scale);
        qn_canvas_use_screen(canvas);
    }
}

qn_bounds qn_canvas_bounds_of(const qn_canvas *canvas, qn_rect rect) {
    const qn_output *output = canvas->output;
    qn_pen pen = {.to_grid = output->to_grid, .from_grid = output->grid_to_output};
    qn_rect area = qn_pen_snap_rect(&pen, rect);
    qn_bounds bounds = {(int32_t)qn_snap(area.x), (int32_t)qn_snap(area.y),
                        (int32_t)qn_snap(area.x + area.w), (int32_t)qn_snap(area.y + area.h)};
    return qn_bounds_intersect(bounds, current_clip(output));
}

void qn_canvas_push_clip(qn_canvas *canvas, qn_rect rect) {
    qn_output *output = canvas->output;
    qn_bounds clip = qn_canvas_bounds_of(canvas, rect);
    output->clip_depth++;
    if (QN_EXPECT(output->clip_depth < QN_MAX_CLIPS, "clips are nested past the limit of %d",
                  QN_MAX_CLIPS - 1)) {
        output->clips[output->clip_depth] = clip;
    }
    qn_canvas_update_pen(canvas);
}

void qn_canvas_pop_clip(qn_canvas *canvas) {
    if (QN_EXPECT(canvas->output->clip_depth > 0,
                  "no clip has been pushed since the space was chosen")) {
        canvas->output->clip_depth--;
    }
    qn_canvas_update_pen(canvas);
}

qn_vec2 qn_canvas_output_size(const qn_canvas *canvas) {
    return qn_v2((float)canvas->output->width, (float)canvas->output->height);
}

qn_vec2 qn_canvas_screen_size(const qn_canvas *canvas) {
    return canvas->output->screen_size;
}

float qn_canvas_scale(const qn_canvas *canvas) {
    return space_to_output(canvas->output).scale;
}

qn_rect qn_canvas_visible(const qn_canvas *canvas) {
    return unmap_bounds(space_to_output(canvas->output), current_clip(canvas->output));
}

qn_vec2 qn_canvas_from_output(const qn_canvas *canvas, qn_vec2 pixel) {
    return qn_unmap_point(space_to_output(canvas->output), pixel);
}

qn_vec2 qn_canvas_to_output(const qn_canvas *canvas, qn_vec2 point) {
    return qn_map_point(space_to_output(canvas->output), point);
}

qn_vec2 qn_canvas_screen_point(const qn_canvas *canvas, qn_vec2 pixel) {
    return qn_unmap_point(canvas->screen->screen, pixel);
}

qn_vec2 qn_canvas_world_point(const qn_canvas *canvas, qn_vec2 pixel) {
    return qn_unmap_point(canvas->world, pixel);
}

qn_vec2 qn_anchor_fraction(qn_anchor anchor) {
    int32_t column = (int32_t)anchor % 3;
    int32_t row = (int32_t)anchor / 3;
    return qn_v2((float)column / 2, (float)row / 2);
}

qn_rect qn_rect_anchor(qn_rect outer, qn_anchor anchor, qn_vec2 size, qn_vec2 margin) {
    qn_vec2 at = qn_anchor_fraction(anchor);
    /* A margin points inward from an edge, and right or down from the middle. */
    float shift_x = at.x == 1 ? -margin.x : margin.x;
    float shift_y = at.y == 1 ? -margin.y : margin.y;
    return (qn_rect){outer.x + (outer.w - size.x) * at.x + shift_x,
                     outer.y + (outer.h - size.y) * at.y + shift_y, size.x, size.y};
}

qn_vec2 qn_canvas_anchor(const qn_canvas *canvas, qn_anchor anchor, qn_vec2 margin) {
    qn_rect point = qn_rect_anchor(qn_canvas_visible(canvas), anchor, qn_v2(0, 0), margin);
    return qn_v2(point.x, point.y);
}
