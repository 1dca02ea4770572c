/* Gear outlines against formulas, a simulated cutter and each other. */
#include "gear/random_gear.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static qn_gear involute_gear(double module, int32_t teeth, double shift) {
    qn_gear gear = qn_gear_default();
    gear.module = module;
    gear.teeth = teeth;
    gear.shift = shift;
    return gear;
}

static qn_outline outline_of(const qn_gear *gear) {
    qn_outline outline = {0};
    qn_error err;
    assert_ok(qn_gear_outline(gear, &outline, &err), err);
    return outline;
}

static double loop_area(qn_loop loop) {
    double twice = 0;
    for (int32_t i = 0; i < loop.count; i++) {
        qn_vec2 a = loop.points[i];
        qn_vec2 b = loop.points[(i + 1) % loop.count];
        twice += (double)a.x * b.y - (double)a.y * b.x;
    }
    return twice / 2;
}

static qn_vec2 rotate(qn_vec2 point, double angle) {
    return qn_v2((float)(point.x * cos(angle) - point.y * sin(angle)),
                 (float)(point.x * sin(angle) + point.y * cos(angle)));
}

TEST(straight_teeth_have_the_corners_of_their_definition) {
    qn_gear gear = qn_gear_straight_preset(1);
    qn_outline outline = outline_of(&gear);
    double t = M_PI / 12 - asin(0.15 / (2 * 0.75));
    const qn_vec2 *points = outline.points.items;
    assert_int_equal(outline.points.count, 4 * 12);
    assert_float_equal(points[0].x, (0.75 * sin(t)), 1e-6);
    assert_float_equal(points[0].y, (0.75 * cos(t)), 1e-6);
    assert_float_equal(points[1].x, 0.075, 1e-6);
    assert_float_equal(points[1].y, (0.75 * cos(t) + 0.15), 1e-6);
    assert_float_equal(qn_v2_distance(points[3], points[4]), 0.15, 1e-6);
    qn_outline_free(&outline);
}

/* In modules, how far a point is outside an ISO 53 A cutter whose gap is centred on x = 0. Each
 * tooth is a smaller, sharp one grown by the corner radius. */
static double distance_to_cutter(double x, double y) {
    const double angle = 20 * M_PI / 180;
    const double radius = 0.38;
    double corner_y = -1.25 + radius;
    double corner_x = M_PI / 4 + corner_y * tan(angle) - radius / cos(angle);
    double dx = fabs(remainder(x - M_PI / 2, M_PI)) - corner_x;
    double dy = y - corner_y;
    bool nearest_is_corner = dx > 0 && dx * sin(angle) + dy * cos(angle) < 0;
    return (nearest_is_corner ? hypot(dx, dy) : fmax(-dy, dx * cos(angle) - dy * sin(angle))) -
           radius;
}

/* The cutter's nearest approach to a point as the blank rolls past it. */
static double nearest_cut(const qn_gear *gear, qn_vec2 point) {
    enum { STEPS = 2000 };
    double squeeze = cos(gear->helix * M_PI / 180);
    double radius = gear->teeth / 2.0 / squeeze;
    double nearest = INFINITY;
    for (int32_t step = -STEPS / 2; step <= STEPS / 2; step++) {
        double rolled = 14.0 * step / STEPS;
        qn_vec2 at = rotate(qn_v2_scale(point, (float)(1 / gear->module)), rolled / radius);
        nearest = fmin(nearest,
                       distance_to_cutter((at.x + rolled) * squeeze, at.y - radius - gear->shift));
    }
    return nearest;
}

TEST(flank_and_root_are_what_a_rolling_cutter_leaves) {
    qn_gear gears[] = {involute_gear(0.05, 6, 0), involute_gear(1, 10, -0.3),
                       involute_gear(3, 12, 0.6), involute_gear(2, 40, 0), involute_gear(2, 8, 0)};
    gears[4].helix = 30;
    for (int32_t i = 0; i < QN_COUNT(gears); i++) {
        qn_gear_sizes sizes;
        assert_true(qn_gear_measure(&gears[i], &sizes, NULL));
        assert_int_equal(sizes.undercut, i != 2 && i != 3);
        qn_outline outline = outline_of(&gears[i]);
        int32_t checked = 0;
        for (; qn_v2_length(outline.points.items[checked]) < 0.4999 * sizes.tip_diameter;
             checked++) {
            assert_float_equal(nearest_cut(&gears[i], outline.points.items[checked]), 0, 2e-4);
        }
        assert_true(checked > 15);
        qn_outline_free(&outline);
    }
}

TEST(backlash_widens_an_internal_gears_gaps) {
    qn_gear ring = involute_gear(2, 60, 0);
    ring.kind = QN_GEAR_INTERNAL;
    ring.backlash = 0.4;
    qn_outline outline = outline_of(&ring);
    double half_tooth = (M_PI - 0.4) / 2; /* Along the pitch circle, whose radius is 60. */
    assert_true(qn_outline_contains(&outline, rotate(qn_v2(0, 60), (half_tooth - 0.005) / 60)));
    assert_false(qn_outline_contains(&outline, rotate(qn_v2(0, 60), (half_tooth + 0.005) / 60)));
    qn_outline_free(&outline);
}

