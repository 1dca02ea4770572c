/* Billboards that can be cards, which cost a fraction of what loose faces do. */
#ifndef QUOIN_RENDER_SCENE_CARDS_H
#define QUOIN_RENDER_SCENE_CARDS_H

#include "render/scene/scene.h"

/* What a card has for a surface when there is nothing to draw. */
enum { QN_CARD_UNSEEN = -1 };

/* The material's surface if cards can have it, or else QN_CARD_UNSEEN. */
int32_t qn_scene_card_surface(qn_scene *scene, const qn_material *material);

/* Fills in a card for a billboard that is not upright and has a size. Returns false, and leaves it
 * unseen, if fog changes too much across it. Threads may call this at once. */
bool qn_scene_make_card(const qn_scene *scene, int32_t surface, const qn_billboard *billboard,
                        qn_card *card);

/* Adds cards for the caller to fill in. */
static inline qn_card *qn_scene_push_cards(qn_scene *scene, int32_t count) {
    QN_RESERVE(scene->cards, scene->cards.count + count);
    scene->cards.count += count;
    return scene->cards.items + scene->cards.count - count;
}

#endif
