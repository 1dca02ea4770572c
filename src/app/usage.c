#include "app/usage.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 26 };

bool qn_option_is_positional(const qn_option *option) {
    return option->name[0] != '-';
}

qn_option_label qn_option_value_label(const qn_option *option) {
    qn_option_label out = {{0}};
    if (!option->choices) {
        snprintf(out.text, sizeof out.text, "%s", option->value ? option->value : "");
        return out;
    }
    for (const char *const *choice = option->choices; *choice; choice++) {
        size_t used = strlen(out.text);
        snprintf(out.text + used, sizeof out.text - used, "%s%s", used ? "|" : "", *choice);
    }
    return out;
}

static void print_option(const qn_option *option) {
    int width = printf("  ");
    if (option->alias) {
        width += printf("%s, ", option->alias);
    }
    width += printf("%s", option->name);
    if (!qn_option_is_positional(option) && !option->flag) {
        width += printf(" %s", qn_option_value_label(option).text);
    }
    if (width >= HELP_COLUMN) {
        printf("\n");
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help ? option->help : "");
}

void qn_print_usage(const qn_command_line *line) {
    printf("Usage: %s", line->name);
    for (int32_t i = 0; i < line->option_count; i++) {
        const qn_option *option = &line->options[i];
        if (qn_option_is_positional(option)) {
            printf(option->required ? " %s" : " [%s]", option->name);
        } else if (option->required) {
            printf(" %s %s", option->alias ? option->alias : option->name,
                   qn_option_value_label(option).text);
        }
    }
    printf(" [OPTION]...\n%s\n\n", line->about ? line->about : "");
    for (int32_t i = 0; i < line->option_count; i++) {
        print_option(&line->options[i]);
    }
    print_option(&(qn_option){.name = "--help", .alias = "-h", .help = "Show this help"});
    if (line->more_help) {
        line->more_help(line->context);
    }
}
