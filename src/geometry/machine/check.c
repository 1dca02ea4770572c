/* Finds what could not be built. */
#include "geometry/machine/frame.h"

#include <quoin/number.h>

#include <stdarg.h>
#include <stdio.h>

static const double LEAST_CONTACT_RATIO = 1.1;

static void note(qn_flaws *flaws, qn_flaw_kind kind, int32_t cog, const char *format, ...)
    QN_PRINTF(4, 5);

static void note(qn_flaws *flaws, qn_flaw_kind kind, int32_t cog, const char *format, ...) {
    for (int32_t i = 0; i < flaws->count; i++) {
        if (flaws->items[i].cog == cog && flaws->items[i].kind == kind) {
            return;
        }
    }
    qn_flaw *flaw = QN_PUSH(*flaws);
    *flaw = (qn_flaw){kind, cog};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(flaw->text, sizeof flaw->text, format, arguments);
    va_end(arguments);
}

static qn_number_text brief(double value) {
    return qn_number_format_rounded(floor(value * 100) / 100, 2);
}

static void check_clash(const qn_gear_train *machine, int32_t index, int32_t other,
                        qn_flaws *flaws) {
    const int32_t carrier = qn_machine_carrier(machine, index);
    if (carrier >= 0 && carrier == qn_machine_carrier(machine, other)) {
        note(flaws, QN_FLAW_SPACING, index, "it strikes the next planet, gear %d", other + 1);
    } else {
        note(flaws, QN_FLAW_INTERFERENCE, index, "it interferes with gear %d", other + 1);
    }
}

/* Setting a pair apart shortens its path of contact. */
static void check_contact(const qn_gear_train *machine, int32_t index, int32_t other,
                          qn_flaws *flaws) {
    qn_cog cog = machine->cogs[index];
    qn_cog mate = machine->cogs[other];
    qn_gear_pair pair;
    if (!qn_cog_match(&cog, &mate, &pair, NULL)) {
        return;
    }
    const double angle = radians(pair.working_pressure_angle);
    const double lost = fmax(qn_cog_slack(&cog, &mate), 0) / qn_sin_precise(angle) /
                        (cog.sizes.pitch * qn_cos_precise(angle));
    const double usable = fmax(pair.usable_contact_ratio - lost, 0) + pair.overlap_ratio;
    if (usable < LEAST_CONTACT_RATIO) {
        note(flaws, QN_FLAW_CONTACT, index,
             "its usable contact ratio with the gear of %d teeth is %s, and under 1.1 a pair runs "
             "unevenly",
             mate.gear.teeth, brief(usable).text);
    }
}

static bool hub_strikes(const qn_cog *cog, const qn_cog *mate) {
    return cog->gear.hub_length > 0 && mate->gear.thickness > cog->gear.thickness &&
           qn_cog_covers(mate, cog->pose.x, cog->pose.y, cog->gear.hub_diameter / 2);
}

static bool hubs_strike(const qn_cog *cog, const qn_cog *mate) {
    return cog->gear.hub_length > 0 && mate->gear.hub_length > 0 &&
           2 * qn_cog_distance(cog, mate) < cog->gear.hub_diameter + mate->gear.hub_diameter;
}

static void check_mesh(const qn_gear_train *machine, int32_t index, int32_t other,
                       qn_flaws *flaws) {
    const qn_cog *cog = &machine->cogs[index];
    const qn_cog *mate = &machine->cogs[other];
    const int32_t carrier = qn_machine_carrier(machine, index);
    const bool is_planet = carrier >= 0 && carrier != qn_machine_carrier(machine, other);
    if (is_planet && !share_axis(mate, &machine->cogs[carrier])) {
        note(flaws, QN_FLAW_SPACING, index,
             "it cannot go round gear %d, which is %s mm off its "
             "carrier's axis",
             other + 1, brief(qn_cog_distance(mate, &machine->cogs[carrier])).text);
    } else if (qn_cog_out_of_step(cog, mate) && is_planet) {
        note(flaws, QN_FLAW_SPACING, index,
             "its teeth cannot suit both sun and ring in that place");
    } else if (qn_cog_out_of_step(cog, mate) && qn_machine_carrier(machine, other) < 0) {
        note(flaws, QN_FLAW_INTERFERENCE, index, "it meets gear %d tip to tip", other + 1);
    }
    if (cog->gear.kind == QN_GEAR_CYCLOID && cog->gear.mate_teeth != mate->gear.teeth) {
        note(flaws, QN_FLAW_INTERFERENCE, index, "it is shaped for a mate of %d teeth, not %d",
             cog->gear.mate_teeth, mate->gear.teeth);
    }
    if (hub_strikes(cog, mate) || hubs_strike(cog, mate)) {
        note(flaws, QN_FLAW_INTERFERENCE, index, "its hub strikes gear %d", other + 1);
    }
    if (cog->gear.teeth <= mate->gear.teeth || qn_cog_is_rack(mate)) {
        check_contact(machine, index, other, flaws);
    }
}

