/* One line of JSON about a run. quoin/game.h has the calls that add to it. */
#ifndef QUOIN_APP_REPORT_H
#define QUOIN_APP_REPORT_H

#include "app/online.h"

#include <quoin/game.h>

#include <stdio.h>

qn_report *qn_report_create(void);
/* Adds game, tick, hash, scene, wins, deaths and players, then the game's own figures. */
void qn_report_sim(qn_report *report, const qn_sim *sim);
/* Adds nothing unless it is of an online game. */
void qn_report_online(qn_report *report, const qn_online_tally *tally);
/* Writes the line and frees the report. */
void qn_report_finish(qn_report *report, FILE *out);

#endif
