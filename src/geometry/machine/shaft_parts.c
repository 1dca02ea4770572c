/* The rods and spacers of a machine's shafts. */
#include "geometry/machine/draft.h"

#include "geometry/solid.h"

static const double END_FLOAT = 0.15; /* Between a spacer and what turns beside it. */
static const double SEAM = 0.02;      /* Between parts that are bolted together. */
static const double HEAD_LENGTH = 1.2;
static const double SHORT_END = 5; /* How far a rod stands out of a plate for a nut or a collar. */

enum { ROD_COLOR = 0xC9CED6, SPACER_COLOR = 0xC8553D };

/* A part that a shaft passes through. */
typedef struct {
    int32_t cog; /* Its lowest. */
    double bottom, top;
    bool turns_rod;
} rider;

static int32_t gather_riders(const qn_parts *parts, const qn_shaft *shaft, rider *riders) {
    int32_t count = 0;
    for (int32_t layer = 0; layer < QN_MACHINE_LAYERS; layer++) {
        if (shaft->cogs[layer] < 0) {
            continue;
        }
        const qn_cog *cog = &parts->machine->cogs[shaft->cogs[layer]];
        const int32_t base = qn_machine_base(parts->machine, shaft->cogs[layer]);
        if (count == 0 || riders[count - 1].cog != base) {
            riders[count++] = (rider){base, parts->frame.heights[layer]};
        }
        riders[count - 1].top = parts->frame.heights[layer] + cog->sizes.length;
        riders[count - 1].turns_rod |=
            shaft->kind != QN_SHAFT_BOLT && (cog->gear.bore_shape != QN_BORE_ROUND ||
                                             cog->gear.set_screw > 0 || cog->mount == QN_COG_MOTOR);
    }
    return count;
}

/* For a laser it is a stack of washers, as far as whole sheets go. */
static void add_spacer(qn_parts *parts, const qn_shaft *shaft, double bottom, double top) {
    const double gap = shaft->kind == QN_SHAFT_BOLT ? SEAM : END_FLOAT;
    const double length = round((top - bottom - 2 * gap) * 100) / 100;
    const double bore = shaft->reach + RUNNING_CLEARANCE;
    draft part = {{qn_part_text_of("spacer-%sx%s", mm(shaft->rod).text, mm(length).text),
                   qn_part_text_of("%s mm long with a bore of %s", mm(length).text, mm(bore).text),
                   .color = SPACER_COLOR},
                  .pose = {shaft->x, shaft->y},
                  .z = (bottom + top - length) / 2,
                  .cog = -1,
                  .carrier = shaft->carrier};
    const int32_t washers = (int32_t)((top - bottom) / parts->frame.plate_thickness + 1e-6);
    for (int32_t i = 0; i <= washers; i++) {
        qn_outline section = {0};
        qn_machine_add_circle(&section, 0, 0, sleeve_radius(shaft->reach));
        qn_machine_add_circle(&section, 0, 0, bore / 2);
        if (i < washers) {
            *qn_parts_add_piece(parts) = section;
        } else {
            qn_part_raise(&section, length, &part.shape.mesh);
            qn_outline_free(&section);
        }
    }
    qn_parts_add(parts, part);
}

/* Returns what its shape is called. A keyway's key is not made. */
static const char *outline_rod(const qn_gear *keyed, double width, qn_outline *out) {
    if (!keyed || (keyed->bore_shape != QN_BORE_FLAT && keyed->bore_shape != QN_BORE_HEX)) {
        qn_machine_add_circle(out, 0, 0, width / 2);
        return "round";
    }
    const double depth = keyed->notch_depth > 0 ? keyed->notch_depth : keyed->bore / 10;
    const qn_gear_plan plan = {.gear.bore_shape = keyed->bore_shape,
                               .tolerance = 0.005,
                               .bore_radius = width / 2,
                               .notch_height = fmax(width / 2 - depth, 0)};
    qn_gear_add_bore_loop(&plan, out);
    return keyed->bore_shape == QN_BORE_HEX ? "hexagonal" : "with a flat";
}

/* The end of a rod that no plate holds has a head. */
typedef enum { HEAD_NONE, HEAD_BELOW, HEAD_ABOVE } head_place;

