/* The workshop's machines, which only the contact of their teeth moves. */
#include "gears/rules/machine.h"
#include "support/support.h"
#include "world/field_values.h"

#include <quoin/offscreen.h>
#include <quoin/stage.h>

#include <string.h>

enum { SECOND = QN_TICKS_PER_SECOND };

static qn_session *open_machine(const char *machine, uint64_t seed) {
    qn_settings settings = qn_settings_default(&gears_game.tables);
    qn_error err;
    assert_ok(qn_settings_set(&settings, "machine", machine, &err), err);
    qn_session *session = qn_session_create(
        &gears_game,
        &(qn_session_desc){.sim = {.settings = &settings, .seed = seed}, .record = true}, &err);
    assert_ok(session, err);
    return session;
}

static void run(qn_session *session, int32_t ticks) {
    qn_error err;
    for (int32_t i = 0; i < ticks; i++) {
        assert_ok(qn_session_tick(session, (qn_input){0}, &err), err);
    }
}

static const gears_state *state_of(const qn_session *session) {
    return qn_sim_state(qn_session_sim(session));
}

static double turns(const qn_session *session, int32_t gear) {
    return state_of(session)->bodies[gear].motion.pose.angle / (2 * M_PI);
}

/* Adds a gear, snapped to whatever is near. */
static void add(qn_session *session, qn_placement gear, double x, double y) {
    const gears_parts *parts = gears_parts_of(qn_session_sim(session));
    qn_cog self = cog_from(&gear, NULL);
    assert_true(self.valid);
    self.pose = (qn_pose){x, y, 0};
    cog_snap(&self, parts->cogs, parts->count, 10);
    qn_placement *added = qn_level_place(qn_session_draft(session), 0, qn_cell_at(0, 0, 0));
    gear.id = added->id;
    *added = gear;
    cog_place_at(added, self.pose.x, self.pose.y);
    qn_session_apply(session);
    qn_session_end_step(session);
}

static qn_placement gear_of(int32_t teeth, qn_cog_mount mount) {
    qn_placement gear = {0};
    for (int32_t i = 0; i < GEARS_FIELD_COUNT; i++) {
        gear.fields[i] = (float)gears_fields[i].initial;
    }
    gear.fields[GEARS_TEETH] = (float)teeth;
    gear.fields[GEARS_MOUNT] = (float)mount;
    return gear;
}

/* Checks that every meshing pair stays in step, to within `teeth`, and that nothing jams. */
static void run_in_step(qn_session *session, int32_t ticks, double teeth) {
    for (int32_t tick = 0; tick < ticks; tick += 10) {
        run(session, 10);
        const gears_parts *parts = gears_parts_of(qn_session_sim(session));
        for (int32_t i = 0; i < parts->count; i++) {
            assert_int_equal(state_of(session)->bodies[i].flags, 0);
            for (int32_t other = 0; other < i; other++) {
                if (qn_cog_meet(&parts->cogs[i], &parts->cogs[other]) != QN_COGS_APART) {
                    assert_float_equal(qn_cog_phase_error(&parts->cogs[i], &parts->cogs[other]), 0,
                                       teeth);
                }
            }
        }
    }
}

/* The turns of each gear during `ticks`. */
static void measure_turns(qn_session *session, int32_t ticks, double *made) {
    for (int32_t i = 0; i < state_of(session)->count; i++) {
        made[i] = -turns(session, i);
    }
    run_in_step(session, ticks, 0.08);
    for (int32_t i = 0; i < state_of(session)->count; i++) {
        made[i] += turns(session, i);
    }
}

TEST(an_18_to_36_pair_holds_its_ratio_for_a_minute) {
    qn_session *session = open_machine("empty", 1);
    add(session, gear_of(18, QN_COG_MOTOR), 200, 200);
    add(session, gear_of(36, QN_COG_PINNED), 275, 240);
    const gears_parts *parts = gears_parts_of(qn_session_sim(session));
    assert_float_equal(qn_cog_distance(&parts->cogs[0], &parts->cogs[1]), 3 * (18 + 36) / 2.0,
                       1e-3);
    double made[2];
    measure_turns(session, 60 * SECOND, made);
    print_message("ratio %.6f\n", made[0] / made[1]);
    assert_float_equal(made[0], 20, 0.1);
    assert_float_equal((made[0] / made[1]), -2, 0.002);
    assert_float_equal(state_of(session)->bodies[1].ratio, -0.5, 1e-6);
    qn_session_destroy(session);
}

