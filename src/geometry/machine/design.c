/* From a ratio to a gearbox: tries the trains that the search has found, the best first, and says
 * which limit is to blame if none can be built. */
#include "geometry/machine/frame.h"
#include "geometry/machine/search.h"

#include <quoin/number.h>

static const double MOST_RATIO = 1e9;
enum { MOST_PLANETS = 6, FEWEST_TEETH = 8 };

static double or_default(double value, double usual) {
    return value != 0 ? value : usual;
}

static double usual_axle(double module) {
    if (module < 1) {
        return module < 0.7 ? 2 : 3;
    }
    return module < 2 ? 5 : 8;
}

static qn_gearbox_desc with_defaults(qn_gearbox_desc desc) {
    desc.module = or_default(desc.module, 1);
    desc.thickness = or_default(desc.thickness, fmax(6, 4 * desc.module));
    desc.pressure_angle = or_default(desc.pressure_angle, 20);
    desc.helix = or_default(desc.helix, desc.herringbone ? 25 : 0);
    desc.backlash = or_default(desc.backlash, fmin(0.12 * desc.module, 0.2));
    desc.axle = or_default(desc.axle, usual_axle(desc.module));
    desc.hole_allowance = or_default(desc.hole_allowance, RUNNING_CLEARANCE);
    desc.max_error = or_default(desc.max_error, 1);
    desc.min_teeth = desc.min_teeth != 0 ? desc.min_teeth : 12;
    desc.max_teeth = desc.max_teeth != 0 ? desc.max_teeth : 120;
    const int32_t most = desc.planetary ? QN_GEARBOX_MAX_PLANETARY_STAGES : QN_GEARBOX_MAX_STAGES;
    desc.max_stages = desc.max_stages != 0 ? qn_min(desc.max_stages, most) : most;
    return desc;
}

static qn_number_text figure(double value) {
    return qn_number_format_rounded(value, value < 100 ? 4 : 1);
}

static bool check_limits(const qn_gearbox_desc *desc, qn_error *err) {
    const struct {
        const char *name;
        double value, low, high;
    } limits[] = {
        {"ratio", desc->ratio, 1, MOST_RATIO},
        {"min-teeth", desc->min_teeth, FEWEST_TEETH, QN_GEARBOX_MAX_TEETH},
        {"max-teeth", desc->max_teeth, desc->min_teeth, QN_GEARBOX_MAX_TEETH},
        {"max-stages", desc->max_stages, 1, QN_GEARBOX_MAX_STAGES},
        {"max-size", desc->max_size, 0, 1e6},
        {"max-error", desc->max_error, 0, 50},
        {"planets", desc->planets != 0 ? desc->planets : 3, 2, MOST_PLANETS},
        {"axle", desc->axle, 0.5, 1000},
    };
    for (int32_t i = 0; i < QN_COUNT(limits); i++) {
        if (!(limits[i].value >= limits[i].low && limits[i].value <= limits[i].high)) {
            return qn_fail(err, NULL, 0, "%s %g is outside its limits, %g to %g%s", limits[i].name,
                           limits[i].value, limits[i].low, limits[i].high,
                           i == 0 ? "; to gain speed, drive the output" : "");
        }
    }
    return true;
}

/* Raises the fewest teeth until a pinion has a wall round its axle, and its wheel clears that. */
static bool fit_pinions(qn_gearbox_desc *desc, qn_error *err) {
    qn_gearbox_desc one_stage = *desc;
    one_stage.planetary = false;
    qn_gearbox *box = QN_NEW(qn_gearbox);
    const double room = sleeve_radius(desc->axle) + 2 * PASSING_ROOM;
    bool fits = false;
    for (; !fits && desc->min_teeth <= desc->max_teeth; desc->min_teeth += !fits) {
        box->stage_count = 1;
        box->stages[0] = (qn_gearbox_stage){desc->min_teeth, desc->max_teeth};
        qn_gearbox_lay_out(&one_stage, box);
        const qn_gear_sizes *sizes = &box->cogs[0].sizes;
        fits = box->cogs[0].valid && sizes->least_wall >= LEAST_WALL &&
               sizes->pitch_diameter / 2 - desc->module >= room;
    }
    qn_gear teeth_alone = box->cogs[0].gear;
    teeth_alone.bore = 0;
    qn_free(box);
    return fits || (qn_gear_measure(&teeth_alone, NULL, err) &&
                    qn_fail(err, NULL, 0,
                            "max-teeth %d rules it out: at module %g, no gear so "
                            "small has room for an axle of %g",
                            desc->max_teeth, desc->module, desc->axle));
}

