/* The backdrop, in 2D: a sky that deepens with height, and clouds and far islands that wheel past
 * as the view turns. */
#include "view.h"

static const tower_hour HOURS[SKY_COUNT] = {
    /* Sky, cloud, light, sun, stars, lamps. */
    [SKY_MORNING] = {{0xf0f8ff, 0xa8e4f8, 0x62c0f0, 0x4a8fe0}, 0xffffff, 0xfffaf0, 0xfff8d8, 0, 0},
    [SKY_NOON] = {{0xd8fbf0, 0x7fe0ec, 0x45b0ec, 0x3f6fd8}, 0xffffff, 0xffffff, 0xffffff, 0, 0},
    [SKY_SUNSET] =
        {{0xffd98a, 0xffa684, 0xd877a8, 0x5f4aa0}, 0xffe0c8, 0xffe8d4, 0xfff0b8, 0.6F, 0.95F},
    [SKY_NIGHT] = {{0x7f7fc8, 0x45509f, 0x262c6c, 0x141538}, 0x8f94d4, 0xbcc0f4, 0xeef2ff, 1, 1},
};

/* The backdrop is a ring, of this many pixels for each quarter turn. */
enum { QUARTER_PIXELS = 320, STARS = 220, CLOUDS = 34, ISLES = 7, BANDS = 40 };

typedef struct {
    const qn_shot *shot;
    const tower_art *art;
    const tower_hour *hour;
    float heading, seconds;
    qn_vec2 camera; /* Pixels right of the level's middle, and above its floor. */
    float cell;     /* Pixels to a cell. */
} backdrop;

const tower_hour *tower_hour_of(const qn_level *level) {
    return &HOURS[tower_sky_of(level)];
}

qn_color tower_sky_color(const qn_level *level, float z) {
    const uint32_t *stops = tower_hour_of(level)->sky;
    float top = qn_maxf((float)level->grid.size.z + 8, 32);
    float place = 3 * qn_clampf((z + 1) / top, 0, 0.999F);
    int32_t stop = (int32_t)place;
    return qn_color_mix(qn_rgb(stops[stop]), qn_rgb(stops[stop + 1]), place - (float)stop);
}

static backdrop backdrop_of(const qn_shot *shot) {
    qn_vec3 size = qn_cell_corner(tower_shown_level(shot)->grid.size);
    qn_vec3 target = shot->camera3.target;
    float heading = tower_heading(shot);
    qn_vec2 offset = {target.x - size.x / 2, target.y - size.y / 2};
    float across = qn_v2_dot(offset, qn_v2_from_angle(heading * QN_PI / 2));
    return (backdrop){shot,
                      shot->art,
                      tower_hour_of(tower_shown_level(shot)),
                      heading,
                      tower_seconds(shot),
                      qn_v2(across * TEXELS, target.z * TEXELS),
                      shot->size.y / shot->camera3.ortho_height};
}

typedef enum {
    STAR_AROUND = 1,
    STAR_HEIGHT,
    STAR_TWINKLE,
    ISLE_AROUND,
    ISLE_HEIGHT,
    CLOUD_AROUND,
    CLOUD_HEIGHT,
    MOTE_SWAY,
    MOTE_AROUND,
    MOTE_HEIGHT
} trait;

/* From 0 to 1, and always the same for one trait of one star, island, cloud or mote. */
static float share(trait which, int32_t index) {
    enum { STEPS = 4096 };
    return (float)(qn_hash_mix(which, (uint64_t)index) % STEPS) / STEPS;
}

/* Where something `around` the ring (0 to 1) and `high` above the horizon shows. The nearer it is
 * (0 to 1), the more it shifts as the camera moves. */
static qn_vec2 place_of(const backdrop *b, float around, float high, float nearness) {
    const float ring = QN_QUARTERS * QUARTER_PIXELS;
    float x = around * ring + b->heading * QUARTER_PIXELS - b->camera.x * nearness;
    x -= ring * floorf(x / ring + 0.5F);
    return qn_v2(b->shot->size.x / 2 + x, b->shot->size.y / 2 - high + b->camera.y * nearness);
}

