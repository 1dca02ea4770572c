/* A screen full of small text whose numbers change every frame. */
#include "bench.h"

#include <quoin/memory.h>
#include <quoin/text.h>

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)err;
    return qn_copy_bytes(setting, sizeof *setting);
}

static void draw(void *context, qn_canvas *canvas, int32_t tick) {
    const bench_setting *setting = context;
    const int32_t line_height = 16;
    const qn_text_style style = {.size = 13, .color = qn_rgb(0xe8e4d8)};
    for (int32_t line = 0; line < setting->height / line_height; line++) {
        qn_draw_text(canvas, qn_v2(4, (float)(line * line_height)), &style,
                     "%05d  Five wizards juggle quartz boxes over the café’s déjà-vu, while %d "
                     "sphinxes pack my crate with liquor jugs; a brown fox, quick as ever, vexes "
                     "the dozing jackdaws by the quay at 0.75 m/s.",
                     line * 37 + tick, tick);
    }
}

const bench text_bench = {.name = "text",
                          .about = "A screen of 13-pixel text, about 7,000 glyphs",
                          .set_up = set_up,
                          .draw = draw,
                          .tear_down = qn_free};
