/* What hangs on the walls. */
#include "sculpt.h"

enum { SIDE = 160, FINE = 2 }; /* The banner and the niche have FINE pixels for each of these. */

static float chance(uint64_t seed, int32_t index) {
    return paint_speckle(seed, index, 0);
}

static qn_image render(const figure *model, int32_t side) {
    return sculpt_render(model, (sculpt_view){side, side, 1});
}

/* The coin's eye, on a torn red cloth. `at` is from the eye's middle. */
static bool is_embroidered(qn_vec2 at) {
    float lid = 13 * (1 - at.x * at.x / (24 * 24));
    bool on_lid = fabsf(at.x) < 25 && fabsf(fabsf(at.y) - lid) < 1.6F;
    bool on_tear = fabsf(at.x) < 1.3F && at.y > 18 && at.y < 48;
    float reach = qn_v2_length(at);
    bool on_ray =
        at.y < -8 && reach > 21 && reach < 31 && qn_cos(14 * qn_atan2(at.x, -at.y)) > 0.75F;
    return on_lid || on_tear || on_ray || (reach < 8 && fabsf(at.x) > 1.5F) ||
           fabsf(fabsf(at.x) - 32) < 1.2F;
}

/* `at` is from the middle of the picture's top edge. The eye is sewn in slanting stitches. */
static qn_color banner_cloth(qn_vec2 at, int32_t thread) {
    const float eye_down = 58;
    float hem = 148 - 0.5F * fabsf(at.x) + 22 * qn_noise(1, at.x / 9, 0.5F, 0);
    float wear = qn_noise_fractal(2, at.x / 12, at.y / 18, 0, 3);
    if (fabsf(at.x) > 38 || at.y > hem || wear > 0.75F - 0.4F * at.y / SIDE) {
        return PAINT_CLEAR;
    }
    float light = 0.75F + 0.25F * qn_sin(at.x / 3.6F + 2 * qn_sin(at.y / 50)) - 0.3F * wear;
    if (is_embroidered(qn_v2(at.x, at.y - eye_down))) {
        return lit(qn_rgb(0xa88c4c), light + (thread % 3 ? 0.1F : -0.15F));
    }
    return lit(qn_rgb(0x681c20), light + (thread % 2 ? 0.08F : 0));
}

static qn_image draw_banner(void) {
    const int32_t top = 8 * FINE;
    const qn_rect frame = decor_frame(DECOR_BANNER);
    qn_image image = paint_new((int32_t)frame.w, (int32_t)frame.h);
    for (int32_t y = top; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            qn_vec2 at = {((float)x + 0.5F - frame.w / 2) / FINE, (float)y / FINE};
            paint_set(&image, x, y, banner_cloth(at, x + y));
        }
    }
    const qn_vec2 left = {8, (float)top};
    const qn_vec2 right = {frame.w - left.x, left.y};
    paint_stroke(&image, left, right, 10, qn_rgb(0x2c2622));
    paint_stroke(&image, qn_v2(left.x, left.y - 2), qn_v2(right.x, right.y - 2), 3,
                 qn_rgb(0x6a5c4c));
    return image;
}

static qn_image draw_chains(void) {
    const float link = 0.05F;
    figure model = {.clay = {0x6a5648, .mottle = 1, .gloss = 0.7F}};
    for (int32_t side = -1; side <= 1; side += 2) {
        qn_vec3 at = {0.2F * (float)side, 0, 0.93F};
        sculpt_ball(&model, at, 0.034F);
        for (int32_t i = 0; i < 11 + 2 * side; i++) {
            at.z -= link;
            if (i % 2 == 0) {
                sculpt_ring(&model, at, 0.026F, 0.008F);
            } else {
                sculpt_rod(&model, qn_v3(at.x, 0.01F, at.z + 0.03F), 0.009F,
                           qn_v3(at.x, 0.01F, at.z - 0.03F), 0.009F);
            }
        }
        sculpt_ring(&model, qn_v3(at.x, 0, at.z - 0.08F), 0.055F, 0.014F);
    }
    return render(&model, SIDE);
}

