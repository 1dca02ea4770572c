/* Cards lie parallel to the screen, so each has one depth, one mipmap level and even steps from
 * texel to texel. They need no triangles, and are blended in 16 bits. */
#include "render/cpu/kernels/bilinear.h"
#include "render/cpu/kernels/texel_levels.h"
#include "render/cpu/kernels/tile3d.h"

enum { CARD_WORDS = sizeof(qn_card) / sizeof(int32_t) };

/* ---- On the screen, a card to a lane ---- */

typedef struct {
    wfloat x, y;
} wvec2;

typedef struct {
    wvec2 centre, right, up; /* In the sweep's pixels. */
    wfloat depth, unfogged;
    wint color; /* As the bytes of a qn_color. */
} screen_cards;

WIDE_INLINE wvec3 vector_of(wide_quad quad) {
    return (wvec3){(wfloat)quad.word[0], (wfloat)quad.word[1], (wfloat)quad.word[2]};
}

WIDE_INLINE wfloat times_row(const qn_sweep_draw *draw, int32_t row, wvec3 v, bool is_point) {
    const float *terms = draw->to_screen[row];
    return wv_plane(v, terms[0], terms[1], terms[2], is_point ? terms[3] : 0);
}

WIDE_INLINE wvec2 project(const qn_sweep_draw *draw, wvec3 v, bool is_point, wfloat inverse_w) {
    return (wvec2){times_row(draw, QN_X, v, is_point) * inverse_w,
                   times_row(draw, QN_Y, v, is_point) * inverse_w};
}

/* `offsets` are in words, from the view's first card. */
WIDE_INLINE screen_cards project_cards(const qn_view *view, const qn_sweep_draw *draw,
                                       const uint32_t *offsets) {
    const wide_quad centre = wide_load_quads(&view->cards->centre, offsets);
    const wide_quad right = wide_load_quads(&view->cards->right, offsets);
    const wide_quad up = wide_load_quads(&view->cards->up, offsets);
    const wfloat inverse_w = 1.0F / times_row(draw, QN_W, vector_of(centre), true);
    return (screen_cards){project(draw, vector_of(centre), true, inverse_w),
                          project(draw, vector_of(right), false, inverse_w),
                          project(draw, vector_of(up), false, inverse_w),
                          times_row(draw, QN_DEPTH, vector_of(centre), true) * inverse_w,
                          (wfloat)right.word[3],
                          centre.word[3]};
}

/* The first and last of `size` pixels that lie within `reach` of `centre`. */
WIDE_INLINE wint first_within(wfloat centre, wfloat reach, int32_t size) {
    return -wf_floor(-wf_clamp(centre - reach, 0, (float)size));
}

WIDE_INLINE wint last_within(wfloat centre, wfloat reach, int32_t size) {
    return wf_floor(wf_clamp(centre + reach, -1, (float)size - 1));
}

typedef struct {
    wint left, top, right, bottom;
} pixel_boxes;

/* The pixels that each may touch, of `width` by `height` from the centres' origin. */
WIDE_INLINE pixel_boxes boxes_of(const screen_cards *cards, int32_t width, int32_t height,
                                 bool antialiased) {
    const float slack = antialiased ? 0.4F : 0.01F;
    const wfloat across = (wf_abs(cards->right.x) + wf_abs(cards->up.x)) * 0.5F + slack;
    const wfloat down = (wf_abs(cards->right.y) + wf_abs(cards->up.y)) * 0.5F + slack;
    return (pixel_boxes){
        first_within(cards->centre.x, across, width), first_within(cards->centre.y, down, height),
        last_within(cards->centre.x, across, width), last_within(cards->centre.y, down, height)};
}

WIDE_INLINE uint32_t boxes_with_pixels(const pixel_boxes *boxes) {
    return wi_bits((boxes->left <= boxes->right) & (boxes->top <= boxes->bottom));
}

