/* The text of --help, made from a command's table of options. */
#ifndef QUOIN_APP_USAGE_H
#define QUOIN_APP_USAGE_H

#include <quoin/options.h>

enum { QN_OPTION_LABEL_BYTES = 256 };

typedef struct {
    char text[QN_OPTION_LABEL_BYTES];
} qn_option_label;

bool qn_option_is_positional(const qn_option *option);
/* What stands for an option's value: its own word, or its choices as "a|b|c". */
qn_option_label qn_option_value_label(const qn_option *option);
void qn_print_usage(const qn_command_line *line);

#endif
