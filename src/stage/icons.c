#include <quoin/icons.h>

#include "stage/map_art.h"

#include <quoin/autotile.h>
#include <quoin/prompt.h>
#include <quoin/shapes.h>
#include <quoin/stage.h>

#include <stdarg.h>
#include <stdio.h>

enum {
    CELL_KINDS = 256,
    LABEL_BYTES = 512,
    LABEL_MARGIN = 4,
    FRAME_TICKS = 20,
    LEAST_CELL_PIXELS = 4, /* From so far away that cells are smaller, one stands for several. */
};

static const qn_tables *tables_of(const qn_shot *shot) {
    return &qn_sim_game(shot->sim)->tables;
}

qn_sheet qn_icon_frames(qn_assets *assets, const qn_icon *icon) {
    if (!icon->file) {
        return (qn_sheet){0};
    }
    qn_texture *texture = qn_assets_texture(assets, icon->file);
    const qn_rect part = icon->part;
    const int32_t width = part.w > 0 ? (int32_t)part.w : qn_texture_width(texture);
    const int32_t height = part.h > 0 ? (int32_t)part.h : qn_texture_height(texture);
    const int32_t frame_width = icon->set == QN_ICON_SINGLE ? width : qn_min(width, height);
    return (qn_sheet){.texture = texture,
                      .x = (int32_t)part.x,
                      .y = (int32_t)part.y,
                      .frame_width = frame_width,
                      .frame_height = height,
                      .columns = width / frame_width,
                      .rows = 1};
}

static qn_sprite choose_frame(const qn_shot *shot, const qn_sheet *frames, qn_icon_set set,
                              qn_cell cell) {
    uint64_t frame = 0;
    if (set == QN_ICON_JOINED) {
        frame = qn_autotile_sides(qn_sim_grid(shot->sim), cell, (qn_join_rule){0});
    } else if (set != QN_ICON_SINGLE) {
        frame = qn_hash_bytes(&cell, sizeof cell, 0) % (uint64_t)frames->columns;
    }
    if (set == QN_ICON_ANIMATED) {
        frame += (uint64_t)(qn_sim_ticks(shot->sim) / FRAME_TICKS);
    }
    return qn_sheet_frame(frames, (int32_t)(frame % (uint64_t)frames->columns));
}

static qn_region visible_cells(const qn_shot *shot) {
    const float side = (float)tables_of(shot)->cell_pixels;
    const qn_rect seen = qn_canvas_visible(shot->canvas);
    return (qn_region){qn_cell_of(qn_v3(seen.x / side, seen.y / side, 0)),
                       qn_cell_of(qn_v3((seen.x + seen.w) / side, (seen.y + seen.h) / side, 0))};
}

static void draw_cell(const qn_shot *shot, const qn_cell_kind *kind, const qn_sheet *frames,
                      qn_cell cell, qn_rect rect) {
    if (frames->texture) {
        qn_draw_sprite_in(shot->canvas, choose_frame(shot, frames, kind->icon.set, cell), rect,
                          NULL);
    } else {
        qn_draw_rect(shot->canvas, rect, qn_rgb(kind->color));
    }
}

void qn_draw_cells(const qn_shot *shot) {
    const qn_tables *tables = tables_of(shot);
    const qn_grid *grid = qn_sim_grid(shot->sim);
    qn_sheet frames[CELL_KINDS];
    for (int32_t kind = 0; kind < tables->cell_count; kind++) {
        frames[kind] = qn_icon_frames(shot->assets, &tables->cells[kind].icon);
    }
    qn_shot_draw_map(shot);
    const qn_region visible = visible_cells(shot);
    const qn_region region = shot->editing ? qn_grid_clip(grid, visible) : visible;
    const float side = (float)tables->cell_pixels;
    const float stride = ceilf(LEAST_CELL_PIXELS / (side * qn_canvas_scale(shot->canvas)));
    for (int32_t y = region.min.y; y <= region.max.y; y += (int32_t)stride) {
        for (int32_t x = region.min.x; x <= region.max.x; x += (int32_t)stride) {
            const qn_cell cell = {x, y, 0};
            if (qn_map_art_shows(shot->map_art, cell)) {
                continue;
            }
            const qn_rect rect = {(float)x * side, (float)y * side, stride * side, stride * side};
            const int32_t kind = qn_grid_kind(grid, cell);
            draw_cell(shot, &tables->cells[0], &frames[0], cell, rect);
            if (kind != 0) {
                draw_cell(shot, &tables->cells[kind], &frames[kind], cell, rect);
            }
        }
    }
}

