/* A whole scene comes out the same whatever draws it, and costs no memory once it is warm. */
#include "bench.h"
#include "render/cpu/wide_set.h"
#include "support/support.h"

#include <quoin/jobs.h>
#include <quoin/memory.h>
#include <quoin/renderer.h>

enum { WIDTH = 322, HEIGHT = 181, TICK = 17 };

typedef struct {
    const bench *scene;
    void *content;
    qn_canvas *canvas;
    qn_renderer *renderer;
} rig;

static void draw_frame(const rig *with) {
    qn_canvas_begin(with->canvas, WIDTH, HEIGHT);
    with->scene->draw(with->content, with->canvas, TICK);
    qn_renderer_render(with->renderer, with->canvas, NULL);
}

static double likeness_to(const qn_image *expected, const rig *with) {
    qn_image picture;
    draw_frame(with);
    assert_true(qn_renderer_read(with->renderer, &picture, NULL));
    double psnr = image_psnr(expected, &picture);
    qn_image_free(&picture);
    return psnr;
}

static void check_scene(const bench *scene) {
    const rig with = {scene, scene->set_up(&(bench_setting){WIDTH, HEIGHT, scene->amount}, NULL),
                      qn_canvas_create(), qn_renderer_create(QN_RENDERER_CPU, NULL)};
    const qn_wide_set widest = qn_wide_current();
    qn_image expected;
    qn_jobs_set_threads(1);
    draw_frame(&with);
    assert_true(qn_renderer_read(with.renderer, &expected, NULL));

    for (int32_t threads = 2; threads <= 5; threads += 3) {
        qn_jobs_set_threads(threads);
        assert_true(isinf(likeness_to(&expected, &with)));
    }
    uint64_t allocations = qn_allocation_count();
    draw_frame(&with);
    assert_int_equal(qn_allocation_count(), allocations);

    for (qn_wide_set set = QN_WIDE_BASE; set < widest; set++) {
        assert_true(qn_wide_force(set));
        assert_true(likeness_to(&expected, &with) > 50);
    }
    qn_wide_force(widest);
    qn_image_free(&expected);
    qn_renderer_destroy(with.renderer);
    qn_canvas_destroy(with.canvas);
    scene->tear_down(with.content);
}

TEST(the_city_with_shadows_and_traffic) {
    check_scene(&city_shadows_bench);
}

TEST(the_maze_with_a_lantern) {
    check_scene(&maze_shadows_bench);
}

TEST(the_gears) {
    check_scene(&gears_bench);
}

TEST(a_crowd_of_draws_that_threads_bin_in_batches) {
    check_scene(&billboards_bench);
    check_scene(&smoke_bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_city_with_shadows_and_traffic),
        cmocka_unit_test(the_maze_with_a_lantern),
        cmocka_unit_test(the_gears),
        cmocka_unit_test(a_crowd_of_draws_that_threads_bin_in_batches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
