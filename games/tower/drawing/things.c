/* Draws the hero and the level's entities. */
#include "view.h"

enum { BLINK_PERIOD = 200, BLINK_TICKS = 8 };

static qn_material picture(const qn_sheet *sheet, int32_t frame) {
    qn_sprite part = qn_sheet_frame(sheet, frame);
    return (qn_material){
        .albedo = part.texture,
        .cell = {(float)part.x, (float)part.y, (float)part.width, (float)part.height},
        .sampling = QN_SAMPLE_NEAREST,
        .surface = QN_SURFACE_CUTOUT,
        .shading = QN_SHADE_UNLIT,
        .clamp = true,
        .no_fog = true};
}

static qn_material prop(const qn_shot *shot, int32_t index) {
    return picture(&((const tower_art *)shot->art)->blocks, PROP_ROW * ATLAS_COLUMNS + index);
}

/* A square sprite that stands on `foot` and faces the camera. A negative `side` mirrors it. */
static void draw_standing(qn_scene *scene, const qn_material *material, qn_vec3 foot, float side) {
    qn_scene_billboard(scene, material,
                       &(qn_billboard){.position = {foot.x, foot.y, foot.z + fabsf(side) / 2},
                                       .size = {side, fabsf(side)},
                                       .upright = true});
}

static void draw_halo(const qn_shot *shot, qn_scene *scene, qn_vec3 at, float side, uint32_t rgb) {
    qn_material halo = ((const tower_art *)shot->art)->glow;
    halo.color = qn_color_fade(qn_rgb(rgb), 0.5F + 0.12F * qn_sin(3 * tower_seconds(shot)));
    qn_camera3 camera = qn_scene_camera(scene);
    qn_vec3 back = qn_v3_scale(qn_v3_normalize(qn_v3_sub(camera.target, camera.eye)), 0.1F);
    qn_scene_billboard(scene, &halo,
                       &(qn_billboard){.position = qn_v3_add(at, back), .size = {side, side}});
}

static int32_t frame_of(const qn_shot *shot, float per_second, int32_t frames) {
    return (int32_t)(tower_seconds(shot) * per_second) % frames;
}

static int32_t pose_of(const qn_shot *shot) {
    const tower_state *game = shot->state;
    const qn_runner *runner = &game->hero.runner;
    if (game->mode.state == MODE_WON) {
        return POSE_CHEER;
    }
    if (runner->grounded && qn_timer_running(&((const tower_art *)shot->art)->landing)) {
        return POSE_CROUCH;
    }
    switch (runner->pose) {
    case QN_RUNNER_WALK:
        return POSE_WALK + runner->pose_ticks / 6 % 4;
    case QN_RUNNER_JUMP:
        return POSE_JUMP;
    case QN_RUNNER_FALL:
        return POSE_FALL;
    case QN_RUNNER_CROUCH:
        return POSE_CROUCH;
    case QN_RUNNER_CLIMB:
        return POSE_CLIMB + (qn_floor(runner->feet.y * 2) & 1);
    default:
        return qn_sim_ticks(shot->sim) % BLINK_PERIOD < BLINK_TICKS ? POSE_BLINK : POSE_STAND;
    }
}

static void draw_hero(const qn_shot *shot, qn_scene *scene) {
    const tower_state *game = shot->state;
    const qn_sheet *poses = &((const tower_art *)shot->art)->hero;
    qn_material body = picture(poses, pose_of(shot));
    qn_vec3 feet = tower_shown_feet(shot);
    float side = (float)game->hero.runner.facing * HERO_TEXELS / TEXELS;
    qn_material silhouette = picture(poses, POSES + pose_of(shot));
    silhouette.depth = QN_DEPTH_HIDDEN;
    silhouette.surface = QN_SURFACE_BLENDED;
    if (!shot->editing) {
        draw_standing(scene, &silhouette, feet, side);
    }
    draw_standing(scene, &body, feet, side);
}

static qn_vec3 foot_of(const qn_entity *thing) {
    return qn_v3(thing->position.x, thing->position.y, qn_entity_box(thing).min.z);
}

static void draw_shard(const qn_shot *shot, qn_scene *scene, const qn_entity *shard) {
    qn_material material = prop(shot, PROP_SHARD + frame_of(shot, 7, 4));
    qn_vec3 at = shard->position;
    at.z += roundf(1.4F * qn_sin(2.5F * tower_seconds(shot) + at.z)) / TEXELS;
    draw_halo(shot, scene, at, 2.25F, 0xffc850);
    qn_scene_billboard(scene, &material, &(qn_billboard){.position = at, .upright = true});
}

