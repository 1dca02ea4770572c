/* What is built onto the plain blocks for the eye alone: plinths, pillars, arches, beams, the
 * lips of holes, and what hangs on the walls. It follows from the cells, so it is meshed with them
 * and suits any edit. Nothing below the height of a head stands out far enough to be walked into.
 */
#include "look.h"

enum { ARCH_SPACING = 3, WIDEST_ARCH = 3, ARCH_STEPS = 8 };
/* Clear of the block behind, so that baked light reaches it and depth does not fight. */
static const float gap = 0.012F;
static const float seam = 0.0005F; /* The same between pieces that have to look joined. */
static const float floor_z = FEET_LAYER;
static const float ceiling_z = CEILING_LAYER;

typedef struct {
    const maze_art *art;
    qn_chunk *chunk;
    const qn_grid *grid;
} mason;

static int32_t kind_at(const mason *m, qn_cell column, int32_t layer) {
    return qn_grid_kind(m->grid, qn_cell_at(column.x, column.y, layer));
}

static bool is_wall(const mason *m, qn_cell column) {
    return kind_at(m, column, FEET_LAYER) == CELL_WALL &&
           kind_at(m, column, EYE_LAYER) == CELL_WALL &&
           kind_at(m, column, LINTEL_LAYER) == CELL_WALL;
}

/* Whether it is open from floor to ceiling, which a doorway is not. */
static bool is_hall(const mason *m, qn_cell column) {
    return qn_grid_contains(m->grid, column) && !maze_is_solid(m->grid, column, FEET_LAYER) &&
           !maze_is_solid(m->grid, column, LINTEL_LAYER);
}

static bool has_ceiling(const mason *m, qn_cell column) {
    return kind_at(m, column, CEILING_LAYER) == CELL_CEILING;
}

static uint64_t dice(qn_cell column, int32_t which) {
    return qn_hash_mix(qn_hash_mix((uint64_t)column.x, (uint64_t)column.y), (uint64_t)which);
}

static qn_vec3 offset(qn_vec3 point, qn_vec3 direction, float distance) {
    return qn_v3_add(point, qn_v3_scale(direction, distance));
}

static qn_vec3 at_height(qn_vec3 point, float z) {
    return qn_v3(point.x, point.y, z);
}

static qn_vec3 left_of(qn_vec3 direction) {
    return qn_v3(-direction.y, direction.x, 0);
}

/* The picture is laid as on a block: once a cell, from the world's origin. */
static void add_stone(const mason *m, const qn_material *material, qn_face face) {
    float height = qn_v3_length(face.up);
    face.uv = (qn_rect){qn_v3_dot(face.corner, qn_v3_normalize(face.right)),
                        -qn_v3_dot(face.corner, qn_v3_normalize(face.up)) - height,
                        qn_v3_length(face.right), height};
    qn_mesh_add_face(qn_chunk_mesh(m->chunk, material), &face);
}

/* A stretch of wall, as seen from the column before it. */
typedef struct {
    qn_cell column;
    qn_vec3 foot; /* Its middle, on the floor. */
    qn_vec3 out, right;
} wall_side;

static wall_side side_of(qn_cell column, qn_cell toward) {
    qn_vec3 out = qn_v3_scale(qn_cell_corner(toward), -1);
    return (wall_side){column, offset(at_height(qn_cell_centre(column), floor_z), out, -0.5F), out,
                       left_of(out)};
}

static void add_plinth(const mason *m, const wall_side *wall) {
    const float depth = 0.06F;
    const float height = 0.3F;
    qn_vec3 corner = offset(offset(wall->foot, wall->right, seam - 0.5F), wall->out, depth);
    qn_vec3 right = qn_v3_scale(wall->right, 1 - 2 * seam);
    add_stone(m, &m->art->trim, (qn_face){corner, right, {0, 0, height}});
    add_stone(m, &m->art->trim,
              (qn_face){at_height(corner, floor_z + height), right,
                        offset(qn_v3(0, 0, depth), wall->out, -depth)});
}

