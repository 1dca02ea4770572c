/* The creatures' faces and skin. Their bodies are in bodies.c. */
#include "sculpt.h"

static const float sides[] = {-1, 1};

static const clay marble = {0xd9d6c6, .melt = 0.03F, .mottle = 0.7F, .gloss = 0.1F};
static const clay flesh = {0xcfa597, .melt = 0.04F, .mottle = 1, .gloss = 0.35F};
static const clay hollow = {0x120a0a, .melt = 0.014F, .carves = true};
static const clay gullet = {0x4a0c0c, .melt = 0.012F, .gloss = 0.4F, .carves = true};
static const clay tooth = {0xe8dfb8, .gloss = 0.3F};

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
static void add_watcher_head(figure *model, float gape) {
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
}

/* No eyes: only ears and a mouth. */
static void add_listener_head(figure *model) {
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
}

static qn_image draw_skin(void) {
    enum { SIDE = 64 };
    qn_image image = paint_new(SIDE, SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        float blotch = paint_noise(&image, 1, i % SIDE, i / SIDE, 5, 3);
        float vein = ramp(0, 0.04F, fabsf(paint_noise(&image, 2, i % SIDE, i / SIDE, 3, 2) - 0.5F));
        image.pixels[i] = lit(qn_rgb(0xffffff), qn_minf(1, 0.42F + 0.5F * blotch + 0.18F * vein));
    }
    return image;
}

void make_creatures(const char *folder) {
    qn_image sheet = paint_new(FACE_PIXELS * FACE_COUNT, FACE_PIXELS);
    for (int32_t face = 0; face < FACE_COUNT; face++) {
        figure model = {.origin.z = FACE_CELLS / 2};
        if (face == FACE_LISTENING) {
            add_listener_head(&model);
        } else {
            add_watcher_head(&model, face == FACE_SCREAMING ? 0.15F : 0.02F);
        }
        paint_sheet_put(&sheet, face,
                        sculpt_render(&model, (sculpt_view){FACE_PIXELS, FACE_PIXELS, FACE_CELLS}));
    }
    save_with_palette(&sheet, folder, "faces.png");
    qn_image skin = draw_skin();
    paint_save(&skin, folder, "skin.png");
}
