/* quoin/tilemap.h: maps made in Tiled and LDtk, read into one model and drawn. A map is read-only
 * and owns all that it points to. Text is never NULL. Lengths are in the map's pixels. */
#ifndef QUOIN_TILEMAP_H
#define QUOIN_TILEMAP_H

#include <quoin/memory.h>
#include <quoin/omissions.h>
#include <quoin/text.h>
#include <quoin/tiles.h>

QN_BEGIN_DECLS

enum { QN_MAX_MAP_TILES = 1 << 20 }; /* In all of a map's tilesets. */

/* ---- Properties: Tiled's custom properties and LDtk's fields. ---- */

typedef enum {
    QN_PROPERTY_NULL,
    QN_PROPERTY_TEXT,
    QN_PROPERTY_INT,
    QN_PROPERTY_FLOAT,
    QN_PROPERTY_BOOL,
    QN_PROPERTY_COLOR,
    QN_PROPERTY_FILE,   /* `text` is a path that can be opened. */
    QN_PROPERTY_OBJECT, /* `text` is the object's `id`. */
    QN_PROPERTY_CLASS,  /* Named `members`. Also LDtk's points and tiles. */
    QN_PROPERTY_LIST,   /* Unnamed `members`. */
} qn_property_type;

typedef struct {
    const struct qn_property *items;
    int32_t count;
} qn_properties;

typedef struct qn_property {
    const char *name;
    qn_property_type type;
    const char *class_name; /* Of an enum or a class. */
    const char *text;       /* Any plain value, as it would be typed. */
    double number;          /* A number, or 0 or 1 for a bool. */
    qn_color color;
    qn_properties members;
} qn_property;

/* The property called `name`, or NULL; and its value, or `fallback` if there is none. */
const qn_property *qn_property_find(qn_properties properties, const char *name);
double qn_property_number(qn_properties properties, const char *name, double fallback);
const char *qn_property_text(qn_properties properties, const char *name, const char *fallback);

/* ---- Tiles and objects. ---- */

/* Zero is no tile. The low bits index the map's `tiles`, and the high ones turn the picture. */
typedef uint32_t qn_map_cell;

#define QN_MAP_FLIP_X 0x80000000U
#define QN_MAP_FLIP_Y 0x40000000U
#define QN_MAP_FLIP_DIAGONAL 0x20000000U /* On a hexagonal map, a turn of 60 degrees. */
#define QN_MAP_TURN_120 0x10000000U
#define QN_MAP_TILE_BITS 0x0fffffffU

typedef enum {
    QN_OBJECT_RECTANGLE, /* Also a tile object or an LDtk entity. */
    QN_OBJECT_ELLIPSE,
    QN_OBJECT_CAPSULE,
    QN_OBJECT_POINT,
    QN_OBJECT_POLYGON,
    QN_OBJECT_POLYLINE,
    QN_OBJECT_TEXT,
} qn_object_shape;

/* How a tile fills a rectangle of another size. */
typedef enum {
    QN_FILL_STRETCH,
    QN_FILL_INSIDE, /* Keeps its proportions. */
    QN_FILL_COVER,  /* Keeps its proportions and is cropped. */
    QN_FILL_REPEAT,
    QN_FILL_NINE_SLICE,
    QN_FILL_CROP,     /* Keeps its size and is cropped. */
    QN_FILL_OVERFLOW, /* Keeps its size. */
} qn_tile_fill;

typedef struct {
    const char *id, *name, *class_name;
    qn_object_shape shape;
    qn_vec2 position; /* In its layer, before any projection. */
    qn_vec2 size;
    qn_vec2 pivot;  /* Where `position` lies in its rectangle: 0 to 1 along each side. */
    float rotation; /* Radians, clockwise about `position`. */
    float opacity;
    bool visible;
    qn_map_cell cell;      /* Its picture, if it has one. */
    const qn_vec2 *points; /* Of a polygon or polyline, from `position`. */
    int32_t point_count;
    const char *text;
    qn_text_style text_style;
    qn_properties properties; /* With those of its template and its tile. */
} qn_map_object;

