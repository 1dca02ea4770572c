/* Memory, numbers as text, paths, files and jobs. */
#include "core/arena.h"
#include "support/support.h"

#include "core/files.h"

#include <quoin/jobs.h>
#include <quoin/number.h>
#include <quoin/random.h>

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

TEST(an_arena_keeps_its_contents_and_reuses_its_memory) {
    enum { PIECES = 300 };
    qn_arena arena = {0};
    uint8_t *pieces[PIECES];
    for (int32_t round = 0; round < 2; round++) {
        uint64_t allocations = qn_allocation_count();
        for (size_t i = 0; i < PIECES; i++) {
            pieces[i] = memset(qn_arena_alloc(&arena, i * 37 + 1), (int)i, i * 37 + 1);
            assert_int_equal((uintptr_t)pieces[i] % 64, 0);
        }
        for (size_t i = 0; i < PIECES; i++) {
            assert_true(pieces[i][0] == (uint8_t)i && pieces[i][i * 37] == (uint8_t)i);
        }
        assert_true(round == 0 || qn_allocation_count() == allocations);
        qn_arena_reset(&arena);
    }
    qn_arena_free(&arena);
}

TEST(numbers_read_back_exactly) {
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < 2000; i++) {
        double value = qn_rng_float(&rng, -1e4F, 1e4F) / 3.0;
        double read = 0;
        assert_true(qn_number_parse(qn_number_format(value).text, &read) && read == value);
        assert_true(qn_number_parse(qn_number_format_float((float)value).text, &read));
        assert_true((float)read == (float)value);
    }
    assert_string_equal(qn_number_format_float(0.1F).text, "0.1");
    assert_string_equal(qn_number_format_rounded(-0.0004, 3).text, "0");
    const char *const refused[] = {"", "1,5", "nan", "inf", "0x10", "1e999", "2 "};
    for (int32_t i = 0; i < QN_COUNT(refused); i++) {
        double read = 0;
        assert_false(qn_number_parse(refused[i], &read));
    }
}

TEST(references_resolve_from_the_file_that_holds_them) {
    assert_string_equal(qn_path_resolve("maps/a.tmx", "..\\art\\b.png").text, "maps/../art/b.png");
    assert_string_equal(qn_path_resolve("a.tmx", "b.png").text, "b.png");
    assert_string_equal(qn_path_resolve("maps/a.tmx", "/art/b.png").text, "/art/b.png");
    assert_string_equal(qn_path_folder("/a").text, "/");
    assert_true(qn_path_has_extension("Level.JSON", ".json"));
}

TEST(text_loses_its_mark_and_carriage_returns) {
    qn_buffer text;
    assert_true(qn_file_read_text(scratch_file("t.txt", "\xef\xbb\xbfone\r\ntwo\rthree\n").text,
                                  &text, NULL));
    assert_string_equal(text.bytes, "one\ntwo\nthree\n");
    assert_int_equal(text.size, strlen(text.bytes));
    qn_buffer_free(&text);
}

TEST(a_file_past_the_limit_is_refused_unread) {
    assert_int_equal(run_command("truncate -s 513M large.bin").status, 0);
    qn_buffer bytes;
    qn_error err;
    assert_false(qn_file_read(scratch_path("large.bin").text, &bytes, &err));
    assert_contains(err.message, "large.bin: larger than the limit of 512 MB");
}

TEST(a_write_that_runs_out_of_room_leaves_the_old_file) {
    static const char MUCH[8192] = "";
    qn_path path = scratch_file("full/kept.txt", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof MUCH / 2, usual.rlim_max});
    qn_error err;
    bool written = qn_file_write(path.text, MUCH, sizeof MUCH, &err);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_contains(err.message, "kept.txt: cannot write it: ");
    assert_string_equal(run_command("cat full/*").out, "old");
}

