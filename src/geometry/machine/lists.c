/* The lists of a machine's parts: CSV for people, and JSON for programs. */
#include "core/json.h"
#include "geometry/machine/parts.h"

#include <quoin/number.h>

enum { FORMAT_VERSION = 1 };

static const qn_machine_part *part_with(const qn_parts *parts, int32_t cog) {
    const qn_machine_part *part = parts->parts.items;
    while (!part->is_gear || part->cog != qn_machine_base(parts->machine, cog)) {
        part++;
    }
    return part;
}

/* From a rack's middle line, if one of the two is a rack. */
static double centre_distance(const qn_gear_train *machine, qn_cog_link link) {
    const qn_cog *first = &machine->cogs[link.first];
    const qn_cog *second = &machine->cogs[link.second];
    return qn_cog_is_rack(first) || qn_cog_is_rack(second)
               ? qn_cog_meshing_distance(first, second) + qn_cog_slack(first, second)
               : qn_cog_distance(first, second);
}

/* What the first part of a shape meshes with, or how far from it that is. */
static void put_mates(const qn_parts *parts, int32_t shape, bool distances, qn_buffer *out) {
    const qn_gear_train *machine = parts->machine;
    const qn_machine_part *self = parts->parts.items;
    while (self->shape != shape) {
        self++;
    }
    const char *separator = "";
    for (int32_t i = 0; i < machine->links.count; i++) {
        const qn_cog_link link = machine->links.items[i];
        const qn_machine_part *first = part_with(parts, link.first);
        const qn_machine_part *second = part_with(parts, link.second);
        if (first == self || second == self) {
            qn_buffer_print(out, "%s%s", separator,
                            distances
                                ? qn_number_format_rounded(centre_distance(machine, link), 3).text
                                : (first == self ? second : first)->name.text);
            separator = "; ";
        }
    }
}

void qn_parts_list_csv(const qn_parts *parts, qn_buffer *out) {
    qn_buffer_print(out, "file,quantity,description,meshes with,centre distances in mm\n");
    for (int32_t i = 0; i < parts->shapes.count; i++) {
        const qn_part_shape *shape = &parts->shapes.items[i];
        qn_buffer_print(out, "%s.stl,%d,%s,", shape->name.text, shape->uses,
                        shape->description.text);
        put_mates(parts, i, false, out);
        qn_buffer_print(out, ",");
        put_mates(parts, i, true, out);
        qn_buffer_print(out, "\n");
    }
}

static json_t *rounded_number(double value) {
    return json_real(round(value * 1e7) / 1e7 + 0.0);
}

static json_t *describe_part(const qn_parts *parts, const qn_machine_part *part) {
    json_t *matrix = json_array();
    for (int32_t entry = 0; entry < 16; entry++) {
        json_array_append_new(matrix, rounded_number(part->matrix.m[entry / 4][entry % 4]));
    }
    const int32_t turner = part->cog >= 0 ? part->cog : part->carrier;
    json_t *entry = json_pack("{ss ss+ so sf}", "name", part->name.text, "file",
                              parts->shapes.items[part->shape].name.text, ".stl", "matrix", matrix,
                              "turns", turner < 0 ? 0.0 : parts->turns[turner]);
    if (part->carrier >= 0) {
        json_object_set_new(entry, "carrier",
                            json_string(part_with(parts, part->carrier)->name.text));
    }
    return entry;
}

static json_t *describe_mesh(const qn_parts *parts, qn_cog_link link) {
    const qn_cog *cogs = parts->machine->cogs;
    return json_pack("{s[ss] s[ii] so}", "parts", part_with(parts, link.first)->name.text,
                     part_with(parts, link.second)->name.text, "teeth", cogs[link.first].gear.teeth,
                     cogs[link.second].gear.teeth, "centre_distance",
                     rounded_number(centre_distance(parts->machine, link)));
}

static void describe_design(const qn_gearbox *design, json_t *root) {
    json_t *stages = json_array();
    for (int32_t i = 0; i < design->stage_count; i++) {
        const qn_gearbox_stage stage = design->stages[i];
        json_array_append_new(
            stages,
            stage.planets > 0
                ? json_pack("{si si si si}", "sun", stage.driver, "planet", stage.planet_teeth,
                            "ring", stage.driven, "planets", stage.planets)
                : json_pack("{si si}", "pinion", stage.driver, "wheel", stage.driven));
    }
    json_t *facts = json_pack("{sI sI sf sf so}", "numerator", (json_int_t)design->numerator,
                              "denominator", (json_int_t)design->denominator, "wanted_ratio",
                              design->wanted, "error_percent", design->error, "stages", stages);
    json_object_update(root, facts);
    json_decref(facts);
}

/* The output is the slowest gear that turns on an axle of its own. */
static double turns_of_output(const qn_parts *parts) {
    double slowest = INFINITY;
    for (int32_t i = 0; i < parts->machine->count; i++) {
        const double turns = parts->turns[i];
        if (is_wheel(&parts->machine->cogs[i]) && qn_machine_carrier(parts->machine, i) < 0 &&
            fabs(turns) > 1e-12 && fabs(turns) <= fabs(slowest)) {
            slowest = turns;
        }
    }
    return slowest;
}

void qn_parts_list_json(const qn_parts *parts, const qn_gearbox *design, qn_buffer *out) {
    const double turns = turns_of_output(parts);
    json_t *root = json_pack("{ss si sf sb}", "format", "quoin-gearbox", "version", FORMAT_VERSION,
                             "ratio", 1 / fabs(turns), "reverses", turns < 0);
    if (design) {
        describe_design(design, root);
    }
    json_t *meshes = json_array();
    for (int32_t i = 0; i < parts->machine->links.count; i++) {
        json_array_append_new(meshes, describe_mesh(parts, parts->machine->links.items[i]));
    }
    json_t *list = json_array();
    for (int32_t i = 0; i < parts->parts.count; i++) {
        json_array_append_new(list, describe_part(parts, &parts->parts.items[i]));
    }
    json_object_set_new(root, "meshes", meshes);
    json_object_set_new(root, "parts", list);
    qn_json_append(out, root, JSON_INDENT(2) | JSON_REAL_PRECISION(14));
    qn_buffer_print(out, "\n");
    json_decref(root);
}
