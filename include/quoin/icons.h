/* quoin/icons.h: shows a game by the icons in its tables, so that it needs no drawing code.
 * A kind with no icon is drawn in its colour. Positions are in cells. */
#ifndef QUOIN_ICONS_H
#define QUOIN_ICONS_H

#include <quoin/assets.h>
#include <quoin/game.h>
#include <quoin/sprite.h>

QN_BEGIN_DECLS

struct qn_scene;

/* The default `draw` is qn_draw_cells, qn_draw_entities (or qn_draw_sorted, if a layer is `sorted`)
 * and qn_draw_cells_above. A level that came from a Tiled or LDtk map is shown in the art of that.
 */

/* The layers that lie under the entities, and those over them. In the first layer, cell kind 0 lies
 * under every other kind and, outside the editor, all round the level. */
void qn_draw_cells(const qn_shot *shot);
void qn_draw_cells_above(const qn_shot *shot);
/* Kinds that come first in the table are drawn on top. */
void qn_draw_entities(const qn_shot *shot);
/* The entities near the view and the `sorted` layers, so that what stands lower is in front. `draw`
 * shows one entity, and defaults to qn_draw_entity. */
void qn_draw_sorted(const qn_shot *shot,
                    void (*draw)(const qn_shot *shot, const qn_entity *entity));
/* One entity, with its icon standing on the bottom of its box. `style` may be NULL; its origin is
 * not used. */
void qn_draw_entity(const qn_shot *shot, const qn_entity *entity, const qn_sprite_style *style);
/* The same with another `tag` of its icon's Aseprite file, or its own if that is NULL, as it is
 * `ticks` after it began. A tag that the file lacks is reported as a missing asset is. */
void qn_draw_entity_as(const qn_shot *shot, const qn_entity *entity, const char *tag, int64_t ticks,
                       const qn_sprite_style *style);

/* For a 3D game whose icons name models: draws the cells in view, and the entities. A model's unit
 * is a cell, and its origin stands in the middle of the cell's floor, or of the entity's. A cell's
 * turn is about z, and an entity faces along its velocity. The default `draw` is this, under a sky
 * and a sun (docs/kits.md). */
void qn_draw_models(const qn_shot *shot, struct qn_scene *scene);
/* The cells alone; and one entity, facing the angle `yaw`. With no `pose`, it plays the clip that
 * its icon's `tag` names. */
void qn_draw_cell_models(const qn_shot *shot, struct qn_scene *scene);
void qn_draw_entity_model(const qn_shot *shot, struct qn_scene *scene, const qn_entity *entity,
                          const qn_model_pose *pose, float yaw);

/* Covers the world with `color` as thickly, 0 to 1, as `thickness` says for each cell, on the grid
 * or off it, and blends between cells: fog of war, or darkness. It draws nothing in the editor. */
void qn_draw_veil(const qn_shot *shot, qn_color color,
                  float (*thickness)(const qn_shot *shot, qn_cell cell));

/* Night: a veil as thick as `amount`, 0 to 1, which thins out within `reach` cells of each entity
 * that has one of `tags`. Up to QN_MAX_GLOWS such entities near the view count. */
enum { QN_MAX_GLOWS = 256 };
void qn_draw_darkness(const qn_shot *shot, qn_color color, float amount, uint32_t tags,
                      float reach);

/* For a `hud`: outlined text in the pixel face, at an edge or a corner of the screen. An
 * action in braces is drawn as its key, as in quoin/prompt.h. */
void qn_draw_label(const qn_shot *shot, qn_anchor anchor, const char *format, ...) QN_PRINTF(3, 4);

/* The middle of `cell` in world pixels, for drawing of the game's own. */
qn_vec2 qn_cell_pixel(const qn_shot *shot, qn_cell cell);

/* Centres the camera on `point`, as far as it can without leaving the level. The default `aim`
 * does this for the first entity of kind 0. */
void qn_aim_at(qn_shot *shot, qn_vec3 point);
/* For players who share a screen: centres the camera among `points`, and draws it back as far as it
 * must to show `margin` cells around each. Set it first as it is for one player: its zoom in 2D,
 * and in 3D its lens and the way from its eye to its target. */
void qn_aim_at_all(qn_shot *shot, const qn_vec3 *points, int32_t count, float margin);

QN_END_DECLS
#endif