static bool blame_search(const qn_gearbox_desc *desc, const qn_trains *trains, qn_error *err) {
    const double most = pow(trains->most_ratio, desc->max_stages);
    if (trains->most_ratio == 0) {
        return qn_fail(err, NULL, 0,
                       "max-teeth %d rules it out: no ring so small holds its planets",
                       desc->max_teeth);
    }
    if (most < desc->ratio) {
        return qn_fail(err, NULL, 0,
                       "max-stages %d rules it out: with %d to %d teeth, that gives at most %s:1",
                       desc->max_stages, desc->min_teeth, desc->max_teeth, figure(most).text);
    }
    if (trains->least_ratio > desc->ratio) {
        return qn_fail(err, NULL, 0,
                       "max-teeth %d rules it out: a planetary set then gives at least %s:1, and "
                       "never 2:1 or less",
                       desc->max_teeth, figure(trains->least_ratio).text);
    }
    if (trains->nearest == 0) {
        return qn_fail(err, NULL, 0, "max-teeth %d rules it out: a stage then gives %s to %s",
                       desc->max_teeth, figure(trains->least_ratio).text,
                       figure(trains->most_ratio).text);
    }
    return qn_fail(err, NULL, 0,
                   "max-error %s%% rules it out: the nearest found is %.10g:1, %.2g%% off",
                   qn_number_format_rounded(desc->max_error, 10).text, trains->nearest,
                   100 * fabs(trains->nearest / desc->ratio - 1));
}

static qn_train *cheapest(qn_trains *trains) {
    qn_train *found = NULL;
    for (qn_train *train = trains->best; train < trains->best + QN_COUNT(trains->best); train++) {
        found = train->count > 0 && (!found || train->cost < found->cost) ? train : found;
    }
    return found;
}

static void work_out_ratio(const qn_gearbox_desc *desc, qn_gearbox *box) {
    box->numerator = box->denominator = 1;
    for (int32_t i = 0; i < box->stage_count; i++) {
        box->numerator *= stage_numerator(box->stages[i]);
        box->denominator *= box->stages[i].driver;
    }
    const int64_t factor = common_factor(box->numerator, box->denominator);
    box->numerator /= factor;
    box->denominator /= factor;
    box->wanted = desc->ratio;
    box->error = 100 * ((double)box->numerator / (double)box->denominator / desc->ratio - 1);
    box->reverses = !desc->planetary && box->stage_count % 2 == 1;
}

/* Moves the middle of its plates and gears to the origin. */
static void centre(qn_gearbox *box) {
    qn_gear_train *machine = qn_machine_create(box->cogs, box->count);
    qn_frame_plan frame = qn_machine_plan_frame(machine);
    box->width = frame.bounds.w;
    box->depth = frame.bounds.h;
    for (int32_t i = 0; i < box->count; i++) {
        box->cogs[i].pose.x -= frame.bounds.x + frame.bounds.w / 2;
        box->cogs[i].pose.y -= frame.bounds.y + frame.bounds.h / 2;
    }
    qn_frame_plan_free(&frame);
    qn_machine_destroy(machine);
}

static bool is_buildable(qn_gearbox *box, qn_error *err) {
    for (int32_t i = 0; i < box->count; i++) {
        if (!qn_cog_measure(&box->cogs[i], err)) {
            return false;
        }
    }
    qn_flaws flaws = {0};
    qn_machine_check(box->cogs, box->count, &flaws);
    if (flaws.count > 0) {
        qn_fail(err, NULL, 0, "no train that was found can be built. For a gear of %d teeth, %s",
                box->cogs[flaws.items[0].cog].gear.teeth, flaws.items[0].text);
    }
    qn_free(flaws.items);
    return flaws.count == 0;
}

/* No layout is narrower than its widest pair of gears, set along a diagonal, or than its ring. */
static double least_size(const qn_gearbox_desc *desc, const qn_train *train) {
    double size = 0;
    for (const qn_gearbox_stage *at = train->stages; at < train->stages + train->count; at++) {
        const double pair = (at->driver + at->driven) * (1 + sqrt(0.5)) / 2;
        size = fmax(size, desc->module * fmax(at->driven, desc->planetary ? 0 : pair));
    }
    return size;
}

static bool build_best(const qn_gearbox_desc *desc, qn_trains *trains, qn_gearbox *box,
                       qn_error *err) {
    const double limit = desc->max_size > 0 ? desc->max_size : INFINITY;
    double smallest = INFINITY;
    for (qn_train *train = cheapest(trains); train; train->count = 0, train = cheapest(trains)) {
        if (least_size(desc, train) > fmax(smallest, limit)) {
            continue;
        }
        box->stage_count = train->count;
        for (int32_t i = 0; i < train->count; i++) {
            box->stages[i] = train->stages[i];
        }
        qn_gearbox_lay_out(desc, box);
        centre(box);
        smallest = fmin(smallest, fmax(box->width, box->depth));
        if (fmax(box->width, box->depth) <= limit && is_buildable(box, err)) {
            work_out_ratio(desc, box);
            return true;
        }
    }
    return smallest > limit &&
           qn_fail(err, NULL, 0,
                   "max-size %g rules it out: at module %g, the smallest found is "
                   "%g mm across",
                   limit, desc->module, ceil(smallest));
}

bool qn_gearbox_design(const qn_gearbox_desc *desc, qn_gearbox *out, qn_error *err) {
    qn_gearbox_desc whole = with_defaults(*desc);
    if (!check_limits(&whole, err) || !fit_pinions(&whole, err)) {
        return false;
    }
    qn_trains trains;
    qn_gearbox_search(&whole, &trains);
    return cheapest(&trains) ? build_best(&whole, &trains, out, err)
                             : blame_search(&whole, &trains, err);
}
