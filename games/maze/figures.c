/* The creatures, the player's own figure, and the things to be found. */
#include "look.h"

enum { DOOR_SWING_TICKS = 22, LISTENER_PIXELS = 224 };
/* The rows of listener.png. */
enum { FROM_FRONT, FROM_SIDE, FROM_BEHIND };

static qn_material cutout(const qn_texture *sheet, qn_rect cell) {
    return (qn_material){.albedo = sheet,
                         .cell = cell,
                         .clamp = true,
                         .surface = QN_SURFACE_CUTOUT,
                         .two_sided = true};
}

static qn_vec3 above(qn_vec3 feet, float height) {
    return qn_v3(feet.x, feet.y, feet.z + height);
}

/* A negative width mirrors the picture. */
static void stand(const maze_view *view, const qn_material *material, qn_vec3 feet, qn_vec2 size) {
    qn_scene_billboard(
        view->scene, material,
        &(qn_billboard){.position = above(feet, size.y / 2), .size = size, .upright = true});
}

static void draw_watcher(const maze_view *view, const qn_entity *watcher, qn_vec3 feet) {
    int32_t pose = maze_creature(view->shot->sim, watcher)->pose;
    pose = watcher->handle.bits == view->maze->killer.bits ? WATCHER_REACHING : pose;
    qn_material stone = cutout(view->art->watcher, (qn_rect){(float)pose * 256, 0, 256, 512});
    stand(view, &stone, feet, qn_v2(1.2F, 2.4F));
}

static void draw_listener(const maze_view *view, const qn_entity *listener, qn_vec3 feet) {
    const float size = 1.45F;
    const float frames_per_cell = 3.5F;
    const creature *self = maze_creature(view->shot->sim, listener);
    qn_vec2 to_eye = qn_v2_normalize(qn_v3_xy(qn_v3_sub(view->shot->camera3.eye, feet)));
    float facing =
        listener->handle.bits == view->maze->killer.bits ? 1 : qn_v2_dot(self->facing, to_eye);
    int32_t row = facing > 0.5F ? FROM_FRONT : facing < -0.6F ? FROM_BEHIND : FROM_SIDE;
    int32_t frame = qn_floor(fmodf(self->travelled * frames_per_cell, 4));
    bool is_mirrored = row == FROM_SIDE ? qn_v2_cross(to_eye, self->facing) < 0 : frame >= 2;
    qn_rect cell = {(float)(frame % 2 * LISTENER_PIXELS), (float)(row * LISTENER_PIXELS),
                    LISTENER_PIXELS, LISTENER_PIXELS};
    qn_material flesh = cutout(view->art->listener, cell);
    float breath = 1 + 0.015F * qn_sin(view->seconds * (self->mood == MOOD_HUNTING ? 14 : 2.2F));
    stand(view, &flesh, feet, qn_v2(is_mirrored ? -size : size, size * breath));
}

static void draw_player(const maze_view *view) {
    const float too_close = 0.75F;
    qn_person_pose pose = qn_person_shown(&view->maze->player, view->shot->blend);
    if (qn_v3_distance(view->shot->camera3.eye, above(pose.feet, 1.5F)) < too_close) {
        return;
    }
    float frame = 1 + roundf(pose.pace * qn_sin(QN_PI * pose.stride));
    qn_material cloak = cutout(view->art->wanderer, (qn_rect){frame * 96, 0, 96, 192});
    cloak.no_shadow = true;
    cloak.emission_map = cloak.albedo;
    cloak.emission = qn_rgb(0x605040);
    stand(view, &cloak, pose.feet, qn_v2(0.9F, 1.8F));

    qn_material lantern = maze_thing(view->art, THING_LANTERN);
    lantern.no_shadow = true;
    lantern.shading = maze_lantern_is_lit(view->maze) ? QN_SHADE_UNLIT : QN_SHADE_PIXEL;
    qn_vec3 hand = qn_v3_add(pose.feet, qn_v3_scale(qn_person_right(&pose), 0.34F));
    stand(view, &lantern, above(hand, 0.68F), qn_v2(0.44F, 0.44F));
}

/* A thing that hovers and spins, with a few layers to give it thickness. */
static void draw_spinning(const maze_view *view, const qn_material *material, qn_vec3 centre,
                          float size) {
    qn_vec2 turned = qn_v2_from_angle(1.7F * view->seconds);
    qn_vec3 right = {turned.x * size, turned.y * size, 0};
    for (int32_t layer = -1; layer <= 1; layer++) {
        float out = 0.012F * (float)layer;
        qn_vec3 corner = {centre.x - right.x / 2 - turned.y * out,
                          centre.y - right.y / 2 + turned.x * out, centre.z - size / 2};
        qn_scene_face(view->scene, material,
                      &(qn_face){.corner = corner, .right = right, .up = {0, 0, size}});
    }
}

