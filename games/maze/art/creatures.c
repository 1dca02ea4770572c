/* The watcher, the listener, and the wanderer whom the player sees from behind. */
#include "sculpt.h"

#include <quoin/random.h>

static const float sides[] = {-1, 1};

static const clay marble = {0xd9d6c6, .melt = 0.03F, .mottle = 0.7F, .gloss = 0.1F};
static const clay flesh = {0xcfa597, .melt = 0.04F, .mottle = 1, .gloss = 0.35F};
static const clay shroud = {0x45423d, .melt = 0.03F, .mottle = 1};
static const clay hollow = {0x120a0a, .melt = 0.014F, .carves = true};
static const clay gullet = {0x4a0c0c, .melt = 0.012F, .gloss = 0.4F, .carves = true};
static const clay tooth = {0xe8dfb8, .gloss = 0.3F};

static qn_vec3 mirror(qn_vec3 point, float side) {
    return qn_v3(point.x * side, point.y, point.z);
}

/* A row of needles along a jaw `half_width` wide, whose corners bend up by `grin`. */
static void add_teeth(figure *model, qn_vec3 middle, float half_width, float length, float grin) {
    int32_t count = (int32_t)(half_width / 0.015F);
    model->clay = tooth;
    for (int32_t i = -count; i <= count; i++) {
        float across = (float)i / (float)count;
        float uneven = 0.6F + 0.7F * paint_speckle(3, i, length > 0);
        qn_vec3 root =
            qn_v3_add(middle, qn_v3(across * half_width, -0.4F * half_width * across * across,
                                    grin * across * across));
        sculpt_rod(model, root, 0.0065F, qn_v3_add(root, qn_v3(0, 0.004F, length * uneven)),
                   0.002F);
    }
}

/* `gape` is how far the jaw has dropped. */
static void add_watcher_head(figure *model, qn_vec3 at, float tilt, float gape) {
    model->origin = at;
    model->roll = tilt;
    model->clay = marble;
    sculpt_rod(model, qn_v3(0, 0, 0.075F), 0.112F, qn_v3(0, 0.02F, -0.03F), 0.088F);
    sculpt_rod(model, qn_v3(0, 0.03F, -0.05F), 0.07F, qn_v3(0, 0.06F, -0.15F - gape), 0.04F);
    for (int32_t i = 0; i < QN_COUNT(sides); i++) {
        model->clay = marble;
        sculpt_rod(model, qn_v3(sides[i] * 0.075F, 0.06F, -0.01F), 0.024F,
                   qn_v3(sides[i] * 0.04F, 0.09F, -0.03F), 0.014F);
        model->clay.carves = true;
        sculpt_rod(model, qn_v3(sides[i] * 0.088F, 0.09F, -0.075F), 0.026F,
                   qn_v3(sides[i] * 0.08F, 0.09F, -0.1F - gape / 2), 0.02F);
        model->clay = hollow;
        sculpt_rod(model, qn_v3(sides[i] * 0.044F, 0.105F, 0.042F), 0.033F,
                   qn_v3(sides[i] * 0.054F, 0.09F, 0.02F), 0.03F);
        sculpt_rod(model, qn_v3(sides[i] * 0.05F, 0.108F, 0), 0.008F,
                   qn_v3(sides[i] * 0.052F, 0.095F, -0.06F), 0.003F);
        sculpt_rod(model, qn_v3(sides[i] * 0.004F, 0.113F, -0.012F), 0.003F,
                   qn_v3(sides[i] * 0.009F, 0.11F, -0.036F), 0.006F);
        model->clay = (clay){0xffffff, .glows = true};
        sculpt_ball(model, qn_v3(sides[i] * 0.046F, 0.085F, 0.035F), 0.0065F);
    }
    model->clay = hollow;
    sculpt_rod(model, qn_v3(0, 0.098F, -0.095F), 0.022F + gape / 10,
               qn_v3(0, 0.098F, -0.125F - gape), 0.018F + gape / 16);
    if (gape > 0.05F) {
        add_teeth(model, qn_v3(0, 0.102F, -0.068F), 0.032F, -0.04F, -0.012F);
        add_teeth(model, qn_v3(0, 0.1F, -0.148F - gape), 0.02F, 0.035F, 0.01F);
    }
    model->origin = qn_v3(0, 0, 0);
    model->roll = 0;
}

