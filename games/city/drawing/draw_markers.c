/* What floats over the streets: pickups, mission markers and the route. */
#include "draw.h"

enum { ROUTE_CELLS_SHOWN = 9 };

static void draw_badge(const painter *p, int32_t icon, qn_vec2 at, float size, uint32_t halo) {
    float bob = qn_sin(p->seconds * 4 + at.x + at.y);
    city_draw_decal(
        p, &p->additive,
        (decal){SPRITE_GLOW, at, .z = 0.014F, square(2.6F * size), translucent(halo, 0.55F)});
    city_draw_icon_decal(
        p, (decal){icon, at, .z = 0.2F + 0.04F * bob, square(size * (1 + 0.06F * bob))},
        QN_DEPTH_TESTED);
}

/* A ring to drive into, with a ripple running inward. */
static void draw_ring(const painter *p, qn_vec2 at, uint32_t color) {
    float ripple = fmodf(p->seconds * 0.8F, 1);
    city_draw_decal(p, &p->unlit,
                    (decal){SPRITE_RING, at, .z = 0.006F, square(1.9F * MARKER_RADIUS),
                            translucent(color, 0.9F)});
    city_draw_decal(p, &p->additive,
                    (decal){SPRITE_RING, at, .z = 0.007F,
                            square(1.9F * MARKER_RADIUS * (1 - 0.7F * ripple)),
                            translucent(color, 0.6F * (1 - ripple))});
}

static void draw_entities(const painter *p) {
    static const struct {
        int32_t icon;
        uint32_t halo;
    } looks[] = {[ENTITY_CASH] = {ICON_CASH, 0x40e080},
                 [ENTITY_REPAIR] = {ICON_REPAIR, 0xff9040},
                 [ENTITY_BRIBE] = {ICON_BRIBE, INK_BLUE},
                 [ENTITY_GEM] = {ICON_GEM, 0xc080ff}};
    const qn_entities *all = qn_sim_entities(p->sim);
    QN_EACH_ENTITY(e, all) {
        qn_vec2 at = qn_v3_xy(e->position);
        if (!city_is_shown(p, at)) {
            continue;
        }
        if (e->kind == ENTITY_RESPRAY) {
            draw_ring(p, at, 0xff60b8);
            draw_badge(p, ICON_SPRAY, at, 0.34F, 0xff60b8);
        } else if (city_pickup_is_there(p->sim, e)) {
            draw_badge(p, looks[e->kind].icon, at, 0.22F, looks[e->kind].halo);
        }
    }
}

static void draw_route(const painter *p) {
    for (int32_t i = 1; i + 1 < p->viewer->route_count && i < ROUTE_CELLS_SHOWN; i++) {
        qn_vec2 way = qn_v2_sub(p->viewer->route[i + 1], p->viewer->route[i]);
        float wave = qn_sin(p->seconds * 6 -
                            (p->viewer->route[i].x * way.x + p->viewer->route[i].y * way.y));
        city_draw_decal(p, &p->unlit,
                        (decal){SPRITE_CHEVRON, p->viewer->route[i], way, 0.005F, square(0.24F),
                                translucent(INK_ROUTE, 0.75F + 0.25F * wave)});
    }
}

static void draw_goal(const painter *p) {
    const goal *aim = in_contest(p->view.state) ? &p->viewer->guide : &p->view.state->mission.goal;
    int32_t target = city_find_vehicle(p->view.state, aim->vehicle_id);
    if (target != NONE) {
        const vehicle *car = &p->view.state->vehicles[target];
        qn_vec2 at = qn_v2_lerp(car->previous, car->position, p->blend);
        qn_color color = qn_rgb(aim->kind == GOAL_RAM ? INK_RED : INK_GOLD);
        at.y += 0.38F + 0.05F * qn_sin(p->seconds * 6);
        city_draw_icon_decal(
            p, (decal){ICON_ARROW, at, direction_vector(SOUTH), 0.2F, square(0.32F), color},
            QN_DEPTH_ON_TOP);
    } else if (aim->kind == GOAL_PASS || aim->kind == GOAL_STOP) {
        draw_ring(p, aim->place, INK_GOLD);
        draw_badge(p, goal_icon(p->view.state), aim->place, 0.3F, INK_GOLD);
    }
}

void city_draw_markers(const painter *p) {
    const city_state *state = p->view.state;
    draw_entities(p);
    draw_route(p);
    draw_goal(p);
    for (int32_t i = 0; i < state->mission_count && is_between_jobs(state); i++) {
        if (city_mission_open(p->sim, i)) {
            uint32_t color = state->missions[i].repeats ? 0x90e060 : INK_GOLD;
            draw_ring(p, state->mission.markers[i], color);
            draw_badge(p, mission_icon(&state->missions[i]), state->mission.markers[i], 0.34F,
                       color);
        }
    }
}
