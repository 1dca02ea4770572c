#include "support/support.h"

#include "world/entities.h"

#include <quoin/random.h>

enum { LIMIT = 400, HEALTH = 0, TARGET = 1 };

static const qn_component PARTS[] = {{"health", sizeof(int32_t)}, {"target", sizeof(qn_vec3)}};
static const qn_entity_kind KINDS[] = {
    {"thing", .tags = 1, .senses = 1, .components = 1U << HEALTH}};
static const qn_tables TABLES = {.entities = KINDS,
                                 .entity_count = 1,
                                 .components = PARTS,
                                 .component_count = 2,
                                 .max_entities = LIMIT};

TEST(a_handle_finds_nothing_once_its_slot_is_reused) {
    qn_entities all;
    qn_entities_init(&all, &TABLES);
    qn_entity *first = qn_entity_spawn(&all, 0, qn_v3(0, 0, 0));
    qn_handle stale = first->handle;
    *(int32_t *)qn_entity_component(&all, first, HEALTH) = 9;
    assert_null(qn_entity_component(&all, first, TARGET));
    *(qn_vec3 *)qn_entity_attach(&all, first, TARGET) = qn_v3(1, 2, 3);
    assert_int_equal(*(int32_t *)qn_entity_component(&all, first, HEALTH), 9);
    qn_entity_detach(&all, first, TARGET);
    assert_null(qn_entity_component(&all, first, TARGET));
    assert_true(((qn_vec3 *)qn_entity_attach(&all, first, TARGET))->z == 0);
    qn_entity_destroy(&all, stale);
    qn_entity *second = qn_entity_spawn(&all, 0, qn_v3(0, 0, 0));
    assert_ptr_equal(second, first);
    assert_null(qn_entity_get(&all, stale));
    qn_entity_destroy(&all, stale);
    assert_ptr_equal(qn_entity_get(&all, second->handle), second);
    assert_int_equal(*(int32_t *)qn_entity_component(&all, second, HEALTH), 0);
    while (qn_entity_spawn(&all, 0, qn_v3(0, 0, 0))) {
    }
    assert_int_equal(qn_entity_count(&all), LIMIT);
    qn_entities_free(&all);
}

static qn_box random_box(qn_rng *rng) {
    qn_vec3 centre = {qn_rng_float(rng, -30, 30), 0, 0};
    centre.y = qn_rng_float(rng, -30, 30);
    float side = qn_rng_float(rng, 0.1F, qn_rng_one_in(rng, 10) ? 20 : 4);
    return qn_box_around(centre, qn_v3(side, side, 1));
}

TEST(the_index_finds_what_a_scan_finds_in_the_same_order) {
    qn_entities all;
    qn_entities_init(&all, &TABLES);
    qn_rng rng = qn_rng_seed(5);
    for (int32_t i = 0; i < LIMIT; i++) {
        qn_box box = random_box(&rng);
        qn_entity_spawn(&all, 0, qn_v3_lerp(box.min, box.max, 0.5F))->size =
            qn_v3_sub(box.max, box.min);
    }
    for (int32_t query = 0; query < 500; query++) {
        qn_box box = random_box(&rng);
        /* One is replaced by a newcomer in the same place, and another by one in the box. */
        for (int32_t i = 0; query % 3 == 0 && i < 2; i++) {
            const qn_entity leaver = *qn_entities_slot(&all, qn_rng_below(&rng, LIMIT));
            qn_entity_destroy(&all, leaver.handle);
            qn_entity_spawn(&all, 0, qn_v3(0, 0, 0))->position = i ? box.min : leaver.position;
        }
        qn_entity *found[LIMIT];
        int32_t count = qn_entities_query(&all, box, 1, found, LIMIT);
        int32_t expected = 0;
        for (qn_entity *at = qn_entity_next(&all, NULL); at; at = qn_entity_next(&all, at)) {
            if (qn_box_overlaps(qn_entity_box(at), box)) {
                assert_true(expected < count && found[expected++] == at);
            }
        }
        assert_int_equal(count, expected);
    }
    qn_entities_free(&all);
}

