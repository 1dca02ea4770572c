/* The lives, score and keys, the trail through the level, and the banners that begin and end it. */
#include "view.h"

#include <quoin/captions.h>
#include <quoin/language.h>
#include <quoin/prompt.h>
#include <quoin/shapes.h>

enum {
    MARGIN = 4,
    BAR_MIDDLE = 10, /* The y of the row along the top. */
    TRAIL_WIDTH = 96,
    BANNER_TICKS = 150,
    GOLD_RGB = 0xffcb3d,
};

qn_text_style platformer_lettering(qn_anchor anchor) {
    return (qn_text_style){.face = QN_FACE_PIXEL,
                           .color = qn_rgb(0xfff6e0),
                           .anchor = anchor,
                           .outline = qn_rgb(OUTLINE_RGB)};
}

static void draw_icon(const qn_shot *shot, int32_t frame, float x, float y) {
    const platformer_art *art = shot->art;
    qn_draw_frame(shot->canvas, &art->things, frame, on_a_pixel(qn_v2(x, y)),
                  &(qn_sprite_style){.origin = {TILE / 2.0F, TILE / 2.0F}});
}

static void draw_count(const qn_shot *shot, float left, int32_t icon, int32_t count, bool golden) {
    qn_text_style words = platformer_lettering(QN_LEFT);
    words.color = golden ? qn_rgb(GOLD_RGB) : words.color;
    draw_icon(shot, icon, left + TILE / 2.0F, BAR_MIDDLE);
    qn_draw_text(shot->canvas, qn_v2(left + TILE, BAR_MIDDLE), &words, "%d", count);
}

static void draw_belongings(const qn_shot *shot) {
    const float lives_width = 30;
    const platformer_state *game = shot->state;
    float left = MARGIN;
    if (game->stretches == 0) {
        int32_t lives =
            qn_setting_int(qn_sim_settings(shot->sim), SETTING_LIVES) - game->lives_lost;
        draw_count(shot, left, FRAME_HEART, qn_max(lives, 0), false);
        left += lives_width;
    }
    bool record = game->score > 0 && game->score == qn_sim_progress(shot->sim, PROGRESS_BEST_SCORE);
    draw_count(shot, left, FRAME_GEM, game->score, record);
    left = MARGIN + TILE / 2.0F + 1;
    for (int32_t color = 0; color < KEY_COLORS; color++) {
        if ((game->keys & QN_BIT(color)) != 0) {
            draw_icon(shot, FRAME_KEY + color, left, BAR_MIDDLE + TILE - 2);
            left += TILE + 1;
        }
    }
}

/* Where a column of the level falls on the trail. */
static float along_trail(const qn_shot *shot, float column) {
    float share = qn_clampf(column / (float)qn_sim_grid(shot->sim)->size.x, 0, 1);
    return floorf((shot->size.x - TRAIL_WIDTH) / 2) + floorf(share * TRAIL_WIDTH);
}

/* The level in small, which shows a player who has run past the key that it is behind them. */
static void draw_trail(const qn_shot *shot) {
    const platformer_state *game = shot->state;
    const qn_entities *all = qn_sim_entities(shot->sim);
    float start = along_trail(shot, 0);
    float hero = along_trail(shot, platformer_leader(game)->runner.feet.x);
    qn_draw_round_rect(shot->canvas, (qn_rect){start - 1, BAR_MIDDLE - 2, TRAIL_WIDTH + 2, 4}, 1,
                       qn_rgb(OUTLINE_RGB));
    qn_draw_rect(shot->canvas, (qn_rect){start, BAR_MIDDLE - 1, TRAIL_WIDTH, 2}, qn_rgb(0x97a0bd));
    qn_draw_rect(shot->canvas, (qn_rect){start, BAR_MIDDLE - 1, hero - start, 2}, qn_rgb(GOLD_RGB));
    QN_EACH_ENTITY(thing, all) {
        float x = along_trail(shot, thing->position.x);
        if (thing->kind == KIND_FLAG) {
            draw_icon(shot, FRAME_FLAG_PIN, x + 3, BAR_MIDDLE - 2);
        } else if (thing->kind == KIND_KEY || thing->kind == KIND_LOCK) {
            int32_t first = thing->kind == KIND_KEY ? FRAME_KEY_PIN : FRAME_LOCK_PIN;
            draw_icon(shot, first + platformer_color(all, thing), x, BAR_MIDDLE);
        }
    }
    draw_icon(shot, FRAME_FOX_PIN + game->leader, hero, BAR_MIDDLE - 1);
}

