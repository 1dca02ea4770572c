/* The editor, and each game's own panel, under random mouse and key events. */
#include "soak/mischief.h"
#include "soak/monkey.h"
#include "soak/rig.h"

typedef struct {
    soak_rig rig;
    soak_monkey monkey;
    int32_t edits; /* Frames after which the level was another. */
} soak_desk;

static void resize_window(soak_desk *desk) {
    static const qn_cell SIZES[] = {{960, 540}, {800, 600}, {1280, 720}, {1, 1}, {300, 900}};
    const bool odd = qn_rng_one_in(&desk->rig.rng, 3);
    const qn_cell size = SIZES[odd ? qn_rng_below(&desk->rig.rng, QN_COUNT(SIZES)) : 0];
    rig_resize(&desk->rig, size);
    desk->monkey.size = qn_v2((float)size.x, (float)size.y);
    desk->rig.ui_input.scale = odd && qn_rng_one_in(&desk->rig.rng, 2) ? 1.25F : 1;
}

static void run_frame(soak_desk *desk) {
    enum { CHORE_ODDS = 30, FREEZE_ODDS = 100, REWIND_ODDS = 300, RESIZE_ODDS = 300 };
    enum { RENDER_ODDS = 200 };
    soak_rig *rig = &desk->rig;
    const uint64_t level_before = qn_sim_level_hash(rig->stage.sim);
    rig_send(rig, monkey_next(&desk->monkey, qn_ui_is_choosing_file(rig->ui)));
    rig->frozen ^= qn_rng_one_in(&rig->rng, FREEZE_ODDS);
    if (!rig->frozen || rig->steps > 0) {
        rig->steps = 0;
        rig->input = mischief_input(&rig->rng, rig->stage.game, rig->input);
        rig_tick(rig, rig->input);
    }
    if (qn_rng_one_in(&rig->rng, REWIND_ODDS)) {
        qn_session_rewind(rig->stage.session, qn_rng_range(&rig->rng, 1, 60));
    }
    if (qn_rng_one_in(&rig->rng, CHORE_ODDS)) {
        qn_editor_do_chores(rig->editor);
    }
    if (qn_rng_one_in(&rig->rng, RESIZE_ODDS)) {
        resize_window(desk);
    }
    (qn_rng_one_in(&rig->rng, RENDER_ODDS) ? rig_show : rig_frame)(rig);
    desk->edits += qn_sim_level_hash(rig->stage.sim) != level_before;
}

/* Of the files that the monkey opens, two are absurd levels, one is damaged and the rest absent. */
static void write_files(soak_rig *rig) {
    const qn_tables *tables = &rig->stage.game->tables;
    for (int32_t i = 0; i < MONKEY_FILES; i++) {
        qn_file_remove(monkey_file(i).text, NULL);
    }
    for (int32_t i = 0; i < 2; i++) {
        const int32_t index = qn_rng_below(&rig->rng, mischief_level_count(tables));
        qn_level level = mischief_level(&rig->rng, tables, index);
        assert_true(qn_level_save(&level, monkey_file(i).text, NULL));
        qn_level_free(&level);
    }
    assert_true(qn_file_write(monkey_file(2).text, "{", 1, NULL));
}

/* A sitting leaves its autosave behind, which the next one is asked about. Returns its edits. */
static int32_t sit(const qn_game *game, uint64_t seed, int32_t frames) {
    soak_desk desk = {.monkey.rng = qn_rng_seed(~seed)};
    const qn_session_desc desc = {.sim = {.seed = seed, .skip_title = true}};
    assert_true(rig_open(&desk.rig, game, &desc, seed));
    write_files(&desk.rig);
    resize_window(&desk);
    rig_open_editor(&desk.rig, NULL);
    for (int32_t frame = 0; frame < frames; frame++) {
        run_frame(&desk);
    }
    rig_close(&desk.rig);
    return desk.edits;
}

SOAK(random_events_edit_the_level_and_break_nothing) {
    const soak_subject *subject = *fixture;
    int32_t edits = 0;
    for (int32_t sitting = 0; sitting < sweep_size(1, 50); sitting++) {
        edits += sit(subject->game, qn_hash_mix(subject->seed, (uint64_t)sitting),
                     sweep_size(1000, 4000));
    }
    print_message("%d edits\n", edits);
    assert_true(edits > 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {cmocka_unit_test(random_events_edit_the_level_and_break_nothing)};
    return soak_run(tests, QN_COUNT(tests), argc, argv);
}
