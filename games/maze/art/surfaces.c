/* Tiling stone and wood. Each is a relief, from which come a picture and a normal map. */
#include "art.h"

#include <quoin/file.h>
#include <quoin/memory.h>

typedef struct {
    float height; /* In pixels. */
    qn_color color;
} relief_point;

/* `uv` runs from 0 to 1 across the picture. */
typedef relief_point relief(qn_vec2 uv);

/* The stone that a point lies on. */
typedef struct {
    uint64_t id;
    float inset; /* From its nearest edge, as a share of the picture. */
    qn_vec2 from_centre;
} stone;

static float noise(uint64_t seed, qn_vec2 uv, int32_t features, int32_t octaves) {
    return qn_noise_fractal(seed, uv.x * (float)features, uv.y * (float)features, features,
                            octaves);
}

/* Noise drawn out into upright streaks. */
static float streaks(uint64_t seed, qn_vec2 uv, int32_t narrowness) {
    return noise(seed, qn_v2(uv.x * (float)narrowness, uv.y), 2, 3);
}

static float chance(uint64_t id, uint64_t which) {
    return (float)(qn_hash_mix(id, which) % 1000) / 1000;
}

static qn_vec2 roughen(qn_vec2 uv, float amount) {
    return qn_v2(uv.x + amount * noise(1, uv, 8, 3), uv.y + amount * noise(2, uv, 8, 3));
}

static float joint(int32_t row, int32_t column, int32_t columns) {
    float shift = chance((uint64_t)row + 40, (uint64_t)qn_wrap(column, columns)) - 0.5F;
    return ((float)column + 0.5F * (float)(row % 2) + 0.45F * shift) / (float)columns;
}

static stone coursed_stone(qn_vec2 uv, int32_t columns, int32_t rows) {
    int32_t course = qn_floor(uv.y * (float)rows);
    int32_t row = qn_wrap(course, rows);
    int32_t column = -2;
    while (joint(row, column + 1, columns) <= uv.x) {
        column++;
    }
    float left = joint(row, column, columns);
    float right = joint(row, column + 1, columns);
    qn_vec2 away = {uv.x - (left + right) / 2, uv.y - ((float)course + 0.5F) / (float)rows};
    const float corner = 0.022F;
    qn_vec2 beyond = {qn_maxf(0, fabsf(away.x) - (right - left) / 2 + corner),
                      qn_maxf(0, fabsf(away.y) - 0.5F / (float)rows + corner)};
    return (stone){(uint64_t)(row * columns + qn_wrap(column, columns)),
                   corner - qn_v2_length(beyond), away};
}

static stone scattered_stone(qn_vec2 uv, int32_t across) {
    qn_vec2 at = qn_v2_scale(uv, (float)across);
    stone nearest = {0};
    float first = 9;
    float second = 9;
    for (int32_t i = 0; i < 9; i++) {
        int32_t x = qn_floor(at.x) + i % 3 - 1;
        int32_t y = qn_floor(at.y) + i / 3 - 1;
        uint64_t id = (uint64_t)qn_wrap(y, across) * 64 + (uint64_t)qn_wrap(x, across);
        qn_vec2 centre = {(float)x + 0.15F + 0.7F * chance(id, 7),
                          (float)y + 0.15F + 0.7F * chance(id, 8)};
        float distance = qn_v2_distance(at, centre);
        second = qn_minf(second, qn_maxf(first, distance));
        if (distance < first) {
            first = distance;
            nearest = (stone){id, 0, qn_v2_scale(qn_v2_sub(at, centre), 1 / (float)across)};
        }
    }
    nearest.inset = (second - first) / (float)across / 2;
    return nearest;
}

/* How the rim of a stone is broken. Lengths are shares of the picture. */
typedef struct {
    float joint; /* Half the width of the gap between stones. */
    float chips; /* How far the rim wanders. */
    float bevel; /* The width over which it rises to the face. */
} rim_style;

typedef struct {
    bool is_joint;
    float rise;  /* From 0 in a joint to 1 on the face. */
    float shade; /* Dark in the crack beside a stone, and bright along its worn edge. */
} rim;

/* The rim is a pixel wide, which is what keeps a wall looking sharp from close by. */
static rim rim_of(stone block, qn_vec2 uv, rim_style style) {
    const float pixel = 0.0026F;
    float inset = block.inset - style.joint + style.chips * noise(3, uv, 20, 3);
    float rise = inset < 0 ? 0 : ramp(-style.bevel, style.bevel, inset);
    float mortar = qn_lerp(0.16F, 0.46F, ramp(0, 2 * pixel, -inset));
    float worn = block.from_centre.y < 0 ? 1 - ramp(pixel, 3 * pixel, inset) : 0;
    float face = qn_lerp(0.5F, 1, rise) + 0.34F * worn;
    return (rim){inset < 0, rise, qn_lerp(mortar, face, ramp(-0.5F * pixel, pixel, inset))};
}

