/* quoin gear: one gear as a file, or its figures as JSON. */
#include "commands.h"

#include <quoin/gear.h>
#include <quoin/number.h>

#include <stdio.h>

static const char NAME[] = "quoin gear";
static const char ABOUT[] =
    "Makes a gear. Lengths are in millimetres and angles in degrees. For example:\n"
    "  quoin gear --module 2 --teeth 20 --thickness 8 --bore 5 --backlash 0.2 -o pinion.stl\n"
    "  quoin gear --module 3 --teeth 12 --shift 0.6 --mate-teeth 24 --mate-shift 0.36 --info";

enum { INVOLUTE, STRAIGHT };
static const char *const PROFILES[] = {"involute", "straight", NULL};
static const char *const BORE_SHAPES[] = {"round", "flat", "keyed", NULL};

typedef struct {
    qn_gear gear;
    int32_t profile, bore_shape, span_teeth, mate_teeth;
    double mate_shift;
    const char *output;
    bool internal, rack, info;
    /* Which options, or which of a group, were given. */
    bool has_teeth, has_thickness, has_involute, has_straight, has_notch, has_key, has_rim;
    bool has_span, has_mate, has_mate_shift;
} request;

typedef QN_ARRAY(qn_option) option_table;

static void add_options(option_table *table, const qn_option *options, int32_t count, bool *given) {
    for (int32_t i = 0; i < count; i++) {
        qn_option *added = QN_PUSH(*table);
        *added = options[i];
        added->given = added->given ? added->given : given;
    }
}

static void add_general_options(option_table *table, request *r) {
    const qn_option options[] = {
        {"--output", "-o", "FILE", "Save it as .stl, .obj, .glb, .csv, .svg or .dxf",
         .text = &r->output},
        {"--info", .help = "Print its figures as JSON", .flag = &r->info},
        {"--profile", .help = "The shape of the teeth (default involute)", .choice = &r->profile,
         .choices = PROFILES},
        {"--teeth", NULL, "N", "3 to 2000 (default 20; straight 10)", .integer = &r->gear.teeth,
         .given = &r->has_teeth},
        {"--thickness", NULL, "T", "Along the axis (default 8; straight 0.1)",
         .number = &r->gear.thickness, .given = &r->has_thickness},
        {"--tolerance", NULL, "E", "Of curves, in modules (default 0.0005)",
         .number = &r->gear.tolerance},
    };
    add_options(table, options, QN_COUNT(options), NULL);
}

static void add_involute_options(option_table *table, request *r) {
    qn_gear *gear = &r->gear;
    const qn_option options[] = {
        {"--module", NULL, "M", "Tooth size; with a helix, the normal one (default 2)",
         .number = &gear->module},
        {"--pressure-angle", NULL, "A", "Default 20", .number = &gear->pressure_angle},
        {"--shift", NULL, "X", "Profile shift, in modules", .number = &gear->shift},
        {"--backlash", NULL, "B", "Thins each tooth of this gear by B", .number = &gear->backlash},
        {"--clearance", NULL, "C", "At the root, in modules (default 0.25)",
         .number = &gear->clearance},
        {"--fillet", NULL, "R", "The cutter's corner, in modules (default 0.38)",
         .number = &gear->fillet},
        {"--shortening", NULL, "K", "Modules taken off the tips", .number = &gear->shortening},
        {"--helix", NULL, "A", "Helix angle; positive is right-handed", .number = &gear->helix},
        {"--herringbone", .help = "Turn the helix back half way up", .flag = &gear->herringbone},
        {"--internal", .help = "A ring with its teeth inside", .flag = &r->internal},
        {"--rack", .help = "A bar with its teeth along one side", .flag = &r->rack},
        {"--rim", NULL, "W", "Behind a ring's or rack's roots (default 2.5 modules)",
         .number = &gear->rim, .given = &r->has_rim},
        {"--span-teeth", NULL, "K", "Teeth that `span` is measured over", .integer = &r->span_teeth,
         .min = 1, .max = QN_GEAR_MAX_TEETH, .given = &r->has_span},
        {"--mate-teeth", NULL, "N", "Fit it to an external mate of N teeth",
         .integer = &r->mate_teeth, .given = &r->has_mate},
        {"--mate-shift", NULL, "X", "That mate's profile shift", .number = &r->mate_shift,
         .given = &r->has_mate_shift},
    };
    add_options(table, options, QN_COUNT(options), &r->has_involute);
}

