/* The files of `quoin gearbox`, read back by other programs. */
#include "gear/overlap.h"
#include "gear/workshop.h"
#include "geometry/matrix.h"

#include <quoin/gearbox.h>

#include <jansson.h>

#include <stdlib.h>
#include <string.h>

/* One STL. Its walls are upright, so it has one section between each two of its heights. */
typedef struct {
    qn_path file;
    point_list corners;
    qn_box bounds;
    QN_ARRAY(float) heights;
    int32_t first_section;
} shape;

typedef struct {
    QN_ARRAY(shape) shapes;
    overlap_search search;
} inspection;

typedef struct {
    int32_t shape;
    qn_mat4 matrix;
} part;

static json_t *load_list(const char *folder) {
    json_t *list =
        json_load_file(scratch_path(qn_path_join(folder, "gearbox.json").text).text, 0, NULL);
    assert_non_null(list);
    return list;
}

static double number_at(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static qn_box bounds_of(const point_list *points) {
    qn_box box = {points->items[0], points->items[0]};
    for (int32_t i = 0; i < points->count; i++) {
        box = (qn_box){qn_v3_min(box.min, points->items[i]), qn_v3_max(box.max, points->items[i])};
    }
    return box;
}

static void add_height(shape *self, float z) {
    int32_t at = 0;
    while (at < self->heights.count && self->heights.items[at] < z - 1e-4F) {
        at++;
    }
    if (at == self->heights.count || self->heights.items[at] > z + 1e-4F) {
        *QN_PUSH(self->heights) = z;
        memmove(&self->heights.items[at + 1], &self->heights.items[at],
                (size_t)(self->heights.count - 1 - at) * sizeof z);
        self->heights.items[at] = z;
    }
}

static int32_t find_shape(inspection *all, const char *file) {
    for (int32_t i = 0; i < all->shapes.count; i++) {
        if (strcmp(all->shapes.items[i].file.text, file) == 0) {
            return i;
        }
    }
    const qn_path path = qn_path_join("box", file);
    assert_true(check_with_admesh(path.text) > 0);
    shape made = {qn_path_format("%s", file), read_stl_corners(path.text),
                  .first_section = all->search.sections + 1};
    made.bounds = bounds_of(&made.corners);
    for (int32_t i = 0; i < made.corners.count; i++) {
        add_height(&made, made.corners.items[i].z);
    }
    for (int32_t i = 1; i < made.heights.count; i++) {
        const float middle = (made.heights.items[i - 1] + made.heights.items[i]) / 2;
        overlap_add_section(&all->search, &made.corners, qn_mat4_identity(), middle);
    }
    *QN_PUSH(all->shapes) = made;
    return all->shapes.count - 1;
}

static const char *file_of(const json_t *entry) {
    return json_string_value(json_object_get(entry, "file"));
}

static qn_mat4 matrix_of(const json_t *entry) {
    const json_t *numbers = json_object_get(entry, "matrix");
    assert_int_equal(json_array_size(numbers), 16);
    qn_mat4 matrix;
    for (size_t i = 0; i < 16; i++) {
        matrix.m[i / 4][i % 4] = (float)json_number_value(json_array_get(numbers, i));
    }
    assert_false(qn_mat4_mirrors(&matrix));
    assert_float_equal(fabsf(matrix.m[2][2]), 1, 1e-6);
    return matrix;
}

/* The box in the assembly around one of a part's layers. */
static qn_box layer_box(const shape *form, const part *self, int32_t layer) {
    qn_box box = form->bounds;
    box.min.z = form->heights.items[layer] + 1e-4F;
    box.max.z = form->heights.items[layer + 1] - 1e-4F;
    return qn_mat4_box(&self->matrix, box);
}

static void compare_parts(inspection *all, const part *a, const part *b) {
    const shape *first = &all->shapes.items[a->shape];
    const shape *second = &all->shapes.items[b->shape];
    for (int32_t i = 0; i + 1 < first->heights.count; i++) {
        for (int32_t j = 0; j + 1 < second->heights.count; j++) {
            if (qn_box_overlaps(layer_box(first, a, i), layer_box(second, b, j))) {
                overlap_add_pair(&all->search, first->first_section + i, a->matrix,
                                 second->first_section + j, b->matrix);
            }
        }
    }
}

/* Adds every pair of parts of the assembly in the folder "box", with its first part turned by
 * `slip` radians more. */
static void compare_all_parts(inspection *all, float slip) {
    json_t *list = load_list("box");
    const json_t *entries = json_object_get(list, "parts");
    QN_ARRAY(part) parts = {0};
    for (int32_t i = 0; i < (int32_t)json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, (size_t)i);
        part next = {find_shape(all, file_of(entry)), matrix_of(entry)};
        next.matrix =
            qn_mat4_multiply(next.matrix, qn_mat4_rotation(qn_v3(0, 0, 1), i == 0 ? slip : 0));
        for (int32_t earlier = 0; earlier < i; earlier++) {
            compare_parts(all, &parts.items[earlier], &next);
        }
        *QN_PUSH(parts) = next;
    }
    qn_free(parts.items);
    json_decref(list);
}

