/* The gear workshop. Each gear is a placement of the level, so the engine's edits give undo,
 * saving and replay. The board lies in the xy plane, in millimetres; a cell is a centimetre. */
#ifndef GEARS_GEARS_H
#define GEARS_GEARS_H

#include <quoin/game.h>
#include <quoin/gearbox.h>

extern const qn_game gears_game;

enum {
    GEARS_MAX = QN_MACHINE_MAX_COGS,
    GEARS_LAYERS = QN_MACHINE_LAYERS,
    GEARS_CELL_MM = 10,
    GEARS_BOARD_COLUMNS = 56,
    GEARS_BOARD_ROWS = 40,
    GEARS_BOARD_WIDTH = GEARS_BOARD_COLUMNS * GEARS_CELL_MM,
    GEARS_BOARD_DEPTH = GEARS_BOARD_ROWS * GEARS_CELL_MM,
};

/* In modules. Full-length teeth inside a ring would dig into the roots of a small pinion. */
#define GEARS_RING_SHORTENING 0.25F
/* In modules. Finer than the eye or the physics can tell; exports are finer still. */
#define GEARS_TOLERANCE 0.01

/* In millimetres. A new gear's holes are this much wider, so that it turns on its axle. */
#define GEARS_USUAL_ALLOWANCE 0.25F

/* A gear's fields. Those before GEARS_SHAPE_FIELDS decide its shape. */
typedef enum {
    GEARS_PROFILE,
    GEARS_TEETH,
    GEARS_THICKNESS,
    GEARS_MODULE,
    GEARS_PRESSURE_ANGLE,
    GEARS_SHIFT,
    GEARS_BACKLASH,
    GEARS_CLEARANCE,
    GEARS_SHORTENING,
    GEARS_HELIX,
    GEARS_HERRINGBONE,
    GEARS_BODY_RADIUS,
    GEARS_TOOTH_HEIGHT,
    GEARS_TOOTH_WIDTH,
    GEARS_GAP,
    GEARS_BORE,
    GEARS_BORE_SHAPE,
    GEARS_SPOKES,
    GEARS_FILLET,
    GEARS_RIM,
    GEARS_NOTCH_DEPTH,
    GEARS_KEY_WIDTH,
    GEARS_MATE_TEETH,
    GEARS_HUB_DIAMETER,
    GEARS_HUB_LENGTH,
    GEARS_SET_SCREW,
    GEARS_BEARING_DIAMETER,
    GEARS_BEARING_DEPTH,
    GEARS_CHAMFER,
    GEARS_BOLTS,
    GEARS_BOLT_CIRCLE,
    GEARS_BOLT_DIAMETER,
    GEARS_HOLE_ALLOWANCE,
    GEARS_SHAPE_FIELDS,
    GEARS_MOUNT = GEARS_SHAPE_FIELDS,
    GEARS_RPM,
    GEARS_LAYER,
    GEARS_ANGLE,
    GEARS_METAL,
    GEARS_HAND,
    GEARS_EXPORT_TOLERANCE,
    GEARS_FIELD_COUNT
} gears_field;

extern const qn_field gears_fields[GEARS_FIELD_COUNT];

typedef enum { GEARS_BRASS, GEARS_STEEL, GEARS_COPPER, GEARS_BLUED, GEARS_METAL_COUNT } gears_metal;
typedef enum { GEARS_NO_HAND, GEARS_HOUR_HAND, GEARS_MINUTE_HAND, GEARS_SECOND_HAND } gears_hand;

enum { GEARS_SETTING_MACHINE, GEARS_SETTING_GRAVITY, GEARS_SETTING_KERF };

typedef enum {
    GEARS_WORKSHOP,
    GEARS_CLOCK,
    GEARS_PLANETARY,
    GEARS_LONG_TRAIN,
    GEARS_SURPRISE,
    GEARS_EMPTY,
    GEARS_MACHINE_COUNT
} gears_machine;

enum {
    GEARS_SOUND_MUSIC,
    GEARS_SOUND_WHIRR,
    GEARS_SOUND_STRAIN,
    GEARS_SOUND_TICK,
    GEARS_SOUND_CLINK,
    GEARS_SOUND_PLACE,
    GEARS_SOUND_MESH,
    GEARS_SOUND_REMOVE,
    GEARS_SOUND_COUNT
};

/* `amount` is the gear's radius. */
enum { GEARS_EFFECT_RIPPLE };

/* Builds the machine that the level's settings name. */
bool gears_generate(qn_level *level, qn_rng *rng, qn_error *err);
/* Puts a gearbox in the middle of an empty board. */
void gears_place_gearbox(qn_level *level, const qn_gearbox *box);

#endif
