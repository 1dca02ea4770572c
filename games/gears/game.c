/* The tables, and the callbacks that make the workshop a game of the engine's. */
#include "controls/desk.h"

#include <quoin/audio.h>
#include <quoin/mood.h>
#include <quoin/touch.h>

static const char *const PROFILES[] = {"involute",  "internal", "rack", "straight",
                                       "cycloidal", "disc",     NULL};
static const char *const BORE_SHAPES[] = {"round", "flat", "keyed", "hex", NULL};
static const char *const MOUNTS[] = {"pinned",  "motor",   "loose", "locked",
                                     "stacked", "carried", NULL};
static const char *const METALS[] = {"brass", "steel", "copper", "blued", NULL};
static const char *const HANDS[] = {"none", "hour", "minute", "second", NULL};
static const char *const MACHINES[] = {"workshop", "clock", "planetary", "train",
                                       "surprise", "empty", NULL};

const qn_field gears_fields[GEARS_FIELD_COUNT] = {
    [GEARS_PROFILE] = {"profile", "A wheel, a ring, a bar, flat-sided or clock teeth, or no teeth",
                       QN_FIELD_CHOICE, .choices = PROFILES},
    [GEARS_TEETH] = {"teeth", "How many teeth it has", QN_FIELD_INT, 18, 3, QN_GEAR_MAX_TEETH},
    [GEARS_THICKNESS] = {"thickness", "Along the axle, in mm", QN_FIELD_FLOAT, 8, 0.1, 100},
    [GEARS_MODULE] = {"module", "Millimetres of diameter per tooth", QN_FIELD_FLOAT, 3, 0.2, 20},
    [GEARS_PRESSURE_ANGLE] = {"pressure_angle", "The slope of the flanks, in degrees",
                              QN_FIELD_FLOAT, 20, 5, 45},
    [GEARS_SHIFT] = {"shift", "Moves the profile outward, in modules", QN_FIELD_FLOAT, 0, -3, 3},
    [GEARS_BACKLASH] = {"backlash", "Thins each tooth, in mm", QN_FIELD_FLOAT, 0.125, 0, 10},
    [GEARS_CLEARANCE] = {"clearance", "Room under a mate's tip, in modules", QN_FIELD_FLOAT, 0.25,
                         0, 1},
    [GEARS_SHORTENING] = {"shortening", "Taken off the tips, in modules", QN_FIELD_FLOAT, 0, 0,
                          1.5},
    [GEARS_HELIX] = {"helix", "In degrees; positive is right-handed", QN_FIELD_FLOAT, 0, -60, 60},
    [GEARS_HERRINGBONE] = {"herringbone", "The helix turns back half way", QN_FIELD_BOOL},
    [GEARS_BODY_RADIUS] = {"body_radius", "To the bases of straight teeth, or a disc's edge, in mm",
                           QN_FIELD_FLOAT, 20, 0.1, 400},
    [GEARS_TOOTH_HEIGHT] = {"tooth_height", "Straight teeth: base to tip, in mm", QN_FIELD_FLOAT, 4,
                            0, 100},
    [GEARS_TOOTH_WIDTH] = {"tooth_width", "Straight teeth: at the tip, in mm", QN_FIELD_FLOAT, 4, 0,
                           100},
    [GEARS_GAP] = {"gap", "Straight teeth: between bases, in mm", QN_FIELD_FLOAT, 6, 0, 100},
    [GEARS_BORE] = {"bore", "The hole's diameter, in mm", QN_FIELD_FLOAT, 8, 0, 800},
    [GEARS_BORE_SHAPE] = {"bore_shape", "To fit the shaft", QN_FIELD_CHOICE,
                          .choices = BORE_SHAPES},
    [GEARS_SPOKES] = {"spokes", "None, or 3 to 12", QN_FIELD_INT, 0, 0, 12},
    [GEARS_FILLET] = {"fillet", "The cutter's corner, in modules", QN_FIELD_FLOAT, 0.38, 0, 1},
    [GEARS_RIM] = {"rim", "Behind the roots, in mm; 0 is 2.5 modules", QN_FIELD_FLOAT, 0, 0, 400},
    [GEARS_NOTCH_DEPTH] = {"notch_depth", "Of the flat or keyway, in mm; 0 is a tenth of the bore",
                           QN_FIELD_FLOAT, 0, 0, 100},
    [GEARS_KEY_WIDTH] = {"key_width", "In mm; 0 is a quarter of the bore", QN_FIELD_FLOAT, 0, 0,
                         200},
    [GEARS_MATE_TEETH] = {"mate_teeth", "Clock teeth are shaped for a mate of so many",
                          QN_FIELD_INT, 8, 5, QN_GEAR_MAX_TEETH},
    [GEARS_HUB_DIAMETER] = {"hub_diameter", "In mm. Spokes start outside it", QN_FIELD_FLOAT, 0, 0,
                            800},
    [GEARS_HUB_LENGTH] = {"hub_length", "How far the hub stands out, in mm", QN_FIELD_FLOAT, 0, 0,
                          100},
    [GEARS_SET_SCREW] = {"set_screw", "A hole through the hub, in mm", QN_FIELD_FLOAT, 0, 0, 50},
    [GEARS_BEARING_DIAMETER] = {"bearing_diameter", "A seat in the underside, in mm",
                                QN_FIELD_FLOAT, 0, 0, 800},
    [GEARS_BEARING_DEPTH] = {"bearing_depth", "Of the seat, in mm; 0 is right through",
                             QN_FIELD_FLOAT, 0, 0, 200},
    [GEARS_CHAMFER] = {"chamfer", "Of the tips, the bore and the hub, in mm", QN_FIELD_FLOAT, 0, 0,
                       20},
    [GEARS_BOLTS] = {"bolts", "Holes on a circle", QN_FIELD_INT, 0, 0, 24},
    [GEARS_BOLT_CIRCLE] = {"bolt_circle", "Its diameter, in mm; 0 is half way across the body",
                           QN_FIELD_FLOAT, 0, 0, 2000},
    [GEARS_BOLT_DIAMETER] = {"bolt_diameter", "In mm; 0 is 3", QN_FIELD_FLOAT, 0, 0, 50},
    [GEARS_HOLE_ALLOWANCE] = {"hole_allowance",
                              "Widens every hole, in mm, since printers make them small",
                              QN_FIELD_FLOAT, 0, 0, 5},
    [GEARS_MOUNT] = {"mount", "What holds it", QN_FIELD_CHOICE, .choices = MOUNTS},
    [GEARS_RPM] = {"rpm", "A motor's turns a minute, counter-clockwise", QN_FIELD_FLOAT, 20, -600,
                   600},
    [GEARS_LAYER] = {"layer", "Gears meet only those of their own layer", QN_FIELD_INT, 0, 0,
                     GEARS_LAYERS - 1},
    [GEARS_ANGLE] = {"angle", "How it is turned at the start, in degrees", QN_FIELD_FLOAT, 0, -360,
                     360},
    [GEARS_METAL] = {"metal", "Only for the eye", QN_FIELD_CHOICE, .choices = METALS},
    [GEARS_HAND] = {"hand", "A clock's hand on its axle", QN_FIELD_CHOICE, .choices = HANDS},
    [GEARS_EXPORT_TOLERANCE] = {"tolerance", "How far an exported edge may stray, in modules",
                                QN_FIELD_FLOAT, 0.0005, 0.0001, 0.05},
};

