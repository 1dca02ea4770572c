/* Delve: dig and build in a world of blocks that has no edge. Only what the player changes is kept,
 * so it rewinds, replays and saves as any other game does. */
#include <quoin/quoin.h>

enum { AIR, WATER, BEDROCK, SAND, TURF, LEAVES, LOG, STONE, PLANKS, BRICK, LAMP };
enum { BARE, GRASSY, SNOWY }; /* The values of turf. */
enum { FORWARD, BACK, LEFT, RIGHT, JUMP, SPRINT, DIG, BUILD, NEXT };
enum { SEA_LEVEL = 19, SNOW_LINE = 41, GROVE = 11, ARM = 6, VIEW = 256 };
enum { LOG_END, GRASS_SIDE = LAMP + 1, GRASS_TOP, SNOW_SIDE, SNOW_TOP, PICTURES };

typedef struct {
    qn_person player; /* Measured from the origin. */
    qn_cell origin;
    int32_t held;
} delve;

#define SOLID(name) \
    { name, .flags = QN_CELL_SOLID }
static const qn_cell_kind CELLS[] = {
    {"air"},      {"water"},      SOLID("bedrock"), SOLID("sand"),  SOLID("turf"), SOLID("leaves"),
    SOLID("log"), SOLID("stone"), SOLID("planks"),  SOLID("brick"), SOLID("lamp")};
static const qn_action ACTIONS[] = {
    {"forward", "Forward", "W, Stick Up"}, {"back", "Back", "S, Stick Down"},
    {"left", "Left", "A, Stick Left"},     {"right", "Right", "D, Stick Right"},
    {"jump", "Jump", "Space, Pad A"},      {"sprint", "Sprint", "Left Shift, Pad LB"},
    {"dig", "Dig", "Mouse Left, Pad RT"},  {"build", "Build", "Mouse Right, Pad LT"},
    {"next", "Next block", "Q, Pad RB"},
};
static const qn_field STATE[] = {QN_FIELD(delve, player, .of = &qn_person_struct),
                                 QN_FIELD(delve, origin),
                                 QN_FIELD(delve, held, .min = STONE, .max = LAMP)};
static const qn_person_desc BODY = {
    .walk_speed = 4.5F, .sprint_speed = 9, .jump_height = 1.3F, .air_grip = 0.6F};

static int32_t ground_at(uint64_t seed, int32_t x, int32_t y) {
    const float rise = qn_land_noise(seed, x, y, 192, 4);
    return qn_clamp((int32_t)(23 + 34 * rise + 150 * rise * qn_clampf(rise, 0, 0.3F)), 3, 70);
}

/* Each square of GROVE cells may have one tree, whose crown stays inside it. */
static void grow_tree(uint64_t seed, int32_t x, int32_t y, qn_tile *cells) {
    const qn_cell square = {x - qn_wrap(x, GROVE), y - qn_wrap(y, GROVE), 0};
    const uint64_t luck = qn_hash_bytes(&square, sizeof square, seed);
    const int32_t dx = square.x + 2 + (int32_t)(luck % 7) - x;
    const int32_t dy = square.y + 2 + (int32_t)(luck / 7 % 7) - y;
    const int32_t spread = dx * dx + dy * dy;
    const int32_t foot = spread < 6 && luck % 5 < 2 ? ground_at(seed, x + dx, y + dy) : 0;
    for (int32_t up = 1; foot > SEA_LEVEL + 1 && foot < SNOW_LINE && up < 8; up++) {
        if (spread == 0 && up < 6) {
            cells[foot + up] = LOG;
        } else if (spread + (up - 5) * (up - 5) < 6) {
            cells[foot + up] = LEAVES;
        }
    }
}