static float height_at(const backdrop *b, float y) {
    return b->shot->camera3.target.z + (b->shot->size.y / 2 - y) / b->cell;
}

static void draw_bands(const backdrop *b) {
    float step = ceilf(b->shot->size.y / BANDS);
    for (int32_t i = 0; i < BANDS; i++) {
        float y = (float)i * step;
        qn_draw_rect(b->shot->canvas, (qn_rect){0, y, b->shot->size.x + 1, step},
                     tower_sky_color(tower_shown_level(b->shot), height_at(b, y)));
    }
}

static void draw_stars(const backdrop *b) {
    qn_canvas *canvas = b->shot->canvas;
    for (int32_t i = 0; b->hour->stars > 0 && i < STARS; i++) {
        qn_vec2 at = place_of(b, share(STAR_AROUND, i), 300 * share(STAR_HEIGHT, i) - 110, 0.05F);
        float twinkle =
            0.7F + 0.3F * qn_sin(b->seconds * (1 + 2 * share(STAR_TWINKLE, i)) + (float)i);
        float strength = b->hour->stars * twinkle * qn_clampf(height_at(b, at.y) / 24, 0, 1);
        qn_color color = qn_color_fade(qn_rgb(0xfff6e0), strength);
        float arm = i % 11 == 0 ? 1 : 0;
        qn_draw_rect(canvas, (qn_rect){floorf(at.x) - arm, floorf(at.y), 1 + 2 * arm, 1}, color);
        qn_draw_rect(canvas, (qn_rect){floorf(at.x), floorf(at.y) - arm, 1, 1 + 2 * arm}, color);
    }
}

static void draw_sun(const backdrop *b) {
    qn_canvas *canvas = b->shot->canvas;
    qn_vec2 sun = place_of(b, 0.11F, 78, 0.05F);
    for (int32_t ring = 0; ring < 4; ring++) {
        qn_draw_circle(canvas, sun, 13 + (float)(ring * (ring + 5)),
                       qn_color_fade(qn_rgb(b->hour->sun), ring == 0 ? 1 : 0.13F));
    }
}

static void draw_drifter(const backdrop *b, int32_t frame, qn_vec2 at, qn_color tint, float fade) {
    qn_sprite_style style = {
        .origin = {SKY_WIDTH / 2.0F, SKY_HEIGHT / 2.0F}, .tint = tint, .fade = fade};
    qn_draw_frame(b->shot->canvas, &b->art->sky, frame, at, &style);
}

/* A skein of birds, far off, by day. */
static void draw_birds(const backdrop *b) {
    enum { BIRDS = 10, FLOCK = 5 };
    for (int32_t i = 0; b->hour->stars < 1 && i < BIRDS; i++) {
        int32_t flock = i / FLOCK;
        int32_t rank = i % FLOCK - FLOCK / 2;
        float around =
            0.9F + 0.45F * (float)flock + b->seconds * 0.013F - 0.008F * fabsf((float)rank);
        qn_vec2 at = place_of(b, around, (float)(85 + 40 * flock + 6 * rank), 0.2F);
        float wing = roundf(1.4F * qn_sin(b->seconds * 7 + (float)i));
        for (int32_t x = -2; x <= 2; x++) {
            float y = floorf(at.y) + roundf(wing * fabsf((float)x) / 1.5F);
            qn_draw_rect(b->shot->canvas, (qn_rect){floorf(at.x) + (float)x, y, 1, 1},
                         qn_color_fade(qn_rgb(INK_RGB), 0.5F));
        }
    }
}

