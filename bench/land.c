/* A flight through a block world with no edge, and the mesher alone. */
#include "bench.h"

#include <quoin/game.h>
#include <quoin/land.h>
#include <quoin/texture.h>

enum { AIR, WATER, STONE, TURF, SAND, LEAVES, LAMP, KINDS };
enum { VIEW = 256, SEA_LEVEL = 19, GROVE = 11, PICTURE_SIDE = 16 };
enum { MESHED_SIDE = 248, MESHED_HEIGHT = 62 };

static const qn_vec3 FLIGHT = {0.4F, 0.3F, 0}; /* In a frame: 30 cells a second. */

static int32_t ground_at(uint64_t seed, int32_t x, int32_t y) {
    return qn_clamp((int32_t)(24 + 40 * qn_land_noise(seed, x, y, 160, 4)), 3, 54);
}

/* Hills and lakes, with bushes, and winding caves that have a lamp here and there. */
static void generate(uint64_t seed, int32_t x, int32_t y, qn_tile *cells) {
    const int32_t ground = ground_at(seed, x, y);
    for (int32_t z = 0; z <= qn_max(ground, SEA_LEVEL); z++) {
        const qn_tile soil = ground <= SEA_LEVEL ? SAND : TURF;
        cells[z] = z > ground ? WATER : z > ground - 3 ? soil : STONE;
    }
    const bool is_wooded = qn_land_noise(seed + 8, x / GROVE, y / GROVE, 2, 1) > 0.1F;
    if (is_wooded && qn_wrap(x, GROVE) < 4 && qn_wrap(y, GROVE) < 4 && ground > SEA_LEVEL) {
        for (int32_t z = ground + 1; z < ground + 6; z++) {
            cells[z] = LEAVES;
        }
    }
    if (ground > SEA_LEVEL && fabsf(qn_land_noise(seed + 9, x, y, 64, 1)) < 0.04F) {
        const int32_t floor = 12 + (int32_t)(12 * qn_land_noise(seed + 10, x, y, 48, 1));
        for (int32_t z = qn_max(floor, 1); z < floor + 4; z++) {
            cells[z] = z == floor && x % 8 == 0 && y % 8 == 0 ? LAMP : AIR;
        }
    }
}

typedef struct {
    qn_texture *texture;
    qn_material materials[KINDS];
    qn_block blocks[KINDS];
    qn_sim *sim;
    qn_land_view *view;
    qn_cell origin;
    qn_vec3 eye;
    int32_t frames, frames_with_gaps;
    qn_grid grid;
} world;

static void *create_land(const qn_sim *sim, qn_error *err) {
    return qn_land_create(sim, &(qn_land_desc){generate}, err);
}

static void rest(void *state, qn_sim *sim) {
    (void)state, (void)sim;
}

static const qn_cell_kind CELLS[KINDS] = {{"air"},  {"water"},  {"stone"}, {"turf"},
                                          {"sand"}, {"leaves"}, {"lamp"}};
static const qn_game GAME = {
    .tables = {"flight", .cells = QN_TABLE(CELLS), .blocks = &qn_land_change_struct, 1},
    .tick = rest,
    .cache = {create_land, qn_land_destroy}};

static world *create_world(void) {
    static const uint32_t COLORS[KINDS] = {0,        0x2f74c8, 0x85858a, 0x62a441,
                                           0xdcc98e, 0x3b7f34, 0xffe8a0};
    world *self = QN_NEW(world);
    qn_color grain[PICTURE_SIDE * PICTURE_SIDE];
    for (int32_t i = 0; i < QN_COUNT(grain); i++) {
        grain[i] = qn_rgb(0x010101 * (uint32_t)(200 + qn_hash_mix(1, (uint64_t)i) % 56));
    }
    self->texture =
        qn_texture_create(&(qn_image){PICTURE_SIDE, PICTURE_SIDE, grain}, QN_FILTER_NEAREST);
    for (int32_t kind = WATER; kind < KINDS; kind++) {
        self->materials[kind] =
            (qn_material){qn_rgb(COLORS[kind]), self->texture, .sampling = QN_SAMPLE_NEAREST};
        self->blocks[kind] = (qn_block){&self->materials[kind], .see_through = kind == WATER};
    }
    self->materials[WATER].color.a = 185;
    self->materials[WATER].surface = QN_SURFACE_BLENDED;
    self->blocks[LAMP].glow = QN_FULL_GLOW;
    return self;
}

