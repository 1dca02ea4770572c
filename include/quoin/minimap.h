/* quoin/minimap.h: a part of the level, seen from above in a part of the screen. For `hud`. */
#ifndef QUOIN_MINIMAP_H
#define QUOIN_MINIMAP_H

#include <quoin/game.h>
#include <quoin/texture.h>

QN_BEGIN_DECLS

typedef struct {
    qn_rect frame;     /* On the screen. */
    qn_vec2 centre;    /* The point of the level in its middle, in cells. */
    float scale;       /* Units of the screen to a cell. */
    bool y_up;         /* As in a 3D world. */
    uint32_t backdrop; /* 0xRRGGBB, beyond the level and where nothing is known. Default dark. */
    /* The level as the game has drawn it, in place of the cells and the dots. Default none. */
    qn_texture *picture;
} qn_minimap;

/* One that shows the whole of the shot's level in `frame`. */
qn_minimap qn_minimap_of_level(const qn_shot *shot, qn_rect frame);
/* Where a point of the level is on the screen. It may be outside the frame. */
qn_vec2 qn_minimap_point(const qn_minimap *map, qn_vec2 place);
/* The same, but kept `margin` inside the frame: for a goal that is off the map. */
qn_vec2 qn_minimap_pin(const qn_minimap *map, qn_vec2 place, float margin);

/* Draws the cells of the main grid at height `z` and a dot for each entity, in their kinds'
 * colours. `is_known`, unless NULL, leaves out the cells that it denies, with what is in them. */
void qn_draw_minimap(const qn_shot *shot, const qn_minimap *map, int32_t z,
                     bool (*is_known)(const qn_sim *sim, qn_cell cell));

QN_END_DECLS
#endif
