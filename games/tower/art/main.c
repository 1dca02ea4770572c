/* The palette, and the program that makes every file. */
#include "art.h"

const paint_ramp SOIL = {5, {0x6b3f4a, 0x8f5549, 0xb5714f, 0xcf8f5c, 0xe6b074}};
const paint_ramp GRASS = {5, {0x2c7a58, 0x3fa352, 0x6ccb48, 0xa2e452, 0xdcf77a}};
const paint_ramp SANDSTONE = {5, {0x8c7684, 0xb8a094, 0xdcc8a8, 0xefe0bc, 0xfff6dc}};
const paint_ramp WOOD = {5, {0x5c3a44, 0x8a5440, 0xb87848, 0xdba05c, 0xf5cc84}};
const paint_ramp TERRACOTTA = {5, {0x7c2f4c, 0xb23f4c, 0xe2604f, 0xf58a5c, 0xffb880}};
const paint_ramp VERDIGRIS = {5, {0x24506c, 0x2a7a8c, 0x3aa5a8, 0x62cdbc, 0xa8f0d4}};
const paint_ramp FOLIAGE = {5, {0x1f5c58, 0x2a8456, 0x45ad52, 0x7ad352, 0xbdec6a}};
const paint_ramp PETALS = {5, {0x9c4888, 0xcf66a0, 0xf48fb8, 0xffbad0, 0xffe6ea}};
const paint_ramp AMBER = {5, {0x99404a, 0xd0603c, 0xf0903a, 0xfdbf4a, 0xffe67c}};
const paint_ramp LIME = {5, {0xb09ca0, 0xdcc8b4, 0xf3e4c8, 0xfdf3dc, 0xffffff}};
const paint_ramp LILAC = {5, {0x575088, 0x7c76ac, 0x948ec0, 0xa6a2ce, 0xd4d0ec}};
const paint_ramp BARK = {5, {0x472e44, 0x67404a, 0x84554c, 0xa06c54, 0xc08c64}};
const paint_ramp BASALT = {5, {0x1e2140, 0x30375c, 0x454f7a, 0x5f6c9c, 0x8c9cc8}};
const paint_ramp CHALK = {5, {0xb8b8c8, 0xdcdce4, 0xeeeef2, 0xf6f6f8, 0xffffff}};

const paint_ink INKS[] = {
    {'k', INK_RGB},
    {'w', 0xfffaf0},
    {'s', 0xdcc8b4},
    {'q', 0xb23f4c},
    {'r', 0xe2604f},
    {'R', 0xf58a5c},
    {'m', 0x5c3a44},
    {'d', 0x8a5440},
    {'n', 0xb87848},
    {'N', 0xdba05c},
    {'a', 0xe0922b},
    {'y', 0xffd75e},
    {'Y', 0xfff6b8},
    {'h', 0x2a8456},
    {'g', 0x45ad52},
    {'G', 0xa2e452},
    {'b', 0x2a7a8c},
    {'c', 0x3aa5a8},
    {'C', 0xa8f0d4},
    {'p', 0xf48fb8},
    {'P', 0xffe6ea},
    {'v', 0x8f86e0},
    {'e', 0x454f7a},
    {'E', 0x8c9cc8},
    {'X', 0xa8183c},
    {'x', 0xf02c48},
    {'z', 0xff8878}, /* The hero's alone. */
    {0},
};

qn_color ink(char key) {
    return paint_ink_color(INKS, key);
}

qn_color shade(const paint_ramp *ramp, int32_t index) {
    return qn_rgb(ramp->rgb[qn_clamp(index, 0, ramp->count - 1)]);
}

int32_t roll(int32_t seed, int32_t x, int32_t y, int32_t bound) {
    return qn_min((int32_t)(paint_speckle((uint64_t)seed, x, y) * (float)bound), bound - 1);
}

void put_tile(qn_image *atlas, int32_t column, int32_t row, qn_image tile) {
    paint_stamp(atlas, column * TEXELS, row * TEXELS, tile);
}

static void make_blocks(const char *folder) {
    qn_image atlas = paint_new(ATLAS_COLUMNS * TEXELS, ATLAS_ROWS * TEXELS);
    paint_skins(&atlas);
    paint_trims(&atlas);
    paint_props(&atlas);
    paint_save(&atlas, folder, "blocks.png");
}

int main(int argc, char **argv) {
    const char *folder = paint_folder_argument(argc, argv);
    make_logo(folder);
    make_blocks(folder);
    make_hero(folder);
    make_portals(folder);
    make_sky(folder);
    make_sounds(folder);
    make_music(folder);
    return 0;
}
