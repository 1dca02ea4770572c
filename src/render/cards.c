#include "render/cards.h"

#include "geometry/face.h"
#include "render/mesh.h"

void qn_view_mesh_cards(const qn_view *view) {
    qn_mesh *mesh = view->card_mesh;
    qn_mesh_clear(mesh);
    mesh->has_colors = true;
    const qn_vec3 normal = qn_v3_scale(view->forward, -1);
    for (int32_t i = 0; i < view->card_count; i++) {
        const qn_face face = qn_card_face(&view->cards[view->card_order[i]]);
        qn_face_corners_toward(&face, normal, qn_mesh_push_corners(&mesh->data));
    }
}
