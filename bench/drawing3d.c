/* Each 3D drawing call, many times over, at random places on a plain. A large bench has ten times
 * as many things, each of a tenth of the area. */
#include "bench.h"

#include <quoin/particles.h>
#include <quoin/random.h>
#include <quoin/scene.h>
#include <quoin/texture.h>

enum { PLAIN_SIDE = 100, LAMPS = 16, PAINTS = 6, LEAF_SIDE = 32, CHIMNEYS = 8, WAVE_SIDE = 100 };

typedef struct {
    int32_t count;
    float size; /* Of a thing, in cells. */
    qn_instance *things;
    qn_texture *leaf;
    qn_particles *smoke;
    qn_mesh_data waves;
    qn_mesh *mesh;
} plain;

static qn_texture *create_leaf(void) {
    qn_color pixels[LEAF_SIDE * LEAF_SIDE];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        const qn_cell at = {2 * (i % LEAF_SIDE) - LEAF_SIDE, 2 * (i / LEAF_SIDE) - LEAF_SIDE, 0};
        const bool is_inside = 2 * at.x * at.x + at.y * at.y < LEAF_SIDE * LEAF_SIDE;
        pixels[i] = (qn_color){90, (uint8_t)(190 + at.x), 70, is_inside ? 255 : 0};
    }
    return qn_texture_create(&(qn_image){LEAF_SIDE, LEAF_SIDE, pixels}, QN_FILTER_LINEAR);
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)err;
    plain *self = QN_NEW(plain);
    self->count = bench_count(setting, setting->amount);
    self->size = 0.6F * PLAIN_SIDE / sqrtf((float)self->count);
    self->things = QN_NEW_ARRAY(qn_instance, self->count);
    self->leaf = create_leaf();
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < self->count; i++) {
        qn_vec3 place = {qn_rng_float(&rng, -0.5F, 0.5F) * PLAIN_SIDE};
        place.y = qn_rng_float(&rng, -0.5F, 0.5F) * PLAIN_SIDE;
        place.z = qn_rng_float(&rng, 0.5F, 3) * self->size;
        self->things[i].matrix = QN_PLACE(place, .rotation.z = qn_rng_float(&rng, 0, QN_TAU),
                                          .scale = {self->size, self->size, self->size});
        self->things[i].tint = qn_color_hsv(qn_rng_float(&rng, 0, 1), 0.4F, 1);
    }
    return self;
}

static void tear_down(void *context) {
    plain *self = context;
    qn_particles_destroy(self->smoke);
    qn_texture_destroy(self->leaf);
    qn_mesh_data_free(&self->waves);
    qn_mesh_destroy(self->mesh);
    qn_free(self->things);
    qn_free(self);
}

static qn_vec3 place_of(const plain *self, int32_t index) {
    const float *last_column = self->things[index].matrix.m[3];
    return qn_v3(last_column[0], last_column[1], last_column[2]);
}

/* The plain under a sun and some lamps, from a camera that circles it. */
static qn_scene *begin(qn_canvas *canvas, int32_t tick, bool shadows) {
    const qn_vec2 around = qn_v2_scale(qn_v2_from_angle(1 + 0.01F * (float)tick), 60);
    qn_scene *scene = qn_scene_begin(
        canvas, &(qn_scene_desc){.camera = {.eye = {around.x, around.y, 45}, .far_clip = 200},
                                 .environment.ambient.horizon = qn_rgb(0x505860)});
    qn_scene_light(scene, &(qn_light){QN_LIGHT_SUN, .intensity = 0.6F, .direction = {1, 2, -3},
                                      .range = 200, .shadows = shadows});
    for (int32_t i = 0; i < LAMPS; i++) {
        const qn_vec2 at = qn_v2_scale(qn_v2_from_angle((float)i), 3 * (float)i);
        qn_scene_light(scene, &(qn_light){.position = {at.x, at.y, 4}, .range = 10});
    }
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_QUAD),
                  &(qn_material){.color = qn_rgb(0x708060)},
                  QN_PLACE(.scale = {PLAIN_SIDE, PLAIN_SIDE, 1}));
    return scene;
}

static void draw_boxes(void *context, qn_canvas *canvas, int32_t tick) {
    const plain *self = context;
    qn_scene *scene = begin(canvas, tick, false);
    qn_material paints[PAINTS];
    for (int32_t i = 0; i < PAINTS; i++) {
        paints[i] = (qn_material){.color = qn_color_hsv((float)i / PAINTS, 0.5F, 1)};
    }
    const qn_mesh *cube = qn_mesh_primitive(QN_PRIMITIVE_CUBE);
    for (int32_t i = 0; i < self->count; i++) {
        qn_scene_mesh(scene, cube, &paints[self->things[i].tint.r % PAINTS],
                      self->things[i].matrix);
    }
}

static void draw_instances(void *context, qn_canvas *canvas, int32_t tick) {
    const plain *self = context;
    qn_scene_instances(begin(canvas, tick, true), qn_mesh_primitive(QN_PRIMITIVE_CYLINDER), NULL,
                       self->things, self->count);
}

static void draw_billboards(void *context, qn_canvas *canvas, int32_t tick) {
    const plain *self = context;
    qn_scene *scene = begin(canvas, tick, false);
    const qn_material leaves = {.albedo = self->leaf, .surface = QN_SURFACE_CUTOUT};
    const qn_vec2 size = {self->size, 2 * self->size};
    for (int32_t i = 0; i < self->count; i++) {
        qn_scene_billboard(scene, &leaves,
                           &(qn_billboard){place_of(self, i), size, .color = self->things[i].tint,
                                           .upright = true});
    }
}