static void add_straight_options(option_table *table, request *r) {
    const qn_option options[] = {
        {"--body-radius", NULL, "R", "Straight: to the teeth's bases (default 0.5)",
         .number = &r->gear.body_radius},
        {"--tooth-height", NULL, "H", "Straight (default 0.1)", .number = &r->gear.tooth_height},
        {"--tooth-width", NULL, "W", "Straight: at the tip (default 0.1)",
         .number = &r->gear.tooth_width},
        {"--gap", NULL, "S", "Straight: between two bases (default 0.15)", .number = &r->gear.gap},
    };
    add_options(table, options, QN_COUNT(options), &r->has_straight);
}

static void add_hub_options(option_table *table, request *r) {
    const qn_option options[] = {
        {"--bore", NULL, "D", "Diameter of the hole (default none)", .number = &r->gear.bore},
        {"--bore-shape", .help = "Default round", .choice = &r->bore_shape, .choices = BORE_SHAPES},
        {"--notch-depth", NULL, "H", "Of the flat or keyway (default D/10)",
         .number = &r->gear.notch_depth, .given = &r->has_notch},
        {"--key-width", NULL, "W", "Default D/4", .number = &r->gear.key_width,
         .given = &r->has_key},
        {"--spokes", NULL, "N", "3 to 12, in place of a full disc", .integer = &r->gear.spokes},
    };
    add_options(table, options, QN_COUNT(options), NULL);
}

/* An option that would be ignored is refused instead: nobody should print the wrong gear. */
static const char *find_conflict(const request *r) {
    bool straight = r->profile == STRAIGHT;
    const struct {
        bool holds;
        const char *message;
    } conflicts[] = {
        {!r->output && !r->info, "give -o FILE, --info or both"},
        {r->internal && r->rack, "choose either --internal or --rack"},
        {straight && (r->has_involute || r->has_span || r->has_mate),
         "--profile straight is shaped by --body-radius, --tooth-height, --tooth-width and --gap, "
         "not by the involute options"},
        {!straight && r->has_straight,
         "--body-radius, --tooth-height, --tooth-width and --gap need --profile straight"},
        {(r->internal || r->rack) && (r->gear.bore != 0 || r->gear.spokes != 0),
         "a ring or a rack has no --bore or --spokes"},
        {r->has_rim && !r->internal && !r->rack, "--rim needs --internal or --rack"},
        {r->bore_shape != QN_BORE_ROUND && r->gear.bore == 0, "--bore-shape needs --bore"},
        {r->has_notch && r->bore_shape == QN_BORE_ROUND,
         "--notch-depth needs --bore-shape flat or keyed"},
        {r->has_key && r->bore_shape != QN_BORE_KEYED, "--key-width needs --bore-shape keyed"},
        {r->has_mate_shift && !r->has_mate, "--mate-shift needs --mate-teeth"},
        {r->has_span && r->rack, "a rack has no --span-teeth"},
    };
    for (int32_t i = 0; i < QN_COUNT(conflicts); i++) {
        if (conflicts[i].holds) {
            return conflicts[i].message;
        }
    }
    return NULL;
}

static void settle_kind(request *r) {
    r->gear.bore_shape = (qn_bore_shape)r->bore_shape;
    if (r->profile == STRAIGHT) {
        qn_gear preset = qn_gear_straight_preset(0);
        r->gear.kind = QN_GEAR_STRAIGHT;
        r->gear.teeth = r->has_teeth ? r->gear.teeth : preset.teeth;
        r->gear.thickness = r->has_thickness ? r->gear.thickness : preset.thickness;
    } else if (r->internal || r->rack) {
        r->gear.kind = r->rack ? QN_GEAR_RACK : QN_GEAR_INTERNAL;
    }
}

