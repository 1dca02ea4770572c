/* Writes the city's pictures and sounds into the folder named on the command line. */
#include "art.h"

void put_sprite(sheets *art, int32_t sprite, qn_image frame) {
    paint_stamp(&art->sprites, sprite % SPRITE_COLUMNS * SPRITE_PIXELS,
                sprite / SPRITE_COLUMNS * SPRITE_PIXELS, frame);
}

int main(int argc, char **argv) {
    const char *folder = paint_folder_argument(argc, argv);
    int32_t width = TILE_COLUMNS * TILE_PIXELS;
    int32_t height = (TILE_COUNT + TILE_COLUMNS - 1) / TILE_COLUMNS * TILE_PIXELS;
    int32_t sprite_height = (SPRITE_COUNT + SPRITE_COLUMNS - 1) / SPRITE_COLUMNS * SPRITE_PIXELS;
    sheets art = {paint_new(width, height), paint_new(width, height),
                  paint_new(width, sprite_height)};
    paint_rect(&art.glow, 0, 0, width, height, qn_rgb(0));
    paint_roads(&art);
    paint_nature(&art);
    paint_buildings(&art);
    paint_terraces(&art);
    paint_cars(&art);
    paint_people(&art);
    paint_effects(&art);
    paint_icons(&art);

    qn_image logo = paint_logo(&art);
    paint_save(&logo, folder, "logo.png");
    paint_save(&art.tiles, folder, "tiles.png");
    paint_save(&art.glow, folder, "glow.png");
    paint_save(&art.sprites, folder, "sprites.png");
    make_sounds(folder);
    return 0;
}
