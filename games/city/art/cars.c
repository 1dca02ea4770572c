/* Cars from above, nose to the east. Each is a grey paint layer and a trim layer over it. */
#include "art.h"

enum { WIDTH = 2 * SPRITE_PIXELS, HEIGHT = SPRITE_PIXELS };
enum { TAIL = 8, NOSE = 120, LEFT = 6, RIGHT = 58, SPINE = 32 };
enum { GLASS = 0x1b2a3c, RUBBER = 0x16161b, CHROME = 0xd5d9de };

typedef struct {
    float rear_glass, roof_rear, roof_front, windscreen; /* Pixels along the frame. */
    float nose_radius, tail_radius;
} outline;

static const outline outlines[BODY_COUNT] = {
    [BODY_COMPACT] = {14, 26, 72, 92, 20, 14}, [BODY_SEDAN] = {26, 39, 71, 88, 14, 11},
    [BODY_SPORTS] = {28, 44, 64, 85, 23, 13},  [BODY_TAXI] = {26, 38, 72, 88, 11, 10},
    [BODY_VAN] = {10, 12, 91, 104, 11, 5},     [BODY_PICKUP] = {54, 58, 80, 94, 9, 4},
    [BODY_POLICE] = {26, 38, 72, 88, 13, 10},  [BODY_MUSCLE] = {22, 37, 62, 77, 8, 8},
};

static qn_color grey(float level, float opacity) {
    uint8_t value = (uint8_t)(255 * saturate(level));
    return (qn_color){value, value, value, (uint8_t)(255 * saturate(opacity))};
}

static qn_image paint_layer(const outline *shape) {
    const qn_rect body = {TAIL, LEFT, NOSE - TAIL, RIGHT - LEFT};
    qn_image layer = paint_new(WIDTH, HEIGHT);
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            float radius = x > WIDTH / 2 ? shape->nose_radius : shape->tail_radius;
            float depth = -box_distance(qn_v2((float)x + 0.5F, (float)y + 0.5F), body, radius);
            float curve = sqrtf(saturate(depth / 11));
            paint_set(&layer, x, y, grey(0.3F + 0.58F * curve, depth + 1));
        }
    }
    qn_rect roof = {shape->roof_rear - 2, 13, shape->roof_front - shape->roof_rear + 4, 38};
    brush_soft_box(&layer, roof, 5, 3, grey(1, 1));
    for (int32_t side = -1; side <= 1; side += 2) {
        float out = (float)side;
        brush_line(&layer, qn_v2(shape->windscreen, SPINE + 17 * out),
                   qn_v2(NOSE - 6, SPINE + 11 * out), 1.2F, grey(0.6F, 0.8F));
        brush_line(&layer, qn_v2(shape->windscreen - 8, SPINE + 25 * out),
                   qn_v2(shape->windscreen - 10, SPINE + 29.5F * out), 3.5F, grey(0.75F, 1));
    }
    return layer;
}

/* A pane across the car, from its edge at the roof to its wider, bowed foot. */
static void add_screen(qn_image *trim, float roof, float foot) {
    float bow = (foot - roof) * 0.22F;
    const qn_vec2 pane[] = {
        {roof, 16}, {foot - bow, 12},       {foot, 24}, {foot, 40}, {foot - bow, 52},
        {roof, 48}, {roof + bow / 2, SPINE}};
    brush_polygon(trim, pane, QN_COUNT(pane), qn_rgb(GLASS));
    const qn_vec2 glint[] = {
        {roof + bow, 19}, {foot - bow, 16}, {foot - bow / 2, 25}, {roof + bow, 31}};
    brush_polygon(trim, glint, QN_COUNT(glint), ink(0x8fc0e8, 0.45F));
}

static void add_side(qn_image *trim, const outline *shape, float out) {
    float rear = qn_maxf(shape->roof_rear, shape->roof_front - 46);
    const qn_vec2 pane[] = {{rear - 4, SPINE + 23 * out},
                            {shape->windscreen - 8, SPINE + 23 * out},
                            {shape->roof_front - 2, SPINE + 18.5F * out},
                            {rear + 2, SPINE + 18.5F * out}};
    brush_polygon(trim, pane, QN_COUNT(pane), qn_rgb(GLASS));
    for (int32_t axle = 0; axle < 2; axle++) {
        float x = axle ? 92 : 24;
        brush_line(trim, qn_v2(x, SPINE + 27 * out), qn_v2(x + 13, SPINE + 27 * out), 3,
                   qn_rgb(RUBBER));
    }
    float sweep = shape->nose_radius * 0.3F;
    brush_line(trim, qn_v2(NOSE - 3 - sweep / 3, SPINE + 13 * out),
               qn_v2(NOSE - 3 - sweep, SPINE + 20 * out), 4.5F, qn_rgb(0xfff6d8));
    brush_line(trim, qn_v2(TAIL + 2, SPINE + 13 * out), qn_v2(TAIL + 3.5F, SPINE + 20 * out), 3.5F,
               qn_rgb(0xb81f1f));
}

static void add_taxi_sign(qn_image *trim) {
    brush_box(trim, (qn_rect){50, 21, 11, 22}, 3, qn_rgb(RUBBER));
    brush_box(trim, (qn_rect){52, 23, 7, 18}, 2, qn_rgb(0xfff6d8));
    for (int32_t i = 0; i < 9; i++) {
        paint_rect(trim, 96 + i % 2 * 4, 14 + 4 * i, 4, 4, qn_rgb(RUBBER));
        paint_rect(trim, 15 + i % 2 * 4, 14 + 4 * i, 4, 4, qn_rgb(RUBBER));
    }
}

