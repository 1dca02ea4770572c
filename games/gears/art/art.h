/* The generator of the gear workshop's assets. Each call writes its files into `folder`. */
#ifndef GEARS_ART_H
#define GEARS_ART_H

#include "paint.h"

/* Averages squares of `factor` pixels, which smooths what was drawn larger. Frees `large`. */
qn_image shrink(qn_image large, int32_t factor);

void make_pictures(const char *folder);
void make_blueprint(const char *folder);
void make_sounds(const char *folder);

#endif