static void add_watcher_body(figure *model) {
    enum { RIBS = 7, FOLDS = 11 };
    model->clay = marble;
    sculpt_rod(model, qn_v3(0, 0, 1.66F), 0.125F, qn_v3(0, 0, 1.28F), 0.058F);
    sculpt_rod(model, qn_v3(0, 0, 1.28F), 0.05F, qn_v3(0, -0.03F, 1.15F), 0.07F);
    for (int32_t i = 0; i < QN_COUNT(sides); i++) {
        model->clay = marble;
        sculpt_rod(model, qn_v3(0, -0.02F, 1.8F), 0.04F, qn_v3(sides[i] * 0.21F, 0, 1.8F), 0.036F);

        model->clay.melt = 0.018F;
        sculpt_rod(model, qn_v3(sides[i] * 0.02F, 0.09F, 1.75F), 0.013F,
                   qn_v3(sides[i] * 0.2F, 0.035F, 1.81F), 0.013F);
        for (int32_t rib = 0; rib < RIBS; rib++) {
            float z = 1.69F - 0.042F * (float)rib;
            float girth = 0.128F - 0.0009F * (float)(rib * rib);
            qn_vec3 bend = {sides[i] * girth * 0.66F, girth * 0.8F, z - 0.03F};
            sculpt_rod(model, qn_v3(sides[i] * (0.012F + 0.0008F * (float)(rib * rib)), girth, z),
                       0.009F, bend, 0.013F);
            sculpt_rod(model, bend, 0.013F, qn_v3(sides[i] * girth * 1.05F, 0, z), 0.013F);
        }
    }
    model->clay = shroud;
    model->clay.melt = 0.008F;
    sculpt_rod(model, qn_v3(0, -0.04F, 1), 0.09F, qn_v3(0, -0.04F, 0.4F), 0.11F);
    for (int32_t fold = 0; fold < FOLDS; fold++) {
        qn_vec2 out = qn_v2_from_angle(QN_PI * (float)fold / (FOLDS - 1));
        float ragged = paint_speckle(5, fold, 0);
        qn_vec3 knee = {out.x * 0.15F, out.y * 0.11F, 0.62F};
        sculpt_rod(model, qn_v3(out.x * 0.085F, out.y * 0.07F, 1.2F - 0.06F * ragged), 0.027F, knee,
                   0.03F + 0.015F * ragged);
        sculpt_rod(model, knee, 0.03F,
                   qn_v3(out.x * (0.19F + 0.07F * ragged), out.y * 0.2F, 0.2F * ragged * ragged),
                   0.008F);
    }
}

typedef struct {
    qn_vec3 elbow, wrist, fingers, spread;
} arm_pose;

typedef struct {
    qn_vec3 head;
    float tilt, gape;
    arm_pose arms[2]; /* Both as if on the right. */
} watcher_pose;

/* Weeping, staring and reaching. */
static const watcher_pose watcher_poses[] = {
    {{0, 0.08F, 2.0F},
     0.1F,
     0,
     {{{0.24F, 0.16F, 1.4F}, {0.06F, 0.22F, 1.82F}, {-0.01F, 0.01F, 0.34F}, {0.05F, -0.02F, 0}},
      {{0.2F, 0.16F, 1.38F}, {0.06F, 0.22F, 1.8F}, {0.02F, 0.01F, 0.34F}, {0.075F, -0.02F, 0}}}},
    {{0.09F, 0.07F, 2.08F},
     0.6F,
     0.02F,
     {{{0.28F, 0, 1.28F}, {0.3F, 0.1F, 0.8F}, {0, 0.03F, -0.36F}, {0.06F, 0, 0}},
      {{0.27F, 0, 1.25F}, {0.33F, 0.1F, 0.76F}, {0.01F, 0.03F, -0.36F}, {0.06F, 0, 0}}}},
    {{-0.02F, 0.2F, 1.95F},
     -0.22F,
     0.17F,
     {{{0.42F, 0.25F, 1.48F}, {0.35F, 0.6F, 1.78F}, {0, 0.12F, 0.34F}, {0.17F, 0, -0.02F}},
      {{0.44F, 0.25F, 1.42F}, {0.32F, 0.6F, 1.5F}, {0.02F, 0.12F, 0.32F}, {0.18F, 0, -0.03F}}}},
};

static void add_arm(figure *model, qn_vec3 shoulder, const arm_pose *arm, float side) {
    model->clay.melt = 0.02F;
    sculpt_rod(model, mirror(shoulder, side), 0.038F, mirror(arm->elbow, side), 0.021F);
    sculpt_ball(model, mirror(arm->elbow, side), 0.031F);
    sculpt_rod(model, mirror(arm->elbow, side), 0.027F, mirror(arm->wrist, side), 0.015F);
    sculpt_hand(model, mirror(arm->wrist, side), mirror(arm->fingers, side),
                mirror(arm->spread, side));
}

