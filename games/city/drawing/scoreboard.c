/* What is shown of a contest, and the menu that starts one. */
#include "hud.h"

#include <quoin/ui.h>

#include <stdio.h>

enum { ROW_HEIGHT = 34, BOARD_WIDTH = 200, RESULTS_WIDTH = 560, GO_TICKS = 45 };

static const char *const ORDINALS[QN_MAX_PLAYERS] = {"1st", "2nd", "3rd", "4th"};

const char *city_contest_task(const city_state *state, const player_state *player) {
    if (state->contest.phase >= CONTEST_PAUSE) {
        return "";
    }
    if (state->contest.kind == CONTEST_RACE) {
        return player->standing.time > 0 ? "Wait for the others."
                                         : "Race through the flags, by any road.";
    }
    return is_cop(state, player) ? "You are a cop: ram the robber, or stay close."
                                 : "You are the robber: grab the loot and run.";
}

/* Lists the players, best first, and returns how many there are. */
static int32_t in_order(const city_state *state, const player_state *order[QN_MAX_PLAYERS]) {
    int32_t count = 0;
    for (int32_t rank = 1; rank <= QN_MAX_PLAYERS; rank++) {
        EACH_SEATED(player, state) {
            if (city_rank(state, player) == rank) {
                order[count++] = player;
            }
        }
    }
    return count;
}

/* A player's place, name and score, along the middle of `row`. */
static void draw_row(const qn_shot *shot, const player_state *player, qn_rect row, float size) {
    const city_state *state = shot->state;
    const player_look *look = &city_looks[number_of(state, player)];
    const standing *mine = &player->standing;
    const float y = row.y + row.h / 2;
    if (player == city_viewer(shot)) {
        qn_draw_round_rect(shot->canvas, row, 8, translucent(look->color, 0.22F));
    }
    qn_text_style style = lettering(size, INK_PALE, QN_LEFT);
    qn_draw_text(shot->canvas, qn_v2(row.x + size / 2, y), &style, "%s",
                 ORDINALS[city_rank(state, player) - 1]);
    style.color = qn_rgb(look->color);
    qn_draw_text(shot->canvas, qn_v2(row.x + 2.8F * size, y), &style, "%s", look->name);
    style = lettering(size, INK_WHITE, QN_RIGHT);
    const qn_vec2 end = {row.x + row.w - size / 2, y};
    if (state->contest.kind == CONTEST_CHASE) {
        qn_draw_text(shot->canvas, end, &style, "%d", mine->score);
    } else if (mine->time > 0) {
        qn_draw_text(shot->canvas, end, &style, "%.1f s", (double)mine->time / SECOND);
    } else {
        qn_draw_text(shot->canvas, end, &style, "%d/%d", mine->score, CHECKPOINTS);
    }
}

static void draw_standings(const qn_shot *shot, qn_rect screen) {
    const player_state *order[QN_MAX_PLAYERS];
    const int32_t count = in_order(shot->state, order);
    const qn_rect panel = qn_rect_anchor(
        screen, QN_TOP_RIGHT, qn_v2(BOARD_WIDTH, (float)(count * ROW_HEIGHT + 12)), qn_v2(0, 0));
    city_draw_panel(shot->canvas, panel);
    for (int32_t i = 0; i < count; i++) {
        const qn_rect row = {panel.x + 6, panel.y + 6 + (float)(i * ROW_HEIGHT), panel.w - 12,
                             ROW_HEIGHT};
        draw_row(shot, order[i], row, 19);
    }
}

static void draw_trophies(const qn_shot *shot, const player_state *player, qn_rect row) {
    const qn_vec2 at = {row.x + 0.52F * row.w, row.y + row.h / 2};
    const qn_text_style style = lettering(22, INK_GOLD, QN_LEFT);
    if (player->standing.trophies > 0) {
        city_draw_icon(shot, ICON_STAR, at, 30, (qn_sprite_style){.tint = qn_rgb(INK_GOLD)});
        qn_draw_text(shot->canvas, qn_v2(at.x + 20, at.y), &style, "%d", player->standing.trophies);
    }
}

