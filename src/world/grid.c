/* Copy-on-write at two levels: grids share a table of chunks, and tables share chunks. */
#include "core/allocations.h"
#include "core/extents.h"
#include "core/misuse.h"
#include "world/chunks.h"
#include "world/grid_edits.h"

#include <quoin/memory.h>
#include <quoin/random.h>

#include <stdatomic.h>
#include <string.h>

typedef struct {
    qn_tile tiles[QN_CHUNK_CELLS]; /* First, so that a pointer to them is one to the chunk. */
    uint64_t hash;                 /* This chunk's share of the grid's hash. */
    atomic_int owners;
} chunk;

typedef struct {
    atomic_int owners;
    qn_tile *chunks[];
} chunk_table;

/* Stands for every chunk that was never written. It is not counted or freed. */
static chunk empty_chunk;
const qn_tile *const qn_blank_chunk = empty_chunk.tiles;

static chunk *chunk_at(const qn_grid *grid, int32_t index) {
    return (chunk *)(void *)grid->chunks[index];
}

static chunk_table *table_of(const qn_grid *grid) {
    return (chunk_table *)(void *)((char *)grid->chunks - offsetof(chunk_table, chunks));
}

static qn_tile *retain_chunk(chunk *shared) {
    if (shared != &empty_chunk) {
        atomic_fetch_add(&shared->owners, 1);
    }
    return shared->tiles;
}

static void release_chunk(chunk *shared) {
    if (shared != &empty_chunk && atomic_fetch_sub(&shared->owners, 1) == 1) {
        qn_free(shared);
    }
}

static chunk_table *new_table(int32_t count) {
    chunk_table *table = qn_realloc(NULL, 1, sizeof *table + (size_t)count * sizeof(qn_tile *));
    atomic_init(&table->owners, 1);
    return table;
}

static void release_table(const qn_grid *grid) {
    if (grid->chunks && atomic_fetch_sub(&table_of(grid)->owners, 1) == 1) {
        for (int32_t i = 0; i < qn_grid_chunk_total(grid); i++) {
            release_chunk(chunk_at(grid, i));
        }
        qn_free(table_of(grid));
    }
}

static void own_table(qn_grid *grid) {
    if (atomic_load(&table_of(grid)->owners) == 1) {
        return;
    }
    chunk_table *table = new_table(qn_grid_chunk_total(grid));
    for (int32_t i = 0; i < qn_grid_chunk_total(grid); i++) {
        table->chunks[i] = retain_chunk(chunk_at(grid, i));
    }
    release_table(grid);
    grid->chunks = table->chunks;
}

static chunk *own_chunk(qn_grid *grid, int32_t index) {
    own_table(grid);
    chunk *old = chunk_at(grid, index);
    if (atomic_load(&old->owners) == 1) {
        return old;
    }
    chunk *own = qn_realloc(NULL, 1, sizeof *own);
    memcpy(own->tiles, old->tiles, sizeof own->tiles);
    own->hash = old->hash;
    atomic_init(&own->owners, 1);
    release_chunk(old);
    grid->chunks[index] = own->tiles;
    return own;
}

/* The grid's hash is the exclusive or of these, so a write updates it in constant time. */
static inline uint64_t cell_hash(int32_t index, int32_t slot, qn_tile tile) {
    /* Stored replays hold these hashes, with the low bytes of kind and value in the lowest bits. */
    uint64_t low_bytes = (tile & 0xff) | (tile >> 8 & 0xff00);
    uint64_t high_bytes = (tile >> 8 & 0xff) | (tile >> 16 & 0xff00);
    uint64_t place = (uint64_t)index * QN_CHUNK_CELLS + (uint64_t)slot;
    uint64_t bits = high_bytes << 48 | place << 16 | low_bytes;
    bits *= 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9U;
    return tile ? bits ^ bits >> 32 : 0;
}

static uint64_t run_hash(int32_t index, int32_t slot, int32_t count, const qn_tile *tiles) {
    if (memcmp(tiles, empty_chunk.tiles, (size_t)count * sizeof *tiles) == 0) {
        return 0; /* As in every run of a grid that is being loaded. */
    }
    uint64_t hash = 0;
    for (int32_t i = 0; i < count; i++) {
        /* For a plain kind, which most tiles are, the compiler leaves out the moving of bytes. */
        hash ^= tiles[i] <= UINT8_MAX ? cell_hash(index, slot + i, (uint8_t)tiles[i])
                                      : cell_hash(index, slot + i, tiles[i]);
    }
    return hash;
}

