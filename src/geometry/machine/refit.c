/* Fits the rest of a machine to one gear that changes. The motor stays where it is; from there on,
 * each cog moves as the one before it does, and further by what their mesh has widened. */
#include "geometry/machine/search.h"

enum { FEWEST_TEETH = 10, FURTHEST_CHANGE = 12 }; /* Of the gears that a planetary set is given. */

typedef struct {
    const qn_gear_train *before;
    qn_gear_train *after;
    bool reached[QN_MACHINE_MAX_COGS];
} refit;

typedef struct {
    int32_t sun, ring; /* Either may be -1. */
    int32_t planets[QN_MACHINE_MAX_COGS];
    int32_t count;
} planetary_set;

static bool were_meshed(const refit *work, int32_t a, int32_t b) {
    for (int32_t i = 0; i < work->before->links.count; i++) {
        const qn_cog_link link = work->before->links.items[i];
        if (link.first == qn_min(a, b) && link.second == qn_max(a, b)) {
            return true;
        }
    }
    return false;
}

static bool move_together(const refit *work, int32_t a, int32_t b) {
    const qn_gear_train *was = work->before;
    return was->holders[a] == b || was->holders[b] == a ||
           (was->cogs[a].valid && was->cogs[b].valid && share_axis(&was->cogs[a], &was->cogs[b]));
}

static void forget_reached(refit *work) {
    for (int32_t i = 0; i < work->before->count; i++) {
        work->reached[i] = false;
    }
}

/* A mesh passes on the whole form of the teeth, and an axle only a module that was the same. */
static void share_teeth(refit *work, int32_t from) {
    const qn_gear *was = &work->before->cogs[from].gear;
    const qn_gear *now = &work->after->cogs[from].gear;
    work->reached[from] = true;
    for (int32_t next = 0; next < work->before->count; next++) {
        qn_gear *gear = &work->after->cogs[next].gear;
        const bool meshed = were_meshed(work, from, next);
        if (work->reached[next] || gear->module != was->module ||
            !(meshed || move_together(work, from, next))) {
            continue;
        }
        gear->module = now->module;
        if (meshed) {
            const bool internal = gear->kind == QN_GEAR_INTERNAL || now->kind == QN_GEAR_INTERNAL;
            gear->pressure_angle = now->pressure_angle;
            gear->helix = (internal ? now->helix : -now->helix) + 0.0; /* Never -0. */
            gear->herringbone = now->herringbone;
        }
        if (meshed && gear->kind == QN_GEAR_CYCLOID && gear->mate_teeth == was->teeth) {
            gear->mate_teeth = now->teeth;
        }
        share_teeth(work, next);
    }
}

/* The planets that share a carrier and a layer with `planet`, and what they run between. */
static planetary_set set_around(const refit *work, int32_t planet) {
    const qn_gear_train *was = work->before;
    const int32_t carrier = was->holders[planet];
    planetary_set set = {-1, -1};
    for (int32_t i = 0; i < was->count && was->cogs[planet].mount == QN_COG_CARRIED; i++) {
        const qn_cog *cog = &was->cogs[i];
        if (carrier < 0 || cog->layer != was->cogs[planet].layer) {
            continue;
        }
        if (cog->mount == QN_COG_CARRIED && was->holders[i] == carrier) {
            set.planets[set.count++] = i;
        } else if (were_meshed(work, i, planet) && share_axis(cog, &was->cogs[carrier])) {
            if (qn_cog_is_ring(cog)) {
                set.ring = i;
            } else {
                set.sun = i;
            }
        }
    }
    return set;
}

/* The nearest counts to those that it has, that keep the one which was changed. */
static bool choose_teeth(const planetary_set *set, qn_cog *cogs, int32_t changed, qn_error *err) {
    const int32_t kept = cogs[changed].gear.teeth;
    const bool is_planet = changed != set->sun && changed != set->ring;
    const int32_t old_sun = cogs[set->sun].gear.teeth;
    const int32_t old_planet = cogs[set->planets[0]].gear.teeth;
    for (int32_t tried = 0; tried <= 2 * FURTHEST_CHANGE; tried++) {
        const int32_t step = tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2;
        int32_t sun = changed == set->sun ? kept : old_sun + step;
        int32_t planet = is_planet ? kept : old_planet + step;
        if (changed == set->ring) {
            planet = (kept - sun) / 2;
        }
        if (sun < (changed == set->sun ? 0 : FEWEST_TEETH) ||
            planet < (is_planet ? 0 : FEWEST_TEETH) || !qn_planets_fit(sun, planet, set->count) ||
            (changed == set->ring && sun + 2 * planet != kept)) {
            continue;
        }
        cogs[set->sun].gear.teeth = sun;
        cogs[set->ring].gear.teeth = sun + 2 * planet;
        for (int32_t i = 0; i < set->count; i++) {
            cogs[set->planets[i]].gear.teeth = planet;
        }
        return true;
    }
    return qn_fail(err, NULL, 0, "teeth %d leaves no way to space %d planets", kept, set->count);
}

