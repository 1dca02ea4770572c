/* Sunlight and lamp light that spread from cell to cell, worked out around one chunk.
 * Light goes less than QN_LIGHT_MARGIN cells, so that of a chunk follows from the cells near it and
 * above it, and nothing needs to be kept or mended after an edit. */
#ifndef QUOIN_RENDER_MESHER_DAYLIGHT_H
#define QUOIN_RENDER_MESHER_DAYLIGHT_H

#include "render/mesher/rows.h"

enum { QN_MAX_CHUNK_SIZE = 32, QN_LIGHT_MARGIN = QN_FULL_GLOW + 1, QN_LEVEL_BITS = 4 };

typedef enum { QN_FROM_SKY, QN_FROM_LAMPS, QN_LIGHT_SOURCES } qn_light_source;

/* QN_ROW_CELLS cells along x. Each of a level's bits has a word, with a bit for each cell. */
typedef struct {
    uint64_t levels[QN_LIGHT_SOURCES][QN_LEVEL_BITS];
} qn_lit_row;

typedef struct {
    int32_t row, x, glow;
} qn_glowing_cell;

/* Zero is ready for use. The arrays of rows run along y and then z. */
typedef struct {
    bool is_coarse; /* A face takes the light in front of it, with no shading toward its corners. */
    qn_cell corner; /* The first cell of the first row. */
    int32_t layer_rows;
    QN_ARRAY(qn_lit_row) rows;
    QN_ARRAY(uint64_t) open, reached, grown;
    QN_ARRAY(qn_glowing_cell) lamps;
    qn_rows layer; /* Scratch. */
} qn_daylight;

/* Works out the light in `region` and one cell around it. The region is at most QN_MAX_CHUNK_SIZE
 * along x and y. */
void qn_daylight_spread(qn_daylight *self, const qn_block_set *set, const qn_grid *grid,
                        qn_region region);
void qn_daylight_free(qn_daylight *self);

/* From 0 to QN_FULL_GLOW, for one of those cells. */
int32_t qn_daylight_level(const qn_daylight *self, qn_cell cell, qn_light_source source);

/* How bright each source is at a point, 0 to 255. */
typedef struct {
    uint8_t from[QN_LIGHT_SOURCES];
} qn_brightness;

typedef struct {
    qn_brightness corners[4]; /* In the order of qn_face_corners. */
} qn_face_light;

qn_brightness qn_daylight_in(const qn_daylight *self, qn_cell cell);
/* The light on the side of a block that faces `front`. `right` and `up` are steps of one cell. */
qn_face_light qn_daylight_on_face(const qn_daylight *self, qn_cell front, qn_cell right,
                                  qn_cell up);
/* The value for qn_vertex.baked. */
qn_color qn_brightness_baked(qn_brightness brightness, qn_vec3 normal, qn_color lamp_color);

#endif
