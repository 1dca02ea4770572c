#include "stage/wording.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

qn_field_text qn_label_of(const char *name) {
    qn_field_text label;
    snprintf(label.text, sizeof label.text, "%s", name);
    for (char *gap = strchr(label.text, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }
    label.text[0] = (char)toupper((unsigned char)label.text[0]);
    return label;
}
