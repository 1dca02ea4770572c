/* A flood fill of 64 cells at a time: each step adds the open neighbours of all that is lit, one
 * level dimmer than the last. */
#include "render/mesher/daylight.h"

#include <string.h>

/* Of each level: 255 * (0.03 + 0.97 * (level / 15)^1.8), so that the darkest cave still shows. */
static const uint8_t SKY_BRIGHTNESS[QN_FULL_GLOW + 1] = {8,  10,  14,  21,  31,  42,  55,  70,
                                                         87, 106, 127, 149, 173, 199, 226, 255};
/* The share of its own light that a corner gets from a block beside it, in 256ths. */
enum { BLOCKED_SHARE = 56 };

static int32_t row_of(const qn_daylight *self, qn_cell cell) {
    return (cell.z - self->corner.z) * self->layer_rows + cell.y - self->corner.y;
}

/* Every row starts dark and shut. Those on the outside stay so, and a step needs no bounds. */
static void make_room(qn_daylight *self, qn_region space) {
    const qn_cell size = qn_region_size(space);
    const int32_t count = size.y * size.z;
    self->corner = space.min;
    self->layer_rows = size.y;
    self->lamps.count = 0;
    self->rows.count = count;
    QN_RESERVE(self->rows, count);
    QN_RESERVE(self->open, count);
    QN_RESERVE(self->reached, count);
    QN_RESERVE(self->grown, count);
    memset(self->rows.items, 0, (size_t)count * sizeof(qn_lit_row));
    memset(self->open.items, 0, (size_t)count * sizeof(uint64_t));
    memset(self->reached.items, 0, (size_t)count * sizeof(uint64_t));
}

static void light_cells(qn_daylight *self, int32_t row, uint64_t cells, qn_light_source source,
                        int32_t level) {
    cells &= ~self->reached.items[row];
    self->reached.items[row] |= cells;
    for (int32_t bit = 0; bit < QN_LEVEL_BITS; bit++) {
        self->rows.items[row].levels[source][bit] |= level >> bit & 1 ? cells : 0;
    }
}

/* Notes what is open, in the sun or a lamp. */
static void note_row(qn_daylight *self, const qn_row_bits *bits, int32_t row, uint64_t cells,
                     uint64_t sunlit) {
    self->open.items[row] = cells & ~bits->stops_light;
    light_cells(self, row, cells & sunlit, QN_FROM_SKY, QN_FULL_GLOW);
    for (uint64_t glows = bits->glows; glows; glows &= glows - 1) {
        const int32_t x = __builtin_ctzll(glows);
        const qn_block_look *lamp = qn_look_in_row(&self->layer, bits, x);
        *QN_PUSH(self->lamps) = (qn_glowing_cell){row, x, lamp->glow};
    }
}

/* Goes down the layers from above the grid. */
static void read_layers(qn_daylight *self, const qn_block_set *set, const qn_grid *grid,
                        qn_region space) {
    const qn_row_bits sky = {0};
    const uint64_t cells = qn_low_bits(qn_region_size(space).x);
    uint64_t shaded[QN_ROW_CELLS] = {0};
    for (int32_t z = qn_max(grid->size.z, space.max.z) - 1; z > space.min.z; z--) {
        const qn_region layer = {{space.min.x, space.min.y + 1, z},
                                 {space.max.x, space.max.y - 1, z}};
        QN_WIDE(qn_rows_read)(&self->layer, set, grid, layer);
        for (int32_t y = 0; y < self->layer.bits.count; y++) {
            const qn_row_bits *bits = z < grid->size.z ? &self->layer.bits.items[y] : &sky;
            shaded[y] |= bits->stops_light;
            if (z < space.max.z) {
                note_row(self, bits, row_of(self, layer.min) + y, cells, ~shaded[y]);
            }
        }
    }
}

/* Leaves in `grown` the dark, open cells beside those that are lit. False if there are none. */
static bool find_next_cells(qn_daylight *self) {
    const uint64_t *restrict lit = self->reached.items;
    const uint64_t *restrict open = self->open.items;
    uint64_t *restrict grown = self->grown.items;
    const int32_t layer = self->layer_rows;
    const int32_t end = self->rows.count - layer;
    uint64_t any = 0;
    for (int32_t i = layer; i < end; i++) {
        const uint64_t beside =
            lit[i] << 1 | lit[i] >> 1 | lit[i - 1] | lit[i + 1] | lit[i - layer] | lit[i + layer];
        grown[i] = beside & open[i] & ~lit[i];
        any |= grown[i];
    }
    return any != 0;
}

static bool spread_level(qn_daylight *self, qn_light_source source, int32_t level) {
    const bool any = find_next_cells(self);
    for (int32_t i = self->layer_rows; any && i < self->rows.count - self->layer_rows; i++) {
        if (self->grown.items[i]) {
            light_cells(self, i, self->grown.items[i], source, level);
        }
    }
    return any;
}