/* Moves the first entity to `x`, and returns its contacts as digits: 1 begin, 2 stay, 3 end. */
static int32_t contacts_at(qn_entities *all, float x) {
    qn_entities_begin_tick(all);
    qn_entity_next(all, NULL)->position.x = x;
    int32_t count = 0;
    const qn_contact *contacts = qn_entities_contacts(all, &count);
    int32_t digits = 0;
    for (int32_t i = 0; i < count; i++) {
        digits = digits * 10 + (int32_t)contacts[i].phase + 1;
    }
    return digits;
}

TEST(a_contact_begins_stays_and_ends_even_at_speed) {
    qn_entities all;
    qn_entities_init(&all, &TABLES);
    qn_entity_spawn(&all, 0, qn_v3(0, 0, 0));
    qn_entity_spawn(&all, 0, qn_v3(5, 0, 0))->senses = 0;
    assert_int_equal(contacts_at(&all, 4), 0);
    assert_int_equal(contacts_at(&all, 4.5F), 1);
    assert_int_equal(contacts_at(&all, 5.5F), 2);
    assert_int_equal(contacts_at(&all, 9), 3);
    assert_int_equal(contacts_at(&all, -20), 13);
    qn_entity_spawn(&all, 0, qn_v3(-20, 0, 0))->senses = 0;
    assert_int_equal(contacts_at(&all, -20), 1);
    assert_int_equal(contacts_at(&all, -20), 2);
    qn_entities_free(&all);
}

static void open_pool(qn_entities *all, qn_tables *tables, int32_t limit) {
    *tables = TABLES;
    tables->max_entities = limit;
    qn_entities_init(all, tables);
}

/* Flat, tall or deep by the seed, of mixed sizes and masks, with one far from the rest. */
static void scatter_crowd(qn_entities *all, qn_rng *rng, int32_t seed) {
    const qn_vec3 spreads[] = {{30, 30, 0}, {1, 2, 150}, {8, 8, 8}, {0.5F, 300, 0}};
    const qn_vec3 spread = spreads[seed % QN_COUNT(spreads)];
    const uint32_t masks[] = {0, 1, 1, 2, 6, 0x80000001, UINT32_MAX};
    for (int32_t i = seed % 5 == 0 ? LIMIT - 12 : 0; i < LIMIT; i++) {
        qn_vec3 at = random_v3(rng, -1, 1);
        qn_entity *entity =
            qn_entity_spawn(all, 0, qn_v3(at.x * spread.x, at.y * spread.y, at.z * spread.z));
        entity->size = random_v3(rng, 0.1F, qn_rng_one_in(rng, 30) ? 200 : 3);
        entity->tags = masks[qn_rng_below(rng, QN_COUNT(masks))];
        entity->senses = masks[qn_rng_below(rng, QN_COUNT(masks))];
        entity->shape = qn_rng_one_in(rng, 20) ? QN_SHAPE_NONE : QN_SHAPE_TRIGGER;
    }
    const float far[] = {3, 1e9F, -INFINITY, NAN};
    qn_entity *stray = qn_entity_next(all, NULL);
    stray->position.y = stray->previous.y = far[seed / 4 % QN_COUNT(far)];
    qn_entity_destroy(all, qn_entity_next(all, stray)->handle);
}

static bool is_sensed(const qn_entity *self, const qn_entity *other) {
    return self != other && (self->senses & other->tags) && self->shape != QN_SHAPE_NONE &&
           other->shape != QN_SHAPE_NONE &&
           qn_box_overlaps(qn_entity_box(self), qn_entity_box(other));
}

TEST(contacts_are_those_that_comparing_every_pair_finds_in_the_same_order) {
    for (int32_t seed = 0; seed < sweep_size(32, 2000); seed++) {
        qn_entities all;
        qn_entities_init(&all, &TABLES);
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        scatter_crowd(&all, &rng, seed);
        int32_t count = 0;
        const qn_contact *contacts = qn_entities_contacts(&all, &count);
        int32_t expected = 0;
        QN_EACH_ENTITY(self, &all) {
            QN_EACH_ENTITY(other, &all) {
                if (is_sensed(self, other)) {
                    assert_true(expected < count);
                    assert_int_equal(contacts[expected].self.bits, self->handle.bits);
                    assert_int_equal(contacts[expected++].other.bits, other->handle.bits);
                }
            }
        }
        assert_int_equal(count, expected);
        qn_entities_free(&all);
    }
}

