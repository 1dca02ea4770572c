/* quoin bench paths: times the path finder on a Moving AI scenario. */
#include "commands.h"
#include "movingai.h"

#include <quoin/paths.h>

#include <stdio.h>

static const char command_name[] = "quoin bench paths";

typedef struct {
    double preprocess_ms, mean_us;
    double *lengths; /* Negative where there is no route. */
} path_timing;

static path_timing time_queries(const movingai_problem *problem, bool landmarks) {
    path_timing timing = {.lengths = QN_NEW_ARRAY(double, problem->queries.count)};
    double began = qn_clock_seconds();
    qn_paths_desc desc = {.width = problem->width,
                          .height = problem->height,
                          .costs = problem->costs,
                          .landmarks = landmarks};
    qn_paths *paths = qn_paths_create(&desc, NULL);
    double prepared = qn_clock_seconds();
    for (int32_t i = 0; i < problem->queries.count; i++) {
        movingai_query query = problem->queries.items[i];
        qn_route route = qn_paths_find(paths, query.from, query.to);
        timing.lengths[i] = route.found ? route.cost : -1;
    }
    timing.mean_us = (qn_clock_seconds() - prepared) * 1e6 / problem->queries.count;
    timing.preprocess_ms = (prepared - began) * 1e3;
    qn_paths_destroy(paths);
    return timing;
}

static void print_json(const path_timing *timing, int32_t count) {
    printf("{\"name\": \"paths\", \"mean_us\": %.3f, \"preprocess_ms\": %.3f, \"lengths\": [",
           timing->mean_us, timing->preprocess_ms);
    for (int32_t i = 0; i < count; i++) {
        const char *separator = i > 0 ? ", " : "";
        if (timing->lengths[i] < 0) {
            printf("%snull", separator);
        } else {
            printf("%s%.5f", separator, timing->lengths[i]);
        }
    }
    printf("]}\n");
}

int bench_paths_command(int argc, char **argv) {
    const char *map = NULL;
    const char *scenario = NULL;
    bool as_json = false;
    bool no_landmarks = false;
    const qn_option options[] = {
        {.name = "--map",
         .value = "MAP",
         .help = "A Moving AI .map file",
         .required = true,
         .text = &map},
        {.name = "--scen",
         .value = "SCENARIO",
         .help = "Its .scen file of queries",
         .required = true,
         .text = &scenario},
        {.name = "--no-landmarks",
         .help = "Prepare less, as for a map that often changes",
         .flag = &no_landmarks},
        {.name = "--json",
         .help = "Print mean_us, preprocess_ms and lengths (null for no route)",
         .flag = &as_json},
    };
    const qn_command_line line = {
        .name = command_name,
        .about = "Times optimal 8-way routes, cell by cell, for every query of a scenario.",
        .options = options,
        .option_count = QN_COUNT(options)};
    int status = QN_EXIT_DONE;
    if (!qn_options_parse(&line, argc, argv, &status)) {
        return status;
    }
    movingai_problem problem = {0};
    qn_error err;
    if (!movingai_read(&problem, map, scenario, &err)) {
        movingai_free(&problem);
        return qn_failure(command_name, &err);
    }
    path_timing timing = time_queries(&problem, !no_landmarks);
    if (as_json) {
        print_json(&timing, problem.queries.count);
    } else {
        printf("paths mean %.1f us, %d queries, after %.1f ms of preprocessing\n", timing.mean_us,
               problem.queries.count, timing.preprocess_ms);
    }
    qn_free(timing.lengths);
    movingai_free(&problem);
    return QN_EXIT_DONE;
}
