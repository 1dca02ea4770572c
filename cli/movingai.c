#include "movingai.h"

#include <quoin/file.h>
#include <quoin/paths.h>

#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t";

typedef struct {
    const char *path;
    char *rest;
    int32_t number; /* Of the line last returned. */
    qn_error *err;
} line_reader;

/* The next line that is not blank, without the blanks around it; "" at the end of the file. */
static char *next_line(line_reader *reader) {
    char *line = reader->rest;
    while (*reader->rest) {
        line = reader->rest + strspn(reader->rest, blanks);
        char *end = line + strcspn(line, "\n");
        reader->rest = *end ? end + 1 : end;
        reader->number++;
        while (end > line && strchr(blanks, end[-1])) {
            end--;
        }
        *end = '\0';
        if (*line) {
            break;
        }
    }
    return line;
}

static bool read_integer(char **at, int32_t low, int32_t high, int32_t *out) {
    char *start = *at;
    long value = strtol(start, at, 10);
    *out = (int32_t)value;
    return *at != start && strchr(blanks, **at) && value >= low && value <= high;
}

static bool starts_with(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0;
}

static bool read_side(line_reader *reader, const char *name, int32_t *side) {
    char *line = next_line(reader);
    if (starts_with(line, name)) {
        line += strlen(name);
        if (read_integer(&line, 1, QN_MAX_SIDE, side)) {
            return true;
        }
    }
    return qn_fail(reader->err, reader->path, reader->number,
                   "expected \"%s\" and a number from 1 to %d", name, QN_MAX_SIDE);
}

static bool read_row(line_reader *reader, uint8_t *costs, int32_t width) {
    const char *row = next_line(reader);
    if (strlen(row) != (size_t)width) {
        return qn_fail(reader->err, reader->path, reader->number,
                       "row has %zu cells but the map is %d wide", strlen(row), width);
    }
    for (int32_t x = 0; x < width; x++) {
        if (!strchr(".GS@OTW", row[x])) {
            return qn_fail(reader->err, reader->path, reader->number,
                           "unknown terrain in column %d", x + 1);
        }
        costs[x] = strchr(".GS", row[x]) ? QN_PATH_OPEN : QN_PATH_BLOCKED;
    }
    return true;
}

static bool read_map(line_reader *reader, movingai_problem *problem) {
    if (!starts_with(next_line(reader), "type")) {
        return qn_fail(reader->err, reader->path, reader->number,
                       "not a Moving AI map: expected \"type octile\"");
    }
    if (!read_side(reader, "height", &problem->height) ||
        !read_side(reader, "width", &problem->width)) {
        return false;
    }
    if (strcmp(next_line(reader), "map") != 0) {
        return qn_fail(reader->err, reader->path, reader->number, "expected \"map\"");
    }
    problem->costs = QN_NEW_ARRAY(uint8_t, problem->width * problem->height);
    for (int32_t y = 0; y < problem->height; y++) {
        if (!read_row(reader, &problem->costs[y * problem->width], problem->width)) {
            return false;
        }
    }
    return !*next_line(reader) || qn_fail(reader->err, reader->path, reader->number,
                                          "the map has more than %d rows", problem->height);
}

/* Where the last `count` words of `line` begin. A map's name, before them, may hold spaces. */
static char *last_words(char *line, int32_t count) {
    char *at = line + strlen(line);
    for (; at > line && count > 0; at--) {
        count -= strchr(blanks, at[-1]) && !strchr(blanks, at[0]);
    }
    return at;
}

static bool read_cell(char **at, const movingai_problem *problem, qn_cell *cell) {
    return read_integer(at, 0, problem->width - 1, &cell->x) &&
           read_integer(at, 0, problem->height - 1, &cell->y);
}

/* A line is: bucket, map, width, height, start x and y, goal x and y, optimal length. */
static bool read_scenario(line_reader *reader, movingai_problem *problem) {
    enum { WORDS_FROM_START_X = 5 };
    if (!starts_with(next_line(reader), "version")) {
        return qn_fail(reader->err, reader->path, reader->number,
                       "not a Moving AI scenario: expected \"version 1\"");
    }
    for (char *line = next_line(reader); *line; line = next_line(reader)) {
        char *at = last_words(line, WORDS_FROM_START_X);
        movingai_query query = {0};
        if (!read_cell(&at, problem, &query.from) || !read_cell(&at, problem, &query.to)) {
            return qn_fail(reader->err, reader->path, reader->number,
                           "expected a start and a goal inside the %dx%d map, then a length",
                           problem->width, problem->height);
        }
        *QN_PUSH(problem->queries) = query;
    }
    return problem->queries.count > 0 ||
           qn_fail(reader->err, reader->path, 0, "the scenario has no queries");
}

static bool read_file(const char *path, bool (*parse)(line_reader *, movingai_problem *),
                      movingai_problem *problem, qn_error *err) {
    qn_buffer text = {0};
    if (!qn_file_read_text(path, &text, err)) {
        return false;
    }
    bool is_read = parse(&(line_reader){.path = path, .rest = text.bytes, .err = err}, problem);
    qn_buffer_free(&text);
    return is_read;
}

bool movingai_read(movingai_problem *problem, const char *map_path, const char *scenario_path,
                   qn_error *err) {
    return read_file(map_path, read_map, problem, err) &&
           read_file(scenario_path, read_scenario, problem, err);
}

void movingai_free(movingai_problem *problem) {
    qn_free(problem->costs);
    qn_free(problem->queries.items);
}