static void put(qn_buffer *json, const char *name, double value) {
    qn_buffer_print(json, "%s\n  \"%s\": %s", json->size > 0 ? "," : "{", name,
                    qn_number_format_rounded(value, 6).text);
}

static bool describe_gear(const request *r, qn_buffer *json, qn_error *err) {
    qn_gear_sizes sizes;
    if (!qn_gear_measure(&r->gear, &sizes, err)) {
        return false;
    }
    put(json, "teeth", r->gear.teeth);
    put(json, "pitch", sizes.pitch);
    if (r->rack) {
        put(json, "length", sizes.pitch * r->gear.teeth);
        put(json, "tip_height", sizes.tip_diameter / 2);
        put(json, "root_height", sizes.root_diameter / 2);
        return true;
    }
    put(json, "pitch_diameter", sizes.pitch_diameter);
    put(json, "tip_diameter", sizes.tip_diameter);
    put(json, "root_diameter", sizes.root_diameter);
    put(json, "outer_diameter", sizes.outer_diameter);
    if (r->profile == STRAIGHT) {
        return true;
    }
    qn_gear_span span;
    if (!qn_gear_measure_span(&r->gear, r->span_teeth, &span, err)) {
        return false;
    }
    put(json, "base_diameter", sizes.base_diameter);
    put(json, "span", span.length);
    put(json, "span_teeth", span.teeth);
    qn_buffer_print(json, ",\n  \"span_on_flanks\": %s", span.on_flanks ? "true" : "false");
    qn_buffer_print(json, ",\n  \"undercut\": %s", sizes.undercut ? "true" : "false");
    return true;
}

/* Shortens the gear's tips as its mate needs, so this comes before anything else is measured. */
static bool describe_pair(request *r, qn_buffer *json, qn_error *err) {
    qn_gear mate = r->gear;
    mate.kind = QN_GEAR_EXTERNAL;
    mate.teeth = r->mate_teeth;
    mate.shift = r->mate_shift;
    mate.shortening = 0;
    mate.bore = 0;
    mate.spokes = 0;
    qn_gear_pair pair;
    qn_gear_sizes sizes;
    if (!qn_gear_match(&r->gear, &mate, &pair, err) || !qn_gear_measure(&mate, &sizes, err)) {
        return false;
    }
    put(json, "centre_distance", pair.centre_distance);
    put(json, "working_pressure_angle", pair.working_pressure_angle);
    put(json, "contact_ratio", pair.contact_ratio);
    put(json, "usable_contact_ratio", pair.usable_contact_ratio);
    put(json, "overlap_ratio", pair.overlap_ratio);
    put(json, "mate_tip_diameter", sizes.tip_diameter);
    put(json, "mate_root_diameter", sizes.root_diameter);
    put(json, "shortening", r->gear.shortening);
    return true;
}

static int make_gear(request *r) {
    qn_error err;
    qn_buffer json = {0};
    bool done = (!r->has_mate || describe_pair(r, &json, &err)) && describe_gear(r, &json, &err) &&
                (!r->output || qn_gear_export(&r->gear, r->output, &err));
    if (done && r->info) {
        printf("%s\n}\n", json.bytes);
    }
    qn_buffer_free(&json);
    return done ? QN_EXIT_DONE : qn_failure(NAME, &err);
}

int gear_command(int argc, char **argv) {
    request r = {.gear = qn_gear_default()};
    option_table table = {0};
    add_general_options(&table, &r);
    add_involute_options(&table, &r);
    add_straight_options(&table, &r);
    add_hub_options(&table, &r);
    int status = QN_EXIT_DONE;
    bool parsed = qn_options_parse(&(qn_command_line){NAME, ABOUT, table.items, table.count}, argc,
                                   argv, &status);
    qn_free(table.items);
    if (!parsed) {
        return status;
    }
    const char *conflict = find_conflict(&r);
    if (conflict) {
        return qn_usage_error(NAME, "%s", conflict);
    }
    settle_kind(&r);
    return make_gear(&r);
}
