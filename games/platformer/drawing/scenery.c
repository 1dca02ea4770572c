/* The cells, and what grows on them. Each layer asks a function for the tile in each visible cell,
 * so the picture always follows the grid, and a large map costs no more than a small one. */
#include "view.h"

#include <quoin/autotile.h>
#include <quoin/tiles.h>

enum { NO_TILE = 0, FOSSIL_ODDS = 14, TUFT_ODDS = 3, TREE_ODDS = 4, GLINT_PERIOD = 24 };

/* The ground, and the run of kinds from the first slope to shaped ground. */
static const uint64_t EARTH_KINDS =
    QN_BIT(CELL_GROUND) | (QN_BIT(CELL_SHAPED_GROUND + 1) - QN_BIT(CELL_UP));

typedef struct {
    const qn_grid *grid;
    const platformer_art *art;
    uint64_t seed;
    int32_t scrolled;
    int32_t glint; /* The frame that blocks show. */
    qn_color light;
} map_view;

/* What falls on the ground and its plants. Whatever can be touched keeps its own colours. */
static const uint32_t LIGHTS[BACKGROUNDS] = {
    [BACKGROUND_MEADOW] = 0xffffff,
    [BACKGROUND_SUNSET] = 0xffd8d0,
    [BACKGROUND_PEAKS] = 0xf4f0ff,
    [BACKGROUND_NIGHT] = 0xc8d0fc,
};

/* Its own number for each place, which stays the same as an endless level slides. */
static int32_t variety(const map_view *map, int32_t x, int32_t y, int32_t count) {
    uint64_t place = (uint64_t)(uint32_t)(x + map->scrolled) << 32 | (uint32_t)y;
    return (int32_t)(qn_hash_mix(map->seed, place) % (uint64_t)count);
}

static int32_t kind_at(const map_view *map, int32_t x, int32_t y) {
    return qn_grid_kind(map->grid, qn_cell_at(x, y, 0));
}

/* Whether the neighbour on the side `toward` is earth all along the edge that they share. */
static bool is_backed(const map_view *map, qn_cell cell, qn_cell toward) {
    qn_tile tile = qn_grid_get(map->grid, qn_cell_add(cell, toward));
    const qn_cell_shape *declared = &platformer_game.tables.cells[qn_tile_kind(tile)].shape;
    if (declared->form == QN_FORM_WHOLE) {
        return true;
    }
    qn_cell_shape shape = qn_cell_shape_of(declared, tile);
    qn_vec3 middle = qn_v3_sub(qn_v3(0.5F, 0.5F, 0.5F), qn_v3_scale(qn_cell_corner(toward), 0.49F));
    qn_vec3 along = qn_v3(0.4F * (float)toward.y, 0.4F * (float)toward.x, 0);
    return qn_cell_shape_holds(&shape, qn_v3_add(middle, along)) &&
           qn_cell_shape_holds(&shape, qn_v3_sub(middle, along));
}

static uint32_t earth_joins(const map_view *map, int32_t x, int32_t y) {
    static const qn_cell sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}; /* As the QN_JOIN_ bits. */
    const qn_cell cell = {x, y, 0};
    uint32_t joins = qn_autotile_joins(map->grid, cell, (qn_join_rule){EARTH_KINDS, true});
    for (int32_t i = 0; i < QN_COUNT(sides); i++) {
        joins &= is_backed(map, cell, sides[i]) ? QN_JOIN_ALL : ~QN_BIT(i);
    }
    return y > 0 ? joins : joins & ~(uint32_t)QN_JOIN_N; /* The sky is open. */
}

static qn_tile_ref ground_tile(const void *context, int32_t x, int32_t y) {
    const map_view *map = context;
    if (kind_at(map, x, y) != CELL_GROUND) {
        return NO_TILE;
    }
    uint32_t joins = earth_joins(map, x, y);
    int32_t fossil = variety(map, x, y, FOSSIL_ODDS * GROUND_VARIANTS);
    bool buried = joins == QN_JOIN_ALL && fossil < GROUND_VARIANTS;
    return qn_tile_of(buried ? QN_AUTOTILE_PIECES + fossil : qn_autotile_piece(joins), 0);
}

static bool is_surface(const map_view *map, int32_t x, int32_t y) {
    return kind_at(map, x, y) == CELL_GROUND && !platformer_is_earth(kind_at(map, x, y - 1));
}

