/* Where the camera is. Its span is the cells of ground from the top of the picture to its foot. */
#include "city.h"

#define WALKING_SPAN 3.3F
#define DRIVING_SPAN 5.2F
#define SPAN_PER_SPEED 0.75F
#define HEIGHT_PER_SPAN 1.2F

/* The eye keeps well above the roofs around it, with a longer lens to show the same ground. */
static float clear_height(const city *c, qn_vec2 centre) {
    enum { REACH = 6 };
    qn_cell middle = cell_under(centre);
    float height = 0;
    for (int32_t y = -REACH; y <= REACH; y++) {
        for (int32_t x = -REACH; x <= REACH; x++) {
            float roof = STOREY_HEIGHT *
                         (float)map_at(c->map, qn_cell_add(middle, qn_cell_at(x, y, 0))).storeys;
            height = qn_maxf(height, 2 * roof + 2 - 0.08F * (float)(x * x + y * y));
        }
    }
    return height;
}

static view_state ideal_view(const city *c) {
    view_state view = {c->player->position, WALKING_SPAN, 0};
    if (c->player->vehicle != NONE) {
        const vehicle *car = &c->state->vehicles[c->player->vehicle];
        view.centre = moved(view.centre, car->velocity, 0.5F * qn_minf(c->player->zoom, 1));
        view.span = DRIVING_SPAN + SPAN_PER_SPEED * speed_of(car);
    }
    view.span *= c->player->zoom;
    view.height = qn_maxf(view.span * HEIGHT_PER_SPAN, clear_height(c, view.centre));
    return view;
}

void city_camera_reset(city *c) {
    c->player->view = ideal_view(c);
    c->player->previous_view = c->player->view;
}

void city_camera_tick(city *c) {
    int32_t zooming = qn_held_axis(c->sim, ACTION_ZOOM_IN, ACTION_ZOOM_OUT);
    c->player->zoom = qn_clampf(c->player->zoom * (1 + 0.02F * (float)zooming), 0.5F, 3.5F);

    view_state ideal = ideal_view(c);
    float ease = zooming ? 0.15F : 0.03F;
    c->player->previous_view = c->player->view;
    c->player->view.centre = qn_v2_lerp(c->player->view.centre, ideal.centre, 0.09F);
    c->player->view.span = qn_lerp(c->player->view.span, ideal.span, ease);
    c->player->view.height = qn_lerp(c->player->view.height, ideal.height,
                                     ideal.height > c->player->view.height ? 0.05F : ease / 2);
}
