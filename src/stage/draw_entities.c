/* Draws the entities of a 2D game by their icons. */
#include <quoin/icons.h>

#include "core/arena.h"
#include "core/misuse.h"
#include "render/canvas/canvas.h"
#include "sim/inspect.h"
#include "stage/draw_cells.h"
#include "stage/icons.h"
#include "world/lattice.h"

#include <quoin/box.h>
#include <quoin/shapes.h>

#include <stdlib.h>

typedef struct {
    float foot;
    const qn_entity *entity;
} standing_entity;

/* Among equals, the kinds that come first in the table are on top. */
static int compare_feet(const void *left, const void *right) {
    const standing_entity *a = left;
    const standing_entity *b = right;
    if (a->foot != b->foot) {
        return a->foot < b->foot ? -1 : 1;
    }
    if (a->entity->kind != b->entity->kind) {
        return b->entity->kind - a->entity->kind;
    }
    return a->entity->handle.bits < b->entity->handle.bits ? -1 : 1;
}

/* In the units of a band. */
static float foot_of(const qn_lattice *unit, qn_box box) {
    /* Puts it before the cell that it stands on, despite rounding. */
    const float hair = 1.0F / 256;
    if (unit->kind == QN_SQUARES) {
        return box.max.y;
    }
    return qn_lattice_point(unit, qn_v3_xy(qn_box_centre(box))).y +
           (box.max.y - box.min.y) * unit->size.y / 2 + hair;
}

void qn_draw_sorted(const qn_shot *shot,
                    void (*draw)(const qn_shot *shot, const qn_entity *entity)) {
    enum { MARGIN = 8 }; /* Cells by which a picture may reach beyond its entity's box. */
    const qn_entities *all = qn_sim_entities(shot->sim);
    standing_entity *order = qn_arena_alloc(&shot->canvas->frame.arena,
                                            (size_t)(qn_entity_count(all) + 1) * sizeof *order);
    const qn_region seen = qn_shot_visible_cells(shot);
    const qn_box near = {{(float)(seen.min.x - MARGIN), (float)(seen.min.y - MARGIN), -QN_MAX_SIDE},
                         {(float)(seen.max.x + MARGIN), (float)(seen.max.y + MARGIN), QN_MAX_SIDE}};
    const qn_lattice unit = qn_unit_lattice_of(qn_shot_tables(shot));
    int32_t count = 0;
    QN_EACH_ENTITY(entity, all) {
        const qn_box box = qn_box_around(qn_entity_shown_at(entity, shot->blend), entity->size);
        if (qn_box_overlaps(box, near)) {
            order[count++] = (standing_entity){foot_of(&unit, box), entity};
        }
    }
    qsort(order, (size_t)count, sizeof *order, compare_feet);
    qn_band band = QN_WHOLE_BAND;
    for (int32_t i = 0; i < count; i++) {
        if (order[i].foot > band.from) {
            qn_draw_layers(shot, QN_LAYERS_AMONG, (qn_band){band.from, order[i].foot});
            band.from = order[i].foot;
        }
        if (draw) {
            draw(shot, order[i].entity);
        } else {
            qn_draw_entity(shot, order[i].entity, NULL);
        }
    }
    qn_draw_layers(shot, QN_LAYERS_AMONG, band);
}

void qn_draw_entity_as(const qn_shot *shot, const qn_entity *entity, const char *tag, int64_t ticks,
                       const qn_sprite_style *style) {
    if (!qn_expect_given("qn_draw_entity", "entity", entity) ||
        !qn_expect_index("qn_draw_entity", "kind", entity->kind,
                         qn_shot_tables(shot)->entity_count)) {
        return;
    }
    const qn_entity_kind *kind = &qn_shot_tables(shot)->entities[entity->kind];
    const float side = (float)qn_shot_tables(shot)->cell_pixels;
    const qn_vec2 centre =
        qn_world_pixel(qn_shot_tables(shot), qn_entity_shown_at(entity, shot->blend));
    const qn_vec2 size = {entity->size.x * side,
                          entity->size.y * qn_lattice_of(qn_shot_tables(shot)).size.y};
    qn_icon icon = kind->icon;
    icon.tag = tag ? tag : icon.tag;
    const qn_icon_view view = qn_icon_view_at(shot->assets, &icon, ticks);
    if (!view.frames.texture) {
        const qn_rect box = {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
        qn_draw_round_rect(shot->canvas, box, side / 4, qn_rgb(kind->color));
        return;
    }
    /* Its handle stands in for a cell, so that it keeps its looks as it moves. */
    const qn_cell identity = {(int32_t)(entity->handle.bits & INT32_MAX), 0, 0};
    const qn_sprite sprite =
        qn_icon_choose_frame(shot, &view.frames, icon.set, qn_sim_grid(shot->sim), identity);
    qn_sprite_style standing =
        style ? *style : (qn_sprite_style){.flip = (uint32_t)qn_sim_placed_turn(shot->sim, entity)};
    const qn_vec2 trimmed = qn_v2_sub(view.size, qn_v2((float)sprite.width, (float)sprite.height));
    const qn_vec2 offset = {standing.flip & QN_FLIP_X ? trimmed.x - view.offset.x : view.offset.x,
                            standing.flip & QN_FLIP_Y ? trimmed.y - view.offset.y : view.offset.y};
    standing.origin = qn_v2_sub(qn_v2(view.size.x / 2, view.size.y), offset);
    qn_draw_sprite(shot->canvas, sprite, qn_v2(centre.x, centre.y + size.y / 2), &standing);
}

void qn_draw_entity(const qn_shot *shot, const qn_entity *entity, const qn_sprite_style *style) {
    qn_draw_entity_as(shot, entity, NULL, qn_sim_ticks(shot->sim), style);
}

void qn_draw_entities(const qn_shot *shot) {
    const qn_entities *all = qn_sim_entities(shot->sim);
    for (int32_t kind = qn_shot_tables(shot)->entity_count - 1; kind >= 0; kind--) {
        QN_EACH_OF_KIND(entity, all, kind) {
            qn_draw_entity(shot, entity, NULL);
        }
    }
}
