/* The workbench's textures and fixed meshes. */
#include "workbench.h"

static const qn_color WHITE = {255, 255, 255, 255};

static qn_mesh *finish(qn_mesh_data *data) {
    qn_mesh *mesh = qn_mesh_create(data);
    qn_mesh_data_clear(data);
    return mesh;
}

/* Four wooden rails round the board, with the grain along each. */
static qn_mesh *make_frame(qn_mesh_data *data) {
    const float width = 1.6F;
    qn_mesh_data rail = {0};
    for (int32_t side = 0; side < 4; side++) {
        float length = side % 2 == 0 ? GEARS_BOARD_COLUMNS + 2 * width : GEARS_BOARD_ROWS;
        float away = (side % 2 == 0 ? GEARS_BOARD_ROWS : GEARS_BOARD_COLUMNS) / 2.0F;
        qn_mesh_data_clear(&rail);
        qn_mesh_add_box(&rail, (qn_box){{-length / 2, away, -1}, {length / 2, away + width, 1.2F}},
                        WHITE);
        for (int32_t i = 0; i < rail.vertices.count; i++) {
            qn_vertex *vertex = &rail.vertices.items[i];
            vertex->uv =
                qn_v2(vertex->position.x / 50, (vertex->position.y + vertex->position.z) / 20);
        }
        qn_mesh_add_data(
            data, &rail,
            QN_PLACE(.position = {GEARS_BOARD_COLUMNS / 2.0F, GEARS_BOARD_ROWS / 2.0F, 0},
                     .rotation.z = (float)side * QN_PI / 2),
            WHITE);
    }
    qn_mesh_data_free(&rail);
    return finish(data);
}

/* A domed head of radius 1, with a dark slot. */
static qn_mesh *make_screw(qn_mesh_data *data) {
    qn_mesh_data ball = {0};
    qn_mesh_add_sphere(&ball, 1, 16);
    qn_mesh_add_data(data, &ball, QN_PLACE(.scale = {1, 1, 0.45F}), WHITE);
    qn_mesh_add_box(data, (qn_box){{-0.8F, -0.11F, 0}, {0.8F, 0.11F, 0.46F}}, qn_rgb(0x141414));
    qn_mesh_data_free(&ball);
    return finish(data);
}

/* A lance of length 1 along +y, ridged so that its two halves catch the light differently. */
static qn_mesh *make_hand(qn_mesh_data *data) {
    static const qn_vec3 RIM[] = {{0, 1, 0}, {-1, 0.08F, 0}, {0, -0.22F, 0}, {1, 0.08F, 0}};
    for (int32_t i = 0; i < QN_COUNT(RIM); i++) {
        uint32_t ridge = qn_mesh_add_vertex(data, (qn_vertex){.position = {0, 0.04F, 0.5F}});
        qn_mesh_add_vertex(data, (qn_vertex){.position = RIM[i]});
        qn_mesh_add_vertex(data, (qn_vertex){.position = RIM[(i + 1) % QN_COUNT(RIM)]});
        qn_mesh_add_triangle(data, ridge, ridge + 1, ridge + 2);
    }
    qn_mesh_compute_normals(data);
    return finish(data);
}

/* Millimetres. It lies along y, with its point toward +y. */
static qn_mesh *make_pencil(qn_mesh_data *data) {
    static const struct {
        float from, to;
        float taper; /* The share of its radius that it loses. */
        float radius;
        uint32_t color;
    } PARTS[] = {
        {-80, -73, 0, 3.4F, 0xE08A84},   {-73, -63, 0, 3.7F, 0xB8BCC4},
        {-63, 58, 0, 3.8F, 0xE8A820},    {58, 74, 0.7F, 3.8F, 0xE6C8A0},
        {74, 80, 0.9F, 1.14F, 0x28282C},
    };
    qn_mesh_data part = {0};
    for (int32_t i = 0; i < QN_COUNT(PARTS); i++) {
        qn_mesh_data_clear(&part);
        qn_mesh_add_cylinder(&part, PARTS[i].radius, PARTS[i].to - PARTS[i].from, 6);
        for (int32_t v = 0; v < part.vertices.count; v++) {
            qn_vec3 *at = &part.vertices.items[v].position;
            const float kept = at->z > 0 ? 1 - PARTS[i].taper : 1;
            *at = qn_v3(at->x * kept, at->y * kept, at->z);
        }
        const float middle = (PARTS[i].from + PARTS[i].to) / 2;
        qn_mesh_add_data(data, &part, QN_PLACE(.position.y = middle, .rotation.x = -QN_PI / 2),
                         qn_rgb(PARTS[i].color));
    }
    qn_mesh_data_free(&part);
    return finish(data);
}

void *gears_load(struct qn_assets *assets, qn_error *err) {
    (void)err;
    gears_workbench *bench = QN_NEW(gears_workbench);
    bench->wood = qn_assets_smooth_texture(assets, "wood.png");
    bench->mat = qn_assets_smooth_texture(assets, "mat.png");
    bench->blueprint = qn_assets_smooth_texture(assets, "blueprint.png");
    bench->logo = qn_assets_smooth_texture(assets, "logo.png");
    bench->turned = qn_assets_smooth_texture(assets, "turned.png");
    bench->turned_normals = qn_assets_smooth_texture(assets, "turned_normals.png");
    bench->assets = assets;
    qn_mesh_data data = {0};
    bench->frame = make_frame(&data);
    bench->pencil = make_pencil(&data);
    bench->screw = make_screw(&data);
    bench->hand = make_hand(&data);
    qn_mesh_add_cylinder(&data, 1, 1, 6);
    bench->nut = finish(&data);
    qn_mesh_data_free(&data);
    for (int32_t i = 0; i < GEARS_FIELD_COUNT; i++) {
        bench->template_gear.fields[i] = (float)gears_fields[i].initial;
    }
    bench->template_gear.fields[GEARS_HOLE_ALLOWANCE] = GEARS_USUAL_ALLOWANCE;
    return bench;
}

void gears_unload(void *art) {
    gears_workbench *bench = art;
    gears_free_models(bench);
    qn_free(bench->review.flaws.items);
    qn_mesh_destroy(bench->frame);
    qn_mesh_destroy(bench->pencil);
    qn_mesh_destroy(bench->screw);
    qn_mesh_destroy(bench->nut);
    qn_mesh_destroy(bench->hand);
    qn_mesh_data_free(&bench->scratch);
    qn_free(bench);
}