/* Writes `count` tiles into one chunk, from `slot` on. */
static void write_slots(qn_grid *grid, int32_t index, int32_t slot, int32_t count,
                        const qn_tile *tiles) {
    if (memcmp(&grid->chunks[index][slot], tiles, (size_t)count * sizeof *tiles) == 0) {
        return;
    }
    chunk *own = own_chunk(grid, index);
    uint64_t change =
        run_hash(index, slot, count, &own->tiles[slot]) ^ run_hash(index, slot, count, tiles);
    memcpy(&own->tiles[slot], tiles, (size_t)count * sizeof *tiles);
    own->hash ^= change;
    grid->hash ^= change;
}

static int32_t chunks_across(int32_t cells, int32_t shift) {
    return ((cells - 1) >> shift) + 1;
}

bool qn_grid_create(qn_grid *grid, qn_cell size, qn_error *err) {
    int32_t shortest = qn_min(size.x, qn_min(size.y, size.z));
    int32_t longest = qn_max(size.x, qn_max(size.y, size.z));
    if (shortest < 1 || longest > QN_MAX_SIDE) {
        return qn_fail(err, NULL, 0, "%dx%dx%d cells is outside the limit of 1 to %d a side",
                       size.x, size.y, size.z, QN_MAX_SIDE);
    }
    if ((int64_t)size.x * size.y * size.z > QN_MAX_AREA) {
        return qn_fail(err, NULL, 0, "%dx%dx%d cells is past the limit of %d in all", size.x,
                       size.y, size.z, QN_MAX_AREA);
    }
    qn_cell shift = size.z == 1 ? QN_FLAT_CHUNK_SHIFT : QN_DEEP_CHUNK_SHIFT;
    *grid = (qn_grid){
        .size = size,
        .hash = qn_hash_bytes(&size, sizeof size, 0),
        .chunk_shift = shift,
        .chunk_count = {chunks_across(size.x, shift.x), chunks_across(size.y, shift.y),
                        chunks_across(size.z, shift.z)},
    };
    grid->chunks = new_table(qn_grid_chunk_total(grid))->chunks;
    for (int32_t i = 0; i < qn_grid_chunk_total(grid); i++) {
        grid->chunks[i] = empty_chunk.tiles;
    }
    return true;
}

void qn_grid_copy(qn_grid *to, const qn_grid *from) {
    if (to->chunks == from->chunks) {
        return;
    }
    if (from->chunks) {
        atomic_fetch_add(&table_of(from)->owners, 1);
    }
    release_table(to);
    *to = *from;
}

void qn_grid_free(qn_grid *grid) {
    release_table(grid);
    *grid = (qn_grid){0};
}

void qn_grid_set(qn_grid *grid, qn_cell cell, qn_tile tile) {
    const qn_tile old = qn_grid_get(grid, cell);
    if (old == tile || !qn_grid_contains(grid, cell)) {
        return;
    }
    const int32_t index = qn_grid_chunk_of(grid, cell);
    const int32_t slot = qn_grid_slot_of(grid, cell);
    const uint64_t change = cell_hash(index, slot, old) ^ cell_hash(index, slot, tile);
    chunk *own = own_chunk(grid, index);
    own->tiles[slot] = tile;
    own->hash ^= change;
    grid->hash ^= change;
}

/* How many of `count` cells along x from `first` lie in the chunk of `first`. */
static int32_t run_in_chunk(const qn_grid *grid, qn_cell first, int32_t count) {
    int32_t width = 1 << grid->chunk_shift.x;
    return qn_min(count, width - first.x % width);
}

static bool holds_row(const char *call, const qn_grid *grid, qn_cell first, int32_t count) {
    return count <= 0 || (qn_grid_contains(grid, first) && count <= grid->size.x - first.x) ||
           qn_misuse(call, "%d cells from (%d, %d, %d) are not all on the grid of %dx%dx%d", count,
                     first.x, first.y, first.z, grid->size.x, grid->size.y, grid->size.z);
}

