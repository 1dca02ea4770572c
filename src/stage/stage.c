#include <quoin/stage.h>

#include "core/language/speech.h"
#include "core/parts.h"
#include "core/task.h"
#include "sim/driving.h"
#include "stage/assets.h"
#include "stage/bindings.h"
#include "stage/icons.h"
#include "stage/kit.h"
#include "stage/map_art.h"
#include "stage/mood.h"
#include "stage/shot.h"
#include "world/tables.h"

#include <quoin/icons.h>
#include <quoin/memory.h>
#include <quoin/particles.h>
#include <quoin/shader.h>

const char *qn_game_title(const qn_game *game) {
    return game->title ? game->title : game->tables.game;
}

static bool load_icons(qn_stage *stage, qn_error *err) {
    const qn_tables *tables = &stage->game->tables;
    for (int32_t i = 0; i < tables->cell_count; i++) {
        qn_icon_frames(stage->assets, &tables->cells[i].icon);
    }
    for (int32_t i = 0; i < tables->entity_count; i++) {
        qn_icon_frames(stage->assets, &tables->entities[i].icon);
    }
    return qn_assets_check(stage->assets, err);
}

static bool load_art(qn_stage *stage, qn_error *err) {
    if (!stage->game->load) {
        return load_icons(stage, err);
    }
    qn_fail(err, qn_game_title(stage->game), 0, "cannot load its art");
    stage->art = stage->game->load(stage->assets, err);
    return qn_assets_check(stage->assets, err) && stage->art;
}

typedef struct {
    const qn_game *game;
    qn_session_desc desc;
    qn_session *session;
    qn_error err;
} session_order;

static void create_session(void *context) {
    session_order *order = context;
    order->session = qn_session_create(order->game, &order->desc, &order->err);
}

/* Proving the first level takes about as long as loading the art, so they go side by side. */
bool qn_stage_open(qn_stage *stage, const qn_game *game, const qn_session_desc *desc,
                   qn_error *err) {
    session_order order = {game, *desc};
    qn_path folder;
    if (!desc->sim.asset_folder) {
        folder = qn_assets_locate(game->tables.game, NULL);
        order.desc.sim.asset_folder = folder.text;
    }
    qn_bindings bindings;
    if (!qn_tables_check(&game->tables, err) || !qn_bindings_reset(&bindings, game, err)) {
        return false;
    }
    qn_task task = {0};
    qn_task_start(&task, create_session, &order, "quoin first level");
    *stage = (qn_stage){.game = game,
                        .bindings = QN_NEW_ARRAY(qn_bindings, QN_MAX_PLAYERS),
                        .map_art = qn_map_art_create(),
                        .assets = qn_assets_create(order.desc.sim.asset_folder),
                        .particles = game->burst_count > 0 ? qn_particles_create(0) : NULL};
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        stage->bindings[player] = bindings;
    }
    if (!qn_speech_in_use()) { /* Its fonts are needed whether or not a language is chosen. */
        qn_assets_use_language(stage->assets, "en");
    }
    const bool has_art = load_art(stage, err);
    qn_task_wait(&task);
    stage->session = order.session;
    if (!order.session || !has_art) {
        qn_stage_close(stage);
        return order.session ? false : qn_fail(err, NULL, 0, "%s", order.err.message);
    }
    stage->sim = qn_session_sim(stage->session);
    return true;
}

void qn_stage_close(qn_stage *stage) {
    if (stage->art && stage->game->unload) {
        stage->game->unload(stage->art);
    }
    qn_free(stage->bindings);
    qn_particles_destroy(stage->particles);
    qn_map_art_destroy(stage->map_art);
    qn_assets_destroy(stage->assets);
    if (stage->session) {
        qn_session_destroy(stage->session);
    }
    *stage = (qn_stage){0};
}

static void animate_bursts(const qn_stage *stage) {
    const qn_game *game = stage->game;
    int32_t count;
    const qn_effect *effects = qn_sim_effects(stage->sim, &count);
    for (int32_t i = 0; i < count; i++) {
        if (effects[i].kind >= 0 && effects[i].kind < game->burst_count) {
            qn_emitter_desc burst = game->bursts[effects[i].kind];
            const qn_vec2 pixel = qn_world_pixel(&game->tables, effects[i].at);
            const qn_vec3 at = {pixel.x, pixel.y,
                                effects[i].at.z * (float)game->tables.cell_pixels};
            burst.position = qn_v3_add(burst.position, at);
            burst.level = true;
            qn_particles_emit(stage->particles, &burst);
        }
    }
    qn_particles_update(stage->particles, 1.0F / QN_TICKS_PER_SECOND);
    if (qn_sim_level_ticks(stage->sim) == 0) {
        qn_particles_clear(stage->particles);
    }
}

void qn_stage_animate(const qn_stage *stage) {
    if (stage->particles) {
        animate_bursts(stage);
    }
    if (stage->game->animate) {
        stage->game->animate(stage->art, stage->sim);
    }
}

