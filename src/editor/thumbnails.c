#include "editor/thumbnails.h"

#include "editor/kinds.h"
#include "stage/kit.h"
#include "stage/showcase.h"

#include <quoin/preview.h>

enum { SIDE = 96, MOST_IN_A_FRAME = 4 };

/* A reload may have emptied the model. */
static bool is_due(const qn_thumbnail *thumbnail) {
    const qn_model *model = thumbnail->model;
    return model->parts.count > 0 && thumbnail->pictured != model->parts.items[0].mesh;
}

qn_sprite qn_thumbnail_of(qn_thumbnails *thumbnails, qn_assets *assets, qn_icon icon) {
    const qn_model *model = qn_icon_model(assets, &icon);
    if (!model) {
        return qn_icon_picture(assets, icon);
    }
    if (model->parts.count == 0) {
        return (qn_sprite){0};
    }
    const bool is_joined = icon.set == QN_ICON_JOINED;
    int32_t index = 0;
    while (index < thumbnails->all.count && (thumbnails->all.items[index].model != model ||
                                             thumbnails->all.items[index].is_joined != is_joined)) {
        index++;
    }
    if (index == thumbnails->all.count) {
        *QN_PUSH(thumbnails->all) = (qn_thumbnail){model, is_joined};
    }
    const qn_thumbnail *thumbnail = &thumbnails->all.items[index];
    thumbnails->are_due |= is_due(thumbnail);
    return thumbnail->picture ? qn_texture_sprite(thumbnail->picture) : (qn_sprite){0};
}

void qn_thumbnails_take(qn_thumbnails *thumbnails, qn_canvas *canvas) {
    int32_t taken = 0;
    for (int32_t i = 0; taken < MOST_IN_A_FRAME && i < thumbnails->all.count; i++) {
        qn_thumbnail *thumbnail = &thumbnails->all.items[i];
        if (!is_due(thumbnail)) {
            continue;
        }
        if (!thumbnail->picture) {
            thumbnail->picture = qn_texture_create_target(SIDE, SIDE, QN_FILTER_LINEAR);
        }
        qn_draw_showcase(canvas, thumbnail->model,
                         &(qn_showcase){thumbnail->picture, .is_joined = thumbnail->is_joined});
        thumbnail->pictured = thumbnail->model->parts.items[0].mesh;
        taken++;
    }
    thumbnails->are_due = false;
}

void qn_thumbnails_free(qn_thumbnails *thumbnails) {
    for (int32_t i = 0; i < thumbnails->all.count; i++) {
        qn_texture_destroy(thumbnails->all.items[i].picture);
    }
    qn_free(thumbnails->all.items);
}
