/* A .gltf or .glb file, made fit for assimp. */
#ifndef QUOIN_IMPORT_MODEL_GLTF_H
#define QUOIN_IMPORT_MODEL_GLTF_H

#include "core/json.h"

#include <quoin/omissions.h>

/* Reads and checks the file, and appends to `out` the same in a form that assimp reads rightly. */
bool qn_gltf_read(const char *path, qn_buffer *out, qn_omissions *left_out, qn_error *err);

/* Names what a static model leaves out, and refuses, with a line number, damage that assimp would
 * not survive or would not explain. */
bool qn_gltf_check(const qn_json *file, qn_omissions *left_out);

#endif
