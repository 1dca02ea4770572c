/* Each part of a split screen is what its player would see alone, and a shared one shows all. */
#include "support/support.h"

#include "stage/shot.h"

#include <quoin/quoin.h>

#include <stdlib.h>

enum { WIDTH = 256, HEIGHT = 144, CELL = 8, BORDER = 1, GRID_SIDE = 200 };

static const qn_cell_kind CELLS[] = {{"air", '.'}};
static const qn_field SETTINGS[] = {QN_MOOD_SETTINGS};
static const uint32_t COLORS[QN_MAX_PLAYERS] = {0xff4040, 0x40ff40, 0x4040ff, 0xffff40};

static void rest(void *state, qn_sim *sim) {
    (void)state, (void)sim;
}

static bool generate(qn_level *level, qn_rng *rng, qn_error *err) {
    (void)rng;
    for (int32_t i = 0; i < QN_COUNT(SETTINGS); i++) {
        if (SETTINGS[i].role == QN_ROLE_SURFACE_TINT) {
            level->settings.numbers[i] = 0x80c0ff;
        }
    }
    return qn_grid_create(&level->grid, qn_cell_at(GRID_SIDE, GRID_SIDE, 1), err);
}

static void aim(qn_shot *shot) {
    shot->camera2.centre = qn_v2(5.0F * (float)shot->player, 0);
    shot->camera3 = (qn_camera3){.eye = {(float)shot->player, -4, 1}};
}

static void draw_flat(const qn_shot *shot) {
    qn_canvas_clear(shot->canvas, qn_rgb(0x305070));
    qn_draw_circle(shot->canvas, qn_v2(0, 0), 9, qn_rgb(0xffffff));
}

static void draw_solid(const qn_shot *shot) {
    const qn_environment day = {.sky = {qn_rgb(0x305070)}, .ambient = {qn_rgb(0xffffff)}};
    qn_scene *scene =
        qn_scene_begin(shot->canvas, &(qn_scene_desc){.camera = shot->camera3, .environment = day});
    qn_scene_billboard(scene, NULL, &(qn_billboard){.position = {1, 0, 0}, .size = {2, 2}});
    qn_canvas_bloom(shot->canvas, (qn_bloom){0});
}

static void hud(const qn_shot *shot) {
    qn_draw_circle(shot->canvas, qn_v2_sub(shot->size, qn_v2(8, 8)), 5,
                   qn_rgb(COLORS[shot->player]));
}

static qn_game game_of(bool flat) {
    return (qn_game){.tables = {"split", flat ? CELL : 0, .cells = QN_TABLE(CELLS),
                                .settings = QN_TABLE(SETTINGS)},
                     .state_size = sizeof(int32_t),
                     .players = {QN_UP_TO(4), .split = true},
                     .generate = generate,
                     .tick = rest,
                     .no_title = true,
                     .width = 64,
                     .height = 36,
                     .aim = aim,
                     .draw = flat ? draw_flat : draw_solid,
                     .hud = hud};
}

static void open_stage(qn_stage *stage, const qn_game *game, uint32_t players) {
    qn_error err;
    assert_ok(qn_stage_open(stage, game, &(qn_session_desc){0}, &err), err);
    assert_ok(qn_session_set_players(stage->session, players, &err), err);
}

static qn_image picture_of(const qn_stage *stage, qn_renderer_kind kind, int32_t width,
                           int32_t height) {
    qn_error err;
    qn_offscreen *offscreen = qn_offscreen_create(kind, width, height, &err);
    assert_ok(offscreen, err);
    qn_stage_draw(stage, qn_offscreen_begin(offscreen), 1);
    qn_offscreen_render(offscreen);
    qn_image image;
    assert_ok(qn_renderer_read(qn_offscreen_renderer(offscreen), &image, &err), err);
    qn_offscreen_destroy(offscreen);
    return image;
}

