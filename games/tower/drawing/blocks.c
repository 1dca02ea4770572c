/* Meshes the grid. A block's face is chosen by which of its edges are open, and grass, roots,
 * leaves and eaves spill over those edges. Props are flat pictures, one for each view. */
#include "view.h"

static const qn_cell UP = {0, 0, 1};
/* By view: along a face that looks at its camera, and out of it. */
static const qn_cell RIGHT[QN_QUARTERS] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
static const qn_cell OUT[QN_QUARTERS] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}};
/* Distances out from the middle of a cell. */
static const float SURFACE = 0.5F;
static const float FILM = 0.02F; /* Keeps one picture off another. */

enum { MOSS_ODDS = 9 }; /* One face of brick in this many has moss. */

typedef struct {
    tower_art *art;
    qn_chunk *chunk;
    const qn_grid *grid;
    qn_cell cell;
    tower_block kind;
    uint32_t dice; /* The same for a cell every time. */
} site;

static tower_block kind_at(const site *s, qn_cell offset) {
    return (tower_block)qn_grid_kind(s->grid, qn_cell_add(s->cell, offset));
}

static qn_cell reversed(qn_cell step) {
    return qn_cell_scale(step, -1);
}

static bool is_cube(tower_block kind) {
    return kind >= BLOCK_EARTH && kind <= BLOCK_PAINTED;
}

static bool is_platform(tower_block kind) {
    return kind >= BLOCK_EARTH && kind <= BLOCK_BARK;
}

static bool is_leafy(tower_block kind) {
    return kind >= BLOCK_LEAVES && kind <= BLOCK_AMBER;
}

static bool has_holes(tower_block kind) {
    return kind == BLOCK_DECK || is_leafy(kind);
}

/* A window is part of its wall. */
static tower_block family_of(tower_block kind) {
    if (kind == BLOCK_WINDOW) {
        return BLOCK_PLASTER;
    }
    return kind == BLOCK_LANCET ? BLOCK_BRICK : kind;
}

static bool is_shut(const site *s, qn_cell offset) {
    tower_block other = kind_at(s, offset);
    return is_cube(other) && (!has_holes(other) || other == s->kind);
}

static qn_rect uv_of(int32_t column, int32_t row) {
    const float inset = 1.0F / 512; /* Of a tile, to keep its neighbours out. */
    return (qn_rect){((float)column + inset) / ATLAS_COLUMNS, ((float)row + inset) / ATLAS_ROWS,
                     (1 - 2 * inset) / ATLAS_COLUMNS, (1 - 2 * inset) / ATLAS_ROWS};
}

static qn_rect mirrored(qn_rect uv) {
    return (qn_rect){uv.x + uv.w, uv.y, -uv.w, uv.h};
}

/* A cell-sized picture that looks at `view`, `out` from the middle of `cell`. */
static qn_face panel(qn_cell cell, int32_t view, float out, qn_rect uv) {
    qn_vec3 right = qn_cell_corner(RIGHT[view]);
    qn_vec3 middle = qn_v3_add(qn_cell_centre(cell), qn_v3_scale(qn_cell_corner(OUT[view]), out));
    qn_vec3 corner = qn_v3_sub(middle, qn_v3(right.x / 2, right.y / 2, 0.5F));
    return (qn_face){corner, right, {0, 0, 1}, uv};
}

static void add(const site *s, const qn_material *material, qn_face face) {
    qn_mesh_add_face(qn_chunk_mesh(s->chunk, material), &face);
}

/* ---- Blocks ---- */

static qn_color tint_of(const site *s) {
    int32_t value = qn_tile_value(qn_grid_get(s->grid, s->cell));
    return qn_rgb(s->kind == BLOCK_PAINTED ? tower_paint_rgb(value) : 0xffffff);
}

static int32_t open_edges(const site *s, int32_t view) {
    const qn_cell beside[] = {UP, RIGHT[view], reversed(UP), reversed(RIGHT[view])};
    int32_t open = 0;
    for (int32_t edge = 0; edge < QN_COUNT(beside); edge++) {
        tower_block other = kind_at(s, beside[edge]);
        /* Grass and moss show where the hero can stand, so only under open air. */
        bool joined = edge == 0 && is_platform(s->kind) ? is_cube(other)
                                                        : family_of(other) == family_of(s->kind);
        open |= joined ? 0 : 1 << edge;
    }
    return open;
}

