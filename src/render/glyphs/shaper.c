/* FriBidi gives each character its direction, libunibreak the places where a line may break, and
 * HarfBuzz the glyphs. Thai has no spaces between words, so libthai's dictionary finds those. */
#include "render/glyphs/shaper.h"

#include <stdio.h>

#ifdef QN_HARFBUZZ_LIBRARY

#include "core/arena.h"
#include "core/language/speech.h"
#include "core/late.h"

#include <quoin/language.h>

#include <fribidi.h>
#include <hb.h>
#include <linebreak.h>
#include <string.h>
#ifdef QN_THAI_LIBRARY
#include <thai/thwbrk.h>
#endif

/* clang-format off */
#define HARFBUZZ_CALLS(X) \
    X(hb_blob_create) X(hb_blob_destroy) X(hb_face_create) X(hb_face_destroy) X(hb_font_create) \
    X(hb_font_destroy) X(hb_buffer_create) X(hb_buffer_destroy) X(hb_buffer_clear_contents) \
    X(hb_buffer_add_utf32) X(hb_buffer_set_segment_properties) X(hb_buffer_set_flags) \
    X(hb_buffer_get_glyph_infos) X(hb_buffer_get_glyph_positions) X(hb_shape) \
    X(hb_language_from_string) X(hb_unicode_funcs_get_default) X(hb_unicode_script) \
    X(hb_unicode_general_category) X(hb_unicode_mirroring)
#define FRIBIDI_CALLS(X) \
    X(fribidi_get_bidi_types) X(fribidi_get_bracket_types) X(fribidi_get_par_embedding_levels_ex)
#define UNIBREAK_CALLS(X) X(init_linebreak) X(set_linebreaks_utf32)
/* clang-format on */

enum { SOFT_HYPHEN = 0xad, NON_JOINER = 0x200c, JOINER = 0x200d, IDEOGRAPHIC_SPACE = 0x3000 };

struct qn_shaper {
    HARFBUZZ_CALLS(QN_LATE_DECLARE)
    FRIBIDI_CALLS(QN_LATE_DECLARE)
    UNIBREAK_CALLS(QN_LATE_DECLARE)
#ifdef QN_THAI_LIBRARY
    QN_LATE_DECLARE(th_brk_wc_find_breaks)
    bool sought_thai;
#endif
    hb_buffer_t *buffer; /* NULL if a library is missing. */
    hb_unicode_funcs_t *unicode;
    qn_arena arena; /* For one paragraph. */
};

/* Each array has an element for each character. */
typedef struct {
    qn_shaper *shaper;
    const qn_type_case *type;
    int32_t count;
    qn_slug *letters;
    uint32_t *text;
    hb_script_t *scripts;
} paragraph;

static bool find_calls(qn_shaper *calls, qn_error *err) {
    qn_late late = qn_late_open(QN_HARFBUZZ_LIBRARY, err);
    HARFBUZZ_CALLS(QN_LATE_FIND)
    late = late.ok ? qn_late_open(QN_FRIBIDI_LIBRARY, err) : late;
    FRIBIDI_CALLS(QN_LATE_FIND)
    late = late.ok ? qn_late_open(QN_UNIBREAK_LIBRARY, err) : late;
    UNIBREAK_CALLS(QN_LATE_FIND)
    return late.ok;
}

static qn_shaper *create_shaper(void) {
    qn_shaper *shaper = QN_NEW(qn_shaper);
    qn_error err;
    if (!find_calls(shaper, &err)) {
        fprintf(stderr, "quoin: this text needs HarfBuzz, FriBidi and libunibreak: %s\n",
                err.message);
        return shaper;
    }
    shaper->init_linebreak();
    shaper->buffer = shaper->hb_buffer_create();
    shaper->unicode = shaper->hb_unicode_funcs_get_default();
    return shaper;
}

void qn_shaper_destroy(qn_shaper *shaper) {
    if (shaper && shaper->buffer) {
        shaper->hb_buffer_destroy(shaper->buffer);
        qn_arena_free(&shaper->arena);
    }
    qn_free(shaper);
}

static void *array_for(const paragraph *p, size_t element_size) {
    return qn_arena_alloc(&p->shaper->arena, ((size_t)p->count + 1) * element_size);
}

/* Returns whether the paragraph as a whole runs from right to left. */
static bool find_levels(const paragraph *p) {
    FriBidiCharType *types = array_for(p, sizeof *types);
    FriBidiBracketType *brackets = array_for(p, sizeof *brackets);
    FriBidiLevel *levels = array_for(p, sizeof *levels);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    p->shaper->fribidi_get_bidi_types(p->text, p->count, types);
    p->shaper->fribidi_get_bracket_types(p->text, p->count, types, brackets);
    if (!p->shaper->fribidi_get_par_embedding_levels_ex(types, brackets, p->count, &direction,
                                                        levels)) {
        return false;
    }
    for (int32_t i = 0; i < p->count; i++) {
        p->letters[i].level = (uint8_t)levels[i];
    }
    return FRIBIDI_IS_RTL(direction);
}

