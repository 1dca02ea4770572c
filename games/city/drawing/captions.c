/* What the player is told: the task, banners, hints, speech and prompts. */
#include "hud.h"

#include <quoin/captions.h>

#include <stdio.h>
#include <string.h>

enum { FADE_TICKS = 15, TUTORIAL_TICKS = 40 * SECOND, PAGE_LETTERS = 360 };

/* The width that a caption has between what is in the screen's corners. */
static float caption_room(const qn_canvas *canvas) {
    return qn_minf(qn_canvas_screen_size(canvas).x - 2 * (MINIMAP_WIDTH + 1.5F * MARGIN), 740);
}

/* From 0 to 1 and back while a caption is up. */
static float presence(const caption *shown, int32_t clock) {
    float ticks_from_end = (float)qn_min(clock - shown->from + 1, shown->until - clock);
    return qn_clampf(ticks_from_end / FADE_TICKS, 0, 1);
}

/* Text on a dark pill at most `room` wide, along the screen's top by the style's anchor. Returns
 * its height. */
static float draw_pill(qn_canvas *canvas, const char *text, qn_text_style style, float room) {
    const qn_vec2 padding = {18, 8};
    style.wrap_width = room - 2 * padding.x;
    qn_vec2 size = moved(qn_text_size(canvas, &style, text), padding, 2);
    qn_rect screen = qn_rect_grow(qn_canvas_visible(canvas), -MARGIN);
    qn_rect pill = qn_rect_anchor(screen, style.anchor, size, qn_v2(0, 0));
    qn_draw_round_rect(canvas, pill, 19, translucent(INK_PANEL, 0.85F * (1 - style.fade)));
    float across = qn_anchor_fraction(style.anchor).x * (pill.w - 2 * padding.x);
    qn_draw_text(canvas, qn_v2(pill.x + padding.x + across, pill.y + padding.y), &style, "%s",
                 text);
    return size.y;
}

/* In the corner, where it hides neither the car nor the road ahead. */
static void draw_hint(qn_canvas *canvas, const caption *hint, float opacity) {
    qn_text_style style = lettering(19, INK_WHITE, QN_TOP_LEFT);
    style.fade = 1 - opacity;
    float beside_task = (qn_canvas_screen_size(canvas).x - caption_room(canvas)) / 2;
    draw_pill(canvas, hint->text, style, beside_task - MARGIN);
}

static const char *next_task(const qn_shot *shot) {
    const city_state *state = shot->state;
    const player_state *player = city_viewer(shot);
    if (in_contest(state)) {
        return city_contest_task(state, player);
    }
    if (state->mission.running != NONE) {
        return state->mission.task;
    }
    if (player->wanted.stars > 0) {
        return "Lose the police: stay out of sight, or get a respray.";
    }
    if (qn_sim_player_count(shot->sim) > 1) {
        return "Take a job, or pick a race or a chase in the menu.";
    }
    return player->guide.kind == GOAL_NONE ? "" : "Stop at the phone for a job.";
}

typedef struct {
    int32_t deadline; /* Zero for none. */
    const char *meter_label;
    float meter;
} gauges;

static gauges gauges_of(const city_state *state) {
    const contest_state *contest = &state->contest;
    if (!in_contest(state)) {
        return (gauges){state->mission.deadline, state->mission.meter_label, state->mission.meter};
    }
    if (contest->phase != CONTEST_RUNNING) {
        return (gauges){0, "", 0};
    }
    if (contest->kind == CONTEST_RACE) {
        return (gauges){contest->deadline, "", 0};
    }
    const int32_t arrest = state->players[contest->robber].wanted.arrest_ticks;
    return (gauges){contest->deadline, "Arrest", (float)arrest / ARREST_TICKS};
}

