/* A relay's limits, on a clock of the test's own. */
#include "fuzz/fake_hub.h"
#include "net/relay/rooms.h"
#include "support/support.h"

enum { HOST, GUEST, OTHER_HOST, PACKET_SIZE = 1 + 1024 - 64 }; /* It counts as 1 kB. */

static fake_hub fakes[QN_RELAY_HUBS];
static qn_rooms *rooms;

static void give(qn_link_event event, double now) {
    assert_true(fake_hub_give(&fakes[0], event));
    qn_rooms_serve(rooms, now);
}

static void join(int32_t link, uint8_t room) {
    const uint8_t bytes[1 + sizeof(qn_join)] = {qn_packet_head(QN_PACKET_JOIN, 0), QN_NET_VERSION,
                                                QN_WIRE_EITHER, false, room};
    give((qn_link_event){QN_LINK_MADE, link}, 0);
    give((qn_link_event){QN_LINK_PACKET, link, 0, bytes, sizeof bytes}, 0);
}

static int set_up(void **fixture) {
    (void)fixture;
    fakes[0] = fakes[1] = fake_hub_make();
    rooms = qn_rooms_create(&(qn_rooms_desc){.rooms = 2, .per_address = 2},
                            (qn_hub *[]){&fakes[0].hub, &fakes[1].hub}, FAKE_LINKS);
    join(HOST, 1);
    join(GUEST, 1);
    join(OTHER_HOST, 2);
    return 0;
}

static int tear_down(void **fixture) {
    (void)fixture;
    qn_rooms_destroy(rooms);
    return 0;
}

/* Sends up to `count` packets at one moment, and returns how many reached `to`. */
static int32_t passed_on(int32_t from, int32_t to, uint8_t head, int32_t count, double now) {
    const uint8_t bytes[PACKET_SIZE] = {head};
    const int32_t before = fakes[0].sent_counts[to];
    for (int32_t i = 0; i < count && fakes[0].is_open[from]; i++) {
        give((qn_link_event){QN_LINK_PACKET, from, 0, bytes, sizeof bytes}, now);
    }
    return fakes[0].sent_counts[to] - before;
}

TEST(unsure_packets_beyond_256_kb_a_second_are_dropped) {
    const uint8_t head = qn_packet_head(QN_PACKET_UNSURE, 0);
    assert_int_equal(passed_on(GUEST, HOST, head, 1000, 0), 256);
    assert_int_equal(passed_on(GUEST, HOST, head, 1000, 0.5), 128);
    assert_true(fakes[0].is_open[GUEST]);
}

TEST(sure_packets_beyond_2_mb_at_once_end_the_senders_link) {
    const int32_t notice = 1; /* that the guest went */
    assert_int_equal(passed_on(GUEST, HOST, qn_packet_head(QN_PACKET_SURE, 0), 3000, 0),
                     2048 + notice);
    assert_false(fakes[0].is_open[GUEST]);
    assert_true(fakes[0].is_open[HOST]);
}

TEST(a_player_who_cannot_keep_up_is_let_go) {
    fakes[0].is_full = true;
    passed_on(HOST, GUEST, qn_packet_head(QN_PACKET_SURE, 0), 1, 0);
    fakes[0].is_full = false;
    assert_int_equal(qn_rooms_serve(rooms, 1), 2);
    assert_false(fakes[0].is_open[GUEST]);
}

TEST(no_packet_leaves_its_room) {
    for (int32_t guest = 0; guest < QN_WIRE_GUESTS_MOST; guest++) {
        const uint8_t head = qn_packet_head(QN_PACKET_SURE, guest);
        assert_int_equal(passed_on(HOST, GUEST, head, 1, 0), guest == 0);
        assert_int_equal(passed_on(OTHER_HOST, GUEST, head, 1, 0), 0);
        assert_int_equal(passed_on(GUEST, OTHER_HOST, head, 1, 0), 0);
    }
}

TEST(one_address_gets_few_links_and_only_ten_seconds_to_join) {
    for (int32_t link = 5; link < 8; link++) {
        give((qn_link_event){QN_LINK_MADE, link, .origin = 77}, 0);
        assert_int_equal(fakes[0].is_open[link], link < 7);
    }
    assert_int_equal(qn_rooms_serve(rooms, 9), 3 + 2);
    assert_int_equal(qn_rooms_serve(rooms, 11), 3);
}

#define ROOMS_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ROOMS_TEST(unsure_packets_beyond_256_kb_a_second_are_dropped),
        ROOMS_TEST(sure_packets_beyond_2_mb_at_once_end_the_senders_link),
        ROOMS_TEST(a_player_who_cannot_keep_up_is_let_go),
        ROOMS_TEST(no_packet_leaves_its_room),
        ROOMS_TEST(one_address_gets_few_links_and_only_ten_seconds_to_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
