/* Compares a packet of tiles at a time. Most rows are like the one before, and cost no more. */
#include "render/mesher/rows.h"

#include "render/cpu/wide.h"
#include "world/chunks.h"

/* A row's two ends are read alone, since they mostly lie in the grid's next chunks. The rest is
 * read as packets, which start at multiples of WIDE_LANES and so lie side by side in any grid's
 * memory. */
enum { MOST_PACKETS = QN_ROW_CELLS / WIDE_LANES + 1, ENDS = 2 };

/* A packet or an end, in the first row of the grid's chunks in hand. */
typedef struct {
    const qn_tile *tiles;
    const qn_tile *later; /* The same, one layer up: memory to ask for. */
} column;

typedef struct {
    wint wanted[MOST_PACKETS];    /* The lanes that lie on the grid and between the ends. */
    wint tiles[MOST_PACKETS + 2]; /* The last row read. The packets start at the second. */
    column columns[ENDS + MOST_PACKETS];
    int32_t column_xs[ENDS + MOST_PACKETS];
    qn_tile ends[ENDS], end_masks[ENDS];
    int32_t packets, width;
    int32_t skipped; /* The first packet's lanes before the row's second cell. */
    uint64_t on_grid;
    const qn_block_set *set;
    qn_rows *rows;
} reader;

/* Columns that are off the grid read its nearest, none of whose tiles they want. */
static void start_reading(reader *self, const qn_grid *grid, qn_region region) {
    const int32_t width = self->width = qn_region_size(region).x;
    const int32_t last_x = grid->size.x - 1;
    self->skipped = qn_wrap(region.min.x + 1, WIDE_LANES);
    self->packets = (self->skipped + qn_max(width - ENDS, 1) + WIDE_LANES - 1) / WIDE_LANES;
    self->on_grid = qn_low_bits(qn_clamp(grid->size.x - region.min.x, 0, width)) &
                    ~qn_low_bits(qn_clamp(-region.min.x, 0, width));
    for (int32_t i = 0; i < ENDS; i++) {
        const int32_t x = i == 0 ? region.min.x : region.max.x;
        self->column_xs[i] = qn_clamp(x, 0, last_x);
        self->end_masks[i] = x == self->column_xs[i] ? UINT32_MAX : 0;
        self->ends[i] = 0;
    }
    self->tiles[0] = wi(0);
    for (int32_t i = 0; i < self->packets; i++) {
        const int32_t first = region.min.x + 1 - self->skipped + i * WIDE_LANES;
        const wint x = wi_lanes() + first;
        self->column_xs[ENDS + i] = qn_clamp(first, 0, last_x & -WIDE_LANES);
        self->wanted[i] = (x > qn_max(region.min.x, -1)) & (x < qn_min(region.max.x, last_x + 1));
        self->tiles[1 + i] = wi(0);
    }
}

/* Returns whether all the columns lie in chunks that were never written. */
WIDE_INLINE bool find_chunks(reader *self, const qn_grid *grid, int32_t y, int32_t z) {
    const qn_cell first = {0, y, z};
    const qn_cell later = {0, y, qn_min(z + 1, grid->size.z - 1)};
    qn_tile *const *chunks = grid->chunks + qn_grid_chunk_of(grid, first);
    qn_tile *const *later_chunks = grid->chunks + qn_grid_chunk_of(grid, later);
    const int32_t slot = qn_grid_slot_of(grid, first);
    const int32_t later_slot = qn_grid_slot_of(grid, later);
    const int32_t shift = grid->chunk_shift.x;
    bool is_blank = true;
    for (int32_t i = 0; i < ENDS + self->packets; i++) {
        const int32_t chunk = self->column_xs[i] >> shift;
        const int32_t x = self->column_xs[i] - (chunk << shift);
        self->columns[i] = (column){chunks[chunk] + slot + x, later_chunks[chunk] + later_slot + x};
        is_blank &= chunks[chunk] == qn_blank_chunk;
    }
    return is_blank;
}

/* Returns whether the row differs from the last. */
WIDE_INLINE bool load_row(reader *self, int32_t offset) {
    qn_tile end_differences = 0;
    for (int32_t i = 0; i < ENDS; i++) {
        __builtin_prefetch(self->columns[i].later + offset);
        const qn_tile tile = self->columns[i].tiles[offset] & self->end_masks[i];
        end_differences |= tile ^ self->ends[i];
        self->ends[i] = tile;
    }
    wint differences = wi((int32_t)end_differences);
    for (int32_t i = 0; i < self->packets; i++) {
        __builtin_prefetch(self->columns[ENDS + i].later + offset);
        const wint tiles = wi_load(self->columns[ENDS + i].tiles + offset);
        differences |= (tiles ^ self->tiles[1 + i]) & self->wanted[i];
        self->tiles[1 + i] = tiles & self->wanted[i];
    }
    return wi_any(differences != 0);
}

