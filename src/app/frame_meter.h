/* What F3 shows: the frame time, its stages, and what was drawn. */
#ifndef QUOIN_APP_FRAME_METER_H
#define QUOIN_APP_FRAME_METER_H

#include <quoin/renderer.h>
#include <quoin/sim.h>

typedef enum {
    QN_STAGE_TICK,
    QN_STAGE_DRAW,
    QN_STAGE_RENDER,
    QN_STAGE_PRESENT,
    QN_STAGE_COUNT,
} qn_frame_stage;

enum { QN_METER_FRAMES = 120 };

/* Zero is ready for use. */
typedef struct {
    bool shown;
    float stage_ms[QN_METER_FRAMES][QN_STAGE_COUNT]; /* A ring of the last frames. */
    double began[QN_METER_FRAMES];                   /* Seconds on the clock. */
    int64_t frames;
    double lap;
    uint64_t allocations_before;
    uint64_t allocations; /* In the last whole frame. */
} qn_frame_meter;

void qn_frame_meter_begin(qn_frame_meter *meter);
/* Ends a stage, which began when the one before it ended. The last stage ends the frame. */
void qn_frame_meter_lap(qn_frame_meter *meter, qn_frame_stage stage);
void qn_frame_meter_draw(const qn_frame_meter *meter, qn_canvas *canvas,
                         const qn_renderer *renderer, const qn_sim *sim);

#endif