static void assert_shows_at(const qn_image *whole, const qn_image *part, qn_cell corner) {
    for (int32_t y = BORDER; y < part->height - BORDER; y++) {
        for (int32_t x = BORDER; x < part->width - BORDER; x++) {
            const qn_color seen = whole->pixels[(corner.y + y) * whole->width + corner.x + x];
            const qn_color wanted = part->pixels[y * part->width + x];
            assert_in_range(
                abs(seen.r - wanted.r) + abs(seen.g - wanted.g) + abs(seen.b - wanted.b), 0, 3);
        }
    }
}

typedef struct {
    uint32_t players;
    qn_cell size;
    qn_cell corners[QN_MAX_PLAYERS]; /* For each player who is in. */
} layout;

/* Online, the same player has the whole picture. */
static void check_layout(const qn_game *game, qn_renderer_kind kind, const layout *wanted) {
    qn_stage stage;
    open_stage(&stage, game, wanted->players);
    qn_image whole = picture_of(&stage, kind, WIDTH, HEIGHT);
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        if (wanted->players & QN_BIT(player)) {
            stage.local_players = QN_BIT(player);
            qn_image alone = picture_of(&stage, kind, wanted->size.x, wanted->size.y);
            assert_shows_at(&whole, &alone, wanted->corners[player]);
            qn_image_free(&alone);
        }
    }
    qn_image_free(&whole);
    qn_stage_close(&stage);
}

TEST(each_part_is_what_its_player_would_see_alone) {
    static const layout LAYOUTS[] = {
        {0xa, {128, 144}, {[1] = {0, 0}, [3] = {128, 0}}},
        {0x7, {128, 72}, {{0, 0}, {128, 0}, {64, 72}}},
        {0xf, {128, 72}, {{0, 0}, {128, 0}, {0, 72}, {128, 72}}},
    };
    for (int32_t i = 0; i < QN_COUNT(LAYOUTS); i++) {
        for (int32_t flat = 0; flat < 2; flat++) {
            const qn_game game = game_of(flat);
            check_layout(&game, QN_RENDERER_CPU, &LAYOUTS[i]);
            if (i == 0) {
                check_layout(&game, QN_RENDERER_GL, &LAYOUTS[i]);
            }
        }
    }
}

TEST(the_pointer_is_measured_in_its_player_s_own_part) {
    const qn_game game = game_of(true);
    qn_stage stage;
    open_stage(&stage, &game, 0x3);
    qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    qn_canvas *canvas = qn_offscreen_begin(offscreen);
    qn_stage_mouse mouse = {1, {WIDTH / 2.0F + 20, 30}};
    qn_stage_draw_under(&stage, canvas, 1, &mouse);
    /* A part holds the game's screen twice over. */
    assert_true(mouse.point.x == 10 && mouse.point.y == 15);
    qn_offscreen_destroy(offscreen);
    qn_stage_close(&stage);
}

static void look_closely(qn_shot *shot) {
    shot->camera2 = (qn_camera2){{300, 200}, 2};
}

TEST(a_world_pointer_is_over_what_is_drawn_there_even_before_the_next_frame) {
    qn_game game = game_of(true);
    game.uses = QN_USES_WORLD_POINTER;
    game.aim = look_closely;
    qn_stage stage;
    open_stage(&stage, &game, 0x1);
    qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    qn_canvas *canvas = qn_offscreen_begin(offscreen);
    qn_stage_mouse mouse = {0, {12, 30}};
    qn_stage_draw_under(&stage, canvas, 1, &mouse);
    const qn_vec2 pixels[] = {mouse.pixel, {WIDTH - 7, 3}};
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        qn_stage_mouse_move(&mouse, pixels[i]);
        assert_true(qn_v2_distance(mouse.point, qn_canvas_world_point(canvas, pixels[i])) < 0.5F);
    }
    qn_offscreen_destroy(offscreen);
    qn_stage_close(&stage);
}

