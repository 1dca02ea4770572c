/* The panel behind banners, the pins of the trail, and the glow that treasure has at night. */
#include "art.h"

static const char PANEL[] = "..kkkkkkkkkkkk.."
                            ".kNNNNNNNNNNNNk."
                            "kNynnnnnnnnnnynk"
                            "kNnmmmmmmmmmmnnk"
                            "kNnmssssssssNnnk"
                            "kNnmswwwwwwwNnnk"
                            "kNnmswwwwwwwNnnk"
                            "kNnmswwwwwwwNnnk"
                            "kNnmswwwwwwwNnnk"
                            "kNnmswwwwwwwNnnk"
                            "kNnmswwwwwwwNnnk"
                            "kNnmNNNNNNNNNnnk"
                            "kNynnnnnnnnnnynk"
                            "kmnnnnnnnnnnnnmk"
                            ".kmmmmmmmmmmmmk."
                            "..kkkkkkkkkkkk..";

static const char FOX[] = "d.....d"
                          "oo...oo"
                          "oollloo"
                          "okoooko"
                          "wwwkwww"
                          ".wwwww.";
static const char KEY[] = "YYy...."
                          "Y.yyyyy"
                          "yaa.a.a";
static const char LOCK[] = ".EEE."
                           ".E.e."
                           "YYyyy"
                           "Yykya"
                           "yaaaa";
static const char FLAG[] = "EPPp.."
                           "Eppppq"
                           "Eqqq.."
                           "E....."
                           "e....."
                           "e.....";

static qn_image pin(int32_t width, const char *rows) {
    qn_image mark = paint_sprite(width, rows, INKS);
    qn_image tile = paint_new(TILE, TILE);
    paint_stamp(&tile, (TILE - mark.width) / 2, (TILE - mark.height) / 2, mark);
    paint_outline(&tile, ink('k'), false);
    return tile;
}

static qn_image glow(void) {
    const qn_vec2 middle = {TILE / 2.0F, TILE / 2.0F};
    qn_image tile = paint_new(TILE, TILE);
    for (int32_t radius = TILE / 2; radius > 2; radius--) {
        paint_ellipse(&tile, middle, qn_v2((float)radius, (float)radius),
                      qn_color_fade(ink('w'), 0.09F));
    }
    return tile;
}

void put_hud(qn_image *sheet) {
    for (int32_t color = 0; color < KEY_COLORS; color++) {
        qn_image key = pin(7, KEY);
        qn_image lock = pin(5, LOCK);
        swap_inks(&key, KEY_INKS[0], KEY_INKS[color]);
        swap_inks(&lock, KEY_INKS[0], KEY_INKS[color]);
        paint_sheet_put(sheet, FRAME_KEY_PIN + color, key);
        paint_sheet_put(sheet, FRAME_LOCK_PIN + color, lock);
    }
    for (int32_t coat = 0; coat < HERO_COATS; coat++) {
        qn_image fox = pin(7, FOX);
        dress_fox(&fox, coat);
        paint_sheet_put(sheet, FRAME_FOX_PIN + coat, fox);
    }
    paint_sheet_put(sheet, FRAME_FLAG_PIN, pin(6, FLAG));
    paint_sheet_put(sheet, FRAME_PANEL, paint_sprite(TILE, PANEL, INKS));
    paint_sheet_put(sheet, FRAME_GLOW, glow());
}
