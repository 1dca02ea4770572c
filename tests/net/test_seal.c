/* Codes, addresses, and the encryption between a host and a guest. */
#include "net/address.h"
#include "net/seal.h"
#include "support/support.h"

#include <string.h>

typedef struct {
    qn_seal host, guest;
} pair;

typedef struct {
    qn_packet_kind kind;
    size_t size;
    uint8_t body[QN_PACKET_MOST];
} sealed;

static qn_secret secret_of(const char *code) {
    qn_secret secret;
    assert_true(qn_secret_from_code(code, &secret, NULL));
    return secret;
}

static bool agrees(qn_seal *seal, const qn_hello *hello) {
    const qn_secret secret = secret_of("code");
    const qn_packet packet = {QN_PACKET_HELLO, 0, (const uint8_t *)hello, sizeof *hello};
    return qn_seal_agree(seal, &secret, &packet, &(qn_parting){0});
}

static qn_seal started(bool is_host) {
    const qn_secret secret = secret_of("code");
    qn_seal seal;
    qn_seal_start(&seal, &secret, is_host);
    return seal;
}

static pair agreed(void) {
    pair both = {started(true), started(false)};
    assert_true(agrees(&both.host, &both.guest.hello));
    assert_true(agrees(&both.guest, &both.host.hello));
    return both;
}

static sealed wrap(qn_seal *seal, qn_packet_kind kind) {
    sealed made = {kind};
    made.size = qn_seal_wrap(seal, kind, "jump", sizeof "jump", made.body);
    return made;
}

static bool takes(qn_seal *seal, sealed came) {
    uint8_t message[QN_WIRE_MESSAGE_MOST];
    size_t size = 0;
    if (!qn_seal_unwrap(seal, &(qn_packet){came.kind, 0, came.body, came.size}, message, &size)) {
        return false;
    }
    assert_int_equal(size, sizeof "jump");
    assert_memory_equal(message, "jump", size);
    return true;
}

TEST(a_room_is_named_by_a_keyed_hash_of_the_plain_code) {
    /* Python: hashlib.blake2b(b"HE110", key=b"Quoin room".ljust(32, b"\0"), digest_size=16) */
    static const uint8_t EXPECTED[] = {0xAF, 0x5A, 0x94, 0xA0, 0x94, 0x63, 0x5D, 0x45,
                                       0xD3, 0x24, 0xCB, 0xB3, 0xF8, 0x20, 0x95, 0x96};
    assert_memory_equal(secret_of("he-l lo").room, EXPECTED, sizeof EXPECTED);
}

TEST(made_codes_use_every_symbol_in_every_place) {
    bool seen[24][128] = {0};
    for (int32_t i = 0; i < 2000; i++) {
        char code[QN_WIRE_CODE_SIZE];
        qn_wire_make_code(code);
        assert_int_equal(strlen(code), QN_COUNT(seen));
        for (int32_t place = 0; code[place]; place++) {
            seen[place][(uint8_t)code[place]] = true;
        }
    }
    for (int32_t place = 0; place < QN_COUNT(seen); place++) {
        int32_t symbols = 0;
        for (int32_t i = 0; i < QN_COUNT(seen[0]); i++) {
            symbols += seen[place][i];
        }
        assert_int_equal(symbols, place % 5 == 4 ? 1 : 32);
    }
}

TEST(no_bit_of_a_hello_or_a_message_can_be_changed) {
    const qn_hello hello = started(false).hello;
    qn_seal host = started(true);
    for (size_t bit = 0; bit < 8 * sizeof hello; bit++) {
        qn_hello changed = hello;
        ((uint8_t *)&changed)[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_false(agrees(&host, &changed));
    }
    pair both = agreed();
    for (qn_packet_kind kind = QN_PACKET_UNSURE; kind <= QN_PACKET_RECEIPT; kind++) {
        const sealed message = wrap(&both.guest, kind);
        for (size_t bit = 0; bit < 8 * message.size; bit++) {
            sealed changed = message;
            changed.body[bit / 8] ^= (uint8_t)(1U << bit % 8);
            assert_false(takes(&both.host, changed));
        }
        sealed relabelled = message;
        relabelled.kind = kind == QN_PACKET_SURE ? QN_PACKET_RECEIPT : QN_PACKET_SURE;
        assert_false(takes(&both.host, relabelled));
        assert_true(takes(&both.host, message));
        assert_false(takes(&both.host, message));
    }
}

TEST(a_message_is_good_only_on_its_own_link_and_in_its_own_direction) {
    pair first = agreed();
    pair second = agreed();
    const sealed message = wrap(&first.guest, QN_PACKET_SURE);
    assert_false(takes(&second.host, message));
    assert_false(takes(&first.guest, message));

    qn_seal later_host = started(true);
    assert_false(agrees(&later_host, &first.host.hello));
    assert_true(agrees(&later_host, &first.guest.hello));
    assert_false(takes(&later_host, message));
    assert_true(takes(&first.host, message));
}

TEST(unsure_messages_are_taken_once_in_any_order_unless_64_behind) {
    enum { COUNT = 400 };
    static sealed messages[COUNT];
    pair both = agreed();
    /* The three bytes of a number wrap half way through. */
    both.guest.out.unsure_count = both.host.in.unsure_count = (1 << 24) - COUNT / 2;
    for (int32_t i = 0; i < COUNT; i++) {
        messages[i] = wrap(&both.guest, QN_PACKET_UNSURE);
    }
    bool was_taken[COUNT] = {0};
    int32_t highest = 0;
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < 4 * COUNT; i++) {
        const int32_t next = qn_clamp(i / 4 + qn_rng_range(&rng, -50, 50), 0, COUNT - 1);
        const bool expected = !was_taken[next] && highest - next < 64;
        assert_int_equal(takes(&both.host, messages[next]), expected);
        was_taken[next] |= expected;
        highest = qn_max(highest, next);
    }
}

TEST(addresses_are_read_in_each_of_their_forms) {
    static const struct {
        const char *text, *host; /* No host if it is refused. */
        uint16_t port;
        bool is_to_listen;
    } CASES[] = {
        {"a.example:7000", "a.example", 7000},
        {"ws://a.example", "a.example", 80},
        {"wss://a.example/play", "a.example", 443},
        {"wss://127.0.0.1:65535/", "127.0.0.1", 65535},
        {"7000", "", 7000, true},
        {"127.0.0.1:0", "127.0.0.1", 0, true},
        {"", .is_to_listen = true},
        {"7000"},
        {":7000"},
        {"a.example:0"},
        {"a.example:"},
        {"a.example:70x"},
        {"a.example:99999999999999999999999"},
        {"http://a.example:7000"},
        {"[::1]:7000"},
    };
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        qn_address address;
        const bool is_read = qn_address_read(CASES[i].text, CASES[i].is_to_listen, &address, NULL);
        assert_int_equal(is_read, CASES[i].host != NULL);
        if (is_read) {
            assert_string_equal(address.host, CASES[i].host);
            assert_int_equal(address.port, CASES[i].port);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_named_by_a_keyed_hash_of_the_plain_code),
        cmocka_unit_test(made_codes_use_every_symbol_in_every_place),
        cmocka_unit_test(no_bit_of_a_hello_or_a_message_can_be_changed),
        cmocka_unit_test(a_message_is_good_only_on_its_own_link_and_in_its_own_direction),
        cmocka_unit_test(unsure_messages_are_taken_once_in_any_order_unless_64_behind),
        cmocka_unit_test(addresses_are_read_in_each_of_their_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
