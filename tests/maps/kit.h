/* Small maps for tests and for the fuzzer, written into the scratch folder. */
#ifndef QUOIN_TESTS_MAPS_KIT_H
#define QUOIN_TESTS_MAPS_KIT_H

#include "support/support.h"

#include <quoin/tilemap.h>

/* "sheet.png" is 32 by 16 pixels: eight tiles of 8 by 8. No two of its pixels are alike. */
enum { KIT_TILE = 8, KIT_COLUMNS = 4 };
qn_color kit_sheet_pixel(int32_t x, int32_t y);
void kit_write_sheet(void);

#define KIT_TILESET                                                              \
    "<tileset firstgid='1' name='set' tilewidth='8' tileheight='8' columns='4'>" \
    "<image source='sheet.png'/></tileset>"

/* Writes the sheet and a map called `name`. What follows a form feed goes to the file "part". */
qn_path kit_write(const char *name, const char *bytes, size_t size);
qn_path kit_format(const char *name, const char *format, ...) QN_PRINTF(2, 3);
/* The same for a file of tests/fuzz/kept, such as "tiled/objects.tmx". */
qn_path kit_copy(const char *name);

/* Each fails the test if the map does not load. */
qn_tilemap *kit_load(qn_path path);
qn_image kit_picture(qn_path path);

void assert_pixel(const qn_image *picture, int32_t x, int32_t y, qn_color expected);

#endif
