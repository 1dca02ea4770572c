/* Builds a level on one of the engine's dungeon plans, and furnishes it. */
#include "maze.h"

#include <quoin/dungeon.h>

enum {
    STYLE_COUNT = 3,
    /* However large the maze, the coin and each key are a few minutes away at most. */
    LONGEST_WAY = 200,
    ORDINARY_AREA = 350,
    MOST_AREAS = 6,
    LEVELS_PER_CREATURE = 3,
    FLASKS_PER_AREA = 3,
    CREATURE_HEAD_START = 16, /* Steps from the start. */
    PUDDLES_PER_AREA = 4,
    PUDDLE_CELLS = 6,
    TORCH_SPACING = 4,
    SQUARES_PER_TORCH = 7,
    SQUARES_PER_BONES = 45,
};

typedef struct {
    qn_level *level;
    qn_rng *rng;
    qn_dungeon plan;
    QN_ARRAY(qn_cell) vacant; /* Floor squares within the player's likely range. */
} builder;

static qn_cell on_layer(qn_cell square, int32_t layer) {
    return qn_cell_at(square.x, square.y, layer);
}

int32_t maze_style_of(const qn_level *level) {
    return (qn_setting_int(&level->settings, SET_GENERATOR) + (level->number - 1) % STYLE_COUNT) %
           STYLE_COUNT;
}

static qn_dungeon_desc describe(const qn_level *level, qn_rng *rng) {
    const qn_settings *settings = &level->settings;
    qn_dungeon_desc desc = {.style = (qn_dungeon_style)maze_style_of(level),
                            .width = qn_setting_int(settings, SET_WIDTH),
                            .height = qn_setting_int(settings, SET_HEIGHT),
                            .carve = qn_setting_int(settings, SET_CARVE),
                            .corridor = 2, /* Room to edge past a creature. */
                            .longest_way = LONGEST_WAY};
    desc.seed = qn_rng_next(rng);
    desc.holes = qn_rng_range(rng, 3, 4);
    if (desc.style == QN_DUNGEON_ROOMS) {
        desc.locks = qn_min(2 + level->number / 6, LOCK_END - 1);
    }
    /* Only a count that the player chose is refused, and never in the middle of a run. */
    int32_t inside = (desc.width - 2) * (desc.height - 2);
    if (desc.carve > inside && (desc.carve == QN_DUNGEON_CARVE || level->number > 1)) {
        desc.carve = inside / 2;
    }
    return desc;
}

static void raise_square(builder *build, qn_cell square) {
    static const qn_tile stacks[][CEILING_LAYER] = {
        [QN_PLAN_ROCK] = {CELL_FLOOR, CELL_WALL, CELL_WALL, CELL_WALL},
        [QN_PLAN_FLOOR] = {CELL_FLOOR},
        [QN_PLAN_HOLE] = {CELL_AIR},
        [QN_PLAN_WINDOW] = {CELL_FLOOR, CELL_WALL, CELL_BARS, CELL_WALL},
        [QN_PLAN_DOOR] = {CELL_FLOOR, CELL_DOOR, CELL_DOOR, CELL_WALL},
        [QN_PLAN_LOCKED_DOOR] = {CELL_FLOOR, CELL_AIR, CELL_AIR, CELL_WALL},
    };
    const qn_tile *stack = stacks[qn_dungeon_square(&build->plan, square)];
    for (int32_t layer = 0; layer < CEILING_LAYER; layer++) {
        qn_grid_set(&build->level->grid, on_layer(square, layer), stack[layer]);
    }
    if (qn_setting_bool(&build->level->settings, SET_ROOF)) {
        qn_grid_set(&build->level->grid, on_layer(square, CEILING_LAYER), CELL_CEILING);
    }
}

static bool is_beside_rock(const builder *build, qn_cell square) {
    bool is_beside = false;
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        is_beside |= qn_dungeon_square(&build->plan, qn_cell_beside(square, side)) == QN_PLAN_ROCK;
    }
    return is_beside;
}

static bool is_near_torch(const builder *build, qn_cell square) {
    bool is_near = false;
    for (int32_t y = square.y - TORCH_SPACING; y <= square.y; y++) {
        for (int32_t x = square.x - TORCH_SPACING; x <= square.x + TORCH_SPACING; x++) {
            is_near |= qn_grid_kind(&build->level->grid, qn_cell_at(x, y, EYE_LAYER)) == CELL_TORCH;
        }
    }
    return is_near;
}

static bool is_part_of_quest(const qn_dungeon *plan, qn_cell square) {
    bool is_part = qn_cell_equal(square, plan->start) || qn_cell_equal(square, plan->goal);
    for (int32_t i = 0; i < plan->lock_count; i++) {
        is_part |= qn_cell_equal(square, plan->locks[i].key);
    }
    return is_part;
}

