/* macOS otherwise hides its heap's figures. */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "soak/rig.h"

#include "app/play.h"
#include "app/ui_feed.h"
#include "games.h"

#include <quoin/jobs.h>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_WIDTH = 320, FIRST_HEIGHT = 180, THREADS = 3 };

static const double FRAME_SECONDS = 0.05;

int rig_enter_scratch(void **fixture) {
    (void)fixture;
    setenv("SDL_AUDIODRIVER", "dummy", true);
    return chdir(scratch_path("").text);
}

bool rig_open(soak_rig *rig, const qn_game *game, const qn_session_desc *desc, uint64_t seed) {
    *rig = (soak_rig){.rng = qn_rng_seed(seed), .ui_input = qn_ui_feed_start(NULL)};
    qn_error err = {0};
    if (!qn_stage_open(&rig->stage, game, desc, &err)) {
        print_message("refused: %s\n", err.message);
        return false;
    }
    rig->ui = qn_ui_create();
    rig_resize(rig, qn_cell_at(FIRST_WIDTH, FIRST_HEIGHT, 0));
    return true;
}

void rig_close(soak_rig *rig) {
    qn_editor_destroy(rig->editor);
    qn_speaker_close(&rig->speaker);
    qn_ui_destroy(rig->ui);
    qn_offscreen_destroy(rig->screen);
    qn_stage_close(&rig->stage);
}

void rig_listen(soak_rig *rig) {
    qn_speaker_open(&rig->speaker, &rig->stage);
    assert_non_null(rig->speaker.device);
    qn_speaker_update(&rig->speaker, &(qn_profile){0}, QN_HEAR_ALL);
}

void rig_resize(soak_rig *rig, qn_cell size) {
    qn_error err;
    qn_offscreen_destroy(rig->screen);
    rig->screen = qn_offscreen_create(QN_RENDERER_CPU, size.x, size.y, &err);
    assert_ok(rig->screen, err);
}

void rig_tick(soak_rig *rig, qn_input input) {
    qn_error err;
    assert_ok(qn_stage_tick(&rig->stage, input, &err), err);
    qn_speaker_play_tick(&rig->speaker, &rig->stage);
}

static void notify(void *context, const char *text, bool is_error) {
    soak_rig *rig = context;
    assert_true(text[0] != '\0');
    if (is_error) {
        qn_fail(&rig->complaint, NULL, 0, "%s", text);
    }
}

void rig_open_editor(soak_rig *rig, const char *path) {
    rig->editor = qn_editor_create(&(qn_editor_desc){.stage = &rig->stage,
                                                     .ui = rig->ui,
                                                     .path = path,
                                                     .autosave_folder = "autosave",
                                                     .notify = notify,
                                                     .context = rig});
    qn_editor_open(rig->editor);
}

/* As in the app, the key that opens or closes the editor is not also one for the widgets. */
void rig_send(soak_rig *rig, qn_event event) {
    const bool was_showing = qn_editor_is_showing(rig->editor);
    qn_editor_read(rig->editor, &event);
    if (qn_editor_is_showing(rig->editor) == was_showing) {
        qn_ui_feed_read(&rig->ui_input, &event);
    }
}

void rig_frame(soak_rig *rig) {
    qn_canvas *canvas = qn_offscreen_begin(rig->screen);
    const bool editing = rig->editor && qn_editor_is_showing(rig->editor);
    const float blend = qn_rng_float(&rig->rng, 0, 1);
    rig->ui_input.seconds += FRAME_SECONDS;
    if (editing && qn_editor_is_open(rig->editor)) {
        qn_editor_draw_world(rig->editor, canvas, blend, rig->ui_input.seconds);
    } else {
        qn_shot shot = qn_stage_draw(&rig->stage, canvas, blend);
        shot.document = rig->editor ? qn_editor_document(rig->editor) : NULL;
        if (!editing) {
            qn_draw_game_panel(&rig->stage, &shot, rig->ui, &rig->ui_input);
        }
    }
    if (editing) {
        qn_ui_begin(rig->ui, canvas, &rig->ui_input);
        qn_editor_draw_panels(rig->editor, canvas);
        qn_ui_end(rig->ui);
        qn_editor_end_frame(rig->editor);
    }
    qn_ui_feed_consume(&rig->ui_input);
}

void rig_show(soak_rig *rig) {
    qn_error err;
    rig_frame(rig);
    qn_offscreen_render(rig->screen);
    assert_ok(qn_assets_check(rig->stage.assets, &err), err);
}

/* A sanitizer has a heap of its own, which mallinfo2 does not see. */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

size_t heap_in_use(void) {
    if (__sanitizer_get_current_allocated_bytes) {
        return __sanitizer_get_current_allocated_bytes();
    }
#ifdef __APPLE__
    return mstats().bytes_used;
#else
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

int soak_run(struct CMUnitTest *tests, int32_t count, int argc, char **argv) {
    if (argc > 1 && !find_game(argv[1])) {
        return EXIT_FAILURE;
    }
    qn_jobs_set_threads(THREADS);
    cmocka_set_test_filter(argc > 3 ? argv[3] : "*");
    int failed = 0;
    for (const qn_game *const *game = all_games; *game; game++) {
        const char *name = (*game)->tables.game;
        if (argc > 1 && strcmp(argv[1], name) != 0) {
            continue;
        }
        soak_subject subject = {*game, argc > 2 ? strtoull(argv[2], NULL, 10) : 1};
        for (int32_t i = 0; i < count; i++) {
            tests[i].initial_state = &subject;
        }
        print_message("%s\n", name);
        failed += _cmocka_run_group_tests(name, tests, (size_t)count, rig_enter_scratch, NULL);
    }
    qn_jobs_set_threads(1);
    return failed;
}