static void spread_lamps(qn_daylight *self) {
    memset(self->reached.items, 0, (size_t)self->rows.count * sizeof(uint64_t));
    for (int32_t level = QN_FULL_GLOW; level > 0; level--) {
        spread_level(self, QN_FROM_LAMPS, level);
        for (int32_t i = 0; i < self->lamps.count; i++) {
            const qn_glowing_cell lamp = self->lamps.items[i];
            if (lamp.glow == level) {
                light_cells(self, lamp.row, UINT64_C(1) << lamp.x, QN_FROM_LAMPS, level);
            }
        }
    }
}

void qn_daylight_spread(qn_daylight *self, const qn_block_set *set, const qn_grid *grid,
                        qn_region region) {
    const qn_cell margin = {QN_LIGHT_MARGIN, QN_LIGHT_MARGIN, QN_LIGHT_MARGIN};
    qn_region space = {qn_cell_sub(region.min, margin), qn_cell_add(region.max, margin)};
    space.min.z = qn_max(space.min.z, -2); /* One layer off the grid, and the one that is shut. */
    space.max.z = qn_min(space.max.z, grid->size.z + 1);
    make_room(self, space);
    read_layers(self, set, grid, space);
    int32_t level = QN_FULL_GLOW - 1;
    while (level > 0 && spread_level(self, QN_FROM_SKY, level)) {
        level--;
    }
    if (self->lamps.count > 0) {
        spread_lamps(self);
    }
}

void qn_daylight_free(qn_daylight *self) {
    qn_free(self->rows.items);
    qn_free(self->open.items);
    qn_free(self->reached.items);
    qn_free(self->grown.items);
    qn_free(self->lamps.items);
    qn_rows_free(&self->layer);
}

int32_t qn_daylight_level(const qn_daylight *self, qn_cell cell, qn_light_source source) {
    const uint64_t *bits = self->rows.items[row_of(self, cell)].levels[source];
    int32_t level = 0;
    for (int32_t bit = 0; bit < QN_LEVEL_BITS; bit++) {
        level |= (int32_t)(bits[bit] >> (cell.x - self->corner.x) & 1) << bit;
    }
    return level;
}

qn_brightness qn_daylight_in(const qn_daylight *self, qn_cell cell) {
    const int32_t lamps = self->lamps.count > 0 ? qn_daylight_level(self, cell, QN_FROM_LAMPS) : 0;
    return (qn_brightness){{SKY_BRIGHTNESS[qn_daylight_level(self, cell, QN_FROM_SKY)],
                            (uint8_t)(SKY_BRIGHTNESS[lamps] - SKY_BRIGHTNESS[0])}};
}

static bool is_open(const qn_daylight *self, qn_cell cell) {
    return self->open.items[row_of(self, cell)] >> (cell.x - self->corner.x) & 1;
}

/* The mean of the four cells that meet at a corner, where blocks count as shade. No light comes
 * through the edge between two blocks. */
static qn_brightness light_at_corner(const qn_daylight *self, qn_cell front, qn_brightness own,
                                     qn_cell across, qn_cell along) {
    const qn_cell cells[3] = {qn_cell_add(front, across), qn_cell_add(front, along),
                              qn_cell_add(front, qn_cell_add(across, along))};
    bool open[3] = {is_open(self, cells[0]), is_open(self, cells[1])};
    open[2] = (open[0] || open[1]) && is_open(self, cells[2]);
    int32_t sums[QN_LIGHT_SOURCES] = {own.from[QN_FROM_SKY], own.from[QN_FROM_LAMPS]};
    for (int32_t i = 0; i < 3; i++) {
        const qn_brightness there = open[i] ? qn_daylight_in(self, cells[i]) : own;
        for (int32_t source = 0; source < QN_LIGHT_SOURCES; source++) {
            sums[source] += open[i] ? there.from[source] : there.from[source] * BLOCKED_SHARE / 256;
        }
    }
    return (qn_brightness){{(uint8_t)(sums[0] / 4), (uint8_t)(sums[1] / 4)}};
}

qn_face_light qn_daylight_on_face(const qn_daylight *self, qn_cell front, qn_cell right,
                                  qn_cell up) {
    const qn_brightness own = qn_daylight_in(self, front);
    if (self->is_coarse) {
        return (qn_face_light){{own, own, own, own}};
    }
    const qn_cell left = qn_cell_scale(right, -1);
    const qn_cell down = qn_cell_scale(up, -1);
    return (qn_face_light){{light_at_corner(self, front, own, left, down),
                            light_at_corner(self, front, own, right, down),
                            light_at_corner(self, front, own, right, up),
                            light_at_corner(self, front, own, left, up)}};
}

qn_color qn_brightness_baked(qn_brightness brightness, qn_vec3 normal, qn_color lamp_color) {
    /* Walls that face along x are a little darker, or a corner between two would not show. */
    const float facing = 1 - 0.2F * fabsf(normal.x);
    const float sky = (float)brightness.from[QN_FROM_SKY] * facing;
    /* Baked light is full at half of its range. Lamps add less where the sky is bright. */
    const float lamps = (float)brightness.from[QN_FROM_LAMPS] * facing * (0.7F - sky / 700) / 255;
    return (qn_color){(uint8_t)((float)lamp_color.r * lamps),
                      (uint8_t)((float)lamp_color.g * lamps),
                      (uint8_t)((float)lamp_color.b * lamps), (uint8_t)(255 - sky)};
}