int32_t WIDE_NAME(qn_sight_cards)(const qn_pixel_sweep *sweep, int32_t draw,
                                  qn_sighting *sightings) {
    const qn_sweep_draw *subject = &sweep->draws[draw];
    const int32_t *order = sweep->view->card_order + subject->source->first_index / 6;
    int32_t count = 0;
    for (int32_t left = subject->source->index_count / 6; left > 0;
         left -= WIDE_LANES, order += WIDE_LANES) {
        uint32_t offsets[WIDE_LANES];
        for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
            offsets[lane] = (uint32_t)order[lane < left ? lane : 0] * CARD_WORDS;
        }
        const screen_cards cards = project_cards(sweep->view, subject, offsets);
        const pixel_boxes boxes =
            boxes_of(&cards, sweep->width, sweep->height, sweep->view->antialiased);
        for (uint32_t lanes = boxes_with_pixels(&boxes) & lanes_below(left); lanes;
             lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes);
            sightings[count++] = (qn_sighting){.draw = draw,
                                               .cluster = order[lane],
                                               .left = (int16_t)boxes.left[lane],
                                               .top = (int16_t)boxes.top[lane],
                                               .right = (int16_t)boxes.right[lane],
                                               .bottom = (int16_t)boxes.bottom[lane]};
        }
    }
    return count;
}

/* ---- In a tile, still a card to a lane ---- */

typedef struct {
    gradient u, v; /* In fixed-point texels, from the middle of the card. */
    wfloat half_width, half_height, depth;
    wint stride, first_texel;
    wint first_block, columns, blocks;
    wint tint_blue_green, tint_red_alpha; /* As negative fractions of 32768. */
    wint fog_blue_green, fog_red;         /* Times FRACTION_ONE. */
} card_pack;

WIDE_INLINE gradient gradient_from(wvec2 centre, wfloat per_x, wfloat per_y) {
    return (gradient){per_x, per_y, -(per_x * centre.x + per_y * centre.y)};
}

WIDE_INLINE void map_cards(card_pack *pack, const screen_cards *cards, const qn_sweep_draw *draw) {
    const qn_texel_table *table = draw->surface->albedo->cpu.data;
    const wfloat scale = 1.0F / (cards->right.x * cards->up.y - cards->right.y * cards->up.x);
    const wvec2 u = {cards->up.y * scale, -cards->up.x * scale};
    const wvec2 v = {cards->right.y * scale, -cards->right.x * scale};
    const float aspect = draw->aspect * draw->aspect;
    const wfloat footprint = wf_max(u.x * u.x + v.x * v.x * aspect, u.y * u.y + v.y * v.y * aspect);
    const table_level level = level_at(table, level_for(table, footprint, NEAREST_LEVEL));
    const wfloat width = wf_from_int(level.width << FRACTION_BITS);
    const wfloat height = wf_from_int(level.height << FRACTION_BITS);
    pack->u = gradient_from(cards->centre, u.x * width, u.y * width);
    pack->v = gradient_from(cards->centre, v.x * height, v.y * height);
    pack->half_width = width * 0.5F;
    pack->half_height = height * 0.5F;
    pack->depth = cards->depth;
    pack->stride = level.width + 2;
    pack->first_texel = level.first_texel;
}

WIDE_INLINE wint channel_of(wint colors, int32_t channel, wfloat factor) {
    return wf_round(wf_clamp(wf_from_int(wi_byte(colors, channel)) * factor, INT16_MIN, 0));
}

WIDE_INLINE void paint_cards(card_pack *pack, const screen_cards *cards, const qn_view *view,
                             const qn_surface *surface) {
    const float whole = (float)INT16_MIN / 255;
    const float *color = surface->color;
    const wfloat shown = cards->unfogged * whole;
    const wint alpha = channel_of(cards->color, 3, wf(color[3] * whole));
    pack->tint_blue_green = (wint)ws_pair(channel_of(cards->color, 2, shown * color[2]),
                                          channel_of(cards->color, 1, shown * color[1]));
    pack->tint_red_alpha = (wint)ws_pair(channel_of(cards->color, 0, shown * color[0]), alpha);
    const qn_color fog = view->fog.color;
    const wfloat fogged = (1.0F - cards->unfogged) * (float)FRACTION_ONE;
    pack->fog_blue_green =
        (wint)ws_pair(wf_truncate(fogged * (float)fog.b), wf_truncate(fogged * (float)fog.g));
    pack->fog_red = wf_truncate(fogged * (float)fog.r);
}

