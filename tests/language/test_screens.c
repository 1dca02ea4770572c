/* The translated games' screens in Russian show no English and cut no words short: this catches
 * text that was never given to qn_tr, and rows that are too narrow. The linker passes every text
 * that is set through here first. */
#include "support/support.h"

#include "app/online/lobby.h"
#include "games.h"
#include "render/glyphs/typeset.h"

#include <quoin/language.h>

#include <ctype.h>
#include <string.h>

static qn_path english, shortened, text_before;
static int32_t texts_seen;

/* Names, and what is printed on keys and buttons. */
static bool may_stay(const char *word, size_t length) {
    const qn_path spaced = qn_path_format(" %.*s ", (int)length, word);
    return length < 2 ||
           strstr(" Foxglove Enter Esc Tab Alt Backspace Back Start Keypad UDP ", spaced.text);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names. */
__typeof__(qn_typeset) __real_qn_typeset, __wrap_qn_typeset;

void __wrap_qn_typeset(qn_typesetter *setter, const qn_type_case *type, const char *text,
                       const char *end) {
    texts_seen++;
    const qn_path whole = qn_path_format("%.*s", (int)(end - text), text);
    if (strcmp(whole.text, "…") == 0) { /* Measured only for a text that does not fit. */
        shortened = text_before;
    }
    text_before = whole;
    const bool names_a_language = !strcmp(whole.text, "English") || !strcmp(whole.text, "Español");
    for (const char *word = text, *at = text; word < end; word = ++at) {
        while (at < end && isalpha((unsigned char)*at)) {
            at++;
        }
        if (!names_a_language && !may_stay(word, (size_t)(at - word))) {
            english = whole;
        }
    }
    __real_qn_typeset(setter, type, text, end);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming) */

static void draw(qn_stage *stage, qn_menu *menu, qn_canvas *canvas) {
    texts_seen = 0;
    for (int32_t i = 0; i < 2; i++) {
        qn_canvas_begin(canvas, 1280, 720);
        qn_shot shot = qn_stage_draw(stage, canvas, 1);
        qn_menu_draw(menu, &shot);
    }
    assert_true(texts_seen > 0);
    assert_string_equal(english.text, "");
    assert_string_equal(shortened.text, "");
}

/* The form, both ways, and then the page of a host that is waiting on the loopback address. */
static void draw_online_page(qn_stage *stage, qn_menu *menu, qn_canvas *canvas, qn_page_id page) {
    qn_lobby *lobby = menu->lobby;
    qn_menu_open(menu, page);
    for (int32_t way = 1; way >= 0; way--) {
        lobby->is_relayed = way;
        draw(stage, menu, canvas);
    }
    qn_error err;
    const qn_wire_desc desc = {QN_WIRE_HOST, .address = "127.0.0.1:0", .code = "1234"};
    const qn_play play = {.players = 2};
    lobby->connection = (qn_connection){&play, stage, .players = play.players};
    assert_ok(qn_connection_open(&lobby->connection, &desc, &err), err);
    draw(stage, menu, canvas);
    qn_connection_update(&lobby->connection);
    assert_int_equal(qn_connection_status(&lobby->connection).phase, QN_MATCH_WAITING);
    draw(stage, menu, canvas);
    qn_connection_close(&lobby->connection);
}

static void draw_all_screens(const qn_game *game) {
    qn_error err;
    qn_stage stage;
    qn_profile profile;
    qn_menu menu;
    qn_canvas *canvas = qn_canvas_create();
    assert_ok(
        qn_stage_open(&stage, game, &(qn_session_desc){.sim = {.seed = 7}, .record = true}, &err),
        err);
    assert_ok(qn_profile_init(&profile, game, &err), err);
    assert_true(qn_assets_use_language(stage.assets, "ru"));
    qn_menu_init(&menu, &profile, NULL);
    qn_slots slots = {.game = game}; /* All empty. */
    qn_seats seats = {.plugged = 1};
    qn_seats_set(&seats, 0x7, QN_MAX_PLAYERS);
    menu.slots = &slots;
    menu.seats = &seats;
    menu.tools = QN_TOOLS_ALL;
    menu.offers = UINT32_MAX;
    draw(&stage, &menu, canvas);
    assert_ok(qn_stage_tick(&stage, (qn_input){QN_BIT(QN_ACTION_CONFIRM)}, &err), err);
    for (int32_t tick = 0; tick < 600; tick++) {
        assert_ok(qn_stage_tick(&stage, qn_session_demo_input(stage.session), &err), err);
        if (tick % 30 == 0) {
            draw(&stage, &menu, canvas);
        }
    }
    for (qn_page_id page = QN_PAGE_PAUSE; page < QN_PAGE_HOST; page++) {
        qn_menu_open(&menu, page);
        draw(&stage, &menu, canvas);
    }
    qn_app *app = QN_NEW(qn_app);
    app->stage.game = game;
    qn_lobby lobby = {app};
    menu.lobby = &lobby;
    draw_online_page(&stage, &menu, canvas, QN_PAGE_HOST);
    draw_online_page(&stage, &menu, canvas, QN_PAGE_JOIN);
    qn_free(app);
    qn_menu_free(&menu);
    qn_profile_free(&profile);
    qn_stage_close(&stage);
    qn_canvas_destroy(canvas);
}

TEST(the_title_the_hud_and_each_page_are_all_in_russian) {
    draw_all_screens(find_game_as_typed("platformer"));
    draw_all_screens(find_game_as_typed("adventure"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_the_hud_and_each_page_are_all_in_russian),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
