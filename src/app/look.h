/* The look that the app's own screens share: colours, text and cards. */
#ifndef QUOIN_APP_LOOK_H
#define QUOIN_APP_LOOK_H

#include <quoin/shapes.h>
#include <quoin/ui.h>

/* These screens are laid out on a page that scales smoothly. It is of this size in a wide window,
 * and as narrow as 4:3 in a squarer one, so that its text stays large. */
enum { QN_NARROWEST_PAGE = 960 };
enum { QN_PAGE_WIDTH = 1280, QN_PAGE_HEIGHT = 720 };

enum {
    QN_LOOK_NIGHT = 0x0b0e17,
    QN_LOOK_CARD = 0x161b2b,
    QN_LOOK_TEXT = 0xf4f1ea,
    QN_LOOK_FAINT = 0xaab1c5,
    QN_LOOK_ACCENT = 0xffc857,
    QN_LOOK_ALARM = 0xff6b6b,
};

/* How menus look until a game changes it. */
extern const qn_ui_theme qn_menu_theme;
/* Pixels for each point of a menu: as on the page, but never so few that a finger misses a row. */
float qn_menu_scale_for(qn_vec2 size, float density);
qn_text_style qn_theme_text(const qn_ui_theme *theme, bool bold, float size, qn_anchor anchor);
/* A few words on a plate, at the right end of a menu's row. */
void qn_draw_warning(qn_canvas *canvas, const qn_ui_theme *theme, qn_rect row, const char *text);

/* Selects the page and returns its size. */
qn_vec2 qn_use_page(qn_canvas *canvas);
qn_color qn_shade(uint32_t hex, float opacity);
qn_text_style qn_page_text(qn_typeface face, float size, uint32_t hex, qn_anchor anchor);
/* Darkens `rect`, from one opacity to another along `axis`, with no visible start or end. */
void qn_draw_scrim(qn_canvas *canvas, qn_rect rect, qn_gradient_axis axis, float from, float to);
void qn_draw_card(qn_canvas *canvas, qn_rect rect);
/* A card for one line, at the top of the page, which it selects. Returns where it is. */
qn_rect qn_draw_badge(qn_canvas *canvas, float width);

#endif