/* Petals on the wind by day, and fireflies after it. They pass in front of the world. */
static void draw_motes(const backdrop *b) {
    enum { MOTES = 44 };
    bool glowing = b->hour->lamps > 0;
    for (int32_t i = 0; i < MOTES; i++) {
        float sway = qn_sin(b->seconds * (0.6F + share(MOTE_SWAY, i)) + (float)i);
        float around = share(MOTE_AROUND, i) + b->seconds * (glowing ? 0.003F : 0.016F);
        float high = 4096 * share(MOTE_HEIGHT, i) + 9 * sway - b->seconds * (glowing ? -3.0F : 9);
        qn_vec2 at = place_of(b, around, high, 1);
        at = qn_v2(floorf(at.x), floorf(at.y - b->shot->size.y * floorf(at.y / b->shot->size.y)));
        if (glowing) {
            qn_color light = qn_color_fade(qn_rgb(0xfff0a0), 0.55F + 0.45F * sway);
            qn_draw_circle(b->shot->canvas, qn_v2(at.x + 0.5F, at.y + 0.5F), 2.5F,
                           qn_color_fade(light, 0.22F));
            qn_draw_rect(b->shot->canvas, (qn_rect){at.x, at.y, 1, 1}, light);
        } else {
            qn_draw_rect(b->shot->canvas, (qn_rect){at.x, at.y, 2, sway > 0 ? 2 : 1},
                         qn_rgb(i % 2 ? 0xffbad0 : 0xffffff));
        }
    }
}

/* A sea of cloud whose crests are at `y`. */
static void draw_bank(const backdrop *b, float y, float drift, qn_color tint) {
    qn_canvas *canvas = b->shot->canvas;
    float shift = drift + b->heading * SKY_WIDTH * 2;
    float left = floorf(shift - SKY_WIDTH * ceilf(shift / SKY_WIDTH));
    y = floorf(y);
    for (int32_t i = 0; left + (float)(i * SKY_WIDTH) < b->shot->size.x; i++) {
        qn_draw_frame(canvas, &b->art->sky, SKY_BANK, qn_v2(left + (float)(i * SKY_WIDTH), y),
                      &(qn_sprite_style){.tint = tint});
    }
    qn_draw_rect(canvas, (qn_rect){0, y + SKY_HEIGHT, b->shot->size.x + 1, b->shot->size.y},
                 qn_color_mix(qn_rgb(0), tint, BANK_GREY / 255.0F));
}

/* Where the floor of the level is on the screen. */
static float floor_line(const backdrop *b) {
    return b->shot->size.y / 2 + b->shot->camera3.target.z * b->cell;
}

void tower_draw_sky(const qn_shot *shot) {
    const backdrop b = backdrop_of(shot);
    qn_color cloud = qn_rgb(b.hour->cloud);
    qn_color distant = qn_color_mix(qn_rgb(b.hour->sky[2]), qn_rgb(b.hour->sky[3]), 0.5F);
    draw_bands(&b);
    draw_stars(&b);
    draw_sun(&b);
    draw_birds(&b);
    for (int32_t i = 0; i < ISLES; i++) {
        qn_vec2 at = place_of(&b, ((float)i + 0.6F * share(ISLE_AROUND, i)) / ISLES,
                              80 * share(ISLE_HEIGHT, i) - 15, 0.12F);
        draw_drifter(&b, SKY_ISLE + i % ISLE_SHAPES, at, distant, 0.62F);
    }
    for (int32_t i = 0; i < CLOUDS; i++) {
        float nearness = qn_lerp(0.15F, 0.45F, (float)i / CLOUDS);
        float around = share(CLOUD_AROUND, i) + b.seconds * nearness * 0.012F;
        qn_vec2 at =
            place_of(&b, around, (200 + 900 * nearness) * share(CLOUD_HEIGHT, i) - 50, nearness);
        draw_drifter(&b, SKY_CLOUD + i % CLOUD_SHAPES, at, cloud, 0.75F - 1.5F * nearness);
    }
    for (int32_t i = 0; i < 2; i++) {
        float nearness = 0.4F + 0.25F * (float)i;
        float y = qn_lerp(shot->size.y * 0.56F, floor_line(&b) - 40, nearness);
        draw_bank(&b, y, (b.seconds * 6 - b.camera.x) * nearness + 50 * (float)i,
                  qn_color_mix(qn_rgb(b.hour->sky[1]), cloud, nearness + 0.1F));
    }
}

void tower_draw_mist(const qn_shot *shot) {
    const backdrop b = backdrop_of(shot);
    draw_motes(&b);
    draw_bank(&b, floor_line(&b) - 16, b.seconds * 8 - b.camera.x, qn_rgb(b.hour->cloud));
}
