/* The HUD's corners: the clock and the cash, the wanted level, and the dashboard. */
#include "hud.h"

enum { PANEL_WIDTH = 176, PANEL_PADDING = 14, SHOWN_NAME_BYTES = 18 };

void city_draw_icon(const qn_shot *shot, int32_t icon, qn_vec2 centre, float size,
                    qn_sprite_style style) {
    const city_art *art = shot->art;
    qn_sheet sheet = qn_sheet_cut(art->icons, SPRITE_PIXELS, SPRITE_PIXELS);
    style.origin = square(SPRITE_PIXELS / 2.0F);
    style.scale = square(size / SPRITE_PIXELS);
    qn_draw_frame(shot->canvas, &sheet, icon, centre, &style);
}

void city_draw_bar(qn_canvas *canvas, qn_rect bar, float share, uint32_t color) {
    qn_draw_round_rect(canvas, bar, bar.h / 2, qn_rgb(INK_DIM));
    if (share > 0) {
        bar.w = qn_maxf(bar.w * qn_minf(share, 1), bar.h);
        qn_draw_round_rect(canvas, bar, bar.h / 2, qn_rgb(color));
    }
}

void city_draw_panel(qn_canvas *canvas, qn_rect panel) {
    qn_draw_round_rect(canvas, panel, 12, translucent(INK_PANEL, 0.85F));
}

static void draw_purse(const qn_shot *shot, qn_rect panel) {
    const int32_t minutes_shown = 10; /* The clock moves in steps of this many. */
    int32_t minutes = (int32_t)(city_daylight(shot->sim).hour * 60);
    int32_t cash = qn_sim_progress(shot->sim, PROGRESS_CASH);
    city_draw_panel(shot->canvas, panel);
    qn_text_style style = lettering(15, INK_PALE, QN_LEFT);
    qn_draw_text(shot->canvas, qn_v2(panel.x + PANEL_PADDING, panel.y + panel.h / 2), &style,
                 "%02d:%02d", minutes / 60, minutes % 60 / minutes_shown * minutes_shown);
    style = lettering(cash < 100000 ? 25 : 18, 0x7ff0a0, QN_RIGHT);
    qn_draw_text(shot->canvas, qn_v2(panel.x + panel.w - PANEL_PADDING, panel.y + panel.h / 2),
                 &style, "$%d", cash);
}

/* The stars, and how near the player is to arrest or to escape. */
static void draw_wanted(const qn_shot *shot, qn_rect panel) {
    const city_state *state = shot->state;
    const wanted_state *wanted = &city_viewer(shot)->wanted;
    const float spacing = (panel.w - 2 * PANEL_PADDING) / MAX_STARS;
    bool is_hiding = wanted->unseen_ticks > SECOND;
    uint32_t lit = is_hiding && state->clock / 20 % 2 ? INK_WHITE : INK_GOLD;
    city_draw_panel(shot->canvas, panel);
    for (int32_t i = 0; i < MAX_STARS; i++) {
        qn_vec2 centre = {panel.x + PANEL_PADDING + spacing * ((float)i + 0.5F), panel.y + 24};
        city_draw_icon(shot, ICON_STAR, centre, spacing,
                       (qn_sprite_style){.tint = qn_rgb(i < wanted->stars ? lit : INK_DIM)});
    }
    qn_rect bar = {panel.x + PANEL_PADDING, panel.y + 72, panel.w - 2 * PANEL_PADDING, 7};
    const char *news = "In their sights";
    if (wanted->arrest_ticks > 0) {
        news = "Move, or be busted!";
        city_draw_bar(shot->canvas, bar, (float)wanted->arrest_ticks / ARREST_TICKS, INK_RED);
    } else if (is_hiding) {
        news = "Out of sight";
        city_draw_bar(shot->canvas, bar, (float)wanted->unseen_ticks / (float)escape_ticks(wanted),
                      INK_BLUE);
    } else {
        city_draw_bar(shot->canvas, bar, 0, INK_BLUE);
    }
    qn_text_style style = lettering(15, wanted->arrest_ticks > 0 ? INK_RED : INK_WHITE, QN_TOP);
    qn_draw_text(shot->canvas, qn_v2(panel.x + panel.w / 2, panel.y + 47), &style, "%s", news);
}