/* What shows only from close by, about 0: flakes with hard edges, pores, and grit. */
static float grain(uint64_t id, qn_vec2 uv) {
    float flakes = floorf(5 * noise(60 + id, uv, 14, 4) + 0.5F);
    float pore = ramp(0.52F, 0.72F, noise(61, uv, 110, 1) + 0.5F * noise(62, uv, 9, 1));
    return 0.06F * flakes - 0.3F * pore + 0.1F * noise(63, uv, 170, 1);
}

/* From 0 to 1: a hairline that wanders across `share` of the stones. */
static float crack_in(stone block, qn_vec2 uv, float share) {
    if (chance(block.id, 3) >= share) {
        return 0;
    }
    return 1 - ramp(0.003F, 0.011F, fabsf(noise(120 + block.id, uv, 2, 5)));
}

/* Wears a stone: a tilted, pitted face, cracks, and moss that creeps out of the joints. */
static relief_point weather(stone block, qn_vec2 uv, float stain) {
    static const uint32_t tints[] = {0x9a978a, 0x8c8d86, 0xa39a86, 0x968c7e};
    rim edge = rim_of(block, uv, (rim_style){0.006F, 0.012F, 0.012F});
    float tilt = (chance(block.id, 1) - 0.5F) * block.from_centre.x +
                 (chance(block.id, 2) - 0.5F) * block.from_centre.y;
    float pits = noise(10 + block.id, uv, 12, 4);
    float crack = crack_in(block, uv, 0.3F);
    float moss = noise(4, uv, 3, 2) + 0.55F * noise(5, uv, 40, 3) + 0.22F * (1 - edge.rise);

    qn_color color = qn_rgb(tints[qn_hash_mix(block.id, 4) % QN_COUNT(tints)]);
    if (moss > 0.26F) {
        color = qn_rgb(moss > 0.36F ? 0x617240 : 0x7c8262);
    }
    float level = 0.78F + 0.28F * chance(block.id, 5) + 0.25F * pits + grain(block.id, uv);
    float height = 4 + 2 * chance(block.id, 6) + 50 * tilt + 4 * pits;
    return (relief_point){edge.rise * height - crack,
                          lit(color, level * (1 - stain) * edge.shade * (1 - 0.6F * crack))};
}

static relief_point wall(qn_vec2 uv) {
    float damp = ramp(0, 0.45F, streaks(6, uv, 8)) * ramp(-0.3F, 0.3F, noise(7, uv, 2, 1));
    return weather(coursed_stone(roughen(uv, 0.014F), 4, 8), uv, 0.45F * damp);
}

/* Small fired bricks, some black with soot and some white with salt. */
static relief_point bricks(qn_vec2 uv) {
    static const uint32_t tints[] = {0xa07054, 0x94604a, 0xac8a68, 0x845c4c, 0x9e7c5e};
    stone brick = coursed_stone(roughen(uv, 0.008F), 4, 10);
    rim edge = rim_of(brick, uv, (rim_style){0.007F, 0.009F, 0.008F});
    float pits = noise(30 + brick.id, uv, 16, 2);
    float salt = streaks(31, uv, 3) + 0.5F * noise(32, uv, 48, 2);
    qn_color color = qn_rgb(tints[qn_hash_mix(brick.id, 4) % QN_COUNT(tints)]);
    if (edge.is_joint || salt > 0.38F) {
        color = qn_rgb(0xb0a48c);
    }
    float level = 0.66F + 0.38F * chance(brick.id, 5) + 0.2F * pits + 0.8F * grain(brick.id, uv);
    return (relief_point){edge.rise * (3 + 2 * chance(brick.id, 6) + 2 * pits),
                          lit(color, level * edge.shade)};
}

/* Large dressed blocks with fine joints. */
static relief_point ashlar(qn_vec2 uv) {
    stone block = coursed_stone(roughen(uv, 0.003F), 2, 4);
    rim edge = rim_of(block, uv, (rim_style){0.004F, 0.008F, 0.008F});
    float pits = noise(40 + block.id, uv, 10, 4);
    float crack = crack_in(block, uv, 0.4F);
    float damp = ramp(0, 0.5F, streaks(41, uv, 6));
    float level = 0.8F + 0.22F * chance(block.id, 5) + 0.2F * pits + 0.8F * grain(block.id, uv);
    level *= (1 - 0.25F * damp) * edge.shade * (1 - 0.55F * crack);
    return (relief_point){edge.rise * (4 + 3 * pits) - crack, lit(qn_rgb(0x9a9c9a), level)};
}

static relief_point flagstones(qn_vec2 uv) {
    return weather(scattered_stone(roughen(uv, 0.015F), 6), uv, 0.12F + 0.3F * noise(8, uv, 3, 3));
}