/* A square shaft round `centre`, in pieces, since light is baked at their corners. */
static void add_pillar(const mason *m, qn_vec3 centre, float top) {
    const float half = 0.11F;
    const int32_t pieces = 2;
    float rise = (top - floor_z) / (float)pieces;
    for (int32_t i = 0; i < QN_HEADINGS; i++) {
        qn_vec3 out = qn_cell_corner(qn_cell_step(i));
        qn_vec3 corner = offset(offset(centre, out, half), left_of(out), -half);
        /* Where half of a face is in the wall, only the other half is made. */
        bool starts_open = !is_wall(m, qn_cell_of(corner));
        bool ends_open = !is_wall(m, qn_cell_of(offset(corner, left_of(out), 2 * half)));
        float width =
            half * (float)(starts_open + ends_open) - (starts_open && ends_open ? 0 : seam);
        corner = offset(corner, left_of(out), starts_open ? 0 : half + seam);
        for (int32_t piece = 0; piece < pieces && width > 0; piece++) {
            add_stone(m, &m->art->trim,
                      (qn_face){at_height(corner, floor_z + rise * (float)piece),
                                qn_v3_scale(left_of(out), width),
                                {0, 0, rise}});
        }
    }
}

/* On each corner of a wall that juts into a hall. */
static void add_quoins(const mason *m, qn_cell wall) {
    for (int32_t i = 0; i < QN_HEADINGS; i++) {
        qn_cell first = qn_cell_step(i);
        qn_cell second = qn_cell_step(i + 1);
        if (is_hall(m, qn_cell_add(wall, first)) && is_hall(m, qn_cell_add(wall, second))) {
            qn_vec3 outward = qn_cell_corner(qn_cell_add(first, second));
            add_pillar(m, offset(qn_cell_centre(wall), outward, 0.5F), ceiling_z);
        }
    }
}

/* One upright slice of an arch, from `low` to `high` along its curve and up to the ceiling. */
static void add_arch_slice(const mason *m, qn_vec3 low, qn_vec3 high, qn_vec3 thickness) {
    qn_mesh_data *data = qn_chunk_mesh(m->chunk, &m->art->trim);
    for (int32_t back = 0; back < 2; back++) {
        qn_vec3 out = qn_v3_scale(thickness, back ? -0.5F : 0.5F);
        qn_vec3 from = qn_v3_add(back ? high : low, out);
        qn_vec3 to = qn_v3_add(back ? low : high, out);
        const qn_vec3 points[] = {from, to, at_height(to, ceiling_z - gap),
                                  at_height(from, ceiling_z - gap)};
        qn_vertex corners[QN_COUNT(points)];
        for (int32_t i = 0; i < QN_COUNT(points); i++) {
            corners[i] = (qn_vertex){points[i], qn_v3_normalize(out),
                                     .uv = {points[i].x + points[i].y, -points[i].z}};
        }
        qn_mesh_add_corners(data, corners);
    }
    add_stone(m, &m->art->trim,
              (qn_face){offset(low, thickness, -0.5F), qn_v3_sub(high, low), thickness});
}

static void add_arch(const mason *m, const wall_side *wall, int32_t span) {
    const float inset = 0.11F;
    const float spring = ceiling_z - 0.75F - 0.1F * (float)span;
    float radius = (float)span / 2 - inset;
    qn_vec3 middle = offset(wall->foot, wall->out, (float)span / 2);
    qn_vec3 thickness = qn_v3_scale(wall->right, -2 * inset);
    qn_vec3 last = at_height(offset(wall->foot, wall->out, inset), spring);
    for (int32_t i = 1; i <= ARCH_STEPS; i++) {
        qn_vec2 round = qn_v2_from_angle(QN_PI * (float)i / ARCH_STEPS);
        qn_vec3 next = at_height(offset(middle, wall->out, -radius * round.x),
                                 qn_lerp(spring, ceiling_z - 0.16F, round.y));
        add_arch_slice(m, last, next, thickness);
        last = next;
    }
    add_pillar(m, wall->foot, ceiling_z);
    add_pillar(m, offset(wall->foot, wall->out, (float)span), ceiling_z);
}