static void add_police_livery(qn_image *trim) {
    brush_box(trim, (qn_rect){90, 12, 22, 40}, 6, qn_rgb(0x1a2038));
    brush_box(trim, (qn_rect){12, 12, 13, 40}, 4, qn_rgb(0x1a2038));
    brush_star(trim, qn_v2(101, SPINE), 7, qn_rgb(0xf0c24b));
    brush_box(trim, (qn_rect){53, 13, 11, 38}, 3, qn_rgb(RUBBER));
    brush_box(trim, (qn_rect){55, 15, 7, 15}, 2, qn_rgb(0xf03a30));
    brush_box(trim, (qn_rect){55, 34, 7, 15}, 2, qn_rgb(0x3a7bff));
    brush_box(trim, (qn_rect){NOSE, 20, 4, 24}, 1.5F, qn_rgb(RUBBER));
}

static void add_ribs(qn_image *trim, float from, float to) {
    for (int32_t rib = -2; rib <= 2; rib++) {
        float y = SPINE + 7 * (float)rib;
        brush_line(trim, qn_v2(from, y), qn_v2(to, y), 1.6F, ink(RUBBER, 0.28F));
    }
}

static void add_stripes(qn_image *trim, uint32_t color) {
    brush_box(trim, (qn_rect){TAIL + 1, SPINE - 8, NOSE - TAIL - 3, 6}, 0, ink(color, 0.9F));
    brush_box(trim, (qn_rect){TAIL + 1, SPINE + 2, NOSE - TAIL - 3, 6}, 0, ink(color, 0.9F));
}

static void add_character(qn_image *trim, car_body body) {
    switch (body) {
    case BODY_SPORTS:
        brush_box(trim, (qn_rect){9, 7, 9, 50}, 3, qn_rgb(0x24242c));
        brush_line(trim, qn_v2(94, 24), qn_v2(104, 26), 3, ink(RUBBER, 0.7F));
        brush_line(trim, qn_v2(94, 40), qn_v2(104, 38), 3, ink(RUBBER, 0.7F));
        break;
    case BODY_TAXI:
        add_taxi_sign(trim);
        break;
    case BODY_VAN:
        add_ribs(trim, 18, 82);
        break;
    case BODY_PICKUP:
        brush_box(trim, (qn_rect){13, 12, 38, 40}, 2, ink(0x22222a, 0.72F));
        add_ribs(trim, 16, 48);
        brush_box(trim, (qn_rect){31, 15, 17, 17}, 1, qn_rgb(0xb98a52));
        break;
    case BODY_POLICE:
        add_police_livery(trim);
        break;
    case BODY_MUSCLE:
        add_stripes(trim, 0xf4f1e6);
        brush_box(trim, (qn_rect){88, 25, 15, 14}, 2, qn_rgb(RUBBER));
        brush_box(trim, (qn_rect){90, 27, 10, 10}, 2, qn_rgb(CHROME));
        break;
    default:
        brush_box(trim, (qn_rect){51, 22, 14, 20}, 3, ink(GLASS, 0.85F));
        break;
    }
}

static qn_image trim_layer(car_body body) {
    const outline *shape = &outlines[body];
    qn_image trim = paint_new(WIDTH, HEIGHT);
    brush_soft_box(&trim, (qn_rect){TAIL + 8, 15, NOSE - TAIL - 18, 7}, 3, 6, ink(0xffffff, 0.2F));
    add_character(&trim, body);
    add_screen(&trim, shape->roof_front, shape->windscreen);
    add_screen(&trim, shape->roof_rear, shape->rear_glass);
    add_side(&trim, shape, -1);
    add_side(&trim, shape, 1);
    brush_line(&trim, qn_v2(NOSE - 1, 25), qn_v2(NOSE - 1, 39), 2.5F, qn_rgb(RUBBER));
    return trim;
}

static qn_image dents(void) {
    qn_image layer = paint_new(WIDTH, HEIGHT);
    qn_rng rng = qn_rng_seed(4);
    for (int32_t i = 0; i < 34; i++) {
        float x = qn_rng_float(&rng, TAIL + 10, NOSE - 14);
        float y = qn_rng_float(&rng, LEFT + 7, RIGHT - 9);
        float slant = qn_rng_float(&rng, -5, 5);
        brush_soft_box(&layer, (qn_rect){x - 5, y - 4, 11, 8}, 4, 5, ink(0x15120f, 0.5F));
        if (i % 2) {
            brush_line(&layer, qn_v2(x, y), qn_v2(x + 6, y + slant), 1, ink(CHROME, 0.6F));
        }
    }
    return layer;
}

void paint_cars(sheets *art) {
    for (car_body body = 0; body < BODY_COUNT; body++) {
        put_sprite(art, SPRITE_CAR_PAINT + 2 * (int32_t)body, paint_layer(&outlines[body]));
        put_sprite(art, SPRITE_CAR_TRIM + 2 * (int32_t)body, trim_layer(body));
    }
    qn_image shadow = paint_new(WIDTH, HEIGHT);
    brush_soft_box(&shadow, (qn_rect){TAIL - 1, LEFT - 1, 114, 54}, 14, 9, qn_rgb(0x0a0c18));
    put_sprite(art, SPRITE_CAR_SHADOW, shadow);
    put_sprite(art, SPRITE_CAR_DENTS, dents());
}