/* The handbook pair: module 3, 12 and 24 teeth, shifted by 0.6 and 0.36. */
TEST(a_gear_is_exported_with_the_tips_that_its_mate_needs) {
    const double tips[] = {44.840, 79.400};
    qn_session *session = open_machine("empty", 1);
    for (int32_t i = 0; i < 2; i++) {
        qn_placement gear = gear_of(12 + 12 * i, QN_COG_PINNED);
        gear.fields[GEARS_MODULE] = 3;
        gear.fields[GEARS_SHIFT] = i == 0 ? 0.6F : 0.36F;
        add(session, gear, 200 + 57 * i, 200);
    }
    const gears_parts *parts = gears_parts_of(qn_session_sim(session));
    qn_cog fitted[] = {parts->cogs[0], parts->cogs[1]};
    qn_machine_fit(fitted, 2);
    for (int32_t i = 0; i < 2; i++) {
        assert_float_equal(fitted[i].sizes.tip_diameter, tips[i], 0.001);
    }
    qn_session_destroy(session);
}

TEST(fifty_gears_skip_no_tooth) {
    qn_session *session = open_machine("train", 1);
    assert_int_equal(state_of(session)->count, 50);
    assert_int_equal(state_of(session)->meshes, 49);
    double made[50];
    measure_turns(session, sweep_size(3, 60) * SECOND, made);
    const qn_cog *cogs = gears_parts_of(qn_session_sim(session))->cogs;
    assert_true(made[0] > 0.4);
    for (int32_t i = 1; i < 50; i++) {
        assert_float_equal((made[i] * cogs[i].gear.teeth), (-made[i - 1] * cogs[i - 1].gear.teeth),
                           0.1);
    }
    qn_session_destroy(session);
}

TEST(the_clock_and_the_planetary_set_have_their_ratios) {
    double made[GEARS_MAX];
    qn_session *session = open_machine("clock", 1);
    run(session, 3 * SECOND);
    measure_turns(session, 3 * SECOND, made);
    assert_float_equal((made[0] / made[3]), 60, 1);
    assert_float_equal(state_of(session)->bodies[7].ratio, (1.0 / 720), 1e-8);
    qn_session_draft(session)->placements.items[0].fields[GEARS_RPM] = -1;
    qn_session_apply(session);
    run(session, 3 * SECOND);
    measure_turns(session, 3 * SECOND, made);
    assert_float_equal((made[0] * 60), -3, 0.03); /* The second hand keeps time. */
    qn_session_destroy(session);

    session = open_machine("planetary", 1);
    run(session, SECOND);
    measure_turns(session, 2 * SECOND, made);
    assert_float_equal((made[1] / made[0]), (1 + 60.0 / 24), 0.01);
    assert_float_equal(state_of(session)->bodies[0].ratio, (1 / 3.5), 1e-6);
    qn_session_destroy(session);
}

TEST(the_workshop_and_surprises_run) {
    for (int32_t seed = 0; seed <= sweep_size(1, 30); seed++) {
        qn_session *session = open_machine(seed == 0 ? "workshop" : "surprise", (uint64_t)seed);
        run_in_step(session, SECOND, 0.08);
        assert_true(state_of(session)->bodies[0].train_size >= 13);
        for (int32_t i = 0; i < state_of(session)->count; i++) {
            const gears_body *body = &state_of(session)->bodies[i];
            assert_int_equal(fabsf(body->speed) > 0.3F, body->train == 0);
        }
        qn_session_destroy(session);
    }
}

TEST(the_fastest_motor_skips_no_tooth) {
    qn_session *session = open_machine("empty", 1);
    qn_placement motor = gear_of(30, QN_COG_MOTOR);
    motor.fields[GEARS_RPM] = 600;
    add(session, motor, 200, 200);
    add(session, gear_of(12, QN_COG_PINNED), 263, 200);
    double made[] = {-turns(session, 0), -turns(session, 1)};
    run(session, 2 * SECOND);
    assert_true(turns(session, 0) > 10);
    assert_float_equal((30 * (made[0] + turns(session, 0))), (-12 * (made[1] + turns(session, 1))),
                       0.2);
    qn_session_destroy(session);
}

