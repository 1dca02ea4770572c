/* The tags that give colour and emphasis to part of a text, as quoin/text.h lists them. */
#ifndef QUOIN_RENDER_GLYPHS_MARKUP_H
#define QUOIN_RENDER_GLYPHS_MARKUP_H

#include "core/arena.h"

#include <quoin/maths.h>
#include <quoin/memory.h>

#include <stdarg.h>

enum { QN_MARKUP_DEPTH = 8 }; /* Colours inside one another that are come back to. */

/* What the tags so far have asked for. */
typedef struct {
    bool enabled;
    uint8_t emphasis;
    qn_color color;
    qn_color outer[QN_MARKUP_DEPTH];
    int32_t depth;
} qn_markup;

/* `*at` is a bracket. Steps past a tag and returns true, or leaves `*at` on a bracket to show. */
bool qn_markup_take_tag(qn_markup *markup, const char **at, const char *end);

/* Formats text in `arena`, doubling each bracket that came from an argument. */
const char *qn_markup_format(qn_arena *arena, const char *format, va_list arguments);

#endif