static void generate(uint64_t seed, int32_t x, int32_t y, qn_tile *cells) {
    const int32_t ground = ground_at(seed, x, y);
    const qn_tile soil = ground <= SEA_LEVEL + 1 ? SAND : TURF;
    for (int32_t z = 0; z <= qn_max(ground, SEA_LEVEL); z++) {
        cells[z] = z > ground ? WATER : z > ground - 3 ? soil : STONE;
    }
    cells[ground] = qn_tile_make((int32_t)soil, ground < SNOW_LINE ? GRASSY : SNOWY);
    cells[0] = BEDROCK;
    grow_tree(seed, x, y, cells);
}

static void *create_land(const qn_sim *sim, qn_error *err) {
    return qn_land_create(sim, &(qn_land_desc){generate, .height = 96}, err);
}

/* Goes east to the first hillside, and looks back. */
static void start(void *state, qn_sim *sim) {
    qn_cell at = {0, 0, SNOW_LINE - 5};
    while (qn_land_get(qn_sim_cache(sim), at) != qn_tile_make(TURF, GRASSY)) {
        at.x++;
    }
    const qn_vec3 feet = qn_v3_add(qn_cell_centre(at), qn_v3(0, 0, 0.5F));
    *(delve *)state = (delve){qn_person_standing(feet, QN_PI), .held = LAMP};
}

static bool find_target(const delve *game, const qn_sim *sim, qn_hit *hit) {
    const qn_person_pose *pose = &game->player.now;
    const qn_ray gaze = {qn_person_eye(pose, &BODY), qn_person_gaze(pose)};
    const qn_grid *grid = qn_land_grid(qn_sim_cache(sim), game->origin);
    return qn_ray_cells(gaze, ARM, grid, &qn_sim_game(sim)->tables, QN_CELL_SOLID, hit);
}

static void tick(void *state, qn_sim *sim) {
    delve *game = state;
    qn_land *land = qn_sim_cache(sim);
    qn_person *player = &game->player;
    const qn_vec3 shift = qn_land_follow(land, &game->origin, player->now.feet);
    player->now.feet = qn_v3_add(player->now.feet, shift);
    const qn_vec2 look = {qn_sim_input(sim)->look_x, qn_sim_input(sim)->look_y};
    qn_person_intent intent = {.sprint = qn_held(sim, SPRINT), .jump = qn_held(sim, JUMP)};
    intent.move.x = (float)qn_held_axis(sim, LEFT, RIGHT);
    intent.move.y = (float)qn_held_axis(sim, BACK, FORWARD);
    intent.turn = qn_v2_scale(look, QN_TAU / QN_LOOK_PER_TURN);
    qn_person_tick(player, &BODY, (qn_terrain){qn_land_grid(land, game->origin), CELLS}, intent);
    game->held = STONE + (game->held - STONE + qn_pressed(sim, NEXT)) % (LAMP - STONE + 1);
    qn_hit hit;
    if (!find_target(game, sim, &hit)) {
        return;
    }
    const qn_cell beside = qn_cell_add(hit.cell, hit.normal);
    const qn_vec3 waist = qn_v3_add(player->now.feet, qn_v3(0, 0, 0.9F));
    const qn_vec3 gap = qn_v3_sub(qn_cell_centre(beside), waist);
    const bool is_in_the_way = qn_maxf(fabsf(gap.x), fabsf(gap.y)) < 0.75F && fabsf(gap.z) < 1.35F;
    if (qn_pressed(sim, DIG) && hit.cell.z > 0) {
        qn_land_set(land, sim, qn_cell_add(game->origin, hit.cell), AIR);
    } else if (qn_pressed(sim, BUILD) && !is_in_the_way) {
        qn_land_set(land, sim, qn_cell_add(game->origin, beside), (qn_tile)game->held);
    }
}

static bool check(const void *state, const qn_sim *sim, qn_error *err) {
    (void)sim;
    const int32_t kind = ((const delve *)state)->player.ground_kind;
    return kind <= LAMP || qn_fail(err, NULL, 0, "there is no block of kind %d", kind);
}

