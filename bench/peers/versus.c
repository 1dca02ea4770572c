/* quoin-versus: times benches on the CPU renderer and on a peer, and compares their pictures. */
#include "peer.h"

#include <quoin/jobs.h>
#include <quoin/offscreen.h>
#include <quoin/options.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROGRAM_NAME "quoin-versus"

enum { TICKS = 120, MOST_FRAMES = 30, LEAST_FRAMES = 3, MOST_WAYS = 2 };

static const double turn_seconds = 0.05; /* A turn is of as many frames as fit. */

static const peer *const peers[] = {&sdl_peer, &llvmpipe_peer,
#ifdef HAS_BLEND2D
                                    &blend2d_peer,
#endif
                                    NULL};

typedef struct {
    const char *prefix, *pictures;
    qn_cell size;
    int32_t extent, count, rounds, threads;
    bool opaque;
} request;

/* Quoin, or a peer that is set up in one of its ways. */
typedef struct {
    void (*draw)(void *context, int32_t tick);
    void *context;
    int32_t frames; /* In a turn. */
    double best_ms;
} runner;

typedef struct {
    const bench *scene;
    void *context;
    qn_offscreen *offscreen;
} own_scene;

static void draw_own(void *context, int32_t tick) {
    const own_scene *own = context;
    own->scene->draw(own->context, qn_offscreen_begin(own->offscreen), tick);
    qn_offscreen_render(own->offscreen);
}

static double time_frame(const runner *who, int32_t tick) {
    const double began = qn_clock_seconds();
    who->draw(who->context, tick);
    return qn_clock_seconds() - began;
}

static int compare_times(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The frames are spread over the whole animation. The median leaves out the first, which is cold.
 */
static void take_turn(runner *who) {
    double times[MOST_FRAMES];
    for (int32_t i = 0; i < who->frames; i++) {
        times[i] = time_frame(who, (2 * i + 1) * TICKS / (2 * who->frames));
    }
    qsort(times, (size_t)who->frames, sizeof *times, compare_times);
    who->best_ms = fmin(who->best_ms, times[who->frames / 2] * 1000);
}

/* Taking turns lets a slow spell of the machine fall on all alike. */
static void race(runner *runners, int32_t count, int32_t rounds) {
    for (int32_t i = 0; i < count; i++) {
        time_frame(&runners[i], 0);
        const double frames = fmin(turn_seconds / time_frame(&runners[i], 0), MOST_FRAMES);
        runners[i].frames = qn_max((int32_t)frames, LEAST_FRAMES);
        runners[i].best_ms = INFINITY;
    }
    for (int32_t turn = 0; turn < rounds * count; turn++) {
        take_turn(&runners[turn % count]);
    }
}

static double decibels_between(const qn_image *a, const qn_image *b) {
    const int32_t count = a->width * a->height;
    double squares = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t red = a->pixels[i].r - b->pixels[i].r;
        const int32_t green = a->pixels[i].g - b->pixels[i].g;
        const int32_t blue = a->pixels[i].b - b->pixels[i].b;
        squares += red * red + green * green + blue * blue;
    }
    return squares > 0 ? 10 * log10(255.0 * 255.0 * 3 * count / squares) : INFINITY;
}

static bool save_picture(const qn_image *picture, const char *folder, const bench *scene,
                         const char *painter, qn_error *err) {
    return !folder ||
           qn_image_save(picture, qn_path_format("%s/%s-%s.png", folder, scene->name, painter).text,
                         err);
}

/* The first of `runners` is Quoin. The pictures are of tick 0. */
static bool report(const own_scene *own, const peer *other, const runner *runners,
                   const request *asked, qn_error *err) {
    time_frame(&runners[0], 0);
    time_frame(&runners[1], 0);
    qn_image ours = {0};
    qn_image theirs = {0};
    bool ok = qn_renderer_read(qn_offscreen_renderer(own->offscreen), &ours, err) &&
              qn_image_create(&theirs, ours.width, ours.height, err);
    if (ok) {
        other->read(runners[1].context, &theirs);
        const double best_ms = fmin(runners[1].best_ms, runners[other->ways].best_ms);
        printf("| `%s` | %s | %.3g | %.3g | %.1f | %.0f |\n", own->scene->name, other->name,
               best_ms, runners[0].best_ms, best_ms / runners[0].best_ms,
               decibels_between(&ours, &theirs));
        fflush(stdout);
        ok = save_picture(&ours, asked->pictures, own->scene, "Quoin", err) &&
             save_picture(&theirs, asked->pictures, own->scene, other->name, err);
    }
    qn_image_free(&ours);
    qn_image_free(&theirs);
    return ok;
}