void qn_draw_entity(const qn_shot *shot, const qn_entity *entity, const qn_sprite_style *style) {
    const qn_entity_kind *kind = &tables_of(shot)->entities[entity->kind];
    const float side = (float)tables_of(shot)->cell_pixels;
    const qn_vec2 centre = qn_v2_scale(qn_v3_xy(qn_entity_shown_at(entity, shot->blend)), side);
    const qn_vec2 size = qn_v2_scale(qn_v3_xy(entity->size), side);
    const qn_sheet frames = qn_icon_frames(shot->assets, &kind->icon);
    if (!frames.texture) {
        const qn_rect box = {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
        qn_draw_round_rect(shot->canvas, box, side / 4, qn_rgb(kind->color));
        return;
    }
    /* Its handle stands in for a cell, so that it keeps its looks as it moves. */
    const qn_cell identity = {(int32_t)(entity->handle.bits & INT32_MAX), 0, 0};
    const qn_sprite sprite = choose_frame(shot, &frames, kind->icon.set, identity);
    qn_sprite_style standing = style ? *style : (qn_sprite_style){0};
    standing.origin = qn_v2((float)sprite.width / 2, (float)sprite.height);
    qn_draw_sprite(shot->canvas, sprite, qn_v2(centre.x, centre.y + size.y / 2), &standing);
}

void qn_draw_entities(const qn_shot *shot) {
    const qn_entities *all = qn_sim_entities(shot->sim);
    for (int32_t kind = tables_of(shot)->entity_count - 1; kind >= 0; kind--) {
        QN_EACH_OF_KIND(entity, all, kind) {
            qn_draw_entity(shot, entity, NULL);
        }
    }
}

void qn_draw_veil(const qn_shot *shot, qn_color color,
                  float (*thickness)(const qn_shot *shot, qn_cell cell)) {
    /* A square between the centres of four cells. Its corners 0 to 2 and 1 to 3 are triangles. */
    static const qn_cell CORNERS[] = {{-1, -1, 0}, {0, -1, 0}, {-1, 0, 0}, {0, 0, 0}};
    if (shot->editing) {
        return;
    }
    const qn_region region = visible_cells(shot);
    for (int32_t y = region.min.y; y <= region.max.y + 1; y++) {
        for (int32_t x = region.min.x; x <= region.max.x + 1; x++) {
            qn_vec2 points[QN_COUNT(CORNERS)];
            qn_color colors[QN_COUNT(CORNERS)];
            for (int32_t i = 0; i < QN_COUNT(CORNERS); i++) {
                const qn_cell cell = qn_cell_add(qn_cell_at(x, y, 0), CORNERS[i]);
                points[i] = qn_cell_pixel(shot, cell);
                colors[i] = qn_color_fade(color, qn_clampf(thickness(shot, cell), 0, 1));
            }
            qn_draw_triangle(shot->canvas, points, colors);
            qn_draw_triangle(shot->canvas, points + 1, colors + 1);
        }
    }
}

void qn_draw_label(const qn_shot *shot, qn_anchor anchor, const char *format, ...) {
    char text[LABEL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const qn_prompt_style style = {
        .text = {QN_FACE_PIXEL, .anchor = anchor, .outline = qn_rgb(0x1a1626)}, .bare = true};
    const qn_vec2 at = qn_canvas_anchor(shot->canvas, anchor, qn_v2(LABEL_MARGIN, LABEL_MARGIN));
    qn_draw_prompt(shot, at, &style, text);
}

qn_vec2 qn_cell_pixel(const qn_shot *shot, qn_cell cell) {
    return qn_v2_scale(qn_v3_xy(qn_cell_centre(cell)), (float)tables_of(shot)->cell_pixels);
}

void qn_aim_at(qn_shot *shot, qn_vec3 point) {
    const float side = (float)tables_of(shot)->cell_pixels;
    const qn_cell size = qn_sim_grid(shot->sim)->size;
    const qn_rect level = {0, 0, (float)size.x * side, (float)size.y * side};
    shot->camera2.centre = qn_v2_scale(qn_v3_xy(point), side);
    shot->camera2 = qn_camera2_clamp(shot->camera2, shot->size, level);
}
