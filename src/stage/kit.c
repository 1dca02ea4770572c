#include "stage/kit.h"

#include "core/arena.h"
#include "core/misuse.h"
#include "render/canvas/canvas.h"
#include "stage/joins.h"
#include "stage/layer_view.h"
#include "world/tables.h"

#include <quoin/icons.h>

enum {
    KINDS_AT_HAND = 64, /* Kinds of cell whose models are kept while a frame is drawn. */
    OVERHANG = 2,       /* Cells by which a model may reach beyond its own. */
};

static const float AS_MODELLED = -QN_PI / 2; /* The way that a model faces. */
static const float FOLLOWING_DISTANCE = 7;

const qn_model *qn_icon_model(qn_assets *assets, const qn_icon *icon) {
    return icon->file && qn_model_is_file(icon->file) ? qn_assets_model(assets, icon->file) : NULL;
}

qn_mat4 qn_cell_matrix(qn_cell cell, int32_t turn) {
    return qn_turn_matrix(turn, qn_v3_add(qn_cell_corner(cell), qn_v3(0.5F, 0.5F, 0)));
}

qn_mat4 qn_box_matrix(qn_box box, float yaw) {
    const qn_vec3 centre = qn_box_centre(box);
    return qn_mat4_multiply(qn_mat4_translation(qn_v3(centre.x, centre.y, box.min.z)),
                            qn_mat4_rotation(qn_v3(0, 0, 1), yaw - AS_MODELLED));
}

typedef struct {
    int32_t kind;
    const qn_model *model;
    qn_join_need *needs; /* One for each part, if it joins its neighbours. */
} kind_model;

static kind_model look_up(const qn_shot *shot, int32_t kind) {
    const qn_tables *tables = &qn_sim_game(shot->sim)->tables;
    kind_model found = {kind};
    if (!qn_expect_index("qn_draw_cell_models", "cell kind", kind, tables->cell_count)) {
        return found;
    }
    found.model = qn_icon_model(shot->assets, &tables->cells[kind].icon);
    const int32_t parts = found.model ? found.model->parts.count : 0;
    if (parts > 0 && tables->cells[kind].icon.set == QN_ICON_JOINED) {
        found.needs =
            qn_arena_alloc(&shot->canvas->frame.arena, (size_t)parts * sizeof *found.needs);
        for (int32_t i = 0; i < parts; i++) {
            found.needs[i] = qn_join_need_of(found.model->parts.items[i].name);
        }
    }
    return found;
}

static void draw_cells(const qn_shot *shot, qn_scene *scene, const qn_grid *grid,
                       qn_region region) {
    kind_model at_hand[KINDS_AT_HAND] = {0};
    for (int32_t z = region.min.z; z <= region.max.z; z++) {
        for (int32_t y = region.min.y; y <= region.max.y; y++) {
            for (int32_t x = region.min.x; x <= region.max.x; x++) {
                const qn_cell cell = {x, y, z};
                const qn_tile tile = qn_grid_get(grid, cell);
                const int32_t kind = qn_tile_kind(tile);
                if (kind == 0) {
                    continue;
                }
                kind_model *kept = &at_hand[kind % KINDS_AT_HAND];
                if (kept->kind != kind) {
                    *kept = look_up(shot, kind);
                }
                if (kept->needs) {
                    qn_scene_joined(scene, kept->model, kept->needs,
                                    qn_cell_joins(grid, cell, kind), qn_cell_matrix(cell, 0));
                } else if (kept->model) {
                    qn_scene_model(scene, kept->model, qn_cell_matrix(cell, qn_tile_turn(tile)));
                }
            }
        }
    }
}