typedef struct {
    int32_t tile;   /* An index into the map's `tiles`. */
    int64_t end_ms; /* From the start of the animation. */
} qn_map_frame;

/* A tile of a tileset, or a value of an LDtk IntGrid. */
typedef struct {
    int32_t tileset;
    int32_t id; /* Its number in the tileset, or the IntGrid value. */
    const char *class_name;
    qn_sprite sprite;
    qn_color color; /* Of an IntGrid value, which has no sprite. */
    qn_tile_fill fill;
    int16_t borders[4]; /* For QN_FILL_NINE_SLICE: top, right, bottom, left. */
    const qn_map_frame *frames;
    const qn_map_object *shapes; /* For collision, from the sprite's top left. */
    int32_t frame_count, shape_count;
    qn_properties properties;
    const char *missing; /* NULL, or why its image could not be read. Nothing visible shows it. */
} qn_map_tile;

typedef struct {
    const char *name, *class_name;
    int32_t first_tile, tile_count; /* Its part of the map's `tiles`, in order of id. */
    qn_vec2 offset;                 /* Added to where its tiles are drawn. */
    bool fits_cell;                 /* Its tiles are drawn at the size of a cell. */
    bool is_int_grid;
    qn_properties properties;
} qn_tileset;

/* A tile at a pixel of its own. LDtk stacks them, and puts them off the grid. */
typedef struct {
    qn_vec2 position;
    qn_map_cell cell;
    float opacity;
} qn_map_stamp;

/* ---- Layers, levels and the map. ---- */

typedef enum {
    QN_LAYER_CELLS,  /* A Tiled tile layer, or the values of an LDtk IntGrid. */
    QN_LAYER_STAMPS, /* LDtk's tiles and auto-tiles. */
    QN_LAYER_OBJECTS,
    QN_LAYER_IMAGE,
    QN_LAYER_GROUP,
} qn_layer_kind;

typedef struct {
    qn_layer_kind kind;
    const char *name, *class_name;
    int32_t group; /* The index of the group that holds it, or -1. */
    qn_properties properties;

    /* These already include its groups, and the place of its level. */
    bool visible;
    float opacity;
    qn_color tint;
    qn_blend blend;
    qn_vec2 offset;
    qn_vec2 parallax; /* The share of the camera's movement that it misses, as in qn_tile_layer. */

    qn_vec2 cell_size;
    int32_t first_column, first_row, columns, rows; /* An infinite map may start below zero. */
    const qn_map_cell *cells;                       /* Row by row. */
    const qn_map_stamp *stamps;
    const qn_map_object *objects; /* In the order in which they are drawn. */
    int32_t stamp_count, object_count;
    qn_sprite image;
    qn_vec2 image_size;
    bool repeat_x, repeat_y;

    const char *missing; /* NULL, or why the image of this hidden layer could not be read. */

    /* The rest is private. */
    int32_t mode;             /* Its blend mode in full. */
    bool shrinks;             /* Parallax scales it too. */
    qn_vec2 stamp_shifts[2];  /* From a stamp's position to its picture: plain, and flipped. */
    qn_rect reach;            /* Around a cell's top left corner: all that a tile may cover. */
    const qn_rect *run_areas; /* What each run of stamps or objects covers. */
} qn_map_layer;

/* A level of an LDtk project. A Tiled map has one. */
typedef struct {
    const char *name;
    qn_rect area;
    int32_t world, depth;
    qn_color background; /* Clear if it has none. */
    qn_vec2 parallax_origin;
    int32_t first_layer, layer_count; /* Its part of the map's `layers`, from the back. */
    qn_properties properties;
} qn_map_level;

