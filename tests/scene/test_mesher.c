/* The mesher and its baked light, read back from the view that a renderer would get. */
#include "support/support.h"

#include "render/canvas/extension.h"
#include "render/cpu/wide_set.h"
#include "render/mesher/counts.h"
#include "render/scene/scene.h"

#include <quoin/jobs.h>
#include <quoin/mesher.h>
#include <quoin/random.h>
#include <quoin/ray.h>

enum { STONE = 1, TURF, GLASS, ICE, SIDE = 36 };

static const qn_material stone = {.color = {1, 0, 0, 255}};
static const qn_material grass = {.color = {2, 0, 0, 255}};
static const qn_material glass = {.color = {3, 0, 0, 255}, .surface = QN_SURFACE_BLENDED};
static const qn_material ice = {.color = {4, 0, 0, 255}, .surface = QN_SURFACE_BLENDED};
static const qn_block blocks[] = {[STONE] = {&stone},
                                  [TURF] = {&stone, .sides[QN_SIDE_TOP] = &grass},
                                  [GLASS] = {&glass, .see_through = true},
                                  [ICE] = {&ice, .see_through = true}};
static const qn_scene_desc overview = {
    .camera = {.eye = {20, 20, 60}, .target = {20, 20, 0}, .ortho_height = 60}};
static qn_canvas *canvas;

static qn_mesher *create_mesher(int32_t chunk_size) {
    return qn_mesher_create(&(qn_mesher_desc){
        .blocks = blocks, .block_count = QN_COUNT(blocks), .chunk_size = chunk_size});
}

static qn_grid create_floor(int32_t side, int32_t height) {
    qn_grid grid = {0};
    assert_true(qn_grid_create(&grid, qn_cell_at(side, side, height), NULL));
    qn_grid_fill(&grid, (qn_region){{0, 0, 0}, {side - 1, side - 1, 0}}, STONE);
    return grid;
}

static const qn_view *view_of(qn_mesher *mesher, const qn_grid *grid, const qn_scene_desc *desc) {
    qn_canvas_begin(canvas, 64, 64);
    qn_scene *scene = qn_scene_begin(canvas, desc);
    qn_mesher_draw(mesher, scene, grid);
    qn_canvas_frame(canvas);
    return &scene->view;
}

static void scatter(qn_grid *grid, qn_rng *rng, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        int32_t at = qn_rng_below(rng, grid->size.x * grid->size.y * grid->size.z);
        qn_cell cell = {at % grid->size.x, at / grid->size.x % grid->size.y,
                        at / grid->size.x / grid->size.y};
        qn_grid_set(grid, cell, (qn_tile)qn_rng_below(rng, QN_COUNT(blocks)));
    }
}

static const qn_cell outward[QN_SIDE_COUNT] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                               {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};

/* The red of the material that a face should show, or 0 if it is hidden. */
static int32_t expected_face(const qn_grid *grid, qn_cell cell, qn_side side) {
    int32_t kind = qn_grid_kind(grid, cell);
    int32_t beyond = qn_grid_kind(grid, qn_cell_add(cell, outward[side]));
    if (kind == 0 || beyond == STONE || beyond == TURF || beyond == kind) {
        return 0;
    }
    return kind == TURF && side != QN_SIDE_TOP ? STONE : kind;
}

typedef int32_t face_table[SIDE][SIDE][SIDE][QN_SIDE_COUNT];

static void mark_faces(face_table faces, const qn_vertex corners[4], int32_t red) {
    qn_vec3 right = qn_v3_sub(corners[1].position, corners[0].position);
    qn_vec3 up = qn_v3_sub(corners[3].position, corners[0].position);
    qn_vec2 repeats = {corners[1].uv.x - corners[0].uv.x, corners[0].uv.y - corners[3].uv.y};
    assert_float_equal(repeats.x, qn_v3_length(right), 0.01); /* It tiles, and does not stretch. */
    assert_float_equal(repeats.y, qn_v3_length(up), 0.01);
    qn_vec3 normal = qn_v3_normalize(qn_v3_cross(right, up));
    int32_t side = 0;
    while (qn_v3_dot(normal, qn_cell_corner(outward[side])) < 0.5F) {
        side++;
    }
    for (int32_t i = 0; i < (int32_t)(repeats.x * repeats.y); i++) {
        int32_t row = i / (int32_t)repeats.x;
        qn_vec3 offset =
            qn_v3_add(qn_v3_scale(right, ((float)(i % (int32_t)repeats.x) + 0.5F) / repeats.x),
                      qn_v3_scale(up, ((float)row + 0.5F) / repeats.y));
        qn_cell cell = qn_cell_of(
            qn_v3_sub(qn_v3_add(corners[0].position, offset), qn_v3_scale(normal, 0.5F)));
        assert_int_equal(faces[cell.z][cell.y][cell.x][side], 0);
        faces[cell.z][cell.y][cell.x][side] = red;
    }
}