static void add_trims(const site *s, int32_t view, int32_t row) {
    const qn_material *cutout = &s->art->cutout;
    int32_t choice = (int32_t)(s->dice >> (2 * view + 4)) % TRIM_CHOICES;
    bool leafy = is_leafy(s->kind);
    bool roofed = s->kind == BLOCK_ROOF || s->kind == BLOCK_SLATE;
    bool walled = s->kind == BLOCK_BRICK;
    if ((leafy || walled || s->kind == BLOCK_EARTH) && !is_cube(kind_at(s, UP))) {
        add(s, cutout,
            panel(qn_cell_add(s->cell, UP), view, SURFACE - 5 * FILM,
                  uv_of(EXTRA_ABOVE + choice, row)));
    }
    if ((leafy || walled || s->kind == BLOCK_EARTH || s->kind == BLOCK_STONE) &&
        !is_cube(kind_at(s, reversed(UP)))) {
        add(s, cutout,
            panel(qn_cell_sub(s->cell, UP), view, SURFACE - FILM,
                  uv_of(EXTRA_BELOW + choice, row)));
    }
    if (walled && (s->dice >> (view + 16)) % MOSS_ODDS == 0) {
        add(s, cutout, panel(s->cell, view, SURFACE + FILM, uv_of(EXTRA_MOSS + choice, row)));
    }
    for (int32_t flip = 0; (leafy || roofed) && flip < 2; flip++) {
        qn_cell step = flip ? reversed(RIGHT[view]) : RIGHT[view];
        qn_rect uv = uv_of(EXTRA_RIGHT, row);
        if (!is_cube(kind_at(s, step))) {
            add(s, cutout,
                panel(qn_cell_add(s->cell, step), view, SURFACE - 2 * FILM,
                      flip ? mirrored(uv) : uv));
        }
    }
}

/* Darkens a face toward its top where a block overhangs it. */
static void shade_corners(const site *s, int32_t view, qn_vertex corners[4]) {
    const float shadow = 0.42F;
    if (is_cube(kind_at(s, qn_cell_add(OUT[view], UP)))) {
        corners[2].color = corners[3].color = qn_color_mix(tint_of(s), qn_rgb(0x30307a), shadow);
    }
}

static void add_cube(const site *s) {
    int32_t skin = (int32_t)s->kind - BLOCK_EARTH;
    const qn_material *material = has_holes(s->kind) ? &s->art->cutout : &s->art->opaque;
    for (int32_t view = 0; view < QN_QUARTERS; view++) {
        if (is_shut(s, OUT[view])) {
            continue;
        }
        int32_t set = (int32_t)(s->dice >> view & 1) * EDGE_SETS;
        qn_face face = panel(s->cell, view, SURFACE, uv_of(set + open_edges(s, view), skin));
        qn_vertex corners[4];
        face.color = tint_of(s);
        qn_face_corners(&face, corners);
        shade_corners(s, view, corners);
        qn_mesh_add_corners(qn_chunk_mesh(s->chunk, material), corners);
        add_trims(s, view, SKINS + skin);
        if (family_of(s->kind) != s->kind) {
            add(s, &s->art->panes,
                panel(s->cell, view, SURFACE + FILM, uv_of(EXTRA_LIT, SKINS + skin)));
        }
    }
    qn_vec3 corner = qn_cell_corner(s->cell);
    qn_rect top = uv_of(EXTRA_TOP, SKINS + skin);
    if (!is_shut(s, UP)) {
        add(s, &s->art->opaque,
            (qn_face){qn_v3_add(corner, qn_v3(0, 0, 1)), {1, 0, 0}, {0, 1, 0}, top, tint_of(s)});
    }
    if (!is_shut(s, reversed(UP)) && !has_holes(s->kind)) {
        add(s, &s->art->opaque,
            (qn_face){corner, {0, 1, 0}, {1, 0, 0}, uv_of(0, skin), tint_of(s)});
    }
}

/* ---- Props ---- */

static qn_rect prop_uv(int32_t prop) {
    return uv_of(prop, PROP_ROW);
}

/* The view that sees the prop against a wall, or -1 if it stands free. */
static int32_t facing_of(const site *s) {
    int32_t facing = -1;
    for (int32_t view = 0; view < QN_QUARTERS; view++) {
        qn_cell wall = reversed(OUT[view]);
        /* A wall that goes on below wins over a ledge beside it. */
        if (is_cube(kind_at(s, wall)) &&
            (facing < 0 || is_cube(kind_at(s, qn_cell_sub(wall, UP))))) {
            facing = view;
        }
    }
    return facing;
}

/* The same picture from all four sides, on the walls of a box `out` from the middle. */
static void add_all_round(const site *s, const qn_material *material, float out, qn_rect uv) {
    for (int32_t view = 0; view < QN_QUARTERS; view++) {
        add(s, material, panel(s->cell, view, out, uv));
    }
}

