/* What the level file's reader and writer share. docs/formats.md describes the file. */
#ifndef QUOIN_WORLD_LEVEL_FORMAT_H
#define QUOIN_WORLD_LEVEL_FORMAT_H

#include "core/json.h"

#include <quoin/level.h>

#define QN_LEVEL_FORMAT "quoin-level"

enum { QN_LEVEL_VERSION = 1 };

/* Reads "legend", "cells" and "values" into a new grid for `level`. */
bool qn_level_read_cells(const qn_json *file, qn_level *level);

#endif
