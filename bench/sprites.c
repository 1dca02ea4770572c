/* Bouncing discs: plain, as other renderers are timed, and then turned, scaled and blended. */
#include "bench.h"
#include "painted_sheet.h"
#include "reference.h"

#include <quoin/memory.h>
#include <quoin/sprite.h>

#include <stdlib.h>

enum { DISCS_ACROSS = REFERENCE_SHEET_SIDE / DISC_SIDE, FASTEST = 4, BATCH_SIZE = 256 };

/* Bounces between 0 and half of `period`. */
typedef struct {
    uint16_t start;
    uint8_t speed;
} bounce;

typedef struct {
    bounce x, y;
} disc;

typedef struct {
    qn_sheet sheet;
    disc *discs;
    int32_t count;
    int32_t period_x, period_y;
} swarm;

qn_color reference_disc_texel(int32_t x, int32_t y) {
    const int32_t diameter = 30;
    const int32_t squared_inside_rim = 700;
    /* In half pixels from the disc's centre. */
    int32_t across = 2 * (x % DISC_SIDE) + 1 - DISC_SIDE;
    int32_t down = 2 * (y % DISC_SIDE) + 1 - DISC_SIDE;
    int32_t squared = across * across + down * down;
    if (squared > diameter * diameter) {
        return (qn_color){0};
    }
    if (squared > squared_inside_rim) {
        return qn_rgb(0x101010);
    }
    int32_t kind = y / DISC_SIDE * DISCS_ACROSS + x / DISC_SIDE;
    return qn_rgb((reference_hash(kind, 7) | 0x404040) ^ (reference_hash(x, y) & 0x1f1f1f));
}

static bounce bounce_of(int32_t index, int32_t axis, int32_t period) {
    uint32_t bits = reference_hash(index, axis);
    return (bounce){(uint16_t)((bits >> 8) % (uint32_t)period), (uint8_t)(bits % FASTEST + 1)};
}

/* How far along its period each speed has carried a disc by some tick. */
typedef struct {
    int32_t period, at_speed[FASTEST + 1];
} progress;

static progress progress_by(int32_t tick, int32_t period) {
    progress made = {.period = period};
    for (int32_t speed = 1; speed <= FASTEST; speed++) {
        made.at_speed[speed] = speed * tick % period;
    }
    return made;
}

static inline float bounce_at(bounce path, const progress *made) {
    int32_t from_turn = abs(path.start + made->at_speed[path.speed] - made->period);
    return (float)qn_min(from_turn, made->period - from_turn);
}

typedef struct {
    progress x, y;
} moment;

static moment moment_at(const swarm *all, int32_t tick) {
    return (moment){progress_by(tick, all->period_x), progress_by(tick, all->period_y)};
}

static inline qn_vec2 position_of(disc one, const moment *now) {
    return qn_v2(bounce_at(one.x, &now->x), bounce_at(one.y, &now->y));
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    qn_texture *texture = painted_sheet(REFERENCE_SHEET_SIDE, reference_disc_texel, err);
    if (texture == NULL) {
        return NULL;
    }
    const int32_t count = bench_count(setting, setting->amount);
    swarm *all = QN_NEW(swarm);
    *all = (swarm){.sheet = qn_sheet_cut(texture, DISC_SIDE, DISC_SIDE),
                   .discs = QN_NEW_ARRAY(disc, count),
                   .count = count,
                   .period_x = 2 * qn_max(setting->width - DISC_SIDE, 1),
                   .period_y = 2 * qn_max(setting->height - DISC_SIDE, 1)};
    for (int32_t i = 0; i < all->count; i++) {
        all->discs[i] = (disc){bounce_of(i, 0, all->period_x), bounce_of(i, 1, all->period_y)};
    }
    return all;
}

static void tear_down(void *context) {
    swarm *all = context;
    qn_texture_destroy(all->sheet.texture);
    qn_free(all->discs);
    qn_free(all);
}