static void check_faces(const qn_view *view, const qn_grid *grid) {
    static face_table faces;
    memset(faces, 0, sizeof faces);
    for (int32_t i = 0; i < view->draw_count; i++) {
        const qn_mesh_data *data = &view->draws[i].mesh->data;
        for (int32_t k = 0; k < data->vertices.count; k += 4) {
            mark_faces(faces, data->vertices.items + k,
                       (int32_t)roundf(view->surfaces[view->draws[i].surface].color[0] * 255));
        }
    }
    for (int32_t i = 0; i < SIDE * SIDE * grid->size.z; i++) {
        qn_cell cell = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        for (qn_side side = 0; side < QN_SIDE_COUNT; side++) {
            assert_int_equal(faces[cell.z][cell.y][cell.x][side], expected_face(grid, cell, side));
        }
    }
}

TEST(each_visible_face_is_covered_once_through_any_edits) {
    qn_rng rng = qn_rng_seed(9);
    qn_grid grid = create_floor(12, 12);
    qn_mesher *mesher = create_mesher(5);
    for (int32_t round = 0; round < sweep_size(40, 2000); round++) {
        scatter(&grid, &rng, round % 4 == 0 ? 200 : 2);
        check_faces(view_of(mesher, &grid, &overview), &grid);
    }
    qn_grid_free(&grid);
    grid = create_floor(7, 3); /* A new level of another size. */
    check_faces(view_of(mesher, &grid, &overview), &grid);
    qn_mesher_destroy(mesher);
    qn_grid_free(&grid);
}

static void add_boxes(qn_grid *grid, qn_rng *rng, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        qn_cell corner = {qn_rng_below(rng, grid->size.x + 8) - 8};
        corner.y = qn_rng_below(rng, grid->size.y + 8) - 8;
        corner.z = qn_rng_below(rng, grid->size.z);
        const int32_t side = qn_rng_below(rng, i == 0 ? SIDE : 12);
        const qn_tile kind = (qn_tile)qn_rng_below(rng, QN_COUNT(blocks));
        qn_grid_fill(grid,
                     (qn_region){corner, qn_cell_add(corner, qn_cell_at(side, side, side / 2))},
                     qn_tile_with_turn(kind, i % QN_TURN_COUNT));
    }
}

TEST(prepared_chunks_of_any_size_cover_each_face_once_with_any_threads_and_lanes) {
    static const int32_t sizes[] = {32, 7, 16, 31, 8};
    qn_rng rng = qn_rng_seed(3);
    for (int32_t round = 0; round < sweep_size(15, 1500); round++) {
        qn_wide_force((qn_wide_set)(round % QN_WIDE_SET_COUNT));
        qn_jobs_set_threads(1 + round % 4);
        qn_grid grid = create_floor(SIDE - round % 2, round % 7 == 0 ? 1 : SIDE);
        add_boxes(&grid, &rng, 20);
        scatter(&grid, &rng, 100);
        qn_mesher *mesher = create_mesher(sizes[round % QN_COUNT(sizes)]);
        qn_mesher_prepare(mesher, &grid, qn_grid_bounds(&grid));
        scatter(&grid, &rng, 1);
        check_faces(view_of(mesher, &grid, &overview), &grid);
        qn_mesher_destroy(mesher);
        qn_grid_free(&grid);
    }
}

static int64_t chunks_built_by(qn_mesher *mesher, qn_grid *grid, qn_cell cell) {
    int64_t before = qn_mesher_count(mesher).chunks_built;
    qn_grid_set(grid, cell, TURF);
    view_of(mesher, grid, &overview);
    return qn_mesher_count(mesher).chunks_built - before;
}