static const qn_cell_kind CELLS[] = {{"board", '.', .color = 0x24423A}};

static const qn_entity_kind ENTITIES[] = {
    {"gear", .shape = QN_SHAPE_NONE, .fields = QN_TABLE(gears_fields), .color = 0xD9A441,
     .icon = {"logo.png", {0, 0, 104, 110}}},
};

static const qn_field SETTINGS[] = {
    [GEARS_SETTING_MACHINE] = {"machine", "What is on the board at the start", QN_FIELD_CHOICE,
                               .choices = MACHINES},
    [GEARS_SETTING_GRAVITY] = {"gravity", "Loose gears fall toward the front", QN_FIELD_BOOL,
                               .group = QN_GROUP_RULES},
    [GEARS_SETTING_KERF] = {"kerf", "The full width of the laser's cut, in mm", QN_FIELD_FLOAT, 0,
                            0, 10, .group = QN_GROUP_RULES},
    QN_MOOD_SETTINGS,
    QN_POLISH_SETTING,
};

static const qn_sound_file SOUNDS[GEARS_SOUND_COUNT] = {
    [GEARS_SOUND_MUSIC] = {"music.ogg", QN_BUS_MUSIC, 0.72F},
    [GEARS_SOUND_WHIRR] = {"whirr.ogg", QN_BUS_AMBIENCE},
    [GEARS_SOUND_STRAIN] = {"strain.ogg"},
    [GEARS_SOUND_TICK] = {"tick.wav"},
    [GEARS_SOUND_CLINK] = {"clink.ogg"},
    [GEARS_SOUND_PLACE] = {"place.ogg"},
    [GEARS_SOUND_MESH] = {"mesh.ogg"},
    [GEARS_SOUND_REMOVE] = {"remove.ogg"},
};

