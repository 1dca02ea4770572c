/* Cars and people: stacks of flat sprites, lowest first. */
#include "draw.h"

#define CAR_HEIGHT 0.06F
#define PERSON_HEIGHT 0.04F
#define PLAYER_HEIGHT 0.075F /* Over the cars, so that none hides the player. */
#define PERSON_SIZE 0.19F
#define PLAYER_SIZE 0.25F /* Larger than life, to be found at a glance. */
#define HALO_HEIGHT 0.009F
#define LAYER 0.002F

static void draw_glow(const painter *p, qn_vec2 at, float size, qn_color color) {
    city_draw_decal(p, &p->additive,
                    (decal){SPRITE_GLOW, at, .z = CAR_HEIGHT + 4 * LAYER, square(size), color});
}

static void draw_lights(const painter *p, const vehicle *car, const car_kind *kind) {
    float night = p->sky.night;
    bool braking = car->input.throttle < 0 || car->input.handbrake;
    qn_vec2 nose = moved(car->position, car->heading, kind->length / 2 - 0.015F);
    qn_vec2 tail = moved(car->position, car->heading, 0.01F - kind->length / 2);
    for (int32_t side = -1; side <= 1; side += 2) {
        float out = (float)side * kind->width * 0.3F;
        if (braking || night > 0) {
            draw_glow(p, moved(tail, qn_v2_left(car->heading), out), braking ? 0.13F : 0.09F,
                      translucent(0xff2818, braking ? 1 : night));
        }
        if (night > 0) {
            draw_glow(p, moved(nose, qn_v2_left(car->heading), out), 0.12F,
                      translucent(0xfff0c8, night));
        }
    }
    if (night > 0) {
        city_draw_decal(p, &p->additive,
                        (decal){SPRITE_BEAM,
                                moved(nose, car->heading, 0.42F),
                                car->heading,
                                0.012F,
                                {0.95F, 0.55F},
                                translucent(0xffe8b0, 0.5F * night)});
    }
    if (night > 0 && car->driver == DRIVER_PLAYER) {
        qn_scene_light(p->scene,
                       &(qn_light){.kind = QN_LIGHT_SPOT,
                                   .position = raised(moved(nose, car->heading, -0.05F), 0.3F),
                                   .direction = raised(car->heading, -0.32F),
                                   .color = qn_rgb(0xfff0d0),
                                   .intensity = 3 * night,
                                   .range = 3,
                                   .angle = 0.5F,
                                   .softness = 0.6F});
    }
}

static void draw_beacon(const painter *p, const vehicle *car) {
    bool red = (p->view.state->clock / 9 + car->id) % 2;
    qn_vec2 at = moved(car->position, qn_v2_left(car->heading), red ? 0.035F : -0.035F);
    qn_color color = qn_rgb(red ? 0xff3020 : 0x3070ff);
    draw_glow(p, at, 0.55F, color);
    draw_glow(p, at, 0.12F, qn_rgb(0xffffff));
    if (p->sky.night > 0) {
        qn_scene_light(p->scene, &(qn_light){.position = raised(at, 0.4F),
                                             .color = color,
                                             .intensity = 1.3F * p->sky.night,
                                             .range = 1.3F});
    }
}

/* A silhouette shows the player behind a building, and at night a lamp follows them. */
static void mark_player(const painter *p, decal shape, uint32_t color) {
    qn_material through_walls = p->unlit;
    through_walls.depth = QN_DEPTH_HIDDEN;
    shape.color = translucent(color, 0.7F);
    city_draw_decal(p, &through_walls, shape);
    if (p->sky.night > 0) {
        qn_scene_light(p->scene, &(qn_light){.position = raised(shape.at, 0.5F),
                                             .intensity = 0.55F * p->sky.night,
                                             .range = 0.9F});
    }
}

static void draw_car(const painter *p, vehicle car) {
    const car_kind *kind = &p->view.state->kinds[car.kind];
    car.position = qn_v2_lerp(car.previous, car.position, p->blend);
    car.heading =
        moved(car.heading, qn_v2_left(car.heading), car.spin * TICK_SECONDS * (p->blend - 1));
    float opacity = 1 - car.sunk;
    bool burnt = car.damage == WRECKED;
    decal layer = {SPRITE_CAR_SHADOW,
                   moved(car.position, qn_v3_xy(p->sky.sun.direction), 0.04F),
                   car.heading,
                   0.008F,
                   qn_v2_scale(qn_v2(kind->length, kind->width * 1.05F),
                               (1 - 0.2F * car.sunk) / CAR_FRAME_FILL),
                   translucent(0xffffff, 0.5F)};
    if (car.sunk == 0) {
        city_draw_decal(p, &p->lit, layer);
    }
    layer.at = car.position;
    layer.z = qn_lerp(CAR_HEIGHT, WATER_LEVEL + 0.01F, car.sunk);
    layer.sprite = SPRITE_CAR_PAINT + 2 * kind->body;
    layer.color = translucent(burnt ? 0x3a3432 : car.color, opacity);
    city_draw_decal(p, &p->lit, layer);
    const int32_t player = city_player_in(p->view.state, &car);
    if (player != NONE && car.sunk == 0) {
        mark_player(p, layer, city_looks[player].color);
        city_draw_decal(p, &p->unlit,
                        (decal){SPRITE_RING, layer.at, .z = HALO_HEIGHT,
                                square(1.45F * layer.size.x),
                                translucent(city_looks[player].color, 0.5F)});
    }
    layer.z += LAYER;
    layer.sprite = SPRITE_CAR_TRIM + 2 * kind->body;
    layer.color = translucent(burnt ? 0x484040 : 0xffffff, opacity);
    city_draw_decal(p, &p->lit, layer);
    if (car.damage > 10) {
        layer.z += LAYER;
        layer.sprite = SPRITE_CAR_DENTS;
        layer.color = translucent(0xffffff, opacity * car.damage / WRECKED);
        city_draw_decal(p, &p->lit, layer);
    }
    if (is_drivable(&car) && car.driver != DRIVER_NOBODY) {
        draw_lights(p, &car, kind);
    }
    const bool has_cop = player != NONE && is_cop(p->view.state, &p->view.state->players[player]);
    if (is_drivable(&car) &&
        (car.driver == DRIVER_POLICE || car.driver == DRIVER_ROADBLOCK || has_cop)) {
        draw_beacon(p, &car);
    }
}

