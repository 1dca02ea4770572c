/* Finds the vertex attributes at each pixel of a batch. */
#include "render/cpu/kernels/shading.h"

/* A fragment's triangle, and how much each corner counts at each of its pixels. */
typedef struct {
    size_t corners[3];
    wfloat weights[3];
} corner_mix;

/* A leader fills its packet, and each follower then overwrites its own pixels. */
typedef struct {
    size_t packet;
    uint32_t lanes;
    bool leads;
} destination;

WIDE_INLINE wfloat mix_row(const corner_mix *mix, const qn_vertex_row *row) {
    return row->of[mix->corners[0]] * mix->weights[0] + row->of[mix->corners[1]] * mix->weights[1] +
           row->of[mix->corners[2]] * mix->weights[2];
}

WIDE_INLINE wvec3 mix_rows(const corner_mix *mix, const qn_vertex_row *rows) {
    return (wvec3){mix_row(mix, rows), mix_row(mix, rows + 1), mix_row(mix, rows + 2)};
}

WIDE_INLINE wvec3 at_corner(const qn_vertex_row *rows, size_t corner) {
    return wv(qn_v3(rows[0].of[corner], rows[1].of[corner], rows[2].of[corner]));
}

WIDE_INLINE void put(wfloat *array, destination to, wfloat value) {
    if (to.leads) {
        array[to.packet] = value;
    } else {
        wf_merge(&array[to.packet], to.lanes, value);
    }
}

WIDE_INLINE void put_vector(wvec3 *array, destination to, wvec3 value) {
    if (to.leads) {
        array[to.packet] = value;
    } else {
        wf_merge(&array[to.packet].x, to.lanes, value.x);
        wf_merge(&array[to.packet].y, to.lanes, value.y);
        wf_merge(&array[to.packet].z, to.lanes, value.z);
    }
}

/* How to read a draw's rows. */
typedef struct {
    qn_extra_rows extra;
    qn_vec2 tiling, offset; /* From a vertex's uv to its maps'. */
    float aspect;           /* The maps' height over their width. */
} row_layout;

WIDE_INLINE row_layout layout_of(const qn_sweep_draw *draw) {
    const qn_surface *surface = draw->surface;
    const qn_map *maps[] = {surface->albedo, surface->normal_map, surface->metal_map,
                            surface->emission_map};
    row_layout layout = {draw->clusters->extra, surface->tiling, surface->offset, 1};
    for (int32_t i = 0; i < QN_COUNT(maps); i++) {
        if (maps[i]) {
            layout.aspect = (float)maps[i]->height / (float)maps[i]->width;
            break;
        }
    }
    return layout;
}

/* As on a GPU, the step from pixel to pixel is the difference across each 2 x 2 square. */
WIDE_INLINE wfloat step_squared(wfloat u, wfloat v, int32_t neighbour) {
    wfloat along_u = wf_swap(u, neighbour) - u;
    wfloat along_v = wf_swap(v, neighbour) - v;
    return along_u * along_u + along_v * along_v;
}

WIDE_INLINE wfloat footprint_of(const row_layout *layout, wfloat u, wfloat v) {
    v *= layout->aspect;
    return wf_max(step_squared(u, v, 1), step_squared(u, v, BLOCK_WIDTH));
}

WIDE_INLINE void put_uv(shading_batch *batch, destination to, const row_layout *layout,
                        const corner_mix *mix, const qn_vertex_row *rows) {
    wfloat u = mix_row(mix, rows) * layout->tiling.x + layout->offset.x;
    wfloat v = mix_row(mix, rows + 1) * layout->tiling.y + layout->offset.y;
    put(batch->u, to, u);
    put(batch->v, to, v);
    if (!to.leads) {
        put(batch->footprint, to, footprint_of(layout, u, v));
    }
}

WIDE_INLINE void put_directions(shading_batch *batch, destination to, uint32_t varying,
                                const row_layout *layout, const corner_mix *mix,
                                const qn_vertex_row *rows) {
    if (varying & VARIES_FLAT_NORMAL) {
        put_vector(batch->normal, to, at_corner(rows + QN_ROW_NORMAL, mix->corners[0]));
    } else if (varying & VARIES_NORMAL) {
        put_vector(batch->normal, to, mix_rows(mix, rows + QN_ROW_NORMAL));
    }
    if (varying & (VARIES_TANGENT | VARIES_FLAT_TANGENT)) {
        const qn_vertex_row *tangent = rows + layout->extra.tangent;
        put_vector(batch->tangent, to,
                   varying & VARIES_TANGENT ? mix_rows(mix, tangent)
                                            : at_corner(tangent, mix->corners[0]));
        put(batch->tangent_sign, to, wf(tangent[3].of[mix->corners[0]]));
    }
}

