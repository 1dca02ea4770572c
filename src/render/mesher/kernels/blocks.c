/* Greedy meshing on rows of bits: a few operations find the faces of 32 cells, and a material is
 * looked up only where a run of one look begins. */
#include "render/mesher/blocks.h"

#include "render/cpu/wide.h"

enum { SIDE = QN_MAX_CHUNK_SIZE };

/* The faces on one side that nothing hides: for each layer, rows with a bit for each. */
typedef struct {
    uint32_t rows[SIDE][SIDE]; /* Set only where `filled` says. */
    uint32_t filled[SIDE];     /* The rows of each layer that have any. */
} bare_faces;

/* A region's rows of cells and those around it. */
typedef struct {
    const qn_rows *rows;
    const qn_row_bits *first; /* The region's own first row, whose second bit is its first cell. */
    int32_t layer_rows;
    int32_t origin[3], size[3];
    const qn_daylight *daylight;
    qn_block_faces *faces;
    bare_faces bare[QN_SIDE_COUNT];
} neighbourhood;

/* Those of `cells` whose look in `beyond` is another. */
static uint64_t unlike_cells(const qn_rows *rows, const qn_row_bits *own, const qn_row_bits *beyond,
                             uint64_t cells) {
    uint64_t unlike = 0;
    for (uint64_t left = (own->starts | beyond->starts | ~(cells << 1)) & cells; left;
         left &= left - 1) {
        const int32_t x = __builtin_ctzll(left);
        const uint64_t from_here = UINT64_MAX << x;
        const bool differs = qn_look_in_row(rows, own, x) != qn_look_in_row(rows, beyond, x);
        unlike = (unlike & ~from_here) | (differs ? from_here : 0);
    }
    return unlike & cells;
}

/* Those of `drawn` whose side toward the row `beyond` shows. */
WIDE_INLINE uint32_t bare_toward(const qn_rows *rows, const qn_row_bits *own,
                                 const qn_row_bits *beyond, uint64_t drawn) {
    uint64_t bare = drawn & ~beyond->opaque;
    const uint64_t clear = bare & ~own->opaque;
    if (clear) {
        bare ^= clear;
        bare |= own->first_run != beyond->first_run ? unlike_cells(rows, own, beyond, clear) : 0;
    }
    return (uint32_t)(bare >> 1);
}

WIDE_INLINE void note_row(bare_faces *bare, int32_t layer, int32_t v, uint32_t cells) {
    bare->rows[layer][v] = cells;
    bare->filled[layer] |= (uint32_t)(cells != 0) << v;
}

/* For a side that faces along x, each cell of a row is in a layer of its own. */
WIDE_INLINE void note_cells(bare_faces *bare, int32_t y, int32_t z, uint64_t cells) {
    for (cells >>= 1; cells; cells &= cells - 1) {
        const int32_t x = __builtin_ctzll(cells);
        const uint32_t is_begun = bare->filled[x] >> z & 1;
        bare->rows[x][z] = (is_begun ? bare->rows[x][z] : 0) | 1U << y;
        bare->filled[x] |= 1U << z;
    }
}

static void find_bare_faces(neighbourhood *near) {
    const uint64_t inside = qn_low_bits(near->size[0]) << 1;
    const ptrdiff_t layer = near->layer_rows;
    const qn_rows *rows = near->rows;
    bare_faces *bare = near->bare;
    for (int32_t z = 0; z < near->size[2]; z++) {
        const qn_row_bits *own = near->first + z * layer;
        for (int32_t y = 0, end = near->size[1]; y < end; y++, own++) {
            const uint64_t drawn = own->drawn & inside;
            if (!drawn || !(drawn & ~(own->opaque << 1 & own->opaque >> 1 & own[-1].opaque &
                                      own[1].opaque & own[-layer].opaque & own[layer].opaque))) {
                continue;
            }
            note_cells(&bare[QN_SIDE_WEST], y, z, drawn & own->starts & ~(own->opaque << 1));
            note_cells(&bare[QN_SIDE_EAST], y, z, drawn & own->starts >> 1 & ~(own->opaque >> 1));
            note_row(&bare[QN_SIDE_SOUTH], y, z, bare_toward(rows, own, own - 1, drawn));
            note_row(&bare[QN_SIDE_NORTH], y, z, bare_toward(rows, own, own + 1, drawn));
            note_row(&bare[QN_SIDE_BOTTOM], z, y, bare_toward(rows, own, own - layer, drawn));
            note_row(&bare[QN_SIDE_TOP], z, y, bare_toward(rows, own, own + layer, drawn));
        }
    }
}