static float distance_to_loop(qn_loop loop, qn_vec2 point) {
    float nearest = INFINITY;
    for (int32_t i = 0; i < loop.count; i++) {
        qn_vec2 from = loop.points[i];
        qn_vec2 edge = qn_v2_sub(loop.points[(i + 1) % loop.count], from);
        float t = qn_clampf(qn_v2_dot(qn_v2_sub(point, from), edge) / qn_v2_dot(edge, edge), 0, 1);
        nearest = qn_minf(nearest, qn_v2_distance(point, qn_v2_add(from, qn_v2_scale(edge, t))));
    }
    return nearest;
}

typedef struct {
    float deepest, nearest;
} approach;

typedef struct {
    qn_outline outline;
    double pitch_radius, height, turn;
} placed_gear;

/* Tests those of one gear's points that come near the other's teeth. */
static void probe(const placed_gear *from, const placed_gear *to, double module, approach *found) {
    qn_loop loop = qn_outline_loop(&from->outline, 0);
    for (int32_t i = 0; i < loop.count; i++) {
        qn_vec2 at = rotate(loop.points[i], from->turn);
        at.y += (float)(from->height - to->height);
        at = rotate(at, -to->turn);
        if (fabs(qn_v2_length(at) - to->pitch_radius) < 2.5 * module) {
            float apart = distance_to_loop(qn_outline_loop(&to->outline, 0), at);
            found->nearest = qn_minf(found->nearest, apart);
            found->deepest =
                qn_maxf(found->deepest, qn_outline_contains(&to->outline, at) ? apart : 0);
        }
    }
}

/* Turns a pair through one tooth. The mate sits toward +y, with a gap facing the first tooth. */
static approach turn_pair(const qn_gear *gear, const qn_gear *mate, double distance) {
    enum { STEPS = 7 };
    placed_gear first = {outline_of(gear), gear->teeth * gear->module / 2};
    placed_gear second = {outline_of(mate), mate->teeth * gear->module / 2, distance};
    approach found = {0, INFINITY};
    for (int32_t step = 0; step < STEPS; step++) {
        double share = (double)step / STEPS;
        double mate_turn = 2 * M_PI * (share + 0.5) / mate->teeth;
        first.turn = 2 * M_PI * share / gear->teeth;
        second.turn = gear->kind == QN_GEAR_INTERNAL ? mate_turn : M_PI - mate_turn;
        probe(&first, &second, gear->module, &found);
        probe(&second, &first, gear->module, &found);
    }
    qn_outline_free(&first.outline);
    qn_outline_free(&second.outline);
    return found;
}

/* With no backlash the flanks must touch, and not overlap by more than the chords stray. */
static void assert_meshes(const qn_gear *gear, const qn_gear *mate, qn_gear_pair pair) {
    approach found = turn_pair(gear, mate, pair.centre_distance);
    double allowed = 1.2 * gear->tolerance * gear->module;
    if (found.deepest > allowed ||
        (pair.usable_contact_ratio >= 1 && found.nearest > 2 * allowed)) {
        fail_msg("kind %d, %d:%d teeth, shifts %g and %g: overlap %g, gap %g", gear->kind,
                 gear->teeth, mate->teeth, gear->shift, mate->shift, (double)found.deepest,
                 (double)found.nearest);
    }
}

/* For standard teeth the handbook gives the path of contact as the sum, over both gears, of
 * sqrt(tip^2 - base^2) - pitch * sin(20 degrees), all radii. Below 17 teeth they are undercut. */
TEST(few_teeth_have_the_handbook_contact_ratio_and_less_that_is_usable) {
    const double angle = 20 * M_PI / 180;
    for (int32_t teeth = 8; teeth <= 24; teeth += 4) {
        qn_gear gear = involute_gear(1, teeth, 0);
        qn_gear mate = involute_gear(1, 30, 0);
        double path = 0;
        for (int32_t i = 0; i < 2; i++) {
            const double radius = (i == 0 ? gear.teeth : mate.teeth) / 2.0;
            path += sqrt(pow(radius + 1, 2) - pow(radius * cos(angle), 2)) - radius * sin(angle);
        }
        qn_gear_pair pair;
        assert_true(qn_gear_match(&gear, &mate, &pair, NULL));
        assert_float_equal(pair.contact_ratio, (path / (M_PI * cos(angle))), 1e-6);
        assert_true(pair.usable_contact_ratio <= pair.contact_ratio);
        assert_int_equal(pair.usable_contact_ratio < pair.contact_ratio - 0.05, teeth <= 12);
    }
}

TEST(the_shifted_pair_turns_through_a_tooth_with_no_overlap) {
    qn_gear gear = involute_gear(3, 12, 0.6);
    qn_gear mate = involute_gear(3, 24, 0.36);
    qn_gear_pair pair;
    assert_true(qn_gear_match(&gear, &mate, &pair, NULL));
    assert_meshes(&gear, &mate, pair);
    assert_true(turn_pair(&gear, &mate, pair.centre_distance - 0.1).deepest > 0.02F);
}