/* The machine runs by itself, so its demonstration is to keep the hands off. */
static qn_input watch(const void *state, const qn_sim *sim, void *memory) {
    (void)state;
    (void)sim;
    (void)memory;
    return (qn_input){0};
}

static void report_ratio(const qn_sim *sim, qn_report *report) {
    const qn_cog_link ends = gears_input_and_output(sim);
    const gears_body none = {0};
    const gears_body *input = ends.first < 0 ? &none : gears_body_at(sim, ends.first);
    const gears_body *output = ends.first < 0 ? &none : gears_body_at(sim, ends.second);
    qn_report_float(report, "ratio", ends.first < 0 ? 0 : 1 / fabs(output->ratio));
    qn_report_float(report, "input_turns", input->motion.pose.angle / COG_TURN);
    qn_report_float(report, "output_turns", output->motion.pose.angle / COG_TURN);
}

static void report_machine(const void *state, const qn_sim *sim, qn_report *report) {
    const gears_state *machine = state;
    const gears_parts *parts = gears_parts_of(sim);
    int32_t teeth = 0;
    int32_t turning = 0;
    int32_t jammed = 0;
    int32_t clashing = 0;
    for (int32_t i = 0; i < parts->count; i++) {
        teeth += parts->cogs[i].gear.teeth;
        turning += fabsf(machine->bodies[i].speed) > 0.01F;
        jammed += (machine->bodies[i].flags & GEARS_JAMMED) != 0;
        clashing += gears_clashes(&machine->bodies[i]);
    }
    qn_report_int(report, "gears", machine->count);
    qn_report_int(report, "teeth", teeth);
    qn_report_int(report, "meshes", machine->meshes);
    qn_report_int(report, "turning", turning);
    qn_report_int(report, "jammed", jammed);
    qn_report_int(report, "clashing", clashing);
    qn_flaws flaws = {0};
    qn_machine_check(parts->cogs, parts->count, &flaws);
    qn_report_int(report, "flaws", flaws.count);
    qn_free(flaws.items);
    report_ratio(sim, report);
}

/* The panels have the left side and the corners. */
static const qn_touch_control TOUCH[] = {{QN_TOUCH_MENU, QN_RIGHT, {28, -26}, 44},
                                         {QN_TOUCH_REWIND, QN_RIGHT, {28, 26}, 44}};

const qn_game gears_game = {
    .tables =
        {
            .game = "gears",
            .cells = QN_TABLE(CELLS),
            .entities = QN_TABLE(ENTITIES),
            .settings = QN_TABLE(SETTINGS),
            .max_entities = GEARS_MAX,
        },
    .title = "Gear Workshop",
    .tagline = "Cut gears, make them drive each other, then print them.",
    .rules_version = 4,
    .shell = {.tools = QN_TOOLS_ALL, .touch = QN_TABLE(TOUCH)},
    .state_size = sizeof(gears_state),
    .state_fields = QN_TABLE(gears_state_fields),
    .sounds = QN_TABLE(SOUNDS),
    .generate = gears_generate,
    .start = gears_start,
    .tick = gears_tick,
    .edited = gears_edited,
    .cache = {.create = gears_create_parts, .destroy = gears_destroy_parts},
    .no_title = true,
    .autopilot = watch,
    .report = report_machine,
    .editor = {.keeps_playing = true, .in_panel = true, .pick = gears_pick_for_editor},
    .load = gears_load,
    .unload = gears_unload,
    .animate = gears_animate,
    .aim = gears_aim,
    .draw = gears_draw,
    .hud = gears_draw_labels,
    .panel = gears_panel,
};