/* A clock and a meter, side by side on one pill. */
static void draw_gauges(const qn_shot *shot, const gauges *shown, qn_vec2 top) {
    const float gap = 14;
    const float bar_width = 130;
    const city_state *state = shot->state;
    qn_text_style label = lettering(16, INK_WHITE, QN_LEFT);
    float label_width = qn_text_size(shot->canvas, &label, shown->meter_label).x;
    float clock_width = shown->deadline ? 76 + gap : 0;
    float meter_width = shown->meter_label[0] ? label_width + bar_width + 2 * gap : 0;
    qn_vec2 size = {gap + clock_width + meter_width, shown->deadline ? 44 : 30};
    qn_vec2 left = {top.x - size.x / 2 + gap, top.y + size.y / 2};
    qn_draw_round_rect(shot->canvas, (qn_rect){left.x - gap, top.y, size.x, size.y}, 15,
                       translucent(INK_PANEL, 0.85F));
    if (shown->deadline) {
        int32_t seconds = (shown->deadline - state->clock + SECOND - 1) / SECOND;
        qn_text_style digits = lettering(30, seconds <= 5 ? INK_RED : INK_WHITE, QN_CENTRE);
        qn_draw_text(shot->canvas, qn_v2(left.x + (clock_width - gap) / 2, left.y), &digits,
                     "%d:%02d", seconds / 60, seconds % 60);
        left.x += clock_width;
    }
    if (shown->meter_label[0]) {
        qn_draw_text(shot->canvas, left, &label, "%s", shown->meter_label);
        city_draw_bar(shot->canvas, (qn_rect){left.x + label_width + gap, left.y - 4, bar_width, 8},
                      shown->meter, INK_GOLD);
    }
}

static void draw_mission(const qn_shot *shot, qn_vec2 top) {
    const city_state *state = shot->state;
    const char *task = next_task(shot);
    const gauges shown = gauges_of(state);
    if (task[0] && city_viewer(shot)->fate == FATE_NONE) {
        top.y += draw_pill(shot->canvas, task, lettering(19, INK_GOLD, QN_TOP),
                           caption_room(shot->canvas)) +
                 5;
    }
    if (shown.deadline || shown.meter_label[0]) {
        draw_gauges(shot, &shown, top);
    }
}

/* The story's cast have portraits and colours of their own. */
static void dress_for_speaker(const qn_shot *shot, const char *name, qn_caption_style *style) {
    static const struct {
        const char *name;
        uint32_t color;
    } cast[PORTRAIT_COUNT] = {[PORTRAIT_MARGUERITE] = {"Marguerite", 0xf8a0c0},
                              [PORTRAIT_DEX] = {"Dex", 0x70d0f0},
                              [PORTRAIT_ODILE] = {"Odile", 0x90e0a0},
                              [PORTRAIT_VOSS] = {"Voss", 0xf88878}};
    const city_art *art = shot->art;
    const qn_sheet sheet = qn_sheet_cut(art->portraits, PORTRAIT_PIXELS, PORTRAIT_PIXELS);
    for (int32_t i = 0; i < PORTRAIT_COUNT; i++) {
        if (strcmp(cast[i].name, name) == 0) {
            style->portrait = qn_sheet_frame(&sheet, i);
            style->accent = qn_rgb(cast[i].color);
        }
    }
}

/* Where the page that begins at `start` ends: between words if it can. */
static const char *page_end(const char *start, const char *end) {
    const char *at = start;
    const char *word = NULL;
    for (int32_t letters = 0; at < end && letters < PAGE_LETTERS;) {
        uint32_t letter = qn_utf8_next(&at, end);
        letters += letter == '\n' ? PAGE_LETTERS / 7 : 1;
        word = letter == ' ' || letter == '\n' ? at : word;
    }
    return at < end && word ? word : at;
}

speech_page city_speech_page(const qn_sim *sim) {
    const city_state *state = qn_sim_state(sim);
    const int64_t size = (int64_t)qn_sim_block_size(sim, BLOCK_SPEECH) - 1;
    if (size <= 0) {
        return (speech_page){""};
    }
    const char *words = qn_sim_block(sim, BLOCK_SPEECH);
    const int32_t ticks = qn_max(state->speech.until - state->speech.from, 1);
    const char *reached =
        words + size * qn_clamp(state->clock - state->speech.from, 0, ticks - 1) / ticks;
    const char *start = words;
    const char *end = page_end(start, words + size);
    while (end <= reached) {
        start = end;
        end = page_end(start, words + size);
    }
    return (speech_page){start, (int32_t)(end - start)};
}