static relief_point slime(qn_vec2 uv) {
    relief_point under = weather(scattered_stone(roughen(uv, 0.02F), 3), uv, 0.2F);
    float depth = 6 + 3 * noise(11, uv, 5, 2);
    float bubble = ramp(0.42F, 0.6F, noise(12, uv, 12, 1));
    qn_color ooze = lit(qn_rgb(0x587a2c), 0.45F + under.height / 14 + 0.5F * bubble);
    return (relief_point){qn_maxf(under.height, depth) + 2 * bubble, ooze};
}

/* Two leaves of planks, with studded iron straps and a ring on each. */
static relief_point door(qn_vec2 uv) {
    const float planks = 6;
    float across = fmodf(uv.x * planks, 1);
    uint64_t plank = (uint64_t)(uv.x * planks);
    float fibre = streaks(20 + plank, uv, 14);
    float face = ramp(0, 0.12F, qn_minf(across, 1 - across));
    float rot = ramp(0.7F, 1.1F, uv.y + 0.3F * fibre);
    /* The year rings of a sawn plank: thin dark lines that wander round its knots. */
    float rings = 60 * uv.x + 2.2F * noise(70 + plank, qn_v2(2 * uv.x, uv.y), 5, 2);
    float ring_line = 1 - ramp(0, 0.3F, fabsf(rings - roundf(rings)));
    float level = (0.75F + 0.25F * chance(plank, 1) + 0.4F * fibre - 0.22F * ring_line) *
                  (0.25F + 0.75F * face) * (1 - 0.5F * rot);
    relief_point point = {2 * face + 1.5F * fibre, lit(qn_rgb(0x7c6042), level)};

    float from_strap = fabsf(fabsf(uv.y - 0.5F) - 0.32F) * 2;
    float stud =
        1 - ramp(0.008F, 0.028F, qn_v2_length(qn_v2((across - 0.5F) / planks, from_strap)));
    float from_ring = qn_v2_length(qn_v2(fabsf(uv.x - 0.5F) - 0.14F, (uv.y - 0.56F) * 2));
    float ring = 1 - ramp(0.004F, 0.02F, fabsf(from_ring - 0.07F));
    if (from_strap < 0.06F || ring > 0.1F) {
        float rust = noise(21, uv, 12, 5);
        point.height = 4 + 3 * stud + 2 * ring + rust;
        point.color = lit(qn_rgb(rust > 0.12F ? 0x6b4530 : 0x4d4f52),
                          0.8F + 0.6F * (stud + ring) + 0.4F * rust + grain(0, uv));
    }
    return point;
}

/* Coarse steps, which nobody can see under a lantern, halve the file. */
static uint8_t encode_normal(float component) {
    const int32_t step = 16;
    return (uint8_t)qn_clamp(128 + step * (int32_t)roundf(component * 127 / (float)step), 0, 255);
}

static qn_image normal_map(const float *heights, int32_t width, int32_t height) {
    qn_image normals = paint_new(width, height);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const float *row = &heights[y * width];
            float leftward = row[qn_wrap(x - 1, width)] - row[qn_wrap(x + 1, width)];
            float downward = heights[qn_wrap(y + 1, height) * width + x] -
                             heights[qn_wrap(y - 1, height) * width + x];
            qn_vec3 normal = qn_v3_normalize(qn_v3(leftward, downward, 2));
            paint_set(&normals, x, y,
                      (qn_color){encode_normal(normal.x), encode_normal(normal.y),
                                 encode_normal(normal.z), 255});
        }
    }
    return normals;
}

static relief_point point_at(relief *surface, int32_t index, int32_t width, int32_t height) {
    int32_t row = index / width;
    return surface(
        qn_v2(((float)(index % width) + 0.5F) / (float)width, ((float)row + 0.5F) / (float)height));
}

/* The picture has `detail` pixels along each one of the normal map. */
static void save_surface(const char *folder, const char *name, relief *surface, int32_t width,
                         int32_t height, int32_t detail) {
    qn_image picture = paint_new(width * detail, height * detail);
    for (int32_t i = 0; i < picture.width * picture.height; i++) {
        picture.pixels[i] = point_at(surface, i, picture.width, picture.height).color;
    }
    float *heights = QN_NEW_ARRAY(float, (width * height));
    for (int32_t i = 0; i < width * height; i++) {
        heights[i] = point_at(surface, i, width, height).height * (float)height / 256;
    }
    qn_image normals = normal_map(heights, width, height);
    save_with_palette(&picture, folder, qn_path_format("%s.png", name).text);
    save_with_palette(&normals, folder, qn_path_format("%s_normal.png", name).text);
    qn_free(heights);
}

void make_surfaces(const char *folder) {
    save_surface(folder, "wall", wall, 256, 256, 2);
    save_surface(folder, "bricks", bricks, 128, 128, 3);
    save_surface(folder, "ashlar", ashlar, 128, 128, 3);
    save_surface(folder, "floor", flagstones, 128, 128, 2);
    save_surface(folder, "slime", slime, 64, 64, 2);
    save_surface(folder, "door", door, 96, 192, 2);
}
