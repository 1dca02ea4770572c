/* A billboard that is drawn as a card looks like the same face drawn as triangles. */
#include "cpu3d/stage.h"

#include "render/scene/scene.h"

#include <quoin/random.h>

#include <stdlib.h>

enum { PICTURE_WIDTH = 24, PICTURE_HEIGHT = 16, BOARDS = 60, LEAST_AGREEMENT_DB = 48 };

#define HAIR 0.004F /* In the world's units: about a thirtieth of a pixel at the middle. */

/* It fades to nothing at its edges, where the two ways may differ by a pixel's coverage. */
static const qn_texture *make_picture(bool is_white) {
    qn_color pixels[PICTURE_WIDTH * PICTURE_HEIGHT];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        const int32_t x = i % PICTURE_WIDTH;
        const int32_t y = i / PICTURE_WIDTH;
        const int32_t to_edge =
            qn_min(qn_min(x, PICTURE_WIDTH - 1 - x), qn_min(y, PICTURE_HEIGHT - 1 - y));
        pixels[i] =
            is_white ? qn_rgb(0xffffff) : (qn_color){(uint8_t)(10 * x), (uint8_t)(15 * y), 200};
        pixels[i].a = (uint8_t)qn_min(to_edge * (20 + 2 * x + y), 255);
    }
    return stage_texture(PICTURE_WIDTH, PICTURE_HEIGHT, pixels);
}

static void add_as_face(qn_scene *scene, const qn_material *material, const qn_billboard *board) {
    const qn_vec3 x = scene->lens.right;
    const qn_vec3 y = scene->lens.up;
    const float cosine = cosf(board->rotation);
    const float sine = sinf(board->rotation);
    qn_face face = {
        .right =
            qn_v3_scale(qn_v3_add(qn_v3_scale(x, cosine), qn_v3_scale(y, sine)), board->size.x),
        .up = qn_v3_scale(qn_v3_sub(qn_v3_scale(y, cosine), qn_v3_scale(x, sine)), board->size.y),
        .color = board->color};
    face.corner = qn_v3_sub(board->position, qn_v3_scale(qn_v3_add(face.right, face.up), 0.5F));
    qn_scene_face(scene, material, &face);
}

static qn_billboard random_board(qn_rng *rng, int32_t index) {
    qn_billboard board = {.position.x = qn_rng_float(rng, -12, 12)};
    board.position.y = qn_rng_float(rng, -14, 12);
    board.position.z = qn_rng_float(rng, -6, 6);
    board.size.x = qn_rng_float(rng, 0.3F, index % 20 == 0 ? 30 : 4);
    board.size.y = qn_rng_float(rng, 0.3F, 4);
    board.rotation = index % 3 ? qn_rng_float(rng, -3, 3) : 0;
    board.color = qn_color_fade(qn_color_hsv(qn_rng_float(rng, 0, 1), 0.6F, 1), 0.8F);
    return board;
}

/* The bits of `round` choose the features. Returns how many cards there were. */
static int32_t draw_round(int32_t round, bool as_faces, qn_vec2 shift, qn_image *picture) {
    qn_canvas *canvas = stage_canvas();
    qn_scene_set_antialiasing(canvas, round & 1);
    const qn_scene_desc desc = {{.eye = {1, -12, 3}, .ortho_height = round % 5 == 0 ? 14 : 0},
                                {.clear = qn_rgb(0x203040),
                                 .fog = {round & 2 ? QN_FOG_LINEAR : QN_FOG_NONE, qn_rgb(0xc09060),
                                         .start = -60, .end = 90}}};
    qn_scene *scene = qn_scene_begin(canvas, &desc);
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE), NULL, QN_PLACE(.scale = {5, 5, 3}));
    qn_material material = {.color = {250, 200, 255, 230},
                            .albedo = make_picture(round & 4),
                            .shading = QN_SHADE_UNLIT,
                            .sampling = round % 7 == 3 ? QN_SAMPLE_NEAREST : QN_SAMPLE_BILINEAR,
                            .clamp = true};
    qn_rng rng = qn_rng_seed((uint64_t)round);
    for (int32_t i = 0; i < BOARDS; i++) {
        qn_billboard board = random_board(&rng, i);
        board.position.x += shift.x;
        board.position.z += shift.y;
        material.surface = round & 8 && i % 4 != 0 ? QN_SURFACE_BLENDED : QN_SURFACE_ADDITIVE;
        (as_faces || i % 5 == 4 ? add_as_face : qn_scene_billboard)(scene, &material, &board);
    }
    const qn_image *drawn = stage_render();
    *picture = *drawn;
    picture->pixels = qn_copy_bytes(drawn->pixels, sizeof(qn_color) * STAGE_WIDTH * STAGE_HEIGHT);
    return scene->view.card_count;
}

static bool is_alike(qn_color a, qn_color b) {
    enum { ROUNDING = 3 };
    return qn_max(abs(a.r - b.r), qn_max(abs(a.g - b.g), abs(a.b - b.b))) <= ROUNDING;
}

/* An edge of a board or of a texel may pass so near the centre of a pixel that the two ways of
 * drawing put it on different sides. Then moving the faces by a hair must settle it. This gives
 * each such pixel the cards' colour. */
static void settle_ties(int32_t round, const qn_image *cards, qn_image *faces) {
    static const qn_vec2 HAIRS[] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    for (int32_t hair = 0; hair < QN_COUNT(HAIRS); hair++) {
        qn_image moved;
        draw_round(round, true, qn_v2_scale(HAIRS[hair], HAIR), &moved);
        for (int32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
            const qn_color card = cards->pixels[i];
            if (!is_alike(card, faces->pixels[i]) && is_alike(card, moved.pixels[i])) {
                faces->pixels[i] = card;
            }
        }
        qn_image_free(&moved);
    }
}

TEST(cards_look_like_faces_among_solids_and_other_faces) {
    for (int32_t round = 0; round < sweep_size(16, 400); round++) {
        qn_image cards;
        qn_image faces;
        assert_true(draw_round(round, false, (qn_vec2){0}, &cards) > BOARDS / 6);
        assert_int_equal(draw_round(round, true, (qn_vec2){0}, &faces), 0);
        if (image_psnr(&cards, &faces) <= LEAST_AGREEMENT_DB) {
            settle_ties(round, &cards, &faces);
        }
        const double psnr = image_psnr(&cards, &faces);
        if (!(psnr > LEAST_AGREEMENT_DB)) {
            fail_msg("round %d agrees to %.1f dB", round, psnr);
        }
        qn_image_free(&cards);
        qn_image_free(&faces);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_look_like_faces_among_solids_and_other_faces),
    };
    return stage_run(tests, QN_COUNT(tests));
}