/* Returns the lanes that touch the tile. */
static uint32_t set_up_cards(card_pack *pack, const tile3d *tile, const qn_sweep_draw *draw,
                             const uint32_t *offsets) {
    screen_cards cards = project_cards(tile->sweep->view, draw, offsets);
    cards.centre.x -= (float)tile->left;
    cards.centre.y -= (float)tile->top;
    const pixel_boxes boxes = boxes_of(&cards, tile->width, tile->height, tile->antialiased);
    const wint left = (wint)((wuint)boxes.left / BLOCK_WIDTH);
    const wint top = (wint)((wuint)boxes.top / BLOCK_HEIGHT);
    pack->first_block = top * BLOCK_COLUMNS + left;
    pack->columns = (wint)((wuint)boxes.right / BLOCK_WIDTH) - left + 1;
    pack->blocks =
        (wint)((wuint)pack->columns * ((wuint)boxes.bottom / BLOCK_HEIGHT - (wuint)top + 1));
    map_cards(pack, &cards, draw);
    paint_cards(pack, &cards, tile->sweep->view, draw->surface);
    return boxes_with_pixels(&boxes);
}

/* ---- A pixel to a lane. Addresses are worked out well before their texels are fetched. ---- */

typedef struct {
    uint32_t upper[WIDE_LANES];
    wshort across, down;
    wint covered; /* A mask; in an anti-aliased tile, a bit for each sample. */
} card_packet;

typedef struct {
    card_packet packets[MAX_PACKETS];
    uint16_t block_of[MAX_PACKETS];
    uint8_t lane_of[MAX_PACKETS];
} packet_list;

typedef enum {
    ADDS = 1 << 0,
    BY_SAMPLE = 1 << 1,
    IS_NEAREST = 1 << 2,
    IS_WHITE = 1 << 3
} card_options;

WIDE_INLINE wint covers(const card_pack *pack, size_t lane, wfloat u, wfloat v, wfloat stored) {
    const wfloat beyond =
        wf_max(wf_abs(u) - pack->half_width[lane], wf_abs(v) - pack->half_height[lane]);
    return (wf_max(stored - pack->depth[lane], beyond) <= 0);
}

WIDE_INLINE wint covered_samples(const tile3d *tile, const card_pack *pack, size_t lane, wfloat u,
                                 wfloat v, size_t block) {
    wint covered = {0};
#pragma GCC unroll 4
    for (int32_t k = 0; k < QN_SAMPLES; k++) {
        covered |= wi(1 << k) & covers(pack, lane, u + step_to_sample(spread(&pack->u, lane), k),
                                       v + step_to_sample(spread(&pack->v, lane), k),
                                       tile->samples.blocks[block].depth[k]);
    }
    return covered;
}

/* In fixed point from the table's border, and held between the outermost texels' centres. */
WIDE_INLINE wint texel_place(wfloat from_middle, float half, card_options options) {
    const wfloat place = from_middle + (half + FRACTION_ONE / 2.0F);
    const wint held = wf_round(wf_min(wf_max(place, wf(FRACTION_ONE)), wf(2 * half)));
    return options & IS_NEAREST ? (held + FRACTION_ONE / 2) & -FRACTION_ONE : held;
}

