/* People from above, facing east, in three layers: limbs, shirt and hair. */
#include "art.h"

enum { SKIN = 0xdba47c, TROUSERS = 0x2c3550, SHOES = 0x1a1a20, CLOTH = 0xffffff, FOLD = 0x8a8a92 };

static void add_sleeve(qn_image *limbs, qn_image *shirt, qn_vec2 shoulder, qn_vec2 hand) {
    qn_vec2 cuff = qn_v2_lerp(shoulder, hand, 0.55F);
    brush_line(limbs, shoulder, hand, 7, qn_rgb(SKIN));
    brush_line(shirt, shoulder, cuff, 11, qn_rgb(FOLD));
    brush_line(shirt, shoulder, cuff, 8, qn_rgb(0xdcdce0));
}

static void add_leg(qn_image *limbs, qn_vec2 hip, qn_vec2 foot) {
    brush_disc(limbs, foot, 5, qn_rgb(SHOES));
    brush_line(limbs, hip, qn_v2_lerp(hip, foot, 0.75F), 10, qn_rgb(TROUSERS));
}

static void add_torso(qn_image *shirt, qn_rect torso) {
    brush_box(shirt, torso, 9, qn_rgb(FOLD));
    brush_soft_box(shirt, qn_rect_grow(torso, -2), 7, 3, qn_rgb(CLOTH));
}

static void paint_pose(sheets *art, int32_t pose) {
    qn_image limbs = paint_new(SPRITE_PIXELS, SPRITE_PIXELS);
    qn_image shirt = paint_new(SPRITE_PIXELS, SPRITE_PIXELS);
    brush_soft_box(&limbs, (qn_rect){16, 11, 32, 42}, 16, 12, ink(0x0a0c18, 0.4F));
    for (int32_t side = -1; side <= 1; side += 2) {
        float out = (float)side;
        float swing = out * qn_sin((float)pose * QN_TAU / WALK_FRAMES);
        if (pose == POSE_DOWN) {
            add_leg(&limbs, qn_v2(26, 32 + 5 * out), qn_v2(6, 32 + 13 * out));
            add_sleeve(&limbs, &shirt, qn_v2(42, 32 + 11 * out), qn_v2(50, 32 + 26 * out));
        } else {
            add_leg(&limbs, qn_v2(31, 32 + 7 * out), qn_v2(34 + 19 * swing, 32 + 7 * out));
            add_sleeve(&limbs, &shirt, qn_v2(31, 32 + 16 * out),
                       qn_v2(35 - 14 * swing, 32 + 19 * out));
        }
    }
    add_torso(&shirt, pose == POSE_DOWN ? (qn_rect){22, 19, 27, 26} : (qn_rect){21, 14, 20, 36});
    put_sprite(art, SPRITE_LIMBS + pose, limbs);
    put_sprite(art, SPRITE_SHIRT + pose, shirt);
}

void paint_people(sheets *art) {
    for (int32_t pose = 0; pose < POSES; pose++) {
        paint_pose(art, pose);
    }
    qn_image hair = paint_new(SPRITE_PIXELS, SPRITE_PIXELS);
    brush_disc(&hair, qn_v2(33, 32), 10.5F, qn_rgb(0x77777c));
    brush_disc(&hair, qn_v2(33, 32), 9, qn_rgb(0xd0d0d0));
    brush_soft_box(&hair, (qn_rect){29, 26, 10, 9}, 4, 4, qn_rgb(0xffffff));
    put_sprite(art, SPRITE_HAIR, hair);
}