static qn_image draw_watcher(const watcher_pose *pose) {
    figure model = {0};
    add_watcher_body(&model);
    model.clay = marble;
    sculpt_rod(&model, qn_v3(0, 0, 1.78F), 0.04F, pose->head, 0.03F);
    add_watcher_head(&model, pose->head, pose->tilt, pose->gape);
    for (int32_t i = 0; i < QN_COUNT(sides); i++) {
        model.clay = marble;
        add_arm(&model, qn_v3(0.22F, 0, 1.79F), &pose->arms[i], sides[i]);
    }
    return sculpt_render(&model, (sculpt_view){.width = 256, .height = 512, .cells_high = 2.4F});
}

/* No eyes: only ears and a mouth. */
static void add_listener_head(figure *model, float sway) {
    model->origin = qn_v3(0.03F * sway, 0.44F, 0.98F);
    model->roll = 0.25F * sway;
    model->clay = flesh;
    sculpt_rod(model, qn_v3(0, -0.03F, 0.06F), 0.125F, qn_v3(0, 0.02F, -0.03F), 0.115F);
    sculpt_rod(model, qn_v3(0, 0.02F, -0.08F), 0.1F, qn_v3(0, 0.06F, -0.17F), 0.06F);
    for (int32_t i = 0; i < QN_COUNT(sides); i++) {
        model->clay = flesh;
        sculpt_rod(model, qn_v3(sides[i] * 0.16F, -0.02F, 0.07F), 0.075F,
                   qn_v3(sides[i] * 0.3F, -0.05F, 0.25F), 0.012F);
        model->clay.carves = true;
        sculpt_ball(model, qn_v3(sides[i] * 0.05F, 0.15F, 0.055F), 0.03F);
        model->clay = gullet;
        sculpt_rod(model, qn_v3(sides[i] * 0.165F, 0.03F, 0.07F), 0.052F,
                   qn_v3(sides[i] * 0.275F, -0.03F, 0.22F), 0.008F);
        sculpt_rod(model, qn_v3(0, 0.12F, -0.1F), 0.058F, qn_v3(sides[i] * 0.095F, 0.085F, -0.035F),
                   0.02F);
    }
    add_teeth(model, qn_v3(0, 0.135F, -0.045F), 0.09F, -0.045F, 0.028F);
    add_teeth(model, qn_v3(0, 0.125F, -0.16F), 0.07F, 0.045F, 0.07F);
    model->origin = qn_v3(0, 0, 0);
    model->roll = 0;
}

static void add_listener_limbs(figure *model, float side, float phase) {
    float lift = qn_maxf(0, qn_sin(phase));
    float swing = -0.15F * qn_cos(phase);
    arm_pose arm = {.elbow = {0.5F, 0.15F + swing / 2, 1.12F + 0.16F * lift},
                    .wrist = {0.34F, 0.4F + swing, 0.24F + 0.3F * lift},
                    .fingers = {0.02F, 0.14F, -0.23F},
                    .spread = {0.13F, 0, 0}};
    model->clay = flesh;
    add_arm(model, qn_v3(0.16F, 0.16F, 1.03F), &arm, side);
    qn_vec3 knee = {side * 0.33F, -0.1F - swing, 0.62F};
    qn_vec3 heel = {side * 0.2F, -0.48F - swing, 0.26F + 0.15F * qn_maxf(0, -qn_sin(phase))};
    model->clay = flesh;
    sculpt_rod(model, qn_v3(side * 0.08F, -0.4F, 0.8F), 0.06F, knee, 0.032F);
    sculpt_rod(model, knee, 0.034F, heel, 0.018F);
    sculpt_hand(model, heel, qn_v3(0, 0.14F, -0.25F), qn_v3(0.06F, 0, 0));
}

