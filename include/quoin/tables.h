/* quoin/tables.h: what a game declares about its world. `--set`, the level file, the settings
 * menu and the editor all come from these tables. Fields left at zero take the default. */
#ifndef QUOIN_TABLES_H
#define QUOIN_TABLES_H

#include <quoin/cell_shape.h>
#include <quoin/field.h>
#include <quoin/tiling.h>

QN_BEGIN_DECLS

enum {
    QN_MAX_SETTINGS = 128,
    QN_MAX_FIELDS = 64, /* Numbers for one entity kind, or four times as many bytes. */
    QN_MAX_COMPONENTS = 16,
    QN_MAX_BLOCKS = 8,
    QN_MAX_LAYERS = 16,
};

/* What an icon holds. All but the first are a row of square frames. */
typedef enum {
    QN_ICON_SINGLE,
    QN_ICON_ANIMATED, /* Played in a loop, three frames a second. */
    QN_ICON_VARIED,   /* Each cell or entity keeps to one of them. */
    QN_ICON_JOINED,   /* Cells only: 16 frames, numbered as by qn_autotile_sides. */
} qn_icon_set;

/* A picture for the editor's palette and for quoin/icons.h: part of an image in the assets. */
typedef struct {
    const char *file; /* Default none: the kind's colour is shown. */
    qn_rect part;     /* In pixels. Default all of it. */
    qn_icon_set set;
    const char *tag; /* If `file` is an Aseprite file: the animation to show. Default all frames. */
} qn_icon;

enum {
    QN_CELL_SOLID = 1 << 0,    /* Blocks movement from every side. */
    QN_CELL_PLATFORM = 1 << 1, /* Blocks only what comes down onto it. */
    QN_CELL_CLIMB = 1 << 2,
    QN_CELL_HURTS = 1 << 3,
    QN_CELL_OPAQUE = 1 << 4, /* Blocks sight. */
    QN_CELL_GAME = 1 << 16,  /* This bit and those above it are the game's own. */
};

typedef struct {
    const char *name;
    /* Stands for it in a level file: printable ASCII, not a quote or backslash. Default a pair of
     * characters that the file's legend names. */
    char symbol;
    uint32_t flags;
    uint32_t color; /* 0xRRGGBB, on maps and in the palette. */
    qn_icon icon;
    float friction;         /* Grip on top of it, relative to ordinary ground. Default 1. */
    const char *value_name; /* What a tile's value means, if this kind has one. */
    int32_t min_value, max_value;
    /* If the value is a colour: its 0xRRGGBB. Imported voxels become cells of such a kind. */
    uint32_t (*value_color)(int32_t value);
    qn_cell_shape shape; /* The part of the cell that blocks. Default all of it. */
    const char *aliases; /* The layers, classes and values that mean it in imported maps. */
    const char *group;   /* Its heading in the editor's palette. */
    int32_t layer;       /* The index of the layer that the editor paints it on at first. */
} qn_cell_kind;

/* One of the grids of a level, which all have one size. They are drawn in the table's order. */
typedef struct {
    const char *name;
    bool main;   /* It is the level's `grid`, which blocks and hurts. Default the first. */
    bool above;  /* Drawn over the entities. */
    bool sorted; /* Drawn among the entities, from the top of the level down. */
    bool hidden; /* Shown only in the editor. */
} qn_layer_desc;

typedef enum {
    QN_SHAPE_TRIGGER, /* Reports contacts and blocks nothing. */
    QN_SHAPE_SOLID,   /* Reports contacts, and sweeps may stop at it. */
    QN_SHAPE_NONE,
} qn_shape;

/* Whether a kind of entity is a light. The editor marks both sorts as one. */
typedef enum {
    QN_NOT_A_LIGHT,
    QN_OWN_LIGHT, /* The game's `draw` makes it shine. */
    QN_LAMP,      /* The engine does. Its fields start with those of quoin/mood.h's lamp. */
} qn_light_role;

/* Plain data, aligned to at most 8, that an entity may carry. */
typedef qn_struct qn_component;

typedef struct {
    const char *name;
    qn_vec3 size; /* Of its box, in cells. Each side defaults to 1. */
    qn_shape shape;
    uint32_t tags;          /* The game's own bits: what it is. */
    uint32_t senses;        /* The tags whose contacts it wants to hear of. */
    uint32_t components;    /* Bit i set: it starts with component i. */
    const qn_field *fields; /* What a level sets on each one. */
    int32_t field_count;
    uint32_t color; /* 0xRRGGBB, on maps and in the palette. */
    qn_icon icon;
    bool stands;         /* Starts on the floor of its cell rather than in the middle. */
    bool unique;         /* A level holds at most one. */
    bool required;       /* A level file without one is refused. */
    bool transient;      /* Only the rules spawn it: it is not in the palette. */
    const char *aliases; /* Other names for it in imported maps, such as "player, start". */
    const char *group;   /* Its heading in the editor's palette. */
    /* Goes along to the room that qn_sim_go_to leads to, and there takes the place of its kind. */
    bool travels;
    bool resizable; /* Takes the size of its rectangle in an imported map. */
    bool respawns;  /* Starts afresh at each visit to a room that remembers. */
    qn_light_role light;
} qn_entity_kind;

typedef struct qn_tables {
    const char *game; /* The game's name on the command line and in files: lower case. */
    /* Pixels across a cell in a 2D game, where y grows downward. Zero means 3D, z up. */
    int32_t cell_pixels;
    const qn_cell_kind *cells; /* Kind 0 is what an erased cell becomes. */
    int32_t cell_count;
    const qn_entity_kind *entities;
    int32_t entity_count;
    const qn_component *components;
    int32_t component_count;
    const qn_field *settings;
    int32_t setting_count;
    int32_t max_entities;        /* Alive at once. Default 4096, at most 262,143. */
    int32_t max_side;            /* Cells along any side of a level. Default QN_MAX_SIDE. */
    const qn_layer_desc *layers; /* Default one. */
    int32_t layer_count;
    const qn_struct *blocks; /* Block i of quoin/sim.h is an array of the struct in row i. */
    int32_t block_count;
    qn_tiling tiling; /* Default squares. */
} qn_tables;

/* The index of the named row, or -1. */
int32_t qn_cell_kind_find(const qn_tables *tables, const char *name);
int32_t qn_entity_kind_find(const qn_tables *tables, const char *name);

/* A value for each of a game's settings, whose rows name no member. */
typedef struct {
    const qn_tables *tables;
    double numbers[QN_MAX_SETTINGS]; /* In the order of the table. */
} qn_settings;

qn_settings qn_settings_default(const qn_tables *tables);
/* Sets one by name from text, or from "NAME=VALUE". */
bool qn_settings_set(qn_settings *settings, const char *name, const char *text, qn_error *err);
bool qn_settings_assign(qn_settings *settings, const char *assignment, qn_error *err);

static inline int32_t qn_setting_int(const qn_settings *settings, int32_t index) {
    return (int32_t)settings->numbers[index];
}
static inline float qn_setting_float(const qn_settings *settings, int32_t index) {
    return (float)settings->numbers[index];
}
static inline bool qn_setting_bool(const qn_settings *settings, int32_t index) {
    return settings->numbers[index] != 0;
}
static inline qn_color qn_setting_color(const qn_settings *settings, int32_t index) {
    return qn_rgb((uint32_t)settings->numbers[index]);
}
const char *qn_setting_text(const qn_settings *settings, int32_t index);

QN_END_DECLS
#endif
