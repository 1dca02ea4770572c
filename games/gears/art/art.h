/* The generator of the gear workshop's assets. Each call writes its files into `folder`. */
#ifndef GEARS_ART_H
#define GEARS_ART_H

void make_pictures(const char *folder);
void make_sounds(const char *folder);

#endif
