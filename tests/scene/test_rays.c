/* Ray casts, against a search of every cell. */
#include "support/support.h"

#include "world/entities.h"

#include <quoin/random.h>
#include <quoin/ray.h>

/* By way of the cube's triangles, which shares no code with the cast through cells. */
static float nearest_block(const qn_grid *grid, const qn_mesh_data *blocks, qn_ray ray) {
    qn_hit hit;
    if (qn_grid_kind(grid, qn_cell_of(ray.origin)) != 0) {
        return 0;
    }
    return qn_ray_mesh(ray, INFINITY, blocks, qn_mat4_identity(), &hit) ? hit.distance : INFINITY;
}

TEST(a_ray_stops_at_the_nearest_cell_and_names_its_face) {
    qn_rng rng = qn_rng_seed(5);
    qn_grid grid = {0};
    qn_mesh_data blocks = {0};
    assert_true(qn_grid_create(&grid, qn_cell_at(8, 8, 8), NULL));
    for (int32_t i = 0; i < 60; i++) {
        qn_cell cell = qn_cell_of(random_v3(&rng, 0, 8));
        qn_grid_set(&grid, cell, 1);
        qn_mesh_add_box(&blocks, qn_box_of_region((qn_region){cell, cell}), (qn_color){0});
    }
    int32_t hits = 0;
    for (int32_t i = 0; i < sweep_size(1000, 50000); i++) {
        qn_vec3 from = random_v3(&rng, -6, 14);
        qn_ray ray = qn_ray_between(from, random_v3(&rng, 0, 8));
        float expected = nearest_block(&grid, &blocks, ray);
        qn_hit hit;
        assert_int_equal(qn_ray_cells(ray, INFINITY, &grid, NULL, 0, &hit),
                         isfinite(expected) != 0);
        if (isfinite(expected) && expected > 0) {
            hits++;
            assert_float_equal(hit.distance, expected, 2e-3);
            assert_int_equal(qn_grid_kind(&grid, hit.cell), 1);
            assert_int_equal(qn_grid_kind(&grid, qn_cell_add(hit.cell, hit.normal)), 0);
            assert_float_equal(qn_v3_dot(qn_v3_sub(hit.point, qn_cell_centre(hit.cell)),
                                         qn_cell_corner(hit.normal)),
                               0.5, 1e-3);
            assert_false(qn_ray_cells(ray, expected - 0.01F, &grid, NULL, 0, NULL));
        }
    }
    assert_true(hits > 300);
    qn_mesh_data_free(&blocks);
    qn_grid_free(&grid);
}

TEST(a_ray_heeds_flags_does_not_slip_through_a_corner_and_ends_on_bad_numbers) {
    const qn_cell_kind kinds[] = {
        {"air"}, {"wall", .flags = QN_CELL_OPAQUE}, {"glass", .flags = QN_CELL_SOLID}};
    const qn_tables tables = {.cells = kinds, .cell_count = QN_COUNT(kinds)};
    qn_grid grid = {0};
    assert_true(qn_grid_create(&grid, qn_cell_at(4, 4, 1), NULL));
    qn_grid_set(&grid, qn_cell_at(1, 0, 0), 2);
    qn_grid_set(&grid, qn_cell_at(0, 1, 0), 2);
    qn_ray diagonal = qn_ray_between(qn_v3(0.5F, 0.5F, 0.5F), qn_v3(3.5F, 3.5F, 0.5F));
    assert_true(qn_ray_cells(diagonal, INFINITY, &grid, &tables, QN_CELL_SOLID, NULL));
    assert_false(qn_ray_cells(diagonal, INFINITY, &grid, &tables, QN_CELL_OPAQUE, NULL));
    const qn_ray bad[] = {
        {{2.5F, 2.5F, 0.5F}}, {{NAN}, {1}}, {{2, 2, 0.5F}, {NAN}}, {{1e30F, 2.5F, 0.5F}, {-1}}};
    for (int32_t i = 0; i < QN_COUNT(bad); i++) {
        assert_false(qn_ray_cells(bad[i], INFINITY, &grid, NULL, 0, NULL));
    }
    qn_grid_free(&grid);
}

