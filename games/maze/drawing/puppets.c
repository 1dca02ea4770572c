/* The creatures and the player's own figure: which clip of its model each shows, and where. */
#include "look.h"

static qn_mat4 standing(qn_vec3 feet, float heading) {
    return QN_PLACE(.position = feet, .rotation.z = heading + QN_PI / 2);
}

/* A clip that is played by distance, so that feet do not slide. `cycles` counts its repeats. */
static qn_clip_moment stepping(const qn_model *model, const char *name, float cycles,
                               float weight) {
    const int32_t clip = qn_model_find_clip(model, name);
    return (qn_clip_moment){name, clip < 0 ? 0 : cycles * model->clips.items[clip].seconds, weight};
}

/* One that has caught the player turns on them, and is shown `back` cells off so as to be seen. */
static qn_mat4 place_creature(const maze_view *view, const qn_entity *entity, qn_vec3 feet,
                              float back) {
    if (entity->handle.bits != view->maze->killer.bits) {
        return standing(feet, maze_creature(view->shot->sim, entity)->heading);
    }
    qn_vec2 to_prey = qn_v2_normalize(qn_v3_xy(qn_v3_sub(view->maze->player.now.feet, feet)));
    feet = qn_v3(feet.x - back * to_prey.x, feet.y - back * to_prey.y, feet.z);
    return standing(feet, qn_atan2(to_prey.y, to_prey.x));
}

void maze_draw_watcher(const maze_view *view, const qn_entity *watcher, qn_vec3 feet) {
    static const char *const clips[] = {
        [WATCHER_WEEPING] = "weep", [WATCHER_STARING] = "stare", [WATCHER_REACHING] = "reach"};
    bool has_killed = watcher->handle.bits == view->maze->killer.bits;
    int32_t stance = has_killed ? WATCHER_REACHING : maze_creature(view->shot->sim, watcher)->pose;
    const qn_model_pose pose = {.clips = {{clips[stance], view->seconds}}};
    qn_scene_posed_model(view->scene, view->art->watcher, &pose,
                         place_creature(view, watcher, feet, 0.25F));
}

void maze_draw_listener(const maze_view *view, const qn_entity *listener, qn_vec3 feet) {
    const float strides_per_cell = 0.9F;
    const qn_model *model = view->art->listener;
    const creature *hunter = maze_creature(view->shot->sim, listener);
    const qn_model_pose pose = {
        .clips = {
            stepping(model, "crawl", hunter->travelled * strides_per_cell, 1),
            {"listen", view->seconds, hunter->mood == MOOD_RESTING, .joint = "spine"},
            {"pant", view->seconds, hunter->mood == MOOD_HUNTING ? 0.5F : 0, .joint = "spine"}}};
    qn_scene_posed_model(view->scene, model, &pose, place_creature(view, listener, feet, 0.65F));
}

void maze_draw_wanderer(const maze_view *view) {
    const float too_close = 0.75F;
    qn_person_pose person = qn_person_shown(&view->maze->player, view->shot->blend);
    if (qn_v3_distance(view->shot->camera3.eye, qn_v3_add(person.feet, qn_v3(0, 0, 1.5F))) <
        too_close) {
        return;
    }
    qn_model *model = view->art->wanderer;
    for (int32_t i = 0; i < model->parts.count; i++) { /* The lantern's beam starts inside it. */
        model->parts.items[i].material.no_shadow = true;
    }
    const qn_model_pose pose = {.clips = {{"idle", view->seconds},
                                          stepping(model, "walk", person.stride / 2, person.pace)}};
    const qn_mat4 place = standing(person.feet, person.yaw);
    qn_scene_posed_model(view->scene, model, &pose, place);
    maze_draw_lantern(view, qn_mat4_multiply(place, qn_model_joint(model, &pose, "lantern")), 1);
}
