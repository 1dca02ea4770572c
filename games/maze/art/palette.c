/* Fits a picture into 256 colours, which halves its file and the time to load it. */
#include "art.h"

#include <quoin/memory.h>

#include <string.h>

enum { PALETTE_COLORS = 256 };

typedef struct {
    qn_color color;
    int32_t pixels;
} swatch;

typedef QN_ARRAY(swatch) palette;

static void count_color(palette *all, qn_color color) {
    for (int32_t i = 0; i < all->count; i++) {
        if (memcmp(&all->items[i].color, &color, sizeof color) == 0) {
            all->items[i].pixels++;
            return;
        }
    }
    *QN_PUSH(*all) = (swatch){color, 1};
}

/* The squared error that showing `lost` as `kept` would add to the picture. */
static float harm(swatch lost, swatch kept) {
    qn_color a = lost.color;
    qn_color b = kept.color;
    int32_t error = (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) +
                    (a.b - b.b) * (a.b - b.b) + (a.a - b.a) * (a.a - b.a);
    return (float)lost.pixels * (float)error;
}

static void drop_one_color(qn_image *image, palette *all) {
    int32_t lost = 0;
    int32_t kept = 1;
    for (int32_t i = 0; i < all->count; i++) {
        for (int32_t j = 0; j < all->count; j++) {
            if (i != j &&
                harm(all->items[i], all->items[j]) < harm(all->items[lost], all->items[kept])) {
                lost = i;
                kept = j;
            }
        }
    }
    paint_recolor(image, all->items[lost].color, all->items[kept].color);
    all->items[kept].pixels += all->items[lost].pixels;
    all->items[lost] = all->items[--all->count];
}

void save_with_palette(qn_image *image, const char *folder, const char *name) {
    palette all = {0};
    for (int32_t i = 0; i < image->width * image->height; i++) {
        count_color(&all, image->pixels[i]);
    }
    while (all.count > PALETTE_COLORS) {
        drop_one_color(image, &all);
    }
    qn_free(all.items);
    paint_save(image, folder, name);
}