/* The cells of hall from `column` along `step` to a wall, or 0 if no arch can span them. */
static int32_t span_from(const mason *m, qn_cell column, qn_cell step) {
    for (int32_t span = 1; span <= WIDEST_ARCH; span++) {
        if (!is_hall(m, column) || !has_ceiling(m, column) ||
            kind_at(m, column, EYE_LAYER) == CELL_TORCH ||
            kind_at(m, column, FLOOR_LAYER) == CELL_AIR) {
            return 0;
        }
        column = qn_cell_add(column, step);
        if (is_wall(m, column)) {
            return span;
        }
    }
    return 0;
}

/* The span of the arch that stands against the wall on the `side` of `column`, or 0. */
static int32_t arch_at(const mason *m, qn_cell column, int32_t side) {
    qn_cell step = qn_cell_step(side + 2);
    int32_t along = step.x != 0 ? column.y : column.x;
    return along % ARCH_SPACING == 0 ? span_from(m, column, step) : 0;
}

/* Where a room is too wide for an arch. */
static void add_beam(const mason *m, qn_cell column) {
    const float side = 0.2F;
    qn_vec3 low = {(float)column.x + seam, (float)column.y + (1 - side) / 2,
                   ceiling_z - side - gap};
    /* Its south side, underside and north side, each with one plank of the door along it. */
    const qn_vec3 edges[] = {{0, 0, side}, {0, 0, 0}, {0, side, 0}, {0, side, side}};
    for (int32_t i = 0; i + 1 < QN_COUNT(edges); i++) {
        qn_mesh_add_face(qn_chunk_mesh(m->chunk, &m->art->wood),
                         &(qn_face){qn_v3_add(low, edges[i]),
                                    qn_v3_sub(edges[i + 1], edges[i]),
                                    {1 - 2 * seam, 0, 0},
                                    {0.01F, 0.25F, 0.14F, 0.25F},
                                    qn_rgb(0x909090)});
    }
}

static bool is_in_room(const mason *m, qn_cell column) {
    int32_t halls = 1;
    for (int32_t way = -1; way <= 1; way += 2) {
        qn_cell at = qn_cell_at(column.x + way, column.y, column.z);
        for (; halls <= WIDEST_ARCH && is_hall(m, at); at.x += way) {
            halls++;
        }
    }
    return halls > WIDEST_ARCH;
}

static qn_rect decor_picture(int32_t decor) {
    qn_rect frame = decor_frame(decor);
    return (qn_rect){frame.x / DECOR_SHEET_WIDTH, frame.y / DECOR_SHEET_HEIGHT,
                     frame.w / DECOR_SHEET_WIDTH, frame.h / DECOR_SHEET_HEIGHT};
}

static void hang_decor(const mason *m, const wall_side *wall, int32_t decor) {
    static const struct {
        float foot, height;
    } places[DECOR_COUNT] = {[DECOR_BANNER] = {1.15F, 1.5F}, [DECOR_CHAINS] = {0.95F, 1.2F},
                             [DECOR_ROOTS] = {1.7F, 1.28F},  [DECOR_TALLY] = {0.9F, 0.75F},
                             [DECOR_HANDS] = {0.6F, 0.95F},  [DECOR_NICHE] = {0.95F, 0.95F}};
    float height = places[decor].height;
    float whole_width = height * decor_frame(decor).w / decor_frame(decor).h;
    float width = qn_minf(whole_width, 0.96F);
    qn_rect picture = decor_picture(decor);
    picture.x += picture.w * (1 - width / whole_width) / 2;
    picture.w *= width / whole_width;
    qn_vec3 corner = offset(offset(wall->foot, wall->right, -width / 2), wall->out, gap);
    qn_mesh_add_face(qn_chunk_mesh(m->chunk, &m->art->decor),
                     &(qn_face){at_height(corner, floor_z + places[decor].foot),
                                qn_v3_scale(wall->right, width),
                                {0, 0, height},
                                picture});
}

/* Across the corner between this wall and the one on its right. */
static void spin_web(const mason *m, const wall_side *wall) {
    const float size = 0.62F;
    qn_vec3 corner = offset(wall->foot, wall->right, 0.5F - gap);
    qn_vec3 from = offset(offset(corner, wall->right, -size), wall->out, gap);
    qn_vec3 to = offset(corner, wall->out, size);
    qn_mesh_add_face(qn_chunk_mesh(m->chunk, &m->art->web),
                     &(qn_face){at_height(from, ceiling_z - 1),
                                qn_v3_sub(to, from),
                                {0, 0, 1 - gap},
                                decor_picture(DECOR_WEB)});
}