TEST(a_pinion_drives_a_rack_and_straight_teeth_drive_each_other) {
    qn_session *session = open_machine("empty", 1);
    qn_placement rack = gear_of(20, QN_COG_PINNED);
    rack.fields[GEARS_PROFILE] = QN_GEAR_RACK;
    add(session, gear_of(18, QN_COG_MOTOR), 200, 100);
    add(session, rack, 180, 70);
    qn_placement straight = gear_of(10, QN_COG_MOTOR);
    straight.fields[GEARS_PROFILE] = QN_GEAR_STRAIGHT;
    add(session, straight, 200, 300);
    straight.fields[GEARS_MOUNT] = QN_COG_PINNED;
    add(session, straight, 245, 300);
    assert_int_equal(state_of(session)->meshes, 2);
    const gears_state start = *state_of(session);
    run(session, SECOND);
    double slid = state_of(session)->bodies[1].motion.pose.x - start.bodies[1].motion.pose.x;
    assert_float_equal(slid, (turns(session, 0) * M_PI * 54), 0.3);
    run(session, 3 * SECOND);
    assert_true(turns(session, 2) > 1.2);
    assert_float_equal((turns(session, 3) - start.bodies[3].motion.pose.angle / (2 * M_PI)),
                       -turns(session, 2), 0.03);
    qn_session_destroy(session);
}

TEST(a_rack_that_runs_off_its_pinion_leaves_the_train) {
    for (int32_t teeth = 10; teeth <= 40; teeth += 15) {
        qn_session *session = open_machine("empty", 1);
        qn_placement motor = gear_of(teeth, QN_COG_MOTOR);
        motor.fields[GEARS_RPM] = 150.0F / (float)teeth;
        qn_placement rack = gear_of(6, QN_COG_PINNED);
        rack.fields[GEARS_PROFILE] = QN_GEAR_RACK;
        add(session, motor, 200, 200);
        add(session, rack, 210, 200 - 1.5 * teeth);
        run(session, SECOND / 4);
        assert_int_equal(state_of(session)->meshes, 1);
        assert_int_equal(state_of(session)->bodies[1].train_size, 2);
        run(session, 3 * SECOND);
        assert_int_equal(state_of(session)->meshes, 0);
        assert_int_equal(state_of(session)->bodies[1].train_size, 1);
        assert_int_equal(state_of(session)->bodies[1].flags, 0);
        qn_session_destroy(session);
    }
}

TEST(a_triangle_of_gears_jams_until_it_is_undone) {
    for (int32_t teeth = 18; teeth <= 21; teeth++) { /* Some close in step, and some tip to tip. */
        qn_session *session = open_machine("empty", 1);
        add(session, gear_of(18, QN_COG_MOTOR), 200, 200);
        add(session, gear_of(18, QN_COG_PINNED), 254, 200);
        add(session, gear_of(teeth, QN_COG_PINNED), 227, 248);
        assert_int_equal(state_of(session)->meshes, 3);
        run(session, 2 * SECOND);
        assert_true(fabs(turns(session, 0)) < 0.01);
        assert_true(state_of(session)->bodies[1].flags & GEARS_BLOCKED);
        assert_true(state_of(session)->bodies[1].flags & GEARS_STALLED);
        assert_true(qn_session_undo(session));
        run(session, SECOND);
        assert_true(turns(session, 0) > 0.2);
        assert_int_equal(state_of(session)->bodies[1].flags, 0);
        qn_session_destroy(session);
    }
}

TEST(a_gear_on_top_of_another_waits_for_room) {
    qn_session *session = open_machine("empty", 1);
    add(session, gear_of(18, QN_COG_MOTOR), 200, 200);
    add(session, gear_of(18, QN_COG_PINNED), 225, 200);
    run(session, SECOND);
    assert_int_equal(state_of(session)->bodies[0].flags, 0);
    assert_int_equal(state_of(session)->bodies[1].flags, GEARS_CLASHES);
    qn_level *draft = qn_session_draft(session);
    qn_level_remove(draft, draft->placements.items[0].id);
    qn_session_apply(session);
    assert_int_equal(state_of(session)->bodies[0].flags, 0);
    qn_session_destroy(session);
}