bool qn_stage_tick_all(qn_stage *stage, const qn_inputs *inputs, qn_error *err) {
    if (!qn_session_tick_all(stage->session, inputs, err)) {
        return false;
    }
    qn_stage_animate(stage);
    return true;
}

bool qn_stage_tick(qn_stage *stage, qn_input input, qn_error *err) {
    return qn_stage_tick_all(stage, &(qn_inputs){{input}}, err);
}

uint32_t qn_stage_local_players(const qn_stage *stage) {
    const uint32_t present = qn_sim_players(stage->sim);
    if (stage->local_players == 0) {
        return present;
    }
    const uint32_t here = stage->local_players & present;
    return here != 0 ? here : QN_BIT(__builtin_ctz(present));
}

/* A map with finer art than the game's is drawn in full detail. */
static void use_virtual_screen(qn_canvas *canvas, const qn_game *game, const qn_map_art *map_art) {
    qn_canvas_set_resolution(canvas, game->width > 0 ? game->width : QN_DEFAULT_WIDTH,
                             game->height > 0 ? game->height : QN_DEFAULT_HEIGHT,
                             qn_map_art_is_fine(map_art) ? QN_FIT_SMOOTH : QN_FIT_EXPAND);
}

qn_shot qn_stage_aim_for(const qn_stage *stage, qn_canvas *canvas, float blend, int32_t player) {
    qn_map_art_follow(stage->map_art, stage->assets, qn_sim_level(stage->sim));
    use_virtual_screen(canvas, stage->game, stage->map_art);
    qn_canvas_set_time(canvas, ((double)qn_sim_ticks(stage->sim) + blend) / QN_TICKS_PER_SECOND);
    const qn_vec2 size = qn_canvas_screen_size(canvas);
    qn_shot shot = {.sim = stage->sim,
                    .player = player,
                    .local_players = qn_stage_local_players(stage),
                    .state = qn_sim_state(stage->sim),
                    .art = stage->art,
                    .map_art = stage->map_art,
                    .canvas = canvas,
                    .size = size,
                    .blend = blend,
                    .bindings = &stage->bindings[player],
                    .all_bindings = stage->bindings,
                    .assets = stage->assets,
                    .particles = stage->particles,
                    .camera2 = {.centre = qn_v2_scale(size, 0.5F), .zoom = 1}};
    if (stage->game->aim) {
        stage->game->aim(&shot);
    } else if (stage->game->tables.cell_pixels > 0 && stage->game->tables.entity_count > 0) {
        const qn_entity *first = qn_entity_find(qn_sim_entities(stage->sim), 0);
        qn_aim_at(&shot, first ? qn_entity_shown_at(first, blend) : (qn_vec3){0});
    } else if (stage->game->tables.cell_pixels == 0 && !stage->game->draw) {
        qn_kit_aim(&shot);
    }
    return shot;
}

qn_shot qn_stage_aim(const qn_stage *stage, qn_canvas *canvas, float blend) {
    return qn_stage_aim_for(stage, canvas, blend, __builtin_ctz(qn_stage_local_players(stage)));
}

void qn_shot_use_screen(qn_shot *shot) {
    use_virtual_screen(shot->canvas, qn_sim_game(shot->sim), shot->map_art);
    shot->size = qn_canvas_screen_size(shot->canvas);
}

static bool has_sorted_layer(const qn_tables *tables) {
    bool found = false;
    for (int32_t i = 0; i < tables->layer_count; i++) {
        found = found || tables->layers[i].sorted;
    }
    return found;
}

static void draw_flat_world(const qn_shot *shot, const qn_game *game) {
    qn_canvas_use_world(shot->canvas, shot->camera2);
    if (game->draw) {
        game->draw(shot);
    } else {
        qn_draw_cells(shot);
        if (has_sorted_layer(&game->tables)) {
            qn_draw_sorted(shot, NULL);
        } else {
            qn_draw_entities(shot);
        }
        qn_draw_cells_above(shot);
    }
}

void qn_shot_draw_world(const qn_shot *shot) {
    const qn_game *game = qn_sim_game(shot->sim);
    if (game->tables.cell_pixels > 0) {
        draw_flat_world(shot, game);
    } else {
        qn_shot_set_mood(shot);
        if (game->draw) {
            game->draw(shot);
        } else if (!QN_LACKS(QN_PART_3D)) {
            qn_kit_draw(shot);
        }
        qn_shot_light_lamps(shot);
    }
    qn_canvas_use_shader(shot->canvas, NULL);
    if (shot->particles) {
        qn_particles_draw_2d(shot->particles, shot->canvas);
    }
}

void qn_shot_draw_hud(const qn_shot *shot) {
    const qn_game *game = qn_sim_game(shot->sim);
    if (game->hud && qn_sim_scene(shot->sim) != QN_SCENE_TITLE) {
        use_virtual_screen(shot->canvas, game, shot->map_art);
        game->hud(shot);
        qn_canvas_use_shader(shot->canvas, NULL);
    }
    use_virtual_screen(shot->canvas, game, shot->map_art);
}
