/* Each gear's speed and ratio, or its trouble. A label says as much as fits on its gear, and all of
 * it when the gear is selected or pointed at. */
#include "workbench.h"

#include <quoin/number.h>
#include <quoin/shapes.h>
#include <quoin/text.h>

#include <stdio.h>

/* In a larger window, labels grow as the widgets do. */
enum { PAGE_WIDTH = 1280, PAGE_HEIGHT = 720 };
enum { TEXT_SIZE = 11, LINE_HEIGHT = 12, PADDING_X = 4, PADDING_Y = 2, RIM_PLACES = 8 };
static const float WIDEST_SHARE = 0.66F; /* Of its gear's diameter, that a label may cover. */
static const float RESTING_RPM = 0.05F;
static const float TREMBLE = 0.1F; /* The share by which backlash moves a measured speed. */
static const uint32_t TROUBLES = GEARS_CLASHES | GEARS_JAMMED;

typedef struct {
    char first[48], second[48]; /* The second line may be empty. */
} label;

typedef struct {
    const qn_shot *shot;
    const gears_review *review;
    qn_rect taken[GEARS_MAX];
    int32_t count;
} page;

/* Three figures are all that the eye takes in. */
static qn_number_text brief(float value) {
    const float size = fabsf(value);
    const int32_t decimals = (size < 100) + (size < 10) + (size < 0.1F);
    return qn_number_format_rounded(size, decimals);
}

/* A measured speed that is near the ideal one is shown as that, so that it does not flicker. */
static float steady_speed(const page *on, const gears_body *body) {
    for (int32_t i = 0; i < on->review->count; i++) {
        const qn_cog *other = &on->review->cogs[i];
        if (qn_cog_has_motor(other) && gears_body_at(on->shot->sim, i)->train == body->train) {
            const float ideal = (float)body->ratio * other->rpm;
            if (fabsf(body->speed - ideal) < TREMBLE * fabsf(ideal)) {
                return ideal;
            }
        }
    }
    return fabsf(body->speed) < RESTING_RPM ? 0 : body->speed;
}

static label describe(const page *on, int32_t index) {
    static const label FLAWS[QN_FLAW_KIND_COUNT] = {[QN_FLAW_INTERFERENCE] = {"Interferes"},
                                                    [QN_FLAW_SPACING] = {"Badly spaced"},
                                                    [QN_FLAW_AXLE] = {"Axle blocked"},
                                                    [QN_FLAW_CONTACT] = {"Poor contact"},
                                                    [QN_FLAW_WALL] = {"Thin wall"}};
    const qn_cog *self = &on->review->cogs[index];
    const gears_body *body = gears_body_at(on->shot->sim, index);
    const qn_flaw *flaw = gears_flaw_of(on->review, index);
    if (body->flags & TROUBLES) {
        return gears_clashes(body) ? (label){"Does not fit"} : (label){"Jammed"};
    }
    if (flaw && flaw->kind != QN_FLAW_UNHELD) {
        return FLAWS[flaw->kind];
    }
    label out = {""};
    const float ratio = (float)fabs(body->ratio);
    snprintf(out.first, sizeof out.first, "%.16s %s", brief(steady_speed(on, body)).text,
             qn_cog_is_rack(self) ? "mm/s" : "rpm");
    if (ratio > 1e-6F && !qn_cog_is_rack(self)) {
        snprintf(out.second, sizeof out.second, "%.16s:%.16s", brief(qn_maxf(1 / ratio, 1)).text,
                 brief(qn_maxf(ratio, 1)).text);
    }
    return out;
}

/* Where a point of a gear's face is on the page. `offset` is to the viewer's right, and away. */
static bool project(const page *on, int32_t index, qn_pose offset, qn_vec2 *out) {
    const qn_shot *shot = on->shot;
    const gears_workbench *bench = shot->art;
    const qn_pose centre = on->review->cogs[index].pose;
    const qn_pose at = qn_pose_to_world((qn_pose){centre.x, centre.y, bench->orbit.yaw}, offset);
    return qn_camera3_project(&shot->camera3, qn_canvas_visible(shot->canvas),
                              gears_in_scene(at.x, at.y, gears_top_of(bench, shot->sim, index)),
                              out);
}

static bool is_free(const page *on, qn_rect plate) {
    for (int32_t i = 0; i < on->count; i++) {
        if (qn_rect_overlaps(plate, on->taken[i])) {
            return false;
        }
    }
    return true;
}

static const qn_text_style FIRST_LINE = {QN_FACE_BOLD, .size = TEXT_SIZE,
                                         .color = {244, 235, 216, 255}, .anchor = QN_CENTRE};
static const qn_text_style SECOND_LINE = {
    .size = TEXT_SIZE, .color = {232, 190, 110, 255}, .anchor = QN_CENTRE};