/* Flat on its wall, with `edge`, whose wall is on the left, for the two views along that. */
static void add_hanging(const site *s, int32_t prop, int32_t edge) {
    const float off_wall = -0.4F;
    const qn_material *cutout = &s->art->cutout;
    int32_t view = facing_of(s);
    if (view < 0) {
        add_all_round(s, cutout, 0, prop_uv(prop));
        return;
    }
    add(s, cutout, panel(s->cell, view, off_wall, prop_uv(prop)));
    if (edge >= 0) {
        add(s, cutout, panel(s->cell, qn_quarter_turned(view, -1), 0.3F, prop_uv(edge)));
        add(s, cutout, panel(s->cell, qn_quarter_turned(view, 1), 0.3F, mirrored(prop_uv(edge))));
    }
}

/* The corner between a wall and what is above it. */
static void add_arch(const site *s) {
    for (int32_t view = 0; view < QN_QUARTERS; view++) {
        qn_rect uv = prop_uv(PROP_ARCH);
        tower_block left = kind_at(s, reversed(RIGHT[view]));
        if (is_cube(left) || is_cube(kind_at(s, RIGHT[view]))) {
            add(s, &s->art->cutout,
                panel(s->cell, view, SURFACE, is_cube(left) ? uv : mirrored(uv)));
        }
    }
}

/* A trunk or a pillar: `prop` is its shaft, and the next two are its foot and its head. */
static void add_post(const site *s, int32_t prop, float radius) {
    if (kind_at(s, reversed(UP)) != s->kind) {
        prop += 1;
    } else if (kind_at(s, UP) != s->kind) {
        prop += 2;
    }
    add_all_round(s, &s->art->cutout, radius, prop_uv(prop));
}

static void add_lamp(const site *s) {
    const float halo = 3;
    add_all_round(s, &s->art->cutout, 0, prop_uv(PROP_LAMP));
    for (int32_t view = 0; view < QN_QUARTERS; view++) {
        qn_face face = panel(s->cell, view, SURFACE + 3 * FILM, (qn_rect){0, 0, 1, 1});
        qn_vec3 spread = qn_v3_scale(qn_v3_add(face.right, face.up), (halo - 1) / 2);
        face.corner = qn_v3_add(qn_v3_sub(face.corner, spread), qn_v3(0, 0, 0.25F));
        face.right = qn_v3_scale(face.right, halo);
        face.up = qn_v3_scale(face.up, halo);
        add(s, &s->art->glow, face);
    }
}

static void add_prop(const site *s) {
    const qn_material *cutout = &s->art->cutout;
    switch (s->kind) {
    case BLOCK_LADDER:
        add_hanging(s, PROP_LADDER, PROP_LADDER_EDGE);
        break;
    case BLOCK_VINE:
        add_hanging(s, PROP_VINE, PROP_VINE_EDGE);
        break;
    case BLOCK_BANNER:
        add_hanging(s, PROP_BANNER, -1);
        break;
    case BLOCK_TRUNK:
        add_post(s, PROP_TRUNK, 0.25F);
        break;
    case BLOCK_PILLAR:
        add_post(s, PROP_PILLAR, 0.25F);
        break;
    case BLOCK_ARCH:
        add_arch(s);
        break;
    case BLOCK_LAMP:
        add_lamp(s);
        break;
    case BLOCK_FLOWERS:
        add_all_round(s, cutout, 0, prop_uv(PROP_FLOWERS + (int32_t)(s->dice % 3)));
        break;
    case BLOCK_FENCE:
        add_all_round(s, cutout, 0, prop_uv(PROP_FENCE));
        break;
    case BLOCK_BUSH:
        add_all_round(s, cutout, 0, prop_uv(PROP_BUSH));
        break;
    case BLOCK_PENNANT:
        add_all_round(s, cutout, 0, prop_uv(PROP_PENNANT));
        break;
    case BLOCK_WATER:
        add_all_round(s, &s->art->water, 0.45F, (qn_rect){0, 0, 1, 1});
        break;
    default:
        break;
    }
}

void tower_build_chunk(void *art, qn_chunk *chunk, const qn_grid *grid, qn_region region) {
    site s = {.art = art, .chunk = chunk, .grid = grid};
    for (s.cell.z = region.min.z; s.cell.z <= region.max.z; s.cell.z++) {
        for (s.cell.y = region.min.y; s.cell.y <= region.max.y; s.cell.y++) {
            for (s.cell.x = region.min.x; s.cell.x <= region.max.x; s.cell.x++) {
                s.kind = (tower_block)qn_grid_kind(grid, s.cell);
                if (s.kind == BLOCK_AIR) {
                    continue;
                }
                s.dice = (uint32_t)qn_hash_bytes(&s.cell, sizeof s.cell, 0);
                if (is_cube(s.kind)) {
                    add_cube(&s);
                } else {
                    add_prop(&s);
                }
            }
        }
    }
}
