/* What lies about the maze, and the icons of the HUD and the editor. */
#include "sculpt.h"

static const clay iron = {0x55524e, .melt = 0.004F, .mottle = 0.9F, .gloss = 0.7F};

static void add_coin(figure *model) {
    enum { RAYS = 16 };
    const qn_vec3 centre = {0, 0, 0.25F};
    model->clay = (clay){0xd01818, .melt = 0.02F, .mottle = 0.5F, .gloss = 0.5F};
    for (int32_t i = 0; i < 4 * RAYS; i++) {
        qn_vec2 out = qn_v2_from_angle(QN_TAU * (float)i / (4 * RAYS));
        sculpt_rod(model, qn_v3(out.x * 0.06F, -0.04F, 0.25F + out.y * 0.06F), 0.02F,
                   qn_v3(out.x * 0.2F, -0.02F, 0.25F + out.y * 0.2F), 0.014F);
    }
    model->clay = (clay){0xff4636, .melt = 0.004F, .mottle = 0.3F, .gloss = 0.8F};
    sculpt_ring(model, centre, 0.215F, 0.022F);
    for (int32_t i = 0; i < RAYS; i++) {
        qn_vec2 out = qn_v2_from_angle(QN_TAU * (float)i / RAYS);
        sculpt_rod(model, qn_v3(out.x * 0.15F, 0.01F, 0.25F + out.y * 0.115F), 0.01F,
                   qn_v3(out.x * 0.18F, 0.01F, 0.25F + out.y * 0.18F), 0.003F);
        float lid = out.y * fabsf(out.y) * 0.07F;
        qn_vec2 next = qn_v2_from_angle(QN_TAU * (float)(i + 1) / RAYS);
        sculpt_rod(model, qn_v3(out.x * 0.135F, 0.02F, 0.25F + lid), 0.011F,
                   qn_v3(next.x * 0.135F, 0.02F, 0.25F + next.y * fabsf(next.y) * 0.07F), 0.011F);
    }
    model->clay = (clay){0xffb070, .glows = true};
    sculpt_ball(model, qn_v3(0, -0.02F, 0.25F), 0.058F);
    model->clay = (clay){0x200008};
    sculpt_rod(model, qn_v3(0, 0.04F, 0.225F), 0.011F, qn_v3(0, 0.04F, 0.275F), 0.011F);
}

/* Pale, to be tinted like its lock. */
static void add_key(figure *model) {
    model->clay = (clay){0xf0f0f0, .melt = 0.008F, .mottle = 0.4F, .gloss = 0.6F};
    sculpt_ring(model, qn_v3(0, 0, 0.39F), 0.07F, 0.018F);
    sculpt_rod(model, qn_v3(0, 0, 0.32F), 0.019F, qn_v3(0, 0, 0.035F), 0.017F);
    sculpt_rod(model, qn_v3(-0.025F, 0, 0.28F), 0.014F, qn_v3(0.025F, 0, 0.28F), 0.014F);
    sculpt_rod(model, qn_v3(0, 0, 0.06F), 0.015F, qn_v3(0.085F, 0, 0.06F), 0.015F);
    sculpt_rod(model, qn_v3(0, 0, 0.095F), 0.015F, qn_v3(0.045F, 0, 0.095F), 0.015F);
    sculpt_rod(model, qn_v3(0, 0, 0.13F), 0.015F, qn_v3(0.075F, 0, 0.13F), 0.015F);
}

static void add_flask(figure *model) {
    model->clay = (clay){0xd08a24, .melt = 0.06F, .mottle = 0.3F, .gloss = 1};
    sculpt_ball(model, qn_v3(0, 0, 0.13F), 0.135F);
    sculpt_rod(model, qn_v3(0, 0, 0.2F), 0.05F, qn_v3(0, 0, 0.36F), 0.032F);
    model->clay.melt = 0.01F;
    sculpt_ring(model, qn_v3(0.085F, -0.02F, 0.28F), 0.055F, 0.012F);
    sculpt_rod(model, qn_v3(-0.032F, 0.01F, 0.375F), 0.02F, qn_v3(0.032F, 0.01F, 0.375F), 0.02F);
    model->clay = (clay){0x94744c, .mottle = 1};
    sculpt_rod(model, qn_v3(0, 0, 0.39F), 0.024F, qn_v3(0, 0, 0.43F), 0.028F);
}

static void add_torch(figure *model) {
    model->clay = (clay){0x7a5836, .mottle = 1};
    sculpt_rod(model, qn_v3(0, 0, 0.02F), 0.014F, qn_v3(0, 0, 0.4F), 0.028F);
    model->clay = (clay){0xff8a2a, .mottle = 1, .glows = true};
    sculpt_ball(model, qn_v3(0, 0, 0.43F), 0.046F);
    model->clay = iron;
    for (int32_t i = -2; i <= 2; i++) {
        qn_vec2 out = qn_v2_from_angle(QN_PI / 2 + 0.7F * (float)i);
        qn_vec3 belly = {out.x * 0.056F, out.y * 0.056F, 0.41F};
        sculpt_rod(model, qn_v3(out.x * 0.025F, out.y * 0.025F, 0.33F), 0.008F, belly, 0.008F);
        sculpt_rod(model, belly, 0.008F, qn_v3(out.x * 0.068F, out.y * 0.068F, 0.49F), 0.004F);
    }
    sculpt_rod(model, qn_v3(-0.025F, 0.02F, 0.2F), 0.014F, qn_v3(0.025F, 0.02F, 0.2F), 0.014F);
}

