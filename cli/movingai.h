/* Maps and scenarios in the Moving AI Lab's benchmark formats. */
#ifndef QUOIN_CLI_MOVINGAI_H
#define QUOIN_CLI_MOVINGAI_H

#include <quoin/maths.h>
#include <quoin/memory.h>

typedef struct {
    qn_cell from, to;
} movingai_query;

typedef struct {
    int32_t width, height;
    uint8_t *costs;
    QN_ARRAY(movingai_query) queries;
} movingai_problem;

/* Fills `problem`, which starts as zero and is freed whether or not this succeeds. */
bool movingai_read(movingai_problem *problem, const char *map_path, const char *scenario_path,
                   qn_error *err);
void movingai_free(movingai_problem *problem);

#endif
