#include "cpu3d/stage.h"

#include "render/cpu/wide_set.h"

const qn_rect STAGE_VIEWPORT = {0, 0, STAGE_WIDTH, STAGE_HEIGHT};
const qn_camera3 STAGE_PLAN = {.eye = {0, 0, 50}, .up = {0, 1, 0}, .ortho_height = STAGE_HEIGHT};

typedef struct {
    qn_mesh *mesh;
    qn_texture *texture;
} prop;

static struct {
    qn_canvas *canvas;
    qn_renderer *renderer;
    qn_image picture;
    QN_ARRAY(prop) props;
} stage;

static void drop_props(void) {
    for (int32_t i = 0; i < stage.props.count; i++) {
        qn_mesh_destroy(stage.props.items[i].mesh);
        qn_texture_destroy(stage.props.items[i].texture);
    }
    stage.props.count = 0;
}

qn_canvas *stage_canvas(void) {
    drop_props();
    qn_canvas_begin(stage.canvas, STAGE_WIDTH, STAGE_HEIGHT);
    return stage.canvas;
}

qn_scene *stage_begin(qn_camera3 camera, qn_environment environment) {
    return qn_scene_begin(stage_canvas(), &(qn_scene_desc){camera, environment});
}

const qn_mesh *stage_mesh(qn_mesh_data *data) {
    qn_mesh *mesh = qn_mesh_create(data);
    qn_mesh_data_free(data);
    *QN_PUSH(stage.props) = (prop){.mesh = mesh};
    return mesh;
}

const qn_texture *stage_texture(int32_t width, int32_t height, const qn_color *pixels) {
    qn_texture *texture =
        qn_texture_create(&(qn_image){width, height, (qn_color *)pixels}, QN_FILTER_LINEAR);
    *QN_PUSH(stage.props) = (prop){.texture = texture};
    return texture;
}

const qn_image *stage_render(void) {
    qn_error err;
    qn_image_free(&stage.picture);
    qn_renderer_render(stage.renderer, stage.canvas, NULL);
    assert_ok(qn_renderer_read(stage.renderer, &stage.picture, &err), err);
    return &stage.picture;
}

qn_color stage_pixel(int32_t x, int32_t y) {
    return stage.picture.pixels[y * stage.picture.width + x];
}

void assert_pixel_near(int32_t x, int32_t y, qn_vec3 expected, float slack) {
    qn_color got = stage_pixel(x, y);
    qn_vec3 miss = qn_v3_sub(qn_v3(got.r, got.g, got.b), expected);
    if (!(fabsf(miss.x) <= slack && fabsf(miss.y) <= slack && fabsf(miss.z) <= slack)) {
        fail_msg("pixel (%d, %d) is %d %d %d, not %.1f %.1f %.1f", x, y, got.r, got.g, got.b,
                 expected.x, expected.y, expected.z);
    }
}

int stage_run(const struct CMUnitTest *tests, size_t count) {
    static const char *const names[QN_WIDE_SET_COUNT] = {"4 lanes", "8 lanes", "16 lanes"};
    stage.canvas = qn_canvas_create();
    stage.renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    int failures = 0;
    for (qn_wide_set set = QN_WIDE_BASE; set < QN_WIDE_SET_COUNT; set++) {
        if (qn_wide_force(set)) {
            print_message("With %s:\n", names[set]);
            failures += _cmocka_run_group_tests(names[set], tests, count, NULL, NULL);
        }
    }
    drop_props();
    qn_free(stage.props.items);
    qn_image_free(&stage.picture);
    qn_renderer_destroy(stage.renderer);
    qn_canvas_destroy(stage.canvas);
    return failures;
}
