/* quoin bench: times the benches of bench/, and each game's start, tick and frame. */
#include "bench.h"
#include "commands.h"
#include "games.h"

#include <quoin/jobs.h>
#include <quoin/number.h>
#include <quoin/offscreen.h>
#include <quoin/progress.h>
#include <quoin/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COMMAND_NAME "quoin bench"

enum { DEFAULT_SAMPLES = 120, WARM_UP_CALLS = 3, MAX_SAMPLES = 1000000, MS_DECIMALS = 6 };
enum { LEAST_SAMPLES = 3, EMPTY_FRAMES = 10, LARGE_BENCH_MS = 400 };

typedef struct {
    bench bench;
    bool large;
} listed_bench;

typedef QN_ARRAY(listed_bench) bench_list;

typedef struct {
    const char *name, *file, *texture, *screenshot;
    int32_t renderer, threads, samples;
    qn_cell size;
    bool json, antialiased, late;
} request;

typedef struct {
    double median_ms, p99_ms;
} timing;

static void add_bench(bench_list *list, bench subject) {
    *QN_PUSH(*list) = (listed_bench){subject};
    if (subject.has_large) {
        const size_t length = strlen(subject.name);
        snprintf(subject.name + length, sizeof subject.name - length, "-large");
        *QN_PUSH(*list) = (listed_bench){subject, .large = true};
    }
}

static bench_list list_benches(void) {
    bench_list list = {0};
    for (const bench *const *entry = all_benches; *entry; entry++) {
        add_bench(&list, **entry);
    }
    for (int32_t game = 0; all_games[game]; game++) {
        add_bench(&list, game_start_bench(game));
        add_bench(&list, game_tick_bench(game));
        add_bench(&list, game_frame_bench(game));
    }
    return list;
}

static void print_benches(const void *context) {
    const bench_list *list = context;
    printf("\nBenches (* also as NAME-large, mostly with ten times the work):\n");
    for (int32_t i = 0; i < list->count; i++) {
        const bench *subject = &list->items[i].bench;
        if (!list->items[i].large) {
            printf("  %-20s%c %s\n", subject->name, subject->has_large ? '*' : ' ', subject->about);
        }
    }
}

/* One call of a bench, in milliseconds. */
static double time_call(const bench *subject, void *context, qn_offscreen *offscreen,
                        int32_t sample) {
    if (subject->prepare) {
        subject->prepare(context, sample);
    }
    const double began = qn_clock_seconds();
    if (subject->draw) {
        subject->draw(context, qn_offscreen_begin(offscreen), sample);
        qn_offscreen_render(offscreen);
    } else {
        subject->step(context, sample);
    }
    return (qn_clock_seconds() - began) * 1000;
}