typedef enum {
    QN_MAP_ORTHOGONAL,
    QN_MAP_ISOMETRIC,
    QN_MAP_STAGGERED,
    QN_MAP_HEXAGONAL,
    QN_MAP_OBLIQUE,
} qn_map_orientation;

/* One map of a Tiled world, which owns it. */
typedef struct {
    struct qn_tilemap *map;
    qn_vec2 position; /* Of its (0, 0). */
} qn_map_part;

typedef struct qn_tilemap {
    const char *path;
    bool is_ldtk;
    qn_map_orientation orientation;
    int32_t columns, rows; /* As a Tiled map states them. */
    qn_vec2 cell_size;
    bool leftward, upward;        /* The order in which cells are drawn. */
    bool stagger_x, stagger_even; /* Which columns or rows are shifted. */
    int32_t hexagon_side;
    qn_vec2 skew;
    qn_rect bounds; /* Of its picture. */

    QN_ARRAY(qn_map_level) levels;
    QN_ARRAY(qn_map_layer) layers;
    QN_ARRAY(qn_tileset) tilesets;
    QN_ARRAY(qn_map_tile) tiles; /* The first stands for no tile. */
    QN_ARRAY(qn_map_part) parts; /* A Tiled world has these, and no levels of its own. */
    qn_omissions left_out;
    struct qn_map_store *store; /* Private. */
} qn_tilemap;

/* Whether `path` is a map or another file of Tiled or LDtk, by its extension or what it holds. */
bool qn_tilemap_is_file(const char *path);
/* Reads a map with its tilesets, templates, levels and images. Returns NULL on failure. */
qn_tilemap *qn_tilemap_load(const char *path, qn_error *err);
void qn_tilemap_destroy(qn_tilemap *map);

/* The first layer called `name`; NULL if there is none. */
const qn_map_layer *qn_tilemap_find_layer(const qn_tilemap *map, const char *name);
/* What a layer of cells holds in a column and row; zero outside it. */
qn_map_cell qn_map_layer_cell(const qn_map_layer *layer, int32_t column, int32_t row);

static inline const qn_map_tile *qn_tilemap_tile(const qn_tilemap *map, qn_map_cell cell) {
    return &map->tiles.items[cell & QN_MAP_TILE_BITS];
}

/* ---- Drawing. It costs what is visible. ---- */

/* Says whether to leave out a tile whose cell has its centre at `point` of the map. */
typedef bool qn_tile_filter(const void *context, const qn_map_layer *layer, qn_map_cell cell,
                            qn_vec2 point);
typedef bool qn_object_filter(const void *context, const qn_map_layer *layer,
                              const qn_map_object *object);

/* Zero, or a NULL pointer, draws the map as it is, at its first frame. */
typedef struct {
    qn_vec2 position; /* Where the map's (0, 0) goes. */
    qn_vec2 scale;    /* Zero on both axes means 1. */
    int64_t tick;
    bool no_parallax;
    qn_tile_filter *hides;
    qn_object_filter *hides_object;
    const void *context;
    /* Unless both are zero: only the tiles and objects whose foot is below `from_y` of the map and
     * not below `to_y`. Sprites drawn between such bands are sorted with them. */
    float from_y, to_y;
} qn_tilemap_style;

/* Draws the visible layers. Shapes are data, and are not drawn; nor is a background colour. */
void qn_draw_tilemap(qn_canvas *canvas, const qn_tilemap *map, const qn_tilemap_style *style);
/* Draws one layer of a level, even a hidden one, so that a game can draw between layers. */
void qn_draw_map_layer(qn_canvas *canvas, const qn_tilemap *map, const qn_map_level *level,
                       const qn_map_layer *layer, const qn_tilemap_style *style);

/* Makes a picture of the whole map, `scale` times its own size, for the caller to free. It is
 * clear where nothing is drawn, except that an LDtk level has its background colour. */
bool qn_tilemap_picture(const qn_tilemap *map, float scale, qn_image *image, qn_error *err);

QN_END_DECLS
#endif