static qn_tile_ref topper_tile(const void *context, int32_t x, int32_t y) {
    const map_view *map = context;
    if (!is_surface(map, x, y)) {
        return NO_TILE;
    }
    uint32_t sides = earth_joins(map, x, y);
    return qn_tile_of(TOPPER_STRIP + strip_frame(sides & QN_JOIN_W, sides & QN_JOIN_E), 0);
}

/* A slope's own picture, or the part of it that spills onto the ground under it. One that has been
 * turned over or on its side is `bare`: nothing grows on it or spills from it. */
static qn_tile_ref slope_part(const map_view *map, int32_t x, int32_t y, bool shows_bare) {
    const int32_t row = kind_at(map, x, y) == CELL_GROUND ? 1 : 0;
    const qn_tile tile = qn_grid_get(map->grid, qn_cell_at(x, y - row, 0));
    const bool bare = (qn_tile_turn(tile) & ~QN_TURN_FLIP_X) != 0;
    if (!platformer_is_slope(qn_tile_kind(tile)) || (bare && (row > 0 || !shows_bare))) {
        return NO_TILE;
    }
    return qn_tile_of(row * SLOPES + qn_tile_kind(tile) - CELL_UP, (uint32_t)qn_tile_turn(tile));
}

static qn_tile_ref slope_tile(const void *context, int32_t x, int32_t y) {
    return slope_part(context, x, y, true);
}

static qn_tile_ref slope_topper_tile(const void *context, int32_t x, int32_t y) {
    return slope_part(context, x, y, false);
}

static qn_tile_ref plant_tile(const void *context, int32_t x, int32_t y) {
    const map_view *map = context;
    int32_t kind = kind_at(map, x, y);
    if (kind == CELL_BUSH) {
        return qn_tile_of(TOPPER_BUSH + variety(map, x, y, TOPPER_BUSHES), 0);
    }
    if (kind != CELL_AIR || !is_surface(map, x, y + 1)) {
        return NO_TILE;
    }
    int32_t tuft = variety(map, x, y, TUFT_ODDS * TOPPER_TUFTS);
    return tuft < TOPPER_TUFTS ? qn_tile_of(TOPPER_TUFT + tuft, 0) : NO_TILE;
}

/* A rope hangs from a balloon unless there is something above it to be tied to. */
static int32_t rope_frame(const map_view *map, int32_t x, int32_t y) {
    if (kind_at(map, x, y - 1) == CELL_AIR) {
        return FRAME_ROPE_TOP;
    }
    return kind_at(map, x, y + 1) == CELL_ROPE ? FRAME_ROPE : FRAME_ROPE_END;
}

static qn_tile_ref fitting_tile(const void *context, int32_t x, int32_t y) {
    const map_view *map = context;
    switch ((platformer_cell)kind_at(map, x, y)) {
    case CELL_BLOCK:
        return qn_tile_of(FRAME_BLOCK + map->glint, 0);
    case CELL_SPENT_BLOCK:
        return platformer_is_bumping(map->art, qn_cell_at(x, y, 0))
                   ? NO_TILE
                   : qn_tile_of(FRAME_SPENT_BLOCK, 0);
    case CELL_PLANK:
        return qn_tile_of(FRAME_PLANK + strip_frame(kind_at(map, x - 1, y) == CELL_PLANK,
                                                    kind_at(map, x + 1, y) == CELL_PLANK),
                          0);
    case CELL_LADDER:
        return qn_tile_of(FRAME_LADDER, 0);
    case CELL_ROPE:
        return qn_tile_of(rope_frame(map, x, y), 0);
    case CELL_SPIKES:
        return qn_tile_of(FRAME_SPIKES, 0);
    case CELL_SIGN:
        return qn_tile_of(FRAME_SIGN, 0);
    default:
        return NO_TILE;
    }
}

static void draw_layer(const qn_shot *shot, const map_view *map, qn_sheet sheet,
                       qn_tile_source *source, float rise) {
    qn_draw_tiles(shot->canvas, &(qn_tile_layer){.sheet = sheet,
                                                 .columns = map->grid->size.x,
                                                 .rows = map->grid->size.y,
                                                 .source = source,
                                                 .context = map,
                                                 .position = {0, -rise},
                                                 .tint = map->light});
}

