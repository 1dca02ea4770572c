/* icon_strips.h: writes the rows of 16-pixel frames that quoin/icons.h draws, and the short tunes
 * that small games go with. */
#ifndef QUOIN_TOOLS_ICON_STRIPS_H
#define QUOIN_TOOLS_ICON_STRIPS_H

#include "paint.h"
#include "synth.h"

enum { STRIP_SIDE = 16, STRIP_JOINED_FRAMES = 16 };

/* The colour of one pixel of one frame. */
typedef qn_color strip_shader(int32_t frame, int32_t x, int32_t y);

void strip_save_shaded(const char *folder, const char *name, int32_t frames, strip_shader *shader);
/* A figure from rows of characters, as for paint_sprite, on its own shadow. With two frames it
 * breathes: in the second, its upper part sinks by a pixel. */
void strip_save_figure(const char *folder, const char *name, int32_t frames, const char *rows,
                       const paint_ink *palette);
/* How many pixels `x`, `y` lies inside the piece of a joined set that has these QN_JOIN_ bits,
 * whose outer corners are rounded by `radius`. It is negative outside. */
float strip_depth(int32_t joins, int32_t x, int32_t y, float radius);

/* A few quick notes, as for synth_play, with an echo. */
void strip_save_jingle(const char *folder, const char *name, synth_instrument_kind instrument,
                       const char *notes);
/* A loop of 32 beats: a melody at two steps a beat over chords at one. */
void strip_save_music(const char *folder, float bpm, synth_instrument_kind instrument,
                      const char *melody, const char *chords);

#endif