/* What the player's camera looks at in 3D, and in 2D a cell to the right of that. */
static qn_vec3 stand(const qn_shot *shot) {
    const bool is_flat = qn_sim_game(shot->sim)->tables.cell_pixels > 0;
    return qn_v3(is_flat ? 5.0F * (float)shot->player / CELL + 1 : 0, 0, 0);
}

TEST(the_mouse_aims_from_where_its_player_is_seen) {
    for (int32_t flat = 0; flat < 2; flat++) {
        qn_game game = game_of(flat);
        game.uses = QN_USES_AIM;
        game.aims_from = stand;
        qn_stage stage;
        open_stage(&stage, &game, 0x3);
        qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
        const qn_vec2 seen = {WIDTH * 0.75F + (float)(flat * 2 * CELL), HEIGHT / 2.0F};
        qn_stage_mouse mouse = {1, qn_v2_add(seen, qn_v2(-30, 40))};
        qn_stage_draw_under(&stage, qn_offscreen_begin(offscreen), 1, &mouse);
        assert_true(qn_v2_distance(mouse.aim, qn_v2(-0.6F, 0.8F)) < 0.001F);
        qn_offscreen_destroy(offscreen);
        qn_stage_close(&stage);
    }
}

static qn_shot shot_of(const qn_stage *stage) {
    return (qn_shot){.sim = stage->sim, .size = {320, 180}};
}

TEST(a_flat_camera_draws_back_only_as_far_as_it_must) {
    const qn_game game = game_of(true);
    qn_stage stage;
    open_stage(&stage, &game, 0x3);
    qn_shot shot = shot_of(&stage);
    qn_aim_at_all(&shot, (qn_vec3[]){{100, 100, 0}, {110, 104, 0}}, 2, 2);
    assert_true(shot.camera2.zoom == 1);
    assert_true(shot.camera2.centre.x == 105 * CELL && shot.camera2.centre.y == 102 * CELL);
    qn_aim_at_all(&shot, (qn_vec3[]){{60, 100, 0}, {136, 104, 0}}, 2, 2);
    assert_true(shot.camera2.zoom == 320.0F / (80 * CELL));
    qn_stage_close(&stage);
}

TEST(a_solid_camera_draws_back_until_the_furthest_is_at_the_edge) {
    const qn_game game = game_of(false);
    const qn_vec3 points[] = {{10, 10, 0}, {70, 20, 0}, {30, 14, 3}};
    qn_stage stage;
    open_stage(&stage, &game, 0x7);
    for (int32_t is_flat_lens = 0; is_flat_lens < 2; is_flat_lens++) {
        qn_shot shot = shot_of(&stage);
        shot.camera3 = (qn_camera3){.eye = {0, -8, 8}, .ortho_height = is_flat_lens ? 5 : 0};
        qn_aim_at_all(&shot, QN_TABLE(points), 0);
        float furthest = 0;
        for (int32_t i = 0; i < QN_COUNT(points); i++) {
            qn_vec2 at;
            assert_true(
                qn_camera3_project(&shot.camera3, (qn_rect){-160, -90, 320, 180}, points[i], &at));
            furthest = qn_maxf(furthest, qn_maxf(fabsf(at.x) / 160, fabsf(at.y) / 90));
        }
        assert_float_equal(furthest, 1, 1e-3);
    }
    qn_stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_is_what_its_player_would_see_alone),
        cmocka_unit_test(the_pointer_is_measured_in_its_player_s_own_part),
        cmocka_unit_test(a_world_pointer_is_over_what_is_drawn_there_even_before_the_next_frame),
        cmocka_unit_test(the_mouse_aims_from_where_its_player_is_seen),
        cmocka_unit_test(a_flat_camera_draws_back_only_as_far_as_it_must),
        cmocka_unit_test(a_solid_camera_draws_back_until_the_furthest_is_at_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
