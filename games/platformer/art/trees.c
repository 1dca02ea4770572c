/* The tall plants behind the path: broadleaf trees, snowy firs, palms and giant toadstools. They
 * are outlined in their own dark shade and not in ink, which is for what can be touched. */
#include "art.h"

#include <quoin/random.h>

static const float MIDDLE = TREE_WIDTH / 2.0F;

typedef struct {
    qn_image image;
    paint_ramp leaves;
    float height; /* Pixels. */
    float lean;   /* Pixels by which the top of the trunk is off centre. */
    qn_rng rng;
} tree;

static qn_color leaf(const tree *t, int32_t shade) {
    return qn_rgb(t->leaves.rgb[shade]);
}

/* The middle of the trunk, `up` pixels from the ground. */
static qn_vec2 trunk_at(const tree *t, float up) {
    float share = up / t->height;
    return qn_v2(MIDDLE + t->lean * share * share, TREE_HEIGHT - up);
}

/* `inks` are its shaded side, its middle and its lit side. It flares at the roots. */
static void add_trunk(tree *t, float length, float girth, const char *inks) {
    for (int32_t up = 1; up <= (int32_t)length; up++) {
        qn_vec2 at = trunk_at(t, (float)up);
        int32_t width = (int32_t)(girth + 7 / (float)(up + 1));
        int32_t left = (int32_t)(at.x - (float)width / 2 + 0.5F);
        int32_t y = (int32_t)at.y;
        paint_rect(&t->image, left, y, width, 1, ink(inks[0]));
        paint_rect(&t->image, left, y, width - 2, 1, ink(inks[1]));
        paint_dot(&t->image, left + 1, y, ink(inks[up % 5 == 0 ? 0 : 2]));
    }
}

/* A ball of leaves lit from the top left, with a ragged edge to each shade. */
static void add_clump(tree *t, qn_vec2 centre, float radius) {
    for (int32_t shade = 0; shade < t->leaves.count; shade++) {
        float reach = radius * (1 - 0.23F * (float)shade);
        qn_vec2 at = qn_v2_sub(centre, qn_v2_scale(qn_v2(0.6F, 0.85F), radius - reach));
        paint_ellipse(&t->image, at, qn_v2(reach, reach * 0.85F), leaf(t, shade));
        for (int32_t i = 0; i < (int32_t)(reach * 1.3F); i++) {
            qn_vec2 way = qn_v2_from_angle(qn_rng_float(&t->rng, 0, QN_TAU));
            paint_ellipse(&t->image, qn_v2(at.x + way.x * reach, at.y + way.y * reach * 0.85F),
                          qn_v2(1.7F, 1.2F), leaf(t, shade));
        }
    }
}

static void add_broadleaf(tree *t) {
    /* From the top of the tree, in radii, and from back to front. */
    static const qn_vec2 clumps[] = {{0, 1},        {-0.9F, 1.6F}, {0.95F, 1.55F},
                                     {-1.1F, 2.4F}, {1.1F, 2.4F},  {0, 2.25F}};
    float radius = t->height * 0.16F;
    qn_vec2 top = trunk_at(t, t->height);
    qn_vec2 fork = trunk_at(t, t->height * 0.3F);
    paint_stroke(&t->image, fork, qn_v2(fork.x - radius, fork.y - 1.3F * radius), 2, ink('m'));
    paint_stroke(&t->image, fork, qn_v2(fork.x + radius, fork.y - 1.6F * radius), 2, ink('m'));
    add_trunk(t, t->height * 0.7F, 5, "dmn");
    for (int32_t i = 0; i < QN_COUNT(clumps); i++) {
        add_clump(t, qn_v2_add(top, qn_v2_scale(clumps[i], radius)), radius);
    }
}

static void add_fir(tree *t) {
    enum { TIERS = 5 };
    const float pitch = (t->height - 8) / (TIERS + 0.6F);
    t->lean = 0;
    add_trunk(t, 10, 4, "dmn");
    for (int32_t tier = TIERS - 1; tier >= 0; tier--) {
        float top = TREE_HEIGHT - t->height + (float)tier * pitch - (tier > 0 ? pitch / 2 : 0);
        float foot = TREE_HEIGHT - t->height + ((float)tier + 1.6F) * pitch;
        float half = (float)(tier + 2) * pitch * 0.34F;
        for (int32_t x = (int32_t)-half; x <= (int32_t)half; x++) {
            int32_t from = (int32_t)qn_lerp(top, foot - 1, fabsf((float)x) / half);
            int32_t to = (int32_t)foot + qn_rng_below(&t->rng, 2);
            int32_t snow = (to - from) * 2 / 3 + qn_rng_below(&t->rng, 2);
            paint_rect(&t->image, (int32_t)MIDDLE + x, from, 1, to - from,
                       qn_rgb(x < 1 ? 0x2f7a72 : 0x24596b));
            paint_rect(&t->image, (int32_t)MIDDLE + x, from, 1, snow, leaf(t, x < 1 ? 3 : 1));
        }
    }
}

