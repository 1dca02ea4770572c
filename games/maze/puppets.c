/* The creatures and the player's own figure: a body, with bones stretched between posed joints. */
#include "look.h"

static const float mirrors[] = {-1, 1};

/* A figure being drawn. Its joints are given in its own frame, in which it faces +y. */
typedef struct {
    const maze_view *view;
    qn_mat4 frame;
    qn_material skin;
} puppet;

/* As if on the right. The hand's back is toward `back`. */
typedef struct {
    qn_vec3 root, middle, wrist, fingers, back;
} limb_pose;

static puppet begin_puppet(const maze_view *view, qn_vec3 feet, float heading, uint32_t color) {
    return (puppet){view,
                    QN_PLACE(.position = feet, .rotation.z = heading - QN_PI / 2),
                    {.color = qn_rgb(color), .albedo = view->art->skin}};
}

static void draw_part(const puppet *self, maze_model model, qn_mat4 place) {
    qn_scene_mesh(self->view->scene, self->view->art->models[model], &self->skin,
                  qn_mat4_multiply(self->frame, place));
}

/* Takes z to `axis`, and x and y to lengths of `width` across it, y as near `toward` as can be. */
static qn_mat4 along(qn_vec3 from, qn_vec3 axis, qn_vec3 toward, float width) {
    qn_vec3 x = qn_v3_scale(qn_v3_normalize(qn_v3_cross(toward, axis)), width);
    return qn_mat4_from_axes(x, qn_v3_cross(qn_v3_normalize(axis), x), axis, from);
}

static void draw_bone(const puppet *self, qn_vec3 from, qn_vec3 to, float radius) {
    draw_part(self, MODEL_BONE, along(from, qn_v3_sub(to, from), qn_v3(1, 0.1F, 0), radius));
}

static qn_vec3 on_side(qn_vec3 point, float side) {
    return qn_v3(point.x * side, point.y, point.z);
}

static void draw_limb(const puppet *self, const limb_pose *limb, float side, float radius) {
    qn_vec3 middle = on_side(limb->middle, side);
    qn_vec3 wrist = on_side(limb->wrist, side);
    draw_bone(self, on_side(limb->root, side), middle, radius);
    draw_bone(self, middle, wrist, 0.75F * radius);
    draw_part(self, MODEL_HAND,
              along(wrist, qn_v3_normalize(on_side(limb->fingers, side)),
                    qn_v3_scale(on_side(limb->back, side), -1), 1));
}

/* A face shines a little, so that it is the first thing to come out of the dark. */
static void draw_head(const puppet *self, int32_t face, qn_mat4 place) {
    qn_material paint = {.color = qn_rgb(0xb8b8b8),
                         .albedo = self->view->art->faces,
                         .cell = {(float)(face * FACE_PIXELS), 0, FACE_PIXELS, FACE_PIXELS},
                         .emission_map = self->view->art->faces,
                         .emission = qn_rgb(0x383838),
                         .clamp = true,
                         .surface = QN_SURFACE_CUTOUT,
                         .two_sided = true};
    draw_part(self, MODEL_SKULL, place);
    qn_scene_mesh(self->view->scene, self->view->art->models[MODEL_MASK], &paint,
                  qn_mat4_multiply(self->frame, place));
}

/* One that has caught the player turns on them, and is shown `back` cells off so as to be seen. */
static puppet begin_creature(const maze_view *view, const qn_entity *entity, qn_vec3 feet,
                             uint32_t color, float back) {
    if (entity->handle.bits != view->maze->killer.bits) {
        return begin_puppet(view, feet, maze_creature(view->shot->sim, entity)->heading, color);
    }
    qn_vec2 to_prey = qn_v2_normalize(qn_v3_xy(qn_v3_sub(view->maze->player.now.feet, feet)));
    feet = qn_v3(feet.x - back * to_prey.x, feet.y - back * to_prey.y, feet.z);
    return begin_puppet(view, feet, qn_atan2(to_prey.y, to_prey.x), color);
}

typedef struct {
    qn_vec3 head;
    float tilt;
    int32_t face;
    limb_pose arms[2];
} watcher_pose;

#define SHOULDER \
    { 0.22F, 0, 1.79F }

static const watcher_pose watcher_poses[] = {
    [WATCHER_WEEPING] =
        {{0, 0.08F, 2},
         0.1F,
         FACE_STARING,
         {{SHOULDER, {0.24F, 0.18F, 1.4F}, {0.07F, 0.25F, 1.8F}, {-0.05F, 0, 1}, {0.4F, 1, 0}},
          {SHOULDER, {0.2F, 0.18F, 1.38F}, {0.07F, 0.25F, 1.78F}, {0, 0, 1}, {0.4F, 1, 0}}}},
    [WATCHER_STARING] =
        {{0.09F, 0.07F, 2.06F},
         0.6F,
         FACE_STARING,
         {{SHOULDER, {0.28F, -0.04F, 1.28F}, {0.3F, 0.1F, 0.8F}, {0, 0.1F, -1}, {1, 0.7F, 0}},
          {SHOULDER, {0.27F, -0.04F, 1.25F}, {0.33F, 0.1F, 0.76F}, {0, 0.1F, -1}, {1, 0.7F, 0}}}},
    [WATCHER_REACHING] =
        {{-0.02F, 0.14F, 1.97F},
         -0.22F,
         FACE_SCREAMING,
         {{SHOULDER, {0.42F, 0.15F, 1.46F}, {0.33F, 0.42F, 1.78F}, {0, 0.35F, 1}, {0, -1, 0}},
          {SHOULDER, {0.42F, 0.15F, 1.4F}, {0.3F, 0.48F, 1.48F}, {0.1F, 0.5F, 1}, {0, -1, 0}}}},
};