/* Returns whether the card shows in the block. */
WIDE_INLINE bool place_packet(card_packet *out, const tile3d *tile, const card_pack *pack,
                              size_t lane, size_t block, card_options options) {
    const wfloat u = gradient_at(&pack->u, lane, block_x(block), block_y(block));
    const wfloat v = gradient_at(&pack->v, lane, block_x(block), block_y(block));
    const wint covered = options & BY_SAMPLE ? covered_samples(tile, pack, lane, u, v, block)
                                             : covers(pack, lane, u, v, tile->depth[block]);
    const wint x = texel_place(u, pack->half_width[lane], options);
    const wint y = texel_place(v, pack->half_height[lane], options);
    wi_store(out->upper, (x >> FRACTION_BITS) + (y >> FRACTION_BITS) * pack->stride[lane]);
    out->across = share_of(x);
    out->down = weights_of(y);
    out->covered = covered;
    return wi_any(options & BY_SAMPLE ? -covered : covered);
}

/* Colours are times FRACTION_ONE, with alpha at its most. `share` is a fraction of 32768. */
typedef struct {
    wshort blue_green, red_alpha, share;
} card_pixels;

/* `texels` are the table's, or for a white map its alpha squares. */
WIDE_INLINE mixed_texels fetch_texels(const card_packet *packet, const card_pack *pack, size_t lane,
                                      const uint32_t *texels, card_options options) {
    const scattered upper = {texels + pack->first_texel[lane], packet->upper};
    if (!(options & IS_WHITE)) {
        const scattered lower = {texels + pack->first_texel[lane] + pack->stride[lane],
                                 packet->upper};
        return mix_square(upper, lower, packet->across, packet->down);
    }
    const wshort white = (wshort){0} - 255 * FRACTION_ONE;
    const wshort sides = ws_weigh_bytes((wshort)wi_load_scattered(upper), packet->down);
    const wshort left = (wshort)((wuint)sides << 16);
    const wshort alpha = left + ws_mulhrs(sides - left, packet->across);
    return (mixed_texels){white, (wshort)(((wuint)alpha & 0xffff0000) | ((wuint)white & 0xffff))};
}

WIDE_INLINE card_pixels shade_packet(const card_packet *packet, const card_pack *pack, size_t lane,
                                     const uint32_t *texels, card_options options) {
    const mixed_texels mixed = fetch_texels(packet, pack, lane, texels, options);
    wshort blue_green = ws_mulhrs(mixed.blue_green, (wshort)wi(pack->tint_blue_green[lane]));
    wshort red_alpha = ws_mulhrs(mixed.red_alpha, (wshort)wi(pack->tint_red_alpha[lane]));
    const wint alpha = wi_high_half((wint)red_alpha);
    wushort share = (wushort)ws_pair(alpha, alpha);
    share += share >> 8; /* From 255 * FRACTION_ONE to nearly 32768. */
    red_alpha = (wshort)wi_low_half((wint)red_alpha);
    if (!(options & ADDS)) {
        blue_green += (wshort)wi(pack->fog_blue_green[lane]);
        red_alpha += (wshort)wi(pack->fog_red[lane] | 255 * FRACTION_ONE << 16);
    }
    return (card_pixels){blue_green, red_alpha, (wshort)share};
}

WIDE_INLINE wint rounded_pixels(wshort blue_green, wshort red_alpha) {
    const uint16_t half = FRACTION_ONE / 2;
    return wi_pack_halves(((wushort)blue_green + half) >> FRACTION_BITS,
                          ((wushort)red_alpha + half) >> FRACTION_BITS);
}

WIDE_INLINE void blend_pixels(wint *block, card_pixels over, wint covered, card_options options) {
    const wshort share = over.share & (wshort)covered;
    if (options & ADDS) {
        const wint light =
            rounded_pixels(ws_mulhrs(over.blue_green, share), ws_mulhrs(over.red_alpha, share));
        *block = (wint)wb_add_saturated((wbyte)*block, (wbyte)light);
        return;
    }
    const wshort blue_green = (wshort)wus_spread_bytes(*block, 0) << FRACTION_BITS;
    const wshort red_alpha = (wshort)wus_spread_bytes(*block, 2) << FRACTION_BITS;
    *block = rounded_pixels(blue_green + ws_mulhrs(over.blue_green - blue_green, share),
                            red_alpha + ws_mulhrs(over.red_alpha - red_alpha, share));
}