TEST(random_pairs_turn_with_no_overlap) {
    qn_rng rng = qn_rng_seed(8);
    for (int32_t matched = 0; matched < sweep_size(6, 400);) {
        qn_gear gear = involute_gear(1, qn_rng_range(&rng, 6, 50), 0);
        qn_gear mate = involute_gear(1, qn_rng_range(&rng, 6, 30), 0);
        gear.kind = qn_rng_one_in(&rng, 3) ? QN_GEAR_INTERNAL : QN_GEAR_EXTERNAL;
        gear.shift = qn_rng_float(&rng, -0.6F, 0.9F);
        mate.shift = qn_rng_float(&rng, -0.6F, 0.9F);
        gear.tolerance = mate.tolerance = 0.002;
        qn_gear_pair pair;
        if (qn_gear_match(&gear, &mate, &pair, NULL)) {
            assert_meshes(&gear, &mate, pair);
            matched++;
        }
    }
}

static void assert_convex(qn_loop loop) {
    assert_true(loop.count >= 3);
    for (int32_t i = 0; i < loop.count; i++) {
        qn_vec2 at = loop.points[(i + 1) % loop.count];
        qn_vec2 before = qn_v2_normalize(qn_v2_sub(at, loop.points[i]));
        qn_vec2 after = qn_v2_normalize(qn_v2_sub(loop.points[(i + 2) % loop.count], at));
        assert_true(qn_v2_cross(before, after) > -2e-3F);
    }
}

TEST(convex_pieces_tile_the_teeth_and_the_body) {
    qn_rng rng = qn_rng_seed(2);
    qn_outline pieces = {0};
    for (int32_t i = 0; i < sweep_size(150, 5000); i++) {
        qn_gear gear = random_gear(&rng);
        if (gear.kind == QN_GEAR_INTERNAL || !qn_gear_pieces(&gear, &pieces, NULL)) {
            continue;
        }
        double area = 0;
        for (int32_t piece = 0; piece < pieces.ends.count; piece++) {
            assert_convex(qn_outline_loop(&pieces, piece));
            area += loop_area(qn_outline_loop(&pieces, piece));
        }
        qn_outline outline = outline_of(&gear);
        assert_float_equal((area / loop_area(qn_outline_loop(&outline, 0))), 1, 1e-5);
        qn_outline_free(&outline);
    }
    qn_outline_free(&pieces);
}

/* Checks that the range in the refusal is the true one: its ends work, and just past one fails. */
static void assert_names_range(qn_gear *gear, double *field, const char *name) {
    qn_error err;
    assert_false(qn_gear_measure(gear, NULL, &err));
    assert_memory_equal(err.message, name, strlen(name));
    char *rest = NULL;
    double low = strtod(strstr(err.message, "; ") + 2, &rest);
    double high = strtod(rest + strlen(" to "), NULL);
    const double values[] = {low, (low + high) / 2, high, high * 1.002};
    for (int32_t i = 0; i < QN_COUNT(values); i++) {
        *field = values[i];
        assert_int_equal(qn_gear_measure(gear, NULL, NULL), i < 3);
    }
}

TEST(refusals_name_the_parameter_and_a_range_that_works) {
    qn_gear gear = qn_gear_straight_preset(0);
    gear.gap = 0.4;
    assert_names_range(&gear, &gear.gap, "gap 0.4");
    gear = involute_gear(2, 10, 1.2);
    assert_names_range(&gear, &gear.shift, "shift 1.2");
    gear = qn_gear_default();
    gear.bore = 36;
    assert_names_range(&gear, &gear.bore, "bore 36");
    gear = qn_gear_default();
    gear.backlash = 2;
    assert_names_range(&gear, &gear.backlash, "backlash 2");
    gear.module = NAN;
    assert_false(qn_gear_measure(&gear, NULL, NULL));
}

/* Over k teeth the jaws touch at hypot(18.794, span / 2): 20.28 for 3, 21.58 for 4, 23.18 for 5.
 * The tips are at 22. */
TEST(a_span_that_callipers_cannot_take_is_marked) {
    qn_gear gear = qn_gear_default();
    for (int32_t teeth = 3; teeth < gear.teeth; teeth++) {
        qn_gear_span span;
        assert_true(qn_gear_measure_span(&gear, teeth, &span, NULL));
        assert_int_equal(span.on_flanks, teeth <= 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_teeth_have_the_corners_of_their_definition),
        cmocka_unit_test(flank_and_root_are_what_a_rolling_cutter_leaves),
        cmocka_unit_test(backlash_widens_an_internal_gears_gaps),
        cmocka_unit_test(few_teeth_have_the_handbook_contact_ratio_and_less_that_is_usable),
        cmocka_unit_test(the_shifted_pair_turns_through_a_tooth_with_no_overlap),
        cmocka_unit_test(random_pairs_turn_with_no_overlap),
        cmocka_unit_test(convex_pieces_tile_the_teeth_and_the_body),
        cmocka_unit_test(refusals_name_the_parameter_and_a_range_that_works),
        cmocka_unit_test(a_span_that_callipers_cannot_take_is_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
