/* The picture that a kind's icon shows. */
#ifndef QUOIN_STAGE_ICONS_H
#define QUOIN_STAGE_ICONS_H

#include <quoin/icons.h>

/* What an icon shows at some moment. */
typedef struct {
    qn_sheet frames; /* One, unless it has a `set`. None if it names no picture. */
    qn_vec2 size;    /* Of a frame before its clear edges were trimmed. */
    qn_vec2 offset;  /* Of what is left, in that. */
} qn_icon_view;

qn_icon_view qn_icon_view_at(qn_assets *assets, const qn_icon *icon, int64_t ticks);
/* Its frames at tick 0. */
qn_sheet qn_icon_frames(qn_assets *assets, const qn_icon *icon);
/* The frame of a set that a cell of `grid` shows now. */
qn_sprite qn_icon_choose_frame(const qn_shot *shot, const qn_sheet *frames, qn_icon_set set,
                               const qn_grid *grid, qn_cell cell);

#endif
