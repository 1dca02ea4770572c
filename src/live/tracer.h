/* Follows one entity and one field through the run: the trail and the graph. */
#ifndef QUOIN_LIVE_TRACER_H
#define QUOIN_LIVE_TRACER_H

#include "app/app.h"
#include "live/history.h"

typedef struct {
    qn_vec3 place;
    int32_t level; /* The number of the one that `place` is in. */
    float value;
    bool has_place, has_value;
} qn_sample;

typedef QN_ARRAY(qn_sample) qn_samples; /* One for each tick from 0. */

/* A number in the state. A part of an entity is that of the one being followed. */
typedef struct {
    qn_part part;
    qn_string path, label;
} qn_traced_field;

typedef QN_ARRAY(qn_traced_field) qn_traced_fields;

/* Zero follows the first entity of kind 0, and no field. */
typedef struct {
    uint32_t placement; /* As selected in the editor, */
    qn_handle living;   /* or else this. */
    qn_traced_field field;
    qn_samples samples;
    qn_samples earlier; /* Under the build before. */
} qn_tracer;

static inline bool qn_tracer_has_field(const qn_tracer *tracer) {
    return qn_string_text(tracer->field.path)[0] != '\0';
}

/* Follows what the editor has selected. Returns whether that is another entity. */
bool qn_tracer_select(qn_tracer *tracer, const qn_editor *editor);
/* Takes the field that was picked in the inspector. Returns whether there was one. */
bool qn_tracer_take_request(qn_tracer *tracer, qn_editor *editor);
/* The first few hundred numbers of the entity and of the game's state. */
void qn_tracer_list_fields(const qn_tracer *tracer, const qn_sim *sim, qn_traced_fields *out);
void qn_tracer_sample(qn_tracer *tracer, const qn_history *history);
/* Samples anew the loop under this build, or else the minute before the present as it was. */
void qn_tracer_survey(qn_tracer *tracer, qn_history *history);
/* Makes the samples those of an earlier build. */
void qn_tracer_put_by(qn_tracer *tracer);

/* The loop's trail, over the world. */
void qn_tracer_draw_trail(const qn_tracer *tracer, const qn_history *history, const qn_app *app,
                          qn_canvas *canvas);
/* The field from tick `from` to tick `to`. */
void qn_tracer_draw_graph(const qn_tracer *tracer, qn_canvas *canvas, qn_rect area, int64_t from,
                          int64_t to);
/* In the top left, top right or bottom left corner. */
void qn_draw_graph_value(qn_canvas *canvas, qn_rect area, qn_anchor corner, float value);

/* NULL if there is none. */
static inline const qn_sample *qn_sample_at(const qn_samples *samples, int64_t tick) {
    return tick >= 0 && tick < samples->count ? &samples->items[tick] : NULL;
}

#endif
