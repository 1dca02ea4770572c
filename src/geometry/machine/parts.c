#include "geometry/machine/draft.h"

#include "geometry/solid.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { GEAR_COLOR = 0xE2AE4E, RING_COLOR = 0x6F93CF, PLATE_COLOR = 0x9FB3AE };

qn_part_text qn_part_text_of(const char *format, ...) {
    qn_part_text made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static bool same_mesh(const qn_mesh_data *a, const qn_mesh_data *b) {
    if (a->vertices.count != b->vertices.count || a->indices.count != b->indices.count) {
        return false;
    }
    for (int32_t i = 0; i < a->vertices.count; i++) {
        if (qn_v3_distance(a->vertices.items[i].position, b->vertices.items[i].position) > 1e-4F) {
            return false;
        }
    }
    return true;
}

/* Takes over the shape's mesh. A second shape of one name is told apart by a number. */
static int32_t add_shape(qn_parts *parts, qn_part_shape shape) {
    int32_t namesakes = 0;
    const size_t length = strlen(shape.name.text);
    for (int32_t i = 0; i < parts->shapes.count; i++) {
        const char *name = parts->shapes.items[i].name.text;
        if (strncmp(name, shape.name.text, length) != 0 || !strchr("_", name[length])) {
            continue;
        }
        if (same_mesh(&parts->shapes.items[i].mesh, &shape.mesh)) {
            qn_mesh_data_free(&shape.mesh);
            return i;
        }
        namesakes++;
    }
    if (namesakes > 0) {
        shape.name = qn_part_text_of("%s_%d", shape.name.text, namesakes + 1);
    }
    *QN_PUSH(parts->shapes) = shape;
    return parts->shapes.count - 1;
}

/* Where a part is once the input has turned. */
static qn_pose turned_pose(const qn_parts *parts, const draft *part) {
    const double carried = part->carrier < 0 ? 0 : parts->turns[part->carrier] * parts->angle;
    qn_pose pose = part->pose;
    if (part->carrier >= 0) {
        const qn_pose centre = parts->machine->cogs[part->carrier].pose;
        pose = qn_pose_to_world((qn_pose){centre.x, centre.y, carried},
                                (qn_pose){pose.x - centre.x, pose.y - centre.y, pose.angle});
    }
    if (part->cog < 0) {
        return pose;
    }
    qn_cog moved = parts->machine->cogs[part->cog];
    moved.pose = pose;
    qn_cog_advance(&moved, (parts->turns[part->cog] * parts->angle - carried) / (2 * PI) *
                               moved.gear.teeth);
    return moved.pose;
}

void qn_parts_add(qn_parts *parts, draft part) {
    const float height = qn_mesh_data_bounds(&part.shape.mesh).max.z;
    const float up = part.prints_upside_down ? -1 : 1;
    for (int32_t i = 0; part.prints_upside_down && i < part.shape.mesh.vertices.count; i++) {
        qn_vec3 *at = &part.shape.mesh.vertices.items[i].position;
        *at = qn_v3(at->x, -at->y, height - at->z);
    }
    const qn_pose pose = turned_pose(parts, &part);
    const float sine = (float)qn_sin_precise(pose.angle);
    const float cosine = (float)qn_cos_precise(pose.angle);
    const qn_vec3 origin = {(float)pose.x, (float)pose.y, (float)part.z + (up < 0 ? height : 0)};
    const int32_t index = add_shape(parts, part.shape);
    qn_part_shape *shape = &parts->shapes.items[index];
    *QN_PUSH(parts->parts) = (qn_machine_part){
        index,
        ++shape->uses > 1 ? qn_part_text_of("%s (%d)", shape->name.text, shape->uses) : shape->name,
        qn_mat4_from_axes(qn_v3(cosine, sine, 0), qn_v3(-sine * up, cosine * up, 0),
                          qn_v3(0, 0, up), qn_v3_add(origin, parts->shift)),
        part.cog,
        part.carrier,
        part.is_gear,
    };
}

qn_outline *qn_parts_add_piece(qn_parts *parts) {
    qn_outline *piece = QN_PUSH(parts->pieces);
    *piece = (qn_outline){0};
    return piece;
}

void qn_part_raise(const qn_outline *outline, double height, qn_mesh_data *out) {
    qn_solid solid = {0};
    for (int32_t i = 0; i < outline->ends.count; i++) {
        qn_solid_raise(&solid, i == 0 ? QN_WALL_OUTER : QN_WALL_HOLE, qn_outline_loop(outline, i),
                       0, height);
    }
    qn_solid_finish(&solid, out);
}

static void name_gear(qn_part_shape *shape, const qn_gear *gear) {
    static const char *const KINDS[] = {
        [QN_GEAR_EXTERNAL] = "gear", [QN_GEAR_INTERNAL] = "ring", [QN_GEAR_RACK] = "rack",
        [QN_GEAR_STRAIGHT] = "gear", [QN_GEAR_CYCLOID] = "gear",  [QN_GEAR_DISC] = "carrier"};
    const char *before = shape->name.text;
    const char *joined = before[0] ? "-" : "";
    const char *with = before[0] ? " with " : "";
    if (gear->kind == QN_GEAR_DISC) {
        shape->description = qn_part_text_of("%s%sa carrier %s mm across", shape->description.text,
                                             with, mm(2 * gear->body_radius).text);
        shape->name = qn_part_text_of("%s%scarrier", before, joined);
        return;
    }
    const qn_part_text module =
        is_among(gear, KINDS_WITH_MODULE)
            ? qn_part_text_of(" of module %s", qn_number_format_rounded(gear->module, 4).text)
            : qn_part_text_of("%s", "");
    shape->description =
        qn_part_text_of("%s%s%d teeth%s", shape->description.text, with, gear->teeth, module.text);
    shape->name = qn_part_text_of("%s-%d", before[0] ? before : KINDS[gear->kind], gear->teeth);
}

/* Fills `tiers` with the gears that are stacked on `base`, and returns how many there are. */
static int32_t gather_tiers(const qn_parts *parts, int32_t base, qn_gear_tier *tiers) {
    const qn_gear_train *machine = parts->machine;
    int32_t count = 0;
    bool skipped = false; /* Other gears lie on a layer between this tier and the last. */
    for (int32_t layer = machine->cogs[base].layer; layer < QN_MACHINE_LAYERS; layer++) {
        int32_t index = 0;
        while (index < machine->count &&
               (machine->cogs[index].layer != layer || qn_machine_base(machine, index) != base)) {
            index++;
        }
        if (index == machine->count) {
            skipped |= parts->frame.heights[layer + 1] > parts->frame.heights[layer];
            continue;
        }
        const qn_cog *cog = &machine->cogs[index];
        const double rod = rod_for(cog->gear.bore, cog->gear.hole_allowance);
        tiers[count++] = (qn_gear_tier){cog->gear, parts->frame.heights[layer],
                                        degrees(cog->pose.angle - machine->cogs[base].pose.angle),
                                        skipped ? 2 * sleeve_radius(rod) : 0};
        skipped = false;
    }
    return count;
}

static double radius_of(const qn_gear *gear) {
    qn_gear_plan plan;
    qn_gear_plan_circles(&plan, gear);
    return plan.tip_radius;
}

/* A laser cannot cut a helix. */
static bool add_gear(qn_parts *parts, int32_t base, qn_error *err) {
    const qn_cog *cog = &parts->machine->cogs[base];
    qn_gear_tier tiers[QN_MACHINE_LAYERS];
    const int32_t count = gather_tiers(parts, base, tiers);
    draft part = {.shape.color = qn_cog_is_ring(cog) ? RING_COLOR : GEAR_COLOR,
                  .prints_upside_down = radius_of(&tiers[count - 1].gear) > radius_of(&cog->gear),
                  .pose = cog->pose,
                  .z = tiers[0].z,
                  .cog = base,
                  .carrier = qn_machine_carrier(parts->machine, base),
                  .is_gear = true};
    if (!qn_gear_compound_mesh(tiers, count, &part.shape.mesh, err)) {
        return qn_fail(err, NULL, 0, "gear %d: %s", base + 1, err ? err->message : "");
    }
    for (int32_t i = 0; i < count; i++) {
        name_gear(&part.shape, &tiers[i].gear);
        if (tiers[i].gear.helix == 0 || !is_among(&tiers[i].gear, KINDS_INVOLUTE)) {
            qn_gear_compound_outline(tiers, i, qn_parts_add_piece(parts), NULL);
        }
    }
    qn_parts_add(parts, part);
    return true;
}

static void add_plate(qn_parts *parts, bool top) {
    const qn_frame_plan *frame = &parts->frame;
    qn_outline *section = qn_parts_add_piece(parts);
    for (int32_t i = 0; i < frame->plate.points.count; i++) {
        qn_outline_add(section, frame->plate.points.items[i]);
    }
    qn_outline_close(section);
    for (int32_t i = 0; i < frame->shafts.count; i++) {
        const qn_shaft *shaft = &frame->shafts.items[i];
        if (qn_shaft_has_hole(frame, i, top)) {
            qn_machine_add_circle(section, shaft->x, shaft->y,
                                  (shaft->reach + RUNNING_CLEARANCE) / 2);
        }
    }
    draft part = {{qn_part_text_of("plate-%s", top ? "top" : "bottom"),
                   qn_part_text_of("%s mm thick with %d holes", mm(frame->plate_thickness).text,
                                   section->ends.count - 1),
                   .color = PLATE_COLOR},
                  .z = top ? frame->heights[QN_MACHINE_LAYERS] : 0,
                  .cog = -1,
                  .carrier = -1};
    qn_part_raise(section, frame->plate_thickness, &part.shape.mesh);
    qn_parts_add(parts, part);
}

/* The input is the first motor. */
static void work_out_turns(qn_parts *parts) {
    const qn_gear_train *machine = parts->machine;
    qn_cog_speed speeds[QN_MACHINE_MAX_COGS];
    qn_machine_speeds(machine->cogs, machine->count, machine->holders, &machine->links, speeds);
    double input = 0;
    for (int32_t i = 0; i < machine->count && input == 0; i++) {
        input = qn_cog_has_motor(&machine->cogs[i]) ? machine->cogs[i].rpm : 0;
    }
    for (int32_t i = 0; i < machine->count && input != 0; i++) {
        parts->turns[i] = speeds[i].rpm / input + 0.0; /* Never -0. */
    }
}

bool qn_parts_make(const qn_gear_train *machine, double angle, qn_parts *out, qn_error *err) {
    *out = (qn_parts){machine, qn_machine_plan_frame(machine), .angle = angle};
    out->shift =
        qn_v3(-floorf(out->frame.bounds.x), -floorf(out->frame.bounds.y), (float)DRIVEN_END);
    work_out_turns(out);
    for (int32_t i = 0; i < machine->count; i++) {
        if (machine->cogs[i].valid && qn_machine_base(machine, i) == i && !add_gear(out, i, err)) {
            return false;
        }
    }
    if (out->parts.count == 0) {
        return qn_fail(err, NULL, 0, "the machine has no gears but loose ones");
    }
    add_plate(out, false);
    add_plate(out, true);
    for (int32_t i = 0; i < out->frame.shafts.count; i++) {
        qn_parts_add_shaft(out, &out->frame.shafts.items[i]);
    }
    return true;
}

void qn_parts_free(qn_parts *parts) {
    for (int32_t i = 0; i < parts->shapes.count; i++) {
        qn_mesh_data_free(&parts->shapes.items[i].mesh);
    }
    for (int32_t i = 0; i < parts->pieces.count; i++) {
        qn_outline_free(&parts->pieces.items[i]);
    }
    qn_free(parts->shapes.items);
    qn_free(parts->parts.items);
    qn_free(parts->pieces.items);
    qn_frame_plan_free(&parts->frame);
}