WIDE_INLINE void interpolate_fragment(shading_batch *batch, const triangle_pack *packs,
                                      const fragment *piece, uint32_t varying,
                                      const row_layout *layout, destination to) {
    const triangle_pack *pack = &packs[piece->triangle / WIDE_LANES];
    const size_t lane = piece->triangle % WIDE_LANES;
    const qn_vertex_row *rows = pack->rows;
    wfloat x = block_x(piece->block);
    wfloat y = block_y(piece->block);
    wfloat a = gradient_at(&pack->weights[0], lane, x, y);
    wfloat b = gradient_at(&pack->weights[1], lane, x, y);
    wfloat c = gradient_at(&pack->weights[2], lane, x, y);
    wfloat scale = 1.0F / (a + b + c);
    const uint8_t *corners = pack->triangles[lane].corners;
    const corner_mix mix = {{corners[0], corners[1], corners[2]},
                            {a * scale, b * scale, c * scale}};

    if (varying & VARIES_UV) {
        put_uv(batch, to, layout, &mix, rows + QN_ROW_UV);
    }
    if (varying & VARIES_POSITION) {
        put_vector(batch->position, to, mix_rows(&mix, rows + QN_ROW_POSITION));
    }
    put_directions(batch, to, varying, layout, &mix, rows);
    if (varying & VARIES_COLOR) {
        put_vector(batch->color, to, mix_rows(&mix, rows + layout->extra.color));
        put(batch->alpha, to, mix_row(&mix, rows + layout->extra.color + 3));
    }
    if (varying & VARIES_BAKED) {
        put_vector(batch->light, to, mix_rows(&mix, rows + layout->extra.baked));
        put(batch->openness, to, mix_row(&mix, rows + layout->extra.baked + 3));
    }
    if (varying & VARIES_VERTEX_LIGHT) {
        put_vector(batch->light, to, mix_rows(&mix, pack->light));
    } else if (varying & VARIES_FLAT_LIGHT) {
        put_vector(batch->light, to, at_corner(pack->light, mix.corners[0]));
    }
    if (varying & VARIES_DEPTH) {
        put(batch->depth, to, gradient_at(&pack->depth, lane, x, y));
    }
}

/* ---- Flat, mapped surfaces, whose triangles mostly lead many packets in a row ---- */

enum {
    VARIES_ON_FLAT_FACES =
        VARIES_UV | VARIES_POSITION | VARIES_FLAT_NORMAL | VARIES_FLAT_TANGENT | VARIES_FLAT_LIGHT,
};

/* The gradient of the triangle in `lane`, in every lane. */
WIDE_INLINE gradient spread(const gradient *plane, size_t lane) {
    return (gradient){wf(plane->per_x[lane]), wf(plane->per_y[lane]), wf(plane->at_origin[lane])};
}

WIDE_INLINE gradient combine(gradient a, float a_times, gradient b, float b_times) {
    return (gradient){a.per_x * a_times + b.per_x * b_times, a.per_y * a_times + b.per_y * b_times,
                      a.at_origin * a_times + b.at_origin * b_times};
}

WIDE_INLINE wfloat value_at(gradient plane, wfloat x, wfloat y) {
    return plane.at_origin + plane.per_y * y + plane.per_x * x;
}

/* An attribute is `first` + `change` / the sum of the weights. Counting from the first corner
 * keeps a small triangle's attributes precise. */
typedef struct {
    float first;
    gradient change;
} attribute_plane;

WIDE_INLINE attribute_plane plane_of(const qn_vertex_row *row, const uint8_t *corners,
                                     const gradient *weights, float factor, float offset) {
    const float first = row->of[corners[0]];
    return (attribute_plane){first * factor + offset,
                             combine(weights[1], (row->of[corners[1]] - first) * factor, weights[2],
                                     (row->of[corners[2]] - first) * factor)};
}

WIDE_INLINE wfloat attribute_at(const attribute_plane *plane, wfloat x, wfloat y, wfloat scale) {
    return plane->first + value_at(plane->change, x, y) * scale;
}

/* What the packets of one triangle share. Only what varies is set. */
typedef struct {
    gradient weight_sum;
    attribute_plane u, v, position[3];
    wvec3 light, normal, tangent;
    wfloat tangent_sign;
} flat_face;