TEST(faces_merge_and_an_edit_meshes_only_its_own_chunks) {
    qn_grid grid = create_floor(40, 4);
    qn_mesher *mesher = create_mesher(8);
    assert_int_equal(view_of(mesher, &grid, &overview)->triangle_count, 2 * (2 * 25 + 4 * 5));
    assert_int_equal(chunks_built_by(mesher, &grid, qn_cell_at(12, 12, 1)), 1);
    assert_int_equal(chunks_built_by(mesher, &grid, qn_cell_at(16, 12, 1)), 2);
    uint64_t allocations = qn_allocation_count();
    view_of(mesher, &grid, &overview);
    assert_int_equal(qn_allocation_count(), allocations);
    assert_int_equal(chunks_built_by(mesher, &grid, qn_cell_at(16, 12, 1)), 0);
    qn_mesher_destroy(mesher);
    qn_grid_free(&grid);
}

static qn_mesher_counts walk_through_fog(int32_t side, int32_t steps) {
    qn_grid grid = create_floor(side, 4);
    qn_mesher *mesher =
        qn_mesher_create(&(qn_mesher_desc){.blocks = blocks, .block_count = 2, .kept_chunks = 16});
    for (int32_t i = 0; i < steps; i++) {
        qn_scene_desc desc = {.camera = {.eye = {12 + (float)i, 15, 2}, .target = {999, 15, 2}},
                              .environment.fog = {QN_FOG_LINEAR, .end = 10}};
        assert_true(view_of(mesher, &grid, &desc)->draw_count >= 3);
    }
    qn_mesher_counts counts = qn_mesher_count(mesher);
    qn_mesher_destroy(mesher);
    qn_grid_free(&grid);
    return counts;
}

TEST(a_huge_world_costs_what_a_small_one_does) {
    assert_int_equal(walk_through_fog(512, 1).chunks_built, walk_through_fog(30, 1).chunks_built);
    qn_mesher_counts counts = walk_through_fog(512, 400);
    assert_true(counts.chunks_built > 100);
    assert_int_equal(counts.chunks_kept, 16);
}

static void build_posts(void *context, qn_chunk *chunk, const qn_grid *grid, qn_region region) {
    (void)grid;
    qn_mesh_data *tall = qn_chunk_mesh(chunk, &stone);
    qn_chunk_mesh(chunk, &grass); /* Asking for another must not move the first. */
    qn_mesh_add_box(tall,
                    (qn_box){qn_cell_corner(region.min),
                             qn_v3_add(qn_cell_corner(region.min), qn_v3(1, 1, 20))},
                    (qn_color){0});
    qn_chunk_light(chunk,
                   &(qn_light){.position = qn_v3_add(qn_cell_corner(region.min), qn_v3(0, 0, 18))});
    ++*(int32_t *)context;
}

TEST(a_games_own_chunks_may_overhang_and_carry_lights) {
    int32_t calls = 0;
    qn_grid grid = create_floor(16, 1);
    qn_mesher *mesher = qn_mesher_create(
        &(qn_mesher_desc){.build = build_posts, .context = &calls, .overhang.z = 20});
    qn_scene_desc level_with_tops = {
        .camera = {.eye = {8, -5, 18}, .target = {8, 0, 18}, .ortho_height = 20}};
    const qn_view *view = view_of(mesher, &grid, &level_with_tops);
    assert_int_equal(view->draw_count, 4);
    assert_int_equal(view->light_count, 4);
    qn_mesher_invalidate(mesher, (qn_region){{9, 9, 0}, {15, 15, 0}});
    view = view_of(mesher, &grid, &level_with_tops);
    assert_int_equal(calls, 5);

    const qn_mesh *post = view->draws[0].mesh;
    const int64_t triangles = view->triangle_count;
    qn_mesher_forget(mesher);
    assert_int_equal(post->data.vertices.capacity, 0);
    assert_int_equal(view_of(mesher, &grid, &level_with_tops)->triangle_count, triangles);
    assert_int_equal(calls, 9);
    qn_mesher_destroy(mesher);
    qn_grid_free(&grid);
}