/* The shifts of sun and planets cancel, so that the planets also suit the ring. */
static bool refit_set(refit *work, const planetary_set *set, int32_t changed, qn_error *err) {
    qn_cog *cogs = work->after->cogs;
    const qn_gear *was = &work->before->cogs[changed].gear;
    const qn_gear now = cogs[changed].gear;
    if (now.teeth == was->teeth && now.shift == was->shift) {
        return true;
    }
    const double shift = changed == set->sun ? -now.shift + 0.0 : now.shift;
    cogs[set->sun].gear.shift = -shift + 0.0;
    cogs[set->ring].gear.shift = shift;
    for (int32_t i = 0; i < set->count; i++) {
        cogs[set->planets[i]].gear.shift = shift;
    }
    return choose_teeth(set, cogs, changed, err);
}

static bool refit_sets(refit *work, int32_t changed, qn_error *err) {
    for (int32_t i = 0; i < work->before->count; i++) {
        const planetary_set set = set_around(work, i);
        if (set.sun >= 0 && set.ring >= 0 &&
            (changed == i || changed == set.sun || changed == set.ring)) {
            return refit_set(work, &set, changed, err);
        }
    }
    return true;
}

/* What was sized to fit the old teeth gives way: spokes, and a ring's bolt circle. */
static bool measure_all(refit *work, int32_t changed, qn_error *err) {
    for (int32_t i = 0; i < work->after->count; i++) {
        qn_cog *cog = &work->after->cogs[i];
        const qn_gear *was = &work->before->cogs[i].gear;
        const bool resized = cog->gear.teeth != was->teeth || cog->gear.module != was->module;
        const bool moves_bolts = resized && qn_cog_is_ring(cog) && cog->gear.bolt_circle > 0;
        cog->gear.bolt_circle = moves_bolts ? 0 : cog->gear.bolt_circle;
        if (cog->valid && !qn_cog_measure(cog, NULL)) {
            cog->gear.spokes = 0;
            if (!qn_cog_measure(cog, err)) {
                return i != changed &&
                       qn_fail(err, NULL, 0, "for gear %d, %s", i + 1, err ? err->message : "");
            }
        }
        cog->gear.bolt_circle = moves_bolts ? was->bolt_circle : cog->gear.bolt_circle;
    }
    return true;
}

/* Where `next` belongs, now that its neighbour `from` has its new place. */
static qn_pose follow(const refit *work, int32_t from, int32_t next) {
    const qn_cog *leader = &work->before->cogs[from];
    const qn_cog *follower = &work->before->cogs[next];
    const qn_cog *moved = &work->after->cogs[from];
    double stretch = 1;
    if (!move_together(work, from, next) && !qn_cog_is_rack(leader) && !qn_cog_is_rack(follower)) {
        stretch = qn_cog_meshing_distance(moved, &work->after->cogs[next]) /
                  qn_cog_meshing_distance(leader, follower);
    }
    qn_pose pose = {moved->pose.x + (follower->pose.x - leader->pose.x) * stretch,
                    moved->pose.y + (follower->pose.y - leader->pose.y) * stretch,
                    follower->pose.angle};
    if (were_meshed(work, from, next) && (qn_cog_is_rack(leader) || qn_cog_is_rack(follower))) {
        const double rise = qn_cog_meshing_distance(moved, &work->after->cogs[next]) -
                            qn_cog_meshing_distance(leader, follower);
        const qn_point step = qn_cog_is_rack(leader) ? polar(rise, -leader->pose.angle)
                                                     : polar(-rise, -follower->pose.angle);
        pose = (qn_pose){pose.x + step.x, pose.y + step.y, pose.angle};
    }
    return pose;
}

/* A planet follows its carrier here, and is seated afterward. */
static void make_way(refit *work, int32_t from) {
    const qn_gear_train *was = work->before;
    work->reached[from] = true;
    for (int32_t next = 0; next < was->count; next++) {
        const bool same_frame = qn_machine_carrier(was, from) == qn_machine_carrier(was, next);
        if (!work->reached[next] &&
            (move_together(work, from, next) || (same_frame && were_meshed(work, from, next)))) {
            work->after->cogs[next].pose = follow(work, from, next);
            make_way(work, next);
        }
    }
}

static int32_t motor_of_train(refit *work, int32_t index) {
    forget_reached(work);
    make_way(work, index);
    int32_t motor = index;
    for (int32_t i = 0; i < work->before->count; i++) {
        work->after->cogs[i].pose = work->before->cogs[i].pose;
        motor = work->reached[i] && qn_cog_has_motor(&work->before->cogs[i]) ? i : motor;
    }
    forget_reached(work);
    return motor;
}

