/* Pins over the entities of a 3D level, which find those that are behind a wall or are not drawn.
 */
#include "editor/kinds.h"
#include "editor/viewport.h"
#include "ui/tool_widgets.h"

#include <quoin/shapes.h>

/* In points. */
enum { RADIUS = 14, STEM = 7, RIM = 2, PICTURE = 20, PIN_FACE = 0x3e4453 };

/* The top of the entity's box, in pixels. False if it has no pin, or is out of sight. */
static bool find_foot(const qn_viewport *view, const qn_placement *placed, qn_vec2 *foot) {
    const qn_level *level = qn_sim_level(view->stage->sim);
    /* Nothing hides in a level of one layer. */
    bool shows_itself = level->grid.size.z == 1 && level->tables->entities[placed->kind].icon.file;
    if (!qn_viewport_is_3d(view) || shows_itself ||
        qn_placement_cell(placed).z >= qn_viewport_layers(view)) {
        return false;
    }
    qn_box box = qn_marker_box(level->tables, placed);
    qn_vec3 top = qn_box_centre(box);
    top.z = box.max.z;
    qn_rect picture = {0, 0, view->eye.output.x, view->eye.output.y};
    return qn_viewport_pixel(view, top, foot) && qn_rect_contains(picture, *foot);
}

static qn_vec2 head_of(const qn_viewport *view, qn_vec2 foot) {
    return qn_v2(foot.x, foot.y - (STEM + RADIUS) * view->scale);
}

uint32_t qn_viewport_pin_at(const qn_viewport *view, qn_vec2 pixel) {
    const qn_level *level = qn_sim_level(view->stage->sim);
    for (int32_t i = level->placements.count - 1; i >= 0; i--) {
        qn_vec2 foot;
        if (find_foot(view, &level->placements.items[i], &foot) &&
            qn_v2_distance(head_of(view, foot), pixel) <= RADIUS * view->scale) {
            return level->placements.items[i].id;
        }
    }
    return 0;
}

static void draw_pin(const qn_viewport *view, qn_canvas *canvas, const qn_placement *placed,
                     qn_vec2 foot, bool is_chosen) {
    const qn_entity_kind *kind = &view->stage->game->tables.entities[placed->kind];
    float scale = view->scale;
    qn_vec2 head = head_of(view, foot);
    qn_color rim = qn_rgb(is_chosen ? QN_EDITOR_SELECTED : kind->color);
    const qn_vec2 stem[] = {foot, {head.x - STEM * scale, head.y}, {head.x + STEM * scale, head.y}};
    qn_draw_polygon(canvas, stem, QN_COUNT(stem), rim);
    qn_draw_circle(canvas, head, RADIUS * scale, rim);
    qn_draw_circle(canvas, head, (RADIUS - RIM) * scale, qn_rgb(PIN_FACE));
    float side = PICTURE * scale;
    const qn_sprite picture = qn_icon_picture(view->stage->assets, kind->icon);
    if (picture.texture) {
        qn_draw_sprite_in(canvas, picture,
                          (qn_rect){head.x - side / 2, head.y - side / 2, side, side}, NULL);
    } else {
        qn_draw_icon(canvas, qn_kind_symbol(kind), head, side, qn_rgb(kind->color));
    }
}

void qn_viewport_draw_pins(const qn_viewport *view, qn_canvas *canvas, uint32_t chosen) {
    const qn_level *level = qn_sim_level(view->stage->sim);
    for (int32_t i = 0; i < level->placements.count; i++) {
        qn_vec2 foot;
        if (find_foot(view, &level->placements.items[i], &foot)) {
            draw_pin(view, canvas, &level->placements.items[i], foot,
                     level->placements.items[i].id == chosen);
        }
    }
}
