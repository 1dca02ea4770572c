/* How the rules reach the player's eyes and ears. */
#include "city.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Each player's loops have keys of their own. */
static void sound_for(city *c, int32_t number, qn_sound_event event) {
    const uint32_t keys_apart = 10000;
    event.players = QN_BIT(number);
    event.key += event.key != 0 ? keys_apart * (uint32_t)number : 0;
    qn_sim_sound(c->sim, event);
}

void city_hear(city *c, qn_sound_event event) {
    sound_for(c, number_of(c->state, c->player), event);
}

void city_play(city *c, int32_t sound) {
    city_hear(c, (qn_sound_event){.sound = sound});
}

void city_sound(city *c, qn_sound_event event, qn_vec2 at) {
    const float earshot = 12;
    EACH_SEATED(player, c->state) {
        if (is_within(at, player->position, earshot)) {
            sound_for(c, number_of(c->state, player),
                      qn_sound_placed(event, raised(at, 0), raised(player->position, 1.5F),
                                      qn_v3(1, 0, 0), earshot));
        }
    }
}

void city_effect(city *c, int32_t kind, qn_vec2 at, float amount) {
    qn_sim_effect(c->sim, (qn_effect){.kind = kind, .at = raised(at, 0), .amount = amount});
}

void city_copy_text(char *to, size_t size, const char *text) {
    size_t length = strlen(text);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && (text[length] & 0xc0) == 0x80) {
            length--;
        }
    }
    memset(to, 0, size);
    snprintf(to, size, "%.*s", (int)length, text);
}

void city_caption(city *c, caption *slot, const char *title, const char *text, int32_t ticks) {
    city_copy_text(slot->title, sizeof slot->title, title);
    city_copy_text(slot->text, sizeof slot->text, text);
    slot->from = c->state->clock;
    slot->until = c->state->clock + ticks;
}

void city_banner(city *c, const char *title, const char *text, uint32_t color) {
    city_caption(c, &c->player->banner, title, text, 3 * SECOND);
    c->player->banner.color = color;
}

void city_tell_all(city *c, const char *title, const char *text, uint32_t color) {
    EACH_SEATED(player, c->state) {
        city to = city_for(c, player);
        city_banner(&to, title, text, color);
    }
}

void city_hint(city *c, const char *format, ...) {
    char text[LINE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    city_caption(c, &c->player->hint, "", text, 5 * SECOND / 2);
}
