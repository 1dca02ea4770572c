/* Compares a packet of tiles at a time. Most rows are like the one before, and cost no more. */
#include "render/mesher/rows.h"

#include "render/cpu/wide.h"
#include "world/chunks.h"

/* A packet starts at a multiple of WIDE_LANES, and so lies side by side in any grid's memory. */
enum { MOST_PACKETS = QN_ROW_CELLS / WIDE_LANES + 1, LEAD = 2 };

typedef struct {
    wint wanted[MOST_PACKETS];           /* The lanes that lie in the region. */
    wint tiles[1 + MOST_PACKETS];        /* The last row read, after a packet of padding. */
    const qn_tile *firsts[MOST_PACKETS]; /* In the first row of the grid's chunks in hand. */
    const qn_tile *later[MOST_PACKETS];  /* The same, LEAD layers up: memory to ask for. */
    int32_t packets;
    int32_t first_x, skipped; /* Where the first packet starts, and its lanes before the region. */
    uint64_t cells, on_grid;
    const qn_block_set *set;
    qn_rows *rows;
} reader;

static void start_reading(reader *self, const qn_grid *grid, qn_region region) {
    const int32_t width = qn_region_size(region).x;
    self->skipped = qn_wrap(region.min.x, WIDE_LANES);
    self->first_x = region.min.x - self->skipped;
    self->packets = (self->skipped + width + WIDE_LANES - 1) / WIDE_LANES;
    self->cells = qn_low_bits(width);
    self->on_grid = qn_low_bits(qn_clamp(grid->size.x - region.min.x, 0, width)) &
                    ~qn_low_bits(qn_clamp(-region.min.x, 0, width));
    self->tiles[0] = wi(0);
    for (int32_t i = 0; i < self->packets; i++) {
        const wint x = wi_lanes() + (self->first_x + i * WIDE_LANES);
        self->wanted[i] = (x >= qn_max(region.min.x, 0)) & (x <= region.max.x) & (x < grid->size.x);
        self->tiles[1 + i] = wi(0);
    }
}

WIDE_INLINE const qn_tile *tiles_from(const qn_grid *grid, qn_cell cell) {
    return &grid->chunks[qn_grid_chunk_of(grid, cell)][qn_grid_slot_of(grid, cell)];
}

/* Packets that are off the grid read its nearest, none of whose lanes they want. Returns
 * whether all lie in chunks that were never written. */
WIDE_INLINE bool find_chunks(reader *self, const qn_grid *grid, int32_t y, int32_t z) {
    const int32_t last_x = (grid->size.x - 1) & -WIDE_LANES;
    bool is_blank = true;
    for (int32_t i = 0; i < self->packets; i++) {
        const qn_cell cell = {qn_clamp(self->first_x + i * WIDE_LANES, 0, last_x), y, z};
        self->firsts[i] = tiles_from(grid, cell);
        self->later[i] =
            tiles_from(grid, qn_cell_at(cell.x, y, qn_min(z + LEAD, grid->size.z - 1)));
        is_blank &= grid->chunks[qn_grid_chunk_of(grid, cell)] == qn_blank_chunk;
    }
    return is_blank;
}

/* Returns whether the row differs from the last. */
WIDE_INLINE bool load_row(reader *self, int32_t offset) {
    wint differences = {0};
    for (int32_t i = 0; i < self->packets; i++) {
        __builtin_prefetch(self->later[i] + offset);
        const wint tiles = wi_load(self->firsts[i] + offset) & self->wanted[i];
        differences |= tiles ^ self->tiles[1 + i];
        self->tiles[1 + i] = tiles;
    }
    return wi_any(differences != 0);
}

/* The cells whose tile is not that of the cell before. */
WIDE_INLINE uint64_t find_changes(const reader *self) {
    const qn_tile *tiles = (const qn_tile *)&self->tiles[1];
    uint64_t changes = wi_bits(self->tiles[1] != wi_load(tiles - 1)) >> self->skipped;
    for (int32_t i = 1; i < self->packets; i++) {
        const uint64_t own = wi_bits(self->tiles[1 + i] != wi_load(tiles + i * WIDE_LANES - 1));
        changes |= own << (i * WIDE_LANES - self->skipped);
    }
    return (changes | 1) & self->cells;
}

/* A word for each trait, in the order of their bits. */
typedef int64_t trait_words __attribute__((vector_size(4 * sizeof(int64_t))));

#define WORDS_OF(traits) \
    { -((traits)&1), -((traits) >> 1 & 1), -((traits) >> 2 & 1), -((traits) >> 3) }
#define FOUR_FROM(traits) \
    WORDS_OF(traits), WORDS_OF((traits) + 1), WORDS_OF((traits) + 2), WORDS_OF((traits) + 3)
static const trait_words TRAIT_WORDS[] = {FOUR_FROM(0), FOUR_FROM(4), FOUR_FROM(8), FOUR_FROM(12)};

WIDE_INLINE qn_row_bits describe_row(const reader *self, uint64_t changes, uint64_t on_grid) {
    qn_rows *rows = self->rows;
    const qn_block_set set = *self->set;
    QN_RESERVE(rows->runs, rows->runs.count + QN_ROW_CELLS);
    const int32_t first_run = rows->runs.count;
    const qn_block_look **next_run = rows->runs.items + first_run;
    const qn_tile *tiles = (const qn_tile *)&self->tiles[1] + self->skipped;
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
    const int64_t walls = set.enclosed ? (int64_t)(self->cells & ~on_grid) : 0;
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