static double bearing_of(const qn_cog *cog, const qn_cog *centre) {
    return qn_atan2_precise(cog->pose.x - centre->pose.x, cog->pose.y - centre->pose.y);
}

/* With new counts of teeth, the planets are spaced evenly from the first. */
static void seat_planet(refit *work, int32_t index) {
    const planetary_set set = set_around(work, index);
    const int32_t mate = set.sun >= 0 ? set.sun : set.ring;
    if (mate < 0) {
        return;
    }
    const qn_cog *was = work->before->cogs;
    qn_cog *now = work->after->cogs;
    double bearing = bearing_of(&was[index], &was[mate]);
    if (set.sun >= 0 && set.ring >= 0 &&
        (now[mate].gear.teeth != was[mate].gear.teeth ||
         now[index].gear.teeth != was[index].gear.teeth)) {
        const double first = bearing_of(&was[set.planets[0]], &was[mate]);
        int32_t place = 0;
        for (int32_t i = 0; i < set.count; i++) {
            const double other = bearing_of(&was[set.planets[i]], &was[mate]);
            place += fmod(other - first + 2 * PI, 2 * PI) < fmod(bearing - first + 2 * PI, 2 * PI);
        }
        bearing = first + 2 * PI * place / set.count;
    }
    const qn_point at = polar(qn_cog_meshing_distance(&now[mate], &now[index]), bearing);
    for (int32_t i = 0; i < work->before->count; i++) {
        if (qn_machine_base(work->before, i) == index) {
            now[i].pose =
                (qn_pose){now[mate].pose.x + at.x, now[mate].pose.y + at.y, now[i].pose.angle};
        }
    }
}

/* A closed circle of gears cannot stretch, and two branches may run into each other. */
static bool all_holds(const refit *work, qn_error *err) {
    const qn_cog *was = work->before->cogs;
    const qn_cog *now = work->after->cogs;
    for (int32_t i = 0; i < work->before->count; i++) {
        if (now[i].valid && qn_cog_holder(now, work->after->count, i) != work->before->holders[i]) {
            return qn_fail(err, NULL, 0, "gear %d would leave the gear that holds it", i + 1);
        }
        for (int32_t other = 0; other < i; other++) {
            if (qn_cog_meet(&now[i], &now[other]) != qn_cog_meet(&was[i], &was[other])) {
                return qn_fail(err, NULL, 0, "gears %d and %d would %s", other + 1, i + 1,
                               were_meshed(work, i, other) ? "no longer mesh" : "collide");
            }
        }
    }
    return true;
}

static void move_all(refit *work, int32_t index) {
    make_way(work, motor_of_train(work, index));
    bool resized = false;
    for (int32_t i = 0; i < work->before->count; i++) {
        seat_planet(work, i);
        resized |=
            work->before->cogs[i].mount == QN_COG_CARRIED &&
            work->after->cogs[i].sizes.pitch_diameter != work->before->cogs[i].sizes.pitch_diameter;
        resized |= work->after->cogs[i].gear.teeth != work->before->cogs[i].gear.teeth &&
                   qn_cog_is_ring(&work->after->cogs[i]);
    }
    for (int32_t i = 0; resized && i < work->before->links.count; i++) {
        qn_cog *first = &work->after->cogs[work->before->links.items[i].first];
        qn_cog *second = &work->after->cogs[work->before->links.items[i].second];
        qn_gear_pair pair;
        if (qn_cog_is_ring(first) || qn_cog_is_ring(second)) { /* Its tips must suit new planets. */
            qn_cog_match(first, second, &pair, NULL);
            qn_cog_measure(first, NULL);
            qn_cog_measure(second, NULL);
        }
    }
    if (resized) {
        qn_machine_fit_planetary_frames(work->after);
    }
}

bool qn_machine_refit(const qn_cog *before, int32_t count, int32_t index, const qn_gear *wanted,
                      qn_cog *after, qn_error *err) {
    qn_gear_train *was = qn_machine_create(before, count);
    refit work = {was, qn_machine_create(before, count)};
    work.after->cogs[index].gear = *wanted;
    share_teeth(&work, index);
    bool fits = refit_sets(&work, index, err) && measure_all(&work, index, err);
    if (fits) {
        move_all(&work, index);
        fits = all_holds(&work, err);
    }
    for (int32_t i = 0; i < was->count; i++) {
        after[i] = was->cogs[i].valid ? work.after->cogs[i] : before[i];
    }
    qn_machine_destroy(was);
    qn_machine_destroy(work.after);
    return fits;
}
