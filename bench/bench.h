/* A bench times one feature through the public API. Each has a line in benches.def. */
#ifndef QUOIN_BENCH_H
#define QUOIN_BENCH_H

#include <quoin/file.h>

typedef struct qn_canvas qn_canvas;

typedef struct {
    int32_t width, height;      /* Of the picture, in pixels. */
    int32_t amount;             /* The bench's own `amount`. */
    bool large;                 /* It runs as NAME-large. */
    const char *file, *texture; /* From the command line, or NULL. */
    /* For the scatter benches: the size of a thing and their number, or zero for the usual. */
    int32_t extent, count;
    bool opaque;
} bench_setting;

/* The `usual` number of things, or ten times that in a large bench. */
int32_t bench_count(const bench_setting *setting, int32_t usual);
/* The `usual` side of a square, or in a large bench that of ten times the area. */
int32_t bench_side(const bench_setting *setting, int32_t usual);
/* A new name in the working folder, so as to time a real disk. */
qn_path bench_file(const char *extension);

/* Give `draw` or `step`. Whatever `set_up` returns is the `context` of the other calls. */
typedef struct {
    char name[40];
    const char *about;
    int32_t amount;  /* Lets benches of several sizes share their functions. */
    int32_t samples; /* How many timed calls. Default 120. */

    /* Not timed. Returns NULL on failure. */
    void *(*set_up)(const bench_setting *setting, qn_error *err);
    /* Timed together with rendering what it draws. The ticks count from 0, as `sample` does. */
    void (*draw)(void *context, qn_canvas *canvas, int32_t tick);
    /* Timed alone. `sample` counts from 0; the untimed calls that warm up get 0 too. */
    void (*step)(void *context, int32_t sample);
    void (*tear_down)(void *context);
    /* Not timed: called before each `draw` or `step`, with the same number. */
    void (*prepare)(void *context, int32_t sample);
    bool has_large;  /* It is listed again as NAME-large. */
    bool needs_file; /* So it runs only when it is named. */
    /* Not timed: whether all went well, once the samples are taken. */
    bool (*check)(void *context, qn_error *err);
} bench;

#define BENCH(name) extern const bench name##_bench;
#include "benches.def"
#undef BENCH

/* Ends with NULL. */
extern const bench *const all_benches[];

/* GAME-tick, GAME-frame and GAME-start, for a game's index in all_games. */
bench game_tick_bench(int32_t game);
bench game_frame_bench(int32_t game);
bench game_start_bench(int32_t game);

#endif
