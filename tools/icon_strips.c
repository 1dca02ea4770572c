#include "icon_strips.h"

#include <quoin/autotile.h>

#include <string.h>

enum { BREATHING_ROWS = 11, MUSIC_BEATS = 32 };

void strip_save_shaded(const char *folder, const char *name, int32_t frames, strip_shader *shader) {
    qn_image strip = paint_new(frames * STRIP_SIDE, STRIP_SIDE);
    for (int32_t y = 0; y < strip.height; y++) {
        for (int32_t x = 0; x < strip.width; x++) {
            paint_set(&strip, x, y, shader(x / STRIP_SIDE, x % STRIP_SIDE, y));
        }
    }
    paint_save(&strip, folder, name);
}

void strip_save_figure(const char *folder, const char *name, int32_t frames, const char *rows,
                       const paint_ink *palette) {
    qn_image strip = paint_new(frames * STRIP_SIDE, STRIP_SIDE);
    const int32_t top = STRIP_SIDE - 1 - (int32_t)strlen(rows) / STRIP_SIDE;
    for (int32_t frame = 0; frame < frames; frame++) {
        qn_image figure = paint_new(STRIP_SIDE, STRIP_SIDE);
        paint_rows(&figure, 0, top, STRIP_SIDE, rows, palette);
        for (int32_t y = BREATHING_ROWS; frame > 0 && y >= 0; y--) {
            for (int32_t x = 0; x < STRIP_SIDE; x++) {
                paint_set(&figure, x, y, paint_get(&figure, x, y - 1));
            }
        }
        const float left = (float)(frame * STRIP_SIDE);
        paint_ellipse(&strip, qn_v2(left + 8, 14.3F), qn_v2(6.5F, 1.9F),
                      (qn_color){16, 12, 40, 80});
        paint_stamp(&strip, frame * STRIP_SIDE, 0, figure);
    }
    paint_save(&strip, folder, name);
}

float strip_depth(int32_t joins, int32_t x, int32_t y, float radius) {
    const float west = joins & QN_JOIN_W ? STRIP_SIDE : (float)x + 0.5F;
    const float east = joins & QN_JOIN_E ? STRIP_SIDE : (float)(STRIP_SIDE - x) - 0.5F;
    const float north = joins & QN_JOIN_N ? STRIP_SIDE : (float)y + 0.5F;
    const float south = joins & QN_JOIN_S ? STRIP_SIDE : (float)(STRIP_SIDE - y) - 0.5F;
    const qn_vec2 inside = {qn_minf(west, east), qn_minf(north, south)};
    if (inside.x < radius && inside.y < radius) {
        return radius - qn_v2_distance(inside, qn_v2(radius, radius));
    }
    return qn_minf(inside.x, inside.y);
}

void strip_save_jingle(const char *folder, const char *name, synth_instrument_kind instrument,
                       const char *notes) {
    synth_clip clip = synth_new(1.5F);
    synth_play(&clip, &(synth_track){notes, synth_instrument(instrument), .bpm = 400});
    synth_echo(&clip, 0.11F, 0.3F, 0.2F);
    synth_save(&clip, folder, name, 0.5F);
}

void strip_save_music(const char *folder, float bpm, synth_instrument_kind instrument,
                      const char *melody, const char *chords) {
    synth_clip clip = synth_new_loop(MUSIC_BEATS * 60 / bpm);
    synth_play(&clip, &(synth_track){melody, synth_instrument(instrument), bpm, .pan = 0.2F});
    synth_play(&clip, &(synth_track){chords, synth_instrument(SYNTH_PAD), bpm, .steps_per_beat = 1,
                                     .times = 2, .volume = 0.3F});
    synth_reverb(&clip, 1.8F, 0.25F);
    synth_save(&clip, folder, "music.ogg", 0.35F);
}