TEST(a_ray_picks_the_nearest_entity_with_the_right_tags) {
    const qn_entity_kind kinds[] = {{"crate", .tags = 1}, {"ghost", .tags = 2}};
    const qn_tables tables = {.entities = kinds, .entity_count = QN_COUNT(kinds)};
    qn_entities all;
    qn_entities_init(&all, &tables);
    qn_entity *far = qn_entity_spawn(&all, 0, qn_v3(9, 0, 0));
    qn_entity *ghost = qn_entity_spawn(&all, 1, qn_v3(3, 0, 0));
    qn_entity *near = qn_entity_spawn(&all, 0, qn_v3(6, 0, 0));
    qn_ray ray = {.direction = {1, 0, 0}};
    qn_hit hit;
    assert_ptr_equal(qn_ray_entities(ray, 20, &all, 0, (qn_handle){0}, NULL), ghost);
    assert_ptr_equal(qn_ray_entities(ray, 20, &all, 1, near->handle, NULL), far);
    assert_ptr_equal(qn_ray_entities(ray, 20, &all, 1, (qn_handle){0}, &hit), near);
    assert_float_equal(hit.distance, 5.5, 0);
    assert_int_equal(hit.normal.x, -1);
    assert_null(qn_ray_entities(ray, 5, &all, 1, (qn_handle){0}, NULL));
    qn_rng rng = qn_rng_seed(3);
    for (int32_t i = 0; i < 2000; i++) {
        far->position = random_v3(&rng, -9, 9);
        far->size = random_v3(&rng, 0, 3);
        const qn_vec3 from = random_v3(&rng, -9, 9);
        ray = qn_ray_between(from, qn_v3_add(far->position, random_v3(&rng, -2, 2)));
        assert_int_equal(qn_ray_entities(ray, 20, &all, 1, near->handle, NULL) == far,
                         qn_ray_box(ray, 20, qn_entity_box(far), NULL));
    }
    qn_entities_free(&all);
}

/* A point whose numbers are multiples of four, so that rays meet edges and corners exactly. */
static qn_vec3 round_point(qn_rng *rng) {
    return qn_v3_scale(qn_cell_corner(qn_cell_of(random_v3(rng, -2, 20))), 4);
}

TEST(chunks_that_were_never_written_are_crossed_as_those_that_were_emptied) {
    qn_rng rng = qn_rng_seed(2);
    for (int32_t depth = 1; depth <= 61; depth += 60) {
        qn_grid grids[2];
        assert_true(qn_grid_create(&grids[0], qn_cell_at(75, 70, depth), NULL));
        assert_true(qn_grid_create(&grids[1], grids[0].size, NULL));
        qn_grid_fill(&grids[1], qn_grid_bounds(&grids[1]), 1);
        qn_grid_fill(&grids[1], qn_grid_bounds(&grids[1]), 0);
        for (int32_t i = 0; i < 30; i++) {
            const qn_cell at = qn_cell_of(round_point(&rng));
            const qn_region block = {at, qn_cell_add(at, qn_cell_at(11, 11, 7))};
            qn_grid_fill(&grids[0], block, 1);
            qn_grid_fill(&grids[1], block, 1);
        }
        int32_t hits = 0;
        for (int32_t i = 0; i < 4000; i++) {
            qn_vec3 from = i % 2 ? round_point(&rng) : random_v3(&rng, -8, 80);
            qn_vec3 to = round_point(&rng);
            if (depth == 1) {
                from.z = to.z = 0.5F;
            }
            const qn_ray ray = qn_ray_between(from, to);
            qn_hit found[2] = {0};
            hits += qn_ray_cells(ray, 60, &grids[0], NULL, 0, &found[0]);
            qn_ray_cells(ray, 60, &grids[1], NULL, 0, &found[1]);
            assert_memory_equal(&found[0], &found[1], sizeof found[0]);
        }
        assert_in_range(hits, 200, 3800);
        qn_grid_free(&grids[0]);
        qn_grid_free(&grids[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_stops_at_the_nearest_cell_and_names_its_face),
        cmocka_unit_test(a_ray_heeds_flags_does_not_slip_through_a_corner_and_ends_on_bad_numbers),
        cmocka_unit_test(a_ray_picks_the_nearest_entity_with_the_right_tags),
        cmocka_unit_test(chunks_that_were_never_written_are_crossed_as_those_that_were_emptied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