static void add_rod(qn_parts *parts, const qn_shaft *shaft, int32_t keyed, double bottom,
                    double top, head_place head) {
    const qn_cog *cog = keyed < 0 ? NULL : &parts->machine->cogs[keyed];
    const double length = top - bottom;
    const double start = head == HEAD_BELOW ? HEAD_LENGTH : 0;
    qn_outline sections = {0};
    const char *form = outline_rod(cog ? &cog->gear : NULL, shaft->rod, &sections);
    qn_machine_add_circle(&sections, 0, 0, sleeve_radius(shaft->reach));
    qn_solid solid = {0};
    qn_solid_raise(&solid, QN_WALL_OUTER, qn_outline_loop(&sections, 0), start, start + length);
    if (head != HEAD_NONE) {
        const double at = head == HEAD_BELOW ? 0 : length;
        qn_solid_raise(&solid, QN_WALL_OUTER, qn_outline_loop(&sections, 1), at, at + HEAD_LENGTH);
    }
    draft part = {{qn_part_text_of("%s-%sx%s", cog ? "shaft" : qn_shaft_name(shaft),
                                   mm(shaft->rod).text, mm(length).text),
                   qn_part_text_of("%s mm rod; %s; %s long%s", mm(shaft->rod).text, form,
                                   mm(length).text, head == HEAD_NONE ? "" : "; with a head"),
                   .color = ROD_COLOR},
                  head == HEAD_ABOVE,
                  {shaft->x, shaft->y, cog ? cog->pose.angle : 0},
                  bottom - start,
                  keyed,
                  shaft->carrier};
    qn_solid_finish(&solid, &part.shape.mesh);
    qn_outline_free(&sections);
    qn_parts_add(parts, part);
}

/* Each part that turns its rod has a rod of its own, which stands out of the nearer plate. */
static void add_rods(qn_parts *parts, const qn_shaft *shaft, const rider *riders, int32_t count) {
    const qn_frame_plan *frame = &parts->frame;
    const double height = frame->heights[QN_MACHINE_LAYERS] + frame->plate_thickness;
    int32_t keyed = -1;
    double bottom = -SHORT_END;
    head_place head = HEAD_NONE;
    if (shaft->kind == QN_SHAFT_PIN) {
        bottom = frame->heights[parts->machine->cogs[shaft->carrier].layer];
    } else if (!qn_shaft_reaches(shaft, false)) {
        bottom = riders[0].bottom - SEAM;
        head = HEAD_BELOW;
    }
    bool split = false;
    for (int32_t i = 0; i < count; i++) {
        if (riders[i].turns_rod && keyed >= 0) {
            add_rod(parts, shaft, riders[keyed].cog, bottom == -SHORT_END ? -DRIVEN_END : bottom,
                    riders[keyed].top, head);
            bottom = riders[keyed].top + 2 * END_FLOAT;
            split = true;
        }
        keyed = riders[i].turns_rod ? i : keyed;
    }
    double top = height + SHORT_END;
    if (!qn_shaft_reaches(shaft, true)) {
        top = riders[count - 1].top + END_FLOAT;
        head = HEAD_ABOVE;
    }
    if (keyed >= 0 && shaft->kind == QN_SHAFT_AXLE) {
        const bool is_input = parts->machine->cogs[riders[keyed].cog].mount == QN_COG_MOTOR;
        if (head == HEAD_NONE && (split || !is_input)) {
            top = height + DRIVEN_END;
        } else if (!split) {
            bottom = -DRIVEN_END;
        }
    }
    add_rod(parts, shaft, keyed < 0 ? -1 : riders[keyed].cog, bottom, top, head);
}

void qn_parts_add_shaft(qn_parts *parts, const qn_shaft *shaft) {
    const qn_frame_plan *frame = &parts->frame;
    rider riders[QN_MACHINE_LAYERS] = {0};
    const int32_t count = gather_riders(parts, shaft, riders);
    add_rods(parts, shaft, riders, count);
    double floor = qn_shaft_reaches(shaft, false) ? frame->plate_thickness : riders[0].bottom;
    if (shaft->kind == QN_SHAFT_PIN) {
        const qn_cog *carrier = &parts->machine->cogs[shaft->carrier];
        floor = frame->heights[carrier->layer] + carrier->gear.thickness;
    }
    for (int32_t i = 0; i < count; i++) {
        if (riders[i].bottom > floor) {
            add_spacer(parts, shaft, floor, riders[i].bottom);
        }
        floor = riders[i].top;
    }
    if (qn_shaft_reaches(shaft, true)) {
        add_spacer(parts, shaft, floor, frame->heights[QN_MACHINE_LAYERS]);
    }
}