static bool has_hole_for(const qn_cog *carrier, const qn_cog *planet) {
    const qn_pose at = qn_pose_to_local(carrier->pose, planet->pose);
    for (int32_t i = 0; i < carrier->gear.hole_count; i++) {
        const qn_gear_hole hole = carrier->gear.holes[i];
        if (hypotenuse(hole.x - at.x, hole.y - at.y) < SAME_AXIS) {
            return true;
        }
    }
    return false;
}

static const char *why_unheld(const qn_gear_train *machine, int32_t index) {
    const qn_cog *cog = &machine->cogs[index];
    const int32_t holder = machine->holders[index];
    if (qn_cog_is_rack(cog)) {
        return "a rack needs a guide, which is not exported";
    }
    if (qn_cog_is_ring(cog) && cog->mount != QN_COG_LOCKED) {
        return "a ring that turns needs a bearing, which is not exported";
    }
    if (qn_cog_is_ring(cog)) {
        return cog->gear.bolts == 0 ? "its rim is too narrow for bolts" : NULL;
    }
    if (cog->gear.bore == 0) {
        return "it has no bore for an axle";
    }
    if (cog->mount == QN_COG_STACKED && holder >= 0 && !share_axis(cog, &machine->cogs[holder])) {
        return "it is not centred on the gear that it is stacked on";
    }
    if (cog->mount == QN_COG_CARRIED && holder >= 0 && !has_hole_for(&machine->cogs[holder], cog)) {
        return "its carrier has no room for the hole of its pin";
    }
    return NULL;
}

static void check_cog(const qn_gear_train *machine, int32_t index, qn_flaws *flaws) {
    const qn_cog *cog = &machine->cogs[index];
    if (cog->sizes.least_wall < LEAST_WALL) {
        note(flaws, QN_FLAW_WALL, index,
             "it has a wall of %s mm, and under 0.8 is too thin to print",
             brief(cog->sizes.least_wall).text);
    }
    const char *unheld = why_unheld(machine, index);
    if (unheld) {
        note(flaws, QN_FLAW_UNHELD, index, "%s", unheld);
    }
    for (int32_t other = 0; other < machine->count; other++) {
        const qn_cog_contact contact =
            other == index ? QN_COGS_APART : qn_cog_meet(cog, &machine->cogs[other]);
        if (contact == QN_COGS_CLASH) {
            check_clash(machine, index, other, flaws);
        } else if (contact == QN_COGS_MESHED) {
            check_mesh(machine, index, other, flaws);
        }
    }
}

static void check_shaft(const qn_gear_train *machine, const qn_shaft *shaft, qn_flaws *flaws) {
    int32_t obstacle = shaft->blocked_among;
    if (obstacle < 0 && (shaft->kind == QN_SHAFT_PIN || qn_shaft_reaches(shaft, false))) {
        obstacle = shaft->blocked_below;
    }
    for (int32_t layer = 0; layer < QN_MACHINE_LAYERS; layer++) {
        const int32_t index = shaft->cogs[layer];
        if (index < 0) {
            continue;
        }
        const qn_gear *gear = &machine->cogs[index].gear;
        if (obstacle >= 0 && layer > machine->cogs[obstacle].layer) {
            note(flaws, QN_FLAW_AXLE, index, "its %s passes through gear %d", qn_shaft_name(shaft),
                 obstacle + 1);
        }
        const double own_rod = rod_for(gear->bore, gear->hole_allowance);
        const bool takes_corners = gear->bore_shape == QN_BORE_HEX || shaft->reach <= own_rod;
        if (shaft->kind != QN_SHAFT_BOLT && (own_rod > shaft->rod + 0.5 || !takes_corners)) {
            note(flaws, QN_FLAW_UNHELD, index, "its bore does not suit the axle that it shares");
        }
    }
}

void qn_machine_check(const qn_cog *cogs, int32_t count, qn_flaws *out) {
    qn_gear_train *machine = qn_machine_create_assembled(cogs, count);
    qn_frame_plan frame = qn_machine_plan_frame(machine);
    out->count = 0;
    for (int32_t i = 0; i < frame.shafts.count; i++) {
        check_shaft(machine, &frame.shafts.items[i], out);
    }
    for (int32_t i = 0; i < machine->count; i++) {
        if (machine->cogs[i].valid) {
            check_cog(machine, i, out);
        }
    }
    qn_frame_plan_free(&frame);
    qn_machine_destroy(machine);
}
