#include "app/report.h"

#include "sim/driving.h"

#include <inttypes.h>
#include <jansson.h>

enum { SIGNIFICANT_DIGITS = 9 };

struct qn_report {
    json_t *object;
};

qn_report *qn_report_create(void) {
    qn_report *report = QN_NEW(qn_report);
    report->object = json_object();
    return report;
}

/* The first value under a name stands, so a game cannot replace the engine's. What JSON cannot
 * hold, such as infinity, becomes null. */
static void add(qn_report *report, const char *name, json_t *value) {
    if (json_object_get(report->object, name)) {
        json_decref(value);
    } else {
        json_object_set_new(report->object, name, value ? value : json_null());
    }
}

void qn_report_int(qn_report *report, const char *name, int64_t value) {
    add(report, name, json_integer(value));
}

void qn_report_float(qn_report *report, const char *name, double value) {
    add(report, name, json_real(value));
}

void qn_report_text(qn_report *report, const char *name, const char *value) {
    add(report, name, json_string(value));
}

void qn_report_sim(qn_report *report, const qn_sim *sim) {
    const qn_game *game = qn_sim_game(sim);
    qn_report_text(report, "game", game->tables.game);
    qn_report_int(report, "tick", qn_sim_ticks(sim));
    add(report, "hash", json_sprintf("%016" PRIx64, qn_sim_hash(sim)));
    qn_report_text(report, "scene", qn_scene_id_name(qn_sim_scene(sim)));
    if (game->screen_count > 0) {
        const int32_t screen = qn_sim_screen(sim);
        qn_report_text(report, "own_screen",
                       screen != QN_NO_SCREEN ? game->screens[screen].name : "");
    }
    qn_report_int(report, "wins", qn_sim_wins(sim));
    qn_report_int(report, "deaths", qn_sim_deaths(sim));
    qn_report_int(report, "players", qn_sim_player_count(sim));
    if (game->report) {
        game->report(qn_sim_state(sim), sim, report);
    }
}

void qn_report_online(qn_report *report, const qn_online_tally *tally) {
    if (tally->phase) {
        qn_report_text(report, "online", tally->phase);
        qn_report_int(report, "player", tally->player);
        qn_report_int(report, "rollbacks", tally->rollbacks);
        qn_report_int(report, "stalled_ticks", tally->stalled_ticks);
        qn_report_int(report, "late_inputs", tally->late_inputs);
        qn_report_int(report, "bytes_sent", tally->bytes_sent);
    }
}

void qn_report_finish(qn_report *report, FILE *out) {
    json_dumpf(report->object, out, JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    fputc('\n', out);
    json_decref(report->object);
    qn_free(report);
}