static void *load(qn_assets *assets, qn_error *err) {
    (void)err;
    static qn_material paint[PICTURES]; /* As in blocks.png: by kind, but for those named. */
    qn_block blocks[QN_COUNT(CELLS)] = {0};
    for (int32_t i = 0; i < PICTURES; i++) {
        paint[i] = (qn_material){.albedo = qn_assets_texture(assets, "blocks.png"),
                                 .cell = {16 * (float)i, 0, 16, 16},
                                 .sampling = QN_SAMPLE_NEAREST};
    }
    for (int32_t kind = WATER; kind <= LAMP; kind++) {
        blocks[kind] = (qn_block){&paint[kind], .see_through = kind == WATER};
    }
    const qn_block turfs[] = {blocks[TURF],
                              {&paint[GRASS_SIDE], .sides[QN_SIDE_TOP] = &paint[GRASS_TOP]},
                              {&paint[SNOW_SIDE], .sides[QN_SIDE_TOP] = &paint[SNOW_TOP]}};
    blocks[TURF] = (qn_block){.by_value = QN_TABLE(turfs)};
    blocks[LOG].sides[QN_SIDE_TOP] = blocks[LOG].sides[QN_SIDE_BOTTOM] = &paint[LOG_END];
    blocks[LAMP].glow = QN_FULL_GLOW;
    paint[LAMP].shading = QN_SHADE_UNLIT;
    paint[WATER].surface = QN_SURFACE_BLENDED;
    paint[WATER].two_sided = true;
    return qn_land_view_create(&(qn_mesher_desc){QN_TABLE(blocks), .spreads_light = true}, VIEW);
}

static void unload(void *view) {
    qn_land_view_destroy(view);
}

static void aim(qn_shot *shot) {
    const qn_person_pose pose = qn_person_shown(&((const delve *)shot->state)->player, shot->blend);
    const qn_vec3 eye = qn_person_eye(&pose, &BODY);
    shot->camera3 =
        (qn_camera3){eye, qn_v3_add(eye, qn_person_gaze(&pose)), .fov_y = 1.2F, .far_clip = VIEW};
}

static void draw(const qn_shot *shot) {
    const delve *game = shot->state;
    const qn_color haze = qn_rgb(0xc4dcf0);
    const qn_environment day = {.ambient = {qn_rgb(0xd8d8dc), qn_rgb(0xfffcf0), qn_rgb(0x909098)},
                                .fog = {QN_FOG_LINEAR, haze, .start = VIEW / 3.0F, .end = VIEW},
                                .sky = {haze, qn_rgb(0x4a86dc), haze}};
    qn_scene *scene = qn_scene_begin(shot->canvas, &(qn_scene_desc){shot->camera3, day});
    qn_land_view_draw(shot->art, scene, qn_sim_cache(shot->sim), game->origin);
    qn_hit hit;
    if (find_target(game, shot->sim, &hit)) {
        const qn_box target = qn_box_of_region((qn_region){hit.cell, hit.cell});
        qn_scene_outline(scene, target, (qn_line_style){0});
    }
}

static void hud(const qn_shot *shot) {
    const char *held = CELLS[((const delve *)shot->state)->held].name;
    qn_draw_label(shot, QN_CENTRE, "+");
    qn_draw_label(shot, QN_BOTTOM, "{dig} dig   {build} place %s   {next} next", held);
}

int main(int argc, char **argv) {
    const qn_game game = {
        .tables = {"blocks", .cells = QN_TABLE(CELLS), .blocks = &qn_land_change_struct, 1},
        .title = "Delve",
        .state_size = sizeof(delve),
        .state_fields = QN_TABLE(STATE),
        .actions = QN_TABLE(ACTIONS),
        .uses = QN_USES_LOOK,
        .start = start,
        .tick = tick,
        .cache = {create_land, qn_land_destroy},
        .check = check,
        .no_title = true,
        .load = load,
        .unload = unload,
        .aim = aim,
        .draw = draw,
        .hud = hud,
    };
    return qn_run(argc, argv, &game);
}
