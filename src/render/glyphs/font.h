/* Fonts as sources of glyph pictures. */
#ifndef QUOIN_RENDER_GLYPHS_FONT_H
#define QUOIN_RENDER_GLYPHS_FONT_H

#include <quoin/memory.h>
#include <quoin/text.h>

/* Outline glyphs are drawn at this many positions between one pixel and the next. */
enum { QN_GLYPH_PHASES = 4 };

/* A font at a size. The pixel face is the NULL font, at multiples of QN_PIXEL_FACE_SIZE. */
typedef struct {
    qn_font *font;
    int32_t em; /* Pixels. */
} qn_sized_font;

/* In whole pixels. */
typedef struct {
    int32_t baseline; /* From the top of a line. */
    int32_t height;   /* Of a line's box. */
    int32_t pitch;    /* From one line to the next. */
    int32_t outline;  /* The width of an outline, and the offset of a shadow. */
} qn_line_metrics;

/* How much of each pixel a glyph covers. */
typedef struct {
    int32_t left, top; /* From the pen on the baseline to the top left, y downward. */
    int32_t width, height;
    QN_ARRAY(uint8_t) coverage; /* Reused from glyph to glyph. */
} qn_glyph_picture;

qn_font *qn_font_built_in(qn_typeface face);
/* A number that no other font has had. Zero for the pixel face. */
uint32_t qn_font_id(const qn_font *font);

qn_line_metrics qn_font_metrics(qn_sized_font sized);
/* Both in pixels. */
float qn_font_advance(qn_sized_font sized, uint32_t character);
float qn_font_kerning(qn_sized_font sized, uint32_t left, uint32_t right);
/* Draws a character `phase` steps to the right, and fattened by the outline's width if asked. */
void qn_font_render(qn_sized_font sized, uint32_t character, int32_t phase, bool outlined,
                    qn_glyph_picture *picture);

#endif