WIDE_INLINE qn_tile *row_tiles(reader *self) {
    return (qn_tile *)&self->tiles[1] + self->skipped - 1;
}

/* Puts the ends in their places, and returns the cells whose tile is not that of the cell before.
 */
WIDE_INLINE uint64_t find_changes(reader *self) {
    qn_tile *row = row_tiles(self);
    const int32_t last = self->width - 1;
    row[0] = self->ends[0];
    row[last] = self->ends[1];
    const qn_tile *tiles = (const qn_tile *)&self->tiles[1];
    uint64_t changes = wi_bits(self->tiles[1] != wi_load(tiles - 1)) >> self->skipped;
    for (int32_t i = 1; i < self->packets; i++) {
        const uint64_t own = wi_bits(self->tiles[1 + i] != wi_load(tiles + i * WIDE_LANES - 1));
        changes |= own << (i * WIDE_LANES - self->skipped);
    }
    changes = changes << 1 | (uint64_t)(row[last] != row[last - (last > 0)]) << last;
    return (changes | 1) & qn_low_bits(self->width);
}

/* A word for each trait, in the order of their bits. */
typedef int64_t trait_words __attribute__((vector_size(4 * sizeof(int64_t))));

#define WORDS_OF(traits) \
    { -((traits)&1), -((traits) >> 1 & 1), -((traits) >> 2 & 1), -((traits) >> 3) }
#define FOUR_FROM(traits) \
    WORDS_OF(traits), WORDS_OF((traits) + 1), WORDS_OF((traits) + 2), WORDS_OF((traits) + 3)
static const trait_words TRAIT_WORDS[] = {FOUR_FROM(0), FOUR_FROM(4), FOUR_FROM(8), FOUR_FROM(12)};

WIDE_INLINE qn_row_bits describe_row(reader *self, uint64_t changes, uint64_t on_grid) {
    qn_rows *rows = self->rows;
    const qn_block_set set = *self->set;
    QN_RESERVE(rows->runs, rows->runs.count + QN_ROW_CELLS);
    const int32_t first_run = rows->runs.count;
    const qn_block_look **next_run = rows->runs.items + first_run;
    const qn_tile *tiles = row_tiles(self);
    const qn_block_look *last = NULL;
    uint64_t starts = 0;
    trait_words words = {0};
    for (; changes; changes &= changes - 1) {
        const qn_block_look *look = qn_look_of(&set, tiles[__builtin_ctzll(changes)]);
        const uint64_t here = changes & -changes;
        words ^= (words ^ TRAIT_WORDS[look->traits]) & (int64_t)-here; /* From here on. */
        starts |= here & -(uint64_t)(look != last);
        *next_run = look;
        next_run += look != last;
        last = look;
    }
    rows->runs.count = (int32_t)(next_run - rows->runs.items);
    const int64_t walls = set.enclosed ? (int64_t)(qn_low_bits(self->width) & ~on_grid) : 0;
    words =
        (words & (int64_t)on_grid) | (TRAIT_WORDS[QN_LOOK_OPAQUE | QN_LOOK_STOPS_LIGHT] & walls);
    return (qn_row_bits){
        (uint64_t)words[0], (uint64_t)words[1], (uint64_t)words[2], (uint64_t)words[3], starts,
        first_run};
}

void WIDE_NAME(qn_rows_read)(qn_rows *rows, const qn_block_set *set, const qn_grid *grid,
                             qn_region region) {
    const qn_cell size = qn_region_size(region);
    rows->bits.count = size.y * size.z;
    rows->runs.count = 0;
    QN_RESERVE(rows->bits, rows->bits.count);
    reader self; /* Too large to zero for every chunk. */
    self.set = set;
    self.rows = rows;
    start_reading(&self, grid, region);
    const qn_row_bits outside = describe_row(&self, 1, 0);
    qn_row_bits row = describe_row(&self, 1, self.on_grid);
    qn_row_bits *out = rows->bits.items;
    const int32_t chunk_rows = 1 << grid->chunk_shift.y;
    const int32_t pitch = 1 << grid->chunk_shift.x;
    for (int32_t z = region.min.z; z <= region.max.z; z++) {
        for (int32_t y = region.min.y; y <= region.max.y;) {
            if (!qn_grid_contains(grid, qn_cell_at(0, y, z))) {
                *out++ = outside;
                y++;
                continue;
            }
            const bool is_blank = find_chunks(&self, grid, y, z);
            const int32_t last =
                qn_min(y | (chunk_rows - 1), qn_min(region.max.y, grid->size.y - 1));
            for (int32_t offset = 0; y <= last; y++, offset += pitch) {
                if ((offset == 0 || !is_blank) && load_row(&self, offset)) {
                    row = describe_row(&self, find_changes(&self), self.on_grid);
                }
                *out++ = row;
            }
        }
    }
}
