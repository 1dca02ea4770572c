/* Compiling a shader stalls a frame, so the GL renderer compiles none once a game is under way. */
#include "support/support.h"

#include "games.h"

#include <quoin/offscreen.h>
#include <quoin/stage.h>

#include <epoxy/gl.h>

enum { WIDTH = 160, HEIGHT = 90, FIRST_FRAMES = 3, TICKS_PER_FRAME = 10 };

static PFNGLLINKPROGRAMPROC link_program;
static int32_t links;

static void GLAPIENTRY count_link(GLuint program) {
    links++;
    link_program(program);
}

static void GLAPIENTRY skip_draw(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    (void)mode, (void)count, (void)type, (void)indices;
}

static void GLAPIENTRY skip_instances(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                      GLsizei instances) {
    (void)mode, (void)count, (void)type, (void)indices, (void)instances;
}

/* Returns how many programs were linked meanwhile. */
static int32_t play(qn_stage *stage, qn_offscreen *screen, int32_t frames) {
    links = 0;
    link_program = epoxy_glLinkProgram;
    epoxy_glLinkProgram = count_link;
    for (int32_t frame = 0; frame < frames; frame++) {
        qn_stage_draw(stage, qn_offscreen_begin(screen), 1);
        qn_offscreen_render(screen);
        for (int32_t tick = 0; tick < TICKS_PER_FRAME; tick++) {
            qn_stage_tick(stage, qn_session_demo_input(stage->session), NULL);
        }
    }
    epoxy_glLinkProgram = link_program;
    return links;
}

TEST(no_program_is_compiled_after_the_first_frames) {
    const qn_session_desc desc = {.sim = {.seed = 1, .fixed_seed = true, .skip_title = true}};
    const int32_t frames = sweep_size(10, 120) * QN_TICKS_PER_SECOND / TICKS_PER_FRAME;
    int32_t early_links = 0;
    for (const qn_game *const *game = all_games; *game; game++) {
        qn_error err;
        qn_stage stage;
        assert_ok(qn_stage_open(&stage, *game, &desc, &err), err);
        qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_GL, WIDTH, HEIGHT, &err);
        assert_ok(screen, err);
        early_links += play(&stage, screen, FIRST_FRAMES);
        const int32_t late_links = play(&stage, screen, frames);
        if (late_links > 0) {
            fail_msg("%s linked %d programs in play", (*game)->tables.game, late_links);
        }
        assert_int_equal(glGetError(), GL_NO_ERROR);
        qn_stage_close(&stage);
        qn_offscreen_destroy(screen);
    }
    assert_true(early_links > 0); /* The counter does see links. */
}

int main(void) {
    /* A software driver would spend seconds on pictures that nobody looks at. */
    epoxy_glDrawElements = skip_draw;
    epoxy_glDrawElementsInstanced = skip_instances;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_program_is_compiled_after_the_first_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
