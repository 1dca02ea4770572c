/* Parallax backgrounds: a sky, a sun, clouds, mountains, hills and a wood. */
#include "art.h"

#include <quoin/file.h>
#include <quoin/random.h>

typedef enum { ROUND_TREES, PINES, CACTI } tree_shape;

/* The shadowed and the lit side of something. */
typedef struct {
    uint32_t dark, light;
} tones;

typedef struct {
    paint_ramp sky; /* From the top down. */
    tones sun, clouds, mountains, caps, hills, wood;
    qn_vec2 sun_at;
    float sun_radius;
    int32_t stars;
    bool mesas; /* Flat-topped cliffs in place of peaks. */
    tree_shape trees;
} scenery;

static const scenery SCENERY[BACKGROUNDS] = {
    {.sky = {6, {0x4fa8f0, 0x63b8f5, 0x7dcaf7, 0x9cdcf7, 0xbdecf5, 0xdff7ee}},
     .sun = {0xd6f2f5, 0xfffbd8},
     .sun_at = {258, 36},
     .sun_radius = 12,
     .clouds = {0xcfe9fa, 0xffffff},
     .mountains = {0x86b4e0, 0x9cc8eb},
     .caps = {0xcfe4f7, 0xf2faff},
     .hills = {0x74c2b3, 0x8fd4b5},
     .wood = {0x4a9e94, 0x63b59a},
     .trees = ROUND_TREES},
    {.sky = {7, {0x5b4494, 0x84519e, 0xb861a1, 0xe87a99, 0xfa9e8c, 0xffc48f, 0xffe3a3}},
     .sun = {0xffd9a0, 0xfff6d0},
     .sun_at = {110, 84},
     .sun_radius = 22,
     .stars = 12,
     .clouds = {0xe8859e, 0xffc0ad},
     .mountains = {0xcc7391, 0xe38c94},
     .caps = {0xd9809a, 0xf5a89c},
     .hills = {0xa35a8a, 0xba6a8f},
     .wood = {0x70427a, 0x874f82},
     .mesas = true,
     .trees = CACTI},
    {.sky = {6, {0x7f95e0, 0x9aa8eb, 0xb8b9f0, 0xd6c7f0, 0xf0d5eb, 0xffe8e3}},
     .sun = {0xf7e3f0, 0xfffbf0},
     .sun_at = {64, 48},
     .sun_radius = 10,
     .clouds = {0xdcd3f5, 0xfff5fa},
     .mountains = {0x929bd6, 0xabb0e3},
     .caps = {0xd5d5f5, 0xfff7fa},
     .hills = {0x7f94c9, 0x9ab0db},
     .wood = {0x5775ab, 0x6e8fbd},
     .trees = PINES},
    {.sky = {6, {0x151538, 0x1b1f4a, 0x232c5e, 0x2c3d73, 0x365287, 0x447099}},
     .sun = {0x36478a, 0xf5f2d6},
     .sun_at = {236, 42},
     .sun_radius = 14,
     .stars = 110,
     .clouds = {0x303f7a, 0x47599c},
     .mountains = {0x2c4178, 0x38528a},
     .caps = {0x4a66a1, 0x7391c2},
     .hills = {0x243a69, 0x2d4d7a},
     .wood = {0x1b2b52, 0x234063},
     .trees = PINES},
};

static qn_image new_layer(void) {
    return paint_new(SCREEN_WIDTH, SCREEN_HEIGHT);
}

/* Draws an ellipse, and again a screen to each side, so that the layer tiles. */
static void blob(qn_image *layer, float x, float y, qn_vec2 radii, uint32_t rgb) {
    for (int32_t copy = -1; copy <= 1; copy++) {
        paint_ellipse(layer, qn_v2(x + (float)(copy * SCREEN_WIDTH), y), radii, qn_rgb(rgb));
    }
}

static void add_stars(qn_image *layer, int32_t count, qn_rng *rng) {
    for (int32_t i = 0; i < count; i++) {
        int32_t x = qn_rng_below(rng, SCREEN_WIDTH);
        int32_t y = qn_rng_below(rng, 20 + count);
        qn_color glow = qn_color_fade(ink('w'), qn_rng_float(rng, 0.25F, 0.8F));
        int32_t arm = i % 12 == 0;
        paint_line(layer, x - arm, y, x + arm, y, glow);
        paint_line(layer, x, y - arm, x, y + arm, glow);
    }
}

static qn_image sky(const scenery *scene, qn_rng *rng) {
    const float horizon = 125;
    qn_image layer = new_layer();
    float last = (float)(scene->sky.count - 1);
    for (int32_t y = 0; y < SCREEN_HEIGHT; y++) {
        /* Flat bands, dithered only where they meet. */
        float band = (float)y / horizon * last;
        float blend = qn_clampf((band - floorf(band) - 0.5F) * 3 + 0.5F, 0, 1);
        for (int32_t x = 0; x < SCREEN_WIDTH; x++) {
            paint_set(&layer, x, y,
                      paint_ramp_dither(&scene->sky, (floorf(band) + blend) / last, x, y));
        }
    }
    add_stars(&layer, scene->stars, rng);
    return layer;
}

