/* Kinds of cell and entity whose icon is a model. */
#ifndef QUOIN_STAGE_KIT_H
#define QUOIN_STAGE_KIT_H

#include <quoin/assets.h>
#include <quoin/game.h>
#include <quoin/model.h>

/* NULL if the icon is a picture, or nothing. */
const qn_model *qn_icon_model(qn_assets *assets, const qn_icon *icon);
/* Places a model in a cell that has this turn. */
qn_mat4 qn_cell_matrix(qn_cell cell, int32_t turn);
/* Stands one on the floor of an entity's box, facing `yaw`. */
qn_mat4 qn_box_matrix(qn_box box, float yaw);

/* The default `aim` and `draw` of a 3D game. */
void qn_kit_aim(qn_shot *shot);
void qn_kit_draw(const qn_shot *shot);

#endif