/* It sets out at `angle` and droops. Leaflets hang from its rib. */
static void add_frond(tree *t, qn_vec2 from, float angle) {
    enum { LENGTH = 18 };
    qn_vec2 way = qn_v2_from_angle(angle);
    for (int32_t step = 0; step < LENGTH; step++) {
        float along = (float)step;
        int32_t x = (int32_t)(from.x + way.x * along);
        int32_t y = (int32_t)(from.y + way.y * along + along * along * 0.032F);
        int32_t hang = 2 + (int32_t)(2.5F * qn_sin(QN_PI * along / LENGTH)) + x % 2;
        paint_rect(&t->image, x, y, 1, hang, leaf(t, x % 2 == 0 ? 2 : 1));
        paint_dot(&t->image, x, y, leaf(t, 3));
    }
}

static void add_palm(tree *t) {
    static const float angles[] = {-1.95F, -1.15F, -2.5F, -0.6F, -3.05F, -0.05F, 2.7F, 0.5F};
    t->leaves = topper_shades(TOP_GRASS);
    t->lean *= 2;
    qn_vec2 crown = trunk_at(t, t->height - 9);
    add_trunk(t, t->height - 9, 4, "mnN");
    for (int32_t i = 0; i < QN_COUNT(angles); i++) {
        add_frond(t, crown, angles[i]);
    }
    paint_ellipse(&t->image, qn_v2(crown.x - 2, crown.y + 4), qn_v2(2, 2), ink('d'));
    paint_ellipse(&t->image, qn_v2(crown.x + 2, crown.y + 5), qn_v2(2, 2), ink('m'));
}

static void add_toadstool(tree *t) {
    const qn_vec2 dome = {t->height * 0.33F, t->height * 0.3F};
    qn_vec2 rim = trunk_at(t, t->height - dome.y - 2);
    paint_ellipse(&t->image, rim, qn_v2(dome.x - 1, 3.5F), leaf(t, 0));
    add_trunk(t, t->height - dome.y - 3, 6, "eEw");
    qn_image cap = paint_new(TREE_WIDTH, (int32_t)rim.y);
    paint_ellipse(&cap, rim, dome, ink('u'));
    paint_ellipse(&cap, qn_v2(rim.x - 2, rim.y - 2), qn_v2(dome.x - 3, dome.y - 2), ink('v'));
    for (int32_t spot = 0; spot < 5; spot++) {
        qn_vec2 way = qn_v2_from_angle(-0.35F - 0.6F * (float)spot);
        float out = spot % 2 == 0 ? 0.7F : 0.42F;
        paint_ellipse(&cap, qn_v2(rim.x + way.x * dome.x * out, rim.y + way.y * dome.y * out),
                      qn_v2(2.4F, 1.7F), leaf(t, 3));
    }
    paint_stamp(&t->image, 0, 0, cap);
}

void make_trees(const char *folder) {
    static void (*const add_tree[TOPPER_SETS])(tree *) = {
        [TOP_GRASS] = add_broadleaf, [TOP_AUTUMN] = add_broadleaf,  [TOP_SNOW] = add_fir,
        [TOP_SAND] = add_palm,       [TOP_BLOSSOM] = add_broadleaf, [TOP_MOSS] = add_toadstool};
    static const qn_vec2 leans_and_heights[TREE_SHAPES] = {{0, 59}, {3, 51}, {-3, 42}};
    qn_image sheet = paint_new(TREE_SHAPES * TREE_WIDTH, TOPPER_SETS * TREE_HEIGHT);
    for (int32_t i = 0; i < TOPPER_SETS * TREE_SHAPES; i++) {
        qn_vec2 shape = leans_and_heights[i % TREE_SHAPES];
        tree t = {paint_new(TREE_WIDTH, TREE_HEIGHT), topper_shades(i / TREE_SHAPES), shape.y,
                  shape.x, qn_rng_seed((uint64_t)i)};
        add_tree[i / TREE_SHAPES](&t);
        paint_outline(&t.image, leaf(&t, 0), false);
        paint_sheet_put(&sheet, i, t.image);
    }
    paint_save(&sheet, folder, "trees.png");
}