static qn_region cells_in_view(const qn_scene *scene, const qn_grid *grid) {
    const qn_vec3 margin = {OVERHANG, OVERHANG, OVERHANG};
    const qn_vec3 far = qn_cell_corner(grid->size);
    const qn_box reach = qn_scene_reach(scene, -OVERHANG, far.z + OVERHANG);
    const qn_vec3 low = qn_v3_min(qn_v3_max(qn_v3_sub(reach.min, margin), qn_v3(0, 0, 0)), far);
    const qn_vec3 high = qn_v3_max(qn_v3_min(qn_v3_add(reach.max, margin), far), qn_v3(-1, -1, -1));
    return qn_grid_clip(grid, (qn_region){qn_cell_of(low), qn_cell_of(high)});
}

void qn_draw_cell_models(const qn_shot *shot, qn_scene *scene) {
    const qn_tables *tables = &qn_sim_game(shot->sim)->tables;
    const qn_region seen = cells_in_view(scene, qn_sim_grid(shot->sim));
    for (int32_t i = 0; i < qn_tables_layer_count(tables); i++) {
        qn_layer_start start;
        if (qn_layer_begin(shot, i, &start)) {
            draw_cells(shot, scene, qn_sim_layer(shot->sim, i), seen);
            qn_layer_end(shot->canvas, start);
        }
    }
}

void qn_draw_entity_model(const qn_shot *shot, qn_scene *scene, const qn_entity *entity,
                          const qn_model_pose *pose, float yaw) {
    const qn_tables *tables = &qn_sim_game(shot->sim)->tables;
    if (!qn_expect_given("qn_draw_entity_model", "entity", entity) ||
        !qn_expect_index("qn_draw_entity_model", "kind", entity->kind, tables->entity_count)) {
        return;
    }
    const qn_icon *icon = &tables->entities[entity->kind].icon;
    const qn_model *model = qn_icon_model(shot->assets, icon);
    if (model) {
        const double seconds = ((double)entity->age + shot->blend) / QN_TICKS_PER_SECOND;
        const qn_model_pose looping = {.clips = {{icon->tag, seconds}}};
        const qn_box box = qn_box_around(qn_entity_shown_at(entity, shot->blend), entity->size);
        qn_scene_posed_model(scene, model, !pose && icon->tag ? &looping : pose,
                             qn_box_matrix(box, yaw));
    }
}

void qn_draw_models(const qn_shot *shot, qn_scene *scene) {
    qn_draw_cell_models(shot, scene);
    QN_EACH_ENTITY(entity, qn_sim_entities(shot->sim)) {
        const qn_vec3 way = entity->velocity;
        const float yaw =
            way.x != 0 || way.y != 0 ? qn_atan2(way.y, way.x) : qn_sim_facing(shot->sim, entity);
        qn_draw_entity_model(shot, scene, entity, NULL, yaw);
    }
}

void qn_kit_aim(qn_shot *shot) {
    const bool has_kinds = qn_sim_game(shot->sim)->tables.entity_count > 0;
    const qn_entity *first = has_kinds ? qn_entity_find(qn_sim_entities(shot->sim), 0) : NULL;
    const qn_vec3 size = qn_cell_corner(qn_sim_grid(shot->sim)->size);
    const qn_vec3 target =
        first ? qn_entity_shown_at(first, shot->blend) : qn_v3(size.x / 2, size.y / 2, 0);
    const float distance = first ? FOLLOWING_DISTANCE : qn_maxf(size.x, size.y);
    shot->camera3 = (qn_camera3){.eye = qn_v3_add(target, qn_v3(0, -distance, distance)),
                                 .target = target,
                                 .far_clip = 12 * distance};
}

void qn_kit_draw(const qn_shot *shot) {
    const qn_environment day = {.sky = {qn_rgb(0xd4e8f4), qn_rgb(0x5a9be0), qn_rgb(0x8fa8b8)},
                                .ambient = {qn_rgb(0x8890a0)}};
    qn_scene *scene =
        qn_scene_begin(shot->canvas, &(qn_scene_desc){.camera = shot->camera3, .environment = day});
    qn_scene_light(scene, &(qn_light){QN_LIGHT_SUN, .intensity = 0.6F, .direction = {1, 2, -3},
                                      .shadows = true});
    qn_draw_models(shot, scene);
}
