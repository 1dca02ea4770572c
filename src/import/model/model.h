/* What the readers of model files build a model with. */
#ifndef QUOIN_IMPORT_MODEL_MODEL_H
#define QUOIN_IMPORT_MODEL_MODEL_H

#include <quoin/model.h>

/* Each makes something that the model owns. A part's name is copied. */
const qn_mesh *qn_model_add_mesh(qn_model *model, const qn_mesh_data *data);
const qn_texture *qn_model_add_texture(qn_model *model, const qn_image *image);
void qn_model_add_part(qn_model *model, qn_model_part part);

/* Each fills a model that has no parts yet. */
bool qn_model_read_voxels(qn_model *model, const char *path, qn_error *err);
bool qn_model_read_with_assimp(qn_model *model, const char *path, qn_error *err);

#endif