static void dress_square(builder *build, qn_cell square) {
    if (qn_dungeon_square(&build->plan, square) != QN_PLAN_FLOOR ||
        is_part_of_quest(&build->plan, square)) {
        return;
    }
    bool is_beside_wall = is_beside_rock(build, square);
    if (is_beside_wall && qn_rng_one_in(build->rng, SQUARES_PER_TORCH) &&
        !is_near_torch(build, square)) {
        qn_grid_set(&build->level->grid, on_layer(square, EYE_LAYER), CELL_TORCH);
    } else if (is_beside_wall && qn_rng_one_in(build->rng, SQUARES_PER_BONES)) {
        qn_grid_set(&build->level->grid, on_layer(square, FEET_LAYER), CELL_BONES);
    } else if (qn_dungeon_steps(&build->plan, square) <= LONGEST_WAY) {
        *QN_PUSH(build->vacant) = square;
    }
}

static qn_placement *place(builder *build, int32_t kind, qn_cell square) {
    return qn_level_place(build->level, kind, on_layer(square, FEET_LAYER));
}

/* Degrees toward the longest clear view. */
static float best_facing(const qn_dungeon *plan) {
    int32_t best = 0;
    int32_t longest = 0;
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        int32_t length = 0;
        for (qn_cell at = plan->start; qn_dungeon_square(plan, at) == QN_PLAN_FLOOR; length++) {
            at = qn_cell_beside(at, side);
        }
        if (length > longest) {
            longest = length;
            best = side;
        }
    }
    return 90 * (float)best;
}

static void place_quest(builder *build) {
    const qn_dungeon *plan = &build->plan;
    place(build, KIND_PLAYER, plan->start)->fields[PLAYER_FACING] = best_facing(plan);
    place(build, KIND_COIN, plan->goal);
    for (int32_t i = 0; i < plan->lock_count; i++) {
        qn_region door = {on_layer(plan->locks[i].door, FEET_LAYER),
                          on_layer(plan->locks[i].door, EYE_LAYER)};
        qn_grid_fill(&build->level->grid, door, qn_tile_make(CELL_LOCKED_DOOR, LOCK_GOLD + i));
        place(build, KIND_KEY, plan->locks[i].key)->fields[KEY_LOCK] = (float)(LOCK_GOLD + i);
    }
}

/* Places up to `count` on vacant squares at least `least_steps` from the start. */
static void scatter(builder *build, int32_t kind, int32_t count, int32_t least_steps) {
    for (int32_t tries = build->vacant.count; tries > 0 && count > 0; tries--) {
        int32_t pick = qn_rng_below(build->rng, build->vacant.count);
        qn_cell square = build->vacant.items[pick];
        if (qn_dungeon_steps(&build->plan, square) >= least_steps) {
            place(build, kind, square);
            build->vacant.items[pick] = build->vacant.items[--build->vacant.count];
            count--;
        }
    }
}

static void spill_puddle(builder *build) {
    qn_cell at = build->vacant.items[qn_rng_below(build->rng, build->vacant.count)];
    for (int32_t i = 0; i < PUDDLE_CELLS; i++) {
        qn_grid_set(&build->level->grid, at, CELL_SLIME);
        qn_cell next = qn_cell_beside(at, qn_rng_below(build->rng, QN_HEADINGS));
        at = qn_dungeon_square(&build->plan, next) == QN_PLAN_FLOOR ? next : at;
    }
}

static void populate(builder *build) {
    static const struct {
        int32_t kind, setting;
    } creatures[] = {{KIND_WATCHER, SET_WATCHERS}, {KIND_LISTENER, SET_LISTENERS}};
    int32_t areas = qn_clamp(build->vacant.count / ORDINARY_AREA, 1, MOST_AREAS);
    for (int32_t i = 0; i < areas * PUDDLES_PER_AREA && build->vacant.count > 0; i++) {
        spill_puddle(build);
    }
    int32_t extra = qn_min((build->level->number - 1) / LEVELS_PER_CREATURE, 3);
    for (int32_t i = 0; i < QN_COUNT(creatures); i++) {
        int32_t wanted = qn_setting_int(&build->level->settings, creatures[i].setting);
        scatter(build, creatures[i].kind, wanted > 0 ? areas * wanted + extra : 0,
                CREATURE_HEAD_START);
    }
    scatter(build, KIND_OIL, areas * FLASKS_PER_AREA, CREATURE_HEAD_START / 2);
}

bool maze_generate(qn_level *level, qn_rng *rng, qn_error *err) {
    qn_dungeon_desc desc = describe(level, rng);
    builder build = {.level = level, .rng = rng};
    if (!qn_dungeon_generate(&build.plan, &desc, err)) {
        return false;
    }
    bool has_grid =
        qn_grid_create(&level->grid, qn_cell_at(desc.width, desc.height, LAYER_COUNT), err);
    if (has_grid) {
        for (int32_t i = 0; i < desc.width * desc.height; i++) {
            qn_cell square = {i % desc.width, i / desc.width, 0};
            raise_square(&build, square);
            dress_square(&build, square);
        }
        place_quest(&build);
        populate(&build);
    }
    qn_free(build.vacant.items);
    qn_dungeon_free(&build.plan);
    return has_grid;
}