static void draw_faces(void *context, qn_canvas *canvas, int32_t tick) {
    const plain *self = context;
    qn_scene *scene = begin(canvas, tick, false);
    const qn_material stain = {
        .color = {255, 255, 255, 160}, .albedo = self->leaf, .surface = QN_SURFACE_BLENDED};
    for (int32_t i = 0; i < self->count; i++) {
        const qn_mat4 *matrix = &self->things[i].matrix;
        qn_scene_face(scene, &stain,
                      &(qn_face){place_of(self, i), qn_mat4_direction(matrix, qn_v3(2, 0, 0)),
                                 qn_mat4_direction(matrix, qn_v3(0, 1, 0)),
                                 .color = self->things[i].tint});
    }
}

static void draw_lines(void *context, qn_canvas *canvas, int32_t tick) {
    const plain *self = context;
    qn_scene *scene = begin(canvas, tick, false);
    for (int32_t i = 0; i < self->count; i++) {
        qn_scene_line(scene, place_of(self, i),
                      qn_mat4_point(&self->things[i].matrix, qn_v3(8, 0, 3)),
                      (qn_line_style){self->things[i].tint});
    }
}

static void draw_wire(void *context, qn_canvas *canvas, int32_t tick) {
    const plain *self = context;
    qn_scene_instances(begin(canvas, tick, false), qn_mesh_primitive(QN_PRIMITIVE_CYLINDER),
                       &(qn_material){.wire = true}, self->things, self->count);
}

/* Every other chimney gives lit smoke, and the rest flames. */
static void *set_up_smoke(const bench_setting *setting, qn_error *err) {
    const float lifetime = 3;
    plain *self = set_up(setting, err);
    self->smoke = qn_particles_create(self->count);
    for (int32_t i = 0; i < CHIMNEYS; i++) {
        const bool burns = i % 2;
        qn_particles_emit(self->smoke,
                          &(qn_emitter_desc){.position = qn_v3_scale(place_of(self, i), 0.5F),
                                             .rate = (float)self->count / (lifetime * CHIMNEYS),
                                             .lifetime = lifetime,
                                             .velocity = {1, 0, 6},
                                             .speed = 4,
                                             .spin = 1,
                                             .sizes = {self->size, 4 * self->size},
                                             .colors = {qn_rgb(burns ? 0xa05010 : 0xc0c0c0)},
                                             .additive = burns,
                                             .lit = !burns});
    }
    for (int32_t i = 0; i < (int32_t)lifetime * QN_TICKS_PER_SECOND; i++) {
        qn_particles_update(self->smoke, 1.0F / QN_TICKS_PER_SECOND);
    }
    return self;
}

static void draw_smoke(void *context, qn_canvas *canvas, int32_t tick) {
    const plain *self = context;
    qn_particles_draw_3d(self->smoke, begin(canvas, tick, false));
}

static void *set_up_waves(const bench_setting *setting, qn_error *err) {
    plain *self = set_up(setting, err);
    qn_mesh_add_quad(&self->waves, qn_v2(PLAIN_SIDE, PLAIN_SIDE), bench_side(setting, WAVE_SIDE));
    for (int32_t i = 0; i < self->waves.vertices.count; i++) {
        qn_vec3 *at = &self->waves.vertices.items[i].position;
        at->z = 2 + qn_sin(at->x / 3) * qn_sin(at->y / 4);
    }
    qn_mesh_compute_normals(&self->waves);
    self->mesh = qn_mesh_create(NULL);
    return self;
}

static void draw_waves(void *context, qn_canvas *canvas, int32_t tick) {
    plain *self = context;
    qn_mesh_update(self->mesh, &self->waves);
    qn_scene_mesh(begin(canvas, tick, false), self->mesh, &(qn_material){.color = qn_rgb(0x4080c0)},
                  qn_mat4_identity());
}

#define ON_THE_PLAIN(count) \
    .amount = (count), .samples = 30, .tear_down = tear_down, .has_large = true

const bench draws_bench = {"draws", "50,000 boxes of six materials, with a call for each",
                           ON_THE_PLAIN(50000), .set_up = set_up, .draw = draw_boxes};
const bench instances_bench = {"instances", "5,000 cylinders in one call, with shadows",
                               ON_THE_PLAIN(5000), .set_up = set_up, .draw = draw_instances};
const bench billboards_bench = {"billboards", "10,000 lit, cut-out billboards", ON_THE_PLAIN(10000),
                                .set_up = set_up, .draw = draw_billboards};
const bench faces_bench = {"faces", "10,000 lit, translucent faces", ON_THE_PLAIN(10000),
                           .set_up = set_up, .draw = draw_faces};
const bench lines_3d_bench = {"lines-3d", "10,000 lines of about 50 pixels", ON_THE_PLAIN(10000),
                              .set_up = set_up, .draw = draw_lines};
const bench wire_bench = {"wire", "200 cylinders as wire frames", ON_THE_PLAIN(200),
                          .set_up = set_up, .draw = draw_wire};
const bench smoke_bench = {"smoke", "5,000 turning particles of lit smoke and of flame",
                           ON_THE_PLAIN(5000), .set_up = set_up_smoke, .draw = draw_smoke};
const bench mesh_update_bench = {"mesh-update", "Replaces and draws a mesh of 20,000 triangles",
                                 ON_THE_PLAIN(1), .set_up = set_up_waves, .draw = draw_waves};
