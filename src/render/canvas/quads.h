/* What sprites, tiles and text share, inline because they do it thousands of times a frame. */
#ifndef QUOIN_RENDER_CANVAS_QUADS_H
#define QUOIN_RENDER_CANVAS_QUADS_H

#include "render/canvas/canvas.h"

#include <quoin/sprite.h>

QN_HOT_INLINE qn_sprite qn_sheet_frame_inline(const qn_sheet *sheet, int32_t index) {
    if (index < 0 || index >= sheet->columns * sheet->rows) {
        return (qn_sprite){0};
    }
    return (qn_sprite){sheet->texture,
                       sheet->x + index % sheet->columns * (sheet->frame_width + sheet->spacing),
                       sheet->y + index / sheet->columns * (sheet->frame_height + sheet->spacing),
                       sheet->frame_width, sheet->frame_height};
}

/* Whether `sprite` lies inside its texture, which a reload may have made smaller, and may be read
 * while drawing into the current output. */
QN_HOT_INLINE bool qn_canvas_can_read(const qn_canvas *canvas, qn_sprite sprite) {
    const qn_texture *texture = sprite.texture;
    return texture != NULL && texture != canvas->output->target && sprite.x >= 0 && sprite.y >= 0 &&
           sprite.width > 0 && sprite.height > 0 &&
           sprite.width <= texture->image.width - sprite.x &&
           sprite.height <= texture->image.height - sprite.y;
}

/* Whether that holds for every frame of `sheet`. */
QN_HOT_INLINE bool qn_canvas_can_read_sheet(const qn_canvas *canvas, const qn_sheet *sheet) {
    return sheet->spacing >= 0 && qn_canvas_can_read(canvas, qn_sheet_frame_inline(sheet, 0)) &&
           qn_canvas_can_read(canvas,
                              qn_sheet_frame_inline(sheet, sheet->columns * sheet->rows - 1));
}

/* Makes `quad` show `sprite` upright over `area`. */
QN_HOT_INLINE void qn_quad_set(qn_quad *quad, qn_sprite sprite, qn_rect area, qn_color tint) {
    quad->corner = qn_v2(area.x, area.y);
    quad->across = qn_v2(area.w, 0);
    quad->down = qn_v2(0, area.h);
    quad->u = (uint16_t)sprite.x;
    quad->v = (uint16_t)sprite.y;
    quad->width = (uint16_t)sprite.width;
    quad->height = (uint16_t)sprite.height;
    quad->tint = tint;
}

/* Turns a quad's picture within its outline, as QN_FLIP_ flags say. */
void qn_quad_flip(qn_quad *quad, uint32_t flip);

#endif