/* So many are swept in several shares. Each overlaps the eight around it. */
TEST(each_of_a_large_lattice_meets_its_neighbours_once) {
    enum { SIDE = 200 };
    qn_entities all;
    qn_tables tables;
    open_pool(&all, &tables, SIDE * SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const qn_vec3 at = qn_cell_corner(qn_cell_at(i % SIDE, i / SIDE, 0));
        qn_entity_spawn(&all, 0, at)->size = qn_v3(1.5F, 1.5F, 1);
    }
    int32_t count = 0;
    const qn_contact *contacts = qn_entities_contacts(&all, &count);
    assert_int_equal(count, 4 * SIDE * (SIDE - 1) + 4 * (SIDE - 1) * (SIDE - 1));
    for (const qn_contact *at = contacts + 1; at < contacts + count; at++) {
        assert_true(at[-1].self.bits < at->self.bits ||
                    (at[-1].self.bits == at->self.bits && at[-1].other.bits < at->other.bits));
    }
    qn_entities_free(&all);
}

TEST(a_crowd_on_one_spot_is_whole_up_to_the_limit_and_is_told_of_past_it) {
    const int32_t crowds[] = {1000, 4000, 65535};
    for (int32_t i = 0; i < QN_COUNT(crowds); i++) {
        qn_entities all;
        qn_tables tables;
        open_pool(&all, &tables, crowds[i]);
        while (qn_entity_spawn(&all, 0, qn_v3(1, 1, 0))) {
        }
        int32_t count = 0;
        qn_entities_contacts(&all, &count);
        assert_int_equal(count, i == 0 ? 1000 * 999 : QN_MAX_CONTACT_PAIRS);
        qn_error err = {""};
        assert_int_equal(qn_entities_check(&all, &err), i == 0);
        assert_contains(err.message, i == 0 ? "" : "limit of 1000000");
        qn_entities_begin_tick(&all);
        assert_true(qn_entities_check(&all, NULL));
        qn_entities_free(&all);
    }
}

/* Compared pair by pair they would take five thousand million steps. */
TEST(a_hundred_thousand_shots_on_one_spot_all_meet_their_one_target) {
    enum { COUNT = 100000, SHOT = 1, FOE = 2 };
    qn_entities all;
    qn_tables tables;
    open_pool(&all, &tables, COUNT);
    qn_entity *last = NULL;
    for (int32_t i = 1; i <= COUNT; i++) {
        last = qn_entity_spawn(&all, 0, qn_v3(1, 1, 0));
        last->tags = i < COUNT ? SHOT : FOE;
        last->senses = i < COUNT ? FOE : SHOT;
    }
    int32_t count = 0;
    const qn_contact *contacts = qn_entities_contacts(&all, &count);
    assert_int_equal(count, 2 * (COUNT - 1));
    const qn_handle foe = contacts[0].other;
    assert_ptr_equal(qn_entity_get(&all, foe), last);
    qn_entity_destroy(&all, foe);
    assert_ptr_equal(qn_entity_spawn(&all, 0, qn_v3(0, 0, 0)), last);
    assert_null(qn_entity_get(&all, foe));
    qn_entities_free(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_finds_nothing_once_its_slot_is_reused),
        cmocka_unit_test(the_index_finds_what_a_scan_finds_in_the_same_order),
        cmocka_unit_test(a_contact_begins_stays_and_ends_even_at_speed),
        cmocka_unit_test(contacts_are_those_that_comparing_every_pair_finds_in_the_same_order),
        cmocka_unit_test(each_of_a_large_lattice_meets_its_neighbours_once),
        cmocka_unit_test(a_crowd_on_one_spot_is_whole_up_to_the_limit_and_is_told_of_past_it),
        cmocka_unit_test(a_hundred_thousand_shots_on_one_spot_all_meet_their_one_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