static qn_image sun(const scenery *scene) {
    qn_image layer = new_layer();
    for (int32_t ring = 2; ring >= 0; ring--) {
        float radius = scene->sun_radius + (float)(ring * 5);
        qn_color halo = qn_color_fade(qn_rgb(scene->sun.dark), 0.35F);
        paint_ellipse(&layer, scene->sun_at, qn_v2(radius, radius),
                      ring == 0 ? qn_rgb(scene->sun.light) : halo);
    }
    return layer;
}

static qn_image cloud(tones colors, int32_t puffs, qn_rng *rng) {
    const float spacing = 8;
    qn_image image = paint_new((puffs + 2) * (int32_t)spacing, 24);
    for (int32_t i = 0; i < puffs; i++) {
        float swell = qn_sin(QN_PI * ((float)i + 0.5F) / (float)puffs);
        float radius = 3 + swell * qn_rng_float(rng, 0.7F, 1.3F) * (float)(puffs + 1);
        qn_vec2 centre = qn_v2(spacing * ((float)i + 1.5F), 24 - radius * 0.55F);
        paint_ellipse(&image, centre, qn_v2(radius + 2, radius), qn_rgb(colors.dark));
        paint_ellipse(&image, qn_v2(centre.x - 1, centre.y - 2), qn_v2(radius + 1, radius - 1.5F),
                      qn_rgb(colors.light));
    }
    paint_rect(&image, 8, 23, image.width - 16, 1, qn_rgb(colors.dark));
    return image;
}

static qn_image clouds(const scenery *scene, qn_rng *rng) {
    static const qn_cell places[] = {{4, 22}, {92, 0}, {130, 44}, {206, 12}, {268, 50}};
    qn_image layer = new_layer();
    for (int32_t i = 0; i < QN_COUNT(places); i++) {
        paint_stamp(&layer, places[i].x, places[i].y,
                    cloud(scene->clouds, i % 2 == 0 ? 6 - i / 2 : 3, rng));
    }
    return layer;
}

static float wobble(uint64_t seed, int32_t position, int32_t features) {
    return qn_noise_fractal(seed, (float)(position * features) / SCREEN_WIDTH, 0.4F, features, 3);
}

/* How far below its summit a mountain's edge lies, `offset` pixels to the side. */
static float slope_drop(const scenery *scene, int32_t offset) {
    float away = fabsf((float)offset);
    if (!scene->mesas) {
        return away * 0.85F;
    }
    return qn_clampf((away - 15) * 4, 0, 26) + qn_maxf(away - 24, 0) * 0.7F;
}

static void add_mountain(qn_image *layer, const scenery *scene, int32_t middle, int32_t summit) {
    enum { HALF_WIDTH = 130, CAP_DEPTH = 17 };
    for (int32_t offset = -HALF_WIDTH; offset <= HALF_WIDTH; offset++) {
        int32_t x = (middle + offset + SCREEN_WIDTH) % SCREEN_WIDTH;
        int32_t top = summit + (int32_t)(slope_drop(scene, offset) + 4 * wobble(1, x, 16));
        int32_t cap_foot = summit + CAP_DEPTH + (int32_t)(14 * wobble(2, x, 40));
        for (int32_t y = top; y < SCREEN_HEIGHT; y++) {
            float ridge = (float)(y - summit) * 0.2F + 12 * wobble(3, y + middle, 24);
            bool capped = scene->mesas ? (y - summit) % 11 < 3 : y < cap_foot;
            tones colors = capped ? scene->caps : scene->mountains;
            paint_set(layer, x, y, qn_rgb((float)offset < ridge ? colors.light : colors.dark));
        }
    }
}

static qn_image mountains(const scenery *scene, qn_rng *rng) {
    static const int32_t middles[] = {200, 40, 275, 125};
    qn_image layer = new_layer();
    for (int32_t i = 0; i < QN_COUNT(middles); i++) {
        int32_t summit = (scene->mesas ? 70 : 50) + i * 10 + qn_rng_below(rng, 8);
        add_mountain(&layer, scene, middles[i], summit);
    }
    return layer;
}