static qn_rect plate_for(const page *on, const label *text, qn_vec2 centre) {
    qn_canvas *canvas = on->shot->canvas;
    const float width = qn_maxf(qn_text_size(canvas, &FIRST_LINE, text->first).x,
                                qn_text_size(canvas, &SECOND_LINE, text->second).x) +
                        2 * PADDING_X;
    const float height = (text->second[0] ? 2.0F : 1.0F) * LINE_HEIGHT + 2 * PADDING_Y;
    return (qn_rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

static bool is_troubled(const page *on, int32_t index) {
    const qn_flaw *flaw = gears_flaw_of(on->review, index);
    return (gears_body_at(on->shot->sim, index)->flags & TROUBLES) ||
           (flaw && flaw->kind != QN_FLAW_UNHELD);
}

static void draw_plate(page *on, qn_rect plate, const label *text, bool troubled) {
    qn_canvas *canvas = on->shot->canvas;
    const qn_vec2 line = {plate.x + plate.w / 2, plate.y + PADDING_Y + LINE_HEIGHT / 2.0F};
    qn_draw_round_rect(canvas, plate, 5,
                       qn_color_fade(qn_rgb(troubled ? 0xB3261A : 0x14120F), 0.92F));
    qn_draw_text(canvas, line, &FIRST_LINE, "%s", text->first);
    qn_draw_text(canvas, qn_v2(line.x, line.y + LINE_HEIGHT), &SECOND_LINE, "%s", text->second);
    on->taken[on->count++] = plate;
}

/* It goes on the hub, where it hides no tooth. Without a free hub, it goes at the first free
 * place round the rim, from the front. */
static void draw_label(page *on, int32_t index, bool in_full) {
    const qn_cog *self = &on->review->cogs[index];
    const gears_body *body = gears_body_at(on->shot->sim, index);
    const double to_rim = self->sizes.root_diameter / 2 * (qn_cog_is_ring(self) ? 1.04 : 0.85);
    qn_vec2 hub;
    qn_vec2 side;
    if (!project(on, index, (qn_pose){0}, &hub) ||
        !project(on, index, (qn_pose){.x = qn_cog_radius(self)}, &side)) {
        return;
    }
    const float diameter = 2 * qn_v2_distance(hub, side);
    label text = describe(on, index);
    if (!in_full && plate_for(on, &text, hub).w > WIDEST_SHARE * diameter) {
        text = (label){""};
        snprintf(text.first, sizeof text.first, "%.16s", brief(steady_speed(on, body)).text);
    }
    qn_rect plate = plate_for(on, &text, hub);
    bool placed = !qn_cog_is_ring(self) && is_free(on, plate);
    for (int32_t step = 0; step < RIM_PLACES && !placed; step++) {
        const qn_pose way = {.angle = step * COG_TURN / RIM_PLACES};
        qn_vec2 rim = hub;
        project(on, index, qn_pose_to_world(way, (qn_pose){.y = -to_rim}), &rim);
        plate = plate_for(on, &text, rim);
        placed = is_free(on, plate);
    }
    if (placed && (in_full || plate.w < diameter)) {
        draw_plate(on, plate, &text, is_troubled(on, index));
    }
}

static bool is_in_focus(const page *on, int32_t index) {
    const gears_workbench *bench = on->shot->art;
    const uint32_t id = qn_sim_level(on->shot->sim)->placements.items[index].id;
    return id == bench->selected || id == bench->pointer.hovered;
}

/* Gears that turn as one have one label, on the uppermost. */
static bool is_under_a_stack(const page *on, int32_t index) {
    for (int32_t i = 0; i < on->review->count; i++) {
        if (gears_body_at(on->shot->sim, i)->parent == index &&
            on->review->cogs[i].mount == QN_COG_STACKED) {
            return true;
        }
    }
    return false;
}

/* The planets of a lower stage are out of sight. */
static bool is_under_planets(const page *on, int32_t index) {
    const qn_cog *self = &on->review->cogs[index];
    const qn_cog *end = on->review->cogs + on->review->count;
    for (const qn_cog *ring = on->review->cogs; self->mount == QN_COG_CARRIED && ring < end;
         ring++) {
        if (qn_cog_is_ring(ring) && ring->layer > self->layer &&
            qn_cog_distance(ring, self) < qn_cog_radius(ring)) {
            return true;
        }
    }
    return false;
}

static bool has_label(const page *on, int32_t index) {
    const gears_workbench *bench = on->shot->art;
    const gears_body *body = gears_body_at(on->shot->sim, index);
    const qn_cog_mount mount = on->review->cogs[index].mount;
    if (gears_clashes(body)) {
        return true;
    }
    if (body->flags & GEARS_JAMMED) {
        return body->train == index; /* One speaks for the train, whose colour shows the rest. */
    }
    if (is_troubled(on, index)) {
        return true;
    }
    const bool is_hidden =
        (is_under_a_stack(on, index) || is_under_planets(on, index)) && !is_in_focus(on, index);
    const bool lies_idle = mount == QN_COG_LOOSE && fabsf(body->speed) < 10 * RESTING_RPM;
    return !bench->views.no_labels && !is_hidden && !lies_idle;
}

void gears_draw_labels(const qn_shot *shot) {
    const qn_vec2 output = qn_canvas_output_size(shot->canvas);
    qn_canvas_set_resolution(shot->canvas, qn_clamp((int32_t)output.x, 1, PAGE_WIDTH),
                             qn_clamp((int32_t)output.y, 1, PAGE_HEIGHT), QN_FIT_SMOOTH);
    page on = {shot, gears_review_of(shot->art, shot->sim)};
    /* The upper gears go first, since they hide the hubs of those below. */
    for (int32_t layer = GEARS_LAYERS - 1; layer >= 0; layer--) {
        for (int32_t i = 0; i < on.review->count; i++) {
            if (on.review->cogs[i].layer == layer && has_label(&on, i)) {
                draw_label(&on, i, is_troubled(&on, i) || is_in_focus(&on, i));
            }
        }
    }
}
