/* Waiting for a shader stalls a frame, so once a game is under way the GL renderer does not. */
#include "support/support.h"

#include "games.h"
#include "platform/gl_context.h"

#include <quoin/effects.h>
#include <quoin/offscreen.h>
#include <quoin/stage.h>

#include <epoxy/gl.h>

enum { WIDTH = 160, HEIGHT = 90, FIRST_FRAMES = 3, TICKS_PER_FRAME = 10 };

enum { POLLS_TO_FINISH = 3 };

/* A driver that takes a few frames over each program. */
static struct {
    PFNGLGETPROGRAMIVPROC real;
    PFNGLLINKPROGRAMPROC real_link;
    GLuint linked, polled; /* The last of each. */
    int32_t polls;
    int32_t waits, taken_up; /* Programs asked for before they were done, and after. */
} driver;

static void GLAPIENTRY note_link(GLuint program) {
    driver.linked = program;
    driver.real_link(program);
}

static void GLAPIENTRY answer_slowly(GLuint program, GLenum question, GLint *answer) {
    driver.real(program, question, answer);
    if (question == GL_COMPLETION_STATUS_KHR) {
        driver.polls = program == driver.polled ? driver.polls + 1 : 1;
        driver.polled = program;
        *answer = driver.polls >= POLLS_TO_FINISH;
    } else if (question == GL_LINK_STATUS) {
        const bool done = program == driver.polled && driver.polls >= POLLS_TO_FINISH;
        driver.taken_up += done;
        driver.waits += !done && program == driver.linked;
    }
}

static void GLAPIENTRY skip_draw(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    (void)mode, (void)count, (void)type, (void)indices;
}

static void GLAPIENTRY skip_instances(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                      GLsizei instances) {
    (void)mode, (void)count, (void)type, (void)indices, (void)instances;
}

/* Returns how many programs were waited for meanwhile. */
static int32_t play(qn_stage *stage, qn_offscreen *screen, int32_t frames) {
    driver.waits = 0;
    driver.linked = driver.polled = 0;
    driver.real_link = epoxy_glLinkProgram;
    epoxy_glLinkProgram = note_link;
    driver.real = epoxy_glGetProgramiv;
    epoxy_glGetProgramiv = answer_slowly;
    for (int32_t frame = 0; frame < frames; frame++) {
        qn_stage_draw(stage, qn_offscreen_begin(screen), 1);
        qn_offscreen_render(screen);
        for (int32_t tick = 0; tick < TICKS_PER_FRAME; tick++) {
            qn_stage_tick(stage, qn_session_demo_input(stage->session), NULL);
        }
    }
    epoxy_glGetProgramiv = driver.real;
    epoxy_glLinkProgram = driver.real_link;
    return driver.waits;
}

TEST(later_programs_are_made_without_waiting) {
    const qn_session_desc desc = {.sim = {.seed = 1, .fixed_seed = true, .skip_title = true}};
    const int32_t frames = sweep_size(10, 120) * QN_TICKS_PER_SECOND / TICKS_PER_FRAME;
    int32_t early_waits = 0;
    bool is_software = false;
    for (const qn_game *const *game = all_games; *game; game++) {
        qn_error err;
        qn_stage stage;
        assert_ok(qn_stage_open(&stage, *game, &desc, &err), err);
        qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_GL, WIDTH, HEIGHT, &err);
        assert_ok(screen, err);
        is_software = qn_gl_is_software();
        early_waits += play(&stage, screen, FIRST_FRAMES);
        const int32_t late_waits = play(&stage, screen, frames);
        if (late_waits > 0) {
            fail_msg("%s waited for %d programs in play", (*game)->tables.game, late_waits);
        }
        assert_int_equal(glGetError(), GL_NO_ERROR);
        qn_stage_close(&stage);
        qn_offscreen_destroy(screen);
    }
    assert_true(early_waits > 0);                     /* The counter does see them. */
    assert_true(driver.taken_up > 0 || !is_software); /* A quick GPU needs none. */
}

TEST(an_effect_is_compiled_before_its_first_use) {
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_GL, WIDTH, HEIGHT, NULL);
    for (int32_t frame = 0; frame < QN_TICKS_PER_SECOND; frame++) {
        qn_offscreen_begin(screen);
        qn_offscreen_render(screen);
    }
    driver.linked = 0;
    driver.real_link = epoxy_glLinkProgram;
    epoxy_glLinkProgram = note_link;
    qn_canvas_bloom(qn_offscreen_begin(screen), (qn_bloom){0});
    qn_offscreen_render(screen);
    epoxy_glLinkProgram = driver.real_link;
    assert_int_equal(driver.linked, 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    qn_offscreen_destroy(screen);
}

int main(void) {
    /* A software driver would spend seconds on pictures that nobody looks at. */
    epoxy_glDrawElements = skip_draw;
    epoxy_glDrawElementsInstanced = skip_instances;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(later_programs_are_made_without_waiting),
        cmocka_unit_test(an_effect_is_compiled_before_its_first_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