static int compare_times(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

static timing take_samples(const bench *subject, void *context, qn_offscreen *offscreen,
                           int32_t count) {
    double *times = QN_NEW_ARRAY(double, count);
    qn_progress progress = {0};
    for (int32_t i = 0; i < count; i++) {
        qn_progress_show(&progress, "%s: %d of %d", subject->name, i, count);
        times[i] = time_call(subject, context, offscreen, i);
    }
    qn_progress_clear(&progress);
    qsort(times, (size_t)count, sizeof *times, compare_times);
    const timing result = {.median_ms = (times[(count - 1) / 2] + times[count / 2]) / 2,
                           .p99_ms = times[(count * 99 + 99) / 100 - 1]};
    qn_free(times);
    return result;
}

/* A large bench takes only as many of its samples as fit in LARGE_BENCH_MS. */
static int32_t sample_count(const listed_bench *entry, double call_ms) {
    const int32_t own = entry->bench.samples > 0 ? entry->bench.samples : DEFAULT_SAMPLES;
    if (!entry->large || call_ms * own <= LARGE_BENCH_MS) {
        return own;
    }
    return qn_max((int32_t)(LARGE_BENCH_MS / call_ms), LEAST_SAMPLES);
}

static bool measure(const listed_bench *entry, const request *asked, qn_offscreen *offscreen,
                    timing *result, qn_error *err) {
    const bench *subject = &entry->bench;
    const bench_setting setting = {asked->size.x, asked->size.y, subject->amount,
                                   entry->large,  asked->file,   asked->texture};
    void *context = subject->set_up ? subject->set_up(&setting, err) : NULL;
    if (subject->set_up && !context) {
        return false;
    }
    double call_ms = 0;
    for (int32_t i = 0; i < WARM_UP_CALLS && call_ms < LARGE_BENCH_MS; i++) {
        call_ms = time_call(subject, context, offscreen, 0);
    }
    bool ok = !asked->screenshot ||
              qn_renderer_save(qn_offscreen_renderer(offscreen), asked->screenshot, err);
    if (ok) {
        const int32_t count = asked->samples ? asked->samples : sample_count(entry, call_ms);
        *result = take_samples(subject, context, offscreen, count);
    }
    ok = ok && (!subject->check || subject->check(context, err));
    if (subject->tear_down) {
        subject->tear_down(context);
    }
    return ok;
}

/* Each bench gets a renderer of its own, so that none inherits another's caches. */
static bool run_bench(const listed_bench *entry, const request *asked, timing *result,
                      qn_error *err) {
    const bench *subject = &entry->bench;
    if (!subject->draw) {
        return asked->screenshot
                   ? qn_fail(err, "--screenshot", 0, "%s draws nothing", subject->name)
                   : measure(entry, asked, NULL, result, err);
    }
    qn_offscreen *offscreen =
        qn_offscreen_create((qn_renderer_kind)asked->renderer, asked->size.x, asked->size.y, err);
    if (offscreen) {
        qn_scene_set_antialiasing(qn_offscreen_begin(offscreen), asked->antialiased);
    }
    for (int32_t i = 0; offscreen && asked->late && i < EMPTY_FRAMES; i++) {
        qn_offscreen_begin(offscreen);
        qn_offscreen_render(offscreen);
    }
    const bool ok = offscreen && measure(entry, asked, offscreen, result, err) &&
                    qn_renderer_check(qn_offscreen_renderer(offscreen), err);
    qn_offscreen_destroy(offscreen);
    return ok;
}

static void append_json(qn_buffer *json, const bench *subject, const request *asked,
                        timing result) {
    qn_buffer_print(json, "%s{\"name\": \"%s\", \"median_ms\": %s, \"p99_ms\": %s, \"threads\": %d",
                    json->size > 0 ? ",\n " : "", subject->name,
                    qn_number_format_rounded(result.median_ms, MS_DECIMALS).text,
                    qn_number_format_rounded(result.p99_ms, MS_DECIMALS).text, qn_jobs_threads());
    if (subject->draw) {
        qn_buffer_print(json, ", \"renderer\": \"%s\", \"width\": %d, \"height\": %d",
                        qn_renderer_names[asked->renderer], asked->size.x, asked->size.y);
    }
    qn_buffer_print(json, "}");
}

static int run_benches(const listed_bench *benches, int32_t count, const request *asked) {
    qn_buffer json = {0};
    for (const listed_bench *entry = benches; entry < benches + count; entry++) {
        const bench *subject = &entry->bench;
        if (subject->needs_file && !asked->name) {
            continue;
        }
        timing result = {0};
        qn_error err;
        if (!run_bench(entry, asked, &result, &err)) {
            qn_buffer_free(&json);
            return qn_failure(COMMAND_NAME, &err);
        }
        if (asked->json) {
            append_json(&json, subject, asked, result);
        } else {
            printf("%-24s median %9.4f ms   99th percentile %9.4f ms\n", subject->name,
                   result.median_ms, result.p99_ms);
        }
    }
    if (json.bytes) {
        printf(asked->name ? "%s\n" : "[%s]\n", json.bytes);
    }
    qn_buffer_free(&json);
    return QN_EXIT_DONE;
}

static int run_request(const bench_list *list, const request *asked) {
    qn_jobs_set_threads(asked->threads);
    if (!asked->name) {
        return asked->screenshot ? qn_usage_error(COMMAND_NAME, "--screenshot needs a NAME")
                                 : run_benches(list->items, list->count, asked);
    }
    qn_error err;
    if (!qn_file_claim(asked->screenshot, "the screenshot", ".png", &err)) {
        return qn_failure(COMMAND_NAME, &err);
    }
    for (int32_t i = 0; i < list->count; i++) {
        const bench *subject = &list->items[i].bench;
        if (strcmp(subject->name, asked->name) != 0) {
            continue;
        }
        if (subject->needs_file ? !asked->file : asked->file || asked->texture) {
            return qn_usage_error(COMMAND_NAME, "%s %s", subject->name,
                                  subject->needs_file ? "needs a FILE" : "reads no file");
        }
        return run_benches(&list->items[i], 1, asked);
    }
    return qn_usage_error(COMMAND_NAME, "no bench is called '%s'", asked->name);
}

int bench_command(int argc, char **argv) {
    request asked = {.renderer = QN_RENDERER_CPU, .size = {1280, 720}};
    const qn_option options[] = {
        {"NAME", .help = "One of the benches below (default all)", .text = &asked.name},
        {"FILE", .help = "For `shader`: a screen effect in GLSL", .text = &asked.file},
        {"--texture", .value = "PNG", .help = "For `shader`: its iChannel0",
         .text = &asked.texture},
        {"--renderer", .help = "Default cpu", .choice = &asked.renderer,
         .choices = qn_renderer_names},
        {"--size", .value = "WxH", .help = "Default 1280x720", .size = &asked.size},
        {"--threads", .value = "N", .help = "Default one for each core", .integer = &asked.threads,
         .min = 1, .max = QN_MAX_THREADS},
        {"--samples", .value = "N", .help = "Timed calls (default the bench's own number)",
         .integer = &asked.samples, .min = 1, .max = MAX_SAMPLES},
        {"--antialiased", .help = "Draw 3D with four samples to a pixel",
         .flag = &asked.antialiased},
        {"--late", .help = "Draw empty frames first, as if the scene appeared in play",
         .flag = &asked.late},
        {"--json", .help = "Print one object for a NAME, else an array", .flag = &asked.json},
        {"--screenshot", .value = "OUT.png", .help = "Write the bench's tick 0",
         .text = &asked.screenshot},
    };
    const bench_list list = list_benches();
    const qn_command_line line = {COMMAND_NAME,  "Times the engine through its public interface.",
                                  options,       QN_COUNT(options),
                                  print_benches, &list};
    int status = QN_EXIT_DONE;
    if (qn_options_parse(&line, argc, argv, &status)) {
        status = run_request(&list, &asked);
    }
    qn_free(list.items);
    return status;
}