void qn_grid_read_row(const qn_grid *grid, qn_cell first, int32_t count, qn_tile *out) {
    if (!holds_row(__func__, grid, first, count)) {
        memset(out, 0, (size_t)count * sizeof *out);
        return;
    }
    for (int32_t done = 0, run = 0; done < count; done += run, first.x += run) {
        run = run_in_chunk(grid, first, count - done);
        const qn_tile *tiles = grid->chunks[qn_grid_chunk_of(grid, first)];
        memcpy(out + done, tiles + qn_grid_slot_of(grid, first), (size_t)run * sizeof *out);
    }
}

void qn_grid_write_row(qn_grid *grid, qn_cell first, int32_t count, const qn_tile *tiles) {
    if (!holds_row(__func__, grid, first, count)) {
        return;
    }
    for (int32_t done = 0, run = 0; done < count; done += run, first.x += run) {
        run = run_in_chunk(grid, first, count - done);
        write_slots(grid, qn_grid_chunk_of(grid, first), qn_grid_slot_of(grid, first), run,
                    tiles + done);
    }
}

qn_region qn_grid_clip(const qn_grid *grid, qn_region region) {
    qn_cell last = qn_grid_bounds(grid).max;
    return (qn_region){
        {qn_max(region.min.x, 0), qn_max(region.min.y, 0), qn_max(region.min.z, 0)},
        {qn_min(region.max.x, last.x), qn_min(region.max.y, last.y), qn_min(region.max.z, last.z)},
    };
}

void qn_grid_fill(qn_grid *grid, qn_region region, qn_tile tile) {
    qn_tile row[QN_MAX_SIDE];
    region = qn_grid_clip(grid, region);
    int32_t width = region.max.x - region.min.x + 1;
    for (int32_t x = 0; x < width; x++) {
        row[x] = tile;
    }
    for (int32_t z = region.min.z; z <= region.max.z; z++) {
        for (int32_t y = region.min.y; y <= region.max.y; y++) {
            qn_grid_write_row(grid, qn_cell_at(region.min.x, y, z), width, row);
        }
    }
}

void qn_grid_paste_region(qn_grid *grid, const qn_grid *from, qn_region region, qn_cell corner) {
    qn_tile row[QN_MAX_SIDE];
    qn_region target = qn_grid_clip(grid, qn_region_moved(qn_grid_clip(from, region), corner));
    int32_t width = qn_region_size(target).x;
    for (int32_t z = target.min.z; z <= target.max.z; z++) {
        for (int32_t y = target.min.y; y <= target.max.y; y++) {
            qn_cell first = {target.min.x, y, z};
            qn_grid_read_row(from, qn_cell_sub(first, corner), width, row);
            qn_grid_write_row(grid, first, width, row);
        }
    }
}

bool qn_grid_resize(qn_grid *grid, qn_cell size, qn_cell shift, qn_error *err) {
    qn_grid resized;
    if (!qn_grid_create(&resized, size, err)) {
        return false;
    }
    qn_grid_paste_region(&resized, grid, qn_grid_bounds(grid), shift);
    qn_grid_free(grid);
    *grid = resized;
    return true;
}

static qn_cell chunk_corner(const qn_grid *grid, int32_t index) {
    qn_cell shift = grid->chunk_shift;
    qn_cell count = grid->chunk_count;
    return (qn_cell){(index % count.x) << shift.x, (index / count.x % count.y) << shift.y,
                     (index / count.x / count.y) << shift.z};
}

static qn_cell cell_in_slot(qn_cell shift, int32_t slot) {
    return (qn_cell){slot & ((1 << shift.x) - 1), slot >> shift.x & ((1 << shift.y) - 1),
                     slot >> (shift.x + shift.y)};
}

bool qn_grid_chunk_is_even(const qn_grid *grid, int32_t index) {
    const qn_tile *tiles = grid->chunks[index];
    return tiles == empty_chunk.tiles ||
           memcmp(tiles, tiles + 1, sizeof empty_chunk.tiles - sizeof *tiles) == 0;
}

void qn_grid_write_chunk(qn_grid *grid, int32_t index, qn_tile *tiles) {
    const qn_cell corner = chunk_corner(grid, index);
    const qn_cell last = qn_cell_add(corner, cell_in_slot(grid->chunk_shift, QN_CHUNK_CELLS - 1));
    for (int32_t slot = 0; slot < QN_CHUNK_CELLS && !qn_grid_contains(grid, last); slot++) {
        if (!qn_grid_contains(grid, qn_cell_add(corner, cell_in_slot(grid->chunk_shift, slot)))) {
            tiles[slot] = 0;
        }
    }
    write_slots(grid, index, 0, QN_CHUNK_CELLS, tiles);
}

