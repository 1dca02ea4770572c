/* Looks through one state for what should never be there. */
#ifndef QUOIN_APP_CHECK_AUDIT_H
#define QUOIN_APP_CHECK_AUDIT_H

#include "app/check/sections.h"

/* A number in a struct. A list of them is far quicker to go through than the struct's nodes. */
typedef struct {
    uint32_t offset;
    qn_store store;
    bool follows;    /* It is a later coordinate of a vector. */
    bool is_bounded; /* It could be NaN, an address, or outside `low` to `high`. */
    double low, high;
} qn_number_place;

typedef struct {
    bool is_known, is_described;
    size_t size;
    QN_ARRAY(qn_number_place) numbers;
} qn_number_layout;

/* Zero is ready. It serves one game. */
typedef struct {
    qn_number_layout layouts[QN_SECTION_TYPES];
    /* Bytes that no table describes, and that were like NaN in the last audit and in this one. */
    const char *suspect, *new_suspect;
    qn_fault *fault;
} qn_auditor;

const qn_number_layout *qn_auditor_layout(qn_auditor *auditor, const qn_section *section);
double qn_number_at(const char *bytes, const qn_number_place *place);

/* Returns false, having noted a fault, if it finds one. */
bool qn_audit(qn_auditor *auditor, const qn_sim *sim, qn_fault *fault);

#endif
