/* What each theme is built of, and the mesher that builds it. */
#include "look.h"

#include <quoin/assets.h>

/* In the order of the generators. */
static const maze_theme themes[] = {
    {"The Cellars",
     STONE_RUBBLE,
     STONE_FLAGS,
     STONE_RUBBLE,
     0xffffff,
     0xd0d0b8,
     {[DECOR_CHAINS] = 14,
      [DECOR_ROOTS] = 7,
      [DECOR_TALLY] = 24,
      [DECOR_HANDS] = 28,
      [DECOR_WEB] = 2}},
    {"The Catacombs",
     STONE_BRICKS,
     STONE_FLAGS,
     STONE_BRICKS,
     0xfff0e0,
     0xe8d4b0,
     {[DECOR_ROOTS] = 22,
      [DECOR_TALLY] = 40,
      [DECOR_HANDS] = 30,
      [DECOR_NICHE] = 4,
      [DECOR_WEB] = 2}},
    {"The Crypt",
     STONE_ASHLAR,
     STONE_ASHLAR,
     STONE_RUBBLE,
     0xd0dcff,
     0x9098b0,
     {[DECOR_BANNER] = 6,
      [DECOR_CHAINS] = 16,
      [DECOR_HANDS] = 26,
      [DECOR_NICHE] = 20,
      [DECOR_WEB] = 2}},
};

const maze_theme *maze_theme_of(const qn_level *level) {
    return &themes[maze_style_of(level)];
}

/* `cells` is how many the picture spans. */
static qn_material load_surface(qn_assets *assets, const char *name, float cells) {
    return (qn_material){
        .albedo = qn_assets_smooth_texture(assets, qn_path_format("%s.png", name).text),
        .normal_map = qn_assets_smooth_texture(assets, qn_path_format("%s_normal.png", name).text),
        .tiling = {1 / cells, 1 / cells}};
}

static qn_material stone_of(maze_art *art, maze_stone stone) {
    static const struct {
        const char *name;
        float cells;
    } files[STONE_COUNT] = {[STONE_RUBBLE] = {"wall", 1.5F},
                            [STONE_FLAGS] = {"floor", 2},
                            [STONE_BRICKS] = {"bricks", 1},
                            [STONE_ASHLAR] = {"ashlar", 1.5F}};
    if (!art->stones[stone].albedo) {
        art->stones[stone] = load_surface(art->assets, files[stone].name, files[stone].cells);
    }
    return art->stones[stone];
}

static qn_material tinted(qn_material stone, uint32_t tint, const qn_settings *settings,
                          int32_t setting) {
    qn_color first = qn_rgb(tint);
    qn_color second = qn_setting_color(settings, setting);
    stone.color =
        (qn_color){(uint8_t)(first.r * second.r / 255), (uint8_t)(first.g * second.g / 255),
                   (uint8_t)(first.b * second.b / 255), 255};
    stone.normal_strength = qn_setting_float(settings, SET_BUMPINESS);
    stone.smoothness = qn_setting_float(settings, SET_WETNESS);
    return stone;
}

void maze_choose_stone(const qn_shot *shot) {
    const qn_sim *sim = shot->sim;
    maze_art *art = shot->art;
    const qn_settings *settings = qn_sim_settings(sim);
    const maze_theme *theme = maze_theme_of(qn_sim_level(sim));
    if (theme != art->theme) {
        art->theme = theme;
        qn_mesher_forget(art->mesher);
    }
    art->wall = tinted(stone_of(art, theme->wall), theme->tint, settings, SET_WALL_COLOR);
    art->floor = tinted(stone_of(art, theme->floor), theme->tint, settings, SET_FLOOR_COLOR);
    art->ceiling = tinted(stone_of(art, theme->ceiling), theme->tint, settings, SET_CEILING_COLOR);
    art->trim = tinted(stone_of(art, STONE_ASHLAR), theme->trim_tint, settings, SET_WALL_COLOR);
    art->shaft = (qn_material){.color = qn_rgb(0x303030), .albedo = art->wall.albedo};
    /* The editor looks from above, where the tops of the walls show the plan. */
    const qn_material plan = {.color = qn_rgb(0x36445c), .shading = QN_SHADE_UNLIT};
    art->wall_top = shot->editing ? plan : art->shaft;
    art->floor.no_shadow = art->ceiling.no_shadow = true; /* Nothing is behind them. */
    art->trim.tiling = qn_v2(1, 1);
    art->trim.normal_map = NULL; /* Dressed stone is smooth, and so quicker to draw. */
}

void maze_load_stone(maze_art *art) {
    art->slime = load_surface(art->assets, "slime", 1);
    art->slime.smoothness = 0.7F;
    art->wood = load_surface(art->assets, "door", 1);
    /* A ceiling shows only from below, so that a camera above it sees in. */
    const qn_block blocks[CELL_KIND_COUNT] = {
        [CELL_WALL] = {&art->wall, .sides[QN_SIDE_TOP] = &art->wall_top},
        [CELL_FLOOR] = {&art->shaft, .sides[QN_SIDE_TOP] = &art->floor},
        [CELL_SLIME] = {&art->shaft, .sides[QN_SIDE_TOP] = &art->slime},
        [CELL_CEILING] = {.sides[QN_SIDE_BOTTOM] = &art->ceiling, .see_through = true},
        [CELL_DOOR] = {.stops_light = true},
        [CELL_LOCKED_DOOR] = {.stops_light = true},
    };
    art->mesher = qn_mesher_create(&(qn_mesher_desc){.blocks = QN_TABLE(blocks),
                                                     .build = maze_build_masonry,
                                                     .context = art,
                                                     .looks_around = 4,
                                                     .overhang = {2.2F, 2.2F, 0}});
}
