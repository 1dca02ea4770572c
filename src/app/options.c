/* Reads a command line by its table of options. */
#include <quoin/options.h>

#include "app/usage.h"
#include "core/whole_numbers.h"

#include <quoin/number.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const qn_command_line *line;
    char **next, **end;
    bool seen[QN_MAX_OPTIONS];
    bool options_ended;
    qn_error err;
} parser;

static bool read_number(const qn_option *option, const char *text, qn_error *err) {
    double value = 0;
    if (!qn_number_parse(text, &value) || (option->integer && value != floor(value))) {
        return qn_fail(err, option->name, 0, "'%s' is not a %snumber", text,
                       option->integer ? "whole " : "");
    }
    bool bounded = option->min != 0 || option->max != 0;
    double min = bounded ? option->min : INT32_MIN;
    double max = bounded ? option->max : INT32_MAX;
    if ((bounded || option->integer) && (value < min || value > max)) {
        return qn_fail(err, option->name, 0, "%s is outside the limits of %s to %s", text,
                       qn_number_format(min).text, qn_number_format(max).text);
    }
    if (option->integer) {
        *option->integer = (int32_t)value;
    } else {
        *option->number = value;
    }
    return true;
}

static bool read_seed(const qn_option *option, const char *text, qn_error *err) {
    if (!qn_number_parse_unsigned(text, option->seed)) {
        return qn_fail(err, option->name, 0, "'%s' is not a whole number from 0 to %" PRIu64, text,
                       UINT64_MAX);
    }
    return true;
}

static bool read_size(const qn_option *option, const char *text, qn_error *err) {
    char *end = NULL;
    long long width = strtoll(text, &end, 10);
    long long height = tolower((unsigned char)*end) == 'x' ? strtoll(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1) {
        return qn_fail(err, option->name, 0, "'%s' is not a size such as 1280x720", text);
    }
    if (width > QN_MAX_SIDE || height > QN_MAX_SIDE) {
        return qn_fail(err, option->name, 0, "%s is past the limit of %d a side", text,
                       QN_MAX_SIDE);
    }
    *option->size = qn_cell_at((int32_t)width, (int32_t)height, 0);
    return true;
}

static bool read_choice(const qn_option *option, const char *text, qn_error *err) {
    for (int32_t i = 0; option->choices[i]; i++) {
        if (strcmp(option->choices[i], text) == 0) {
            *option->choice = i;
            return true;
        }
    }
    return qn_fail(err, option->name, 0, "'%s' is not one of %s", text,
                   qn_option_value_label(option).text);
}

static bool read_value(const qn_option *option, const char *text, qn_error *err) {
    if (option->text) {
        *option->text = text;
        return text[0] != '\0' || qn_fail(err, option->name, 0, "is empty");
    }
    if (option->list) {
        if (option->list->count == QN_MAX_OPTIONS) {
            return qn_fail(err, option->name, 0, "past the limit of %d uses", QN_MAX_OPTIONS);
        }
        option->list->items[option->list->count++] = text;
        return true;
    }
    if (option->seed) {
        return read_seed(option, text, err);
    }
    if (option->size) {
        return read_size(option, text, err);
    }
    return option->choice ? read_choice(option, text, err) : read_number(option, text, err);
}

static const qn_option *mark_seen(parser *p, int32_t index) {
    const qn_option *option = &p->line->options[index];
    p->seen[index] = true;
    if (option->given) {
        *option->given = true;
    }
    return option;
}

static bool read_positional(parser *p, const char *word) {
    for (int32_t i = 0; i < p->line->option_count; i++) {
        const qn_option *option = &p->line->options[i];
        if (qn_option_is_positional(option) && (!p->seen[i] || option->list)) {
            return read_value(mark_seen(p, i), word, &p->err);
        }
    }
    return qn_fail(&p->err, NULL, 0, "unexpected argument '%s'", word);
}

static bool is_spelled(const char *name, const char *word, size_t length) {
    return name && strlen(name) == length && strncmp(name, word, length) == 0;
}

static bool read_named(parser *p, const char *word) {
    size_t length = strcspn(word, "=");
    const char *attached = word[length] ? word + length + 1 : NULL;
    for (int32_t i = 0; i < p->line->option_count; i++) {
        const qn_option *option = &p->line->options[i];
        if (!is_spelled(option->name, word, length) && !is_spelled(option->alias, word, length)) {
            continue;
        }
        mark_seen(p, i);
        if (option->flag) {
            *option->flag = true;
            return !attached || qn_fail(&p->err, option->name, 0, "takes no value");
        }
        if (!attached && p->next == p->end) {
            return qn_fail(&p->err, option->name, 0, "needs a value");
        }
        return read_value(option, attached ? attached : *p->next++, &p->err);
    }
    return qn_fail(&p->err, NULL, 0, "unknown option %.*s", (int)length, word);
}

static bool read_all(parser *p) {
    if (p->line->option_count > QN_MAX_OPTIONS) {
        return qn_fail(&p->err, NULL, 0, "its table is past the limit of %d options",
                       QN_MAX_OPTIONS);
    }
    while (p->next < p->end) {
        const char *word = *p->next++;
        bool named = !p->options_ended && word[0] == '-' && word[1] != '\0';
        if (named && strcmp(word, "--") == 0) {
            p->options_ended = true;
        } else if (!(named ? read_named(p, word) : read_positional(p, word))) {
            return false;
        }
    }
    for (int32_t i = 0; i < p->line->option_count; i++) {
        if (p->line->options[i].required && !p->seen[i]) {
            return qn_fail(&p->err, NULL, 0, "%s is missing", p->line->options[i].name);
        }
    }
    return true;
}

bool qn_option_is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (qn_option_is_help(argv[i])) {
            return true;
        }
    }
    return false;
}

bool qn_options_parse(const qn_command_line *line, int argc, char **argv, int *status) {
    *status = QN_EXIT_DONE;
    if (asks_for_help(argc, argv)) {
        qn_print_usage(line);
        return false;
    }
    parser p = {.line = line, .next = argv + (argc > 0), .end = argv + argc};
    if (!read_all(&p)) {
        *status = qn_usage_error(line->name, "%s", p.err.message);
        return false;
    }
    return true;
}
