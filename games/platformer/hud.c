/* The score, lives, keys and level, and the banners that begin and end a level. */
#include "view.h"

enum { MARGIN = 4, BANNER_TICKS = 100, SLIDE_TICKS = 24, GOLD_RGB = 0xffcb3d };

qn_text_style platformer_lettering(qn_anchor anchor) {
    return (qn_text_style){.face = QN_FACE_PIXEL,
                           .color = qn_rgb(0xfff6e0),
                           .anchor = anchor,
                           .outline = qn_rgb(OUTLINE_RGB)};
}

/* Draws an icon at `*pen` with a number after it, and moves the pen on by `width`. */
static void draw_count(const qn_shot *shot, qn_vec2 *pen, qn_sprite icon, int32_t count,
                       float width) {
    qn_text_style words = platformer_lettering(QN_LEFT);
    qn_draw_sprite(shot->canvas, icon, *pen, NULL);
    qn_draw_text(shot->canvas, qn_v2(pen->x + TILE + 1, pen->y + TILE / 2.0F), &words, "%d", count);
    pen->x += width;
}

static void draw_belongings(const qn_shot *shot) {
    const platformer_state *game = shot->state;
    const platformer_art *art = shot->art;
    qn_vec2 pen = qn_v2(MARGIN, MARGIN / 2.0F);
    if (game->stretches == 0) {
        int32_t lives =
            qn_setting_int(qn_sim_settings(shot->sim), SETTING_LIVES) - game->lives_lost;
        draw_count(shot, &pen, qn_sheet_frame(&art->things, FRAME_HEART), qn_max(lives, 0), 30);
    }
    draw_count(shot, &pen, qn_sheet_frame(&art->things, FRAME_GEM), game->score, 0);
    pen = qn_v2(MARGIN, pen.y + TILE - 2);
    for (int32_t color = 0; color < KEY_COLORS; color++) {
        if ((game->keys & QN_BIT(color)) != 0) {
            qn_draw_frame(shot->canvas, &art->things, FRAME_KEY + color, pen, NULL);
            pen.x += TILE + 1;
        }
    }
}

static void draw_standing(const qn_shot *shot) {
    const platformer_state *game = shot->state;
    const float middle = MARGIN / 2.0F + TILE / 2.0F;
    qn_text_style words = platformer_lettering(QN_CENTRE);
    qn_vec2 top = qn_v2(floorf(shot->size.x / 2), middle);
    if (game->stretches > 0) {
        qn_draw_text(shot->canvas, top, &words, "%d m",
                     game->scrolled + (int32_t)game->runner.feet.x);
    } else {
        qn_draw_text(shot->canvas, top, &words, "Level %d", qn_sim_level(shot->sim)->number);
    }
    int32_t best = qn_sim_progress(shot->sim, PROGRESS_BEST_SCORE);
    words.anchor = QN_RIGHT;
    words.color = best > 0 && best == game->score ? qn_rgb(GOLD_RGB) : words.color;
    qn_draw_text(shot->canvas, qn_v2(shot->size.x - MARGIN - 2, middle), &words, "Best %d", best);
}

/* Drops in, waits, and is pulled up again. */
static void draw_banner(const qn_shot *shot, int32_t ticks, const char *title, const char *advice) {
    const float hidden = -30;
    float shown = qn_ease(QN_EASE_BACK,
                          (float)qn_min(ticks, BANNER_TICKS + SLIDE_TICKS - ticks) / SLIDE_TICKS);
    qn_vec2 at = on_a_pixel(qn_v2(shot->size.x / 2, qn_lerp(hidden, shot->size.y * 0.28F, shown)));
    qn_text_style words = platformer_lettering(QN_TOP);
    qn_draw_text(shot->canvas, qn_v2(at.x, at.y + 2), &words, "%s", advice);
    words.anchor = QN_BOTTOM;
    words.size = 2 * QN_PIXEL_FACE_SIZE;
    words.color = qn_rgb(GOLD_RGB);
    qn_draw_text(shot->canvas, at, &words, "%s", title);
}

/* The first level teaches each move where it is first of use. */
static void draw_lesson(const qn_shot *shot) {
    const float opening_columns = 14;
    const qn_runner *runner = &((const platformer_state *)shot->state)->runner;
    const qn_key_name *keys = shot->keys;
    qn_cell body = qn_cell_at(qn_floor(runner->feet.x), qn_floor(runner->feet.y - 0.5F), 0);
    int32_t kind = qn_grid_kind(qn_sim_grid(shot->sim), body);
    qn_text_style words = platformer_lettering(QN_BOTTOM);
    qn_vec2 at = on_a_pixel(qn_v2(shot->size.x / 2, shot->size.y - MARGIN));
    if (runner->pose == QN_RUNNER_CLIMB) {
        qn_draw_text(shot->canvas, at, &words, "%s: jump off", keys[ACTION_JUMP].text);
    } else if (kind == CELL_LADDER || kind == CELL_ROPE) {
        qn_draw_text(shot->canvas, at, &words, "%s: climb", keys[ACTION_UP].text);
    } else if (runner->feet.x < opening_columns) {
        qn_draw_text(shot->canvas, at, &words, "%s: jump. Hold it to go higher",
                     keys[ACTION_JUMP].text);
    }
}

void platformer_hud(const qn_shot *shot) {
    const platformer_state *game = shot->state;
    draw_belongings(shot);
    draw_standing(shot);
    if (shot->editing || qn_sim_scene(shot->sim) != QN_SCENE_PLAY) {
        return;
    }
    if (qn_sim_level(shot->sim)->number == 1 && game->phase.state == PHASE_PLAYING) {
        draw_lesson(shot);
    }
    if (game->phase.ticks >= BANNER_TICKS + SLIDE_TICKS) {
        return;
    }
    if (game->phase.state == PHASE_WON) {
        draw_banner(shot, game->phase.ticks, "Level clear!", "");
    } else if (game->phase.state == PHASE_PLAYING && game->stretches > 0) {
        draw_banner(shot, game->phase.ticks, "Go!", "How far can you get?");
    } else if (game->phase.state == PHASE_PLAYING) {
        draw_banner(shot, game->phase.ticks, "Go!",
                    game->locks > 0 ? "Find the key and open the lock" : "Reach the flag");
    }
}
