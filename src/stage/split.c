/* A stage's picture: one view, or one for each player at this machine. */
#include "render/canvas/frames.h"
#include "render/scene/main_scene.h"
#include "stage/shot.h"

#include <quoin/scene.h>
#include <quoin/shapes.h>

enum { BORDER_COLOR = 0x0b0e17, BORDERS_TO_A_SIDE = 180 };

_Static_assert((int)QN_MAX_PANES >= (int)QN_MAX_PLAYERS, "each player has a pane");

static bool is_split(const qn_stage *stage) {
    return stage->game->players.split && qn_sim_scene(stage->sim) != QN_SCENE_TITLE &&
           __builtin_popcount(qn_stage_local_players(stage)) > 1;
}

/* All are of one size, so that nobody sees more than another. Two halve the longer side, more
 * take quarters, and the third of three is in the middle. */
static qn_rect pane_area(qn_vec2 output, int32_t place, int32_t count) {
    const int32_t columns = count > 2 || output.x >= output.y ? 2 : 1;
    const int32_t rows = count > 2 || columns == 1 ? 2 : 1;
    const qn_vec2 size = {ceilf(output.x / (float)columns), ceilf(output.y / (float)rows)};
    const int32_t row = place / columns;
    const float column = count == 3 && place == 2 ? 0.5F : (float)(place % columns);
    return (qn_rect){floorf(column * size.x), (float)row * size.y, size.x, size.y};
}

/* It lies over the pane's edge: a narrower pane might not hold its virtual screen as many times. */
static void draw_borders(qn_canvas *canvas, qn_rect area) {
    const qn_vec2 output = qn_canvas_output_size(canvas);
    const float half = ceilf(qn_minf(output.x, output.y) / BORDERS_TO_A_SIDE / 2);
    if (area.x > 0) {
        qn_draw_rect(canvas, (qn_rect){area.x - half, area.y, 2 * half, area.h},
                     qn_rgb(BORDER_COLOR));
    }
    if (area.y > 0) {
        qn_draw_rect(canvas, (qn_rect){0, area.y - half, output.x, 2 * half}, qn_rgb(BORDER_COLOR));
    }
}

static qn_shot draw_view(const qn_stage *stage, qn_canvas *canvas, float blend, int32_t player) {
    const qn_shot shot = qn_stage_aim_for(stage, canvas, blend, player);
    qn_shot_draw_world(&shot);
    qn_shot_draw_hud(&shot);
    return shot;
}

static float zoom_of(const qn_shot *shot) {
    return shot->camera2.zoom > 0 ? shot->camera2.zoom : 1;
}

/* Where the shot's player is on its virtual screen. */
static qn_vec2 place_of_player(const qn_shot *shot) {
    const qn_game *game = qn_sim_game(shot->sim);
    qn_vec2 place = qn_v2_scale(shot->size, 0.5F);
    if (!game->aims_from) {
        return place;
    }
    const qn_vec3 cells = game->aims_from(shot);
    if (game->tables.cell_pixels == 0) {
        qn_camera3_project(&shot->camera3, (qn_rect){0, 0, shot->size.x, shot->size.y}, cells,
                           &place);
        return place;
    }
    const qn_vec2 pixels = qn_world_pixel(&game->tables, cells);
    return qn_v2_add(place, qn_v2_scale(qn_v2_sub(pixels, shot->camera2.centre), zoom_of(shot)));
}

/* Of the virtual screen of the mouse's player. */
static qn_vec2 point_under(const qn_stage *stage, const qn_canvas *canvas, int32_t player,
                           qn_vec2 pixel) {
    return is_split(stage) ? qn_canvas_pane_point(canvas, player, pixel)
                           : qn_canvas_screen_point(canvas, pixel);
}

static void place_mouse(const qn_stage *stage, qn_stage_mouse *mouse, qn_shot view) {
    const float far = 1024; /* Pixels over which the scale is measured. */
    const qn_vec2 point = point_under(stage, view.canvas, mouse->player, mouse->pixel);
    const qn_vec2 beside = qn_v2_add(mouse->pixel, qn_v2(far, 0));
    mouse->point = point;
    mouse->scale = (point_under(stage, view.canvas, mouse->player, beside).x - point.x) / far;
    if ((stage->game->uses & QN_USES_WORLD_POINTER) == QN_USES_WORLD_POINTER) {
        const qn_vec2 off_centre = qn_v2_sub(point, qn_v2_scale(view.size, 0.5F));
        mouse->point = qn_v2_add(view.camera2.centre, qn_v2_scale(off_centre, 1 / zoom_of(&view)));
        mouse->scale /= zoom_of(&view);
    }
    mouse->aim = qn_v2(0, 0);
    if ((qn_sim_game(view.sim)->uses & QN_USES_AIM) &&
        (view.local_players & QN_BIT(mouse->player))) {
        view.player = mouse->player;
        mouse->aim = qn_v2_normalize(qn_v2_sub(point, place_of_player(&view)));
    }
}

static void draw_panes(const qn_stage *stage, qn_canvas *canvas, float blend,
                       qn_stage_mouse *mouse) {
    const qn_vec2 output = qn_canvas_output_size(canvas);
    uint32_t left = qn_stage_local_players(stage);
    const int32_t count = __builtin_popcount(left);
    for (int32_t place = 0; place < count; place++, left &= left - 1) {
        const int32_t player = __builtin_ctz(left);
        const qn_rect area = pane_area(output, place, count);
        if (stage->game->tables.cell_pixels == 0) { /* Each has its own main scene. */
            qn_scene_change_main(canvas, &(qn_scene_changes){0});
        }
        qn_canvas_begin_pane(canvas, player, area);
        const qn_shot view = draw_view(stage, canvas, blend, player);
        qn_canvas_end_pane(canvas, player);
        if (player == mouse->player) {
            place_mouse(stage, mouse, view);
        }
        draw_borders(canvas, area);
    }
}

qn_shot qn_stage_draw_under(const qn_stage *stage, qn_canvas *canvas, float blend,
                            qn_stage_mouse *mouse) {
    if (is_split(stage)) {
        draw_panes(stage, canvas, blend, mouse);
        return qn_stage_aim(stage, canvas, blend);
    }
    const qn_shot shot =
        draw_view(stage, canvas, blend, __builtin_ctz(qn_stage_local_players(stage)));
    place_mouse(stage, mouse, shot);
    return shot;
}

qn_shot qn_stage_draw(const qn_stage *stage, qn_canvas *canvas, float blend) {
    return qn_stage_draw_under(stage, canvas, blend, &(qn_stage_mouse){0});
}
