/* The differences between two levels of one size, as JSON (docs/formats.md). They can be laid over
 * a level that has changed in other ways since. */
#ifndef QUOIN_IMPORT_MAP_LEVEL_EDITS_H
#define QUOIN_IMPORT_MAP_LEVEL_EDITS_H

#include "core/json.h"
#include "world/data/node.h"

#include <quoin/level.h>

#define QN_EDITS_FORMAT "quoin-edits"

enum { QN_EDITS_VERSION = 1 };

/* Appends what makes `before` into `after`. Fails if their sizes differ. */
bool qn_edits_print(qn_buffer *out, const qn_level *before, const qn_level *after, qn_error *err);
/* A failure leaves `level` untouched. An edit of something that it no longer has is named in its
 * `left_out`. */
bool qn_edits_apply(qn_level *level, const qn_json *file);
/* The same for text in memory. Errors are put down to `name`. */
bool qn_edits_apply_text(qn_level *level, const char *text, const char *name, qn_error *err);

/* A placement's name, place, size and turn. */
qn_node qn_placement_box_node(const qn_placement *placed);
/* The placement of `level` that has the id and kind of `placed`, or NULL. */
qn_placement *qn_placement_twin(const qn_level *level, const qn_placement *placed);

#endif