static void add_round_tree(qn_image *layer, float x, float foot, float height, tones colors) {
    static const qn_vec2 clumps[] = {{0, 0.78F}, {-0.2F, 0.56F}, {0.2F, 0.54F}, {0, 0.5F}};
    float radius = height * 0.24F;
    blob(layer, x, foot, qn_v2(qn_maxf(height * 0.06F, 1), height * 0.6F), colors.dark);
    for (int32_t i = 0; i < QN_COUNT(clumps); i++) {
        qn_vec2 at = qn_v2(x + clumps[i].x * height, foot - clumps[i].y * height);
        blob(layer, at.x, at.y, qn_v2(radius, radius), colors.dark);
        blob(layer, at.x - radius * 0.2F, at.y - radius * 0.25F,
             qn_v2(radius * 0.72F, radius * 0.66F), colors.light);
    }
}

static void add_pine(qn_image *layer, float x, float foot, float height, tones colors) {
    const int32_t tier = qn_max((int32_t)height / 5, 3);
    for (int32_t row = 0; row < (int32_t)height; row++) {
        float half = 0.6F + (float)row * 0.17F + (float)(row % tier) * 0.5F;
        float y = floorf(foot - height) + (float)row + 0.5F;
        blob(layer, x, y, qn_v2(half, 0.6F), colors.dark);
        blob(layer, x - half * 0.6F, y, qn_v2(half * 0.4F, 0.6F), colors.light);
    }
}

static void add_cactus(qn_image *layer, float x, float foot, float height, tones colors) {
    float thick = qn_maxf(height * 0.09F, 1);
    blob(layer, x, foot - height * 0.3F, qn_v2(thick * 1.2F, height * 0.55F), colors.dark);
    for (int32_t side = -1; side <= 1; side += 2) {
        float elbow = foot - height * (0.36F + 0.07F * (float)side);
        float reach = (float)side * height * 0.22F;
        blob(layer, x + reach * 0.5F, elbow, qn_v2(height * 0.16F, thick * 0.8F), colors.dark);
        blob(layer, x + reach, elbow - height * 0.13F, qn_v2(thick * 0.8F, height * 0.17F),
             colors.dark);
    }
    blob(layer, x - thick * 0.4F, foot - height * 0.45F, qn_v2(0.7F, height * 0.33F), colors.light);
}

/* Rolling ground with trees on it. */
typedef struct {
    tones colors;
    float level, roll, tree_height; /* Pixels. */
    int32_t trees;
} ridge;

static float ridge_top(const ridge *land, int32_t x) {
    float turn = (float)x * QN_TAU / SCREEN_WIDTH;
    return land->level + land->roll * (qn_sin(turn * 2 + land->level) + 0.5F * qn_sin(turn * 5));
}

static qn_image wooded(const scenery *scene, ridge land, qn_rng *rng) {
    static void (*const add_tree[])(qn_image *, float, float, float, tones) = {
        [ROUND_TREES] = add_round_tree, [PINES] = add_pine, [CACTI] = add_cactus};
    qn_image layer = new_layer();
    int32_t count = scene->trees == CACTI ? land.trees / 2 : land.trees;
    for (int32_t i = 0; i < count; i++) {
        int32_t x = (i * SCREEN_WIDTH + qn_rng_below(rng, SCREEN_WIDTH)) / count;
        float height = land.tree_height * qn_rng_float(rng, 0.6F, 1.2F);
        add_tree[scene->trees](&layer, (float)x, ridge_top(&land, x) + 3, height, land.colors);
    }
    for (int32_t x = 0; x < SCREEN_WIDTH; x++) {
        int32_t top = (int32_t)ridge_top(&land, x);
        for (int32_t y = top; y < SCREEN_HEIGHT; y++) {
            bool lit = paint_dither(x, y, 1.5F - (float)(y - top) / 6);
            paint_set(&layer, x, y, qn_rgb(lit ? land.colors.light : land.colors.dark));
        }
    }
    return layer;
}

void make_backgrounds(const char *folder) {
    static const char *const names[BACKGROUNDS] = BACKGROUND_NAMES;
    for (int32_t i = 0; i < BACKGROUNDS; i++) {
        const scenery *scene = &SCENERY[i];
        qn_rng rng = qn_rng_seed((uint64_t)i);
        qn_image sheet = paint_new(SCREEN_WIDTH, SCREEN_HEIGHT * BACKGROUND_LAYERS);
        paint_sheet_put(&sheet, 0, sky(scene, &rng));
        paint_sheet_put(&sheet, SUN_LAYER, sun(scene));
        paint_sheet_put(&sheet, 2, clouds(scene, &rng));
        paint_sheet_put(&sheet, 3, mountains(scene, &rng));
        paint_sheet_put(&sheet, 4, wooded(scene, (ridge){scene->hills, 119, 7, 14, 26}, &rng));
        paint_sheet_put(&sheet, 5, wooded(scene, (ridge){scene->wood, 144, 4, 36, 12}, &rng));
        qn_path name = qn_path_format("backgrounds/%s.png", names[i]);
        paint_save(&sheet, folder, name.text);
    }
}