static bool finish_inspection(inspection *all) {
    for (int32_t i = 0; i < all->shapes.count; i++) {
        qn_free(all->shapes.items[i].corners.items);
        qn_free(all->shapes.items[i].heights.items);
    }
    qn_free(all->shapes.items);
    return overlap_found(&all->search);
}

static void export_box(const char *options) {
    assert_int_equal(run_quoin("gearbox %s -o box", options).status, 0);
}

/* Every second one is planetary, if a planetary set can give its ratio. The angles go up to a
 * whole turn of the output. */
TEST(random_gearboxes_have_whole_parts_that_overlap_at_no_angle) {
    qn_rng rng = qn_rng_seed(22);
    for (int32_t i = 0; i < sweep_size(2, 200); i++) {
        const double ratio = round(200 * pow(500, qn_rng_float(&rng, 0, 1))) / 100;
        const qn_path options =
            qn_path_format("--ratio %g %s", ratio, i % 2 == 1 && ratio > 2.5 ? "--planetary" : "");
        inspection all = {0};
        run_command("rm -rf box");
        for (int32_t angle = 0; angle < sweep_size(2, 3); angle++) {
            const double degrees = angle == 0 ? 0 : ratio * qn_rng_float(&rng, 0, 360);
            export_box(qn_path_format("%s --angle %g", options.text, degrees).text);
            compare_all_parts(&all, 0);
        }
        if (finish_inspection(&all)) {
            fail_msg("parts overlap in quoin gearbox %s", options.text);
        }
        json_t *list = load_list("box");
        assert_float_equal((number_at(list, "ratio") / ratio), 1, 0.01);
        json_decref(list);
    }
}

/* Each gear is 0.12 mm thin, so a pinion of radius 6 has 0.02 radians of play each way. */
TEST(a_pinion_that_is_turned_past_its_backlash_is_found) {
    export_box("--ratio 2");
    for (int32_t i = 0; i < 2; i++) {
        inspection all = {0};
        compare_all_parts(&all, i == 0 ? 0.018F : 0.023F);
        assert_int_equal(finish_inspection(&all), i == 1);
    }
}

static void export_from_workshop(gears_machine machine) {
    qn_stage stage;
    qn_error err;
    const gears_desk desk = open_desk(&stage, machine);
    run_stage(&stage, 47);
    run_command("rm -rf box");
    assert_ok(gears_write_machine(desk.bench, desk.sim, scratch_path("box").text, &err), err);
    qn_stage_close(&stage);
}

TEST(the_workshops_machines_are_exported_with_no_overlap) {
    static const gears_machine MACHINES[] = {GEARS_CLOCK, GEARS_WORKSHOP, GEARS_SURPRISE,
                                             GEARS_LONG_TRAIN};
    for (int32_t i = 0; i < sweep_size(1, QN_COUNT(MACHINES)); i++) {
        inspection all = {0};
        export_from_workshop(MACHINES[i]);
        compare_all_parts(&all, 0);
        assert_false(finish_inspection(&all));
    }
}

/* The walls of helical gears are not upright, so the whole assembly is cut, at `count` heights
 * in its second layer and above. */
static bool sections_overlap(int32_t count) {
    json_t *list = load_list("box");
    const json_t *entries = json_object_get(list, "parts");
    overlap_search search = {0};
    for (int32_t level = 0; level < count; level++) {
        const float z = 33.213F + 9 * (float)level / (float)count;
        const int32_t first = search.sections + 1;
        for (size_t i = 0; i < json_array_size(entries); i++) {
            const json_t *entry = json_array_get(entries, i);
            const point_list solid = read_stl_corners(qn_path_join("box", file_of(entry)).text);
            const qn_mat4 matrix = matrix_of(entry);
            const qn_box box = qn_mat4_box(&matrix, bounds_of(&solid));
            const int32_t made = box.min.z < z && z < box.max.z
                                     ? overlap_add_section(&search, &solid, matrix, z)
                                     : 0;
            for (int32_t other = first; other < made; other++) {
                overlap_add_pair(&search, other, qn_mat4_identity(), made, qn_mat4_identity());
            }
            qn_free(solid.items);
        }
    }
    json_decref(list);
    return overlap_found(&search);
}

TEST(helical_and_herringbone_machines_have_no_overlap) {
    export_box("--ratio 4 --planetary --herringbone --angle 77");
    assert_false(sections_overlap(sweep_size(1, 12)));
    if (sweep_size(0, 1) > 0) {
        export_box("--ratio 30 --helix 20 --angle 200");
        assert_false(sections_overlap(12));
        export_from_workshop(GEARS_PLANETARY);
        assert_false(sections_overlap(12));
    }
}