void maze_draw_watcher(const maze_view *view, const qn_entity *watcher, qn_vec3 feet) {
    bool has_killed = watcher->handle.bits == view->maze->killer.bits;
    const watcher_pose *pose =
        &watcher_poses[has_killed ? WATCHER_REACHING
                                  : maze_creature(view->shot->sim, watcher)->pose];
    puppet self = begin_creature(view, watcher, feet, 0xb4b1a4, 0.25F);
    draw_part(&self, MODEL_WATCHER, qn_mat4_identity());
    draw_bone(&self, qn_v3(0, -0.01F, 1.79F), qn_v3_add(pose->head, qn_v3(0, -0.03F, 0)), 0.05F);
    draw_head(&self, pose->face, QN_PLACE(.position = pose->head, .rotation.y = pose->tilt));
    for (int32_t i = 0; i < QN_COUNT(mirrors); i++) {
        draw_limb(&self, &pose->arms[i], mirrors[i], 0.044F);
    }
}

/* Each foot moves with the hand across from it. */
static void draw_listener_side(const puppet *self, float side, float phase) {
    float lift = qn_maxf(0, qn_sin(phase));
    float swing = -0.2F * qn_cos(phase);
    limb_pose arm = {{0.14F, 0.16F, 1.03F},
                     {0.43F, 0.1F + swing / 2, 1.2F + 0.16F * lift},
                     {0.3F, 0.38F + swing, 0.2F + 0.3F * lift},
                     {0.1F, 0.8F - 0.7F * lift, -0.5F},
                     {0, 0.5F, 1}};
    limb_pose leg = {{0.07F, -0.4F, 0.8F},
                     {0.33F, -0.08F - swing, 0.62F},
                     {0.2F, -0.48F - swing, 0.24F + 0.15F * qn_maxf(0, -qn_sin(phase))},
                     {0.1F, 0.6F, -0.6F},
                     {0, 0.5F, 1}};
    draw_limb(self, &arm, side, 0.05F);
    draw_limb(self, &leg, side, 0.066F);
}

void maze_draw_listener(const maze_view *view, const qn_entity *listener, qn_vec3 feet) {
    const float strides_per_cell = 0.9F;
    const creature *hunter = maze_creature(view->shot->sim, listener);
    float phase = QN_TAU * fmodf(hunter->travelled * strides_per_cell, 1);
    float breath = qn_sin(view->seconds * (hunter->mood == MOOD_HUNTING ? 14 : 2.2F));
    /* At rest it casts about for a sound. */
    float cast = hunter->mood == MOOD_RESTING ? qn_noise(1, view->seconds * 1.5F, 0.5F, 0) : 0;
    puppet self = begin_creature(view, listener, feet, 0xb08c80, 0.65F);
    draw_part(&self, MODEL_LISTENER, QN_PLACE(.position.z = 0.012F * breath));
    draw_head(&self, FACE_LISTENING,
              QN_PLACE(.position = {0.03F * qn_sin(phase), 0.44F, 0.98F + 0.02F * breath},
                       .rotation = {0.3F, 0.25F * qn_sin(phase + 0.6F) + 0.6F * cast, cast},
                       .scale = {1.1F, 1.1F, 1.1F}));
    draw_listener_side(&self, -1, phase);
    draw_listener_side(&self, 1, phase + QN_PI);
}

void maze_draw_wanderer(const maze_view *view) {
    const float too_close = 0.75F;
    qn_person_pose pose = qn_person_shown(&view->maze->player, view->shot->blend);
    if (qn_v3_distance(view->shot->camera3.eye, qn_v3_add(pose.feet, qn_v3(0, 0, 1.5F))) <
        too_close) {
        return;
    }
    float step = pose.pace * qn_sin(QN_PI * pose.stride);
    puppet self = begin_puppet(view, pose.feet, pose.yaw, 0xffffff);
    self.skin.no_shadow = true;
    self.skin.emission = qn_rgb(0x0c0806);
    draw_part(&self, MODEL_CLOAK,
              QN_PLACE(.position.z = -0.03F * fabsf(step), .rotation.z = 0.12F * step));
    self.skin.color = qn_rgb(0x5a4838);
    for (int32_t i = 0; i < QN_COUNT(mirrors); i++) {
        float ahead = 0.3F * mirrors[i] * step;
        qn_vec3 knee = {mirrors[i] * 0.1F, 0.5F * ahead + 0.03F, 0.5F};
        qn_vec3 heel = {mirrors[i] * 0.09F, ahead, 0.05F + 0.4F * qn_maxf(0, -ahead)};
        draw_bone(&self, knee, heel, 0.085F);
        draw_bone(&self, heel, qn_v3_add(heel, qn_v3(0, 0.17F, -0.02F)), 0.055F);
    }
    qn_vec3 hand = {0.38F, 0.24F, 1.24F};
    draw_bone(&self, qn_v3(0.17F, 0.02F, 1.2F), hand, 0.06F);
    maze_draw_lantern(
        view, qn_mat4_multiply(self.frame, QN_PLACE(.position = hand, .rotation.x = 0.25F * step)),
        1);
}