static void tear_down(void *context) {
    world *self = context;
    qn_land_view_destroy(self->view);
    qn_sim_destroy(self->sim);
    qn_texture_destroy(self->texture);
    qn_grid_free(&self->grid);
    qn_free(self);
}

static void *set_up_flight(const bench_setting *setting, qn_error *err) {
    (void)setting;
    qn_sim *sim = qn_sim_create(&GAME, &(qn_sim_desc){.seed = 1}, err);
    if (!sim) {
        return NULL;
    }
    world *self = create_world();
    self->sim = sim;
    self->view =
        qn_land_view_create(&(qn_mesher_desc){QN_TABLE(self->blocks), .spreads_light = true}, VIEW);
    self->eye = qn_v3(0, 0, 56);
    return self;
}

static void show(world *self, qn_canvas *canvas) {
    const qn_color haze = qn_rgb(0xc4dcf0);
    const qn_scene_desc desc = {{self->eye, qn_v3_add(self->eye, qn_v3(FLIGHT.x, FLIGHT.y, -0.15F)),
                                 .fov_y = qn_radians(70), .far_clip = VIEW},
                                {.ambient = {qn_rgb(0xd8d8dc), qn_rgb(0xfffcf0), qn_rgb(0x909098)},
                                 .fog = {QN_FOG_LINEAR, haze, .start = VIEW / 2.0F, .end = VIEW},
                                 .sky = {haze, qn_rgb(0x4a86dc), haze}}};
    qn_scene *scene = qn_scene_begin(canvas, &desc);
    self->frames_with_gaps +=
        qn_land_view_draw(self->view, scene, qn_sim_cache(self->sim), self->origin) > 0;
    self->frames++;
}

/* The rules' grid follows too, as it would for a player. */
static void fly(void *context, qn_canvas *canvas, int32_t tick) {
    (void)tick;
    world *self = context;
    qn_land *land = qn_sim_cache(self->sim);
    self->eye = qn_v3_add(self->eye, FLIGHT);
    self->eye = qn_v3_add(self->eye, qn_land_follow(land, &self->origin, self->eye));
    qn_land_grid(land, self->origin);
    show(self, canvas);
}

/* Frames would be quick for the wrong reason if the chunks had fallen behind. */
static bool check_flight(void *context, qn_error *err) {
    const world *self = context;
    return self->frames_with_gaps <= self->frames / 100 ||
           qn_fail(err, "land-flight", 0, "chunks were missing from %d of %d frames",
                   self->frames_with_gaps, self->frames);
}

static void *set_up_meshing(const bench_setting *setting, qn_error *err) {
    (void)setting;
    world *self = create_world();
    qn_grid_create(&self->grid, qn_cell_at(MESHED_SIDE, MESHED_SIDE, MESHED_HEIGHT), err);
    for (qn_cell at = {0}; at.y < MESHED_SIDE; at.y++) {
        for (at.x = 0; at.x < MESHED_SIDE; at.x++) {
            qn_tile cells[MESHED_HEIGHT] = {0};
            generate(1, at.x, at.y, cells);
            for (at.z = 0; at.z < MESHED_HEIGHT; at.z++) {
                qn_grid_set(&self->grid, at, cells[at.z]);
            }
        }
    }
    return self;
}

static void mesh(void *context, int32_t sample) {
    (void)sample;
    world *self = context;
    qn_mesher *mesher =
        qn_mesher_create(&(qn_mesher_desc){QN_TABLE(self->blocks), .chunk_size = 32});
    qn_mesher_prepare(mesher, &self->grid, qn_grid_bounds(&self->grid));
    qn_mesher_destroy(mesher);
}

const bench land_flight_bench = {
    "land-flight",        "Flying over endless blocks, with a view of 256 cells",
    .samples = 600,       .set_up = set_up_flight,
    .draw = fly,          .tear_down = tear_down,
    .check = check_flight};
const bench land_mesh_bench = {"land-mesh",   "Meshing 248x248x62 cells of that land",
                               .samples = 30, .set_up = set_up_meshing,
                               .step = mesh,  .tear_down = tear_down};
