/* The entities: the things to be found, open doors, lamps, and those that puppets.c draws. */
#include "look.h"

enum { DOOR_SWING_TICKS = 22 };
static const float hover_height = 1.15F;

static qn_vec3 above(qn_vec3 feet, float height) {
    return qn_v3(feet.x, feet.y, feet.z + height);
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
    return above(feet, hover_height + 0.05F * qn_sin(2 * view->seconds));
}

static void draw_coin(const maze_view *view, const qn_entity *coin, qn_vec3 feet) {
    qn_vec3 centre = hovering(view, feet);
    maze_shine(view, light_of(view, coin, above(feet, hover_height)),
               1 + 0.4F * qn_sin(2.4F * view->seconds));
    qn_material metal = maze_thing(view->art, THING_COIN);
    metal.shading = QN_SHADE_UNLIT;
    draw_spinning(view, &metal, centre, 0.55F);
    maze_draw_glow(view, centre, 1.1F, (qn_color){255, 40, 70, 170});
}

static void draw_key(const maze_view *view, const qn_entity *key, qn_vec3 feet) {
    qn_vec3 centre = hovering(view, feet);
    qn_material metal = maze_thing(view->art, THING_KEY);
    metal.color = maze_key_color(view->shot->sim, key);
    metal.shading = QN_SHADE_UNLIT;
    draw_spinning(view, &metal, centre, 0.5F);
    maze_draw_glow(view, centre, 0.8F, qn_color_fade(metal.color, 0.35F));
    maze_shine(
        view,
        (qn_light){.color = metal.color, .position = above(feet, hover_height), .range = 3.5F}, 1);
}

/* It shines a little, to be found when it is most needed. */
static void draw_flask(const maze_view *view, qn_vec3 feet) {
    qn_material glass = maze_thing(view->art, THING_FLASK);
    glass.emission_map = glass.albedo;
    glass.emission = qn_rgb(0x909090);
    qn_scene_billboard(
        view->scene, &glass,
        &(qn_billboard){.position = above(feet, 0.25F), .size = {0.5F, 0.5F}, .upright = true});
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
            maze_draw_wanderer(view);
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
        maze_draw_listener(view, entity, feet);
        break;
    case KIND_WATCHER:
        maze_draw_watcher(view, entity, feet);
        break;
    case KIND_LIGHT: {
        qn_light light = light_of(view, entity, entity->position);
        maze_shine(view, light, 1);
        maze_draw_glow(view, centre, 0.4F, light.color);
        break;
    }
    default:
        draw_open_door(view, entity);
    }
}

void maze_draw_figures(const maze_view *view) {
    const qn_entities *all = qn_sim_entities(view->shot->sim);
    QN_EACH_ENTITY(e, all) {
        draw_figure(view, e);
    }
}
