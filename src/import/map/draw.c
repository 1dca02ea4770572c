/* Draws a map: places each layer on the canvas, with its parallax. */
#include "import/map/painter.h"

static qn_vec2 scale_of(const qn_tilemap_style *style) {
    return style->scale.x > 0 && style->scale.y > 0 ? style->scale : qn_v2(1, 1);
}

static qn_rect seen_from(qn_canvas *canvas, qn_vec2 origin, qn_vec2 scale) {
    qn_rect view = qn_canvas_visible(canvas);
    return (qn_rect){(view.x - origin.x) / scale.x, (view.y - origin.y) / scale.y, view.w / scale.x,
                     view.h / scale.y};
}

/* LDtk draws a distant layer smaller, by its factor across, about the middle of its level. */
static void shrink(map_painter *p, const qn_map_level *level) {
    const float least = 0.01F;
    const qn_vec2 share = p->layer->parallax;
    const float factor = qn_maxf(1 - share.x, least);
    const qn_vec2 inset = qn_v2_sub(p->layer->offset, qn_v2(level->area.x, level->area.y));
    p->origin.x += (share.x * level->area.w / 2 + (factor - 1) * inset.x) * p->scale.x;
    p->origin.y += (share.y * level->area.h / 2 + (factor - 1) * inset.y) * p->scale.y;
    p->scale = qn_v2_scale(p->scale, factor);
}

static const qn_tilemap_style PLAIN_STYLE;

void qn_draw_map_layer(qn_canvas *canvas, const qn_tilemap *map, const qn_map_level *level,
                       const qn_map_layer *layer, const qn_tilemap_style *style) {
    style = style ? style : &PLAIN_STYLE;
    map_painter p = {canvas, map, layer, style, style->position, scale_of(style)};
    p.ink =
        (qn_sprite_style){.tint = layer->tint, .fade = 1 - layer->opacity, .blend = layer->blend};
    qn_rect view = seen_from(canvas, p.origin, p.scale);
    qn_vec2 offset = layer->offset;
    if (!style->no_parallax) {
        offset.x += layer->parallax.x * (view.x + view.w / 2 - level->parallax_origin.x);
        offset.y += layer->parallax.y * (view.y + view.h / 2 - level->parallax_origin.y);
    }
    if (layer->tint.a == 0 || view.w <= 0 || view.h <= 0) {
        return;
    }
    /* LDtk hides the tiles that lie past a level's edge, but not the entities. */
    const bool clipped = map->is_ldtk && layer->kind != QN_LAYER_OBJECTS;
    if (clipped) {
        qn_canvas_push_clip(canvas, on_canvas(&p, level->area));
    }
    p.origin = qn_v2(p.origin.x + offset.x * p.scale.x, p.origin.y + offset.y * p.scale.y);
    if (layer->shrinks && !style->no_parallax) {
        shrink(&p, level);
    }
    p.view = seen_from(canvas, p.origin, p.scale);
    if (layer->kind == QN_LAYER_CELLS) {
        qn_map_draw_cells(&p);
    } else if (layer->kind == QN_LAYER_IMAGE) {
        qn_map_draw_image(&p);
    }
    qn_map_draw_objects(&p);
    if (clipped) {
        qn_canvas_pop_clip(canvas);
    }
}

void qn_draw_map_level(qn_canvas *canvas, const qn_tilemap *map, const qn_map_level *level,
                       const qn_tilemap_style *style) {
    style = style ? style : &PLAIN_STYLE;
    if (map->is_ldtk &&
        !qn_areas_touch(level->area, seen_from(canvas, style->position, scale_of(style)))) {
        return;
    }
    for (int32_t i = 0; i < level->layer_count; i++) {
        const qn_map_layer *layer = &map->layers.items[level->first_layer + i];
        if (layer->visible) {
            qn_draw_map_layer(canvas, map, level, layer, style);
        }
    }
}

void qn_draw_tilemap(qn_canvas *canvas, const qn_tilemap *map, const qn_tilemap_style *style) {
    for (int32_t i = 0; i < map->parts.count; i++) {
        const qn_map_part *part = &map->parts.items[i];
        qn_tilemap_style moved = style ? *style : PLAIN_STYLE;
        moved.position.x += part->position.x * scale_of(&moved).x;
        moved.position.y += part->position.y * scale_of(&moved).y;
        qn_draw_tilemap(canvas, part->map, &moved);
    }
    for (int32_t i = 0; i < map->levels.count; i++) {
        qn_draw_map_level(canvas, map, &map->levels.items[i], style);
    }
}

void qn_draw_map_background(qn_canvas *canvas, const qn_map_level *level,
                            const qn_tilemap_style *style) {
    style = style ? style : &PLAIN_STYLE;
    const map_painter p = {.origin = style->position, .scale = scale_of(style)};
    qn_draw_rect(canvas, on_canvas(&p, level->area), level->background);
}
