/* quoin/text.h: UTF-8 text in any script, in the built-in typefaces or any font that FreeType
 * reads. What a font lacks is taken from those in fonts/fallback/ among the game's assets. */
#ifndef QUOIN_TEXT_H
#define QUOIN_TEXT_H

#include <quoin/canvas.h>

QN_BEGIN_DECLS

typedef struct qn_font qn_font;

typedef enum {
    QN_FACE_SANS,  /* Inter, sharp at any size. */
    QN_FACE_BOLD,  /* Inter SemiBold. */
    QN_FACE_PIXEL, /* Latin-1 and Cyrillic for low resolutions, at multiples of its own size. */
} qn_typeface;

/* The pixel face's own size. Its capitals are 7 pixels tall and its lines 12 apart. */
enum { QN_PIXEL_FACE_SIZE = 8 };

/* Zero, or a NULL pointer, is white 16-unit sans with its top left at the position. */
typedef struct {
    qn_typeface face;
    qn_font *font;      /* If set, used in place of `face`. */
    float size;         /* The em, in units of the current space. Default 16; pixel face 8. */
    qn_color color;     /* All zero means white. */
    float fade;         /* From 0, as it is, to 1, invisible; outline and shadow too. */
    qn_anchor anchor;   /* The text's point that lands on the position. Lines align with it. */
    float wrap_width;   /* If above zero, lines break to fit, between words where they can. */
    float line_spacing; /* Multiplies the distance between lines. Default 1. */
    qn_color outline;   /* Default none. */
    qn_color shadow;    /* Default none. */
    /* The text has tags: [b]bold[/b], [i]italic[/i], [color=#ff8000]orange[/color], and [[ for a
     * bracket. In qn_draw_text only the format's count: its arguments are always plain text. */
    bool markup;
} qn_text_style;

/* Reads a TrueType or OpenType font. Returns NULL on failure. */
qn_font *qn_font_load(const char *path, qn_error *err);
void qn_font_destroy(qn_font *font);
/* Takes the characters that `font` lacks from `next`, which must last as long, and may itself fall
 * back on another. Returns false if `font` is NULL or the list would go round in a circle. */
bool qn_font_fall_back(qn_font *font, qn_font *next);

/* Draws formatted text of any length, in which '\n' starts a line. */
void qn_draw_text(qn_canvas *canvas, qn_vec2 position, const qn_text_style *style,
                  const char *format, ...) QN_PRINTF(4, 5);
/* Draws `length` bytes of `text` as they are. */
void qn_draw_string(qn_canvas *canvas, qn_vec2 position, const qn_text_style *style,
                    const char *text, size_t length);

/* Formats text with tags as qn_draw_text would, for measuring it. It lasts until the next frame. */
const char *qn_markup_text(qn_canvas *canvas, const char *format, ...) QN_PRINTF(2, 3);

/* The size that `text` takes in the current space. */
qn_vec2 qn_text_size(qn_canvas *canvas, const qn_text_style *style, const char *text);

/* Returns the character at `*at`, which is before `end`, and steps past it. A byte that is not
 * valid UTF-8 gives U+FFFD. */
uint32_t qn_utf8_next(const char **at, const char *end);

QN_END_DECLS
#endif