WIDE_INLINE void set_up_face(flat_face *face, const triangle_pack *pack, size_t lane,
                             uint32_t varying, const row_layout *layout) {
    const qn_vertex_row *rows = pack->rows;
    const uint8_t *corners = pack->triangles[lane].corners;
    const gradient weights[3] = {spread(&pack->weights[0], lane), spread(&pack->weights[1], lane),
                                 spread(&pack->weights[2], lane)};
    face->weight_sum = combine(combine(weights[0], 1, weights[1], 1), 1, weights[2], 1);
    face->u = plane_of(rows + QN_ROW_UV, corners, weights, layout->tiling.x, layout->offset.x);
    face->v = plane_of(rows + QN_ROW_UV + 1, corners, weights, layout->tiling.y, layout->offset.y);
    if (varying & VARIES_POSITION) {
        face->position[0] = plane_of(rows + QN_ROW_POSITION, corners, weights, 1, 0);
        face->position[1] = plane_of(rows + QN_ROW_POSITION + 1, corners, weights, 1, 0);
        face->position[2] = plane_of(rows + QN_ROW_POSITION + 2, corners, weights, 1, 0);
    }
    if (varying & VARIES_FLAT_LIGHT) {
        face->light = at_corner(pack->light, corners[0]);
    }
    if (varying & VARIES_FLAT_NORMAL) {
        face->normal = at_corner(rows + QN_ROW_NORMAL, corners[0]);
    }
    if (varying & VARIES_FLAT_TANGENT) {
        face->tangent = at_corner(rows + layout->extra.tangent, corners[0]);
        face->tangent_sign = wf(rows[layout->extra.tangent + 3].of[corners[0]]);
    }
}

WIDE_INLINE void put_face(shading_batch *batch, size_t i, const flat_face *face, uint32_t varying) {
    const wfloat x = block_x(batch->leaders[i].block);
    const wfloat y = block_y(batch->leaders[i].block);
    const wfloat scale = 1.0F / value_at(face->weight_sum, x, y);
    batch->u[i] = attribute_at(&face->u, x, y, scale);
    batch->v[i] = attribute_at(&face->v, x, y, scale);
    if (varying & VARIES_POSITION) {
        batch->position[i] = (wvec3){attribute_at(&face->position[0], x, y, scale),
                                     attribute_at(&face->position[1], x, y, scale),
                                     attribute_at(&face->position[2], x, y, scale)};
    }
    if (varying & VARIES_FLAT_LIGHT) {
        batch->light[i] = face->light;
    }
    if (varying & VARIES_FLAT_NORMAL) {
        batch->normal[i] = face->normal;
    }
    if (varying & VARIES_FLAT_TANGENT) {
        batch->tangent[i] = face->tangent;
        batch->tangent_sign[i] = face->tangent_sign;
    }
}

WIDE_INLINE void interpolate_faces(shading_batch *batch, const triangle_pack *packs,
                                   uint32_t varying, const row_layout *layout) {
    flat_face face = {0};
    for (size_t i = 0, count = (size_t)batch->count; i < count;) {
        const uint16_t triangle = batch->leaders[i].triangle;
        set_up_face(&face, &packs[triangle / WIDE_LANES], triangle % WIDE_LANES, varying, layout);
        do {
            put_face(batch, i++, &face, varying);
        } while (i < count && batch->leaders[i].triangle == triangle);
    }
}

/* ---- The batch ---- */

WIDE_INLINE void interpolate_leaders(shading_batch *batch, const triangle_pack *packs,
                                     uint32_t varying, const row_layout *layout) {
    const size_t count = (size_t)batch->count;
    if (varying & VARIES_UV && !(varying & ~(uint32_t)VARIES_ON_FLAT_FACES)) {
        interpolate_faces(batch, packs, varying, layout);
    } else {
        for (size_t i = 0; i < count; i++) {
            interpolate_fragment(batch, packs, &batch->leaders[i], varying, layout,
                                 (destination){.packet = i, .leads = true});
        }
    }
    /* The footprints get their own loop, because one long chain of steps would overlap badly. */
    if (varying & VARIES_UV) {
        for (size_t i = 0; i < count; i++) {
            batch->footprint[i] = footprint_of(layout, batch->u[i], batch->v[i]);
        }
    }
}

WIDE_INLINE void interpolate_batch(shading_batch *batch, const triangle_pack *packs,
                                   uint32_t varying) {
    const row_layout layout = layout_of(batch->draw);
    interpolate_leaders(batch, packs, varying, &layout);
    for (int32_t i = 0, count = batch->follower_count; i < count; i++) {
        const fragment *piece = &batch->followers[i];
        interpolate_fragment(batch, packs, piece, varying, &layout,
                             (destination){piece->packet, piece->lanes});
    }
}

void qn_interpolate(shading_batch *batch, const triangle_pack *packs, uint32_t varying) {
    /* With few attributes, asking after all the others would be much of the work. The mask tells
     * the compiler to leave them out. */
    const uint32_t few = VARIES_UV | VARIES_FLAT_LIGHT | VARIES_VERTEX_LIGHT;
    if (varying & ~few) {
        interpolate_batch(batch, packs, varying);
    } else {
        interpolate_batch(batch, packs, varying & few);
    }
}
