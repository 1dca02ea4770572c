/* Clouds and far islands, in white, for the game to tint. */
#include "art.h"

static const qn_color WHITE = {255, 255, 255, 255};
static const qn_color MISTY = {BANK_GREY, BANK_GREY, BANK_GREY, 255};
static const qn_color SHADED = {222, 230, 248, 255};

static void puff(qn_image *image, qn_vec2 centre, float radius) {
    paint_ellipse(image, centre, qn_v2(radius * 1.2F, radius), SHADED);
    paint_ellipse(image, qn_v2(centre.x - 1.5F, centre.y - 1.5F),
                  qn_v2(radius * 1.2F - 1.5F, radius - 1.5F), WHITE);
}

/* A heap of puffs with a flat base and a wisp under it. */
static qn_image cloud(int32_t shape) {
    const int32_t base = 42;
    const int32_t puffs = 4 + shape;
    qn_image image = paint_new(SKY_WIDTH, SKY_HEIGHT);
    for (int32_t i = 0; i < puffs; i++) {
        float along = ((float)i + 0.5F) / (float)puffs;
        float radius = 3 + (float)(5 + shape * 2 + roll(shape, i, 0, 6)) * qn_sin(along * QN_PI);
        float x = SKY_WIDTH / 2.0F + (along - 0.5F) * (float)(puffs * 14);
        puff(&image, qn_v2(x, (float)base - radius * 0.45F), radius);
    }
    for (int32_t y = base; y < SKY_HEIGHT; y++) {
        for (int32_t x = 0; x < SKY_WIDTH; x++) {
            paint_set(&image, x, y, PAINT_CLEAR);
        }
    }
    int32_t half = puffs * 7 + 5;
    paint_rect(&image, SKY_WIDTH / 2 - half, base - 3, 2 * half, 2, WHITE);
    paint_rect(&image, SKY_WIDTH / 2 - half + 3, base - 1, 2 * half - 6, 3, SHADED);
    paint_rect(&image, SKY_WIDTH / 2 - 4, base + 4, half, 1, WHITE);
    return image;
}

static qn_image isle(int32_t shape) {
    const int32_t ground = 38;
    const int32_t half = 16 + 7 * shape;
    const int32_t middle = SKY_WIDTH / 2;
    qn_image image = paint_new(SKY_WIDTH, SKY_HEIGHT);
    for (int32_t x = -half; x < half; x += 3) {
        int32_t depth = 4 + (half - qn_max(x, -x)) * 3 / 4 + roll(shape, x, 0, 5);
        paint_rect(&image, middle + x, ground, 3, depth, WHITE);
    }
    int32_t height = 14 + 12 * shape;
    float top = (float)(ground - height);
    paint_rect(&image, middle - 8, ground - height, 8, height, WHITE);
    paint_polygon(&image, (qn_vec2[]){{54, top}, {66, top}, {60, top - 10}}, 3, WHITE);
    paint_rect(&image, middle, ground - 6, 7 * shape, 6, WHITE);
    paint_rect(&image, middle + half - 8, ground - 6, 2, 6, WHITE);
    paint_ellipse(&image, qn_v2((float)(middle + half - 7), (float)ground - 9), qn_v2(6, 5), WHITE);
    for (int32_t y = ground - height + 3; y < ground - 4; y += 7) {
        paint_set(&image, middle - 4, y, PAINT_CLEAR);
        paint_set(&image, middle - 4, y + 1, PAINT_CLEAR);
    }
    return image;
}

static qn_image bank(void) {
    enum { PUFFS = 5 };
    qn_image image = paint_new(SKY_WIDTH, SKY_HEIGHT);
    for (int32_t row = 0; row < 2; row++) {
        for (int32_t i = -1; i <= PUFFS; i++) {
            int32_t same = (i + PUFFS) % PUFFS;
            float x = (float)i * SKY_WIDTH / PUFFS + 2 * (float)row;
            float radius = (float)(13 + roll(0, same, 2, 7));
            qn_vec2 centre = {x, (float)(20 + 4 * row + roll(0, same, 1, 8))};
            paint_ellipse(&image, centre, qn_v2(radius * 1.2F, radius), row == 0 ? WHITE : MISTY);
        }
    }
    paint_rect(&image, 0, 34, SKY_WIDTH, SKY_HEIGHT, MISTY);
    return image;
}

void make_sky(const char *folder) {
    qn_image sheet = paint_new(SKY_WIDTH, (SKY_BANK + 1) * SKY_HEIGHT);
    for (int32_t i = 0; i < CLOUD_SHAPES; i++) {
        paint_sheet_put(&sheet, SKY_CLOUD + i, cloud(i));
    }
    for (int32_t i = 0; i < ISLE_SHAPES; i++) {
        paint_sheet_put(&sheet, SKY_ISLE + i, isle(i));
    }
    paint_sheet_put(&sheet, SKY_BANK, bank());
    paint_save(&sheet, folder, "sky.png");
}