static void draw_results(const qn_shot *shot, qn_rect screen) {
    const float row_height = 54;
    const city_state *state = shot->state;
    const player_state *order[QN_MAX_PLAYERS] = {city_viewer(shot)};
    const int32_t count = in_order(state, order);
    const qn_rect panel = qn_rect_anchor(
        screen, QN_CENTRE, qn_v2(RESULTS_WIDTH, (float)count * row_height + 176), qn_v2(0, 0));
    const player_look *winner = &city_looks[number_of(state, order[0])];
    const bool is_drawn = count > 1 && city_rank(state, order[1]) == 1;
    const qn_text_style heading = lettering(52, is_drawn ? INK_WHITE : winner->color, QN_CENTRE);
    city_draw_panel(shot->canvas, panel);
    qn_draw_text(shot->canvas, qn_v2(panel.x + panel.w / 2, panel.y + 54), &heading, "%s%s",
                 is_drawn ? "A draw" : winner->name, is_drawn ? "" : " wins!");
    for (int32_t i = 0; i < count; i++) {
        const qn_rect row = {panel.x + 24, panel.y + 100 + (float)i * row_height, panel.w - 48,
                             row_height};
        draw_row(shot, order[i], row, 30);
        draw_trophies(shot, order[i], row);
    }
    qn_draw_prompt(shot, qn_v2(panel.x + panel.w / 2, panel.y + panel.h - 38),
                   &(qn_prompt_style){lettering(21, INK_WHITE, QN_CENTRE), .bare = true},
                   "{door} Play again    {retry} Back to the streets");
}

/* It counts to the viewer's own start, which for a cop is later. */
static void draw_countdown(const qn_shot *shot, qn_rect screen) {
    const city_state *state = shot->state;
    const int32_t left = (state->contest.phase == CONTEST_COUNTDOWN ? COUNTDOWN_TICKS : 0) +
                         (is_cop(state, city_viewer(shot)) ? HEAD_START_TICKS : 0) -
                         contest_ticks(state);
    if (state->contest.phase > CONTEST_RUNNING || left <= -GO_TICKS) {
        return;
    }
    char text[NAME_BYTES] = "GO!";
    if (left > 0) {
        snprintf(text, sizeof text, "%d", (left + SECOND - 1) / SECOND);
    }
    qn_text_style style = lettering(130, left > 0 ? INK_WHITE : 0x6fe870, QN_CENTRE);
    style.outline = qn_rgb(INK_PANEL);
    qn_draw_text(shot->canvas, qn_v2(screen.x + screen.w / 2, screen.y + 0.3F * screen.h), &style,
                 "%s", text);
}

void city_draw_contest(const qn_shot *shot, qn_rect screen) {
    if (((const city_state *)shot->state)->contest.phase == CONTEST_RESULTS) {
        draw_results(shot, screen);
    } else {
        draw_standings(shot, screen);
        draw_countdown(shot, screen);
    }
}

static void offer(const qn_shot *shot, qn_ui *ui, const char *label, int32_t choice) {
    if (qn_ui_button(ui, label)) {
        qn_choose(shot, choice, NULL);
    }
}

void city_pause_menu(const qn_shot *shot, qn_ui *ui) {
    const bool has_rivals = qn_sim_player_count(shot->sim) > 1 &&
                            qn_sim_scene(shot->sim) == QN_SCENE_PLAY && !shot->editing;
    qn_menu_begin(shot, ui, "Menu", 0);
    qn_menu_row(shot, ui, QN_MENU_BACK, shot->editing ? "Keep editing" : "Resume");
    if (has_rivals) {
        offer(shot, ui, "Race", CHOICE_RACE);
        offer(shot, ui, "Cops and robbers", CHOICE_CHASE);
    }
    if (has_rivals && in_contest(shot->state)) {
        offer(shot, ui, "Back to the streets", CHOICE_FREE_ROAM);
    }
    for (qn_menu_item item = QN_MENU_SETTINGS; item <= QN_MENU_QUIT; item++) {
        qn_menu_row(shot, ui, item, NULL);
    }
    qn_ui_end_panel(ui);
}
