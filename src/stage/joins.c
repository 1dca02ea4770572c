#include "stage/joins.h"

#include <string.h>

enum { EAST = 1, NORTH = 2, WEST = 4, SOUTH = 8 };

static const struct {
    const char *word;
    qn_join_need need;
} WORDS[] = {
    {"east", {EAST}},
    {"north", {NORTH}},
    {"west", {WEST}},
    {"south", {SOUTH}},
    {"above", {JOINS_ABOVE}},
    {"below", {JOINS_BELOW}},
    {"no_east", {0, EAST}},
    {"no_north", {0, NORTH}},
    {"no_west", {0, WEST}},
    {"no_south", {0, SOUTH}},
    {"no_above", {0, JOINS_ABOVE}},
    {"no_below", {0, JOINS_BELOW}},
    {"alone", {0, JOINS_AROUND}},
    {"end", {EAST, NORTH | WEST | SOUTH, true}},
    {"straight", {EAST | WEST, NORTH | SOUTH, true}},
    {"corner", {EAST | NORTH, WEST | SOUTH, true}},
    {"tee", {EAST | NORTH | WEST, SOUTH, true}},
    {"cross", {JOINS_AROUND}},
};

uint32_t qn_cell_joins(const qn_grid *grid, qn_cell cell, int32_t kind) {
    static const qn_cell STEPS[] = {{1, 0, 0},  {0, 1, 0}, {-1, 0, 0},
                                    {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    uint32_t joins = 0;
    for (int32_t i = 0; i < QN_COUNT(STEPS); i++) {
        joins |= qn_grid_kind(grid, qn_cell_add(cell, STEPS[i])) == kind ? 1U << i : 0;
    }
    return joins;
}

qn_join_need qn_join_need_of(const char *part_name) {
    static const char BETWEEN[] = " .+";
    qn_join_need need = {0};
    for (const char *at = part_name ? part_name : ""; *at; at += strspn(at, BETWEEN)) {
        const size_t length = strcspn(at, BETWEEN);
        for (int32_t i = 0; i < QN_COUNT(WORDS); i++) {
            if (strncmp(at, WORDS[i].word, length) == 0 && WORDS[i].word[length] == '\0') {
                need.needs |= WORDS[i].need.needs;
                need.forbids |= WORDS[i].need.forbids;
                need.turns = need.turns || WORDS[i].need.turns;
            }
        }
        at += length;
    }
    return need;
}

int32_t qn_join_turn(qn_join_need need, uint32_t joins) {
    static const int32_t QUARTERS[QN_HEADINGS] = {0, QN_TURN_SWAP | QN_TURN_FLIP_X,
                                                  QN_TURN_FLIP_X | QN_TURN_FLIP_Y,
                                                  QN_TURN_SWAP | QN_TURN_FLIP_Y};
    const uint32_t around = joins & JOINS_AROUND;
    for (int32_t quarter = 0; quarter < (need.turns ? QN_HEADINGS : 1); quarter++) {
        const uint32_t turned = (around | around << QN_HEADINGS) >> quarter & JOINS_AROUND;
        const uint32_t seen = (joins - around) | turned;
        if ((seen & (uint32_t)(need.needs | need.forbids)) == need.needs) {
            return QUARTERS[quarter];
        }
    }
    return -1;
}

qn_mat4 qn_turn_matrix(int32_t turn, qn_vec3 origin) {
    const qn_vec3 along_x = {turn & QN_TURN_FLIP_X ? -1 : 1, 0, 0};
    const qn_vec3 along_y = {0, turn & QN_TURN_FLIP_Y ? -1 : 1, 0};
    const bool swaps = turn & QN_TURN_SWAP;
    return qn_mat4_from_axes(swaps ? along_y : along_x, swaps ? along_x : along_y, qn_v3(0, 0, 1),
                             origin);
}

void qn_scene_joined(qn_scene *scene, const qn_model *model, const qn_join_need *needs,
                     uint32_t joins, qn_mat4 matrix) {
    for (int32_t i = 0; i < model->parts.count; i++) {
        const qn_model_part *part = &model->parts.items[i];
        const int32_t turn = qn_join_turn(needs ? needs[i] : qn_join_need_of(part->name), joins);
        if (turn >= 0) {
            const qn_mat4 turned = qn_mat4_multiply(matrix, qn_turn_matrix(turn, (qn_vec3){0}));
            qn_scene_mesh(scene, part->mesh, &part->material,
                          qn_mat4_multiply(turned, part->matrix));
        }
    }
}

uint32_t qn_fullest_joins(const qn_model *model) {
    int32_t lead = 0; /* Parts that show alone, less those that show in a row. */
    for (int32_t i = 0; i < model->parts.count; i++) {
        const qn_join_need need = qn_join_need_of(model->parts.items[i].name);
        lead += (qn_join_turn(need, 0) >= 0) - (qn_join_turn(need, EAST | WEST) >= 0);
    }
    return lead > 0 ? 0 : EAST | WEST;
}