static void add_padlock(figure *model) {
    model->clay = (clay){0xb0b0b0, .mottle = 0.6F, .gloss = 0.7F};
    sculpt_ring(model, qn_v3(0, -0.03F, 0.33F), 0.1F, 0.024F);
    model->clay = (clay){0xf0f0f0, .melt = 0.05F, .mottle = 0.7F, .gloss = 0.5F};
    sculpt_rod(model, qn_v3(-0.08F, 0, 0.22F), 0.075F, qn_v3(0.08F, 0, 0.22F), 0.075F);
    sculpt_rod(model, qn_v3(-0.05F, 0, 0.11F), 0.08F, qn_v3(0.05F, 0, 0.11F), 0.08F);
    model->clay = (clay){0x080808, .carves = true};
    sculpt_ball(model, qn_v3(0, 0.085F, 0.2F), 0.032F);
    sculpt_rod(model, qn_v3(0, 0.085F, 0.2F), 0.012F, qn_v3(0, 0.085F, 0.11F), 0.022F);
}

static void add_bones(figure *model) {
    model->clay = (clay){0xcfc4a0, .melt = 0.02F, .mottle = 1};
    sculpt_rod(model, qn_v3(-0.21F, 0.1F, 0.02F), 0.017F, qn_v3(0.12F, 0.14F, 0.025F), 0.014F);
    sculpt_rod(model, qn_v3(0.21F, 0, 0.1F), 0.02F, qn_v3(0.02F, 0.05F, 0.02F), 0.012F);
    model->roll = -0.3F;
    sculpt_skull(model);
}

static void add_lantern(figure *model) {
    model->clay = (clay){0xffa83c, .melt = 0.02F, .glows = true};
    sculpt_rod(model, qn_v3(0, -0.06F, 0.13F), 0.075F, qn_v3(0, -0.06F, 0.24F), 0.068F);
    model->clay = (clay){0xfff2c0, .glows = true};
    sculpt_rod(model, qn_v3(0, 0.03F, 0.145F), 0.022F, qn_v3(0, 0.03F, 0.225F), 0.003F);
    model->clay = (clay){0x84683c, .melt = 0.012F, .mottle = 1, .gloss = 0.6F};
    sculpt_rod(model, qn_v3(-0.08F, 0.04F, 0.045F), 0.036F, qn_v3(0.08F, 0.04F, 0.045F), 0.036F);
    sculpt_rod(model, qn_v3(-0.08F, 0.06F, 0.09F), 0.014F, qn_v3(0.08F, 0.06F, 0.09F), 0.014F);
    sculpt_rod(model, qn_v3(0, 0.05F, 0.1F), 0.02F, qn_v3(0, 0.05F, 0.115F), 0.012F);
    for (int32_t i = -4; i <= 4; i++) {
        qn_vec2 out = qn_v2_from_angle(QN_PI / 2 + 0.38F * (float)i);
        sculpt_rod(model, qn_v3(out.x * 0.092F, out.y * 0.08F, 0.285F), 0.014F,
                   qn_v3(out.x * 0.02F, out.y * 0.02F, 0.355F), 0.018F);
    }
    model->clay = iron;
    static const float bars[] = {-0.088F, -0.046F, 0.046F, 0.088F};
    for (int32_t i = 0; i < QN_COUNT(bars); i++) {
        sculpt_rod(model, qn_v3(bars[i], 0.06F, 0.09F), 0.0065F,
                   qn_v3(bars[i] * 0.92F, 0.06F, 0.28F), 0.0065F);
    }
    sculpt_ring(model, qn_v3(0, 0, 0.425F), 0.058F, 0.008F);
}

static void add_bars(figure *model) {
    model->clay = (clay){0x9aa0a4, .mottle = 0.9F, .gloss = 0.7F};
    for (int32_t i = -2; i <= 2; i++) {
        float x = 0.09F * (float)i;
        sculpt_rod(model, qn_v3(x, 0, 0.05F), 0.016F, qn_v3(x, 0, 0.45F), 0.016F);
    }
    sculpt_rod(model, qn_v3(-0.21F, 0, 0.05F), 0.024F, qn_v3(0.21F, 0, 0.05F), 0.024F);
    sculpt_rod(model, qn_v3(-0.21F, 0, 0.45F), 0.024F, qn_v3(0.21F, 0, 0.45F), 0.024F);
}

void make_things(const char *folder) {
    static void (*const things[])(figure *) = {
        [THING_COIN] = add_coin,       [THING_KEY] = add_key,         [THING_FLASK] = add_flask,
        [THING_TORCH] = add_torch,     [THING_PADLOCK] = add_padlock, [THING_BONES] = add_bones,
        [THING_LANTERN] = add_lantern, [THING_BARS] = add_bars};
    qn_image sheet = paint_new(THING_PIXELS * QN_COUNT(things), THING_PIXELS);
    for (int32_t i = 0; i < QN_COUNT(things); i++) {
        figure model = {0};
        things[i](&model);
        paint_sheet_put(&sheet, i,
                        sculpt_render(&model, (sculpt_view){THING_PIXELS, THING_PIXELS, 0.5F}));
    }
    save_with_palette(&sheet, folder, "things.png");
}
