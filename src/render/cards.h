/* Cards as triangles, for a renderer that has no quicker way to draw them. */
#ifndef QUOIN_RENDER_CARDS_H
#define QUOIN_RENDER_CARDS_H

#include "render/view.h"

static inline qn_face qn_card_face(const qn_card *card) {
    const qn_vec3 diagonal = qn_v3_add(card->right, card->up);
    return (qn_face){qn_v3_sub(card->centre, qn_v3_scale(diagonal, 0.5F)), card->right, card->up,
                     .color = card->color};
}

/* Fills the mesh that the view's draws of cards name. They are then draws like any other. */
void qn_view_mesh_cards(const qn_view *view);

#endif
