/* Joins libFuzzer to the target that FUZZ_TARGET names. */
#include "fuzz/fuzz.h"

/* Replaces the system's, since waiting for the disk would leave a dozen runs a second. */
int fsync(int file) {
    (void)file;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FUZZ_TARGET(bytes, size);
    return 0;
}