bool qn_grid_is_blank(const qn_grid *grid) {
    return !grid->chunks || grid->hash == qn_hash_bytes(&grid->size, sizeof grid->size, 0);
}

void qn_layers_copy(qn_grid **to, const qn_grid *from, int32_t count) {
    if (!*to && count > 0) {
        *to = QN_NEW_ARRAY(qn_grid, count);
    }
    for (int32_t i = 0; i < count; i++) {
        qn_grid_copy(&(*to)[i], &from[i]);
    }
}

void qn_layers_free(qn_grid *layers, int32_t count) {
    for (int32_t i = 0; layers && i < count; i++) {
        qn_grid_free(&layers[i]);
    }
    qn_free(layers);
}

uint64_t qn_layers_hash(uint64_t hash, const qn_grid *layers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!qn_grid_is_blank(&layers[i])) {
            hash = qn_hash_mix(qn_hash_mix(hash, (uint64_t)i), layers[i].hash);
        }
    }
    return hash;
}

/* The cells in which chunk `index` of two grids differs. There must be some. */
static qn_region differing_region(const qn_grid *a, const qn_grid *b, int32_t index) {
    qn_region region = {a->size, {0, 0, 0}};
    qn_cell corner = chunk_corner(a, index);
    qn_cell shift = a->chunk_shift;
    for (int32_t slot = 0; slot < QN_CHUNK_CELLS; slot++) {
        if (a->chunks[index][slot] != b->chunks[index][slot]) {
            qn_cell cell = qn_cell_add(corner, cell_in_slot(shift, slot));
            region.min = qn_region_between(region.min, cell).min;
            region.max = qn_region_between(region.max, cell).max;
        }
    }
    return region;
}

static bool chunks_differ(const qn_grid *a, const qn_grid *b, int32_t index) {
    return a->chunks[index] != b->chunks[index] &&
           memcmp(a->chunks[index], b->chunks[index], sizeof empty_chunk.tiles) != 0;
}

bool qn_grid_sync(qn_grid *seen, const qn_grid *now, qn_grid_changed *changed, void *context) {
    if (seen->chunks == now->chunks) {
        return true;
    }
    qn_grid old = *seen;
    *seen = (qn_grid){0};
    qn_grid_copy(seen, now);
    bool same_size = qn_cell_equal(old.size, now->size);
    for (int32_t i = 0; same_size && i < qn_grid_chunk_total(now); i++) {
        if (chunks_differ(&old, now, i)) {
            changed(context, differing_region(&old, now, i));
        }
    }
    qn_grid_free(&old);
    return same_size;
}

static void share_chunk(qn_grid *grid, int32_t index, chunk *shared) {
    own_table(grid);
    chunk *old = chunk_at(grid, index);
    grid->hash ^= old->hash ^ shared->hash;
    grid->chunks[index] = retain_chunk(shared);
    release_chunk(old);
}

static void merge_chunk(qn_grid *grid, const qn_tile *before, const qn_tile *after, int32_t index) {
    for (int32_t slot = 0; slot < QN_CHUNK_CELLS; slot++) {
        if (before[slot] != after[slot]) {
            write_slots(grid, index, slot, 1, &after[slot]);
        }
    }
}

void qn_grid_merge(qn_grid *grid, const qn_grid *before, const qn_grid *after) {
    if (!QN_EXPECT(qn_cell_equal(grid->size, before->size) &&
                       qn_cell_equal(grid->size, after->size),
                   "the three grids must have one size")) {
        return;
    }
    if (grid->chunks == before->chunks) {
        qn_grid_copy(grid, after);
        return;
    }
    for (int32_t i = 0; i < qn_grid_chunk_total(grid); i++) {
        if (before->chunks[i] == after->chunks[i]) {
            continue;
        }
        if (grid->chunks[i] == before->chunks[i]) {
            share_chunk(grid, i, chunk_at(after, i));
        } else {
            merge_chunk(grid, before->chunks[i], after->chunks[i], i);
        }
    }
}