/* Speech turns its pages by the clock, so a blank line must not start another. */
static qn_string as_one_page(speech_page page) {
    char text[4 * PAGE_LETTERS + 1];
    size_t length = 0;
    for (int32_t i = 0; i < page.size && length + 1 < sizeof text; i++) {
        const bool starts_line = length == 0 || text[length - 1] == '\n';
        if (!starts_line || !strchr(" \t\r\n", page.text[i])) {
            text[length++] = page.text[i];
        }
    }
    text[length] = '\0';
    return qn_string_of(text);
}

static void draw_speech(const qn_shot *shot, const caption *speech, float opacity) {
    const qn_dialogue whole_page = {qn_string_of(speech->title),
                                    as_one_page(city_speech_page(shot->sim)),
                                    .ticks = QN_MAX_STRING};
    qn_caption_style style = {.text = {.size = 19, .fade = 1 - opacity},
                              .panel = qn_rgb(INK_PANEL),
                              .no_arrow = true,
                              .width = qn_minf(caption_room(shot->canvas), 660)};
    dress_for_speaker(shot, speech->title, &style);
    qn_draw_dialogue(shot, &whole_page, &style);
}

static void draw_banner(const qn_shot *shot, const caption *shown) {
    const city_state *state = shot->state;
    const qn_banner banner = {qn_string_of(shown->title), qn_string_of(shown->text),
                              state->clock - shown->from, shown->until - shown->from};
    qn_draw_banner(shot, &banner,
                   &(qn_caption_style){.text = lettering(26, INK_WHITE, QN_TOP),
                                       .panel = translucent(INK_PANEL, 0.8F),
                                       .accent = qn_rgb(shown->color)});
}

/* The controls that matter now, or NULL. */
static const char *next_prompt(const city_state *state, const player_state *player) {
    if (in_contest(state)) {
        const bool is_stuck = !city_is_held(state, player) && city_player_speed(player) < 0.3F &&
                              contest_ticks(state) > HEAD_START_TICKS + 2 * SECOND;
        return is_stuck ? "Hold {retry} to get back on the road" : NULL;
    }
    if (city_can_retry(state)) {
        return "{retry} Try the mission again";
    }
    if (player->fate != FATE_NONE) {
        return NULL;
    }
    if (player->vehicle == NONE && state->mission.goal.kind == GOAL_TAKE) {
        return "{door} Get in";
    }
    if (player->vehicle != NONE && state->mission.goal.kind == GOAL_TAKE) {
        return is_within(player->position, player->guide.place, 2) ? "{door} Get out" : NULL;
    }
    if (state->clock > TUTORIAL_TICKS || state->mission.running != NONE) {
        return NULL;
    }
    if (player->vehicle == NONE) {
        return "{door} Take a car   {map} Map";
    }
    return "{up} Accelerate   {down} Brake\n{handbrake} Handbrake   {door} Get out";
}

void city_draw_captions(const qn_shot *shot) {
    const city_state *state = shot->state;
    const player_state *viewer = city_viewer(shot);
    qn_vec2 foot = qn_canvas_anchor(shot->canvas, QN_BOTTOM, qn_v2(0, MARGIN));
    float speech = presence(&state->speech, state->clock);
    float hint = presence(&viewer->hint, state->clock);
    draw_mission(shot, qn_v2(foot.x, MARGIN));
    if (speech > 0) {
        draw_speech(shot, &state->speech, speech);
    } else if (next_prompt(state, viewer)) {
        qn_draw_prompt(shot, foot, &(qn_prompt_style){lettering(19, INK_WHITE, QN_BOTTOM)},
                       next_prompt(state, viewer));
    }
    if (hint > 0) {
        draw_hint(shot->canvas, &viewer->hint, hint);
    }
    if (state->clock < viewer->banner.until) {
        draw_banner(shot, &viewer->banner);
    }
}