/* Punctuation and marks belong to the script before them, or at the start to the first. */
static void find_scripts(const paragraph *p) {
    hb_script_t script = HB_SCRIPT_COMMON;
    for (int32_t i = 0; i < p->count; i++) {
        const hb_script_t own = p->shaper->hb_unicode_script(p->shaper->unicode, p->text[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (int32_t j = 0; script == HB_SCRIPT_COMMON && j < i; j++) {
                p->scripts[j] = own;
            }
            script = own;
        }
        p->scripts[i] = script;
    }
}

#ifdef QN_THAI_LIBRARY
static void find_thai_words(const paragraph *p, int32_t first, int32_t end) {
    qn_shaper *calls = p->shaper;
    if (!calls->sought_thai) {
        calls->sought_thai = true;
        qn_late late = qn_late_open(QN_THAI_LIBRARY, NULL);
        QN_LATE_FIND(th_brk_wc_find_breaks)
    }
    if (!calls->th_brk_wc_find_breaks) {
        return;
    }
    const size_t length = (size_t)(end - first);
    thwchar_t *text = qn_arena_alloc(&calls->arena, (length + 1) * sizeof *text);
    int *places = qn_arena_alloc(&calls->arena, length * sizeof *places);
    for (size_t i = 0; i <= length; i++) {
        text[i] = i < length ? (thwchar_t)p->text[(size_t)first + i] : 0;
    }
    const int count = calls->th_brk_wc_find_breaks(NULL, text, places, length);
    for (int i = 0; i < count && first + places[i] < end; i++) {
        p->letters[first + places[i]].flags |= QN_SLUG_BREAKS;
    }
}
#endif

static void find_breaks(const paragraph *p) {
    char *after = array_for(p, 1);
    p->shaper->set_linebreaks_utf32(p->text, (size_t)p->count, qn_language_code(), after);
    for (int32_t i = 1; i < p->count; i++) {
        if (after[i - 1] <= LINEBREAK_ALLOWBREAK && p->text[i - 1] != SOFT_HYPHEN) {
            p->letters[i].flags |= QN_SLUG_BREAKS;
        }
    }
#ifdef QN_THAI_LIBRARY
    enum { THAI_BLOCK = 0xe00, BLOCK_SIZE = 0x80 };
    for (int32_t first = 0, end = 0; first < p->count; first = end + 1) {
        for (end = first; end < p->count && p->text[end] - THAI_BLOCK < BLOCK_SIZE;) {
            end++;
        }
        if (end > first) {
            find_thai_words(p, first, end);
        }
    }
#endif
}

static bool clings(const paragraph *p, uint32_t character) {
    const hb_unicode_general_category_t category =
        p->shaper->hb_unicode_general_category(p->shaper->unicode, character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || character == JOINER ||
           character == NON_JOINER;
}

/* A letter and its marks come from one font. */
static void choose_fonts(const paragraph *p) {
    for (int32_t first = 0, end; first < p->count; first = end) {
        for (end = first + 1; end < p->count && clings(p, p->text[end]);) {
            end++;
        }
        qn_slug *base = &p->letters[first];
        qn_choose_font(p->type, base, end - first);
        if (p->text[first] == ' ' || p->text[first] == IDEOGRAPHIC_SPACE) {
            base->flags |= end == first + 1 ? QN_SLUG_SPACE | QN_SLUG_BLANK : 0;
        }
        for (int32_t i = first + 1; i < end; i++) {
            p->letters[i].font = base->font;
            p->letters[i].emphasis = base->emphasis;
            p->letters[i].level = base->level;
            p->letters[i].flags = QN_SLUG_ATTACHED;
        }
    }
}

static hb_font_t *twin_of(const qn_shaper *hb, qn_font *font) {
    qn_font_twin *twin = qn_font_twin_of(font);
    if (!twin->font) {
        hb_blob_t *blob = hb->hb_blob_create(twin->bytes, (unsigned)twin->size,
                                             HB_MEMORY_MODE_READONLY, NULL, NULL);
        hb_face_t *face = hb->hb_face_create(blob, 0);
        twin->font = hb->hb_font_create(face);
        twin->destroy = hb->hb_font_destroy;
        hb->hb_face_destroy(face);
        hb->hb_blob_destroy(blob);
    }
    return twin->font;
}

static void fill_and_shape(const paragraph *p, int32_t first, int32_t end) {
    qn_shaper *hb = p->shaper;
    const qn_slug *letter = &p->letters[first];
    const hb_segment_properties_t properties = {
        .direction = letter->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR,
        .script = p->scripts[first],
        .language = hb->hb_language_from_string(qn_language_code(), -1)};
    hb->hb_buffer_clear_contents(hb->buffer);
    hb->hb_buffer_set_flags(hb->buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb->hb_buffer_add_utf32(hb->buffer, p->text, p->count, (unsigned)first, end - first);
    hb->hb_buffer_set_segment_properties(hb->buffer, &properties);
    hb->hb_shape(twin_of(hb, letter->font), hb->buffer, NULL, 0);
}

static void shape_run(const paragraph *p, int32_t first, int32_t end, qn_slugs *out) {
    fill_and_shape(p, first, end);
    const qn_shaper *hb = p->shaper;
    const qn_sized_font sized = qn_type_sized(p->type, p->letters[first].font);
    const float scale = qn_font_pixels_per_unit(sized);
    const float wider = qn_font_widening(sized, p->letters[first].emphasis);
    unsigned count;
    const hb_glyph_info_t *glyphs = hb->hb_buffer_get_glyph_infos(hb->buffer, &count);
    const hb_glyph_position_t *places = hb->hb_buffer_get_glyph_positions(hb->buffer, &count);
    uint32_t cluster = UINT32_MAX;
    for (unsigned read = 0; read < count; read++) {
        const unsigned i = p->letters[first].level % 2 ? count - 1 - read : read;
        qn_slug slug = p->letters[glyphs[i].cluster];
        slug.flags = glyphs[i].cluster == cluster ? QN_SLUG_ATTACHED : slug.flags;
        cluster = glyphs[i].cluster;
        slug.index = glyphs[i].codepoint;
        slug.advance = (float)places[i].x_advance * scale + (places[i].x_advance ? wider : 0);
        slug.offset =
            qn_v2((float)places[i].x_offset * scale, roundf((float)-places[i].y_offset * scale));
        *QN_PUSH(*out) = slug;
    }
}

/* HarfBuzz knows nothing of the pixel face, and would draw a control as a box. */
static bool is_plain(const paragraph *p, int32_t i) {
    const uint32_t character = p->text[i];
    return !p->letters[i].font ||
           (qn_is_invisible(character) && !(p->letters[i].flags & QN_SLUG_ATTACHED));
}

static bool is_same_run(const paragraph *p, int32_t a, int32_t b) {
    const qn_slug *first = &p->letters[a], *second = &p->letters[b];
    return first->font == second->font && first->level == second->level &&
           first->emphasis == second->emphasis && p->scripts[a] == p->scripts[b] && !is_plain(p, b);
}

static void shape_runs(const paragraph *p, qn_slugs *out) {
    for (int32_t first = 0, end; first < p->count; first = end) {
        end = first + 1;
        if (is_plain(p, first)) {
            qn_slug slug = p->letters[first];
            if (slug.level % 2) {
                slug.index = p->shaper->hb_unicode_mirroring(p->shaper->unicode, slug.index);
            }
            qn_set_plainly(p->type, &slug);
            *QN_PUSH(*out) = slug;
            continue;
        }
        while (end < p->count && is_same_run(p, first, end)) {
            end++;
        }
        shape_run(p, first, end, out);
    }
}

qn_shaping qn_shape_paragraph(qn_shaper **shaper, const qn_type_case *type, qn_slugs *slugs,
                              int32_t first) {
    *shaper = *shaper ? *shaper : create_shaper();
    if (!(*shaper)->buffer) {
        return QN_NOT_SHAPED;
    }
    qn_arena_reset(&(*shaper)->arena);
    paragraph p = {*shaper, type, slugs->count - first};
    p.letters =
        qn_arena_copy(&p.shaper->arena, slugs->items + first, (size_t)p.count * sizeof *p.letters);
    p.text = array_for(&p, sizeof *p.text);
    p.scripts = array_for(&p, sizeof *p.scripts);
    for (int32_t i = 0; i < p.count; i++) {
        p.text[i] = p.letters[i].index;
    }
    const bool right_to_left = find_levels(&p);
    find_scripts(&p);
    if (!isinf(type->wrap_width)) {
        find_breaks(&p);
    }
    choose_fonts(&p);
    slugs->count = first;
    shape_runs(&p, slugs);
    return right_to_left ? QN_SHAPED_RIGHT_TO_LEFT : QN_SHAPED_LEFT_TO_RIGHT;
}

#else

struct qn_shaper {
    bool has_spoken;
};

qn_shaping qn_shape_paragraph(qn_shaper **shaper, const qn_type_case *type, qn_slugs *slugs,
                              int32_t first) {
    (void)type, (void)slugs, (void)first;
    if (!*shaper) {
        *shaper = QN_NEW(qn_shaper);
        fputs("quoin: this text needs shaping, which this build lacks: see docs/languages.md\n",
              stderr);
    }
    return QN_NOT_SHAPED;
}

void qn_shaper_destroy(qn_shaper *shaper) {
    qn_free(shaper);
}

#endif