/* An arc of marks, lit up to `share` of the way round. */
static void draw_dial(qn_canvas *canvas, qn_vec2 centre, float share) {
    enum { MARKS = 19, FIRST_RED_MARK = 15 };
    const float sweep = qn_radians(216);
    for (int32_t i = 0; i < MARKS; i++) {
        float turn = (float)i / (MARKS - 1);
        qn_vec2 out = qn_v2_from_angle(sweep * (turn - 0.5F) - QN_PI / 2);
        uint32_t lit = i < FIRST_RED_MARK ? INK_ROUTE : INK_RED;
        qn_draw_line(canvas, moved(centre, out, i % 3 ? 53 : 48), moved(centre, out, 59), 4,
                     qn_rgb(share > turn + 0.005F ? lit : INK_DIM));
    }
}

static uint32_t health_color(const vehicle *car) {
    if (car->damage > BADLY_DAMAGED) {
        return INK_RED;
    }
    return car->damage > SMOKING ? INK_GOLD : 0x5fd888;
}

static void draw_dashboard(const qn_shot *shot, qn_rect panel, const vehicle *car) {
    const float kilometres_an_hour = 40; /* At one cell a second, for a cell 11 metres wide. */
    const city_state *state = shot->state;
    const car_kind *kind = &state->kinds[car->kind];
    qn_vec2 hub = {panel.x + panel.w / 2, panel.y + 71};
    city_draw_panel(shot->canvas, panel);
    draw_dial(shot->canvas, hub, speed_of(car) / kind->top_speed / 0.95F);
    qn_text_style style = lettering(36, INK_WHITE, QN_CENTRE);
    qn_draw_text(shot->canvas, qn_v2(hub.x, hub.y - 8), &style, "%d",
                 (int32_t)(speed_of(car) * kilometres_an_hour));
    style = lettering(13, INK_PALE, QN_CENTRE);
    qn_draw_text(shot->canvas, qn_v2(hub.x, hub.y + 17), &style, "km/h");
    style = lettering(15, INK_WHITE, QN_CENTRE);
    char name[SHOWN_NAME_BYTES + 1];
    city_copy_text(name, sizeof name, kind->name);
    qn_draw_text(shot->canvas, qn_v2(hub.x, hub.y + 40), &style, "%s", name);
    qn_rect bar = {panel.x + PANEL_PADDING, hub.y + 54, panel.w - 2 * PANEL_PADDING, 7};
    city_draw_bar(shot->canvas, bar, 1 - car->damage / WRECKED, health_color(car));
}

void city_hud(const qn_shot *shot) {
    const city_state *state = shot->state;
    const player_state *viewer = city_viewer(shot);
    qn_canvas_set_resolution(shot->canvas, 960, 720, QN_FIT_SMOOTH);
    if (viewer->map_open) {
        city_draw_full_map(shot);
        return;
    }
    qn_rect screen = qn_rect_grow(qn_canvas_visible(shot->canvas), -MARGIN);
    qn_vec2 flush = {0, 0};
    city_draw_minimap(
        shot, qn_rect_anchor(screen, QN_BOTTOM_LEFT, qn_v2(MINIMAP_WIDTH, MINIMAP_HEIGHT), flush));
    if (in_contest(state)) {
        city_draw_contest(shot, screen);
    } else {
        draw_purse(shot, qn_rect_anchor(screen, QN_TOP_RIGHT, qn_v2(PANEL_WIDTH, 44), flush));
    }
    if (viewer->wanted.stars > 0) {
        draw_wanted(shot,
                    qn_rect_anchor(screen, QN_TOP_RIGHT, qn_v2(PANEL_WIDTH, 90), qn_v2(0, 50)));
    }
    if (viewer->vehicle != NONE) {
        draw_dashboard(shot,
                       qn_rect_anchor(screen, QN_BOTTOM_RIGHT, qn_v2(PANEL_WIDTH, 144), flush),
                       &state->vehicles[viewer->vehicle]);
    }
    city_draw_captions(shot);
}