/* One layer of cells, seen from one side. */
typedef struct {
    const neighbourhood *near;
    qn_side side;
    int32_t layer;
    uint32_t *rows; /* The faces that are still to be given. */
    uint32_t filled;
    qn_face_light (*lights)[SIDE]; /* With daylight: set for those faces. Else NULL. */
} slice;

static void light_slice(const slice *cut) {
    const qn_side_frame *frame = &QN_SIDE_FRAMES[cut->side];
    const int32_t *origin = cut->near->origin;
    const qn_cell right = qn_step_along(frame->right, frame->right_back);
    const qn_cell up = qn_step_along(frame->up, frame->up_back);
    int32_t front[3];
    front[frame->normal] = origin[frame->normal] + cut->layer + (frame->faces_back ? -1 : 1);
    for (uint32_t rows = cut->filled; rows; rows &= rows - 1) {
        const int32_t v = __builtin_ctz(rows);
        front[frame->up] = origin[frame->up] + v;
        for (uint32_t left = cut->rows[v]; left; left &= left - 1) {
            const int32_t u = __builtin_ctz(left);
            front[frame->right] = origin[frame->right] + u;
            cut->lights[v][u] = qn_daylight_on_face(
                cut->near->daylight, qn_cell_at(front[0], front[1], front[2]), right, up);
        }
    }
}

WIDE_INLINE const qn_row_bits *row_at(const slice *cut, int32_t normal, int32_t u, int32_t v) {
    const int32_t y = normal == 0 ? u : normal == 1 ? cut->layer : v;
    return cut->near->first + (normal == 2 ? cut->layer : v) * cut->near->layer_rows + y;
}

WIDE_INLINE const qn_material *material_at(const slice *cut, int32_t normal, int32_t u, int32_t v) {
    const int32_t x = normal == 0 ? cut->layer : u;
    return qn_look_in_row(cut->near->rows, row_at(cut, normal, u, v), x + 1)->sides[cut->side];
}

/* The first of `cells`, in row `v`, that does not look like `face`; or SIDE. */
WIDE_INLINE int32_t first_unlike(const slice *cut, int32_t normal, int32_t v, uint32_t cells,
                                 const qn_block_face *face) {
    for (; cells; cells &= cells - 1) {
        const int32_t u = __builtin_ctz(cells);
        if (material_at(cut, normal, u, v) != face->material ||
            (cut->lights && memcmp(&cut->lights[v][u], &face->light, sizeof face->light) != 0)) {
            return u;
        }
    }
    return SIDE;
}

/* The faces of a row that may differ from the one before them. */
WIDE_INLINE uint32_t breaks_in(const slice *cut, int32_t normal, int32_t v) {
    return normal == 0 || cut->lights ? UINT32_MAX
                                      : (uint32_t)(row_at(cut, normal, 0, v)->starts >> 1);
}

/* Whether all the faces of row `v` are known to look like those of the row before. */
WIDE_INLINE bool repeats_row(const slice *cut, int32_t normal, int32_t v) {
    return normal != 0 && !cut->lights &&
           row_at(cut, normal, 0, v)->first_run == row_at(cut, normal, 0, v - 1)->first_run;
}

static bool are_as_bright(const qn_face_light *light, int32_t a, int32_t b) {
    return memcmp(&light->corners[a], &light->corners[b], sizeof(qn_brightness)) == 0;
}

/* Takes out of the slice the widest, then tallest, rectangle that looks like the first face of row
 * `v`. It grows only in a direction in which its light does not change. */