static qn_image draw_roots(void) {
    enum { ROOTS = 15, JOINTS = 14 };
    figure model = {0};
    for (int32_t root = 0; root < ROOTS; root++) {
        model.clay = (clay){root % 3 ? 0x5c4a32 : 0x53682f, .melt = 0.008F, .mottle = 1};
        qn_vec3 at = {0.56F * (chance(1, root) - 0.5F), 0.02F * chance(2, root), 1};
        float length = (0.3F + 0.65F * chance(3, root)) * (1 - 1.5F * fabsf(at.x));
        for (int32_t joint = 0; joint < JOINTS; joint++) {
            qn_vec3 next = {at.x + 0.04F * (chance(10 + (uint64_t)root, joint) - 0.5F), at.y,
                            at.z - length / JOINTS};
            float radius = qn_lerp(0.017F, 0.004F, (float)joint / JOINTS);
            sculpt_rod(&model, at, radius, next, radius);
            at = next;
        }
    }
    return render(&model, SIDE);
}

/* Rubs away the `share` of a mark that the stone did not take, and mottles the rest. */
static qn_image worn(qn_image image, float share) {
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            float grip = 0.5F + qn_noise_fractal(4, (float)x / 4, (float)y / 7, 0, 3);
            qn_color color = paint_get(&image, x, y);
            bool stays = color.a > 0 && grip > share;
            paint_set(&image, x, y, stays ? lit(color, 0.55F + 0.7F * grip) : PAINT_CLEAR);
        }
    }
    return image;
}

/* Somebody counted days in fives, and stopped. */
static qn_image draw_tally(void) {
    enum { MARKS = 38, ACROSS = 3 };
    const qn_color chalk = qn_rgb(0xd8d2bc);
    qn_image image = paint_new(SIDE, SIDE);
    for (int32_t i = 0; i < MARKS; i++) {
        int32_t group = i / 5;
        int32_t row = group / ACROSS;
        qn_vec2 corner = {14 + 48 * (float)(group % ACROSS),
                          14 + 46 * (float)row + 8 * chance(1, group)};
        qn_vec2 from = {corner.x + 8 * (float)(i % 5), corner.y + 5 * chance(2, i)};
        qn_vec2 to = {from.x + 6 * chance(3, i) - 3, corner.y + 26 + 6 * chance(4, i)};
        if (i % 5 == 4) {
            from.y += 4;
            to = qn_v2(corner.x - 5, corner.y + 24);
        }
        paint_stroke(&image, from, to, 2.2F, chalk);
    }
    return worn(image, 0.33F);
}

/* Each is dragged further down the wall than the last. */
static qn_image draw_hands(void) {
    static const qn_vec2 palms[] = {{38, 44}, {112, 36}, {78, 86}};
    qn_image image = paint_new(SIDE, SIDE);
    for (int32_t hand = 0; hand < QN_COUNT(palms); hand++) {
        qn_color blood = qn_rgb(hand % 2 ? 0x5e0e0e : 0x761414);
        paint_ellipse(&image, palms[hand], qn_v2(9, 10), blood);
        for (int32_t finger = 0; finger < 5; finger++) {
            qn_vec2 way = qn_v2_from_angle(-2.6F + 0.4F * (float)finger + 0.25F * (float)hand);
            paint_stroke(&image, qn_v2_add(palms[hand], qn_v2_scale(way, 13)),
                         qn_v2_add(palms[hand], qn_v2_scale(way, finger == 0 ? 19 : 27)), 4, blood);
            qn_vec2 drip = {palms[hand].x + 3.6F * (float)(finger - 2), palms[hand].y};
            float run = 12 + 19 * (float)(hand + 1) * chance((uint64_t)hand, finger);
            paint_stroke(&image, drip, qn_v2(drip.x, drip.y + run), 1.8F, blood);
        }
    }
    return worn(image, 0.3F);
}

static void add_skull(figure *model, qn_vec3 at, int32_t index) {
    model->origin = at;
    model->roll = 0.7F * (chance(5, index) - 0.5F);
    model->clay = (clay){index % 3 ? 0xcfc4a0 : 0xb0a27c, .melt = 0.02F, .mottle = 1};
    sculpt_skull(model);
}

