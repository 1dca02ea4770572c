/* Chooses the inputs for one stretch of play, in one of several styles. */
#ifndef QUOIN_APP_CHECK_TESTER_H
#define QUOIN_APP_CHECK_TESTER_H

#include "app/check/rig.h"

typedef enum {
    QN_STYLE_MASH,     /* As --random-input. */
    QN_STYLE_TAP,      /* One or two controls at a time, briefly or for long. */
    QN_STYLE_MOVES,    /* The solver's moves, at random. */
    QN_STYLE_SOLUTION, /* The solver's way to win, or the game's autopilot. */
    QN_STYLE_COUNT
} qn_style;

/* How one player plays through a stretch. */
typedef struct {
    qn_style style;
    uint64_t seed;
    qn_move move;
    int32_t elapsed; /* Ticks of the move. */
    void *memory;    /* The autopilot's. */
} qn_manner;

/* Zero but for `rng` is ready. */
typedef struct {
    qn_rng rng;
    int64_t solver_ticks;   /* That all its searches took. */
    int32_t played, length; /* Ticks of the stretch. */
    uint32_t players;       /* Who is in for it. */
    qn_manner manners[QN_MAX_PLAYERS];
    qn_solution solution;
} qn_tester;

/* Starts a stretch from the state that the rig holds. */
void qn_tester_begin(qn_tester *tester, qn_rig *rig);
/* False once the stretch is over. */
bool qn_tester_next(qn_tester *tester, qn_rig *rig, qn_deed *deed);

#endif