WIDE_INLINE void take_face(const slice *cut, int32_t normal, int32_t v, qn_block_face *out) {
    const uint32_t first = cut->rows[v] & -cut->rows[v];
    const int32_t u = __builtin_ctz(first);
    qn_block_face face = {.material = material_at(cut, normal, u, v)};
    uint32_t cells = cut->rows[v] & ~(cut->rows[v] + first); /* Up to the first gap. */
    uint32_t later_rows = cut->filled >> v >> 1;
    if (cut->lights) {
        const qn_face_light *light = &cut->lights[v][u];
        face.light = *light;
        cells = are_as_bright(light, 0, 1) && are_as_bright(light, 3, 2) ? cells : first;
        later_rows = are_as_bright(light, 0, 3) && are_as_bright(light, 1, 2) ? later_rows : 0;
    }
    const uint32_t doubtful = (cells ^ first) & breaks_in(cut, normal, v);
    cells &= (uint32_t)((UINT64_C(1) << first_unlike(cut, normal, v, doubtful, &face)) - 1);
    int32_t end = v;
    do {
        cut->rows[end++] ^= cells;
        if (!(later_rows & 1) || (cut->rows[end] & cells) != cells) {
            break;
        }
        later_rows >>= 1;
    } while (repeats_row(cut, normal, end) ||
             first_unlike(cut, normal, end, first | (cells & breaks_in(cut, normal, end)), &face) ==
                 SIDE);
    const int32_t *origin = cut->near->origin;
    out->material = face.material;
    out->light = face.light;
    out->layer = (uint16_t)(origin[normal] + cut->layer);
    out->u = (uint16_t)(origin[normal == 0] + u);
    out->v = (uint16_t)(origin[normal == 2 ? 1 : 2] + v);
    out->side = cut->side & 0xfU;
    out->width = (uint32_t)__builtin_popcount(cells) & 0x3fU;
    out->height = (uint32_t)(end - v) & 0x3fU;
}

/* `normal` is a constant, so that each axis gets a loop of its own. */
WIDE_INLINE void merge_sides(neighbourhood *near, int32_t normal) {
    qn_face_light lights[SIDE][SIDE];
    qn_block_faces faces = *near->faces;
    for (int32_t side = 2 * normal; side < 2 * normal + 2; side++) {
        bare_faces *bare = &near->bare[side];
        for (int32_t layer = 0; layer < near->size[normal]; layer++) {
            const slice cut = {near,
                               (qn_side)side,
                               layer,
                               bare->rows[layer],
                               bare->filled[layer],
                               near->daylight ? lights : NULL};
            if (cut.lights && cut.filled) {
                light_slice(&(slice){near, cut.side, layer, cut.rows, cut.filled, lights});
            }
            QN_RESERVE(faces, faces.count + SIDE * __builtin_popcount(cut.filled));
            for (uint32_t rows = cut.filled; rows; rows &= rows - 1) {
                for (const int32_t v = __builtin_ctz(rows); cut.rows[v];) {
                    take_face(&cut, normal, v, &faces.items[faces.count]);
                    faces.count += faces.items[faces.count].material != NULL;
                }
            }
        }
    }
    *near->faces = faces;
}

void WIDE_NAME(qn_blocks_find_faces)(qn_block_faces *faces, qn_rows *rows, const qn_block_set *set,
                                     const qn_grid *grid, qn_region region,
                                     const qn_daylight *daylight) {
    const qn_cell one = {1, 1, 1};
    const qn_cell size = qn_region_size(region);
    WIDE_NAME(qn_rows_read)
    (rows, set, grid, (qn_region){qn_cell_sub(region.min, one), qn_cell_add(region.max, one)});
    neighbourhood near; /* Too large to zero for every chunk. */
    near.rows = rows;
    near.layer_rows = size.y + 2;
    near.first = rows->bits.items + near.layer_rows + 1;
    near.daylight = daylight;
    near.faces = faces;
    memcpy(near.origin, (int32_t[]){region.min.x, region.min.y, region.min.z}, sizeof near.origin);
    memcpy(near.size, (int32_t[]){size.x, size.y, size.z}, sizeof near.size);
    for (qn_side side = 0; side < QN_SIDE_COUNT; side++) {
        memset(near.bare[side].filled, 0, sizeof near.bare[side].filled);
    }
    find_bare_faces(&near);
    merge_sides(&near, 0);
    merge_sides(&near, 1);
    merge_sides(&near, 2);
}
