/* The parts of the engine that a one-game site is built without when its game has no use for them
 * (cmake/ports/Parts.cmake). Each way into a part asks QN_LACKS, so that the linker drops the rest.
 */
#ifndef QUOIN_CORE_PARTS_H
#define QUOIN_CORE_PARTS_H

#include <quoin/base.h>

enum {
    QN_PART_EDITOR = 1 << 0,
    QN_PART_3D = 1 << 1,
    QN_PART_MODELS = 1 << 2,
    QN_PART_MAPS = 1 << 3,
    QN_PART_ASEPRITE = 1 << 4,
    QN_PART_JPEG = 1 << 5,
};

#ifndef QN_PARTS_LEFT_OUT
#define QN_PARTS_LEFT_OUT 0
#endif

#define QN_LACKS(part) (((QN_PARTS_LEFT_OUT) & (part)) != 0)

/* Fails, for a file that needs what was left out. */
static inline bool qn_fail_lacking(qn_error *err, const char *path, const char *files) {
    qn_fail(err, path, 0, "this site reads no %s, as its game had none when it was built", files);
    return false;
}

#endif