TEST(saving_through_a_link_keeps_the_link_and_the_mode) {
    run_command("echo old >real.txt && chmod 600 real.txt && ln -s real.txt link.txt");
    assert_true(qn_file_write(scratch_path("link.txt").text, "new", 3, NULL));
    assert_string_equal(run_command("test -L link.txt && stat -c %%a real.txt && cat real.txt").out,
                        "600\nnew");
}

TEST(a_read_only_file_is_not_replaced) {
    run_command("printf old >locked.txt && chmod 444 locked.txt");
    qn_error err;
    assert_false(qn_file_write(scratch_path("locked.txt").text, "new", 3, &err));
    assert_contains(err.message, "locked.txt: cannot write it: it is read-only");
    assert_string_equal(run_command("cat locked.txt*").out, "old");
}

static void count_piece(void *context, int32_t index, int32_t worker) {
    int32_t *counts = context;
    counts[index] += worker < qn_jobs_threads();
}

static void count_row(void *context, int32_t index, int32_t worker) {
    (void)worker;
    qn_jobs_run(count_piece, (int32_t *)context + index * 10, 10);
}

TEST(each_piece_of_a_job_runs_once) {
    enum { ROUNDS = 200 };
    for (int32_t threads = 1; threads <= 5; threads += 2) {
        int32_t counts[100] = {0};
        qn_jobs_set_threads(threads);
        for (int32_t round = 0; round < ROUNDS; round++) {
            qn_jobs_run(count_row, counts, 10);
        }
        for (int32_t i = 0; i < QN_COUNT(counts); i++) {
            assert_int_equal(counts[i], ROUNDS);
        }
    }
}

TEST(a_tidy_path_has_no_dots_and_a_reference_climbs_only_as_far_as_it_must) {
    assert_string_equal(qn_path_tidy("/a/./b//c\\../d/").text, "/a/b/d");
    assert_string_equal(qn_path_tidy("/../a/..b/...").text, "/a/..b/...");
    assert_string_equal(qn_path_reference("/a/b/level.json", "/a/b/map.tmx").text, "map.tmx");
    assert_string_equal(qn_path_reference("/a/b/c/level.json", "/a/bb/map.tmx").text,
                        "../../bb/map.tmx");
}

TEST(a_number_is_appended_low_byte_first_and_padded_with_zeros) {
    qn_buffer bytes = {0};
    qn_buffer_append_le(&bytes, 0x030201, 2);
    qn_buffer_append_le(&bytes, 0x04, 10);
    assert_int_equal(bytes.size, 12);
    assert_memory_equal(bytes.bytes, "\1\2\4\0\0\0\0\0\0\0\0\0", 12);
    qn_buffer_free(&bytes);
}

TEST(a_path_may_have_any_of_several_extensions) {
    assert_true(qn_path_has_extension("a.PNG", ".png .jpg .jpeg"));
    assert_true(qn_path_has_extension("a.jpeg", ".png .jpg .jpeg"));
    assert_false(qn_path_has_extension("a.png.txt", ".png .jpg .jpeg"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_keeps_its_contents_and_reuses_its_memory),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(references_resolve_from_the_file_that_holds_them),
        cmocka_unit_test(text_loses_its_mark_and_carriage_returns),
        cmocka_unit_test(a_file_past_the_limit_is_refused_unread),
        cmocka_unit_test(a_write_that_runs_out_of_room_leaves_the_old_file),
        cmocka_unit_test(saving_through_a_link_keeps_the_link_and_the_mode),
        cmocka_unit_test(a_read_only_file_is_not_replaced),
        cmocka_unit_test(each_piece_of_a_job_runs_once),
        cmocka_unit_test(a_tidy_path_has_no_dots_and_a_reference_climbs_only_as_far_as_it_must),
        cmocka_unit_test(a_number_is_appended_low_byte_first_and_padded_with_zeros),
        cmocka_unit_test(a_path_may_have_any_of_several_extensions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
