#include "app/check/hand.h"

#include "app/play.h"
#include "core/files.h"
#include "editor/document.h"
#include "sim/patch.h"
#include "sim/session.h"
#include "ui/ui.h"

#include <stdio.h>

enum { LONGEST_GESTURE = 8, LETTERS = 26, GESTURES_PER_RESIZE = 100, LONGEST_DRAG = 200 };

/* Of the check's small picture, which make it a window of 1280 or 640 points across. */
static const float WIDE_SCALE = 0.25F, NARROW_SCALE = 0.5F;
static const double FRAME_SECONDS = 0.1;

struct qn_hand {
    qn_rig *rig;
    qn_rng *rng;
    qn_ui *ui;
    qn_session session; /* It borrows the rig's simulation, and keeps only the undo history. */
    qn_document document;
    float scale;
    double seconds;
    qn_vec2 pointer;                     /* In points. */
    qn_ui_input frames[LONGEST_GESTURE]; /* Of the gesture that is being made. */
    int32_t count, played;
};

/* ---- Gestures ---- */

static qn_ui_input *add_frame(qn_hand *self) {
    qn_ui_input *frame = &self->frames[self->count++];
    *frame =
        (qn_ui_input){.scale = self->scale, .pointer = qn_v2_scale(self->pointer, self->scale)};
    return frame;
}

static void point_within(qn_hand *self, qn_rect rect) {
    self->pointer.x = rect.x + qn_rng_float(self->rng, 0, 1) * rect.w;
    self->pointer.y = rect.y + qn_rng_float(self->rng, 0, 1) * rect.h;
    add_frame(self);
}

/* At a widget of the last frame, or now and then anywhere. */
static void point(qn_hand *self) {
    const ui_spots *widgets = &self->ui->stops;
    point_within(self, widgets->count == 0 || qn_rng_one_in(self->rng, 3)
                           ? qn_ui_screen(self->ui)
                           : widgets->items[qn_rng_below(self->rng, widgets->count)].rect);
}

static void press(qn_hand *self) {
    point(self);
    qn_ui_input *frame = add_frame(self);
    frame->down = frame->pressed = true;
}

static void press_key(qn_hand *self, qn_ui_key key) {
    qn_ui_input *frame = add_frame(self);
    frame->keys[frame->key_count++].key = key;
}

static void click(qn_hand *self) {
    press(self);
    add_frame(self)->released = true;
}

static void click_right(qn_hand *self) {
    point(self);
    add_frame(self)->right_clicked = true;
}

static void drag(qn_hand *self) {
    press(self);
    const bool shift = qn_rng_one_in(self->rng, 4);
    for (int32_t moves = qn_rng_range(self->rng, 1, 4); moves > 0; moves--) {
        const float reach = qn_rng_float(self->rng, 0, LONGEST_DRAG);
        point_within(self, (qn_rect){self->pointer.x - reach, self->pointer.y - reach, 2 * reach,
                                     2 * reach});
        self->frames[self->count - 1].down = true;
        self->frames[self->count - 1].shift = shift;
    }
    add_frame(self)->released = true;
}

static void type_value(qn_hand *self) {
    static const char *const VALUES[] = {"0",   "1",     "2",    "-1",  "7", "37", "250",
                                         "0.5", "0.001", "1e30", "nan", "é", "%s", " "};
    click(self);
    press_key(self, QN_UI_KEY_SELECT_ALL);
    snprintf(add_frame(self)->typed, QN_UI_MAX_TYPED, "%s",
             VALUES[qn_rng_below(self->rng, QN_COUNT(VALUES))]);
    press_key(self, QN_UI_KEY_ACCEPT);
}

static void choose_from_list(qn_hand *self) {
    click(self);
    for (int32_t steps = qn_rng_range(self->rng, 1, 4); steps > 0; steps--) {
        press_key(self, QN_UI_KEY_DOWN);
    }
    press_key(self, QN_UI_KEY_ACCEPT);
}

static void press_any_key(qn_hand *self) {
    press_key(self, (qn_ui_key)qn_rng_below(self->rng, QN_UI_KEY_SHORTCUT));
}

static void press_letter(qn_hand *self) {
    const int32_t letter = qn_rng_below(self->rng, LETTERS);
    qn_ui_input *frame = add_frame(self);
    frame->letters = QN_BIT(letter);
    frame->typed[0] = (char)('a' + letter);
}

static void turn_wheel(qn_hand *self) {
    point(self);
    add_frame(self)->wheel = (float)qn_rng_range(self->rng, -3, 3);
}

static void plan_gesture(qn_hand *self) {
    static void (*const GESTURES[])(qn_hand *) = {
        click,         click,         drag,         drag,       type_value,
        press_any_key, press_any_key, press_letter, turn_wheel, choose_from_list,
        click_right};
    if (qn_rng_one_in(self->rng, GESTURES_PER_RESIZE)) {
        self->scale = qn_rng_one_in(self->rng, 4) ? NARROW_SCALE : WIDE_SCALE;
    }
    self->count = self->played = 0;
    GESTURES[qn_rng_below(self->rng, QN_COUNT(GESTURES))](self);
}