/* The baked values of the floor at (x, y), blended as a renderer would. */
static float baked_at(const qn_view *view, qn_vec2 at, bool occlusion) {
    for (int32_t i = 0; i < view->draw_count; i++) {
        const qn_mesh_data *data = &view->draws[i].mesh->data;
        for (int32_t k = 0; k < data->indices.count; k += 3) {
            float sum = 0;
            float total = 0;
            for (int32_t corner = 0; corner < 3; corner++) {
                const qn_vertex *own = &data->vertices.items[data->indices.items[k + corner]];
                qn_vec2 next = qn_v3_xy(
                    data->vertices.items[data->indices.items[k + (corner + 1) % 3]].position);
                qn_vec2 last = qn_v3_xy(
                    data->vertices.items[data->indices.items[k + (corner + 2) % 3]].position);
                float weight = qn_v2_cross(qn_v2_sub(next, at), qn_v2_sub(last, at));
                sum += weight * (occlusion ? (float)own->baked.a / 255 : (float)own->baked.r / 128);
                total += weight >= 0 && own->position.z == 1 ? weight : NAN;
            }
            if (total > 0) {
                return sum / total;
            }
        }
    }
    return NAN;
}

static void assert_baked(const qn_view *view, float x, float y, bool occlusion, float expected) {
    float got = baked_at(view, qn_v2(x, y), occlusion);
    if (!(fabsf(got - expected) <= 0.035F)) {
        fail_msg("%g is baked at (%g, %g) in place of %g", got, x, y, expected);
    }
}

TEST(baked_light_follows_the_formulas_and_blocks_shade_it) {
    qn_grid grid = create_floor(32, 6);
    qn_grid_fill(&grid, (qn_region){{8, 0, 1}, {8, 12, 4}}, STONE);
    qn_grid_fill(&grid, (qn_region){{8, 12, 1}, {14, 12, 4}}, STONE);
    qn_mesher *mesher = create_mesher(8);
    qn_light lamp = {.position = {6, 6, 4}, .range = 10};
    qn_area_light panel = {
        .centre = {24, 24, 3}, .right = {4, 0, 0}, .up = {0, -4, 0}, .range = 1000};
    qn_mesher_bake(mesher, &(qn_bake_desc){&lamp, 1, &panel, 1, .occlusion = 0.8F, .detail = 4});
    const qn_view *view = view_of(mesher, &grid, &overview);
    assert_baked(view, 6, 6, false, 0.91F * 0.91F);
    assert_baked(view, 2, 6, false, 0.75F * 0.75F * 3 / 5);
    assert_baked(view, 10, 6, false, 0);
    /* The form factor of a square seen from under its middle, half a side away. */
    assert_baked(view, 24, 24, false, 4 / QN_PI * sqrtf(0.5F) * atanf(sqrtf(0.5F)));
    assert_baked(view, 4, 6, true, 0);
    assert_baked(view, 9.003F, 11.997F, true, 0.8F);
    assert_in_range(baked_at(view, qn_v2(9.1F, 6), true) * 100, 30, 60);
    int32_t undivided =
        2 * (2 * 32 * 32) * 4 * 4; /* For the floor, above and below, at full detail. */
    assert_in_range(view->triangle_count, 1, undivided / 8);
    qn_mesher_destroy(mesher);
    qn_grid_free(&grid);
}

/* Whether rays from all around `point`, within a little of it, agree with `blocked`. */
static bool rays_agree(const qn_grid *grid, qn_vec3 point, qn_vec3 lamp, bool blocked) {
    bool agree = true;
    for (int32_t i = 0; i < 9; i++) {
        const qn_cell step = {i % 3 - 1, i / 3 - 1, 0};
        const qn_vec3 from = qn_v3_add(point, qn_v3_scale(qn_cell_corner(step), 0.03F));
        agree &= qn_ray_cells(qn_ray_between(from, lamp), qn_v3_distance(from, lamp), grid, NULL, 0,
                              NULL) == blocked;
    }
    return agree;
}