WIDE_INLINE void put_packets(tile3d *tile, const packet_list *list, size_t count,
                             const card_pack *pack, const uint32_t *texels, card_options options) {
    for (size_t i = 0; i < count; i++) {
        const card_packet *packet = &list->packets[i];
        const card_pixels over = shade_packet(packet, pack, list->lane_of[i], texels, options);
        if (!(options & BY_SAMPLE)) {
            blend_pixels(&tile->color[list->block_of[i]], over, packet->covered, options);
            continue;
        }
#pragma GCC unroll 4
        for (int32_t k = 0; k < QN_SAMPLES; k++) {
            blend_pixels(&tile->samples.blocks[list->block_of[i]].color[k], over,
                         (packet->covered & wi(1 << k)) != 0, options);
        }
    }
}

/* One loop goes through all of a card's blocks, since a loop for each row would be mispredicted. */
WIDE_INLINE void draw_pack(tile3d *tile, const card_pack *pack, uint32_t lanes,
                           const uint32_t *texels, card_options options) {
    packet_list list;
    size_t count = 0;
    for (; lanes; lanes &= lanes - 1) {
        const size_t lane = (size_t)__builtin_ctz(lanes);
        const size_t columns = (size_t)pack->columns[lane];
        size_t block = (size_t)pack->first_block[lane];
        size_t row_end = block + columns;
        for (int32_t left = pack->blocks[lane]; left > 0; left--) {
            list.block_of[count] = (uint16_t)block;
            list.lane_of[count] = (uint8_t)lane;
            count += place_packet(&list.packets[count], tile, pack, lane, block, options);
            const size_t wraps = ++block == row_end;
            block += -wraps & (BLOCK_COLUMNS - columns);
            row_end += -wraps & BLOCK_COLUMNS;
            if (count == MAX_PACKETS) {
                put_packets(tile, &list, count, pack, texels, options);
                count = 0;
            }
        }
    }
    put_packets(tile, &list, count, pack, texels, options);
}

int32_t qn_draw_cards(tile3d *tile, const int32_t *binned, int32_t most) {
    const qn_sighting *sightings = tile->sweep->sightings;
    const qn_sighting *first = &sightings[binned[0]];
    const qn_sweep_draw *draw = &tile->sweep->draws[first->draw];
    for (int32_t i = WIDE_LANES; i < qn_min(most, 2 * WIDE_LANES); i++) {
        __builtin_prefetch(&sightings[binned[i]]);
    }
    uint32_t offsets[WIDE_LANES];
    wi_store(offsets, wi(first->cluster * CARD_WORDS));
    int32_t count = 1;
    for (; count < qn_min(most, WIDE_LANES) && sightings[binned[count]].draw == first->draw;
         count++) {
        offsets[count] = (uint32_t)sightings[binned[count]].cluster * CARD_WORDS;
    }
    card_pack pack;
    const uint32_t lanes = set_up_cards(&pack, tile, draw, offsets) & lanes_below(count);
    const qn_texel_table *table = draw->surface->albedo->cpu.data;
    const bool is_white = table->alpha_squares.count > 0;
    const uint32_t *texels = is_white ? table->alpha_squares.items : table->texels.items;
    const card_options options = (draw->surface->kind == QN_SURFACE_ADDITIVE ? ADDS : 0) |
                                 (tile->antialiased ? BY_SAMPLE : 0) | (is_white ? IS_WHITE : 0) |
                                 (draw->surface->sampling == QN_SAMPLE_NEAREST ? IS_NEAREST : 0);
    /* The two commonest get loops of their own. */
    if (options == (IS_WHITE | ADDS)) {
        draw_pack(tile, &pack, lanes, texels, IS_WHITE | ADDS);
    } else if (options == IS_WHITE) {
        draw_pack(tile, &pack, lanes, texels, IS_WHITE);
    } else {
        draw_pack(tile, &pack, lanes, texels, options);
    }
    return count;
}
