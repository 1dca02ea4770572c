/* Textures and their atlas cells as 3D draws read them. A map lives as long as its texture. */
#ifndef QUOIN_RENDER_MAP_H
#define QUOIN_RENDER_MAP_H

#include "render/view.h"

/* The map of `cell`, or of the whole texture if that has no size. NULL for a NULL texture. */
qn_map *qn_map_of(const struct qn_texture *texture, qn_rect cell, qn_map_kind kind);

typedef void qn_map_visitor(void *context, qn_map *map);

/* Calls `visit` for each use of a map in the view. The map has by then followed any change to its
 * texture, which an earlier pass of the frame may have drawn into. */
void qn_view_visit_maps(const qn_view *view, qn_map_visitor *visit, void *context);

#endif
