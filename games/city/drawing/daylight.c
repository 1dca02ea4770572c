/* The sun, the moon and the colour of the sky through the day. */
#include "draw.h"

typedef struct {
    float hour;
    uint32_t sun, sky;
    float night;
} moment;

#define SUNRISE 5.5F
#define SUNSET 20.0F

enum { SHADOW_TEXELS = 640 }; /* Over 30 to a cell at full speed. */

/* At sunrise and sunset the light is out, so that it can change places with the moon unseen. */
static const moment day[] = {
    {0, 0x1c2438, 0x2c3558, 1},     {4.5F, 0x1c2438, 0x2c3558, 1}, {SUNRISE, 0, 0x565a88, 0.9F},
    {7, 0x986038, 0x9c9cbc, 0.1F},  {9, 0x7c6c48, 0xb0b8d4, 0},    {16, 0x7c6c48, 0xb0b8d4, 0},
    {18.5F, 0xb06830, 0xa094b8, 0}, {SUNSET, 0, 0x5c5488, 0.9F},   {21, 0x1c2438, 0x2c3558, 1},
    {24, 0x1c2438, 0x2c3558, 1},
};

static float hour_of(const qn_sim *sim) {
    const qn_settings *settings = qn_sim_settings(sim);
    float minutes = (float)((const city_state *)qn_sim_state(sim))->clock / (60 * SECOND);
    float length = qn_setting_float(settings, SETTING_DAY_MINUTES);
    return fmodf(qn_setting_float(settings, SETTING_HOUR) +
                     (length > 0 ? 24 * fmodf(minutes, length) / length : 0),
                 24);
}

/* The sun goes from east to west through the south, never so low that the streets are all shade. */
static qn_vec3 sun_direction(float hour) {
    float angle = QN_PI * (hour - SUNRISE) / (SUNSET - SUNRISE);
    return qn_v3(-0.8F * qn_cos(angle), 0.22F + 0.22F * qn_sin(angle), -1);
}

daylight city_daylight(const qn_sim *sim) {
    float hour = hour_of(sim);
    const moment *next = &day[1];
    while (next->hour < hour) {
        next++;
    }
    const moment *last = next - 1;
    float t = (hour - last->hour) / (next->hour - last->hour);
    bool sunny = hour > SUNRISE && hour < SUNSET;
    qn_color sky = qn_color_mix(qn_rgb(last->sky), qn_rgb(next->sky), t);
    return (daylight){
        .hour = hour,
        .night = qn_lerp(last->night, next->night, t),
        .sun = {.kind = QN_LIGHT_SUN,
                .color = qn_color_mix(qn_rgb(last->sun), qn_rgb(next->sun), t),
                .direction = sunny ? sun_direction(hour) : qn_v3(0.5F, -0.4F, -1),
                .shadows = sunny && qn_setting_bool(qn_sim_settings(sim), SETTING_SHADOWS),
                .shadow_size = SHADOW_TEXELS},
        .ambient = {.horizon = sky},
    };
}