void reference_place_discs(const void *discs, int32_t tick, int32_t first, int32_t count,
                           qn_placed_frame *placed) {
    const swarm *all = discs;
    const moment now = moment_at(all, tick);
    for (int32_t i = first; i < first + count; i++) {
        *placed++ = (qn_placed_frame){position_of(all->discs[i], &now), i % DISC_KINDS};
    }
}

static void draw_batched(void *context, qn_canvas *canvas, int32_t tick) {
    const swarm *all = context;
    qn_placed_frame batch[BATCH_SIZE];
    for (int32_t first = 0; first < all->count; first += BATCH_SIZE) {
        int32_t count = qn_min(BATCH_SIZE, all->count - first);
        reference_place_discs(all, tick, first, count, batch);
        qn_draw_frames(canvas, &all->sheet, batch, count, NULL);
    }
}

static void draw_singly(void *context, qn_canvas *canvas, int32_t tick) {
    const swarm *all = context;
    const moment now = moment_at(all, tick);
    for (int32_t i = 0; i < all->count; i++) {
        qn_draw_frame(canvas, &all->sheet, i % DISC_KINDS, position_of(all->discs[i], &now), NULL);
    }
}

static void draw_styled(const swarm *all, qn_canvas *canvas, int32_t tick,
                        qn_sprite_style (*style_of)(int32_t phase)) {
    const moment now = moment_at(all, tick);
    const qn_vec2 middle = {DISC_SIDE / 2.0F, DISC_SIDE / 2.0F};
    for (int32_t i = 0; i < all->count; i++) {
        qn_sprite_style style = style_of((i + tick) % 100);
        style.origin = middle;
        qn_draw_frame(canvas, &all->sheet, i % DISC_KINDS,
                      qn_v2_add(position_of(all->discs[i], &now), middle), &style);
    }
}

static qn_sprite_style turned(int32_t phase) {
    return (qn_sprite_style){.rotation = ((float)phase + 0.5F) * QN_TAU / 100};
}

static qn_sprite_style scaled(int32_t phase) {
    float scale = 0.5F + (float)phase / 66;
    return (qn_sprite_style){.scale = {scale, scale}};
}

static qn_sprite_style faded(int32_t phase) {
    return (qn_sprite_style){.tint = {255, 255, 255, (uint8_t)(78 + phase)}};
}

static void draw_turned(void *context, qn_canvas *canvas, int32_t tick) {
    draw_styled(context, canvas, tick, turned);
}

static void draw_scaled(void *context, qn_canvas *canvas, int32_t tick) {
    draw_styled(context, canvas, tick, scaled);
}

static void draw_faded(void *context, qn_canvas *canvas, int32_t tick) {
    draw_styled(context, canvas, tick, faded);
}

#define SWARM_BENCH(bench_name, description, count, drawing)                               \
    {                                                                                      \
        .name = (bench_name), .about = (description), .amount = (count), .set_up = set_up, \
        .draw = (drawing), .tear_down = tear_down, .has_large = true                       \
    }

const bench sprites_bench =
    SWARM_BENCH("sprites", "50,000 moving 32x32 sprites", 50000, draw_batched);
const bench sprites_singly_bench =
    SWARM_BENCH("sprites-singly", "The same, with a call for each", 50000, draw_singly);
const bench sprites_few_bench =
    SWARM_BENCH("sprites-few", "2,000 moving 32x32 sprites", 2000, draw_singly);
const bench sprites_rotated_bench =
    SWARM_BENCH("sprites-rotated", "2,000 turning sprites", 2000, draw_turned);
const bench sprites_scaled_bench =
    SWARM_BENCH("sprites-scaled", "2,000 sprites at half to twice their size", 2000, draw_scaled);
const bench sprites_blended_bench =
    SWARM_BENCH("sprites-blended", "2,000 half-transparent sprites", 2000, draw_faded);
