/* What a player does around an online game: the app, and a friend on the loopback address. */
#include "app/online/lobby.h"
#include "app/sitting.h"
#include "sim/inspect.h"
#include "sim/party.h"
#include "sim/sim.h"
#include "support/support.h"

#include <stdio.h>

enum { PATIENCE_SECONDS = 60 };

typedef struct {
    sitting here;
    qn_play play;
    qn_stage stage;
    qn_connection friend;
} pair;

static void ignore(void *context, const char *text, bool is_error) {
    (void)context, (void)text, (void)is_error;
}

static void sit(pair *self, int32_t players) {
    run_command("rm -rf config");
    *self = (pair){.here = {.assets = scratch_path(".")}};
    self->play = (qn_play){.invocation = {"party", &party_game, self->here.assets.text}};
    self->here.play = self->play;
    self->here.play.players = players;
    self->play.mashes = true;
    open_app(&self->here);
}

static void turn(pair *self, double deadline) {
    assert_true(qn_clock_seconds() < deadline);
    if (self->friend.stage) {
        qn_connection_rest(&self->friend);
        qn_connection_update(&self->friend);
    }
    settle(&self->here);
}

#define RUN_UNTIL(self, condition)                                                  \
    for (const double end = qn_clock_seconds() + PATIENCE_SECONDS; !(condition);) { \
        turn(self, end);                                                            \
    }

static const qn_stage *ours(const pair *self) {
    return &self->here.app->stage;
}

static qn_lobby *lobby_of(const pair *self) {
    return self->here.app->lobby;
}

static void wish(pair *self, qn_online_wish what) {
    lobby_of(self)->wish = what;
    settle(&self->here);
}

static void play_for(pair *self, int32_t ticks) {
    const int64_t goal = qn_session_ticks(ours(self)->session) + ticks;
    RUN_UNTIL(self, qn_session_ticks(ours(self)->session) >= goal)
}

static void open_friend(pair *self, qn_wire_desc desc) {
    qn_error err;
    const qn_session_desc session = {.sim.asset_folder = self->here.assets.text, .record = true};
    assert_ok(qn_stage_open(&self->stage, self->play.invocation.game, &session, &err), err);
    self->friend = (qn_connection){&self->play, &self->stage, {.tell = ignore}, 1, QN_NO_SEAT};
    assert_ok(qn_connection_open(&self->friend, &desc, &err), err);
}

static void close_friend(pair *self) {
    qn_connection_close(&self->friend);
    qn_stage_close(&self->stage);
}

static bool friend_plays(const pair *self) {
    const qn_match_status status = qn_connection_status(&self->friend);
    assert_false(status.has_desynced);
    return status.phase == QN_MATCH_PLAYING && qn_sim_player_count(self->stage.sim) == 2;
}

static void start_hosting(pair *self) {
    qn_lobby *lobby = lobby_of(self);
    snprintf(lobby->port, sizeof lobby->port, "127.0.0.1:0");
    wish(self, QN_WISH_HOST);
}

static void let_friend_in(pair *self) {
    const qn_lobby *lobby = lobby_of(self);
    const qn_path address = qn_path_format("127.0.0.1:%d", qn_wire_port(lobby->connection.wire));
    open_friend(self, (qn_wire_desc){QN_WIRE_GUEST, .address = address.text, .code = lobby->code});
    RUN_UNTIL(self, friend_plays(self))
}

static void join_the_friend(pair *self) {
    qn_lobby *lobby = lobby_of(self);
    snprintf(lobby->host, sizeof lobby->host, "127.0.0.1:%d", qn_wire_port(self->friend.wire));
    snprintf(lobby->code, sizeof lobby->code, "ours");
    wish(self, QN_WISH_JOIN);
    RUN_UNTIL(self, self->here.app->is_guest && qn_sim_player_count(ours(self)->sim) == 2)
}

static void assert_friend_keeps_up(pair *self) {
    const int64_t goal = qn_session_ticks(ours(self)->session) + 10;
    RUN_UNTIL(self, friend_plays(self) && qn_session_ticks(self->stage.session) > goal)
    assert_false(qn_connection_status(&self->friend).is_host);
}

/* By a hint, or by a button on a touch screen. */
static bool offers_rewind(const pair *self) {
    return qn_bindings_action(&ours(self)->bindings[0], QN_ACTION_REWIND) ||
           self->here.app->touch_pad.can_rewind;
}

TEST(one_who_stops_hosting_is_alone_again_and_can_host_anew) {
    pair self;
    sit(&self, 0);
    for (int32_t round = 0; round < 2; round++) {
        start_hosting(&self);
        let_friend_in(&self);
        assert_false(offers_rewind(&self));
        wish(&self, QN_WISH_LEAVE);
        close_friend(&self);
        play_for(&self, 2);
        assert_true(offers_rewind(&self));
        assert_int_equal(qn_sim_players(ours(&self)->sim), 0x1);
    }
    stand(&self.here);
}