/* ---- What the widgets do ---- */

static void keep_events(qn_hand *self, const qn_replay *replay) {
    qn_log *log = self->rig->log;
    log->entries[log->head].deed.events = qn_event_store_keep(&log->events, replay, 0);
}

static void note_edit(void *context, const qn_level *before, const qn_level *after) {
    qn_hand *self = context;
    qn_buffer patch = {0};
    qn_patch_write(&patch, before, after);
    qn_replay_put_event(&self->session.replay, true, patch.bytes);
    keep_events(self, &self->session.replay);
}

static void ignore(void *context, const char *text, bool is_error) {
    (void)context;
    (void)text;
    (void)is_error;
}

/* Unsaved work is discarded, and no file is chosen. */
static void answer_document(qn_hand *self) {
    if (self->document.sequel == QN_THEN_REPLACE) {
        qn_document_do_sequel(&self->document);
    }
    qn_document_cancel(&self->document);
}

static const qn_screen *screen_with_widgets(const qn_rig *rig) {
    const int32_t open = qn_sim_screen(rig->sim);
    return open != QN_NO_SCREEN && rig->game->screens[open].widgets ? &rig->game->screens[open]
                                                                    : NULL;
}

static void show_screen(qn_hand *self, const qn_shot *shot, const qn_ui_input *input) {
    const qn_ui_theme usual = *qn_ui_theme_of(self->ui);
    qn_menu_use_theme(shot, self->ui);
    qn_ui_begin(self->ui, shot->canvas, input);
    screen_with_widgets(self->rig)->widgets(shot, self->ui);
    qn_ui_end(self->ui);
    *qn_ui_theme_of(self->ui) = usual;
}

/* The next tick gets what was chosen. No page of the engine's is opened. */
static void answer_widgets(qn_hand *self) {
    qn_menu *menu = &self->rig->menu;
    qn_answers_give(&menu->answers, &self->session, qn_sim_first_player(self->rig->sim), NULL);
    menu->asked = QN_MENU_NONE;
}

static void show_widgets(qn_hand *self) {
    qn_rig *rig = self->rig;
    if (self->played == self->count) {
        plan_gesture(self);
    }
    qn_ui_input *input = &self->frames[self->played++];
    input->seconds = self->seconds += FRAME_SECONDS;
    qn_shot shot = qn_stage_draw(&rig->stage, qn_offscreen_begin(rig->offscreen), 1);
    shot.document = &self->document;
    shot.menu = &rig->menu;
    rig->menu.answers.count = 0;
    if (screen_with_widgets(rig)) {
        show_screen(self, &shot, input);
    } else {
        qn_draw_game_panel(&rig->stage, &shot, self->ui, input);
    }
    answer_widgets(self);
    answer_document(self);
}

static void lend_sim(qn_hand *self) {
    self->rig->stage.session = &self->session;
    self->rig->stage.sim = self->session.sim = self->rig->sim;
    self->session.draft_is_current = self->session.edit_unrecorded = false;
    qn_frozen_hold(&self->session.unedited_level, NULL);
    qn_replay_free(&self->session.replay);
    self->session.replay = (qn_replay){0};
}

bool qn_hand_has_work(const qn_game *game) {
    bool has_widgets = game->panel != NULL;
    for (int32_t i = 0; i < game->screen_count; i++) {
        has_widgets |= game->screens[i].widgets != NULL;
    }
    return has_widgets;
}

bool qn_hand_work(qn_hand *hand) {
    if (!hand->rig->game->panel && !screen_with_widgets(hand->rig)) {
        return true;
    }
    qn_rig_enter(hand->rig, QN_PHASE_PANEL);
    lend_sim(hand);
    show_widgets(hand);
    keep_events(hand, &hand->session.replay);
    const qn_log *log = hand->rig->log;
    return log->entries[log->head].deed.events == 0 || qn_rig_audit(hand->rig);
}

qn_hand *qn_hand_create(qn_rig *rig, qn_rng *rng) {
    qn_file_forbid_changes();
    qn_hand *hand = QN_NEW(qn_hand);
    *hand = (qn_hand){rig, rng, qn_ui_create(), .scale = WIDE_SCALE,
                      .session = {.witness = note_edit, .witness_context = hand}};
    lend_sim(hand);
    qn_document_init(&hand->document, &rig->stage, hand->ui, (qn_notifier){ignore},
                     &(qn_document_desc){0});
    qn_ui_begin(hand->ui, qn_offscreen_begin(rig->offscreen), &(qn_ui_input){.scale = WIDE_SCALE});
    qn_ui_end(hand->ui);
    return hand;
}