/* A car may hold several spots, and is drawn for the first. */
static void draw_street_cars(const painter *p, const city_cache *cache, qn_cell cell) {
    for (int32_t side = 0; side < DIRECTIONS && map_contains(p->map, cell); side++) {
        uint16_t owner = cache->owners[side_index(p->map, cell, side)];
        const street_car *car = owner ? &p->view.cars[owner - 1] : NULL;
        if (car && car->at.side == side && qn_cell_equal(spot_cell(car->at), cell)) {
            vehicle shown = city_as_vehicle(car);
            shown.input.handbrake = car->speed < 0.3F;
            draw_car(p, shown);
        }
    }
}

void city_draw_cars(const painter *p) {
    const city_cache *cache = city_cache_of(p->sim);
    for (int32_t y = p->cells.min.y; y <= p->cells.max.y; y++) {
        for (int32_t x = p->cells.min.x; x <= p->cells.max.x; x++) {
            draw_street_cars(p, cache, qn_cell_at(x, y, 0));
        }
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        const vehicle *car = &p->view.state->vehicles[i];
        if (exists(car) && city_is_shown(p, car->position)) {
            draw_car(p, *car);
        }
    }
}

typedef struct {
    qn_vec2 at, facing;
    int32_t pose;
    uint32_t shirt, hair;
    float size, z;
} figure;

static void draw_figure(const painter *p, figure who) {
    bool down = who.pose == POSE_DOWN;
    decal layer = {SPRITE_LIMBS + who.pose, who.at, who.facing, down ? 0.015F : who.z,
                   square(who.size)};
    city_draw_decal(p, &p->lit, layer);
    layer.sprite = SPRITE_SHIRT + who.pose;
    layer.z += LAYER;
    layer.color = qn_rgb(who.shirt);
    city_draw_decal(p, &p->lit, layer);
    layer.sprite = SPRITE_HAIR;
    layer.at = moved(who.at, who.facing, down ? 0.3F * who.size : 0);
    layer.z += LAYER;
    layer.color = qn_rgb(who.hair);
    city_draw_decal(p, &p->lit, layer);
}

/* `stride` is in cells a tick. */
static int32_t pose_of(int32_t clock, float stride, bool down) {
    if (down) {
        return POSE_DOWN;
    }
    return stride < 0.001F ? 0 : clock / (stride > 0.01F ? 5 : 10) % WALK_FRAMES;
}

static void draw_player(const painter *p, const player_state *player) {
    const uint32_t color = city_looks[number_of(p->view.state, player)].color;
    const uint32_t shirt = color == INK_GOLD ? 0xffb020 : color;
    qn_vec2 at = qn_v2_lerp(player->previous, player->position, p->blend);
    float stride = qn_v2_distance(player->previous, player->position);
    decal ring = {SPRITE_POINTER, at, player->facing, HALO_HEIGHT, square(1.75F * PLAYER_SIZE),
                  qn_rgb(color)};
    city_draw_decal(p, &p->unlit, ring);
    ring.z = 2 * CAR_HEIGHT; /* So that nothing on the street counts as hiding it. */
    mark_player(p, ring, color);
    draw_figure(p, (figure){at, player->facing,
                            pose_of(p->view.state->clock, stride, player->down_ticks > 0), shirt,
                            0x38281f, PLAYER_SIZE, PLAYER_HEIGHT});
}

void city_draw_people(const painter *p) {
    static const uint32_t shirts[] = {0xe8574a, 0x4f94f0, 0xf4f0e6, 0x58b868, 0xb070d8,
                                      0xf08ab0, 0x44c4c8, 0x6a7080, 0xd8c070};
    static const uint32_t hairs[] = {0x30282a, 0x6b4428, 0xf0cc70, 0xb8582c,
                                     0x30282a, 0xd8d8dc, 0x4a3426};
    for (int32_t i = 0; i < p->view.person_count; i++) {
        const person *walker = &p->view.people[i];
        if (walker->mode != PERSON_INDOORS && city_is_shown(p, walker->position)) {
            draw_figure(p, (figure){moved(walker->position, walker->facing,
                                          walker->stride * (p->blend - 1)),
                                    walker->facing,
                                    pose_of(p->view.state->clock + i, walker->stride,
                                            walker->mode == PERSON_DOWN),
                                    shirts[i % QN_COUNT(shirts)], hairs[i % QN_COUNT(hairs)],
                                    PERSON_SIZE, PERSON_HEIGHT});
        }
    }
    EACH_SEATED(player, p->view.state) {
        if (player->vehicle == NONE && qn_sim_scene(p->sim) != QN_SCENE_TITLE) {
            draw_player(p, player);
        }
    }
}