TEST(the_menu_pauses_a_host_until_a_guest_comes) {
    pair self;
    sit(&self, 0);
    start_hosting(&self);
    play_for(&self, 2);
    qn_menu_open(&self.here.app->menu, QN_PAGE_HOST);
    const int64_t paused_at = qn_session_ticks(ours(&self)->session);
    const double later = qn_clock_seconds() + 0.2;
    RUN_UNTIL(&self, qn_clock_seconds() > later)
    assert_int_equal(qn_session_ticks(ours(&self)->session), paused_at);
    let_friend_in(&self);
    assert_friend_keeps_up(&self);
    assert_true(qn_app_in_menu(self.here.app));
    close_friend(&self);
    stand(&self.here);
}

TEST(a_run_that_was_shared_rewound_and_loaded_can_be_hosted_and_loaded_again) {
    pair self;
    sit(&self, 2);
    qn_app *app = self.here.app;
    play_for(&self, 10);
    qn_app_save_game(app, 1);
    play_for(&self, 5);
    qn_app_load_game(app, 1);
    play_for(&self, 10);
    assert_int_equal(qn_session_rewind(app->stage.session, 5), 5);
    start_hosting(&self);
    let_friend_in(&self);
    assert_friend_keeps_up(&self);
    const int32_t before = party_of(self.stage.sim)->ticks_in[0];
    qn_app_load_game(app, 1);
    RUN_UNTIL(&self, party_of(self.stage.sim)->ticks_in[0] < before)
    assert_friend_keeps_up(&self);
    close_friend(&self);
    stand(&self.here);
}

TEST(a_guest_keeps_their_own_game_and_can_leave_and_join_again) {
    pair self;
    sit(&self, 0);
    play_for(&self, 5);
    open_friend(&self, (qn_wire_desc){QN_WIRE_HOST, .address = "127.0.0.1:0", .code = "ours"});
    for (int32_t round = 0; round < 2; round++) {
        join_the_friend(&self);
        assert_false(qn_app_can_save(self.here.app));
        wish(&self, QN_WISH_LEAVE);
        assert_int_equal(qn_sim_players(ours(&self)->sim), 0x1);
        RUN_UNTIL(&self, qn_app_can_load(self.here.app) && qn_sim_player_count(self.stage.sim) == 1)
    }
    close_friend(&self);
    stand(&self.here);
}

TEST(no_title_offers_to_play_while_the_others_are_awaited) {
    qn_game game = party_game;
    game.no_title = false;
    pair self = {.here = {.assets = scratch_path(".")}};
    self.play = (qn_play){.invocation = {"party", &game, self.here.assets.text}};
    self.here.play = self.play;
    self.here.play.players = 2;
    self.here.play.online = (qn_online_options){.host = "127.0.0.1:0", .code = "ours"};
    open_app(&self.here);
    RUN_UNTIL(&self, qn_connection_status(&lobby_of(&self)->connection).phase == QN_MATCH_WAITING)
    assert_int_equal(self.here.app->menu.shown, QN_PAGE_NONE);
    let_friend_in(&self);
    RUN_UNTIL(&self, self.here.app->menu.shown == QN_PAGE_TITLE)
    tap_on(&self.here, self.here.pad, SDL_CONTROLLER_BUTTON_A);
    RUN_UNTIL(&self, qn_sim_scene(self.stage.sim) == QN_SCENE_PLAY)
    close_friend(&self);
    stand(&self.here);
}

TEST(the_page_of_players_leads_online) {
    pair self;
    sit(&self, 0);
    qn_menu_open(&self.here.app->menu, QN_PAGE_PLAYERS);
    settle(&self.here);
    tap_on(&self.here, self.here.pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap_on(&self.here, self.here.pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap_on(&self.here, self.here.pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(qn_menu_page(&self.here.app->menu), QN_PAGE_JOIN);
    stand(&self.here);
}

int main(void) {
    use_dummy_devices();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_stops_hosting_is_alone_again_and_can_host_anew),
        cmocka_unit_test(the_menu_pauses_a_host_until_a_guest_comes),
        cmocka_unit_test(a_run_that_was_shared_rewound_and_loaded_can_be_hosted_and_loaded_again),
        cmocka_unit_test(a_guest_keeps_their_own_game_and_can_leave_and_join_again),
        cmocka_unit_test(no_title_offers_to_play_while_the_others_are_awaited),
        cmocka_unit_test(the_page_of_players_leads_online),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
