/* quoin/outline.h: flat shapes made of closed loops. */
#ifndef QUOIN_OUTLINE_H
#define QUOIN_OUTLINE_H

#include <quoin/maths.h>
#include <quoin/memory.h>

QN_BEGIN_DECLS

/* Closed loops of points, with y up. Zero is empty. */
typedef struct {
    QN_ARRAY(qn_vec2) points;
    QN_ARRAY(int32_t) ends; /* For each loop, the index just past its last point. */
} qn_outline;

/* The last point joins the first. One from an outline is valid until that changes. */
typedef struct {
    const qn_vec2 *points;
    int32_t count;
} qn_loop;

/* Whether `point` is inside, by the even-odd rule. */
bool qn_loop_contains(qn_loop loop, qn_vec2 point);

void qn_outline_free(qn_outline *outline);
void qn_outline_add(qn_outline *outline, qn_vec2 point);
/* Makes a loop of the points added since the last one. */
void qn_outline_close(qn_outline *outline);

/* `index` runs from 0 to `outline->ends.count` - 1. */
qn_loop qn_outline_loop(const qn_outline *outline, int32_t index);
/* Whether an odd number of loops go round `point`, so that a loop inside another is a hole. */
bool qn_outline_contains(const qn_outline *outline, qn_vec2 point);

QN_END_DECLS
#endif