TEST(loose_gears_fall_and_the_run_replays_and_rewinds_exactly) {
    qn_session *session = open_machine("workshop", 1);
    add(session, gear_of(12, QN_COG_LOOSE), 530, 60);
    run(session, 5);
    qn_session_draft(session)->settings.numbers[GEARS_SETTING_GRAVITY] = 1;
    qn_session_apply(session);
    run(session, 100);
    const gears_state *state = state_of(session);
    assert_float_equal(state->bodies[state->count - 1].motion.pose.y, 21, 0.7); /* On its tips. */
    uint64_t hash = qn_sim_hash(qn_session_sim(session));
    assert_int_equal(qn_session_rewind(session, 37), 37);
    run(session, 37);
    assert_int_equal(qn_sim_hash(qn_session_sim(session)), hash);

    qn_error err;
    assert_ok(qn_session_save_replay(session, scratch_path("fall.replay").text, &err), err);
    command_result result = run_quoin("play gears --replay fall.replay --headless --report");
    assert_string_equal(result.err, "");
    assert_int_equal(result.out[0], '{'); /* Nothing of Chipmunk's comes first. */
    assert_contains(result.out, qn_path_format("%016llx", (unsigned long long)hash).text);
    qn_session_destroy(session);
}

/* Changes one field of one gear, or its place, to anything that a level file may hold. */
static void meddle(qn_session *session, qn_rng *rng) {
    qn_level *draft = qn_session_draft(session);
    qn_placement *gear = &draft->placements.items[qn_rng_below(rng, draft->placements.count)];
    int32_t index = qn_rng_one_in(rng, 3) ? GEARS_MOUNT : qn_rng_below(rng, GEARS_FIELD_COUNT);
    const qn_field *field = &gears_fields[index];
    float wild = qn_rng_float(rng, (float)qn_field_min(field), (float)qn_field_max(field));
    float value =
        qn_rng_one_in(rng, 4) || field->choices ? wild : qn_lerp(gear->fields[index], wild, 0.05F);
    gear->fields[index] = field->type == QN_FIELD_FLOAT ? value : roundf(value);
    if (qn_rng_one_in(rng, 3)) {
        gear->at.x = qn_rng_float(rng, 0, GEARS_BOARD_COLUMNS - 1);
        gear->at.y = qn_rng_float(rng, 0, GEARS_BOARD_ROWS - 1);
    }
    draft->settings.numbers[GEARS_SETTING_GRAVITY] = qn_rng_below(rng, 2);
    qn_session_apply(session);
    qn_session_end_step(session);
}

TEST(no_edit_throws_a_gear_away_or_spoils_the_replay) {
    static const char *const MACHINES[] = {"planetary", "workshop", "clock"};
    for (int32_t seed = 0; seed < sweep_size(2, 90); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        qn_session *session = open_machine(MACHINES[seed % QN_COUNT(MACHINES)], 1);
        for (int32_t edit = 0; edit < 25; edit++) {
            meddle(session, &rng);
            run(session, 3);
        }
        for (int32_t i = 0; i < state_of(session)->count; i++) {
            qn_pose pose = state_of(session)->bodies[i].motion.pose;
            assert_true(isfinite(pose.angle) && hypot(pose.x, pose.y) < 1e5);
        }
        assert_true(qn_session_save_replay(session, scratch_path("edits.replay").text, NULL));
        command_result result = run_quoin("play gears --replay edits.replay --headless");
        assert_null(strstr(result.err, "Chipmunk"));
        assert_int_equal(result.status, 0);
        qn_session_destroy(session);
    }
}

/* The planetary set, with a rack that runs out and with loose parts of every profile falling. */
static qn_session *open_scrapyard(qn_rng *rng) {
    qn_session *session = open_machine("planetary", 1);
    qn_placement part = gear_of(12, QN_COG_MOTOR);
    part.fields[GEARS_RPM] = 90;
    add(session, part, 60, 120);
    part.fields[GEARS_PROFILE] = QN_GEAR_RACK;
    part.fields[GEARS_TEETH] = 6;
    part.fields[GEARS_MOUNT] = QN_COG_PINNED;
    add(session, part, 50, 100);
    for (int32_t i = 0; i < 8; i++) {
        part = gear_of(10, QN_COG_LOOSE);
        part.fields[GEARS_PROFILE] = (float)(i % 4);
        if (i % 4 == QN_GEAR_INTERNAL) {
            part.fields[GEARS_TEETH] = 36;
            part.fields[GEARS_MODULE] = 1.5F;
        }
        const int32_t row = i % 4;
        add(session, part, qn_rng_float(rng, 50, 70) + (i < 4 ? 0 : 440), 170 + 62 * row);
    }
    qn_session_draft(session)->settings.numbers[GEARS_SETTING_GRAVITY] = 1;
    qn_session_apply(session);
    qn_session_end_step(session);
    return session;
}

