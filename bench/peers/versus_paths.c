/* quoin-versus-paths: times the path finder and libtcod's A* on the same queries. */
#include "movingai.h"

#include <quoin/jobs.h>
#include <quoin/options.h>
#include <quoin/paths.h>

#include <libtcod/path.h>
#include <stdio.h>

#define PROGRAM_NAME "quoin-versus-paths"

static bool is_open(const movingai_problem *problem, int x, int y) {
    return problem->costs[y * problem->width + x] != QN_PATH_BLOCKED;
}

/* No step cuts a corner. To libtcod, zero is a wall. */
static float step_cost(int from_x, int from_y, int to_x, int to_y, void *problem) {
    const bool open = is_open(problem, to_x, to_y) && is_open(problem, from_x, to_y) &&
                      is_open(problem, to_x, from_y);
    return open ? 1 : 0;
}

/* Each returns the seconds that every `stride`th query takes in all. */
static double time_libtcod(movingai_problem *problem, int32_t stride) {
    TCOD_path_t finder =
        TCOD_path_new_using_function(problem->width, problem->height, step_cost, problem, sqrtf(2));
    const double began = qn_clock_seconds();
    for (int32_t i = 0; i < problem->queries.count; i += stride) {
        const movingai_query query = problem->queries.items[i];
        TCOD_path_compute(finder, query.from.x, query.from.y, query.to.x, query.to.y);
    }
    const double seconds = qn_clock_seconds() - began;
    TCOD_path_delete(finder);
    return seconds;
}

static double time_quoin(const movingai_problem *problem, int32_t stride) {
    const qn_paths_desc desc = {
        .width = problem->width, .height = problem->height, .costs = problem->costs};
    qn_paths *finder = qn_paths_create(&desc, NULL);
    const double began = qn_clock_seconds();
    for (int32_t i = 0; i < problem->queries.count; i += stride) {
        qn_paths_find(finder, problem->queries.items[i].from, problem->queries.items[i].to);
    }
    const double seconds = qn_clock_seconds() - began;
    qn_paths_destroy(finder);
    return seconds;
}

int main(int argc, char **argv) {
    const char *map = NULL;
    const char *scenario = NULL;
    int32_t most = 200;
    const qn_option options[] = {
        {"MAP", .help = "A Moving AI .map file", .required = true, .text = &map},
        {"SCENARIO", .help = "Its .scen file of queries", .required = true, .text = &scenario},
        {"--queries", .value = "N", .help = "At most so many, evenly spaced (default 200)",
         .integer = &most, .min = 1, .max = 1000000},
    };
    const qn_command_line line = {
        PROGRAM_NAME,
        "Prints the microseconds of a query for Quoin and for libtcod, and their ratio.", options,
        QN_COUNT(options)};
    int status = QN_EXIT_DONE;
    if (!qn_options_parse(&line, argc, argv, &status)) {
        return status;
    }
    movingai_problem problem = {0};
    qn_error err;
    if (movingai_read(&problem, map, scenario, &err)) {
        const int32_t stride = (problem.queries.count + most - 1) / most;
        const int32_t timed = (problem.queries.count + stride - 1) / stride;
        const double ours = time_quoin(&problem, stride) * 1e6 / timed;
        const double theirs = time_libtcod(&problem, stride) * 1e6 / timed;
        printf("| %s | %.1f | %.0f | %.0f |\n", map, ours, theirs, theirs / ours);
    } else {
        status = qn_failure(PROGRAM_NAME, &err);
    }
    movingai_free(&problem);
    return qn_exit_status(PROGRAM_NAME, status);
}
