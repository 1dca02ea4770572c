/* Writes the city's pictures and sounds into the folder named on the command line. */
#include "art.h"

void put_sprite(sheets *art, int32_t sprite, qn_image frame) {
    paint_stamp(&art->sprites, sprite % SPRITE_COLUMNS * SPRITE_PIXELS,
                sprite / SPRITE_COLUMNS * SPRITE_PIXELS, frame);
}

static qn_image new_sheet(int32_t frames, int32_t columns, int32_t pixels) {
    int32_t rows = (frames + columns - 1) / columns;
    return paint_new(columns * pixels, rows * pixels);
}

/* Frees `image`. */
static qn_image halved(qn_image image) {
    qn_image half = paint_new(image.width / 2, image.height / 2);
    for (int32_t y = 0; y < half.height; y++) {
        for (int32_t x = 0; x < half.width; x++) {
            const qn_color *upper = &image.pixels[2 * y * image.width + 2 * x];
            const qn_color *lower = upper + image.width;
            paint_set(&half, x, y,
                      qn_color_mix(qn_color_mix(upper[0], upper[1], 0.5F),
                                   qn_color_mix(lower[0], lower[1], 0.5F), 0.5F));
        }
    }
    qn_image_free(&image);
    return half;
}

int main(int argc, char **argv) {
    const char *folder = paint_folder_argument(argc, argv);
    sheets art = {.tiles = new_sheet(TILE_COUNT, TILE_COLUMNS, TILE_PIXELS),
                  .glow = new_sheet(GLOWING_TILES, TILE_COLUMNS, TILE_PIXELS),
                  .sprites = new_sheet(SPRITE_COUNT, SPRITE_COLUMNS, SPRITE_PIXELS),
                  .icons = new_sheet(ICON_COUNT, ICON_COUNT, SPRITE_PIXELS)};
    paint_rect(&art.glow, 0, 0, art.glow.width, art.glow.height, qn_rgb(0));
    paint_roads(&art);
    paint_nature(&art);
    paint_buildings(&art);
    paint_terraces(&art);
    paint_cars(&art);
    paint_people(&art);
    paint_effects(&art);
    paint_icons(&art);

    qn_image logo = paint_logo(&art);
    qn_image portraits = paint_portraits();
    paint_save(&portraits, folder, "portraits.png");
    paint_save(&art.icons, folder, "icons.png");
    paint_save(&logo, folder, "logo.png");
    paint_save(&art.tiles, folder, "tiles.png");
    art.glow = halved(art.glow);
    paint_save(&art.glow, folder, "glow.png");
    paint_save(&art.sprites, folder, "sprites.png");
    make_sounds(folder);
    return 0;
}