/* The space that Chipmunk keeps has a different past in each of these. */
TEST(every_tick_of_an_edited_run_is_reached_again_by_rewind_by_replay_and_from_a_copy) {
    enum { MOST_TICKS = 240 };
    const int32_t ticks = sweep_size(48, MOST_TICKS);
    for (int32_t seed = 0; seed < sweep_size(1, 12); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        qn_session *session = open_scrapyard(&rng);
        uint64_t hashes[MOST_TICKS + 1];
        for (int32_t tick = 0; tick < ticks; tick++) {
            if (tick % 13 == 12 || tick % 60 == QN_KEYFRAME_TICKS) {
                meddle(session, &rng);
            }
            hashes[tick] = qn_sim_hash(qn_session_sim(session));
            qn_sim *copy = qn_sim_clone_silent(qn_session_sim(session), NULL);
            qn_sim_tick(copy, (qn_input){0});
            run(session, 1);
            assert_memory_equal(qn_sim_state(copy), state_of(session), sizeof(gears_state));
            qn_sim_destroy(copy);
        }
        const qn_path path = scratch_path("scrap.replay");
        assert_true(qn_session_save_replay(session, path.text, NULL));
        qn_session *replay =
            qn_session_create(&gears_game, &(qn_session_desc){.replay = path.text}, NULL);
        run(replay, ticks);
        assert_int_equal(qn_sim_hash(qn_session_sim(replay)), qn_sim_hash(qn_session_sim(session)));
        for (int32_t tick = ticks - 1; tick >= 0; tick--) {
            assert_int_equal(qn_session_rewind(session, 1), 1);
            assert_int_equal(qn_sim_hash(qn_session_sim(session)), hashes[tick]);
        }
        qn_session_destroy(replay);
        qn_session_destroy(session);
    }
}

/* Where the camera is if the first frame comes after the workshop's loose gear fell for `ticks`. */
static qn_vec3 first_eye(int32_t ticks) {
    qn_settings settings = qn_settings_default(&gears_game.tables);
    qn_error err;
    assert_ok(qn_settings_set(&settings, "gravity", "true", &err), err);
    const qn_session_desc desc = {.sim = {.settings = &settings, .seed = 7}};
    qn_stage stage;
    assert_ok(qn_stage_open(&stage, &gears_game, &desc, &err), err);
    run(stage.session, ticks);
    qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, 64, 36, &err);
    assert_ok(offscreen, err);
    const qn_vec3 eye = qn_stage_aim(&stage, qn_offscreen_begin(offscreen), 1).camera3.eye;
    qn_offscreen_destroy(offscreen);
    qn_stage_close(&stage);
    return eye;
}

TEST(the_opening_view_is_the_same_whichever_tick_is_drawn_first) {
    const qn_vec3 at_once = first_eye(0);
    const qn_vec3 later = first_eye(2 * SECOND);
    assert_memory_equal(&at_once, &later, sizeof later);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_18_to_36_pair_holds_its_ratio_for_a_minute),
        cmocka_unit_test(a_gear_is_exported_with_the_tips_that_its_mate_needs),
        cmocka_unit_test(fifty_gears_skip_no_tooth),
        cmocka_unit_test(the_clock_and_the_planetary_set_have_their_ratios),
        cmocka_unit_test(the_workshop_and_surprises_run),
        cmocka_unit_test(the_fastest_motor_skips_no_tooth),
        cmocka_unit_test(a_pinion_drives_a_rack_and_straight_teeth_drive_each_other),
        cmocka_unit_test(a_rack_that_runs_off_its_pinion_leaves_the_train),
        cmocka_unit_test(a_triangle_of_gears_jams_until_it_is_undone),
        cmocka_unit_test(a_gear_on_top_of_another_waits_for_room),
        cmocka_unit_test(loose_gears_fall_and_the_run_replays_and_rewinds_exactly),
        cmocka_unit_test(no_edit_throws_a_gear_away_or_spoils_the_replay),
        cmocka_unit_test(
            every_tick_of_an_edited_run_is_reached_again_by_rewind_by_replay_and_from_a_copy),
        cmocka_unit_test(the_opening_view_is_the_same_whichever_tick_is_drawn_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