static void draw_standing(const qn_shot *shot) {
    const platformer_state *game = shot->state;
    const qn_text_style centred = platformer_lettering(QN_CENTRE);
    const qn_text_style to_right = platformer_lettering(QN_RIGHT);
    const qn_vec2 corner = {floorf(shot->size.x) - MARGIN - 2, BAR_MIDDLE};
    if (game->stretches > 0) {
        qn_draw_text(shot->canvas, qn_v2(floorf(shot->size.x / 2), BAR_MIDDLE), &centred,
                     qn_tr("%d m"),
                     game->scrolled + (int32_t)platformer_leader(game)->runner.feet.x);
        qn_draw_text(shot->canvas, corner, &to_right, qn_tr("Best %d"),
                     qn_sim_progress(shot->sim, PROGRESS_BEST_SCORE));
    } else {
        draw_trail(shot);
        qn_draw_text(shot->canvas, corner, &to_right, qn_tr("Level %d"),
                     qn_sim_level(shot->sim)->number);
    }
}

typedef struct {
    qn_path title, line;
} banner;

static banner banner_for(const platformer_state *game, const qn_sim *sim) {
    if (game->phase.state == PHASE_WON) {
        int32_t seconds = (game->clock - game->phase.ticks) / QN_TICKS_PER_SECOND;
        return (banner){qn_path_format("%s", qn_tr("Level clear!")),
                        qn_path_format(qn_tr("Time %d:%02d    Score %d"), seconds / 60,
                                       seconds % 60, game->score)};
    }
    if (game->stretches > 0) {
        return (banner){qn_path_format("%s", qn_tr("Endless")),
                        qn_path_format("%s", qn_tr("How far can you get?"))};
    }
    const char *task =
        game->locks > 0 ? qn_tr("Find the key, open the lock") : qn_tr("Reach the flag");
    return (banner){qn_path_format(qn_tr("Level %d"), qn_sim_level(sim)->number),
                    qn_path_format("%s", task)};
}

static void draw_banner(const qn_shot *shot, int32_t ticks, const banner *words) {
    const platformer_art *art = shot->art;
    const qn_banner sign = {qn_string_of(words->title.text), qn_string_of(words->line.text), ticks,
                            BANNER_TICKS};
    qn_draw_banner(shot, &sign,
                   &(qn_caption_style){.text = {QN_FACE_PIXEL, .color = qn_rgb(0x6b3237)},
                                       .accent = qn_rgb(0xc23a6b),
                                       .frame = qn_sheet_frame(&art->things, FRAME_PANEL),
                                       .border = PANEL_BORDER});
}

/* The first level teaches each move where it is first of use. */
static const char *lesson_for(const platformer_state *game, const qn_sim *sim) {
    const float walking_columns = 6;
    const float jumping_columns = 16;
    const qn_runner *hero = &platformer_leader(game)->runner;
    qn_cell body = qn_cell_at(qn_floor(hero->feet.x), qn_floor(hero->feet.y - 0.5F), 0);
    int32_t kind = qn_grid_kind(qn_sim_grid(sim), body);
    if (qn_sim_level(sim)->number > 1 || game->scrolled > 0 || game->phase.state != PHASE_PLAYING) {
        return NULL;
    }
    if (hero->pose == QN_RUNNER_CLIMB) {
        return qn_tr("{jump} Jump off");
    }
    if (kind == CELL_LADDER || kind == CELL_ROPE) {
        return qn_tr("{up} Climb");
    }
    if (hero->feet.x < walking_columns) {
        return qn_tr("{left} {right} Run");
    }
    return hero->feet.x < jumping_columns ? qn_tr("{jump} Jump. Hold it to go higher") : NULL;
}

void platformer_hud(const qn_shot *shot) {
    const platformer_state *game = shot->state;
    draw_belongings(shot);
    draw_standing(shot);
    if (shot->editing || qn_sim_scene(shot->sim) != QN_SCENE_PLAY) {
        return;
    }
    /* Time does not go back while some of the players are elsewhere. */
    const bool all_are_here =
        __builtin_popcount(shot->local_players) >= qn_sim_player_count(shot->sim);
    const char *way_back = all_are_here ? qn_tr("Hold {rewind} to rewind") : NULL;
    const char *lesson = game->phase.state == PHASE_DYING ? way_back : lesson_for(game, shot->sim);
    if (lesson != NULL) {
        const qn_prompt_style style = {.text = {QN_FACE_PIXEL, .anchor = QN_BOTTOM},
                                       .plate = qn_color_fade(qn_rgb(OUTLINE_RGB), 0.9F)};
        qn_draw_prompt(shot, qn_canvas_anchor(shot->canvas, QN_BOTTOM, qn_v2(0, MARGIN)), &style,
                       lesson);
    }
    if (game->phase.state != PHASE_DYING && game->phase.ticks < BANNER_TICKS) {
        const banner words = banner_for(game, shot->sim);
        draw_banner(shot, game->phase.ticks, &words);
    }
}
