/* Finds the palette of a picture that has few colours. */
#include "core/image_codecs.h"

#include <string.h>

/* Where `color` is in the palette, which it joins if need be; or -1 if there is no room. */
static int32_t index_of(qn_indexed_image *indexed, qn_color color) {
    for (int32_t i = 0; i < indexed->color_count; i++) {
        if (memcmp(&indexed->colors[i], &color, sizeof color) == 0) {
            return i;
        }
    }
    if (indexed->color_count == QN_PALETTE_COLORS) {
        return -1;
    }
    indexed->colors[indexed->color_count] = color;
    return indexed->color_count++;
}

qn_indexed_image qn_image_index(const qn_image *image) {
    const int32_t area = image->width * image->height;
    qn_indexed_image indexed = {.indices = QN_NEW_ARRAY(uint8_t, area)};
    int32_t index = 0;
    for (int32_t i = 0; i < area; i++) {
        if (memcmp(&indexed.colors[index], &image->pixels[i], sizeof(qn_color)) != 0 || i == 0) {
            index = index_of(&indexed, image->pixels[i]);
        }
        if (index < 0) {
            qn_free(indexed.indices);
            return (qn_indexed_image){0};
        }
        indexed.indices[i] = (uint8_t)index;
    }
    return indexed;
}
