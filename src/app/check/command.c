/* The `check` command. */
#include "app/check/check.h"
#include "app/start.h"
#include "core/os.h"
#include "sim/replay.h"

#include <quoin/jobs.h>

enum { DEFAULT_TICKS = 2000000, DEFAULT_SECONDS = 15, DEFAULT_HANG_SECONDS = 2 };

typedef struct {
    qn_check check;
    qn_start start;
    int32_t ticks;
    double seconds;
    const char *replay;
} check_job;

/* The run points into `replay`. */
static bool read_run(const check_job *job, qn_replay *replay, qn_run_plan *run, qn_error *err) {
    if (!qn_replay_load(replay, job->check.invocation->game, job->replay, err)) {
        return false;
    }
    if (replay->ticks.count >= QN_LOG_ENTRIES) {
        return qn_fail(err, job->replay, 0, "it is past the check's limit of %d ticks",
                       QN_LOG_ENTRIES - 1);
    }
    run->start = qn_replay_start(replay, job->check.invocation->asset_folder);
    run->start.content = NULL; /* The scripts are checked as they are now. */
    for (int32_t i = 0; i < replay->ticks.count; i++) {
        *QN_PUSH(run->deeds) = (qn_deed){qn_replay_inputs_at(replay, i)};
    }
    return true;
}

static void set_limits(check_job *job, double began) {
    qn_check *check = &job->check;
    const bool has_neither = job->ticks == 0 && job->seconds == 0;
    const double seconds = has_neither ? DEFAULT_SECONDS : job->seconds;
    const int64_t ticks = has_neither ? DEFAULT_TICKS : job->ticks;
    check->most_ticks = ticks > 0 ? ticks : INT64_MAX;
    check->deadline = seconds > 0 ? began + seconds : (double)INFINITY;
    if (check->workers == 0) {
        check->workers = qn_clamp(qn_os_core_count(), 1, QN_MAX_THREADS);
    }
}

static int run_check(check_job *job) {
    qn_check *check = &job->check;
    const double began = qn_clock_seconds();
    set_limits(job, began);
    check->start = qn_start_describe(&job->start, check->invocation->asset_folder);
    check->start.seed = job->start.level_path ? check->start.seed : check->seed;
    check->start.settings = &job->start.settings;
    qn_replay *replay = QN_NEW(qn_replay);
    qn_run_plan given = {0};
    check->given = job->replay ? &given : NULL;
    check->given_replay = replay;
    qn_error err;
    const bool ok =
        (!job->replay || read_run(job, replay, &given, &err)) && qn_check_search(check, &err);
    if (ok) {
        qn_check_print(check, qn_clock_seconds() - began);
    }
    for (int32_t i = 0; i < check->findings.count; i++) {
        qn_free(check->findings.items[i].run.deeds.items);
    }
    qn_free(check->findings.items);
    qn_free(given.deeds.items);
    qn_replay_free(replay);
    qn_free(replay);
    if (!ok) {
        return qn_failure(check->invocation->name, &err);
    }
    return check->findings.count > 0 ? QN_EXIT_FAILED : QN_EXIT_DONE;
}

int qn_command_check(const qn_invocation *invocation, int argc, char **argv) {
    check_job job = {
        .check = {invocation, .seed = 1, .hang_seconds = DEFAULT_HANG_SECONDS, .folder = "faults"}};
    const qn_option options[] = {
        {"--seed", .value = "N", .help = "Another seed plays other runs (default 1)",
         .seed = &job.check.seed},
        {"--ticks", .value = "N", .help = "End after this many ticks in all", .integer = &job.ticks,
         .min = 1, .max = INT32_MAX},
        {"--seconds", .value = "N", .help = "End after this long", .number = &job.seconds,
         .min = 0.1, .max = 1e6},
        {"--output", "-o", "DIR", "Write the faults' replays here (default faults)",
         .text = &job.check.folder},
        qn_start_level_option(&job.start),
        qn_start_set_option(&job.start),
        {"--replay", .value = "FILE", .help = "Check only this run", .text = &job.replay},
        {"--no-panel", .help = "Do not click in the game's panel or screens",
         .flag = &job.check.skips_panel},
        {"--threads", .value = "N", .help = "Runs to play at once (default one for each core)",
         .integer = &job.check.workers, .min = 1, .max = QN_MAX_THREADS},
        {"--hang", .value = "SECONDS", .help = "A tick that takes this long has hung (default 2)",
         .number = &job.check.hang_seconds, .min = 0.05, .max = 3600},
    };
    const qn_command_line line = {
        .about = "Plays the game to find its crashes, hangs, broken rules and desyncs, for\n"
                 "2,000,000 ticks or 15 seconds. Prints JSON, and exits with 1 if it found any.",
        .options = options,
        .option_count = QN_COUNT(options)};
    int status = QN_EXIT_DONE;
    if (!qn_start_parse(invocation, line, argc, argv, &status)) {
        return status;
    }
    if (job.replay && (job.start.level_path || job.start.assignments.count > 0)) {
        return qn_usage_error(
            invocation->name,
            "--replay holds its own level and settings: leave out --level and --set");
    }
    status = qn_start_load(&job.start, invocation);
    if (status == QN_EXIT_DONE) {
        status = run_check(&job);
    }
    qn_start_free(&job.start);
    return status;
}