/* An arched recess, stacked with skulls. */
static qn_image draw_niche(void) {
    enum { STONES = 9, ROWS = 3 };
    figure model = {.clay = {0x141210}};
    sculpt_rod(&model, qn_v3(0, -0.7F, 0.56F), 0.38F, qn_v3(0, -0.7F, 0.45F), 0.38F);
    sculpt_rod(&model, qn_v3(-0.22F, -0.7F, 0.22F), 0.17F, qn_v3(0.22F, -0.7F, 0.22F), 0.17F);
    for (int32_t side = -1; side <= 1; side += 2) {
        sculpt_rod(&model, qn_v3(0.3F * (float)side, -0.7F, 0.12F), 0.1F,
                   qn_v3(0.3F * (float)side, -0.7F, 0.5F), 0.1F);
    }
    model.clay = (clay){0x928a78, .mottle = 1};
    sculpt_rod(&model, qn_v3(-0.44F, 0.1F, 0.06F), 0.04F, qn_v3(0.44F, 0.1F, 0.06F), 0.04F);
    for (int32_t i = 0; i < STONES; i++) {
        qn_vec2 from = qn_v2_scale(qn_v2_from_angle(QN_PI * ((float)i + 0.25F) / STONES), 0.41F);
        qn_vec2 to = qn_v2_scale(qn_v2_from_angle(QN_PI * ((float)i + 0.75F) / STONES), 0.41F);
        sculpt_rod(&model, qn_v3(from.x, 0.1F, 0.52F + from.y), 0.048F,
                   qn_v3(to.x, 0.1F, 0.52F + to.y), 0.048F);
    }
    for (int32_t i = 0; i < 6; i++) {
        qn_vec3 foot = {i % 2 ? 0.41F : -0.41F, 0.1F, 0.13F + 0.07F * (float)(i - i % 2)};
        sculpt_rod(&model, foot, 0.048F, qn_v3(foot.x, foot.y, foot.z + 0.07F), 0.048F);
    }
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t i = 0; i < 4 - row; i++) {
            qn_vec3 at = {0.18F * ((float)i - (float)(3 - row) / 2), -0.06F * (float)row,
                          0.06F + 0.175F * (float)row};
            add_skull(&model, at, 4 * row + i);
        }
    }
    return render(&model, FINE * SIDE);
}

/* It hangs from the picture's top edge and its two sides. */
static qn_image draw_web(void) {
    enum { SPOKES = 9, ROUNDS = 8 };
    const qn_vec2 hub = {SIDE / 2.0F, 22};
    const qn_color silk = {235, 236, 225, 210};
    qn_image image = paint_new(SIDE, SIDE);
    qn_vec2 last = {0};
    for (int32_t spoke = 0; spoke < SPOKES; spoke++) {
        qn_vec2 way = qn_v2_from_angle(-0.25F + (QN_PI + 0.5F) * (float)spoke / (SPOKES - 1));
        way = qn_v2_scale(way,
                          qn_minf(76 / qn_maxf(fabsf(way.x), 0.01F), 90 + 25 * chance(1, spoke)));
        paint_stroke(&image, hub, qn_v2_add(hub, way), 1.8F, silk);
        for (int32_t round = 1; round <= ROUNDS && spoke > 0; round++) {
            float share = (float)round / (ROUNDS + 0.5F);
            qn_vec2 sag = qn_v2_add(hub, qn_v2_scale(qn_v2_lerp(last, way, 0.5F), 0.9F * share));
            if (chance((uint64_t)spoke, round) < 0.85F) {
                paint_stroke(&image, qn_v2_add(hub, qn_v2_scale(last, share)), sag, 1.5F, silk);
                paint_stroke(&image, qn_v2_add(hub, qn_v2_scale(way, share)), sag, 1.5F, silk);
            }
        }
        last = way;
    }
    return image;
}

void make_decor(const char *folder) {
    static qn_image (*const pictures[DECOR_COUNT])(void) = {
        [DECOR_BANNER] = draw_banner, [DECOR_CHAINS] = draw_chains, [DECOR_ROOTS] = draw_roots,
        [DECOR_TALLY] = draw_tally,   [DECOR_HANDS] = draw_hands,   [DECOR_NICHE] = draw_niche,
        [DECOR_WEB] = draw_web};
    qn_image sheet = paint_new(DECOR_SHEET_WIDTH, DECOR_SHEET_HEIGHT);
    for (int32_t i = 0; i < QN_COUNT(pictures); i++) {
        paint_stamp(&sheet, (int32_t)decor_frame(i).x, (int32_t)decor_frame(i).y, pictures[i]());
    }
    save_with_palette(&sheet, folder, "decor.png");
}