TEST(baked_shadows_from_near_and_far_are_those_of_rays) {
    qn_rng rng = qn_rng_seed(4);
    for (qn_wide_set set = 0; set < QN_WIDE_SET_COUNT && qn_wide_force(set); set++) {
        qn_grid grid = create_floor(90, 24);
        for (int32_t i = 0; i < 300; i++) {
            qn_cell cell = {qn_rng_below(&rng, 90)};
            cell.y = qn_rng_below(&rng, 40);
            cell.z = 3 + qn_rng_below(&rng, 18);
            qn_grid_set(&grid, cell, STONE);
        }
        const qn_light lamp = {
            .position = {set == 1 ? 20.3F : 85.3F, 20.6F, 22.5F}, .range = 1000, .intensity = 50};
        qn_mesher *mesher = create_mesher(8);
        qn_mesher_bake(mesher, &(qn_bake_desc){&lamp, 1, .detail = 1});
        const qn_view *view = view_of(mesher, &grid, &overview);
        int32_t counts[2] = {0};
        for (int32_t i = 0; i < view->draw_count; i++) {
            const qn_mesh_data *data = &view->draws[i].mesh->data;
            for (int32_t k = 0; k < data->vertices.count; k++) {
                const qn_vertex *vertex = &data->vertices.items[k];
                const qn_vec3 above = qn_v3_add(vertex->position, qn_v3(0, 0, 0.01F));
                const bool is_dark = vertex->baked.r == 0;
                if (vertex->position.z == 1 && vertex->normal.z == 1) {
                    assert_false(rays_agree(&grid, above, lamp.position, !is_dark));
                    counts[is_dark]++;
                }
            }
        }
        assert_true(counts[0] > 50 && counts[1] > 50);
        qn_mesher_destroy(mesher);
        qn_grid_free(&grid);
    }
}

static uint64_t hash_of(const qn_view *view) {
    uint64_t sum = 0;
    for (int32_t i = 0; i < view->draw_count; i++) {
        const qn_mesh_data *data = &view->draws[i].mesh->data;
        sum += qn_hash_bytes(data->vertices.items, (size_t)data->vertices.count * sizeof(qn_vertex),
                             0);
    }
    return sum;
}

TEST(baking_again_after_an_edit_is_local_and_equals_a_fresh_bake) {
    qn_rng rng = qn_rng_seed(2);
    qn_grid grid = create_floor(24, 4);
    qn_light lights[] = {{.position = {5, 5, 3.5F}, .range = 5},
                         {QN_LIGHT_SUN, .direction = {2, 1, -1}},
                         {QN_LIGHT_SPOT, .position = {18, 18, 3.5F}, .range = 4}};
    qn_bake_desc bake = {lights, QN_COUNT(lights), .occlusion = 1, .occlusion_reach = 1.5F,
                         .detail = 1};
    qn_mesher *edited = create_mesher(3);
    int32_t rounds = sweep_size(25, 500);
    for (int32_t round = 0; round < rounds; round++) {
        scatter(&grid, &rng, 1);
        lights[2].position.x -= round % 5 == 0 ? 0.1F : 0;
        qn_mesher *fresh = create_mesher(3);
        qn_mesher_bake(fresh, &bake);
        qn_mesher_bake(edited, &bake);
        uint64_t expected = hash_of(view_of(fresh, &grid, &overview));
        assert_int_equal(hash_of(view_of(edited, &grid, &overview)), expected);
        qn_mesher_destroy(fresh);
    }
    assert_true(qn_mesher_count(edited).chunks_built < rounds * 128 / 3);
    qn_mesher_destroy(edited);
    qn_grid_free(&grid);
}

TEST(an_enclosed_floor_shows_only_its_top) {
    qn_grid grid = create_floor(4, 2);
    for (int32_t enclosed = 0; enclosed < 2; enclosed++) {
        qn_mesher *mesher =
            qn_mesher_create(&(qn_mesher_desc){.blocks = QN_TABLE(blocks), .enclosed = enclosed});
        assert_int_equal(view_of(mesher, &grid, &overview)->triangle_count,
                         2 * (enclosed ? 1 : QN_SIDE_COUNT));
        qn_mesher_destroy(mesher);
    }
    qn_grid_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_visible_face_is_covered_once_through_any_edits),
        cmocka_unit_test(
            prepared_chunks_of_any_size_cover_each_face_once_with_any_threads_and_lanes),
        cmocka_unit_test(baked_shadows_from_near_and_far_are_those_of_rays),
        cmocka_unit_test(faces_merge_and_an_edit_meshes_only_its_own_chunks),
        cmocka_unit_test(a_huge_world_costs_what_a_small_one_does),
        cmocka_unit_test(a_games_own_chunks_may_overhang_and_carry_lights),
        cmocka_unit_test(baked_light_follows_the_formulas_and_blocks_shade_it),
        cmocka_unit_test(baking_again_after_an_edit_is_local_and_equals_a_fresh_bake),
        cmocka_unit_test(an_enclosed_floor_shows_only_its_top),
    };
    canvas = qn_canvas_create();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    qn_canvas_destroy(canvas);
    return failed;
}