static qn_image draw_listener(float phase, float turn) {
    enum { VERTEBRAE = 9 };
    const qn_vec3 chest = {0, 0.1F, 1.0F};
    const qn_vec3 hips = {0, -0.4F, 0.8F};
    figure model = {.clay = flesh};
    sculpt_rod(&model, chest, 0.18F, hips, 0.07F);
    sculpt_rod(&model, chest, 0.07F, qn_v3(0, 0.4F, 1.0F), 0.045F);
    sculpt_rod(&model, qn_v3(0, 0.08F, 0.9F), 0.13F, qn_v3(0, -0.05F, 0.72F), 0.07F);
    model.clay.melt = 0.012F;
    for (int32_t i = 0; i < VERTEBRAE; i++) {
        float share = (float)i / (VERTEBRAE - 1);
        float girth = qn_lerp(0.18F, 0.07F, share);
        qn_vec3 spine = qn_v3_lerp(chest, hips, share);
        sculpt_rod(&model, qn_v3_add(spine, qn_v3(0, 0, girth)), 0.026F,
                   qn_v3_add(spine, qn_v3(0, -0.04F, 1.5F * girth)), 0.005F);
        for (int32_t j = 0; j < QN_COUNT(sides) && i < 6; j++) {
            qn_vec3 flank = qn_v3_add(spine, qn_v3(sides[j] * girth, 0, 0));
            sculpt_rod(&model, qn_v3_add(spine, qn_v3(sides[j] * girth * 0.6F, 0, girth * 0.85F)),
                       0.014F, flank, 0.016F);
            sculpt_rod(&model, flank, 0.016F,
                       qn_v3_add(spine, qn_v3(sides[j] * girth * 0.6F, 0.04F, -girth)), 0.012F);
        }
    }
    add_listener_limbs(&model, -1, phase);
    add_listener_limbs(&model, 1, phase + QN_PI);
    add_listener_head(&model, qn_sin(phase + 0.6F));
    return sculpt_render(&model, (sculpt_view){224, 224, 1.45F, turn});
}

static qn_image draw_wanderer(float phase) {
    enum { FOLDS = 9 };
    figure model = {.clay = {0x3a2f28, .melt = 0.02F, .mottle = 0.5F}};
    for (int32_t i = 0; i < QN_COUNT(sides); i++) {
        float lift = 0.16F * qn_maxf(0, sides[i] * qn_sin(phase));
        sculpt_rod(&model, qn_v3(sides[i] * 0.1F, -0.05F, 0.7F), 0.07F,
                   qn_v3(sides[i] * 0.09F, lift, 0.06F + lift), 0.052F);
    }
    model.clay = (clay){0x7d6a52, .melt = 0.05F, .mottle = 0.6F};
    sculpt_rod(&model, qn_v3(0, -0.02F, 1.58F), 0.125F, qn_v3(0, 0.13F, 1.4F), 0.03F);
    sculpt_rod(&model, qn_v3(-0.16F, -0.04F, 1.35F), 0.085F, qn_v3(0.16F, -0.04F, 1.35F), 0.085F);
    sculpt_rod(&model, qn_v3(0.2F, -0.05F, 1.33F), 0.07F, qn_v3(0.33F, -0.25F, 1.12F), 0.05F);
    model.clay.melt = 0.025F;
    for (int32_t fold = 0; fold < FOLDS; fold++) {
        qn_vec2 out = qn_v2_from_angle(QN_PI * (float)fold / (FOLDS - 1));
        qn_vec3 hem = {out.x * 0.26F + 0.035F * qn_sin(phase), out.y * 0.16F,
                       0.38F + 0.07F * paint_speckle(8, fold, 0)};
        sculpt_rod(&model, qn_v3(out.x * 0.15F, out.y * 0.04F - 0.03F, 1.3F), 0.06F, hem, 0.042F);
    }
    return sculpt_render(&model, (sculpt_view){.width = 96, .height = 192, .cells_high = 1.8F});
}

/* Seen from the front or behind, the other two steps of a gait are these two in a mirror. */
void make_creatures(const char *folder) {
    static const float listener_turns[] = {0, -QN_PI / 2, QN_PI};
    qn_image watchers = paint_new(256 * QN_COUNT(watcher_poses), 512);
    for (int32_t i = 0; i < QN_COUNT(watcher_poses); i++) {
        paint_sheet_put(&watchers, i, draw_watcher(&watcher_poses[i]));
    }
    paint_save(&watchers, folder, "watcher.png");

    qn_image listeners = paint_new(224 * 2, 224 * QN_COUNT(listener_turns));
    for (int32_t i = 0; i < 2 * QN_COUNT(listener_turns); i++) {
        paint_sheet_put(&listeners, i,
                        draw_listener((float)(i % 2) * QN_PI / 2, listener_turns[i / 2]));
    }
    paint_save(&listeners, folder, "listener.png");

    qn_image wanderers = paint_new(96 * 3, 192);
    for (int32_t i = 0; i < 3; i++) {
        paint_sheet_put(&wanderers, i, draw_wanderer((float)(i - 1) * QN_PI / 2));
    }
    paint_save(&wanderers, folder, "wanderer.png");
}