static void draw_gate(const qn_shot *shot, qn_scene *scene, const qn_entity *gate) {
    bool open = ((const tower_state *)shot->state)->shards == 0;
    qn_material material =
        picture(&((const tower_art *)shot->art)->portals,
                open ? PORTAL_OPEN + frame_of(shot, 10, GATE_FRAMES) : PORTAL_SHUT);
    if (open) {
        draw_halo(shot, scene, qn_v3_add(gate->position, qn_v3(0, 0, 0.6F)), 5, 0x60e8ff);
    }
    draw_standing(scene, &material, foot_of(gate), (float)PORTAL_TEXELS / TEXELS);
}

/* The lit, hazy kind of picture, for things that are part of the scenery. */
static qn_material built(qn_material material) {
    material.shading = QN_SHADE_VERTEX;
    material.no_fog = false;
    return material;
}

static qn_vec3 right_of(int32_t view) {
    return qn_quarter_world_point(view, qn_cell_at(0, 0, 0), qn_v3(1, 0, 0));
}

/* An upright picture that looks at `view`, `out` from `foot`, the middle of its lower edge. */
static qn_face upright(qn_vec3 foot, int32_t view, float out, qn_vec2 size) {
    qn_vec3 right = qn_v3_scale(right_of(view), size.x);
    qn_vec3 forth = qn_v3_scale(right_of(qn_quarter_turned(view, -1)), out);
    return (qn_face){
        qn_v3_sub(qn_v3_add(foot, forth), qn_v3_scale(right, 0.5F)), right, {0, 0, size.y}};
}

static void draw_door(const qn_shot *shot, qn_scene *scene, const qn_entity *door) {
    const float side = (float)PORTAL_TEXELS / TEXELS;
    int32_t color = ((int32_t)qn_sim_field(shot->sim, door, DOOR_PAIR) - 1) % DOOR_COLORS;
    qn_material material =
        built(picture(&((const tower_art *)shot->art)->portals, PORTAL_DOOR + color));
    qn_face face = upright(foot_of(door), (int32_t)qn_sim_field(shot->sim, door, DOOR_SIDE), -0.44F,
                           qn_v2(side, side));
    qn_scene_face(scene, &material, &face);
}

static void draw_lift(const qn_shot *shot, qn_scene *scene, const qn_entity *lift) {
    const tower_state *game = shot->state;
    float unshown = game->mode.state == MODE_PLAYING ? 1 - shot->blend : 0; /* Of the last tick. */
    qn_box deck = tower_lift_at(shot->sim, lift, (float)game->clock - unshown);
    qn_vec3 under = {deck.min.x + LIFT_SIDE / 2.0F, deck.min.y + LIFT_SIDE / 2.0F, deck.max.z - 1};
    qn_material rim = built(prop(shot, PROP_LIFT));
    qn_material boards = built(picture(&((const tower_art *)shot->art)->blocks,
                                       (SKINS + SKIN_DECK) * ATLAS_COLUMNS + EXTRA_TOP));
    qn_material rotor = built(prop(shot, PROP_ROTOR + frame_of(shot, 18, 3)));
    rim.clamp = boards.clamp = false;
    for (int32_t view = 0; view < QN_QUARTERS; view++) {
        qn_face face = upright(under, view, LIFT_SIDE / 2.0F, qn_v2(LIFT_SIDE, 1));
        face.uv = (qn_rect){0, 0.002F, LIFT_SIDE, 0.996F};
        qn_scene_face(scene, &rim, &face);
    }
    qn_scene_face(scene, &boards,
                  &(qn_face){{deck.min.x, deck.min.y, deck.max.z},
                             {LIFT_SIDE, 0, 0},
                             {0, LIFT_SIDE, 0},
                             {0, 0, LIFT_SIDE, LIFT_SIDE}});
    draw_standing(scene, &rotor, qn_v3_sub(under, qn_v3(0, 0, 0.5F)), 1);
    if (shot->editing) {
        qn_scene_outline(scene, tower_lift_box(shot->sim, lift, 1),
                         (qn_line_style){qn_rgb(0xffd75e)});
    }
}

void tower_draw_things(const qn_shot *shot, qn_scene *scene) {
    const qn_entities *all = qn_sim_entities(shot->sim);
    const qn_material sign = built(prop(shot, PROP_SIGN));
    QN_EACH_ENTITY(thing, all) {
        switch (thing->kind) {
        case THING_GATE:
            draw_gate(shot, scene, thing);
            break;
        case THING_SHARD:
            draw_shard(shot, scene, thing);
            break;
        case THING_DOOR:
            draw_door(shot, scene, thing);
            break;
        case THING_LIFT:
            draw_lift(shot, scene, thing);
            break;
        case THING_SIGN:
            draw_standing(scene, &sign, foot_of(thing), 1);
            break;
        default:
            break;
        }
    }
    draw_hero(shot, scene);
}