static bool compare(const bench *scene, const peer *other, const request *asked, qn_error *err) {
    const bench_setting setting = {asked->size.x,         asked->size.y,
                                   scene->amount,         .extent = asked->extent,
                                   .count = asked->count, .opaque = asked->opaque};
    own_scene own = {scene, scene->set_up(&setting, err)};
    if (!own.context) {
        return false;
    }
    own.offscreen = qn_offscreen_create(QN_RENDERER_CPU, setting.width, setting.height, err);
    runner runners[1 + MOST_WAYS] = {{draw_own, &own}};
    int32_t count = 1;
    bool ok = own.offscreen != NULL;
    while (ok && count <= other->ways) {
        runners[count] = (runner){other->draw, other->set_up(scene, &setting, count - 1, err)};
        ok = runners[count].context != NULL;
        count += ok;
    }
    if (ok) {
        race(runners, count, asked->rounds);
        ok = report(&own, other, runners, asked, err);
    }
    for (int32_t i = 1; i < count; i++) {
        other->tear_down(runners[i].context);
    }
    scene->tear_down(own.context);
    qn_offscreen_destroy(own.offscreen);
    return ok;
}

static int compare_all(const request *asked) {
    int32_t compared = 0;
    for (const bench *const *scene = all_benches; *scene; scene++) {
        const bool wanted = strncmp((*scene)->name, asked->prefix, strlen(asked->prefix)) == 0;
        for (const peer *const *other = peers; wanted && *other; other++) {
            qn_error err;
            if (!(*other)->draws(*scene)) {
                continue;
            }
            if (!compare(*scene, *other, asked, &err)) {
                return qn_failure(PROGRAM_NAME, &err);
            }
            compared++;
        }
    }
    return compared > 0
               ? QN_EXIT_DONE
               : qn_usage_error(PROGRAM_NAME,
                                "no peer in this build draws a bench whose name starts with '%s'",
                                asked->prefix);
}

int main(int argc, char **argv) {
    request asked = {.prefix = "", .size = {1280, 720}, .rounds = 5};
    const qn_option options[] = {
        {"NAME", .help = "Only the benches whose names start so", .text = &asked.prefix},
        {"--size", .value = "WxH", .help = "Default 1280x720", .size = &asked.size},
        {"--extent", .value = "PIXELS", .help = "Of a scatter bench's things",
         .integer = &asked.extent, .min = 4, .max = 4096},
        {"--count", .value = "N", .help = "How many of them", .integer = &asked.count, .min = 1,
         .max = 1000000},
        {"--opaque", .help = "Make them opaque", .flag = &asked.opaque},
        {"--threads", .value = "N", .help = "Default one for each core", .integer = &asked.threads,
         .min = 1, .max = QN_MAX_THREADS},
        {"--rounds", .value = "N", .help = "Turns for each renderer (default 5)",
         .integer = &asked.rounds, .min = 1, .max = 1000},
        {"--pictures", .value = "DIR", .help = "Save both pictures there", .text = &asked.pictures},
    };
    const qn_command_line line = {
        PROGRAM_NAME,
        "Prints a row for each bench: the peer, its milliseconds and Quoin's, their ratio, and "
        "the\n"
        "PSNR between the pictures. A time is the median frame of the quickest turn.",
        options, QN_COUNT(options)};
    int status = QN_EXIT_DONE;
    if (qn_options_parse(&line, argc, argv, &status)) {
        qn_jobs_set_threads(asked.threads);
        status = compare_all(&asked);
    }
    return qn_exit_status(PROGRAM_NAME, status);
}