static double sum_of_volumes(const json_t *parts) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const char *file = file_of(json_array_get(parts, i));
        sum += check_with_admesh(qn_path_join("box", file).text);
    }
    return sum;
}

TEST(the_assemblies_hold_every_part_by_name_in_millimetres) {
    export_box("--ratio 4 --planetary");
    json_t *list = load_list("box");
    const json_t *parts = json_object_get(list, "parts");
    const command_result model = run_command(
        "unzip -p box/assembly.3mf 3D/3dmodel.model | xmllint --xpath 'concat(/*/@unit, \" items "
        "\", "
        "count(//*[local-name() = \"item\"]), \" carriers \", count(//*[@name = \"carrier\"]))' -");
    assert_contains(model.out, "millimeter items");
    assert_int_equal(number_after(model.out, "items"), json_array_size(parts));
    assert_true(number_after(model.out, "carriers") >= 1);
    const double volume = sum_of_volumes(parts);
    for (int32_t i = 0; i < 2; i++) {
        const command_result read =
            run_command("assimp export box/assembly.%s all.stl -fstlb >/dev/null && admesh "
                        "--normal-values --scale=%d all.stl",
                        i == 0 ? "3mf" : "glb", i == 0 ? 1 : 1000);
        assert_float_equal((number_after(read.out, "Volume   ") / volume), 1, 0.002);
    }
    const command_result csv = run_command("cat box/parts.csv");
    static const char *const NAMES[] = {"\nring-", "\ncarrier.stl,1,", "\npin-",
                                        "\nplate-top.stl,1,", "\nspacer-"};
    for (int32_t i = 0; i < QN_COUNT(NAMES); i++) {
        assert_contains(csv.out, NAMES[i]);
    }
    json_decref(list);
}

/* 12 and 24 teeth of module 1.375 run 24.75 mm apart. The sheet has the two gears, each with a
 * bore, the two plates with six holes each, and a washer for each of the four posts. */
TEST(the_list_has_the_centre_distance_and_the_sheet_has_every_piece_apart) {
    export_box("--ratio 2 --module 1.375 --kerf 0.2 --sheet-width 100");
    assert_contains(run_command("cat box/parts.csv").out,
                    "gear-12.stl,1,12 teeth of module 1.375,gear-24,24.75\n");
    const command_result drawn =
        run_command("echo loops $(grep -o 'M ' box/sheet.svg | wc -l) width $(xmllint --xpath "
                    "'string(/*/@width)' box/sheet.svg)");
    assert_int_equal(number_after(drawn.out, "loops"), 2 * 2 + 2 * 7 + 4 * 2);
    assert_true(number_after(drawn.out, "width") < 100.1);
    scratch_file("sheet.scad", "offset(0.5) import(\"box/sheet.svg\");");
    const command_result grown = run_command("openscad -o grown.svg sheet.scad 2>&1");
    assert_int_equal(number_after(grown.out, "Contours"), number_after(drawn.out, "loops"));
}

TEST(an_archive_has_the_files_of_the_folder) {
    run_command("rm -rf box");
    export_box("--ratio 3");
    assert_int_equal(run_quoin("gearbox --ratio 3 -o box.zip").status, 0);
    assert_int_equal(run_command("unzip -qd unzipped box.zip && diff -r box unzipped").status, 0);
}

TEST(an_export_replaces_no_file_that_was_read_and_then_writes_nothing) {
    qn_gearbox box;
    qn_error err;
    qn_buffer text;
    run_command("mkdir mine && echo mine >mine/gearbox.json");
    assert_ok(qn_file_read_text(scratch_path("mine/gearbox.json").text, &text, &err), err);
    assert_ok(qn_gearbox_design(&(qn_gearbox_desc){.ratio = 2}, &box, &err), err);
    assert_false(qn_machine_export(box.cogs, box.count,
                                   &(qn_machine_output){scratch_path("mine").text}, &err));
    assert_contains(err.message, "gearbox.json");
    assert_string_equal(run_command("cat mine/*").out, "mine\n");
    qn_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pinion_that_is_turned_past_its_backlash_is_found),
        cmocka_unit_test(the_assemblies_hold_every_part_by_name_in_millimetres),
        cmocka_unit_test(the_list_has_the_centre_distance_and_the_sheet_has_every_piece_apart),
        cmocka_unit_test(the_workshops_machines_are_exported_with_no_overlap),
        cmocka_unit_test(helical_and_herringbone_machines_have_no_overlap),
        cmocka_unit_test(an_archive_has_the_files_of_the_folder),
        cmocka_unit_test(an_export_replaces_no_file_that_was_read_and_then_writes_nothing),
        cmocka_unit_test(random_gearboxes_have_whole_parts_that_overlap_at_no_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