static bool wins_dice(const mason *m, int32_t decor, uint64_t roll) {
    int32_t odds = m->art->theme->decor_odds[decor];
    return odds > 0 && roll % (uint64_t)odds == 0;
}

static void choose_decor(const mason *m, const wall_side *wall, int32_t side) {
    for (int32_t decor = 0; decor < DECOR_WEB; decor++) {
        if (wins_dice(m, decor, dice(wall->column, side * DECOR_COUNT + decor))) {
            hang_decor(m, wall, decor);
            return;
        }
    }
}

static void dress_wall(const mason *m, qn_cell column, int32_t side) {
    wall_side wall = side_of(column, qn_cell_step(side));
    if (kind_at(m, column, FLOOR_LAYER) != CELL_AIR) {
        add_plinth(m, &wall);
    }
    int32_t span = arch_at(m, column, side);
    if (span > 0 && side < 2) {
        add_arch(m, &wall, span);
    }
    if (span == 0 && kind_at(m, column, EYE_LAYER) != CELL_TORCH) {
        choose_decor(m, &wall, side);
    }
    if (has_ceiling(m, column) &&
        is_wall(m, qn_cell_of(offset(qn_cell_centre(column), wall.right, 1))) &&
        wins_dice(m, DECOR_WEB, dice(column, -1 - side))) {
        spin_web(m, &wall);
    }
}

/* Slabs that sag into a hole from the floor on one `side`, so that it looks to have fallen in. */
static void add_broken_lip(const mason *m, qn_cell hole, int32_t side) {
    const int32_t slabs = 5;
    const float width = 1.0F / (float)slabs;
    wall_side rim = side_of(hole, qn_cell_step(side));
    for (int32_t i = 0; i < slabs; i++) {
        uint64_t luck = dice(hole, side * slabs + i);
        float reach = 0.04F + 0.025F * (float)(luck % 7);
        qn_vec3 droop = {0, 0, -reach * 0.15F * (float)(1 + luck / 7 % 5)};
        qn_vec3 slope = offset(droop, rim.out, reach);
        qn_vec3 tip = qn_v3_add(offset(rim.foot, rim.right, width * (float)i - 0.5F), slope);
        qn_vec3 along = qn_v3_scale(rim.right, width);
        add_stone(m, &m->art->floor, (qn_face){tip, along, qn_v3_scale(slope, -1)});
        add_stone(m, &m->art->floor,
                  (qn_face){at_height(tip, tip.z - 0.08F), along, {0, 0, 0.08F}});
    }
}

static void dress_hall(const mason *m, qn_cell column) {
    bool is_hole = kind_at(m, column, FLOOR_LAYER) == CELL_AIR;
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        if (is_wall(m, qn_cell_beside(column, side))) {
            dress_wall(m, column, side);
        }
        if (is_hole && kind_at(m, qn_cell_beside(column, side), FLOOR_LAYER) != CELL_AIR) {
            add_broken_lip(m, column, side);
        }
    }
    if (column.y % ARCH_SPACING == 1 && has_ceiling(m, column) && is_in_room(m, column)) {
        add_beam(m, column);
    }
}

void maze_build_masonry(void *art, qn_chunk *chunk, const qn_grid *grid, qn_region region) {
    const mason m = {art, chunk, grid};
    if (region.min.z != FLOOR_LAYER) {
        return; /* The lowest chunk of a column holds it all. */
    }
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            qn_cell column = {x, y, FEET_LAYER};
            if (is_wall(&m, column)) {
                add_quoins(&m, column);
            } else if (is_hall(&m, column)) {
                dress_hall(&m, column);
            } else if (kind_at(&m, column, EYE_LAYER) == CELL_BARS) {
                qn_vec3 sill = at_height(qn_cell_corner(column), EYE_LAYER + gap);
                add_stone(&m, &m.art->trim, (qn_face){sill, {1, 0, 0}, {0, 1, 0}});
            }
        }
    }
}