static qn_light light_of(const maze_view *view, const qn_entity *entity, qn_vec3 position) {
    const qn_sim *sim = view->shot->sim;
    return (qn_light){.color = qn_rgb((uint32_t)qn_sim_field(sim, entity, LIGHT_COLOR)),
                      .intensity = qn_sim_field(sim, entity, LIGHT_INTENSITY),
                      .position = position,
                      .range = qn_sim_field(sim, entity, LIGHT_RANGE)};
}

static qn_vec3 hovering(const maze_view *view, qn_vec3 feet) {
    return above(feet, 1.15F + 0.05F * qn_sin(2 * view->seconds));
}

static void draw_coin(const maze_view *view, const qn_entity *coin, qn_vec3 feet) {
    qn_vec3 centre = hovering(view, feet);
    qn_light light = light_of(view, coin, centre);
    light.intensity *= 1 + 0.15F * qn_sin(2.4F * view->seconds);
    qn_scene_light(view->scene, &light);
    qn_material metal = maze_thing(view->art, THING_COIN);
    metal.shading = QN_SHADE_UNLIT;
    draw_spinning(view, &metal, centre, 0.55F);
    maze_draw_glow(view, centre, 1.1F, (qn_color){255, 40, 70, 170});
}

static void draw_key(const maze_view *view, const qn_entity *key, qn_vec3 feet) {
    qn_vec3 centre = hovering(view, feet);
    qn_material metal = maze_thing(view->art, THING_KEY);
    metal.color = maze_lock_color((int32_t)qn_sim_field(view->shot->sim, key, KEY_LOCK));
    metal.shading = QN_SHADE_UNLIT;
    draw_spinning(view, &metal, centre, 0.5F);
    maze_draw_glow(view, centre, 0.8F, qn_color_fade(metal.color, 0.35F));
    qn_scene_light(
        view->scene,
        &(qn_light){.color = metal.color, .intensity = 0.9F, .position = centre, .range = 2.2F});
}

/* It shines a little, to be found when it is most needed. */
static void draw_flask(const maze_view *view, qn_vec3 feet) {
    qn_material glass = maze_thing(view->art, THING_FLASK);
    glass.emission_map = glass.albedo;
    glass.emission = qn_rgb(0x909090);
    stand(view, &glass, feet, qn_v2(0.5F, 0.5F));
}

static void draw_open_door(const maze_view *view, const qn_entity *door) {
    const open_door *leaves =
        qn_entity_component(qn_sim_entities(view->shot->sim), door, COMPONENT_DOOR);
    float openness =
        qn_ease(QN_EASE_OUT, ((float)door->age + view->shot->blend) / DOOR_SWING_TICKS);
    maze_draw_door(view, qn_cell_of(door->position), leaves->swing, openness);
}

static void draw_figure(const maze_view *view, const qn_entity *entity) {
    qn_vec3 centre = qn_entity_shown_at(entity, view->shot->blend);
    qn_vec3 feet = above(centre, -entity->size.z / 2);
    switch (entity->kind) {
    case KIND_PLAYER:
        if (view->shot->editing || maze_is_seen_from_behind(view->maze)) {
            draw_player(view);
        }
        break;
    case KIND_COIN:
        draw_coin(view, entity, feet);
        break;
    case KIND_KEY:
        draw_key(view, entity, feet);
        break;
    case KIND_OIL:
        draw_flask(view, feet);
        break;
    case KIND_LISTENER:
        draw_listener(view, entity, feet);
        break;
    case KIND_WATCHER:
        draw_watcher(view, entity, feet);
        break;
    case KIND_LIGHT: {
        qn_light light = light_of(view, entity, centre);
        qn_scene_light(view->scene, &light);
        maze_draw_glow(view, centre, 0.4F, light.color);
        break;
    }
    default:
        draw_open_door(view, entity);
    }
}

void maze_draw_figures(const maze_view *view) {
    const qn_entities *all = qn_sim_entities(view->shot->sim);
    for (qn_entity *e = qn_entity_next(all, NULL); e; e = qn_entity_next(all, e)) {
        draw_figure(view, e);
    }
}