/* A tree needs deep, level ground to each side, and open air for its crown. */
static bool has_room_for_tree(const map_view *map, int32_t x, int32_t y) {
    for (int32_t column = x - 1; column <= x + 1; column++) {
        if (!is_surface(map, column, y) || kind_at(map, column, y + 1) != CELL_GROUND) {
            return false;
        }
        for (int32_t row = y - TREE_HEIGHT / TILE; row < y; row++) {
            if (kind_at(map, column, row) != CELL_AIR && kind_at(map, column, row) != CELL_BUSH) {
                return false;
            }
        }
    }
    return true;
}

/* A lock or a flag in front of a trunk would be hard to see. */
static bool is_by_the_goal(const qn_level *level, int32_t x) {
    for (int32_t i = 0; i < level->placements.count; i++) {
        const qn_placement *placed = &level->placements.items[i];
        bool is_goal = placed->kind == KIND_LOCK || placed->kind == KIND_FLAG;
        if (is_goal && fabsf(placed->at.x - (float)x) < 2) {
            return true;
        }
    }
    return false;
}

static void draw_trees(const qn_shot *shot, const map_view *map, int32_t topper) {
    qn_rect view = qn_canvas_visible(shot->canvas);
    qn_region seen = {{qn_floor(view.x / TILE) - 2, qn_floor(view.y / TILE), 0},
                      {qn_floor((view.x + view.w) / TILE) + 2,
                       qn_floor((view.y + view.h + TREE_HEIGHT) / TILE), 0}};
    seen = qn_grid_clip(map->grid, seen);
    const qn_sprite_style style = {.origin = {TREE_WIDTH / 2.0F, TREE_HEIGHT}, .tint = map->light};
    for (int32_t x = seen.min.x; x <= seen.max.x; x++) {
        /* Never in two columns running. */
        bool planted = variety(map, x, 0, TREE_ODDS) == 0 && variety(map, x - 1, 0, TREE_ODDS) != 0;
        for (int32_t y = seen.min.y; planted && y <= seen.max.y; y++) {
            if (has_room_for_tree(map, x, y) && !is_by_the_goal(qn_sim_level(shot->sim), x)) {
                int32_t frame = topper * TREE_SHAPES + variety(map, x, y, TREE_SHAPES);
                qn_draw_frame(shot->canvas, &map->art->trees, frame,
                              qn_v2(((float)x + 0.5F) * TILE, (float)y * TILE), &style);
            }
        }
    }
}

void platformer_draw_cells(const qn_shot *shot, const qn_grid *cells) {
    const platformer_art *art = shot->art;
    const platformer_state *game = shot->state;
    platformer_theme theme = platformer_theme_of(shot->sim);
    int32_t glint = (int32_t)(qn_sim_ticks(shot->sim) / 5 % GLINT_PERIOD);
    map_view map = {cells,
                    art,
                    qn_sim_level(shot->sim)->seed,
                    game->scrolled,
                    glint < SPIN_FRAMES ? glint : 0,
                    qn_rgb(LIGHTS[theme.background])};
    map_view unshaded = map;
    unshaded.light = qn_rgb(0xffffff);
    qn_sheet ground =
        qn_sheet_set(&art->ground, SHEET_COLUMNS, GROUND_SET_FRAMES / SHEET_COLUMNS, theme.ground);
    qn_sheet toppers = qn_sheet_set(&art->toppers, SHEET_COLUMNS, 1, theme.topper);
    draw_trees(shot, &map, theme.topper);
    draw_layer(shot, &map, toppers, plant_tile, 0);
    draw_layer(shot, &unshaded, art->things, fitting_tile, 0);
    draw_layer(shot, &map, ground, ground_tile, 0);
    draw_layer(shot, &map, qn_sheet_set(&art->slopes, SLOPES, SLOPE_ROWS, theme.ground), slope_tile,
               0);
    platformer_draw_shaped(shot, cells, qn_sheet_frame(&ground, QN_AUTOTILE_PIECES - 1), map.light);
    draw_layer(shot, &map, toppers, topper_tile, TOPPER_RISE);
    draw_layer(shot, &map,
               qn_sheet_set(&art->slopes, SLOPES, SLOPE_ROWS, GROUND_SETS + theme.topper),
               slope_topper_tile, TOPPER_RISE);
}
