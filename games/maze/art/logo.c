/* The title, scratched into stone and running like wet paint. */
#include "art.h"

/* The scratches are laid out on a page of this size, and drawn larger. */
enum { WIDTH = 300, HEIGHT = 120 };
static const float zoom = 1.9F;

/* A scratch that is widest a third of the way along. */
typedef struct {
    qn_vec2 from, to;
    float width;
} scratch;

static const scratch scratches[] = {
    /* THE */
    {{112, 6}, {131, 5}, 1.3F},
    {{122, 4}, {121, 27}, 1.6F},
    {{140, 3}, {139, 27}, 1.6F},
    {{155, 4}, {156, 27}, 1.6F},
    {{137, 15}, {159, 14}, 1.2F},
    {{168, 4}, {167, 26}, 1.6F},
    {{166, 6}, {185, 4}, 1.2F},
    {{166, 15}, {181, 14}, 1.1F},
    {{165, 24}, {187, 24}, 1.3F},
    /* MAZE */
    {{27, 22}, {14, 104}, 4.2F},
    {{26, 26}, {51, 88}, 4.4F},
    {{75, 28}, {49, 86}, 3},
    {{74, 22}, {85, 108}, 4.6F},
    {{124, 32}, {96, 98}, 3.4F},
    {{122, 33}, {151, 100}, 4.6F},
    {{100, 76}, {152, 71}, 2.8F},
    {{154, 41}, {209, 37}, 3.4F},
    {{206, 36}, {160, 93}, 4.6F},
    {{157, 91}, {217, 93}, 3.8F},
    {{231, 26}, {226, 102}, 4.6F},
    {{223, 38}, {284, 30}, 3.6F},
    {{223, 64}, {270, 61}, 3},
    {{222, 90}, {292, 95}, 3.8F},
    /* Drips */
    {{50, 80}, {50, 112}, 1.3F},
    {{128, 73}, {128, 97}, 1.2F},
    {{178, 92}, {178, 117}, 1.5F},
    {{196, 92}, {196, 106}, 1.2F},
    {{252, 91}, {252, 114}, 1.4F},
    {{258, 34}, {258, 52}, 1.1F},
};

/* How far inside the nearest scratch a point lies, in pixels. */
static float depth_at(qn_vec2 point) {
    float depth = -WIDTH;
    for (int32_t i = 0; i < QN_COUNT(scratches); i++) {
        const scratch *line = &scratches[i];
        qn_vec2 axis = qn_v2_sub(line->to, line->from);
        float share =
            qn_clampf(qn_v2_dot(qn_v2_sub(point, line->from), axis) / qn_v2_dot(axis, axis), 0, 1);
        float width = line->width * (0.15F + qn_sin(QN_PI * sqrtf(share)));
        depth =
            qn_maxf(depth, width - qn_v2_distance(point, qn_v2_lerp(line->from, line->to, share)));
    }
    return depth + 1.3F * qn_noise_fractal(1, point.x / 4, point.y / 7, 0, 2);
}

void make_logo(const char *folder) {
    qn_image logo = paint_new((int32_t)(zoom * WIDTH), (int32_t)(zoom * HEIGHT));
    for (int32_t y = 0; y < logo.height; y++) {
        for (int32_t x = 0; x < logo.width; x++) {
            qn_vec2 at = {(float)x / zoom, (float)y / zoom};
            float depth = depth_at(at);
            float soaked = ramp(50, 100, at.y + 30 * qn_noise(2, at.x / 5, at.y / 40, 0));
            qn_color color =
                qn_color_mix(qn_rgb(0xe4dcc4), qn_rgb(0xb81414), roundf(soaked * 4) / 4);
            paint_dot(&logo, x, y,
                      qn_color_fade(qn_rgb(0x100408), roundf(2 * ramp(-3, 0, depth)) / 3));
            if (depth > 0) {
                paint_set(&logo, x, y, lit(color, depth > 1 ? 1 : 0.7F));
            }
        }
    }
    paint_save(&logo, folder, "logo.png");
}
